// @ts-check
// Elements, canvases and words. Text enters the document only as text nodes, so a name can never become markup.

/** @typedef {CanvasRenderingContext2D} Pen */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} className @param {...(Node | string)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/**
 * Clears the canvas, and gives a pen that draws in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 */
function freshPen(canvas) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
  return Object.assign(pen, { font: "11px system-ui, sans-serif", textBaseline: "middle", lineJoin: "round" });
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/** @param {number[]} values */
const highestOf = (values) => values.reduce((most, value) => (value > most ? value : most), 0);

/**
 * The least of 1, 2, 5, 10, 20... (or 0.5, 0.2...) that is no less than `value`.
 * @param {number} value
 */
function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/**
 * The least time that is round on a clock and no less than `ms`.
 * @param {number} ms
 */
function clockStep(ms) {
  const hour = 3600e3;
  if (ms <= 10e3) return Math.max(roundStep(ms), 1);
  const steps = [15e3, 30e3, 60e3, 120e3, 300e3, 600e3, 1800e3, hour];
  return steps.find((step) => step >= ms) ?? hour * roundStep(ms / hour);
}

/**
 * Binary search: how many of the first `length` indexes pass, given that all passing indexes come first.
 * @param {number} length @param {(index: number) => boolean} passes
 */
function countWhile(length, passes) {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Formats a time as 2:05.3 or 1:02:05.3, rounded down.
 * @param {number} ms @param {number} decimals
 */
function clockText(ms, decimals) {
  const pad = (/** @type {number} */ value, digits = 2) => String(Math.floor(value)).padStart(digits, "0");
  const minutes = ms < 3600e3 ? pad(ms / 60e3, 1) : `${pad(ms / 3600e3, 1)}:${pad((ms / 60e3) % 60)}`;
  return `${minutes}:${pad((ms / 1000) % 60)}${decimals > 0 ? "." + pad(ms % 1000, 3).slice(0, decimals) : ""}`;
}

/** @param {number} ms */
const secondsText = (ms) => `${(ms / 1000).toFixed(1)} s`;

/** @param {number} value */
const numberText = (value) => String(Number(value.toFixed(Math.abs(value) < 1 ? 3 : 1)));

/** @param {number} value */
const compactText = (value) => value.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });

/** @param {string} name */
const spaced = (name) => name.replaceAll("_", " ");

/** @param {string} text @param {number} most */
const shortened = (text, most) => (text.length > most ? [...text].slice(0, most - 1).join("") + "…" : text);
