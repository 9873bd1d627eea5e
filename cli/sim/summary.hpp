// The report of `sim`, as text, as JSON and as tables for the page.
#pragma once

#include "cli/commands/commands.hpp"
#include "cli/formats/json.hpp"
#include "series.hpp"

namespace muster::cli {

struct Summary {
  const SimCommand& command;
  const Series& series;
  const Outcome& outcome;
  std::vector<std::string> notes;
};

/// Keeps the `most` rows with the largest first figure, in their order.
page::TextTable text_table(const sim::Sheet& sheet, std::size_t most);

/// Each table begins with a blank line.
std::string tables_text(const std::vector<sim::Sheet>& sheets, bool colour);

/// The sheets of all profiles, or of all bodies, are adjacent in `sheets`, and are grouped under one key.
Json estimates_json(const std::vector<sim::Sheet>& sheets);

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
