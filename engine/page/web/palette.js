// @ts-check
// Colours, strokes and the symbols that the map and its legend share.

/**
 * @typedef {{x: number, y: number}} Point In CSS pixels.
 * @typedef {{colour: string, width?: number, dash?: number[], alpha?: number}} Stroke `colour` is a name in page.css.
 */

/**
 * Emptied when the colour scheme changes.
 * @type {Map<string, string>}
 */
const colours = new Map();

/** @param {string} name */
function colour(name) {
  if (!colours.has(name)) colours.set(name, getComputedStyle(document.body).getPropertyValue(`--${name}`).trim());
  return colours.get(name) ?? "";
}

/** @param {number} index */
const hue = (index) => `hue${index % 6}`;

/** In the order of `about.states`. */
const stateHues = ["hue6", "hue5", "hue0", "hue1", "hue3", "hue2", "hue4"];

/** @type {Record<"squad" | "tie" | "support" | "report" | "intent" | "attack" | "ring" | "site", Stroke>} */
const strokes = {
  squad: { colour: "dim", alpha: 0.55 },
  tie: { colour: "hue4", width: 2.5, dash: [7, 4] },
  support: { colour: "hue3", width: 2.5 },
  report: { colour: "accent", dash: [2, 3] },
  intent: { colour: "ink", dash: [5, 3], alpha: 0.7 },
  attack: { colour: "alarm", width: 1.5, alpha: 0.8 },
  ring: { colour: "dim", dash: [1, 4] },
  site: { colour: "dim", dash: [6, 3, 1, 3] },
};

/** @param {Pen} pen @param {Stroke} style @param {() => void} trace */
function stroke(pen, style, trace) {
  pen.beginPath();
  trace();
  pen.strokeStyle = colour(style.colour);
  pen.lineWidth = style.width ?? 1;
  pen.globalAlpha = style.alpha ?? 1;
  pen.setLineDash(style.dash ?? []);
  pen.stroke();
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {string} name @param {number} alpha @param {() => void} trace */
function fill(pen, name, alpha, trace) {
  pen.beginPath();
  trace();
  pen.fillStyle = colour(name);
  pen.globalAlpha = alpha;
  pen.fill();
  pen.globalAlpha = 1;
}

/** @param {Pen} pen @param {Stroke} style @param {...Point} points */
const line = (pen, style, ...points) => stroke(pen, style, () => points.forEach(({ x, y }) => pen.lineTo(x, y)));

/** @param {Pen} pen @param {Stroke} style @param {Point} at @param {number} radius */
const circle = (pen, style, at, radius) => stroke(pen, style, () => pen.arc(at.x, at.y, radius, 0, 2 * Math.PI));

/** @param {Pen} pen @param {string} text @param {Point} at @param {string} name @param {CanvasTextAlign} align */
function write(pen, text, at, name = "dim", align = "center") {
  pen.textAlign = align;
  pen.fillStyle = colour(name);
  pen.fillText(text, at.x, at.y);
}

/** For each shape, how far each corner is from the centre. Seven shapes and six hues give 42 roles their own look. */
const shapes = [Array(16).fill(1), [1.4, 1.4, 1.4], [1.35, 1, 1.35, 1], [1.4, 0.6, 1.4, 0.6, 1.4, 0.6, 1.4, 0.6],
                [0.88, 1.25, 0.88, 1.25, 0.88, 1.25, 0.88, 1.25], [0.7, 1.4, 0.7, 1.4, 0.7, 1.4], Array(5).fill(1.15)];
const bossShape = Array.from({ length: 16 }, (_, corner) => (corner % 2 === 0 ? 2.5 : 1.6));

/** Built-in roles come first. The order depends only on the pack, so a role has the same look in every run. */
const rolesInUse = [...new Set([
  ...["melee", "ranged", "sniper", "support"].map((name) => pack.roles.indexOf(name)),
  ...pack.kinds.map((kind) => kind.role),
])].filter((role) => pack.kinds.some((kind) => kind.role === role));

/**
 * @param {Pen} pen @param {Point} at @param {number} size
 * @param {{role: number, elite?: boolean, boss?: boolean, waiting?: number}} look
 *   `waiting` is the share of its reaction window that is left.
 */
function drawEnemy(pen, at, size, { role, elite = false, boss = false, waiting = 0 }) {
  const rank = rolesInUse.indexOf(role);
  const outline = () => {
    (boss ? bossShape : shapes[rank % shapes.length]).forEach((reach, corner, { length }) => {
      const angle = (2 * Math.PI * corner) / length;
      pen.lineTo(at.x + size * reach * Math.sin(angle), at.y - size * reach * Math.cos(angle));
    });
    pen.closePath();
  };
  stroke(pen, boss ? { colour: "ink", width: 4 } : { colour: "card", width: 2 }, outline);
  fill(pen, waiting > 0 ? "card" : hue(rank), 1, outline);
  if (elite && !boss) circle(pen, { colour: "ink", width: 2 }, at, size * 1.4 + 2);
  if (waiting <= 0) return;
  stroke(pen, { colour: hue(rank), width: 1.5 }, outline);
  const radius = size * (boss ? 2.5 : 1.4) + (elite || boss ? 5.5 : 2.5);
  stroke(pen, { colour: hue(rank), width: 2 }, () =>
    pen.arc(at.x, at.y, radius, -Math.PI / 2, (2 * waiting - 0.5) * Math.PI));
}

/** @param {Pen} pen @param {Point} at @param {string} name @param {boolean} alive @param {boolean} reachable */
function drawPlayer(pen, at, name, alive, reachable) {
  circle(pen, { colour: "card", width: 3 }, at, 8);
  fill(pen, alive && reachable ? "ink" : "card", 1, () => pen.arc(at.x, at.y, 8, 0, 2 * Math.PI));
  if (!alive) circle(pen, { colour: "dim", dash: [2, 2] }, at, 8);
  else if (!reachable) circle(pen, { colour: "ink", width: 2 }, at, 7);
  write(pen, name.slice(-2), { x: at.x, y: at.y + 0.5 }, alive ? (reachable ? "card" : "ink") : "dim");
}

/** @param {Pen} pen @param {Point} at @param {number} role @param {number} alpha */
function drawDeath(pen, { x, y }, role, alpha) {
  const style = { colour: hue(rolesInUse.indexOf(role)), width: 2, alpha };
  line(pen, style, { x: x - 4, y: y - 4 }, { x: x + 4, y: y + 4 });
  line(pen, style, { x: x - 4, y: y + 4 }, { x: x + 4, y: y - 4 });
}

/**
 * A report's symbol grows and fades as `age` goes from 0 to 1.
 * @param {Pen} pen @param {Point} at @param {number} age
 */
function drawReport(pen, at, age) {
  circle(pen, { colour: "accent", width: 1.5, alpha: 1 - 0.75 * age }, at, 6 + 9 * age);
  fill(pen, "accent", 1 - 0.75 * age, () => pen.arc(at.x, at.y, 1.5, 0, 2 * Math.PI));
}
