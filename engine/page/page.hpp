// Turns a run into one self-contained web page: the stage from above, plots, the event log and tables.
#pragma once

#include "about.hpp"
#include "recording.hpp"

namespace muster::page {

/// Records one run from its first line, in bounded memory. The pack must outlive the recorder.
class Recorder {
public:
  Recorder(const Pack& pack, DifficultyId difficulty);

  /// `number` is the line's number in its file, where the header is line 1. It defaults to the previous number plus 1.
  void record(const engine::Line& line, std::optional<Int> number = std::nullopt);

  /// Marks the mark's own line if it has one, or else the line last recorded. Only the first mark with each id is kept.
  void mark(Mark mark);

  /// Keeps the frame of the line last recorded, for a mark that may come later.
  void keep_frame() { notes_.scene.rank = Rank::mark; }

  [[nodiscard]] std::string html(const Extras& extras = {}) const;

private:
  const Pack& pack_;
  Notes notes_;
  Recording recording_;
  Int lines_since_frame_ = 1; ///< the header counts as one
};

} // namespace muster::page
