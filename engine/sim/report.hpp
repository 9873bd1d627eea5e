// The tables of a report. Those of every run of one pack have the same shape, so they add up cell by cell.
#pragma once

#include "estimate.hpp"
#include "match.hpp"
#include "tally.hpp"

#include <string>
#include <vector>

namespace muster::sim {

/// An id for programs, and words for people.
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
  bool keeps_zeros = false; ///< a row of zeros is worth reading
};

std::vector<Sheet> sheets_of(const Pack& pack, const Counts& counts, const HostLog& log);

/// `total` may be empty.
void add_sheets(std::vector<Sheet>& total, const std::vector<Sheet>& run);

/// Without the rows and the tables in which nothing happened.
std::vector<Sheet> pruned(std::vector<Sheet> sheets);

} // namespace muster::sim
