// Says what an obstacle to a purchase means to a designer, and what to change.
#pragma once

#include "answer.hpp"
#include "solver/model/profile.hpp"

namespace muster::solver {

/// The field behind an obstacle, as a clause, and what to do about it.
Advice advice_on(const ProfileModel& model, Obstacle obstacle, Shortfall shortfall);
Advice advice_on_exclusion(const Pack& pack, std::size_t index);

/// "before 60 s, with 1 player": how the window is narrower than the profile's own. Empty if it is not.
std::string describe(const ProfileModel& model, const Window& window);

/// "1 slot", "3 slots".
std::string counted(Int count, std::string_view noun);

/// The row of `by_difficulty` or `by_players` that sets `cadence_s`, `limit` or `group_size` there, if one does.
std::optional<content::FieldPath> overriding_field(const Pack& pack, const Profile& profile, const std::string& name,
                                                   DifficultyId difficulty, Int players);

/// Where the `limit` or the `group_size` of the model's level and variant is written.
content::FieldPath levelled_field(const ProfileModel& model, const std::string& name);

/// Why a `when` can hold in no run at all, if its party, difficulties or meters are to blame. `subject` must already be
/// in backticks.
std::optional<Advice> why_never(const Pack& pack, const When& when, const std::string& subject,
                                const content::FieldPath& field);

/// Why the `when` of a cue, an encounter or a successor cannot hold once its `wait` has passed. `wait_name` is the
/// field that gives it.
std::optional<Advice> why_never_due(const Pack& pack, const When& when, Millis wait, std::string_view wait_name,
                                    content::FieldPath field);

} // namespace muster::solver
