// Checks that run inside the page. A `truth` is the director's own snapshot at one line; see match.cpp.

function goToLine(line) {
  seekFrame(frameOfLine(line));
  changed();
  tick();
}

const reading = (name) => [...document.querySelectorAll(".keys span")].find((key) => key.textContent.startsWith(name))
  .querySelector("b").textContent;
const pairs = (links) => links.map(({ id, to }) => [id, to]).sort((a, b) => a[0] - b[0] || a[1] - b[1]);

function checkFigures(truth) {
  const at = `at line ${truth.line}`;
  same(`time ${at}`, momentNow().t, truth.t);
  same(`living ${at}`, reading("living"), String(truth.enemies.length));
  same(`pending ${at}`, reading("pending"), String(truth.pending));
  same(`slots ${at}`, momentNow().figures.slots, truth.slots);
  holds(`bank ${at}`, Math.abs(reading("credits") - truth.bank / 1e6) <= 0.0501);
  same(`meters ${at}`, rowsOf(view.frame, "meters").map(({ value }) => value), truth.meters);
}

function checkState(truth) {
  goToLine(truth.line);
  checkFigures(truth);
  const [moment, at] = [momentNow(), `at line ${truth.line}`];
  same(`enemies ${at}`, moment.enemies.map((e) => [e.id, e.kind, e.squad, e.x, e.z, e.readyAt, e.goal]), truth.enemies);
  same(`ties ${at}`, pairs(moment.ties), truth.ties);
  same(`supports ${at}`, pairs(moment.supports), truth.supports);
  const commanded = moment.squads.filter(({ state }) => state >= 0);
  same(`states ${at}`, commanded.map(({ id, state }) => [id, state]), truth.states);
  for (const report of moment.reports) holds(`a report is remembered ${at}`, moment.t - report.seenAt <= pack.memory);
}

/** Each enemy that stands clear of the rest is filled with its role's colour, or hollow in its reaction window. */
function checkPixels(truth, seen) {
  for (const [id, kind, , x, z, readyAt] of truth.enemies) {
    if (truth.enemies.some((other) => other[0] !== id && Math.hypot(other[3] - x, other[4] - z) < 100)) continue;
    Object.assign(camera, { x: x + 300, z: z - 200, scale: 0.5, shows: "free" });
    goToLine(truth.line);
    const drawn = pixel(mapCanvas, { x: mapCanvas.width / 2 - 150, y: mapCanvas.height / 2 - 100 });
    const expected = truth.t < readyAt ? "card" : hue(rolesInUse.indexOf(pack.kinds[kind].role));
    same(`colour of #${id} at line ${truth.line}`, drawn, colour(expected));
    seen.add(expected);
  }
}

function checkDrawing(truths) {
  truths.forEach(checkState);
  const seen = new Set();
  view.hidden.add("squads"); // their labels may lie on an enemy
  truths.filter((_, index) => index % 8 === 0).forEach((truth) => checkPixels(truth, seen));
  holds("three roles and a reaction window were looked at", seen.size >= 4 && seen.has("card"));
  for (const list of ["ties", "supports", "states"]) holds(`the run has ${list}`, truths.some((t) => t[list].length));
  for (const list of ["reports", "deaths", "cues"]) holds(`the page has ${list}`, survey.lists.has(list));
  same("phases", phases.map(({ value }) => pack.profiles[value].name), ["<u>calm</u>", "toString"]);
  same("boss fights", bossFights.length, 1);
}

/** Each director but the lead is in a lane while it runs, with its profile and its bank, and other lanes are empty. */
function checkLanes(truth) {
  goToLine(truth.line);
  checkFigures(truth);
  const shown = [...document.querySelectorAll(".keys")].slice(3, 2 + lanes.length)
    .map((keys) => ["h2", "b"].map((tag) => keys.querySelector(tag).textContent.replace(/^.*?bank(: )?/, "")))
    .filter(([profile, credits]) => profile !== "" || credits !== "-");
  const expected = truth.others.map(([, profile, bank]) => [pack.profiles[profile].name, numberText(bank / 1e6)]);
  same(`other banks at line ${truth.line}`, shown.sort(), expected.sort());
}

/** The share of a plot's height that has paint of some hue, not grey, at a time of the run. */
function paintedShare(plot, ms) {
  const { canvas } = sheets[plots.indexOf(plot) + 1];
  const { data } = canvas.getContext("2d").getImageData(plotX(ms), 0, 1, canvas.height);
  let painted = 0;
  for (let at = 0; at < data.length; at += 4) painted += data[at + 3] > 99 && Math.abs(data[at] - data[at + 1]) > 60;
  return painted / canvas.height;
}

const logged = (topic) => entries.filter((entry) => entry.topic === topic).map(({ text }) => text);

function checkNames(names) {
  press("End");
  press("n");
  const tags = "img, svg, iframe, u, b b, i:not(:empty), body script:not(body > script)";
  same("elements made of names", document.querySelectorAll(tags).length, 0);
  const shown = textOf("main") + textOf("#tables");
  for (const name of names) holds(`${name} is shown`, shown.includes(name));
  same("title", document.title, `${names[0]} · Muster`);
}

