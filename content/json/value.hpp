// A JSON value that remembers where it was written, and what checking it found.
#pragma once

#include "content/finding.hpp"

#include <deque>
#include <string_view>

namespace muster::content::json {

enum class Type { null, boolean, number, string, list, object };

struct Value {
  Type type = Type::null;
  bool written = true;     ///< false for a default
  bool broken = false;     ///< an error in it has been reported, so later checks must not rely on it
  bool incomplete = false; ///< its parent is unknown, so a field that it lacks counts as broken
  Span span;               ///< for a list or object of several lines, its opening bracket
  Span key_span;           ///< `span`, if it has no key
  std::string key;
  std::string text;                ///< a string's content, or else the literal as written
  Int number = 0;                  ///< once checked: a count, or thousandths
  std::size_t size = 1;            ///< how many values it is made of
  std::size_t order = 0;           ///< rises in the order of writing, from one file to the next too
  std::vector<Value*> children;    ///< in an object, sorted by key, and shared with the rows that inherit them
  const Value* defaults = nullptr; ///< for a checked object, the defaults of its fields

  [[nodiscard]] bool usable() const { return type != Type::null && !broken; }
  [[nodiscard]] bool absent() const { return type == Type::null && !broken; }
  [[nodiscard]] bool is_set() const { return usable() && written; }

  /// The member that is written or inherited, if any.
  [[nodiscard]] Value* find(std::string_view name) const;

  /// The member, or its default, or a value that is absent. Every member of a broken value is broken.
  const Value& operator[](std::string_view name) const;

  /// Its children, or none if it is broken.
  [[nodiscard]] const std::vector<Value*>& items() const;
};

/// Owns the values of one pack. A value never moves, so pointers to it stay valid.
using ValueStore = std::deque<Value>;

/// Restores the order that `find` needs. Equal keys keep their order.
void sort_members(Value& object);

/// Puts an object's members in the order of writing.
std::vector<Value*> as_written(std::vector<Value*> members);

} // namespace muster::content::json
