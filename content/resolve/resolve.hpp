// Turns checked values into a pack: names, inheritance, and everything that depends on more than one field.
#pragma once

#include "content/document.hpp"
#include "source.hpp"

namespace muster::content::resolve {

/// Leaves the document's `locations` unset. Returns nothing if the report holds an error at the end.
std::optional<Document> read_document(const Value& root, validate::Validation& validation);

// The steps of `read_document`, under the file that defines them.

// inherit.cpp

/// Gives each row of `table` the fields that it lacks from the row named in its `field`, and returns the rows with
/// parents first. Returns nothing if that would make the pack too large.
std::optional<std::vector<std::size_t>> inherit(const Value& table, const NameTable& defined, std::string_view field,
                                                std::string_view verb, Report& report);

// enemies.cpp

/// Leaves the fields that `derive` fills unset. Returns nothing if the enemies have too many labels to hold.
std::optional<Table<KindId, Kind>> read_kinds(const std::vector<std::size_t>& parents_first, const Source& source);

/// Whether the pack's rules match few enough enemies for `derive` to list the matches.
bool has_few_matches(const Pack& pack, const Source& source);

/// Reports the families that are too large. `derive` must have run.
void check_peaks(const Pack& pack, const Source& source);

// roles.cpp

const std::vector<Role>& built_in_roles();
Role read_role(std::string_view name, const Source& source);

// profiles.cpp

/// Reports an enemy that has no cost, though `buyer` lists it.
void require_cost(KindId kind, std::string_view buyer, const Source& source);

/// The members of a template need a cost, unless it is only summoned.
void require_template_costs(const Pack& pack, const Source& source);

/// Reports the first profile at which the copies that levels and overrides would make become too large in all.
void check_level_copies(const Source& source);

/// The profile must be complete but for its levels, and the pack must have no errors.
std::vector<Profile> read_levels(const Profile& profile, const Source& source);

// directors.cpp. For all of these, the pack must have no errors so far.

/// Adds to each `alongside` the side directors of those that it lists.
void gather_side_directors(Pack& pack, const Source& source);

void read_rations(Pack& pack, const Source& source);
void read_promotions(Pack& pack, const Source& source);

// stages.cpp

/// Reports the bosses that take too many slots. `derive` must have run.
void check_bosses(const Pack& pack, const Source& source);

/// Sets `boss_slots`, each `limit` and each `max_births` that is not written, and makes the levels, which copy `limit`.
/// The pack must have no errors. It is left derived.
void fill_boss_defaults(Pack& pack, const Source& source);

// expectations.cpp

std::vector<Expectation> read_expectations(const Source& source);
std::vector<ExpectedChance> read_chances(const Source& source);
std::vector<Waiver> read_waivers(const Source& source);

} // namespace muster::content::resolve
