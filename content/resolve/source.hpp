// Checked values, read as the director's quantities.
// Reading goes on after an error, to find the others. A broken value then reads as 0 or is passed over.
#pragma once

#include "roster.hpp"
#include "rules/pack.hpp"

namespace muster::content::resolve {

struct Source {
  const Value& root;
  const Rosters& rosters;
  Report& report;

  template <class Id> [[nodiscard]] Id id(Subject subject, std::string_view name) const {
    return static_cast<Id>(rosters[subject].rows.at(name));
  }

  template <class Id> [[nodiscard]] std::optional<Id> named(Subject subject, const Value& name) const {
    return name.usable() ? std::optional(id<Id>(subject, name.text)) : std::nullopt;
  }

  [[nodiscard]] LabelId label(const Value& name) const {
    return named<LabelId>(Subject::label, name).value_or(LabelId{});
  }

  [[nodiscard]] const Value& enemy(KindId kind) const { return *root["enemies"].items()[index_of(kind)]; }
};

/// A count, or any quantity that is kept in thousandths.
template <class T = Int> T number(const Value& value, T otherwise = T{}) {
  return value.usable() ? T{value.number} : otherwise;
}

template <class T> Range<T> range(const Value& value, Range<T> otherwise = {}) {
  if (!value.usable()) return otherwise;
  if (value.children.empty()) return {T{value.number}, T{value.number}};
  return {T{value.children[0]->number}, T{value.children[1]->number}};
}

Credits credits(const Value& value);

/// Reports `low` if it is above `high`. `strictly` refuses equality too.
void require_order(const Value& low, const Value& high, bool strictly, Report& report);

/// `{enemy: n}`, in the order written.
std::vector<KindCount> read_counts(const Value& counts, const Source& source);

When read_when(const Value& when, const Source& source);

/// Reports an enemy that has no cost, though `buyer` lists it.
void require_cost(KindId kind, std::string_view buyer, const Source& source);

} // namespace muster::content::resolve
