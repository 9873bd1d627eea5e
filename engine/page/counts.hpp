// Exact counts over one run, and their tables.
#pragma once

#include "scene.hpp"

#include <map>
#include <string>
#include <tuple>

namespace muster::page {

/// The page shows every string as plain text, never as markup.
struct TextTable {
  std::string title;
  std::string note;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

struct KindCounts {
  Int bought = 0;
  Int born = 0;
  Int killed = 0;
};

struct ProfileCounts {
  Int starts = 0;
  Int purchases = 0;
  Int active_ms = 0;
};

struct RunCounts {
  std::map<KindId, KindCounts> kinds;
  std::map<ProfileId, ProfileCounts> profiles;
  std::map<std::tuple<ProfileId, Mode, std::size_t>, Int> choices;
  std::map<SkipReason, Int> skips;
  std::map<std::pair<TemplateId, std::optional<SummonDenial>>, Int> summons; ///< without a denial if granted
  Int elapsed_ms = 0;
};

/// Counts one line. `before` is the scene as it was before that line.
void count(RunCounts& run, const Scene& before, const engine::Line& line);

/// Leaves out a table with no rows.
std::vector<TextTable> tables_of(const RunCounts& run, const Pack& pack);

} // namespace muster::page
