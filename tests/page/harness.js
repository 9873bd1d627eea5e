// Runs before the page's own script. It collects errors, and takes over the clock so that no check has to wait.

const faults = [];
addEventListener("error", (event) => faults.push(`script error: ${event.message}\n${event.error?.stack}`));
addEventListener("securitypolicyviolation", (event) => faults.push(`request for ${event.blockedURI}`));
window.alert = (what) => faults.push(`a name ran as script: ${what}`);

const browserClock = { now: 0, frames: [], timers: [] };
window.requestAnimationFrame = (callback) => browserClock.frames.push(callback);
window.setTimeout = (callback) => browserClock.timers.push(callback);

/** Lets `ms` pass, and then draws one frame. */
function tick(ms = 0) {
  browserClock.now += ms;
  for (const callback of browserClock.frames.splice(0)) callback(browserClock.now);
}

function same(what, actual, expected) {
  const [got, wanted] = [actual, expected].map((value) => JSON.stringify(value));
  if (got !== wanted) faults.push(`${what}: got ${got}, not ${wanted}`);
}

const holds = (what, truth) => same(what, Boolean(truth), true);
const textOf = (selector) => document.querySelector(selector).textContent;

const all = (selector) => [...document.querySelectorAll(selector)];
const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect();

/** Whether all of the element can be seen without scrolling the page, or any part of it. */
function isInView(target) {
  const box = target.getBoundingClientRect();
  const within = ({ left, top, right, bottom }) =>
    box.left >= left - 1 && box.top >= top - 1 && box.right <= right + 1 && box.bottom <= bottom + 1;
  for (let outer = target.parentElement; outer !== document.body; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflow !== "visible" && !within(outer.getBoundingClientRect())) return false;
  }
  return box.width > 0 && within({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
}

/** A colour of page.css, as a computed style writes it. */
const rgb = (name) => `rgb(${colour(name).match(/\w\w/g).map((channel) => parseInt(channel, 16)).join(", ")})`;

function press(key, options = {}) {
  document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, ...options }));
  tick();
}

function click(selector) {
  document.querySelector(selector).click();
  tick();
}

function choose(selector, value) {
  Object.assign(document.querySelector(selector), { value }).dispatchEvent(new Event("input"));
  tick();
}

/** Points are from the element's corner. */
function drag(target, from, to = from) {
  const { left, top } = target.getBoundingClientRect();
  for (const [type, { x, y }] of [["pointerdown", from], ["pointermove", to], ["pointerup", to]]) {
    target.dispatchEvent(new PointerEvent(type, { clientX: left + x, clientY: top + y, bubbles: true }));
  }
  tick();
}

function pixel(canvas, { x, y }) {
  const [red, green, blue] = canvas.getContext("2d").getImageData(x, y, 1, 1).data;
  return "#" + [red, green, blue].map((channel) => channel.toString(16).padStart(2, "0")).join("");
}

/** The text of these two elements is dumped as it is. */
function finish() {
  for (const callback of browserClock.timers.splice(0)) callback();
  const raw = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  document.body.replaceChildren(raw("xmp", faults.slice(0, 20).join("\n")), raw("noembed", location.hash));
  window.dump?.(document.body.innerHTML); // only Firefox has it
}
