// The monitors judge a trace. They see its lines and the pack's authored fields, and share no counting code with
// rules/.
#pragma once

#include "coverage.hpp"
#include "engine/trace/run.hpp"
#include "rules/guarantee.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace muster::properties {

struct World;

struct Breach {
  Guarantee guarantee{};
  std::string message;
};

/// Follows one run from its first line, in memory bounded by what is alive. The pack must outlive the monitors.
class Monitors {
public:
  Monitors(const Pack& pack, DifficultyId difficulty);
  Monitors(Monitors&& other) noexcept;
  Monitors& operator=(Monitors&& other) noexcept;
  ~Monitors();

  /// Returns at most one breach for each guarantee. Later lines are judged from the state that this line reports.
  std::vector<Breach> watch(const engine::Line& line);

  /// The guarantees that the last line gave up because of the pack's anchors and meters. They are not faults of the
  /// director, so `watch` leaves them out. Each guarantee is listed at most once in a run.
  [[nodiscard]] const std::vector<Breach>& conceded() const;

  [[nodiscard]] const Coverage& coverage() const;

  /// The state of the run, according to the lines so far.
  [[nodiscard]] const World& world() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The index of the first input of `script` that breaks or concedes `guarantee` when it is played through the rules.
std::optional<std::size_t> first_breach(const Pack& pack, const engine::Script& script, Guarantee guarantee);

} // namespace muster::properties
