// How a host steers several directors at once. One advance gives an opportunity to every director that is due, so the
// host must roll for them all, and time its advances so that no unwanted opportunity spoils a wanted one.
#pragma once

#include "scripted_host.hpp"
#include "solver/model/catalogue.hpp"

namespace muster::solver {

/// What the host wants of one running director.
struct Wish {
  DirectorId director = lead_director;
  const Purchase* purchase = nullptr; ///< null if it should buy nothing
  std::optional<Millis> at{};         ///< absent while that purchase is not wanted yet
  std::optional<Millis> then{};       ///< when the purchase after it is wanted
};

/// Whether the stage has several directors, or one whose purchases depend on more than its draws.
bool needs_wishes(const Pack& pack, const StageModel& stage);

/// The lead if it has a profile, and then the others.
std::vector<const DirectorState*> running_directors(const Snapshot& state);

/// The roll from `waits` that ends `gap` from now or, if that is too long, leaves room for one more cadence before
/// then.
Millis wait_for(const Profile& profile, Range<Millis> waits, std::span<const Int> meters, Millis gap);

/// The first moment at which the director has an opportunity, the credits and the rations for the group, and no other
/// saved choice. It looks at nothing else, and takes `refunds` to have come. Absent if that moment never comes.
std::optional<Millis> can_buy_at(const ScriptedHost& host, const DirectorState& director, const Purchase& purchase,
                                 Credits refunds = {});

/// One advance, with as many of the wishes rolled as the rules allow.
std::optional<Events> advance_wishing(ScriptedHost& host, const std::vector<Wish>& wishes, Millis time);

/// The same, but if some director had better spend an opportunity before `time`, the advance ends there instead. The
/// party is then out of reach, so that nothing is bought. With `idly` it is out of reach in any case.
std::optional<Events> step_wishing(ScriptedHost& host, const std::vector<Wish>& wishes, Millis time, bool idly);

} // namespace muster::solver
