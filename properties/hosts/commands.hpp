// What a generated host can do. A command is read against the run as it stands, so it never lacks a meaning.
#pragma once

#include "dice.hpp"
#include "session.hpp"

namespace muster::properties {

// time.cpp
void pass_a_frame(Session& session, Dice& dice);
void await_opportunity(Session& session, Dice& dice);
void await_deadline(Session& session, Dice& dice);
void await_enemy_deadline(Session& session, Dice& dice);
void hitch(Session& session, Dice& dice);

// placement.cpp
void place(Session& session, Dice& dice);
void misplace(Session& session, Dice& dice);
void play_favourites(Session& session, Dice& dice);
void serve(Session& session, Dice& dice);
void crowd(Session& session, Dice& dice);

// combat.cpp
void kill(Session& session, Dice& dice);
void massacre(Session& session, Dice& dice);
void strike_boss(Session& session, Dice& dice);
void observe(Session& session, Dice& dice);
void attack(Session& session, Dice& dice);
void skirmish(Session& session, Dice& dice);
void silence_a_witness(Session& session, Dice& dice);

// squads.cpp
void stroll(Session& session, Dice& dice);
void mingle(Session& session, Dice& dice);

// pacing.cpp
bool has_meters(const Pack& pack);
bool has_cues(const Pack& pack);
bool has_command(const Pack& pack);
bool has_pacing(const Pack& pack);
void set_meter(Session& session, Dice& dice);
void stoke(Session& session, Dice& dice);
void await_pacing(Session& session, Dice& dice);
void visit_a_cue(Session& session, Dice& dice);
void give_orders(Session& session, Dice& dice);

// campaign.cpp
void change_party(Session& session, Dice& dice);
void wipe(Session& session, Dice& dice);
void enter_boss(Session& session, Dice& dice);
void change_stage(Session& session, Dice& dice);

// faults.cpp
void repeat_input(Session& session, Dice& dice);
void send_nonsense(Session& session, Dice& dice);

/// A party, and then the stage, at a time and under a number where something in its profiles changes.
void open_run(Session& session, StageId stage, Dice& dice);

/// Advances by at least 1 ms. Some advances carry rolls, legal or not.
void advance_to(Session& session, Millis time, Dice& dice);

/// To within a millisecond of one of those that are still to come.
void advance_to_one_of(Session& session, std::vector<Millis> moments, Dice& dice);

/// It stays in bounds.
Position moved(Position pos, Int Position::*axis, Int by);

std::vector<Player> players_of(const World& world);

/// The ways in which a host can lean. An even mix of everything would seldom fill the cap, or leave a queue to expire.
inline constexpr std::size_t tempers = 7;

struct Verb {
  void (*perform)(Session&, Dice&);
  std::array<std::size_t, tempers> weights; ///< by temper
  bool (*suits)(const Pack&) = nullptr;     ///< null: every pack
};

// clang-format off
inline constexpr std::array verbs{
    //                      mixed diligent stalling violent watchful restless hasty
    Verb{pass_a_frame,      {8,    4,       6,       6,      14,      4,       2}},
    Verb{await_opportunity, {10,   6,       16,      10,     2,       12,      8}},
    Verb{await_deadline,    {8,    2,       12,      4,      14,      4,       2}},
    Verb{hitch,             {3,    3,       5,       2,      1,       3,       1}},
    Verb{place,             {8,    4,       3,       10,     3,       6,       4}},
    Verb{misplace,          {5,    1,       12,      1,      0,       8,       0}},
    Verb{play_favourites,   {0,    0,       1,       0,      0,       2,       0}},
    Verb{serve,             {6,    12,      1,       8,      4,       8,       12}},
    Verb{crowd,             {1,    3,       0,       1,      0,       0,       1}},
    Verb{kill,              {6,    4,       1,       14,     2,       2,       2}},
    Verb{massacre,          {1,    1,       0,       2,      0,       4,       1}},
    Verb{strike_boss,       {2,    1,       1,       3,      1,       1,       2}},
    Verb{observe,           {4,    0,       0,       1,      12,      0,       0}},
    Verb{attack,            {4,    0,       0,       1,      16,      0,       0}},
    Verb{skirmish,          {1,    0,       0,       1,      8,       0,       0}},
    Verb{silence_a_witness, {1,    0,       0,       1,      3,       0,       0}},
    Verb{stroll,            {1,    0,       0,       0,      3,       1,       0}},
    Verb{mingle,            {1,    1,       0,       0,      4,       0,       0}},
    Verb{change_party,      {4,    1,       3,       2,      3,       6,       1}},
    Verb{wipe,              {1,    0,       2,       1,      1,       1,       1}},
    Verb{enter_boss,        {1,    1,       1,       1,      0,       0,       6}},
    Verb{change_stage,      {1,    0,       1,       1,      0,       0,       3}},
    Verb{repeat_input,      {4,    1,       4,       4,      1,       1,       2}},
    Verb{send_nonsense,     {2,    0,       1,       1,      1,       1,       1}},
    Verb{set_meter,         {4,    2,       2,       2,      2,       6,       2}, has_meters},
    Verb{stoke,             {1,    0,       0,       1,      0,       0,       0}, has_meters},
    Verb{await_pacing,      {6,    3,       6,       3,      3,       6,       4}, has_pacing},
    Verb{visit_a_cue,       {2,    1,       1,       1,      2,       4,       1}, has_cues},
    Verb{give_orders,       {2,    1,       1,       0,      6,       1,       0}, has_command},
};
// clang-format on

struct Deed {
  std::size_t verb = 0;     ///< into `verbs`
  std::uint64_t detail = 0; ///< seeds its dice
};

} // namespace muster::properties
