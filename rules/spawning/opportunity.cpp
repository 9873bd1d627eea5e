#include "opportunity.hpp"

#include "../offer.hpp"
#include "areas.hpp"
#include "assembly.hpp"
#include "cues.hpp"
#include "draws.hpp"
#include "roster.hpp"
#include "selection.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

/// Any failure ends a series of repeats.
void skip(Turn& turn, SkipReason reason, std::optional<Choice> choice) {
  DirectorState& director = turn.director;
  if (director.saved && director.saved->bought > 0) director.saved.reset();
  turn.events.emplace_back(event::Skipped{reason, *director.profile, choice, director.id});
}

bool is_resting(const Turn& turn) {
  const std::optional<Millis> cleared = turn.state.stage->cleared_at;
  return cleared && now(turn) - *cleared < profile(turn).rest;
}

/// A purchase takes each ration once, however many of its members share it.
void take_rations(Turn& turn, Choice choice, const Order& order) {
  std::vector<std::optional<RationId>> taken{ration_of(turn.pack, profile(turn), choice)};
  for (const std::size_t entry : order.followers) {
    const std::optional<RationId> id = profile(turn).pool[entry].ration;
    if (std::ranges::count(taken, id) == 0) taken.push_back(id);
  }
  for (const std::optional<RationId> id : taken) {
    if (id) take_ration(turn, *id);
  }
}

/// The last purchase of a series is followed by the ordinary cadence, as a failure is.
void count_purchase(Turn& turn) {
  const Profile& active = profile(turn);
  DirectorState& director = turn.director;
  if (++director.saved->bought == active.repeat) director.saved.reset();
  if (!active.after_purchase || (active.repeat > 1 && !director.saved)) return;
  director.purse =
      schedule(director.purse, now(turn), draw_wait(turn, *active.after_purchase, turn.rolls.after_purchase));
}

void buy(Turn& turn, Choice choice, const Order& order) {
  Snapshot& state = turn.state;
  DirectorState& director = turn.director;
  Price<Int> price;
  for (const KindId id : order.members) price = price_with(price, turn.pack.kinds[id], 1);
  const auto bought = purchase(ledger_of(state, director), tuning(turn), price);
  if (!bought.allowed) return skip(turn, SkipReason::no_room, choice);
  set_ledger(state, director, bought.next);
  if (!turn.pack.rations.empty()) take_rations(turn, choice, order);
  count_purchase(turn);

  const Player recipient = choose_recipient(turn, price);
  event::Purchased purchased{
      open_group(state, recipient.id), *director.profile, choice, *recipient.area, {}, director.id};
  state.groups.back().anchor = profile(turn).anchor;
  state.groups.back().director = director.id;
  for (const KindId id : order.members) {
    purchased.members.push_back(enqueue(turn, id, purchased.group, turn.pack.kinds[id].cost));
  }
  turn.events.emplace_back(std::move(purchased));
}

} // namespace

void spend_opportunity(Turn& turn) {
  Snapshot& state = turn.state;
  Purse<Int>& purse = turn.director.purse;
  purse = asserted(take_opportunity(purse, state.now, draw_cadence(turn)), "take_opportunity");
  if (!anyone_reachable(state)) return skip(turn, SkipReason::no_area, std::nullopt);

  if (!state.cues.empty() && serve_waiting_cues(turn)) return skip(turn, SkipReason::no_room, std::nullopt);
  if (is_resting(turn)) return skip(turn, SkipReason::resting, std::nullopt);

  Room room = room_in(ledger_of(state, turn.director), tuning(turn), state.counted);
  room.slots = std::min(room.slots, most_for_one_area(turn));

  // The choice is kept until it is bought, or until it is given up.
  std::optional<SavedChoice>& saved = turn.director.saved;
  const Chosen chosen = choose(turn, room);
  saved.reset();
  if (const auto* reason = std::get_if<SkipReason>(&chosen)) return skip(turn, *reason, std::nullopt);
  const Choice choice = std::get<SavedChoice>(chosen).choice;
  if (is_too_cheap(turn, choice, room)) return skip(turn, SkipReason::too_cheap, choice);
  saved = std::get<SavedChoice>(chosen);

  const auto assembled = assemble(turn, choice, room);
  if (const auto* reason = std::get_if<SkipReason>(&assembled)) {
    if (*reason == SkipReason::max_alive && turn.pack.population.skip_barred) saved.reset();
    return skip(turn, *reason, choice);
  }
  buy(turn, choice, std::get<Order>(assembled));
}

} // namespace muster::rules
