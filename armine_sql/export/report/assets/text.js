// Numbers and names, as people read them. A name enters the page only through `element` or
// `chartText`, and so stays text.

const byId = (id) => document.getElementById(id);

function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

const itemChips = (items) =>
  items.map(({ name }) => element("bdi", { class: "item", title: name }, shortened(name, 120)));

// The middle goes, since variants of a product differ at one end or the other.
function shortened(text, longest) {
  const letters = [...text];
  const half = Math.floor(longest / 2);
  return letters.length > longest ? [...letters.slice(0, half), "…", ...letters.slice(1 - half)].join("") : text;
}

// Plotly reads tags and entities in its labels.
const chartText = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function numberFormat(options) {
  const { format } = new Intl.NumberFormat("en-US", options);
  return (value) => (value === null ? "–" : format(value));
}

const places = (digits) => ({ minimumFractionDigits: digits, maximumFractionDigits: digits });
const whole = numberFormat(places(0));
const decimal = numberFormat(places(2));
const twoDigits = numberFormat({ maximumSignificantDigits: 2 });
const roundedPercent = numberFormat({ style: "percent", ...places(1) });
const smallPercent = numberFormat({ style: "percent", maximumSignificantDigits: 2 });
const fourPlaces = numberFormat(places(4));

// Rounding must not turn "rarely" into "never", nor "nearly always" into "always".
function percent(share) {
  if (share >= 0.9995 && share < 1) return ">99.9%";
  return share && Math.abs(share) < 0.01 ? smallPercent(share) : roundedPercent(share);
}

const small = (value) => (value && Math.abs(value) < 1e-4 ? value.toExponential(1) : fourPlaces(value));
const probability = (p) => (p !== null && p < 1e-4 ? "<0.0001" : fourPlaces(p));
const counted = (number, noun) => `${whole(number)} ${noun}${number === 1 ? "" : "s"}`;
