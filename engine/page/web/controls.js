// @ts-check
// Buttons, keys and the pointer. Each only changes `view` or `camera`; `changed` then has the page drawn again.

function togglePlay() {
  if (!view.playing && view.frame === lastFrame) seekFrame(0);
  view.playing = !view.playing;
}

/**
 * Pauses, and then moves.
 * @param {() => void} move
 */
const stopAnd = (move) => () => {
  view.playing = false;
  move();
};

/** @param {number} amount in steps, or in seconds */
const skip = (amount) => (view.steps ? seekFrame(view.frame + amount) : seek(position() + 1000 * amount));

/** @param {number} by */
const shiftSpeed = (by) => (view.speed = speeds[clamp(speeds.indexOf(view.speed) + by, 0, speeds.length - 1)]);

function selectNextEnemy() {
  const ids = rowsOf(view.frame, "enemies").map(({ id }) => id);
  view.selected = ids.find((id) => id > view.selected) ?? ids[0] ?? -1;
}

/** @type {Map<string, (shift: boolean) => void>} */
const keys = new Map(Object.entries({
  " ": togglePlay,
  arrowleft: (/** @type {boolean} */ shift) => skip(shift ? -10 : -1),
  arrowright: (/** @type {boolean} */ shift) => skip(shift ? 10 : 1),
  ",": stopAnd(() => seekFrame(view.frame - 1)),
  ".": stopAnd(() => seekFrame(view.frame + 1)),
  "[": stopAnd(seekPreviousEntry),
  "]": stopAnd(seekNextEntry),
  home: () => seekFrame(0),
  end: () => seekFrame(lastFrame),
  "<": () => shiftSpeed(-1),
  ">": () => shiftSpeed(1),
  "+": () => zoomCamera(1.5),
  "=": () => zoomCamera(1.5),
  "-": () => zoomCamera(1 / 1.5),
  f: () => showSubject(camera.shows === "stage" ? "fight" : "stage"),
  n: selectNextEnemy,
  "/": () => byId("search").focus(),
  escape: () => (view.selected = -1),
}));

/** @param {() => void} changed */
function wireKeys(changed) {
  addEventListener("keydown", (event) => {
    const act = keys.get(event.key.toLowerCase());
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    // Space belongs to a button or a box that has the keyboard's focus. One that was clicked gives the focus up.
    const taken = event.target === byId("search") || (event.key === " " && focused?.matches("button, [type=checkbox]"));
    // Some keyboards type brackets with Alt, or with both Ctrl and Alt.
    const isBrowserShortcut = event.metaKey || (event.altKey ? event.key.length > 1 : event.ctrlKey);
    if (!act || taken || isBrowserShortcut) return;
    event.preventDefault();
    if (focused?.matches("select")) focused.blur(); // or some browsers would give the key to the list as well
    act(event.shiftKey);
    changed();
  });
  addEventListener("click", (event) => {
    if (event.detail > 0 && event.target instanceof HTMLElement && !event.target.matches("select, #search")) {
      /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    }
  });
  const buttons = { back: "[", play: " ", forward: "]", "zoom-in": "+", "zoom-out": "-", fit: "f" };
  for (const [id, key] of Object.entries(buttons)) {
    byId(id).addEventListener("click", () => {
      keys.get(key)?.(false);
      changed();
    });
  }
}

/**
 * Calls `move` with the pointer's place in the element: at a press, at each move while pressed, and at the release.
 * @param {HTMLElement} target @param {(at: Point, action: "press" | "drag" | "release") => void} move
 */
function onDrag(target, move) {
  let pressed = false;
  target.addEventListener("pointerdown", (event) => {
    pressed = event.button === 0;
    if (pressed) move(pointIn(target, event), "press");
  });
  addEventListener("pointermove", (event) => pressed && move(pointIn(target, event), "drag"));
  addEventListener("pointercancel", () => (pressed = false));
  addEventListener("pointerup", (event) => {
    if (pressed) move(pointIn(target, event), "release");
    pressed = false;
  });
}

