// Something that is wrong or suspicious in a pack, and where.
#pragma once

#include "rules/names.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace muster::content {

/// A stretch of one line. Lines and columns count from 1, and columns and lengths are in code points.
struct Span {
  Int line = 1;
  Int column = 1;
  Int length = 1;
  std::size_t file = 0; ///< 0 is the pack's own file; its parts and its base follow

  bool operator==(const Span&) const = default;
};

/// Where a span starts. These sort by file, and then as a reader meets them.
using Start = std::tuple<std::size_t, Int, Int>;

inline Start start_of(Span span) { return {span.file, span.line, span.column}; }

enum class Severity { error, warning };

constexpr auto names(Severity) { return words("error", "warning"); }

struct Finding {
  std::string code;
  Severity severity = Severity::error;
  Span span;
  std::string message; ///< one lower-case line, with the pack's own words in backticks
  std::vector<std::string> notes{};
  std::string help{};                  ///< what to change; may be empty
  std::vector<std::string> subjects{}; ///< the names that it is about, any of which a waiver's `for` may give
  std::vector<std::vector<std::string>> other_cases{}; ///< the subjects of each further case that it stands for
  std::optional<std::string> witness{};                ///< the path of a trace that shows it
};

/// These warnings came with format 2. They do not fail `--strict` on a pack of format 1, which may have passed before.
inline constexpr auto warnings_of_format_2 =
    words("stall", "offer-gap", "starved-cue", "neglect", "instant-refill", "kill-credit", "unsafe-cue", "vacuous",
          "narrow-expectation", "unreachable", "suspicious");

/// Whether `--strict` makes an error of the warning. An undecided expectation is spared, since the pack may be right.
inline bool fails_strict(const Finding& finding, Int format) {
  return finding.code != "expectation" && (format > 1 || std::ranges::count(warnings_of_format_2, finding.code) == 0);
}

} // namespace muster::content
