// Inheritance between the rows of a table: `variant_of` and `extends`.
#pragma once

#include "names.hpp"

namespace muster::content::resolve {

/// Gives each row of `table` the fields that it lacks from the row named in its `field`, and returns the rows with
/// parents first. Returns nothing if that would make the pack too large.
std::optional<std::vector<std::size_t>> inherit(const Value& table, const NameTable& defined, std::string_view field,
                                                std::string_view verb, Report& report);

} // namespace muster::content::resolve
