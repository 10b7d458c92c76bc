// The items of the table's first rules. A line joins an "if" item to a "then" item.

const NETWORK = byId("network");
const MOST_LINKS = 40;
const LINE_LETTERS = 18;
const LINE_HEIGHT = 13;
const DOT_ROOM = 24;
const FULLNESS = [0.42, 0.3, 0.2, 0.1, 0.01]; // shares of the box to fill, until the labels fit
const ruler = document.createElement("canvas").getContext("2d");

// A long name breaks at the space nearest its middle.
function labelLines(name) {
  const label = shortened(name, 2 * LINE_LETTERS + 4);
  const offCentre = (at) => Math.abs(at - label.length / 2);
  const [space] = [...label.matchAll(/ /g)].map(({ index }) => index).sort((a, b) => offCentre(a) - offCentre(b));
  return label.length > LINE_LETTERS && space ? [label.slice(0, space), label.slice(space + 1)] : [label];
}

function newNode(item, id) {
  const lines = labelLines(item.name);
  const width = Math.max(DOT_ROOM, ...lines.map((line) => ruler.measureText(line).width)) + 14;
  return { item, id, lines, width, height: lines.length * LINE_HEIGHT + DOT_ROOM + 4, degree: 0 };
}

// Takes rules in order, until their labels have used up the room.
function graphOf(rules, room) {
  const nodes = new Map();
  const links = new Map();
  let taken = 0;
  for (const rule of rules) {
    const added = rule.items.filter((item) => !nodes.has(item));
    if (links.size >= MOST_LINKS || (added.length && room <= 0)) break;
    for (const item of added) {
      nodes.set(item, newNode(item, nodes.size));
      room -= nodes.get(item).width * nodes.get(item).height;
    }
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

function fittedGraph(rules, width, height) {
  let graph;
  for (const fullness of FULLNESS) {
    graph = graphOf(rules, fullness * width * height);
    if (layOut(graph.nodes, graph.links, width, height)) break;
  }
  return graph;
}

const dotHeight = ({ y, height }) => y + (height - DOT_ROOM) / 2;

function linkShapes(links) {
  const strength = scaleOf(links.map(({ lift }) => Math.log(lift)));
  return links.map(({ a, b, lift }) =>
    shape("line", { x1: a.x, y1: dotHeight(a), x2: b.x, y2: dotHeight(b), "stroke-width": 1.5 + 3 * strength(Math.log(lift)) }),
  );
}

// The name, the dot and the space around them are one button.
function nodeShape(node) {
  const { item, lines, x, y, width, height } = node;
  const top = y - height / 2;
  const isPicked = view.items.includes(item);
  const made = shape(
    "g",
    { class: "node", role: "button", tabindex: 0, "aria-label": item.name, "aria-pressed": isPicked },
    shape("title", {}, item.name),
    shape("rect", { x: x - width / 2, y: top, width, height, rx: 6 }),
    shape("circle", { cx: x, cy: dotHeight(node), r: 5 + Math.min(4, node.degree / 2) }),
    lines.map((line, at) => shape("text", { x, y: top + (at + 1) * LINE_HEIGHT + 2 }, line)),
  );
  const pick = () => jumpTo({ items: isPicked ? [] : [item] });
  made.addEventListener("click", pick);
  made.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    pick();
  });
  return made;
}

function drawNetwork(rules, size) {
  const { width, height } = frame(NETWORK, size);
  const { fontSize, fontFamily } = getComputedStyle(NETWORK);
  ruler.font = `${fontSize} ${fontFamily}`;
  const { nodes, links, taken } = fittedGraph(rules, width, height);
  byId("network-scope").textContent = taken < rules.length ? `From the table’s first ${counted(taken, "rule")}.` : "";
  fill(NETWORK, [linkShapes(links), nodes.map(nodeShape)]);
}
