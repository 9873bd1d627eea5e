// Makes an FBX file plain. Assimp ignores a record whose name it does not know, so each record that does not shape or
// place a mesh is hidden from it by spoiling its name.
#include "fbx.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace muster::stage {
namespace fbx {
namespace {

using Names = std::initializer_list<std::string_view>;
using Id = std::uint64_t;

bool among(std::string_view name, Names names) { return std::ranges::find(names, name) != names.end(); }

const Record& child(const Record& record, std::string_view name) {
  static const Record absent;
  const auto found = std::ranges::find(record.children, name, &Record::name);
  return found == record.children.end() ? absent : *found;
}

std::string_view text_at(const Record& record, std::size_t at) {
  return at < record.values.size() && record.values[at].type == quoted ? record.values[at].bytes : "";
}

Id whole_at(const Record& record, std::size_t at) {
  const Value value = at < record.values.size() ? record.values[at] : Value{};
  if (value.type == 'L') return stored_at<Id>(value.bytes, 0);
  if (value.type == 'I') return stored_at<std::uint32_t>(value.bytes, 0);
  if (const auto number = integer_in<Id>(value.bytes); number && value.type == unquoted) return *number;
  refuse(fmt::format("the file is not valid FBX: a `{:.40}` lacks its number", record.name));
}

/// Assimp reads `1x` as 1, and a number that is long or huge as another.
void check_number(const Value& value, double most = 1e18) {
  if (value.type == 'D' || value.type == 'F' || value.type == 'I') return;
  if (value.type != unquoted) refuse("the file is not valid FBX: a number has the wrong type");
  const std::optional<double> number = decimal_in(value.bytes);
  if (number && std::abs(*number) <= most && value.bytes.size() < 32) return;
  refuse(fmt::format("`{:.40}` is not a finite number, or is too long", value.bytes));
}

/// The length of an array, which Assimp allocates before it reads the data.
std::size_t length_of(const Record& array, double most) {
  constexpr std::size_t best_compression = 1032; // of zlib
  if (array.values.empty()) return 0;
  const auto [type, bytes] = array.values.front();
  if (type == unquoted) {
    const std::vector<Value>& numbers = child(array, "a").values;
    for (const Value& number : numbers) check_number(number, most);
    if (array.children.size() <= 1 && integer_in<std::size_t>(bytes.substr(1)) == numbers.size()) return numbers.size();
  } else if (type == 'd' || type == 'f' || type == 'i') {
    const std::size_t length = stored_at<std::uint32_t>(bytes, 0);
    if (length * 4 <= bytes.size() * best_compression) return length;
  }
  refuse(fmt::format("a mesh's `{}` is cut short, or does not have the length that it states", array.name));
}

class Scene {
public:
  explicit Scene(Plain& plain) : plain_(plain) {}

  void make_plain() {
    const Record file = outline(plain_.bytes);
    const Record& header = child(file, "FBXHeaderExtension");
    if (child(header, "FBXVersion").name.empty()) refuse("the file is cut short: it has no FBX header");
    if (whole_at(child(header, "FBXVersion"), 0) < 7100) {
      throw StageError("the file is older than FBX 2011", "export it in a newer version of FBX");
    }
    if (child(file, "Connections").name.empty()) refuse("the file is cut short: it has no `Connections`");
    keep(file, {"FBXHeaderExtension", "GlobalSettings", "Definitions", "Objects", "Connections"});
    keep(header, {"FBXVersion"});
    keep_properties(child(file, "GlobalSettings"));
    for (const Record& type : child(file, "Definitions").children) {
      if (text_at(type, 0) != "Model") hide(type);
      for (const Record& defaults : type.children) keep_properties(defaults);
    }
    for (const Record& object : child(file, "Objects").children) add_object(object);
    limit_objects(objects_.size());
    for (const Record& connection : child(file, "Connections").children) {
      if (!connect(connection)) hide(connection);
    }
    visit(0, 0);
    if (curved_) plain_.notes.emplace_back("the file's NURBS and patches were left out: convert them to polygons");
  }

private:
  struct Object {
    bool is_model = true;
    std::size_t corners = 0;
    std::set<Id> parts{};
    bool visited = false;
  };

