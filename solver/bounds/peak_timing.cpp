#include "peak_timing.hpp"

#include "peak_problem.hpp"

namespace muster::solver {
namespace {

const DirectorModel& owner_of(const PeakProblem& problem, const PurseTiming& purse) {
  return *problem.suppliers[purse.supplier].director;
}

Credits bank_at(const PeakProblem& problem, const PurseTiming& purse, Millis time) {
  const DirectorModel& director = owner_of(problem, purse);
  return least(purse.bank + earned_between(director.earnings, purse.time, time),
               profile_of(problem.pack, director).ceiling);
}

PurseTiming fresh_timing(const PeakProblem& problem, std::size_t supplier, Millis time) {
  const DirectorModel& director = *problem.suppliers[supplier].director;
  return {supplier, time, profile_of(problem.pack, director).start_credits, first_opportunity(director, time)};
}

/// The purse of an encounter's director, if that starts at `time` or as soon after as it can.
PurseTiming encounter_from(const PeakProblem& problem, std::size_t supplier, Millis time) {
  const Range<Millis> open = problem.suppliers[supplier].encounter->window.time;
  PurseTiming purse = fresh_timing(problem, supplier, greatest(time, open.min));
  purse.is_over = time > open.max;
  return purse;
}

/// The boss's entry ends each encounter that has bought, and the others are taken not to have started.
void end_encounters(const PeakProblem& problem, std::vector<PurseTiming>& purses) {
  for (PurseTiming& purse : purses) {
    purse.is_over = std::ranges::any_of(purses, [&](const PurseTiming& other) {
      return other.has_bought &&
             problem.suppliers[other.supplier].encounter == problem.suppliers[purse.supplier].encounter;
    });
  }
  for (PurseTiming& purse : purses) purse = {.supplier = purse.supplier, .is_over = purse.is_over};
}

/// The members join the queue at `time` or as soon after as they can. The first can be born `lag` after that.
std::optional<Timing> after_queueing(const PeakProblem& problem, Timing timing, const Purchase& purchase, Millis time,
                                     Millis lag) {
  const Arrival& arrival = problem.pack.arrival;
  const Range<Millis> open = purchase.group.window.time;
  const std::optional<Millis> ready = rations_ready_at(problem.pack, timing.taken, purchase.group);
  if (!ready) return std::nullopt;
  const Millis arriving = arrival.stagger * (std::ssize(purchase.kept) - 1) + purchase.delay;
  time = greatest(greatest(greatest(time, timing.time), *ready), greatest(open.min, timing.held));
  // The members of a cue can be held back for as long as it takes, so they make nobody expire.
  if (problem.stage.cues.empty()) time = greatest(time, timing.next_birth + arriving - arrival.expiry);
  if (time > open.max) return std::nullopt;
  timing.time = time;
  timing.next_birth =
      greatest(greatest(time + lag, timing.next_birth), timing.held + Millis{1}) + arriving + arrival.stagger;
  if (timing.next_birth - arrival.stagger >= timing.ends_at) return std::nullopt;
  timing.taken = after_taking(problem.pack, std::move(timing.taken), purchase.group, time);
  return timing;
}

bool stands_no_worse(const PeakProblem& problem, const PurseTiming& a, const PurseTiming& b, Millis time) {
  if (a.is_over || b.is_over) return b.is_over;
  const Millis then = greatest(time, b.time);
  return a.time <= then && a.due <= greatest(b.due, time) && no_longer(problem.pack, a.stay, b.stay) &&
         no_later(a.latest, b.latest) && (!a.has_bought || b.has_bought) &&
         bank_at(problem, a, then) >= bank_at(problem, b, then);
}

} // namespace

Timing first_timing(const PeakProblem& problem) {
  Timing timing;
  for (const std::size_t supplier : problem.encounters)
    timing.purses.push_back(encounter_from(problem, supplier, Millis{0}));
  return timing;
}

Timing after_starting(const PeakProblem& problem, Timing timing, std::size_t from, std::size_t to, Millis time) {
  const StageModel& stage = problem.stage;
  const StagePhase& next = stage.phases[to];
  const bool is_new_part = next.part != stage.phases[from].part;
  timing.time = time;
  timing.started = next.part != StagePart::fight && !next.exits.empty() ? time : Millis{0};
  const bool is_first = stage.setting.starts_at_zero && to == 0 && time == Millis{0};
  timing.ends_at = is_first && next.lasts ? *next.lasts : Timing{}.ends_at;
  timing.purses.resize(problem.encounters.size());
  if (is_new_part && next.part == StagePart::fight) {
    if (reads_entry_window(problem.pack, *stage.boss)) timing.entered = time;
    end_encounters(problem, timing.purses);
  }
  if (const std::optional<Millis> hold = hold_on(stage, next); hold && (is_new_part || next.boss_phases > 0))
    timing.held = timing.entered + *hold;
  if (is_new_part && next.part == StagePart::aftermath) {
    for (PurseTiming& purse : timing.purses) {
      if (!purse.is_over) purse = encounter_from(problem, purse.supplier, greatest(time, timing.held) + Millis{1});
    }
    if (stage.summons.empty()) timing.entered = {};
  }
  for (const std::size_t supplier : problem.own[to]) timing.purses.push_back(fresh_timing(problem, supplier, time));
  return simplified(problem, std::move(timing));
}

std::optional<Timing> after_buying(const PeakProblem& problem, const Timing& timing, std::size_t purse,
                                   const Purchase& purchase, Millis not_before) {
  const PurseTiming& own = timing.purses[purse];
  const DirectorModel& director = owner_of(problem, own);
  const std::optional<Millis> affordable =
      time_to_earn(director.earnings, own.time, purchase.group.demand.price.cost - own.bank);
  const std::optional<Stay> stay = stay_after(problem.pack, director, own.stay, purchase);
  if (!affordable || !stay) return std::nullopt;
  not_before = greatest(greatest(not_before, *affordable), greatest(own.due, series_allows_at(director, own.latest)));
  std::optional<Timing> next = after_queueing(problem, timing, purchase, not_before, Millis{0});
  if (!next) return std::nullopt;
  const Millis time = next->time;
  const bool ends_at_boss = problem.suppliers[own.supplier].encounter != nullptr && problem.stage.boss;
  next->purses[purse] = {own.supplier,
                         time,
                         bank_at(problem, own, time) - purchase.net,
                         next_opportunity(director, time),
                         *stay,
                         with_purchase(director, own.latest, time),
                         ends_at_boss};
  return simplified(problem, std::move(*next));
}

// It takes an advance to ask for a placement.
std::optional<Timing> after_summoning(const PeakProblem& problem, const Timing& timing, const Purchase& purchase,
                                      Millis not_before) {
  std::optional<Timing> next = after_queueing(problem, timing, purchase, not_before, Millis{1});
  return next ? std::optional(simplified(problem, std::move(*next))) : std::nullopt;
}

Timing simplified(const PeakProblem& problem, Timing timing) {
  const Millis horizon = problem.horizon;
  if (timing.time < horizon) return timing;
  for (PurseTiming& purse : timing.purses) {
    const DirectorModel& director = owner_of(problem, purse);
    purse.bank =
        endless(director.earnings) ? profile_of(problem.pack, director).ceiling : bank_at(problem, purse, horizon);
    purse.time = purse.due = horizon;
    purse.latest.clear();
  }
  return {.time = horizon,
          .taken = without_cooldowns(problem.pack, std::move(timing.taken)),
          .purses = std::move(timing.purses)};
}

bool no_worse(const PeakProblem& problem, const Timing& a, const Timing& b) {
  const auto each = [&](const PurseTiming& ours, const PurseTiming& theirs) {
    return stands_no_worse(problem, ours, theirs, b.time);
  };
  return a.time <= b.time && a.next_birth <= b.next_birth && a.started <= b.started && a.entered <= b.entered &&
         a.ends_at >= b.ends_at && a.held <= greatest(b.held, b.time) &&
         holds_back_no_more(problem.pack, a.taken, b.taken, b.time) && std::ranges::equal(a.purses, b.purses, each);
}

Millis settled_at(const PeakProblem& problem, const Timing& timing) {
  return greatest(timing.time, timing.next_birth - problem.pack.arrival.stagger);
}

} // namespace muster::solver
