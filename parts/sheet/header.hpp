// The columns that a sheet may have, and the row that names them.
#pragma once

#include "cells.hpp"
#include "content/format/shape.hpp"

namespace muster::parts::sheet {

enum class Holds { enemies, pools };

struct Column {
  std::string name;
  content::FieldPath path; ///< within an enemy or a pool entry; empty for `id` and `profile`
  const content::format::AnyShape* shape = nullptr;
};

/// `id` or `profile`, and then a column for each field that the format gives an enemy or a pool entry.
const std::vector<Column>& columns_of(Holds holds);

struct Header {
  char separator = ',';
  Holds holds{};
  Row cells{};
  std::vector<const Column*> columns{}; ///< for each cell; null for one that names no column

  [[nodiscard]] const Column* column_of(const Cell& cell) const {
    return cell.column < columns.size() ? columns[cell.column] : nullptr;
  }

  /// Whether the cell stands in a column of notes.
  [[nodiscard]] bool is_note(const Cell& cell) const;
};

/// Finds the separator and the first row that name the columns, so a title may stand above. It reports a sheet with no
/// such row, and a column that is unknown or repeated.
std::optional<Header> find_header(std::string_view text, content::Report& report);

} // namespace muster::parts::sheet
