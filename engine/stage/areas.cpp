#include "areas.hpp"

#include "detail/flight.hpp"
#include "detail/workspace.hpp"

#include <numeric>
#include <set>

namespace muster::stage {
namespace {

/// Whether the island has ground as far away as a birth must be.
bool holds_ring(const Navmesh& navmesh, const Island& island, Vec at, float inner) {
  const auto far = [&](std::size_t index) { return distance(navmesh.polygons[index].centre, at) >= inner; };
  return std::ranges::any_of(island.polygons, far);
}

bool can_reach(Workspace& work, const Body& body, Vec at, const AreaRules& rules) {
  const Built& built = work.built;
  const Purpose purpose{&built, &body, {at}, metres(rules.range) + body.radius};
  const Navigator& navigator = work.navigator(body);
  const Navmesh& navmesh = navigator.navmesh();
  const auto serves = [&](const Footing& floor) {
    return holds_ring(navmesh, navmesh.islands[navmesh.island_of(floor.ref)], at, metres(rules.ring_inner)) &&
           purpose.serves(purpose.over(floor.at), at);
  };
  if (const std::optional<Footing> nearest = navigator.locate(at, purpose.reach); nearest && serves(*nearest))
    return true;

  // The nearest floor may be the top of a crate.
  const std::vector<std::size_t> homes = work.homes_of(purpose.targets);
  for (const Island& island : navmesh.islands) {
    const bool home = std::ranges::any_of(homes, [&](std::size_t each) { return island.meets(each); });
    if (home && serves(navigator.closest_in(island, at))) return true;
  }
  if (!body.type.flying) return false;
  const Vec overhead = air_goals(at, at, purpose.reach)[1];
  return !built.collision.touches(body.capsule, overhead, {at.x, std::max(built.box.max.y, overhead.y), at.z});
}

bool reachable(Workspace& work, Vec at, const AreaRules& rules) {
  return std::ranges::any_of(std::span(work.built.bodies).subspan(1),
                             [&](const Body& body) { return can_reach(work, body, at, rules); });
}

bool within_walk(Workspace& work, Vec a, Vec b, float limit) {
  if (distance(a, b) > limit) return false;
  const std::optional<Footing> from = work.footing_under(a);
  const std::optional<Footing> to = work.footing_under(b);
  const Navmesh& navmesh = work.built.navmeshes[0];
  if (!from || !to || navmesh.island_of(from->ref) != navmesh.island_of(to->ref)) return false;
  const std::vector<Vec> points = work.navigators[0].path(*from, *to);
  return !points.empty() && length_along(points) <= limit;
}

/// A player's last answer, brought to the present position.
PlayerArea follow(const Areas& areas, const Workspace& work, const LivingPlayer& player) {
  const auto known = areas.players.find(player.id);
  const Vec at = vec(player.pos);
  const bool grounded =
      work.navigators[0].locate(at, 0.1F, 0.5F) || work.built.collision.hit(at + up(0.5F), at - up(0.5F));
  if (known != areas.players.end()) return {known->second.area, grounded ? player.pos : known->second.grounded};
  const std::optional<Footing> floor = grounded ? std::nullopt : work.footing_under(at);
  return {std::nullopt, floor ? position_of(floor->at) : player.pos};
}

using Party = std::vector<std::size_t>;

std::vector<Party> find_parties(Workspace& work, const std::vector<PlayerArea>& players, const AreaRules& rules) {
  Party apart(players.size());
  std::iota(apart.begin(), apart.end(), 0);
  std::erase_if(apart, [&](std::size_t i) { return !reachable(work, vec(players[i].grounded), rules); });

  std::vector<Party> parties;
  while (!apart.empty()) {
    Party party{apart.front()};
    apart.erase(apart.begin());
    for (std::size_t next = 0; next < party.size(); ++next) {
      const PlayerArea& a = players[party[next]];
      std::erase_if(apart, [&](std::size_t other) {
        const PlayerArea& b = players[other];
        const Length limit = a.area && a.area == b.area ? rules.split : rules.join;
        if (!within_walk(work, vec(a.grounded), vec(b.grounded), metres(limit))) return false;
        party.push_back(other);
        return true;
      });
    }
    parties.push_back(std::move(party));
  }
  return parties;
}

/// An id goes to the party with the most of its former players; in a tie, the older id and the earlier party win.
std::vector<AreaId> name_parties(const std::vector<Party>& parties, const std::vector<PlayerArea>& players,
                                 Int& last_id) {
  std::set<std::tuple<std::ptrdiff_t, AreaId, std::size_t>> claims;
  for (std::size_t p = 0; p < parties.size(); ++p) {
    for (const std::size_t member : parties[p]) {
      const std::optional<AreaId> id = players[member].area;
      if (id)
        claims.emplace(-std::ranges::count(parties[p], id, [&](std::size_t i) { return players[i].area; }), *id, p);
    }
  }
  constexpr AreaId unnamed{};
  std::vector<AreaId> ids(parties.size(), unnamed);
  for (const auto& [rank, id, party] : claims) {
    if (ids[party] == unnamed && std::ranges::find(ids, id) == ids.end()) ids[party] = id;
  }
  for (AreaId& id : ids) {
    if (id == unnamed) id = AreaId{++last_id};
  }
  return ids;
}

} // namespace

std::vector<PlayerArea> update_areas(Areas& areas, Scout& scout, std::span<const LivingPlayer> players) {
  Workspace& work = scout.workspace();
  std::vector<PlayerArea> answers;
  for (const LivingPlayer& player : players) answers.push_back(follow(areas, work, player));

  const std::vector<Party> parties = find_parties(work, answers, areas.rules);
  const std::vector<AreaId> ids = name_parties(parties, answers, areas.last_id);
  for (PlayerArea& answer : answers) answer.area.reset();
  for (std::size_t p = 0; p < parties.size(); ++p) {
    for (const std::size_t member : parties[p]) answers[member].area = ids[p];
  }
  areas.players.clear();
  for (std::size_t i = 0; i < players.size(); ++i) areas.players[players[i].id] = answers[i];
  return answers;
}

} // namespace muster::stage
