#include "write.hpp"

#include "content/json/parse.hpp"
#include "read.hpp"

#include <algorithm>
#include <span>

namespace muster::parts::sheet {
namespace {

using content::FieldPath;
using content::json::as_written;
using content::json::Type;

struct Line {
  std::string key;
  const Value* value = nullptr;
};

std::vector<Line> lines_of(const Value& pack, Holds holds) {
  std::vector<Line> lines;
  for (const Value* row : as_written(pack[holds == Holds::enemies ? "enemies" : "profiles"].children)) {
    const Value& pool = (*row)["pool"];
    if (holds == Holds::enemies) lines.push_back({row->key, row});
    if (pool.type == Type::list && pool.children.empty()) lines.push_back({row->key, &pool});
    for (const Value* entry : pool.children) lines.push_back({row->key, entry});
  }
  return lines;
}

std::string cell_in(const Line& line, const Column& column, const Notation& notation) {
  if (column.path.empty()) return text_of({.type = Type::string, .text = line.key}, notation);
  // An entry that is only a name, or an empty pool.
  if (line.value->type != Type::object) return column.name == "enemy" ? text_of(*line.value, notation) : "";
  const auto [value, steps] = content::follow(*line.value, column.path);
  return steps == column.path.size() ? text_of(*value, notation) : "";
}

/// Sets what lies at `path` inside `value`, and makes the objects on the way.
void set_inside(Value& value, std::span<const std::string> path, const Value& fresh,
                content::json::ValueStore& values) {
  if (path.empty()) {
    value.type = fresh.type;
    value.text = fresh.text;
    value.children = fresh.children;
    return;
  }
  if (value.type == Type::null) value.type = Type::object;
  Value* child = value.type == Type::list ? value.children.at(std::stoul(path[0])) : value.find(path[0]);
  if (child == nullptr) {
    child = value.children.emplace_back(&values.emplace_back(Value{.key = path[0], .order = values.size()}));
    content::json::sort_members(value);
  }
  set_inside(*child, path.subspan(1), fresh, values);
}

/// Fills the row's cell in that column, which may lie past its end.
Splice put(const Row& row, std::size_t column, std::string_view text, char separator) {
  if (column < row.size()) return {row[column].bytes, as_cell(text, separator)};
  const std::size_t end = row.back().bytes.max;
  return {{end, end}, std::string(column + 1 - row.size(), separator) + as_cell(text, separator)};
}

} // namespace

std::string sheet_of(const Value& pack, Holds holds, char separator) {
  const std::vector<Line> lines = lines_of(pack, holds);
  std::vector<std::string> rows(lines.size() + 1);
  for (const Column& column : columns_of(holds)) {
    std::vector<std::string> cells{column.name};
    for (const Line& line : lines) cells.push_back(cell_in(line, column, {separator}));
    if (column.path.size() > 1 && std::ranges::count(cells, "") == std::ssize(lines)) continue; // an unused condition
    for (std::size_t row = 0; row < rows.size(); ++row)
      rows[row] += (column.path.empty() ? "" : std::string(1, separator)) + as_cell(cells[row], separator);
  }
  std::string text;
  for (const std::string& row : rows) text += row + '\n';
  // Without a byte order mark, Excel takes UTF-8 for its legacy encoding.
  return std::ranges::any_of(text, [](char c) { return (c & 0x80) != 0; }) ? "\uFEFF" + text : text;
}

std::vector<Splice> splices_for(std::string_view text, Int line, const FieldPath& path, const std::string& literal) {
  content::json::ValueStore values;
  content::Report report;
  const Contents sheet = read(text, values, report);
  const Header& header = sheet.header;
  Row row;
  split(text, header.separator, report, [&](Row& next) {
    if (next.front().span.line > line) return false;
    row = std::move(next);
    return true;
  });

  // The path begins with `enemies.ID` or `profiles.ID.pool.INDEX`.
  const auto inner = std::span(path).subspan(header.holds == Holds::enemies ? 2 : 4);
  const Column& column = *std::ranges::find_if(columns_of(header.holds), [&](const Column& one) {
    return !one.path.empty() && std::ranges::mismatch(one.path, inner).in1 == one.path.end();
  });
  auto place = index_of(std::ranges::find(header.columns, &column) - header.columns.begin());
  const bool is_new = place == header.columns.size();
  while (is_new && place > 0 && header.cells[place - 1].text.empty()) --place;

  const bool is_written = place < row.size() && !row[place].text.empty();
  Value& value = is_written ? *value_of(row[place], column, sheet.notation, values, report) : values.emplace_back();
  set_inside(value, inner.subspan(column.path.size()), *content::json::parse(literal, values, report), values);
  std::vector<Splice> splices{put(row, place, text_of(value, sheet.notation), header.separator)};
  if (is_new) splices.push_back(put(header.cells, place, column.name, header.separator));
  return splices;
}

} // namespace muster::parts::sheet
