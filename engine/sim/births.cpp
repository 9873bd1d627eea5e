// Finds places on the stage for pending members and for bosses.
#include "world.hpp"

#include "content/text.hpp"
#include "rules/geometry.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

namespace muster::sim {
namespace {

/// With no area, every living player is a target.
stage::PlacementRequest request_for(const World& world, KindId kind, std::optional<AreaId> area) {
  const Arrival& arrival = world.pack.arrival;
  stage::PlacementRequest request{.body = body_of(world.pack, kind),
                                  .ring = arrival.ring,
                                  .footprint = arrival.footprint,
                                  .range = role_of(world.pack, kind).range.max};
  request.max_route = greatest(request.max_route, Length{arrival.ring.max.value * 5 / 2});
  for (const Bot& bot : world.bots) {
    if (!bot.player.alive) continue;
    request.players.push_back(bot.player.pos);
    if (!area || bot.player.area == area) request.targets.push_back(bot.player.pos);
  }
  for (const auto& [id, enemy] : world.enemies) request.occupied.push_back({enemy.pos, enemy.body});
  return request;
}

/// Players may be anywhere on the stage relative to an anchor, so a long route from the anchor is allowed.
void move_to_anchor(stage::PlacementRequest& request, const stage::Stage& stage, const Anchor& anchor) {
  const Range<Position> bounds = stage.bounds();
  request.anchor = stage::Disc{anchor.pos, anchor.radius};
  request.max_route = greatest(request.max_route, Length{square_root(distance_squared(bounds.min, bounds.max)) * 4});
}

/// Gives the request for the head of the queue its group's leader, or notes that it is for the leader. The director's
/// own request will not do: it has no leader at an anchor, and never the leader's body.
void join_group(World& world, stage::PlacementRequest& request) {
  const Snapshot& state = world.run.snapshot();
  const Group& group = *std::ranges::find(state.groups, state.queue.front().body.group, &Group::id);
  if (!group.origin) {
    std::erase_if(world.leaders, [&](const auto& leader) {
      return !std::ranges::binary_search(state.groups, leader.first, {}, &Group::id);
    });
    world.leaders[group.id] = request.body;
  }
  request.near = group.origin;
  request.leader = world.leaders.at(group.id);
}

/// Each anchor with each body that may be born there.
std::set<std::pair<AnchorId, BodyTypeId>> anchored_bodies(const Pack& pack) {
  std::set<std::pair<AnchorId, BodyTypeId>> pairs;
  const auto add = [&](std::optional<AnchorId> anchor, const auto& members) {
    if (!anchor) return;
    for (const auto& member : members) pairs.emplace(*anchor, pack.kinds[member.kind].body);
  };
  for (const Cue& cue : pack.cues) add(cue.anchor, cue.members);
  for (const Profile& profile : pack.profiles) {
    add(profile.anchor, profile.pool);
    for (const PoolEntry& entry : profile.pool) add(profile.anchor, entry.promotions);
    for (const TemplateId id : profile.templates) add(profile.anchor, pack.templates[id].members);
  }
  return pairs;
}

/// The anchors of the encounters that no player can come near enough to start.
std::set<AnchorId> unvisited_anchors(const Pack& pack, const stage::StageQuery& query) {
  std::set<AnchorId> anchors;
  for (const Stage& stage : pack.stages) {
    for (const Encounter& encounter : stage.encounters) {
      if (!encounter.anchor) continue;
      if (!query.standing_point(stage::player_body, pack.anchors[*encounter.anchor].pos, *encounter.near))
        anchors.insert(*encounter.anchor);
    }
  }
  return anchors;
}

} // namespace

void answer_request(World& world) {
  const std::optional<event::PlacementRequested> asked = std::exchange(world.request, std::nullopt);
  if (!asked) return;
  stage::PlacementRequest request = request_for(world, asked->kind, asked->area);
  join_group(world, request);
  if (asked->anchor) move_to_anchor(request, world.stage, world.pack.anchors[*asked->anchor]);
  request.keep_inner_radius = asked->keep_inner_radius.value_or(false);

  const stage::Placement placement = world.query.place(request);
  Placements& counts = world.log.placements[index_of(request.body)];
  ++world.log.counts.requests;
  if (!placement.spot) {
    ++world.log.counts.failed_requests;
    ++counts.failed[index_of(placement.failure)];
    send_input(world, input::PlacementFailed{asked->request});
    return;
  }
  const stage::Spot& spot = *placement.spot;
  ++(spot.visible ? counts.visible : counts.hidden);
  if (world.plan.confirm_routes) {
    if (world.query.confirm_route(request, spot)) {
      ++world.log.counts.routes_confirmed;
    } else if (!world.log.unrouted) {
      world.log.unrouted = UnroutedBirth{world.inputs + 1, now(world), asked->kind, spot.pos};
    }
  }
  send_input(world, input::Placed{asked->request, spot.pos});
}

bool World::enter_boss(const Boss& boss) {
  const stage::PlacementRequest wanted = request_for(*this, boss.kind, std::nullopt);
  std::vector<stage::Spot> spots;
  for (const stage::Placement& placement : query.place_boss(wanted, boss.count)) {
    if (!placement.spot) return false;
    spots.push_back(*placement.spot);
  }
  input::BossEntered entered{.number = progress.number};
  for (const stage::Spot& spot : spots) {
    entered.positions.push_back(spot.pos);
    if (!plan.confirm_routes) continue;
    ++(query.confirm_route(wanted, spot) ? log.counts.routes_confirmed : log.counts.bosses_without_route);
  }
  send_input(*this, std::move(entered));
  return true;
}

std::vector<std::string> placement_warnings(const Pack& pack, const stage::Stage& stage) {
  std::vector<std::string> sentences;
  std::set<BodyTypeId> used;
  for (const Kind& kind : pack.kinds) used.insert(kind.body);
  const auto has_floor = [&](BodyTypeId body) { return stage.floor_area(stage::BodyId{number_of(body)}) > 0; };
  for (const BodyTypeId body : used) {
    if (has_floor(body)) continue;
    sentences.push_back(
        fmt::format("body {} fits nowhere that the players can walk", content::ticked(pack.bodies[body].name)));
  }

  stage::StageQuery query(stage, 0);
  for (const auto& [id, body] : anchored_bodies(pack)) {
    const Anchor& anchor = pack.anchors[id];
    stage::PlacementRequest request{.body = stage::BodyId{number_of(body)}};
    move_to_anchor(request, stage, anchor);
    if (!has_floor(body) || query.place(request).spot) continue;
    sentences.push_back(fmt::format("anchor {} is off the mesh: body {} has no place within {} m of x = {}, z = {} "
                                    "that leads to the players' floor",
                                    content::ticked(anchor.name), content::ticked(pack.bodies[body].name),
                                    content::format_thousandths(anchor.radius.value),
                                    content::format_thousandths(anchor.pos.x),
                                    content::format_thousandths(anchor.pos.z)));
  }
  for (const AnchorId id : unvisited_anchors(pack, query)) {
    sentences.push_back(fmt::format("anchor {} is off the mesh: players have no floor within its encounter's `near_m`",
                                    content::ticked(pack.anchors[id].name)));
  }
  return sentences;
}

} // namespace muster::sim
