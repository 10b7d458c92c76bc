// Links the parts: one list of matching rules feeds the table and both charts.

const TYPING_PAUSE = 120;
const view = { ordered: [], matching: [], page: 0, rule: null };
let pending;

function openRule(rule) {
  view.rule = rule;
  drawDetail(rule);
  markRow(rule);
  markDot(rule);
  byId("detail").scrollIntoView({ block: "nearest" });
}

function turnTo(page) {
  view.page = page;
  drawTable(view.matching, page, openRule);
  markRow(view.rule);
}

function openDot(rule) {
  turnTo(Math.floor(view.matching.indexOf(rule) / PAGE_ROWS));
  openRule(rule);
}

async function refresh() {
  view.matching = passing(view.ordered);
  if (!view.matching.includes(view.rule)) view.rule = view.matching[0];
  byId("count").value = `Showing ${whole(view.matching.length)} of ${counted(RULES.length, "rule")}`;
  drawPicks(changed);
  turnTo(0);
  drawDetail(view.rule);
  await Promise.all([drawScatter(view.matching, view.rule), drawNetwork(view.matching)]);
  document.body.ariaBusy = false;
}

// Drawing waits a moment, so that typing stays quick and Plotly can finish handling a click.
function changed() {
  document.body.ariaBusy = true;
  clearTimeout(pending);
  pending = setTimeout(refresh, TYPING_PAUSE);
}

function reordered() {
  view.ordered = sorted(RULES);
  changed();
}

function clearFilters() {
  FORM.reset();
  picks.clear();
  changed();
}

async function start() {
  prepareFilters();
  drawHeadings(reordered);
  view.ordered = sorted(RULES);
  await refresh();
  listenToScatter(openDot, changed);
  listenToNetwork(changed);
  window.onresize = () => drawNetwork(view.matching);
  FORM.oninput = changed;
  FORM.onsubmit = (event) => event.preventDefault();
  byId("clear").onclick = clearFilters;
  byId("previous").onclick = () => turnTo(view.page - 1);
  byId("next").onclick = () => turnTo(view.page + 1);
  performance.mark("ready");
}

start();
