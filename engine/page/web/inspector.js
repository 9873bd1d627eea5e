// @ts-check
// The words around the map: the phase, the clock, the selected enemy and the stage's cues.

/** @param {Moment} moment @param {Enemy} enemy */
function intentText(moment, enemy) {
  const ally = moment.enemies.find(({ id }) => id === enemy.ally);
  const player = enemy.intentPlayer;
  const whom = ally ? `, with ${enemyName(ally)}` : player >= 0 ? `, for ${playerName(player)}` : "";
  const deadline = enemy.until > moment.t ? `, ${secondsText(enemy.until - moment.t)} more at most` : "";
  return `intent: ${spaced(about.goals[enemy.goal])}${whom}${deadline}`;
}

/** @param {Moment} moment @param {Enemy} enemy */
function factsOf(moment, enemy) {
  const kind = pack.kinds[enemy.kind];
  const squad = moment.squads.find(({ id }) => id === enemy.squad);
  const duty = [about.objectives[squad?.objective ?? -1], about.states[squad?.state ?? -1]].filter(Boolean).map(spaced);
  const facts = [
    `${kind.elite ? "elite " : ""}${pack.roles[kind.role]}, born at ${clockText(enemy.bornAt, 1)}` +
      ` (${about.sources[enemy.source]})`,
    [`squad ${enemy.squad}`, ...duty].join(", "),
  ];
  if (enemy.summoner >= 0) facts.push(`summoned by ${pack.kinds[enemy.summonerKind].name} #${enemy.summoner}`);
  if (enemy.buyer >= 0 && lanes.length > 1) facts.push(`bought by ${pack.profiles[enemy.buyer].name}`);
  if (moment.t < enemy.readyAt) facts.push(`may attack in ${secondsText(enemy.readyAt - moment.t)}`);
  if (enemy.goal >= 0) facts.push(intentText(moment, enemy));
  if (enemy.sees) facts.push("has a player in sight");
  if (enemy.attackedAt >= 0) facts.push(`attacked ${playerName(enemy.victim)} at ${clockText(enemy.attackedAt, 1)}`);
  for (const { id, to } of moment.ties) if (id === enemy.id) facts.push(`cooperates with squad ${to}`);
  for (const { id, to } of moment.supports) {
    if (id === enemy.id) facts.push(`supports #${to}`);
    if (to === enemy.id) facts.push(`supported by #${id}`);
  }
  for (const report of moment.reports.filter((report) => report.squad === enemy.squad)) {
    const age = secondsText(moment.t - report.seenAt);
    facts.push(`squad's report: #${report.observer} saw ${playerName(report.playerIndex)}, ${age} ago`);
  }
  return facts;
}

/**
 * Fills a note on the map, or hides the note if there are no facts.
 * @param {string} id @param {string} title @param {string[]} facts
 */
function showNote(id, title, facts) {
  byId(id).hidden = facts.length === 0;
  if (byId(id).textContent === title + facts.join("")) return;
  byId(id).replaceChildren(element("h2", "", title), ...facts.map((fact) => element("div", "", fact)));
}

/** Moves the notes to the other side of the map if they would cover the selected enemy. Call it after `drawMap`. */
function placeNotes() {
  const [notes, at] = [byId("notes"), drawnLayout.enemies.get(view.selected)];
  if (!at) return;
  const { offsetLeft: left, offsetWidth: width, offsetTop: top, offsetHeight: height } = notes;
  const room = 30;
  if (at.x > left - room && at.x < left + width + room && at.y < top + height + room) {
    notes.classList.toggle("left", at.x > camera.width / 2);
  }
}

/** @param {Moment} moment */
function showWords(moment) {
  const { stage, stageNumber, profile, boss, line } = moment.figures;
  const brief = (/** @type {string} */ name) => shortened(name, 28);
  const asOf = asOfText(moment) ? [asOfText(moment)] : [];
  const asOfPhase = recording.exactPhases ? [] : asOf;
  const where = stage < 0 ? "no stage" : `stage ${stageNumber}: ${brief(pack.stages[stage].name)}`;
  const what = profile < 0 ? "no profile" : `profile ${brief(pack.profiles[profile].name)}`;
  const bossPhase = bossPhaseName(moment.figures);
  const fight = bossPhase === undefined ? "boss fight" : `boss fight: ${brief(bossPhase)}`;
  byId("phase").textContent = [where, what, ...(boss > 0 ? [fight] : []), ...asOfPhase].join(" · ");
  byId("clock").replaceChildren(element("b", "", clockText(moment.t, view.steps ? 3 : 1)),
                                element("span", "dim", ` · line ${line}`));

  const enemy = moment.selected;
  showNote("inspector", enemy ? enemyName(enemy) : "", enemy ? [...factsOf(moment, enemy), ...asOf] : []);
  const cues = view.hidden.has("cues") ? [] : pack.stages[stage]?.cues ?? [];
  showNote("cues", ["Cues", ...asOfPhase].join(" "), cues.map((id) => {
    const fired = moment.cues.find((cue) => cue.id === id);
    return `${pack.cues[id].name}: ${fired ? `fired at ${clockText(fired.value, 0)}` : "waiting"}`;
  }));
}