function checkPlayback() {
  const now = () => momentNow().t;
  same("starts paused at 0", [now(), textOf("#play")], [0, "Play"]);
  click("#play");
  for (let frame = 0; frame < 5; ++frame) tick(200);
  same("plays in real time", [now(), textOf("#play")], [1000, "Pause"]);
  choose("#speed", 4);
  tick(100);
  same("plays at four times", now(), 1400);
  press(" ");
  tick(100);
  same("pauses", now(), 1400);
  press("ArrowRight", { shiftKey: true });
  press("ArrowLeft");
  same("skips", now(), 10400);
  choose("#scrubber", 20050);
  same("scrubs", textOf("#clock b"), "0:20.0");
  const plot = document.querySelectorAll(".sheet canvas")[1];
  drag(plot, { x: (gutter + plot.clientWidth) / 2, y: 10 });
  holds("the middle of a plot is the middle of the run", Math.abs(now() / figures[lastFrame].t - 0.5) < 0.01);
  const next = document.querySelector("#log .future").value;
  press("]");
  same("goes to the next event", [figures[view.frame].line, document.querySelector("#log .now").value], [next, next]);
  const row = document.querySelector("#log .past");
  drag(row, { x: 5, y: 5 });
  same("goes to an event that is clicked", figures[view.frame].line, row.value);
  press("End");
  press("ArrowLeft");
  click("#play");
  for (let frame = 0; frame < 3; ++frame) tick(200);
  same("stops at the end", [view.frame, textOf("#play")], [lastFrame, "Play"]);
}

function checkMap() {
  const inView = ({ x, y }) => x > 0 && x < camera.width && y > 0 && y < camera.height;
  const fight = camera.scale;
  holds("frames the fight", [...drawnLayout.enemies.values(), ...drawnLayout.players.values()].every(inView));
  press("f");
  holds("shows the whole stage", camera.scale < fight && inView(toScreen(about.ground.corner)));
  const enemy = momentNow().enemies.find(isBoss);
  const where = () => drawnLayout.enemies.get(enemy.id);
  const near = (a, b) => Math.hypot(a.x - b.x, a.y - b.y) < 6;
  const [fitted, scale] = [where(), camera.scale];
  drag(mapCanvas, fitted);
  same("inspects a clicked enemy", textOf("#inspector h2"), `${pack.kinds[enemy.kind].name} #${enemy.id}`);
  holds("tells its intent", textOf("#inspector").includes("intent: "));
  const { left, top } = mapCanvas.getBoundingClientRect();
  mapCanvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -200, clientX: left + fitted.x, clientY: top + fitted.y }));
  tick();
  holds("zooms about the pointer", camera.scale > 1.5 * scale && near(where(), fitted));
  drag(mapCanvas, { x: 50, y: 50 }, { x: 90, y: 20 });
  holds("pans", near(where(), { x: fitted.x + 40, y: fitted.y - 30 }));
  click("#fit");
  same("fits", where(), fitted);
  const before = mapCanvas.toDataURL();
  click("#layers input");
  holds("hides a layer", mapCanvas.toDataURL() !== before);
  choose("#follow", 1);
  same("follows a player", drawnLayout.players.get(1), { x: camera.width / 2, y: camera.height / 2 });
  press("Escape");
  holds("deselects", byId("inspector").hidden);
}

/** Wherever the selected enemy is on the map, no note lies over it. */
function checkNotesKeepClear() {
  press("n");
  const { x, z } = momentNow().selected;
  for (const [right, down] of [[0.1, 0.1], [0.9, 0.1], [0.3, 0.2], [0.7, 0.2], [0.5, 0.1], [0.1, 0.6]]) {
    Object.assign(camera, { x, z, shows: "free" });
    panCamera((right - 0.5) * camera.width, (down - 0.5) * camera.height);
    changed();
    tick();
    const [at, map] = [drawnLayout.enemies.get(view.selected), boxOf("#map")];
    same(`what is on top at ${right}, ${down}`, document.elementFromPoint(map.left + at.x, map.top + at.y).id, "map");
    holds("the notes show", all(".note").every(isInView));
  }
  press("Escape");
}

function checkSearch() {
  const texts = () => all("#log li").map((row) => row.lastChild.textContent);
  press("Home");
  press("/");
  same("the slash goes to the box", document.activeElement.id, "search");
  byId("search").dispatchEvent(new MouseEvent("click", { bubbles: true, detail: 1 }));
  press(" ");
  same("a click keeps the focus, and keys are typed", [document.activeElement.id, view.playing], ["search", false]);
  choose("#search", "KILLED __proto__");
  const wanted = entries.filter(({ topic, text }) => topic === "deaths" && text.startsWith("__proto__"));
  holds("there is something to find", wanted.length >= 2);
  same("finds", [texts(), textOf("#found")], [wanted.map(({ text }) => text), `${wanted.length} found`]);
  const lines = [{}, {}, { shiftKey: true }].map((keys) => (press("Enter", keys), figures[view.frame].line));
  same("enter goes from one to the next", lines, [0, 1, 0].map((index) => wanted[index].line));
  click("[name='log:deaths']");
  same("tells what is hidden", [texts(), textOf("#found")], [[], `0 found, and ${wanted.length} in hidden topics`]);
  click("[name='log:deaths']");
  choose("#search", "(.*");
  same("is no pattern", textOf("#found"), "0 found");
  press("Escape");
  same("escape ends it", [control("search").value, textOf("#found"), texts().length > 20], ["", "", true]);

  byId("speed").focus();
  choose("#speed", 4);
  press(" ");
  same("space plays after a choice in a list", textOf("#play"), "Pause");
  press(" ");
}

/** As when an address is pasted into the open tab, whose event would come only after the checks have ended. */
function paste(fragment) {
  history.replaceState(null, "", fragment);
  dispatchEvent(new HashChangeEvent("hashchange"));
  tick();
}

function checkSpread(count) {
  const points = [...drawnLayout.enemies.values(), ...drawnLayout.players.values()];
  same("bodies", points.length, count);
  for (const point of points) {
    holds("in view", point.x > 0 && point.x < camera.width && point.y > 0 && point.y < camera.height);
    holds("apart", points.every((other) => other === point || Math.hypot(other.x - point.x, other.y - point.y) > 10));
  }
}
