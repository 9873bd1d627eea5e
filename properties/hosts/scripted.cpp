#include "scripted.hpp"

#include "scripts.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// The facts about a setup that decide which scripts can follow it.
struct Facts {
  const Pack& pack;
  const Setup& setup;
  const Profile& profile;
  const Boss* boss_to_come; ///< null if the stage has no boss, or once the boss has entered
  const Boss* boss_alive;   ///< null outside the fight
  const Kind* first;        ///< the first kind that the setup buys, or else the living boss
  Int size;                 ///< how many enemies the setup buys, or else the boss's count
  bool buys;
  bool has_time; ///< the run has time left for `spare_waits` long waits, a refresh and the first enemy's reaction
  bool steady;
};

Facts facts_of(const Pack& pack, const Setup& setup) {
  const StartingPoint point = setup.conditions.point;
  const std::optional<Boss>& boss = pack.stages[point.stage].boss;
  Facts facts{pack, setup, level_of(pack.profiles[point.profile], setup.conditions.stage_number)};
  facts.steady = is_steady(pack, point);
  if (boss && point.boss == BossStatus::not_entered) facts.boss_to_come = &*boss;
  if (boss && point.boss == BossStatus::alive) facts.boss_alive = &*boss;
  facts.buys = !setup.group.empty();
  for (const KindCount& member : setup.group) facts.size += member.count;
  if (facts.buys) {
    facts.first = &pack.kinds[setup.group.front().kind];
  } else if (facts.boss_alive != nullptr) {
    facts.first = &pack.kinds[boss->kind];
    facts.size = boss->count;
  }
  const Millis reaction = facts.first == nullptr ? Millis{0} : facts.first->reaction;
  facts.has_time =
      setup.at + longest_wait(pack, facts.profile) * spare_waits + pack.squads.refresh + reaction <= limits::run_time;
  return facts;
}

bool buys(const Facts& facts) { return facts.buys; }

bool has_enemy(const Facts& facts) { return facts.first != nullptr && facts.has_time; }

/// Whether two members of one squad can be alive at once.
bool has_pair(const Facts& facts) {
  return has_enemy(facts) && facts.size > 1 &&
         (!facts.buys || (facts.steady && facts.pack.arrival.stagger <= facts.pack.arrival.expiry));
}

bool fills_up(const Facts& facts) { return facts.buys && facts.steady && facts.setup.fills_room; }

bool fills_bank(const Facts& facts) { return facts.steady && facts.setup.fills_bank; }

bool uses_ring(const Facts& facts) { return facts.buys && !facts.profile.anchor; }

bool can_attack(const Facts& facts) {
  const std::vector<Int>& caps = facts.pack.population.max_attackers;
  return has_enemy(facts) && (caps.empty() || row_or_last(caps, facts.setup.conditions.stage_number) > 0);
}

/// Whether the first enemy is sure to pursue: no commander, timetable or ally to support overrules it.
bool can_pursue(const Facts& facts) {
  if (!has_enemy(facts) || (facts.buys && facts.pack.tactics.command)) return false;
  const Role& role = facts.pack.roles[facts.first->role];
  return std::min(role.pursuit, facts.pack.squads.memory) > Millis{1} && role.stance != Stance::support &&
         (!role.corner || facts.pack.tactics.timetable.empty());
}

bool can_neglect(const Facts& facts) {
  return facts.buys && facts.steady && facts.setup.conditions.players > 1 &&
         facts.setup.at + longest_wait(facts.pack, facts.profile) * spare_waits <= facts.setup.open_until;
}

struct ScriptRow {
  void (*script)(MonitoredRun&, const Setup&);
  bool (*applies)(const Facts&);
  std::vector<Situation> reaches;
};

using S = Situation;

