// The guarantees that a pack's opt-in fields give up, read from the pack alone.
#pragma once

#include "rules/guarantee.hpp"
#include "rules/pack.hpp"

#include <string>
#include <vector>

namespace muster::properties {

struct Concession {
  Guarantee guarantee{};
  std::vector<std::string> field; ///< keys and indexes from the pack's root
  std::string cause;
  std::string remedy{}; ///< how to keep the guarantee; empty where the field is an anchor or reads a meter
};

/// Returns one concession for each field and guarantee. A field that can make no difference, or that no stage can
/// reach, has none.
std::vector<Concession> concessions_of(const Pack& pack);

} // namespace muster::properties
