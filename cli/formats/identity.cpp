#include "identity.hpp"

#include "annotations.hpp"
#include "content/render.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace muster::cli {
namespace {

using FieldNames = std::map<content::Start, std::string>;

/// An item of a list goes by its name, or else by its plain values, less the bounds that an expectation sets.
std::string item_name(const content::json::Value& item) {
  for (const char* key : {"name", "enemy", "template", "id"}) {
    if (const content::json::Value* name = item.find(key)) return name->text;
  }
  std::string name = item.children.empty() ? item.text : "";
  for (const content::json::Value* member : item.children) {
    const bool is_bound = member->key == "at_least" || member->key == "at_most" || member->key == "chance";
    if (member->children.empty() && !is_bound)
      name += fmt::format("{}{}={}", name.empty() ? "" : ",", member->key, member->text);
  }
  return name;
}

/// Fills in those of `fields` that begin at the value or within it.
void name_fields(const content::json::Value& value, std::size_t file, const std::string& path, FieldNames& fields) {
  for (const content::Span span : {value.key_span, value.span}) {
    if (const auto field = fields.find({file, span.line, span.column}); field != fields.end()) field->second = path;
  }
  for (const content::json::Value* child : value.children) {
    const bool is_item = value.type == content::json::Type::list;
    name_fields(*child, file,
                is_item ? fmt::format("{}[{}]", path, item_name(*child))
                        : path + (path.empty() ? "" : ".") + child->key,
                fields);
  }
}

/// The cells of a row that have a letter, since balancing changes the others.
std::string words_of_row(std::string_view row) {
  const auto is_letter = [](char c) { return (c & 0x80) != 0 || std::isalpha(c) != 0; };
  std::string kept;
  for (std::string_view cell; !row.empty(); row.remove_prefix(std::min(cell.size() + 1, row.size()))) {
    cell = row.substr(0, row.find_first_of(",;\t"));
    if (std::ranges::any_of(cell, is_letter)) kept += fmt::format("{}{}", kept.empty() ? "" : ",", cell);
  }
  return kept;
}

/// The digits of a name in backticks stay.
std::string without_numbers(std::string_view message) {
  std::string text;
  bool is_name = false;
  for (const char c : message) {
    is_name = is_name != (c == '`');
    if (is_name || c < '0' || c > '9') {
      text += c;
    } else if (text.ends_with("N.")) {
      text.pop_back();
    } else if (!text.ends_with('N')) {
      text += 'N';
    }
  }
  return text;
}

} // namespace

std::vector<std::string> identities_of(const std::vector<content::Finding>& findings, const Card& card) {
  constexpr Int longest_line = 80;
  FieldNames fields;
  for (const content::Finding& finding : findings) fields[start_of(finding.span)];
  for (std::size_t file = 0; file < card.files.size(); ++file) {
    const auto first = fields.lower_bound({file, 0, 0});
    const auto last = fields.lower_bound({file + 1, 0, 0});
    if (first == last) continue;
    content::json::ValueStore values;
    if (const content::json::Value* root = parts::parse_quietly(card.files[file].text, values)) {
      name_fields(*root, file, "", fields);
      continue;
    }
    // In a sheet, or a file that is not JSON, the line's own words stand for the field.
    const content::LineIndex lines(card.files[file].text);
    for (auto field = first; field != last; ++field)
      field->second = words_of_row(lines.slice(std::get<1>(field->first), 1, longest_line));
  }

  std::vector<std::string> identities;
  for (const content::Finding& finding : findings) {
    const std::string place =
        (finding.span.file > 0 ? checkout_path(card.file_of(finding)) + ':' : "") + fields[start_of(finding.span)];
    identities.push_back(
        fmt::format("{}{}{}: {}", finding.code, place.empty() ? "" : " at ", place, without_numbers(finding.message)));
  }
  return identities;
}

} // namespace muster::cli
