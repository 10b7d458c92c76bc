// Each rule by its baskets and by how often it holds, coloured by lift.

const SCATTER = byId("scatter");
const MARGIN = { left: 56, right: 18, top: 36, bottom: 44 };
const CROWD = 300;
const REACH = 22; // pixels, from a pointer to the dot that it means
const LEAST_DRAG = 8;
let plot;

// Colours keep their meaning as the filters change. Lift is a ratio, so its scale is logarithmic.
const TOP_LIFT = Math.max(2, extent(RULES.map(({ lift }) => lift))[1]);

function liftColour(lift) {
  const strength = Math.max(0, Math.log(lift) / Math.log(TOP_LIFT));
  return `hsl(${170 + 75 * strength} 60% ${66 - 44 * strength}%)`;
}

function axesFor(rules, width, height) {
  const [fewest, most] = extent(rules.map(({ f11 }) => f11));
  const [low, high] = [Math.log(fewest / 1.25), Math.log(most * 1.25)];
  const [across, up] = [width - MARGIN.left - MARGIN.right, height - MARGIN.top - MARGIN.bottom];
  return {
    x: (baskets) => MARGIN.left + (across * (Math.log(baskets) - low)) / (high - low),
    y: (share) => MARGIN.top + up * (1 - share),
    basketsAt: (x) => Math.exp(low + ((x - MARGIN.left) / across) * (high - low)),
    shareAt: (y) => Math.min(1, Math.max(0, 1 - (y - MARGIN.top) / up)),
  };
}

// The roundest numbers go first, and the others where there is room.
function basketTicks(x, width) {
  const powers = Array.from({ length: 12 }, (_, power) => 10 ** power);
  const round = [1, 5, 2, 3, 7, 4, 1.5].flatMap((step) => powers.map((power) => step * power));
  const ticks = [];
  for (const tick of round.filter(Number.isInteger)) {
    const isInside = MARGIN.left <= x(tick) && x(tick) <= width - MARGIN.right;
    if (isInside && ticks.every((other) => Math.abs(x(other) - x(tick)) > 56)) ticks.push(tick);
  }
  return ticks;
}

function axisShapes({ x, y }, width, height) {
  const text = (left, top, anchor, words, more = {}) => shape("text", { x: left, y: top, "text-anchor": anchor, ...more }, words);
  const line = (x1, y1, x2, y2) => shape("line", { class: "grid", x1, y1, x2, y2 });
  const key = [1, Math.sqrt(TOP_LIFT), TOP_LIFT].map((lift, at) => {
    const left = width - 170 + 56 * at;
    return [shape("circle", { cx: left, cy: 14, r: 5, fill: liftColour(lift) }), text(left + 9, 18, "start", `${twoDigits(lift)}×`)];
  });
  return [
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      line(MARGIN.left, y(share), width - MARGIN.right, y(share)),
      text(MARGIN.left - 6, y(share) + 4, "end", percent(share)),
    ]),
    basketTicks(x, width).map((tick) => [line(x(tick), y(0), x(tick), y(1)), text(x(tick), y(0) + 17, "middle", whole(tick))]),
    text((MARGIN.left + width) / 2, height - 6, "middle", "Baskets with every item"),
    text(-y(0.5), 12, "middle", "How often “then” comes with “if”", { transform: "rotate(-90)" }),
    text(width - 182, 18, "end", "Lift"),
    key,
  ];
}

// Rules that would cover one another share a dot, which is that of the highest lift among them.
// This bounds the drawing, however many rules there are.
function dotsOf(rules, { x, y }) {
  const cellSize = rules.length > CROWD ? 6 : 1;
  const dots = new Map();
  for (const rule of rules) {
    const dot = { rule, x: x(rule.f11), y: y(rule.confidence) };
    const cell = `${Math.round(dot.x / cellSize)} ${Math.round(dot.y / cellSize)}`;
    const known = dots.get(cell) ?? { ...dot, count: 0 };
    dots.set(cell, { ...(rule.lift > known.rule.lift ? dot : known), count: known.count + 1 });
  }
  return [...dots.values()].sort((a, b) => a.rule.lift - b.rule.lift);
}

function drawScatter(rules, size) {
  const { width, height } = frame(SCATTER, size);
  const axes = axesFor(rules, width, height);
  plot = { ...axes, dots: dotsOf(rules, axes), ring: shape("circle", { class: "ring screen", r: 9 }) };
  const r = plot.dots.length > CROWD ? 3.5 : 5;
  const dot = ({ rule, x, y }) => shape("circle", { class: "dot", cx: x, cy: y, r, fill: liftColour(rule.lift) });
  fill(SCATTER, [axisShapes(axes, width, height), plot.dots.map(dot), plot.ring]);
}

function markDot(rule) {
  if (rule) filled(plot.ring, { cx: plot.x(rule.f11), cy: plot.y(rule.confidence) }, []);
}

const pointOf = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(SCATTER.getScreenCTM().inverse());

function dotNear(event) {
  const { x, y } = pointOf(event);
  const distance = (dot) => Math.hypot(dot.x - x, dot.y - y);
  return plot.dots.filter((dot) => distance(dot) <= REACH).sort((a, b) => distance(a) - distance(b))[0];
}

function describeDot(event) {
  const { rule, count } = dotNear(event) ?? {};
  SCATTER.style.cursor = rule ? "pointer" : "";
  if (!rule) return hideTooltip();
  showTooltip(event, [inWords(rule), count > 1 && element("small", {}, `And ${counted(count - 1, "more rule")} at this spot.`)]);
}

// Only a mouse draws a box. A finger that moves over the chart scrolls the page.
function listenToScatter(open) {
  const outline = shape("rect", { class: "box" });
  let start = null;
  const spans = (event) => ["x", "y"].map((axis) => extent([start[axis], pointOf(event)[axis]]));
  SCATTER.addEventListener("pointerdown", (event) => {
    outline.remove();
    start = event.pointerType === "mouse" && event.button === 0 ? pointOf(event) : null;
    if (start) SCATTER.setPointerCapture(event.pointerId);
  });
  SCATTER.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse") return;
    if (!start) return describeDot(event);
    const [[x, right], [y, bottom]] = spans(event);
    const [width, height] = [right - x, bottom - y];
    if (Math.min(width, height) >= LEAST_DRAG) SCATTER.append(filled(outline, { x, y, width, height }, []));
  });
  SCATTER.addEventListener("pointerleave", hideTooltip);
  // A captured pointer's drag ends in a click too.
  SCATTER.addEventListener("click", (event) => {
    hideTooltip();
    if (outline.isConnected) {
      const [[left, right], [top, bottom]] = spans(event);
      const shares = [bottom, top].map((y) => Number(plot.shareAt(y).toFixed(3)));
      outline.remove();
      changeView({ box: [Math.ceil(plot.basketsAt(left)), Math.floor(plot.basketsAt(right)), ...shares] });
    } else if (dotNear(event)) open(dotNear(event).rule);
    start = null;
  });
}
