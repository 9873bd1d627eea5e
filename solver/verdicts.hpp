// The solver's part of a pack's card.
#pragma once

#include "model/model.hpp"
#include "questions/answer.hpp"
#include "rules/guarantee.hpp"
#include "smt/prover.hpp"

#include <string>
#include <vector>

namespace muster::solver {

enum class Outcome {
  proved,   ///< Z3 refuted every obligation, and every guard can be met
  violated, ///< a trace from the start breaks the promise in the real rules
  unknown,
};

struct Verdict {
  Guarantee guarantee{};
  Outcome outcome = Outcome::unknown;
  Int obligations = 0;
  std::string problem{}; ///< what the witness shows, or why there is no proof
  Advice advice{};
  std::optional<engine::Script> witness{};
};

struct SmtFile {
  std::string name; ///< letters, digits, `.` and `-`
  std::string text;
};

struct ProofOptions {
  bool export_smtlib = false;
  unsigned budget = default_budget;
};

struct Proofs {
  /// One for each guarantee that has a proof, and one for any other that the pack's own fields break.
  std::vector<Verdict> verdicts;
  std::vector<SmtFile> files;
};

Proofs prove_pack(const Model& model, const ProofOptions& options);

} // namespace muster::solver
