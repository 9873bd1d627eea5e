// Attacks: allowed exactly when the window is over, and the attacker has its own sight, a clear shot and no cooldown.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

const InSight* own_sight(const World& world, const Body& body, PlayerId id) {
  const Player* player = living_player(world, id);
  if (player == nullptr || body.observation != world.observations) return nullptr;
  if (world.now - world.observed_at > world.pack->squads.sight) return nullptr;
  const auto sight = std::find_if(body.sight.begin(), body.sight.end(),
                                  [&](const InSight& one) { return one.player == id && one.life == player->life; });
  return sight == body.sight.end() ? nullptr : &*sight;
}

std::optional<DenialReason> cause_to_deny(const World& world, const Body* body, PlayerId player) {
  if (body == nullptr) return DenialReason::not_alive;
  if (world.now < body->ready_at) return DenialReason::arriving;
  const InSight* sight = own_sight(world, *body, player);
  if (sight == nullptr) return DenialReason::no_sight;
  if (!sight->clear_shot) return DenialReason::no_clear_shot;
  const Millis cooldown = world.pack->roles[world.pack->kinds[body->kind].role].cooldown;
  if (body->attacked_at && world.now - *body->attacked_at < cooldown) return DenialReason::cooldown;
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
  const bool of_window = cause == DenialReason::arriving || given == DenialReason::arriving;
  breach(hearing, of_window ? Guarantee::reaction_window : Guarantee::own_sight,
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
}

void judge(Hearing& hearing, const event::AttackAllowed& allowed) {
  judge_answer(hearing, allowed.id, allowed.player, std::nullopt);
  if (Body* body = find_body(hearing.world, allowed.id)) body->attacked_at = hearing.world.now;
}

void judge(Hearing& hearing, const event::AttackDenied& denied) {
  judge_answer(hearing, denied.id, denied.player, denied.reason);
}

void close_attack(Hearing& hearing) {
  if (!hearing.due.attack) return;
  breach(hearing, Guarantee::own_sight, "enemy {}'s attack gets no answer", number_of(hearing.due.attack->id));
}

} // namespace muster::properties
