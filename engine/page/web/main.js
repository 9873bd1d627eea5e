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
  showPlots(moment);
  showLog();
  drawMap(moment);
  placeNotes();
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

function start() {
  if (!loadBookmark()) {
    if (firstMark) seekFrame(frameOfLine(firstMark.line));
    else seek(0);
  }
  buildHeading(changed);
  buildPlots();
  buildFoot();
  drawLegend();
  filterLog();
  wireKeys(changed);
  wirePointer(changed);
  wireChoices(changed);
  wireSearch(changed);
  addEventListener("hashchange", () => {
    if (!loadBookmark()) return;
    view.playing = false;
    filterLog();
    drawSoon();
  });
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
