// Turns the words of a command line into a pack and its parts. Everything here throws `Unusable`.
#pragma once

#include "console.hpp"
#include "parts/read.hpp"
#include "properties/check.hpp"

#include <charconv>
#include <chrono>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>

namespace muster::cli {

/// Refuses a `--root` that is not a folder.
parts::Reach reach_of(const std::optional<std::string>& root);

/// Each file is read only once, so the pack may be a pipe.
parts::PackFiles open_pack(const std::string& path, const std::optional<std::string>& root);

/// The result always has a document: a malformed pack has its findings printed, and is refused. No output
/// may replace the pack's files.
parts::Reading load_reading(const parts::PackFiles& pack, const Console& console);

inline content::Document load_pack(const std::string& path, const std::optional<std::string>& root,
                                   const Console& console) {
  return std::move(*load_reading(open_pack(path, root), console).document);
}

[[noreturn]] void refuse_name(std::string_view what, std::string_view name, const std::vector<std::string_view>& known);

/// `what` is the kind of thing, such as "stage" in "there is no stage `cave`".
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

template <class Enum> Enum enum_named(std::string_view what, const std::string& name) {
  if (const std::optional<Enum> value = from_name<Enum>(name)) return *value;
  constexpr auto known = names(Enum{});
  refuse_name(what, name, {known.begin(), known.end()});
}

/// Absent unless the whole text is one number.
template <std::integral T> std::optional<T> parsed(const std::string& text) {
  T value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() ? std::optional(value) : std::nullopt;
}

Int whole_number(std::string_view flag, const std::string& text, Range<Int> range);
Int thousandths(std::string_view flag, const std::string& text, Range<Int> range);
/// The `--minutes` of a quick match.
Millis match_length(const std::string& minutes);
Millis seconds(std::string_view flag, const std::string& text);
std::uint64_t seed_of(const std::string& text);

properties::Settings test_settings(const std::optional<std::string>& seed, const std::optional<std::string>& runs);

/// All cores by default.
std::size_t job_count(const std::optional<std::string>& jobs);

using Deadline = std::optional<std::chrono::steady_clock::time_point>;

/// When `--time-limit`, if it is given, runs out.
Deadline deadline_of(const std::optional<std::string>& time_limit);

} // namespace muster::cli
