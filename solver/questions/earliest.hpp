// The parts of `earliest`. In a `settled` scope every field has its value, though the profile may be left open.
#pragma once

#include "questions.hpp"

namespace muster::solver {

enum class BossPart { left_out, may_enter };

Setting setting_of(const content::Scope& settled);

/// Whether the stage has a boss, and the question is about a run in which it does not enter.
bool leaves_boss_out(const Pack& pack, const content::Scope& settled);

/// Counted from the start of the run.
Bracket earliest_in_run(const Pack& pack, const content::EarliestQuestion& question, const content::Scope& settled,
                        BossPart boss);

/// Counted from the stage's start, at whichever run time is best.
Bracket earliest_in_stage(const Pack& pack, const content::EarliestQuestion& question, const content::Scope& settled,
                          BossPart boss);

} // namespace muster::solver
