// Areas: none holds more than its share, and no player is neglected. Events do not name a group's recipient, so under
// an `area_share` the monitors work it out.
#include "line_check.hpp"

#include <algorithm>
#include <tuple>

namespace muster::properties {
namespace {

constexpr Int most_times_passed_over = 8;

bool can_be_reached(const Player& player) { return player.alive && player.area; }

bool keeps_recipients(const World& world) { return world.pack->population.area_share < unit_factor; }

/// What the pending and living members of the groups sent to one player add up to.
struct Burden {
  Int slots = 0;
  Credits pressure;
};

std::map<PlayerId, Burden> burdens_of(const World& world) {
  std::map<PlayerId, Burden> burdens;
  const auto add = [&](const Squad& squad, KindId kind, Credits pressure) {
    if (!squad.recipient) return;
    Burden& burden = burdens[*squad.recipient];
    burden = {burden.slots + slots_of(world, kind), burden.pressure + pressure};
  };
  for (const PendingMember& member : world.queue) add(*member.squad, member.kind, world.pack->kinds[member.kind].cost);
  for (const LivingEnemy& enemy : world.ordinary) add(*enemy.squad, enemy.kind, enemy.pressure);
  return burdens;
}

/// For each reachable area, the slots of the largest group that may go there.
std::map<AreaId, Int> room_by_area(const World& world, const Director& director) {
  std::map<AreaId, Int> held;
  std::map<PlayerId, Burden> burdens = keeps_recipients(world) ? burdens_of(world) : std::map<PlayerId, Burden>{};
  for (const Player& player : world.party) {
    if (can_be_reached(player)) held[*player.area] += burdens[player.id].slots;
  }
  std::map<AreaId, Int> room;
  for (const auto& [area, slots] : held) {
    room[area] = held.size() == 1 || slots == 0 ? limits::population : share_of_limit(world, director) - slots;
  }
  return room;
}

} // namespace

Int most_for_one_area(const World& world, const Director& director) {
  Int most = 0;
  for (const auto& [area, room] : room_by_area(world, director)) most = std::max(most, room);
  return most;
}

void judge_area(LineCheck& check, const Director& director, AreaId area, Int slots) {
  World& world = check.world;
  const std::map<AreaId, Int> room = room_by_area(world, director);
  if (!room.contains(area)) {
    breach(check, Guarantee::progress, "a group is sent to area {}, where no player lives", number_of(area));
  } else if (slots > room.at(area)) {
    breach(check, Guarantee::progress, "a group of {} slots takes area {} past its share of {}", slots, number_of(area),
           share_of_limit(world, director));
  }
  const auto waits = [&](const Player& player) { return can_be_reached(player) && slots <= room.at(*player.area); };
  const auto urgency = [&](const Player& player) { return std::pair{-world.passed_over[player.id], player.id}; };
  const Player* first = nullptr;
  for (const Player& player : world.party) {
    reached(check, Situation::area_at_share, can_be_reached(player) && !waits(player));
    if (!waits(player) || world.passed_over[player.id] < most_times_passed_over) continue;
    if (first == nullptr || urgency(player) < urgency(*first)) first = &player;
  }
  reached(check, Situation::neglect, first != nullptr);
  if (first != nullptr && first->area != area) {
    breach(check, Guarantee::progress, "player {} is passed over again after {} purchases in a row",
           number_of(first->id), world.passed_over[first->id]);
  }
  for (const Player& player : world.party) {
    Int& times = world.passed_over[player.id];
    times = can_be_reached(player) && player.area != area ? times + (waits(player) ? 1 : 0) : 0;
  }
}

std::optional<PlayerId> recipient_for(const World& world, std::optional<AreaId> area) {
  if (!keeps_recipients(world)) return std::nullopt;
  std::map<PlayerId, Burden> burdens = burdens_of(world);
  std::vector<std::pair<Int, PlayerId>> candidates;
  for (const Player& player : world.party) {
    if (can_be_reached(player) && (!area || player.area == area))
      candidates.emplace_back(burdens[player.id].pressure.value, player.id);
  }
  return candidates.empty() ? std::nullopt : std::optional(std::ranges::min(candidates).second);
}

void renew_recipients(World& world, const std::vector<Player>& party_before) {
  for (const auto& [id, squad] : world.squads) {
    if (!squad->recipient) continue;
    const Player* present = living_player(world, *squad->recipient);
    if (present != nullptr && present->area) continue;
    const auto known = std::ranges::find(party_before, *squad->recipient, &Player::id);
    const Player former = known != party_before.end() ? *known : Player{.pos = squad->centre.value_or(Position{})};
    const Position from = region_around(*world.pack, former.pos);
    std::vector<std::tuple<bool, Int, PlayerId>> candidates;
    for (const Player& player : world.party) {
      const Int distance = distance_squared(region_around(*world.pack, player.pos), from);
      if (can_be_reached(player)) candidates.emplace_back(player.area != former.area, distance, player.id);
    }
    if (!candidates.empty()) squad->recipient = std::get<PlayerId>(std::ranges::min(candidates));
  }
}

} // namespace muster::properties
