// Fills in the fields that a game's log may leave out, from the monitors' records, so that they can judge the rest.
#pragma once

#include "engine/trace/log.hpp"
#include "properties/monitors/world.hpp"

namespace muster::conformance {

/// Follows one run from its first line.
class Gaps {
public:
  /// `world` is the run before this line.
  void fill(const properties::World& world, engine::Logged& logged);

  /// Whether the last line had an opportunity whose choice, drawn or saved, the log does not name. The monitors then
  /// cannot tell whether the choice was on offer or should have been bought.
  [[nodiscard]] bool choice_unknown() const { return choice_unknown_; }

private:
  GroupId last_group_{};
  bool saving_unknown_ = false;
  bool choice_unknown_ = false;
};

} // namespace muster::conformance
