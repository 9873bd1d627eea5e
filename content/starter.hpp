// What `muster init` writes.
#pragma once

#include <string_view>

namespace muster::content {

/// A small commented pack that passes `check --strict`.
std::string_view starter_pack();

} // namespace muster::content
