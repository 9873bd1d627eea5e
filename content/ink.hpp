// The colours of text on a terminal.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace muster::content {

enum class Ink { plain, bold, dim, red, green, yellow, blue };

/// The control sequence that starts each `Ink`.
inline constexpr std::array<std::string_view, 7> ink_codes{"\x1b[0m",    "\x1b[1m",    "\x1b[2m",   "\x1b[1;31m",
                                                           "\x1b[1;32m", "\x1b[1;33m", "\x1b[1;34m"};

inline std::string paint(std::string_view text, Ink ink, bool colour) {
  const auto code = [colour](Ink of) { return colour ? ink_codes[static_cast<std::size_t>(of)] : ""; };
  return std::string(code(ink)).append(text).append(code(Ink::plain));
}

} // namespace muster::content
