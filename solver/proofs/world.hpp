// A world is any moment of any run, as a proof sees it. It holds the kernel's ledger, and beside that a separate
// account of who is really pending and alive. The promises are stated about that account, so a ledger that miscounts
// fails them.
//
// The ledger has one purse. Where several directors run, that is any one of theirs, and the others act on the
// population with purses about which nothing is assumed. To this purse their members, like those of cues and summons,
// cost nothing.
#pragma once

#include "rules/kernel/ticket.hpp"
#include "solver/model/premises.hpp"
#include "solver/smt/term.hpp"

#include <string>
#include <vector>

namespace muster::solver {

using Time = MillisOf<Term>;
using Money = CreditsOf<Term>;

/// How many enemies there are of each shape.
using Census = std::vector<Term>;

/// Any one purchased member, followed from its purchase on. What is proved of it is true of every member.
struct Watched {
  Ticket<Term> ticket;
  Term births;
  Term refunds;
  Term outdated; ///< 1 once a profile has started since its purchase
};

struct World {
  Ledger<Term> ledger;
  Tuning<Term> tuning;
  Time shortest_cadence;

  // What the snapshot's lists really hold.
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

/// A time so early that no cadence or stagger from it reaches time 0.
inline constexpr Int long_ago = -4 * limits::run_time.value;

/// The same figures, as constants for Z3.
Tuning<Term> lifted(const Tuning<Int>& tuning);

Purse<Term> any_purse(const std::string& prefix);

Census any_census(const Shapes& shapes, const std::string& name);

/// A world in which every figure is a variable. `governed_by` ties its tuning to a profile.
World any_world(const Shapes& shapes);

/// The world of `first_snapshot`.
World first_world(const Shapes& shapes);

/// Replaces the active profile's tuning with variables.
void give_any_tuning(World& world, const Pack& pack, const std::string& prefix);

/// What the premises say of any moment: the profile's tuning, which shapes can be pending, the least that those cost,
/// and the most that the profile can have been credited.
Truth governed_by(const Premises& premises, const World& world);

Census operator+(const Census& a, const Census& b);
Census operator-(const Census& a, const Census& b);

/// Pending and living, outside the boss's family.
inline Census ordinary(const World& world) { return world.pending + world.living; }

Truth none_negative(const Census& census);

/// It takes how many of a group carry an exclusion's first label, its second, and both. A pair is two different
/// members, so a lone member with both labels is legal.
inline Truth no_excluded_pair(Term first, Term second, Term both) {
  return first == 0 || second == 0 || (first + second == 2 && both == 1);
}

} // namespace muster::solver
