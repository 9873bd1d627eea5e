// Any question that has a bracket for its answer.
#pragma once

#include "burst.hpp"
#include "cap.hpp"
#include "earliest.hpp"
#include "together.hpp"

namespace muster::solver {

inline Bracket answer(const Model& model, const content::Question& question, const content::Scope& scope) {
  return std::visit([&](const auto& asked) { return ask(model, asked, scope); }, question);
}

} // namespace muster::solver
