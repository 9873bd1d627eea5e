// A run as one web page that needs nothing else: the stage from above, plots, the story and tables.
#pragma once

#include "engine/stage/top_view.hpp"
#include "engine/trace/run.hpp"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace muster::page {

/// All of it is shown as plain text.
struct TextTable {
  std::string title;
  std::string note;
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

/// What the page cannot tell from the lines.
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

/// Follows one run from its first line, in bounded memory. The pack must outlive it.
class Recorder {
public:
  explicit Recorder(const Pack& pack);
  Recorder(Recorder&& other) noexcept;
  Recorder& operator=(Recorder&& other) noexcept;
  ~Recorder();

  /// `number` is the line's in its file; by default, the one after the last. The header is line 1.
  void record(const engine::Line& line, std::optional<Int> number = std::nullopt);

  /// At the line last recorded. Only the first with each id is kept.
  void mark(Mark mark);

  [[nodiscard]] std::string html(const Extras& extras = {}) const;

private:
  struct State;
  std::unique_ptr<State> state_;
};

} // namespace muster::page
