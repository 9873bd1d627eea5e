// Checked values, read as the director's quantities.
// Reading goes on after an error, to find the others. A broken value then reads as 0 or is passed over.
#pragma once

#include "roster.hpp"
#include "rules/pack.hpp"

#include <algorithm>
#include <utility>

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

Position position(const Value& value);

template <class T> std::optional<T> number_if(const Value& value) {
  return value.usable() ? std::optional(T{value.number}) : std::nullopt;
}

inline bool is_true(const Value& flag) { return flag.usable() && flag.text == "true"; }

/// Reports `from` unless it is above `before`, which is the same field of the row before, or null.
void require_rise(const Value* before, const Value& from, Report& report);

/// Rows of `[from, value]`. `first` holds below them.
template <class T, class Read>
Steps<T> read_steps(MeterId meter, const Value& rows, T first, Read read, Report& report) {
  Steps<T> steps{meter, {}};
  const Value* before = nullptr;
  for (const Value* row : rows.items()) {
    if (!row->usable()) continue;
    require_rise(std::exchange(before, row->children[0]), *row->children[0], report);
    steps.rows.push_back({number(*row->children[0]), read(*row->children[1])});
  }
  if (steps.rows.empty() || steps.rows.front().from > 0) steps.rows.insert(steps.rows.begin(), {0, first});
  return steps;
}

/// The ids of a list of names, ascending and each once.
template <class Id> std::vector<Id> read_set(Subject subject, const Value& names, const Source& source) {
  std::vector<Id> ids;
  for (const Value* name : names.items()) {
    if (const auto id = source.named<Id>(subject, *name)) ids.push_back(*id);
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

/// Reports `low` if it is above `high`. `strictly` refuses equality too.
void require_order(const Value& low, const Value& high, bool strictly, Report& report);

/// Reports `members` if they add up to more than any cap.
void check_size(const std::vector<KindCount>& members, const Value& owner, Report& report);

/// `{enemy: n}`, in the order written.
std::vector<KindCount> read_counts(const Value& counts, const Source& source);

When read_when(const Value& when, const Source& source);

/// Reports an enemy that has no cost, though `buyer` lists it.
void require_cost(KindId kind, std::string_view buyer, const Source& source);

} // namespace muster::content::resolve
