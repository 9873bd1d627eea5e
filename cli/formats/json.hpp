// A JSON value to print. It keeps the JSON library, which is slow to compile, out of every source but one.
#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace muster::cli {

struct Json {
  using Array = std::vector<Json>;
  using Object = std::vector<std::pair<std::string, Json>>; ///< printed in this order

  Json() = default;
  Json(bool flag) : value(flag) {}
  Json(std::integral auto number) : value(static_cast<std::int64_t>(number)) {}
  Json(double number) : value(number) {}
  Json(const char* text) : value(std::string(text)) {}
  Json(std::string_view text) : value(std::string(text)) {}
  Json(std::string text) : value(std::move(text)) {}
  Json(Array items) : value(std::move(items)) {}
  Json(Object fields) : value(std::move(fields)) {}
  template <class T> Json(const std::optional<T>& maybe) : Json(maybe ? Json(*maybe) : Json()) {}

  std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object> value;
};

/// An array of `convert(item)` for each item.
Json::Array array_of(const auto& items, auto convert) {
  Json::Array array;
  for (const auto& item : items) array.emplace_back(convert(item));
  return array;
}

/// Indented, with a final newline. Bad UTF-8 is replaced, and nothing in it can control a terminal.
std::string printed(const Json& json);

} // namespace muster::cli
