// Reads the triangles of a glTF or GLB scene. tinygltf parses it, and checks few of its indices.
#include "detail/formats.hpp"

#include <LinearMath/btTransform.h>
#include <fmt/format.h>
#include <tiny_gltf.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

namespace muster::stage {
namespace {

using tinygltf::Model;

[[noreturn]] void fail(const std::string& cause) { throw StageError(cause, export_again); }

template <class Row> const Row& row(const std::vector<Row>& rows, int index, const char* what) {
  if (index < 0 || std::cmp_greater_equal(index, rows.size())) {
    fail(fmt::format("the file uses {} {}, and has only {}", what, index, rows.size()));
  }
  return rows[static_cast<std::size_t>(index)];
}

template <class Number> double stored(const unsigned char* bytes, bool normalized) {
  Number value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!normalized) return value;
  return std::max(-1.0, value / static_cast<double>(std::numeric_limits<Number>::max()));
}

double component(const unsigned char* bytes, int type, bool normalized) {
  switch (type) {
  case TINYGLTF_COMPONENT_TYPE_BYTE: return stored<std::int8_t>(bytes, normalized);
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return stored<std::uint8_t>(bytes, normalized);
  case TINYGLTF_COMPONENT_TYPE_SHORT: return stored<std::int16_t>(bytes, normalized);
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return stored<std::uint16_t>(bytes, normalized);
  case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return stored<std::uint32_t>(bytes, normalized);
  case TINYGLTF_COMPONENT_TYPE_FLOAT: return stored<float>(bytes, false);
  default: fail(fmt::format("{} is not a glTF component type", type));
  }
}

struct Slice {
  int view = 0;
  std::size_t offset = 0;
  std::size_t count = 0;
  std::size_t width = 1; ///< numbers to an element
  int type = 0;
  bool normalized = false;
};

std::vector<double> read_slice(const Model& model, const Slice& slice) {
  const tinygltf::BufferView& view = row(model.bufferViews, slice.view, "buffer view");
  const std::vector<unsigned char>& data = row(model.buffers, view.buffer, "buffer").data;
  const int bytes = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(slice.type));
  if (bytes <= 0) fail(fmt::format("{} is not a glTF component type", slice.type));
  const auto size = static_cast<std::size_t>(bytes);
  const std::size_t stride = view.byteStride == 0 ? size * slice.width : view.byteStride;
  if (slice.count == 0) return {};
  if (view.byteOffset > data.size() || view.byteLength > data.size() - view.byteOffset ||
      std::max(slice.offset, slice.count) > view.byteLength ||
      slice.offset + (slice.count - 1) * stride + size * slice.width > view.byteLength) {
    fail(fmt::format("buffer view {} is cut short: its data runs past its end", slice.view));
  }
  std::vector<double> numbers(slice.count * slice.width);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::size_t at = view.byteOffset + slice.offset + i / slice.width * stride + i % slice.width * size;
    numbers[i] = component(&data[at], slice.type, slice.normalized);
  }
  return numbers;
}

std::size_t checked_index(double index, std::size_t count) {
  if (std::isnan(index) || index < 0 || index >= static_cast<double>(count)) {
    fail(fmt::format("a primitive uses vertex {}, and has only {}", index, count));
  }
  return static_cast<std::size_t>(index);
}

std::vector<double> read_accessor(const Model& model, int index, std::size_t width) {
  const tinygltf::Accessor& accessor = row(model.accessors, index, "accessor");
  if (accessor.type != (width == 3 ? TINYGLTF_TYPE_VEC3 : TINYGLTF_TYPE_SCALAR)) {
    fail(fmt::format("accessor {} has the wrong type", index));
  }
  if (accessor.count > 3 * max_triangles) {
    throw StageError(fmt::format("accessor {} has {} elements: too many", index, accessor.count), too_detailed);
  }
  Slice slice{accessor.bufferView,    accessor.byteOffset, accessor.count, width,
              accessor.componentType, accessor.normalized};
  const auto& sparse = accessor.sparse;
  if (!sparse.isSparse) return read_slice(model, slice);

  std::vector<double> numbers = slice.view < 0 ? std::vector<double>(slice.count * width) : read_slice(model, slice);
  slice.view = sparse.values.bufferView;
  slice.offset = static_cast<std::size_t>(sparse.values.byteOffset);
  slice.count = static_cast<std::size_t>(sparse.count);
  const std::vector<double> values = read_slice(model, slice);
  const std::vector<double> places =
      read_slice(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), slice.count, 1,
                         sparse.indices.componentType});
  for (std::size_t i = 0; i < places.size(); ++i) {
    std::copy_n(&values[i * width], width, &numbers[checked_index(places[i], accessor.count) * width]);
  }
  return numbers;
}

