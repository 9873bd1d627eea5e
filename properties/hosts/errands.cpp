#include "errands.hpp"

#include "steering.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// What decides where a plan can be steered.
struct Facts {
  const Pack& pack;
  const Plan& plan;
  const Profile& profile;
  const Boss* boss_to_come; ///< null without one, and once it has entered
  const Boss* boss_alive;   ///< null outside the fight
  const Kind* first;        ///< the first that the plan buys, or else the living boss
  Int size;                 ///< of the group, or else of the boss
  bool buys;
  bool has_time; ///< for `spare_waits` of the longest wait, a refresh, and the first enemy's reaction
  bool steady;
};

Facts facts_of(const Pack& pack, const Plan& plan) {
  const Site site = plan.setting.site;
  const std::optional<Boss>& boss = pack.stages[site.stage].boss;
  Facts facts{pack, plan, level_of(pack.profiles[site.profile], plan.setting.stage_number)};
  facts.steady = is_steady(pack, site);
  if (boss && site.phase == Phase::before_boss) facts.boss_to_come = &*boss;
  if (boss && site.phase == Phase::fight) facts.boss_alive = &*boss;
  facts.buys = !plan.group.empty();
  for (const KindCount& member : plan.group) facts.size += member.count;
  if (facts.buys) {
    facts.first = &pack.kinds[plan.group.front().kind];
  } else if (facts.boss_alive != nullptr) {
    facts.first = &pack.kinds[boss->kind];
    facts.size = boss->count;
  }
  const Millis reaction = facts.first == nullptr ? Millis{0} : facts.first->reaction;
  facts.has_time =
      plan.at + longest_wait(pack, facts.profile) * spare_waits + pack.squads.refresh + reaction <= limits::run_time;
  return facts;
}

bool has_enemy(const Facts& is) { return is.first != nullptr && is.has_time; }

/// Two of one squad can live at once.
bool has_pair(const Facts& is) {
  return has_enemy(is) && is.size > 1 && (!is.buys || (is.steady && is.pack.arrival.stagger <= is.pack.arrival.expiry));
}

bool fills_up(const Facts& is) { return is.buys && is.steady && is.plan.outgrows_room; }

bool fills_bank(const Facts& is) { return is.steady && is.plan.fills_bank; }

bool uses_ring(const Facts& is) { return is.buys && !is.profile.anchor; }

bool can_attack(const Facts& is) {
  const std::vector<Int>& caps = is.pack.population.max_attackers;
  return has_enemy(is) && (caps.empty() || row_or_last(caps, is.plan.setting.stage_number) > 0);
}

/// Nothing overrules its own pursuit: no command, no timetable and no ally to stay with.
bool can_pursue(const Facts& is) {
  if (!has_enemy(is) || (is.buys && is.pack.tactics.command)) return false;
  const Role& role = is.pack.roles[is.first->role];
  return std::min(role.pursuit, is.pack.squads.memory) > Millis{1} && role.stance != Stance::support &&
         (!role.corner || is.pack.tactics.timetable.empty());
}

bool can_neglect(const Facts& is) {
  return is.buys && is.steady && is.plan.setting.players > 1 &&
         is.plan.at + longest_wait(is.pack, is.profile) * spare_waits <= is.plan.open_until;
}

struct Recipe {
  void (*steer)(Session&, const Plan&);
  bool (*applies)(const Facts&);
  std::vector<Situation> reaches;
};

using S = Situation;

std::vector<Recipe> recipes_of_the_bank() {
  return {
      {steer::look_around,
       [](const Facts& is) { return is.buys; },
       {S::opportunity, S::purchase, S::placement, S::birth}},
      {steer::look_around,
       [](const Facts& is) { return is.buys && is.plan.rolls.mode == Mode::procedural; },
       {S::procedural_group}},
      {steer::wipe, [](const Facts& is) { return is.buys; }, {S::refund}},
      {steer::stall, [](const Facts& is) { return is.buys && is.steady; }, {S::expiry}},
      {steer::stall_to_the_end, fills_bank, {S::full_bank}},
      {steer::stall_to_the_end,
       [](const Facts& is) { return fills_bank(is) && is.first->cost > Credits{}; },
       {S::full_with_pending}},
      {steer::fill_up, fills_up, {S::no_room, S::kill_with_no_room}},
      {steer::fill_up, [](const Facts& is) { return fills_up(is) && !is.first->splits_into.empty(); }, {S::no_room}},
      {steer::favour_one_area, can_neglect, {S::neglect}},
  };
}

std::vector<Recipe> recipes_of_the_host() {
  return {
      {steer::send_stale_inputs,
       [](const Facts& is) { return !is.buys && is.plan.setting.site.phase == Phase::before_boss; },
       {S::stale_death, S::stale_answer, S::stale_stage, S::stale_boss, S::out_of_bounds, S::illegal_roll}},
      {steer::hitch_with_a_player_down,
       [](const Facts& is) { return is.has_time && is.steady; },
       {S::opportunity, S::hitch}},
      {steer::hitch_with_a_player_down,
       [](const Facts& is) { return is.has_time && is.steady && is.plan.setting.players > 1; },
       {S::player_down}},
      {steer::place_too_near,
       [](const Facts& is) { return uses_ring(is) && is.pack.arrival.ring.min > Length{0}; },
       {S::too_near}},
      {steer::place_too_far, uses_ring, {S::too_far}},
      {steer::miss_the_anchor,
       [](const Facts& is) {
         return is.buys && is.profile.anchor && is.pack.anchors[*is.profile.anchor].radius < limits::coordinate;
       },
       {S::outside_anchor}},
      {steer::scatter, [](const Facts& is) { return uses_ring(is) && has_pair(is); }, {S::outside_footprint}},
      {steer::scatter,
       [](const Facts& is) { return is.buys && has_pair(is) && is.pack.arrival.stagger > Millis{1}; },
       {S::stagger_wait}},
  };
}

