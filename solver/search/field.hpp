// The population as a search sees it, and the moves that change it.
//
// It is generous to the host, so that nothing the rules can reach is out of its reach: a member that will be born
// counts from its purchase, one that will not is refunded at once, and whatever cannot add to the answer is retired.
#pragma once

#include "breeds.hpp"
#include "catalogue.hpp"

#include <compare>

namespace muster::solver {

/// One route, made ready for a question about how many can live.
struct Arena {
  const Pack& pack;
  const Breeds& breeds;
  const Route& route;
  std::vector<bool> counted;         ///< for each leg up to the last that matters, whether the question is about it
  std::vector<Catalogue> catalogues; ///< for the same legs
  Millis horizon;                    ///< from here on no offer closes and no income ends, so time is no object
};

/// With a profile, only the legs in which it is active count. With `timed`, the horizon never comes.
Arena arena_of(const Pack& pack, const Breeds& breeds, const Route& route, std::optional<ProfileId> profile,
               bool timed);

struct Field {
  std::size_t leg = 0;
  Counts ordinary; ///< by breed
  Counts boss;
  Counts owed{}; ///< what the cues have yet to release, by call and then breed

  auto operator<=>(const Field&) const = default;
};

/// How soon and how cheaply a field was reached.
struct Clock {
  Millis time; ///< of the last purchase, or the profile's start
  Millis next_birth;
  Credits bank;
  Millis due{};     ///< the earliest next opportunity
  Millis started{}; ///< of a profile with successors
};

struct Moment {
  Field field;
  Clock clock;
};

struct FieldMove {
  enum class Verb { buy, kill, retire, kill_boss, enter_boss, take_exit, release, split_asleep };
  Verb verb{};
  std::size_t index = 0; ///< of a purchase in the leg's catalogue, an exit, a breed, or one that is owed
};

/// Whether the question is about the fight.
bool counts_fight(const Arena& arena);

Moment first_moment(const Arena& arena);

/// Calls `visit` with each move that can be made, and where it leads.
void for_each_move(const Arena& arena, const Moment& from, const std::function<void(FieldMove, Moment)>& visit);

/// Whether all that can follow `b` on this leg can follow `a` as soon.
bool no_worse(const Arena& arena, std::size_t leg, const Clock& a, const Clock& b);

/// When the last member so far is born.
Millis settled_at(const Arena& arena, const Clock& clock);

/// How many count now; -1 in a leg that does not.
Int headcount(const Arena& arena, const Field& field);

/// How many could count with no further purchase.
Int potential(const Arena& arena, const Field& field);

} // namespace muster::solver
