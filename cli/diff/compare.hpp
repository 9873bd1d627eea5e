// The ways in which two versions are compared. Each matches things by name.
#pragma once

#include "comparison.hpp"

#include <set>

namespace muster::cli {

/// Verdicts that flipped, findings that came or went, and things added or removed.
std::vector<Change> card_changes(const Both<Version>& versions);

/// Every field that is written differently.
std::vector<Change> field_changes(const Both<Version>& versions);

/// Adds the chances that moved, each at the first time and stage number at which it moves that way.
void compare_odds(const Packs& packs, Comparison& comparison);

struct Touched {
  std::set<std::string> labels;
  std::set<std::string> stages;
};

/// Guesses which labels and stages an edit affects. The guess only orders the queries when there are too many to ask.
Touched touched_by(const Packs& packs, const std::vector<Change>& odds);

/// Copies of `base`, which names a stage, each with the first stage number, party or difficulty at which a table of one
/// of the phase's profiles differs between the versions. Of a successor, only the overrides are looked at.
std::vector<Setting> retuned_settings(const Packs& packs, const Setting& base);

struct Asked {
  content::Question question;
  content::Scope scope;
};

/// A question to put to both versions.
struct Query {
  Change change;                    ///< with no figures yet
  Both<std::optional<Asked>> asked; ///< absent for a version that lacks the label or the stage asked about
};

/// Returns at most `limit` queries of each topic, preferring those about enemies and stages that changed. `comparison`
/// must already hold the changes of odds; a caveat is added to it if any query is left out.
std::vector<Query> queries_for(const Packs& packs, Millis window, Int limit, Comparison& comparison);

} // namespace muster::cli
