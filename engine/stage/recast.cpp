// Builds a navmesh with Recast, tile by tile, so that memory does not grow with the stage's area.
#include "detail/navmesh.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <bit>
#include <numbers>

namespace muster::stage {
namespace {

constexpr int tile_cells = 160;
constexpr int ref_bits = 22; // what a 32-bit reference leaves for the tile and the polygon

void require(bool done) {
  if (done) return;
  throw StageError("the mesh is too intricate for a navmesh",
                   "choose a part with `--crop`, or export the collision mesh without small detail");
}

template <auto free, class T> Owned<T, free> own(T* object) {
  if (object == nullptr) throw std::bad_alloc();
  return Owned<T, free>(object);
}

int cells_up(float length, float cell) { return static_cast<int>(std::ceil(length / cell - 1e-3F)); }

rcConfig config_for(const Box& box, const BodyType& body) {
  rcConfig config{};
  config.cs = std::max(0.2F, box.across() / 2500);
  config.ch = 0.1F;
  config.walkableSlopeAngle = static_cast<float>(body.slope) + 0.01F;
  config.walkableHeight = std::max(3, cells_up(metres(body.height), config.ch));
  // Recast treats a slope as steps, and its ledge test spans two cells. With a lower climb, no ramp would be walkable.
  const float gradient = std::tan(static_cast<float>(std::min<Int>(body.slope, 45)) * std::numbers::pi_v<float> / 180);
  config.walkableClimb =
      std::max(static_cast<int>(metres(body.climb) / config.ch + 1e-3F), cells_up(2 * config.cs * gradient, config.ch));
  config.walkableRadius = cells_up(metres(body.radius), config.cs);
  config.maxEdgeLen = cells_up(12, config.cs);
  config.maxSimplificationError = 1.1F;
  config.minRegionArea = 64;
  config.mergeRegionArea = 400;
  config.maxVertsPerPoly = DT_VERTS_PER_POLYGON;
  config.detailSampleDist = 8 * config.cs;
  config.detailSampleMaxError = 2 * config.ch;
  config.borderSize = config.walkableRadius + 3;
  config.width = config.height = tile_cells + 2 * config.borderSize;
  return config;
}

auto walkable_cells(rcContext& context, const rcConfig& c, const Mesh& mesh, const std::vector<Triangle>& triangles) {
  const auto solid = own<rcFreeHeightField>(rcAllocHeightfield());
  require(rcCreateHeightfield(&context, *solid, c.width, c.height, c.bmin, c.bmax, c.cs, c.ch));
  const float* vertices = mesh.vertices[0].data();
  const auto vertex_count = static_cast<int>(mesh.vertices.size());
  const auto count = static_cast<int>(triangles.size());
  std::vector<unsigned char> areas(triangles.size());
  rcMarkWalkableTriangles(&context, c.walkableSlopeAngle, vertices, vertex_count, triangles[0].data(), count,
                          areas.data());
  require(rcRasterizeTriangles(&context, vertices, vertex_count, triangles[0].data(), areas.data(), count, *solid,
                               c.walkableClimb));
  rcFilterLowHangingWalkableObstacles(&context, c.walkableClimb, *solid);
  rcFilterLedgeSpans(&context, c.walkableHeight, c.walkableClimb, *solid);
  rcFilterWalkableLowHeightSpans(&context, c.walkableHeight, *solid);

  auto open = own<rcFreeCompactHeightfield>(rcAllocCompactHeightfield());
  require(rcBuildCompactHeightfield(&context, c.walkableHeight, c.walkableClimb, *solid, *open));
  require(rcErodeWalkableArea(&context, c.walkableRadius, *open));
  return open;
}

void add_to_detour(dtNavMesh& navmesh, dtNavMeshCreateParams params, rcPolyMesh& polygons,
                   const rcPolyMeshDetail& detail) {
  std::fill_n(polygons.flags, polygons.npolys, 1); // Detour's filter passes no polygon without a flag
  params.verts = polygons.verts;
  params.vertCount = polygons.nverts;
  params.polys = polygons.polys;
  params.polyAreas = polygons.areas;
  params.polyFlags = polygons.flags;
  params.polyCount = polygons.npolys;
  params.nvp = polygons.nvp;
  params.detailMeshes = detail.meshes;
  params.detailVerts = detail.verts;
  params.detailVertsCount = detail.nverts;
  params.detailTris = detail.tris;
  params.detailTriCount = detail.ntris;
  params.buildBvTree = true;
  rcVcopy(params.bmin, polygons.bmin);
  rcVcopy(params.bmax, polygons.bmax);

  unsigned char* data = nullptr;
  int size = 0;
  require(polygons.npolys <= navmesh.getParams()->maxPolys && dtCreateNavMeshData(&params, &data, &size));
  const bool added = dtStatusSucceed(navmesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
  if (!added) dtFree(data);
  require(added);
}

void add_tile(dtNavMesh& navmesh, const rcConfig& c, const Mesh& mesh, const std::vector<Triangle>& triangles,
              int column, int row) {
  rcContext context(false);
  const auto open = walkable_cells(context, c, mesh, triangles);
  require(rcBuildDistanceField(&context, *open));
  require(rcBuildRegions(&context, *open, c.borderSize, c.minRegionArea, c.mergeRegionArea));
  const auto contours = own<rcFreeContourSet>(rcAllocContourSet());
  require(rcBuildContours(&context, *open, c.maxSimplificationError, c.maxEdgeLen, *contours));
  if (contours->nconts == 0) return;
  const auto polygons = own<rcFreePolyMesh>(rcAllocPolyMesh());
  require(rcBuildPolyMesh(&context, *contours, c.maxVertsPerPoly, *polygons));
  if (polygons->npolys == 0) return;
  const auto detail = own<rcFreePolyMeshDetail>(rcAllocPolyMeshDetail());
  require(rcBuildPolyMeshDetail(&context, *polygons, *open, c.detailSampleDist, c.detailSampleMaxError, *detail));

  dtNavMeshCreateParams params{};
  params.tileX = column;
  params.tileY = row;
  params.walkableHeight = static_cast<float>(c.walkableHeight) * c.ch;
  params.walkableRadius = static_cast<float>(c.walkableRadius) * c.cs;
  params.walkableClimb = static_cast<float>(c.walkableClimb) * c.ch;
  params.cs = c.cs;
  params.ch = c.ch;
  add_to_detour(navmesh, params, *polygons, *detail);
}

struct Tiling {
  Vec origin;
  float side = 0;
  float border = 0;
  int columns = 0;
  int rows = 0;
};

std::vector<std::vector<Triangle>> triangles_by_tile(const Mesh& mesh, const Tiling& tiling) {
  std::vector<std::vector<Triangle>> tiles(static_cast<std::size_t>(tiling.columns) *
                                           static_cast<std::size_t>(tiling.rows));
  const auto tile = [&](float at, int count) { return std::clamp(static_cast<int>(at / tiling.side), 0, count - 1); };
  for (const Triangle& triangle : mesh.triangles) {
    Box box;
    for (const Vec corner : corners_of(mesh, triangle)) box.add(corner - tiling.origin);
    for (int z = tile(box.min.z - tiling.border, tiling.rows); z <= tile(box.max.z + tiling.border, tiling.rows); ++z) {
      const int last = z * tiling.columns + tile(box.max.x + tiling.border, tiling.columns);
      for (int i = z * tiling.columns + tile(box.min.x - tiling.border, tiling.columns); i <= last; ++i) {
        tiles[static_cast<std::size_t>(i)].push_back(triangle);
      }
    }
  }
  return tiles;
}

} // namespace

DetourMesh build_navmesh(const Mesh& mesh, const BodyType& body) {
  const Box box = box_of(mesh);
  rcConfig config = config_for(box, body);
  const float side = tile_cells * config.cs;
  const Tiling tiling{box.min - up(config.ch / 2), side, static_cast<float>(config.borderSize) * config.cs,
                      std::max(1, cells_up(box.size().x, side)), std::max(1, cells_up(box.size().z, side))};
  const std::vector<std::vector<Triangle>> tiles = triangles_by_tile(mesh, tiling);

  dtNavMeshParams params{};
  rcVcopy(params.orig, tiling.origin.data());
  params.tileWidth = params.tileHeight = side;
  params.maxTiles = static_cast<int>(std::bit_ceil(std::max<std::size_t>(tiles.size(), 128)));
  params.maxPolys = (1 << ref_bits) / params.maxTiles;
  DetourMesh navmesh = own<dtFreeNavMesh>(dtAllocNavMesh());
  require(dtStatusSucceed(navmesh->init(&params)));

  for (std::size_t i = 0; i < tiles.size(); ++i) {
    if (tiles[i].empty()) continue;
    const auto [row, column] = std::div(static_cast<int>(i), tiling.columns);
    const Vec corner = tiling.origin + Vec{static_cast<float>(column), 0, static_cast<float>(row)} * side;
    rcVcopy(config.bmin, (corner - Vec{tiling.border, 0, tiling.border}).data());
    rcVcopy(config.bmax, (corner + Vec{side + tiling.border, box.size().y + 1, side + tiling.border}).data());
    add_tile(*navmesh, config, mesh, tiles[i], column, row);
  }
  return navmesh;
}

} // namespace muster::stage
