#include "areas.hpp"

#include "../fit.hpp"
#include "draws.hpp"
#include "roster.hpp"

#include <algorithm>
#include <utility>

namespace muster::rules {
namespace {

struct Area {
  AreaId id{};
  Int players = 0;
  Credits pressure;
  Player least_pressed;
  Credits least_pressure;
  Int room = limits::population; ///< the slots of the largest group that may go there
};

Credits pressure_on(const Snapshot& state, PlayerId player) {
  Credits total;
  for (const Group& group : state.groups) {
    if (group.recipient == player) total += group.pressure;
  }
  return total;
}

/// The areas are in order of their lowest player id.
std::vector<Area> reachable_areas(const Snapshot& state) {
  std::vector<Area> areas;
  for (const PartyMember& member : state.party) {
    const Player& player = member.player;
    if (!reachable(player)) continue;
    const Credits pressure = pressure_on(state, player.id);
    auto area = std::ranges::find(areas, *player.area, &Area::id);
    if (area == areas.end()) area = areas.insert(area, {*player.area, 0, {}, player, pressure});
    area->players += 1;
    area->pressure += pressure;
    if (pressure < area->least_pressure) {
      area->least_pressed = player;
      area->least_pressure = pressure;
    }
  }
  return areas;
}

/// The reachable areas, each with the room that its share leaves it. An area that holds nobody takes any group.
std::vector<Area> areas_with_room(const Turn& turn) {
  std::vector<Area> areas = reachable_areas(turn.state);
  const Factor share = turn.pack.population.area_share;
  if (areas.size() < 2 || share == unit_factor) return areas;

  std::vector<Int> held(areas.size());
  const auto count = [&](const Body& body) {
    const std::optional<PlayerId> recipient = group_of(turn.state, body.group).recipient;
    if (!recipient) return;
    const AreaId area = *find_player(turn.state.party, *recipient)->area;
    held[index_of(std::ranges::find(areas, area, &Area::id) - areas.begin())] += body.ticket.slots;
  };
  for (const Pending& member : turn.state.queue) count(member.body);
  for (const Enemy& enemy : turn.state.enemies) count(enemy.body);

  const Int most = scale_down(empty_room(turn.pack, profile(turn), stage_id(turn)).slots, share);
  for (std::size_t index = 0; index < areas.size(); ++index) {
    if (held[index] > 0) areas[index].room = most - held[index];
  }
  return areas;
}

/// Whether the player is in one of the areas.
bool is_in(const std::vector<Area>& areas, const Player& player) {
  return reachable(player) && std::ranges::count(areas, *player.area, &Area::id) > 0;
}

/// An area's weight halves when one group of this cost is there already, and is a third with two. Costs are whole
/// thousandths of a credit.
Int weight_of(const Area& area, Credits cost) {
  constexpr Int unpressed = 1'000'000;
  const Int group = greatest(cost, one_credit).value / 1000;
  return area.players * std::max<Int>(unpressed * group / (group + area.pressure.value / 1000), 1);
}

std::optional<AreaId> neglected_area(const Snapshot& state, const std::vector<Area>& areas) {
  const PartyMember* longest = nullptr;
  for (const PartyMember& member : state.party) {
    if (!is_in(areas, member.player) || member.passed_over < longest_wait) continue;
    if (longest == nullptr || member.passed_over > longest->passed_over) longest = &member;
  }
  return longest != nullptr ? longest->player.area : std::nullopt;
}

const Area& draw_area(Turn& turn, const std::vector<Area>& areas, Credits cost) {
  if (const std::optional<AreaId> neglected = neglected_area(turn.state, areas)) {
    if (turn.rolls.area && turn.rolls.area != neglected) turn.illegal_roll = true;
    return *std::ranges::find(areas, *neglected, &Area::id);
  }
  std::vector<Int> weights(areas.size());
  std::ranges::transform(areas, weights.begin(), [cost](const Area& area) { return weight_of(area, cost); });
  std::optional<Int> rolled;
  if (turn.rolls.area) rolled = std::ranges::find(areas, *turn.rolls.area, &Area::id) - areas.begin();
  return areas[draw_index(turn, turn.director.streams.area, weights, rolled)];
}

/// Distances are between regions, since the answer decides where enemies go.
std::optional<PlayerId> next_recipient(const Turn& turn, const Player& former) {
  const Snapshot& state = turn.state;
  const Length size = turn.pack.squads.region;
  const auto remoteness = [&](const Player& player) {
    return std::pair(player.area != former.area,
                     distance_squared(region_of(player.pos, size), region_of(former.pos, size)));
  };
  const Player* best = nullptr;
  for (const PartyMember& member : state.party) {
    if (!reachable(member.player)) continue;
    if (best == nullptr || remoteness(member.player) < remoteness(*best)) best = &member.player;
  }
  return best != nullptr ? std::optional(best->id) : std::nullopt;
}

} // namespace

bool anyone_reachable(const Snapshot& state) {
  return std::ranges::any_of(state.party, reachable, &PartyMember::player);
}

const Player* find_player(const std::vector<PartyMember>& party, PlayerId id) {
  const auto found = std::ranges::find(party, id, [](const PartyMember& member) { return member.player.id; });
  return found != party.end() ? &found->player : nullptr;
}

Int most_for_one_area(const Turn& turn) { return std::ranges::max(areas_with_room(turn), {}, &Area::room).room; }

Player choose_recipient(Turn& turn, const Price<Int>& price) {
  std::vector<Area> areas = areas_with_room(turn);
  std::erase_if(areas, [&](const Area& area) { return area.room < price.bodies.slots; });
  const Area& chosen = draw_area(turn, areas, price.cost);
  // The wait of a player whose area has no room for the group neither grows nor ends.
  for (PartyMember& member : turn.state.party) {
    if (!reachable(member.player) || member.player.area == chosen.id) {
      member.passed_over = 0;
    } else if (is_in(areas, member.player)) {
      member.passed_over += 1;
    }
  }
  return chosen.least_pressed;
}

Player least_pressed(const Snapshot& state) {
  const std::vector<Area> areas = reachable_areas(state);
  const auto burden = [](const Area& area) { return std::pair(area.least_pressure.value, area.least_pressed.id); };
  return std::ranges::min(areas, std::less{}, burden).least_pressed;
}

void renew_recipients(Turn& turn, const std::vector<PartyMember>& party_before) {
  Snapshot& state = turn.state;
  for (Group& group : state.groups) {
    if (!group.recipient) continue;
    const Player* recipient = find_player(state.party, *group.recipient);
    if (recipient != nullptr && reachable(*recipient)) continue;
    // If the recipient left while nobody could take over, distances are measured from the group's own place.
    const Player* former = find_player(party_before, *group.recipient);
    const Player stand_in{.pos = group.origin.value_or(Position{})};
    if (const auto next = next_recipient(turn, former != nullptr ? *former : stand_in)) group.recipient = next;
  }
}

} // namespace muster::rules
