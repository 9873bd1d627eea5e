// The tables of fields in docs/pack-format.md are made from the statements in content/format/.
//
// A line `<!-- fields: profiles.scale -->` in the page is followed by the table of that object. An object that has no
// such line is listed in its parent's table, as `drift.by`, so no field can be left out.
#include "content/format/shape.hpp"
#include "content/text.hpp"
#include "rules/names.hpp"
#include "rules/overloaded.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <fstream>
#include <set>
#include <sstream>

namespace muster::content::format {
namespace {

std::string with_commas(Int thousandths) {
  std::string text = format_thousandths(thousandths);
  const std::size_t first = thousandths < 0 ? 1 : 0;
  for (std::size_t at = std::min(text.find('.'), text.size()); at > first + 3; at -= 3) text.insert(at - 3, ",");
  return text;
}

std::string number_words(const Number& number) {
  const auto [least, most] = number.thousandths;
  if (!number.unit.empty()) return std::string(number.unit) + (least > 0 ? " above 0" : "");
  if (least == most) return with_commas(least);
  return fmt::format("{} {} to {}", number.whole ? "integer" : "number", with_commas(least), with_commas(most));
}

std::string name_words(const Name& name) { return name.of ? std::string(name_of(*name.of)) : "name"; }

/// What an author may write for a value of this shape.
std::string value_words(const AnyShape& shape) {
  return std::visit(Overloaded{[](const Number& number) { return number_words(number); },
                               [](const Interval& interval) { return "range: " + number_words(interval.end); },
                               [](const Flag&) -> std::string { return "`true` or `false`"; },
                               [](const Text&) -> std::string { return "text"; },
                               [](const Name& name) { return name_words(name); },
                               [](const Word& word) { return listed(word.choices, "or"); },
                               [](const Pair& pair) { return ticked(pair.pattern); },
                               [](const List& list) -> std::string {
                                 if (list.size.min == list.size.max) return "position";
                                 return (list.size.min > 0 ? "non-empty list: " : "list: ") + value_words(*list.item);
                               },
                               [](const Map& map) {
                                 return fmt::format("{}{{{}: {}}}", map.size.min > 0 ? "non-empty " : "",
                                                    name_words(map.key), value_words(*map.value));
                               },
                               [](const auto&) -> std::string { return "object"; }},
                    shape.is);
}

/// The cells of a row, after the field's name.
std::string cells_of(const Field& field) {
  constexpr std::string_view lead = "By default, ";
  std::string meaning = field.description;
  std::string usual = field.default_json.empty() ? "" : ticked(field.default_json);
  if (const std::size_t at = meaning.find(lead); at != std::string::npos) {
    usual = meaning.substr(at + lead.size(), meaning.size() - at - lead.size() - 1);
    meaning.erase(at - 1);
  }
  return fmt::format(" {} | {} | {} |\n", value_words(*field.shape), field.required ? "required" : usual, meaning);
}

/// The shape inside any lists and maps.
const AnyShape& innermost(const AnyShape& shape) {
  return item_shape(shape) == nullptr ? shape : innermost(*item_shape(shape));
}

/// The object at a path such as "profiles.scale". Null stands for the whole pack, whose path is "pack".
const AnyShape* object_at(const std::string& path) {
  const AnyShape* shape = nullptr;
  std::istringstream names(path == "pack" ? "" : path);
  for (std::string name; std::getline(names, name, '.');) {
    const Field* field = (shape == nullptr ? pack_record() : std::get<Record>(shape->is)).find(name);
    if (field == nullptr) throw std::runtime_error("a pack has no field " + path);
    shape = &innermost(*field->shape);
  }
  return shape;
}

std::string rows_of(const Record& record, const std::string& prefix, const std::set<const AnyShape*>& with_tables) {
  std::string rows;
  for (const Field& field : record.fields) {
    const std::string name = prefix + std::string(field.name);
    rows += "| `" + name + "` |" + cells_of(field);
    const AnyShape& inner = innermost(*field.shape);
    if (with_tables.contains(&inner)) continue;
    if (std::holds_alternative<Tagged>(inner.is)) throw std::runtime_error(name + " needs a table of its own");
    if (const auto* nested = std::get_if<Record>(&inner.is)) rows += rows_of(*nested, name + ".", with_tables);
  }
  return rows;
}

/// The fields that all the records share come first, and then the others under their record's word.
std::string rows_of(const Tagged& tagged) {
  std::string shared;
  std::string others;
  for (std::size_t index = 0; index < tagged.records.size(); ++index) {
    for (const Field& field : tagged.records[index].fields) {
      const auto has_it = [&](const Record& record) {
        return record.find(field.name) != nullptr && cells_of(*record.find(field.name)) == cells_of(field);
      };
      if (!std::ranges::all_of(tagged.records, has_it)) {
        others += fmt::format("| `{}`, in `{}` |{}", field.name, tagged.words.choices[index], cells_of(field));
      } else if (index == 0) {
        shared += fmt::format("| `{}` |{}", field.name, cells_of(field));
      }
    }
  }
  return shared + others;
}

std::string table_of(const AnyShape* object, const std::set<const AnyShape*>& with_tables) {
  const std::string head = "\n| Field | Value | Default | Meaning |\n|---|---|---|---|\n";
  if (object == nullptr) return head + rows_of(pack_record(), "", with_tables);
  if (const auto* tagged = std::get_if<Tagged>(&object->is)) return head + rows_of(*tagged);
  return head + rows_of(std::get<Record>(object->is), "", with_tables);
}

/// The page with a fresh table after each marker.
std::string refreshed(const std::string& page) {
  constexpr std::string_view marker = "<!-- fields: ";
  const auto object_of = [&](const std::string& line) {
    return object_at(line.substr(marker.size(), line.rfind(' ') - marker.size()));
  };
  std::vector<std::string> lines;
  std::set<const AnyShape*> with_tables;
  std::istringstream stream(page);
  for (std::string line; std::getline(stream, line);) {
    if (line.starts_with(marker)) with_tables.insert(object_of(line));
    lines.push_back(line);
  }
  if (!with_tables.contains(nullptr)) throw std::runtime_error("the page has no table of the pack's own fields");
  std::string fresh;
  for (std::size_t at = 0; at < lines.size(); ++at) {
    fresh += lines[at] + '\n';
    if (!lines[at].starts_with(marker)) continue;
    fresh += table_of(object_of(lines[at]), with_tables);
    if (at + 2 < lines.size() && lines[at + 1].empty() && lines[at + 2].starts_with('|')) ++at;
    while (at + 1 < lines.size() && lines[at + 1].starts_with('|')) ++at;
  }
  return fresh;
}

TEST(PackFormatPage, HasTheTablesThatTheFieldsState) {
  const std::filesystem::path path = muster::testing::source_path("docs/pack-format.md");
  const std::string fresh = refreshed(muster::testing::file_text(path));
  if (std::getenv("MUSTER_REWRITE") != nullptr) std::ofstream(path) << fresh;
  EXPECT_TRUE(muster::testing::file_text(path) == fresh)
      << "docs/pack-format.md is stale. Refresh it with: MUSTER_REWRITE=1 ./dev test -R PackFormatPage";
}

} // namespace
} // namespace muster::content::format
