// @ts-check
// The plots, under a strip of stages and phases. They are painted only when their window changes.

/** @typedef {{pen: Pen, width: number, height: number}} Sheet */

const gutter = 36; // pixels for the values at the left
const plotWindow = { from: 0, to: 1, width: 1, painted: "" };

/** @type {{canvas: HTMLCanvasElement, needle: HTMLElement, paint: (sheet: Sheet) => void}[]} */
const sheets = [];

/** @type {{series: Series, reading: HTMLElement}[]} */
const readings = [];

/** @param {number} at */
const plotX = (at) => gutter + ((at - plotWindow.from) / (plotWindow.to - plotWindow.from)) * plotWindow.width;

/** @param {number} x */
const plotPosition = (x) => plotWindow.from + ((x - gutter) / plotWindow.width) * (plotWindow.to - plotWindow.from);

/** @param {number} frame */
const frameX = (frame) => clamp(plotX(positionOf(frame)), gutter, gutter + plotWindow.width);

/**
 * Where the topic's entries fall within the window.
 * @param {string} topic
 */
const entryXs = (topic) =>
  entries
    .filter((entry) => entry.topic === topic)
    .map((entry) => plotX(view.steps ? frameOfLine(entry.line) : entry.elapsed))
    .filter((x) => x >= gutter && x <= gutter + plotWindow.width);

/**
 * For each column of pixels, the greatest height in it, so that no spike is too thin to show.
 * @param {Series} series
 */
function columnHeights({ values, heights = values, peaks = heights }) {
  let frame = frameAt(plotWindow.from);
  return Array.from({ length: Math.ceil(plotWindow.width) }, (_, x) => {
    let most = heights[frame];
    while (frame < lastFrame && positionOf(frame + 1) <= plotPosition(gutter + x + 1)) {
      most = Math.max(most, heights[++frame], peaks[frame]);
    }
    return most;
  });
}

/** @param {Sheet} sheet */
function paintMarks({ pen, height }) {
  for (const x of entryXs("mark")) line(pen, { colour: "alarm", width: 3, dash: [5, 3] }, { x, y: 0 }, { x, y: height });
}

/** @param {Sheet} sheet */
function paintPurchases({ pen, height }) {
  const y = height - 10;
  for (const x of entryXs("skips")) line(pen, { colour: "dim", alpha: 0.7 }, { x, y: y + 3 }, { x, y: y + 8 });
  for (const x of entryXs("purchases")) {
    fill(pen, "ink", 1, () => [[0, 1], [2.5, 8], [-2.5, 8]].forEach(([right, down]) => pen.lineTo(x + right, y + down)));
  }
}

/** @param {Sheet} sheet @param {Plot} plot */
function paintPlot(sheet, plot) {
  const { pen, width, height } = sheet;
  const least = plot.least ?? 0;
  const highest = Math.max(...plot.series.map(({ values, heights = values, peaks = heights }) => Math.max(...peaks)));
  const most = plot.most !== undefined && plot.most > least ? plot.most : highest > least ? highest : least + 1;
  const bottom = height - (plot.purchases ? 12 : 5);
  const toY = (/** @type {number} */ value) => bottom - ((value - least) / (most - least)) * (bottom - 6);

  for (const { from, to } of bossFights) {
    fill(pen, "ink", 0.09, () => pen.rect(frameX(from), 0, frameX(to) - frameX(from), bottom));
  }
  const middle = least + roundStep((most - least) / 3);
  for (const value of height > 80 && Number.isInteger(middle) && middle < most ? [least, middle, most] : [least, most]) {
    line(pen, { colour: "rule" }, { x: gutter, y: toY(value) }, { x: width, y: toY(value) });
    const text = value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
    write(pen, text, { x: gutter - 5, y: toY(value) }, "dim", "right");
  }
  const areas = plot.series.filter(({ style }) => style === "area");
  for (const series of [...areas.reverse(), ...plot.series.filter(({ style }) => style !== "area")]) {
    const trace = () =>
      columnHeights(series).forEach((value, x, all) => {
        if (x === 0 || value !== all[x - 1]) pen.lineTo(gutter + x, toY(value));
        if (value !== all[x + 1]) pen.lineTo(gutter + x + 1, toY(value));
      });
    if (series.style !== "area") {
      stroke(pen, { colour: series.colour, width: 1.25, dash: series.style === "dashed" ? [4, 3] : [] }, trace);
      continue;
    }
    fill(pen, series.colour, 1, () => {
      trace();
      pen.lineTo(gutter + Math.ceil(plotWindow.width), bottom);
      pen.lineTo(gutter, bottom);
    });
  }
  if (plot.purchases) paintPurchases(sheet);
  paintMarks(sheet);
}

