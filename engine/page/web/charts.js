// @ts-check
// What the charts of many matches share: a frame with two axes, keys, and the tip that follows the pointer.
// Everything is placed in shares of the frame, so a chart follows its card's width and colours with no redrawing.

/** @typedef {{at: number, text: string}} Tick `at` is a share of the axis, from the left or from the bottom. */

/** @param {number} share */
const percent = (share) => `${100 * share}%`;

/** @param {number} count */
const matchesText = (count) => `${count.toLocaleString("en")} ${count === 1 ? "match" : "matches"}`;

/**
 * @template {HTMLElement} Styled
 * @param {Styled} target @param {Partial<CSSStyleDeclaration>} style
 */
function styled(target, style) {
  Object.assign(target.style, style);
  return target;
}

/**
 * A tick at each multiple of `step` from `least` to `most`.
 * @param {number} least @param {number} most @param {number} step @param {(value: number) => string} text
 * @returns {Tick[]}
 */
function ticksOf(least, most, step, text = (value) => value.toLocaleString("en", { maximumSignificantDigits: 9 })) {
  const first = Math.ceil(least / step - 1e-9);
  return Array.from({ length: Math.floor(most / step + 1e-9) - first + 1 }, (_, index) => {
    const value = (first + index) * step;
    return { at: (value - least) / (most - least), text: text(value) };
  });
}

/**
 * An axis of whole numbers, from 0 to a round `top` that is no less than `highest`.
 * @param {number} highest @param {number} steps The most that it may have.
 */
function countAxis(highest, steps) {
  const step = roundStep(Math.max(highest / steps, 1));
  const top = step * Math.max(Math.ceil(highest / step), 1);
  return { top, ticks: ticksOf(0, top, step, compactText) };
}

/**
 * @param {HTMLElement} field What is drawn. @param {Tick[]} xTicks @param {string} xUnit
 * @param {Tick[]} yTicks @param {string} yUnit @param {...HTMLElement} beside Stands to the right of the field.
 */
function chartFrame(field, xTicks, xUnit, yTicks, yUnit, ...beside) {
  field.append(...xTicks.map(({ at, text }) => styled(element("span", "x-tick", text), { left: percent(at) })));
  const rules = yTicks.map(({ at, text }) =>
    styled(element("div", "y-tick", element("span", "", text)), { bottom: percent(at) }));
  return element("div", "chart", element("div", "y-unit", yUnit), element("div", "fields", ...rules, field, ...beside),
                 element("div", "x-unit", xUnit));
}

const tip = element("div", "card tip");

/**
 * Shows what `content` returns beside the pointer, while that is over `target`.
 * @param {HTMLElement} target @param {(event: PointerEvent) => (Node | string)[]} content
 */
function showTipOver(target, content) {
  const show = (/** @type {PointerEvent} */ event) => {
    tip.replaceChildren(...content(event));
    document.body.append(tip);
    const { clientX: x, clientY: y } = event;
    const [width, height] = [tip.offsetWidth, tip.offsetHeight];
    const left = x + width + 20 > document.documentElement.clientWidth ? Math.max(x - width - 14, 0) : x + 14;
    styled(tip, { left: `${left}px`, top: `${Math.max(y - height - 10, 0)}px` });
  };
  target.addEventListener("pointermove", show);
  target.addEventListener("pointerdown", show);
  target.addEventListener("pointerleave", () => tip.remove());
}
