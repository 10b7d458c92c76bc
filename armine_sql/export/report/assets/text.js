// Numbers and names, as people read them. A name enters the page only as a text node or an
// attribute's value, and so stays text.

const byId = (id) => document.getElementById(id);

// Children that are false are left out, so that `condition && child` reads well.
function filled(made, attributes, children) {
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  return fill(made, children);
}

function fill(parent, children) {
  parent.replaceChildren(...children.flat(Infinity).filter((child) => child !== false));
  return parent;
}

const element = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

function button(attributes, action, ...children) {
  const made = element("button", { type: "button", ...attributes }, children);
  made.addEventListener("click", action);
  return made;
}

const separated = (parts, separator) => parts.flatMap((part, at) => (at ? [separator, part] : [part]));
const itemName = ({ name }) => element("bdi", { class: "item", title: name }, shortened(name, 120));
const itemNames = (items, separator = " + ") => separated(items.map(itemName), separator);
const names = (items) => items.map((item) => item.name).join(" + ");

// The middle goes, since variants of a product differ at one end or the other.
function shortened(text, longest) {
  const letters = [...text];
  const half = Math.floor(longest / 2);
  return letters.length > longest ? [...letters.slice(0, half), "…", ...letters.slice(1 - half)].join("") : text;
}

function numberFormat(options) {
  const { format } = new Intl.NumberFormat("en-US", { signDisplay: "negative", ...options });
  return (value) => (value === null ? "–" : format(value));
}

const places = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
const whole = numberFormat(places(0));
const onePlace = numberFormat(places(1));
const decimal = numberFormat(places(2));
const fourPlaces = numberFormat(places(4));
const twoDigits = numberFormat({ maximumSignificantDigits: 2 });
const wholePercent = numberFormat({ style: "percent" });
const smallPercent = numberFormat({ style: "percent", maximumSignificantDigits: 2 });

// Rounding must not turn "rarely" into "never", nor "nearly always" into "always".
function percent(share) {
  if (share >= 0.995 && share < 1) return ">99%";
  return share && Math.abs(share) < 0.1 ? smallPercent(share) : wholePercent(share);
}

const times = (ratio) => (ratio >= 10 ? whole : ratio >= 1.1 ? onePlace : decimal)(ratio);
const amount = (value) => (Math.abs(value) >= 1000 ? whole : decimal)(value);
const small = (value) => (value && Math.abs(value) < 1e-4 ? value.toExponential(1) : fourPlaces(value));
const probability = (p) => (p !== null && p < 1e-4 ? "<0.0001" : fourPlaces(p));
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
