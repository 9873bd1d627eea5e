// The stage from above, as a grid to draw.
#pragma once

#include "stage.hpp"

#include <cstdint>

namespace muster::stage {

enum class Surface : std::uint8_t {
  nothing, ///< no triangle
  blocked, ///< players cannot stand here
  cut_off, ///< players could stand here, but cannot walk here from the main island
  floor    ///< the main island; shown even under a roof
};

struct ViewCell {
  Surface surface = Surface::nothing;
  Length height;
};

struct TopView {
  Position corner;             ///< the least x, y and z of the stage
  Length cell;                 ///< the side of a cell
  Int columns = 0;             ///< along x
  Int rows = 0;                ///< along z
  std::vector<ViewCell> cells; ///< at `row * columns + column`
};

/// `resolution` is the most cells along the longer side.
TopView top_view(const Stage& stage, Int resolution = 256);

} // namespace muster::stage
