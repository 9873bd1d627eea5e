// @ts-check
// The plots on the page, with their keys and the playhead. They are painted only when their window changes.

/** @type {{canvas: HTMLCanvasElement, needle: HTMLElement, paint: (sheet: Sheet) => void}[]} */
const sheets = [];

/** @type {{series: Series, reading: HTMLElement}[]} */
const readings = [];

/** @type {{lane: Lane, title: string, heading: HTMLElement}[]} */
const laneHeadings = [];

/** @param {string} style @param {string} name @param {...(Node | string)} words */
function plotKey(style, name, ...words) {
  const swatch = element("i", style);
  swatch.style.color = `var(--${name})`;
  return element("span", "", swatch, ...words);
}

function phaseKeys() {
  // With more profiles than hues, only the names on the strip tell them apart.
  const profiles = profilesInRun.length > 6 ? [] : profilesInRun;
  const keys = profiles.map((id) => plotKey("band", phaseHue(id), shortened(pack.profiles[id].name, 20)));
  const marks = { cues: "● cue", summons: "■ summon", denials: "╷ summon denied",
                  joins: "▲ join", leaves: "▼ leave" };
  for (const [topic, key] of Object.entries(marks)) {
    if (entries.some((entry) => entry.topic === topic)) keys.push(element("span", topic, key));
  }
  if (wipes.length > 0) keys.push(plotKey("line", "alarm", "no player alive"));
  return element("div", "keys", element("h2", "", "Phases"), ...keys);
}

/** @param {Plot} plot */
function plotKeys({ title, series, lane }) {
  const keys = series.map((one) => {
    const reading = element("b", "");
    readings.push({ series: one, reading });
    return plotKey(one.style, one.colour, `${one.name} `, reading);
  });
  if (lane && restsOf(lane).length > 0) keys.unshift(plotKey("band", "hue5", "resting"));
  if (lane === lanes[0]) keys.unshift(element("span", "", "▲ purchase"), element("span", "", "╷ skip"));
  const heading = Object.assign(element("h2", "", title), { title });
  if (lane && lanes.length > 1) laneHeadings.push({ lane, title, heading });
  return element("div", "keys", heading, ...keys, element("time", ""));
}

/** @param {number} height @param {(sheet: Sheet) => void} paint @param {...Node} heading */
function addSheet(height, paint, ...heading) {
  const [canvas, needle] = [element("canvas", ""), element("div", "needle")];
  const box = element("div", "sheet", canvas, needle);
  // A plot grows with the window, and shrinks to leave room for the others. The two strips have a fixed height.
  if (height <= 42) styled(box, { flex: "none", height: `${height}px` });
  else styled(box, { height: `min(${height / 8}vh, ${1.5 * height}px)`,
                     minHeight: `${Math.max(height * 0.4, 26)}px` });
  byId("plots").append(...heading, box);
  sheets.push({ canvas, needle, paint });
}

function buildPlots() {
  addSheet(42, paintPhases, phaseKeys());
  for (const plot of plots) addSheet(plot.height, (sheet) => paintPlot(sheet, plot), plotKeys(plot));
  addSheet(20, paintAxis);
}

/** @param {Moment} moment */
function showReadings(moment) {
  for (const { series, reading } of readings) {
    const value = series.values[view.frame];
    reading.textContent = Number.isNaN(value) ? "-" : value >= 1e6 ? compactText(value) : numberText(value);
  }
  document.querySelectorAll(".keys time").forEach((time) => (time.textContent = asOfText(moment)));
  for (const { lane, title, heading } of laneHeadings) {
    const profile = pack.profiles[lane[view.frame]?.profile ?? -1];
    heading.textContent = heading.title = profile ? `${title}: ${profile.name}` : title;
  }
}

/** @param {Moment} moment */
function showPlots(moment) {
  showReadings(moment); // first, since their length may change the room left for the plots
  // Plot a little past the end, so that the last state is wide enough to see.
  const length = Math.max(endPosition() * 1.005, endPosition() + 1) / view.span;
  const from = Math.floor(position() / length) * length;
  const { clientWidth } = sheets[1].canvas;
  const heights = sheets.map(({ canvas }) => canvas.clientHeight);
  const key = [from, length, view.steps, clientWidth, heights, devicePixelRatio, colour("card")].join();
  if (key !== plotWindow.painted) {
    Object.assign(plotWindow, { from, to: from + length, width: Math.max(clientWidth - gutter, 1), painted: key });
    for (const { canvas, paint } of sheets) {
      paint({ pen: freshPen(canvas), width: clientWidth, height: canvas.clientHeight });
    }
  }
  for (const { needle } of sheets) needle.style.left = `${plotX(position())}px`;
}
