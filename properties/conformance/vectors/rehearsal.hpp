// Writes a vector's script while the reference plays it, so that the script can step onto each deadline exactly.
#pragma once

#include "cases.hpp"

namespace muster::conformance {

class Rehearsal {
public:
  /// `fields` are the pack's, but for `format`, `name` and the braces.
  explicit Rehearsal(std::string_view fields, std::uint64_t seed = 7, DifficultyId difficulty = {});

  /// An input as a trace has it, without the braces.
  void send(std::string_view fields);
  void play(Action action);

  void party(std::vector<Player> players) { play(input::Party{std::move(players)}); }
  void start(std::string stage, Int number) { play(input::StartStage{std::move(stage), number}); }

  /// The party, and then the stage `field`.
  void begin(std::vector<Player> players);

  void wait(Int ms, int times = 1);

  /// Advances to 1 ms before that time, to it, and to 1 ms after, leaving out what has passed.
  void straddle(Millis time);

  /// Advances exactly to the next opportunity, so many times. `rolls` are the fields of the input's.
  void opportunities(int count, std::string_view rolls = "");

  /// Answers the open request.
  void place(Position pos);
  void fail_to_place();

  /// Has the next `count` members born as soon as they may be, in a row a metre apart along x.
  void land(int count, Position first);

  void kill(Int id) { play(input::Killed{EnemyId{id}}); }
  void attack(Int id, Int player) { play(input::Attack{EnemyId{id}, PlayerId{player}}); }

  /// The views, as a trace has them, without the brackets.
  void observe(std::string_view views);

  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] Millis in(Int ms) const { return state().now + Millis{ms}; }

  [[nodiscard]] Case as(std::string name, std::vector<std::string_view> cites) const;

private:
  void record(Input input);

  Play play_;
  engine::Run run_;
};

/// Alive, in its first life.
inline Player player(Int id, Position pos = {}, std::optional<Int> area = 0) {
  return {PlayerId{id}, LifeId{1}, true, pos, area ? std::optional(AreaId{*area}) : std::nullopt};
}

inline Player fallen(Player player) {
  player.alive = false;
  return player;
}

/// On the default ring of a player at the origin.
inline constexpr Position on_the_ring{30'000, 0, 0};

std::vector<Case> income_cases();
std::vector<Case> draw_cases();
std::vector<Case> group_cases();
std::vector<Case> arrival_cases();
std::vector<Case> boss_cases();
std::vector<Case> report_cases();
std::vector<Case> squad_cases();
std::vector<Case> opt_in_cases();

} // namespace muster::conformance
