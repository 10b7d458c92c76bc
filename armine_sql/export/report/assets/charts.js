// What the two charts share. They are SVG, which scales to paper and leaves touch to the browser.

const shape = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// The chart's size in pixels, which becomes its coordinates.
function frame(chart, size) {
  const { width, height } = size ?? chart.getBoundingClientRect();
  chart.setAttribute("viewBox", `0 0 ${width} ${height}`);
  return { width, height };
}

function extent(values) {
  const widen = ([low, high], value) => [Math.min(low, value), Math.max(high, value)];
  return values.reduce(widen, [Infinity, -Infinity]);
}

// A function that maps the least of the values to 0 and the greatest to 1.
function scaleOf(values) {
  const [low, high] = extent(values);
  return (value) => (high > low ? (value - low) / (high - low) : 0.5);
}

function showTooltip({ clientX, clientY }, lines) {
  const tooltip = fill(byId("tooltip"), lines.map((line) => line && element("div", {}, line)));
  tooltip.hidden = false;
  tooltip.style.left = `${Math.max(0, Math.min(clientX + 14, innerWidth - tooltip.offsetWidth - 24))}px`;
  tooltip.style.top = `${Math.max(0, clientY - tooltip.offsetHeight - 12)}px`;
}

function hideTooltip() {
  byId("tooltip").hidden = true;
}
