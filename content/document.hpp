// A pack as its author wrote it: what the director runs, what `check` enforces, and where each value stands.
#pragma once

#include "finding.hpp"
#include "locations.hpp"
#include "question.hpp"
#include "rules/pack.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace muster::content {

/// Gives up a guarantee, or silences a warning.
struct Waiver {
  std::string id;
  std::string reason;
  std::optional<std::string> subject{}; ///< its `for`
};

struct Document {
  Pack pack;
  std::vector<Expectation> expectations; ///< the exact ones, in the order of `expect`
  std::vector<ExpectedChance> chances;   ///< the rest of `expect`
  std::vector<Waiver> waivers;           ///< in the order of `waive`
  std::vector<std::string> warnings;     ///< the opt-in warnings that `warn` lists
  Locations locations;
  Int format = 1;
};

struct Reading {
  std::string text;                 ///< the file as UTF-8, which is what spans point into
  std::optional<Document> document; ///< absent if the pack is malformed
  std::vector<Finding> findings;    ///< in order of position
};

/// Reads a pack of any format, and reports all that is wrong with it. It never throws on bad content.
Reading read_pack(std::string_view bytes);

} // namespace muster::content
