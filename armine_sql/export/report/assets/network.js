// The items of the table's first rules. A line joins an "if" item to a "then" item.

const MOST_LINKS = 50;
const LONGEST_LABEL = 36;
const LABEL_SIZE = 11;
const LINE_WIDTHS = [1.5, 2.5, 4];
const ruler = document.createElement("canvas").getContext("2d");

function newNode(item, id) {
  const label = shortened(item.name, LONGEST_LABEL);
  ruler.font = `${LABEL_SIZE}px ${styleOf("font-family")}`;
  return { item, id, label, width: ruler.measureText(label).width + 12, degree: 0, rules: 0 };
}

// Takes rules in order, until their labels would fill much of the box.
function graphOf(rules, area) {
  const nodes = new Map();
  const links = new Map();
  let room = 0.4 * area;
  let taken = 0;
  for (const rule of rules) {
    const added = rule.items.filter((item) => !nodes.has(item));
    if (links.size >= MOST_LINKS || (added.length && room <= 0)) break;
    for (const item of added) {
      nodes.set(item, newNode(item, nodes.size));
      room -= nodes.get(item).width * NODE_HEIGHT;
    }
    for (const item of rule.items) nodes.get(item).rules++;
    for (const left of rule.antecedent) {
      for (const right of rule.consequent) link(links, nodes.get(left), nodes.get(right), rule.lift);
    }
    taken++;
  }
  return { nodes: [...nodes.values()], links: [...links.values()], taken };
}

// A line has the lift of the first rule that draws it.
function link(links, a, b, lift) {
  const key = a.id < b.id ? `${a.id} ${b.id}` : `${b.id} ${a.id}`;
  if (links.has(key)) return;
  a.degree++;
  b.degree++;
  links.set(key, { a, b, lift });
}

// A trace has one width, so there is a trace for each.
function lineTraces(links) {
  const strength = scaleOf(links.map(({ lift }) => Math.log(lift)));
  const grade = ({ lift }) => Math.round(strength(Math.log(lift)) * (LINE_WIDTHS.length - 1));
  return LINE_WIDTHS.map((width, at) => {
    const ends = links.filter((one) => grade(one) === at).flatMap(({ a, b }) => [a, b, null]);
    const [x, y] = ["x", "y"].map((axis) => ends.map((node) => node && node[axis]));
    return { mode: "lines", x, y, hoverinfo: "skip", line: { width, color: "#bfcfe1" } };
  });
}

function nodeTrace(nodes) {
  const weight = scaleOf(nodes.map((node) => Math.sqrt(node.rules)));
  const about = ({ item, rules }) => `${chartText(shortened(item.name, 70))}<br>in ${whole(rules)} of these rules`;
  return {
    mode: "markers+text",
    x: nodes.map((node) => node.x),
    y: nodes.map((node) => node.y),
    text: nodes.map((node) => chartText(node.label)),
    hovertext: nodes.map(about),
    textposition: "top center",
    textfont: { size: LABEL_SIZE, shadow: "auto" },
    marker: {
      size: nodes.map((node) => 10 + 8 * weight(Math.sqrt(node.rules))),
      color: nodes.map((node) => (picks.has(node.item) ? "#d1410c" : styleOf("--accent"))),
      opacity: 1,
    },
  };
}

let drawnNodes = [];

function drawNetwork(rules) {
  const { clientWidth: width, clientHeight: height } = byId("network");
  const { nodes, links, taken } = graphOf(rules, width * height);
  layOut(nodes, links, width, height);
  drawnNodes = nodes;
  byId("network-scope").textContent =
    taken < rules.length ? `From the table's first ${counted(taken, "rule")}.` : "";
  const axis = (size) => ({ range: [0, size], visible: false, fixedrange: true });
  return drawChart("network", [...lineTraces(links), nodeTrace(nodes)], {
    margin: { l: 0, r: 0, t: 0, b: 0 },
    dragmode: false,
    xaxis: axis(width),
    yaxis: axis(height),
  });
}

function listenToNetwork(changed) {
  byId("network").on("plotly_click", ({ points }) => {
    pickItem(drawnNodes[points[0].pointIndex].item);
    changed();
  });
}
