// Taking the filtered rules away: as a file, as copied rows, or as a link.

// A spreadsheet runs a cell that looks like a formula, unless an apostrophe comes first.
const inert = (text) => (/^\s*[=+\-@]/.test(text) ? `'${text}` : text);

function sheetOf(rules) {
  const other = otherSegment();
  const codes = (items) => items.map(({ code }) => code).join(" + ");
  const isCoded = ITEMS.some(({ name, code }) => name !== code);
  const twinColumn = (key) => [`${MEASURES[key].title}, ${other.name}`, (rule) => twinIn(other, rule)?.[key]];
  const sheet = [
    ["If", (rule) => names(rule.antecedent)],
    ["Then", (rule) => names(rule.consequent)],
    SEGMENTED && [DATA.by, (rule) => rule.segment.name],
    ...Object.values(MEASURES).map(({ key, title }) => [title, (rule) => rule[key]]),
    ["Evidence", (rule) => verdictOf(rule).word],
    ...(other ? ["f11", "confidence", "lift"].map(twinColumn) : []),
    isCoded && ["If codes", (rule) => codes(rule.antecedent)],
    isCoded && ["Then codes", (rule) => codes(rule.consequent)],
    ["Rule", (rule) => rule.rule_id],
  ].filter(Boolean);
  return [sheet.map(([title]) => title), ...rules.map((rule) => sheet.map(([, value]) => value(rule)))];
}

function delimited(rules, separator) {
  const quoted = (text) => (/[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const cell = (value) => (typeof value === "string" ? quoted(inert(value)) : (value ?? ""));
  return sheetOf(rules).map((row) => `${row.map(cell).join(separator)}\r\n`).join("");
}

function download(rules) {
  // Excel reads UTF-8 only after a byte order mark.
  const href = URL.createObjectURL(new Blob(["\ufeff", delimited(rules, ",")], { type: "text/csv" }));
  element("a", { href, download: "rules.csv" }).click();
  byId("shared").textContent = `Downloading ${counted(rules.length, "rule")} as rules.csv.`;
}

async function copyText(text, done, instead) {
  try {
    await navigator.clipboard.writeText(text);
    byId("shared").textContent = done;
  } catch {
    byId("shared").textContent = `This browser did not allow copying. ${instead}`;
  }
}

function copyRows(rules) {
  const done = `Copied ${counted(rules.length, "rule")}, ready to paste into a spreadsheet.`;
  return copyText(delimited(rules, "\t"), done, "Download the CSV instead.");
}

function copyLink() {
  const advice = " Someone with their own copy of this file can add the part from # on to its address.";
  const done = `Copied a link to this view.${location.protocol === "file:" && viewAsAddress() ? advice : ""}`;
  return copyText(location.href, done, "Copy the address instead.");
}
