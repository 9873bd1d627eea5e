// Which profiles and kinds a stage can come to. The lists may hold more than a run reaches, and never less.
#pragma once

#include "rules/snapshot.hpp"

#include <set>

namespace muster::engine {

/// The profile, and all that `next` can lead to from it, the nearest first. Empty without a profile.
std::vector<ProfileId> chain_from(const Pack& pack, std::optional<ProfileId> first);

/// The parts of a stage: before its boss, the fight with all its phases, and after it.
struct Parts {
  bool before = false;
  bool fight = false;
  bool after = false;
};

/// The profiles that can run in those parts, as the lead, as a side director or in an encounter.
std::set<ProfileId> profiles_in(const Pack& pack, const Stage& stage, Parts parts);

/// The profile as it is in this run, for each size of party that it tells apart.
std::vector<const Profile*> forms_in_run(const Pack& pack, const Snapshot& state, ProfileId id);

/// Those that are alive, pending or owed.
std::set<KindId> kinds_in(const Snapshot& state);

struct Cast {
  std::set<KindId> all;
  std::set<KindId> ordered; ///< those that can be bought or summoned
};

/// The `given` kinds, what the profiles can buy, and all that these can split into or summon.
Cast cast_of(const Pack& pack, const std::set<ProfileId>& profiles, const std::set<KindId>& given);

} // namespace muster::engine
