// What several passes ask about a pack.
#include "passes.hpp"

#include "rules/offer.hpp"

namespace muster::solver {

std::optional<Int> most_times(const Pack& pack, const Profile& profile, Choice choice) {
  const std::optional<RationId> id = ration_of(pack, profile, choice);
  return id ? pack.rations[*id].max_times : std::nullopt;
}

std::set<TemplateId> summoned_templates(const Pack& pack) {
  std::set<TemplateId> summoned;
  for (const Kind& kind : pack.kinds) summoned.insert(kind.summons.begin(), kind.summons.end());
  return summoned;
}

std::set<KindId> kinds_listed(const Pack& pack, const std::set<TemplateId>& left_out) {
  std::set<KindId> listed;
  const auto note = [&](const auto& list) {
    for (const auto& item : list) listed.insert(item.kind);
  };
  for (const Profile& profile : pack.profiles) {
    note(profile.pool);
    for (const PoolEntry& entry : profile.pool) note(entry.promotions);
  }
  for (const TemplateId id : pack.templates.ids()) {
    if (!left_out.contains(id)) note(pack.templates[id].members);
  }
  for (const Cue& cue : pack.cues) note(cue.members);
  return listed;
}

std::set<KindId> with_families(const Pack& pack, std::set<KindId> kinds) {
  std::vector<KindId> parents_first = children_first(pack);
  std::ranges::reverse(parents_first);
  for (const KindId id : parents_first) {
    if (!kinds.contains(id)) continue;
    for (const KindCount& child : pack.kinds[id].splits_into) kinds.insert(child.kind);
  }
  return kinds;
}

std::vector<Buyable> buyable_in(const Pack& pack, const DirectorModel& director) {
  const Profile& profile = profile_of(pack, director);
  std::vector<Buyable> all;
  for (const Offer& offer : director.offers) {
    std::vector<KindCount> members = smallest_group(pack, profile, offer.choice);
    if (offer.choice.mode == Mode::procedural) members.front().count = profile.group_size.min;
    Buyable one{offer.choice, demand_of(pack, members),
                meet(offer.window, window_of(when_of(pack, profile, offer.choice)))};
    if (!misfit(pack, director.room, one.demand)) all.push_back(std::move(one));
  }
  return all;
}

} // namespace muster::solver
