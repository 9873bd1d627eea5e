// Commands of a faulty host: inputs that are repeated, late, unknown or out of bounds.
#include "commands.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int recent_inputs = 12;

Position off_the_map(Dice& dice) {
  Position pos;
  const Int beyond = dice.either<Int>({limits::coordinate.value + 1, Int{1} << 62});
  pos.*dice.either({&Position::x, &Position::y, &Position::z}) = dice.either({beyond, -beyond});
  return pos;
}

Action bad_party(const Pack& pack, Dice& dice) {
  const Player first{PlayerId{1}, LifeId{0}};
  if (dice.one_in(3)) return input::Party{{first, first}};
  if (dice.one_in(2)) return input::Party{{{first.id, first.life, true, off_the_map(dice)}}};
  input::Party party;
  for (Int id = 0; id <= pack.max_players; ++id) party.players.push_back({PlayerId{id}, first.life});
  return party;
}

Action bad_boss_entry(const World& world, Dice& dice) {
  const Boss* boss = boss_of(world);
  input::BossEntered entry{world.stage_number};
  entry.positions.resize(static_cast<std::size_t>(boss == nullptr ? 1 : boss->count));
  switch (dice.below(4)) {
  case 0: entry.number += dice.either<Int>({-1, 1}); break;
  case 1: entry.positions.pop_back(); break;
  case 2: entry.positions.emplace_back(); break;
  default: entry.positions.back() = off_the_map(dice);
  }
  return entry;
}

Action nonsense(const World& world, Dice& dice) {
  const Pack& pack = *world.pack;
  const EnemyId living = world.ordinary.empty() ? EnemyId{0} : dice.among(world.ordinary).id;
  const EnemyId unborn = world.queue.empty() ? EnemyId{number_of(world.last_enemy) + 1} : dice.among(world.queue).id;
  const std::string& stage = dice.among(pack.stages.rows).name;
  switch (dice.below(15)) {
  case 0: return input::Advance{dice.either({Millis{-1}, limits::run_time - world.now + Millis{1}, Millis{INT64_MAX}})};
  case 1: return bad_party(pack, dice);
  case 2: return bad_boss_entry(world, dice);
  case 3: return input::StartStage{"", world.stage_number + 1};
  case 4: return input::StartStage{stage, dice.either({world.stage_number, Int{0}, limits::stage_number + 1})};
  case 5: return input::Placed{world.last_request, off_the_map(dice)};
  case 6: return input::PlacementFailed{RequestId{number_of(world.last_request) + dice.either<Int>({-1, 1})}};
  case 7: return input::Killed{living, off_the_map(dice)};
  case 8: return input::Killed{unborn};
  case 9: return input::Retired{world.family.empty() ? unborn : dice.among(world.family).id};
  case 10: return input::Killed{.id = living, .facing = off_the_map(dice)};
  case 11: return input::Meter{"", 1};
  case 12: return input::Order{Directive::retreat, GroupId{0}};
  case 13: return input::Party{{{.id = PlayerId{1}, .force = dice.either({Int{-1}, limits::population + 1})}}};
  default: return input::Observe{{{living, off_the_map(dice)}}};
  }
}

bool can_go_stale(const Move& move) {
  return is_a<input::Killed>(move) || is_a<input::Retired>(move) || is_a<input::Placed>(move) ||
         is_a<input::PlacementFailed>(move) || is_a<input::StartStage>(move) || is_a<input::BossEntered>(move);
}

} // namespace

void repeat_input(Session& session, Dice& dice) {
  const World& world = session.world();
  if (!world.request && dice.one_in(4)) {
    // The answer to a request that expired, or that a wipe or a new profile closed.
    session.play(input::Placed{world.last_request, {0, 0, session.pack().arrival.ring.max.value}});
    return;
  }
  const std::vector<Move>& moves = session.recording().moves;
  const Int back = dice.between(0, dice.one_in(2) ? std::min(recent_inputs, session.steps()) : session.steps());
  const auto earlier = std::find_if(moves.rbegin() + back, moves.rend(), can_go_stale);
  if (earlier != moves.rend()) session.play(earlier->input.action);
}

void send_nonsense(Session& session, Dice& dice) { session.play(nonsense(session.world(), dice)); }

} // namespace muster::properties
