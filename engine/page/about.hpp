// The page's data other than frames: the pack's names and places, the stage, the event log and the tables.
#pragma once

#include "counts.hpp"
#include "engine/stage/top_view.hpp"
#include "event_log.hpp"

namespace muster::page {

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
  Int line = 0; ///< set by the recorder
};

/// What the recorder has gathered from the lines so far.
struct Notes {
  Scene scene;
  EventLog log;
  RunCounts counts;
  std::vector<Mark> marks;
};

/// The result is ASCII with no `<`, so a name in it cannot end the script element. web/run.js describes its shape.
std::string about_json(const Pack& pack, const Notes& notes, const Extras& extras);

} // namespace muster::page
