#include "schema.hpp"

#include "capacity.hpp"
#include "format/shape.hpp"
#include "text.hpp"
#include "json/writer.hpp"

#include <fmt/format.h>

#include <array>

namespace muster::content {
namespace {

using namespace format;
using json::Layout;
using json::Writer;

void write_names(Writer& out, const std::vector<std::string_view>& names) {
  out.list(Layout::one_line, names, [&](std::string_view name) { out.text(name); });
}

/// The schema of one value. Each `describe` adds its keywords to the JSON object that is being written.
struct Schema {
  Writer& out;
  bool nullable = false; ///< an optional field may be null
  bool partial = false;  ///< another file may give the rest of this object, so no field is required

  void type(std::vector<std::string_view> types) const {
    if (nullable) types.emplace_back("null");
    if (types.size() == 1) return out.key("type").text(types.front());
    write_names(out.key("type"), types);
  }

  void count(std::string_view keyword, std::size_t value) const {
    if (value > 0) out.key(keyword).number(static_cast<Int>(value));
  }
};

void describe_shape(Schema schema, const Shape& shape);

void subschema(Writer& out, const Shape& shape, bool partial = false) {
  out.object(Layout::lines, [&] { describe_shape({out, false, partial}, shape); });
}

std::string_view type_of(const Number& number) { return number.whole ? "integer" : "number"; }

void bounds(Writer& out, const Number& number) {
  out.key("minimum").raw(format_thousandths(number.thousandths.min));
  out.key("maximum").raw(format_thousandths(number.thousandths.max));
}

void describe(Schema schema, const Number& number) {
  schema.type({type_of(number)});
  bounds(schema.out, number);
}

void describe(Schema schema, const Interval& interval) {
  schema.type({type_of(interval.end), "array"});
  bounds(schema.out, interval.end);
  schema.out.key("items").object(Layout::one_line, [&] { describe({schema.out}, interval.end); });
  schema.count("minItems", 2);
  schema.count("maxItems", 2);
}

void describe(Schema schema, const Flag& /*flag*/) { schema.type({"boolean"}); }

void describe(Schema schema, const Text& /*text*/) {
  schema.type({"string"});
  schema.out.key("pattern").text("\\S");
}

void describe(Schema schema, const Name& /*name*/) {
  schema.type({"string"});
  schema.count("minLength", 1);
  schema.count("maxLength", capacity::name_bytes);
}

void describe(Schema schema, const Word& word) {
  std::vector<std::string> choices;
  for (const std::string_view choice : word.choices) choices.push_back(fmt::format("\"{}\"", choice));
  if (schema.nullable) choices.emplace_back("null");
  schema.out.key("enum").list(Layout::one_line, choices, [&](const std::string& choice) { schema.out.raw(choice); });
}

void describe(Schema schema, const Pair& pair) {
  schema.type({"array"});
  schema.out.key("items").list(Layout::one_line, std::array{pair.first, pair.second},
                               [&](const Shape& item) { subschema(schema.out, item); });
  schema.count("minItems", 2);
  schema.count("maxItems", 2);
}

void describe(Schema schema, const List& list) {
  schema.type({"array"});
  subschema(schema.out.key("items"), list.item);
  schema.count("minItems", list.size.min);
  schema.count("maxItems", list.size.max);
}

void describe(Schema schema, const Map& map) {
  schema.type({"object"});
  schema.out.key("propertyNames").object(Layout::one_line, [&] { describe({schema.out}, map.key); });
  subschema(schema.out.key("additionalProperties"), map.value, schema.partial);
  schema.count("minProperties", schema.partial ? 0 : map.size.min);
  schema.count("maxProperties", map.size.max);
}

void write_required(Writer& out, const Record& record) {
  std::vector<std::string_view> required;
  for (const Field& field : record.fields) {
    if (field.required) required.push_back(field.name);
  }
  if (required.empty()) return;
  if (record.parent.empty()) return write_names(out.key("required"), required);
  out.key("if").object(Layout::one_line, [&] { write_names(out.key("required"), {record.parent}); });
  out.key("else").object(Layout::one_line, [&] { write_names(out.key("required"), required); });
}

void write_field(Writer& out, const Field& field, const Record& record, bool partial = false) {
  out.key(field.name).object(Layout::lines, [&] {
    out.key("description").text(field.description);
    if (!field.default_json.empty() && !field.default_is_in_words) out.key("default").raw(field.default_json);
    describe_shape({out, partial || !field.required || !record.parent.empty(), partial}, field.shape);
  });
}

void describe(Schema schema, const Record& record) {
  Writer& out = schema.out;
  schema.type(record.shorthand.empty() ? std::vector<std::string_view>{"object"}
                                       : std::vector<std::string_view>{"string", "object"});
  out.key("properties").object(Layout::lines, [&] {
    for (const Field& field : record.fields) write_field(out, field, record, schema.partial);
  });
  out.key("additionalProperties").flag(false);
  if (!schema.partial) write_required(out, record);
}

void describe(Schema schema, const Tagged& tagged) {
  Writer& out = schema.out;
  schema.type({"object"});
  out.key("properties").object(Layout::lines, [&] {
    write_field(out, tagged.records.front().fields.front(), tagged.records.front());
  });
  write_names(out.key("required"), {tagged.tag});
  auto word = tagged.words.choices.begin();
  out.key("allOf").list(Layout::lines, tagged.records, [&](const Record& record) {
    out.object(Layout::lines, [&] {
      out.key("if").raw(
          fmt::format(R"({{"properties": {{"{0}": {{"const": "{1}"}}}}, "required": ["{0}"]}})", tagged.tag, *word++));
      out.key("then").object(Layout::lines, [&] { describe({out}, record); });
    });
  });
}

void describe_shape(Schema schema, const Shape& shape) {
  std::visit([&](const auto& form) { describe(schema, form); }, shape->is);
}

template <class Body> std::string schema_document(std::string_view title, const Body& body) {
  Writer out;
  out.object(Layout::lines, [&] {
    out.key("$schema").text("http://json-schema.org/draft-07/schema#");
    out.key("title").text(title);
    // These two keywords are not JSON Schema's. They stop VS Code from flagging what the reader accepts.
    out.key("allowComments").flag(true);
    out.key("allowTrailingCommas").flag(true);
    body(out);
  });
  return std::move(out).finish();
}

} // namespace

std::string schema_json() {
  return schema_document("Muster content pack", [](Writer& out) {
    describe({.out = out, .partial = true}, pack_record());
    write_names(out.key("required"), {"format"});
    // A pack that names no other file must be whole.
    out.key("if").raw(R"({"properties": {"include": {"type": "null"}, "base": {"type": "null"}}})");
    out.key("then").object(Layout::one_line, [&] { describe({out}, pack_record()); });
  });
}

std::string part_schema_json() {
  Record part = pack_record();
  std::erase_if(part.fields, [](const Field& field) { return field.name == "format" || field.name == "base"; });
  return schema_document("Part of a Muster content pack",
                         [&](Writer& out) { describe({.out = out, .partial = true}, part); });
}

} // namespace muster::content
