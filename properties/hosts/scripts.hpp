// The scripts of the scripted hosts. All players stand at the origin, the first in area 1 and the rest in area 2. Each
// script begins after `play_setup`. A script stays safe when the rules misbehave: the monitors report the fault, or the
// situation goes unreached.
#pragma once

#include "monitored_run.hpp"
#include "setups.hpp"

namespace muster::properties::scripts {

void play_setup(MonitoredRun& run, const Setup& setup);

// These can follow any setup.
void place_and_wait(MonitoredRun& run, const Setup& setup);
void send_stale_inputs(MonitoredRun& run, const Setup& setup);
void hitch_with_a_player_down(MonitoredRun& run, const Setup& setup);
void defeat_boss(MonitoredRun& run, const Setup& setup);
/// Kills all that is bought, until a purchase has had the room of the killed and its `after_purchase` has followed.
void buy_and_kill(MonitoredRun& run, const Setup& setup);

// These need a living boss, with phases or with summons.
void hurry_the_phases(MonitoredRun& run, const Setup& setup);
void summon_early_and_late(MonitoredRun& run, const Setup& setup);

// These need a purchase or a living boss.
void kill_the_first(MonitoredRun& run, const Setup& setup);
void try_attacks(MonitoredRun& run, const Setup& setup);
void exchange_reports(MonitoredRun& run, const Setup& setup);
void leave_sight(MonitoredRun& run, const Setup& setup);
void change_region(MonitoredRun& run, const Setup& setup);

// These need a purchase.
void wipe(MonitoredRun& run, const Setup& setup);
void stall(MonitoredRun& run, const Setup& setup);
void stall_to_the_end(MonitoredRun& run, const Setup& setup);
void place_too_near(MonitoredRun& run, const Setup& setup);
void place_too_far(MonitoredRun& run, const Setup& setup);
void miss_the_footprint(MonitoredRun& run, const Setup& setup);
void enter_boss(MonitoredRun& run, const Setup& setup);
void enter_boss_after_a_birth(MonitoredRun& run, const Setup& setup);
void fill_up(MonitoredRun& run, const Setup& setup);
void enter_boss_at_the_cap(MonitoredRun& run, const Setup& setup);
void favour_one_area(MonitoredRun& run, const Setup& setup);
void miss_the_anchor(MonitoredRun& run, const Setup& setup);

// These need a special setup: `cooperation_setup`, or one of those that buy nothing.
void join_and_leave(MonitoredRun& run, const Setup& setup);
void await_the_moment(MonitoredRun& run, const Setup& setup);

} // namespace muster::properties::scripts
