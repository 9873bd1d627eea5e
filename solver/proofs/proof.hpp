// A list of obligations, each put to Z3 as it is added.
#pragma once

#include "solver/smt/prover.hpp"

#include <optional>
#include <string>
#include <vector>

namespace muster::solver {

struct Obligation {
  std::string name;
  Truth formula;
  Answer wanted = Answer::unsat; ///< `sat` for the check that a guard can be met
  Answer answer = Answer::unknown;
};

/// After the first obligation that fails, no more are tried.
class Proof {
public:
  explicit Proof(Prover& prover) : prover_(&prover) {}

  void require(std::string name, Truth assumptions, Truth conclusion);

  /// Requires that the assumptions can be met, since anything follows from those that cannot.
  void require_possible(std::string name, Truth assumptions);

  /// Makes this proof depend on another.
  void include(const Proof& lemma);

  /// An empty proof does not hold.
  [[nodiscard]] bool holds() const;

  /// Why the proof does not hold.
  [[nodiscard]] std::string failure() const;

  [[nodiscard]] const std::vector<Obligation>& obligations() const { return obligations_; }
  [[nodiscard]] Prover& prover() const { return *prover_; }

private:
  void add(std::string name, Truth formula, Answer wanted);
  [[nodiscard]] bool failed() const;

  Prover* prover_;
  std::vector<Obligation> obligations_;
};

/// An SMT-LIB file that is `unsat` if the obligation holds. A guard is restated as "this example does not meet it".
std::string smtlib_of(Prover& prover, const Obligation& obligation);

} // namespace muster::solver
