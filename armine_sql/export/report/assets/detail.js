// One rule: in words, in each segment, and by its counts and measures.

const DETAIL = byId("detail");
const NARROW = matchMedia("(max-width: 1100px)");
const MOST_TWINS = 8;

const tableRow = (title, cells, attributes = {}) =>
  element("tr", attributes, element("th", { scope: "row", class: "text" }, title), cells.map((cell) => element("td", {}, cell)));
const headingRow = (titles) => element("tr", {}, titles.map((title) => element("th", { scope: "col" }, title)));

function contingencyTable({ f11, f10, f01, f00, segment }) {
  const columnTotals = [f11 + f01, f10 + f00];
  const row = (title, counts) => {
    const cells = counts.map((count, at) => {
      const expected = (sum(counts) * columnTotals[at]) / segment.baskets;
      return [element("b", {}, whole(count)), element("small", {}, `${(expected < 10 ? twoDigits : whole)(expected)} by chance`)];
    });
    return tableRow(title, [...cells, whole(sum(counts))]);
  };
  return element(
    "table",
    { id: "contingency" },
    headingRow(["", "With “then”", "Without", "All"]),
    row("With “if”", [f11, f10]),
    row("Without", [f01, f00]),
    tableRow("All", [...columnTotals, segment.baskets].map(whole)),
  );
}

function segmentTable(rule) {
  const isChosen = ({ segment }) => segment === rule.segment || segment === otherSegment();
  const twins = [...twinsOf(rule)].sort((a, b) => isChosen(b) - isChosen(a) || b.f11 - a.f11);
  const measures = ["f11", "confidence", "lift"].map((key) => MEASURES[key]);
  const row = (twin) => tableRow(twin.segment.name, measures.map(({ show }) => show(twin)), { "aria-current": twin === rule });
  return [
    element("table", { id: "twins" }, headingRow(["", ...measures.map(({ title }) => title)]), twins.slice(0, MOST_TWINS).map(row)),
    twins.length > MOST_TWINS && element("p", { class: "hint" }, `And ${whole(twins.length - MOST_TWINS)} more.`),
  ];
}

function measureList(rule) {
  const entry = ({ title, help, show }) =>
    element("div", {}, element("dt", {}, title, " ", element("small", {}, help)), element("dd", {}, show(rule)));
  return element("dl", { id: "measures" }, Object.values(MEASURES).map(entry));
}

function drawDetail(rule) {
  if (!rule) return;
  const measures = element("details", {}, element("summary", {}, `All measures of rule ${rule.rule_id}`), measureList(rule));
  measures.open = DETAIL.querySelector("details")?.open;
  DETAIL.dataset.detail = rule.rule_id;
  fill(DETAIL, [
    element("p", { class: "sentence" }, inWords(rule)),
    shareBars(rule),
    "customers" in rule && element("p", { id: "buyers" }, buyers(rule)),
    element("p", {}, verdictBadge(rule), " ", verdictOf(rule).why),
    element("h3", {}, SEGMENTED ? `Baskets in ${rule.segment.name}` : "The baskets"),
    contingencyTable(rule),
    SEGMENTED && twinsOf(rule).length > 1 && [element("h3", {}, `The same rule, by ${DATA.by}`), segmentTable(rule)],
    measures,
  ]);
}

// Where there is no room beside the table, the detail unfolds under its row.
const isUnfolded = () => DETAIL.closest("#rules") !== null;

function foldDetail() {
  const holder = DETAIL.closest("tr");
  byId("listing").append(DETAIL);
  holder?.remove();
}

function unfoldDetail(row) {
  row.after(element("tr", { class: "unfolded" }, element("td", { colspan: row.cells.length }, DETAIL)));
}
