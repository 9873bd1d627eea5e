// Generated balance patches, and saved games to carry across them.
#pragma once

#include "rules/snapshot.hpp"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace muster::testing {

/// A state of a generated run, and what its events showed that the state does not hold.
struct SavedGame {
  Snapshot state;
  std::optional<Millis> boss_entered_at;
  std::set<EnemyId> drawn; ///< the members of procedural groups
};

struct Patched {
  std::string edit; ///< "unrelated" for another generated pack
  std::string text;
  Pack pack;
};

struct PatchCase {
  std::string text;
  Pack pack;
  std::vector<SavedGame> saves; ///< from all parts of a stage, and often from inside a boss's entry window
  std::vector<Patched> patches; ///< one for each kind of edit that changed the pack and left it well-formed
};

/// A cap that the pack keeps by its limits alone, in any stage: each slot of the highest limit holds the largest family
/// that is on offer, every cue is out, and the boss comes on top.
Int cap_kept_by_limits(const Pack& pack);

enum class Patches { all, none };

PatchCase patch_case(std::uint64_t seed, Patches patches = Patches::all);

} // namespace muster::testing
