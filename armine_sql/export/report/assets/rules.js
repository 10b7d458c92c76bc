// The rules that the page holds, and what can be shown of each.

const DATA = JSON.parse(byId("data").textContent);

const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const ITEMS = DATA.items.map(([name, code]) => ({ name, searchable: folded(`${name}\n${code}`) }));

const RULES = DATA.rules.map(([left, right, ...values]) => {
  const antecedent = left.map((place) => ITEMS[place]);
  const consequent = right.map((place) => ITEMS[place]);
  const rule = { antecedent, consequent, items: [...antecedent, ...consequent] };
  // JSON has no infinity, so it comes as a string.
  DATA.columns.forEach((key, at) => {
    rule[key] = typeof values[at] === "string" ? Number(values[at]) : values[at];
  });
  rule.significant = rule.p_value !== null;
  return rule;
});

const names = (items) => items.map((item) => item.name).join(", ");
const segmentOf = (rule) => DATA.segments[rule.segment];

const MEASURES = Object.fromEntries(
  [
    ["f11", "Baskets", whole, "The baskets that hold every item of the rule."],
    ["support", "Support", percent, "The share of baskets that hold every item of the rule."],
    ["confidence", "Confidence", percent, "Of the baskets with the “if” items, the share with the “then” items."],
    ["lift", "Lift", decimal, "How many times as often the two sides meet as they would if unrelated."],
    ["leverage", "Leverage", small, "Support, less what it would be if the two sides were unrelated."],
    ["conviction", "Conviction", decimal, "How many times as often the rule would fail if its sides were unrelated. ∞: it never fails. –: it cannot fail."],
    ["improvement", "Improvement", percent, "Confidence, less the best confidence of a simpler rule."],
    ["adjusted_lift", "Adjusted lift", decimal, "Lift, over the lift that basket sizes alone would give."],
    ["p_value", "p-value", probability, "Corrected for the number of possible rules. Only significant rules have one."],
    ["item_value", "Item value", decimal, "What the rule's own items are worth, in the baskets that hold them all."],
    ["basket_value", "Basket value", decimal, "What the whole of those baskets is worth."],
  ]
    .filter(([key]) => DATA.columns.includes(key))
    .map(([key, title, format, help]) => [key, { title, help, show: (rule) => format(rule[key]) }]),
);

const VERDICTS = [
  { word: "redundant", why: "A simpler or more general rule, or no condition at all, is at least as confident." },
  { word: "unproven", why: "Simpler rules, basket sizes or chance could explain it." },
  { word: "significant", why: "Simpler rules, basket sizes and chance do not explain it." },
];
const standing = (rule) => (rule.significant ? 2 : rule.redundant ? 0 : 1);

function verdictBadge(rule) {
  const { word, why } = VERDICTS[standing(rule)];
  return element("span", { class: `verdict ${word}`, title: why }, word);
}
