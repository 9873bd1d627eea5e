// The monitors judge a trace. They see its lines and the pack's authored fields, and share no counting code with
// rules/.
#pragma once

#include "coverage.hpp"
#include "engine/trace/run.hpp"
#include "rules/guarantee.hpp"
#include "world.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

namespace muster::properties {

struct Breach {
  Guarantee guarantee{};
  std::string message;
};

/// The guarantees that the pack's own fields have given up in a run.
struct Conceded {
  std::array<bool, promises.size()> ever{};
  std::vector<Breach> in_this_line;
};

struct Headcount {
  Int alive = 0;
  Int pending = 0;

  bool operator==(const Headcount&) const = default;
};

/// Follows one run from its first line, in memory bounded by what is alive. The pack must outlive the monitors.
class Monitors {
public:
  Monitors(const Pack& pack, DifficultyId difficulty) : world_(first_world(pack, difficulty)) {}

  // There are no copies, because a copy of the world would share its squads.
  Monitors(Monitors&&) noexcept = default;
  Monitors& operator=(Monitors&&) = default;

  /// Returns at most one breach for each guarantee. Later lines are judged from the state that this line reports. If
  /// its total `banks` is empty, as in a log that leaves it out, the monitors go by their own count of those banks.
  std::vector<Breach> watch(const engine::Line& line);

  /// Holds from the next line on.
  void allow(const Leeway& leeway) { world_.leeway = leeway; }

  /// The last line may have taken this ration, or may not have, whatever choice it was said to buy.
  void doubt(RationId id);

  /// The guarantees that the last line gave up because of the pack's own fields. They are not faults of the
  /// director, so `watch` leaves them out. Each guarantee is listed at most once in a run.
  [[nodiscard]] const std::vector<Breach>& conceded() const { return conceded_.in_this_line; }

  [[nodiscard]] const Coverage& coverage() const { return coverage_; }

  /// The state of the run, according to the lines so far.
  [[nodiscard]] const World& world() const { return world_; }

private:
  World world_;
  Coverage coverage_;
  Conceded conceded_;
  Headcount miscount_; ///< how far the last line's totals were from the world's
};

/// The index of the first input of `script` that breaks or concedes `guarantee` when it is played through the rules.
std::optional<std::size_t> first_breach(const Pack& pack, const engine::Script& script, Guarantee guarantee);

} // namespace muster::properties
