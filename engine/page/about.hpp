// The page's data other than frames: the pack's names and places, the stage, the event log and the tables.
#pragma once

#include "counts.hpp"
#include "engine/stage/top_view.hpp"
#include "event_log.hpp"
#include "matches.hpp"

namespace muster::page {

/// The command's own result, which stands at the top of the page.
struct Verdict {
  bool passed = true;
  std::string text; ///< as in "fail: `hard-cap` broke in 3 of 10 matches; this is seed 4"
};

/// What the page shows that is not in the trace's lines.
struct Extras {
  std::string caption; ///< which run this is, as in "seed 7, 4 players"
  std::optional<stage::TopView> stage;
  std::vector<TextTable> tables;
  std::optional<Verdict> verdict;
  std::optional<ManyMatches> matches;
};

/// Something to point out at one line, such as a broken guarantee. The page opens at the first that is not waived.
struct Mark {
  std::string id;
  std::string message;
  bool waived = false;
  std::string cause;  ///< why it happened; may be empty
  std::string fix;    ///< what to change; may be empty
  bool fails = true;  ///< if not, it is only a moment worth seeing, and the page shows its message without its id
  bool opens = false; ///< the page opens here, whatever other marks there are
  Int line = 0;       ///< if 0, the recorder sets it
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

/// The same for a page with no single run. web/matches_main.js describes its shape.
std::string report_json(const std::string& title, const std::vector<ManyMatches>& sections,
                        const std::vector<TextTable>& tables);

} // namespace muster::page
