// The shipped stage, built by code so that it needs no file. North is -z.
#include "detail/vec.hpp"

namespace muster::stage {
namespace {

/// Adds a solid with a level or sloping top. `heights` are those of its corners: north-west, south-west, south-east and
/// north-east.
void add_solid(Mesh& mesh, Vec from, Vec to, std::array<float, 4> heights, float base = 0) {
  const std::array<Vec, 4> top{Vec{from.x, heights[0], from.z}, Vec{from.x, heights[1], to.z},
                               Vec{to.x, heights[2], to.z}, Vec{to.x, heights[3], from.z}};
  add_polygon(mesh, top);
  for (std::size_t i = 0; i < top.size(); ++i) {
    const Vec a = top[i];
    const Vec b = top[(i + 1) % top.size()];
    if (a.y > base) add_polygon(mesh, Corners{a, Vec{a.x, base, a.z}, Vec{b.x, base, b.z}});
    if (b.y > base) add_polygon(mesh, Corners{a, Vec{b.x, base, b.z}, b});
  }
}

struct Block {
  float min_x, max_x, min_z, max_z, height;
};

void add_block(Mesh& mesh, const Block& block, float base = 0) {
  const float top = block.height;
  add_solid(mesh, {block.min_x, 0, block.min_z}, {block.max_x, 0, block.max_z}, {top, top, top, top}, base);
}

/// A chasm in the south-east corner separates an island from the rest. The island is too small to hold a ring.
void add_ground(Mesh& mesh) {
  constexpr float depth = -6;
  add_block(mesh, {-100, 100, -100, 72, 0}, depth);
  add_block(mesh, {-100, 72, 72, 100, 0}, depth);
  add_block(mesh, {83, 96, 83, 96, 0}, depth);
}

/// North of the middle, 4 m up, with ramps to the south and the west.
void add_raised_level(Mesh& mesh) {
  add_block(mesh, {-18, 18, -60, -38, 4});
  add_solid(mesh, {-5, 0, -38}, {5, 0, -24}, {4, 0, 0, 4});
  add_solid(mesh, {-32, 0, -54}, {-18, 0, -45}, {0, 0, 4, 4});
  add_block(mesh, {8, 14, -42, -41, 5.2F}, 4);
  add_block(mesh, {-4, -1, -53, -50, 8}, 4);
}

/// A ridge in the west, cut at z = 0 by a pass 2.4 m wide. A larger body must go round an end.
void add_ridge(Mesh& mesh) {
  add_block(mesh, {-52, -42, -42, -1.2F, 7});
  add_block(mesh, {-52, -42, 1.2F, 42, 7});
}

void add_cover(Mesh& mesh) {
  constexpr std::array buildings{Block{40, 52, -20, -8, 6},    Block{42, 56, 10, 20, 5},    Block{76, 88, -42, -26, 8},
                                 Block{-16, -4, 42, 54, 6},    Block{12, 26, 48, 56, 4},    Block{-86, -74, 26, 40, 5},
                                 Block{-88, -76, -44, -32, 6}, Block{-44, -28, 72, 84, 6},  Block{28, 42, -86, -74, 7},
                                 Block{78, 88, 28, 42, 5},     Block{-46, -34, -88, -76, 5}};
  constexpr std::array walls{Block{-20, -10, -13, -12, 3}, Block{14, 15, 8, 20, 3},     Block{38, 50, -46, -45, 3},
                             Block{40, 41, 40, 52, 3},     Block{24, 38, 78, 79, 3},    Block{-80, -79, 66, 82, 3},
                             Block{70, 84, -78, -77, 3},   Block{-84, -70, -76, -75, 3}};
  // Low enough to see over, and high enough to stop a shot.
  constexpr std::array barriers{Block{8, 16, -12, -11, 1.2F},   Block{-14, -13, 8, 16, 1.2F},
                                Block{-4, 4, 24, 25, 1.2F},     Block{26, 27, -6, 4, 1.2F},
                                Block{-32, -31, -14, -6, 1.2F}, Block{-70, -62, 14, 15, 1.2F},
                                Block{60, 68, 36, 37, 1.2F},    Block{-12, -2, -84, -83, 1.2F}};
  for (const Block& block : buildings) add_block(mesh, block);
  for (const Block& block : walls) add_block(mesh, block);
  for (const Block& block : barriers) add_block(mesh, block);
  constexpr std::array pillars{Vec{-24, 5, 18}, Vec{22, 5, -20}, Vec{62, 5, -30}, Vec{84, 5, 8},   Vec{-64, 5, -22},
                               Vec{-30, 5, 52}, Vec{-12, 5, 86}, Vec{52, 5, 82},  Vec{-88, 5, -6}, Vec{14, 5, -82}};
  for (const Vec at : pillars) add_block(mesh, {at.x - 1, at.x + 1, at.z - 1, at.z + 1, at.y});
}

} // namespace

Mesh shipped_mesh() {
  Mesh mesh;
  add_ground(mesh);
  add_raised_level(mesh);
  add_ridge(mesh);
  add_cover(mesh);
  return mesh;
}

} // namespace muster::stage
