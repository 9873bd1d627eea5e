// Lists the fields that two versions write differently.
#include "fields.hpp"

#include "compare.hpp"
#include "content/json/parse.hpp"
#include "content/text.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

namespace muster::cli {
namespace {

using content::FieldPath;
using content::json::Type;
using content::json::Value;

/// Each value as written, by its path.
using Fields = std::map<FieldPath, std::string>;

bool holds_objects(const Value& value) {
  return value.type == Type::object ||
         std::ranges::any_of(value.children, [](const Value* child) { return child->type == Type::object; });
}

std::string in_words(const Value& value) {
  if (const auto number = content::parse_decimal(value.text); value.type == Type::number && number && number->exact)
    return content::format_thousandths(number->thousandths);
  if (value.type != Type::list) return content::printable(value.text);
  std::string items;
  for (const Value* item : value.children) items += (items.empty() ? "" : ", ") + in_words(*item);
  return '[' + items + ']';
}

/// The field that names the items of a list, if they have one.
std::optional<std::string_view> naming_key(const FieldPath& list) {
  if (list.size() == 3 && list[2] == "pool") return "enemy";
  if (list.empty() || list[0] != "stages") return std::nullopt;
  if (list.size() == 3 && list[2] == "encounters") return "profile";
  if (list.size() == 1 || (list.size() == 4 && list[3] == "phases")) return "name";
  return std::nullopt;
}

/// The name of a stage, a boss phase, an encounter's profile or a pool entry's enemy, which an insertion above it does
/// not change.
const Value* name_of_item(const FieldPath& list, const Value& item) {
  const std::optional<std::string_view> key = naming_key(list);
  if (!key) return nullptr;
  const auto name = std::ranges::find_if(item.children, [&](const Value* field) { return field->key == *key; });
  return name != item.children.end() ? *name : &item;
}

std::string keys_as_written(const Value& object) {
  std::string keys;
  for (const Value* member : content::json::as_written(object.children))
    keys += (keys.empty() ? "" : ", ") + content::printable(member->key);
  return '[' + keys + ']';
}

void add_fields(const Value& value, FieldPath& path, Fields& fields) {
  const bool has_names = !value.children.empty() && name_of_item(path, *value.children[0]) != nullptr;
  if (!has_names && !holds_objects(value)) fields[path] = in_words(value);
  if (value.type == Type::object && value.children.empty()) fields[path] = "{}";
  if (!has_names && !holds_objects(value)) return;
  const std::vector<std::string> steps = steps_into(path, value);
  std::string order;
  for (std::size_t index = 0; index < value.children.size(); ++index) {
    const Value& child = *value.children[index];
    const Value* name = name_of_item(path, child);
    if (name != nullptr) order += (order.empty() ? "" : ", ") + content::printable(name->text);
    path.push_back(steps[index]);
    add_fields(child, path, fields);
    if (name != nullptr) {
      fields.erase(path); // the list's own line has the name
      path.push_back(name->key);
      fields.erase(path);
      path.pop_back();
    }
    path.pop_back();
  }
  if (has_names) fields[path] = '[' + order + ']';
  if (path.size() == 3 && (path[2] == "members" || path[2] == "splits_into")) fields[path] = keys_as_written(value);
}

/// The fields whose defaults differ between the formats, where the pack leaves them out.
void add_defaults(const content::Document& document, Fields& fields) {
  const Pack& pack = document.pack;
  const auto add = [&](const FieldPath& path, bool value) { fields.try_emplace(path, value ? "true" : "false"); };
  add({"population", "skip_barred"}, pack.population.skip_barred);
  add({"population", "keep_waits"}, pack.population.keep_waits);
  fields.try_emplace({"population", "area_share"}, content::format_thousandths(pack.population.area_share.value));
  for (const Cue& cue : pack.cues) {
    add({"cues", cue.name, "wait_for_opportunity"}, cue.wait_for_opportunity);
    if (cue.anchor) add({"cues", cue.name, "keep_inner_radius"}, cue.keep_inner_radius);
  }
  for (const Stage& stage : pack.stages) {
    if (stage.boss)
      add({"stages", stage.name, "boss", "entry_burst", "outlast_boss"}, stage.boss->entry_burst.outlast_boss);
  }
  for (const content::Expectation& expected : document.expectations) {
    if (std::holds_alternative<content::EarliestQuestion>(expected.question))
      add({"expect", std::to_string(expected.row), "all_settings"}, expected.all_settings);
  }
}

Fields fields_of(const Version& version, bool with_defaults) {
  content::json::ValueStore values;
  content::Report report;
  FieldPath path;
  Fields fields;
  const Value* root = content::json::parse(version.text, values, report);
  if (root != nullptr) add_fields(*root, path, fields);
  if (with_defaults) add_defaults(version.document, fields);
  return fields;
}

/// For each row of `expect`, what it asks about.
std::vector<std::string> questions_in(const Fields& fields) {
  std::vector<std::string> questions;
  for (std::string row = "0"; fields.contains({"expect", row, "ask"}); row = std::to_string(questions.size())) {
    std::string& question = questions.emplace_back();
    for (const char* key : {"ask", "measure", "of"}) {
      if (const auto field = fields.find({"expect", row, key}); field != fields.end()) question += field->second + '\n';
    }
  }
  return questions;
}

/// Gives each old row of `expect` the number of the new row that asks the same, so that an insertion moves nothing
/// else.
Fields with_expect_aligned(const Fields& before, const Fields& after) {
  const std::vector<std::string> old_rows = questions_in(before);
  const std::vector<std::string> new_rows = questions_in(after);
  std::map<std::string, std::string> renamed;
  std::set<std::size_t> taken;
  for (std::size_t row = 0; row < old_rows.size(); ++row) {
    for (std::size_t place = 0; place < new_rows.size() && !renamed.contains(std::to_string(row)); ++place) {
      if (new_rows[place] == old_rows[row] && taken.insert(place).second)
        renamed[std::to_string(row)] = std::to_string(place);
    }
  }
  for (std::size_t row = 0; row < old_rows.size(); ++row)
    renamed.try_emplace(std::to_string(row), fmt::format("{}{}", row, taken.contains(row) ? " (old)" : ""));
  Fields aligned;
  for (const auto& [path, text] : before) {
    FieldPath moved = path;
    if (path[0] == "expect" && path.size() > 1) moved[1] = renamed[path[1]];
    aligned[moved] = text;
  }
  return aligned;
}

} // namespace

std::vector<std::string> steps_into(const FieldPath& path, const Value& value) {
  std::vector<std::string> steps;
  std::map<std::string, Int> times_named;
  for (const Value* child : value.children) {
    const Value* name = name_of_item(path, *child);
    if (name == nullptr) {
      steps.push_back(value.type == Type::object ? child->key : std::to_string(steps.size()));
    } else {
      const Int time = ++times_named[name->text];
      steps.push_back(time == 1 ? name->text : fmt::format("{}#{}", name->text, time));
    }
  }
  return steps;
}

std::vector<Change> field_changes(const Both<Version>& versions) {
  const bool moves = versions.before.document.format != versions.after.document.format;
  std::map<FieldPath, Both<Figure>> figures;
  const Fields after = fields_of(versions.after, moves);
  for (const auto& [path, text] : with_expect_aligned(fields_of(versions.before, moves), after))
    figures[path].before = text;
  for (const auto& [path, text] : after) figures[path].after = text;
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
