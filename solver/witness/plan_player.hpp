// Plays a search's plan in the real rules.
#pragma once

#include "engine/trace/run.hpp"
#include "solver/bounds/plan.hpp"

namespace muster::solver {

/// An easy pace lets each group arrive before the next is bought, which makes a witness easier to follow.
enum class Pace { easy, hurried };

/// Plays as much of the plan as the rules allow. The script is a real run, whatever it achieves.
engine::Script play_plan(const Pack& pack, const StageModel& stage, const Plan& plan, Pace pace);

} // namespace muster::solver
