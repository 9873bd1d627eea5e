// What each rule of the specification is about, and where it stands.
#pragma once

#include <string>
#include <string_view>

namespace muster::conformance {

struct Citation {
  std::string_view rule;
  std::string_view topic;
};

/// The rule must be one that has a topic here.
Citation citation_of(std::string_view rule);

/// The page of the specification that has the rule, from the root of the repository.
std::string page_of(std::string_view rule);

} // namespace muster::conformance
