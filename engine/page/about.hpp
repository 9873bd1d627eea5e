// All that the page needs beside the frames: the pack's names and places, the stage, the story and the tables.
#pragma once

#include "journal.hpp"
#include "tally.hpp"

namespace muster::page {

struct MarkedLine {
  Int line = 0;
  Mark mark;
};

struct Notes {
  Scene scene;
  Journal journal;
  Tally tally;
  std::vector<MarkedLine> marks;
};

/// JSON in ASCII with no `<`, so that nothing in it can end a script element. web/run.js gives its shape.
std::string about_json(const Pack& pack, const Notes& notes, const Extras& extras);

} // namespace muster::page
