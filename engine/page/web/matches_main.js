// @ts-check
// Builds the page that has many matches and no single run.

/** @type {{title: string, sections: ManyMatches[], tables: TextTable[]}} */
const report = JSON.parse(byId("about").textContent ?? "");

document.title = `${report.title} · Muster`;
byId("name").textContent = report.title;
byId("matches").append(...report.sections.map(matchesSection));
byId("tables").append(...report.tables.map(tableCard));
