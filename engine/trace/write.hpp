// Writes traces: JSON Lines, a header and then one line for each input.
#pragma once

#include "run.hpp"
#include "shows.hpp"

#include <string>

namespace muster::engine {

inline constexpr Int trace_format = 1;

// Neither result ends in a newline.
std::string header_text(const Pack& pack, std::uint64_t seed, DifficultyId difficulty,
                        const std::optional<Shows>& shows = {});
std::string line_text(const Pack& pack, const Line& line);

// The two halves of a line: what is under `in`, and an object of all the rest.
std::string input_text(const Pack& pack, const Input& input);
std::string outcome_text(const Pack& pack, const Events& events, const Totals& totals);

/// Plays the script, and gives the whole file.
std::string trace_text(const Pack& pack, const Script& script, std::optional<Shows> shows = {});

} // namespace muster::engine
