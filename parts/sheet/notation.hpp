// How spreadsheets write numbers, and how to know what they have made of a cell by mistake.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace muster::parts::sheet {

/// What a sheet shows of its decimal mark.
struct Notation {
  char separator = ',';
  bool has_commas = false;   ///< some number is like `1,5`
  bool has_points = false;   ///< some number is like `1.5`
  bool has_doubtful = false; ///< some number is like `1.500`

  void observe(std::string_view number);

  /// Whether it could be a decimal or a number of thousands. `1,500` always could; `1.500` could unless the sheet is
  /// known to use points.
  [[nodiscard]] bool is_ambiguous(std::string_view number) const;

  /// A number with a decimal point, as this sheet would write it, and not ambiguous in any language.
  [[nodiscard]] std::string written(std::string number) const;
};

/// The number with a decimal point and no marks between its thousands, if the text is one.
std::optional<std::string> plain_number(std::string_view text);

/// Such as `#REF!` or `Err:502`, in any language.
bool is_error_value(std::string_view text);

/// Such as `1-Mar`, `01.05.2026` or `3:00:00`.
bool is_date(std::string_view text);

/// Whether a spreadsheet that opens the text might keep something else: a formula, a number, a date or a truth value.
bool may_be_converted(std::string_view text);

} // namespace muster::parts::sheet
