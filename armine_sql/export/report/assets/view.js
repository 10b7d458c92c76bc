// What the reader has chosen. It is kept in the address, so it survives a reload and can be sent.

const FORM = byId("filters");
const FIELDS = [...FORM.elements].filter(({ name }) => name);
const field = (name) => FORM.elements[name];

// The choices that the form does not hold. `group` is a finding's items, and `box` a part of the scatter.
const view = { items: [], without: [], group: [], box: null, sort: RANKING, descending: true, page: 0, rule: null };

const valueOf = (input) => (input.type === "checkbox" ? String(input.checked) : input.value);
const usualValue = (input) => (input.type === "checkbox" ? String(input.defaultChecked) : "");

const isLookingForItems = () => termsOf(field("search").value).length + view.items.length + view.group.length > 0;

function prepareView() {
  field("significant").defaultChecked = RULES.some((rule) => rule.significant);
  field("distinct").defaultChecked = true;
}

function viewAsAddress() {
  const changed = FIELDS.filter((input) => valueOf(input) !== usualValue(input));
  return new URLSearchParams([
    ...changed.map((input) => [input.name, valueOf(input)]),
    ...view.items.map((item) => ["item", item.code]),
    ...view.without.map((item) => ["without", item.code]),
    ...view.group.map((item) => ["group", item.code]),
    ...(view.box ? [["box", view.box.join("_")]] : []),
    ...(view.sort === RANKING && view.descending ? [] : [[view.descending ? "down" : "up", view.sort]]),
  ]).toString();
}

function saveView() {
  const address = viewAsAddress();
  if (address !== location.hash.slice(1)) history.replaceState(null, "", `${location.href.split("#")[0]}#${address}`);
}

// Whatever this page does not know is ignored, since the address may come from an older one.
function loadView(address) {
  const given = new URLSearchParams(address);
  for (const input of FIELDS) {
    const value = given.get(input.name) ?? usualValue(input);
    if (input.type === "checkbox") input.checked = value === "true";
    else input.value = value;
    if (input.selectedIndex === -1) input.value = "";
  }
  const itemsOf = (key) => given.getAll(key).flatMap((code) => ITEMS.find((item) => item.code === code) ?? []);
  const box = given.get("box")?.split("_").map(Number);
  Object.assign(view, {
    items: itemsOf("item"),
    without: itemsOf("without"),
    group: itemsOf("group"),
    box: box?.length === 4 && box.every(Number.isFinite) ? box : null,
    sort: given.get("up") ?? given.get("down") ?? RANKING,
    descending: !given.has("up"),
  });
  const folding = byId("more-filters");
  folding.open = FIELDS.some((input) => folding.contains(input) && valueOf(input) !== usualValue(input));
}

const announceChange = () => FORM.dispatchEvent(new Event("viewchange"));

function changeView(changes) {
  Object.assign(view, changes);
  announceChange();
}

// From a finding or a chart, which may be far from the table.
function jumpTo(changes) {
  field("search").value = "";
  changeView({ items: [], group: [], box: null, ...changes });
  byId("explorer").focus({ preventScroll: true });
  byId("explorer").scrollIntoView();
}
