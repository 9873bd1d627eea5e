// Reads the runs of a saved failure or of a playtest's log, for `conform --trace`.
#pragma once

#include "cli/console.hpp"
#include "cli/files.hpp"
#include "engine/trace/log_lines.hpp"
#include "properties/conformance/vectors/cases.hpp"

namespace muster::cli {

/// Holds one run at a time. Everything here throws `Unusable`.
class TraceRuns {
public:
  /// Reads the first header. `path` may be `-`.
  TraceRuns(const std::string& path, const Console& console);

  /// The suite in which `conform` saved the trace, if it did.
  [[nodiscard]] std::optional<conformance::Suite> saved_suite() const { return saved_suite_; }

  std::optional<conformance::Case> next(const std::shared_ptr<const conformance::Content>& content,
                                        conformance::Suite suite);

  /// The line that holds a step of the run last read. Step 0 is its header.
  [[nodiscard]] Int line_of(std::size_t step) const { return numbers_.at(step); }

  [[nodiscard]] const std::vector<engine::Cut>& cuts() const { return lines_.cuts(); }

private:
  [[noreturn]] void refuse(Int line, std::string_view cause) const;

  std::string name_;
  const Console& console_;
  InputFile file_;
  engine::LogLines lines_;
  std::optional<std::string> header_; ///< of the next run
  std::optional<conformance::Suite> saved_suite_;
  std::vector<Int> numbers_;
  Int runs_ = 0;
  bool has_warned_ = false;
};

} // namespace muster::cli
