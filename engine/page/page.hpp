// Turns a run into one self-contained web page: the stage from above, plots, the event log and tables.
#pragma once

#include "engine/stage/top_view.hpp"
#include "engine/trace/run.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace muster::page {

/// The page shows every string as plain text, never as markup.
struct TextTable {
  std::string title;
  std::string note;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

/// What the page shows that is not in the trace's lines.
struct Extras {
  std::string caption; ///< which run this is, as in "seed 7, 4 players"
  std::optional<stage::TopView> stage;
  std::vector<TextTable> tables;
};

/// Something to point out at one line, such as a broken guarantee.
struct Mark {
  std::string id;
  std::string message;
  bool waived = false;
};

/// Records one run from its first line, in bounded memory. The pack must outlive the recorder.
class Recorder {
public:
  explicit Recorder(const Pack& pack);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// `number` is the line's number in its file, where the header is line 1. It defaults to the previous number plus 1.
  void record(const engine::Line& line, std::optional<Int> number = std::nullopt);

  /// Marks the line last recorded. Only the first mark with each id is kept.
  void mark(Mark mark);

  [[nodiscard]] std::string html(const Extras& extras = {}) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace muster::page
