// The scripts of the directed hosts. All players stand at the origin, the first in area 1 and the rest in area 2.
// Each begins in its plan's setting, just after the planned purchase if there is one. They do nothing unsafe when the
// rules misbehave: the monitors report that, or the situation goes unreached.
#pragma once

#include "plans.hpp"
#include "session.hpp"

namespace muster::properties::steer {

void into_plan(Session& session, const Plan& plan);

// With any plan.
void look_around(Session& session, const Plan& plan);
void send_stale_inputs(Session& session, const Plan& plan);
void hitch_with_a_player_down(Session& session, const Plan& plan);
void defeat_boss(Session& session, const Plan& plan);

// With a purchase, or in a fight.
void kill_the_first(Session& session, const Plan& plan);
void try_attacks(Session& session, const Plan& plan);
void gossip(Session& session, const Plan& plan);
void slip_away(Session& session, const Plan& plan);
void change_region(Session& session, const Plan& plan);

// With a purchase.
void wipe(Session& session, const Plan& plan);
void stall(Session& session, const Plan& plan);
void stall_to_the_end(Session& session, const Plan& plan);
void place_too_near(Session& session, const Plan& plan);
void place_too_far(Session& session, const Plan& plan);
void scatter(Session& session, const Plan& plan);
void enter_boss(Session& session, const Plan& plan);
void enter_boss_after_a_birth(Session& session, const Plan& plan);
void fill_up(Session& session, const Plan& plan);
void enter_boss_at_the_cap(Session& session, const Plan& plan);
void favour_one_area(Session& session, const Plan& plan);
void miss_the_anchor(Session& session, const Plan& plan);

// With a plan of their own.
void join_and_part(Session& session, const Plan& plan);
void await_the_moment(Session& session, const Plan& plan);

} // namespace muster::properties::steer
