#include "read.hpp"

#include "content/capacity.hpp"
#include "content/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::parts::sheet {
namespace {

using content::Fault;
using content::ticked;
using content::json::Type;

class SheetReader {
public:
  SheetReader(std::string_view text, Header header, content::json::ValueStore& values, content::Report& report)
      : text_(text), header_(std::move(header)), notation_{header_.separator}, values_(values), report_(report) {}

  Contents run() && {
    for_each_row([&](const Row& row) { return survey(row); });
    if (rows_ > most_rows()) return {};
    std::vector<Value*> rows;
    for_each_row([&](const Row& row) {
      if (Value* value = is_above(row) ? nullptr : read_row(row)) rows.push_back(value);
      return values_.size() <= content::capacity::values;
    });
    if (header_.holds == Holds::pools) return {nullptr, std::move(rows), std::move(header_), notation_};
    const content::Span span = header_.cells.front().span;
    Value& enemies = add_object("enemies", span);
    enemies.children = std::move(rows);
    content::json::sort_members(enemies);
    Value& part = add_object("", span);
    part.children = {&enemies};
    return {&part, {}, std::move(header_), notation_};
  }

private:
  [[nodiscard]] std::size_t most_rows() const {
    return header_.holds == Holds::enemies ? content::capacity::enemies : most_pool_rows;
  }

  [[nodiscard]] bool is_above(const Row& row) const { return row.front().row < header_.cells.front().row; }

  [[nodiscard]] bool holds_data(const Cell& cell) const { return !cell.text.empty() && !header_.is_note(cell); }

  /// Passes over the header, and each row that holds nothing but notes.
  void for_each_row(const std::function<bool(const Row&)>& take) {
    split(text_, header_.separator, report_, [&](const Row& row) {
      const bool is_blank = std::ranges::none_of(row, [&](const Cell& cell) { return holds_data(cell); });
      return is_blank || row.front().row == header_.cells.front().row || take(row);
    });
  }

  /// The row's cell in the sheet's first or second kind of column, unless it is empty.
  [[nodiscard]] const Cell* key_in(const Row& row, std::size_t which = 0) const {
    const auto column =
        index_of(std::ranges::find(header_.columns, &columns_of(header_.holds)[which]) - header_.columns.begin());
    return column < row.size() && !row[column].text.empty() ? &row[column] : nullptr;
  }

  [[nodiscard]] bool wants_number(const Cell& cell) const {
    const Column* column = header_.column_of(cell);
    return column != nullptr && std::holds_alternative<content::format::Number>(column->shape->is);
  }

  /// Learns what must be known before any row is read.
  bool survey(const Row& row) {
    if (is_above(row)) {
      above_.push_back(row);
      return true;
    }
    for (const Row& title : std::exchange(above_, {})) check_title(title, row);
    for (const Cell& cell : row) {
      if (wants_number(cell)) notation_.observe(cell.text);
    }
    narrowest_ = std::min(narrowest_, row.size());
    if (++rows_ <= most_rows()) return true;
    report_.add(Fault::out_of_range, row.front().span, fmt::format("the sheet has more than {} rows", most_rows()));
    return false;
  }

  /// Sorting a whole sheet moves its header down among the rows, and those above it would be lost as a title. One with
  /// two cells could also be a line such as `Version, 3`, so its first must be spelt like that of `data`, a true row.
  void check_title(const Row& title, const Row& data) {
    const Cell* key = key_in(title);
    if (key == nullptr || key_in(data) == nullptr) return;
    const auto is_capital = [](const std::string& text) { return text.front() >= 'A' && text.front() <= 'Z'; };
    const auto is_like_id = [&](const std::string& text) {
      return text.find_first_of(" :") == std::string::npos && is_capital(text) == is_capital(key_in(data)->text);
    };
    const auto filled = std::ranges::count_if(title, [&](const Cell& cell) { return holds_data(cell); });
    const auto is_like_data = [&](const Cell& cell) {
      if (&cell == key || !holds_data(cell) || header_.column_of(cell) == nullptr) return false;
      if (wants_number(cell)) return plain_number(cell.text) && (filled > 2 || is_like_id(key->text));
      return is_like_id(key->text) && is_like_id(cell.text) && !is_date(cell.text);
    };
    if (std::ranges::none_of(title, is_like_data)) return;
    report_.add(Fault::syntax, key->span,
                fmt::format("row {} looks like data, but stands above the header in row {}", key->row,
                            header_.cells.front().row),
                {"sorting the whole sheet can move its header down",
                 "move the header above the data; a title should be one cell"});
  }

