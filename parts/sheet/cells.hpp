// Splits a sheet's text into rows and cells that know their positions. libcsv does the parsing.
#pragma once

#include "content/report.hpp"

#include <functional>

namespace muster::parts::sheet {

inline constexpr std::size_t most_columns = 16'384; ///< as many as Excel has

struct Cell {
  std::string text; ///< without its quotes, and without white space at either end
  std::size_t column = 0;
  Int row = 1;              ///< as a spreadsheet counts them, which is less than the line after a cell of several lines
  Range<std::size_t> bytes; ///< from its first byte to the separator after it
  content::Span span;       ///< on its first line
  bool is_quoted = false;

  /// As a spreadsheet calls it, such as "C5".
  [[nodiscard]] std::string name() const;
};

using Row = std::vector<Cell>;

/// Gives `take` each line that is not empty, until it returns false. A misplaced quote is reported, and ends the rows.
void split(std::string_view text, char separator, content::Report& report, const std::function<bool(Row&)>& take);

/// The text in quotes, if it needs them.
std::string as_cell(std::string_view text, char separator);

std::string_view trimmed(std::string_view text);

} // namespace muster::parts::sheet
