// The states and moves of the search for a peak, which `cap` and `earliest` share.
//
// An exhaustive search of these moves is a bound, because they let the host do all that the rules do, and no later:
// - a member that will be born counts from its purchase, and one that will not is refunded at once;
// - an opportunity waits until it is wanted, and a successor may take over when it is due but never has to;
// - an encounter starts as soon as it can, and a phase of the boss whenever the host likes;
// - no choice is too cheap, a promotion is the host's to choose, and no director rests;
// - whatever cannot add to the answer is retired at birth, which can only free room.
#pragma once

#include "peak_timing.hpp"
#include "solver/model/classes.hpp"

#include <tuple>

namespace muster::solver {

/// Makes a search count the kills that one meter's conditions need. It takes the meter to be at its start when the
/// stage starts. Each enemy's deaths count from its purchase, less one while it is kept.
struct KillCount {
  MeterId meter{};
  std::vector<Int> deaths; ///< for each kind, of its whole family
  Int in_store = 0;        ///< the most that living enemies can carry past a reset of the meter
  Int plenty = 0;          ///< more than this are of no use
};

/// A director or a summon, with what it can bring.
struct Supplier {
  const DirectorModel* director = nullptr; ///< for a summon, its `as_director`
  Catalogue catalogue;
  const EncounterModel* encounter = nullptr;
  const SummonWindow* summon = nullptr;
};

/// One stage, made ready for a question about how many can live.
struct PeakProblem {
  const Pack& pack;
  const KindClasses& classes;
  const StageModel& stage;
  std::vector<bool> counted; ///< for each phase up to the last that matters, whether the question is about it
  Millis horizon;            ///< from here on no offer closes and no income ends, so the host can wait for anything
  std::optional<KillCount> kills{};
  std::vector<bool> matters{}; ///< for each class, whether a state counts those who are there
  std::vector<Supplier> suppliers{};
  std::vector<std::vector<std::size_t>> own{}; ///< for each phase that matters, the suppliers that start with it
  std::vector<std::size_t> encounters{};       ///< the suppliers that are the directors of encounters
  std::vector<std::size_t> summons{};
  std::vector<std::shared_ptr<DirectorModel>> summoners{}; ///< what the suppliers of summons point to
};

/// With a profile, only the phases in which it is active count. With `timed`, the horizon never comes. With
/// `counted_meter`, kills are counted for that meter.
PeakProblem peak_problem(const Pack& pack, const KindClasses& classes, const StageModel& stage,
                         std::optional<ProfileId> profile, bool timed,
                         std::optional<MeterId> counted_meter = std::nullopt);

/// Who is there, and in which phase.
struct Occupancy {
  std::size_t phase = 0;
  Counts ordinary; ///< by class, outside the boss's family
  Counts boss;
  Counts owed{}; ///< what the cues have yet to release; the key is the cue times the number of classes, plus the class
  Int kills = 0; ///< see `KillCount`

  // libc++ 16 has no `<=>` for vectors.
  bool operator<(const Occupancy& other) const {
    return std::tie(phase, ordinary, boss, owed, kills) <
           std::tie(other.phase, other.ordinary, other.boss, other.owed, other.kills);
  }
};

struct PeakState {
  Occupancy occupancy;
  Timing timing;
};

struct PeakMove {
  enum class Verb { buy, summon, kill, retire, kill_boss, enter_boss, take_exit, release, split_asleep };
  Verb verb{};
  std::size_t index = 0; ///< of a purchase in the supplier's catalogue, an exit, a class, or an entry of `owed`
  std::size_t supplier = 0;
};

/// A bound that takes no search: the most room of any phase or cue, filled with whatever yields the most, and the boss.
Int rough_peak(const Pack& pack, const KindClasses& classes, const StageModel& stage);

/// Whether the question is about the fight.
bool counts_fight(const PeakProblem& problem);

/// The start of the stage or, for a search that is no bound, of a later phase of its exploration.
PeakState first_state(const PeakProblem& problem, std::size_t phase = 0);

/// Calls `visit` with each move that can be made, and where it leads.
void for_each_move(const PeakProblem& problem, const PeakState& from,
                   const std::function<void(PeakMove, PeakState)>& visit);

/// How many enemies count now; -1 in a phase that the question is not about.
Int headcount(const PeakProblem& problem, const Occupancy& occupancy);

/// How many could count with no further purchase.
Int potential(const PeakProblem& problem, const Occupancy& occupancy);

} // namespace muster::solver
