// Where each field of a pack stands in its file.
#pragma once

#include "finding.hpp"

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace muster::content {

namespace json {
struct Value;
}

/// Keys and decimal indexes from the root: {"profiles", "explore", "pool", "2", "weight"}.
using FieldPath = std::vector<std::string>;

class Locations {
public:
  /// Knows no field, and places everything at the start of the file.
  Locations() = default;
  explicit Locations(std::shared_ptr<const json::Value> root) : root_(std::move(root)) {}

  /// The span of the field's value, following `extends` and `variant_of`. A field that is not written gets the span of
  /// the nearest enclosing value.
  [[nodiscard]] Span find(const FieldPath& path) const;

  /// As `find`, but the field's key. An item of a list has no key, and gets its own span.
  [[nodiscard]] Span find_key(const FieldPath& path) const;

  /// Whether the field is written or inherited, and so not a default.
  [[nodiscard]] bool is_set(const FieldPath& path) const;

  /// A string's content or a literal as written; empty if the field is not set.
  [[nodiscard]] std::string_view text(const FieldPath& path) const;

private:
  std::shared_ptr<const json::Value> root_;
};

} // namespace muster::content
