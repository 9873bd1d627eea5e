// A host whose party stands on one spot, that does exactly as it is told, and writes down its inputs.
#pragma once

#include "engine/trace/run.hpp"
#include "route.hpp"

#include <functional>
#include <optional>

namespace muster::solver {

template <class E> const E* find_event(const Events& events) {
  for (const Event& event : events) {
    if (const E* found = std::get_if<E>(&event)) return found;
  }
  return nullptr;
}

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

  void walk_to(Position place);

  /// Starts the route's stage at its number. With `in_turn`, enough earlier ones start first to move every meter.
  void start_stage(const Setting& setting, bool in_turn, const std::optional<Rolls>& rolls);

  /// Brings each meter that the host may change into its range.
  void set_meters(const MeterBox& wanted);

  /// Everyone dies and lives again, which refunds all that is pending.
  void wipe(std::optional<Millis> cadence);

  [[nodiscard]] std::optional<EnemyId> find_living(const std::function<bool(const Body&)>& test) const;

  /// Does nothing to the boss's family, which cannot be retired.
  void retire(EnemyId id);

  /// The rolls are used only if this kill ends the fight.
  Events kill(EnemyId id, const std::optional<Rolls>& at_defeat);

  /// Both are false if the rules will not have it.
  bool kill_boss_family(std::optional<EnemyId> spared, const std::optional<Rolls>& at_defeat);
  bool thin_boss_to(KindId remnant);

  /// A position that the rules accept for the head of the queue.
  [[nodiscard]] Position legal_position() const;

  /// The profile at the present stage's level.
  [[nodiscard]] const Profile& level_of(ProfileId id) const;

  [[nodiscard]] const Group& group_of(const Body& body) const;

  /// The active profile's, with the meters as they are.
  [[nodiscard]] Earnings earnings_with(Int players) const;

  [[nodiscard]] Position place() const { return place_; }

  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] Millis now() const { return state().now; }
  [[nodiscard]] const engine::Script& script() const { return script_; }

private:
  const Pack* pack_;
  engine::Script script_;
  engine::Run run_;
  Int life_ = 1;
  Position place_;
};

} // namespace muster::solver
