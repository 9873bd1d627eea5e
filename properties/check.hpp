// Property tests of one pack: generated hosts play it, and monitors and twin runs judge it.
#pragma once

#include "concessions.hpp"
#include "engine/trace/run.hpp"
#include "rules/guarantee.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace muster::properties {

struct Settings {
  std::uint64_t seed = 1;
  Int runs = 500; ///< how many generated hosts to play, besides the scripted hosts; at least one for each stage
};

/// A shrunk run that ends at the input that breaks the guarantee.
struct Failure {
  std::string message;
  engine::Script script;
  std::optional<engine::Script> twin; ///< present when the breach is a difference between two runs
};

/// One of the hard situations in which a guarantee could break.
struct Reached {
  std::string situation;
  Int times = 0;
  bool required = false; ///< a scripted host is sure to reach the situation on this pack
};

struct Tested {
  Guarantee guarantee{};
  std::optional<Failure> failure;
  std::vector<Reached> situations;
  std::vector<Concession> concessions; ///< the fields by which the pack gives the guarantee up
  std::optional<Failure> witness;      ///< a run that shows the guarantee being given up, if one was found
};

/// Whether every required situation was reached. A guarantee that is not covered does not count as tested.
bool covered(const Tested& tested);

struct Results {
  std::vector<Tested> guarantees; ///< in the order of the card
  Int runs = 0;
  Int steps = 0;
};

/// Deterministic, silent, and safe to call from several threads at once.
Results test_pack(const Pack& pack, const Settings& settings);

} // namespace muster::properties
