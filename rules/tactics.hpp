// A pack's opt-in tactics for whole squads.
#pragma once

#include "pacing.hpp"

namespace muster {

struct TimetableRow {
  Int from_stage = 1;
  std::vector<Millis> periods; ///< scatter and chase in turn, from the stage's start; the chase after them has no end
};

enum class SquadState { idle, exploring, engaging, retreating, regrouping, setting_trap, baiting };

/// The host's `order`.
enum class Directive { attack, retreat, regroup };

/// The host's `stance`.
enum class Posture { offensive, defensive, hold_position };

struct Skill {
  Millis decision; ///< between two decisions
  Factor traps;    ///< the chance of setting one at a new contact; at most 1
};

/// Puts each squad that is sent against the party, except the boss's, in one of seven states.
struct Command {
  std::vector<Skill> skills;                         ///< one for each of the pack's difficulties
  std::optional<Steps<DifficultyId>> skill_by_meter; ///< replaces the run's difficulty, except in a row of -1
  Length engage;
  Factor retreat_ratio; ///< of known force to the squad's size; above 0
  Length retreat;       ///< how far
  Length regroup;       ///< a member beyond this from the squad's centre is scattered
  Factor scattered;     ///< the squad regroups when more than this share of it is scattered
  Length explore;       ///< a radius round the squad's region; 0 for none
  Millis explore_time;
  Int bait_from = 1; ///< the smallest squad that sets a trap
  Factor bait_share;
  Length trap;       ///< how far back it is set
  Millis trap_time;  ///< the longest that setting it, and then baiting, may take
  Millis order_time; ///< how long an order overrides the squad's own judgement
  Length spacing;
  std::optional<Steps<Length>> spacing_by_meter; ///< replaces `spacing`
};

struct Tactics {
  std::vector<TimetableRow> timetable; ///< in rising order of stage
  std::optional<Command> command;
};

} // namespace muster
