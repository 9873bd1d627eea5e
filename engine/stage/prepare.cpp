// Scales, mirrors and crops a mesh, and refuses one that cannot be a stage.
#include "detail/formats.hpp"
#include "detail/vec.hpp"

#include <fmt/format.h>

#include <sstream>
#include <utility>

namespace muster::stage {
namespace {

constexpr float max_across = 1000;
constexpr float min_across = 4;
constexpr float max_height = 800;       // Recast counts a height in 13 bits
constexpr float max_from_origin = 8000; // beyond it, a float cannot hold a millimetre
constexpr float max_surround = 4100;    // anything wider is likelier to be in centimetres

void check_numbers(const Mesh& mesh) {
  if (mesh.triangles.empty()) throw StageError("the mesh is empty: it has no triangles", "export the stage's faces");
  if (mesh.triangles.size() > max_triangles) {
    throw StageError(fmt::format("the mesh has more than {} triangles", max_triangles), too_detailed);
  }
  for (const Triangle& triangle : mesh.triangles) {
    for (const int index : triangle) {
      if (index < 0 || std::cmp_greater_equal(index, mesh.vertices.size())) {
        throw StageError(fmt::format("a triangle uses vertex {}, and there are {}", index, mesh.vertices.size()),
                         export_again);
      }
    }
  }
  for (const auto& [x, y, z] : mesh.vertices) {
    if (std::isfinite(x) && std::isfinite(y) && std::isfinite(z)) continue;
    throw StageError(fmt::format("the vertex ({}, {}, {}) is not finite", x, y, z), export_again);
  }
}

/// Keeps the part of a polygon where `inside` is not negative.
template <class Inside> void clip(std::vector<Vec>& polygon, Inside inside) {
  if (std::ranges::all_of(polygon, [&](Vec corner) { return inside(corner) >= 0; })) return;
  std::vector<Vec> kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    const Vec a = polygon[i];
    const Vec b = polygon[(i + 1) % polygon.size()];
    if (inside(a) >= 0) kept.push_back(a);
    if (inside(a) * inside(b) < 0)
      kept.push_back(between(a, b, static_cast<float>(inside(a) / (inside(a) - inside(b)))));
  }
  polygon = std::move(kept);
}

Mesh cropped(const Mesh& mesh, const Crop& crop) {
  Mesh kept{.notes = mesh.notes, .files = mesh.files};
  for (const Triangle& triangle : mesh.triangles) {
    const Corners corners = corners_of(mesh, triangle);
    std::vector<Vec> polygon(corners.begin(), corners.end());
    clip(polygon, [&](Vec at) { return at.x - crop.min_x; });
    clip(polygon, [&](Vec at) { return crop.max_x - at.x; });
    clip(polygon, [&](Vec at) { return at.z - crop.min_z; });
    clip(polygon, [&](Vec at) { return crop.max_z - at.z; });
    add_polygon(kept, polygon);
  }
  if (!kept.triangles.empty()) return kept;
  const Box box = box_of(mesh);
  throw StageError("the crop leaves no triangle",
                   fmt::format("the whole mesh is `--crop {:.0f},{:.0f},{:.0f},{:.0f}`, in metres after `--scale`",
                               box.min.x, box.max.x, box.min.z, box.max.z));
}

/// If the stage stands on a ground plane of a few huge triangles, returns the box round the detailed part.
std::optional<Crop> inside_surround(const Mesh& mesh) {
  constexpr float vast = 200;
  constexpr float margin = 10;
  const float whole = box_of(mesh).across();
  if (whole <= max_across || whole > max_surround) return std::nullopt;
  Box detail;
  std::size_t small = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const auto [a, b, c] = corners_of(mesh, triangle);
    if (std::max({distance(a, b), distance(b, c), distance(c, a)}) > vast) continue;
    for (const Vec corner : {a, b, c}) detail.add(corner);
    ++small;
  }
  if (small * 10 < mesh.triangles.size() * 9 || detail.across() > max_across / 2) return std::nullopt;
  return Crop{std::floor(detail.min.x - margin), std::ceil(detail.max.x + margin), std::floor(detail.min.z - margin),
              std::ceil(detail.max.z + margin)};
}

