#include "term.hpp"

#include "context.hpp"

#include <array>
#include <limits>
#include <unordered_set>

namespace muster::solver {
namespace {

using Nary = Z3_ast (*)(Z3_context, unsigned, const Z3_ast*);

Term term_of(Z3_ast ast) {
  Term term;
  term.ast = ast;
  return term;
}

Z3_ast binary(Nary make, Z3_ast a, Z3_ast b) { return make(present_context(), 2, std::array{a, b}.data()); }

/// Other solvers reject an operator with fewer than two operands.
template <class T> Z3_ast nary(Nary make, const std::vector<T>& operands, T neutral) {
  if (operands.size() < 2) return operands.empty() ? neutral.ast : operands.front().ast;
  std::vector<Z3_ast> asts;
  asts.reserve(operands.size());
  for (const T& operand : operands) asts.push_back(operand.ast);
  return make(present_context(), static_cast<unsigned>(asts.size()), asts.data());
}

} // namespace

Z3_context& present_context() {
  thread_local Z3_context context = nullptr;
  return context;
}

std::vector<Z3_ast> nodes_under(std::vector<Z3_ast> roots) {
  Z3_context context = present_context();
  std::unordered_set<Z3_ast> seen;
  std::vector<Z3_ast> nodes;
  while (!roots.empty()) {
    Z3_ast node = roots.back();
    roots.pop_back();
    if (!seen.insert(node).second) continue;
    nodes.push_back(node);
    Z3_app app = Z3_to_app(context, node);
    for (unsigned i = 0; i < Z3_get_app_num_args(context, app); ++i) roots.push_back(Z3_get_app_arg(context, app, i));
  }
  return nodes;
}

Z3_decl_kind kind_of(Z3_ast node) {
  Z3_context context = present_context();
  return Z3_get_decl_kind(context, Z3_get_app_decl(context, Z3_to_app(context, node)));
}

Term::Term(Int constant) : ast(Z3_mk_int64(present_context(), constant, Z3_mk_int_sort(present_context()))) {}

Term variable(const std::string& name) {
  Z3_context context = present_context();
  return term_of(Z3_mk_const(context, Z3_mk_string_symbol(context, name.c_str()), Z3_mk_int_sort(context)));
}

Truth truth(bool value) { return {value ? Z3_mk_true(present_context()) : Z3_mk_false(present_context())}; }

Term operator+(Term a, Term b) { return term_of(binary(Z3_mk_add, a.ast, b.ast)); }
Term operator-(Term a, Term b) { return term_of(binary(Z3_mk_sub, a.ast, b.ast)); }
Term operator*(Term a, Int constant) { return term_of(binary(Z3_mk_mul, Term(constant).ast, a.ast)); }

Term select(Truth condition, Term then, Term otherwise) {
  return term_of(Z3_mk_ite(present_context(), condition.ast, then.ast, otherwise.ast));
}

Truth operator==(Term a, Term b) { return {Z3_mk_eq(present_context(), a.ast, b.ast)}; }
Truth operator!=(Term a, Term b) { return !(a == b); }
Truth operator<(Term a, Term b) { return {Z3_mk_lt(present_context(), a.ast, b.ast)}; }
Truth operator<=(Term a, Term b) { return {Z3_mk_le(present_context(), a.ast, b.ast)}; }
Truth operator>(Term a, Term b) { return b < a; }
Truth operator>=(Term a, Term b) { return b <= a; }

Truth operator!(Truth a) { return {Z3_mk_not(present_context(), a.ast)}; }
Truth operator&&(Truth a, Truth b) { return {binary(Z3_mk_and, a.ast, b.ast)}; }
Truth operator||(Truth a, Truth b) { return {binary(Z3_mk_or, a.ast, b.ast)}; }
Truth implies(Truth a, Truth b) { return {Z3_mk_implies(present_context(), a.ast, b.ast)}; }

Term sum(const std::vector<Term>& terms) { return term_of(nary(Z3_mk_add, terms, Term(0))); }
Truth all(const std::vector<Truth>& truths) { return {nary(Z3_mk_and, truths, truth(true))}; }
Truth any(const std::vector<Truth>& truths) { return {nary(Z3_mk_or, truths, truth(false))}; }

Term weighted_sum(const std::vector<Term>& terms, const std::vector<Int>& weights) {
  std::vector<Term> products;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    if (weights[i] != 0) products.push_back(weights[i] == 1 ? terms[i] : terms[i] * weights[i]);
  }
  return sum(products);
}

Truth within(Term term, Range<Int> range) {
  return range.min == range.max ? term == range.min : term >= range.min && term <= range.max;
}

Truth fits_64_bits(const std::vector<Term>& terms, Truth guard) {
  constexpr Range<Int> representable{std::numeric_limits<Int>::min(), std::numeric_limits<Int>::max()};
  std::vector<Z3_ast> roots{guard.ast};
  for (const Term& term : terms) roots.push_back(term.ast);
  std::vector<Truth> bounds;
  for (Z3_ast node : nodes_under(roots)) {
    const Z3_decl_kind kind = kind_of(node);
    if (kind == Z3_OP_ADD || kind == Z3_OP_SUB || kind == Z3_OP_MUL)
      bounds.push_back(within(term_of(node), representable));
  }
  return all(bounds);
}

} // namespace muster::solver
