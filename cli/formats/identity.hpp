// Names a finding so that a CI server knows it again after the pack has been edited elsewhere.
#pragma once

#include "cli/card/card.hpp"

namespace muster::cli {

/// For each of the findings: its code, the field that it points at, and its message with `N` for each number, as in
/// "missing-field at profiles.explore: `ceiling` is missing". No line number and no place in a list goes into it.
std::vector<std::string> identities_of(const std::vector<content::Finding>& findings, const Card& card);

} // namespace muster::cli
