// The makings of a generated pack: its draws, and the pieces of text that its parts share.
#pragma once

#include "packs.hpp"
#include "rules/units.hpp"

#include <string_view>
#include <vector>

namespace muster::properties::writing {

using Words = std::vector<std::string>;

struct Author {
  std::span<const std::uint32_t> draws;
  PackSize size;
  Features features;
  Int kinds = 1;
  Int templates = 0;
  Int profiles = 1;
  Int players = 1;
  Int meters = 0;
  Int cues = 0;

  Int between(Int min, Int max) {
    if (draws.empty()) return min;
    const Int draw = draws.front();
    draws = draws.subspan(1);
    return min + draw % (max - min + 1);
  }

  /// False for a draw of 0, so that smaller draws make a plainer pack.
  bool one_in(Int count) { return between(1, count) == count; }
  [[nodiscard]] bool tiny() const { return size == PackSize::tiny; }
  [[nodiscard]] bool opts_in() const { return features == Features::all; }
  std::string among(const Words& words) { return words[static_cast<std::size_t>(between(0, std::ssize(words) - 1))]; }

  /// An odd pack takes one in three of its numbers from the edges.
  std::string number(const Words& usual, const Words& edges) {
    return among(size == PackSize::odd && one_in(3) ? edges : usual);
  }
};

// author.cpp
std::string list(const Words& items);
std::string object(const Words& fields);
std::string field(std::string_view name, std::string_view value);
std::string field(std::string_view name, Int value);
std::string quoted(std::string_view prefix, Int index);

/// `{"e0": ..., "e1": ...}`, a row a line.
std::string table(Author& author, std::string_view prefix, Int rows, std::string (*row)(Author&, Int));

std::string some_kind(Author& author);
std::string some_profile(Author& author);
std::string some_label(Author& author);
std::string some_weight(Author& author);
std::string some_factor(Author& author);
std::string some_sizes(Author& author);
std::string some_when(Author& author);

// opt_ins.cpp
void choose_features(Author& author);
std::string meter_bounds(Author& author);
std::string meter_factors(Author& author);
void add_to_enemy(Author& author, Int index, Words& fields);
void add_to_profile(Author& author, Words& fields);
void add_to_stage(Author& author, Words& fields);
void add_to_pack(Author& author, Words& fields);

} // namespace muster::properties::writing
