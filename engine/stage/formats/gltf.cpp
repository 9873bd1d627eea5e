// Makes a glTF scene plain: one GLB of its nodes, skins and triangles, so that no image or animation can make it fail.
#include "gltf.hpp"

#include <cmath>
#include <map>
#include <set>

namespace muster::stage {
namespace gltf {
namespace {

json transform_of(const json& node) {
  json copy = json::object();
  for (const auto& [key, size] : {std::pair{"translation", 3U}, {"scale", 3U}, {"rotation", 4U}, {"matrix", 16U}}) {
    const json& numbers = field(node, key);
    if (!node.contains(key)) continue;
    if (!numbers.is_array() || numbers.size() != size || !std::ranges::all_of(numbers, &json::is_number)) {
      refuse(fmt::format("a node's `{}` is not {} numbers", key, size));
    }
    copy[key] = numbers;
  }
  if (!copy.contains("rotation") || copy.contains("matrix")) return copy;
  // A rotation that was written with few digits is not quite of length 1, and would also scale.
  const std::array<double, 4> turn = copy["rotation"];
  const double length = std::hypot(std::hypot(turn[0], turn[1]), std::hypot(turn[2], turn[3]));
  if (!std::isnormal(length)) refuse("a node's `rotation` has no finite length");
  for (json& number : copy["rotation"]) number = number.get<double>() / length;
  return copy;
}

std::vector<std::size_t> indices_in(const json& object, const char* key) {
  std::vector<std::size_t> indices;
  for (const json& index : list(object, key)) indices.push_back(as_whole(index, key));
  return indices;
}

std::vector<std::size_t> roots_of(const File& file) {
  if (!list(file.root, "scenes").empty())
    return indices_in(file.row("scenes", "scene", whole(file.root, "scene", 0)), "nodes");
  std::set<std::size_t> children;
  const json& nodes = list(file.root, "nodes");
  for (const json& node : nodes) {
    for (const std::size_t child : indices_in(node, "children")) children.insert(child);
  }
  std::vector<std::size_t> roots;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (!children.contains(i)) roots.push_back(i);
  }
  return roots;
}

void check_indices(const std::vector<double>& indices, std::size_t count, const char* what) {
  for (const double index : indices) {
    if (index >= 0 && index < static_cast<double>(count)) continue;
    refuse(fmt::format("a primitive uses {} {}, and has only {}", what, index, count));
  }
}

class Copy {
public:
  explicit Copy(const File& file) : file_(file), objects_(list(file.root, "nodes").size()) {
    limit_objects(objects_);
    // Nodes keep their numbers. One more is the root, so that the root has no transform.
    root_ = {{"asset", {{"version", "2.0"}}}, {"scene", 0}, {"nodes", json(objects_, json::object())}};
    root_["scenes"][0]["nodes"][0] = objects_;
    const std::vector<std::size_t> roots = roots_of(file);
    root_["nodes"].push_back({{"children", roots}});
    for (const std::size_t node : roots) copy_node(node, 1);
    root_["buffers"][0]["byteLength"] = buffer_.size();
  }

  [[nodiscard]] Plain plain() const {
    return {
        .extension = "glb", .bytes = glb_of(root_, buffer_), .corners = total_.corners, .files = file_.buffer_files};
  }

private:
  struct Size {
    std::size_t vertices = 0;
    std::size_t corners = 0;
  };

  /// What a node that has this mesh and skin adds to the scene.
  struct Use {
    json fields = json::object();
    Size size;
  };

  void copy_node(std::size_t index, std::size_t depth) {
    limit_depth(depth);
    const json& node = file_.row("nodes", "node", index);
    if (!seen_.insert(index).second) refuse(fmt::format("node {} is its own ancestor, or has two parents", index));
    if (field(node, "extensions").contains("EXT_mesh_gpu_instancing")) {
      throw StageError("the scene uses `EXT_mesh_gpu_instancing`", "export it without GPU instances");
    }
    json copy = transform_of(node);
    copy["name"] = std::to_string(index);
    if (node.contains("mesh")) copy.update(use_mesh(node));
    const std::vector<std::size_t> children = indices_in(node, "children");
    copy["children"] = children;
    root_["nodes"][index] = std::move(copy);
    for (const std::size_t child : children) copy_node(child, depth + 1);
  }

  const json& use_mesh(const json& node) {
    const std::size_t mesh = whole(node, "mesh");
    const json* skin = node.contains("skin") ? &file_.row("skins", "skin", whole(node, "skin")) : nullptr;
    const auto [found, is_new] = uses_.try_emplace({mesh, skin});
    Use& use = found->second;
    if (!is_new) {
      count(use.size);
      return use.fields;
    }
    const Size before = total_;
    json primitives;
    for (const json& primitive : list(file_.row("meshes", "mesh", mesh), "primitives")) {
      if (json copy = copy_primitive(primitive, skin); !copy.is_null()) primitives.push_back(std::move(copy));
    }
    use.size = {total_.vertices - before.vertices, total_.corners - before.corners};
    if (primitives.empty()) return use.fields;
    use.fields["mesh"] = append("meshes", {{"primitives", std::move(primitives)}});
    if (skin != nullptr) use.fields["skin"] = append("skins", copy_skin(*skin));
    return use.fields;
  }

