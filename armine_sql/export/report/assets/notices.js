// Says why a rule may be missing from the table: a name that matches nothing, or a filter.

const notice = (...children) => element("p", { class: "notice" }, children);

function unknownNames() {
  return searchFor(field("search").value)
    .filter(({ items }) => !items.length)
    .map(({ term }) => notice(
      `No item here is called “${term}”. Check the spelling, and put a comma between two items. `,
      `Items that are too rare to count${DATA.narrowed ? ", or that the sender left out," : ""} are not listed.`,
    ));
}

function hiddenBy(filter, filters, shown) {
  const hidden = passing(RULES, filters.filter((other) => other !== filter)).length - shown;
  return hidden > 0 && notice(
    `${whole(hidden)} more ${hidden === 1 ? "is" : "are"} hidden by the filter “${filter.text}”. `,
    button({ class: "link screen" }, filter.remove, hidden === 1 ? "Show it" : "Show them"),
  );
}

// Two filters may each hide all that the other does, and then removing one shows nothing.
function hiddenTogether(filters) {
  const hidden = passing(RULES, filters.filter(({ subject }) => subject)).length;
  const removeAll = () => filters.filter(({ subject }) => !subject).forEach(({ remove }) => remove());
  if (!hidden) return notice("No rule on this page fits what you chose.");
  return notice(`The filters together hide ${counted(hidden, "rule")}. `, button({ class: "link screen" }, removeAll, "Remove them"));
}

function notices(filters, shown) {
  const unknown = unknownNames();
  if (unknown.length) return unknown;
  if (chosenSegment()?.held === 0) return [notice(whyNoRules(chosenSegment()))];
  // Whoever is not looking for certain items is not missing any.
  if (shown && !isLookingForItems()) return [];
  const hiding = filters.filter(({ subject }) => !subject).map((filter) => hiddenBy(filter, filters, shown));
  return shown || hiding.some(Boolean) ? hiding : [hiddenTogether(filters)];
}

const drawNotices = (filters, shown) => fill(byId("notices"), notices(filters, shown));
