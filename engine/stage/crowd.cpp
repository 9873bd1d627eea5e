#include "crowd.hpp"

#include "detail/flight.hpp"
#include "detail/workspace.hpp"

#include <DetourCrowd.h>

#include <map>

namespace muster::stage {
namespace {

constexpr std::size_t corridor_room = 255; // what a crowd's agent can hold
constexpr Millis longest_step{125};

struct Agent {
  const Body* body = nullptr;
  std::optional<Vec> goal;
  int slot = -1;           ///< a walker's index in its navmesh's crowd
  bool unfinished = false; ///< its corridor holds only the first part of the way
  Vec at;                  ///< a flyer's position
  std::vector<Vec> ahead;  ///< the corners of a flyer's path, with the next corner last
};

struct NavmeshCrowd {
  Owned<dtCrowd, dtFreeCrowd> crowd;
  Int walkers = 0;
};

dtCrowdAgentParams params_of(const Body& body) {
  dtCrowdAgentParams params{};
  params.radius = body.radius;
  params.height = body.height;
  params.maxSpeed = metres(body.type.speed);
  params.maxAcceleration = 8 * params.maxSpeed;
  params.collisionQueryRange = 4 * body.radius;
  params.pathOptimizationRange = 12;
  params.separationWeight = 1;
  // Sampling velocities to avoid obstacles would be most of a match's cost; collisions still push walkers apart.
  params.updateFlags = DT_CROWD_SEPARATION | DT_CROWD_OPTIMIZE_VIS;
  return params;
}

void fly(Agent& agent, float seconds) {
  for (float left = metres(agent.body->type.speed) * seconds; !agent.ahead.empty(); agent.ahead.pop_back()) {
    const float gap = distance(agent.at, agent.ahead.back());
    if (gap > left) {
      agent.at = between(agent.at, agent.ahead.back(), left / gap);
      return;
    }
    agent.at = agent.ahead.back();
    left -= gap;
  }
}

} // namespace

struct Crowd::State {
  explicit State(const Stage& stage) : work(stage, 0), crowds(work.navigators.size()) {}

  Workspace work;
  std::vector<NavmeshCrowd> crowds; ///< one for each navmesh
  std::map<EnemyId, Agent> agents;

  Agent* find(EnemyId id) {
    const auto found = agents.find(id);
    return found == agents.end() ? nullptr : &found->second;
  }

  dtCrowd& crowd_of(const Body& body) {
    auto& crowd = crowds[body.navmesh].crowd;
    if (!crowd) {
      crowd.reset(dtAllocCrowd());
      // The crowd only reads the navmesh.
      dtNavMesh* navmesh = work.geometry.navmeshes[body.navmesh].detour.get();
      if (!crowd || !crowd->init(max_agents, std::max(body.radius, 0.4F), navmesh)) throw std::bad_alloc();
    }
    return *crowd;
  }

  dtCrowdAgent& walker(const Agent& agent) { return *crowd_of(*agent.body).getEditableAgent(agent.slot); }
  Vec where(const Agent& agent) { return agent.body->type.flying ? agent.at : vec(walker(agent).npos); }

  /// The point nearest the goal on the island of `from`. A search for another island would visit every polygon.
  static NavPoint reachable_end(const Navigator& navigator, const NavPoint& from, Vec goal) {
    const Navmesh& navmesh = navigator.navmesh();
    const std::size_t island = navmesh.island_of(from.ref);
    const std::optional<NavPoint> end = navigator.locate(goal, 2);
    if (end && navmesh.island_of(end->ref) == island) return *end;
    return navigator.closest_in(navmesh.islands[island], goal);
  }

  /// We plan each path ourselves, because DetourCrowd's planner takes only 100 steps an update for all agents together.
  void plan_walk(Agent& agent, Vec goal) {
    dtCrowdAgent& moving = walker(agent);
    Navigator& navigator = work.navigator(*agent.body);
    const NavPoint start{moving.corridor.getFirstPoly(), vec(moving.npos)};
    NavPoint end = reachable_end(navigator, start, goal);
    std::span<const dtPolyRef> refs = navigator.corridor(start, end);
    agent.unfinished = refs.size() > corridor_room;
    if (refs.empty()) return;
    if (agent.unfinished) {
      refs = refs.first(corridor_room);
      end = navigator.closest_on(refs.back(), goal);
    }
    moving.corridor.setCorridor(end.at.data(), refs.data(), static_cast<int>(refs.size()));
    moving.targetState = DT_CROWDAGENT_TARGET_VALID;
    moving.targetRef = end.ref;
    std::copy_n(end.at.data(), 3, moving.targetPos);
  }

