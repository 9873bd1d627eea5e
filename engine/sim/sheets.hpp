// A sheet is one table of `sim`'s estimates. Every run of a pack gives sheets of one shape, which add up cell by cell.
#pragma once

#include "counter.hpp"
#include "estimate.hpp"
#include "match.hpp"

#include <string>
#include <vector>

namespace muster::sim {

/// `id` is the key in JSON, and `text` is what people read.
struct Label {
  std::string id;
  std::string text;
};

struct Row {
  Label label;
  std::vector<Ratio> cells; ///< one for each column
};

struct Sheet {
  Label label;
  std::optional<std::string> subject; ///< the profile or the body, where there is a table for each
  std::vector<Label> columns;
  std::vector<Row> rows;
  bool keeps_zeros = false; ///< whether `pruned` keeps a row of zeros
};

std::vector<Sheet> sheets_of(const Pack& pack, const Counts& counts, const HostLog& log);

/// Adds one run's sheets to `total`, which is empty before the first run.
void add_sheets(std::vector<Sheet>& total, const std::vector<Sheet>& run);

/// Removes the rows and the sheets in which nothing happened.
std::vector<Sheet> pruned(std::vector<Sheet> sheets);

} // namespace muster::sim
