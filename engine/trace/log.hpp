// Reads the lines of a game's own log, events and all, without playing the rules.
#pragma once

#include "run.hpp"

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace muster::engine {

/// The index of a purchase's choice, where the log neither names nor implies it.
inline constexpr std::size_t unknown_choice = SIZE_MAX;

/// A line as the game logged it. A field that the log left out has its default in `line`, and is listed below.
struct Logged {
  Line line;
  std::set<std::string_view> missing_totals;
  std::set<std::pair<std::size_t, std::string_view>> missing_details; ///< an event's index, and a field

  bool has_input = true;    ///< if not, `line.in` is an advance of no time
  std::string lack{};       ///< the first thing that a port's trace must have and this line has not; often empty
  bool was_rounded = false; ///< a time, a position or a bank had a fraction
  double ms_lost = 0;       ///< what rounding took from an advance
};

class LogReader {
public:
  explicit LogReader(const Pack& pack);

  /// Takes a line of a trace, one without its `in`, or a bare input or event. Throws `BadLine`.
  [[nodiscard]] Logged read(std::string_view text) const;

  /// Maps a field such as "enemy", and then a name in that field, to the index of that row in the pack.
  using Rows = std::map<std::string_view, std::map<std::string, Int>>;

private:
  Rows rows_;
};

} // namespace muster::engine
