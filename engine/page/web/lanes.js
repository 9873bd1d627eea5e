// @ts-check
// Deals the directors into lanes. A lane has one plot of a bank, and holds at most one director at a time.

/** @typedef {(Director | undefined)[]} Lane Its director at each frame. */

/**
 * The lead has the first lane. Another director takes a free lane of its own sort, and prefers one that last held its
 * profile. So a run has few more lanes than it has directors at once.
 * @returns {Lane[]}
 */
function dealLanes() {
  /** @type {{rows: Lane, last: Director}[]} */
  const dealt = [];
  const sortOf = (/** @type {Director} */ { id, encounter }) => (id === 0 ? -1 : encounter);
  figures.forEach((_, frame) => {
    /** @type {((last: Director, director: Director) => boolean)[]} */
    const preferences = [
      (last, { id, profile }) => last.id === id && last.profile === profile,
      (last, { profile }) => last.profile === profile,
      () => true,
    ];
    let waiting = rowsOf(frame, "directors");
    for (const suits of preferences) {
      waiting = waiting.filter((director) => {
        const lane = dealt.find(({ rows, last }) =>
          !rows[frame] && sortOf(last) === sortOf(director) && suits(last, director));
        if (lane) lane.last = lane.rows[frame] = director;
        return !lane;
      });
    }
    for (const director of waiting) {
      dealt.push({ rows: figures.map((_, at) => (at === frame ? director : undefined)), last: director });
    }
  });
  return dealt.map(({ rows }) => rows);
}

const lanes = dealLanes();

/**
 * Whether the entry tells of a purchase or a skip by the lane's director.
 * @param {Lane} lane @param {Entry} entry
 */
const isInLane = (lane, { director, line }) =>
  director === 0 ? lane === lanes[0] : lane[frameOfLine(line)]?.id === director;
