#include "opportunity.hpp"

#include "areas.hpp"
#include "assembly.hpp"
#include "cues.hpp"
#include "draws.hpp"
#include "roster.hpp"
#include "selection.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

void skip(Turn& turn, SkipReason reason, std::optional<Choice> choice) {
  turn.events.emplace_back(event::Skipped{reason, *turn.state.director.profile, choice});
}

void buy(Turn& turn, Choice choice, const std::vector<KindId>& members) {
  Snapshot& state = turn.state;
  Price<Int> price;
  for (const KindId id : members) price = price_with(price, turn.pack.kinds[id], 1);
  const auto bought = purchase(ledger_of(state), tuning(turn), price);
  if (!bought.allowed) return skip(turn, SkipReason::no_room, choice);
  set_ledger(state, bought.next);
  state.director.saved.reset();

  const Player recipient = choose_recipient(turn, price);
  event::Purchased purchased{open_group(state, recipient.id), *state.director.profile, choice, *recipient.area, {}};
  state.groups.back().anchor = profile(turn).anchor;
  for (const KindId id : members) {
    purchased.members.push_back(enqueue(turn, id, purchased.group, turn.pack.kinds[id].cost));
  }
  turn.events.emplace_back(std::move(purchased));
}

} // namespace

void spend_opportunity(Turn& turn) {
  Snapshot& state = turn.state;
  Purse<Int>& purse = state.director.purse;
  purse = asserted(take_opportunity(purse, state.now, draw_cadence(turn)), "take_opportunity");
  if (!anyone_reachable(state)) return skip(turn, SkipReason::no_area, std::nullopt);

  if (!state.cues.empty() && serve_waiting_cues(turn)) return skip(turn, SkipReason::no_room, std::nullopt);

  Room room = room_in(ledger_of(state), tuning(turn), state.counted);
  room.slots = std::min(room.slots, most_for_one_area(turn));

  // The choice is kept until it is bought, or until it is given up.
  std::optional<SavedChoice>& saved = state.director.saved;
  const Chosen chosen = choose(turn, room);
  saved.reset();
  if (const auto* reason = std::get_if<SkipReason>(&chosen)) return skip(turn, *reason, std::nullopt);
  saved = std::get<SavedChoice>(chosen);

  const Choice choice = saved->choice;
  const auto assembled = assemble(turn, choice, room);
  if (const auto* reason = std::get_if<SkipReason>(&assembled)) {
    if (*reason == SkipReason::max_alive && turn.pack.population.skip_barred) saved.reset();
    return skip(turn, *reason, choice);
  }
  buy(turn, choice, std::get<std::vector<KindId>>(assembled));
}

} // namespace muster::rules