std::vector<Recipe> recipes_of_the_fight() {
  return {
      {steer::kill_the_first, has_enemy, {S::birth, S::death}},
      {steer::kill_the_first, [](const Facts& is) { return is.buys && is.steady; }, {S::opportunity_after_kill}},
      {steer::kill_the_first, [](const Facts& is) { return is.buys && is.size > 1; }, {S::kill_during_arrival}},
      {steer::kill_the_first,
       [](const Facts& is) { return has_enemy(is) && !is.first->splits_into.empty(); },
       {S::descendant}},
      {steer::try_attacks, has_enemy, {S::attack_unseen, S::attack_blocked}},
      {steer::try_attacks, can_attack, {S::attack_allowed}},
      {steer::try_attacks, [](const Facts& is) { return has_enemy(is) && !can_attack(is); }, {S::attack_at_cap}},
      {steer::try_attacks,
       [](const Facts& is) { return has_enemy(is) && is.first->reaction > Millis{0}; },
       {S::attack_in_window}},
      {steer::try_attacks,
       [](const Facts& is) { return can_attack(is) && is.pack.roles[is.first->role].cooldown > Millis{0}; },
       {S::attack_in_cooldown}},
      {steer::gossip,
       [](const Facts& is) { return has_pair(is) && is.pack.squads.memory > Millis{0}; },
       {S::report, S::report_loop}},
  };
}

std::vector<Recipe> recipes_of_the_squad() {
  return {
      {steer::slip_away,
       [](const Facts& is) { return has_enemy(is) && is.pack.squads.region > Length{1}; },
       {S::move_in_region}},
      {steer::slip_away, can_pursue, {S::pursuit}},
      {steer::change_region, has_enemy, {S::assignment, S::reassignment}},
      {steer::change_region,
       [](const Facts& is) { return can_attack(is) && is.pack.roles[is.first->role].cooldown > Millis{1}; },
       {S::attack_after_retie}},
  };
}

std::vector<Recipe> recipes_of_the_boss() {
  return {
      {steer::look_around, [](const Facts& is) { return is.boss_alive != nullptr; }, {S::boss_entry}},
      {steer::defeat_boss,
       [](const Facts& is) { return is.boss_alive != nullptr && can_defeat(is.pack, *is.boss_alive); },
       {S::boss_defeat}},
      {steer::look_around,
       [](const Facts& is) {
         return is.buys && is.boss_alive != nullptr && is.plan.at <= is.boss_alive->entry_burst.window;
       },
       {S::birth_in_entry_window}},
      {steer::enter_boss, [](const Facts& is) { return is.buys && is.boss_to_come != nullptr; }, {S::pending_at_entry}},
      {steer::enter_boss_after_a_birth,
       [](const Facts& is) { return is.buys && is.boss_to_come != nullptr; },
       {S::boss_beside_survivors}},
      {steer::enter_boss_at_the_cap,
       [](const Facts& is) { return fills_up(is) && is.boss_to_come != nullptr; },
       {S::boss_beside_survivors}},
  };
}

std::vector<Recipe> all_recipes() {
  std::vector<Recipe> all;
  for (const auto& some : {recipes_of_the_bank(), recipes_of_the_host(), recipes_of_the_fight(), recipes_of_the_squad(),
                           recipes_of_the_boss()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

/// Those that need a plan of their own. Each is run at the first site that has one.
void add_special_errands(const Pack& pack, Site site, const std::vector<Plan>& plans, std::vector<Errand>& errands) {
  const auto add = [&](std::vector<Situation> reaches, void (*steer)(Session&, const Plan&), auto find_plan) {
    if (std::ranges::count(errands, reaches, &Errand::reaches) > 0) return;
    if (const std::optional<Plan> plan = find_plan()) errands.push_back({*plan, steer, std::move(reaches)});
  };
  add({S::exclusion_mattered}, steer::look_around, [&] { return exclusion_plan(pack, site); });
  add({S::phase_change}, steer::await_the_moment, [&] { return phase_plan(pack, site); });
  add({S::cue_fired}, steer::await_the_moment, [&] { return cue_plan(pack, site); });
  if (!is_steady(pack, site) || pack.squads.memory == Millis{0}) return;
  add({S::joining, S::leaving, S::report_to_guest}, steer::join_and_part,
      [&] { return cooperation_plan(pack, plans); });
}

} // namespace

std::vector<Errand> errands_for(const Pack& pack) {
  std::vector<Errand> errands;
  std::vector<Recipe> unused = all_recipes();
  for (const Site site : sites_of(pack)) {
    std::vector<Plan> plans = purchase_plans(pack, site);
    add_special_errands(pack, site, plans, errands);
    plans.push_back({.setting = {.site = site, .players = std::min<Int>(pack.max_players, 2)}});
    errands.push_back({plans.front(), steer::look_around});
    for (const Plan& plan : plans) {
      const Facts facts = facts_of(pack, plan);
      const auto used = std::stable_partition(unused.begin(), unused.end(),
                                              [&](const Recipe& recipe) { return !recipe.applies(facts); });
      std::for_each(used, unused.end(), [&](const Recipe& recipe) {
        errands.push_back({plan, recipe.steer, recipe.reaches});
      });
      unused.erase(used, unused.end());
    }
  }
  return errands;
}

Session run_errand(const Pack& pack, const Errand& errand, std::uint64_t seed) {
  Session session(pack, seed, errand.plan.setting.difficulty);
  steer::into_plan(session, errand.plan);
  errand.steer(session, errand.plan);
  return session;
}

} // namespace muster::properties
