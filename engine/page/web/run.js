// @ts-check
// The recorded run, as about.cpp and recording.cpp write it. frame.hpp explains the rows. -1 stands for none.

/**
 * @typedef {{x: number, z: number}} Place In centimetres.
 * @typedef {Record<"line" | "elapsed" | "t" | "alive" | "pending" | "slots" | "peakAlive" | "peakTotal" | "boss" |
 *   "limit" | "profile" | "stage" | "stageNumber" | "bossPhase", number>} Figures
 * @typedef {Record<"id" | "bank" | "peakBank" | "resting" | "ceiling" | "profile" | "encounter", number>} Director
 * @typedef {Record<"playerIndex" | "x" | "z" | "alive" | "reachable", number>} Player
 * @typedef {Record<"id" | "x" | "z" | "goalX" | "goalZ" | "until" | "goal" | "sees" | "attackedAt" | "victim" |
 *   "intentPlayer" | "ally" | "kind" | "squad" | "bornAt" | "readyAt" | "source" | "buyer" | "summoner" |
 *   "summonerKind", number>} Enemy
 * @typedef {Record<"id" | "x" | "z" | "state" | "regionX" | "regionZ" | "objective" | "spacing", number>} Squad
 * @typedef {Record<"squad" | "seenAt" | "x" | "z" | "observer" | "playerIndex", number>} Sighting
 * @typedef {{figures: Figures, directors: Director, players: Player, enemies: Enemy, squads: Squad, reports: Sighting,
 *   ties: {id: number, to: number}, supports: {id: number, to: number},
 *   deaths: Record<"id" | "x" | "z" | "at" | "kind", number>,
 *   meters: {id: number, value: number}, cues: {id: number, value: number}}} Rows
 *
 * @typedef {object} Pack
 * @property {string} name
 * @property {number} hardCap
 * @property {number[]} ring
 * @property {number} memory
 * @property {number} region
 * @property {string[]} roles
 * @property {{name: string, role: number, elite: boolean}[]} kinds
 * @property {{name: string, anchor: number}[]} profiles
 * @property {{name: string, cues: number[], bossPhases: string[]}[]} stages
 * @property {{name: string, min: number, max: number}[]} meters
 * @property {{name: string, pos: Place, radius: number}[]} anchors
 * @property {{name: string, anchor: number, near: number, route: Place[]}[]} cues
 *
 * @typedef {{corner: Place, cell: number, columns: number, rows: number, cells: number[]}} Ground
 * @typedef {{title: string, note: string, columns: string[], rows: string[][]}} TextTable
 * @typedef {{line: number, id: string, message: string, cause: string, fix: string, waived: boolean,
 *   fails: boolean, opens: boolean}} Mark
 * @typedef {{line: number, elapsed: number, t: number, topic: string, text: string, director?: number}} Entry
 *
 * @typedef {Record<"playerIds" | "goals" | "states" | "objectives" | "sources" | "topics", string[]> &
 *   {caption: string, pack: Pack, ground: Ground | null, moved: boolean, deathShown: number, strides: number[],
 *   log: [number, number, number, number, string, number][], marks: Mark[], tables: TextTable[],
 *   verdict: {passed: boolean, text: string} | null, matches: ManyMatches | null}} About
 */

/** @type {About} */
const about = JSON.parse(byId("about").textContent ?? "");
const pack = about.pack;

/** @type {{columns: [keyof Rows, string[]][], thinned: boolean, exactPhases: boolean, frames: number[][][][]}} */
const recording = JSON.parse(byId("recording").textContent ?? "");

// Turns each row's differences back into values.
recording.columns.forEach(([, columns], list) => {
  /** @type {Map<number, number[]>} */
  const lastRows = new Map();
  for (const frame of recording.frames) {
    frame[list] = frame[list].map((changes) => {
      const row = (lastRows.get(changes[0]) ?? columns.map(() => 0)).slice();
      changes.forEach((change, column) => (row[column] = column === 0 ? change : row[column] + change));
      lastRows.set(row[0], row);
      return row;
    });
  }
});

/**
 * Returns new objects at each call, so the caller may change them.
 * @template {keyof Rows} Name
 * @param {number} frame @param {Name} name @returns {Rows[Name][]}
 */
