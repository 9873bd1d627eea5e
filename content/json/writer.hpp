// Writes JSON as it goes, so that a large pack needs no second copy in memory.
#pragma once

#include "rules/units.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace muster::content::json {

/// The last `count` hex digits of `value`, in lower case. This file is part of `muster::rules`, so it cannot use fmt.
std::string hex_digits(std::uint64_t value, std::size_t count);

enum class Layout { lines, one_line };

class Writer {
public:
  /// Names the next value.
  Writer& key(std::string_view name);

  void text(std::string_view value);
  void number(Int value);
  void flag(bool value);
  void raw(std::string_view json);

  /// `body` writes the members. Everything inside a `one_line` value stays on that line.
  template <class Body> void object(Layout layout, const Body& body) {
    open('{', layout);
    body();
    close('}');
  }

  template <class Rows, class Each> void list(Layout layout, Rows&& rows, const Each& each) {
    open('[', layout);
    for (auto&& row : rows) each(row);
    close(']');
  }

  /// For a list or an object whose contents are written between the two calls.
  void open(char bracket, Layout layout);
  void close(char bracket);

  std::string finish() &&;

private:
  struct Level {
    Layout layout = Layout::lines;
    bool empty = true;
  };

  void start_value();
  void new_line();

  std::string out_;
  std::vector<Level> levels_;
  bool after_key_ = false;
};

} // namespace muster::content::json
