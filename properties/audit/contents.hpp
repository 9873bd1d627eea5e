// What kinds of line a run's log holds, and so what it leaves out.
#pragma once

#include "engine/trace/log.hpp"
#include "findings.hpp"

#include <bitset>

namespace muster::audit {

struct Contents {
  std::bitset<std::variant_size_v<Action>> inputs;
  std::bitset<std::variant_size_v<Event>> events;
  std::string lack; ///< the first thing that a port's trace must have, and a line has not

  // Whether some line has these.
  bool member_birth = false; ///< of a member, and not of a boss or a descendant
  bool position = false;     ///< of a birth
  bool ready_at = false;
  bool bank = false;
  bool other_director = false;
  bool boss = false;
  bool quiet_advance = false; ///< one with no event

  // Signs that lines are left out.
  bool untimed = false;      ///< a purchase or a birth has no `t`
  Int clock_jumps = 0;       ///< lines whose `t` is ahead of the advances
  bool before_party = false; ///< an opportunity or a birth comes before any `party`
  bool before_stage = false;
  bool misses_skip = false; ///< an opportunity that may have bought nothing is missing
  Int sightings_told = 0;   ///< lines that show an enemy to have seen a player

  Int deaths_unborn = 0;

  Millis now;

  template <class T> [[nodiscard]] bool has() const {
    if constexpr (std::is_constructible_v<Event, T>) {
      return events[Event(T{}).index()];
    } else {
      return inputs[Action(T{}).index()];
    }
  }
};

/// `told` is what `EventJudge::watch` made of the line.
void note_line(Contents& contents, const engine::Logged& logged, const engine::Line& told, Millis leeway);

Needs held_by(const Contents& contents, const Pack& pack);

/// Whether births show that placement requests or their answers are left out.
bool lacks_handshake(const Contents& contents);

/// The first other thing that the log shows itself to leave out, and that the monitors need, such as "`party`". Empty
/// if there is none. `loose_ends` is the roster's.
std::string first_omission(const Contents& contents, Needs loose_ends);

} // namespace muster::audit
