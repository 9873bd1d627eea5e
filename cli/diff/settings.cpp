#include "settings.hpp"

#include "solver/model/intern.hpp"

#include <set>

namespace muster::cli {
namespace {

/// The kinds that are bought, cued or enter as the boss in the phase, with repeats.
std::vector<KindId> kinds_sent_in(const Pack& pack, const Stage& stage, Phase phase) {
  std::vector<KindId> kinds;
  const auto add_all = [&](const auto& members) {
    for (const auto& member : members) kinds.push_back(member.kind);
  };
  for (const ProfileId id : profiles_in(pack, stage, phase)) {
    const Profile& profile = pack.profiles[id];
    add_all(profile.pool);
    for (const PoolEntry& entry : profile.pool) add_all(entry.promotions);
    for (const TemplateId premade : profile.templates) add_all(pack.templates[premade].members);
  }
  if (phase == Phase::boss && stage.boss) kinds.push_back(stage.boss->kind);
  if (phase != Phase::before_boss) return kinds;
  for (const CueId cue : stage.cues) add_all(pack.cues[cue].members);
  return kinds;
}

} // namespace

std::optional<ProfileId> profile_in(const Stage& stage, Phase phase) {
  if (phase == Phase::before_boss) return stage.profile;
  if (!stage.boss) return std::nullopt;
  return phase == Phase::boss ? stage.boss->profile : stage.boss->after;
}

std::vector<ProfileId> succession_in(const Pack& pack, const Stage& stage, Phase phase) {
  std::vector<ProfileId> ids;
  if (const std::optional<ProfileId> first = profile_in(stage, phase)) ids.push_back(*first);
  for (std::size_t done = 0; phase != Phase::boss && done < ids.size(); ++done) {
    for (const Successor& next : pack.profiles[ids[done]].next) solver::intern(ids, next.profile);
  }
  return ids;
}

std::vector<ProfileId> profiles_in(const Pack& pack, const Stage& stage, Phase phase) {
  std::vector<ProfileId> owners = succession_in(pack, stage, phase);
  const auto add_all = [&](const auto& rows) {
    for (const auto& row : rows) solver::intern(owners, row.profile);
  };
  if (phase == Phase::before_boss) add_all(stage.encounters);
  if (phase == Phase::boss && stage.boss) add_all(stage.boss->phases);
  std::vector<ProfileId> ids = owners;
  for (const ProfileId owner : owners) {
    for (const ProfileId side : pack.profiles[owner].alongside) solver::intern(ids, side);
  }
  return ids;
}

std::vector<TemplateId> summoned_in(const Pack& pack, const Stage& stage, Phase phase) {
  std::vector<TemplateId> templates;
  std::vector<KindId> born = kinds_sent_in(pack, stage, phase);
  std::set<KindId> seen;
  for (std::size_t done = 0; done < born.size(); ++done) {
    if (!seen.insert(born[done]).second) continue;
    const Kind& kind = pack.kinds[born[done]];
    for (const KindCount& child : kind.splits_into) born.push_back(child.kind);
    for (const TemplateId id : kind.summons) {
      solver::intern(templates, id);
      for (const KindCount& member : pack.templates[id].members) born.push_back(member.kind);
    }
  }
  return templates;
}

std::optional<content::Scope> scope_in(const Pack& pack, const Setting& setting) {
  content::Scope scope{.stage_number = setting.stage_number, .players = setting.players};
  if (setting.players.value_or(1) > pack.max_players) return std::nullopt;
  if (setting.difficulty) {
    scope.difficulty = pack.difficulties.find(*setting.difficulty);
    if (!scope.difficulty) return std::nullopt;
  }
  if (!setting.stage) return scope;
  scope.stage = pack.stages.find(*setting.stage);
  if (!scope.stage) return std::nullopt;
  scope.profile = profile_in(pack.stages[*scope.stage], setting.phase);
  if (setting.profile) {
    scope.profile = pack.profiles.find(*setting.profile);
    if (std::ranges::count(profiles_in(pack, pack.stages[*scope.stage], setting.phase), scope.profile) == 0)
      return std::nullopt;
  }
  return scope.profile ? std::optional(scope) : std::nullopt;
}

} // namespace muster::cli
