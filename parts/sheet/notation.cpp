#include "notation.hpp"

#include "content/text.hpp"
#include "content/utf8.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::parts::sheet {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

bool is_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of(digits) == std::string_view::npos;
}

/// Whether it is like `1,500` or `12,345,678`, with that mark.
bool is_grouped(std::string_view text, std::string_view mark) {
  const std::size_t first = text.find(mark);
  if (first > 3 || !is_digits(text.substr(0, first)) || text.front() == '0') return false;
  for (text.remove_prefix(first); !text.empty(); text.remove_prefix(mark.size() + 3)) {
    if (!text.starts_with(mark) || text.size() < mark.size() + 3 || !is_digits(text.substr(mark.size(), 3)))
      return false;
  }
  return true;
}

bool has_one(std::string_view text, char mark) { return std::ranges::count(text, mark) == 1; }

/// The decimal mark is the last mark, unless that one is repeated.
std::size_t decimal_mark_in(std::string_view text) {
  const std::size_t last = text.find_last_of(".,");
  return last != std::string_view::npos && has_one(text, text[last]) ? last : std::string_view::npos;
}

bool could_be_thousands(std::string_view text, char mark) {
  return has_one(text, mark) && is_grouped(text, {&mark, 1});
}

bool is_month(std::string_view word) {
  constexpr auto months = words("january", "february", "march", "april", "may", "june", "july", "august", "september",
                                "october", "november", "december");
  const std::string lower = content::lower_case(std::string(word));
  return std::ranges::any_of(
      months, [&](std::string_view month) { return lower == month || lower == month.substr(0, 3) || lower == "sept"; });
}

/// Each run of digits becomes `9`, each month `M` and each other word `w`.
std::string outline_of(std::string_view text) {
  std::string outline;
  while (!text.empty()) {
    const std::string_view number = text.substr(0, text.find_first_not_of(digits));
    const std::string_view word = text.substr(0, text.find_first_not_of(letters));
    if (!word.empty()) {
      outline += is_month(word) ? 'M' : 'w';
    } else {
      outline += number.empty() ? text.front() : '9';
    }
    text.remove_prefix(std::max({number.size(), word.size(), std::size_t{1}}));
  }
  return outline;
}

} // namespace

void Notation::observe(std::string_view number) {
  const std::size_t mark = decimal_mark_in(number);
  if (mark == std::string_view::npos || could_be_thousands(number, number[mark]) || !plain_number(number)) return;
  (number[mark] == ',' ? has_commas : has_points) = true;
}

bool Notation::is_ambiguous(std::string_view number) const {
  const bool uses_points = !has_commas && (has_points || separator == ',');
  return could_be_thousands(number, ',') || (!uses_points && could_be_thousands(number, '.'));
}

std::string Notation::written(std::string number) const {
  if (has_commas || (separator == ';' && !has_points)) std::ranges::replace(number, '.', ',');
  const bool needs_zero = could_be_thousands(number, ',') || (separator != ',' && could_be_thousands(number, '.'));
  return needs_zero ? number + '0' : number;
}

std::optional<std::string> plain_number(std::string_view text) {
  const std::size_t mark = decimal_mark_in(text);
  std::string number(text.substr(0, mark));
  const auto groups = [&](std::string_view between) { return is_grouped(number, between); };
  if (std::ranges::any_of(words(",", ".", " ", "\u00A0", "\u202F", "'", "\u2019"), groups))
    std::erase_if(number, [](char c) { return digits.find(c) == std::string_view::npos; });
  if (mark != std::string_view::npos) number.append(".").append(text.substr(mark + 1));
  return content::parse_decimal(number) ? std::optional(number) : std::nullopt;
}

bool is_error_value(std::string_view text) {
  if (text.starts_with("Err:")) return is_digits(text.substr(4));
  if (!text.starts_with('#') || text.size() < 3) return false;
  return text.ends_with('!') || text.ends_with('?') || text.find_first_not_of('#') == std::string_view::npos ||
         text.starts_with("#N/") || text == "#NV" || text == "#Н/Д";
}

bool is_date(std::string_view text) {
  constexpr auto dates = words("9/9/9", "9-9-9", "9.9.9", "9-M", "M-9", "9-M-9", "9. M", "9 M 9", "M 9, 9", "9:9:9");
  const std::string outline = outline_of(text);
  return std::ranges::any_of(
      dates, [&](std::string_view date) { return outline == date || outline.starts_with(std::string(date) + " 9:9"); });
}

bool may_be_converted(std::string_view text) {
  if (text.empty()) return true;
  // Spreadsheets for East Asian languages take the wide and small forms of signs and digits for the usual ones.
  const char32_t first = content::first_code_point(text).value;
  const bool is_letter = first < 0x80 ? first == '_' || letters.find(text.front()) != std::string_view::npos
                                      : first != 0x2212 && (first < 0xFE50 || first > 0xFF20);
  const std::string lower = content::lower_case(std::string(text));
  const std::string outline = outline_of(text);
  const bool is_day =
      outline.starts_with('M') && outline.size() > 1 && outline.find_first_not_of("M9 -/.,") == std::string::npos;
  return !is_letter || is_day || lower == "true" || lower == "false" || is_error_value(text) || is_date(text);
}

} // namespace muster::parts::sheet
