// The commands of a generated host. Each looks at the run as it stands, so it can follow any other command.
#pragma once

#include "generated.hpp"
#include "random.hpp"

#include <algorithm>

namespace muster::properties {

// time.cpp
void pass_a_frame(MonitoredRun& run, Random& random);
void await_opportunity(MonitoredRun& run, Random& random);
void await_deadline(MonitoredRun& run, Random& random);
void await_enemy_deadline(MonitoredRun& run, Random& random);
void hitch(MonitoredRun& run, Random& random);

// placement.cpp
void place(MonitoredRun& run, Random& random);
void misplace(MonitoredRun& run, Random& random);
void neglect_other_areas(MonitoredRun& run, Random& random);
void place_next_group(MonitoredRun& run, Random& random);
void fill_the_cap(MonitoredRun& run, Random& random);

// combat.cpp
void kill(MonitoredRun& run, Random& random);
void kill_many(MonitoredRun& run, Random& random);
void kill_boss_family(MonitoredRun& run, Random& random);
void observe(MonitoredRun& run, Random& random);
void attack(MonitoredRun& run, Random& random);
void play_a_fight(MonitoredRun& run, Random& random);
void kill_an_observer(MonitoredRun& run, Random& random);

// squads.cpp
void move_a_player(MonitoredRun& run, Random& random);
void mix_squads(MonitoredRun& run, Random& random);

// pacing.cpp
bool has_meters(const Pack& pack);
bool has_cues(const Pack& pack);
bool has_command(const Pack& pack);
bool has_pacing(const Pack& pack);
void set_meter(MonitoredRun& run, Random& random);
void feed_meters_with_kills(MonitoredRun& run, Random& random);
void await_pacing(MonitoredRun& run, Random& random);
void visit_a_cue(MonitoredRun& run, Random& random);
void give_orders(MonitoredRun& run, Random& random);

// directing.cpp
/// Whether the pack turns on any addition from ADD-7 on.
bool has_directing(const Pack& pack);
bool has_encounters(const Pack& pack);
bool has_boss_phases(const Pack& pack);
bool has_summons(const Pack& pack);
void visit_an_encounter(MonitoredRun& run, Random& random);
void change_boss_phase(MonitoredRun& run, Random& random);
void summon(MonitoredRun& run, Random& random);
void clear_and_rest(MonitoredRun& run, Random& random);
void await_ration(MonitoredRun& run, Random& random);
void roll_a_series(MonitoredRun& run, Random& random);

// party_and_stage.cpp
void change_party(MonitoredRun& run, Random& random);
void wipe(MonitoredRun& run, Random& random);
void enter_boss(MonitoredRun& run, Random& random);
void change_stage(MonitoredRun& run, Random& random);

// faults.cpp
void repeat_input(MonitoredRun& run, Random& random);
void send_invalid_input(MonitoredRun& run, Random& random);

/// Sends a party and starts the stage, often with a time, party size and stage number at which some `when` changes.
void open_run(MonitoredRun& run, StageId stage, Random& random);

/// One of the directors that have a profile, or else the lead. The reference is valid until the next input is played.
const Director& some_director(const World& world, Random& random);

/// Rolls that give `own` to that director alone.
Rolls rolls_of(DirectorId id, Rolls own);

/// Advances by at least 1 ms. Some advances carry rolls, legal or not.
void advance_to(MonitoredRun& run, Millis time, Random& random);

/// Advances to within a millisecond of one of the moments that are still to come.
void advance_to_one_of(MonitoredRun& run, std::vector<Millis> moments, Random& random);

/// Adds the run times at which the `stage_time` of a `when` opens and closes in the present stage.
void add_stage_time_edges(const World& world, const When& when, std::vector<Millis>& moments);

/// Moves the position along one axis, but not beyond the bounds of the map.
Position moved(Position pos, Int Position::*axis, Int by);

struct CommandKind {
  std::string_view name;
  void (*perform)(MonitoredRun&, Random&);
  std::array<std::size_t, host_styles> weights; ///< by `HostStyle`
  bool (*suits)(const Pack&) = nullptr;         ///< the command is skipped on other packs; null for every pack
};

// The weights are for the styles mixed, placing, stalling, killing, observing, moving and boss_rushing.
// clang-format off
inline constexpr auto command_kinds = std::to_array<CommandKind>({
    {"pass_a_frame",           pass_a_frame,           { 8,  4,  6,  6, 14,  4,  2}},
    {"await_opportunity",      await_opportunity,      {10,  6, 16, 10,  2, 12,  8}},
    {"await_deadline",         await_deadline,         { 8,  2, 12,  4, 14,  4,  2}},
    {"hitch",                  hitch,                  { 3,  3,  5,  2,  1,  3,  1}},
    {"place",                  place,                  { 8,  4,  3, 10,  3,  6,  4}},
    {"misplace",               misplace,               { 5,  1, 12,  1,  0,  8,  0}},
    {"neglect_other_areas",    neglect_other_areas,    { 0,  0,  1,  0,  0,  2,  0}},
    {"place_next_group",       place_next_group,       { 6, 12,  1,  8,  4,  8, 12}},
    {"fill_the_cap",           fill_the_cap,           { 1,  3,  0,  1,  0,  0,  1}},
    {"kill",                   kill,                   { 6,  4,  1, 14,  2,  2,  2}},
    {"kill_many",              kill_many,              { 1,  1,  0,  2,  0,  4,  1}},
    {"kill_boss_family",       kill_boss_family,       { 2,  1,  1,  3,  1,  1,  2}},
    {"observe",                observe,                { 4,  0,  0,  1, 12,  0,  0}},
    {"attack",                 attack,                 { 4,  0,  0,  1, 16,  0,  0}},
    {"play_a_fight",           play_a_fight,           { 1,  0,  0,  1,  8,  0,  0}},
    {"kill_an_observer",       kill_an_observer,       { 1,  0,  0,  1,  3,  0,  0}},
    {"move_a_player",          move_a_player,          { 1,  0,  0,  0,  3,  1,  0}},
    {"mix_squads",             mix_squads,             { 1,  1,  0,  0,  4,  0,  0}},
    {"change_party",           change_party,           { 4,  1,  3,  2,  3,  6,  1}},
    {"wipe",                   wipe,                   { 1,  0,  2,  1,  1,  1,  1}},
    {"enter_boss",             enter_boss,             { 1,  1,  1,  1,  0,  0,  6}},
    {"change_stage",           change_stage,           { 1,  0,  1,  1,  0,  0,  3}},
    {"repeat_input",           repeat_input,           { 4,  1,  4,  4,  1,  1,  2}},
    {"send_invalid_input",     send_invalid_input,     { 2,  0,  1,  1,  1,  1,  1}},
    {"set_meter",              set_meter,              { 4,  2,  2,  2,  2,  6,  2}, has_meters},
    {"feed_meters_with_kills", feed_meters_with_kills, { 1,  0,  0,  1,  0,  0,  0}, has_meters},
    {"await_pacing",           await_pacing,           { 6,  3,  6,  3,  3,  6,  4}, has_pacing},
    {"visit_a_cue",            visit_a_cue,            { 2,  1,  1,  1,  2,  4,  1}, has_cues},
    {"give_orders",            give_orders,            { 2,  1,  1,  0,  6,  1,  0}, has_command},
    {"visit_an_encounter",     visit_an_encounter,     { 4,  3,  4,  2,  1,  4,  4}, has_encounters},
    {"change_boss_phase",      change_boss_phase,      { 2,  2,  1,  1,  1,  1,  6}, has_boss_phases},
    {"summon",                 summon,                 { 4,  4,  3,  3,  2,  2,  6}, has_summons},
    {"clear_and_rest",         clear_and_rest,         { 2,  1,  0,  4,  0,  1,  1}},
    {"await_ration",           await_ration,           { 3,  2,  4,  2,  0,  2,  1}},
    {"roll_a_series",          roll_a_series,          { 2,  2,  2,  1,  0,  1,  1}},
});
// clang-format on

/// The commands from this one on are for the additions from ADD-7 on. A pack without those has hosts without them.
inline constexpr std::size_t first_directing_command =
    index_of(std::ranges::find(command_kinds, "visit_an_encounter", &CommandKind::name) - command_kinds.begin());

} // namespace muster::properties
