// Points in metres, laid out as Recast and Detour take them.
#pragma once

#include "engine/stage/mesh.hpp"
#include "rules/units.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace muster::stage {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Vec {
  float x = 0;
  float y = 0;
  float z = 0;

  float* data() { return &x; }
  [[nodiscard]] const float* data() const { return &x; }
};

inline Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec operator*(Vec a, float times) { return {a.x * times, a.y * times, a.z * times}; }
inline Vec up(float height) { return {0, height, 0}; }
inline Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
inline float norm(Vec a) { return std::sqrt(a.x * a.x + a.y * a.y + a.z * a.z); }
inline float distance(Vec a, Vec b) { return norm(a - b); }
inline float level_distance(Vec a, Vec b) { return norm({a.x - b.x, 0, a.z - b.z}); }
inline Vec between(Vec a, Vec b, float share) { return a + (b - a) * share; }

inline float metres(Length length) { return static_cast<float>(length.value) / 1000; }
inline Length length_of(float in_metres) { return {std::llround(static_cast<double>(in_metres) * 1000)}; }
inline Vec vec(Position pos) { return {metres({pos.x}), metres({pos.y}), metres({pos.z})}; }
inline Vec vec(const float* xyz) { return {xyz[0], xyz[1], xyz[2]}; }
inline Position position_of(Vec at) { return {length_of(at.x).value, length_of(at.y).value, length_of(at.z).value}; }

struct Box {
  Vec min{infinity, infinity, infinity};
  Vec max{-infinity, -infinity, -infinity};

  void add(Vec at) {
    min = {std::min(min.x, at.x), std::min(min.y, at.y), std::min(min.z, at.z)};
    max = {std::max(max.x, at.x), std::max(max.y, at.y), std::max(max.z, at.z)};
  }
  [[nodiscard]] Vec size() const { return max - min; }
  [[nodiscard]] Vec centre() const { return between(min, max, 0.5F); }
  [[nodiscard]] float across() const { return std::max(size().x, size().z); }
};

using Corners = std::array<Vec, 3>;

inline Corners corners_of(const Mesh& mesh, const Triangle& triangle) {
  const auto corner = [&](std::size_t i) { return vec(mesh.vertices[static_cast<std::size_t>(triangle[i])].data()); };
  return {corner(0), corner(1), corner(2)};
}

/// The triangle's normal, scaled so that its length is the triangle's area.
inline Vec facing(const Corners& corners) { return cross(corners[1] - corners[0], corners[2] - corners[0]) * 0.5F; }

/// The bounding box of the triangles. A vertex that no triangle uses does not count.
inline Box box_of(const Mesh& mesh) {
  Box box;
  for (const Triangle& triangle : mesh.triangles) {
    for (const Vec corner : corners_of(mesh, triangle)) box.add(corner);
  }
  return box;
}

/// Adds a convex polygon, as a fan.
template <class Points> void add_polygon(Mesh& mesh, const Points& points) {
  const int first = static_cast<int>(mesh.vertices.size());
  for (const Vec point : points) mesh.vertices.push_back({point.x, point.y, point.z});
  for (int i = 2; i < static_cast<int>(points.size()); ++i) mesh.triangles.push_back({first, first + i - 1, first + i});
}

inline void turn_over(Mesh& mesh) {
  for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
}

} // namespace muster::stage
