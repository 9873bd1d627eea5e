// Finds a named setting in one version of a pack, and what a stage uses in each of its parts.
#pragma once

#include "comparison.hpp"

namespace muster::cli {

/// The profile with which the lead director begins the phase.
std::optional<ProfileId> profile_in(const Stage& stage, Phase phase);

/// The phase's own profile, and then its successors. A boss fight has no successors.
std::vector<ProfileId> succession_in(const Pack& pack, const Stage& stage, Phase phase);

/// Those, and then the boss's phases or the encounters, and then the side directors of them all. Encounters count as
/// before the boss.
std::vector<ProfileId> profiles_in(const Pack& pack, const Stage& stage, Phase phase);

/// The templates that any enemy who is born in the phase may summon, even one that was itself summoned.
std::vector<TemplateId> summoned_in(const Pack& pack, const Stage& stage, Phase phase);

/// Absent if the pack has no such stage, phase, profile in that phase, difficulty or number of players.
std::optional<content::Scope> scope_in(const Pack& pack, const Setting& setting);

} // namespace muster::cli
