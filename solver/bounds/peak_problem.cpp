#include "peak_problem.hpp"
#include "solver/model/kills.hpp"

namespace muster::solver {
namespace {

Millis horizon_of(const Pack& pack, const KindClasses& classes, const std::vector<StagePhase>& phases) {
  Millis horizon;
  for (const StagePhase& phase : phases) {
    if (!endless(phase.earnings)) horizon = greatest(horizon, phase.earnings.rows.back().from);
    for (const Offer& offer :
         distinct_offers(pack, phase, [&](KindId kind) { return classes.of_kind[index_of(kind)]; })) {
      if (offer.window.time.max < limits::run_time) horizon = greatest(horizon, offer.window.time.max + Millis{1});
    }
  }
  return horizon;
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

Credits bank_at(const PeakProblem& problem, std::size_t phase, const Timing& timing, Millis time) {
  const Credits income = earned_between(problem.stage.phases[phase].earnings, timing.time, time);
  return least(timing.bank + income, tuning_in(problem, phase).ceiling);
}

/// Past the horizon the host can wait for anything, so all timings are alike, except for a bank that earns no more.
Timing simplified(const PeakProblem& problem, std::size_t phase, Timing timing) {
  if (timing.time < problem.horizon) return timing;
  return {problem.horizon,
          {},
          endless(problem.stage.phases[phase].earnings) ? tuning_in(problem, phase).ceiling : timing.bank,
          problem.horizon,
          {},
          {},
          timing.stay};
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

/// The purchase is made as soon as it can be, since buying later is never better.
std::optional<Timing> after_buying(const PeakProblem& problem, std::size_t phase, const Timing& timing,
                                   const Purchase& purchase, Millis not_before) {
  const StagePhase& active = problem.stage.phases[phase];
  const Arrival& arrival = problem.pack.arrival;
  const Range<Millis> open = purchase.group.window.time;
  const std::optional<Millis> affordable =
      time_to_earn(active.earnings, timing.time, purchase.group.demand.price.cost - timing.bank);
  const std::optional<Stay> stay = stay_after(problem.pack, active, timing.stay, purchase);
  if (!affordable || !stay) return std::nullopt;

  const Millis arriving = arrival.stagger * (std::ssize(purchase.kept) - 1) + purchase.delay;
  Millis time = greatest(*affordable, timing.due);
  time = greatest(greatest(time, open.min), greatest(not_before, timing.held));
  // The members of a cue can be held back for as long as it takes, so they make nobody expire.
  if (problem.stage.cues.empty()) time = greatest(time, timing.next_birth + arriving - arrival.expiry);
  if (time > open.max) return std::nullopt;
  const Millis last_birth = greatest(greatest(time, timing.next_birth), timing.held + Millis{1}) + arriving;
  return simplified(problem, phase,
                    {time,
                     last_birth + arrival.stagger,
                     bank_at(problem, phase, timing, time) - purchase.net,
                     next_opportunity(active, time),
                     timing.started,
                     {},
                     *stay});
}

/// A profile's start cancels what is pending, so `time` is not before the last birth.
void start_phase(const PeakProblem& problem, PeakState& state, std::size_t phase, Millis time) {
  const StagePhase& next = problem.stage.phases[phase];
  const std::optional<Millis> hold = hold_after_entry(problem.stage);
  const bool ends_fight =
      next.part == StagePart::aftermath && problem.stage.phases[state.occupancy.phase].part == StagePart::fight;
  const bool start_matters = !next.exits.empty() || (hold && next.part == StagePart::fight);
  state.occupancy.phase = phase;
  if (problem.kills && resets(problem.pack, next, problem.kills->meter))
    state.occupancy.kills = std::min(state.occupancy.kills, problem.kills->in_store);
  state.timing = simplified(problem, phase,
                            {time, state.timing.next_birth, tuning_in(problem, phase).start_credits,
                             next_opportunity(next, time), start_matters ? time : Millis{0},
                             hold && ends_fight ? state.timing.started + *hold : state.timing.held});
}

/// The host may take an exit, and is never made to.
void for_each_exit(const PeakProblem& problem, const PeakState& from,
                   const std::function<void(PeakMove, PeakState)>& visit) {
  const std::vector<Exit>& exits = problem.stage.phases[from.occupancy.phase].exits;
  for (std::size_t index = 0; index < exits.size(); ++index) {
    const Exit& exit = exits[index];
    const Millis time = greatest(settled_at(problem, from.timing) + Millis{1}, due_at(exit, from.timing.started));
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
  if (problem.classes.yield[kind_class] > 0 || problem.kills)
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
    if (problem.classes.yield[id] > 0) add(next.occupancy.ordinary, id, 1);
    add_deaths(problem, next.occupancy, KindId{kind_class.kind - problem.pack.kinds.rows.data()}, 1);
    const Millis queued = greatest(greatest(from.timing.time, *ready), window.time.min);
    next.timing.next_birth = greatest(queued, from.timing.next_birth) + problem.pack.arrival.stagger;
    next.timing = simplified(problem, from.occupancy.phase, next.timing);
    visit({PeakMove::Verb::release, index}, std::move(next));
  }
}

void for_each_purchase(const PeakProblem& problem, const PeakState& from,
                       const std::function<void(PeakMove, PeakState)>& visit) {
  const std::size_t phase = from.occupancy.phase;
  // The bank is taken to be full here. `after_buying` then waits for the credits.
  const Room room{problem.stage.phases[phase].room.credits,
                  slots_for_purchase(population_of(problem, from.occupancy), tuning_in(problem, phase)),
                  counted_in(problem, from.occupancy)};
  const std::vector<Purchase>& purchases = problem.catalogues[phase].purchases;
  for (std::size_t index = 0; index < purchases.size(); ++index) {
    if (misfit(problem.pack, room, purchases[index].group.demand)) continue;
    const std::optional<Millis> ready = killed_enough_at(problem, from, purchases[index].group.window);
    const auto timing = ready ? after_buying(problem, phase, from.timing, purchases[index], *ready) : std::nullopt;
    if (!timing) continue;
    PeakState next{from.occupancy, *timing};
    for (const auto& [kind_class, count] : purchases[index].gain) {
      if (problem.classes.yield[kind_class] > 0) add(next.occupancy.ordinary, kind_class, count);
    }
    for (const KindId kind : purchases[index].kept) add_deaths(problem, next.occupancy, kind, 1);
    visit({PeakMove::Verb::buy, index}, std::move(next));
  }
}

PeakState after_killing(const PeakProblem& problem, PeakState state, ClassId parent) {
  add(state.occupancy.ordinary, parent, -1);
  PopulationState<Int> population = population_of(problem, state.occupancy);
  const Tuning<Int> tuning = tuning_in(problem, state.occupancy.phase);
  for (const auto& [child, wanted] : problem.classes.all[parent].children) {
    const Int born = descendants_born(population, tuning, problem.pack.population.descendants, wanted);
    population = add_descendants<Int>(population, {born, born * problem.classes.all[child].kind->slots});
    if (problem.classes.yield[child] > 0) add(state.occupancy.ordinary, child, born);
  }
  return state;
}

} // namespace

PeakProblem peak_problem(const Pack& pack, const KindClasses& classes, const StageModel& stage,
                         std::optional<ProfileId> profile, bool timed, std::optional<MeterId> counted_meter) {
  PeakProblem problem{pack, classes, stage};
  for (const StagePhase& phase : stage.phases) problem.counted.push_back(!profile || phase.profile == profile);
  while (!has_successors(stage) && !problem.counted.empty() && !problem.counted.back()) problem.counted.pop_back();

  const std::vector<StagePhase> phases(stage.phases.begin(), stage.phases.begin() + std::ssize(problem.counted));
  problem.horizon = timed ? limits::run_time + Millis{1} : horizon_of(pack, classes, phases);
  const ClassOf class_of = [&](KindId kind) { return classes.of_kind[index_of(kind)]; };
  std::vector<Int> worth = classes.yield;
  if (counted_meter) {
    KillCount& kills = problem.kills.emplace(KillCount{*counted_meter, family_deaths(pack)});
    kills.in_store = most_deaths_in_store(pack, kills.deaths);
    if (stage.boss) kills.in_store += stage.boss->count * kills.deaths[index_of(stage.boss->kind)];
    kills.plenty = most_kills_needed(pack, stage, kills.meter) + kills.in_store;
    for (Int& each : worth) each += 1;
  }
  for (std::size_t phase = 0; phase < phases.size(); ++phase) {
    bool matters = problem.counted[phase];
    for (std::size_t to = 0; to < phases.size(); ++to)
      matters = matters || (problem.counted[to] && leads_to(stage, phase, to));
    const Sizes sizes = problem.horizon == Millis{0} && !phases[phase].lasts ? Sizes::smallest : Sizes::all;
    problem.catalogues.push_back(matters ? catalogue_of(pack, phases[phase], class_of, worth, sizes) : Catalogue{});
    if (!counted_meter) continue;
    // `killed_enough_at` counts back from the last birth, a stagger at a time.
    for (Purchase& purchase : problem.catalogues.back().purchases) purchase.delay = {};
  }
  return problem;
}

Int rough_peak(const Pack& pack, const KindClasses& classes, const StageModel& stage) {
  if (pack.kinds.empty()) return 0;
  const Population& population = pack.population;
  Int slots = stage.cues.empty() ? 0 : empty_cue_room(pack).slots;
  for (const StagePhase& phase : stage.phases) slots = std::max(slots, phase.room.slots);
  // Under `reserve` a family has taken all its slots from the start.
  Int ordinary = population.descendants == Descendants::reserve ? slots : slots * std::ranges::max(classes.yield);
  if (population.descendants == Descendants::if_room) ordinary = std::min(ordinary, ordinary_slots(pack));
  return ordinary + (stage.boss ? yield_of(classes, *stage.boss) : 0);
}

bool counts_fight(const PeakProblem& problem) {
  const std::size_t fight = index_of(StagePart::fight);
  return problem.stage.boss && fight < problem.counted.size() && problem.counted[fight];
}

PeakState first_state(const PeakProblem& problem, std::size_t phase) {
  PeakState state;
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
    // Only a descendant is worth retiring: a purchased member could have been left out of what was kept.
    if (!problem.classes.descends[kind_class] && !problem.kills) continue;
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
}

bool no_worse(const PeakProblem& problem, std::size_t phase, const Timing& a, const Timing& b) {
  return a.time <= b.time && a.next_birth <= b.next_birth && a.due <= b.due && a.started <= b.started &&
         a.held <= greatest(b.held, b.time) && no_longer(a.stay, b.stay) &&
         bank_at(problem, phase, a, b.time) >= b.bank;
}

Millis settled_at(const PeakProblem& problem, const Timing& timing) {
  return greatest(timing.time, timing.next_birth - problem.pack.arrival.stagger);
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
