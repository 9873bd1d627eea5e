// Edits to the fields whose effect no bound or chance need show: pacing, places and tactics.
#include "compare.hpp"

#include "content/json/parse.hpp"
#include "content/text.hpp"

#include <algorithm>
#include <map>

namespace muster::cli {
namespace {

using content::FieldPath;
using content::json::Type;
using content::json::Value;

/// Each value as written, by its path.
using Fields = std::map<FieldPath, std::string>;

bool is_listed(std::string_view key, std::initializer_list<std::string_view> keys) {
  return std::ranges::count(keys, key) > 0;
}

bool is_watched(const FieldPath& path) {
  const auto at = [&](std::size_t depth) { return depth < path.size() ? std::string_view(path[depth]) : ""; };
  if (is_listed(at(0), {"meters", "anchors", "cues", "bodies", "tactics", "roles", "warn"})) return true;
  if (at(0) == "population") return at(1) == "max_attackers";
  if (at(0) == "enemies") return at(2) == "body";
  if (at(0) == "stages") return at(2) == "cues";
  if (at(0) == "templates") return at(2) == "when" && at(3) == "meters";
  return at(0) == "profiles" && (is_listed(at(2), {"next", "levels", "cadence_scale", "anchor", "resets"}) ||
                                 (at(2) == "scale" && at(3) == "meters") || (at(4) == "when" && at(5) == "meters"));
}

bool holds_objects(const Value& value) {
  return value.type == Type::object ||
         std::ranges::any_of(value.children, [](const Value* child) { return child->type == Type::object; });
}

std::string in_words(const Value& value) {
  if (value.type != Type::list) return content::printable(value.text);
  std::string items;
  for (const Value* item : value.children) items += (items.empty() ? "" : ", ") + in_words(*item);
  return '[' + items + ']';
}

/// A stage goes by its name, and any other item of a list by its place.
void add_fields(const Value& value, FieldPath& path, Fields& fields) {
  if (!holds_objects(value)) {
    if (is_watched(path)) fields[path] = in_words(value);
    return;
  }
  for (std::size_t index = 0; index < value.children.size(); ++index) {
    const Value& child = *value.children[index];
    const auto name = std::ranges::find(child.children, "name", &Value::key);
    const bool is_stage = path == FieldPath{"stages"} && name != child.children.end();
    path.push_back(value.type == Type::object ? child.key : is_stage ? (*name)->text : std::to_string(index));
    add_fields(child, path, fields);
    path.pop_back();
  }
}

Fields fields_of(const Version& version) {
  content::json::Arena arena;
  content::Report report;
  FieldPath path;
  Fields fields;
  if (const Value* root = content::json::parse(version.card.text, arena, report)) add_fields(*root, path, fields);
  return fields;
}

} // namespace

std::vector<Change> field_changes(const Both<Version>& versions) {
  std::map<FieldPath, Both<Figure>> figures;
  for (const auto& [path, text] : fields_of(versions.before)) figures[path].before = text;
  for (const auto& [path, text] : fields_of(versions.after)) figures[path].after = text;
  std::vector<Change> changes;
  for (const auto& [path, both] : figures) {
    if (both.before == both.after) continue;
    std::string name;
    for (const std::string& key : path) name += (name.empty() ? "" : ".") + key;
    changes.push_back({Topic::field, path.front(), name, content::ticked(name), both});
  }
  return changes;
}

} // namespace muster::cli
