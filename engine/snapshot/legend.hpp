// A snapshot refers to its pack by index. Its legend gives the names behind the indexes that it uses, and the few other
// facts of the pack that are needed to carry it onto another. An empty name means "none".
#pragma once

#include "rules/snapshot.hpp"

#include <string>
#include <vector>

namespace muster::engine {

/// A row of a list in which a name may occur several times.
struct NthName {
  std::string name;
  Int nth = 0; ///< how many earlier rows have the name

  bool operator==(const NthName&) const = default;
};

struct KindLegend {
  KindId id{};
  std::string name;
  std::vector<ExclusionPart> exclusions; ///< left out while nobody is pending
  bool fits_cue = false;                 ///< whether a cue of the stage could ever bring one

  bool operator==(const KindLegend&) const = default;
};

struct AnchorLegend {
  AnchorId id{};
  std::string name;

  bool operator==(const AnchorLegend&) const = default;
};

struct DirectorLegend {
  std::string profile;
  bool procedural = false; ///< whether the profile draws procedural groups
  NthName choice;          ///< the template or the pool entry that it saves for
  NthName promotion;

  bool operator==(const DirectorLegend&) const = default;
};

struct CueLegend {
  std::string name;
  bool untouched = false; ///< it has not fired, and owes just its members

  bool operator==(const CueLegend&) const = default;
};

/// An encounter has no name, so it is known by these.
struct EncounterLegend {
  std::string profile;
  std::string anchor;
  Millis at;
  Int when = 0; ///< a digest
  std::optional<Length> near;
  std::optional<Millis> lasts;

  bool operator==(const EncounterLegend&) const = default;
};

/// A template, or one of a profile's pool entries. Several entries may share a ration.
struct RationLegend {
  std::size_t ration = 0;
  std::string profile; ///< empty for a template
  NthName row;
  Int when = 0;  ///< a digest
  Int terms = 0; ///< the digest of its ration, and 0 if it has none

  bool operator==(const RationLegend&) const = default;
};

struct Legend {
  std::string difficulty;
  std::string stage;
  Int room = 0;                    ///< the stage's digest
  Int window = 0;                  ///< the digest of the boss's entry window, while that is open
  std::string boss;                ///< its kind, once it has entered
  Millis boss_entered_at;          ///< or the stage's start, if the run no longer knows it
  std::vector<std::string> phases; ///< all of the boss's, once it has entered
  std::string phase;               ///< the one that is being fought
  std::vector<std::string>
      chain; ///< outside the fight, the profiles that the lead goes through in this part of the stage
  std::vector<EncounterLegend> encounters; ///< all of the stage's
  std::vector<DirectorLegend> directors;   ///< the lead, and then the snapshot's others
  std::vector<CueLegend> cues;             ///< one for each of the snapshot's
  std::vector<std::string> meters;         ///< likewise
  std::vector<KindLegend> kinds;           ///< those that are alive, pending or owed, ascending
  std::vector<AnchorLegend> anchors;       ///< those of its groups, ascending
  std::vector<RationLegend> rations;       ///< those that have been taken

  bool operator==(const Legend&) const = default;
};

/// The snapshot must be of the pack.
Legend legend_of(const Pack& pack, const Snapshot& state);

/// The names that a mode chooses from, and those to which a pool entry can be promoted.
std::vector<NthName> choice_names(const Pack& pack, const Profile& profile, Mode mode);
std::vector<NthName> promotion_names(const Pack& pack, const PoolEntry& entry);

bool fits_cue(const Pack& pack, StageId stage, KindId kind);

std::vector<std::string> phase_names(const Boss& boss);

/// The profiles that the lead can have before the boss, or after it once it has entered.
std::vector<std::string> chain_names(const Pack& pack, const StageInPlay& played);

std::vector<EncounterLegend> encounter_legends(const Pack& pack, const Snapshot& state);

/// Every template and pool entry of the pack.
std::vector<RationLegend> ration_legends(const Pack& pack, DifficultyId difficulty);

/// The row's name, or an empty one.
template <class Id, class Row> std::string name_in(const Table<Id, Row>& table, std::optional<Id> id) {
  return id ? table[*id].name : std::string();
}

} // namespace muster::engine
