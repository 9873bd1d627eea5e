// What a script achieves when it is played through the rules. No claim about a witness rests on anything else.
#pragma once

#include "content/question.hpp"
#include "engine/trace/run.hpp"
#include "solver/model/classes.hpp"

namespace muster::solver {

struct Achieved {
  Int value = -1;         ///< -1 if no moment of the script is one that the question is about
  std::size_t inputs = 0; ///< how many inputs it took to reach the value
  Millis time{};
  std::optional<ProfileId> profile{}; ///< the profile that was active then
};

/// The most that live at once while `profile`, if given, is active. It looks no further once there are `enough`.
Achieved most_alive(const Pack& pack, const engine::Script& script, const KindFilter& counts,
                    std::optional<ProfileId> profile, Int enough);

Achieved most_births(const Pack& pack, const engine::Script& script, const content::BurstQuestion& question,
                     std::optional<ProfileId> profile);

engine::Script cut_at(engine::Script script, const Achieved& achieved);

} // namespace muster::solver
