// The generated runs that follow the vectors, restricted to a suite: most on a grid (see edges/), and the others of the
// property tests' packs and hosts.
#pragma once

#include "properties/hosts/monitored_run.hpp"
#include "vectors/cases.hpp"

namespace muster::conformance {

/// Plays the recording without the inputs and fields that would need a later suite, and records what is left.
properties::Recording within_suite(const Pack& pack, const properties::Recording& recording, Suite suite);

/// An endless series of cases. The last few of the first thousand are very long.
class Generator {
public:
  /// Generated packs turn on no additions but those listed. If `only` is given, every run plays that pack, with
  /// a host of the property tests.
  Generator(std::uint64_t seed, Suite suite, Additions additions = {}, std::shared_ptr<const Content> only = nullptr)
      : seed_(seed), suite_(suite), additions_(std::move(additions)), keeps_pack_(only != nullptr),
        content_(std::move(only)) {}

  Case next();

  /// Passes over that many runs, without the cost of making them.
  void skip(Int runs) { made_ += runs; }

private:
  std::uint64_t seed_;
  Suite suite_;
  Additions additions_;
  bool keeps_pack_;
  std::shared_ptr<const Content> content_;
  Int made_ = 0;
  Int hosts_ = 0; ///< how many of those runs were of the property tests' hosts
};

} // namespace muster::conformance
