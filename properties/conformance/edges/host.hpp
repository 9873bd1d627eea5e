// A host that plays on a grid. It writes a script while the reference plays it, so each move can look at the state.
#pragma once

#include "grid.hpp"
#include "properties/conformance/vectors/cases.hpp"

#include <vector>

namespace muster::conformance::edges {

class Host {
public:
  Host(const std::shared_ptr<const Content>& content, Suite suite, Grid grid, Random& random);

  // host.cpp

  /// Plays the input, unless it needs a later suite or an addition that the pack lacks.
  void send(Action action, std::optional<Rolls> rolls = std::nullopt);

  /// Sends a party, waits for the epoch, and starts a stage.
  void open();

  /// Makes moves at random, until they have taken that many steps. Steps in a crowd count for more.
  void improvise(Focus focus, Int steps);

  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] const Pack& pack() const { return play_.content->pack; }
  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Play finish() && { return std::move(play_); }

  // spawning.cpp
  void pass_time();
  void await_opportunity();
  void neglect_an_area();
  void answer_request();
  void fill_a_group();
  void kill();
  void kill_side_on();
  void clear();
  void change_party();
  void lose_the_party();
  void move_player();
  void change_stage();
  void enter_boss();
  void summon();
  void set_meter();
  void reset();
  void send_nonsense();
  void wait_until(Millis time);
  void start(std::string stage, std::optional<Rolls> rolls = std::nullopt);

  // fighting.cpp
  void observe();
  void skirmish();
  void disturb();
  void sidestep();
  void attack();
  void give_order();

private:
  // values.cpp
  Int some_host_id();
  Int alias_of(Int number);
  Int near_range(Range<Int> range);
  EnemyId some_enemy();
  PlayerId some_player();
  std::string some_stage();
  Player new_player(PlayerId id);
  Position some_point();
  Position nudged(Position pos);
  Position at_distance(Position from, Int distance_mm);
  Position between_bearings(Position from);
  Position point_for(const Player& player);
  Position point_for(const Enemy& enemy);
  Position out_of_bounds();
  Rolls some_rolls(const DirectorState& director);
  std::optional<Rolls> maybe_rolls(std::size_t one_in);

  [[nodiscard]] std::vector<Player> party() const;
  [[nodiscard]] const Role& role_of(const Enemy& enemy) const {
    return pack().roles[pack().kinds[enemy.body.kind].role];
  }
  void send_new_party();
  Position birthplace();
  input::View view_of(const Enemy& enemy, bool moves);
  void add_sightings(input::View& view);

  Play play_;
  engine::Run run_;
  Suite suite_;
  Grid grid_;
  Random& random_;
  std::vector<Int> host_ids_; ///< for players, lives, areas and islands
  std::size_t areas_;         ///< how many of those name an area
  std::size_t exactness_;     ///< one position or time in so many is a millimetre or a millisecond off the grid
  Int effort_ = 0;
};

/// Numbers that a port may confuse with each other, put in the wrong order, or take for "none".
std::vector<Int> awkward_ids(Random& random, Int count);

} // namespace muster::conformance::edges
