// Choosing a segment, or two side by side, and saying how many baskets are in view.

const segmentIn = (name) => SEGMENTED && SEGMENTS.find((segment) => segment.name === field(name).value);
const chosenSegment = () => segmentIn("segment");
const otherSegment = () => chosenSegment() && segmentIn("versus") !== chosenSegment() && segmentIn("versus");

let rulesBySides;

// The rules on this page that have the same two sides, one for each segment.
function twinsOf(rule) {
  if (!rulesBySides) {
    rulesBySides = new Map(RULES.map(({ sides }) => [sides, []]));
    for (const one of RULES) rulesBySides.get(one.sides).push(one);
  }
  return rulesBySides.get(rule.sides);
}

const twinIn = (segment, rule) => twinsOf(rule).find((twin) => twin.segment === segment);
const whyNoTwin = (segment) => (segment.held < segment.found || DATA.narrowed ? "not on this page" : "no such rule there");

function whyNoRules({ name, baskets, floor, found }) {
  if (found) return `${name} has ${counted(found, "rule")}, but none fitted on this page.`;
  const needs = `a rule must be seen in at least ${whole(floor)}`;
  return `${name} has no rules. It has ${counted(baskets, "basket")}, and ${needs}.`;
}

function prepareSegments() {
  if (!SEGMENTED) return;
  byId("segments").hidden = false;
  byId("segment-kind").textContent = DATA.by;
  const option = ({ name, baskets }) => new Option(`${name} (${counted(baskets, "basket")})`, name);
  const group = (label, segments) => segments.length > 0 && element("optgroup", { label }, segments.map(option));
  for (const select of [field("segment"), field("versus")]) {
    fill(select, [
      select.options[0],
      group("With rules", SEGMENTS.filter(({ held }) => held)),
      group("No rules on this page", SEGMENTS.filter(({ held }) => !held)),
    ]);
  }
}

function extentInWords() {
  const shown = [chosenSegment(), otherSegment()].filter(Boolean);
  const basketsIn = ({ name, baskets }) => [element("b", {}, counted(baskets, "basket")), ` in ${name}`];
  if (shown.length) return ["From ", separated(shown.map(basketsIn), " and "), "."];
  const all = ["From ", element("b", {}, counted(sum(SEGMENTS.map(({ baskets }) => baskets)), "basket"))];
  if (!SEGMENTED) return [all, "."];
  const empty = SEGMENTS.filter(({ found }) => !found).length;
  return [
    all,
    `, taken separately for each ${DATA.by} (${whole(SEGMENTS.length)} in all).`,
    empty > 0 && ` In ${whole(empty)} of these, there was too little to go on for any rule.`,
  ];
}

function drawExtent() {
  byId("versus").hidden = !chosenSegment();
  fill(byId("extent"), [
    extentInWords(),
    DATA.narrowed && " The sender chose a part of the results for this page.",
    view.without.length > 0 && [" Rules with ", itemNames(view.without, " or "), " are left out."],
  ]);
}