  /// Between commas, a bare `1,5` is two cells, and moves all that follow it.
  bool has_split_number(const Row& row) {
    const std::size_t usual = std::max(header_.cells.size(), rows_ > 1 ? narrowest_ : 0);
    if (header_.separator != ',' || row.size() <= usual) return false;
    const auto is_bare = [](const Cell& cell) {
      return !cell.is_quoted && !cell.text.empty() && cell.text.find_first_not_of("0123456789") == std::string::npos;
    };
    const auto are_halves = [&](const Cell& a, const Cell& b) { return wants_number(a) && is_bare(a) && is_bare(b); };
    const auto half = std::ranges::adjacent_find(row, are_halves);
    if (half == row.end() || row.size() > usual + 1) return false;
    report_.add(
        Fault::syntax, half->span,
        fmt::format(
            "row {} has more cells than the header, so cell {} or a later one may be a number that a comma has split",
            half->row, half->name()),
        {.help = "use a decimal point and no comma between thousands, or remove the spare comma"});
    return true;
  }

  Value& add_object(const std::string& key, content::Span span) {
    return values_.emplace_back(
        Value{.type = Type::object, .span = span, .key_span = span, .key = key, .order = values_.size()});
  }

  void add_field(Value& row, const Cell& cell) {
    const Column* column = header_.column_of(cell);
    const bool has_heading = cell.column < header_.cells.size() && !header_.cells[cell.column].text.empty();
    if (!has_heading && headless_.insert(cell.column).second) {
      report_.add(Fault::unknown_field, cell.span,
                  fmt::format("cell {} holds {}, but its column has no heading", cell.name(), ticked(cell.text)),
                  {.help = "name the column; for a column of notes, use `notes` or begin its heading with `#`"});
    }
    Value* value =
        column != nullptr && !column->path.empty() ? value_of(cell, *column, notation_, values_, report_) : nullptr;
    if (value == nullptr) return;
    value->key = column->path.back();
    Value* owner = column->path.size() == 1 ? &row : row.find(column->path[0]);
    if (owner == nullptr) owner = row.children.emplace_back(&add_object(column->path[0], cell.span));
    owner->children.push_back(value);
    content::json::sort_members(*owner);
    content::json::sort_members(row);
  }

  Value* read_row(const Row& row) {
    const bool is_pool = header_.holds == Holds::pools;
    const std::vector<Column>& columns = columns_of(header_.holds);
    const Cell* key = key_in(row);
    if (const std::string_view other = key != nullptr ? other_than_a_name(key->text) : ""; !other.empty()) {
      report_.add(Fault::syntax, key->span,
                  fmt::format("cell {} holds {}, so its row seems to be {}", key->name(), ticked(key->text), other),
                  {"a sheet holds one table, with only a title above it",
                   "remove the row; if this is a name, put double quotes round it"});
      return nullptr;
    }
    const Cell* subject = is_pool ? key_in(row, 1) : key;
    if (key == nullptr || subject == nullptr) {
      const Cell& first = *std::ranges::find_if(row, [&](const Cell& cell) { return holds_data(cell); });
      report_.add(Fault::missing_field, first.span,
                  fmt::format("row {} has no {}", first.row, ticked(columns[key == nullptr ? 0 : 1].name)),
                  {.help = "fill it in, or move what the row holds to a column of notes"});
      return nullptr;
    }
    const Value* name = has_split_number(row) ? nullptr : value_of(*key, columns[0], notation_, values_, report_);
    if (name == nullptr) return nullptr;
    Value& value = add_object(name->text, subject->span);
    value.key_span = key->span;
    for (const Cell& cell : row) {
      if (holds_data(cell)) add_field(value, cell);
    }
    if (is_pool && subject->text == "[]" && value.children.size() == 1) value.children.clear();
    return &value;
  }

  static constexpr std::size_t most_pool_rows = 500'000;

  std::string_view text_;
  Header header_;
  Notation notation_;
  content::json::ValueStore& values_;
  content::Report& report_;
  std::vector<Row> above_;         ///< the rows above the header, until they have been checked
  std::set<std::size_t> headless_; ///< the columns that have been reported for having no heading
  std::size_t rows_ = 0;
  std::size_t narrowest_ = most_columns;
};

} // namespace

Contents read(std::string_view text, content::json::ValueStore& values, content::Report& report) {
  std::optional<Header> header = find_header(text, report);
  return header ? SheetReader(text, std::move(*header), values, report).run() : Contents{};
}

} // namespace muster::parts::sheet
