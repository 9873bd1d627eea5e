#include "groups.hpp"

#include "rules/offer.hpp"

namespace muster::solver {
namespace {

bool has_place_for(const Pack& pack, Means means, const Lineup& lineup, const KindCount& member) {
  const Kind& kind = pack.kinds[member.kind];
  const Price<Int> order = price_with(lineup.order, kind, member.count);
  const auto keeps = [&](std::size_t rule) {
    return keeps_max_alive(count_of(lineup.counted, rule), member.count, pack.population.max_alive[rule].most);
  };
  return order.bodies.slots <= means.room && order.cost <= means.credits && std::ranges::all_of(kind.max_alive, keeps);
}

void put_in(const Pack& pack, Lineup& lineup, const KindCount& member) {
  lineup.members.insert(lineup.members.end(), index_of(member.count), member.kind);
  lineup.order = price_with(lineup.order, pack.kinds[member.kind], member.count);
  for (const std::size_t rule : pack.kinds[member.kind].max_alive) add(lineup.counted, rule, member.count);
}

} // namespace

Means means_of(const Pack& pack, const Leg& leg) {
  if (!leg.profile) return {};
  const Credits ceiling = profile_of(pack, leg).ceiling;
  return {least(ceiling, lifetime_credits(pack, leg).value_or(ceiling)), leg.room};
}

std::optional<Lineup> whole_lineup(const Pack& pack, const Profile& profile, Means means, const Offer& offer,
                                   Int size) {
  Lineup lineup{.choice = offer.choice, .window = offer.window};
  for (KindCount member : smallest_group(pack, profile, offer.choice)) {
    if (offer.choice.mode != Mode::premade) member.count = size;
    if (!has_place_for(pack, means, lineup, member)) return std::nullopt;
    put_in(pack, lineup, member);
  }
  return lineup;
}

Draft empty_draft(const Pack& pack) { return {{}, empty_company(pack)}; }

std::optional<Draft> extended(const Pack& pack, const Profile& profile, Means means, const Draft& draft,
                              const Offer& offer) {
  const KindCount member{profile.pool[offer.choice.index].kind, 1};
  const std::optional<Window> window = overlap(draft.lineup.window, offer.window);
  if (!window || !admits(draft.company, pack.kinds[member.kind]) || !has_place_for(pack, means, draft.lineup, member)) {
    return std::nullopt;
  }
  Draft next = draft;
  if (next.lineup.members.empty()) next.lineup.choice = offer.choice;
  put_in(pack, next.lineup, member);
  next.lineup.entries.push_back(static_cast<Int>(offer.choice.index));
  next.lineup.window = *window;
  join(pack, next.company, pack.kinds[member.kind]);
  return next;
}

} // namespace muster::solver
