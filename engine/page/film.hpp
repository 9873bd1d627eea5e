// The frames of a run. A short run has one for each line, and a long or crowded one is thinned evenly.
#pragma once

#include "frame.hpp"

#include <string>
#include <vector>

namespace muster::page {

struct Film {
  std::vector<Frame> frames;
  Int stride = 1;        ///< lines from one frame to the next, at the least
  std::size_t bytes = 0; ///< that the frames take in memory
};

/// Whether to take a frame, `lines` after the last. The best moment is the end of a tick, just before time moves.
bool frame_due(const Film& film, Int lines, bool time_moves_next);

void add_frame(Film& film, Frame frame);

/// JSON, thinned further if it would be too long: `{columns, thinned, frames}`. A frame is an array of lists of rows.
/// A row is its key and then its differences from the last row with that key, without the zeros at the end.
std::string film_json(Film film);

} // namespace muster::page
