// A pack as its author wrote it: what the director runs, what `check` enforces, and where each value stands.
#pragma once

#include "finding.hpp"
#include "locations.hpp"
#include "question.hpp"
#include "report.hpp"
#include "rules/pack.hpp"
#include "json/value.hpp"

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
  std::string text;                 ///< the pack as one JSON text, in UTF-8
  std::optional<Document> document; ///< absent if the pack is malformed
  std::vector<Finding> findings;    ///< in order of position
};

/// Reads a pack of one file and of any format, and reports all that is wrong with it. It opens no file, and never
/// throws on bad content.
Reading read_pack(std::string_view bytes);

/// Checks a pack's values, which changes them, and resolves them. `values` holds `root`.
std::optional<Document> read_values(const std::shared_ptr<json::ValueStore>& values, json::Value& root, Report& report);

} // namespace muster::content
