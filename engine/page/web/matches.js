// @ts-check
// The view of many matches, below a run or on a page of its own.

/** @typedef {{caption: string, bands: Bands[], histograms: Histogram[]}} ManyMatches */

/**
 * How many expectations have each verdict, worst first.
 * @param {ManyMatches} many
 */
const verdictBadges = ({ histograms }) =>
  ["fail", "undecided", "pass"].flatMap((name) => {
    const count = histograms.filter(({ verdict }) => verdict === name).length;
    return count > 0 ? element("b", `badge ${name}`, `${count} ${name}`) : [];
  });

/** @param {ManyMatches} many */
function matchesSection(many) {
  const bands = many.bands.filter(({ alive }) => alive.length > 0);
  const heading = element("div", "heading", element("h2", "", many.caption), ...verdictBadges(many));
  if (many.histograms.some(({ atLeast, atMost }) => atLeast !== null || atMost !== null)) {
    const key = (/** @type {string} */ name) => element("span", "", element("i", name), `${name} the bounds`);
    heading.append(element("div", "bar-keys", key("within"), key("outside")));
  }
  return element("section", "matches", heading, ...(bands.length > 0 ? [bandsChart(bands)] : []),
                 element("div", "histograms", ...many.histograms.map(histogramChart)));
}
