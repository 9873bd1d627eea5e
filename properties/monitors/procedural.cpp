// Procedural groups: no excluded pair, no member that is not on offer, and no group given up without cause.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

std::vector<KindId> followers_on_offer(const World& world, const Director& director, Certainty certainty) {
  const std::vector<PoolEntry>& pool = active_profile(world, director).pool;
  std::vector<KindId> kinds;
  for (std::size_t index = 0; index < pool.size(); ++index) {
    if (!has_ration_left(world, pool[index].ration, certainty)) continue;
    if (on_offer(world, director, {Mode::procedural, index})) kinds.push_back(pool[index].kind);
  }
  return kinds;
}

bool fit_together(const World& world, const Director& director, KindId lead, KindId follower) {
  return !why_unfit(world, director, std::array{KindCount{lead, 1}, KindCount{follower, 1}});
}

void count_exclusion(LineCheck& check, const Director& director, KindId lead, const std::vector<KindId>& followers) {
  reached(check, Situation::exclusion_mattered, std::ranges::any_of(followers, [&](KindId other) {
            return excluded_pair(check.pack, lead, other) && fit_together(check.world, director, lead, other);
          }));
}

/// The members' kinds, each at most twice, which is enough to find every pair.
std::vector<KindId> at_most_twice(Members members) {
  std::vector<KindId> kinds;
  for (const KindCount& member : members) {
    if (std::ranges::count(kinds, member.kind) < 2) kinds.push_back(member.kind);
  }
  return kinds;
}

/// A skip does not say which followers were drawn, so this asks only whether the worst draws could have led to
/// `reason`.
bool could_strand(const World& world, const Director& director, KindId lead, const std::vector<KindId>& followers,
                  SkipReason reason) {
  const Pack& pack = *world.pack;
  const Int size = terms_of(world, director).group_size.min;
  const auto any_follower = [&](auto test) { return std::ranges::any_of(followers, test); };
  switch (reason) {
  case SkipReason::no_room:
    return any_follower([&](KindId kind) {
      return slots_of(world, lead) + slots_of(world, kind) * (size - 1) > free_slots(world, director);
    });
  case SkipReason::no_credits:
    return any_follower(
        [&](KindId kind) { return pack.kinds[lead].cost + pack.kinds[kind].cost * (size - 1) > director.bank; });
  case SkipReason::max_alive:
    return std::ranges::any_of(pack.population.max_alive, [&](const MaxAlive& rule) {
      return world.by_label[index_of(rule.label)] + size > rule.most;
    });
  case SkipReason::excluded:
    // If no follower is left, then even the lead's own pool entry is excluded.
    return any_follower([&](KindId kind) { return excluded_pair(pack, lead, kind); });
  default: return false;
  }
}

} // namespace

void judge_procedural(LineCheck& check, const Director& director, Members members) {
  const Pack& pack = check.pack;
  const std::vector<KindId> followers = followers_on_offer(check.world, director, Certainty::possibly);
  const std::vector<KindId> kinds = at_most_twice(members);
  for (auto kind = kinds.begin(); kind != kinds.end(); ++kind) {
    if (std::ranges::find(followers, *kind) == followers.end()) {
      breach(check, Guarantee::no_adaptation, "`{}` joins a procedural group at {} but is not on offer",
             pack.kinds[*kind].name, in_seconds(check.world.now));
    }
    const auto excluded =
        std::find_if(kinds.begin(), kind, [&](KindId other) { return excluded_pair(pack, other, *kind); });
    if (excluded != kind) {
      breach(check, Guarantee::hard_exclusions, "a procedural group of {} holds the excluded pair `{}` and `{}`",
             members.size(), pack.kinds[*excluded].name, pack.kinds[*kind].name);
    }
  }

  const bool drew_a_follower = members.size() > 1 || rolls_for(check, director.id).size > 1;
  reached(check, Situation::procedural_group);
  if (drew_a_follower) count_exclusion(check, director, members[0].kind, followers);
}

void judge_stranded(LineCheck& check, const Director& director, KindId lead, SkipReason reason) {
  const World& world = check.world;
  const Int size = terms_of(world, director).group_size.min;
  const std::vector<KindId> followers = followers_on_offer(world, director, Certainty::possibly);
  const auto completes_a_pair = [&](KindId other) {
    return fit_together(world, director, lead, other) && !excluded_pair(check.pack, lead, other);
  };
  const bool sure_to_fit =
      size == 1 ||
      (size == 2 && std::ranges::any_of(followers_on_offer(world, director, Certainty::surely), completes_a_pair));
  if (sure_to_fit || !could_strand(world, director, lead, followers, reason)) {
    breach(check, Guarantee::progress, "a procedural group led by `{}` is skipped as `{}`, but {} members fit",
           check.pack.kinds[lead].name, name_of(reason), size);
  }
  count_exclusion(check, director, lead, followers);
}

} // namespace muster::properties
