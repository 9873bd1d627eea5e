#include "text.hpp"
#include "utf8.hpp"

#include <algorithm>

namespace muster::content {
namespace {

using Letters = std::u32string_view;

constexpr std::size_t most_edits = 3;

/// Drops case and separators, so that `groupSize`, `Group-Size` and `group_size` are equal.
std::u32string folded(std::string_view name) {
  std::u32string letters;
  for (; !name.empty(); name = skip_code_points(name, 1)) {
    const char32_t code = first_code_point(name).value;
    if (code == '_' || code == '-' || code == ' ') continue;
    letters += code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
  }
  return letters;
}

/// Whether `edits` edits can turn `a` into `b`. An edit adds, drops or changes a letter, or swaps two letters.
bool within(Letters a, Letters b, std::size_t edits) {
  if (a.size() > b.size()) std::swap(a, b);
  if (b.size() - a.size() > edits) return false;
  const auto same = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
  a.remove_prefix(same);
  b.remove_prefix(same);
  if (a.empty()) return true;
  if (edits == 0) return false;
  const bool swapped = a.size() > 1 && a[0] == b[1] && a[1] == b[0];
  return within(a.substr(1), b.substr(1), edits - 1) || within(a.substr(1), b, edits - 1) ||
         within(a, b.substr(1), edits - 1) || (swapped && within(a.substr(2), b.substr(2), edits - 1));
}

/// Matches a shortened name, such as `income` for `income_per_s` or `cap` for `hard_cap`.
bool is_part_of(Letters part, Letters whole) {
  return part.size() >= 3 && (whole.starts_with(part) || whole.ends_with(part));
}

/// Lower is nearer. Returns nothing if the two are too different for one to be a typo of the other.
std::optional<std::size_t> distance(Letters name, Letters candidate) {
  const std::size_t allowed = std::min(most_edits, std::max(name.size(), candidate.size()) / 3);
  for (std::size_t edits = 0; edits <= allowed; ++edits) {
    if (within(name, candidate, edits)) return edits;
  }
  if (is_part_of(name, candidate) || is_part_of(candidate, name)) return most_edits + 1;
  return std::nullopt;
}

} // namespace

std::optional<std::string> nearest(std::string_view name, const std::vector<std::string_view>& candidates) {
  const std::u32string letters = folded(name);
  std::optional<std::string> best;
  std::size_t best_distance = 0;
  for (const std::string_view candidate : candidates) {
    const std::optional<std::size_t> away = distance(letters, folded(candidate));
    if (!away || (best && *away >= best_distance)) continue;
    best = candidate;
    best_distance = *away;
  }
  return best;
}

} // namespace muster::content
