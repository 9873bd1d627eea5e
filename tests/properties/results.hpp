// What the tests ask of `test_pack`'s results.
#pragma once

#include "properties/check.hpp"

#include <string>
#include <vector>

namespace muster::testing {

using Ids = std::vector<std::string>;

inline Ids broken(const properties::Results& results) {
  Ids ids;
  for (const properties::Tested& tested : results.guarantees) {
    if (tested.failure) ids.emplace_back(promise_of(tested.guarantee).id);
  }
  return ids;
}

inline std::vector<std::string> unreached(const properties::Results& results) {
  std::vector<std::string> missing;
  for (const properties::Tested& tested : results.guarantees) {
    for (const properties::Reached& reached : tested.situations) {
      if (reached.required && reached.times == 0) missing.push_back(reached.situation);
    }
  }
  return missing;
}

} // namespace muster::testing
