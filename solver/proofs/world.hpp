// Any moment of any run, as a proof sees it: the kernel's own ledger, and beside it what is really the case.
// The promises are stated about the second, so that a ledger that miscounts cannot keep them.
#pragma once

#include "rules/kernel/ticket.hpp"
#include "solver/smt/term.hpp"
#include "stock.hpp"

#include <string>
#include <vector>

namespace muster::solver {

using Time = MillisOf<Term>;
using Money = CreditsOf<Term>;

/// How many of each shape.
using Census = std::vector<Term>;

/// Any one purchased member, followed from its purchase on. What holds for it holds for all.
struct Watched {
  Ticket<Term> ticket;
  Term births;
  Term refunds;
  Term outdated; ///< 1 once a profile has started since its purchase
};

struct World {
  Ledger<Term> ledger;
  Tuning<Term> terms;
  Time shortest_cadence;

  // What the lists hold.
  Census pending;
  Census living;
  Census boss;
  Money owed; ///< the cost of the pending

  // Since the profile started.
  Time started_at;
  Money credited; ///< start credits, and the income that fitted under the ceiling
  Money spent;    ///< on members that were born
  Term opportunities;
  Term births;

  Time last_purchase;
  Time last_birth;
  Watched watched;
};

/// Earlier than any cadence or stagger reaches.
inline constexpr Int long_ago = -4 * limits::run_time.value;

struct Model {
  const Pack& pack;
  Shapes shapes;
};

Tuning<Term> lifted(const Tuning<Int>& terms);

Census any_census(const Model& model, const std::string& name);

/// Every figure is a variable. `governed_by` says which profile the terms are from.
World any_world(const Model& model);

/// The world of `first_snapshot`.
World first_world(const Model& model);

/// Replaces the active profile's terms with variables.
void give_any_terms(World& world, const Pack& pack, const std::string& prefix);

/// What is assumed while the stock is active: its terms, what it sells and for how much, and that its income is as its
/// table says.
Truth governed_by(const Stock& stock, const World& world);

Census operator+(const Census& a, const Census& b);
Census operator-(const Census& a, const Census& b);

/// Pending and living, outside the boss's family.
inline Census ordinary(const World& world) { return world.pending + world.living; }

Truth none_negative(const Census& census);

/// From how many of a group carry an exclusion's first label, its second, and both. A pair is two different members,
/// so a lone member with both labels is legal.
inline Truth no_excluded_pair(Term first, Term second, Term both) {
  return first == 0 || second == 0 || (first + second == 2 && both == 1);
}

} // namespace muster::solver
