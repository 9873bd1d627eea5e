#include "assembly.hpp"

#include "../company.hpp"
#include "../offer.hpp"
#include "draws.hpp"

#include <algorithm>

namespace muster::phases {
namespace {

using Assembled = std::variant<Basket, SkipReason>;

Assembled single(Turn& turn, const PoolEntry& entry) {
  const Int size = draw_number(turn, turn.state.streams.selection, entry.group_size, turn.rolls.size);
  Basket basket = empty_basket(turn.pack);
  while (std::ssize(basket.members) < entry.group_size.min) add(turn.pack, basket, entry.kind);
  if (const auto reason = misfit(turn, basket)) return *reason;
  while (std::ssize(basket.members) < size && fits_one_more(turn, basket, entry.kind)) {
    add(turn.pack, basket, entry.kind);
  }
  return basket;
}

Assembled premade(const Turn& turn, const Template& chosen) {
  Basket basket = empty_basket(turn.pack);
  for (const KindCount& member : chosen.members) {
    for (Int added = 0; added < member.count; ++added) add(turn.pack, basket, member.kind);
  }
  if (const auto reason = misfit(turn, basket)) return *reason;
  return basket;
}

std::optional<Int> rolled_size(const Turn& turn, Range<Int> range) {
  if (turn.rolls.size || !turn.rolls.members) return turn.rolls.size;
  return std::clamp<Int>(std::ssize(*turn.rolls.members) + 1, range.min, range.max);
}

std::optional<Int> rolled_follower(const Turn& turn, const Basket& basket) {
  const std::size_t followers = basket.members.size() - 1;
  if (!turn.rolls.members || followers >= turn.rolls.members->size()) return std::nullopt;
  return (*turn.rolls.members)[followers];
}

std::vector<Int> follower_weights(const Turn& turn, const Basket& basket, const Company& company,
                                  std::vector<Int> shares) {
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const KindId id = profile(turn).pool[index].kind;
    const Kind& kind = turn.pack.kinds[id];
    const bool legal = shares[index] > 0 && admits(company, kind) && fits_one_more(turn, basket, id);
    shares[index] = legal ? preferred_weight(turn.pack, company, kind, shares[index]) : 0;
  }
  return shares;
}

/// Why a group ended below its minimum: the first test failed by any entry that the group would have admitted.
SkipReason why_stranded(const Turn& turn, const Basket& basket, const Company& company,
                        const std::vector<Int>& shares) {
  SkipReason first = SkipReason::excluded;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const KindId id = profile(turn).pool[index].kind;
    if (shares[index] == 0 || !admits(company, turn.pack.kinds[id])) continue;
    Basket larger = basket;
    add(turn.pack, larger, id);
    first = std::min(first, misfit(turn, larger).value_or(first));
  }
  return first;
}

Assembled procedural(Turn& turn, const PoolEntry& lead) {
  const Profile& active = profile(turn);
  Pcg32& stream = turn.state.streams.selection;
  const Int size = draw_number(turn, stream, active.group_size, rolled_size(turn, active.group_size));

  Basket basket = empty_basket(turn.pack);
  Company company = empty_company(turn.pack);
  const auto take = [&](KindId kind) {
    add(turn.pack, basket, kind);
    join(turn.pack, company, turn.pack.kinds[kind]);
  };
  take(lead.kind);
  if (const auto reason = misfit(turn, basket)) return *reason;

  const std::vector<Int> shares =
      pool_shares(active, offered_weights(turn.pack, active, Mode::procedural, circumstances(turn)));
  while (std::ssize(basket.members) < size) {
    const std::vector<Int> weights = follower_weights(turn, basket, company, shares);
    const std::optional<Int> rolled = rolled_follower(turn, basket);
    if (!any_positive(weights)) {
      if (rolled) turn.illegal_roll = true;
      break;
    }
    take(active.pool[draw_index(turn, stream, weights, rolled)].kind);
  }
  if (std::ssize(basket.members) < active.group_size.min) return why_stranded(turn, basket, company, shares);
  return basket;
}

} // namespace

Assembled assemble(Turn& turn, Choice choice) {
  const Profile& active = profile(turn);
  if (choice.mode == Mode::single) return single(turn, active.pool[choice.index]);
  if (choice.mode == Mode::premade) return premade(turn, turn.pack.templates[active.templates[choice.index]]);
  return procedural(turn, active.pool[choice.index]);
}

} // namespace muster::phases
