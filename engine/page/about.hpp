// The page's data other than frames: the pack's names and places, the stage, the event log and the tables.
#pragma once

#include "counts.hpp"
#include "event_log.hpp"

namespace muster::page {

struct MarkedLine {
  Int line = 0;
  Mark mark;
};

struct Notes {
  Scene scene;
  EventLog log;
  RunCounts counts;
  std::vector<MarkedLine> marks;
};

/// The result is ASCII with no `<`, so a name in it cannot end the script element. web/run.js describes its shape.
std::string about_json(const Pack& pack, const Notes& notes, const Extras& extras);

} // namespace muster::page
