// Levers: the fields that can hold an answer where it is, each with an edit that loosens it.
#pragma once

#include "answer.hpp"
#include "content/document.hpp"

#include <functional>

namespace muster::solver {

struct Lever {
  /// In the order in which they are tried for a peak.
  enum class Sort {
    max_alive,
    limit,
    hard_cap,
    when,
    successor,
    cue,
    income,
    ceiling,
    start,
    ration,
    cadence,
    size,
    stagger,
    expiry
  };

  Sort sort{};
  content::FieldPath field;
  std::string name;  ///< "`limit` of `explore`"
  std::string cause; ///< a clause that says how it binds
  std::function<void(Pack&)> loosen;
};

/// Those of the population, the arrival, the stage's cues, encounters and summons, and these profiles at its level.
/// With `sooner`, a phase is loosened by ending it sooner, and otherwise later.
std::vector<Lever> levers_of(const content::Document& document, const Setting& setting,
                             const std::vector<ProfileId>& profiles, bool sooner);

} // namespace muster::solver
