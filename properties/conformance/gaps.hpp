// Fills in the fields that a game's log may leave out, from the monitors' records, so that they can judge the rest.
#pragma once

#include "engine/trace/log.hpp"
#include "properties/monitors/world.hpp"

#include <set>

namespace muster::conformance {

/// Follows one run from its first line.
class Gaps {
public:
  /// `world` is the run before this line. Throws `BadLine` if a guess could lead to a false charge later.
  void fill(const properties::World& world, engine::Logged& logged);

  /// Whether the last line had an opportunity whose choice, drawn or saved, the log does not name. The monitors then
  /// cannot tell whether the choice was on offer or should have been bought.
  [[nodiscard]] bool choice_unknown() const { return choice_unknown_; }

private:
  void follow_choice(DirectorId director, bool is_named, bool may_keep_it);

  GroupId last_group_{};
  std::set<DirectorId> saving_unknown_; ///< those that may hold a choice which the log did not name
  bool choice_unknown_ = false;
};

} // namespace muster::conformance