void check_size(const Box& box) {
  const std::string size = fmt::format("the mesh is {:.6g} by {:.6g} m", box.size().x, box.size().z);
  if (box.across() > max_across) {
    const bool millimetres = box.across() > 50 * max_across;
    throw StageError(fmt::format("{}, and the most is {}: it may be in {}", size, max_across,
                                 millimetres ? "millimetres" : "centimetres"),
                     "for centimetres use `--scale 0.01`, and for millimetres `--scale 0.001`; if it is that large, "
                     "choose a part with `--crop MIN_X,MAX_X,MIN_Z,MAX_Z`");
  }
  if (box.across() < min_across) {
    throw StageError(size + ": too small for a stage", "check `--crop`, or give the metres in one unit with `--scale`");
  }
  if (box.size().y > max_height) {
    throw StageError(fmt::format("the mesh is {:.6g} m high, and the most is {}", box.size().y, max_height),
                     "leave out the sky and stray objects; for centimetres use `--scale 0.01`");
  }
  if (norm(box.centre()) > max_from_origin) {
    throw StageError(
        fmt::format("the mesh lies {:.6g} m from the origin, and the most is {}", norm(box.centre()), max_from_origin),
        "move it to the origin, and export it again");
  }
}

/// Closed shapes have as much area facing up as down, so far more facing down means that the ground is upside down.
void check_facing(const Mesh& mesh) {
  double upward = 0;
  double downward = 0;
  for (const Triangle& triangle : mesh.triangles) {
    const float area = facing(corners_of(mesh, triangle)).y;
    (area > 0 ? upward : downward) += std::abs(area);
  }
  if (downward <= 10 * upward) return;
  throw StageError(
      fmt::format("the mesh is inside out: {:.0f} square metres face down and {:.0f} face up", downward, upward),
      inside_out);
}

void check_crop(const Crop& crop) {
  if (crop.min_x < crop.max_x && crop.min_z < crop.max_z) return;
  throw StageError("each minimum of the crop must be below its maximum", "write `--crop MIN_X,MAX_X,MIN_Z,MAX_Z`");
}

} // namespace

void check_mesh(const Mesh& mesh) {
  check_numbers(mesh);
  check_size(box_of(mesh));
  check_facing(mesh);
}

Mesh prepare_mesh(Mesh mesh, const MeshOptions& options) {
  const double scale = options.scale.value_or(1);
  if (std::isnan(scale) || scale < 1e-9 || scale > 1e9) {
    throw StageError(fmt::format("the scale {} is out of range", scale),
                     "`--scale` is the metres in one unit, above 0: 0.01 for centimetres");
  }
  for (Vertex& vertex : mesh.vertices) {
    for (float& number : vertex) number *= static_cast<float>(scale);
    if (options.unity) vertex[0] = -vertex[0];
  }
  check_numbers(mesh);
  // Mirroring reverses each triangle's winding, so `--unity` needs a flip to undo that.
  if (options.unity != options.flip) turn_over(mesh);

  if (options.crop) {
    check_crop(*options.crop);
    mesh = cropped(mesh, *options.crop);
  } else if (const std::optional<Crop> crop = inside_surround(mesh)) {
    mesh.notes.push_back(fmt::format("the bare ground round the stage, {:.0f} m across, was cut off as by "
                                     "`--crop {:.0f},{:.0f},{:.0f},{:.0f}`",
                                     box_of(mesh).across(), crop->min_x, crop->max_x, crop->min_z, crop->max_z));
    mesh = cropped(mesh, *crop);
  }
  check_mesh(mesh);
  return mesh;
}

Crop parse_crop(const std::string& text) {
  std::string spaced = text;
  std::ranges::replace(spaced, ',', ' ');
  std::istringstream in(spaced);
  Crop crop;
  if (std::string more; !(in >> crop.min_x >> crop.max_x >> crop.min_z >> crop.max_z) || in >> more) {
    throw StageError(fmt::format("the crop `{}` is not four numbers", text), "write `--crop MIN_X,MAX_X,MIN_Z,MAX_Z`");
  }
  check_crop(crop);
  return crop;
}

} // namespace muster::stage
