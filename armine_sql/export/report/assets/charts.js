// What the two charts share.

const styleOf = (name) => getComputedStyle(document.body).getPropertyValue(name);

function drawChart(id, traces, layout) {
  const font = { family: styleOf("font-family"), size: 12, color: styleOf("--ink") };
  const hoverlabel = { font, align: "left", bgcolor: "white", bordercolor: styleOf("--soft") };
  return Plotly.react(
    id,
    traces.map((trace) => ({ type: "scatter", hoverinfo: "text", ...trace })),
    { font, hoverlabel, hovermode: "closest", showlegend: false, ...layout },
    { displayModeBar: false, showTips: false, doubleClick: false, responsive: true },
  );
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