/// Each row is played once, after the first setup that it applies to.
const std::vector<ScriptRow> script_rows{
    {scripts::place_and_wait, buys, {S::opportunity, S::purchase, S::placement, S::birth}},
    {scripts::place_and_wait,
     [](const Facts& facts) { return facts.buys && facts.setup.rolls.mode == Mode::procedural; },
     {S::procedural_group}},
    {scripts::wipe, buys, {S::refund}},
    {scripts::stall, [](const Facts& facts) { return facts.buys && facts.steady; }, {S::expiry}},
    {scripts::stall_to_the_end, fills_bank, {S::full_bank}},
    {scripts::stall_to_the_end,
     [](const Facts& facts) { return fills_bank(facts) && facts.first->cost > Credits{}; },
     {S::full_with_pending}},
    {scripts::fill_up, fills_up, {S::no_room, S::kill_with_no_room}},
    {scripts::fill_up,
     [](const Facts& facts) { return fills_up(facts) && !facts.first->splits_into.empty(); },
     {S::no_room}},
    {scripts::favour_one_area, can_neglect, {S::neglect}},
    {scripts::send_stale_inputs,
     [](const Facts& facts) { return !facts.buys && facts.setup.conditions.point.boss == BossStatus::not_entered; },
     {S::stale_death, S::stale_answer, S::stale_stage, S::stale_boss, S::out_of_bounds, S::illegal_roll}},
    {scripts::hitch_with_a_player_down,
     [](const Facts& facts) { return facts.has_time && facts.steady; },
     {S::opportunity, S::hitch}},
    {scripts::hitch_with_a_player_down,
     [](const Facts& facts) { return facts.has_time && facts.steady && facts.setup.conditions.players > 1; },
     {S::player_down}},
    {scripts::place_too_near,
     [](const Facts& facts) { return uses_ring(facts) && facts.pack.arrival.ring.min > Length{0}; },
     {S::too_near}},
    {scripts::place_too_far, uses_ring, {S::too_far}},
    {scripts::miss_the_anchor,
     [](const Facts& facts) {
       return facts.buys && facts.profile.anchor &&
              facts.pack.anchors[*facts.profile.anchor].radius < limits::coordinate;
     },
     {S::outside_anchor}},
    {scripts::miss_the_footprint,
     [](const Facts& facts) { return uses_ring(facts) && has_pair(facts); },
     {S::outside_footprint}},
    {scripts::miss_the_footprint,
     [](const Facts& facts) { return facts.buys && has_pair(facts) && facts.pack.arrival.stagger > Millis{1}; },
     {S::stagger_wait}},
    {scripts::kill_the_first, has_enemy, {S::birth, S::death}},
    {scripts::kill_the_first,
     [](const Facts& facts) { return facts.buys && facts.steady; },
     {S::opportunity_after_kill}},
    {scripts::kill_the_first,
     [](const Facts& facts) { return facts.buys && facts.size > 1; },
     {S::kill_during_arrival}},
    {scripts::kill_the_first,
     [](const Facts& facts) { return has_enemy(facts) && !facts.first->splits_into.empty(); },
     {S::descendant}},
    {scripts::try_attacks, has_enemy, {S::attack_unseen, S::attack_blocked}},
    {scripts::try_attacks, can_attack, {S::attack_allowed}},
    {scripts::try_attacks,
     [](const Facts& facts) { return has_enemy(facts) && !can_attack(facts); },
     {S::attack_at_cap}},
    {scripts::try_attacks,
     [](const Facts& facts) { return has_enemy(facts) && facts.first->reaction > Millis{0}; },
     {S::attack_in_window}},
    {scripts::try_attacks,
     [](const Facts& facts) { return can_attack(facts) && facts.pack.roles[facts.first->role].cooldown > Millis{0}; },
     {S::attack_in_cooldown}},
    {scripts::exchange_reports,
     [](const Facts& facts) { return has_pair(facts) && facts.pack.squads.memory > Millis{0}; },
     {S::report, S::report_loop}},
    {scripts::leave_sight,
     [](const Facts& facts) { return has_enemy(facts) && facts.pack.squads.region > Length{1}; },
     {S::move_in_region}},
    {scripts::leave_sight, can_pursue, {S::pursuit}},
    {scripts::change_region, has_enemy, {S::assignment, S::reassignment}},
    {scripts::change_region,
     [](const Facts& facts) { return can_attack(facts) && facts.pack.roles[facts.first->role].cooldown > Millis{1}; },
     {S::attack_after_tie_change}},
    {scripts::place_and_wait, [](const Facts& facts) { return facts.boss_alive != nullptr; }, {S::boss_entry}},
    {scripts::defeat_boss,
     [](const Facts& facts) { return facts.boss_alive != nullptr && can_defeat(facts.pack, *facts.boss_alive); },
     {S::boss_defeat}},
    {scripts::place_and_wait,
     [](const Facts& facts) {
       return facts.buys && facts.boss_alive != nullptr && facts.setup.at <= facts.boss_alive->entry_burst.window;
     },
     {S::birth_in_entry_window}},
    {scripts::enter_boss,
     [](const Facts& facts) { return facts.buys && facts.boss_to_come != nullptr; },
     {S::pending_at_entry}},
    {scripts::enter_boss_after_a_birth,
     [](const Facts& facts) { return facts.buys && facts.boss_to_come != nullptr; },
     {S::boss_beside_survivors}},
    {scripts::enter_boss_at_the_cap,
     [](const Facts& facts) { return fills_up(facts) && facts.boss_to_come != nullptr; },
     {S::boss_beside_survivors}},
};

/// Adds the hosts that need a special setup. Each plays from the first starting point that has such a setup.
void add_hosts_with_own_setups(const Pack& pack, StartingPoint point, const std::vector<Setup>& setups,
                               std::vector<ScriptedHost>& hosts) {
  const auto add = [&](std::vector<Situation> reaches, void (*script)(MonitoredRun&, const Setup&), auto find_setup) {
    if (std::ranges::count(hosts, reaches, &ScriptedHost::reaches) > 0) return;
    if (const std::optional<Setup> setup = find_setup()) hosts.push_back({*setup, script, std::move(reaches)});
  };
  add({S::exclusion_mattered}, scripts::place_and_wait, [&] { return exclusion_setup(pack, point); });
  add({S::phase_change}, scripts::await_phase_or_cue, [&] { return phase_setup(pack, point); });
  add({S::cue_fired}, scripts::await_phase_or_cue, [&] { return cue_setup(pack, point); });
  if (!is_steady(pack, point) || pack.squads.memory == Millis{0}) return;
  add({S::joining, S::leaving, S::report_to_guest}, scripts::join_and_leave,
      [&] { return cooperation_setup(pack, setups); });
}

} // namespace

std::vector<ScriptedHost> scripted_hosts_for(const Pack& pack) {
  std::vector<ScriptedHost> hosts;
  std::vector<ScriptRow> unused = script_rows;
  for (const StartingPoint point : starting_points_of(pack)) {
    std::vector<Setup> setups = purchase_setups(pack, point);
    add_hosts_with_own_setups(pack, point, setups, hosts);
    setups.push_back({.conditions = {.point = point, .players = std::min<Int>(pack.max_players, 2)}});
    hosts.push_back({setups.front(), scripts::place_and_wait});
    for (const Setup& setup : setups) {
      const Facts facts = facts_of(pack, setup);
      for (auto row = unused.begin(); row != unused.end();) {
        const bool applies = row->applies(facts);
        if (applies) hosts.push_back({setup, row->script, row->reaches});
        row = applies ? unused.erase(row) : row + 1;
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
