// The second half of `boss-no-burst`: a fight's purchased births stay within `entry_burst`. It assumes sound books.
#pragma once

#include "induction.hpp"

namespace muster::solver {

/// By induction, from the least of three bounds: cadence, stagger and credits. `stage` has a boss.
void prove_entry_burst_broadly(Proof& proof, const System& system, const StageModel& stage);

/// By refuting every schedule of purchases that gives one birth too many. It also assumes `no-catch-up`.
void prove_entry_burst_closely(Proof& proof, const Pack& pack, const StageModel& stage);

} // namespace muster::solver