/**
 * @param {Pen} pen @param {{from: number, to: number}} stretch @param {number} y @param {string} name
 * @param {string} text
 */
function paintBand(pen, { from, to }, y, name, text) {
  const [left, width] = [frameX(from), frameX(to) - frameX(from)];
  if (width <= 0) return;
  fill(pen, name, 0.35, () => pen.rect(left, y, Math.max(width - 1, 1), 15));
  const letters = Math.floor((width - 4) / 6.5);
  if (letters >= Math.min(text.length, 4)) write(pen, shortened(text, letters), { x: left + 3, y: y + 8 }, "ink", "left");
}

/** @param {Sheet} sheet */
function paintPhases(sheet) {
  const { pen } = sheet;
  write(pen, "stage", { x: gutter - 3, y: 12 }, "dim", "right");
  write(pen, "phase", { x: gutter - 3, y: 29 }, "dim", "right");
  for (const stretch of stageStretches) {
    paintBand(pen, stretch, 4, "hue6", `${stretch.value} ${pack.stages[figures[stretch.from].stage].name}`);
  }
  for (const fight of bossFights) {
    fill(pen, "card", 1, () => pen.rect(frameX(fight.from), 4, frameX(fight.to) - frameX(fight.from), 15));
    paintBand(pen, fight, 4, "ink", "boss");
  }
  for (const phase of phases) paintBand(pen, phase, 21, hue(phase.value + 1), pack.profiles[phase.value].name);
  for (const x of entryXs("cues")) fill(pen, "ink", 1, () => pen.arc(x, 38, 2.5, 0, 2 * Math.PI));
  paintMarks(sheet);
}

/** @param {Sheet} sheet */
function paintAxis({ pen, width }) {
  const least = ((plotWindow.to - plotWindow.from) * 70) / plotWindow.width;
  const clockSteps = view.steps || least < 5000 ? [] : [10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
  const unit = view.steps || least < 5000 ? 1 : 3600e3;
  const step = 1000 * (clockSteps.find((s) => 1000 * s >= least) ?? 0) || unit * Math.max(roundStep(least / unit), 1);
  for (let at = Math.ceil(plotWindow.from / step) * step; at <= Math.min(plotWindow.to, endPosition()); at += step) {
    const x = plotX(at);
    const text = view.steps ? `line ${figures[at].line}` : clockText(at, step < 100 ? 3 : step < 1000 ? 1 : 0);
    line(pen, { colour: "dim" }, { x, y: 0 }, { x, y: 4 });
    if (x + pen.measureText(text).width / 2 < width) write(pen, text, { x, y: 12 });
  }
}

/** @param {Plot} plot */
function plotKeys({ title, series, purchases }) {
  const keys = series.map((one) => {
    const [swatch, reading] = [element("i", one.style), element("b", "")];
    swatch.style.color = `var(--${one.colour})`;
    readings.push({ series: one, reading });
    return element("span", "", swatch, `${one.name} `, reading);
  });
  if (purchases) keys.unshift(element("span", "", "▲ purchase"), element("span", "", "╷ nothing bought"));
  return element("div", "keys", element("h2", "", title), ...keys);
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
  addSheet(42, paintPhases);
  for (const plot of plots) addSheet(plot.height, (sheet) => paintPlot(sheet, plot), plotKeys(plot));
  addSheet(20, paintAxis);
}

function showPlots() {
  // A little past the end, so that the last state has a width.
  const length = Math.max(endPosition() * 1.005, endPosition() + 1) / view.span;
  const from = Math.floor(position() / length) * length;
  const { clientWidth, clientHeight } = sheets[1].canvas;
  const key = [from, length, view.steps, clientWidth, clientHeight, devicePixelRatio, colour("card")].join();
  if (key !== plotWindow.painted) {
    Object.assign(plotWindow, { from, to: from + length, width: Math.max(clientWidth - gutter, 1), painted: key });
    for (const { canvas, paint } of sheets) paint({ pen: freshPen(canvas), width: clientWidth, height: canvas.clientHeight });
  }
  for (const { needle } of sheets) needle.style.left = `${plotX(position())}px`;
  for (const { series, reading } of readings) reading.textContent = numberText(series.values[view.frame]);
}