  void hide(const Record& record) {
    plain_.bytes[static_cast<std::size_t>(record.name.data() - plain_.bytes.data())] = '_';
  }

  /// Hides every child but the first of each of these names.
  void keep(const Record& record, Names names) {
    std::set<std::string_view> seen;
    for (const Record& each : record.children) {
      if (!among(each.name, names) || !seen.insert(each.name).second) hide(each);
    }
  }

  void keep_properties(const Record& record) {
    keep(record, {"Properties70"});
    const Record& table = child(record, "Properties70");
    if (!table.name.empty() && table.children.empty()) hide(table);
    for (const Record& property : table.children) {
      const std::string_view name = text_at(property, 0);
      if (among(name, {"Lcl Translation", "Lcl Rotation", "Lcl Scaling", "PreRotation", "PostRotation",
                       "RotationOffset", "RotationPivot", "ScalingOffset", "ScalingPivot", "GeometricTranslation",
                       "GeometricRotation", "GeometricScaling"})) {
        check_property(property, 3, {"Vector3D", "Vector", "Lcl Translation", "Lcl Rotation", "Lcl Scaling"});
      } else if (among(name, {"RotationOrder", "UpAxis", "UpAxisSign", "FrontAxis", "FrontAxisSign", "CoordAxis",
                              "CoordAxisSign"})) {
        check_property(property, 1, {"int", "enum", "Integer"});
      } else if (name == "UnitScaleFactor") {
        check_property(property, 1, {"double", "Number", "float", "UnitScaleFactor"});
      } else {
        hide(property);
      }
    }
  }

  /// Assimp takes a property of the wrong type as absent, which would move a part of the stage.
  static void check_property(const Record& property, std::size_t numbers, Names types) {
    constexpr std::size_t first = 4; // after its name, type, label and flags
    if (property.values.size() != first + numbers || !among(text_at(property, 1), types)) {
      refuse(fmt::format("the property `{}` has the wrong type", text_at(property, 0)));
    }
    for (std::size_t i = 0; i < numbers; ++i) check_number(property.values[first + i]);
  }

  void add_object(const Record& record) {
    const std::string_view kind = text_at(record, 2);
    Object object{.is_model = record.name == "Model"};
    if (object.is_model) {
      keep_properties(record);
    } else if (record.name == "Geometry" && kind == "Mesh") {
      keep(record, {"Vertices", "PolygonVertexIndex"});
      object.corners = length_of(child(record, "PolygonVertexIndex"), 1e9);
      limit_corners(vertices_ += length_of(child(record, "Vertices"), 1e18) / 3);
    } else {
      curved_ |= record.name == "Geometry" && among(kind, {"Nurbs", "NurbsSurface", "TrimNurbsSurface", "Patch"});
      hide(record);
      return;
    }
    const Id id = whole_at(record, 0);
    if (!objects_.emplace(id, object).second) refuse(fmt::format("two objects have the id {}", id));
  }

  /// Returns whether the record puts a model or a mesh into a model, for the first time.
  bool connect(const Record& connection) {
    if (connection.name != "C" || text_at(connection, 0) != "OO") return false;
    const Id part = whole_at(connection, 1);
    const auto owner = objects_.find(whole_at(connection, 2));
    if (owner == objects_.end() || !owner->second.is_model || !objects_.contains(part)) return false;
    return owner->second.parts.insert(part).second;
  }

  void visit(Id id, std::size_t depth) {
    Object& object = objects_.at(id);
    limit_corners(plain_.corners += object.corners);
    if (!object.is_model) return;
    limit_depth(depth);
    if (object.visited) refuse(fmt::format("model {} is its own ancestor, or has two parents", id));
    object.visited = true;
    for (const Id part : object.parts) visit(part, depth + 1);
  }

  Plain& plain_;
  std::map<Id, Object> objects_{{0, Object{}}}; ///< 0 is the scene's root
  std::size_t vertices_ = 0;
  bool curved_ = false;
};

} // namespace
} // namespace fbx

Plain plain_fbx(std::string bytes) {
  Plain plain{.extension = "fbx", .bytes = std::move(bytes)};
  fbx::Scene(plain).make_plain();
  return plain;
}

} // namespace muster::stage
