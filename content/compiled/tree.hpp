// The JSON that `muster compile` prints, parsed with the standard library alone, so that a game needs no JSON library.
#pragma once

#include "rules/units.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace muster::content::compiled {

/// A JSON value. Asking a node for a type or a member that it lacks throws `BadCompiledPack`.
struct Node {
  enum class Type { null, flag, number, text, list, object };

  Type type = Type::null;
  std::string key; ///< the node's key, or for an item the key of its list
  Int number = 0;
  std::string text;
  std::vector<Node> children;

  [[nodiscard]] const Node& as(Type wanted) const;
  [[nodiscard]] const Node* find(std::string_view name) const;
  const Node& operator[](std::string_view name) const;
};

/// Numbers are whole, and only ASCII may be escaped.
Node parse_tree(std::string_view json);

} // namespace muster::content::compiled
