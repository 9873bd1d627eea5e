// @ts-check
// The stage from above.

const layers = ["squads", "links", "reports", "intents", "attacks", "ring"];

/**
 * The layout last drawn, used to find what a click hit.
 * @type {Layout}
 */
let drawnLayout = { players: new Map(), enemies: new Map(), piles: [], size: 5 };

/** @param {Drawing} drawing */
function drawRings({ pen, moment }) {
  for (const player of moment.players.filter(({ alive }) => alive)) {
    for (const radius of pack.ring) circle(pen, strokes.ring, toScreen(player), radius * camera.scale);
  }
}

/** @param {Drawing} drawing */
function drawBodies({ pen, moment, layout, label }) {
  for (const death of moment.deaths) {
    const left = 1 - (moment.t - death.at) / about.deathShown;
    if (left > 0) drawDeath(pen, toScreen(death), pack.kinds[death.kind].role, left);
  }
  for (const enemy of moment.enemies) {
    const { role, elite } = pack.kinds[enemy.kind];
    const at = pointOf(layout, enemy);
    const waiting = moment.t < enemy.readyAt ? (enemy.readyAt - moment.t) / (enemy.readyAt - enemy.bornAt) : 0;
    drawEnemy(pen, at, layout.size, { role, elite, boss: isBoss(enemy), waiting });
    const reach = layout.size * (isBoss(enemy) ? 2.5 : 1.4);
    if (enemy === moment.selected) {
      const half = reach + 7;
      stroke(pen, { colour: "ink", width: 1.5 }, () => pen.rect(at.x - half, at.y - half, 2 * half, 2 * half));
    }
    if (isBoss(enemy)) label(pack.kinds[enemy.kind].name, { x: at.x, y: at.y + reach + 12 }, "ink");
  }
  for (const player of moment.players) {
    const at = layout.players.get(player.playerIndex) ?? toScreen(player);
    drawPlayer(pen, at, about.playerIds[player.playerIndex], player.alive > 0, player.reachable > 0);
  }
}

/** @param {Moment} moment */
function drawMap(moment) {
  aimCamera(moment);
  const pen = freshPen(mapCanvas);
  const layout = (drawnLayout = layOut(moment));
  const members = squadPoints(moment, layout);
  const centres = new Map([...members].map(([squad, points]) => [squad, centreOf(points)]));
  const labels = labelSheet();
  const drawing = { pen, moment, layout, centres, label: labels.add };
  const shown = (/** @type {string} */ layer) => !view.hidden.has(layer);

  drawGround(pen);
  for (const pile of layout.piles) labels.add(`${pile.count} on this spot`, pile.at, "ink");
  drawSites(pen, moment, labels.add);
  if (shown("ring")) drawRings(drawing);
  if (shown("squads")) drawSquads(drawing, members);
  if (shown("reports")) drawReports(drawing);
  if (shown("links")) drawLinks(drawing);
  if (shown("attacks")) drawAttacks(drawing);
  drawAssignment(drawing);
  drawIntents(drawing);
  drawBodies(drawing);
  labels.draw(pen);
  drawScale(pen);
}

/**
 * The id of the nearest enemy within 16 pixels, or -1.
 * @param {Point} at
 */
function enemyAt(at) {
  let [nearest, least] = [-1, 16];
  for (const [id, { x, y }] of drawnLayout.enemies) {
    const distance = Math.hypot(x - at.x, y - at.y);
    if (distance < least) [nearest, least] = [id, distance];
  }
  return nearest;
}
