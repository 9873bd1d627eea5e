// @ts-check
// Which part of the stage the map shows. It looks down, with x to the right and z towards the bottom.

const mapCanvas = /** @type {HTMLCanvasElement} */ (byId("map"));

const camera = {
  x: 0,
  z: 0,
  scale: 1, // pixels to a centimetre
  fitted: true, // shows everything, at any size of window
  follows: -1, // a seat
  width: 1,
  height: 1,
};

/** @param {Place} place @returns {Point} */
const toScreen = ({ x, z }) => ({
  x: camera.width / 2 + (x - camera.x) * camera.scale,
  y: camera.height / 2 + (z - camera.z) * camera.scale,
});

/** @param {number} scale */
const legalScale = (scale) => clamp(scale, 1e-6, 2);

/** @param {Moment} moment */
function aimCamera(moment) {
  camera.width = mapCanvas.clientWidth;
  camera.height = mapCanvas.clientHeight;
  if (camera.fitted) {
    const { left, right, top, bottom } = survey.box;
    const margin = about.ground ? 16 : 120;
    camera.x = (left + right) / 2;
    camera.z = (top + bottom) / 2;
    camera.scale = legalScale(Math.min((camera.width - margin) / Math.max(right - left, 1000),
                                       (camera.height - margin) / Math.max(bottom - top, 1000)));
  }
  const followed = moment.players.find((player) => player.seat === camera.follows);
  if (followed) Object.assign(camera, { x: followed.x, z: followed.z });
}

/**
 * Shows the ring around that player, or everything for -1.
 * @param {number} seat
 */
function followSeat(seat) {
  camera.follows = seat;
  camera.fitted = seat < 0;
  if (seat >= 0) camera.scale = legalScale(Math.min(camera.width, camera.height) / Math.max(2 * pack.ring[1], 2000));
}

/**
 * The point `fixed` stays where it is.
 * @param {number} factor @param {Point} fixed
 */
function zoomCamera(factor, fixed = { x: camera.width / 2, y: camera.height / 2 }) {
  const scale = legalScale(camera.scale * factor);
  camera.x += (fixed.x - camera.width / 2) * (1 / camera.scale - 1 / scale);
  camera.z += (fixed.y - camera.height / 2) * (1 / camera.scale - 1 / scale);
  Object.assign(camera, { scale, fitted: false });
}

/** @param {number} right @param {number} down */
function panCamera(right, down) {
  camera.x -= right / camera.scale;
  camera.z -= down / camera.scale;
  Object.assign(camera, { fitted: false, follows: -1 });
}
