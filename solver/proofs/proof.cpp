#include "proof.hpp"

#include <fmt/format.h>

namespace muster::solver {

void Proof::require(std::string name, Truth assumptions, Truth conclusion) {
  add(std::move(name), assumptions && !conclusion, Answer::unsat);
}

void Proof::require_possible(std::string name, Truth assumptions) {
  add(std::move(name) + ".possible", assumptions, Answer::sat);
}

void Proof::include(const Proof& lemma) {
  if (!failed()) obligations_.insert(obligations_.end(), lemma.obligations_.begin(), lemma.obligations_.end());
}

void Proof::add(std::string name, Truth formula, Answer wanted) {
  if (!failed()) obligations_.push_back({std::move(name), formula, wanted, prover_->check(formula)});
}

bool Proof::failed() const { return !obligations_.empty() && obligations_.back().answer != obligations_.back().wanted; }

bool Proof::holds() const { return !obligations_.empty() && !failed(); }

std::string Proof::failure() const {
  if (obligations_.empty()) return "there was nothing to prove";
  const Obligation& last = obligations_.back();
  if (last.answer == Answer::unknown) return fmt::format("Z3 ran out of budget on `{}`", last.name);
  if (last.wanted == Answer::sat) return fmt::format("the proof would be empty: `{}` fails", last.name);
  return fmt::format("the obligation `{}` does not hold", last.name);
}

std::string smtlib_of(Prover& prover, const Obligation& obligation) {
  if (obligation.wanted == Answer::unsat) return prover.smtlib(obligation.formula, obligation.name, obligation.answer);
  const std::optional<Truth> example = prover.example_of(obligation.formula);
  return prover.smtlib(example.value_or(truth(true)) && !obligation.formula, obligation.name,
                       example ? Answer::unsat : Answer::unknown);
}

} // namespace muster::solver
