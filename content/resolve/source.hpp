// The checked values of a pack, and the checks that several parts of it share.
// Reading goes on after an error, to find the other errors. A broken value then reads as 0, or is skipped.
#pragma once

#include "names.hpp"
#include "rules/pack.hpp"

namespace muster::content::resolve {

struct Source {
  const Value& root;
  const NameTables& names;
  validate::Validation& validation;
  Report& report = validation.report;

  template <class Id> [[nodiscard]] Id id(Subject subject, std::string_view name) const {
    return static_cast<Id>(names[subject].rows.at(name));
  }

  /// The id of the name, unless the value is absent or broken.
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

/// Reports `low` if it is above `high`. `strictly` refuses equality too.
void require_order(const Value& low, const Value& high, bool strictly, Report& report);

/// Reports the `members` of `owner` if they add up to more than any cap.
void check_size(const std::vector<KindCount>& members, const Value& owner, Report& report);

/// Reports each row of a step table that does not start above the row before.
void require_rising(const Value& rows, Report& report);

/// Checks a step table, and makes it start from 0. `below` is the value below the first written row.
template <class T> void finish_steps(Steps<T>& steps, const Value& rows, T below, Report& report) {
  require_rising(rows, report);
  if (steps.rows.empty() || steps.rows.front().from > 0) steps.rows.insert(steps.rows.begin(), {0, below});
}

} // namespace muster::content::resolve
