// The output formats of `check`. Each is a whole document, and escapes any text that comes from a pack.
#pragma once

#include "cli/card/card.hpp"
#include "cli/folders.hpp"

#include <string>
#include <vector>

namespace muster::cli {

struct TextStyle {
  bool colour = false;
  bool coverage = false; ///< list how often each hard situation was reached
};

struct Unread {
  std::string path;
  std::string problem;
};

/// One run of `check`. A CI server may show the output without the exit status, so this holds all that decides it.
struct Checked {
  std::vector<Card> cards;
  std::vector<Unread> unread;
  std::vector<PassedOver> passed_over;
  bool strict = false;
};

/// Each with the line that it points at.
std::string findings_text(const std::vector<content::Finding>& findings, const std::vector<parts::FileText>& files,
                          bool colour);

/// A card's rows and its result, without its findings.
std::string table_text(const Card& card, TextStyle style);

std::string text_report(const std::vector<Card>& cards, TextStyle style);
std::string json_report(const Checked& checked);

/// SARIF 2.1.0.
std::string sarif_report(const Checked& checked);
std::string junit_report(const Checked& checked);

/// Annotations for GitHub Actions, and then the text report. It holds commands, so it is for `Console::raw_out`.
std::string github_report(const Checked& checked, TextStyle style);

} // namespace muster::cli
