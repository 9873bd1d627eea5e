// @ts-check
// The population of many matches over time, as bands of percentiles. matches.hpp explains the fields.

/** @typedef {{label: string, every: number, alive: number[][], mean: number[]}} Bands */

/** @param {string} tag @param {Record<string, string>} attributes @param {...Element} children */
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * The last series is drawn solid. Those before it, to which it is compared, are dashed.
 * @param {Bands[]} all @param {number} index
 */
const seriesClass = (all, index) => (index === all.length - 1 ? "series" : `series earlier earlier${index % 3}`);

/**
 * The bands, and then the lines, in a square of side 1,000.
 * @param {Bands} bands @param {number} end The time at the right. @param {number} top The population at the top.
 */
function bandShapes({ every, alive, mean }, end, top) {
  const points = (/** @type {number[]} */ values) => {
    const at = (/** @type {number} */ x, /** @type {number} */ value) => `${1000 * x},${1000 * (1 - value / top)}`;
    // A single sample is drawn across the plot, since a point would not show.
    if (values.length === 1) return [at(0, values[0]), at(1, values[0])];
    return values.map((value, index) => at((index * every) / end, value));
  };
  const percentile = (/** @type {number} */ rank) => points(alive.map((row) => row[rank]));
  const shape = (/** @type {string} */ tag, /** @type {string} */ name, /** @type {string[]} */ corners) =>
    svgElement(tag, { class: name, points: corners.join(" ") });
  return [
    [shape("polygon", "outer", [...percentile(0), ...percentile(4).reverse()]),
     shape("polygon", "inner", [...percentile(1), ...percentile(3).reverse()])],
    [shape("polyline", "median", percentile(2)), shape("polyline", "mean", points(mean))],
  ];
}

/** @param {Bands[]} all */
function bandKeys(all) {
  const parts = { mean: "mean", median: "median", inner: "middle half", outer: "5th to 95th percentile" };
  const rows = all.map(({ label }, index) => {
    const keys = Object.entries(parts).map(([name, text]) => {
      const sample = name.startsWith("me") ? svgElement("polyline", { class: name, points: "0,6 26,6" })
                                           : svgElement("polygon", { class: name, points: "1,1 25,1 25,11 1,11" });
      return element("span", `${name}-key`, svgElement("svg", {}, sample), text);
    });
    return element("div", seriesClass(all, index), element("b", "", label), ...keys);
  });
  return element("div", "band-keys", ...rows);
}

/** @param {Bands[]} all @param {number} ms */
function bandReadings(all, ms) {
  const rows = all.flatMap(({ label, every, alive, mean }) => {
    const index = every > 0 ? Math.round(ms / every) : 0;
    if (index >= alive.length) return [];
    const time = clockText(index * every, every % 1000 === 0 ? 0 : 1);
    return [[label || "alive", time, mean[index]?.toFixed(1) ?? "-", ...alive[index].map(String)]];
  });
  return tableOf(["", "at", "mean", "5th", "25th", "median", "75th", "95th"], rows);
}

/** @param {Bands[]} all Each has at least one sample. */
function bandsChart(all) {
  const end = Math.max(...all.map(({ every, alive }) => every * (alive.length - 1))) || 1000;
  const y = countAxis(highestOf(all.flatMap(({ alive, mean }) => [...alive.map((row) => row[4]), ...mean])), 6);
  const shapes = all.map((bands) => bandShapes(bands, end, y.top));
  // Every line lies over every band, and a dashed line over a solid one, so that both show where they agree.
  const layer = (/** @type {number} */ part) =>
    shapes.map((parts, index) => svgElement("g", { class: seriesClass(all, index) }, ...parts[part])).reverse();
  const picture = { viewBox: "0 0 1000 1000", preserveAspectRatio: "none", role: "img",
                    "aria-label": "Enemies alive over time" };
  const needle = element("div", "needle");
  const field = element("div", "field", svgElement("svg", picture, ...layer(0), ...layer(1)), needle);
  const finest = Math.min(...all.map(({ every }) => every || end));
  showTipOver(field, ({ clientX }) => {
    const { left, width } = field.getBoundingClientRect();
    const ms = Math.min(finest * Math.round((clamp((clientX - left) / width, 0, 1) * end) / finest), end);
    needle.style.left = percent(ms / end);
    return [bandReadings(all, all.every(({ alive }) => alive.length === 1) ? 0 : ms)];
  });
  const xTicks = ticksOf(0, end, clockStep(Math.max(end / 10, 1000)), (ms) => clockText(ms, 0));
  const xUnit = `time in the match, in ${end < 3600e3 ? "" : "hours, "}minutes and seconds`;
  return element("figure", `card bands${all.length > 1 ? " compared" : ""}`,
                 element("figcaption", "", element("h3", "", "Population"), bandKeys(all)),
                 chartFrame(field, xTicks, xUnit, y.ticks, "enemies alive"));
}
