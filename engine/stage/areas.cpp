#include "areas.hpp"

#include "detail/flight.hpp"
#include "detail/workspace.hpp"

#include <numeric>
#include <set>

namespace muster::stage {
namespace {

/// Whether the island has ground at least the ring's inner radius away from `at`.
bool holds_ring(const Navmesh& navmesh, const Island& island, Vec at, float inner) {
  const auto far = [&](std::size_t index) { return distance(navmesh.polygons[index].centre, at) >= inner; };
  return std::ranges::any_of(island.polygons, far);
}

bool can_reach(Workspace& work, const Body& body, Vec at, const AreaRules& rules) {
  const Geometry& geometry = work.geometry;
  const Destination destination{&geometry, &body, {at}, metres(rules.range) + body.radius};
  const Navigator& navigator = work.navigator(body);
  const Navmesh& navmesh = navigator.navmesh();
  const auto attacks_from = [&](const NavPoint& floor) {
    return holds_ring(navmesh, navmesh.islands[navmesh.island_of(floor.ref)], at, metres(rules.ring_inner)) &&
           destination.can_attack(destination.over(floor.at), at);
  };
  if (const std::optional<NavPoint> nearest = navigator.locate(at, destination.reach);
      nearest && attacks_from(*nearest))
    return true;

  // The nearest floor may be the top of a crate, so try the other islands that touch the player's ground too.
  const std::vector<std::size_t> player_islands = work.player_islands_of(destination.targets);
  for (const Island& island : navmesh.islands) {
    const bool overlaps = std::ranges::any_of(player_islands, [&](std::size_t each) { return island.overlaps(each); });
    if (overlaps && attacks_from(navigator.closest_in(island, at))) return true;
  }
  if (!body.type.flying) return false;
  const Vec overhead = air_goals(at, at, destination.reach)[1];
  return !geometry.collision.touches(body.capsule, overhead, {at.x, std::max(geometry.box.max.y, overhead.y), at.z});
}

bool reachable(Workspace& work, Vec at, const AreaRules& rules) {
  return std::ranges::any_of(std::span(work.geometry.bodies).subspan(1),
                             [&](const Body& body) { return can_reach(work, body, at, rules); });
}

bool within_walk(Workspace& work, Vec a, Vec b, float limit) {
  if (distance(a, b) > limit) return false;
  const std::optional<NavPoint> from = work.nav_point_under(a);
  const std::optional<NavPoint> to = work.nav_point_under(b);
  const Navmesh& navmesh = work.geometry.navmeshes[0];
  if (!from || !to || navmesh.island_of(from->ref) != navmesh.island_of(to->ref)) return false;
  const std::vector<Vec> points = work.navigators[0].path(*from, *to);
  return !points.empty() && length_along(points) <= limit;
}

/// The player's previous area, with the position brought up to date.
PlayerArea follow(const Areas& areas, const Workspace& work, const LivingPlayer& player) {
  const auto known = areas.players.find(player.id);
  const Vec at = vec(player.pos);
  const bool grounded =
      work.navigators[0].locate(at, 0.1F, 0.5F) || work.geometry.collision.hit(at + up(0.5F), at - up(0.5F));
  if (known != areas.players.end()) return {known->second.area, grounded ? player.pos : known->second.grounded};
  const std::optional<NavPoint> floor = grounded ? std::nullopt : work.nav_point_under(at);
  return {std::nullopt, floor ? position_of(floor->at) : player.pos};
}

using Cluster = std::vector<std::size_t>;

std::vector<Cluster> find_clusters(Workspace& work, const std::vector<PlayerArea>& players, const AreaRules& rules) {
  Cluster apart(players.size());
  std::iota(apart.begin(), apart.end(), 0);
  std::erase_if(apart, [&](std::size_t i) { return !reachable(work, vec(players[i].grounded), rules); });

  std::vector<Cluster> clusters;
  while (!apart.empty()) {
    Cluster cluster{apart.front()};
    apart.erase(apart.begin());
    for (std::size_t next = 0; next < cluster.size(); ++next) {
      const PlayerArea& a = players[cluster[next]];
      std::erase_if(apart, [&](std::size_t other) {
        const PlayerArea& b = players[other];
        const Length limit = a.area && a.area == b.area ? rules.split : rules.join;
        if (!within_walk(work, vec(a.grounded), vec(b.grounded), metres(limit))) return false;
        cluster.push_back(other);
        return true;
      });
    }
    clusters.push_back(std::move(cluster));
  }
  return clusters;
}

/// An id goes to the cluster with the most of its former players. In a tie, the older id and the earlier cluster win.
std::vector<AreaId> assign_ids(const std::vector<Cluster>& clusters, const std::vector<PlayerArea>& players,
                               Int& last_id) {
  std::set<std::tuple<std::ptrdiff_t, AreaId, std::size_t>> claims;
  for (std::size_t p = 0; p < clusters.size(); ++p) {
    for (const std::size_t member : clusters[p]) {
      const std::optional<AreaId> id = players[member].area;
      if (id)
        claims.emplace(-std::ranges::count(clusters[p], id, [&](std::size_t i) { return players[i].area; }), *id, p);
    }
  }
  constexpr AreaId unnamed{};
  std::vector<AreaId> ids(clusters.size(), unnamed);
  for (const auto& [rank, id, cluster] : claims) {
    if (ids[cluster] == unnamed && std::ranges::find(ids, id) == ids.end()) ids[cluster] = id;
  }
  for (AreaId& id : ids) {
    if (id == unnamed) id = AreaId{++last_id};
  }
  return ids;
}

} // namespace

std::vector<PlayerArea> update_areas(Areas& areas, StageQuery& query, std::span<const LivingPlayer> players) {
  Workspace& work = query.workspace();
  std::vector<PlayerArea> answers;
  for (const LivingPlayer& player : players) answers.push_back(follow(areas, work, player));

  const std::vector<Cluster> clusters = find_clusters(work, answers, areas.rules);
  const std::vector<AreaId> ids = assign_ids(clusters, answers, areas.last_id);
  for (PlayerArea& answer : answers) answer.area.reset();
  for (std::size_t p = 0; p < clusters.size(); ++p) {
    for (const std::size_t member : clusters[p]) answers[member].area = ids[p];
  }
  areas.players.clear();
  for (std::size_t i = 0; i < players.size(); ++i) areas.players[players[i].id] = answers[i];
  return answers;
}

} // namespace muster::stage
