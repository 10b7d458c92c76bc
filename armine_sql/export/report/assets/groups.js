// Sorts items into groups that go together. Each item joins only its closest companions, since
// following every rule would chain a whole shop together through its best sellers.

// The cosine, which favours neither common items nor rare ones.
const closeness = ({ f11, f10, f01 }) => f11 / Math.sqrt((f11 + f10) * (f11 + f01));

function closestRules(rules) {
  const closest = new Map();
  for (const rule of rules) {
    for (const item of rule.items) {
      if (!closest.has(item) || closeness(rule) > closeness(closest.get(item))) closest.set(item, rule);
    }
  }
  return closest.values();
}

// From rules that come best first: each group's best `rule`, and its `items`, that rule's first.
function groupsOf(rules) {
  const groupOf = new Map();
  for (const rule of closestRules(rules)) {
    const parts = rule.items.map((item) => groupOf.get(item) ?? new Set([item]));
    const [joined, ...smaller] = [...new Set(parts)].sort((a, b) => b.size - a.size);
    for (const item of [...rule.items, ...smaller.flatMap((part) => [...part])]) groupOf.set(item, joined.add(item));
  }
  const inside = new Map();
  for (const rule of rules) {
    const group = groupOf.get(rule.items[0]);
    if (!rule.items.every((item) => group.has(item))) continue;
    if (!inside.has(group)) inside.set(group, { rule, items: new Set() });
    for (const item of rule.items) inside.get(group).items.add(item);
  }
  return [...inside.values()].map(({ rule, items }) => ({ rule, items: [...items] }));
}
