// Which rules of the specification decide the value that differs.
#pragma once

#include "compare.hpp"
#include "topics.hpp"

namespace muster::conformance {

/// Returns the likeliest rule first. The run ends at the input that differs, and the fewer inputs it has, the more they
/// say of the cause. `of_vector` is what the failing vector cites, if it is one.
std::vector<Citation> rules_for(const Difference& difference, const Play& play,
                                const std::vector<std::string_view>& of_vector);

std::vector<Citation> rules_for(const Sample& sample);

} // namespace muster::conformance
