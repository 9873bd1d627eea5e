// Follows a stage's clears from its trace, for readers that show when a director rests.
#pragma once

#include "run.hpp"

#include <algorithm>

namespace muster::engine {

template <class E> bool has_event(const Line& line) {
  return std::ranges::any_of(line.out, [](const Event& event) { return std::holds_alternative<E>(event); });
}

/// Whether the line is a kill that left nobody alive or pending. Members that a boss's death cancels were pending.
inline bool is_clear(const Line& line) {
  return line.totals.alive + line.totals.pending == 0 && has_event<event::Died>(line) &&
         !has_event<event::Cancelled>(line);
}

/// The time from which rests count after this line, which was not ignored, given that time before it.
inline std::optional<Millis> last_clear(std::optional<Millis> before, const Line& line) {
  const Action& action = line.in.action;
  if (std::holds_alternative<input::StartStage>(action) || std::holds_alternative<input::BossEntered>(action) ||
      std::holds_alternative<input::Reset>(action))
    return std::nullopt;
  return is_clear(line) ? line.totals.t : before;
}

} // namespace muster::engine
