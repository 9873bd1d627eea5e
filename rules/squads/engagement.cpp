#include "engagement.hpp"

#include "../spawning/roster.hpp"
#include "sight.hpp"
#include "squads.hpp"

#include <array>
#include <tuple>

namespace muster::rules {
namespace {

constexpr Millis lane_time{4000};

/// For each bearing, how many others keep to it: of the enemy's squad, its guests, and the squads that it has joined.
std::array<Int, bearings> lanes_taken(Turn& turn, const Group& group, const Enemy& enemy) {
  std::array<Int, bearings> taken{};
  const auto count = [&](const std::vector<EnemyId>& ids) {
    for (const EnemyId id : ids) {
      const std::optional<Lane>& lane = find_enemy(turn.state, id)->lane;
      if (lane && id != enemy.body.id && now(turn) <= lane->until) ++taken[index_of(lane->bearing)];
    }
  };
  count(group.squad);
  count(group.guests);
  for (const Tie& tie : enemy.ties) count(group_of(turn.state, tie.group).squad);
  return taken;
}

/// The least used bearing that is nearest to the enemy's present one. A bearing with no clear shot counts as used.
Int choose_lane(Turn& turn, const Group& group, const Enemy& enemy, Int present, bool clear_shot) {
  std::array<Int, bearings> taken = lanes_taken(turn, group, enemy);
  if (!clear_shot && enemy.lane && enemy.lane->bearing == present) ++taken[index_of(present)];
  Int best = present;
  for (Int turns = 1; turns <= bearings / 2; ++turns) {
    for (const Int bearing : {(present + turns) % bearings, (present + bearings - turns) % bearings}) {
      if (taken[index_of(bearing)] < taken[index_of(best)]) best = bearing;
    }
  }
  return best;
}

Intent keep_range(Turn& turn, const Group& group, Enemy& enemy, const Knowledge& target) {
  const Range<Length> band = role_of(turn, enemy).range;
  const Position place = place_of(target.latest);
  const Int present = bearing_of(place, enemy.pos);
  const bool clear_shot = target.sight && target.sight->clear_shot;
  if (!enemy.lane || is_time(turn, enemy.lane->until)) {
    enemy.lane = Lane{choose_lane(turn, group, enemy, present, clear_shot), now(turn) + lane_time};
    turn.state.squads_due = least(turn.state.squads_due, enemy.lane->until);
  }
  const bool in_band = Range<Int>{squared(band.min), squared(band.max)}.contains(distance_squared(enemy.pos, place));
  if (in_band && clear_shot && present == enemy.lane->bearing) return stand(enemy, &target);
  return {Goal::take_lane, on_bearing(place, enemy.lane->bearing, Length{(band.min + band.max).value / 2})};
}

/// A point `lead` ahead of the target. If the target's heading is unknown, the enemy's line of sight stands in for it.
Position ahead_of(const Enemy& enemy, const Knowledge& target, Length lead) {
  const Position place = place_of(target.latest);
  return along(place, target.earlier.value_or(enemy.pos), place, lead);
}

/// The point across `pivot` from the squad's first direct chaser, or from the enemy itself if there is none.
Position far_side(Turn& turn, const Group& group, const Enemy& enemy, Position pivot) {
  Position chaser = enemy.pos;
  for (const EnemyId id : group.squad) {
    const Enemy& member = *find_enemy(turn.state, id);
    const Role& role = role_of(turn, member);
    if (role.stance != Stance::close || role.target != Targeting::direct) continue;
    chaser = member.pos;
    break;
  }
  return clamped({2 * pivot.x - chaser.x, pivot.y, 2 * pivot.z - chaser.z});
}

Intent aim(Turn& turn, const Group& group, Enemy& enemy, const Knowledge& target) {
  const Role& role = role_of(turn, enemy);
  const Position place = place_of(target.latest);
  if (role.target == Targeting::ambusher) return {Goal::ambush, ahead_of(enemy, target, role.lead)};
  if (role.target == Targeting::flanker) {
    return {Goal::flank, far_side(turn, group, enemy, ahead_of(enemy, target, role.lead))};
  }
  if (role.target == Targeting::shy && within(enemy.pos, place, role.shy)) {
    return {Goal::withdraw, role.corner ? *role.corner : along(enemy.pos, place, enemy.pos, role.shy)};
  }
  if (in_sight(turn, target)) {
    return role.stance == Stance::close ? Intent{Goal::close, place} : keep_range(turn, group, enemy, target);
  }
  // An enemy that holds a range stops at the range's near edge.
  return {Goal::pursue, role.stance == Stance::close ? place : along(place, place, enemy.pos, role.range.min)};
}

} // namespace

const Knowledge* choose_target(Turn& turn, const Enemy& enemy) {
  // Sight comes first, then the present target, then the nearest, then the lowest id.
  const auto rank = [&](const Knowledge& known) {
    const bool is_present = enemy.intent && enemy.intent->player == known.player;
    return std::tuple(!in_sight(turn, known), !is_present, distance_squared(enemy.pos, place_of(known.latest)));
  };
  const Knowledge* best = nullptr;
  for (const Knowledge& known : enemy.knows) {
    const bool sees = known.sight && !is_time(turn, known.sight->since + turn.pack.squads.sight + Millis{1});
    if (!sees && is_time(turn, known.pursuit_until)) continue;
    if (best == nullptr || rank(known) < rank(*best)) best = &known;
  }
  return best;
}

Intent stand(const Enemy& enemy, const Knowledge* target) {
  return {Goal::hold, enemy.pos, target != nullptr ? std::optional(target->player) : std::nullopt};
}

Intent engage(Turn& turn, const Group& group, Enemy& enemy, const Knowledge& target) {
  Intent intent = aim(turn, group, enemy, target);
  intent.player = target.player;
  if (!in_sight(turn, target)) intent.until = target.pursuit_until;
  return intent;
}

} // namespace muster::rules
