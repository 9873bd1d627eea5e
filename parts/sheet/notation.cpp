#include "notation.hpp"

#include "content/text.hpp"
#include "content/utf8.hpp"
#include "rules/ids.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::parts::sheet {
namespace {

constexpr std::string_view digits = "0123456789";

/// Any byte beyond ASCII counts.
bool is_letter(char c) { return (c & 0x80) != 0 || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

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
  // As German, French and Spanish shorten them, where that differs.
  constexpr auto others = words("sept", "mrz", "mär", "mai", "okt", "dez", "janv", "févr", "mars", "avr", "juin",
                                "juil", "août", "déc", "ene", "abr", "ago", "dic");
  return std::ranges::count(others, lower) > 0 || std::ranges::any_of(months, [&](std::string_view month) {
           return lower == month || lower == month.substr(0, 3);
         });
}

/// Each run of digits becomes `9`, each month `M` and each other word `w`.
std::string outline_of(std::string_view text) {
  std::string outline;
  while (!text.empty()) {
    const std::string_view number = text.substr(0, text.find_first_not_of(digits));
    const std::string_view word = text.substr(0, index_of(std::ranges::find_if_not(text, is_letter) - text.begin()));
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
  const std::size_t last = number.find_last_of(".,");
  if (last == std::string_view::npos || !plain_number(number)) return;
  if (could_be_thousands(number, number[last])) {
    has_doubtful = true;
  } else { // a mark that is repeated stands between thousands, so the other is the decimal mark
    ((number[last] == ',') == has_one(number, number[last]) ? has_commas : has_points) = true;
  }
}

bool Notation::is_ambiguous(std::string_view number) const {
  const bool uses_points = !has_commas && (has_points || separator == ',');
  return could_be_thousands(number, ',') || (!uses_points && could_be_thousands(number, '.'));
}

std::string Notation::written(std::string number) const {
  if (has_commas || (separator == ';' && !has_points)) std::ranges::replace(number, '.', ',');
  // This may replace the one number that shows how the doubtful ones are meant.
  if (has_doubtful && separator != ',' && is_digits(number)) number += ".0";
  return could_be_thousands(number, ',') || could_be_thousands(number, '.') ? number + '0' : number;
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
  constexpr std::size_t longest = 40;
  const std::string outline = outline_of(text.substr(0, longest));
  return std::ranges::any_of(
      dates, [&](std::string_view date) { return outline == date || outline.starts_with(std::string(date) + " 9:9"); });
}

bool may_be_converted(std::string_view text) {
  if (text.empty()) return true;
  // Signs and currencies, with the wide and small forms that spreadsheets for East Asian languages take for them.
  using Codes = Range<char32_t>;
  constexpr std::array signs{Codes{0xA0, 0xBF}, Codes{0x20A0, 0x20CF}, Codes{0x2212, 0x2212}, Codes{0xFE50, 0xFF20},
                             Codes{0xFFE0, 0xFFE6}};
  const auto holds_first = [&](Codes codes) { return codes.contains(content::first_code_point(text).value); };
  if ((!is_letter(text.front()) && text.front() != '_') || std::ranges::any_of(signs, holds_first)) return true;
  const std::string lower = content::lower_case(std::string(text));
  const std::string outline = outline_of(text);
  const bool is_day =
      outline.starts_with('M') && outline.size() > 1 && outline.find_first_not_of("M9 -/.,") == std::string::npos;
  return is_day ||
         std::ranges::count(words("true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso"), lower) >
             0 ||
         is_error_value(text) || is_date(text);
}

} // namespace muster::parts::sheet
