// Lists the edits to fields that may change no bound and no chance, such as pacing, places and tactics.
#include "compare.hpp"

#include "content/format/shape.hpp"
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

/// What the format says about a value.
struct Stated {
  const content::format::Record* record = nullptr; ///< its fields, if it is an object with fixed fields
  const content::format::AnyShape* item = nullptr; ///< the shape of its items, if it is a list or a table
  bool is_shown = false;                           ///< whether it is in a field that is stated as `shown_in_diff`
};

Stated stated_child(const Stated& parent, std::string_view key) {
  const content::format::Field* field = parent.record != nullptr ? parent.record->find(key) : nullptr;
  const content::format::AnyShape* shape = field != nullptr ? field->shape.get() : parent.item;
  if (shape == nullptr) return {.is_shown = parent.is_shown};
  return {std::get_if<content::format::Record>(&shape->is), item_shape(*shape), parent.is_shown || field != nullptr};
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

/// In a path, a stage is identified by its name, and any other item of a list by its index.
void add_fields(const Value& value, const Stated& stated, FieldPath& path, Fields& fields) {
  if (!holds_objects(value)) {
    if (stated.is_shown) fields[path] = in_words(value);
    return;
  }
  for (std::size_t index = 0; index < value.children.size(); ++index) {
    const Value& child = *value.children[index];
    const auto name = std::ranges::find(child.children, "name", &Value::key);
    const bool is_stage = path == FieldPath{"stages"} && name != child.children.end();
    path.push_back(value.type == Type::object ? child.key : is_stage ? (*name)->text : std::to_string(index));
    add_fields(child, stated_child(stated, child.key), path, fields);
    path.pop_back();
  }
}

Fields fields_of(const Version& version) {
  content::json::ValueStore values;
  content::Report report;
  FieldPath path;
  Fields fields;
  const Value* root = content::json::parse(version.card.text, values, report);
  if (root != nullptr) add_fields(*root, {&content::format::pack_record()}, path, fields);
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
