// A digest is one number for some terms of a pack, so that a legend can tell whether a patch has changed them. It is
// taken of names and never of indexes, and only of what applies at the run's difficulty and stage number.
#pragma once

#include "rules/snapshot.hpp"

namespace muster::engine {

/// 0 for conditions that always hold.
Int digest_of(const Pack& pack, DifficultyId difficulty, const When& when);

/// 0 for a row that is not rationed.
Int digest_of(const Pack& pack, std::optional<RationId> ration);

/// All that bears on how many enemies the present stage can come to hold. It is 0 where the rules keep the cap whatever
/// is bought.
Int room_digest(const Pack& pack, const Snapshot& state);

/// All that bears on how many can be born in the entry window of the present stage's boss.
Int window_digest(const Pack& pack, const Snapshot& state);

} // namespace muster::engine
