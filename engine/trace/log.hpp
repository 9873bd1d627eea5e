// Reads the lines of a game's own log, events and all, without playing the rules.
#pragma once

#include "run.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace muster::engine {

/// A line as the game logged it. A field that the log left out has its default in `line`, and is listed below.
struct Logged {
  Line line;
  std::set<std::string_view> missing_totals;
  std::set<std::pair<std::size_t, std::string_view>> missing_details; ///< an event's index, and a field
};

class LogReader {
public:
  explicit LogReader(const Pack& pack);

  /// Throws `BadLine`.
  [[nodiscard]] Logged read(std::string_view text) const;

  /// Maps a field such as "enemy", and then a name in that field, to the index of that row in the pack.
  using Rows = std::map<std::string_view, std::map<std::string, Int>>;

private:
  Rows rows_;
};

} // namespace muster::engine
