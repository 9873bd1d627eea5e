// A host with a motionless party that does exactly as it is told, and writes down its inputs.
#pragma once

#include "engine/trace/run.hpp"

#include <optional>

namespace muster::solver {

class Puppet {
public:
  Puppet(const Pack& pack, DifficultyId difficulty);

  Events play(Input input);

  /// Plays the input only if `accept` likes its events.
  template <class Accept> std::optional<Events> attempt(const Input& input, Accept accept) {
    engine::Run trial = run_;
    engine::Line line = trial.play(input);
    if (!accept(line.out)) return std::nullopt;
    run_ = std::move(trial);
    script_.inputs.push_back(std::move(line.in));
    return std::move(line.out);
  }

  /// Does nothing if the party is that size already.
  void seat(Int players);

  /// Everyone dies and lives again, which refunds all that is pending.
  void wipe(Millis cadence);

  /// A position that the rules accept for any member.
  [[nodiscard]] Position legal_position() const { return {pack_->arrival.ring.min.value, 0, 0}; }

  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] Millis now() const { return state().ledger.now; }
  [[nodiscard]] const engine::Script& script() const { return script_; }

private:
  const Pack* pack_;
  engine::Script script_;
  engine::Run run_;
  Int life_ = 1;
};

} // namespace muster::solver
