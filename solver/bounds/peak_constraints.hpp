// Z3's bound on a peak, from linear constraints on how many of each class are bought, killed and left alive.
//
// Whoever is there at a phase's last purchase was carried over, bought, or born of a split, and all of them fitted the
// phase's room then. After that only splits can add to them. The order of events is left out, which can only allow
// more.
//
// The phases, directors and summons of one part of the stage are taken in order of their room, whatever their real
// order. That is safe because all that came from the narrower ones fitted the widest of them, at the last of their
// purchases. Cues have the most room of all, and so come last.
#pragma once

#include "peak_problem.hpp"
#include "solver/smt/prover.hpp"

#include <map>
#include <set>

namespace muster::solver {

class PeakConstraints {
public:
  PeakConstraints(Prover& prover, const PeakProblem& problem);

  /// No headcount is above the result. `known` is a headcount that some stage reaches: no lower bound is looked for.
  [[nodiscard]] Int upper_bound(Int known) const;

  /// How many of each class one way of reaching `headcount` buys.
  [[nodiscard]] std::optional<Counts> quota_for(Int headcount) const;

private:
  struct Source {
    std::size_t supplier = 0;
    Int room = 0;          ///< for the members that are kept, and all who are there already
    bool restarts = false; ///< what one start can bring is no bound
  };

  void add_part(StagePart part);
  void add_supplier(const Source& source, StagePart part, bool alone);
  void add_cues(StagePart part);
  std::map<ClassId, Term> take_in(const std::set<ClassId>& classes, const std::string& source);
  void keep_max_alive(const std::vector<std::size_t>& counting_all, Truth buys);
  [[nodiscard]] Term total(const std::function<Int(ClassId)>& weight) const;

  Prover& prover_;
  const PeakProblem& problem_;
  std::vector<ClassId> classes_; ///< those that can live outside the boss's family and add to the answer
  std::vector<Term> living_;     ///< for each of those, at the last purchase of the latest phase
  std::vector<Term> bought_;     ///< in all phases
  std::vector<Truth> facts_;
  Term headcount_ = -1;
};

} // namespace muster::solver
