// The fields of each input and event in a trace, stated once for both reading and writing.
// `fields(value, visit)` calls `visit(name, field)` for each; a `std::optional` may be left out.
#pragma once

#include "rules/names.hpp"
#include "run.hpp"
#include "shows.hpp"

#include <concepts>
#include <type_traits>

namespace muster::engine {

/// Marks an optional field that is always there, and is null when it is empty.
inline constexpr struct OrNull {
} or_null;

/// Marks a list that may be left out when it is empty.
inline constexpr struct OrEmpty {
} or_empty;

/// Marks a field that is left out when it is empty or false.
inline constexpr struct IfSet {
} if_set;

/// `T` or `const T`.
template <class Value, class T>
concept Is = std::same_as<std::remove_const_t<Value>, T>;

// In the order of `Action` and of `Event`.
inline constexpr auto input_types =
    words("party", "start_stage", "advance", "placed", "placement_failed", "killed", "retired", "boss_entered",
          "observe", "attack", "reset", "meter", "order", "stance", "boss_phase", "summon");
inline constexpr auto event_types =
    words("profile_started", "purchased", "skipped", "placement_requested", "placement_refused", "born", "cancelled",
          "died", "removed", "report", "attack_allowed", "attack_denied", "ignored", "assigned", "joined", "left",
          "intent", "support_started", "support_ended", "meter_changed", "cue_fired", "cued", "squad_state",
          "director_started", "director_stopped", "summoned", "summon_denied");
static_assert(input_types.size() == std::variant_size_v<Action> && event_types.size() == std::variant_size_v<Event>);

// Inputs

void fields(Is<Player> auto& player, auto&& visit) {
  visit("id", player.id);
  visit("life", player.life);
  visit("alive", player.alive);
  visit("pos", player.pos);
  visit("area", player.area, or_null);
  visit("force", player.force);
}

void fields(Is<input::Party> auto& party, auto&& visit) { visit("players", party.players); }

void fields(Is<input::StartStage> auto& start, auto&& visit) {
  visit("stage", start.stage);
  visit("number", start.number);
}

void fields(Is<input::Advance> auto& advance, auto&& visit) { visit("ms", advance.ms); }

void fields(Is<input::Placed> auto& placed, auto&& visit) {
  visit("request", placed.request);
  visit("pos", placed.pos);
}

void fields(Is<input::PlacementFailed> auto& failed, auto&& visit) { visit("request", failed.request); }

void fields(Is<input::Killed> auto& killed, auto&& visit) {
  visit("id", killed.id);
  visit("pos", killed.pos);
  visit("by", killed.by);
  visit("in_sight", killed.in_sight);
  visit("facing", killed.facing);
}

void fields(Is<input::Retired> auto& retired, auto&& visit) { visit("id", retired.id); }

void fields(Is<input::BossEntered> auto& entered, auto&& visit) {
  visit("number", entered.number);
  visit("positions", entered.positions);
}

void fields(Is<input::View> auto& view, auto&& visit) {
  visit("id", view.id);
  visit("pos", view.pos);
  visit("sees", view.sees, or_empty);
  visit("clear_shot", view.clear_shot, or_empty);
  visit("island", view.island);
  visit("unseen_allies", view.unseen_allies, if_set);
  visit("watched", view.watched, if_set);
}

void fields(Is<input::Observe> auto& observe, auto&& visit) { visit("enemies", observe.enemies); }

void fields(Is<input::Attack> auto& attack, auto&& visit) {
  visit("id", attack.id);
  visit("player", attack.player);
}

void fields(Is<input::Reset> auto& /*reset*/, auto&& /*visit*/) {}

void fields(Is<input::Meter> auto& change, auto&& visit) {
  visit("meter", change.meter);
  visit("set", change.set);
  visit("add", change.add);
}

void fields(Is<input::Order> auto& order, auto&& visit) {
  visit("order", order.order);
  visit("group", order.group);
}

void fields(Is<input::Stance> auto& stance, auto&& visit) {
  visit("stance", stance.stance);
  visit("group", stance.group);
}

void fields(Is<input::BossPhase> auto& change, auto&& visit) {
  visit("number", change.number);
  visit("phase", change.phase);
}

void fields(Is<input::Summon> auto& summon, auto&& visit) {
  visit("id", summon.id);
  visit("template", summon.premade);
}

void fields(Is<Rolls> auto& rolls, auto&& visit) {
  visit("director", rolls.director, if_set);
  visit("cadence_ms", rolls.cadence);
  visit("mode", rolls.mode);
  visit("choice", rolls.choice);
  visit("size", rolls.size);
  visit("members", rolls.members);
  visit("area", rolls.area);
  visit("after_purchase_ms", rolls.after_purchase);
  visit("others", rolls.others, if_set);
}

// Events

void fields(Is<Choice> auto& choice, auto&& visit) {
  visit("mode", choice.mode);
  visit("choice", choice.index);
  visit("promotion", choice.promotion);
}

void fields(Is<event::ProfileStarted> auto& started, auto&& visit) { visit("profile", started.profile, or_null); }

void fields(Is<event::Member> auto& member, auto&& visit) {
  visit("id", member.id);
  visit("enemy", member.kind);
}

void fields(Is<event::Purchased> auto& purchased, auto&& visit) {
  visit("group", purchased.group);
  visit("profile", purchased.profile);
  fields(purchased.choice, visit);
  visit("area", purchased.area);
  visit("members", purchased.members);
  visit("director", purchased.director, if_set);
}

void fields(Is<event::Skipped> auto& skipped, auto&& visit) {
  visit("reason", skipped.reason);
  visit("profile", skipped.profile);
  if (skipped.choice) fields(*skipped.choice, visit);
  visit("director", skipped.director, if_set);
}

void fields(Is<event::PlacementRequested> auto& requested, auto&& visit) {
  visit("request", requested.request);
  visit("id", requested.id);
  visit("enemy", requested.kind);
  visit("area", requested.area);
  visit("near", requested.near);
  visit("anchor", requested.anchor);
  visit("keep_inner_radius", requested.keep_inner_radius);
}

void fields(Is<event::PlacementRefused> auto& refused, auto&& visit) {
  visit("request", refused.request);
  visit("reason", refused.reason);
}

void fields(Is<event::Born> auto& born, auto&& visit) {
  visit("id", born.id);
  visit("enemy", born.kind);
  visit("pos", born.pos);
  visit("ready_at", born.ready_at);
  visit("source", born.source);
  visit("group", born.group);
}

void fields(Is<event::Cancelled> auto& cancelled, auto&& visit) {
  visit("id", cancelled.id);
  visit("reason", cancelled.reason);
  visit("refund", cancelled.refund);
}

void fields(Is<event::Died> auto& died, auto&& visit) { visit("id", died.id); }

void fields(Is<event::Removed> auto& removed, auto&& visit) {
  visit("id", removed.id);
  visit("reason", removed.reason);
}

void fields(Is<event::Report> auto& report, auto&& visit) {
  visit("from", report.from);
  visit("to", report.to);
  visit("observer", report.observer);
  visit("player", report.player);
  visit("life", report.life);
  visit("pos", report.pos);
  visit("seen_at", report.seen_at);
  visit("force", report.force);
}

void fields(Is<event::AttackAllowed> auto& allowed, auto&& visit) {
  visit("id", allowed.id);
  visit("player", allowed.player);
}

void fields(Is<event::AttackDenied> auto& denied, auto&& visit) {
  visit("id", denied.id);
  visit("player", denied.player);
  visit("reason", denied.reason);
}

void fields(Is<event::Ignored> auto& ignored, auto&& visit) { visit("reason", ignored.reason); }

void fields(Is<event::Assigned> auto& assigned, auto&& visit) {
  visit("group", assigned.group);
  visit("objective", assigned.assignment.objective);
  visit("region", assigned.assignment.region);
}

void fields(Is<event::Joined> auto& joined, auto&& visit) {
  visit("id", joined.id);
  visit("group", joined.group);
}

void fields(Is<event::Left> auto& left, auto&& visit) {
  visit("id", left.id);
  visit("group", left.group);
  visit("reason", left.reason);
}

void fields(Is<event::Intends> auto& intends, auto&& visit) {
  visit("id", intends.id);
  visit("goal", intends.intent.goal);
  visit("pos", intends.intent.pos);
  visit("player", intends.intent.player);
  visit("ally", intends.intent.ally);
  visit("until", intends.intent.until, or_null);
}

void fields(Is<event::SupportStarted> auto& started, auto&& visit) {
  visit("id", started.id);
  visit("ally", started.ally);
}

void fields(Is<event::SupportEnded> auto& ended, auto&& visit) {
  visit("id", ended.id);
  visit("ally", ended.ally);
}

void fields(Is<event::MeterChanged> auto& changed, auto&& visit) {
  visit("meter", changed.meter);
  visit("value", changed.value);
}

void fields(Is<event::CueFired> auto& fired, auto&& visit) { visit("cue", fired.cue); }

void fields(Is<event::Cued> auto& cued, auto&& visit) {
  visit("cue", cued.cue);
  visit("group", cued.group);
  visit("area", cued.area);
  visit("members", cued.members);
}

void fields(Is<event::SquadChanged> auto& changed, auto&& visit) {
  visit("group", changed.group);
  visit("state", changed.state);
  visit("pos", changed.pos);
  visit("spacing", changed.spacing);
}

void fields(Is<event::DirectorStarted> auto& started, auto&& visit) {
  visit("director", started.director);
  visit("profile", started.profile);
}

void fields(Is<event::DirectorStopped> auto& stopped, auto&& visit) {
  visit("director", stopped.director);
  visit("profile", stopped.profile);
}

void fields(Is<event::Summoned> auto& summoned, auto&& visit) {
  visit("id", summoned.id);
  visit("template", summoned.premade);
  visit("group", summoned.group);
  visit("area", summoned.area);
  visit("members", summoned.members);
}

void fields(Is<event::SummonDenied> auto& denied, auto&& visit) {
  visit("id", denied.id);
  visit("template", denied.premade);
  visit("reason", denied.reason);
}

void fields(Is<OtherBank> auto& other, auto&& visit) {
  visit("director", other.director);
  visit("bank", other.bank);
}

void fields(Is<Totals> auto& totals, auto&& visit) {
  visit("t", totals.t);
  visit("bank", totals.bank);
  visit("alive", totals.alive);
  visit("pending", totals.pending);
  visit("banks", totals.banks, if_set);
}

// The header

void fields(Is<Shows> auto& shows, auto&& visit) {
  visit("severity", shows.severity);
  visit("code", shows.code);
  visit("message", shows.message);
  visit("cause", shows.cause, if_set);
  visit("fix", shows.fix, if_set);
  visit("line", shows.line);
  visit("checks_hash", shows.checks_hash);
  visit("suite", shows.suite);
}

} // namespace muster::engine
