// Each director's credits: income, refunds and the ceiling, to the last millionth.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

Credits ceiling_of(const World& world, const Director& director) {
  return director.profile ? active_profile(world, director).ceiling : Credits{};
}

bool overdue(const World& world, const PendingMember& member, Millis by) {
  return world.now - member.squad->bought_at > world.pack->arrival.expiry + by;
}

std::optional<CancelReason> cause_to_cancel(const LineCheck& check, const PendingMember& member) {
  if (check.expected.cancel_all) return check.expected.cancel_all;
  if (std::ranges::count(check.expected.stops, member.squad->director) > 0) return CancelReason::encounter_end;
  if (check.expected.time_passes && overdue(check.world, member, check.world.leeway.time * -1))
    return CancelReason::expired;
  return std::nullopt;
}

/// If a line only earns income and the bank ends up wrong but within its ceiling, the rate of income was wrong.
Guarantee blame_for_balance(const LineCheck& check, bool in_bounds) {
  if (was_ignored(check.line)) return Guarantee::stale_inputs;
  const bool only_income = check.expected.time_passes && check.line.out.empty() && in_bounds;
  return only_income ? Guarantee::no_adaptation : blame(check, Guarantee::bank_ceiling);
}

/// An encounter outlasts a change of phase, so it gets back what it paid.
bool is_refunded(const PendingMember& member, CancelReason reason) {
  return reason == CancelReason::expired || reason == CancelReason::wipe ||
         (reason == CancelReason::phase_change && encounter_of(member.squad->director));
}

void count_cancellation(LineCheck& check, const PendingMember& member, CancelReason reason) {
  const Squad& squad = *member.squad;
  const bool refunded = is_refunded(member, reason);
  const bool bought = !squad.cue && !squad.summoned;
  reached(check, Situation::expiry, bought && reason == CancelReason::expired);
  reached(check, Situation::refund, bought && reason == CancelReason::wipe);
  reached(check, Situation::cue_cancelled, squad.cue && refunded);
  reached(check, Situation::side_refund, refunded && number_of(squad.director) % ids_per_encounter != 0);
  reached(check, Situation::encounter_outlasts_phase, refunded && reason == CancelReason::phase_change);
  reached(check, Situation::pending_at_encounter_end, reason == CancelReason::encounter_end);
}

void judge_balance(LineCheck& check, Director& director, Credits reported) {
  const Credits bank = bounded(reported);
  const Credits pending = pending_cost(check.world, director.id);
  const Credits ceiling = ceiling_of(check.world, director);
  const Credits slack = bank_leeway(check.world, director);
  const bool in_bounds = bank + slack >= Credits{} && bank + pending <= ceiling + slack;
  if (!in_bounds) {
    breach(check, Guarantee::bank_ceiling, "the bank{} holds {} and pending members cost {}, under a ceiling of {}",
           of_director(director.id), in_credits(bank), in_credits(pending), in_credits(ceiling));
  }
  // A difference within the leeway is not taken over, so that small gains on many lines add up to a breach.
  if (Range<Credits>{director.bank - slack, director.bank + slack}.contains(bank)) return;
  breach(check, blame_for_balance(check, in_bounds),
         "the bank{} holds {} where its start, income, purchases and refunds come to {}", of_director(director.id),
         in_credits(bank), in_credits(director.bank));
  director.bank = bank;
}

void judge_other_balances(LineCheck& check) {
  const std::span<Director> others = std::span(check.world.directors).subspan(1);
  const std::vector<engine::OtherBank>& banks = check.line.totals.banks;
  const bool matches = std::ranges::equal(others, banks, {}, &Director::id, &engine::OtherBank::director);
  if (!matches && !banks.empty()) {
    breach(check, blame(check, Guarantee::bank_ceiling), "`banks` lists other directors than those that have started");
  }
  for (std::size_t index = 0; index < others.size(); ++index) {
    judge_balance(check, others[index], matches ? banks[index].bank : others[index].bank);
  }
}

} // namespace

void earn(LineCheck& check, Director& director, Millis until) {
  const World& world = check.world;
  const Credits pending = pending_cost(world, director.id);
  const Credits headroom = std::max(Credits{}, ceiling_of(world, director) - director.bank - pending);
  const Credits income = earned(world, director, {world.now, until}, headroom);
  director.bank += income;
  if (headroom > Credits{}) concede_income(check, director);
  reached(check, Situation::full_bank, income == headroom);
  reached(check, Situation::full_with_pending, income == headroom && pending > Credits{});
  const std::optional<Coefficient>& coefficient = active_profile(world, director).scale.coefficient;
  reached(check, Situation::coefficient_step,
          coefficient && income < headroom && next_step(coefficient, world.now) < until);
}

void judge(LineCheck& check, const event::Cancelled& cancelled) {
  World& world = check.world;
  const Int id = number_of(cancelled.id);
  const std::optional<PendingMember> member = dequeue(world, cancelled.id);
  if (Director* payer = find_director(world, member ? member->squad->director : lead_director)) {
    payer->bank = bounded(payer->bank + bounded(cancelled.refund));
  }
  if (!member) {
    breach(check, Guarantee::no_kill_refund, "enemy {} is not pending, yet it is cancelled with a refund of {}", id,
           in_credits(cancelled.refund));
    return;
  }
  if (cause_to_cancel(check, *member) != cancelled.reason) {
    breach(check, Guarantee::no_kill_refund, "member {} is cancelled as `{}` without cause, {} after its purchase", id,
           name_of(cancelled.reason), in_seconds(world.now - member->squad->bought_at));
  }
  const Credits owed = is_refunded(*member, cancelled.reason) ? paid_for(check.pack, *member) : Credits{};
  if (cancelled.refund != owed) {
    breach(check, Guarantee::no_kill_refund, "member {} is refunded {} where {} are owed", id,
           in_credits(cancelled.refund), in_credits(owed));
  }
  owe_again(world, *member, cancelled.reason);
  count_cancellation(check, *member, cancelled.reason);
}

void judge_overdue(LineCheck& check) {
  const World& world = check.world;
  const auto late = std::ranges::find_if(
      world.queue, [&](const PendingMember& member) { return overdue(world, member, world.leeway.time); });
  if (late == world.queue.end()) return;
  breach(check, Guarantee::no_kill_refund, "member {} is not refunded {} after its purchase, past the expiry of {}",
         number_of(late->id), in_seconds(world.now - late->squad->bought_at), in_seconds(check.pack.arrival.expiry));
}

void finish_bank(LineCheck& check) {
  World& world = check.world;
  if (check.expected.time_passes) judge_overdue(check);
  // A cue or an encounter's purchase may join the queue after a phase change, in the same line.
  const auto is_older = [&](const PendingMember& member) {
    return !check.expected.time_passes || member.squad->bought_at < world.now;
  };
  if (check.expected.cancel_all && std::ranges::any_of(world.queue, is_older)) {
    breach(check, blame(check, Guarantee::no_kill_refund), "{} members are still pending after a `{}`",
           world.queue.size(), name_of(*check.expected.cancel_all));
  }

  judge_balance(check, world.lead(), check.line.totals.bank);
  judge_other_balances(check);
}

} // namespace muster::properties
