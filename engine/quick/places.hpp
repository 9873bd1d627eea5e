// Positions that the rules accept, in a world with no geometry. The whole party stands on one spot.
#pragma once

#include "rules/event.hpp"

namespace muster::quick {

/// A spot from which no cue or encounter at an anchor starts, and no anchor is inside the ring.
Position home_of(const Pack& pack);

/// The farthest spot from the anchor from which its cues and encounters can all start.
Position approach_to(const Pack& pack, AnchorId anchor);

Position on_the_ring(const Pack& pack, Position party, Int turn);

Position place_for(const Pack& pack, Position party, const event::PlacementRequested& request);

} // namespace muster::quick
