#include "opportunity.hpp"

#include "areas.hpp"
#include "assembly.hpp"
#include "draws.hpp"
#include "roster.hpp"
#include "selection.hpp"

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

  const Player recipient = choose_recipient(turn, price.cost);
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

  // The choice is kept until it is bought, or until `choose` gives it up.
  state.director.saved = choose(turn);
  if (!state.director.saved) return skip(turn, SkipReason::nothing_on_offer, std::nullopt);
  const Choice choice = state.director.saved->choice;

  const auto assembled = assemble(turn, choice);
  if (const auto* reason = std::get_if<SkipReason>(&assembled)) return skip(turn, *reason, choice);
  buy(turn, choice, std::get<std::vector<KindId>>(assembled));
}

} // namespace muster::rules
