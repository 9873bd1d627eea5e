// Searches for the violations that a pack's own fields can cause. Each gives nothing if it finds none.
#pragma once

#include "verdicts.hpp"

namespace muster::solver {

std::optional<Verdict> cap_overflow(const Model& model);

/// The stage must have a boss.
std::optional<Verdict> entry_overrun(const Model& model, StageId stage);

/// The verdict is `unknown` if an enemy has no reaction window and the search cannot tell whether it is ever born.
std::optional<Verdict> birth_without_window(const Model& model);

} // namespace muster::solver
