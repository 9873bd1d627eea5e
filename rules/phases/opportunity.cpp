#include "opportunity.hpp"

#include "areas.hpp"
#include "assembly.hpp"
#include "draws.hpp"
#include "roster.hpp"
#include "selection.hpp"

namespace muster::phases {
namespace {

void skip(Turn& turn, SkipReason reason, std::optional<Choice> choice) {
  turn.events.emplace_back(event::Skipped{reason, *turn.state.profile, choice});
}

void buy(Turn& turn, Choice choice, const Basket& basket) {
  Snapshot& state = turn.state;
  const Guarded<Int> bought = purchase(state.ledger, terms(turn), basket.order);
  if (!bought.allowed) return skip(turn, SkipReason::no_room, choice);
  state.ledger = bought.next;
  state.saved.reset();

  const Player anchor = choose_anchor(turn, basket.order.cost);
  event::Purchased purchased{open_group(state, anchor.id), *state.profile, choice, *anchor.area, {}};
  state.groups.back().site = profile(turn).anchor;
  for (const KindId id : basket.members) {
    purchased.members.push_back(enqueue(turn, id, purchased.group, turn.pack.kinds[id].cost));
  }
  turn.events.emplace_back(std::move(purchased));
}

} // namespace

void spend_opportunity(Turn& turn) {
  Snapshot& state = turn.state;
  state.ledger = take_opportunity(state.ledger, draw_cadence(turn)).next;
  if (!anyone_reachable(state)) return skip(turn, SkipReason::no_area, std::nullopt);

  // A choice is saved for until it is bought.
  state.saved = choose(turn);
  if (!state.saved) return skip(turn, SkipReason::nothing_on_offer, std::nullopt);
  const Choice choice = state.saved->choice;

  const auto assembled = assemble(turn, choice);
  if (const auto* reason = std::get_if<SkipReason>(&assembled)) return skip(turn, *reason, choice);
  buy(turn, choice, std::get<Basket>(assembled));
}

} // namespace muster::phases
