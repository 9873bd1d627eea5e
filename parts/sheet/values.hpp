// Turns a cell into a field's value, and back. Any text that a plain cell cannot hold is written in it as JSON.
#pragma once

#include "content/json/value.hpp"
#include "header.hpp"
#include "notation.hpp"

namespace muster::parts::sheet {

using content::json::Value;

/// Null after an error, which names the cell. The value's range and names are left for the reader of packs to check.
Value* value_of(const Cell& cell, const Column& column, const Notation& notation, content::json::ValueStore& values,
                content::Report& report);

/// What `value_of` reads as the same value, and no spreadsheet takes for a formula. It is not yet in quotes.
std::string text_of(const Value& value, const Notation& notation);

/// What a row is likely to be, such as "a total", if this stands where its name should. Empty for a likely name.
std::string_view other_than_a_name(std::string_view text);

} // namespace muster::parts::sheet
