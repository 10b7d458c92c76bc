// Places a small graph's labelled nodes in a box.
// Linked nodes attract and all repel (Fruchterman and Reingold), then labels are moved apart.
// Nothing is random, so the same rules give the same picture.

const ROUNDS = 250;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

function eachPair(nodes, visit) {
  nodes.forEach((a, at) => nodes.slice(at + 1).forEach((b) => visit(a, b)));
}

function settle(nodes, links) {
  nodes.forEach((node, at) => {
    node.x = Math.sqrt(at + 1) * Math.cos(at * GOLDEN_ANGLE);
    node.y = Math.sqrt(at + 1) * Math.sin(at * GOLDEN_ANGLE);
  });
  const push = (a, b, force) => {
    const [x, y] = [a.x - b.x, a.y - b.y];
    const strength = force(Math.hypot(x, y) + 0.01);
    a.dx += x * strength;
    a.dy += y * strength;
    b.dx -= x * strength;
    b.dy -= y * strength;
  };
  for (let round = 0; round < ROUNDS; round++) {
    // A pull to the middle keeps separate groups close.
    for (const node of nodes) [node.dx, node.dy] = [-0.6 * node.x, -0.9 * node.y];
    eachPair(nodes, (a, b) => push(a, b, (distance) => 1 / distance ** 2));
    for (const { a, b } of links) push(a, b, (distance) => (-2.5 * distance) / Math.min(a.degree, b.degree));
    for (const node of nodes) {
      const step = Math.min(1, (1 - round / ROUNDS) / (Math.hypot(node.dx, node.dy) + 0.01));
      node.x += node.dx * step;
      node.y += node.dy * step;
    }
  }
}

const overlaps = (a, b) => [
  (a.width + b.width) / 2 - Math.abs(a.x - b.x),
  (a.height + b.height) / 2 - Math.abs(a.y - b.y),
];

function separate(a, b) {
  const [overlapX, overlapY] = overlaps(a, b);
  if (overlapX <= 0 || overlapY <= 0) return;
  const [axis, overlap] = overlapX < overlapY ? ["x", overlapX] : ["y", overlapY];
  const shift = (a[axis] < b[axis] ? -1 : 1) * (overlap / 2 + 0.5);
  a[axis] += shift;
  b[axis] -= shift;
}

// Gives each node, which has a `width`, a `height` and a `degree`, the `x` and `y` of its middle.
// Returns whether they all found room.
function layOut(nodes, links, width, height) {
  settle(nodes, links);
  const [across, up] = ["x", "y"].map((axis) => scaleOf(nodes.map((node) => node[axis])));
  const spread = Math.min(0.9, 0.25 + nodes.length / 16);
  for (const node of nodes) {
    node.x = width * (0.5 + spread * (across(node.x) - 0.5));
    node.y = height * (0.5 + spread * (up(node.y) - 0.5));
  }
  const inside = (value, margin, size) => Math.min(size - margin, Math.max(margin, value));
  for (let round = 0; round < ROUNDS; round++) {
    eachPair(nodes, separate);
    for (const node of nodes) {
      node.x = inside(node.x, node.width / 2, width);
      node.y = inside(node.y, node.height / 2, height);
    }
  }
  return nodes.every((a) => nodes.every((b) => a === b || Math.min(...overlaps(a, b)) < 1));
}
