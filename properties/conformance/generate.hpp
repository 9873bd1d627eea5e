// The generated runs that follow the vectors: the property tests' packs and hosts, restricted to a suite.
#pragma once

#include "properties/hosts/monitored_run.hpp"
#include "vectors/cases.hpp"

namespace muster::conformance {

/// Plays the recording without the inputs and fields that would need a later suite, and records what is left.
properties::Recording within_suite(const Pack& pack, const properties::Recording& recording, Suite suite);

/// An endless series of cases. Several runs in a row share a pack, so that a port need not load a pack for each.
class Generator {
public:
  /// Generated packs turn on no additions but those listed. If `only` is given, every run plays that pack.
  Generator(std::uint64_t seed, Suite suite, Additions additions = {}, std::shared_ptr<const Content> only = nullptr)
      : seed_(seed), suite_(suite), additions_(std::move(additions)), keeps_pack_(only != nullptr),
        content_(std::move(only)) {}

  Case next();

private:
  std::uint64_t seed_;
  Suite suite_;
  Additions additions_;
  bool keeps_pack_;
  std::shared_ptr<const Content> content_;
  Int made_ = 0;
};

} // namespace muster::conformance
