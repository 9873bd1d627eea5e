// The fields that say what the living are and do: bodies, roles, squads and tactics.
#include "vocabulary.hpp"

namespace muster::content::format {
namespace {

Shape by_meter(std::string_view noun, Shape rows) {
  return record(noun,
                {required("meter", name_of(Subject::meter), "The meter. Kills may not feed it."),
                 required("rows", std::move(rows),
                          "Rows in rising order of the meter's value. Below the first, the meter has no effect.")});
}

Shape command() {
  const Shape skill = record(
      "a skill", {optional("decision_s", seconds(above_zero), "The time between a squad's decisions. By default, 0.5."),
                  optional("traps", share(), "The chance of setting a trap at a new contact. By default, 0.")});
  return record(
      "`command`",
      {optional("skills", shape(Map{{Subject::difficulty}, skill, {0, capacity::difficulties}}),
                "A skill for each difficulty."),
       optional("skill_by", by_meter("`skill_by`", steps(name_of(Subject::difficulty), "[from, difficulty]")),
                "Takes the skill's difficulty from a meter."),
       preset("engage_m", metres(), "40", "A squad that is not offensive engages a known player within this distance."),
       preset("retreat_ratio", factor(above_zero), "2.5",
              "It retreats from a known force this many times its size, or more."),
       preset("retreat_m", metres(), "30", "How far it falls back."),
       preset("regroup_m", metres(), "30", "A member beyond this from the squad's centre is scattered."),
       preset("scattered", share(), "0.3", "It regroups when more than this share of it is scattered."),
       preset("explore_m", metres(), "40", "The radius round its region that it explores. With 0 it stays idle."),
       preset("explore_s", seconds(), "15", "How long it heads for one point."),
       preset("bait_from", bodies(1), "10", "The smallest squad that sets a trap."),
       preset("bait_share", share(), "0.1", "The share of it that is the bait, and at least one."),
       preset("trap_m", metres(), "30", "How far back the trap is set."),
       preset("trap_s", seconds(), "15", "The longest that setting a trap may take, and then baiting."),
       preset("order_s", seconds(), "10", "How long an order overrides its own judgement."),
       preset("spacing_m", metres(), "1.5", "The distance between neighbours in a formation."),
       optional("spacing_by", by_meter("`spacing_by`", steps(metres(), "[from, metres]")),
                "Takes the spacing from a meter.")});
}

} // namespace

Shape squads() {
  return record("`squads`",
                {preset("sight_s", seconds(), "0.25", "How long an enemy's own sight lasts without an observation."),
                 preset("memory_s", seconds(), "6", "How long a sighting is remembered."),
                 preset("report_s", seconds(), "0.5", "The least time between a squad's reports."),
                 preset("region_m", metres(above_zero), "20", "The size of the region in a squad's assignment."),
                 preset("refresh_s", seconds(), "5", "The least time between refreshes of that region.")});
}

Shape body() {
  constexpr Int largest = 100'000;
  return record(
      "a body",
      {optional("radius_m", decimal(above_zero, largest), "By default, 0.4."),
       optional("height_m", decimal(above_zero, largest), "By default, 1.8."),
       optional("climb_m", decimal(0, largest), "The highest step that it can take. By default, 0.5."),
       optional("slope_deg", whole(1, 89), "The steepest ground that it can walk. By default, 45."),
       optional("flying", flag(), "Whether it flies. By default, not."),
       optional("speed_m_per_s", decimal(0, largest), "How fast it moves in a simulated match. By default, 4.5.")});
}

Shape role() {
  const Shape cooperation =
      record("`cooperate`",
             {optional("join_m", metres(), "An elite joins a pack within this distance. By default, 15."),
              optional("leave_m", metres(), "It leaves beyond this one. By default, 25 or `join_m` if that is more."),
              optional("dwell_s", seconds(), "The least time between joining and leaving. By default, 3."),
              optional("partners", bodies(0), "The most packs at once. By default, 1; with 0 it fights alone."),
              optional("reports_back", flag(), "Whether its sightings reach the pack. By default, not.")});
  const Shape support = record(
      "`support`",
      {optional("allies", list(label()),
                "The labels of those it can support. By default, every enemy of another stance."),
       optional("range_m", metres(), "How far its support reaches. By default, the far end of the role's `range_m`."),
       optional("targets", bodies(0), "The most allies at once. By default, 1."),
       optional("stacks", bodies(1), "The most supporters of this role on one ally. By default, 1.")});
  return record(
      "a role",
      {optional("stance", word<Stance>(), "Whether it closes in, holds a range, or stays with allies."),
       optional("range_m", range(metres()), "The distance it tries to keep."),
       optional("cooldown_s", seconds(), "The least time between two attacks of one enemy."),
       optional("pursuit_s", seconds(), "How long it pursues a player it no longer sees."),
       optional("cooperate", cooperation, "How an elite of this role works with a nearby pack."),
       optional("support", support, "Whom it supports, if its stance is `support`."),
       optional("target", word<Targeting>(),
                "Where it heads, given where it knows a player to be. By default, direct."),
       optional("lead_m", metres(), "How far ahead of the player an ambusher or a flanker looks. By default, 8 and 4."),
       optional("shy_m", metres(), "How near a shy one comes before it turns away. By default, 16."),
       optional("corner_m", position(), "Where it goes when the timetable says scatter, or when it is shy.")});
}

Shape tactics() {
  const Shape row =
      record("a row of the timetable",
             {preset("from_stage", stage_number(), "1", "The first stage number at which it holds."),
              required("periods_s", list(seconds(), capacity::steps),
                       "Scatter and chase in turn, from the stage's start. The chase after them has no end.")});
  return record(
      "`tactics`",
      {optional("timetable", list(row, capacity::steps), "When roles with a `corner_m` scatter to it."),
       optional("command", command(), "Gives each squad one of seven states, and lets the game give orders.")});
}

} // namespace muster::content::format
