// A run of the director, one input at a time.
#pragma once

#include "rules/step.hpp"

#include <cstdint>
#include <vector>

namespace muster::engine {

struct OtherBank {
  DirectorId director{};
  Credits bank;

  bool operator==(const OtherBank&) const = default;
};

/// The figures that a trace gives after each input.
struct Totals {
  Millis t;
  Credits bank; ///< the lead's
  Int alive = 0;
  Int pending = 0;
  std::vector<OtherBank> banks{}; ///< of the other directors that run, by id

  bool operator==(const Totals&) const = default;
};

Totals totals_of(const Snapshot& state);

/// One line of a trace.
struct Line {
  Input in;
  Events out;
  Totals totals;
};

/// An ignored input changes nothing, and `ignored` is its only event.
inline bool was_ignored(const Line& line) {
  return !line.out.empty() && std::holds_alternative<event::Ignored>(line.out.front());
}

/// All that is needed to play a run again.
struct Script {
  std::uint64_t seed = 0;
  DifficultyId difficulty{};
  std::vector<Input> inputs;
};

/// Holds the latest snapshot. The pack must outlive the run. A copy is an independent run from the same point.
class Run {
public:
  Run(const Pack& pack, std::uint64_t seed, DifficultyId difficulty);

  Line play(Input input);

  [[nodiscard]] const Snapshot& snapshot() const { return snapshot_; }

private:
  const Pack* pack_;
  Snapshot snapshot_;
};

std::vector<Line> play(const Pack& pack, const Script& script);

} // namespace muster::engine