/** @param {HTMLElement} target @param {MouseEvent} event */
function pointIn(target, event) {
  const { left, top } = target.getBoundingClientRect();
  return { x: event.clientX - left, y: event.clientY - top };
}

/** @param {() => void} changed */
function wirePointer(changed) {
  let [held, dragged] = [{ x: 0, y: 0 }, false];
  onDrag(mapCanvas, (at, action) => {
    if (action === "press") [held, dragged] = [at, false];
    dragged ||= Math.hypot(at.x - held.x, at.y - held.y) > 4;
    if (dragged) {
      panCamera(at.x - held.x, at.y - held.y);
      held = at;
    } else if (action === "release") view.selected = enemyAt(at);
    changed();
  });
  mapCanvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomCamera(Math.exp(-clamp(event.deltaY * (event.deltaMode ? 30 : 1), -200, 200) / 400), pointIn(mapCanvas, event));
    changed();
  }, { passive: false });

  for (const { canvas } of sheets) {
    onDrag(canvas, ({ x }) => {
      seek(plotPosition(clamp(x, gutter, gutter + plotWindow.width - 0.5)));
      changed();
    });
  }
  // At the press, since a row may be replaced before the release.
  byId("log").addEventListener("pointerdown", ({ target }) => {
    const row = /** @type {HTMLElement} */ (target).closest("li");
    if (row) stopAnd(() => seekFrame(frameOfLine(row.value)))();
    changed();
  });
}

/** @param {() => void} changed */
function wireChoices(changed) {
  /** @param {string} id @param {[number | string, string][]} options @param {(value: string) => void} set */
  const choice = (id, options, set) => {
    byId(id).append(...options.map(([value, text]) => new Option(text, String(value))));
    byId(id).addEventListener("input", () => {
      set(control(id).value);
      changed();
    });
  };
  choice("scrubber", [], (value) => seek(Number(value)));
  choice("speed", speeds.map((speed) => [speed, `${speed}×`]), (value) => (view.speed = Number(value)));
  choice("span", spans.map((span) => [span, span > 1 ? `1/${span}` : "all"]), (value) => (view.span = Number(value)));
  choice("follow", [...subjects], showSubject);
  choice("axis", [], (value) => (view.steps = value === "steps"));

  const toggle = (/** @type {string} */ name, label = name) => {
    const box = Object.assign(element("input", ""), { type: "checkbox", name });
    box.addEventListener("change", () => {
      view.hidden[box.checked ? "delete" : "add"](name);
      filterLog();
      changed();
    });
    return element("label", "", box, label);
  };
  byId("layers").append(...[...layers, ...(pack.cues.length > 0 ? ["cues"] : [])].map((layer) => toggle(layer)));
  about.topics.forEach((topic, index) => {
    const label = about.strides[index] > 1 ? `${topic} (1 in ${about.strides[index]})` : topic;
    if (entries.some((entry) => entry.topic === topic)) byId("topics").append(toggle(`log:${topic}`, label));
  });
}

/** @param {() => void} changed */
function wireSearch(changed) {
  const search = (/** @type {string} */ words) => {
    view.search = words;
    filterLog();
    changed();
  };
  byId("search").addEventListener("input", () => search(control("search").value));
  byId("search").addEventListener("keydown", ({ key, shiftKey }) => {
    if (key === "Enter") {
      stopAnd(shiftKey ? seekPreviousEntry : seekNextEntry)();
      changed();
    } else if (key === "Escape") {
      search("");
      byId("search").blur();
    }
  });
}

function showControls() {
  document.querySelectorAll("input").forEach((box) => {
    if (box.type === "checkbox") box.checked = !view.hidden.has(box.name);
  });
  byId("play").textContent = view.playing ? "Pause" : "Play";
  control("scrubber").max = String(endPosition());
  const values = { scrubber: position(), speed: view.speed, span: view.span, follow: camera.shows,
                   axis: view.steps ? "steps" : "time", search: view.search };
  for (const [id, value] of Object.entries(values)) {
    if (control(id).value !== String(value)) control(id).value = String(value); // or an open list would jump
  }
}
