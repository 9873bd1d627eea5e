// Writes a pack's enemies or pools as a sheet, and changes one value in a sheet.
#pragma once

#include "content/json/value.hpp"
#include "header.hpp"

namespace muster::parts::sheet {

/// `pack` is as it was written, so that what is inherited stays inherited. It must be well formed.
std::string sheet_of(const content::json::Value& pack, Holds holds, char separator);

/// New text for a range of bytes, whose end is left out.
struct Splice {
  Range<std::size_t> bytes;
  std::string text;
};

/// Sets a field, or a value inside one, in the row that is on that line. A column that the sheet lacks is added. `path`
/// is from the pack's root, `literal` is JSON, and the later splice comes first. The sheet must be well formed.
std::vector<Splice> splices_for(std::string_view text, Int line, const content::FieldPath& path,
                                const std::string& literal);

} // namespace muster::parts::sheet
