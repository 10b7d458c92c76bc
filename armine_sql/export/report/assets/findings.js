// The top of the page: one finding, in plain words, for each group of items.

const FIRST_FINDINGS = 6;
const MOST_COMPANIONS = 3;
let findingsWanted = FIRST_FINDINGS;

function groupsIn(segment) {
  const isLeftOut = (rule) => view.without.some((item) => rule.items.includes(item));
  return groupsOf(RULES.filter((rule) => rule.significant && (!segment || rule.segment === segment) && !isLeftOut(rule)));
}

// The table lists the first segment's rules, so a finding from the second makes them change places.
function showGroup({ rule, items }) {
  if (rule.segment === otherSegment()) [field("segment").value, field("versus").value] = [rule.segment.name, chosenSegment().name];
  jumpTo({ group: items });
}

function shareBars(rule) {
  const bar = (label, share, kind) => [
    element("span", {}, label),
    element("span", { class: "track" }, element("span", { class: kind, style: `width: ${100 * share}%` })),
    element("span", {}, percent(share)),
  ];
  const first = rule.antecedent.length > 1 ? "With those" : "With it";
  const bars = [bar(first, rule.confidence, "with"), bar("Usually", rule.usual, "usual")];
  return element("div", { class: "bars", "aria-hidden": true }, bars);
}

function findingCard({ rule, items }) {
  const others = items.slice(rule.items.length);
  const unnamed = others.length - MOST_COMPANIONS;
  const worth = VALUED ? `, where these items were worth ${amount(rule.item_value)}` : "";
  const companions = others.length > 0 && [
    " Also in this group: ",
    itemNames(others.slice(0, MOST_COMPANIONS), "; "),
    unnamed > 0 ? ` and ${whole(unnamed)} more.` : ".",
  ];
  return element(
    "article",
    { class: "card finding", "data-finding": rule.rule_id },
    element("p", { class: "sentence" }, inWords(rule)),
    shareBars(rule),
    element("p", { class: "hint" }, `Together in ${counted(rule.f11, "basket")}${worth}.`, companions),
    button({ class: "link screen" }, () => showGroup({ rule, items }), "See this group’s rules"),
  );
}

function whyNoFindings(segment) {
  if (segment && !segment.held) return whyNoRules(segment);
  return "Nothing here stands out from chance. The rules below may be luck, so do not act on them alone.";
}

function findingsColumn({ segment, groups }, wanted, isHeaded) {
  return element(
    "div",
    {},
    isHeaded && element("h3", {}, segment.name),
    groups.length ? groups.slice(0, wanted).map(findingCard) : element("p", { class: "card" }, whyNoFindings(segment)),
  );
}

function drawFindings() {
  const segments = otherSegment() ? [chosenSegment(), otherSegment()] : [chosenSegment()];
  const isPaired = segments.length > 1;
  const wanted = findingsWanted / segments.length;
  const lists = segments.map((segment) => ({ segment, groups: groupsIn(segment) }));
  const left = sum(lists.map(({ groups }) => groups.slice(wanted).length));
  byId("findings").className = isPaired ? "paired" : "";
  fill(byId("findings"), lists.map((list) => findingsColumn(list, wanted, isPaired)));
  byId("about-lift").hidden = lists.every(({ groups }) => !groups.length);
  byId("more-findings").hidden = left === 0;
  byId("more-findings").textContent = `Show more findings (${whole(left)} left)`;
}

function showMoreFindings() {
  findingsWanted += FIRST_FINDINGS;
  drawFindings();
}
