// A face is cut by clipping ears. An ear is a corner whose triangle no edge enters, and round which the outline winds
// once. Clipping it takes just that triangle from what the outline encloses. So if the outline is clipped away to
// nothing, the triangles cover the face exactly, even where it touches itself, as one does that has a bridge to a hole.
#include "faces.hpp"

#include "engine/stage/detail/vec.hpp"

#include <fmt/format.h>

namespace muster::stage {
namespace {

constexpr std::size_t max_steps = 500'000'000; // a few seconds; a face of n corners takes about n * n / 2

struct Point {
  double u = 0;
  double v = 0;
  int vertex = 0;
};

using Ear = std::array<Point, 3>;

double length(Point a, Point b) { return std::sqrt((b.u - a.u) * (b.u - a.u) + (b.v - a.v) * (b.v - a.v)); }

/// Twice the area of the triangle, and positive if it winds anticlockwise.
double turn(Point a, Point b, Point c) { return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u); }

/// `slack` is how far an edge may reach into the triangle and still count as outside it.
bool is_ear(const Ear& ear, const std::vector<Point>& outline, double slack, std::size_t& steps) {
  const auto [a, b, c] = ear;
  const std::array margins{slack * length(a, b), slack * length(b, c), slack * length(c, a)};
  const auto enters = [&](Point from, Point to) {
    for (std::size_t i = 0; i < 3; ++i) {
      if (std::max(turn(ear[i], ear[(i + 1) % 3], from), turn(ear[i], ear[(i + 1) % 3], to)) <= margins[i])
        return false;
    }
    const auto [least, most] = std::minmax({turn(from, to, ear[0]), turn(from, to, ear[1]), turn(from, to, ear[2])});
    return std::min(-least, most) > slack * length(from, to);
  };
  const Point centre{(a.u + b.u + c.u) / 3, (a.v + b.v + c.v) / 3};
  int windings = 0;
  Point from = outline.back();
  for (const Point to : outline) {
    ++steps;
    if (enters(from, to)) return false;
    if (from.v <= centre.v && to.v > centre.v && turn(from, to, centre) > 0) ++windings;
    if (from.v > centre.v && to.v <= centre.v && turn(from, to, centre) < 0) --windings;
    from = to;
  }
  return windings == 1;
}

struct Clipper {
  std::vector<Point> outline;
  std::vector<Triangle>& triangles;
  std::size_t& steps;
  std::size_t at = 1;

  /// Removes the next ear or, if `flat`, the next corner that encloses nothing. Returns whether there was one.
  bool clip(double slack, bool flat) {
    const std::size_t size = outline.size();
    for (std::size_t tried = 0; tried < size; ++tried, ++at) {
      if (++steps + size * size / 2 > max_steps) {
        throw StageError(fmt::format("the faces have too many corners: one has {} or more", size),
                         "have the exporter triangulate them");
      }
      at %= size;
      const Ear ear{outline[(at + size - 1) % size], outline[at], outline[(at + 1) % size]};
      const auto [a, b, c] = ear;
      const double area = turn(a, b, c);
      const bool is_flat = std::abs(area) <= slack * std::max({length(a, b), length(b, c), length(c, a)});
      if (is_flat ? !flat : area < 0 || !is_ear(ear, outline, slack, steps)) continue;
      if (!is_flat) triangles.push_back({a.vertex, b.vertex, c.vertex});
      outline.erase(outline.begin() + static_cast<std::ptrdiff_t>(at));
      at += size - 2; // the corner before is the likeliest to have become an ear
      return true;
    }
    return false;
  }
};

/// The face as it is seen along the axis that shows the most of it, from the side where it winds anticlockwise.
std::vector<Point> flattened(std::span<const unsigned> face, const Mesh& mesh) {
  std::vector<Point> best;
  double most = -1;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    std::vector<Point> points;
    for (const unsigned index : face) {
      points.push_back({mesh.vertices[index][axis], mesh.vertices[index][(axis + 1) % 3], static_cast<int>(index)});
    }
    double area = 0;
    double shown = 0; // unlike the area, this is not 0 for a bow tie
    for (std::size_t i = 2; i < points.size(); ++i) {
      area += turn(points[0], points[i - 1], points[i]);
      shown += std::abs(turn(points[0], points[i - 1], points[i]));
    }
    if (shown <= most) continue;
    most = shown;
    best = std::move(points);
    for (Point& point : best) point.u = area < 0 ? -point.u : point.u;
  }
  return best;
}

/// A quad need not be flat. It is cut along its shorter diagonal, or the other if that gives a fold or a sliver.
bool cut_quad(std::span<const unsigned> face, Mesh& mesh) {
  const auto index = [&](std::size_t i) { return static_cast<int>(face[i % 4]); };
  const auto corner = [&](std::size_t i) { return vec(mesh.vertices[face[i]].data()); };
  const auto product = [](Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; };
  const std::size_t shorter = distance(corner(0), corner(2)) < distance(corner(1), corner(3)) ? 0 : 1;
  for (const std::size_t i : {shorter, 1 - shorter}) {
    const Triangle first{index(i), index(i + 1), index(i + 2)};
    const Triangle second{index(i), index(i + 2), index(i + 3)};
    const Vec a = facing(corners_of(mesh, first));
    const Vec b = facing(corners_of(mesh, second));
    const bool folded = product(a, a + b) <= 0 || product(b, a + b) <= 0 || product(a, b) <= -0.95F * norm(a) * norm(b);
    const bool sliver = std::min(norm(a), norm(b)) * 1000 < norm(a + b);
    if (!folded && !sliver) {
      mesh.triangles.insert(mesh.triangles.end(), {first, second});
      return true;
    }
  }
  return false;
}

} // namespace

bool FaceCutter::cut(std::span<const unsigned> face, Mesh& mesh) {
  if (face.size() == 3)
    mesh.triangles.push_back({static_cast<int>(face[0]), static_cast<int>(face[1]), static_cast<int>(face[2])});
  if (face.size() <= 3 || (face.size() == 4 && cut_quad(face, mesh))) return true;

  Clipper clipper{flattened(face, mesh), mesh.triangles, steps_};
  double reach = 0;
  double width = 0;
  for (const Point point : clipper.outline) {
    reach = std::max({reach, std::abs(point.u), std::abs(point.v)});
    width = std::max(width, length(point, clipper.outline.front()));
  }
  // Rounding to floats moves a corner that lay on an edge to either side of it. An exporter's rounding may move it
  // further.
  const double rounding = 2 * reach * std::numeric_limits<float>::epsilon();
  const std::size_t before = mesh.triangles.size();
  while (clipper.outline.size() >= 3) {
    if (clipper.clip(rounding, false) || clipper.clip(rounding, true) ||
        clipper.clip(2 * rounding + width / 10'000, true))
      continue;
    mesh.triangles.resize(before);
    return false;
  }
  return true;
}

} // namespace muster::stage
