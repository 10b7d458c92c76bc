// The table of rules: its columns, its order and its rows.

const COLLATOR = new Intl.Collator("en", { numeric: true });

const sideColumn = (key, title) => (
  { key, title, isText: true, show: (rule) => itemNames(rule[key]), value: (rule) => names(rule[key]) }
);
const measureColumn = (key) => ({ ...MEASURES[key], value: (rule) => rule[key] });

// The same measure in each of two segments.
function pairedColumns(key) {
  const [own, other] = [chosenSegment(), otherSegment()];
  const { title, show } = MEASURES[key];
  const showTwin = (twin) => (twin ? show(twin) : key === "f11" ? element("small", {}, whyNoTwin(other)) : "–");
  return [
    { ...measureColumn(key), help: own.name, label: `${title}, ${own.name}` },
    {
      key: `other_${key}`,
      title,
      help: other.name,
      label: `${title}, ${other.name}`,
      isOther: true,
      show: (rule) => showTwin(twinIn(other, rule)),
      value: (rule) => twinIn(other, rule)?.[key] ?? null,
    },
  ];
}

function columns() {
  const sides = [sideColumn("antecedent", "If"), sideColumn("consequent", "Then")];
  const measures = ["f11", "confidence", "lift"];
  if (otherSegment()) return [...sides, ...measures.flatMap(pairedColumns)];
  const segmentName = (rule) => rule.segment.name;
  return [
    ...sides,
    SEGMENTED && !chosenSegment() && { key: "segment", title: DATA.by, isText: true, show: segmentName, value: segmentName },
    ...[...measures, RANKING].map(measureColumn),
    { key: "evidence", title: "Evidence", show: verdictBadge, value: standing },
  ].filter(Boolean);
}

function sorted(rules) {
  const column = columns().find(({ key }) => key === view.sort) ?? measureColumn(RANKING);
  const compare = column.isText ? COLLATOR.compare : (a, b) => (a > b) - (a < b);
  return rules
    .map((rule) => [column.value(rule), rule])
    .sort(([a], [b]) => (view.descending ? -1 : 1) * compare(a, b))
    .map(([, rule]) => rule);
}

const cellKind = ({ key, isText, isOther }) => ({ class: isText ? `text ${key}` : isOther ? "other" : key });

function heading(column) {
  const { key, title, help, isText } = column;
  const isSorted = key === view.sort;
  const sort = () => {
    changeView({ sort: key, descending: isSorted ? !view.descending : !isText });
    byId(`sort-${key}`).focus(); // the headings have been drawn anew
  };
  const sorter = button({ id: `sort-${key}` }, sort, element("span", {}, title), help ? element("small", {}, help) : false);
  const cell = element("th", { scope: "col", ...cellKind(column) }, sorter);
  if (isSorted) cell.ariaSort = view.descending ? "descending" : "ascending";
  return cell;
}

function ruleRow(rule, shown, open) {
  const cell = (column) =>
    element("td", { ...cellKind(column), "data-label": column.label ?? column.title }, column.show(rule));
  const row = element("tr", { tabindex: 0, "data-rule": rule.rule_id }, shown.map(cell));
  row.addEventListener("click", () => open(rule));
  row.addEventListener("keydown", ({ key }) => key === "Enter" && open(rule));
  return row;
}

function drawTable(rules, open) {
  const shown = columns();
  byId("rules").className = otherSegment() ? "paired" : "";
  fill(byId("rules").tHead, [element("tr", {}, shown.map(heading))]);
  fill(byId("rules").tBodies[0], rules.map((rule) => ruleRow(rule, shown, open)));
}

const rowOf = (rule) => byId("rules").querySelector(`[data-rule="${rule?.rule_id}"]`);

function markRow(rule) {
  for (const row of byId("rules").tBodies[0].rows) row.ariaCurrent = row === rowOf(rule);
}
