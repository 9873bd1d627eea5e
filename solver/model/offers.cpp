#include "offers.hpp"

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

bool excludes_no_more(const Kind& a, const Kind& b) {
  return std::ranges::all_of(a.exclusions, [&](const ExclusionPart& ours) {
    const auto theirs = std::ranges::find(b.exclusions, ours.rule, &ExclusionPart::rule);
    return theirs != b.exclusions.end() && ours.sides.first <= theirs->sides.first &&
           ours.sides.second <= theirs->sides.second;
  });
}

/// Whether `a` fits, and is on offer, whenever `b` is. A new condition on purchases that tells kinds apart must be
/// compared here, or a search would drop an entry that it needs.
bool stands_in_for(const Pack& pack, const Profile& profile, const ClassOf& class_of, const Offer& a, const Offer& b) {
  if (a.choice.mode != b.choice.mode || a.choice.mode == Mode::premade) return false;
  const PoolEntry& ours = profile.pool[a.choice.index];
  const PoolEntry& theirs = profile.pool[b.choice.index];
  const Kind& our_kind = pack.kinds[a.kind];
  const Kind& their_kind = pack.kinds[b.kind];
  if (our_kind.cost > their_kind.cost || our_kind.slots > their_kind.slots || class_of(a.kind) != class_of(b.kind) ||
      (ours.ration && ours.ration != theirs.ration) || !covers(a.window, b.window) ||
      !std::ranges::includes(their_kind.max_alive, our_kind.max_alive)) {
    return false;
  }
  if (a.choice.mode == Mode::procedural) return excludes_no_more(our_kind, their_kind);
  return ours.group_size.contains(theirs.group_size.min) && ours.group_size.contains(theirs.group_size.max);
}

} // namespace

std::vector<Offer> distinct_offers(const Pack& pack, const DirectorModel& director, const ClassOf& class_of) {
  std::vector<Offer> kept;
  for (const Offer& offer : director.offers) {
    const Profile& profile = profile_of(pack, director);
    const auto replaces_it = [&](const Offer& other) { return stands_in_for(pack, profile, class_of, other, offer); };
    if (std::ranges::any_of(kept, replaces_it)) continue;
    std::erase_if(kept, [&](const Offer& other) { return stands_in_for(pack, profile, class_of, offer, other); });
    kept.push_back(offer);
  }
  return kept;
}

std::vector<KindId> kinds_offered(const Pack& pack, const DirectorModel& director) {
  std::set<KindId> kinds;
  for (const Offer& offer : director.offers) {
    for (const KindCount& member : smallest_group(pack, profile_of(pack, director), offer.choice))
      kinds.insert(member.kind);
  }
  return {kinds.begin(), kinds.end()};
}

Price<Int> least_member(const Pack& pack, const DirectorModel& director) {
  Price<Int> member{{1, limits::population}, limits::credits};
  for (const KindId kind : kinds_offered(pack, director)) {
    member.bodies.slots = std::min(member.bodies.slots, pack.kinds[kind].slots);
    member.cost = least(member.cost, pack.kinds[kind].cost);
  }
  return member;
}

Int most_born_of_one(const Pack& pack, const DirectorModel& director) {
  Int largest = 0;
  for (const Offer& offer : director.offers) {
    const Profile& profile = profile_of(pack, director);
    Int size = smallest_price(pack, profile, offer.choice).bodies.count;
    if (offer.choice.mode == Mode::single) size = profile.pool[offer.choice.index].group_size.max;
    largest = std::max(largest, offer.choice.mode == Mode::procedural ? profile.group_size.max : size);
  }
  return std::min({largest, director.room.slots, most_births_per_purchase(pack)});
}

std::vector<std::size_t> rules_counting_all(const Pack& pack, const std::vector<KindId>& kinds) {
  if (kinds.empty()) return {};
  std::vector<std::size_t> rules = pack.kinds[kinds.front()].max_alive;
  for (const KindId kind : kinds) {
    std::erase_if(rules,
                  [&](std::size_t rule) { return !std::ranges::binary_search(pack.kinds[kind].max_alive, rule); });
  }
  return rules;
}

std::vector<KindId> boss_survivors(const Pack& pack, const Boss& boss) {
  const auto share = [&](KindId kind) {
    return std::max(pack.kinds[kind].peak, boss.slots.value_or(pack.population.boss_slots));
  };
  const auto no_more_in_the_way = [&](KindId a, KindId b) {
    return share(a) <= share(b) && std::ranges::includes(pack.kinds[b].max_alive, pack.kinds[a].max_alive);
  };
  std::vector<KindId> survivors;
  std::vector<KindId> family{boss.kind};
  std::set<KindId> seen{boss.kind};
  for (std::size_t next = 0; next < family.size(); ++next) {
    const KindId kind = family[next];
    for (const KindCount& child : pack.kinds[kind].splits_into) {
      if (seen.insert(child.kind).second) family.push_back(child.kind);
    }
    if (std::ranges::any_of(survivors, [&](KindId other) { return no_more_in_the_way(other, kind); })) continue;
    std::erase_if(survivors, [&](KindId other) { return no_more_in_the_way(kind, other); });
    survivors.push_back(kind);
  }
  return survivors;
}

Room room_beside(const Pack& pack, Room room, KindId survivor) {
  const Kind& kind = pack.kinds[survivor];
  room.slots = std::min(room.slots, slots_beside_boss<Int>({.boss = {1, kind.peak}}, muster::tuning_of(pack, nullptr)));
  for (const std::size_t rule : kind.max_alive) add(room.taken, rule, 1);
  return room;
}

Int most_births_per_purchase(const Pack& pack) { return pack.arrival.expiry.value / pack.arrival.stagger.value + 1; }

} // namespace muster::solver
