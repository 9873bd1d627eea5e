// @ts-check
// What stands above and below the run: its name, the verdict, the marks, many matches and the tables.

/** @param {Mark} mark @param {() => void} changed */
function markButton(mark, changed) {
  const head = mark.fails ? `${markHead(mark)}, at line ${mark.line}: ` : `At line ${mark.line}: `;
  const button = element("button", markTone(mark), element("b", "", head), mark.message);
  for (const [name, text] of [["Cause", mark.cause], ["Fix", mark.fix]]) {
    if (text) button.append(element("span", "", element("b", "", `${name}: `), text));
  }
  button.title = "Go to this moment";
  button.addEventListener("click", () => {
    stopAnd(() => seekFrame(frameOfLine(mark.line)))();
    changed();
  });
  return button;
}

/** @param {() => void} changed */
function buildHeading(changed) {
  document.title = `${pack.name} · Muster`;
  byId("name").textContent = byId("name").title = pack.name;
  byId("caption").textContent = about.caption;
  if (about.verdict) {
    const { passed, text } = about.verdict;
    Object.assign(byId("verdict"), { hidden: false, className: passed ? "passed" : "failed", textContent: text });
  }
  // Waived marks come last, so that they cannot push a failure out of view.
  const marks = [...about.marks].sort((a, b) => Number(a.waived) - Number(b.waived));
  byId("marks").append(...marks.map((mark) => markButton(mark, changed)));
  if (firstMark) byId("marks").children[marks.indexOf(firstMark)].scrollIntoView({ block: "nearest" });
}

function buildFoot() {
  if (about.matches) {
    byId("matches").append(matchesSection(about.matches));
    byId("to-matches").append(...verdictBadges(about.matches));
  }
  byId("tables").append(...about.tables.map(tableCard));
  for (const id of ["matches", "tables"]) {
    byId(`to-${id}`).hidden = !byId(id).hasChildNodes();
    byId(`to-${id}`).addEventListener("click", (event) => {
      event.preventDefault(); // the address holds the bookmark
      byId(id).scrollIntoView();
    });
  }
  if (!recording.thinned) return;
  byId("sampling").textContent =
    `The map has ${figures.length} frames for ${figures[lastFrame].line} lines, and glides between them. ` +
    (recording.exactPhases ? "Every phase begins on a frame. " : "There are too many phases to show them all. ") +
    "The plots keep every peak of population and bank, and the tables count every line.";
}
