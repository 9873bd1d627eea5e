// The clocks and banks of the search for a peak. Everything is done as soon as it can be, since later is never better.
#pragma once

#include "solver/model/stay.hpp"

namespace muster::solver {

struct PeakProblem;

/// How one director stands.
struct PurseTiming {
  std::size_t supplier = 0;
  Millis time; ///< of its last purchase, or its start
  Credits bank;
  Millis due; ///< the earliest next opportunity
  Stay stay{};
  Latest latest{};
  bool has_bought = false; ///< an encounter that has bought before the boss cannot run after it
  bool is_over = false;
};

/// How soon and how cheaply an occupancy was reached.
struct Timing {
  Millis time; ///< of the last purchase or summon, or the profile's start
  Millis next_birth;
  Millis started{}; ///< when the profile started, if that can matter
  Millis entered{}; ///< when the boss entered, if that can matter
  Millis held{};    ///< what waits for the end of the entry window makes no purchase before this, and no birth at it
  Millis ends_at = limits::run_time + Millis{1}; ///< a stage that starts at 0 has left its first phase by then
  Taken taken{};
  std::vector<PurseTiming> purses{}; ///< those of the encounters, and then the phase's own
};

/// Before the stage's first phase.
Timing first_timing(const PeakProblem& problem);

/// A profile's start cancels what is pending, so `time` is not before the last birth. `from` is the phase before.
Timing after_starting(const PeakProblem& problem, Timing timing, std::size_t from, std::size_t to, Millis time);

/// `purse` is an index into the timing's `purses`.
std::optional<Timing> after_buying(const PeakProblem& problem, const Timing& timing, std::size_t purse,
                                   const Purchase& purchase, Millis not_before);

std::optional<Timing> after_summoning(const PeakProblem& problem, const Timing& timing, const Purchase& purchase,
                                      Millis not_before);

/// Past the horizon the host can wait for anything, so all timings are alike, except for what time does not bring back.
Timing simplified(const PeakProblem& problem, Timing timing);

/// Whether all that can follow `b` can follow `a` as soon. Both are of one phase.
bool no_worse(const PeakProblem& problem, const Timing& a, const Timing& b);

/// When the last member so far is born.
Millis settled_at(const PeakProblem& problem, const Timing& timing);

} // namespace muster::solver
