#include "pattern.hpp"

#include "rules/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>
#include <vector>

namespace muster::conformance::edges {
namespace {

/// This leaves room under the format's limit for the factors on an income.
constexpr Rate most_rate{limits::rate.value / 243};

std::string thousandths(Int value) {
  return fmt::format("{}{}.{:03}", value < 0 ? "-" : "", std::abs(value) / 1000, std::abs(value) % 1000);
}

char take(std::string_view& text) {
  const char first = text.front();
  text.remove_prefix(1);
  return first;
}

bool take_if(std::string_view& text, char wanted) { return text.starts_with(wanted) && take(text) == wanted; }

Int take_digits(std::string_view& text) {
  Int value = 0;
  text = {std::from_chars(text.data(), text.data() + text.size(), value).ptr, text.data() + text.size()};
  return value;
}

/// Takes the text up to the bracket that closes one just taken, and cuts it at each `|` outside other brackets.
std::vector<std::string_view> take_bracketed(std::string_view& text) {
  std::vector<std::string_view> parts;
  for (std::size_t at = 0, depth = 1; depth > 0;) {
    const char next = text.at(at++);
    if (next == '<' || next == '(') ++depth;
    if (next == '>' || next == ')') --depth;
    if (depth > 1 || (depth == 1 && next != '|')) continue;
    parts.push_back(text.substr(0, at - 1));
    text.remove_prefix(std::exchange(at, 0));
  }
  return parts;
}

struct Expansion {
  const Patterns& patterns;
  const Grid& grid;
  Random& random;

  std::string of(std::string_view text, Int row) {
    std::string out;
    while (!text.empty()) {
      switch (const char next = take(text)) {
      case '<': out += one_of(take_bracketed(text), row); break;
      case '(': out += repeated(take_bracketed(text).front()); break;
      case '@': out += fmt::format(R"("{}{}")", take(text), row); break;
      case '#': out += any_row(take(text)); break;
      case '%': out += of(take_pattern(text), row); break;
      case '$': out += take_if(text, 'P') ? position() : take_number(text, row); break;
      default: out += next;
      }
    }
    return out;
  }

  std::string one_of(const std::vector<std::string_view>& alternatives, Int row) {
    const std::string_view chosen = random.among(alternatives);
    return chosen.empty() ? "null" : of(chosen, row);
  }

  std::string repeated(std::string_view text) {
    std::string out;
    for (Int row = 0; row < grid.rows.at(text.front()); ++row) {
      if (const std::string item = of(text.substr(2), row); item != "null") out += (out.empty() ? "" : ", ") + item;
    }
    return out;
  }

  std::string any_row(char table) {
    return fmt::format(R"("{}{}")", table, random.between(0, grid.rows.at(table) - 1));
  }

  std::string_view take_pattern(std::string_view& text) const {
    const std::string_view name = text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_"));
    text.remove_prefix(name.size());
    return patterns.at(name);
  }

  std::string position() {
    const Position pos = lattice_point(grid, random);
    return fmt::format("[{}, {}, {}]", thousandths(pos.x), thousandths(pos.y), thousandths(pos.z));
  }

  std::string take_number(std::string_view& text, Int row) {
    const Int base = take_if(text, '@') ? row : 0;
    const Int least = take_digits(text);
    const Int most = take_if(text, '~') ? take_digits(text) : least;
    if (take_if(text, 'N')) return std::to_string(random.between(least * grid.crowd, most * grid.crowd));
    const Int count = base + random.between(least, most);
    const bool has_unit = !text.empty() && text.front() >= 'A' && text.front() <= 'Z';
    return has_unit ? in_units(count, take(text)) : std::to_string(count);
  }

  [[nodiscard]] std::string in_units(Int count, char unit) const {
    const auto up_to = [](Int value, auto limit) { return thousandths(std::min(value, limit.value)); };
    switch (unit) {
    case 'T': return up_to(count * grid.tick_ms, limits::run_time);
    case 'E': return up_to(grid.epoch_ms + count * grid.tick_ms, limits::run_time);
    case 'L': return up_to(count * grid.unit_mm, limits::coordinate);
    case 'C': return thousandths(count * grid.millicredits);
    case 'B': return thousandths(std::min(count * grid.crowd * grid.millicredits, limits::credits.value / 1000));
    case 'R': return up_to(count * grid.crowd * ((grid.millicredits * 1000 - 1) / grid.tick_ms + 1), most_rate);
    case 'W': return thousandths(count * grid.weight_milli);
    case 'M': return std::to_string(count * grid.meter_unit);
    case 'U': return std::to_string(grid.players);
    case 'S': return std::to_string(std::min(grid.stages_skipped + count, limits::stage_number));
    default: return thousandths(count);
    }
  }
};

} // namespace

std::string expand(const Patterns& patterns, const Grid& grid, Random& random) {
  return Expansion{patterns, grid, random}.of("%pack", 0);
}

} // namespace muster::conformance::edges
