// Takes the values of fields.hpp out of JSON. Only sources include it, since the JSON library is slow to compile.
// Everything here throws `BadLine`.
#pragma once

#include "bad_line.hpp"
#include "fields.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace muster::engine::reading {

using Json = nlohmann::json;

Json parse_object(std::string_view text);

/// The value as text for a message: shortened, and safe for a terminal.
std::string shown(const Json& value);

[[noreturn]] void refuse(const Json& value, std::string_view name, std::string_view wanted);

const Json& required(const Json& object, const char* name);

/// Whether the field is present and not null.
bool is_given(const Json& object, const char* name);

/// A whole number beyond 64 bits is read as the nearest within them, which the rules then ignore as out of bounds.
Int whole_number(const Json& value, std::string_view name);

/// Reads a 64-bit unsigned number, written as a string of digits or as a JSON number.
std::uint64_t digits_of(const Json& value, std::string_view name);

/// The difficulty that the object's `difficulty` names, or else the pack's first.
DifficultyId difficulty_of(const Pack& pack, const Json& object);

/// Reads a bare input, or the input under a line's `in`.
Input input_of(const Json& line);

/// Whether the field of this event type is an optional detail, which a trace may leave out.
bool is_detail(std::string_view type, std::string_view field);

std::size_t index_among(const auto& words, const Json& value, std::string_view name) {
  const auto found = value.is_string() ? std::ranges::find(words, value.get<std::string>()) : words.end();
  if (found == words.end()) refuse(value, name, fmt::format("one of {}", fmt::join(words, ", ")));
  return static_cast<std::size_t>(found - words.begin());
}

template <class Variant, std::size_t Index = 0> Variant blank(std::size_t index) {
  if constexpr (Index + 1 < std::variant_size_v<Variant>) {
    if (index != Index) return blank<Variant, Index + 1>(index);
  }
  return Variant(std::in_place_index<Index>);
}

template <class T> void read_fields(const Json& object, T& into);

void read(const Json& value, std::string_view name, bool& into);
void read(const Json& value, std::string_view name, std::string& into);
void read(const Json& value, std::string_view name, Position& into);
void read(const Json& value, std::string_view name, RolledChoice& into);

template <class Unit> void read(const Json& value, std::string_view name, Quantity<Unit>& into) {
  into = {whole_number(value, name)};
}

template <class T> void read(const Json& value, std::string_view name, T& into) {
  if constexpr (requires { names(into); }) {
    into = static_cast<T>(index_among(names(into), value, name));
  } else if constexpr (std::is_scalar_v<T>) {
    into = static_cast<T>(whole_number(value, name));
  } else {
    if (!value.is_object()) refuse(value, name, "an object");
    read_fields(value, into);
  }
}

template <class T> void read(const Json& value, std::string_view name, std::vector<T>& into) {
  if (!value.is_array()) refuse(value, name, "a list");
  into.resize(value.size());
  for (std::size_t index = 0; index < into.size(); ++index)
    read(value[index], fmt::format("{}[{}]", name, index), into[index]);
}

template <class T> void take(const Json& object, const char* name, T& into) {
  read(required(object, name), name, into);
}

template <class T> void take(const Json& object, const char* name, std::optional<T>& into) {
  if (is_given(object, name)) read(object[name], name, into.emplace());
}

template <class T> void take(const Json& object, const char* name, std::optional<T>& into, OrNull /*mark*/) {
  if (!required(object, name).is_null()) take(object, name, into);
}

/// A field marked `or_empty` or `if_set` keeps its default if it is left out.
template <class T, class Mark> void take(const Json& object, const char* name, T& into, Mark /*mark*/) {
  if (is_given(object, name)) take(object, name, into);
}

template <class T> void read_fields(const Json& object, T& into) {
  fields(into, [&](const char* name, auto& field, auto... mark) { take(object, name, field, mark...); });
}

} // namespace muster::engine::reading
