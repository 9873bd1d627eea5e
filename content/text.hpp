// Parses a pack's numbers, and formats its words and numbers for messages.
#pragma once

#include "rules/units.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster::content {

/// One line that is safe to print: control characters, bidi overrides and bad UTF-8 become `\n`, `\u{1b}`, `\xff` and
/// the like.
std::string printable(std::string_view text);

/// Replaces each byte that is not UTF-8 with U+FFFD.
std::string valid_utf8(std::string_view text);

/// Changes only the letters of ASCII.
std::string lower_case(std::string text);

/// A pack's word for a message: printable, cut if very long, and in backticks.
std::string ticked(std::string_view word);

/// The words that a message has in backticks.
std::vector<std::string> names_in(std::string_view message);

/// "`a`, `b` or `c`", with `last` between the last two.
std::string listed(const std::vector<std::string_view>& words, std::string_view last);

/// The candidate that `name` is most likely a typo of, if any is close. Case, `_` and `-` are ignored.
std::optional<std::string> nearest(std::string_view name, const std::vector<std::string_view>& candidates);

struct Decimal {
  Int thousandths = 0; ///< the nearest, with halves away from zero; clamped to between -10^18 and 10^18
  bool exact = true;   ///< nothing was lost to rounding
};

/// Reads a number such as `2.5`, `-3` or `1E-05` without floating point.
std::optional<Decimal> parse_decimal(std::string_view text);

/// The shortest decimal: 2500 thousandths are "2.5".
std::string format_thousandths(Int thousandths);
std::string format_seconds(Millis time);
std::string format_credits(Credits credits);

} // namespace muster::content
