// The generated runs that follow the vectors: the property tests' packs and hosts, cut down to a suite.
#pragma once

#include "vectors/cases.hpp"

namespace muster::conformance {

/// An endless series. Several runs in a row share a pack, so that a port need not load one each time.
class Generator {
public:
  /// Given a pack, every run plays that one.
  Generator(std::uint64_t seed, Suite suite, std::shared_ptr<const Content> only = nullptr)
      : seed_(seed), suite_(suite), keeps_pack_(only != nullptr), content_(std::move(only)) {}

  Case next();

private:
  std::uint64_t seed_;
  Suite suite_;
  bool keeps_pack_;
  std::shared_ptr<const Content> content_;
  Int made_ = 0;
};

} // namespace muster::conformance
