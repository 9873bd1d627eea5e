// One shape's navmesh, and the graph of its polygons.
#pragma once

#include "rules/body_type.hpp"
#include "vec.hpp"

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <memory>
#include <span>

namespace muster::stage {

template <auto free> struct FreedBy {
  template <class T> void operator()(T* object) const { free(object); }
};

template <class T, auto free> using Owned = std::unique_ptr<T, FreedBy<free>>;
using DetourMesh = Owned<dtNavMesh, dtFreeNavMesh>;

DetourMesh build_navmesh(const Mesh& mesh, const BodyType& body);

struct Polygon {
  dtPolyRef ref = 0;
  Vec centre;
  float radius = 0; ///< of a sphere round its corners
  float area = 0;
  std::size_t island = 0;
  std::vector<std::size_t> portals;
};

/// The lengths of the shortest routes to a few far-flung portals of the largest island; all 0 on any other island. A
/// route between two points is at least as long as the difference between their lengths to any one landmark.
using Landmarks = std::array<float, 8>;

/// The middle of an edge that can be crossed both ways.
struct Portal {
  Vec at;
  std::array<std::size_t, 2> sides{};
  Landmarks landmarks{};
};

/// Polygons that can all reach each other.
struct Island {
  float area = 0;
  Box box;
  std::vector<std::size_t> polygons;
  std::vector<std::size_t> player_islands; ///< the islands of the players' navmesh that overlap this island

  [[nodiscard]] bool overlaps(std::size_t id) const { return std::ranges::count(player_islands, id) > 0; }
};

struct Navmesh {
  DetourMesh detour;
  std::vector<Polygon> polygons;
  std::vector<Portal> portals;
  std::vector<Island> islands;            ///< the largest first
  std::vector<std::size_t> first_of_tile; ///< for each tile, the index of its first polygon

  [[nodiscard]] std::size_t index(dtPolyRef ref) const {
    return first_of_tile[detour->decodePolyIdTile(ref)] + detour->decodePolyIdPoly(ref);
  }
  [[nodiscard]] std::size_t island_of(dtPolyRef ref) const { return polygons[index(ref)].island; }
};

/// Finds the polygons, portals, islands and landmarks. Each island's `player_islands` is left empty.
Navmesh read_graph(DetourMesh detour);

/// A navmesh point this near to a position, in metres, is on the same floor and the same side of any wall.
inline constexpr float navmesh_slack = 0.25F;

/// A point on a navmesh.
struct NavPoint {
  dtPolyRef ref = 0;
  Vec at;
};

/// Wraps Detour's queries, which report success for partial answers; these return nothing instead. For one thread only.
class Navigator {
public:
  explicit Navigator(const Navmesh& navmesh);

  [[nodiscard]] const Navmesh& navmesh() const { return *navmesh_; }

  /// The nearest point within `reach` on the level and `rise` up or down.
  [[nodiscard]] std::optional<NavPoint> locate(Vec at, float reach, float rise = 2) const;

  /// Every floor straight above or below `at`, within `rise`. Valid until the next call.
  const std::vector<NavPoint>& column(Vec at, float rise);

  /// The point nearest to `at` of each polygon that comes within `reach` of it.
  std::vector<NavPoint> floors_round(Vec at, float reach);

  [[nodiscard]] NavPoint closest_on(dtPolyRef ref, Vec to) const;
  [[nodiscard]] NavPoint closest_in(const Island& island, Vec to) const;

  /// The polygons of a complete path, or none. Valid until the next call. A path that is surely longer than `limit`
  /// is not looked for, but the one that is found may still be longer.
  std::span<const dtPolyRef> corridor(const NavPoint& from, const NavPoint& to, float limit = infinity);

  /// The corners of a complete path and its crossings of edges, both ends included, or none.
  std::vector<Vec> path(const NavPoint& from, const NavPoint& to, float limit = infinity);

  /// The same for the shortest line through those polygons.
  [[nodiscard]] std::vector<Vec> path_through(std::span<const dtPolyRef> refs, Vec from, Vec to) const;

private:
  std::span<const dtPolyRef> polygons_in(Vec centre, Vec half_size);
  bool may_join(const NavPoint& from, const NavPoint& to, float limit);

  const Navmesh* navmesh_;
  Owned<dtNavMeshQuery, dtFreeNavMeshQuery> query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> refs_;
  std::vector<NavPoint> floors_;
};

float length_along(std::span<const Vec> points);

} // namespace muster::stage
