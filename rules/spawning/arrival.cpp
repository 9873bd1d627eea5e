#include "arrival.hpp"

#include "areas.hpp"
#include "cues.hpp"
#include "inputs.hpp"
#include "roster.hpp"

#include <algorithm>
#include <utility>

namespace muster::rules {
namespace {

void cancel(Turn& turn, const Body& body, CancelReason reason, Credits refunded) {
  owe_again(turn, body, reason);
  unenrol(turn, body);
  turn.events.emplace_back(event::Cancelled{body.id, reason, refunded});
}

/// Takes the member off the ledger's count of the pending, and gives what its director got back.
Credits give_back(Snapshot& state, const Body& body) {
  DirectorState& payer = payer_of(state, body.group);
  const Credits before = payer.purse.bank;
  const auto refunded = refund(ledger_of(state, payer), body.ticket);
  if (refunded.allowed) set_ledger(state, payer, refunded.next);
  return payer.purse.bank - before;
}

void cancel_with_refund(Turn& turn, const Body& body, CancelReason reason) {
  cancel(turn, body, reason, give_back(turn.state, body));
}

/// `each` is called for every member that `leaves`, in order.
void take_from_queue(Snapshot& state, auto leaves, auto each) {
  if (std::ranges::none_of(state.queue, leaves)) return;
  if (leaves(state.queue.front())) state.request.reset();
  for (const Pending& member : std::exchange(state.queue, {})) {
    leaves(member) ? each(member.body) : state.queue.push_back(member);
  }
}

std::optional<std::size_t> encounter_behind(Snapshot& state, const Body& body) {
  return encounter_of(group_of(state, body.group).director);
}

BirthSource source_of(const Group& group) {
  if (group.summoned) return BirthSource::summon;
  return group.cue ? BirthSource::cue : BirthSource::purchase;
}

void clear_queue(Snapshot& state) {
  state.queue.clear();
  state.request.reset();
}

bool is_open(const Snapshot& state, RequestId request) { return state.request && state.request->id == request; }

void send_head_to_back(Snapshot& state) {
  std::rotate(state.queue.begin(), state.queue.begin() + 1, state.queue.end());
  state.request.reset();
}

bool keeps_inner_radius(const Turn& turn, const Group& group) {
  return group.anchor && group.cue && turn.pack.cues[*group.cue].keep_inner_radius;
}

std::optional<RefusalReason> refusal(Turn& turn, Position pos) {
  const Group& group = group_of(turn.state, turn.state.queue.front().body.group);
  if (group.anchor) {
    const Anchor& disc = turn.pack.anchors[*group.anchor];
    if (level_distance_squared(disc.pos, pos) > squared(disc.radius)) return RefusalReason::outside_anchor;
    if (!keeps_inner_radius(turn, group)) return std::nullopt;
  }
  const Arrival& arrival = turn.pack.arrival;
  const auto any_living = [&](auto test) {
    return std::ranges::any_of(
        turn.state.party, [&](const Player& player) { return player.alive && test(player); }, &PartyMember::player);
  };
  const auto too_near = [&](const Player& player) {
    return distance_squared(player.pos, pos) < squared(arrival.ring.min);
  };
  const auto in_reach = [&](const Player& player) {
    return player.area == turn.state.request->area && distance_squared(player.pos, pos) <= squared(arrival.ring.max);
  };

  if (any_living(too_near)) return RefusalReason::too_near;
  if (group.anchor) return std::nullopt;
  const std::optional<Position> origin = group.origin;
  if (!origin && !any_living(in_reach)) return RefusalReason::too_far;
  if (origin && distance_squared(*origin, pos) > squared(arrival.footprint)) return RefusalReason::outside_footprint;
  return std::nullopt;
}

} // namespace

void expire_pending(Turn& turn) {
  take_from_queue(
      turn.state, [&](const Pending& member) { return now(turn) > member.expires_after; },
      [&](const Body& body) { cancel_with_refund(turn, body, CancelReason::expired); });
}

void refund_all_pending(Turn& turn, CancelReason reason) {
  for (const Pending& member : turn.state.queue) cancel_with_refund(turn, member.body, reason);
  clear_queue(turn.state);
}

void forfeit_all_pending(Turn& turn, CancelReason reason) {
  for (const Pending& member : turn.state.queue) {
    const bool goes_on = reason == CancelReason::phase_change && encounter_behind(turn.state, member.body);
    goes_on ? cancel_with_refund(turn, member.body, reason) : cancel(turn, member.body, reason, Credits{0});
  }
  clear_queue(turn.state);
}

void forfeit_pending_of(Turn& turn, std::size_t encounter) {
  const auto forfeit = [&](const Body& body) {
    give_back(turn.state, body); // to a purse that is about to be dropped
    cancel(turn, body, CancelReason::encounter_end, Credits{0});
  };
  take_from_queue(
      turn.state, [&](const Pending& member) { return encounter_behind(turn.state, member.body) == encounter; },
      forfeit);
}

void request_placement(Turn& turn) {
  Snapshot& state = turn.state;
  if (state.request || !stagger_passed(state.population, state.now) || !anyone_reachable(state)) return;
  if (held_in_window(turn)) return; // the window includes its end, at which a purchase can be made
  const Body& head = state.queue.front().body;
  const Group& group = group_of(state, head.group);
  // While anyone can be reached, the recipient of every pending group is such a player.
  const AreaId area = *find_player(state.party, *group.recipient)->area;
  state.request = Request{RequestId{++state.issued.request}, area};
  event::PlacementRequested requested{state.request->id, head.id, head.kind, area};
  requested.near = group.anchor ? std::nullopt : group.origin;
  requested.anchor = group.anchor;
  if (keeps_inner_radius(turn, group)) requested.keep_inner_radius = true;
  turn.events.emplace_back(requested);
}

void apply(Turn& turn, const input::Placed& placed) {
  Snapshot& state = turn.state;
  if (!in_bounds(placed.pos)) return ignore(turn, IgnoreReason::bad_position);
  if (!is_open(state, placed.request)) return ignore(turn, IgnoreReason::stale_request);
  if (const std::optional<RefusalReason> reason = refusal(turn, placed.pos)) {
    turn.events.emplace_back(event::PlacementRefused{placed.request, *reason});
    return send_head_to_back(state);
  }

  Body body = state.queue.front().body;
  DirectorState& payer = payer_of(state, body.group);
  const auto birth = give_birth(ledger_of(state, payer), tuning(turn), body.ticket);
  if (!birth.allowed) return ignore(turn, IgnoreReason::stale_request);
  set_ledger(state, payer, birth.next);
  body.ticket = birth.ticket;
  state.queue.erase(state.queue.begin());
  state.request.reset();
  bring_to_life(turn, body, placed.pos, source_of(group_of(state, body.group)));
}

void apply(Turn& turn, const input::PlacementFailed& failed) {
  if (!is_open(turn.state, failed.request)) return ignore(turn, IgnoreReason::stale_request);
  send_head_to_back(turn.state);
}

} // namespace muster::rules
