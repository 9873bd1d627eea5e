// @ts-check
// The tables at the foot of the page.

/**
 * A cell that holds a percentage gets a bar behind it.
 * @param {"td" | "th"} tag @param {string} text @param {boolean} numeric
 */
function tableCell(tag, text, numeric) {
  const cell = element(tag, numeric ? "number" : "", text);
  if (/\S{25}/.test(text)) cell.classList.add("long");
  const share = numeric && tag === "td" ? /^([\d.]+) ?%/.exec(text) : null;
  if (share) {
    cell.classList.add("share");
    cell.style.setProperty("--share", `${Number(share[1])}%`);
  }
  return cell;
}

/** @param {string[]} columns @param {string[][]} rows */
function tableOf(columns, rows) {
  const numeric = columns.map((_, index) => index > 0 && rows.every((row) => /^([-\d]|$)/.test(row[index] ?? "")));
  const rowOf = (/** @type {"td" | "th"} */ tag, /** @type {string[]} */ texts) =>
    element("tr", "", ...texts.map((text, index) => tableCell(tag, text, numeric[index])));
  const table = element("table", "", rowOf("th", columns));
  for (const row of rows) table.append(rowOf("td", row));
  return table;
}

/** @param {TextTable} table */
const tableCard = ({ title, note, columns, rows }) =>
  element("section", "card", element("h2", "", title), element("p", "dim", note),
          element("div", "", tableOf(columns, rows)));
