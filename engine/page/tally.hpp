// Exact counts over one run, and their tables.
#pragma once

#include "page.hpp"
#include "scene.hpp"

#include <map>
#include <tuple>

namespace muster::page {

struct KindTally {
  Int bought = 0;
  Int born = 0;
  Int killed = 0;
};

struct ProfileTally {
  Int starts = 0;
  Int purchases = 0;
  Int active_ms = 0;
};

struct Tally {
  std::map<KindId, KindTally> kinds;
  std::map<ProfileId, ProfileTally> profiles;
  std::map<std::tuple<ProfileId, Mode, std::size_t>, Int> choices;
  std::map<SkipReason, Int> skips;
  Int elapsed_ms = 0;
};

/// `before` has not yet followed the line.
void count(Tally& tally, const Scene& before, const engine::Line& line);

/// Leaves out a table with no rows.
std::vector<TextTable> tables_of(const Tally& tally, const Pack& pack);

} // namespace muster::page
