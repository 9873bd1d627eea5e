// @ts-check
// The playhead, and the state of the run there. A position is in ms on the axis `time`, and in frames on `steps`.

const speeds = [0.25, 0.5, 1, 2, 4, 8, 16, 64];
const spans = [1, 4, 16, 64];
const stepsPerSecond = 2;

/** Whether to default to the `steps` axis: a witness skips long times, or does many things at one instant. */
function isUneven() {
  const whole = figures[lastFrame].elapsed;
  const gaps = figures.map((frame, index) => frame.elapsed - figures[Math.max(index - 1, 0)].elapsed);
  return whole < 1000 || gaps.some((gap) => gap > whole / 20) || (!about.moved && !about.matches && figures.length < 500);
}

const view = {
  frame: 0,
  fraction: 0, // of the way to the next frame
  playing: false,
  speed: 1,
  steps: isUneven(),
  span: 1, // the plots show the run divided by this
  selected: -1,
  search: "", // words that each entry of the log must have
  hidden: new Set(["ring", "intents"]), // layers of the map, and topics of the log
};

/** @param {number} frame */
const positionOf = (frame) => (view.steps ? frame : figures[frame].elapsed);
const endPosition = () => positionOf(lastFrame);
const nextFrame = () => Math.min(view.frame + 1, lastFrame);
const position = () => positionOf(view.frame) + view.fraction * (positionOf(nextFrame()) - positionOf(view.frame));

/**
 * The last frame at or before a position.
 * @param {number} at
 */
const frameAt = (at) => Math.max(0, countWhile(figures.length, (frame) => positionOf(frame) <= at) - 1);

/** @param {number} frame */
function seekFrame(frame) {
  view.frame = clamp(frame, 0, lastFrame);
  view.fraction = 0;
}

/** @param {number} at */
function seek(at) {
  seekFrame(frameAt(at));
  const gap = positionOf(nextFrame()) - positionOf(view.frame);
  if (gap > 0) view.fraction = clamp((at - positionOf(view.frame)) / gap, 0, 1);
}

/** @param {number} ms of the viewer's own time */
function playFor(ms) {
  seek(position() + ms * view.speed * (view.steps ? stepsPerSecond / 1000 : 1));
  if (view.frame === lastFrame) view.playing = false;
}

/**
 * Moves each row part of the way to its place in the next frame.
 * @template {Place} Row
 * @param {Row[]} rows @param {Row[]} nextRows @param {(row: Row) => number | string} key
 */
function glide(rows, nextRows, key) {
  const next = new Map(nextRows.map((row) => [key(row), row]));
  for (const row of rows) {
    const to = next.get(key(row)) ?? row;
    row.x += (to.x - row.x) * view.fraction;
    row.z += (to.z - row.z) * view.fraction;
  }
}

/** Everything at the playhead. */
function momentNow() {
  const [here, next] = [figures[view.frame], figures[nextFrame()]];
  const players = rowsOf(view.frame, "players");
  const enemies = rowsOf(view.frame, "enemies");
  if (view.fraction > 0 && here.stageNumber === next.stageNumber) {
    glide(players, rowsOf(nextFrame(), "players"), (player) => `${player.playerIndex} ${player.alive}`);
    glide(enemies, rowsOf(nextFrame(), "enemies"), (enemy) => enemy.id);
  }
  return {
    figures: here,
    t: here.t + Math.floor(view.fraction * (next.elapsed - here.elapsed) + 1e-6),
    players,
    enemies,
    selected: enemies.find((enemy) => enemy.id === view.selected),
    squads: rowsOf(view.frame, "squads"),
    ties: rowsOf(view.frame, "ties"),
    supports: rowsOf(view.frame, "supports"),
    reports: rowsOf(view.frame, "reports"),
    deaths: rowsOf(view.frame, "deaths"),
    cues: rowsOf(view.frame, "cues"),
  };
}

/**
 * Between two frames the figures are the earlier frame's. This says so, and is empty on a frame.
 * @param {Moment} moment
 */
const asOfText = ({ t, figures: here }) => (t === here.t ? "" : `as of ${clockText(here.t, view.steps ? 3 : 1)}`);

/** @typedef {ReturnType<typeof momentNow>} Moment */
