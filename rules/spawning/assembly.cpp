#include "assembly.hpp"

#include "../groups.hpp"
#include "../offer.hpp"
#include "draws.hpp"
#include "selection.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

std::optional<Int> rolled_size(const Turn& turn, Range<Int> range) {
  if (turn.rolls.size || !turn.rolls.members) return turn.rolls.size;
  return std::clamp<Int>(std::ssize(*turn.rolls.members) + 1, range.min, range.max);
}

std::optional<Int> rolled_follower(const Turn& turn, const Draft& draft) {
  const std::size_t followers = draft.members().size() - 1;
  if (!turn.rolls.members || followers >= turn.rolls.members->size()) return std::nullopt;
  return (*turn.rolls.members)[followers];
}

/// How large the group is meant to be. A template has no size to draw.
Int draw_size(Turn& turn, Choice choice) {
  const Profile& active = profile(turn);
  Pcg32& stream = turn.director.streams.selection;
  if (choice.mode == Mode::premade) return 0;
  if (choice.mode == Mode::single)
    return draw_number(turn, stream, active.pool[choice.index].group_size, turn.rolls.size);
  return draw_number(turn, stream, active.group_size, rolled_size(turn, active.group_size));
}

/// Why a group ended below its minimum: the first condition that any entry failed, of those that nothing excludes.
SkipReason why_stranded(const Profile& active, const Draft& draft, const std::vector<Int>& shares) {
  SkipReason first = SkipReason::excluded;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    const KindId kind = active.pool[index].kind;
    if (shares[index] == 0 || draft.exclusion_against(kind)) continue;
    if (const std::optional<Misfit> failed = draft.misfit_with(kind)) first = std::min(first, reason_of(*failed));
  }
  return first;
}

/// Draws followers for a lead that fits, until the group has `size` members or nobody can join.
Assembled draw_followers(Turn& turn, const Room& room, KindId lead, Int size) {
  const Profile& active = profile(turn);
  const std::vector<Int> offered = offered_weights(turn.pack, active, Mode::procedural, circumstances(turn));
  const std::vector<Int> shares = without_rationed(turn, Mode::procedural, pool_shares(active, offered));
  std::vector<std::size_t> followers;
  Draft draft(turn.pack, room);
  draft.add(lead);
  while (draft.size() < size) {
    const std::vector<Int> weights = draft.follower_weights(active, shares);
    const std::optional<Int> rolled = rolled_follower(turn, draft);
    if (!any_positive(weights)) {
      if (rolled) turn.illegal_roll = true;
      break;
    }
    followers.push_back(draw_index(turn, turn.director.streams.selection, weights, rolled));
    draft.add(active.pool[followers.back()].kind);
  }
  if (draft.size() < active.group_size.min) return why_stranded(active, draft, shares);
  return Order{draft.members(), std::move(followers)};
}

} // namespace

Assembled assemble(Turn& turn, Choice choice, const Room& room) {
  const Pack& pack = turn.pack;
  const Int size = draw_size(turn, choice);
  std::vector<KindCount> members = smallest_group(pack, profile(turn), choice);
  if (const std::optional<Misfit> failed = misfit(pack, room, demand_of(pack, members))) return reason_of(*failed);

  KindCount& lead = members.front();
  if (choice.mode == Mode::procedural) return draw_followers(turn, room, lead.kind, size);
  if (choice.mode == Mode::single) lead.count = most_that_fit(pack, room, pack.kinds[lead.kind], size);
  return Order{one_by_one(members)};
}

} // namespace muster::rules
