// Credits: income, refunds and the ceiling, to the last millionth.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

Credits ceiling_of(const World& world) { return world.profile ? active_profile(world).ceiling : Credits{}; }

bool overdue(const World& world, const PendingMember& member) {
  return world.now - member.squad->bought_at > world.pack->arrival.expiry;
}

std::optional<CancelReason> cause_to_cancel(const LineCheck& check, const PendingMember& member) {
  if (check.expected.cancel_all) return check.expected.cancel_all;
  if (check.expected.time_passes && overdue(check.world, member)) return CancelReason::expired;
  return std::nullopt;
}

/// If a line only earns income and the bank ends up wrong but within its ceiling, the rate of income was wrong.
Guarantee blame_for_balance(const LineCheck& check, bool in_bounds) {
  if (was_ignored(check.line)) return Guarantee::stale_inputs;
  const bool only_income = check.expected.time_passes && check.line.out.empty() && in_bounds;
  return only_income ? Guarantee::no_adaptation : blame(check, Guarantee::bank_ceiling);
}

} // namespace

void earn(LineCheck& check, Millis until) {
  World& world = check.world;
  const Credits headroom = std::max(Credits{}, ceiling_of(world) - world.bank - world.pending_cost);
  const Credits income = earned(world, {world.now, until}, headroom);
  world.bank += income;
  if (headroom > Credits{}) concede_income(check);
  reached(check, Situation::full_bank, income == headroom);
  reached(check, Situation::full_with_pending, income == headroom && world.pending_cost > Credits{});
}

void judge(LineCheck& check, const event::Cancelled& cancelled) {
  World& world = check.world;
  const Int id = number_of(cancelled.id);
  world.bank = bounded(world.bank + bounded(cancelled.refund));
  const std::optional<PendingMember> member = dequeue(world, cancelled.id);
  if (!member) {
    breach(check, Guarantee::no_kill_refund, "enemy {} is not pending, yet it is cancelled with a refund of {}", id,
           in_credits(cancelled.refund));
    return;
  }
  if (cause_to_cancel(check, *member) != cancelled.reason) {
    breach(check, Guarantee::no_kill_refund, "member {} is cancelled as `{}` without cause, {} after its purchase", id,
           name_of(cancelled.reason), in_seconds(world.now - member->squad->bought_at));
  }
  const bool expired = cancelled.reason == CancelReason::expired;
  const bool wiped = cancelled.reason == CancelReason::wipe;
  const Credits owed = expired || wiped ? paid_for(check.pack, *member) : Credits{};
  if (cancelled.refund != owed) {
    breach(check, Guarantee::no_kill_refund, "member {} is refunded {} where {} are owed", id,
           in_credits(cancelled.refund), in_credits(owed));
  }
  owe_again(world, *member, cancelled.reason);
  const bool cued = member->squad->cue.has_value();
  reached(check, Situation::expiry, expired && !cued);
  reached(check, Situation::refund, wiped && !cued);
  reached(check, Situation::cue_cancelled, cued && (expired || wiped));
}

void judge_overdue(LineCheck& check) {
  const World& world = check.world;
  const auto late =
      std::ranges::find_if(world.queue, [&](const PendingMember& member) { return overdue(world, member); });
  if (late == world.queue.end()) return;
  breach(check, Guarantee::no_kill_refund, "member {} is not refunded {} after its purchase, past the expiry of {}",
         number_of(late->id), in_seconds(world.now - late->squad->bought_at), in_seconds(check.pack.arrival.expiry));
}

void finish_bank(LineCheck& check) {
  World& world = check.world;
  if (check.expected.time_passes) judge_overdue(check);
  // A cue may join the queue after a phase change, in the same line.
  const auto is_older = [&](const PendingMember& member) {
    return !check.expected.time_passes || member.squad->bought_at < world.now;
  };
  if (check.expected.cancel_all && std::ranges::any_of(world.queue, is_older)) {
    breach(check, blame(check, Guarantee::no_kill_refund), "{} members are still pending after a `{}`",
           world.queue.size(), name_of(*check.expected.cancel_all));
  }

  const Credits bank = bounded(check.line.totals.bank);
  const bool in_bounds = bank >= Credits{} && bank + world.pending_cost <= ceiling_of(world);
  if (!in_bounds) {
    breach(check, Guarantee::bank_ceiling, "the bank holds {} and pending members cost {}, under a ceiling of {}",
           in_credits(bank), in_credits(world.pending_cost), in_credits(ceiling_of(world)));
  }
  if (bank != world.bank) {
    breach(check, blame_for_balance(check, in_bounds),
           "the bank holds {} where its start, income, purchases and refunds come to {}", in_credits(bank),
           in_credits(world.bank));
  }
  world.bank = bank;
}

} // namespace muster::properties
