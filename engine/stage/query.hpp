// Queries on a stage, for use by one thread. The same seed and the same calls give the same answers.
#pragma once

#include "placement.hpp"

namespace muster::stage {

/// A way across the stage, and how far along it somebody is.
struct Path {
  Position pos;                ///< the present position
  std::vector<Position> ahead; ///< the corners still to pass, the next one last
  Length length;               ///< of the whole way

  [[nodiscard]] bool done() const { return ahead.empty(); }
};

struct Workspace;

class StageQuery {
public:
  StageQuery(const Stage& stage, std::uint64_t seed);
  ~StageQuery();

  /// Finds a supported, clear and unoccupied point that the rules will accept, with a complete route to a target and a
  /// short one to the group's leader. A point may be in the players' sight.
  Placement place(const PlacementRequest& request);

  /// Places `count` bodies apart from each other. A boss must enter, so if `place` finds no point, the body goes on the
  /// main island as near the ring as possible, and may have no route. `near` is not read.
  std::vector<Placement> place_boss(PlacementRequest request, Int count);

  /// Checks a spot's route by a full path query that shares no search with `place`: it is complete, within `max_route`,
  /// and ends in range of a target with a clear shot. It draws no random number.
  bool confirm_route(const PlacementRequest& request, const Spot& spot);

  /// The naive method that the benchmark compares `place` with: a full path query for each point, without islands.
  /// It does not look for a route to the leader.
  Placement place_by_path_queries(const PlacementRequest& request);

  /// Whether no triangle lies between two points.
  [[nodiscard]] bool clear_line(Position from, Position to) const;
  /// From the eyes of one body to the head or the middle of another, at any distance and bearing. One or two rays.
  [[nodiscard]] bool sees(BodyId viewer, Position from, BodyId other, Position at) const;
  /// From the middle of one body to the middle of another, so low cover can stop a shot and not the sight. One ray.
  [[nodiscard]] bool clear_shot(BodyId shooter, Position from, BodyId other, Position at) const;
  /// Whether the body, there, touches no triangle. A walker's feet may, up to the height that it can climb.
  [[nodiscard]] bool fits(BodyId body, Position pos) const;

  /// The nearest point where the body can stand, within `reach` on the level and 2 m up or down.
  [[nodiscard]] std::optional<Position> standing_point(BodyId body, Position pos, Length reach = {2000}) const;

  /// The players' island at or under a position. Players on one island can walk to each other. The main island is 0.
  [[nodiscard]] std::optional<Int> island_at(Position pos) const;

  /// A point that the body can walk to, whose straight distance from `from` is in the range. Absent if 64 tries find
  /// none.
  std::optional<Position> random_point(BodyId body, Position from, Range<Length> distance);

  /// A complete way, by a full path query; never a partial one.
  std::optional<Path> find_path(BodyId body, Position from, Position to);

  /// Moves `path.pos` along the path, on the ground. This is for simulated players, who are not in the crowd.
  void walk(Path& path, Length distance) const;

  Workspace& workspace() { return *work_; } ///< for this folder's own use

private:
  std::unique_ptr<Workspace> work_;
};

} // namespace muster::stage
