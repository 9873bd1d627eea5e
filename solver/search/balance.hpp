// Z3's bound on how many can count in an arena, from a balance of each breed: what lives at a leg's last purchase was
// carried over, bought or born of a split, and must have fitted then. The order of events is left out.
#pragma once

#include "field.hpp"
#include "solver/smt/prover.hpp"

namespace muster::solver {

/// A part of the pack that holds the population down.
struct Restraint {
  enum class By { room, max_alive, credits, hard_cap };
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
  [[nodiscard]] std::optional<Tally> quota_for(Int headcount) const;

  /// A minimal set of restraints that rule out more than `headcount`. Absent if the balance does not rule it out.
  [[nodiscard]] std::optional<std::vector<Restraint>> restraints_at(Int headcount) const;

private:
  void add_leg(std::size_t leg);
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
