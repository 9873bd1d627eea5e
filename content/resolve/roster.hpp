// The names that a pack gives, and the check of every use of one.
#pragma once

#include "content/format/check.hpp"
#include "rules/ids.hpp"

#include <array>
#include <unordered_map>

namespace muster::content::resolve {

using format::Subject;
using json::Value;

/// The names of one table, in the order of its rows. They point into the file's values.
struct Roster {
  std::vector<std::string_view> names;
  std::unordered_map<std::string_view, std::size_t> rows;
  bool complete = true; ///< false if the table is broken, so that any name might have been in it

  /// Whether the name was new.
  bool add(std::string_view name);
};

/// The keys of an object.
Roster roster_of_keys(const Value& table);

/// Whether the roster has the name. If not it is reported, unless the roster is incomplete.
bool is_known(const Roster& roster, std::string_view noun, std::string_view name, Span span, Report& report);

struct Rosters {
  std::array<Roster, index_of(Subject::cue) + 1> by_subject;

  const Roster& operator[](Subject subject) const { return by_subject[index_of(subject)]; }
  Roster& operator[](Subject subject) { return by_subject[index_of(subject)]; }
};

Rosters gather_rosters(const Value& root, Report& report);

/// Breaks each value that uses an unknown name. A name that is still usable is then sure to be in its roster.
void check_references(const std::vector<format::Reference>& references, const Rosters& rosters, Report& report);

} // namespace muster::content::resolve
