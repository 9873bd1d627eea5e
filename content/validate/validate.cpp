#include "validate.hpp"

#include "content/json/parse.hpp"
#include "content/text.hpp"
#include "scalars.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content::validate {
namespace {

using namespace format;
using json::Type;
using json::Value;
using validate::check_form; // the overloads for single values, which those below would hide

/// The recursion is no deeper than the format, whatever the file holds.
void check_shape(Value& value, const Shape& shape, Place place, Validation& validation);

bool has_two_items(Value& value, std::string_view pattern, Place place, Report& report) {
  if (value.type == Type::list && value.children.size() == 2) return true;
  const bool split_number = value.children.size() > 2 && value.children.back()->type == Type::number;
  refuse(value, Fault::wrong_type, fmt::format("{} must be a list of two, `{}`", place.words(), pattern),
         {.help = split_number ? "a decimal needs a point, not a comma" : ""}, report);
  return false;
}

void check_form(Value& value, const Pair& pair, Place place, Validation& validation) {
  if (!has_two_items(value, pair.pattern, place, validation.report)) return;
  check_shape(*value.children[0], pair.first, {place.key, true}, validation);
  check_shape(*value.children[1], pair.second, {place.key, true}, validation);
}

void check_form(Value& value, const Interval& interval, Place place, Validation& validation) {
  if (value.type != Type::list) {
    if (!has_type(value, Type::number, "a number or `[min, max]`", place, validation.report)) return;
    return check_form(value, interval.end, place, validation);
  }
  if (!has_two_items(value, "[min, max]", place, validation.report)) return;
  for (Value* end : value.children) check_form(*end, interval.end, {place.key, true}, validation);
  const Value& min = *value.children[0];
  const Value& max = *value.children[1];
  value.broken = min.broken || max.broken;
  if (value.broken || min.number <= max.number) return;
  refuse(
      value, Fault::out_of_range,
      fmt::format("{} has its minimum, {}, above its maximum, {}", place.words(), ticked(min.text), ticked(max.text)),
      {.help = "write the smaller first"}, validation.report);
}

bool has_size(Value& value, Range<std::size_t> size, Place place, Report& report) {
  const std::size_t count = value.children.size();
  if (size.contains(count)) return true;
  if (size.min == size.max) {
    refuse(value, Fault::wrong_type, fmt::format("{} must have {} entries, not {}", place.words(), size.min, count), {},
           report);
    return false;
  }
  refuse(value, Fault::out_of_range,
         count == 0 ? place.words() + " cannot be empty"
                    : fmt::format("{} has {} entries, and the limit is {}", place.words(), count, size.max),
         {}, report);
  return false;
}

void check_form(Value& value, const List& list, Place place, Validation& validation) {
  if (!has_type(value, Type::list, "a list", place, validation.report)) return;
  if (!has_size(value, list.size, place, validation.report)) return;
  for (Value* item : value.children) check_shape(*item, list.item, {place.key, true}, validation);
}

/// Keeps the first value of each repeated key, and marks it as broken, since either value may be the intended one.
void drop_duplicates(Value& object, Report& report) {
  std::vector<Value*> kept;
  for (Value* member : object.children) {
    if (kept.empty() || kept.back()->key != member->key) {
      kept.push_back(member);
      continue;
    }
    kept.back()->broken = true;
    report.add(Fault::duplicate_key, member->key_span, ticked(member->key) + " is given twice",
               {"the first is " + report.at(kept.back()->key_span), "remove or rename one"});
  }
  object.children = std::move(kept);
}

void check_form(Value& value, const Map& map, Place place, Validation& validation) {
  if (!has_type(value, Type::object, "an object with names for keys", place, validation.report)) return;
  if (!has_size(value, map.size, place, validation.report)) return;
  for (Value* member : value.children) {
    if (!is_legal_name(member->key, member->key_span, validation.report)) {
      member->broken = true;
      continue;
    }
    if (map.key.of) validation.references.push_back({*map.key.of, member, true});
    check_shape(*member, map.value, {member->key}, validation);
  }
  drop_duplicates(value, validation.report);
}

void mark_unwritten(Value& value) {
  value.written = false;
  for (Value* child : value.children) mark_unwritten(*child);
}

/// A misspelt key is renamed to the nearest field and marked as broken, so that the field is not also reported missing.
void check_unknown_fields(Value& object, const Record& record, Report& report) {
  std::vector<Value*> unknown;
  std::erase_if(object.children, [&](Value* member) {
    if (record.find(member->key) != nullptr) return false;
    unknown.push_back(member);
    return true;
  });
  if (unknown.empty()) return;
  std::vector<std::string_view> names;
  for (const Field& field : record.fields) names.push_back(field.name);
  for (Value* member : unknown) {
    const bool is_of_boss = record.find("boss") != nullptr && (member->key == "phases" || member->key == "slots");
    const std::string meant = is_of_boss ? "" : report.suggest(member->key, names);
    report.add(Fault::unknown_field, member->key_span,
               fmt::format("{} has no field {}", record.noun, ticked(member->key)),
               {.help = is_of_boss ? "move it into the stage's `boss`; a stage without one changes profile by `next`"
                                   : help_choosing(meant, names)});
    if (meant.empty() || object.find(meant) != nullptr) continue;
    member->key = meant;
    member->broken = true;
    object.children.push_back(member);
    json::sort_members(object);
  }
}

void report_missing(const Value& object, std::string_view owner, const Field& field, Report& report) {
  std::string meaning = field.description.substr(0, field.description.find('.'));
  meaning.front() = static_cast<char>(meaning.front() - 'A' + 'a');
  report.add(Fault::missing_field, object.key_span, fmt::format("{} needs `{}`", owner, field.name),
             {field.name == "format" ? "a part has none, and is checked through the pack that includes it" : "",
              fmt::format("add `{}`: {}", field.name, meaning)});
}

void check_required(Value& object, const Record& record, Validation& validation) {
  // A row that inherits gets its missing fields from its parent, and the parent is checked for them.
  if (!record.parent.empty() && object.find(record.parent) != nullptr) return;
  for (const Field& field : record.fields) {
    if (!field.required || object.find(field.name) != nullptr) continue;
    report_missing(object, object.key.empty() ? std::string(record.noun) : ticked(object.key), field,
                   validation.report);
    object.children.push_back(&validation.values.emplace_back(Value{.broken = true, .key = std::string(field.name)}));
    json::sort_members(object);
  }
}

void expand_shorthand(Value& name, std::string_view field, json::ValueStore& values) {
  Value& member = values.emplace_back(name);
  member.key = field;
  name.type = Type::object;
  name.children = {&member};
}

void check_form(Value& value, const Record& record, Place place, Validation& validation) {
  if (!record.shorthand.empty() && value.type == Type::string)
    expand_shorthand(value, record.shorthand, validation.values);
  const std::string_view wanted = record.shorthand.empty() ? "an object" : "a name in quotes, or an object";
  if (!has_type(value, Type::object, wanted, place, validation.report)) return;
  for (Value* member : value.children) {
    const Field* field = record.find(member->key);
    if (field == nullptr || (member->absent() && (!field->required || !record.parent.empty()))) continue;
    check_shape(*member, field->shape, {member->key}, validation);
  }
  drop_duplicates(value, validation.report);
  check_unknown_fields(value, record, validation.report);
  std::erase_if(value.children, [](const Value* member) { return member->absent(); });
  check_required(value, record, validation);
  value.defaults = &defaults_of(record, validation);
}

void check_form(Value& value, const Tagged& tagged, Place place, Validation& validation) {
  if (!has_type(value, Type::object, "an object", place, validation.report)) return;
  Value* tag = value.find(tagged.tag);
  if (tag == nullptr) {
    refuse(value, Fault::missing_field, fmt::format("{} needs `{}`", place.words(), tagged.tag),
           {.help = help_choosing("", tagged.words.choices)}, validation.report);
    return;
  }
  check_form(*tag, tagged.words, {tagged.tag}, validation);
  value.broken = tag->broken;
  for (std::size_t index = 0; index < tagged.records.size() && !value.broken; ++index) {
    if (tagged.words.choices[index] == tag->text) check_form(value, tagged.records[index], place, validation);
  }
}

void check_shape(Value& value, const Shape& shape, Place place, Validation& validation) {
  std::visit([&](const auto& form) { check_form(value, form, place, validation); }, shape->is);
}

/// Notes the format, which decides the defaults. A pack of an unknown format gets this one error, since errors about
/// its fields would mislead.
bool is_unknown_format(Value& root, Validation& validation) {
  const Value* format = root.find("format");
  if (format == nullptr || format->type != Type::number) return false;
  const Int thousandths = parse_decimal(format->text).value_or(Decimal{}).thousandths;
  validation.format = thousandths / 1000;
  if (thousandths % 1000 == 0 && Range<Int>{1, newest_format}.contains(validation.format)) return false;
  validation.report.add(Fault::out_of_range, format->span,
                        fmt::format("this muster reads formats 1 and 2, not {}", ticked(format->text)));
  root.broken = true;
  return true;
}

} // namespace

void check(Value& root, Validation& validation) {
  if (!is_unknown_format(root, validation)) check_form(root, pack_record(), {}, validation);
}

const Value& defaults_of(const Record& record, Validation& validation) {
  if (const auto found = validation.defaults.find(&record); found != validation.defaults.end()) return *found->second;
  Value& object = validation.values.emplace_back(Value{.type = Type::object});
  for (const Field& field : record.fields) {
    if (field.default_json.empty()) continue;
    const bool differs = validation.format >= 2 && !field.default_in_format_2.empty();
    Value& value =
        *json::parse(differs ? field.default_in_format_2 : field.default_json, validation.values, validation.report);
    value.key = field.name;
    check_shape(value, field.shape, {field.name}, validation);
    object.children.push_back(&value);
  }
  json::sort_members(object);
  mark_unwritten(object);
  validation.defaults[&record] = &object;
  return object;
}

} // namespace muster::content::validate