function rowsOf(frame, name) {
  const list = recording.columns.findIndex(([listName]) => listName === name);
  const columns = recording.columns[list][1];
  return recording.frames[frame][list].map((values) => {
    /** @type {any} */
    const row = {};
    columns.forEach((column, index) => (row[column] = values[index]));
    return row;
  });
}

const figures = recording.frames.map((_, frame) => rowsOf(frame, "figures")[0]);
const lastFrame = figures.length - 1;

/**
 * The first frame that shows the line.
 * @param {number} line
 */
const frameOfLine = (line) => Math.min(lastFrame, countWhile(figures.length, (frame) => figures[frame].line < line));

/** @param {Mark} mark */
const markTone = ({ waived, fails }) => (waived ? "waived" : fails ? "failure" : "moment");

/** @param {Mark} mark */
const markHead = (mark) =>
  mark.id === "mismatch" ? "the trace differs" : `${mark.id} is ${mark.waived ? "broken, as waived" : "broken"}`;

/** The mark at which the page opens. */
const firstMark = about.marks.find(({ opens }) => opens) ?? about.marks.find(({ waived }) => !waived);

/** @type {Entry[]} */
const entries = [
  ...about.log.map(([line, elapsed, t, topic, text, director]) =>
    ({ line, elapsed, t, topic: about.topics[topic], text, director })),
  ...about.marks.map((mark) => {
    const { line, elapsed, t } = figures[frameOfLine(mark.line)];
    const text = mark.fails ? `${markHead(mark)}: ${mark.message}` : mark.message;
    return { line, elapsed, t, topic: `mark ${markTone(mark)}`, text };
  }),
].sort((a, b) => a.line - b.line);

/** @param {number} playerIndex */
const playerName = (playerIndex) => `player ${about.playerIds[playerIndex]}`;

/** @param {Enemy} enemy */
const enemyName = (enemy) => `${pack.kinds[enemy.kind].name} #${enemy.id}`;

/** @param {Enemy} enemy */
const isBoss = (enemy) => about.sources[enemy.source] === "boss";

/** @param {Figures} frame */
const bossPhaseName = ({ stage, bossPhase }) => pack.stages[stage]?.bossPhases[bossPhase];

/** @typedef {{west: number, east: number, south: number, north: number}} Box */

/** @returns {Box} */
const emptyBox = () => ({ west: Infinity, east: -Infinity, south: Infinity, north: -Infinity });

/** @param {Box} box @param {Place} place */
function include(box, { x, z }, reach = 0) {
  [box.west, box.east] = [Math.min(box.west, x - reach), Math.max(box.east, x + reach)];
  [box.south, box.north] = [Math.min(box.south, z - reach), Math.max(box.north, z + reach)];
}

/** One pass over the whole run, for what the legend lists and the camera fits. */
function surveyRun() {
  const found = {
    whole: emptyBox(),
    fights: figures.map(emptyBox), // around the bodies of each frame
    kinds: /** @type {Set<number>} */ (new Set()),
    states: /** @type {Set<number>} */ (new Set()),
    lists: /** @type {Set<keyof Rows>} */ (new Set()),
  };
  recording.frames.forEach((lists, frame) => {
    lists.forEach((rows, list) => rows.length > 0 && found.lists.add(recording.columns[list][0]));
    for (const squad of rowsOf(frame, "squads")) if (squad.state >= 0) found.states.add(squad.state);
    for (const player of rowsOf(frame, "players")) {
      include(found.whole, player, about.ground ? 0 : pack.ring[0]);
      include(found.fights[frame], player, Math.max(pack.ring[0], 1500));
    }
    for (const enemy of rowsOf(frame, "enemies")) {
      include(found.whole, enemy);
      include(found.fights[frame], enemy, 200);
      found.kinds.add(enemy.kind);
    }
  });
  if (about.ground) {
    const { corner, cell, columns, rows } = about.ground;
    include(found.whole, corner);
    include(found.whole, { x: corner.x + cell * columns, z: corner.z + cell * rows });
  }
  if (found.whole.west === Infinity) include(found.whole, { x: 0, z: 0 }, 2000);
  return found;
}

const survey = surveyRun();
