// Commands for encounters, boss phases, summons, rests, rations and series of repeats.
#include "commands.hpp"
#include "properties/monitors/restated_rules.hpp"
#include "rules/additions.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_clearing_rounds = 4; ///< each kills one generation of descendants
constexpr Int most_in_a_series = 8;

void await_window_end(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (world.boss_entry) advance_to_one_of(run, {world.boss_entry->at + boss_of(world)->entry_burst.window}, random);
}

/// Usually an enemy that may summon. Absent if none lives.
std::optional<EnemyId> some_summoner(const World& world, Random& random) {
  const bool anyone = random.one_in(12);
  std::vector<EnemyId> able;
  for (const auto* enemies : {&world.ordinary, &world.family}) {
    for (const LivingEnemy& enemy : *enemies) {
      if (anyone || !world.pack->kinds[enemy.kind].summons.empty()) able.push_back(enemy.id);
    }
  }
  return able.empty() ? std::nullopt : std::optional(random.among(able));
}

/// The entry window denies summons after the boss's death too. Only a summoner outside its family can show that.
void sometimes_outlive_the_boss(MonitoredRun& run, Random& random) {
  const auto may_summon = [&](const LivingEnemy& enemy) { return !run.pack().kinds[enemy.kind].summons.empty(); };
  if (run.world().boss_entry || std::ranges::none_of(run.world().ordinary, may_summon) || random.one_in(2)) return;
  enter_boss(run, random);
  kill_boss_family(run, random);
}

/// Advances to about a moment at which the answer to a summon of the template could change.
void await_other_answer(MonitoredRun& run, const Template& group, Random& random) {
  const World& world = run.world();
  if (entry_window_is_open(world)) return await_window_end(run, random);
  std::vector<Millis> moments{group.when.time.min};
  add_stage_time_edges(world, group.when, moments);
  if (group.ration) moments.push_back(world.rations[index_of(*group.ration)].cools_until.max);
  advance_to_one_of(run, std::move(moments), random);
}

/// Rolls for a choice of the director's that is on offer, if the first that it tries is.
Rolls some_choice(const World& world, const Director& director, Random& random) {
  const Mode mode = random.either({Mode::single, Mode::single, Mode::premade, Mode::procedural});
  const Choice choice{mode, random.below(std::max<std::size_t>(choices_in(active_profile(world, director), mode), 1))};
  if (!can_be_drawn(world, director, choice, Certainty::surely)) return {};
  return {.mode = mode, .choice = static_cast<Int>(choice.index)};
}

} // namespace

bool has_directing(const Pack& pack) {
  const Additions used = additions_of(pack);
  return !used.empty() && used.back() >= Addition::alongside;
}

bool has_encounters(const Pack& pack) {
  return std::ranges::any_of(pack.stages, [](const Stage& stage) { return !stage.encounters.empty(); });
}

bool has_boss_phases(const Pack& pack) {
  return std::ranges::any_of(pack.stages, [](const Stage& stage) { return stage.boss && !stage.boss->phases.empty(); });
}

bool has_summons(const Pack& pack) {
  return std::ranges::any_of(pack.kinds, [](const Kind& kind) { return !kind.summons.empty(); });
}

void visit_an_encounter(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (world.encounter_started.empty()) return;
  const std::size_t index = random.below(world.encounter_started.size());
  const Encounter& encounter = run.pack().stages[world.stage.value()].encounters[index];
  if (!world.encounter_started[index]) {
    if (encounter.anchor && !world.party.empty()) {
      input::Party party{world.party};
      const Int distance = encounter.near.value_or(Length{0}).value + random.between(-1, 1);
      random.among(party.players).pos = moved(run.pack().anchors[*encounter.anchor].pos, &Position::x, distance);
      run.play(std::move(party));
    }
    const Millis due = std::max(
        {world.stage_started_at + std::max(encounter.at, encounter.when.stage_time.min), encounter.when.time.min});
    advance_to(run, due + Millis{random.between(-1, 1)}, random);
  }
  const DirectorId id = encounter_director(index);
  if (const Director* running = find_director(world, id)) advance_to(run, running->interval.due.max, random);
  const Director* running = find_director(world, id);
  if (running == nullptr) return;
  // What it has just bought is often still pending at its end, at a change of phase or at boss entry.
  if (encounter.lasts && random.one_in(2))
    return advance_to_one_of(run, {running->started_at + *encounter.lasts}, random);
  random.either({place_next_group, await_pacing, enter_boss})(run, random);
}

