// Reads the lines of a trace. Fields that it does not know are skipped. Everything here throws `BadLine`.
#pragma once

#include "bad_line.hpp"
#include "run.hpp"
#include "shows.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace muster::engine {

struct Header {
  std::optional<std::string> pack_hash;
  std::uint64_t seed = 0;
  DifficultyId difficulty{};
};

bool is_header(std::string_view text);

/// Only a run that is played again needs its seed.
enum class Seed { needed, unused };

Header read_header(const Pack& pack, std::string_view text, Seed seed = Seed::needed);

/// The `shows` of a header, with its texts cut to a readable length and made printable.
std::optional<Shows> read_shows(std::string_view text);

/// Takes a bare input, or a trace's line with the input under `in`.
Input read_input(std::string_view text);

/// How the events and totals recorded in `text` differ from those of `played`. A line may leave out `out` or any total.
std::optional<std::string> difference(const Pack& pack, std::string_view text, const Line& played);

} // namespace muster::engine
