// The errors that one reading of a pack finds.
#pragma once

#include "locations.hpp"

#include <set>
#include <string_view>

namespace muster::content {

/// Why a pack is malformed.
enum class Fault {
  syntax,
  unknown_field,
  duplicate_key,
  missing_field,
  wrong_type,
  out_of_range,
  unknown_name,
  cycle,
  include
};

struct Advice {
  std::string note{};
  std::string help{};
};

class Report {
public:
  explicit Report(FileNames files = {}) : files_(std::move(files)) {}

  [[nodiscard]] const FileNames& files() const { return files_; }

  /// "on line 12" in a pack of one file, and otherwise "at enemies.csv:12".
  [[nodiscard]] std::string at(Span span) const;

  /// Adds the errors that were found in one file by itself.
  void take(Report&& of_one_file, std::size_t file);

  /// The same message at the same place is kept once, however many rows inherit the mistake.
  void add(Fault fault, Span span, std::string message, Advice advice = {});

  /// The nearest candidate, or an empty string. Each call is a search, so after very many calls it suggests nothing.
  std::string suggest(std::string_view name, const std::vector<std::string_view>& candidates);

  [[nodiscard]] bool empty() const { return findings_.empty(); }

  /// The findings, in order of position.
  std::vector<Finding> finish() &&;

private:
  void keep(Finding finding);

  FileNames files_;
  std::vector<Finding> findings_;
  std::set<std::pair<Start, std::string>> seen_;
  std::size_t comparisons_ = 0;
  bool overflowed_ = false;
};

/// Help for a word that is none of `known`: the suggestion if there is one, or else the choices if they are few.
std::string help_choosing(std::string_view suggestion, const std::vector<std::string_view>& known);

} // namespace muster::content
