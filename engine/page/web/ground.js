// @ts-check
// What lies under the fight: the stage or a grid, the anchors and cues, and the scale.

const surfaces = { nothing: 0, blocked: 1, cutOff: 2 }; // as in top_view.hpp

/**
 * A cache, cleared when the colour scheme changes.
 * @type {HTMLCanvasElement | null}
 */
let groundPicture = null;

/** @param {string} name */
const channels = (name) => [1, 3, 5].map((at) => parseInt(colour(name).slice(at, at + 2), 16));

/**
 * A pixel for each cell. Higher floors are lighter, and floors that players cannot walk to are hatched.
 * @param {Ground} ground
 */
function paintGround({ columns, rows, cells }) {
  const { nothing, blocked, cutOff } = surfaces;
  const heights = cells.filter((cell) => cell % 4 > blocked).map((cell) => cell >> 2).sort((a, b) => a - b);
  const lowest = heights[0] ?? 0;
  const rise = Math.max((heights[Math.floor(heights.length * 0.98)] ?? 0) - lowest, 30);
  const [low, high, wall] = ["floor", "high", "blocked"].map(channels);
  const image = new ImageData(columns, rows);
  cells.forEach((cell, index) => {
    if (cell % 4 === nothing) return;
    const height = clamp(((cell >> 2) - lowest) / rise, 0, 1);
    const [x, y] = [index % columns, rows - 1 - Math.floor(index / columns)];
    const hatched = cell % 4 === cutOff && (x + y) % 4 === 0;
    const walled = cell % 4 === blocked ? 1 : hatched ? 0.6 : 0;
    const floor = low.map((value, channel) => value + (high[channel] - value) * height);
    const shade = floor.map((value, channel) => value + (wall[channel] - value) * walled);
    image.data.set([...shade, 255], 4 * (y * columns + x));
  });
  const picture = Object.assign(element("canvas", ""), { width: columns, height: rows });
  picture.getContext("2d")?.putImageData(image, 0, 0);
  return picture;
}

/** The grid's spacing, in centimetres. */
const gridStep = () => roundStep(60 / camera.scale);

/** @param {Pen} pen */
function drawGround(pen) {
  fill(pen, "void", 1, () => pen.rect(0, 0, camera.width, camera.height));
  if (about.ground) {
    const { corner, cell, columns, rows } = about.ground;
    const at = toScreen({ x: corner.x, z: corner.z + rows * cell });
    groundPicture ??= paintGround(about.ground);
    pen.imageSmoothingEnabled = cell * camera.scale < 3;
    pen.drawImage(groundPicture, at.x, at.y, columns * cell * camera.scale, rows * cell * camera.scale);
    return;
  }
  const step = gridStep() * camera.scale;
  const origin = toScreen({ x: 0, z: 0 });
  const rule = { colour: "rule", alpha: 0.7 };
  for (let x = origin.x % step; x < camera.width; x += step) line(pen, rule, { x, y: 0 }, { x, y: camera.height });
  for (let y = origin.y % step; y < camera.height; y += step) line(pen, rule, { x: 0, y }, { x: camera.width, y });
}

/** @param {Pen} pen */
function drawScale(pen) {
  const [left, right, y] = [12, 12 + gridStep() * camera.scale, camera.height - 10];
  fill(pen, "card", 0.8, () => pen.rect(0, y - 18, right + 74, 28));
  line(pen, { colour: "ink" }, { x: left, y: y - 4 }, { x: left, y }, { x: right, y }, { x: right, y: y - 4 });
  write(pen, `${numberText(gridStep() / 100)} m`, { x: (left + right) / 2, y: y - 8 }, "ink");
  write(pen, "x →   z ↑", { x: right + 12, y: y - 3 }, "dim", "left");
}

/**
 * Draws the anchors of the profile and of the stage's cues, patrol routes, and the trigger radius of unfired cues.
 * @param {Pen} pen @param {Moment} moment @param {Labeller} label
 */
function drawSites(pen, moment, label) {
  const anchors = new Set([pack.profiles[moment.figures.profile]?.anchor ?? -1]);
  for (const id of pack.stages[moment.figures.stage]?.cues ?? []) {
    const { anchor, near, route } = pack.cues[id];
    anchors.add(anchor);
    if (route.length > 0) line(pen, strokes.site, ...[...route, route[0]].map(toScreen));
    if (near >= 0 && !moment.cues.some((fired) => fired.id === id)) {
      circle(pen, strokes.site, toScreen(pack.anchors[anchor].pos), near * camera.scale);
    }
  }
  anchors.delete(-1);
  for (const id of anchors) {
    const at = toScreen(pack.anchors[id].pos);
    const radius = Math.max(pack.anchors[id].radius * camera.scale, 4);
    drawAnchor(pen, at, radius);
    label(pack.anchors[id].name, { x: at.x, y: at.y + radius + 8 }, "dim");
  }
}

/** @param {Pen} pen @param {Point} at @param {number} radius */
function drawAnchor(pen, at, radius) {
  fill(pen, "dim", 0.15, () => pen.arc(at.x, at.y, radius, 0, 2 * Math.PI));
  circle(pen, { colour: "dim" }, at, radius);
}
