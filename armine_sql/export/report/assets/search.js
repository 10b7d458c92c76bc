// Which items a reader means by what they type.

const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const wordsOf = (text) => folded(text).replace(/['’]/g, "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const spaced = (words) => ` ${words.join(" ")} `;

let searchable;
const searchableItems = () =>
  (searchable ??= ITEMS.map((item) => ({ item, text: spaced(wordsOf(`${item.name} ${item.code}`)) })));

function otherNumbers(word) {
  const endings = [[/s$/, ""], [/es$/, ""], [/ies$/, "y"], [/y$/, "ies"], [/ves$/, "f"], [/ves$/, "fe"]];
  return endings.filter(([ending]) => ending.test(word)).map(([ending, other]) => word.replace(ending, other));
}

// Every word must be in the same item. The middle of a word counts only if no start of one does,
// so that "oil" finds no toilet cleaner.
function itemsMatching(term) {
  const words = wordsOf(term);
  if (!words.length) return ITEMS.filter((item) => item.name.includes(term.trim()));
  const having = (before) => {
    const forms = words.map((word) => [before + word, ...otherNumbers(word).map((other) => `${before}${other} `)]);
    return searchableItems().filter(({ text }) => forms.every((some) => some.some((form) => text.includes(form))));
  };
  const starting = having(" ");
  return (starting.length ? starting : having("")).map(({ item }) => item);
}

// A comma parts two items, unless the whole text is one item's name.
function termsOf(text) {
  const bare = text.replace(/^\s*["“”]|["“”]\s*$/g, "").trim();
  const isName = bare.includes(",") && ITEMS.some((item) => folded(item.name) === folded(bare));
  return (isName ? [bare] : bare.split(",")).map((term) => term.trim()).filter(Boolean);
}

const searchFor = (text) => termsOf(text).map((term) => ({ term, items: itemsMatching(term) }));
