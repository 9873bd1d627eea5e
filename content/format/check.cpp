#include "check.hpp"

#include "content/json/parse.hpp"
#include "content/text.hpp"
#include "scalars.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace muster::content::format {
namespace {

using json::Type;
using json::Value;

struct Checking {
  json::Arena& arena;
  Report& report;
  std::vector<Reference> references{};
  std::map<const Record*, const Value*> defaults{};
};

/// Recurses no deeper than the format does.
void check_shape(Value& value, const Shape& shape, Place place, Checking& checking);

void check_form(Value& value, const Number& number, Place place, Checking& checking) {
  check_number(value, number, place, checking.report);
}

void check_form(Value& value, const Flag& /*flag*/, Place place, Checking& checking) {
  has_type(value, Type::boolean, "`true` or `false`", place, checking.report);
}

void check_form(Value& value, const Text& /*text*/, Place place, Checking& checking) {
  check_text(value, place, checking.report);
}

void check_form(Value& value, const Word& word, Place place, Checking& checking) {
  check_word(value, word, place, checking.report);
}

void check_form(Value& value, const Name& name, Place place, Checking& checking) {
  if (!has_type(value, Type::string, "a name in quotes", place, checking.report)) return;
  value.broken = !is_legal_name(value.text, value.span, checking.report);
  if (name.of && !value.broken) checking.references.push_back({*name.of, &value});
}

bool has_two_items(Value& value, std::string_view pattern, Place place, Report& report) {
  if (value.type == Type::list && value.children.size() == 2) return true;
  const bool split_number = value.children.size() > 2 && value.children.back()->type == Type::number;
  refuse(value, Fault::wrong_type, fmt::format("{} must be a list of two, `{}`", place.words(), pattern),
         {.help = split_number ? "a decimal needs a point, not a comma" : ""}, report);
  return false;
}

void check_form(Value& value, const Pair& pair, Place place, Checking& checking) {
  if (!has_two_items(value, pair.pattern, place, checking.report)) return;
  check_shape(*value.children[0], pair.first, {place.key, true}, checking);
  check_shape(*value.children[1], pair.second, {place.key, true}, checking);
}

void check_form(Value& value, const Interval& interval, Place place, Checking& checking) {
  if (value.type != Type::list) {
    if (has_type(value, Type::number, "a number or `[min, max]`", place, checking.report)) {
      check_number(value, interval.end, place, checking.report);
    }
    return;
  }
  if (!has_two_items(value, "[min, max]", place, checking.report)) return;
  for (Value* end : value.children) check_number(*end, interval.end, {place.key, true}, checking.report);
  const Value& min = *value.children[0];
  const Value& max = *value.children[1];
  value.broken = min.broken || max.broken;
  if (value.broken || min.number <= max.number) return;
  refuse(
      value, Fault::out_of_range,
      fmt::format("{} has its minimum, {}, above its maximum, {}", place.words(), ticked(min.text), ticked(max.text)),
      {.help = "write the smaller first"}, checking.report);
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

void check_form(Value& value, const List& list, Place place, Checking& checking) {
  if (!has_type(value, Type::list, "a list", place, checking.report)) return;
  if (!has_size(value, list.size, place, checking.report)) return;
  for (Value* item : value.children) check_shape(*item, list.item, {place.key, true}, checking);
}

/// Keeps the first of each key, as broken: nobody knows which was meant.
void drop_duplicates(Value& object, Report& report) {
  std::vector<Value*> kept;
  for (Value* member : object.children) {
    if (kept.empty() || kept.back()->key != member->key) {
      kept.push_back(member);
      continue;
    }
    kept.back()->broken = true;
    report.add(Fault::duplicate_key, member->key_span, ticked(member->key) + " is given twice",
               {fmt::format("the first is on line {}", kept.back()->key_span.line), "remove or rename one"});
  }
  object.children = std::move(kept);
}

void check_form(Value& value, const Map& map, Place place, Checking& checking) {
  if (!has_type(value, Type::object, "an object with names for keys", place, checking.report)) return;
  if (!has_size(value, map.size, place, checking.report)) return;
  for (Value* member : value.children) {
    if (!is_legal_name(member->key, member->key_span, checking.report)) {
      member->broken = true;
      continue;
    }
    if (map.key.of) checking.references.push_back({*map.key.of, member, true});
    check_shape(*member, map.value, {member->key}, checking);
  }
  drop_duplicates(value, checking.report);
}

const Field* find_field(const Record& record, std::string_view name) {
  const auto found = std::ranges::find(record.fields, name, &Field::name);
  return found == record.fields.end() ? nullptr : &*found;
}

void mark_unwritten(Value& value) {
  value.written = false;
  for (Value* child : value.children) mark_unwritten(*child);
}

/// An object that holds the record's defaults, read as if a pack had written them.
const Value* defaults_of(const Record& record, Checking& checking) {
  if (const auto found = checking.defaults.find(&record); found != checking.defaults.end()) return found->second;
  Value& object = checking.arena.emplace_back(Value{.type = Type::object});
  for (const Field& field : record.fields) {
    if (field.fallback.empty()) continue;
    Value& fallback = *json::parse(field.fallback, checking.arena, checking.report);
    fallback.key = field.name;
    check_shape(fallback, field.shape, {field.name}, checking);
    object.children.push_back(&fallback);
  }
  json::sort_members(object);
  mark_unwritten(object);
  return checking.defaults[&record] = &object;
}

/// A slip stands in for the field that was meant, as broken, so that the field is not also reported as missing.
void check_unknown_fields(Value& object, const Record& record, Report& report) {
  std::vector<Value*> unknown;
  std::erase_if(object.children, [&](Value* member) {
    if (find_field(record, member->key) != nullptr) return false;
    unknown.push_back(member);
    return true;
  });
  if (unknown.empty()) return;
  std::vector<std::string_view> names;
  for (const Field& field : record.fields) names.push_back(field.name);
  for (Value* member : unknown) {
    const std::string meant = report.suggest(member->key, names);
    report.add(Fault::unknown_field, member->key_span,
               fmt::format("{} has no field {}", record.noun, ticked(member->key)),
               {.help = help_choosing(meant, names)});
    if (meant.empty() || object.find(meant) != nullptr) continue;
    member->key = meant;
    member->broken = true;
    object.children.push_back(member);
    json::sort_members(object);
  }
}

void report_missing(const Value& object, std::string_view owner, const Field& field, Report& report) {
  std::string meaning(field.description.substr(0, field.description.find('.')));
  meaning.front() = static_cast<char>(meaning.front() - 'A' + 'a');
  report.add(Fault::missing_field, object.key_span, fmt::format("{} needs `{}`", owner, field.name),
             {.help = fmt::format("add `{}`: {}", field.name, meaning)});
}

void check_required(Value& object, const Record& record, Checking& checking) {
  // An heir takes what it lacks from its first ancestor, which is checked itself.
  if (!record.parent.empty() && object.find(record.parent) != nullptr) return;
  for (const Field& field : record.fields) {
    if (!field.required || object.find(field.name) != nullptr) continue;
    report_missing(object, object.key.empty() ? std::string(record.noun) : ticked(object.key), field, checking.report);
    object.children.push_back(&checking.arena.emplace_back(Value{.broken = true, .key = std::string(field.name)}));
    json::sort_members(object);
  }
}

void spell_out(Value& name, std::string_view field, json::Arena& arena) {
  Value& member = arena.emplace_back(name);
  member.key = field;
  name.type = Type::object;
  name.children = {&member};
}

void check_form(Value& value, const Record& record, Place place, Checking& checking) {
  if (!record.shorthand.empty() && value.type == Type::string) spell_out(value, record.shorthand, checking.arena);
  const std::string_view wanted = record.shorthand.empty() ? "an object" : "a name in quotes, or an object";
  if (!has_type(value, Type::object, wanted, place, checking.report)) return;
  for (Value* member : value.children) {
    const Field* field = find_field(record, member->key);
    if (field == nullptr || (member->absent() && (!field->required || !record.parent.empty()))) continue;
    check_shape(*member, field->shape, {member->key}, checking);
  }
  drop_duplicates(value, checking.report);
  check_unknown_fields(value, record, checking.report);
  std::erase_if(value.children, [](const Value* member) { return member->absent(); });
  check_required(value, record, checking);
  value.defaults = defaults_of(record, checking);
}

void check_form(Value& value, const Tagged& tagged, Place place, Checking& checking) {
  if (!has_type(value, Type::object, "an object", place, checking.report)) return;
  Value* tag = value.find(tagged.tag);
  if (tag == nullptr) {
    refuse(value, Fault::missing_field, fmt::format("{} needs `{}`", place.words(), tagged.tag),
           {.help = help_choosing("", tagged.words.choices)}, checking.report);
    return;
  }
  check_word(*tag, tagged.words, {tagged.tag}, checking.report);
  value.broken = tag->broken;
  for (std::size_t index = 0; index < tagged.records.size() && !value.broken; ++index) {
    if (tagged.words.choices[index] == tag->text) check_form(value, tagged.records[index], place, checking);
  }
}

void check_shape(Value& value, const Shape& shape, Place place, Checking& checking) {
  std::visit([&](const auto& form) { check_form(value, form, place, checking); }, shape->is);
}

/// The fields of another format would all be noise.
bool is_another_format(Value& root, Report& report) {
  const Value* format = root.find("format");
  if (format == nullptr || format->type != Type::number) return false;
  if (parse_decimal(format->text).value_or(Decimal{}).thousandths == 1000) return false;
  report.add(Fault::out_of_range, format->span,
             fmt::format("this muster reads format 1, not {}", ticked(format->text)));
  root.broken = true;
  return true;
}

} // namespace

std::vector<Reference> check(Value& root, json::Arena& arena, Report& report) {
  Checking checking{arena, report};
  if (!is_another_format(root, report)) check_form(root, pack_record(), {}, checking);
  return std::move(checking.references);
}

} // namespace muster::content::format
