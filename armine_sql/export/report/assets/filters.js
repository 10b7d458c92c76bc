// The form, and the picks made in the charts, as tests that a rule must pass.

const FORM = byId("filters");
const field = (name) => FORM.elements[name];

// What was picked in a chart, by kind: { text, test }.
const picks = new Map();

function prepareFilters() {
  field("significant").checked = RULES.some((rule) => rule.significant);
  if (DATA.by === null) return;
  byId("segment-filter").hidden = false;
  byId("segment-filter").firstElementChild.append(DATA.by);
  field("segment").append(...DATA.segments.map((name, place) => new Option(name, place)));
}

function searchTests() {
  const side = field("side").value;
  const words = folded(field("search").value).split(/[\s,]+/).filter(Boolean);
  return words.map((word) => (rule) => rule[side].some((item) => item.searchable.includes(word)));
}

function floorTest(key, exponent = 0) {
  const typed = field(key).valueAsNumber;
  // Shifting the decimal point is exact where dividing by 100 is not.
  const [digits, power] = typed.toExponential().split("e");
  const floor = Number(`${digits}e${Number(power) + exponent}`);
  return !Number.isNaN(typed) && ((rule) => rule[key] >= floor);
}

function formTests() {
  const segment = field("segment").value;
  return [
    ...searchTests(),
    floorTest("f11"),
    floorTest("confidence", -2),
    floorTest("lift"),
    segment !== "" && ((rule) => rule.segment === Number(segment)),
    field("significant").checked && ((rule) => rule.significant),
    field("informative").checked && ((rule) => !rule.redundant),
  ].filter(Boolean);
}

function passing(rules) {
  const tests = [...formTests(), ...[...picks.values()].map((pick) => pick.test)];
  const kept = rules.filter((rule) => tests.every((test) => test(rule)));
  if (!field("distinct").checked) return kept;
  const seen = new Set();
  return kept.filter((rule) => !seen.has(rule.itemset_id) && seen.add(rule.itemset_id));
}

function pickItem(item) {
  const test = (rule) => rule.items.includes(item);
  if (!picks.delete(item)) picks.set(item, { text: shortened(item.name, 40), test });
}

function pickBox(supports, confidences) {
  const within = (value, [low, high]) => low <= value && value <= high;
  const span = (ends) => ends.map((end) => percent(Math.min(1, Math.max(0, end)))).join(" to ");
  picks.set("box", {
    text: `Support ${span(supports)}, confidence ${span(confidences)}`,
    test: (rule) => within(rule.support, supports) && within(rule.confidence, confidences),
  });
}

function drawPicks(changed) {
  const buttons = [...picks].map(([key, { text }]) => {
    const button = element("button", { type: "button", title: "Remove this filter" }, text);
    button.onclick = () => {
      picks.delete(key);
      changed();
    };
    return button;
  });
  byId("picks").replaceChildren(...buttons);
}
