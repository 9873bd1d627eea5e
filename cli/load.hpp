// Turns the words of a command line into a pack and its parts. Everything here throws `Unusable`.
#pragma once

#include "console.hpp"
#include "content/document.hpp"

#include <cstdint>
#include <optional>
#include <string>

namespace muster::cli {

/// A malformed pack has its findings printed first.
content::Document load_pack(const std::string& path, const Console& console);

[[noreturn]] void refuse_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

/// `what` is the kind of thing, as in "no such `what`".
template <class Id, class Row> Id named(const Table<Id, Row>& table, std::string_view what, const std::string& name) {
  if (const std::optional<Id> id = table.find(name)) return *id;
  std::vector<std::string_view> known;
  for (const Row& row : table) known.push_back(row.name);
  refuse_name(what, name, known);
}

template <class Id, class Row>
std::optional<Id> named(const Table<Id, Row>& table, std::string_view what, const std::optional<std::string>& name) {
  return name ? std::optional(named(table, what, *name)) : std::nullopt;
}

Int whole_number(std::string_view flag, const std::string& text, Range<Int> range);
Millis seconds(std::string_view flag, const std::string& text);
std::uint64_t seed_of(const std::string& text);

} // namespace muster::cli
