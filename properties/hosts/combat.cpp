// Commands of the fight: deaths, sightings and attacks.
#include "commands.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_killed = 24;  ///< by one command
constexpr Int most_watchers = 6; ///< in one `observe`
constexpr Int skirmish_beats = 12;

Position somewhere(Dice& dice) { return {dice.between(-9999, 9999), 0, dice.between(-9999, 9999)}; }

/// Now and then one who has died or is still pending, as when the host's view lags.
EnemyId some_enemy(const World& world, Dice& dice) {
  if (alive(world) == 0 || dice.one_in(12)) return EnemyId{dice.between(0, number_of(world.last_enemy))};
  // The newest, most often: they share a squad, and their windows are still open.
  if (!world.ordinary.empty() && !dice.one_in(3)) {
    return world.ordinary.rbegin()[std::min(dice.either<Int>({0, 0, 1, 2}), std::ssize(world.ordinary) - 1)].id;
  }
  const std::size_t index = dice.below(static_cast<std::size_t>(alive(world)));
  return index < world.ordinary.size() ? world.ordinary[index].id : world.family[index - world.ordinary.size()].id;
}

PlayerId some_player(const World& world, Dice& dice) {
  return world.party.empty() || dice.one_in(16) ? PlayerId{0} : dice.among(world.party).player.id;
}

input::View some_view(const World& world, EnemyId id, Dice& dice) {
  input::View view{id};
  if (dice.one_in(2)) view.pos = somewhere(dice);
  for (Int looks = dice.between(0, 2); looks > 0; --looks) {
    const PlayerId player = some_player(world, dice);
    if (!dice.one_in(8)) view.sees.push_back(player);
    if (!dice.one_in(4)) view.clear_shot.push_back(player);
  }
  return view;
}

void kill_one(Session& session, EnemyId id, Dice& dice) {
  input::Killed death{id, dice.one_in(2) ? std::optional{somewhere(dice)} : std::nullopt};
  if (has_meters(session.pack())) {
    if (dice.one_in(2)) death.by = some_player(session.world(), dice);
    if (dice.one_in(2)) death.in_sight = dice.one_in(2);
    if (dice.one_in(2)) death.facing = somewhere(dice);
  }
  session.play(death);
}

} // namespace

void kill(Session& session, Dice& dice) {
  const std::deque<Body>& living = session.world().ordinary;
  if (living.empty()) return;
  const EnemyId id = dice.one_in(3) ? living.back().id : dice.among(living).id;
  if (dice.one_in(6)) {
    session.play(input::Retired{id});
  } else {
    kill_one(session, id, dice);
  }
}

void massacre(Session& session, Dice& dice) {
  const std::deque<Body>& living = session.world().ordinary;
  for (Int left = std::min(std::ssize(living), most_killed); left > 0 && !living.empty(); --left) {
    kill_one(session, living.front().id, dice);
  }
}

void strike_boss(Session& session, Dice& dice) {
  const std::deque<Body>& family = session.world().family;
  for (Int left = dice.either<Int>({1, 1, most_killed}); left > 0 && !family.empty(); --left) {
    kill_one(session, dice.among(family).id, dice);
  }
}

void observe(Session& session, Dice& dice) {
  input::Observe observation;
  for (Int left = dice.between(0, most_watchers); left > 0; --left) {
    const EnemyId id = some_enemy(session.world(), dice);
    const bool listed = std::any_of(observation.enemies.begin(), observation.enemies.end(),
                                    [id](const input::View& view) { return view.id == id; });
    if (!listed) observation.enemies.push_back(some_view(session.world(), id, dice));
  }
  session.play(std::move(observation));
}

void attack(Session& session, Dice& dice) {
  const World& world = session.world();
  input::Attack blow{some_enemy(world, dice), some_player(world, dice)};
  const std::optional<Rank> rank = rank_of(world, blow.id);
  if (rank && !body_at(world, *rank).known.empty() && !dice.one_in(4)) {
    blow.player = dice.among(body_at(world, *rank).known).player;
  }
  if (dice.one_in(3)) session.play(input::Observe{{{blow.id, std::nullopt, {blow.player}, {blow.player}}}});
  // Between the sighting and the blow, the sight may lapse or the life may end.
  if (dice.one_in(3)) dice.either({await_enemy_deadline, await_enemy_deadline, change_party, wipe})(session, dice);
  session.play(blow);
}

void silence_a_witness(Session& session, Dice& dice) {
  const World& world = session.world();
  await_opportunity(session, dice);
  place(session, dice);
  place(session, dice);
  if (world.ordinary.empty()) return;
  const EnemyId witness = world.ordinary.back().id;
  session.play(input::Observe{{{witness, std::nullopt, {some_player(world, dice)}}}});
  pass_a_frame(session, dice);
  kill_one(session, witness, dice);
  // Whoever is born into the squad now can learn of the sighting only at second hand.
  place(session, dice);
  advance_to(session, world.now + session.pack().squads.report, dice);
}

void skirmish(Session& session, Dice& dice) {
  if (dice.one_in(2)) massacre(session, dice);
  serve(session, dice);
  for (Int beat = 0; beat < skirmish_beats; ++beat) {
    dice.either({observe, observe, attack, attack, pass_a_frame, await_enemy_deadline, await_enemy_deadline, kill,
                 change_party})(session, dice);
  }
}

} // namespace muster::properties
