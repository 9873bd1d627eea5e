// All that `check` finds out about one pack.
#pragma once

#include "content/finding.hpp"
#include "content/question.hpp"
#include "parts/read.hpp"
#include "properties/check.hpp"
#include "rules/guarantee.hpp"
#include "rules/names.hpp"

#include <optional>
#include <string>
#include <vector>

namespace muster::cli {

enum class RowVerdict { proved, tested, waived, violated, unknown, weakened };

constexpr auto names(RowVerdict) { return words("proved", "tested", "waived", "violated", "unknown", "weakened"); }

struct Row {
  Guarantee guarantee{};
  RowVerdict verdict = RowVerdict::unknown;
  Int obligations = 0; ///< how many proof obligations Z3 was given
  std::vector<properties::Reached> situations;
  std::optional<content::Finding> problem; ///< absent if proved or tested; its code is the guarantee's id
  std::optional<std::string> witness;      ///< a path
  std::optional<std::string> twin;         ///< the path of the run that the witness should have matched
  std::string waiver;                      ///< the reason that the pack's waiver gives
  std::vector<std::string> leaves_out;     ///< what the row does not say of this pack
  std::string over;                        ///< what it adds up, in a pack with several directors or summons
  bool is_fault = false;                   ///< the rules themselves are at fault, so no waiver applies
};

enum class Result { pass, fail, undecided };

constexpr auto names(Result) { return words("pass", "fail", "undecided"); }

/// What quick matches showed of a chance, in the worst setting.
struct ChanceEstimate {
  double share = 0;
  Range<double> interval;
  Int runs = 0;
};

/// The result of one item of the pack's `expect`.
struct Expected {
  std::string answer; ///< a sentence
  std::string range;  ///< what it ranged over
  Result result = Result::undecided;
  std::optional<std::string> witness{};
  std::size_t row = 0;    ///< its place in `expect`
  content::Scope worst{}; ///< the scope that the answer is for
  std::optional<ChanceEstimate> estimate{};
  std::string demand{}; ///< what the item asks for, in words
};

struct Card {
  std::string path;
  std::optional<std::string> root;    ///< the `--root` that another command needs to open the pack
  std::vector<parts::FileText> files; ///< which findings' spans point into
  Int format = 1;
  Result result = Result::fail;
  std::vector<Row> rows;                  ///< none for a malformed pack
  std::vector<content::Finding> findings; ///< in order of position
  std::vector<Expected> expectations;     ///< in the order of `expect`
  Int waived_warnings = 0;
  Int runs = 0;
  Int steps = 0;

  [[nodiscard]] const std::string& file_of(const content::Finding& finding) const {
    return finding.span.file == 0 ? path : files[finding.span.file].path;
  }
};

/// The findings and then the problems of the rows that are not waived: all that a reader must act on.
inline std::vector<content::Finding> all_findings(const Card& card) {
  std::vector<content::Finding> findings = card.findings;
  for (const Row& row : card.rows) {
    if (row.problem && row.verdict != RowVerdict::waived) findings.push_back(*row.problem);
  }
  return findings;
}

} // namespace muster::cli
