// All that `check` finds out about one pack.
#pragma once

#include "content/finding.hpp"
#include "properties/check.hpp"
#include "rules/guarantee.hpp"
#include "rules/names.hpp"

#include <optional>
#include <string>
#include <vector>

namespace muster::cli {

enum class Standing { proved, tested, waived, violated, unknown };

constexpr auto names(Standing) { return words("proved", "tested", "waived", "violated", "unknown"); }

struct Row {
  Guarantee guarantee{};
  Standing standing = Standing::unknown;
  Int obligations = 0; ///< put to Z3
  std::vector<properties::Reached> situations;
  std::optional<content::Finding> problem; ///< unless it is proved or tested; its code is the guarantee's id
  std::optional<std::string> witness;      ///< a path
  std::optional<std::string> twin;         ///< the path of the run that the witness should have matched
  std::string waiver;                      ///< its reason
  bool is_fault = false;                   ///< of the rules, which no waiver covers
};

enum class Result { pass, fail, undecided };

constexpr auto names(Result) { return words("pass", "fail", "undecided"); }

/// One of the pack's `expect`.
struct Expected {
  std::string answer; ///< a sentence
  Result result = Result::undecided;
  std::optional<std::string> witness;
};

struct Card {
  std::string path;
  std::string text; ///< what spans point into
  Result result = Result::fail;
  std::vector<Row> rows;                  ///< none for a malformed pack
  std::vector<content::Finding> findings; ///< in order of position
  std::vector<Expected> expectations;
  Int waived_warnings = 0;
  Int runs = 0;
  Int steps = 0;
};

/// The findings and then the problems of the rows that are not waived: all that a reader must act on.
std::vector<content::Finding> all_findings(const Card& card);

} // namespace muster::cli
