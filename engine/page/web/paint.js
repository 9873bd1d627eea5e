// @ts-check
// Paints the plots, the strip of stages and phases above them, and the axis below.

/** @typedef {{pen: Pen, width: number, height: number}} Sheet */

const gutter = 36; // pixels for the values at the left
const plotWindow = { from: 0, to: 1, width: 1, painted: "" };

/** @param {number} at */
const plotX = (at) => gutter + ((at - plotWindow.from) / (plotWindow.to - plotWindow.from)) * plotWindow.width;

/** @param {number} x */
const plotPosition = (x) => plotWindow.from + ((x - gutter) / plotWindow.width) * (plotWindow.to - plotWindow.from);

/** @param {number} frame */
const frameX = (frame) =>
  clamp(frame > lastFrame ? Infinity : plotX(positionOf(frame)), gutter, gutter + plotWindow.width);

/**
 * Where the topic's entries fall within the window.
 * @param {string} topic @param {Lane} [lane] Only the entries of this lane's directors.
 */
const entryXs = (topic, lane) =>
  entries
    .filter((entry) => entry.topic === topic && (!lane || isInLane(lane, entry)))
    .map((entry) => plotX(view.steps ? frameOfLine(entry.line) : entry.elapsed))
    .filter((x) => x >= gutter && x <= gutter + plotWindow.width);

/**
 * For each column of pixels, the greatest height in it, so that no spike is too thin to show. NaN if it has none.
 * @param {Series} series
 */
function columnHeights({ values, heights = values, peaks = heights }) {
  let frame = frameAt(plotWindow.from);
  return Array.from({ length: Math.ceil(plotWindow.width) }, (_, x) => {
    let most = heights[frame];
    while (frame < lastFrame && positionOf(frame + 1) <= plotPosition(gutter + x + 1)) {
      const next = Math.max(heights[++frame], peaks[frame]);
      if (Number.isNaN(most) || next > most) most = next;
    }
    return most;
  });
}

/** @param {Sheet} sheet */
function paintMarks({ pen, height }) {
  for (const [topic, name] of [["mark waived", "dim"], ["mark moment", "accent"], ["mark failure", "alarm"]]) {
    for (const x of entryXs(topic)) line(pen, { colour: name, width: 4, alpha: 0.7 }, { x, y: 0 }, { x, y: height });
  }
}

/**
 * What a lane's directors did: their rests, purchases and skips, and their profiles if other lanes are in use.
 * @param {Sheet} sheet @param {Lane} lane
 */
function paintLane({ pen, height }, lane) {
  const y = height - 10;
  for (const { from, to } of restsOf(lane)) {
    fill(pen, "hue5", 0.6, () => pen.rect(frameX(from), y - 1, frameX(to) - frameX(from), 11));
  }
  if (lanes.length > 1) {
    for (const run of profilesOf(lane)) paintBand(pen, run, 0, "rule", pack.profiles[run.value].name);
  }
  for (const x of entryXs("skips", lane)) line(pen, { colour: "dim", alpha: 0.7 }, { x, y: y + 3 }, { x, y: y + 8 });
  for (const x of entryXs("purchases", lane)) {
    fill(pen, "ink", 1, () => [0, 2.5, -2.5].forEach((right) => pen.lineTo(x + right, right === 0 ? y + 1 : y + 8)));
  }
}

/**
 * @param {Pen} pen @param {Series} series @param {(value: number) => number} toY @param {number} bottom
 * @param {number} most A line is left out where it is above this. @param {number} alpha
 */
function paintSeries(pen, series, toY, bottom, most, alpha) {
  const heights = columnHeights(series)
    .map((value) => (series.style === "area" ? value || 0 : value > most ? NaN : value));
  const trace = () =>
    heights.forEach((value, x) => {
      if (Number.isNaN(value)) return;
      if (Number.isNaN(heights[x - 1])) pen.moveTo(gutter + x, toY(value));
      if (value !== heights[x - 1]) pen.lineTo(gutter + x, toY(value));
      if (value !== heights[x + 1]) pen.lineTo(gutter + x + 1, toY(value));
    });
  if (series.style !== "area") {
    return stroke(pen, { colour: series.colour, width: 1.25, dash: series.style === "dashed" ? [4, 3] : [] }, trace);
  }
  fill(pen, series.colour, alpha, () => {
    trace();
    pen.lineTo(gutter + Math.ceil(plotWindow.width), bottom);
    pen.lineTo(gutter, bottom);
  });
}

