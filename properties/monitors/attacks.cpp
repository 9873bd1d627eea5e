// Attacks: allowed exactly as the window, own sight, a clear shot, the cooldown and the attacker cap say.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool is_cooling(const World& world, const LivingEnemy* enemy) {
  return enemy != nullptr && enemy->attacked_at && world.now - *enemy->attacked_at < role_of(world, *enemy).cooldown;
}

bool at_attacker_cap(const World& world) {
  const std::vector<Int>& caps = world.pack->population.max_attackers;
  const auto counts = [&](EnemyId id) { return is_cooling(world, find_enemy(world, id)); };
  return !caps.empty() && std::ranges::count_if(world.attackers, counts) >= row_or_last(caps, world.stage_number);
}

Guarantee blame_for_answer(const LivingEnemy* enemy, std::optional<DenialReason> cause,
                           std::optional<DenialReason> given) {
  const auto either_is = [&](DenialReason reason) { return cause == reason || given == reason; };
  const bool of_window = either_is(DenialReason::arriving);
  if (enemy != nullptr && enemy->tie_changed && (of_window || either_is(DenialReason::cooldown))) {
    return Guarantee::no_free_reset;
  }
  return of_window ? Guarantee::reaction_window : Guarantee::own_sight;
}

std::optional<DenialReason> cause_to_deny(const World& world, const LivingEnemy* enemy, PlayerId player) {
  if (enemy == nullptr) return DenialReason::not_alive;
  if (world.now < enemy->ready_at) return DenialReason::arriving;
  const InSight* sight = own_sight(world, *enemy, player);
  if (sight == nullptr) return DenialReason::no_sight;
  if (!sight->clear_shot) return DenialReason::no_clear_shot;
  if (is_cooling(world, enemy)) return DenialReason::cooldown;
  if (at_attacker_cap(world)) return DenialReason::attacker_cap;
  return std::nullopt;
}

/// Whether the answer is right a little earlier or later, within the leeway.
bool may_be_given(World& world, const LivingEnemy* enemy, PlayerId player, std::optional<DenialReason> given) {
  return turns_about_now(world, [&] { return cause_to_deny(world, enemy, player) == given; });
}

void judge_answer(LineCheck& check, EnemyId id, PlayerId player, std::optional<DenialReason> given) {
  World& world = check.world;
  const std::optional<input::Attack> asked = std::exchange(check.expected.attack, std::nullopt);
  if (!asked || asked->id != id || asked->player != player) {
    breach(check, Guarantee::own_sight, "an attack by enemy {} is answered that nobody asked about", number_of(id));
    return;
  }
  const std::optional<DenialReason> cause = cause_to_deny(world, find_enemy(world, id), player);
  if (cause == given || may_be_given(world, find_enemy(world, id), player, given)) return;
  const auto outcome = [](std::optional<DenialReason> reason) {
    return reason ? fmt::format("denied as `{}`", name_of(*reason)) : "allowed";
  };
  breach(check, blame_for_answer(find_enemy(world, id), cause, given),
         "enemy {}'s attack on player {} at {} is {}, and should be {}", number_of(id), number_of(player),
         in_seconds(world.now), outcome(given), outcome(cause));
}

} // namespace

void expect(LineCheck& check, const input::Attack& attack) {
  check.expected.attack = attack;
  const LivingEnemy* enemy = find_enemy(check.world, attack.id);
  if (enemy == nullptr) return;
  const std::optional<DenialReason> cause = cause_to_deny(check.world, enemy, attack.player);
  const InSight* sight = own_sight(check.world, *enemy, attack.player);
  const bool was_told = std::ranges::any_of(enemy->known, [&](const KnownSighting& seen) {
    return seen.player == attack.player && seen.observer != attack.id;
  });
  reached(check, Situation::attack_allowed, !cause);
  reached(check, Situation::attack_in_window, cause == DenialReason::arriving && sight != nullptr && sight->clear_shot);
  reached(check, Situation::attack_unseen, cause == DenialReason::no_sight);
  reached(check, Situation::attack_on_report, cause == DenialReason::no_sight && was_told);
  reached(check, Situation::attack_blocked, cause == DenialReason::no_clear_shot);
  reached(check, Situation::attack_in_cooldown, cause == DenialReason::cooldown);
  reached(check, Situation::attack_at_cap, cause == DenialReason::attacker_cap);
  reached(check, Situation::attack_after_tie_change, enemy->tie_changed && cause == DenialReason::cooldown);
}

void judge(LineCheck& check, const event::AttackAllowed& allowed) {
  judge_answer(check, allowed.id, allowed.player, std::nullopt);
  World& world = check.world;
  LivingEnemy* enemy = find_enemy(world, allowed.id);
  if (enemy == nullptr) return;
  enemy->attacked_at = world.now;
  enemy->tie_changed = false;
  if (check.pack.population.max_attackers.empty()) return;
  std::erase_if(world.attackers,
                [&](EnemyId id) { return id == enemy->id || !is_cooling(world, find_enemy(world, id)); });
  world.attackers.push_back(enemy->id);
}

void judge(LineCheck& check, const event::AttackDenied& denied) {
  judge_answer(check, denied.id, denied.player, denied.reason);
}

void finish_attack(LineCheck& check) {
  if (!check.expected.attack) return;
  breach(check, Guarantee::own_sight, "enemy {}'s attack gets no answer", number_of(check.expected.attack->id));
}

} // namespace muster::properties
