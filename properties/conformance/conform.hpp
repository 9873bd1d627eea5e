// Tests a port against the reference: the vectors, and then generated runs, up to the first failure.
#pragma once

#include "port.hpp"

#include <functional>

namespace muster::conformance {

struct Settings {
  std::vector<std::string> command; ///< not empty
  Suite suite = Suite::opt_in;      ///< the last suite to be tested
  bool vectors = true;
  Int runs = 1000;
  std::uint64_t seed = 1;
  Millis timeout{10'000};              ///< for one reply
  std::shared_ptr<const Content> pack; ///< played in place of generated packs; it must need no later suite

  /// If it is set, its runs of `pack` are all that is played. It gives none after the last.
  std::function<std::optional<Case>()> recorded;
};

/// Cases that passed.
struct Tally {
  std::optional<Suite> suite; ///< of vectors; absent for generated and recorded runs
  Int cases = 0;
  Int steps = 0;
  std::optional<Addition> addition{}; ///< of vectors, if they are an addition's
};

struct Failure {
  Case where; ///< its name is that of the case that failed first; its run is the example, which ends at the fault
  Fault fault;
  std::size_t first_found_at = 0; ///< the step at which that case failed
  bool repeats = true;            ///< false if the port passed the example when it was played again
  bool is_of_another_run = false; ///< the example was not shrunk from that case
  std::vector<Citation> rules;
};

struct Verdict {
  std::vector<Tally> passed;
  std::optional<Failure> failure;
  Additions tested{};   ///< those of the suite that the port says it has
  Additions untested{}; ///< those of the suite that it does not
  Additions lacking{};  ///< those that `Settings::pack` turns on and the port does not have. Nothing is then tested
};

/// Calls `progress` with the number of each generated run that passes.
Verdict conform(const Settings& settings, const std::function<void(Int)>& progress);

} // namespace muster::conformance
