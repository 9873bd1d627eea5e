// Judges of a trace. They see its lines and the pack's authored fields, and share no counting code with the rules.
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

/// Follows one run from its first line, in memory bounded by what is alive. The pack must outlive it.
class Monitors {
public:
  Monitors(const Pack& pack, DifficultyId difficulty);
  Monitors(Monitors&& other) noexcept;
  Monitors& operator=(Monitors&& other) noexcept;
  ~Monitors();

  /// At most one breach for each guarantee. Later lines are judged from where this one left the run.
  std::vector<Breach> watch(const engine::Line& line);

  /// What the last line showed of the guarantees that the pack's anchors and meters give up. It is no fault of the
  /// director's, so `watch` leaves it out. Each guarantee comes up once in a run.
  [[nodiscard]] const std::vector<Breach>& conceded() const;

  [[nodiscard]] const Coverage& coverage() const;

  /// The run as the lines so far tell it.
  [[nodiscard]] const World& world() const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The index of the first input of `script` that breaks or concedes `guarantee` when it is played through the rules.
std::optional<std::size_t> first_breach(const Pack& pack, const engine::Script& script, Guarantee guarantee);

} // namespace muster::properties
