// The report of `sim`, as text, as JSON and as tables for the page.
#pragma once

#include "cli/commands/commands.hpp"
#include "series.hpp"

namespace muster::cli {

struct Summary {
  const SimCommand& command;
  const Series& series;
  const Outcome& outcome;
  std::vector<std::string> notes;
};

bool passed(const Outcome& outcome);

/// A sentence for each thing that the host could not do as planned.
std::vector<std::string> host_notes(const Outcome& outcome);

/// As in "4 players on the shipped stage, difficulty normal".
std::string setting_of(const Summary& summary);

std::vector<page::TextTable> text_tables(const Summary& summary);

/// `seed` is that of the match that the page shows.
page::Verdict page_verdict(const Summary& summary, std::uint64_t seed);

std::string summary_text(const Summary& summary, bool colour);
std::string summary_json(const Summary& summary);

} // namespace muster::cli
