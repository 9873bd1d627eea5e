// Writes a vector's script while the reference plays it, so that the script can step onto each deadline exactly.
#pragma once

#include "cases.hpp"

namespace muster::conformance {

class ScriptWriter {
public:
  /// `fields` is the pack's JSON without `format`, `name` and the outer braces.
  explicit ScriptWriter(std::string_view fields, std::uint64_t seed = 7, DifficultyId difficulty = {});

  /// Plays an input that is written as in a trace, without the outer braces.
  void send(std::string_view fields);
  void play(Action action);

  void party(std::vector<Player> players) { play(input::Party{std::move(players)}); }
  void start(std::string stage, Int number) { play(input::StartStage{std::move(stage), number}); }

  /// Sends the party, and then starts the stage `field`.
  void begin(std::vector<Player> players);

  void wait(Int ms, int times = 1);

  /// Advances once. `rolls` is the JSON of the input's rolls, without braces.
  void roll(Int ms, std::string_view rolls);

  /// Advances to 1 ms before that time, to it, and to 1 ms after, leaving out what has passed.
  void step_across(Millis time);

  /// Advances exactly to the next opportunity, `count` times. `rolls` is as for `roll`, or empty for none.
  void opportunities(int count, std::string_view rolls = "");

  /// Answers the open request with a failure.
  void fail_to_place();

  /// Places the next `count` members as soon as the stagger allows, in a row a metre apart along x.
  void place_members(int count, Position first);

  /// A boss of one body enters at the origin.
  void enter_boss() { play(input::BossEntered{state().stage.value().number, {Position{}}}); }
  void change_phase(Int number, std::string phase) { play(input::BossPhase{number, std::move(phase)}); }
  void summon(Int id, std::string premade) { play(input::Summon{EnemyId{id}, std::move(premade)}); }

  void kill(Int id) { play(input::Killed{EnemyId{id}}); }
  void attack(Int id, Int player) { play(input::Attack{EnemyId{id}, PlayerId{player}}); }

  /// Plays an `observe` whose views are written as in a trace, without the brackets.
  void observe(std::string_view views);

  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] Millis in(Int ms) const { return state().now + Millis{ms}; }

  [[nodiscard]] Case as(std::string name, std::vector<std::string_view> cites) const;

private:
  void record(Input input);

  Play play_;
  engine::Run run_;
};

/// A living player in their first life.
inline Player player(Int id, Position pos = {}, std::optional<Int> area = 0) {
  return {PlayerId{id}, LifeId{1}, true, pos, area ? std::optional(AreaId{*area}) : std::nullopt};
}

inline Player dead(Player player) {
  player.alive = false;
  return player;
}

/// A position on the default ring around a player at the origin.
inline constexpr Position on_the_ring{30'000, 0, 0};

std::vector<Case> income_cases();
std::vector<Case> draw_cases();
std::vector<Case> group_cases();
std::vector<Case> arrival_cases();
std::vector<Case> boss_cases();
std::vector<Case> report_cases();
std::vector<Case> squad_cases();
std::vector<Case> opt_in_cases();
std::vector<Case> side_director_cases();
std::vector<Case> encounter_cases();
std::vector<Case> boss_phase_cases();
std::vector<Case> summon_cases();
std::vector<Case> boss_slot_cases();
std::vector<Case> rest_cases();
std::vector<Case> override_cases();
std::vector<Case> ration_cases();
std::vector<Case> stage_time_cases();
std::vector<Case> promotion_cases();
std::vector<Case> too_cheap_cases();
std::vector<Case> repeat_cases();
std::vector<Case> after_purchase_cases();
std::vector<Case> coefficient_cases();
std::vector<Case> addition_cases(Addition addition);
std::vector<Case> extreme_cases(Suite suite);
std::vector<Case> spawning_edge_cases(Suite suite);
std::vector<Case> squad_edge_cases(Suite suite);
std::vector<Case> addition_edge_cases(Addition addition);

} // namespace muster::conformance
