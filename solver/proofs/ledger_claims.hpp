// The promises about credits and the schedule. Each assumes sound books.
#pragma once

#include "induction.hpp"

namespace muster::solver {

void prove_bank_ceiling(Proof& proof, const System& system);
void prove_no_kill_refund(Proof& proof, const System& system);
void prove_no_catch_up(Proof& proof, const System& system);

/// The first half of `boss-no-burst`: no purchase, credit or timer outlives the start of a profile.
void prove_clean_starts(Proof& proof, const System& system);

} // namespace muster::solver
