// @ts-check
// What is plotted.

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {string} colour
 * @property {"area" | "line" | "dashed"} style
 * @property {number[]} values At each frame. NaN where there is nothing to draw.
 * @property {number[]} [heights] Where it is drawn, if it stands on another series.
 * @property {number[]} [peaks] The greatest height since the frame before.
 *
 * @typedef {{title: string, height: number, least?: number, most?: number, series: Series[], lane?: Lane}} Plot
 *   Of the areas, the later stand on the earlier. Only the plot of a bank has a lane.
 */

/** @param {keyof Figures} name */
const column = (name) => figures.map((frame) => frame[name]);

/** @returns {Plot} */
function populationPlot() {
  const heights = figures.map(({ alive, pending }) => alive + pending);
  /** @type {Series[]} */
  const series = [
    { name: "living", colour: "hue1", style: "area", values: column("alive"), peaks: column("peakAlive") },
    { name: "pending", colour: "hue4", style: "area", values: column("pending"), heights, peaks: column("peakTotal") },
    { name: "limit", colour: "dim", style: "dashed", values: column("limit") },
    { name: "hard cap", colour: "alarm", style: "line", values: figures.map(() => pack.hardCap) },
  ];
  // The limit applies to slots. They differ from the number of enemies only if some enemy splits.
  if (figures.some((frame, index) => frame.slots !== heights[index] - frame.boss)) {
    const withBoss = figures.map(({ slots, boss }) => slots + boss);
    const values = column("slots");
    series.splice(2, 0, { name: "slots", colour: "blocked", style: "area", values, heights: withBoss });
  }
  // If the cap is far above the peak, scale to the peak, or the curve would look flat.
  const peak = Math.max(...column("peakTotal"), 1);
  return { title: "Population", height: 130, most: pack.hardCap > 3 * peak ? peak : undefined, series };
}

/** @param {Lane} lane @param {number} index @returns {Plot} */
function bankPlot(lane, index) {
  const credits = (/** @type {keyof Director} */ name) => lane.map((director) => (director?.[name] ?? NaN) / 1e6);
  const [peaks, ceilings] = [credits("peakBank"), credits("ceiling")];
  /** @type {Series[]} */
  const series = [
    { name: "credits", colour: "hue3", style: "area", values: credits("bank"), peaks },
    { name: "ceiling", colour: "dim", style: "dashed", values: ceilings },
  ];
  // A ceiling far above the peak is left off the plot, or the curve would look flat.
  const peak = highestOf(peaks);
  const most = Math.max(peak, highestOf(ceilings.filter((ceiling) => ceiling <= 3 * peak)));
  if (lanes.length === 1) return { title: "Bank", height: 104, most, series, lane };
  const other = lane.some((director) => director?.encounter) ? "Encounter's bank" : "Side director's bank";
  return { title: index === 0 ? "Lead's bank" : other, height: 92, most, series, lane };
}

/** @returns {Plot[]} */
function meterPlots() {
  const readings = figures.map((_, frame) => rowsOf(frame, "meters"));
  return pack.meters.map(({ name, min, max }, id) => {
    const values = readings.map((meters) => meters[id].value);
    // If the meter's maximum is far above its values, scale to the values, or the curve would look flat.
    const most = Math.max(...values) * 10 > max ? max : undefined;
    /** @type {Series} */
    const series = { name: "meter", colour: "hue2", style: "area", values };
    return { title: name, height: 44, least: min, most, series: [series] };
  });
}

/** @returns {Plot[]} */
function squadPlots() {
  if (survey.states.size === 0) return [];
  const squads = figures.map((_, frame) => rowsOf(frame, "squads").map((squad) => squad.state));
  /** @param {(state: number) => boolean} test */
  const countOf = (test) => squads.map((states) => states.filter(test).length);
  /** @type {Series[]} */
  const series = [...survey.states].sort().map((state) => ({
    name: spaced(about.states[state]),
    colour: stateHues[state],
    style: "area",
    values: countOf((other) => other === state),
    heights: countOf((other) => other >= 0 && other <= state),
  }));
  return [{ title: "Squads", height: 60, series }];
}

const plots = [populationPlot(), ...lanes.map(bankPlot), ...squadPlots(), ...meterPlots()];

/**
 * Stretches of frames over which `key` does not change.
 * @param {(frame: Figures, index: number) => number} key @returns {{from: number, to: number, value: number}[]}
 */
function stretches(key) {
  const values = figures.map(key);
  const starts = values.flatMap((value, index) => (value === values[index - 1] ? [] : [index]));
  return starts.map((from, index) => ({ from, to: starts[index + 1] ?? figures.length, value: values[from] }));
}

/** @param {Lane} lane */
const profilesOf = (lane) => stretches((_, frame) => lane[frame]?.profile ?? -1).filter(({ value }) => value >= 0);

/** @param {Lane} lane */
const restsOf = (lane) => stretches((_, frame) => lane[frame]?.resting ?? 0).filter(({ value }) => value > 0);

const phases = profilesOf(lanes[0]);
const profilesInRun = [...new Set(phases.map(({ value }) => value))];

/** @param {number} profile */
const phaseHue = (profile) => hue([1, 4, 3, 2, 5, 0][profilesInRun.indexOf(profile) % 6]);

const stageStretches = stretches((frame) => frame.stageNumber).filter(({ value }) => value > 0);
const wipes = stretches(({ stage }, frame) => Number(stage >= 0 && rowsOf(frame, "players").every((one) => !one.alive)))
  .filter(({ value }) => value > 0);
// Each fight is cut where a phase of its boss begins.
const bossPhases = stretches((frame) => (frame.boss > 0 ? frame.bossPhase : -2)).filter(({ value }) => value >= -1);
const bossFights = stretches((frame) => Math.sign(frame.boss)).filter(({ value }) => value > 0);
