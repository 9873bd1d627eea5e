// The whole lines of a log that a game wrote: plain or gzip, and cut wherever the game crashed.
#pragma once

#include "lines.hpp"
#include "unzip.hpp"

#include <vector>

namespace muster::engine {

struct Cut {
  Int line = 0;
  std::string cause;     ///< why the line cannot be read
  bool restarts = false; ///< a new run's header follows
};

/// A line that is cut short is left out if the log ends there, or goes on with a header, on that line or the next.
/// Anywhere else it is a bad line.
class LogLines {
public:
  explicit LogLines(std::istream& stream) : bytes_(*stream.rdbuf()), text_(&bytes_), reader_(std::in_place, text_) {}

  /// Throws `BadLine`.
  std::optional<std::string> next();

  /// The number of the line that was last given or refused.
  [[nodiscard]] Int number() const { return refused_.value_or(lines_before_ + reader_->number()); }

  [[nodiscard]] const std::vector<Cut>& cuts() const { return cuts_; }
  [[nodiscard]] bool is_compressed() const { return bytes_.is_compressed(); }

private:
  std::optional<std::string> next_whole_or_not();
  std::optional<std::string> mend(std::string text);
  void note_cut(std::string cause);
  [[noreturn]] void refuse_last_cut();
  [[nodiscard]] bool awaits_header() const { return !cuts_.empty() && !cuts_.back().restarts; }

  Unzipper bytes_;
  std::istream text_;
  std::optional<LineReader> reader_;
  Int lines_before_ = 0;              ///< those of earlier readers; each cut in gzip data ends a reader
  std::optional<std::string> header_; ///< it stood behind a whole line, which had lost only its line break
  std::optional<Int> refused_;
  std::vector<Cut> cuts_;
};

} // namespace muster::engine
