// @ts-check
// Builds the page, and draws it again after each change.

let drawDue = false;

/**
 * The browser's time at the last drawing, while playing.
 * @type {number | null}
 */
let playedUntil = null;

/** @param {number} time */
function draw(time) {
  drawDue = false;
  // The step is limited, so that a tab that was hidden resumes where it stopped.
  if (view.playing && playedUntil !== null) playFor(Math.min(time - playedUntil, 250));
  playedUntil = view.playing ? time : null;
  const moment = momentNow();
  showWords(moment);
  showControls();
  showPlots();
  showLog();
  drawMap(moment);
  if (view.playing) changed();
}

function drawSoon() {
  if (!drawDue) requestAnimationFrame(draw);
  drawDue = true;
}

function changed() {
  drawSoon();
  saveBookmarkSoon();
}

function buildHeading() {
  document.title = `${pack.name} · Muster`;
  byId("name").textContent = pack.name;
  byId("caption").textContent = about.caption;
  byId("to-tables").addEventListener("click", (event) => {
    event.preventDefault(); // the address holds the bookmark
    byId("tables").scrollIntoView({ behavior: "smooth" });
  });
  for (const mark of about.marks) {
    const head = element("b", "", `${markHead(mark)}, at line ${mark.line}: `);
    const button = element("button", mark.waived ? "waived" : "", head, mark.message);
    button.addEventListener("click", () => {
      stopAnd(() => seekFrame(frameOfLine(mark.line)))();
      changed();
    });
    byId("marks").append(button);
  }
}

function start() {
  const fault = about.marks.find(({ waived }) => !waived);
  if (!loadBookmark()) {
    if (fault) seekFrame(frameOfLine(fault.line));
    else seek(0);
  }
  buildHeading();
  buildPlots();
  buildTables();
  drawLegend();
  filterLog();
  wireKeys(changed);
  wirePointer(changed);
  wireChoices(changed);
  addEventListener("resize", drawSoon);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    colours.clear();
    groundPicture = null;
    drawLegend();
    drawSoon();
  });
  draw(0);
}

start();
