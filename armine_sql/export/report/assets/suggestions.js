// The items offered under the search box as one types.

const MOST_SUGGESTIONS = 8;
const suggested = { items: [], at: -1 };

function showSuggestions(items, at = -1) {
  Object.assign(suggested, { items, at });
  const options = items.map((item, place) => {
    const attributes = { role: "option", id: `suggestion-${place}`, "aria-selected": place === at };
    const option = element("li", attributes, itemName(item), " ", element("small", {}, counted(item.found, "rule")));
    option.addEventListener("click", () => acceptSuggestion(item));
    return option;
  });
  fill(byId("suggestions"), options).hidden = !items.length;
  field("search").ariaExpanded = items.length > 0;
  field("search").setAttribute("aria-activedescendant", options[at]?.id ?? "");
}

function suggest() {
  const items = searchFor(field("search").value).at(-1)?.items ?? [];
  const unpicked = items.filter((item) => !view.items.includes(item));
  showSuggestions(unpicked.sort((a, b) => b.found - a.found).slice(0, MOST_SUGGESTIONS));
}

function acceptSuggestion(item) {
  field("search").value = termsOf(field("search").value).slice(0, -1).join(", ");
  showSuggestions([]);
  changeView({ items: [...view.items, item] });
}

function steerSuggestions(event) {
  const { items, at } = suggested;
  if (!items.length || event.isComposing) return;
  if (event.key === "ArrowDown") showSuggestions(items, (at + 1) % items.length);
  else if (event.key === "ArrowUp") showSuggestions(items, (at < 1 ? items.length : at) - 1);
  else if (event.key === "Enter" && at >= 0) acceptSuggestion(items[at]);
  else if (event.key === "Enter" || event.key === "Escape") showSuggestions([]);
  else return;
  event.preventDefault();
}

function listenToSearch() {
  field("search").addEventListener("input", suggest);
  field("search").addEventListener("keydown", steerSuggestions);
  field("search").addEventListener("blur", () => showSuggestions([]));
  // The box keeps the focus, or the list would close before the click lands.
  byId("suggestions").addEventListener("mousedown", (event) => event.preventDefault());
}
