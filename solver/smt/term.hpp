// Z3 terms, as a number type for the kernel. They belong to the thread's present `Prover`, and die with it.
// Z3's own C++ class will not do: a false one tests true in an `if`, and it narrows 64-bit constants.
#pragma once

#include "rules/kernel/number.hpp"

#include <string>
#include <vector>

struct _Z3_ast;

namespace muster::solver {

struct Truth {
  _Z3_ast* ast = nullptr;
};

/// An unbounded integer.
struct Term {
  Term(Int constant = 0);

  _Z3_ast* ast = nullptr;
};

/// The same name gives the same variable.
Term variable(const std::string& name);
Truth truth(bool value);

Term operator+(Term a, Term b);
Term operator-(Term a, Term b);
Term operator*(Term a, Int constant);
Term select(Truth condition, Term then, Term otherwise);

Truth operator==(Term a, Term b);
Truth operator!=(Term a, Term b);
Truth operator<(Term a, Term b);
Truth operator<=(Term a, Term b);
Truth operator>(Term a, Term b);
Truth operator>=(Term a, Term b);

Truth operator!(Truth a);
Truth operator&&(Truth a, Truth b);
Truth operator||(Truth a, Truth b);
Truth implies(Truth a, Truth b);

// One node each, however long the list; chained operators take gigabytes on a large pack.
Term sum(const std::vector<Term>& terms);
Truth all(const std::vector<Truth>& truths);
Truth any(const std::vector<Truth>& truths);

/// The sum of `terms[i] * weights[i]`.
Term weighted_sum(const std::vector<Term>& terms, const std::vector<Int>& weights);

Truth within(Term term, Range<Int> range);

template <class Unit> Truth within(Term term, Range<Quantity<Unit>> range) {
  return within(term, Range<Int>{range.min.value, range.max.value});
}

/// That every sum, difference and product inside these fits 64 bits, in both arms of each `select`.
Truth fits_64_bits(const std::vector<Term>& terms, Truth guard);

static_assert(Number<Term>);

} // namespace muster::solver
