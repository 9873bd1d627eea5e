// A run for tests of single rules: short verbs for the inputs, with the monitors on.
#pragma once

#include "engine/trace/run.hpp"
#include "properties/monitors/monitors.hpp"

#include <string>
#include <string_view>

namespace muster::testing {

constexpr Position at(Int x_m, Int z_m) { return {x_m * 1000, 0, z_m * 1000}; }

template <class Wanted> std::vector<Wanted> all(const Events& events) {
  std::vector<Wanted> found;
  for (const Event& event : events) {
    if (const auto* wanted = std::get_if<Wanted>(&event)) found.push_back(*wanted);
  }
  return found;
}

/// A pack that buys nothing, with no reaction time to speak of. Its stage's cues are `a`, `b` and so on, one for each
/// of `squads`, which are lists of members. `more` is more fields of the pack.
Pack pack_of_squads(const std::vector<std::string>& squads, std::string_view more);

/// Starts with one player at the origin, in the pack's first stage. A breach of a guarantee that is not in `waived`
/// fails the test.
class TestRun {
public:
  explicit TestRun(Pack pack, std::vector<Guarantee> waived = {}, std::uint64_t seed = 1);

  Events send(Action action);
  Events advance(Int ms) { return send(input::Advance{Millis{ms}}); }

  /// Frames of 100 ms, with every request placed at once: at its anchor, or on the ring's inner edge.
  Events play(Int ms);

  /// Places the next pending members at these positions, and lets their reaction windows pass.
  void give_birth(const std::vector<Position>& positions);

  Events move_player(Position pos, Int force = 1);

  /// Each of `seers` sees the player with a clear shot. Then 1 ms passes.
  Events see(const std::vector<Int>& seers);

  /// The enemy is there and sees nobody. Then 1 ms passes.
  Events move(Int id, Position pos);

  [[nodiscard]] const Pack& pack() const { return pack_; }
  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] Millis now() const { return state().now; }
  [[nodiscard]] const Enemy& enemy(Int id) const;
  [[nodiscard]] Intent intent(Int id) const { return enemy(id).intent.value(); }
  [[nodiscard]] Int meter(std::string_view name) const;
  [[nodiscard]] std::string profile() const;

private:
  Pack pack_;
  std::vector<Guarantee> waived_;
  engine::Run run_;
  properties::Monitors monitors_;
};

} // namespace muster::testing
