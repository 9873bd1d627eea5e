// Tests a port against the reference: the vectors, and then generated runs, up to the first failure.
#pragma once

#include "port.hpp"

#include <functional>

namespace muster::conformance {

struct Settings {
  std::vector<std::string> command; ///< not empty
  Suite suite = Suite::opt_in;      ///< the last to be tested
  bool vectors = true;
  Int runs = 200;
  std::uint64_t seed = 1;
  Millis timeout{10'000};              ///< for one reply
  std::shared_ptr<const Content> pack; ///< in place of generated ones; it must keep within the suite
};

/// Cases that passed.
struct Tally {
  std::optional<Suite> suite; ///< of vectors; absent for generated runs
  Int cases = 0;
  Int steps = 0;
};

struct Failure {
  Case where; ///< a run is shrunk, and ends at the input that fails
  Fault fault;
  std::size_t first_found_at = 0; ///< the input, before shrinking
  bool repeats = true;            ///< false if the port passed the same run when it was played again
  std::vector<Citation> rules;
};

struct Verdict {
  std::vector<Tally> passed;
  std::optional<Failure> failure;
};

/// `progress` hears of each generated run that has passed.
Verdict conform(const Settings& settings, const std::function<void(Int)>& progress);

} // namespace muster::conformance