void change_boss_phase(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Boss* boss = boss_of(world);
  input::BossPhase change{world.stage_number + (random.one_in(12) ? random.either<Int>({-1, 1}) : 0)};
  if (boss != nullptr && !boss->phases.empty() && !random.one_in(12)) {
    change.phase = random.among(boss->phases).name;
    if (!random.one_in(8)) enter_boss(run, random);
    if (random.one_in(2)) random.either({await_opportunity, await_window_end})(run, random);
  }
  if (was_ignored(run.play(std::move(change)))) return;
  if (random.one_in(2)) random.either({await_opportunity, await_window_end})(run, random);
  place_next_group(run, random);
}

void summon(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Pack& pack = run.pack();
  sometimes_outlive_the_boss(run, random);
  std::optional<EnemyId> summoner = some_summoner(world, random);
  if (!summoner && random.one_in(2)) {
    enter_boss(run, random);
    summoner = some_summoner(world, random);
  }
  auto premade = static_cast<TemplateId>(random.below(pack.templates.size()));
  if (summoner) {
    const std::vector<TemplateId>& listed = pack.kinds[find_enemy(world, *summoner)->kind].summons;
    if (!listed.empty() && !random.one_in(8)) premade = random.among(listed);
  }
  const input::Summon asked{summoner.value_or(world.last_enemy), random.one_in(16) ? "" : pack.templates[premade].name};
  for (Int tries = random.between(1, 4); tries > 0; --tries) {
    if (was_ignored(run.play(asked))) return;
    if (random.one_in(2) && !world.queue.empty()) place_next_group(run, random);
    if (!random.one_in(3)) await_other_answer(run, pack.templates[premade], random);
  }
}

void clear_and_rest(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (!world.queue.empty() || world.ordinary.empty()) place_next_group(run, random);
  for (Int round = 0; round < most_clearing_rounds && !world.ordinary.empty(); ++round) kill_many(run, random);
  if (random.one_in(2)) await_opportunity(run, random);
  const Director& director = some_director(world, random);
  if (!director.profile || !world.cleared_at) return;
  advance_to_one_of(run, {*world.cleared_at + active_profile(world, director).rest}, random);
}

void await_ration(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Director& director = some_director(world, random);
  if (!director.profile) return;
  std::vector<Choice> rationed;
  for (const Mode mode : all_modes) {
    if (active_profile(world, director).modes[index_of(mode)].value == 0) continue;
    for (std::size_t index = 0; index < choices_in(active_profile(world, director), mode); ++index) {
      if (ration_for(world, director, {mode, index})) rationed.push_back({mode, index});
    }
  }
  if (rationed.empty()) return;
  const Choice choice = random.among(rationed);
  const When& when = when_of(world, director, choice);
  const Millis ready = std::max({world.rations[index_of(ration_for(world, director, choice).value())].cools_until.max,
                                 when.time.min, world.stage_started_at + when.stage_time.min});
  const Millis moment = std::max(ready - Millis{random.between(0, 1)}, director.interval.due.max);
  const Rolls rolls = rolls_of(director.id, {.mode = choice.mode, .choice = static_cast<Int>(choice.index)});
  run.play(input::Advance{std::max(moment - world.now, Millis{1})},
           random.one_in(4) ? std::nullopt : std::optional(rolls));
}

// Each opportunity has a rolled choice, so the monitors can tell a fresh draw from a repeat.
void roll_a_series(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (random.one_in(2)) hitch(run, random);
  const DirectorId id = some_director(world, random).id;
  for (Int round = random.between(2, most_in_a_series); round > 0; --round) {
    const Director* director = find_director(world, id);
    if (director == nullptr || !director->profile) return;
    const input::Advance advance{std::max(director->interval.due.max - world.now, Millis{1})};
    run.play(advance, rolls_of(id, some_choice(world, *director, random)));
    if (random.one_in(3)) random.either({place, kill})(run, random);
  }
}

} // namespace muster::properties
