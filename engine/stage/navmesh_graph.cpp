// Reads a navmesh's graph out of Detour once, so that most questions about routes need no search.
#include "detail/navmesh.hpp"

#include <queue>

namespace muster::stage {
namespace {

Vec corner_of(const dtMeshTile& tile, const dtPoly& poly, int corner) {
  return vec(&tile.verts[std::size_t{3} * poly.verts[corner % poly.vertCount]]);
}

Polygon measure(const dtMeshTile& tile, const dtPoly& poly, dtPolyRef ref) {
  Polygon polygon{.ref = ref};
  const int corners = poly.vertCount;
  const auto corner = [&](int i) { return corner_of(tile, poly, i); };
  for (int i = 0; i < corners; ++i) {
    polygon.centre = polygon.centre + corner(i) * (1 / static_cast<float>(poly.vertCount));
    polygon.area += std::abs(facing({corner(0), corner(i), corner(i + 1)}).y);
  }
  for (int i = 0; i < corners; ++i) polygon.radius = std::max(polygon.radius, distance(polygon.centre, corner(i)));
  return polygon;
}

std::pair<const dtMeshTile*, const dtPoly*> tile_and_poly(const dtNavMesh& detour, dtPolyRef ref) {
  const dtMeshTile* tile = detour.getTileByRef(ref);
  return {tile, &tile->polys[detour.decodePolyIdPoly(ref)]};
}

bool links_to(const dtNavMesh& detour, dtPolyRef from, dtPolyRef to) {
  const auto [tile, poly] = tile_and_poly(detour, from);
  for (unsigned i = poly->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
    if (tile->links[i].ref == to) return true;
  }
  return false;
}

/// One-way links are left out, so that every polygon of an island can reach every other.
void add_portals(Navmesh& navmesh, std::size_t index) {
  const dtPolyRef ref = navmesh.polygons[index].ref;
  const auto [tile, poly] = tile_and_poly(*navmesh.detour, ref);
  for (unsigned i = poly->firstLink; i != DT_NULL_LINK; i = tile->links[i].next) {
    const dtLink& link = tile->links[i];
    if (link.ref <= ref || !links_to(*navmesh.detour, link.ref, ref)) continue;
    // Between tiles, a link may hold only a part of the edge.
    const float share = link.side == 0xff ? 0.5F : static_cast<float>(link.bmin + link.bmax) / 510;
    const Portal portal{between(corner_of(*tile, *poly, link.edge), corner_of(*tile, *poly, link.edge + 1), share),
                        {index, navmesh.index(link.ref)}};
    for (const std::size_t side : portal.sides) navmesh.polygons[side].portals.push_back(navmesh.portals.size());
    navmesh.portals.push_back(portal);
  }
}

Island flood(const Navmesh& navmesh, std::size_t first, std::vector<bool>& seen) {
  Island island{.polygons = {first}};
  seen[first] = true;
  for (std::size_t next = 0; next < island.polygons.size(); ++next) {
    const Polygon& polygon = navmesh.polygons[island.polygons[next]];
    island.area += polygon.area;
    const auto [tile, poly] = tile_and_poly(*navmesh.detour, polygon.ref);
    for (int i = 0, corners = poly->vertCount; i < corners; ++i) island.box.add(corner_of(*tile, *poly, i));
    for (const std::size_t portal : polygon.portals) {
      for (const std::size_t side : navmesh.portals[portal].sides) {
        if (!seen[side]) island.polygons.push_back(side);
        seen[side] = true;
      }
    }
  }
  return island;
}

/// The length of the shortest route from one portal to each, through the middles of portals. It is 0 where there is
/// none.
std::vector<float> lengths_from(const Navmesh& navmesh, std::size_t first) {
  using Reached = std::pair<float, std::size_t>;
  std::vector<float> lengths(navmesh.portals.size(), infinity);
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> open;
  lengths[first] = 0;
  for (open.emplace(0.0F, first); !open.empty();) {
    const auto [length, index] = open.top();
    open.pop();
    if (length > lengths[index]) continue;
    for (const std::size_t side : navmesh.portals[index].sides) {
      for (const std::size_t next : navmesh.polygons[side].portals) {
        const float further = length + distance(navmesh.portals[index].at, navmesh.portals[next].at);
        if (further < lengths[next]) open.emplace(lengths[next] = further, next);
      }
    }
  }
  std::ranges::replace(lengths, infinity, 0.0F);
  return lengths;
}

/// Each landmark is the portal that is furthest from those before it.
void add_landmarks(Navmesh& navmesh) {
  if (navmesh.islands.empty() || navmesh.islands[0].polygons.size() < 2) return;
  std::vector<float> to_nearest = lengths_from(navmesh, navmesh.polygons[navmesh.islands[0].polygons[0]].portals[0]);
  for (std::size_t landmark = 0; landmark < Landmarks{}.size(); ++landmark) {
    const auto furthest = static_cast<std::size_t>(std::ranges::max_element(to_nearest) - to_nearest.begin());
    const std::vector<float> lengths = lengths_from(navmesh, furthest);
    for (std::size_t i = 0; i < lengths.size(); ++i) {
      navmesh.portals[i].landmarks[landmark] = lengths[i];
      to_nearest[i] = std::min(to_nearest[i], lengths[i]);
    }
  }
}

} // namespace

Navmesh read_graph(DetourMesh detour) {
  Navmesh navmesh{.detour = std::move(detour)};
  const dtNavMesh& tiles = *navmesh.detour;
  for (int t = 0; t < tiles.getMaxTiles(); ++t) {
    navmesh.first_of_tile.push_back(navmesh.polygons.size());
    const dtMeshTile& tile = *tiles.getTile(t);
    for (int i = 0; tile.header != nullptr && i < tile.header->polyCount; ++i) {
      navmesh.polygons.push_back(measure(tile, tile.polys[i], tiles.getPolyRefBase(&tile) | static_cast<dtPolyRef>(i)));
    }
  }
  for (std::size_t i = 0; i < navmesh.polygons.size(); ++i) add_portals(navmesh, i);

  std::vector<bool> seen(navmesh.polygons.size());
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (!seen[i]) navmesh.islands.push_back(flood(navmesh, i, seen));
  }
  std::ranges::sort(navmesh.islands, {},
                    [](const Island& island) { return std::pair(-island.area, island.polygons[0]); });
  for (std::size_t i = 0; i < navmesh.islands.size(); ++i) {
    for (const std::size_t polygon : navmesh.islands[i].polygons) navmesh.polygons[polygon].island = i;
  }
  add_landmarks(navmesh);
  return navmesh;
}

} // namespace muster::stage
