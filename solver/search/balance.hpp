// Z3's bound on how many can count in an arena, from a balance of each breed: what lives at a leg's last purchase was
// carried over, bought or born of a split, and must have fitted then. The order of events is left out.
//
// Legs that follow one another by successors are taken in order of their room, whatever their real order: all that came
// from the narrower ones fitted the widest of those at the last of their purchases. Cues have the most room of all.
#pragma once

#include "field.hpp"
#include "solver/smt/prover.hpp"

#include <map>
#include <set>

namespace muster::solver {

/// A part of the pack that holds the population down.
struct Restraint {
  enum class By { room, max_alive, credits, hard_cap, cues };
  By by{};
  std::size_t index = 0; ///< of the leg, or the `max_alive` rule

  bool operator==(const Restraint&) const = default;
};

class Balance {
public:
  Balance(Prover& prover, const Arena& arena);

  /// No headcount is above this. It is not below `known`.
  [[nodiscard]] Int upper_bound(Int known) const;

  /// How many of each breed one way of reaching `headcount` buys.
  [[nodiscard]] std::optional<Counts> quota_for(Int headcount) const;

  /// A minimal set of restraints that rule out more than `headcount`. Absent if the balance does not rule it out.
  [[nodiscard]] std::optional<std::vector<Restraint>> restraints_at(Int headcount) const;

private:
  void add_phase(Phase phase);
  void add_leg(std::size_t leg, bool alone);
  void add_cues(Phase phase);
  std::map<BreedId, Term> take_in(const std::set<BreedId>& breeds, const std::string& source);
  void keep_max_alive(const std::vector<std::size_t>& counting_all, Truth buys);
  void restrain(Restraint restraint, Truth truth);
  [[nodiscard]] Term total(const std::function<Int(BreedId)>& weight) const;
  [[nodiscard]] Truth facts_with(const std::vector<Restraint>& restraints) const;

  Prover& prover_;
  const Arena& arena_;
  std::vector<BreedId> breeds_; ///< those that can live outside the boss's family and add to the answer
  std::vector<Term> living_;    ///< for each of those, at the last purchase of the latest leg
  std::vector<Term> bought_;    ///< in all legs
  std::vector<Truth> facts_;
  std::vector<Restraint> restraints_;
  std::vector<Truth> restrained_; ///< for each restraint
  Term headcount_ = -1;
};

} // namespace muster::solver
