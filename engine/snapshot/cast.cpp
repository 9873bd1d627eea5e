#include "cast.hpp"

#include "rules/offer.hpp"

namespace muster::engine {

std::vector<ProfileId> chain_from(const Pack& pack, std::optional<ProfileId> first) {
  if (!first) return {};
  std::vector<ProfileId> chain{*first};
  std::set<ProfileId> seen{*first};
  for (std::size_t done = 0; done < chain.size(); ++done) {
    for (const Successor& next : pack.profiles[chain[done]].next) {
      if (seen.insert(next.profile).second) chain.push_back(next.profile);
    }
  }
  return chain;
}

std::set<ProfileId> profiles_in(const Pack& pack, const Stage& stage, Parts parts) {
  std::set<ProfileId> all;
  const auto add = [&](ProfileId id) {
    all.insert(id);
    all.insert(pack.profiles[id].alongside.begin(), pack.profiles[id].alongside.end());
  };
  if (parts.before) std::ranges::for_each(chain_from(pack, stage.profile), add);
  if (parts.before || parts.after) std::ranges::for_each(stage.encounters, add, &Encounter::profile);
  if (!stage.boss) return all;
  if (parts.after) std::ranges::for_each(chain_from(pack, stage.boss->after), add);
  if (!parts.fight) return all;
  add(stage.boss->profile);
  std::ranges::for_each(stage.boss->phases, add, &BossPhase::profile);
  return all;
}

std::vector<const Profile*> forms_in_run(const Pack& pack, const Snapshot& state, ProfileId id) {
  const Profile& profile = pack.profiles[id];
  std::vector<const Profile*> forms;
  for (Int players = 1; players <= std::max<Int>(std::ssize(profile.by_players), 1); ++players) {
    forms.push_back(&in_force(profile, state.stage->number, state.difficulty, players));
  }
  return forms;
}

std::set<KindId> kinds_in(const Snapshot& state) {
  std::set<KindId> kinds;
  for (const Pending& member : state.queue) kinds.insert(member.body.kind);
  for (const Enemy& enemy : state.enemies) kinds.insert(enemy.body.kind);
  for (const CueInPlay& cue : state.cues) kinds.insert(cue.owed.begin(), cue.owed.end());
  return kinds;
}

Cast cast_of(const Pack& pack, const std::set<ProfileId>& profiles, const std::set<KindId>& given) {
  Cast cast{given, {}};
  std::vector<KindId> unread(given.begin(), given.end());
  const auto add = [&](KindId id) {
    if (cast.all.insert(id).second) unread.push_back(id);
  };
  const auto order = [&](KindId id) {
    add(id);
    cast.ordered.insert(id);
  };
  const auto order_group = [&](TemplateId id) {
    std::ranges::for_each(pack.templates[id].members, order, &KindCount::kind);
  };
  for (const ProfileId id : profiles) {
    const Profile& profile = pack.profiles[id];
    for (const TemplateId group : profile.templates) {
      if (pack.templates[group].weight.value > 0) order_group(group);
    }
    for (std::size_t index = 0; index < profile.pool.size(); ++index) {
      if (!has_weight(pack, profile, {Mode::single, index})) continue;
      order(profile.pool[index].kind);
      std::ranges::for_each(profile.pool[index].promotions, order, &Promotion::kind);
    }
  }
  while (!unread.empty()) {
    const Kind& kind = pack.kinds[unread.back()];
    unread.pop_back();
    std::ranges::for_each(kind.splits_into, add, &KindCount::kind);
    std::ranges::for_each(kind.summons, order_group);
  }
  return cast;
}

} // namespace muster::engine
