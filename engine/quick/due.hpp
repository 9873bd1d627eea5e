// When the director next has something to do, so that a host can pass all the time until then in one `advance`.
#pragma once

#include "engine/trace/run.hpp"

namespace muster::quick {

/// It lists the times that the rules compare the clock with, and leaves it to `step` what happens then. Naming too many
/// only costs time. What squads do is left out, since it has no effect on births.
class Calendar {
public:
  explicit Calendar(const Pack& pack);

  /// Call it with every line.
  void note(const engine::Line& line);

  /// Always later than `state.now`. A stage must have started.
  [[nodiscard]] Millis next(const Snapshot& state) const;

private:
  const Pack& pack_;
  std::vector<std::vector<Int>> edges_; ///< for each meter, the rising values from which income or a trigger changes
  bool stirred_ = false;                ///< something has happened since the director last looked
};

} // namespace muster::quick
