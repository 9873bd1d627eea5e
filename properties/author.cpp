#include "author.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::properties::writing {
namespace {

std::string joined(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

} // namespace

std::string list(const Words& items) { return "[" + joined(items) + "]"; }
std::string object(const Words& fields) { return "{" + joined(fields) + "}"; }
std::string field(std::string_view name, std::string_view value) { return fmt::format("\"{}\": {}", name, value); }
std::string field(std::string_view name, Int value) { return field(name, std::to_string(value)); }
std::string quoted(std::string_view prefix, Int index) { return fmt::format("\"{}{}\"", prefix, index); }

std::string table(Author& author, std::string_view prefix, Int rows, std::string (*row)(Author&, Int)) {
  Words fields;
  for (Int index = 0; index < rows; ++index)
    fields.push_back(fmt::format("\n    {}: {}", quoted(prefix, index), row(author, index)));
  return object(fields);
}

std::string some_kind(Author& author) { return quoted("e", author.between(0, author.kinds - 1)); }
std::string some_profile(Author& author) { return quoted("p", author.between(0, author.profiles - 1)); }

/// The first enemy is always melee and tagged, so that each of these matches someone.
std::string some_label(Author& author) {
  return author.one_in(3) ? author.among({"\"melee\"", "\"swarm\""}) : some_kind(author);
}

std::string some_weight(Author& author) {
  return author.number({"1", "2", "5", "0.5", "3", "1", "0"}, {"0", "0.001", "1000000"});
}
std::string some_factor(Author& author) {
  return author.number({"1", "1.5", "0.5", "1.333", "2"}, {"0", "0.001", "10"});
}

std::string some_sizes(Author& author) {
  const Int min = author.one_in(3) ? author.between(2, 3) : 1;
  const Int spread = author.size == PackSize::odd && author.one_in(8) ? 40 : author.between(0, author.tiny() ? 2 : 4);
  return fmt::format("[{}, {}]", min, min + spread);
}

std::string some_when(Author& author) {
  Words fields;
  const Int from = author.size == PackSize::odd && author.one_in(3) ? 900'000 : author.between(0, 60);
  if (author.one_in(2)) fields.push_back(field("from_s", from));
  if (author.one_in(3)) fields.push_back(field("until_s", from + author.between(1, 90)));
  const Int first_stage = std::stol(author.number({"1", "2", "3"}, {"1000"}));
  if (author.one_in(3)) fields.push_back(field("min_stage", first_stage));
  if (author.one_in(5)) fields.push_back(field("max_stage", first_stage + author.between(0, 1)));
  const std::string bound = author.among({"min_players", "max_players"});
  if (author.one_in(5)) fields.push_back(field(bound, author.between(1, std::min<Int>(author.players, 3))));
  if (author.one_in(5)) fields.push_back(field("difficulty", author.among({"[\"hard\"]", "[\"normal\"]"})));
  if (author.meters > 0 && author.one_in(2)) fields.push_back(field("meters", meter_bounds(author)));
  return object(fields);
}

} // namespace muster::properties::writing
