// Support against confidence, coloured by lift.

const LIFT_COLOURS = [[0, "#f3d54e"], [0.3, "#5ec27a"], [0.6, "#25848e"], [0.8, "#3b528b"], [1, "#440154"]];
const CROWD = 1000;

// Colours keep their meaning as the filters change. Lift is a ratio, so its scale is logarithmic.
function liftColouring() {
  const [low, high] = extent(RULES.map((rule) => Math.log(rule.lift)));
  const [cmin, cmax] = [Math.min(low, 0), Math.max(high, 0.1)];
  const round = numberFormat({ maximumSignificantDigits: cmax - cmin < 1 ? 3 : 2, useGrouping: false });
  const ticks = [0.02, 0.26, 0.5, 0.74, 0.97].map((at) => round(Math.exp(cmin + at * (cmax - cmin))));
  const colorbar = {
    title: { text: "Lift" },
    thickness: 12,
    outlinewidth: 0,
    tickvals: ticks.map((tick) => Math.log(tick)),
    ticktext: ticks,
  };
  return { cmin, cmax, colorscale: LIFT_COLOURS, colorbar };
}

// Rules that would cover one another share a dot, which is that of the highest lift among them.
// This bounds the drawing, however many rules there are.
function dotsOf(rules, position) {
  const cells = rules.length > CROWD ? 55 : 400;
  const across = scaleOf(rules.map((rule) => position(rule.support)));
  const up = scaleOf(rules.map((rule) => rule.confidence));
  const dots = new Map();
  for (const rule of rules) {
    const place = [across(position(rule.support)), up(rule.confidence)];
    const cell = place.map((share) => Math.round(share * cells)).join();
    const dot = dots.get(cell) ?? { rule, count: 0 };
    dots.set(cell, { rule: rule.lift > dot.rule.lift ? rule : dot.rule, count: dot.count + 1 });
  }
  return [...dots.values()].sort((a, b) => a.rule.lift - b.rule.lift);
}

function tooltip({ rule, count }) {
  const line = (title, text) => `<b>${chartText(title)}</b> ${chartText(shortened(text, 70))}`;
  return [
    line("If", names(rule.antecedent)),
    line("Then", names(rule.consequent)),
    DATA.by !== null && line(DATA.by, segmentOf(rule)),
    `Support ${percent(rule.support)}, confidence ${chartText(percent(rule.confidence))}, lift ${decimal(rule.lift)}`,
    count > 1 && `<i>and ${counted(count - 1, "more rule")} at this spot</i>`,
  ].filter(Boolean).join("<br>");
}

function shareAxis(text, shares) {
  const [least, most] = extent(shares);
  return {
    title: { text, standoff: 8 },
    tickformat: ".3~p",
    gridcolor: styleOf("--line"),
    zeroline: false,
    automargin: true,
    visible: shares.length > 0,
    // Around a single value, Plotly's own range would reach 200%.
    ...(least === most && { range: [0, 1.1 * most] }),
  };
}

const COLOURING = liftColouring();
let drawnDots = [];

function drawScatter(rules, opened) {
  const [least, most] = extent(rules.map((rule) => rule.support));
  const isWide = most > 10 * least;
  drawnDots = dotsOf(rules, isWide ? Math.log : Number);
  const of = (key) => drawnDots.map((dot) => dot.rule[key]);
  const size = drawnDots.length > 300 ? 7 : 10;
  const dots = {
    mode: "markers",
    x: of("support"),
    y: of("confidence"),
    hovertext: drawnDots.map(tooltip),
    marker: { ...COLOURING, color: of("lift").map(Math.log), size, line: { color: "white", width: 0.5 } },
  };
  const ring = {
    mode: "markers",
    x: [opened?.support],
    y: [opened?.confidence],
    hoverinfo: "skip",
    marker: { symbol: "circle-open", size: 18, color: "#d1410c", line: { width: 2 } },
  };
  const logarithmic = isWide && { type: "log", dtick: most > 300 * least ? 1 : "D2" };
  return drawChart("scatter", [dots, ring], {
    margin: { l: 50, r: 10, t: 10, b: 40 },
    dragmode: "select",
    selectdirection: "d",
    xaxis: { ...shareAxis("Support", dots.x), ...logarithmic },
    yaxis: shareAxis("Confidence", dots.y),
  });
}

function markDot(rule) {
  Plotly.restyle("scatter", { x: [[rule.support]], y: [[rule.confidence]] }, 1);
}

function listenToScatter(open, changed) {
  byId("scatter").on("plotly_click", ({ points }) => open(drawnDots[points[0].pointIndex].rule));
  byId("scatter").on("plotly_selected", (box) => {
    if (!box?.range) return;
    pickBox(...[box.range.x, box.range.y].map(extent));
    changed();
  });
}