  void plan_flight(Agent& agent, Vec goal) {
    const Geometry& geometry = work.geometry;
    const Body& body = *agent.body;
    Navigator& navigator = work.navigator(body);
    // If the goal is on the ground, fly to a point just above it, which is still within melee range.
    const Vec over = goal + up(geometry.collision.hit(goal + up(0.5F), goal - up(0.5F)) ? hover_height / 2 : 0);
    std::vector<Vec> points = air_path(geometry, body, agent.at, over);
    if (points.empty()) {
      // A wall may be too near the goal, and the navmesh keeps the flyer's radius from walls.
      if (const std::optional<NavPoint> beside = navigator.locate(goal, body.radius + 1)) {
        points = air_path(geometry, body, agent.at, beside->at + up(hover_height / 2));
      }
    }
    if (points.empty()) {
      const std::optional<NavPoint> start = floor_below(geometry, body, navigator, agent.at);
      if (!start) return;
      points = navigator.path(*start, reachable_end(navigator, *start, goal));
      for (Vec& point : points) point.y += skim_height;
      // A flyer that is already skimming the floor need not go back to the point below it.
      if (points.size() > 1 && level_distance(points[0], agent.at) < 0.05F && agent.at.y - points[0].y < 0.5F) {
        points.erase(points.begin());
      }
    }
    agent.ahead.assign(points.rbegin(), points.rend());
  }

  void advance(float seconds) {
    for (const NavmeshCrowd& each : crowds) {
      if (each.walkers > 0) each.crowd->update(seconds, nullptr);
    }
    for (auto& [id, agent] : agents) {
      fly(agent, seconds);
      if (agent.unfinished && agent.goal && walker(agent).corridor.getPathCount() < 16) plan_walk(agent, *agent.goal);
    }
  }
};

Crowd::Crowd(const Stage& stage) : state_(std::make_unique<State>(stage)) {}
Crowd::~Crowd() = default;

bool Crowd::add(EnemyId id, BodyId body, Position pos) {
  if (std::ssize(state_->agents) >= max_agents || state_->agents.contains(id)) return false;
  const Body& body_data = state_->work.geometry.body(body);
  Agent agent{.body = &body_data, .at = vec(pos)};
  if (!body_data.type.flying) {
    const Navigator& navigator = state_->work.navigator(body_data);
    std::optional<NavPoint> floor = navigator.locate(agent.at, 1);
    if (!floor) floor = navigator.locate(agent.at, 5, 5);
    if (!floor) return false;
    const dtCrowdAgentParams params = params_of(body_data);
    agent.slot = state_->crowd_of(body_data).addAgent(floor->at.data(), &params);
    if (agent.slot < 0) return false;
    // `addAgent` looks for the floor again and may fail without saying so, so give the agent the floor found above.
    dtCrowdAgent& walker = state_->walker(agent);
    walker.corridor.reset(floor->ref, floor->at.data());
    walker.state = DT_CROWDAGENT_STATE_WALKING;
    std::copy_n(floor->at.data(), 3, walker.npos);
    ++state_->crowds[body_data.navmesh].walkers;
  }
  state_->agents.emplace(id, std::move(agent));
  return true;
}

void Crowd::remove(EnemyId id) {
  if (const Agent* agent = state_->find(id); agent != nullptr && !agent->body->type.flying) {
    state_->crowd_of(*agent->body).removeAgent(agent->slot);
    --state_->crowds[agent->body->navmesh].walkers;
  }
  state_->agents.erase(id);
}

void Crowd::set_goal(EnemyId id, Position goal) {
  Agent* agent = state_->find(id);
  if (agent == nullptr) return;
  const Vec to = vec(goal);
  if (agent->goal && distance(*agent->goal, to) <= distance(state_->where(*agent), to) / 10) return;
  agent->goal = to;
  if (agent->body->type.flying) {
    state_->plan_flight(*agent, to);
  } else {
    state_->plan_walk(*agent, to);
  }
}

void Crowd::stop(EnemyId id) {
  Agent* agent = state_->find(id);
  if (agent == nullptr) return;
  agent->goal.reset();
  agent->ahead.clear();
  if (!agent->body->type.flying) state_->crowd_of(*agent->body).resetMoveTarget(agent->slot);
}

void Crowd::step(Millis time) {
  for (; time > Millis{}; time -= longest_step) {
    state_->advance(static_cast<float>(std::min(time, longest_step).value) / 1000);
  }
}

std::optional<Position> Crowd::position(EnemyId id) const {
  const Agent* agent = state_->find(id);
  if (agent == nullptr) return std::nullopt;
  return position_of(state_->where(*agent));
}

} // namespace muster::stage
