// The table of rules: its columns, its order and its pages.

const PAGE_ROWS = 15;
const COLLATOR = new Intl.Collator("en", { numeric: true });

function sideColumn(key, title) {
  const show = (rule) => element("span", {}, ...itemChips(rule[key]));
  return { title, isText: true, show, value: (rule) => names(rule[key]) };
}

const measureColumn = (key) => ({ ...MEASURES[key], key, value: (rule) => rule[key] });

const COLUMNS = [
  sideColumn("antecedent", "If"),
  sideColumn("consequent", "Then"),
  DATA.by !== null && { title: DATA.by, isText: true, show: segmentOf, value: segmentOf },
  ...["f11", "support", "confidence", "lift", DATA.ranking].map(measureColumn),
  { title: "Verdict", show: verdictBadge, value: standing },
].filter(Boolean);

const order = { column: COLUMNS.find(({ key }) => key === DATA.ranking), descending: true };

function sortBy(column) {
  order.descending = order.column === column ? !order.descending : !column.isText;
  order.column = column;
}

function sorted(rules) {
  const { column, descending } = order;
  const compare = column.isText ? COLLATOR.compare : (a, b) => (a > b) - (a < b);
  return rules
    .map((rule) => [column.value(rule), rule])
    .sort(([a], [b]) => (descending ? -1 : 1) * compare(a, b))
    .map(([, rule]) => rule);
}

const alignment = (column) => (column.isText ? { class: "text" } : {});

function drawHeadings(reordered) {
  const headings = COLUMNS.map((column) => {
    const button = element("button", { type: "button", title: column.help ?? "" }, column.title);
    button.onclick = () => {
      sortBy(column);
      reordered();
    };
    return element("th", { scope: "col", ...alignment(column) }, button);
  });
  byId("rules").tHead.append(element("tr", {}, ...headings));
}

function ruleRow(rule, open) {
  const cells = COLUMNS.map((column) => element("td", alignment(column), column.show(rule)));
  const row = element("tr", { tabindex: 0, "data-rule": rule.rule_id }, ...cells);
  row.onclick = () => open(rule);
  row.onkeydown = (event) => event.key === "Enter" && open(rule);
  return row;
}

function drawTable(rules, page, open) {
  const first = page * PAGE_ROWS;
  const rows = rules.slice(first, first + PAGE_ROWS).map((rule) => ruleRow(rule, open));
  byId("rules").tBodies[0].replaceChildren(...rows);
  byId("rules").querySelectorAll("th").forEach((heading, at) => {
    const direction = order.descending ? "descending" : "ascending";
    heading.ariaSort = COLUMNS[at] === order.column ? direction : null;
  });
  byId("no-match").hidden = rules.length > 0;
  byId("pager").hidden = rules.length <= PAGE_ROWS;
  byId("range").textContent = `${whole(first + 1)} to ${whole(first + rows.length)} of ${whole(rules.length)}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE_ROWS >= rules.length;
}

function markRow(rule) {
  for (const row of byId("rules").tBodies[0].rows) {
    row.ariaCurrent = row.dataset.rule === String(rule?.rule_id);
  }
}
