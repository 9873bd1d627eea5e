// Attacks: allowed exactly as the window, own sight, a clear shot, the cooldown and the attacker cap say.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool is_cooling(const World& world, const Body* body) {
  return body != nullptr && body->attacked_at && world.now - *body->attacked_at < role_of(world, *body).cooldown;
}

bool at_attacker_cap(const World& world) {
  const std::vector<Int>& caps = world.pack->population.max_attackers;
  const auto counts = [&](EnemyId id) { return is_cooling(world, find_body(world, id)); };
  return !caps.empty() && std::ranges::count_if(world.attackers, counts) >= row_or_last(caps, world.stage_number);
}

Guarantee blame_for_answer(const Body* body, std::optional<DenialReason> cause, std::optional<DenialReason> given) {
  const auto either_is = [&](DenialReason reason) { return cause == reason || given == reason; };
  const bool of_window = either_is(DenialReason::arriving);
  if (body != nullptr && body->retied && (of_window || either_is(DenialReason::cooldown))) {
    return Guarantee::no_free_reset;
  }
  return of_window ? Guarantee::reaction_window : Guarantee::own_sight;
}

std::optional<DenialReason> cause_to_deny(const World& world, const Body* body, PlayerId player) {
  if (body == nullptr) return DenialReason::not_alive;
  if (world.now < body->ready_at) return DenialReason::arriving;
  const InSight* sight = own_sight(world, *body, player);
  if (sight == nullptr) return DenialReason::no_sight;
  if (!sight->clear_shot) return DenialReason::no_clear_shot;
  if (is_cooling(world, body)) return DenialReason::cooldown;
  if (at_attacker_cap(world)) return DenialReason::attacker_cap;
  return std::nullopt;
}

void judge_answer(Hearing& hearing, EnemyId id, PlayerId player, std::optional<DenialReason> given) {
  World& world = hearing.world;
  const std::optional<input::Attack> asked = std::exchange(hearing.due.attack, std::nullopt);
  if (!asked || asked->id != id || asked->player != player) {
    breach(hearing, Guarantee::own_sight, "an attack by enemy {} is answered that nobody asked about", number_of(id));
    return;
  }
  const std::optional<DenialReason> cause = cause_to_deny(world, find_body(world, id), player);
  if (cause == given) return;
  const auto outcome = [](std::optional<DenialReason> reason) {
    return reason ? fmt::format("denied as `{}`", name_of(*reason)) : "allowed";
  };
  breach(hearing, blame_for_answer(find_body(world, id), cause, given),
         "enemy {}'s attack on player {} at {} is {}, and should be {}", number_of(id), number_of(player),
         in_seconds(world.now), outcome(given), outcome(cause));
}

} // namespace

void expect(Hearing& hearing, const input::Attack& attack) {
  hearing.due.attack = attack;
  const Body* body = find_body(hearing.world, attack.id);
  if (body == nullptr) return;
  const std::optional<DenialReason> cause = cause_to_deny(hearing.world, body, attack.player);
  const InSight* sight = own_sight(hearing.world, *body, attack.player);
  const bool was_told = std::any_of(body->known.begin(), body->known.end(), [&](const Seen& seen) {
    return seen.player == attack.player && seen.observer != attack.id;
  });
  reached(hearing, Situation::attack_allowed, !cause);
  reached(hearing, Situation::attack_in_window,
          cause == DenialReason::arriving && sight != nullptr && sight->clear_shot);
  reached(hearing, Situation::attack_unseen, cause == DenialReason::no_sight);
  reached(hearing, Situation::attack_on_report, cause == DenialReason::no_sight && was_told);
  reached(hearing, Situation::attack_blocked, cause == DenialReason::no_clear_shot);
  reached(hearing, Situation::attack_in_cooldown, cause == DenialReason::cooldown);
  reached(hearing, Situation::attack_at_cap, cause == DenialReason::attacker_cap);
  reached(hearing, Situation::attack_after_retie, body->retied && cause == DenialReason::cooldown);
}

void judge(Hearing& hearing, const event::AttackAllowed& allowed) {
  judge_answer(hearing, allowed.id, allowed.player, std::nullopt);
  World& world = hearing.world;
  Body* body = find_body(world, allowed.id);
  if (body == nullptr) return;
  body->attacked_at = world.now;
  body->retied = false;
  if (hearing.pack.population.max_attackers.empty()) return;
  std::erase_if(world.attackers,
                [&](EnemyId id) { return id == body->id || !is_cooling(world, find_body(world, id)); });
  world.attackers.push_back(body->id);
}

void judge(Hearing& hearing, const event::AttackDenied& denied) {
  judge_answer(hearing, denied.id, denied.player, denied.reason);
}

void close_attack(Hearing& hearing) {
  if (!hearing.due.attack) return;
  breach(hearing, Guarantee::own_sight, "enemy {}'s attack gets no answer", number_of(hearing.due.attack->id));
}

} // namespace muster::properties
