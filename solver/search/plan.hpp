// What a search wants to happen, and the host that makes it happen in the real rules.
#pragma once

#include "catalogue.hpp"
#include "engine/trace/run.hpp"

#include <variant>

namespace muster::solver {

namespace plan {

struct Buy {
  Purchase purchase;
  Millis at; ///< not before this; the host rolls its cadences to suit
};

/// Kills or retires one living enemy of these kinds.
struct Remove {
  std::vector<KindId> kinds;
  bool of_boss = false;
  bool retire = false;
};

struct Wipe {};
struct EnterBoss {};
struct DefeatBoss {};

/// Kills all of the boss's family but one of this kind.
struct ThinBoss {
  KindId remnant{};
};

} // namespace plan

using PlanStep = std::variant<plan::Buy, plan::Remove, plan::Wipe, plan::EnterBoss, plan::ThinBoss, plan::DefeatBoss>;

struct Plan {
  std::vector<PlanStep> steps;
  std::vector<bool> retired_at_birth; ///< for each kind
  Millis start_at{};                  ///< of the stage
  Millis births_from{};               ///< those who are kept are not born before this
  bool bear_early = false;            ///< the others are born before it if they can be, and not left to expire
};

/// A plan can fail in the real rules where time is short, so a search gives spares.
inline constexpr std::size_t most_plans = 12;

/// An easy pace lets each group arrive before the next is bought, which makes the plainer story.
enum class Pace { easy, hurried };

/// Plays as much of the plan as the rules allow. The script is a real run, whatever it achieves.
engine::Script perform(const Pack& pack, const Route& route, const Plan& plan, Pace pace);

} // namespace muster::solver
