// The fields that say what living enemies know and do: squads, roles and tactics.
#include "common_shapes.hpp"

namespace muster::content::format {

void state(Fields<Squads>& squads) {
  squads.noun = "`squads`";
  squads.with_default("sight_s", seconds(), "0.25", "How long an enemy's own sight lasts without an observation.")
      .fills<&Squads::sight>("sight_ms");
  squads.with_default("memory_s", seconds(), "6", "How long a sighting is remembered.")
      .fills<&Squads::memory>("memory_ms");
  squads.with_default("report_s", seconds(), "0.5", "The least time between a squad's reports.")
      .fills<&Squads::report>("report_ms");
  squads.with_default("region_m", metres(above_zero), "20", "The size of the region in a squad's assignment.")
      .fills<&Squads::region>("region_mm");
  squads.with_default("refresh_s", seconds(), "5", "The least time between refreshes of that region.")
      .fills<&Squads::refresh>("refresh_ms");
}

void state(Fields<Cooperation>& cooperate) {
  cooperate.noun = "`cooperate`";
  cooperate
      .with_default("join_m", metres(), "15",
                    "An elite joins a squad within this distance. By default, {}, or `leave_m` if that is less.")
      .fills<&Cooperation::join>("join_mm");
  cooperate
      .with_default("leave_m", metres(), "25",
                    "The elite leaves the squad beyond this distance, which is at least `join_m`. By default, {}, or "
                    "`join_m` if that is more.")
      .fills<&Cooperation::leave>("leave_mm");
  cooperate.with_default("dwell_s", seconds(), "3", "The least time between joining and leaving. By default, {}.")
      .fills<&Cooperation::dwell>("dwell_ms");
  cooperate
      .with_default("partners", headcount(0), "1",
                    "The most squads that the elite works with at once. With 0 it always fights alone. By default, {}.")
      .fills<&Cooperation::partners>();
  cooperate.optional("reports_back", flag(), "Whether the elite's sightings reach the squad. By default, `false`.")
      .fills<&Cooperation::reports_back>();
}

void state(Fields<Support>& support) {
  support.noun = "`support`";
  support
      .optional("allies", set_of(Subject::label),
                "The labels of the enemies that it can support. By default, every enemy of another stance.")
      .fills<&Support::allies>()
      .special(Special::allies);
  support.optional("range_m", metres(), "How far its support reaches. By default, the far end of the role's `range_m`.")
      .fills<&Support::range>("range_mm");
  support.with_default("targets", headcount(0), "1", "The most allies at once. By default, {}.")
      .fills<&Support::targets>();
  support.with_default("stacks", headcount(1), "1", "The most supporters of this role on one ally. By default, {}.")
      .fills<&Support::stacks>();
}

void state(Fields<Role>& role) {
  role.noun = "a role";
  role.computed<&Role::name>("name");
  role.optional(
          "stance", word<Stance>(),
          "Whether the enemy closes in, holds a range, or stays with allies. By default, that of the built-in role.")
      .fills<&Role::stance>();
  role.optional("range_m", range(metres()),
                "The distance that the enemy tries to keep. By default, that of the built-in role.")
      .fills<&Role::range>("range_mm");
  role.optional("cooldown_s", seconds(),
                "The least time between two attacks of one enemy. By default, that of the built-in role.")
      .fills<&Role::cooldown>("cooldown_ms");
  role.optional("pursuit_s", seconds(),
                "How long the enemy pursues a player that it no longer sees. By default, that of the built-in role.")
      .fills<&Role::pursuit>("pursuit_ms");
  role.optional("cooperate", object<Cooperation>(), "How an elite of this role works with a nearby squad.")
      .computed<&Role::cooperate>();
  role.optional("support", object<Support>(), "Whom it supports, if its stance is `support`.").fills<&Role::support>();
  role.optional("target", word<Targeting>(),
                "Where it heads, given where it knows a player to be. By default, `direct`.")
      .fills<&Role::target>();
  role.optional(
          "lead_m", metres(),
          "How far ahead of the player an ambusher or a flanker looks. By default, 4 for a flanker and otherwise 8.")
      .fills<&Role::lead>("lead_mm");
  role.with_default("shy_m", metres(), "16", "How near a shy enemy comes before it turns away. By default, {}.")
      .fills<&Role::shy>("shy_mm");
  role.optional("corner_m", position(), "Where it goes when the timetable says scatter, or when it is shy.")
      .fills<&Role::corner>("corner")
      .special(Special::corner);
}

void state(Fields<Skill>& skill) {
  skill.noun = "a skill";
  skill.with_default("decision_s", seconds(above_zero), "0.5", "The time between a squad's decisions. By default, {}.")
      .fills<&Skill::decision>("decision_ms");
  skill.with_default("traps", share(), "0", "The chance of setting a trap at a new contact. By default, {}.")
      .fills<&Skill::traps>("traps_milli");
}

template <class T> static void state_by_meter(Fields<Steps<T>>& by_meter, std::string_view noun, const Shape& rows) {
  by_meter.noun = noun;
  by_meter.required("meter", name_in(Subject::meter), "The meter. Kills may not feed it.")
      .template fills<&Steps<T>::meter>();
  by_meter
      .required("rows", rows, "Rows in rising order of the meter's value. Below the first, the meter has no effect.")
      .template fills<&Steps<T>::rows>();
}

void state(Fields<Steps<DifficultyId>::Row>& row) {
  row.computed<&Steps<DifficultyId>::Row::from>("from");
  row.computed<&Steps<DifficultyId>::Row::value>("difficulty");
}

void state(Fields<Steps<DifficultyId>>& skill_by) {
  state_by_meter(skill_by, "`skill_by`", steps(name_in(Subject::difficulty), "[from, difficulty]"));
}

void state(Fields<Steps<Length>::Row>& row) {
  row.computed<&Steps<Length>::Row::from>("from");
  row.computed<&Steps<Length>::Row::value>("spacing_mm");
}

void state(Fields<Steps<Length>>& spacing_by) {
  state_by_meter(spacing_by, "`spacing_by`", steps(metres(), "[from, metres]"));
}

void state(Fields<Command>& command) {
  command.noun = "`command`";
  command
      .optional("skills", for_each(Subject::difficulty, object<Skill>(), capacity::difficulties),
                "A skill for each difficulty.")
      .computed<&Command::skills>();
  command.optional("skill_by", object<Steps<DifficultyId>>(), "Takes the skill's difficulty from a meter.")
      .fills<&Command::skill_by_meter>();
  command
      .with_default("engage_m", metres(), "40",
                    "A squad that is not offensive engages a known player within this distance.")
      .fills<&Command::engage>("engage_mm");
  command
      .with_default("retreat_ratio", factor(above_zero), "2.5",
                    "A squad retreats from a known force this many times its size, or more.")
      .fills<&Command::retreat_ratio>("retreat_ratio_milli");
  command.with_default("retreat_m", metres(), "30", "How far a retreating squad falls back.")
      .fills<&Command::retreat>("retreat_mm");
  command.with_default("regroup_m", metres(), "30", "A member beyond this from the squad's centre is scattered.")
      .fills<&Command::regroup>("regroup_mm");
  command
      .with_default("scattered", share(), "0.3",
                    "A squad regroups when more than this share of its members is scattered.")
      .fills<&Command::scattered>("scattered_milli");
  command
      .with_default("explore_m", metres(), "40",
                    "The radius around its region that a squad explores. With 0 it stays idle.")
      .fills<&Command::explore>("explore_mm");
  command.with_default("explore_s", seconds(), "15", "How long an exploring squad heads for one point.")
      .fills<&Command::explore_time>("explore_ms");
  command.with_default("bait_from", headcount(1), "10", "The smallest squad that sets a trap.")
      .fills<&Command::bait_from>();
  command
      .with_default("bait_share", share(), "0.1",
                    "The share of the squad that is the bait, which is always at least one member.")
      .fills<&Command::bait_share>("bait_share_milli");
  command.with_default("trap_m", metres(), "30", "How far back the trap is set.").fills<&Command::trap>("trap_mm");
  command.with_default("trap_s", seconds(), "15", "The longest that setting a trap may take, and then baiting.")
      .fills<&Command::trap_time>("trap_ms");
  command.with_default("order_s", seconds(), "10", "How long an order overrides the squad's own judgement.")
      .fills<&Command::order_time>("order_ms");
  command.with_default("spacing_m", metres(), "1.5", "The distance between neighbours in a formation.")
      .fills<&Command::spacing>("spacing_mm");
  command.optional("spacing_by", object<Steps<Length>>(), "Takes the spacing from a meter.")
      .fills<&Command::spacing_by_meter>();
}

void state(Fields<TimetableRow>& row) {
  row.noun = "a row of the timetable";
  row.with_default("from_stage", stage_number(), "1",
                   "The first stage number at which it holds. It rises from row to row.")
      .fills<&TimetableRow::from_stage>();
  row.required("periods_s", list(seconds(), capacity::steps),
               "Scatter and chase in turn, from the stage's start. The chase after them has no end.")
      .fills<&TimetableRow::periods>("periods_ms");
}

void state(Fields<Tactics>& tactics) {
  tactics.noun = "`tactics`";
  tactics.layout = json::Layout::lines;
  tactics
      .optional("timetable", list(object<TimetableRow>(), capacity::steps),
                "When roles with a `corner_m` scatter to it.")
      .fills<&Tactics::timetable>();
  tactics.optional("command", object<Command>(), "Gives each squad one of seven states, and lets the game give orders.")
      .fills<&Tactics::command>();
}

} // namespace muster::content::format
