// The reader's choices as filters. Each has a `text`, a `test` of a rule, and a way to `remove` it.
// A `subject` says what the reader is looking for; a `pick` has no field, and so is shown as a chip.

function clearing(name) {
  return () => {
    if (field(name).type === "checkbox") field(name).checked = false;
    else field(name).value = "";
    announceChange();
  };
}

function itemFilters() {
  const side = field("side").value || "items";
  const place = side === "items" ? "" : ` on ${field("side").selectedOptions[0].text}`;
  const having = (items) => {
    const wanted = new Set(items);
    return (rule) => rule[side].some((item) => wanted.has(item));
  };
  const searched = searchFor(field("search").value).map(({ term, items }) => (
    { text: `“${term}”${place}`, test: having(items), remove: clearing("search"), subject: true }
  ));
  const picked = view.items.map((item) => ({
    text: shortened(item.name, 60) + place,
    test: having([item]),
    remove: () => changeView({ items: view.items.filter((other) => other !== item) }),
    subject: true,
    pick: true,
  }));
  return [...searched, ...picked];
}

const exclusions = () =>
  view.without.map((item) => ({
    text: `Without ${shortened(item.name, 60)}`,
    test: (rule) => !rule.items.includes(item),
    remove: () => changeView({ without: view.without.filter((other) => other !== item) }),
    pick: true,
  }));

function groupFilter() {
  const group = new Set(view.group);
  return group.size > 0 && {
    text: `The group of ${shortened(view.group[0].name, 60)}`,
    test: (rule) => rule.items.every((item) => group.has(item)),
    remove: () => changeView({ group: [] }),
    subject: true,
    pick: true,
  };
}

function boxFilter() {
  if (!view.box) return false;
  const [fewest, most, low, high] = view.box;
  return {
    text: `${whole(fewest)} to ${whole(most)} baskets, ${percent(low)} to ${percent(high)} of the time`,
    test: ({ f11, confidence }) => fewest <= f11 && f11 <= most && low <= confidence && confidence <= high,
    remove: () => changeView({ box: null }),
    pick: true,
  };
}

function floorFilter(key, unit = "") {
  const typed = field(key).valueAsNumber;
  // Shifting the decimal point is exact where dividing by 100 is not.
  const [digits, power] = typed.toExponential().split("e");
  const floor = Number(`${digits}e${Number(power) - (unit === "%" ? 2 : 0)}`);
  const text = `${MEASURES[key].title} at least ${typed}${unit}`;
  return !Number.isNaN(typed) && { text, test: (rule) => rule[key] >= floor, remove: clearing(key) };
}

function segmentFilter() {
  const segment = chosenSegment();
  return segment && {
    text: `${DATA.by}: ${segment.name}`,
    test: (rule) => rule.segment === segment,
    remove: clearing("segment"),
    subject: true,
  };
}

const tickFilter = (name, text, test) => field(name).checked && { text, test, remove: clearing(name) };

const activeFilters = () =>
  [
    ...itemFilters(),
    ...exclusions(),
    groupFilter(),
    segmentFilter(),
    boxFilter(),
    floorFilter("f11"),
    floorFilter("confidence", "%"),
    floorFilter("lift"),
    tickFilter("significant", "Significant only", (rule) => rule.significant),
    tickFilter("informative", "Hide rules that add nothing", (rule) => !rule.redundant),
  ].filter(Boolean);

function passing(rules, filters) {
  const kept = rules.filter((rule) => filters.every(({ test }) => test(rule)));
  if (!field("distinct").checked) return kept;
  const seen = new Set();
  return kept.filter((rule) => !seen.has(rule.itemset_id) && seen.add(rule.itemset_id));
}

function drawFilters(filters) {
  const chip = ({ text, remove }) => button({ title: "Remove this filter" }, remove, text);
  fill(byId("picks"), filters.filter(({ pick }) => pick).map(chip));
  const texts = [...filters.map(({ text }) => text), field("distinct").checked && "Each combination once"];
  byId("applied").textContent = texts.filter(Boolean).join(" · ");
  byId("reset").hidden = !viewAsAddress();
}