  /// Null for points and lines.
  json copy_primitive(const json& primitive, const json* skin) {
    constexpr std::size_t triangles = 4; // strips and fans are the next two modes
    const std::size_t mode = whole(primitive, "mode", triangles);
    const json& attributes = field(primitive, "attributes");
    if (!attributes.contains("POSITION") || mode < triangles || mode > triangles + 2) return {};

    const std::vector<double> positions = read_accessor(file_, whole(attributes, "POSITION"), vec3);
    const std::size_t vertices = positions.size() / 3;
    const bool indexed = primitive.contains("indices");
    const auto indices = indexed ? read_accessor(file_, whole(primitive, "indices"), scalar) : std::vector<double>{};
    check_indices(indices, vertices, "vertex");
    const std::size_t used = indexed ? indices.size() : vertices;
    const std::size_t faces = mode == triangles ? used / 3 : std::max<std::size_t>(used, 2) - 2;
    count({vertices, 3 * faces});
    if (faces == 0) return {};

    limit_objects(objects_ += 1 + (skin == nullptr ? 0 : list(*skin, "joints").size()));
    json copy{{"mode", mode}, {"attributes", {{"POSITION", store<float>(positions, floats, vec3)}}}};
    if (indexed) copy["indices"] = store<std::uint32_t>(indices, unsigned_ints, scalar);
    if (skin != nullptr) copy_weights(attributes, vertices, list(*skin, "joints").size(), copy["attributes"]);
    return copy;
  }

  void copy_weights(const json& attributes, std::size_t vertices, std::size_t joint_count, json& copy) {
    for (int set = 0; set < 4 && attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
      const std::string joints_key = fmt::format("JOINTS_{}", set);
      const std::string weights_key = fmt::format("WEIGHTS_{}", set);
      const std::vector<double> joints = read_accessor(file_, whole(attributes, joints_key), vec4);
      const std::vector<double> weights = read_accessor(file_, whole(attributes, weights_key), vec4);
      if (joints.size() != 4 * vertices || weights.size() != joints.size())
        refuse("a skin does not weight each vertex");
      check_indices(joints, std::min<std::size_t>(joint_count, 1U << 16U), "joint");
      count({2 * vertices, 0}); // they take as much room as that
      copy[joints_key] = store<std::uint16_t>(joints, unsigned_shorts, vec4);
      copy[weights_key] = store<float>(weights, floats, vec4);
    }
  }

  json copy_skin(const json& skin) {
    const std::vector<std::size_t> joints = indices_in(skin, "joints");
    if (joints.empty()) refuse("a skin has no joints");
    std::vector<double> matrices;
    for (const std::size_t joint : joints) {
      if (joint >= list(file_.root, "nodes").size())
        refuse(fmt::format("a skin uses node {}, which does not exist", joint));
      matrices.insert(matrices.end(),
                      {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}); // the default, which Assimp lacks
    }
    if (skin.contains("inverseBindMatrices")) matrices = read_accessor(file_, whole(skin, "inverseBindMatrices"), mat4);
    if (matrices.size() < 16 * joints.size()) refuse("a skin has fewer matrices than joints");
    count({matrices.size() / 3, 0});
    return {{"joints", joints}, {"inverseBindMatrices", store<float>(matrices, floats, mat4)}};
  }

  void count(Size size) {
    total_ = {total_.vertices + size.vertices, total_.corners + size.corners};
    limit_corners(std::max(total_.vertices, total_.corners));
  }

  /// Returns the index of a new accessor.
  template <class Number> std::size_t store(const std::vector<double>& numbers, std::size_t type, Shape shape) {
    std::vector<Number> narrow(numbers.size());
    std::ranges::transform(numbers, narrow.begin(), [](double number) { return static_cast<Number>(number); });
    const std::size_t length = narrow.size() * sizeof(Number);
    const std::size_t view =
        append("bufferViews", {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", length}});
    buffer_.append(reinterpret_cast<const char*>(narrow.data()), length);
    return append(
        "accessors",
        {{"bufferView", view}, {"componentType", type}, {"type", shape.type}, {"count", numbers.size() / shape.width}});
  }

  std::size_t append(const char* key, json row) {
    root_[key].push_back(std::move(row));
    return root_[key].size() - 1;
  }

  static constexpr Shape scalar{"SCALAR", 1};
  static constexpr Shape vec3{"VEC3", 3};
  static constexpr Shape vec4{"VEC4", 4};
  static constexpr Shape mat4{"MAT4", 16};

  const File& file_;
  std::size_t objects_;
  json root_;
  std::string buffer_;
  std::set<std::size_t> seen_;
  std::map<std::pair<std::size_t, const json*>, Use> uses_;
  Size total_; ///< with a mesh counted once for each node that has it
};

} // namespace
} // namespace gltf

Plain plain_gltf(std::string_view bytes, const std::filesystem::path& folder) {
  const gltf::File file = gltf::open(bytes, folder);
  return gltf::Copy(file).plain();
}

} // namespace muster::stage
