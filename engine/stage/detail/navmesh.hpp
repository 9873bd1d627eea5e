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

/// The middle of an edge that can be crossed both ways.
struct Portal {
  Vec at;
  std::array<std::size_t, 2> sides{};
};

/// Polygons that can all reach each other.
struct Island {
  float area = 0;
  Box box;
  std::vector<std::size_t> polygons;
  std::vector<std::size_t> homes; ///< the players' islands that it shares ground with

  [[nodiscard]] bool meets(std::size_t home) const { return std::ranges::find(homes, home) != homes.end(); }
};

struct Navmesh {
  DetourMesh detour;
  std::vector<Polygon> polygons;
  std::vector<Portal> portals;
  std::vector<Island> islands;            ///< the largest first
  std::vector<std::size_t> first_of_tile; ///< its first polygon

  [[nodiscard]] std::size_t index(dtPolyRef ref) const {
    return first_of_tile[detour->decodePolyIdTile(ref)] + detour->decodePolyIdPoly(ref);
  }
  [[nodiscard]] std::size_t island_of(dtPolyRef ref) const { return polygons[index(ref)].island; }
};

/// Finds the polygons, portals and islands. `homes` is left empty.
Navmesh chart(DetourMesh detour);

/// A point on a navmesh.
struct Footing {
  dtPolyRef ref = 0;
  Vec at;
};

/// Detour's queries, with each false success turned into an absent answer. One thread's own.
class Navigator {
public:
  explicit Navigator(const Navmesh& navmesh);

  [[nodiscard]] const Navmesh& navmesh() const { return *navmesh_; }

  /// The nearest point within `reach` on the level and `rise` up or down.
  [[nodiscard]] std::optional<Footing> locate(Vec at, float reach, float rise = 2) const;

  /// Every floor straight above or below `at`, within `rise`. Valid until the next call.
  const std::vector<Footing>& column(Vec at, float rise);

  [[nodiscard]] Footing closest_on(dtPolyRef ref, Vec to) const;
  [[nodiscard]] Footing closest_in(const Island& island, Vec to) const;

  /// The polygons of a complete path, or none. Valid until the next call.
  std::span<const dtPolyRef> corridor(const Footing& from, const Footing& to);

  /// The corners of a complete path and its crossings of edges, both ends included, or none.
  std::vector<Vec> path(const Footing& from, const Footing& to);

private:
  const Navmesh* navmesh_;
  Owned<dtNavMeshQuery, dtFreeNavMeshQuery> query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> refs_;
  std::vector<Footing> floors_;
};

float length_along(std::span<const Vec> points);

} // namespace muster::stage
