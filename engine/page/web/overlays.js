// @ts-check
// What the map draws between bodies: squads, links, reports, intents and attacks.

/** @typedef {{pen: Pen, moment: Moment, layout: Layout, centres: Map<number, Point>, label: Labeller}} Drawing */

const attackShown = 300; // ms

/**
 * For each squad, where its living members are drawn.
 * @param {Moment} moment @param {Layout} layout
 */
function squadPoints(moment, layout) {
  /** @type {Map<number, Point[]>} */
  const points = new Map();
  for (const enemy of moment.enemies) {
    if (!points.has(enemy.squad)) points.set(enemy.squad, []);
    points.get(enemy.squad)?.push(pointOf(layout, enemy));
  }
  return points;
}

/** @param {Layout} layout @param {Enemy} enemy */
const pointOf = (layout, enemy) => layout.enemies.get(enemy.id) ?? toScreen(enemy);

/** @param {Point[]} points */
const centreOf = (points) => ({
  x: points.reduce((sum, point) => sum + point.x, 0) / points.length,
  y: points.reduce((sum, point) => sum + point.y, 0) / points.length,
});

/** @param {Pen} pen @param {Stroke} style @param {Point | undefined} from @param {Point | undefined} to */
function connect(pen, style, from, to) {
  if (from && to) line(pen, style, from, to);
}

/**
 * Spokes from each squad's centre to its members, on a band in the colour of its state.
 * @param {Drawing} drawing @param {Map<number, Point[]>} members
 */
function drawSquads({ pen, moment, layout, centres, label }, members) {
  for (const squad of moment.squads) {
    const [points, centre] = [members.get(squad.id), centres.get(squad.id)];
    if (!points || !centre) continue;
    const spokes = () => {
      for (const point of points) {
        pen.moveTo(centre.x, centre.y + 0.01);
        pen.lineTo(point.x, point.y);
      }
    };
    const chosen = squad.id === moment.selected?.squad;
    const band = squad.state >= 0 ? { colour: stateHues[squad.state], alpha: 0.28 } : { colour: "dim", alpha: 0.13 };
    pen.lineCap = "round";
    stroke(pen, { ...band, width: 2 * layout.size + 8 }, spokes);
    pen.lineCap = "butt";
    stroke(pen, chosen ? { colour: "ink" } : strokes.squad, spokes);
    const above = { x: centre.x, y: Math.min(...points.map(({ y }) => y)) - layout.size - 12 };
    if (squad.state >= 0) label(spaced(about.states[squad.state]), above, "ink");
  }
}

/** @param {Drawing} drawing */
function drawLinks({ pen, moment, layout, centres }) {
  for (const { id, to } of moment.ties) connect(pen, strokes.tie, layout.enemies.get(id), centres.get(to));
  for (const { id, to } of moment.supports) {
    connect(pen, strokes.support, layout.enemies.get(id), layout.enemies.get(to));
  }
}

/** @param {Drawing} drawing */
function drawReports({ pen, moment, centres, label }) {
  for (const report of moment.reports) {
    const age = (moment.t - report.seenAt) / Math.max(pack.memory, 1);
    if (age > 1 || !centres.has(report.squad)) continue;
    const at = toScreen(report);
    const chosen = report.squad === moment.selected?.squad;
    // A line to every report would hide the fight, so draw lines only for the selected squad or when there are few.
    if (chosen || (!moment.selected && moment.reports.length <= 6)) {
      connect(pen, { ...strokes.report, alpha: 0.8 - 0.6 * age }, centres.get(report.squad), at);
    }
    drawReport(pen, at, age);
    if (chosen) label(`${secondsText(moment.t - report.seenAt)} old`, { x: at.x, y: at.y + 22 }, "accent");
  }
}

/** @param {Pen} pen @param {Point} from @param {Point} to */
function drawIntent(pen, from, to) {
  const angle = Math.atan2(from.y - to.y, from.x - to.x);
  const barb = (/** @type {number} */ turn) => ({
    x: to.x + 7 * Math.cos(angle + turn),
    y: to.y + 7 * Math.sin(angle + turn),
  });
  if (Math.hypot(from.x - to.x, from.y - to.y) < 10) return;
  line(pen, strokes.intent, from, to);
  line(pen, { ...strokes.intent, dash: [] }, barb(0.45), to, barb(-0.45));
}

/**
 * Draws every enemy's intent, or only the selected enemy's if the layer is hidden.
 * @param {Drawing} drawing
 */
function drawIntents({ pen, moment, layout }) {
  for (const enemy of moment.enemies) {
    if (enemy.goal < 0 || (view.hidden.has("intents") && enemy !== moment.selected)) continue;
    if (enemy.goalX === enemy.x && enemy.goalZ === enemy.z) continue; // an enemy at its goal needs no arrow
    drawIntent(pen, pointOf(layout, enemy), toScreen({ x: enemy.goalX, z: enemy.goalZ }));
  }
}

/**
 * The region to which the selected enemy's squad is assigned.
 * @param {Drawing} drawing
 */
function drawAssignment({ pen, moment, label }) {
  const squad = moment.squads.find(({ id }) => id === moment.selected?.squad);
  if (!squad || squad.objective < 0) return;
  const at = toScreen({ x: squad.regionX, z: squad.regionZ });
  const half = Math.max((pack.region * camera.scale) / 2, 4);
  stroke(pen, { colour: "ink", alpha: 0.5 }, () => pen.rect(at.x - half, at.y - half, 2 * half, 2 * half));
  label(`squad ${squad.id}: ${about.objectives[squad.objective]}`, { x: at.x, y: at.y - half - 8 }, "dim");
}

/** @param {Drawing} drawing */
function drawAttacks({ pen, moment, layout }) {
  for (const enemy of moment.enemies) {
    if (enemy.attackedAt < 0 || moment.t - enemy.attackedAt > attackShown) continue;
    connect(pen, strokes.attack, pointOf(layout, enemy), layout.players.get(enemy.victim));
  }
}
