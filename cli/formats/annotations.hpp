// What the reports for CI servers pin to the lines of a pack.
#pragma once

#include "cli/card/card.hpp"
#include "content/text.hpp"

#include <filesystem>

namespace muster::cli {

/// Under `--strict` every warning is an error, except the warning for an undecided expectation.
inline content::Severity severity_of(const content::Finding& finding, const Card& card, bool strict) {
  return strict && content::fails_strict(finding, card.format) ? content::Severity::error : finding.severity;
}

/// The message, the notes and the help, a line each.
inline std::string full_message(const content::Finding& finding) {
  std::string text = content::printable(finding.message);
  for (const std::string& note : finding.notes) text += "\nnote: " + content::printable(note);
  return finding.help.empty() ? text : text + "\nhelp: " + content::printable(finding.help);
}

/// Servers match a path against the checkout, so one under the working directory is made relative to it.
inline std::string checkout_path(const std::string& path) {
  const std::filesystem::path normal = std::filesystem::path(path).lexically_normal();
  std::error_code ignored;
  const std::filesystem::path relative = normal.lexically_relative(std::filesystem::current_path(ignored));
  return (relative.empty() || *relative.begin() == ".." ? normal : relative).generic_string();
}

} // namespace muster::cli
