// Roles, bodies and tactics in the compiled form.
#include "values.hpp"

namespace muster::content::compiled {
namespace {

void write_command(Writer& out, const Command& command) {
  write_rows(out.key("skills"), Layout::one_line, command.skills, [&](const Skill& skill) {
    write(out.key("decision_ms"), skill.decision);
    write(out.key("traps_milli"), skill.traps);
  });
  write_if(out.key("skill_by"), command.skill_by_meter,
           [&](const auto& steps) { write_steps(out, steps, "difficulty"); });
  write(out.key("engage_mm"), command.engage);
  write(out.key("retreat_ratio_milli"), command.retreat_ratio);
  write(out.key("retreat_mm"), command.retreat);
  write(out.key("regroup_mm"), command.regroup);
  write(out.key("scattered_milli"), command.scattered);
  write(out.key("explore_mm"), command.explore);
  write(out.key("explore_ms"), command.explore_time);
  write(out.key("bait_from"), command.bait_from);
  write(out.key("bait_share_milli"), command.bait_share);
  write(out.key("trap_mm"), command.trap);
  write(out.key("trap_ms"), command.trap_time);
  write(out.key("order_ms"), command.order_time);
  write(out.key("spacing_mm"), command.spacing);
  write_if(out.key("spacing_by"), command.spacing_by_meter,
           [&](const auto& steps) { write_steps(out, steps, "spacing_mm"); });
}

} // namespace

void write_role(Writer& out, const Role& role) {
  out.key("name").text(role.name);
  out.key("stance").text(name_of(role.stance));
  write(out.key("range_mm"), role.range);
  write(out.key("cooldown_ms"), role.cooldown);
  write(out.key("pursuit_ms"), role.pursuit);
  write_if(out.key("cooperate"), role.cooperate, [&](const Cooperation& cooperate) {
    write(out.key("join_mm"), cooperate.join);
    write(out.key("leave_mm"), cooperate.leave);
    write(out.key("dwell_ms"), cooperate.dwell);
    write(out.key("partners"), cooperate.partners);
    out.key("reports_back").flag(cooperate.reports_back);
  });
  out.key("support").object(Layout::one_line, [&] {
    out.key("any_other_stance").flag(!role.support.allies);
    write_all(out.key("allies"), role.support.allies.value_or(std::vector<LabelId>{}));
    write(out.key("range_mm"), role.support.range);
    write(out.key("targets"), role.support.targets);
    write(out.key("stacks"), role.support.stacks);
  });
  out.key("target").text(name_of(role.target));
  write(out.key("lead_mm"), role.lead);
  write(out.key("shy_mm"), role.shy);
  write_if(out.key("corner"), role.corner, [&](Position corner) { write(out.key("pos_mm"), corner); });
}

void write_body(Writer& out, const BodyType& body) {
  out.key("name").text(body.name);
  write(out.key("radius_mm"), body.radius);
  write(out.key("height_mm"), body.height);
  write(out.key("climb_mm"), body.climb);
  write(out.key("slope_deg"), body.slope);
  out.key("flying").flag(body.flying);
  write(out.key("speed_mm_per_s"), body.speed);
}

void write_tactics(Writer& out, const Tactics& tactics) {
  write_rows(out.key("timetable"), Layout::one_line, tactics.timetable, [&](const TimetableRow& row) {
    write(out.key("from_stage"), row.from_stage);
    write_all(out.key("periods_ms"), row.periods);
  });
  write_if(out.key("command"), tactics.command, [&](const Command& command) { write_command(out, command); });
}

} // namespace muster::content::compiled