btVector3 triple(const std::vector<double>& numbers, std::size_t at = 0) {
  return {static_cast<float>(numbers[at]), static_cast<float>(numbers[at + 1]), static_cast<float>(numbers[at + 2])};
}

btTransform transform_of(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; m.size() == 16) {
    return btTransform(btMatrix3x3(triple(m, 0), triple(m, 4), triple(m, 8)).transpose(), triple(m, 12));
  }
  btTransform transform = btTransform::getIdentity();
  if (node.rotation.size() == 4) {
    const btVector3 axis = triple(node.rotation);
    transform.setRotation({axis.x(), axis.y(), axis.z(), static_cast<float>(node.rotation[3])});
  }
  if (node.scale.size() == 3) transform.setBasis(transform.getBasis().scaled(triple(node.scale)));
  if (node.translation.size() == 3) transform.setOrigin(triple(node.translation));
  return transform;
}

void add_primitive(const Model& model, const tinygltf::Primitive& primitive, const btTransform& place, Mesh& mesh) {
  const bool strip = primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP;
  const bool fan = primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN;
  const auto positions = primitive.attributes.find("POSITION");
  if (positions == primitive.attributes.end() || (!strip && !fan && primitive.mode != TINYGLTF_MODE_TRIANGLES)) return;

  const std::vector<double> numbers = read_accessor(model, positions->second, 3);
  const bool indexed = primitive.indices >= 0;
  const std::vector<double> indices = indexed ? read_accessor(model, primitive.indices, 1) : std::vector<double>{};
  const std::size_t vertices = numbers.size() / 3;
  const std::size_t corners = indexed ? indices.size() : vertices;
  const std::size_t first = mesh.vertices.size();
  if (std::max(first + vertices, 3 * mesh.triangles.size() + corners) > 3 * max_triangles) {
    throw StageError(fmt::format("the scene has more than {} triangles", max_triangles), too_detailed);
  }
  for (std::size_t i = 0; i < vertices; ++i) {
    const btVector3 at = place * triple(numbers, 3 * i);
    mesh.vertices.push_back({at.x(), at.y(), at.z()});
  }
  const auto corner = [&](std::size_t i) {
    return static_cast<int>(first + (indexed ? checked_index(indices[i], vertices) : i));
  };
  const bool mirrored = place.getBasis().determinant() < 0;
  for (std::size_t i = 0; i + 2 < corners; i += strip || fan ? 1 : 3) {
    Triangle triangle{corner(fan ? 0 : i), corner(i + 1), corner(i + 2)};
    if (mirrored != (strip && i % 2 == 1)) std::swap(triangle[1], triangle[2]);
    mesh.triangles.push_back(triangle);
  }
}

std::vector<int> roots_of(const Model& model) {
  if (!model.scenes.empty()) return row(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
  std::vector<int> roots(model.nodes.size());
  for (std::size_t i = 0; i < roots.size(); ++i) roots[i] = static_cast<int>(i);
  for (const tinygltf::Node& node : model.nodes) {
    for (const int child : node.children) std::erase(roots, child);
  }
  return roots;
}

} // namespace

Mesh read_gltf(const std::string& bytes, const std::filesystem::path& folder) {
  const Model model = parse_gltf(bytes, folder);
  std::vector<std::pair<int, btTransform>> waiting;
  for (const int root : roots_of(model)) waiting.emplace_back(root, btTransform::getIdentity());
  std::vector<bool> seen(model.nodes.size());
  Mesh mesh;
  while (!waiting.empty()) {
    const auto [index, parent] = waiting.back();
    waiting.pop_back();
    const tinygltf::Node& node = row(model.nodes, index, "node");
    if (seen[static_cast<std::size_t>(index)])
      fail(fmt::format("node {} is its own ancestor, or has two parents", index));
    seen[static_cast<std::size_t>(index)] = true;
    if (node.extensions.contains("EXT_mesh_gpu_instancing")) {
      throw StageError("the scene uses `EXT_mesh_gpu_instancing`", "export it without GPU instances");
    }
    const btTransform place = parent * transform_of(node);
    for (const int child : node.children) waiting.emplace_back(child, place);
    if (node.mesh < 0) continue;
    for (const auto& part : row(model.meshes, node.mesh, "mesh").primitives) add_primitive(model, part, place, mesh);
  }
  return mesh;
}

} // namespace muster::stage
