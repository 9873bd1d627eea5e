// The proof of each guarantee. Those that take a `System` assume that `prove_books` holds for it.
#pragma once

#include "induction.hpp"

namespace muster::solver {

/// One induction that covers at once all the stages that reserve as many slots for a boss. It is enough unless safety
/// depends on which profile offers what.
void prove_hard_cap_broadly(Proof& proof, const System& system);

/// An induction for each stage, from its own groups, credits, closing offers and labels. The system must keep labels.
void prove_hard_cap_closely(Proof& proof, const System& system);

/// By induction on the members of a group, drawn in any order, for any one exclusion.
void prove_hard_exclusions(Proof& proof, const Pack& pack);

void prove_no_kill_refund(Proof& proof, const System& system);

/// The first half of `boss-no-burst`: no purchase, credit or timer outlives the start of a profile.
void prove_clean_starts(Proof& proof, const System& system);

/// The second half: the fight's purchased births stay within `entry_burst`. `stage` is a `fight_of`.
/// It is by induction, from the least of three bounds: cadence, stagger and credits.
void prove_entry_burst_broadly(Proof& proof, const System& system, const StageModel& stage);

/// The same, by refuting every schedule of purchases that gives one birth too many. It assumes `no-catch-up`.
void prove_entry_burst_closely(Proof& proof, const Pack& pack, const StageModel& stage);

/// The same for a fight with several directors, each of which has at most its `shares` of births up to `cut` after the
/// entry, which the caller proves. The births after that are a stagger apart, by `no-catch-up`.
void prove_sum_of_bursts(Proof& proof, const Pack& pack, const StageModel& stage, Millis cut,
                         const std::vector<Int>& shares);

/// How the obligations of those two proofs begin.
std::string name_of_burst(const StageModel& fight);

/// By induction on the merges that a sighting goes through, along any chain or loop.
void prove_report_age(Proof& proof, const Pack& pack);

void prove_bank_ceiling(Proof& proof, const System& system);
void prove_no_catch_up(Proof& proof, const System& system);

} // namespace muster::solver
