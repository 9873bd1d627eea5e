// The names that a pack defines, and the check that each name it uses is among them.
#pragma once

#include "content/validate/validate.hpp"
#include "rules/ids.hpp"

#include <array>
#include <unordered_map>

namespace muster::content::resolve {

using format::Subject;
using json::Value;

/// The names of one table of the pack, in the order of its rows. They point into the file's values.
struct NameTable {
  std::vector<std::string_view> names;
  std::unordered_map<std::string_view, std::size_t> rows;
  bool complete = true; ///< false if the table is broken, so that any name might have been in it

  /// Returns whether the name was new.
  bool add(std::string_view name);
};

/// The keys of an object.
NameTable names_of_keys(const Value& table);

/// Whether the table has the name. A missing name is reported, unless the table is incomplete.
bool is_known(const NameTable& defined, std::string_view noun, std::string_view name, Span span, Report& report);

struct NameTables {
  std::array<NameTable, names(Subject{}).size()> by_subject;

  const NameTable& operator[](Subject subject) const { return by_subject[index_of(subject)]; }
  NameTable& operator[](Subject subject) { return by_subject[index_of(subject)]; }
};

NameTables gather_names(const Value& root, Report& report);

/// Marks as broken each value that uses an unknown name. Every name that is still usable is then in its table.
void check_references(const std::vector<validate::Reference>& references, const NameTables& tables, Report& report);

} // namespace muster::content::resolve
