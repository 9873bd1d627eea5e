// @ts-check
// Where things go on the map so that none hides another.

/**
 * @typedef {{players: Map<number, Point>, enemies: Map<number, Point>, piles: {at: Point, count: number}[],
 *   size: number}} Layout Players by index and enemies by id; `size` is an enemy's radius.
 * @typedef {(text: string, at: Point, colourName: string) => void} Labeller
 */

/**
 * Bodies on the same spot are spread round it in a spiral. If the host never moves an enemy, as in a witness, bodies
 * that only overlap at this zoom are spread out too.
 * @param {Moment} moment @returns {Layout}
 */
function layOut(moment) {
  const crowded = moment.enemies.length > 150;
  const size = clamp(camera.scale * 60, crowded ? 2.5 : 5, about.moved ? 9 : 6);
  const near = about.moved ? 0.5 : 18 / camera.scale;
  const goldenAngle = Math.PI * (3 - Math.sqrt(5));
  /** @type {Map<string, {place: Place, at: Point, count: number, room: number}>} */
  const spots = new Map();
  const spotFor = (/** @type {Place} */ place, /** @type {number} */ radius) => {
    const key = `${Math.round(place.x / near)} ${Math.round(place.z / near)}`;
    const close = (/** @type {{place: Place}} */ spot) =>
      Math.hypot(spot.place.x - place.x, spot.place.z - place.z) < near;
    const spot = spots.get(key) ?? (about.moved || crowded ? undefined : [...spots.values()].find(close));
    if (!spot) {
      spots.set(key, { place, at: toScreen(place), count: 1, room: 2.5 * radius ** 2 });
      return toScreen(place);
    }
    const distance = 1.25 * Math.sqrt(spot.room + radius ** 2 / 2);
    const angle = spot.count++ * goldenAngle;
    spot.room += radius ** 2;
    return { x: spot.at.x + distance * Math.cos(angle), y: spot.at.y + distance * Math.sin(angle) };
  };
  const radiusOf = (/** @type {Enemy} */ enemy) => size * (isBoss(enemy) ? 2.8 : about.moved ? 1.5 : 2.2);
  const players = new Map(moment.players.map((player) => [player.playerIndex, spotFor(player, 9)]));
  const enemies = new Map(moment.enemies.map((enemy) => [enemy.id, spotFor(enemy, radiusOf(enemy))]));
  const piles = [...spots.values()]
    .filter((spot) => spot.count > 3)
    .map(({ at, count, room }) => ({ at: { x: at.x, y: at.y - 1.25 * Math.sqrt(room) - 18 }, count }));
  return { players, enemies, piles, size };
}

/** Collects labels, to be drawn over everything else. A label that would overlap an earlier label is left out. */
function labelSheet() {
  /** @type {Parameters<Labeller>[]} */
  const labels = [];
  /** @type {Labeller} */
  const add = (text, at, colourName) => void labels.push([shortened(text, 32), at, colourName]);
  const draw = (/** @type {Pen} */ pen) => {
    /** @type {{at: Point, half: number}[]} */
    const taken = [];
    for (const [text, at, colourName] of labels) {
      const half = pen.measureText(text).width / 2 + 3;
      if (taken.some((old) => Math.abs(old.at.x - at.x) < old.half + half && Math.abs(old.at.y - at.y) < 14)) continue;
      taken.push({ at, half });
      fill(pen, "card", 0.75, () => pen.rect(at.x - half, at.y - 7, 2 * half, 14));
      write(pen, text, at, colourName);
    }
  };
  return { add, draw };
}
