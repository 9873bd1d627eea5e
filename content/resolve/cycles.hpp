// Walks the references among a table's rows, without recursion: a chain may be as long as the table.
#pragma once

#include "roster.hpp"

namespace muster::content::resolve {

struct Link {
  std::size_t to = 0;
  Span span;
};

/// Every row, each after those it links to. A link that closes a cycle is reported, and does not count.
/// `verb` says what a link means, as in "`a` extends itself".
std::vector<std::size_t> targets_first(const std::vector<std::vector<Link>>& links, const Roster& roster,
                                       std::string_view verb, std::string_view help, Report& report);

} // namespace muster::content::resolve
