// What a pack allows, where the log does not say which profile runs, in which stage or for how many players. Each
// answer holds for all the cases that the log leaves open.
#pragma once

#include "properties/monitors/restated_rules.hpp"

namespace muster::audit {

/// What the log has told of the run so far.
struct Known {
  const Pack* pack = nullptr;
  DifficultyId difficulty{};
  properties::Leeway leeway{};
  Millis now{};
  std::optional<StageId> stage{};
  std::optional<Int> stage_number{};
  std::optional<Range<Int>> players{}; ///< the smallest and the largest party
};

/// A profile at one level, and for one size of party.
struct Form {
  ProfileId id{};
  const Profile* level = nullptr;
  properties::Terms terms;
};

/// Those of the profile, or else of every profile.
std::vector<Form> possible_forms(const Known& known, std::optional<ProfileId> profile);

/// One way in which a group could have been bought.
struct Way {
  Form form;
  Choice choice;
  bool is_on_time = true; ///< its `when` allows the present time
};

/// It ignores exclusions. `mode` is the purchase's, if the log has it.
std::vector<Way> ways_to_buy(const Known& known, const std::vector<Form>& forms, const std::vector<KindId>& members,
                             std::optional<Mode> mode);

/// The shortest time between two opportunities.
Millis shortest_wait(const Form& form);

/// The most that the profile has earned in any millisecond so far, in millionths of a credit.
double highest_rate(const Known& known, const Profile& profile);

} // namespace muster::audit
