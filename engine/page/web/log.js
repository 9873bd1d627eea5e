// @ts-check
// The events around the playhead.

const logReach = 60; // entries on each side
const log = { shown: entries, rendered: "" };

about.topics.forEach((topic, index) => {
  // Hide noisy topics at first. A short trace, such as a witness, shows even the `detail` topic.
  if (topic === "detail" ? entries.length > 300 : about.strides[index] > 4) view.hidden.add(`log:${topic}`);
});

function filterLog() {
  const words = view.search.toLowerCase().split(/\s+/).filter(Boolean);
  const found = entries.filter(({ text }) => words.every((word) => text.toLowerCase().includes(word)));
  log.shown = found.filter(({ topic }) => !view.hidden.has(`log:${topic}`));
  log.rendered = "";
  const hidden = found.length - log.shown.length;
  byId("found").textContent =
    words.length === 0 ? "" : `${log.shown.length} found${hidden > 0 ? `, and ${hidden} in hidden topics` : ""}`;
}

/** How many of the shown entries have happened. Some may lie between the playhead and the frame before it. */
function logCursor() {
  const passed = !view.steps && view.fraction > 0 ? position() : -1;
  return countWhile(log.shown.length, (index) =>
    log.shown[index].line <= figures[view.frame].line || log.shown[index].elapsed <= passed);
}

function seekNextEntry() {
  const next = log.shown[logCursor()];
  seekFrame(next ? frameOfLine(next.line) : lastFrame);
}

function seekPreviousEntry() {
  const before = view.fraction > 0 ? view.frame + 1 : view.frame;
  const earlier = countWhile(log.shown.length, (index) => frameOfLine(log.shown[index].line) < before);
  seekFrame(earlier > 0 ? frameOfLine(log.shown[earlier - 1].line) : 0);
}

function showLog() {
  const cursor = logCursor();
  const list = byId("log");
  const key = [cursor, view.steps, list.offsetWidth, list.offsetHeight].join();
  if (log.rendered === key) return;
  log.rendered = key;
  const first = Math.max(cursor - logReach, 0);
  const latest = log.shown[cursor - 1]?.line;
  const rows = log.shown.slice(first, cursor + logReach).map(({ line, t, topic, text }, index) => {
    const when = first + index >= cursor ? "future" : line === latest ? "now" : "past";
    const row = element("li", `${when} ${topic}`, element("time", "", clockText(t, view.steps ? 3 : 1)), text);
    return Object.assign(row, { value: line, title: `line ${line} of the trace` });
  });
  list.replaceChildren(...rows);
  const present = rows[cursor - 1 - first];
  list.scrollTop = present ? present.offsetTop + present.offsetHeight - 0.75 * list.clientHeight : 0;
}
