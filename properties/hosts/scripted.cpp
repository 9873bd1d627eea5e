#include "scripted.hpp"

#include "scripts.hpp"

#include <algorithm>
#include <set>

namespace muster::properties {
namespace {

/// The facts about a setup that decide which scripts can follow it.
struct Facts {
  const Pack& pack;
  const Setup& setup;
  const Profile& profile;
  bool buys = !setup.group.empty();
  bool steady = is_steady(pack, setup.conditions.point);
  bool repeatable = steady && buys_as_rolled(pack, setup.conditions.point);
  bool fills_up = buys && repeatable && setup.fills_room;
  const Boss* boss_alive = nullptr; ///< null outside the fight
  const Kind* first = nullptr;      ///< the first kind that the setup buys, or else the living boss
  Int size = 0;                     ///< how many enemies the setup buys, or else the boss's count
  bool has_time =
      false; ///< the run has time left for `spare_waits` long waits, a refresh and the first enemy's reaction
  bool has_pair = false; ///< two members of one squad can be alive at once
};

Facts facts_of(const Pack& pack, const Setup& setup) {
  const StartingPoint point = setup.conditions.point;
  Facts facts{pack, setup, level_of(pack.profiles[point.profile], setup.conditions.stage_number)};
  if (point.boss == BossStatus::alive) facts.boss_alive = &pack.stages[point.stage].boss.value();
  for (const KindCount& member : setup.group) facts.size += member.count;
  if (facts.buys) {
    facts.first = &pack.kinds[setup.group.front().kind];
  } else if (facts.boss_alive != nullptr) {
    facts.first = &pack.kinds[facts.boss_alive->kind];
    facts.size = facts.boss_alive->count;
  }
  const Millis reaction = facts.first == nullptr ? Millis{0} : facts.first->reaction;
  facts.has_time =
      setup.at + longest_wait(pack, facts.profile) * spare_waits + pack.squads.refresh + reaction <= limits::run_time;
  facts.has_pair = facts.has_time && facts.size > 1 &&
                   (!facts.buys || (facts.steady && pack.arrival.stagger <= pack.arrival.expiry));
  return facts;
}

/// A script, whether it can follow a given setup, and what it is then sure to reach.
struct ScriptRow {
  void (*script)(MonitoredRun&, const Setup&);
  bool applies;
  std::vector<Situation> reaches;
};

using S = Situation;

bool has_wait_after_purchase(const Pack& pack, const Profile& lead) {
  return lead.after_purchase || std::ranges::any_of(lead.alongside, [&](ProfileId id) {
           return pack.profiles[id].after_purchase.has_value();
         });
}

std::vector<ScriptRow> purchase_rows(const Facts& facts) {
  const Setup& setup = facts.setup;
  const bool fills_bank = facts.steady && setup.fills_bank;
  const bool can_neglect = facts.buys && facts.repeatable && setup.conditions.players > 1 &&
                           setup.at + longest_wait(facts.pack, facts.profile) * spare_waits <= setup.open_until;
  const bool can_hitch = facts.has_time && facts.steady;
  return {
      {scripts::place_and_wait, facts.buys, {S::opportunity, S::purchase, S::placement, S::birth}},
      {scripts::place_and_wait, facts.buys && setup.rolls.mode == Mode::procedural, {S::procedural_group}},
      {scripts::wipe, facts.buys, {S::refund}},
      {scripts::stall, facts.buys && facts.steady, {S::expiry}},
      {scripts::stall_to_the_end, fills_bank, {S::full_bank}},
      {scripts::stall_to_the_end, fills_bank && facts.first->cost > Credits{}, {S::full_with_pending}},
      {scripts::fill_up, facts.fills_up, {S::no_room, S::kill_with_no_room}},
      {scripts::fill_up, facts.fills_up && !facts.first->splits_into.empty(), {S::no_room}},
      {scripts::favour_one_area, can_neglect, {S::neglect}},
      {scripts::buy_and_kill, !facts.buys && has_wait_after_purchase(facts.pack, facts.profile), {}},
      {scripts::send_stale_inputs,
       !facts.buys && setup.conditions.point.boss == BossStatus::not_entered,
       {S::stale_death, S::stale_answer, S::stale_stage, S::stale_boss, S::out_of_bounds, S::illegal_roll}},
      {scripts::hitch_with_a_player_down, can_hitch, {S::opportunity, S::hitch}},
      {scripts::hitch_with_a_player_down, can_hitch && setup.conditions.players > 1, {S::player_down}},
  };
}

std::vector<ScriptRow> placement_rows(const Facts& facts) {
  const Arrival& arrival = facts.pack.arrival;
  const std::optional<AnchorId> anchor = facts.profile.anchor;
  const bool uses_ring = facts.buys && !anchor;
  const bool can_miss_anchor = facts.buys && anchor && facts.pack.anchors[*anchor].radius < limits::coordinate;
  return {
      {scripts::place_too_near, uses_ring && arrival.ring.min > Length{0}, {S::too_near}},
      {scripts::place_too_far, uses_ring, {S::too_far}},
      {scripts::miss_the_anchor, can_miss_anchor, {S::outside_anchor}},
      {scripts::miss_the_footprint, uses_ring && facts.has_pair, {S::outside_footprint}},
      {scripts::miss_the_footprint, facts.buys && facts.has_pair && arrival.stagger > Millis{1}, {S::stagger_wait}},
  };
}

/// Whether the first enemy is sure to pursue: no commander, timetable or ally to support overrules it.
bool can_pursue(const Facts& facts) {
  if (facts.buys && facts.pack.tactics.command) return false;
  const Role& role = facts.pack.roles[facts.first->role];
  return std::min(role.pursuit, facts.pack.squads.memory) > Millis{1} && role.stance != Stance::support &&
         (!role.corner || facts.pack.tactics.timetable.empty());
}

std::vector<ScriptRow> enemy_rows(const Facts& facts) {
  const Pack& pack = facts.pack;
  const std::vector<Int>& caps = pack.population.max_attackers;
  const bool has_enemy = facts.first != nullptr && facts.has_time;
  const bool can_attack = has_enemy && (caps.empty() || row_or_last(caps, facts.setup.conditions.stage_number) > 0);
  const Millis cooldown = can_attack ? pack.roles[facts.first->role].cooldown : Millis{0};
  return {
      {scripts::kill_the_first, has_enemy, {S::birth, S::death}},
      {scripts::kill_the_first, facts.buys && facts.steady, {S::opportunity_after_kill}},
      {scripts::kill_the_first, facts.buys && facts.size > 1, {S::kill_during_arrival}},
      {scripts::kill_the_first, has_enemy && !facts.first->splits_into.empty(), {S::descendant}},
      {scripts::try_attacks, has_enemy, {S::attack_unseen, S::attack_blocked}},
      {scripts::try_attacks, can_attack, {S::attack_allowed}},
      {scripts::try_attacks, has_enemy && !can_attack, {S::attack_at_cap}},
      {scripts::try_attacks, has_enemy && facts.first->reaction > Millis{0}, {S::attack_in_window}},
      {scripts::try_attacks, cooldown > Millis{0}, {S::attack_in_cooldown}},
      {scripts::exchange_reports, facts.has_pair && pack.squads.memory > Millis{0}, {S::report, S::report_loop}},
      {scripts::leave_sight, has_enemy && pack.squads.region > Length{1}, {S::move_in_region}},
      {scripts::leave_sight, has_enemy && can_pursue(facts), {S::pursuit}},
      {scripts::change_region, has_enemy, {S::assignment, S::reassignment}},
      {scripts::change_region, cooldown > Millis{1}, {S::attack_after_tie_change}},
  };
}

std::vector<ScriptRow> boss_rows(const Facts& facts) {
  const StartingPoint point = facts.setup.conditions.point;
  const bool is_to_come = point.boss == BossStatus::not_entered && facts.pack.stages[point.stage].boss;
  const bool is_alive = facts.boss_alive != nullptr;
  const bool in_entry_window = is_alive && facts.setup.at <= facts.boss_alive->entry_burst.window;
  const bool is_new = is_alive && !facts.buys; // the entry window has only just opened
  return {
      {scripts::hurry_the_phases,
       is_new && !facts.boss_alive->phases.empty(),
       {S::phase_in_entry_window, S::stale_phase}},
      {scripts::summon_early_and_late,
       is_new && !facts.first->summons.empty(),
       {S::summon_in_entry_window, S::stale_summon}},
      {scripts::place_and_wait, is_alive, {S::boss_entry}},
      {scripts::defeat_boss, is_alive && can_defeat(facts.pack, *facts.boss_alive), {S::boss_defeat}},
      {scripts::place_and_wait, facts.buys && in_entry_window, {S::birth_in_entry_window}},
      {scripts::enter_boss, facts.buys && is_to_come, {S::pending_at_entry}},
      {scripts::enter_boss_after_a_birth, facts.buys && is_to_come, {S::boss_beside_survivors}},
      {scripts::enter_boss_at_the_cap, facts.fills_up && is_to_come, {S::boss_beside_survivors}},
  };
}

/// Adds the hosts that need a special setup. Each plays from the first starting point that has such a setup.
void add_hosts_with_own_setups(const Pack& pack, StartingPoint point, const std::vector<Setup>& setups,
                               std::vector<ScriptedHost>& hosts) {
  const auto add = [&](std::vector<Situation> reaches, void (*script)(MonitoredRun&, const Setup&), auto find_setup) {
    if (std::ranges::count(hosts, reaches, &ScriptedHost::reaches) > 0) return;
    if (const std::optional<Setup> setup = find_setup()) hosts.push_back({*setup, script, std::move(reaches)});
  };
  add({S::exclusion_mattered}, scripts::place_and_wait, [&] { return exclusion_setup(pack, point); });
  add({S::phase_change}, scripts::await_the_moment, [&] { return phase_setup(pack, point); });
  add({S::cue_fired}, scripts::await_the_moment, [&] { return cue_setup(pack, point); });
  add({S::encounter_start}, scripts::await_the_moment, [&] { return encounter_setup(pack, point); });
  add({S::side_opportunity}, scripts::await_the_moment, [&] { return side_director_setup(pack, point); });
  if (!is_steady(pack, point) || !buys_as_rolled(pack, point) || pack.squads.memory == Millis{0}) return;
  add({S::joining, S::leaving, S::report_to_guest}, scripts::join_and_leave,
      [&] { return cooperation_setup(pack, setups); });
}

} // namespace

std::vector<ScriptedHost> scripted_hosts_for(const Pack& pack) {
  std::vector<ScriptedHost> hosts;
  std::set<std::size_t> played; // each row is played once, after the first setup that it applies to
  for (const StartingPoint point : starting_points_of(pack)) {
    std::vector<Setup> setups = purchase_setups(pack, point);
    add_hosts_with_own_setups(pack, point, setups, hosts);
    setups.push_back({.conditions = {.point = point, .players = std::min<Int>(pack.max_players, 2)}});
    hosts.push_back({setups.front(), scripts::place_and_wait});
    for (const Setup& setup : setups) {
      const Facts facts = facts_of(pack, setup);
      std::size_t number = 0;
      for (const auto rows_for : {purchase_rows, placement_rows, enemy_rows, boss_rows}) {
        for (const ScriptRow& row : rows_for(facts)) {
          if (row.applies && played.insert(number).second) hosts.push_back({setup, row.script, row.reaches});
          ++number;
        }
      }
    }
  }
  return hosts;
}

MonitoredRun play_scripted_host(const Pack& pack, const ScriptedHost& host, std::uint64_t seed) {
  MonitoredRun run(pack, seed, host.setup.conditions.difficulty);
  scripts::play_setup(run, host.setup);
  host.script(run, host.setup);
  return run;
}

} // namespace muster::properties
