// A plan is the path that a search found, in a form that a host can play. It is only a suggestion for a witness.
#pragma once

#include "solver/model/catalogue.hpp"

#include <variant>

namespace muster::solver {

namespace plan {

struct Buy {
  Purchase purchase;
  Millis at; ///< not before this; the host rolls its cadences to suit
  DirectorId director = lead_director;
};

/// Has a living enemy ask for the template, as the purchase of that group.
struct Summon {
  TemplateId premade{};
  Purchase purchase;
  Millis at;
};

/// Kills or retires one living enemy of these kinds.
struct Remove {
  std::vector<KindId> kinds;
  bool of_boss = false;
  bool retire = false;
};

struct Wipe {};

// Each of these three starts a phase, at that time or as soon after as it can.
struct EnterBoss {
  Millis at{};
};
struct DefeatBoss {
  Millis at{};
};
struct TakeExit {
  const Exit* exit = nullptr;
  Millis at{};
};

/// Fires the cue if it has not fired, and keeps one more of its members, of one of these kinds.
struct Release {
  const CueWindow* cue = nullptr;
  std::vector<KindId> kinds;
};

/// Kills all of the boss's family but one of this kind.
struct ThinBoss {
  KindId survivor{};
};

} // namespace plan

using PlanStep = std::variant<plan::Buy, plan::Remove, plan::Wipe, plan::EnterBoss, plan::ThinBoss, plan::DefeatBoss,
                              plan::TakeExit, plan::Release, plan::Summon>;

struct Plan {
  std::vector<PlanStep> steps;
  std::vector<bool> retired_at_birth; ///< for each kind
  Millis start_at{};                  ///< when the stage starts
  Millis births_from{};               ///< kept members are not born before this
  bool bear_early = false; ///< other members are born before `births_from` if they can be, and not left to expire
};

/// Puts first in the plan the steps that lead from the stage's start to the phase, with nothing bought. The last starts
/// the phase at `at`. For the first phase the stage itself starts then, unless the plan must come round to it again.
void add_way_to(Plan& plan, const StageModel& stage, std::size_t phase, Millis at);

/// A plan can fail in the real rules where time is short, so a search gives up to this many.
inline constexpr std::size_t most_plans = 12;

} // namespace muster::solver
