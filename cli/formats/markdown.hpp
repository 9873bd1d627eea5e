#pragma once

#include <string>
#include <string_view>

namespace muster::cli {

/// Escapes all that could be markup, a link or a mention. Only a plain name between backticks stays code.
std::string markdown(std::string_view text);

} // namespace muster::cli
