// The items, segments and rules that the page holds, and what can be shown of each rule.

const DATA = JSON.parse(byId("data").textContent);
const SEGMENTED = DATA.by !== null;
const VALUED = DATA.columns.includes("item_value");
const RANKING = VALUED ? "item_value" : "extra";

// `found` counts the rules in the run, and `held` those on this page.
const ITEMS = DATA.items.map(([name, code, found]) => ({ name, code, found, held: 0 }));
const SEGMENTS = DATA.segments.map(([name, baskets, floor, found]) => (
  { name: name === null ? "(not given)" : name || "(blank)", baskets, floor, found, held: 0 }
));

function readRule([left, right, ...values]) {
  const [antecedent, consequent] = [left, right].map((side) => side.map((place) => ITEMS[place]));
  const rule = { antecedent, consequent, items: [...antecedent, ...consequent], sides: `${left}>${right}` };
  // JSON has no infinity, so it comes as a string.
  DATA.columns.forEach((key, at) => {
    rule[key] = typeof values[at] === "string" ? Number(values[at]) : values[at];
  });
  rule.segment = SEGMENTS[rule.segment];
  rule.significant = rule.p_value !== null;
  rule.usual = (rule.f11 + rule.f01) / rule.segment.baskets;
  rule.extra = rule.f11 - ((rule.f11 + rule.f10) * (rule.f11 + rule.f01)) / rule.segment.baskets;
  return rule;
}

// Best first. Of a rule and its mirror image, the one that holds more often leads.
const RULES = DATA.rules.map(readRule).sort((a, b) => b[RANKING] - a[RANKING] || b.confidence - a.confidence);
for (const rule of RULES) for (const owner of [rule.segment, ...rule.items]) owner.held++;

const MEASURES = Object.fromEntries(
  [
    ["f11", "Baskets", whole, "with every item"],
    ["customers", "Customers", whole, "who bought those baskets"],
    ["confidence", "How often", percent, "“then” comes with “if”"],
    ["lift", "Lift", (lift) => `${times(lift)}×`, "times as likely"],
    ["extra", "Extra baskets", whole, "beyond chance"],
    ["item_value", "Value", amount, "of the items in them"],
    ["basket_value", "Basket value", amount, "of those whole baskets"],
    ["support", "Support", percent, "share of all baskets"],
    ["leverage", "Leverage", small, "extra baskets, as a share"],
    ["conviction", "Conviction", decimal, "∞: never fails; –: cannot fail"],
    ["improvement", "Improvement", percent, "over the best simpler rule"],
    ["adjusted_lift", "Adjusted lift", decimal, "allowing for basket sizes"],
    ["p_value", "p-value", probability, "corrected for all possible rules"],
  ]
    .filter(([key]) => key in RULES[0])
    .map(([key, title, format, help]) => [key, { key, title, help, show: (rule) => format(rule[key]) }]),
);

const SHOPPERS = "customers" in MEASURES ? ", repeat customers" : "";
const VERDICTS = [
  { word: "adds nothing", why: "A simpler rule, or no condition at all, holds at least as often." },
  { word: "unproven", why: `Chance, large baskets${SHOPPERS} or a simpler rule could explain it.` },
  { word: "significant", why: `Chance, large baskets${SHOPPERS} and simpler rules do not explain it.` },
];
const standing = (rule) => (rule.significant ? 2 : rule.redundant ? 0 : 1);
const verdictOf = (rule) => VERDICTS[standing(rule)];
const verdictBadge = (rule) =>
  element("span", { class: rule.significant ? "verdict significant" : "verdict" }, verdictOf(rule).word);

function buyers({ f11, customers }) {
  if (f11 === 1) return "1 basket, of one customer.";
  return `${whole(f11)} baskets, ${customers === 1 ? "all of one customer" : `of ${whole(customers)} customers`}.`;
}

function inWords(rule) {
  const place = SEGMENTED ? ["In ", element("bdi", {}, rule.segment.name), ", "] : [];
  return [
    place,
    `${percent(rule.confidence)} of baskets with `,
    itemNames(rule.antecedent, " and "),
    " also have ",
    itemNames(rule.consequent, " and "),
    `, against ${percent(rule.usual)} of ${SEGMENTED ? "the baskets there" : "all baskets"}. That is `,
    element("strong", {}, `${times(rule.lift)} times as likely`),
    ".",
  ];
}