/** @param {Sheet} sheet @param {Plot} plot */
function paintPlot(sheet, plot) {
  const { pen, width, height } = sheet;
  const least = plot.least ?? 0;
  const highest = Math.max(...plot.series.map(({ values, heights = values, peaks = heights }) => highestOf(peaks)));
  const most = plot.most !== undefined && plot.most > least ? plot.most : highest > least ? highest : least + 1;
  const [top, bottom] = [6, height - (plot.lane ? 12 : 5)];
  const toY = (/** @type {number} */ value) => bottom - ((value - least) / (most - least)) * (bottom - top);

  for (const { from, to } of bossFights) {
    fill(pen, "ink", 0.09, () => pen.rect(frameX(from), 0, frameX(to) - frameX(from), bottom));
  }
  const middle = least + roundStep((most - least) / 3);
  const roomy = height > 80 && Number.isInteger(middle) && toY(middle) - toY(most) > 14;
  for (const value of roomy ? [least, middle, most] : [least, most]) {
    line(pen, { colour: "rule" }, { x: gutter, y: toY(value) }, { x: width, y: toY(value) });
    write(pen, compactText(value), { x: gutter - 5, y: toY(value) }, "dim", "right");
  }
  const areas = plot.series.filter(({ style }) => style === "area");
  for (const series of [...areas.reverse(), ...plot.series.filter(({ style }) => style !== "area")]) {
    paintSeries(pen, series, toY, bottom, most, areas.length > 1 ? 1 : 0.7);
  }
  if (plot.lane) paintLane(sheet, plot.lane);
  paintMarks(sheet);
}

/**
 * @param {Pen} pen @param {{from: number, to: number}} stretch @param {number} y @param {string} name
 * @param {string} text
 */
function paintBand(pen, { from, to }, y, name, text) {
  const [left, width] = [frameX(from), frameX(to) - frameX(from)];
  if (width <= 0) return;
  fill(pen, name, 0.45, () => pen.rect(left, y, Math.max(width - 1, 1), 15));
  let letters = Math.min(Math.floor(width / 4), text.length);
  while (letters > 0 && pen.measureText(shortened(text, letters)).width > width - 4) --letters;
  if (letters < Math.min(text.length, 4)) return;
  write(pen, shortened(text, letters), { x: left + 3, y: y + 8 }, "ink", "left");
}

/** @param {Pen} pen @param {string} name @param {number} x @param {number} tipY @param {number} baseY */
const paintArrow = (pen, name, x, tipY, baseY) =>
  fill(pen, name, 1, () => [0, 4.5, -4.5].forEach((right) => pen.lineTo(x + right, right === 0 ? tipY : baseY)));

/** @param {Sheet} sheet */
function paintPhases(sheet) {
  const { pen } = sheet;
  write(pen, "stage", { x: gutter - 3, y: 12 }, "dim", "right");
  write(pen, "phase", { x: gutter - 3, y: 29 }, "dim", "right");
  for (const stretch of stageStretches) {
    paintBand(pen, stretch, 4, "hue6", `${stretch.value} ${pack.stages[figures[stretch.from].stage].name}`);
  }
  for (const fight of bossPhases) {
    fill(pen, "card", 1, () => pen.rect(frameX(fight.from), 4, frameX(fight.to) - frameX(fight.from), 15));
    paintBand(pen, fight, 4, "ink", bossPhaseName(figures[fight.from]) ?? "boss");
  }
  for (const phase of phases) paintBand(pen, phase, 21, phaseHue(phase.value), pack.profiles[phase.value].name);
  for (const { from, to } of wipes) {
    fill(pen, "alarm", 1, () => pen.rect(frameX(from), 38, frameX(to) - frameX(from), 3));
  }
  for (const x of entryXs("cues")) fill(pen, "ink", 1, () => pen.arc(x, 39, 2.5, 0, 2 * Math.PI));
  for (const x of entryXs("denials")) line(pen, { colour: "hue2" }, { x, y: 36 }, { x, y: 42 });
  for (const x of entryXs("summons")) fill(pen, "hue2", 1, () => pen.rect(x - 3, 36, 6, 6));
  for (const x of entryXs("joins")) paintArrow(pen, "hue3", x, 34, 42);
  for (const x of entryXs("leaves")) paintArrow(pen, "hue0", x, 42, 34);
  paintMarks(sheet);
}

/** @param {Sheet} sheet */
function paintAxis({ pen, width }) {
  const least = ((plotWindow.to - plotWindow.from) * 80) / plotWindow.width;
  const step = view.steps ? Math.max(roundStep(least), 1) : clockStep(least);
  for (let at = Math.ceil(plotWindow.from / step) * step; at <= Math.min(plotWindow.to, endPosition()); at += step) {
    const x = plotX(at);
    const text = view.steps ? `line ${figures[at].line}` : clockText(at, step < 100 ? 3 : step < 1000 ? 1 : 0);
    line(pen, { colour: "dim" }, { x, y: 0 }, { x, y: 4 });
    write(pen, text, { x: Math.min(x, width - pen.measureText(text).width / 2), y: 12 });
  }
}
