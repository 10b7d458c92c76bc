// A panel for each item that the reader is looking at.

const MOST_PANELS = 3;
const RELATED = [
  ["together", "Bought together"],
  ["substitutes", "Bought instead"],
].map(([view, title]) => ({ view, title, lists: new Map(DATA.related?.[view]) }));

function conditionFor({ code }) {
  const schema = /^[a-z_][a-z0-9_]*$/.test(DATA.schema) ? DATA.schema : `"${DATA.schema.replaceAll('"', '""')}"`;
  return `rule_id IN (SELECT rule_id FROM ${schema}.rule_items WHERE item = '${code.replaceAll("'", "''")}')`;
}

function tallyInWords({ found, held }) {
  if (!found) return " was counted, but is in no rule that met the conditions of this analysis.";
  const tally = ` is in ${counted(found, "rule")}, counting each way round${SEGMENTED ? ` and every ${DATA.by}` : ""}.`;
  if (held === found) return tally;
  return `${tally} This page has room for ${held ? `${whole(held)} of them` : "none of them"}.`;
}

function howToGetTheRest(item) {
  return element(
    "details",
    { class: "screen" },
    element("summary", {}, "How to get the rest"),
    element("p", {}, "Ask the sender for a page on this item. They can give this condition to armine-sql report, as --where:"),
    element("code", {}, conditionFor(item)),
  );
}

function relatedList({ view, title, lists }, { code }) {
  const entry = ([name, baskets, expected, lender]) => {
    const whose = lender !== null && [" of its ", element("bdi", {}, lender)];
    const counts = [`: in ${counted(baskets, "basket")}`, whose, `, where ${times(expected)} would be expected`];
    return element("li", {}, itemName({ name }), counts);
  };
  return lists.has(code) && [element("h3", {}, title), element("ol", { class: view }, lists.get(code).map(entry))];
}

function itemPanel(item) {
  const leaveOut = () => jumpTo({ without: [...new Set(view.without).add(item)] });
  const leaving = item.held > 0 && button({ class: "link" }, leaveOut, "Leave this item out of the findings and rules");
  const tally = element("div", { class: "row" }, element("p", {}, itemName(item), tallyInWords(item)), leaving);
  const related = RELATED.map((kind) => relatedList(kind, item));
  return element("section", { class: "card" }, tally, related, item.held < item.found && howToGetTheRest(item));
}

// Of a search that fits several items, only those are shown that the table cannot speak for.
function drawItems() {
  const isShort = ({ found, held }, matches) => (matches <= MOST_PANELS ? held < found : found > 0 && held === 0);
  const searched = searchFor(field("search").value).flatMap(({ items }) =>
    items.length === 1 ? items : items.filter((item) => isShort(item, items.length)).slice(0, MOST_PANELS),
  );
  fill(byId("items"), [...new Set([...view.items, ...searched])].map(itemPanel));
}
