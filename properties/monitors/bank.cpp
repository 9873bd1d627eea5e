// Credits: income, refunds and the ceiling, to the last millionth.
#include "hearing.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Keeps the books within 64 bits whatever a trace claims.
Credits bounded(Credits credits) { return std::clamp(credits, limits::credits * -2, limits::credits * 2); }

Credits ceiling_of(const World& world) { return world.profile ? active_profile(world).ceiling : Credits{}; }

bool overdue(const World& world, const Unborn& member) {
  return world.now - member.squad->bought_at > world.pack->arrival.expiry;
}

std::optional<CancelReason> cause_to_cancel(const Hearing& hearing, const Unborn& member) {
  if (hearing.due.cancel_all) return hearing.due.cancel_all;
  return hearing.due.time_passes && overdue(hearing.world, member) ? std::optional{CancelReason::expired}
                                                                   : std::nullopt;
}

/// A bank that is wrong after nothing but income, and below the ceiling, was paid at a rate that the pack does not set.
Guarantee blame_for_balance(const Hearing& hearing, bool in_bounds) {
  const Events& out = hearing.line.out;
  if (!out.empty() && std::holds_alternative<event::Ignored>(out.front())) return Guarantee::stale_inputs;
  const bool only_income = hearing.due.time_passes && out.empty() && in_bounds;
  return only_income ? Guarantee::no_adaptation : blame(hearing, Guarantee::bank_ceiling);
}

} // namespace

void earn(Hearing& hearing, Millis until) {
  World& world = hearing.world;
  const Credits headroom = std::max(Credits{}, ceiling_of(world) - world.bank - world.pending_cost);
  const Credits income = earned(world, {world.now, until}, headroom);
  world.bank += income;
  if (headroom > Credits{}) weigh_income(hearing);
  reached(hearing, Situation::full_bank, income == headroom);
  reached(hearing, Situation::full_with_pending, income == headroom && world.pending_cost > Credits{});
}

void judge(Hearing& hearing, const event::Cancelled& cancelled) {
  World& world = hearing.world;
  const Int id = number_of(cancelled.id);
  world.bank = bounded(world.bank + bounded(cancelled.refund));
  const std::optional<Unborn> member = dequeue(world, cancelled.id);
  if (!member) {
    breach(hearing, Guarantee::no_kill_refund, "enemy {} is not pending, yet it is cancelled with a refund of {}", id,
           in_credits(cancelled.refund));
    return;
  }
  if (cause_to_cancel(hearing, *member) != cancelled.reason) {
    breach(hearing, Guarantee::no_kill_refund, "member {} is cancelled as `{}` without cause, {} after its purchase",
           id, name_of(cancelled.reason), in_seconds(world.now - member->squad->bought_at));
  }
  const bool expired = cancelled.reason == CancelReason::expired;
  const bool wiped = cancelled.reason == CancelReason::wipe;
  const Credits owed = expired || wiped ? price_of(hearing.pack, *member) : Credits{};
  if (cancelled.refund != owed) {
    breach(hearing, Guarantee::no_kill_refund, "member {} is refunded {} where {} are owed", id,
           in_credits(cancelled.refund), in_credits(owed));
  }
  owe_again(world, *member, cancelled.reason);
  const bool cued = member->squad->cue.has_value();
  reached(hearing, Situation::expiry, expired && !cued);
  reached(hearing, Situation::refund, wiped && !cued);
  reached(hearing, Situation::cue_cancelled, cued && (expired || wiped));
}

void judge_overdue(Hearing& hearing) {
  const World& world = hearing.world;
  const auto late = std::find_if(world.queue.begin(), world.queue.end(),
                                 [&](const Unborn& member) { return overdue(world, member); });
  if (late == world.queue.end()) return;
  breach(hearing, Guarantee::no_kill_refund, "member {} is not refunded {} after its purchase, past the expiry of {}",
         number_of(late->id), in_seconds(world.now - late->squad->bought_at), in_seconds(hearing.pack.arrival.expiry));
}

void close_bank(Hearing& hearing) {
  World& world = hearing.world;
  if (hearing.due.time_passes) judge_overdue(hearing);
  // A cue may join the queue after a phase change, in the same line.
  const auto is_older = [&](const Unborn& member) {
    return !hearing.due.time_passes || member.squad->bought_at < world.now;
  };
  if (hearing.due.cancel_all && std::ranges::any_of(world.queue, is_older)) {
    breach(hearing, blame(hearing, Guarantee::no_kill_refund), "{} members are still pending after a `{}`",
           world.queue.size(), name_of(*hearing.due.cancel_all));
  }

  const Credits bank = bounded(hearing.line.totals.bank);
  const bool in_bounds = bank >= Credits{} && bank + world.pending_cost <= ceiling_of(world);
  if (!in_bounds) {
    breach(hearing, Guarantee::bank_ceiling, "the bank holds {} and pending members cost {}, under a ceiling of {}",
           in_credits(bank), in_credits(world.pending_cost), in_credits(ceiling_of(world)));
  }
  if (bank != world.bank) {
    breach(hearing, blame_for_balance(hearing, in_bounds),
           "the bank holds {} where its start, income, purchases and refunds come to {}", in_credits(bank),
           in_credits(world.bank));
  }
  world.bank = bank;
}

} // namespace muster::properties
