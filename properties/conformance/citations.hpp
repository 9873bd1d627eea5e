// Which rules of the specification decide the value that differs.
#pragma once

#include "compare.hpp"

namespace muster::conformance {

struct Citation {
  std::string_view rule;
  std::string_view topic;
};

/// Returns the likeliest rule first. `input` is null for a request that is not a step.
std::vector<Citation> rules_for(const Difference& difference, const Input* input);

std::vector<Citation> rules_for(const Sample& sample);

/// Adds the rules of those additions of a pack that can cause the difference. `of_vector` is what the failing vector
/// cites, if it is one, and those are the likeliest.
void cite_additions(std::vector<Citation>& rules, const Difference& difference, const Additions& additions,
                    const std::vector<std::string_view>& of_vector);

/// The page of the specification that has the rule, from the root of the repository.
std::string page_of(std::string_view rule);

} // namespace muster::conformance
