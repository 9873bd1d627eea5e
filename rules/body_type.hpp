// The shape of an enemy, for the host that must find it a place and a route. The director itself never reads it.
#pragma once

#include "units.hpp"

#include <string>

namespace muster {

struct BodyType {
  std::string name;
  Length radius{400};  ///< above 0
  Length height{1800}; ///< above 0
  Length climb{500};   ///< the highest step that it can take
  Int slope = 45;      ///< the steepest ground that it can walk, in degrees; 1 to 89
  bool flying = false;
  Length speed{4500}; ///< in a second
};

} // namespace muster
