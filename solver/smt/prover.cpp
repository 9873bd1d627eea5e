#include "prover.hpp"

#include "context.hpp"
#include "watch.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

namespace muster::solver {
namespace {

[[noreturn]] void throw_error(Z3_context context, Z3_error_code code) {
  throw std::runtime_error(std::string("Z3 failed: ") + Z3_get_error_msg(context, code));
}

/// One query, on a fresh simple solver: that is several times quicker than the default one, or than push and pop.
class Query {
public:
  Query(Truth formula, unsigned budget) : solver_(Z3_mk_simple_solver(context_)) {
    Z3_solver_inc_ref(context_, solver_);
    Z3_params params = Z3_mk_params(context_);
    Z3_params_inc_ref(context_, params);
    Z3_params_set_uint(context_, params, Z3_mk_string_symbol(context_, "rlimit"), budget);
    // The simplex-based arithmetic solver. Naming it keeps verdicts from following a change in Z3's default.
    Z3_params_set_uint(context_, params, Z3_mk_string_symbol(context_, "arith.solver"), 2);
    // Z3 would otherwise take Ctrl-C for itself, and only give up this query.
    Z3_params_set_bool(context_, params, Z3_mk_string_symbol(context_, "ctrl_c"), false);
    if (const std::optional<Millis> left = time_left()) {
      const auto timeout = static_cast<unsigned>(std::clamp<Int>(left->value, 1, 1'000'000'000));
      Z3_params_set_uint(context_, params, Z3_mk_string_symbol(context_, "timeout"), timeout);
    }
    Z3_solver_set_params(context_, solver_, params);
    Z3_params_dec_ref(context_, params);
    Z3_solver_assert(context_, solver_, formula.ast);
  }

  ~Query() {
    if (model_ != nullptr) Z3_model_dec_ref(context_, model_);
    Z3_solver_dec_ref(context_, solver_);
  }

  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;

  Answer run() {
    const Z3_lbool result = Z3_solver_check(context_, solver_);
    if (result == Z3_L_UNDEF) return Answer::unknown;
    return result == Z3_L_TRUE ? Answer::sat : Answer::unsat;
  }

  /// After `sat`.
  Z3_ast value_of(Z3_ast term) {
    if (model_ == nullptr) {
      model_ = Z3_solver_get_model(context_, solver_);
      Z3_model_inc_ref(context_, model_);
    }
    Z3_ast value = nullptr;
    if (!Z3_model_eval(context_, model_, term, true, &value)) throw std::runtime_error("Z3 failed to give a value");
    return value;
  }

private:
  Z3_context context_ = present_context();
  Z3_solver solver_;
  Z3_model model_ = nullptr;
};

Z3_context new_context() {
  Z3_config config = Z3_mk_config();
  Z3_context context = Z3_mk_context(config); // this kind keeps every term until it is deleted
  Z3_del_config(config);
  Z3_set_error_handler(context, throw_error);
  return context;
}

} // namespace

Prover::Prover(unsigned budget) : budget_(budget), outer_(std::exchange(present_context(), new_context())) {}

Prover::~Prover() { Z3_del_context(std::exchange(present_context(), outer_)); }

Answer Prover::check(Truth formula) {
  const auto known = answered_.find(formula.ast);
  return known != answered_.end() ? known->second : solve(formula, {}).answer;
}

Solution Prover::solve(Truth formula, const std::vector<Term>& wanted) {
  if (out_of_time()) return {};
  Query query(formula, budget_);
  Solution solution{query.run()};
  answered_[formula.ast] = solution.answer;
  if (solution.answer != Answer::sat) return solution;
  for (const Term& term : wanted) {
    Int value = 0;
    const bool fits = Z3_get_numeral_int64(present_context(), query.value_of(term.ast), &value);
    solution.values.push_back(fits ? value : std::numeric_limits<Int>::max());
  }
  return solution;
}

Int Prover::upper_bound(Truth facts, Term term, Range<Int> range) {
  // The answer is most often at the bottom, or at what a solution has just shown, so those are tried before halving.
  for (bool halve = false; range.min < range.max; halve = !halve) {
    const Int guess = halve ? range.min + (range.max - range.min) / 2 : range.min;
    const Truth beaten = facts && term > guess;
    const auto known = answered_.find(beaten.ast);
    const bool refuted = known != answered_.end() && known->second == Answer::unsat;
    const Solution found = refuted ? Solution{Answer::unsat} : solve(beaten, {term});
    if (found.answer == Answer::unknown && halve) break;
    if (found.answer == Answer::unsat) range.max = guess;
    if (found.answer == Answer::sat) range.min = std::min(found.values.front(), range.max);
  }
  return range.max;
}

std::optional<Truth> Prover::example_of(Truth formula) const {
  Query query(formula, budget_);
  if (query.run() != Answer::sat) return std::nullopt;
  std::vector<Truth> values;
  for (Z3_ast node : nodes_under({formula.ast})) {
    if (kind_of(node) == Z3_OP_UNINTERPRETED)
      values.push_back({Z3_mk_eq(present_context(), node, query.value_of(node))});
  }
  return all(values);
}

std::string Prover::smtlib(Truth formula, const std::string& title, Answer status) {
  const char* word = "unknown";
  if (status != Answer::unknown) word = status == Answer::sat ? "sat" : "unsat";
  return Z3_benchmark_to_smtlib_string(present_context(), title.c_str(), "QF_LIA", word, "", 0, nullptr, formula.ast);
}

} // namespace muster::solver
