// Links the parts: one list of matching rules feeds the table, both charts and whatever is taken away.

const PAGE_ROWS = 12;
const MOST_PRINTED = 1000;
const PAPER_CHART = { width: 660, height: 380 };
const TYPING_PAUSE = 120;
let matching = [];
let pending;

function select(rule) {
  view.rule = rule;
  drawDetail(rule);
  markRow(rule);
  markDot(rule);
}

function openRule(rule) {
  const isClosing = isUnfolded() && rule === view.rule;
  foldDetail();
  select(rule);
  if (NARROW.matches && !isClosing) unfoldDetail(rowOf(rule));
  rowOf(rule).scrollIntoView({ block: "nearest" });
}

// The detail always shows a rule that is in the table.
function turnTo(page, rule = null) {
  const first = page * PAGE_ROWS;
  const rows = matching.slice(first, first + PAGE_ROWS);
  view.page = page;
  foldDetail();
  drawTable(rows, openRule);
  select(rule ?? rows[0]);
  byId("pager").hidden = matching.length <= PAGE_ROWS;
  byId("range").textContent = `${whole(first + 1)} to ${whole(first + rows.length)} of ${whole(matching.length)}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = first + PAGE_ROWS >= matching.length;
}

function turnBy(pages) {
  turnTo(view.page + pages);
  if (byId("rules").getBoundingClientRect().top < 0) byId("status").scrollIntoView();
}

function openDot(rule) {
  turnTo(Math.floor(matching.indexOf(rule) / PAGE_ROWS));
  openRule(rule);
  DETAIL.scrollIntoView({ block: "nearest" });
}

function drawCharts(size) {
  if (!matching.length) return;
  drawNetwork(matching, size);
  drawScatter(matching, size);
}

function refresh() {
  clearTimeout(pending);
  const filters = activeFilters();
  matching = passing(sorted(RULES), filters);
  for (const id of ["listing", "charts", "sharing"]) byId(id).hidden = !matching.length;
  byId("count").value = counted(matching.length, "rule");
  byId("shared").textContent = "";
  drawExtent();
  drawFindings();
  drawFilters(filters);
  drawItems();
  drawNotices(filters, matching.length);
  drawCharts();
  turnTo(0);
  saveView();
  document.body.ariaBusy = false;
}

function refreshAfterTyping() {
  document.body.ariaBusy = true;
  clearTimeout(pending);
  pending = setTimeout(refresh, TYPING_PAUSE);
}

function showAddress(address) {
  loadView(address);
  refresh();
}

function prepareForPaper() {
  foldDetail();
  drawTable(matching.slice(0, MOST_PRINTED), openRule);
  drawCharts(PAPER_CHART);
  byId("summary").classList.toggle("beside-the-point", isLookingForItems());
  const rest = `These are the first ${whole(MOST_PRINTED)} of ${whole(matching.length)} rules. The CSV has them all.`;
  byId("unprinted").textContent = matching.length > MOST_PRINTED ? rest : "";
}

function returnFromPaper() {
  drawCharts();
  turnTo(view.page, view.rule);
}

// A phone also reports a resize when its address bar slides away, which changes no width.
function redrawOnNewWidth() {
  let drawnWidth = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth === drawnWidth) return;
    drawnWidth = innerWidth;
    drawCharts();
    markDot(view.rule);
    if (!NARROW.matches) foldDetail();
  });
}

function listen() {
  const actions = {
    reset: () => showAddress(""),
    previous: () => turnBy(-1),
    next: () => turnBy(1),
    "more-findings": showMoreFindings,
    download: () => download(matching),
    copy: () => copyRows(matching),
    "copy-link": copyLink,
    print: () => print(),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  for (const input of FIELDS) {
    input.addEventListener("input", ["search", "number"].includes(input.type) ? refreshAfterTyping : refresh);
  }
  FORM.addEventListener("viewchange", refresh);
  FORM.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", () => showAddress(location.hash.slice(1)));
  addEventListener("beforeprint", prepareForPaper);
  addEventListener("afterprint", returnFromPaper);
  listenToSearch();
  listenToScatter(openDot);
  redrawOnNewWidth();
}

function start() {
  const found = sum(SEGMENTS.map((segment) => segment.found));
  if (found > RULES.length) {
    byId("holding").textContent = `This page has room for ${whole(RULES.length)} of the ${whole(found)} that were found.`;
  }
  document.querySelector("main").hidden = false;
  prepareView();
  prepareSegments();
  listen();
  showAddress(location.hash.slice(1));
  // Whoever follows a link to some rules has come for those.
  if (isLookingForItems()) byId("explorer").scrollIntoView();
  performance.mark("ready");
}

start();
