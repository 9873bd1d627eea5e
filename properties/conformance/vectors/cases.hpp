// What a port is asked: a run of a pack, or some draws from one generator.
#pragma once

#include "engine/trace/run.hpp"
#include "suites.hpp"

#include <memory>
#include <string>

namespace muster::conformance {

/// A pack in the forms that a port is given.
struct Content {
  std::string source;
  Pack pack;
};

/// Null if the pack is malformed.
std::shared_ptr<const Content> content_of(std::string_view source);

struct Play {
  std::shared_ptr<const Content> content;
  engine::Script script;
};

enum class Draw { bits, range, weighted };

constexpr auto names(Draw /*draw*/) { return words("bits", "range", "weighted"); }

/// The request `random`.
struct Sample {
  std::uint64_t seed = 0;
  Int starts = 0; ///< 0 for a plain PCG32 generator; otherwise the count of starts that seeds a run's streams
  Int stream = 0;
  Draw draw = Draw::bits;
  std::vector<Int> args;
  Int count = 1;
};

std::vector<Int> values_of(const Sample& sample);

struct Case {
  std::string name;
  std::vector<std::string_view> cites; ///< the rules of the specification that the case tests
  Suite suite = Suite::random;
  std::variant<Sample, Play> task;
};

} // namespace muster::conformance
