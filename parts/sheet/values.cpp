#include "values.hpp"

#include "content/capacity.hpp"
#include "content/json/parse.hpp"
#include "content/text.hpp"
#include "content/utf8.hpp"
#include "parts/bundle.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace muster::parts::sheet {
namespace {

namespace format = content::format;
using content::ticked;
using content::json::Type;

constexpr std::string_view between_items = " \t\n,;";

/// Takes the next item of a list off the front. Empty at the end.
std::string_view take_item(std::string_view& rest, std::string_view ends = between_items) {
  rest.remove_prefix(std::min(rest.find_first_not_of(between_items), rest.size()));
  const std::string_view item = rest.substr(0, rest.find_first_of(ends));
  rest.remove_prefix(item.size());
  return item;
}

struct CellReader {
  const Cell& cell;
  const Column& column;
  const Notation& notation;
  content::json::ValueStore& values;
  content::Report& report;
  std::size_t counted_bytes = 0; ///< how much of the cell's text `counted_points` covers
  Int counted_points = 0;

  Value* read() {
    if (is_error_value(cell.text))
      return refuse("which is a spreadsheet's error value", "mend the formula, and save the sheet again");
    const auto& shape = column.shape->is;
    if (std::holds_alternative<format::Number>(shape)) return number(cell.text);
    if (is_date(cell.text)) return refuse_date();
    if (std::holds_alternative<format::Name>(shape)) return name();
    if (cell.text.starts_with('[') || cell.text.starts_with('{')) return json();
    if (std::holds_alternative<format::Interval>(shape)) return range();
    if (cell.text.find('"') != std::string::npos || cell.text.find("\u00A0") != std::string::npos)
      return refuse("which has a quote or a no-break space",
                    R"(put plain spaces between the names, or write the whole cell as JSON, such as ["two words"])");
    if (std::holds_alternative<format::List>(shape)) return names();
    return std::holds_alternative<format::Number>(item_shape(*column.shape)->is) ? counts() : json();
  }

  Value* refuse(std::string_view which, std::string help) {
    report.add(
        content::Fault::wrong_type, cell.span,
        fmt::format("cell {}, under {}, holds {}, {}", cell.name(), ticked(column.name), ticked(cell.text), which),
        {.help = std::move(help)});
    return nullptr;
  }

  Value* refuse_date() {
    const bool is_name = std::holds_alternative<format::Name>(column.shape->is);
    return refuse("which a spreadsheet seems to have turned into a date or a time",
                  is_name
                      ? "format the column as text, and type it again; if this is the name, put double quotes round it"
                      : "format the column as text, and type it again; a range is safe as `2 to 5`");
  }

  /// Each item gets a place of its own, because the lints tell items apart by their places. The pieces must rise.
  content::Span span_of(std::string_view piece) {
    const auto points = [](std::string_view text) { return std::ranges::count_if(text, content::starts_code_point); };
    if (piece.size() == cell.text.size()) return cell.span;
    const auto offset = static_cast<std::size_t>(piece.data() - cell.text.data());
    counted_points += points(std::string_view(cell.text).substr(counted_bytes, offset - counted_bytes));
    counted_bytes = offset;
    return {cell.span.line, cell.span.column + (cell.is_quoted ? 1 : 0) + counted_points,
            std::max<Int>(points(piece), 1)};
  }

  Value* add(Type type, std::string_view piece, std::string text = "") {
    const content::Span span = span_of(piece);
    return &values.emplace_back(
        Value{.type = type, .span = span, .key_span = span, .text = std::move(text), .order = values.size()});
  }

  /// Null if the cell is not JSON.
  Value* parsed() {
    content::Report ignored;
    const std::size_t first = values.size();
    Value* value = content::json::parse(cell.text, values, ignored);
    for (std::size_t at = first; at < values.size(); ++at) {
      for (content::Span* span : {&values[at].span, &values[at].key_span})
        *span = at == first
                    ? cell.span
                    : content::Span{cell.span.line + span->line - 1, cell.span.column + span->column, span->length};
    }
    return value;
  }

  Value* json() {
    Value* value = parsed();
    return value != nullptr ? value : refuse("which is not JSON", "write the field's value as in a pack");
  }

  Value* name() {
    Value* quoted = cell.text.starts_with('"') ? parsed() : nullptr;
    return quoted != nullptr ? quoted : add(Type::string, cell.text, cell.text);
  }

  Value* number(std::string_view piece) {
    if (notation.is_ambiguous(piece)) {
      std::string whole(piece);
      whole.erase(whole.size() - 4, 1);
      return refuse("which could be a decimal or a number of thousands",
                    fmt::format("write `{}`, or `{}0` for the decimal", whole, piece));
    }
    if (std::optional<std::string> plain = plain_number(piece)) return add(Type::number, piece, std::move(*plain));
    if (is_date(piece) || (std::ranges::count(piece, '/') == 1 && plain_number(piece.substr(0, piece.find('/')))))
      return refuse_date();
    if (piece.starts_with('=')) return refuse("which is a formula", "save the sheet's values, and not its formulas");
    return refuse("which is not a number", "write digits with no unit, or leave the cell empty");
  }

