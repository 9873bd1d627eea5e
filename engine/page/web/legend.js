// @ts-check
// The legend: each symbol that occurs in this run, drawn as the map draws it.

/** @returns {[name: string, present: boolean, draw: (pen: Pen, at: Point) => void][]} */
function symbols() {
  const kinds = [...survey.kinds].map((kind) => pack.kinds[kind]);
  const roles = rolesInUse.filter((role) => kinds.some((kind) => kind.role === role));
  const role = roles[0] ?? rolesInUse[0];
  const players = figures.flatMap((_, frame) => rowsOf(frame, "players"));
  const ends = /** @type {const} */ ([{ x: 1, y: 10 }, { x: 21, y: 10 }]);
  /** @type {(...styles: Stroke[]) => (pen: Pen) => void} */
  const sample = (...styles) => (pen) => styles.forEach((style) => line(pen, style, ...ends));
  const stranded = players.some(({ alive, reachable }) => alive && !reachable);
  const cutOff = about.ground?.cells.some((cell) => cell % 4 === surfaces.cutOff) ?? false;
  /** @type {ReturnType<typeof symbols>} */
  const byRole = roles.map((role) => [pack.roles[role], true, (pen, at) => drawEnemy(pen, at, 5, { role })]);
  return [
    ["player", true, (pen, at) => drawPlayer(pen, at, "", true, true)],
    ["dead", players.some(({ alive }) => !alive), (pen, at) => drawPlayer(pen, at, "", false, true)],
    ["out of reach", stranded, (pen, at) => drawPlayer(pen, at, "", true, false)],
    ...byRole,
    ["elite", kinds.some(({ elite }) => elite), (pen, at) => drawEnemy(pen, at, 4, { role, elite: true })],
    ["boss", bossFights.length > 0, (pen, at) => drawEnemy(pen, at, 3.2, { role, boss: true })],
    ["reaction window", kinds.length > 0, (pen, at) => drawEnemy(pen, at, 4, { role, waiting: 0.7 })],
    ["killed", survey.lists.has("deaths"), (pen, at) => drawDeath(pen, at, role, 1)],
    ["squad", kinds.length > 0, sample({ colour: "dim", alpha: 0.2, width: 12 }, strokes.squad)],
    ["cooperation", survey.lists.has("ties"), sample(strokes.tie)],
    ["support link", survey.lists.has("supports"), sample(strokes.support)],
    ["report, fading with age", survey.lists.has("reports"), (pen, at) => drawReport(pen, at, 0.1)],
    ["attack", about.moved, sample(strokes.attack)],
    ["intent (click an enemy)", kinds.length > 0, (pen) => drawIntent(pen, ...ends)],
    ["anchor", pack.anchors.length > 0, (pen, at) => drawAnchor(pen, at, 7)],
    ["cue's reach or patrol", pack.cues.some((cue) => cue.near >= 0 || cue.route.length > 0), sample(strokes.site)],
    ["obstacle", about.ground !== null, sample({ colour: "blocked", width: 12 })],
    ["cut off", cutOff, sample({ colour: "blocked", width: 12, dash: [1, 3] })],
  ];
}

function drawLegend() {
  byId("legend").replaceChildren();
  for (const [name, , draw] of symbols().filter(([, present]) => present)) {
    const canvas = element("canvas", "");
    byId("legend").append(element("span", "", canvas, name));
    draw(freshPen(canvas), { x: 11, y: 10 });
  }
}
