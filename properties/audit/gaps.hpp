// Fills in the fields that a game's log may leave out, from the monitors' records, so that they can judge the rest.
#pragma once

#include "engine/trace/log.hpp"
#include "properties/monitors/world.hpp"

#include <set>

namespace muster::audit {

/// Follows one run from its first line.
class Gaps {
public:
  /// `world` is the run before this line.
  void fill(const properties::World& world, engine::Logged& logged);

  /// Whether the last line had an opportunity whose choice, drawn or saved, the log does not name. The monitors then
  /// cannot tell whether the choice was on offer or should have been bought.
  [[nodiscard]] bool choice_unknown() const { return choice_unknown_; }

  /// The rations that the last line's purchases may have taken or not, for all that the log says.
  [[nodiscard]] const std::set<RationId>& rations_in_doubt() const { return rations_in_doubt_; }

private:
  void mend_advance(const properties::World& world, engine::Logged& logged);
  void follow_choice(DirectorId director, bool is_named, bool may_keep_it);

  GroupId last_group_{};
  std::set<DirectorId> saving_unknown_; ///< those that may hold a choice which the log did not name
  bool choice_unknown_ = false;
  std::set<RationId> rations_in_doubt_;
  bool has_doubted_ = false;
  double ms_lost_ = 0; ///< by rounding the advances so far
};

} // namespace muster::audit
