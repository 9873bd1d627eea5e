// The additions to version 1 of the rules. Each is a setting of the pack, and a port says which of them it has.
#pragma once

#include "names.hpp"
#include "pack.hpp"

#include <vector>

namespace muster {

enum class Addition {
  skip_barred,
  keep_waits,
  area_share,
  outlast_boss,
  wait_for_opportunity,
  keep_inner_radius,
  alongside,
  encounters,
  phases,
  summons,
  slots,
  rest,
  overrides,
  rations,
  stage_time,
  promote,
  too_cheap,
  repeat,
  after_purchase,
  coefficient
};

/// Each is named after the field that turns it on, or after what its fields are.
constexpr auto names(Addition /*addition*/) {
  return words("skip_barred", "keep_waits", "area_share", "outlast_boss", "wait_for_opportunity", "keep_inner_radius",
               "alongside", "encounters", "phases", "summons", "slots", "rest", "overrides", "rations", "stage_time",
               "promote", "too_cheap", "repeat", "after_purchase", "coefficient");
}

/// In the order of `Addition`.
using Additions = std::vector<Addition>;

Additions all_additions();

std::vector<std::string_view> names_of(const Additions& additions);

/// Those that the pack turns on.
Additions additions_of(const Pack& pack);

} // namespace muster
