// @ts-check
// Which part of the stage the map shows. It looks down, with x to the right and z upwards, as Unity does.

const mapCanvas = /** @type {HTMLCanvasElement} */ (byId("map"));

const easing = 12; // frames
const mostAlive = Math.max(...figures.map(({ peakAlive }) => peakAlive));

const subjects = new Map([["fight", "the fight"], ["stage", "whole stage"], ["free", "free"]]);
about.playerIds.forEach((_, playerIndex) => subjects.set(String(playerIndex), playerName(playerIndex)));

const camera = {
  x: 0,
  z: 0,
  scale: 0.05, // pixels to a centimetre
  shows: about.moved ? "fight" : "stage", // a key of `subjects`
  width: 1,
  height: 1,
};

const followsPlayer = () => Number(camera.shows) >= 0;

/** @param {Place} place @returns {Point} */
const toScreen = ({ x, z }) => ({
  x: camera.width / 2 + (x - camera.x) * camera.scale,
  y: camera.height / 2 - (z - camera.z) * camera.scale,
});

/** @param {number} scale */
const legalScale = (scale) => clamp(scale, 1e-6, 2);

/**
 * The box round everyone alive in nearby frames, so that the camera makes room before a birth.
 * @param {number} frame
 */
function fightAround(frame) {
  const box = emptyBox();
  for (const { west, east, south, north } of survey.fights.slice(Math.max(frame - easing, 0), frame + easing + 1)) {
    if (west > east) continue;
    include(box, { x: west, z: south });
    include(box, { x: east, z: north });
  }
  return box.west > box.east ? survey.whole : box;
}

/** The mean box of nearby frames. It depends only on the playhead, so scrubbing and playing show the same view. */
function easedFight() {
  const mean = { west: 0, east: 0, south: 0, north: 0 };
  for (let offset = -easing; offset <= easing; ++offset) {
    const share = offset === -easing ? 1 - view.fraction : offset === easing ? view.fraction : 1;
    const box = fightAround(clamp(view.frame + offset, 0, lastFrame));
    for (const side of /** @type {const} */ (["west", "east", "south", "north"])) {
      mean[side] += (box[side] * share) / (2 * easing);
    }
  }
  return mean;
}

/**
 * Moves `centre` as little as possible so that a view reaching `half` each way stays between `least` and `most`.
 * @param {number} centre @param {number} half @param {number} least @param {number} most
 */
const keptWithin = (centre, half, least, most) =>
  most - least < 2 * half ? (least + most) / 2 : clamp(centre, least + half, most - half);

/** @param {Box} box */
function fitCamera({ west, east, south, north }) {
  // If the host never moves enemies, layOut spreads them out, which needs a wider margin.
  const margin = about.moved ? 32 : Math.min(80 + 32 * Math.sqrt(mostAlive), camera.width / 2, camera.height / 2);
  camera.scale = legalScale(Math.min((camera.width - margin) / Math.max(east - west, 1000),
                                     (camera.height - margin) / Math.max(north - south, 1000)));
  const { whole } = survey;
  camera.x = keptWithin((west + east) / 2, (camera.width - margin) / 2 / camera.scale, whole.west, whole.east);
  camera.z = keptWithin((south + north) / 2, (camera.height - margin) / 2 / camera.scale, whole.south, whole.north);
}

/** @param {Moment} moment */
function aimCamera(moment) {
  camera.width = mapCanvas.clientWidth;
  camera.height = mapCanvas.clientHeight;
  if (camera.shows === "stage") fitCamera(survey.whole);
  if (camera.shows === "fight") fitCamera(easedFight());
  const followed = moment.players.find((player) => String(player.playerIndex) === camera.shows);
  if (followed) Object.assign(camera, { x: followed.x, z: followed.z });
}

/**
 * Following a player zooms to fit the arrival ring round that player.
 * @param {string} subject
 */
function showSubject(subject) {
  camera.shows = subject;
  if (!followsPlayer()) return;
  camera.scale = legalScale(Math.min(camera.width, camera.height) / Math.max(2 * pack.ring[1], 2000));
}

/**
 * The point `fixed` stays where it is.
 * @param {number} factor @param {Point} fixed
 */
function zoomCamera(factor, fixed = { x: camera.width / 2, y: camera.height / 2 }) {
  const scale = legalScale(camera.scale * factor);
  camera.x += (fixed.x - camera.width / 2) * (1 / camera.scale - 1 / scale);
  camera.z -= (fixed.y - camera.height / 2) * (1 / camera.scale - 1 / scale);
  camera.scale = scale;
  if (!followsPlayer()) camera.shows = "free";
}

/** @param {number} right @param {number} down */
function panCamera(right, down) {
  camera.x -= right / camera.scale;
  camera.z += down / camera.scale;
  camera.shows = "free";
}
