#include "text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace muster::content {
namespace {

constexpr Int largest = 1'000'000'000'000'000'000;

Int with_digit(Int value, char digit) { return value >= largest / 10 ? largest : value * 10 + (digit - '0'); }

bool take(std::string_view& text, std::string_view any_of) {
  if (text.empty() || any_of.find(text.front()) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

Int take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  take(text, "+-");
  return negative ? -1 : 1;
}

std::optional<Int> take_exponent(std::string_view& text) {
  if (!take(text, "eE")) return 0;
  const Int sign = take_sign(text);
  const std::string_view digits = take_digits(text);
  if (digits.empty()) return std::nullopt;
  Int exponent = 0;
  for (const char digit : digits) exponent = with_digit(exponent, digit);
  return sign * exponent;
}

/// The number made of the first `kept` digits. Further digits round it, and missing digits are zeros.
Decimal rounded(std::string_view digits, Int kept) {
  Decimal result;
  Int place = 0;
  for (const char digit : digits) {
    if (place < kept) result.thousandths = with_digit(result.thousandths, digit);
    if (place == kept && digit >= '5') result.thousandths = std::min(result.thousandths + 1, largest);
    if (place >= kept && digit != '0') result.exact = false;
    ++place;
  }
  for (; place < kept && result.thousandths != 0 && result.thousandths != largest; ++place) {
    result.thousandths = with_digit(result.thousandths, '0');
  }
  return result;
}

std::string shortest(Int value, Int one, int places) {
  std::string text =
      fmt::format("{}{}.{:0{}}", value < 0 ? "-" : "", std::abs(value / one), std::abs(value % one), places);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.back() == '.') text.pop_back();
  return text;
}

} // namespace

std::optional<Decimal> parse_decimal(std::string_view text) {
  const Int sign = take_sign(text);
  std::string digits(take_digits(text));
  const Int whole_places = std::ssize(digits);
  if (take(text, ".")) digits += take_digits(text);
  const std::optional<Int> exponent = take_exponent(text);
  if (digits.empty() || !exponent || !text.empty()) return std::nullopt;
  const Decimal size = rounded(digits, whole_places + *exponent + 3);
  return Decimal{sign * size.thousandths, size.exact};
}

std::string format_thousandths(Int thousandths) { return shortest(thousandths, 1000, 3); }

std::string format_seconds(Millis time) { return format_thousandths(time.value); }

std::string format_credits(Credits credits) { return shortest(credits.value, one_credit.value, 6); }

} // namespace muster::content
