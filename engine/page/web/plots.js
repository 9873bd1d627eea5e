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
  const keys = profiles.map((id) => plotKey("band", phaseHue(id), pack.profiles[id].name));
  for (const [topic, key] of [["cues", "● cue"], ["summons", "■ summon"], ["denials", "╷ summon denied"]]) {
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
  if (lane === lanes[0]) keys.unshift(element("span", "", "▲ purchase"), element("span", "", "╷ nothing bought"));
  const heading = element("h2", "", title);
  if (lane && lanes.length > 1) laneHeadings.push({ lane, title, heading });
  return element("div", "keys", heading, ...keys);
}

/** @param {number} height @param {(sheet: Sheet) => void} paint @param {...Node} heading */
function addSheet(height, paint, ...heading) {
  const [canvas, needle] = [element("canvas", ""), element("div", "needle")];
  const box = element("div", "sheet", canvas, needle);
  box.style.height = `${height / 9}vh`;
  box.style.minHeight = `${height > 42 ? height * 0.7 : height}px`;
  box.style.maxHeight = `${height > 42 ? height * 1.5 : height}px`;
  byId("plots").append(element("div", "plot", ...heading, box));
  sheets.push({ canvas, needle, paint });
}

function buildPlots() {
  addSheet(42, paintPhases, phaseKeys());
  for (const plot of plots) addSheet(plot.height, (sheet) => paintPlot(sheet, plot), plotKeys(plot));
  addSheet(20, paintAxis);
}

function showPlots() {
  // Plot a little past the end, so that the last state is wide enough to see.
  const length = Math.max(endPosition() * 1.005, endPosition() + 1) / view.span;
  const from = Math.floor(position() / length) * length;
  const { clientWidth, clientHeight } = sheets[1].canvas;
  const key = [from, length, view.steps, clientWidth, clientHeight, devicePixelRatio, colour("card")].join();
  if (key !== plotWindow.painted) {
    Object.assign(plotWindow, { from, to: from + length, width: Math.max(clientWidth - gutter, 1), painted: key });
    for (const { canvas, paint } of sheets) {
      paint({ pen: freshPen(canvas), width: clientWidth, height: canvas.clientHeight });
    }
  }
  for (const { needle } of sheets) needle.style.left = `${plotX(position())}px`;
  for (const { series, reading } of readings) {
    const value = series.values[view.frame];
    reading.textContent = Number.isNaN(value) ? "-" : numberText(value);
  }
  for (const { lane, title, heading } of laneHeadings) {
    const profile = pack.profiles[lane[view.frame]?.profile ?? -1];
    heading.textContent = profile ? `${title}: ${profile.name}` : title;
  }
}
