#include "peak_problem.hpp"

#include "solver/model/kills.hpp"
#include "solver/model/summons.hpp"

namespace muster::solver {
namespace {

Millis horizon_of(const PeakProblem& problem, const ClassOf& class_of) {
  Millis horizon;
  const auto note = [&](const Window& window) {
    if (window.time.max < limits::run_time) horizon = greatest(horizon, window.time.max + Millis{1});
  };
  for (const Supplier& supplier : problem.suppliers) {
    const DirectorModel& director = *supplier.director;
    if (!endless(director.earnings)) horizon = greatest(horizon, director.earnings.rows.back().from);
    for (const Offer& offer : distinct_offers(problem.pack, director, class_of)) note(offer.window);
    if (supplier.encounter != nullptr && problem.stage.boss) note(supplier.encounter->window);
  }
  return horizon;
}

/// Lists the suppliers, but not yet what they bring. Gives for each whether it can add to the answer.
std::vector<bool> add_suppliers(PeakProblem& problem) {
  const StageModel& stage = problem.stage;
  std::vector<bool> matters;
  const auto add_one = [&](std::vector<std::size_t>& list, Supplier supplier, bool may_add) {
    list.push_back(problem.suppliers.size());
    problem.suppliers.push_back(std::move(supplier));
    matters.push_back(may_add);
  };
  for (std::size_t index = 0; index < problem.counted.size(); ++index) {
    bool may_add = problem.counted[index];
    for (std::size_t to = 0; to < problem.counted.size(); ++to)
      may_add = may_add || (problem.counted[to] && leads_to(stage, index, to));
    problem.own.emplace_back();
    for (const DirectorModel* director : directors_in(stage, stage.phases[index])) {
      if (!encounter_of(director->id)) add_one(problem.own.back(), {director}, may_add);
    }
  }
  for (const EncounterModel& encounter : stage.encounters) {
    for (const DirectorModel& director : encounter.directors)
      add_one(problem.encounters, {&director, {}, &encounter}, true);
  }
  for (const SummonWindow& summon : stage.summons) {
    problem.summoners.push_back(std::make_shared<DirectorModel>(as_director(problem.pack, stage, summon)));
    add_one(problem.summons, {problem.summoners.back().get(), {}, nullptr, &summon}, true);
  }
  return matters;
}

Tuning<Int> tuning_in(const PeakProblem& problem, std::size_t phase) {
  return tuning_of(problem.pack, problem.stage.phases[phase]);
}

Int total(const Counts& counts, auto figure) {
  Int sum = 0;
  for (const auto& [kind_class, count] : counts) sum += count * figure(kind_class);
  return sum;
}

PopulationState<Int> population_of(const PeakProblem& problem, const Occupancy& occupancy) {
  PopulationState<Int> population;
  population.living.slots =
      total(occupancy.ordinary, [&](ClassId kind_class) { return problem.classes.all[kind_class].kind->slots; });
  population.boss.slots =
      total(occupancy.boss, [&](ClassId kind_class) { return problem.classes.all[kind_class].kind->peak; });
  return population;
}

/// For each `max_alive` rule, how many it counts.
Counts counted_in(const PeakProblem& problem, const Occupancy& occupancy) {
  Counts counted;
  for (const Counts* counts : {&occupancy.ordinary, &occupancy.boss}) {
    for (const auto& [kind_class, count] : *counts) {
      for (const std::size_t rule : problem.classes.all[kind_class].kind->max_alive) add(counted, rule, count);
    }
  }
  return counted;
}

/// The occupancy's spare kills, after those that the window needs. It is negative if there are too few.
Int spare_kills(const PeakProblem& problem, const Occupancy& occupancy, const Window& window) {
  const Int needed = problem.kills ? kills_needed(problem.pack, problem.kills->meter, window.meters,
                                                  problem.stage.setting.stage_number.max)
                                   : 0;
  if (needed == 0) return countless;
  const auto one = [](ClassId /*kind_class*/) { return 1; };
  return occupancy.kills - total(occupancy.ordinary, one) - total(occupancy.boss, one) - needed;
}

/// The first advance at which the window's kills can have been made. Each birth after it gives a kill that is spare.
std::optional<Millis> killed_enough_at(const PeakProblem& problem, const PeakState& state, const Window& window) {
  const Int spare = spare_kills(problem, state.occupancy, window);
  if (spare < 0) return std::nullopt;
  if (spare == countless) return Millis{0};
  const Int later_births = spare + total(state.occupancy.ordinary, [](ClassId /*kind_class*/) { return 1; });
  const Millis stagger = problem.pack.arrival.stagger;
  if (later_births >= state.timing.next_birth.value / stagger.value) return Millis{0};
  return state.timing.next_birth - stagger * (later_births + 1) + Millis{1};
}

void add_deaths(const PeakProblem& problem, Occupancy& occupancy, KindId kind, Int count) {
  if (problem.kills)
    occupancy.kills = std::min(occupancy.kills + count * problem.kills->deaths[index_of(kind)], problem.kills->plenty);
}

void start_phase(const PeakProblem& problem, PeakState& state, std::size_t phase, Millis time) {
  state.timing = after_starting(problem, std::move(state.timing), state.occupancy.phase, phase, time);
  state.occupancy.phase = phase;
  if (problem.kills && resets(problem.pack, problem.stage.phases[phase], problem.kills->meter))
    state.occupancy.kills = std::min(state.occupancy.kills, problem.kills->in_store);
}

/// The host may take an exit, and is never made to.
void for_each_exit(const PeakProblem& problem, const PeakState& from,
                   const std::function<void(PeakMove, PeakState)>& visit) {
  const StagePhase& phase = problem.stage.phases[from.occupancy.phase];
  const std::vector<Exit>& exits = phase.exits;
  for (std::size_t index = 0; index < exits.size(); ++index) {
    const Exit& exit = exits[index];
    const Millis time =
        greatest(settled_at(problem, from.timing) + delay_of_exits(phase), due_at(exit, from.timing.started));
    if (time > exit.window.time.max || spare_kills(problem, from.occupancy, exit.window) < 0) continue;
    PeakState next = from;
    if (problem.kills && resets(problem.pack, problem.stage.phases[exit.phase], problem.kills->meter)) {
      next.occupancy.kills -=
          kills_needed(problem.pack, problem.kills->meter, exit.window.meters, problem.stage.setting.stage_number.max);
    }
    start_phase(problem, next, exit.phase, time);
    visit({PeakMove::Verb::take_exit, index}, std::move(next));
  }
}

bool has_resets(const PeakProblem& problem) {
  const std::vector<StagePhase>& phases = problem.stage.phases;
  const auto resets_it = [&](const StagePhase& phase) { return resets(problem.pack, phase, problem.kills->meter); };
  return problem.kills && (phases.size() > 1 || !phases.front().exits.empty()) &&
         std::ranges::any_of(phases, resets_it);
}

void owe(const PeakProblem& problem, Occupancy& occupancy, std::size_t cue, ClassId kind_class, Int count) {
  if (problem.matters[kind_class] || problem.kills)
    add(occupancy.owed, cue * problem.classes.all.size() + kind_class, count);
}

/// A cue's members come one at a time, in any order. If the cue can sleep, a member may have split before it slept, and
/// the cue then owes its children.
void for_each_release(const PeakProblem& problem, const PeakState& from,
                      const std::function<void(PeakMove, PeakState)>& visit) {
  if (from.occupancy.owed.empty() || !from.occupancy.boss.empty()) return;
  Room room = cue_room_in(population_of(problem, from.occupancy), tuning_in(problem, from.occupancy.phase), {});
  room.taken = counted_in(problem, from.occupancy);
  for (const auto& [index, count] : from.occupancy.owed) {
    const std::size_t cue = index / problem.classes.all.size();
    const ClassId id = index % problem.classes.all.size();
    const KindClass& kind_class = problem.classes.all[id];
    PeakState next = from;
    add(next.occupancy.owed, index, -1);
    if (problem.pack.cues[problem.stage.cues[cue].cue].sleep && !kind_class.children.empty()) {
      PeakState split = next;
      if (problem.kills) split.occupancy.kills = std::min(split.occupancy.kills + 1, problem.kills->plenty);
      for (const auto& [child, born] : kind_class.children) owe(problem, split.occupancy, cue, child, born);
      visit({PeakMove::Verb::split_asleep, index}, std::move(split));
    }
    // A cue stays fired, so its kills may have been made before the meter was last reset.
    const Window& window = problem.stage.cues[cue].window;
    const std::optional<Millis> ready = has_resets(problem) ? Millis{0} : killed_enough_at(problem, from, window);
    if (!ready || misfit_with(problem.pack, room, {}, *kind_class.kind)) continue;
    if (problem.matters[id]) add(next.occupancy.ordinary, id, 1);
    add_deaths(problem, next.occupancy, KindId{kind_class.kind - problem.pack.kinds.rows.data()}, 1);
    const Millis queued = greatest(greatest(from.timing.time, *ready), window.time.min);
    next.timing.next_birth = greatest(queued, from.timing.next_birth) + problem.pack.arrival.stagger;
    next.timing = simplified(problem, std::move(next.timing));
    visit({PeakMove::Verb::release, index}, std::move(next));
  }
}

/// `timed` gives the timing after a purchase that is made no sooner than some time. The limit is that of `limited_by`.
void for_each_group_of(const PeakProblem& problem, const PeakState& from, PeakMove move,
                       const DirectorModel& limited_by, auto timed,
                       const std::function<void(PeakMove, PeakState)>& visit) {
  const Supplier& supplier = problem.suppliers[move.supplier];
  const PopulationState<Int> population = population_of(problem, from.occupancy);
  const Int slots = slots_for_purchase(population, tuning_of(problem.pack, limited_by));
  // The bank is taken to be full here. `after_buying` then waits for the credits.
  Room room{supplier.director->room.credits, slots, counted_in(problem, from.occupancy)};
  for (move.index = 0; move.index < supplier.catalogue.purchases.size(); ++move.index) {
    const Purchase& purchase = supplier.catalogue.purchases[move.index];
    room.slots = std::min(slots, purchase.group.room - committed(population));
    if (misfit(problem.pack, room, purchase.group.demand)) continue;
    const std::optional<Millis> ready = killed_enough_at(problem, from, purchase.group.window);
    std::optional<Timing> timing = ready ? timed(purchase, *ready) : std::nullopt;
    if (!timing) continue;
    PeakState next{from.occupancy, std::move(*timing)};
    for (const auto& [kind_class, count] : purchase.gain) {
      if (problem.matters[kind_class]) add(next.occupancy.ordinary, kind_class, count);
    }
    for (const KindId kind : purchase.kept) add_deaths(problem, next.occupancy, kind, 1);
    visit(move, std::move(next));
  }
}

void for_each_purchase(const PeakProblem& problem, const PeakState& from,
                       const std::function<void(PeakMove, PeakState)>& visit) {
  for (std::size_t index = 0; index < from.timing.purses.size(); ++index) {
    const PurseTiming& purse = from.timing.purses[index];
    const Supplier& supplier = problem.suppliers[purse.supplier];
    std::optional<Millis> started = Millis{0};
    if (supplier.encounter != nullptr) {
      if (purse.is_over || !from.occupancy.boss.empty()) continue;
      // As for a cue, its kills may have been made before the meter was last reset.
      if (!has_resets(problem)) started = killed_enough_at(problem, from, supplier.encounter->window);
    }
    if (!started) continue;
    const auto timed = [&](const Purchase& purchase, Millis ready) {
      return after_buying(problem, from.timing, index, purchase, greatest(ready, *started));
    };
    for_each_group_of(problem, from, {PeakMove::Verb::buy, 0, purse.supplier}, *supplier.director, timed, visit);
  }
}

void for_each_summon(const PeakProblem& problem, const PeakState& from,
                     const std::function<void(PeakMove, PeakState)>& visit) {
  const StagePhase& phase = problem.stage.phases[from.occupancy.phase];
  for (const std::size_t supplier : problem.summons) {
    const auto summons_it = [&](const Counts::value_type& some) {
      return std::ranges::binary_search(problem.classes.all[some.first].kind->summons,
                                        problem.suppliers[supplier].summon->premade);
    };
    if (std::ranges::none_of(from.occupancy.ordinary, summons_it) &&
        std::ranges::none_of(from.occupancy.boss, summons_it))
      continue;
    const Millis allowed = phase.part == StagePart::explore
                               ? Millis{0}
                               : from.timing.entered + problem.stage.boss->entry_burst.window + Millis{1};
    const auto timed = [&](const Purchase& purchase, Millis ready) {
      // Unlike a purchase, a summon can follow a kill in the same millisecond.
      return after_summoning(problem, from.timing, purchase, greatest(ready - Millis{1}, allowed));
    };
    for_each_group_of(problem, from, {PeakMove::Verb::summon, 0, supplier}, phase, timed, visit);
  }
}

PeakState after_killing(const PeakProblem& problem, PeakState state, ClassId parent) {
  add(state.occupancy.ordinary, parent, -1);
  PopulationState<Int> population = population_of(problem, state.occupancy);
  const Tuning<Int> tuning = tuning_in(problem, state.occupancy.phase);
  for (const auto& [child, wanted] : problem.classes.all[parent].children) {
    const Int born = descendants_born(population, tuning, problem.pack.population.descendants, wanted);
    population = add_descendants<Int>(population, {born, born * problem.classes.all[child].kind->slots});
    if (problem.matters[child]) add(state.occupancy.ordinary, child, born);
  }
  return state;
}

void count_kills(PeakProblem& problem, MeterId meter) {
  const Pack& pack = problem.pack;
  const KindClasses& classes = problem.classes;
  const StageModel& stage = problem.stage;
  // Whoever is summoned can be killed, so every summoner matters.
  for (ClassId id = 0; id < classes.yield.size(); ++id) {
    const KindClass& one = classes.all[id];
    problem.matters[id] =
        problem.matters[id] || !one.kind->summons.empty() ||
        std::ranges::any_of(one.children, [&](const auto& child) -> bool { return problem.matters[child.first]; });
  }
  KillCount& kills = problem.kills.emplace(KillCount{meter, family_deaths(pack)});
  kills.in_store = most_deaths_in_store(pack, kills.deaths);
  if (stage.boss) kills.in_store += stage.boss->count * kills.deaths[index_of(stage.boss->kind)];
  kills.plenty = most_kills_needed(pack, stage, kills.meter) + kills.in_store;
}

} // namespace

PeakProblem peak_problem(const Pack& pack, const KindClasses& classes, const StageModel& stage,
                         std::optional<ProfileId> profile, bool timed, std::optional<MeterId> counted_meter) {
  PeakProblem problem{pack, classes, stage};
  for (const StagePhase& phase : stage.phases)
    problem.counted.push_back(!profile || can_run_in(stage, phase, *profile));
  while (!has_successors(stage) && !problem.counted.empty() && !problem.counted.back()) problem.counted.pop_back();

  const std::vector<bool> matters = add_suppliers(problem);
  const ClassOf class_of = [&](KindId kind) { return classes.of_kind[index_of(kind)]; };
  problem.horizon = timed ? limits::run_time + Millis{1} : horizon_of(problem, class_of);
  std::vector<Int> worth = classes.yield;
  for (ClassId id = 0; id < worth.size(); ++id) worth[id] = std::max<Int>(worth[id], classes.matters[id] ? 1 : 0);
  problem.matters = classes.matters;
  if (counted_meter) {
    count_kills(problem, *counted_meter);
    for (Int& each : worth) each += 1;
  }
  const bool counts_purchases =
      std::ranges::any_of(pack.rations, [](const Ration& one) { return one.max_times.has_value(); });
  for (std::size_t index = 0; index < matters.size(); ++index) {
    Supplier& supplier = problem.suppliers[index];
    const bool at_leisure = problem.horizon == Millis{0} && !supplier.director->lasts && !counts_purchases;
    if (matters[index])
      supplier.catalogue =
          catalogue_of(pack, *supplier.director, class_of, worth, at_leisure ? Sizes::smallest : Sizes::all);
    if (!counted_meter) continue;
    // `killed_enough_at` counts back from the last birth, a stagger at a time.
    for (Purchase& purchase : supplier.catalogue.purchases) purchase.delay = {};
  }
  return problem;
}

Int rough_peak(const Pack& pack, const KindClasses& classes, const StageModel& stage) {
  if (pack.kinds.empty()) return 0;
  const Population& population = pack.population;
  Int slots = stage.cues.empty() ? 0 : ordinary_slots(pack, stage.setting.stage);
  for (const DirectorModel* director : directors_of(stage)) slots = std::max(slots, director->room.slots);
  // Under `reserve` a family has taken all its slots from the start.
  Int ordinary = population.descendants == Descendants::reserve ? slots : slots * std::ranges::max(classes.yield);
  if (population.descendants == Descendants::if_room)
    ordinary = std::min(ordinary, ordinary_slots(pack, stage.setting.stage));
  return ordinary + (stage.boss ? yield_of(classes, *stage.boss) : 0);
}

bool counts_fight(const PeakProblem& problem) {
  for (std::size_t phase = 0; phase < problem.counted.size(); ++phase) {
    if (problem.counted[phase] && problem.stage.phases[phase].part == StagePart::fight) return true;
  }
  return false;
}

PeakState first_state(const PeakProblem& problem, std::size_t phase) {
  PeakState state{{}, first_timing(problem)};
  for (std::size_t cue = 0; cue < problem.stage.cues.size(); ++cue) {
    for (const KindCount& member : releasable(problem.pack, problem.pack.cues[problem.stage.cues[cue].cue]))
      owe(problem, state.occupancy, cue, problem.classes.of_kind[index_of(member.kind)], member.count);
  }
  start_phase(problem, state, phase, phase == 0 ? Millis{0} : ways_in(problem.stage)[phase]->soonest);
  return state;
}

void for_each_move(const PeakProblem& problem, const PeakState& from,
                   const std::function<void(PeakMove, PeakState)>& visit) {
  using Verb = PeakMove::Verb;
  const auto goes_on_to = [&](StagePart part) { return problem.stage.boss && index_of(part) < problem.counted.size(); };
  for (const auto& [kind_class, count] : from.occupancy.ordinary) {
    if (!problem.classes.all[kind_class].children.empty())
      visit({Verb::kill, kind_class}, after_killing(problem, from, kind_class));
    // Only a descendant or one who has summoned is worth retiring: any other could have been left out of what was kept.
    if (!problem.classes.descends[kind_class] && !problem.kills &&
        problem.classes.all[kind_class].kind->summons.empty())
      continue;
    PeakState next = from;
    add(next.occupancy.ordinary, kind_class, -1);
    visit({Verb::retire, kind_class}, std::move(next));
  }
  for (const auto& [kind_class, count] : from.occupancy.boss) {
    PeakState next = from;
    add(next.occupancy.boss, kind_class, -1);
    for (const auto& [child, born] : problem.classes.all[kind_class].children) add(next.occupancy.boss, child, born);
    if (next.occupancy.boss.empty() && !goes_on_to(StagePart::aftermath)) continue;
    if (next.occupancy.boss.empty())
      start_phase(problem, next, index_of(StagePart::aftermath), settled_at(problem, from.timing));
    visit({Verb::kill_boss, kind_class}, std::move(next));
  }
  if (problem.stage.phases[from.occupancy.phase].part == StagePart::explore && goes_on_to(StagePart::fight)) {
    PeakState next = from;
    add(next.occupancy.boss, problem.classes.of_kind[index_of(problem.stage.boss->kind)], problem.stage.boss->count);
    start_phase(problem, next, index_of(StagePart::fight), settled_at(problem, from.timing));
    add_deaths(problem, next.occupancy, problem.stage.boss->kind, problem.stage.boss->count);
    visit({Verb::enter_boss}, std::move(next));
  }
  for_each_exit(problem, from, visit);
  for_each_release(problem, from, visit);
  for_each_purchase(problem, from, visit);
  for_each_summon(problem, from, visit);
}

Int headcount(const PeakProblem& problem, const Occupancy& occupancy) {
  const auto counts = [&](ClassId kind_class) { return problem.classes.all[kind_class].counts; };
  return problem.counted[occupancy.phase] ? total(occupancy.ordinary, counts) + total(occupancy.boss, counts) : -1;
}

Int potential(const PeakProblem& problem, const Occupancy& occupancy) {
  const auto yield = [&](ClassId kind_class) { return problem.classes.yield[kind_class]; };
  const Int ordinary = total(occupancy.ordinary, yield);
  if (!counts_fight(problem)) return ordinary;
  const Boss& boss = *problem.stage.boss;
  return ordinary + (problem.stage.phases[occupancy.phase].part == StagePart::explore ? yield_of(problem.classes, boss)
                                                                                      : total(occupancy.boss, yield));
}

} // namespace muster::solver
