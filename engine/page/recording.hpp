// The frames of a run. A short run has a frame for each trace line; a long or crowded run keeps an even sample.
#pragma once

#include "frame.hpp"

#include <string>
#include <vector>

namespace muster::page {

struct Recording {
  std::vector<Frame> frames;
  Int stride = 1;          ///< the fewest trace lines between two frames
  std::size_t bytes = 0;   ///< the memory that the frames use
  Rank kept = Rank::phase; ///< every frame of this rank or higher is kept
};

/// Whether to take a frame of this rank, `lines` after the last. It prefers the end of a tick, just before time moves.
bool frame_due(const Recording& recording, Rank rank, Int lines, bool time_moves_next);

void add_frame(Recording& recording, Frame frame);

/// Returns `{columns, thinned, exactPhases, frames}`, dropping more frames if the JSON is too long. A frame is an array
/// of lists of rows. A row is its key, then its differences from the last row with that key, without trailing zeros.
std::string recording_json(Recording recording);

} // namespace muster::page
