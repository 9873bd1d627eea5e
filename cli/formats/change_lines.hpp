// The changes that `diff` found, as lines for a reader.
#pragma once

#include "cli/diff/comparison.hpp"

namespace muster::cli {

struct ChangeLine {
  std::string before;
  std::string after;
  std::string subject;
  Int changes = 1; ///< how many it stands for: the same effect in several settings has one line
  bool certain = true;
};

struct Section {
  std::optional<Topic> topic; ///< absent for the pace
  std::string_view heading;
  std::vector<ChangeLine> lines{}; ///< effects are in order of size
};

/// Only those with a line. The pace comes ahead of the exact effects.
std::vector<Section> sections_of(const Comparison& comparison);

/// Keeps the first lines, and returns how many changes the others stood for.
Int cut_to(std::vector<ChangeLine>& lines, std::size_t most);

/// Whether the figure surely changed. If two brackets overlap, the true value may be the same in both.
bool is_certain(const Change& change);

std::string setting_in_words(const Setting& setting);

/// What the figure is, without its setting.
std::string pace_in_words(const PaceChange& change);

/// What the pace's figures rest on. Empty if it was not compared.
std::string pace_note(const Comparison& comparison);

std::string summary_of(const Comparison& comparison);

} // namespace muster::cli