  Value* range() {
    const std::string_view text = cell.text;
    if (plain_number(text)) return number(text);
    for (const std::string_view link : {"to", "..", "-", "\u2013", ", ", " "}) {
      const std::size_t at = text.find(link);
      if (at == std::string_view::npos) continue;
      if (text.starts_with('0')) return refuse_date(); // as in `02-05`
      Value* list = add(Type::list, text);
      list->children = {number(trimmed(text.substr(0, at))), number(trimmed(text.substr(at + link.size())))};
      return std::ranges::count(list->children, nullptr) == 0 ? list : nullptr;
    }
    return number(text);
  }

  Value* names() {
    Value* list = add(Type::list, cell.text);
    std::string_view rest = cell.text;
    for (std::string_view item = take_item(rest); !item.empty() && has_room(); item = take_item(rest))
      list->children.push_back(add(Type::string, item, std::string(item)));
    return list;
  }

  Value* counts() {
    Value* object = add(Type::object, cell.text);
    for (std::string_view rest = cell.text; has_room();) {
      const std::string_view key = take_item(rest, " \t\n,;:");
      if (key.empty() && rest.empty()) break;
      rest = trimmed(rest);
      const bool has_colon = rest.starts_with(':');
      rest.remove_prefix(has_colon ? 1 : 0);
      const std::string_view count = take_item(rest);
      if (!has_colon || !content::parse_decimal(count))
        return refuse("which is not a list of enemies and counts", "write it as `mite:3 grub:1`");
      const content::Span key_span = span_of(key);
      Value* member = object->children.emplace_back(add(Type::number, count, std::string(count)));
      member->key = key;
      member->key_span = key_span;
    }
    content::json::sort_members(*object);
    return object;
  }

  /// The caller reports a pack that has too many values.
  [[nodiscard]] bool has_room() const { return values.size() <= content::capacity::values; }
};

/// A `;` would begin a new cell where the sheet is opened with that separator.
bool is_plain_name(std::string_view name) {
  return !may_be_converted(name) && other_than_a_name(name).empty() && trimmed(name) == name &&
         content::printable(name) == name && !name.starts_with("::") &&
         name.find_first_of(";,") == std::string_view::npos;
}

/// Absent if some item needs JSON.
std::optional<std::string> plain_items(const Value& value) {
  const auto is_word = [](std::string_view name) {
    return is_plain_name(name) && name.find_first_of(" :\"") == std::string_view::npos;
  };
  const bool is_list = value.type == Type::list;
  std::vector<std::string> items;
  for (const Value* item : is_list ? value.children : content::json::as_written(value.children)) {
    if (is_list ? item->type == Type::string && !is_word(item->text)
                : item->type != Type::number || !is_word(item->key))
      return std::nullopt;
    items.push_back((is_list ? "" : item->key + ':') + (item->type == Type::number ? number_text(*item) : item->text));
  }
  if (items.empty()) return std::nullopt;
  std::string text =
      fmt::format("{}", fmt::join(items, is_list && value.children[0]->type == Type::number ? " to " : " "));
  return is_error_value(text) ? std::nullopt : std::optional(std::move(text));
}

} // namespace

Value* value_of(const Cell& cell, const Column& column, const Notation& notation, content::json::ValueStore& values,
                content::Report& report) {
  return CellReader{cell, column, notation, values, report}.read();
}

std::string text_of(const Value& value, const Notation& notation) {
  if (value.type == Type::null) return "";
  if (value.type == Type::number) return notation.written(number_text(value));
  if (value.type == Type::string && is_plain_name(value.text)) return value.text;
  if (std::optional<std::string> plain = plain_items(value)) return std::move(*plain);
  std::string json;
  for (const char c : on_one_line(value)) json += c == ';' ? "\\u003b" : std::string(1, c);
  return json;
}

std::string_view other_than_a_name(std::string_view text) {
  const std::string lower = content::lower_case(std::string(text));
  if (std::ranges::count(words("total", "totals", "total:", "grand total", "subtotal", "sum", "summe"), lower) > 0)
    return "a total";
  if (lower == "id" || lower == "profile") return "a second header";
  const bool has_hash =
      lower.size() > 1 && lower[0] == '#' && (lower[1] == ' ' || (lower[1] >= 'a' && lower[1] <= 'z'));
  return (has_hash && !is_error_value(text)) || lower.starts_with("//") || lower.starts_with("```") ? "a comment" : "";
}

} // namespace muster::parts::sheet
