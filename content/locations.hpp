// Where each field of a pack stands in its files.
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

/// The path of each file that a span can be in. Empty for a pack that was given as bytes.
using FileNames = std::vector<std::string>;

/// "line 12" in a pack of one file, and otherwise "enemies.csv:12".
std::string line_words(const FileNames& files, Span span);

/// The deepest value on a path, and how many of the path's steps lead to it.
struct Reached {
  const json::Value* value = nullptr;
  std::size_t steps = 0;
};

Reached follow(const json::Value& root, const FieldPath& path);

class Locations {
public:
  /// Knows no field, and places everything at the start of the file.
  Locations() = default;
  Locations(std::shared_ptr<const json::Value> root, FileNames files)
      : root_(std::move(root)), files_(std::move(files)) {}

  [[nodiscard]] const FileNames& files() const { return files_; }

  /// The text, and then in brackets the line that `find` gives.
  [[nodiscard]] std::string cite(std::string_view text, const FieldPath& path) const;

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
  FileNames files_;
};

} // namespace muster::content
