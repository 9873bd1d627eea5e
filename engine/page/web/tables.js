// @ts-check
// The tables below the playback controls.

/**
 * A cell that holds a percentage gets a bar behind it.
 * @param {"td" | "th"} tag @param {string} text @param {boolean} numeric
 */
function tableCell(tag, text, numeric) {
  const cell = element(tag, numeric ? "number" : "", text);
  const share = numeric && tag === "td" ? /^([\d.]+) ?%/.exec(text) : null;
  if (share) {
    cell.classList.add("share");
    cell.style.setProperty("--share", `${Number(share[1])}%`);
  }
  return cell;
}

/** @param {TextTable} table */
function tableCard({ title, note, columns, rows }) {
  const numeric = columns.map((_, index) => index > 0 && rows.every((row) => /^([-\d]|$)/.test(row[index] ?? "")));
  const rowOf = (/** @type {"td" | "th"} */ tag, /** @type {string[]} */ texts) =>
    element("tr", "", ...texts.map((text, index) => tableCell(tag, text, numeric[index])));
  const table = element("table", "", rowOf("th", columns));
  for (const row of rows) table.append(rowOf("td", row));
  return element("section", "card", element("h2", "", title), element("p", "dim", note), element("div", "", table));
}

function buildTables() {
  byId("tables").append(...about.tables.map(tableCard));
  byId("to-tables").hidden = about.tables.length === 0;
  if (!recording.thinned) return;
  byId("sampling").textContent =
    `The map has ${figures.length} frames for ${figures[lastFrame].line} lines, and glides between them. ` +
    "The plots keep every peak of population and bank, and the tables count every line.";
}
