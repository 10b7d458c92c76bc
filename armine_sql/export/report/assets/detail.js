// One rule: in words, as a contingency table, and by its measures.

const basketsOf = ({ f11, f10, f01, f00 }) => f11 + f10 + f01 + f00;

function inWords(rule) {
  const { f11, f10, f01 } = rule;
  return (
    `Of the ${counted(f11 + f10, "basket")} with the “if” items, ${whole(f11)} ` +
    `(${percent(rule.confidence)}) had the “then” items too, ` +
    `against ${percent((f11 + f01) / basketsOf(rule))} of all baskets.`
  );
}

function contingencyTable(rule) {
  const { f11, f10, f01, f00 } = rule;
  const all = basketsOf(rule);
  const columns = [f11 + f01, f10 + f00];
  const heading = (scope) => (text) => element("th", { scope }, text);
  const total = (count) => element("td", {}, whole(count));
  const cell = (count, expected) => {
    const shade = count > expected ? "above" : count < expected ? "below" : "";
    const note = `${(expected < 10 ? twoDigits : whole)(expected)} expected`;
    return element("td", { class: shade }, element("b", {}, whole(count)), element("small", {}, note));
  };
  const row = (title, counts) => {
    const sum = counts[0] + counts[1];
    const cells = counts.map((count, at) => cell(count, (sum * columns[at]) / all));
    return element("tr", {}, heading("row")(title), ...cells, total(sum));
  };
  return element(
    "table",
    { id: "contingency" },
    element("tr", {}, ...["Baskets", "Then", "Not then", "All"].map(heading("col"))),
    row("If", [f11, f10]),
    row("Not if", [f01, f00]),
    element("tr", {}, heading("row")("All"), ...columns.map(total), total(all)),
  );
}

function measureList(rule) {
  const entries = Object.values(MEASURES).map(({ title, help, show }) =>
    element("div", { title: help }, element("dt", {}, title), element("dd", {}, show(rule))),
  );
  return element("dl", { id: "measures" }, ...entries);
}

function drawDetail(rule) {
  byId("detail").hidden = !rule;
  if (!rule) return;
  const place = DATA.by === null ? "" : `, ${DATA.by}: ${segmentOf(rule)}`;
  byId("detail").replaceChildren(
    element("p", { class: "hint" }, `Rule ${rule.rule_id}${place}`),
    element("h2", {}, "If ", ...itemChips(rule.antecedent), " then ", ...itemChips(rule.consequent)),
    element("p", {}, inWords(rule)),
    contingencyTable(rule),
    element("p", { class: "hint" }, "Expected counts are those of unrelated sides."),
    element("p", {}, verdictBadge(rule), " ", VERDICTS[standing(rule)].why),
    measureList(rule),
  );
}
