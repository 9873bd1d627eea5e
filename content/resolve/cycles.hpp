// Walks the references among a table's rows, without recursion: a chain may be as long as the table.
#pragma once

#include "names.hpp"

namespace muster::content::resolve {

struct Link {
  std::size_t to = 0;
  Span span;
};

/// Returns every row, each after the rows that it links to. A link that closes a cycle is reported and ignored.
/// `verb` says what a link means, as in "`a` extends itself".
std::vector<std::size_t> targets_first(const std::vector<std::vector<Link>>& links, const NameTable& defined,
                                       std::string_view verb, std::string_view help, Report& report);

} // namespace muster::content::resolve
