// @ts-check
// One measure of many matches, against its bounds. matches.hpp explains the fields.

/**
 * @typedef {{from: number, to: number, label: string, matches: number, within: boolean}} Bar
 * @typedef {{title: string, sentence: string, verdict: string, bars: Bar[], never: Bar | null,
 *   atLeast: number | null, atMost: number | null}} Histogram
 */

/**
 * How far to widen each bar on both sides. Bars of whole numbers, such as "3" and "4 to 5", do not touch without it.
 * @param {Bar[]} bars
 */
function barPadding(bars) {
  if (bars.length === 1 && bars[0].to > bars[0].from) return 0;
  const gaps = bars.slice(1).map((bar, index) => bar.from - bars[index].to);
  const unit = bars.every(({ from, to }) => Number.isInteger(from) && Number.isInteger(to)) ? 1 : 0.01;
  return clamp(Math.min(...gaps), 0, unit) / 2;
}

/**
 * The axis takes in the bars, and each bound that is not so far from them that it would squeeze them.
 * @param {Histogram} histogram @param {number} padding
 */
function measureRange({ bars, atLeast, atMost }, padding) {
  const bounds = [atLeast, atMost].flatMap((bound) => bound ?? []);
  const ends = bars.length > 0 ? bars.flatMap(({ from, to }) => [from, to]) : [0, ...bounds];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const reach = high > low ? 4 * (high - low + 2 * padding) : Infinity;
  ends.push(...bounds.filter((bound) => bound >= low - reach && bound <= high + reach));
  const [least, most] = [Math.min(...ends) - padding, Math.max(...ends) + padding];
  const margin = Math.max((most - least) / 40, (12 * padding - (most - least)) / 2) || 1;
  return { least: least - margin, most: most + margin };
}

/**
 * The line of a bound, with its label on the side that has more room. A bound off the axis has only a label.
 * @param {string} text @param {number} at A share of the axis. @param {number} row Of labels, from the top.
 */
function boundLine(text, at, row) {
  const label = element("span", "", at < 0 ? `← ${text}` : at > 1 ? `${text} →` : text);
  const classes = `bound row${row}${at > 0.5 ? " leftward" : ""}${at < 0 || at > 1 ? " beyond" : ""}`;
  return styled(element("div", classes, label), { left: percent(clamp(at, 0, 1)) });
}

/** @param {Histogram} histogram */
function histogramChart(histogram) {
  const { title, sentence, verdict, bars, never, atLeast, atMost } = histogram;
  const counts = [...bars, ...(never ? [never] : [])].map(({ matches }) => matches);
  const total = counts.reduce((sum, count) => sum + count, 0);
  const y = countAxis(highestOf(counts), 4);
  const padding = barPadding(bars);
  const { least, most } = measureRange(histogram, padding);
  const share = (/** @type {number} */ value) => (value - least) / (most - least);
  const bounded = atLeast !== null || atMost !== null;

  // The whole column shows the tip, so that a bar of one match can be read too.
  const columnOf = (/** @type {Bar} */ { label, matches, within }) => {
    const words = `${label}: ${matchesText(matches)} (${numberText((100 * matches) / Math.max(total, 1))}%)` +
      (bounded ? `, ${within ? "within" : "outside"} the bounds` : "");
    const made = element("div", "column");
    const height = percent(matches / y.top);
    if (matches > 0) made.append(styled(element("i", within ? "within" : "outside"), { height }));
    made.setAttribute("role", "img");
    made.setAttribute("aria-label", words);
    showTipOver(made, () => [words]);
    return made;
  };
  const field = element("div", "field", ...bars.map((bar) => styled(columnOf(bar), {
    left: percent(share(bar.from - padding)),
    width: percent((bar.to - bar.from + 2 * padding) / (most - least)),
  })));
  if (atLeast !== null) field.append(boundLine(`at least ${atLeast}`, share(atLeast - padding), 0));
  if (atMost !== null) field.append(boundLine(`at most ${atMost}`, share(atMost + padding), atLeast === null ? 0 : 1));
  const beside = never ? [element("div", "field never", columnOf(never), element("span", "x-tick", "never"))] : [];

  // No measure is negative, so the margin before 0 has no ticks.
  const xTicks = ticksOf(least, most, roundStep(Math.max((most - least) / 7, 2 * padding)))
    .filter(({ text }) => !text.startsWith("-"));
  const badge = verdict ? [element("b", `badge ${verdict}`, verdict)] : [];
  return element("figure", "card histogram", element("figcaption", "", element("h3", "", title), ...badge),
                 element("p", "dim", sentence), chartFrame(field, xTicks, title, y.ticks, "matches", ...beside));
}
