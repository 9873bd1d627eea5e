// @ts-check
// Keeps the playhead and the view in the URL, so that they survive a reload, even if the page was regenerated.

let bookmarkDue = false;

function saveBookmark() {
  bookmarkDue = false;
  const { elapsed, line } = figures[view.frame];
  const ms = elapsed + Math.round(view.fraction * (figures[nextFrame()].elapsed - elapsed));
  const { speed, span, selected } = view;
  const { shows, x, z, scale } = camera;
  const fields = new URLSearchParams({ ms: String(ms), shows, hide: [...view.hidden].join(" ") });
  for (const [name, value] of Object.entries({ line, speed, span, selected, x, z, scale })) {
    fields.set(name, String(Number(value.toPrecision(9))));
  }
  if (view.steps !== isUneven()) fields.set("steps", view.steps ? "1" : "0");
  if (view.search) fields.set("search", view.search);
  history.replaceState(null, "", `#${fields}`);
}

/** Waits before saving, because browsers limit how often a page may change its URL. */
function saveBookmarkSoon() {
  if (!bookmarkDue) setTimeout(saveBookmark, 400);
  bookmarkDue = true;
}

/** Returns false if the URL has no bookmark. A field that makes no sense for this run keeps its default. */
function loadBookmark() {
  const fields = new URLSearchParams(location.hash.slice(1));
  const number = (/** @type {string} */ name) => clamp(parseFloat(fields.get(name) ?? ""), -1e15, 1e15);
  const ms = number("ms");
  if (Number.isNaN(ms)) return false;

  const steps = fields.has("steps") ? number("steps") === 1 : isUneven();
  view.steps = false;
  seek(ms);
  view.steps = steps;
  // Many lines may have the same time, so prefer the bookmarked line if it is still at that time.
  const frame = frameOfLine(number("line"));
  if (figures[frame].line === number("line") && figures[frame].elapsed === ms) seekFrame(frame);

  if (speeds.includes(number("speed"))) view.speed = number("speed");
  if (spans.includes(number("span"))) view.span = number("span");
  if (number("selected") >= -1) view.selected = number("selected");
  view.search = fields.get("search") ?? "";
  if (fields.has("hide")) view.hidden = new Set(fields.get("hide")?.split(" ").filter(Boolean));
  if (subjects.has(fields.get("shows") ?? "")) camera.shows = fields.get("shows") ?? "";
  if (number("scale") > 0 && !Number.isNaN(number("x") + number("z"))) {
    Object.assign(camera, { x: number("x"), z: number("z"), scale: legalScale(number("scale")) });
  }
  return true;
}
