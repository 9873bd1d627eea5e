// `variant_of` and `extends`.
#pragma once

#include "roster.hpp"

namespace muster::content::resolve {

/// Gives each row of `table` the fields that it lacks from the row named in its `field`, and returns the rows with
/// parents first. It returns nothing if that would make the pack too large.
std::optional<std::vector<std::size_t>> inherit(const Value& table, const Roster& roster, std::string_view field,
                                                std::string_view verb, Report& report);

} // namespace muster::content::resolve
