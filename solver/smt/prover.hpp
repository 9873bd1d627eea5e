// Puts questions to Z3. The budget counts Z3's own steps, not seconds, so a verdict is the same on every machine.
#pragma once

#include "term.hpp"

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

struct _Z3_context;

namespace muster::solver {

enum class Answer { sat, unsat, unknown };

struct Solution {
  Answer answer = Answer::unknown;
  std::vector<Int> values; ///< of the terms asked for, if `sat`
};

/// Z3 steps for one query. Steps, not seconds, so that a verdict is the same on every machine.
inline constexpr unsigned default_budget = 10'000'000;

/// While it lives, this thread's terms are made in its context.
class Prover {
public:
  explicit Prover(unsigned budget = default_budget);
  ~Prover();
  Prover(const Prover&) = delete;
  Prover& operator=(const Prover&) = delete;

  Answer check(Truth formula);
  Solution solve(Truth formula, const std::vector<Term>& wanted);

  /// The least value in `range` that `term` provably cannot exceed under `facts`, or else `range.max`.
  Int upper_bound(Truth facts, Term term, Range<Int> range);

  /// That each variable of `formula` has its value in one solution. Absent if Z3 finds none.
  std::optional<Truth> example_of(Truth formula) const;

  /// A whole SMT-LIB file. Printing disturbs Z3's later choices, so do it after the last query.
  std::string smtlib(Truth formula, const std::string& title, Answer status);

private:
  unsigned budget_;
  _Z3_context* outer_;
  std::unordered_map<_Z3_ast*, Answer> answered_; ///< Z3 makes equal formulas the same node
};

} // namespace muster::solver
