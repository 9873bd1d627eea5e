#include "summons.hpp"

#include "offers.hpp"

#include <algorithm>
#include <limits>

namespace muster::solver {
namespace {

/// The most slots that the lead's limit leaves a summon in that part.
Int summon_slots(const StageModel& stage, StagePart part) {
  Int slots = 0;
  for (const StagePhase& phase : stage.phases) slots = std::max(slots, phase.part == part ? phase.room.slots : 0);
  return slots;
}

bool can_be_summoned(const Pack& pack, const StageModel& stage, StagePart part, TemplateId id) {
  const Room room{Credits{std::numeric_limits<Int>::max()}, summon_slots(stage, part)};
  const Template& group = pack.templates[id];
  return window_in(pack, group.when, stage.setting) && !misfit(pack, room, demand_of(pack, group.members));
}

/// Marks the kinds, their descendants and whom those can summon in that part.
void add_with_offspring(const Pack& pack, const StageModel& stage, StagePart part, std::vector<KindId> open,
                        std::vector<bool>& alive) {
  while (!open.empty()) {
    const KindId id = open.back();
    open.pop_back();
    if (alive[index_of(id)]) continue;
    alive[index_of(id)] = true;
    for (const KindCount& child : pack.kinds[id].splits_into) open.push_back(child.kind);
    for (const TemplateId premade : pack.kinds[id].summons) {
      if (!can_be_summoned(pack, stage, part, premade)) continue;
      for (const KindCount& member : pack.templates[premade].members) open.push_back(member.kind);
    }
  }
}

/// Those that can be alive in the part outside the boss's family, before any of them splits or summons there.
std::vector<KindId> brought_into(const Pack& pack, const StageModel& stage, StagePart part) {
  std::vector<KindId> kinds;
  const auto add_members = [&](const std::vector<KindCount>& members) {
    for (const KindCount& member : members) kinds.push_back(member.kind);
  };
  for (const StagePhase& phase : stage.phases) {
    if (phase.part > part) continue;
    for (const DirectorModel* director : directors_in(stage, phase))
      std::ranges::copy(kinds_offered(pack, *director), std::back_inserter(kinds));
  }
  for (const CueWindow& cue : stage.cues) add_members(releasable(pack, pack.cues[cue.cue]));
  if (part == StagePart::explore) return kinds;

  const auto earlier = static_cast<StagePart>(index_of(part) - 1);
  const std::vector<bool> before = kinds_alive_in(pack, stage, earlier);
  for (const KindId id : pack.kinds.ids()) {
    for (const TemplateId premade : pack.kinds[id].summons) {
      if (before[index_of(id)] && can_be_summoned(pack, stage, earlier, premade))
        add_members(pack.templates[premade].members);
    }
  }
  if (part == StagePart::aftermath) std::ranges::copy(brought_into(pack, stage, earlier), std::back_inserter(kinds));
  return kinds;
}

} // namespace

std::vector<bool> kinds_alive_in(const Pack& pack, const StageModel& stage, StagePart part) {
  std::vector<KindId> kinds = brought_into(pack, stage, part);
  if (part == StagePart::fight) kinds.push_back(stage.boss->kind);
  std::vector<bool> alive(pack.kinds.size());
  add_with_offspring(pack, stage, part, std::move(kinds), alive);
  return alive;
}

std::vector<SummonWindow> summons_in(const Pack& pack, const StageModel& stage) {
  if (std::ranges::all_of(pack.kinds, [](const Kind& kind) { return kind.summons.empty(); })) return {};
  std::map<TemplateId, SummonWindow> found;
  for (std::size_t index = 0; index < (stage.boss ? 3U : 1U); ++index) {
    const auto part = static_cast<StagePart>(index);
    const std::vector<bool> alive = kinds_alive_in(pack, stage, part);
    for (const KindId id : pack.kinds.ids()) {
      for (const TemplateId premade : pack.kinds[id].summons) {
        if (!alive[index_of(id)] || !can_be_summoned(pack, stage, part, premade)) continue;
        const SummonWindow summon{premade, *window_in(pack, pack.templates[premade].when, stage.setting)};
        found.try_emplace(premade, summon).first->second.parts[index] = true;
      }
    }
  }
  std::vector<SummonWindow> summons;
  summons.reserve(found.size());
  for (auto& [premade, summon] : found) summons.push_back(std::move(summon));
  return summons;
}

DirectorModel as_director(const Pack& pack, const StageModel& stage, const SummonWindow& summon) {
  Profile profile{.templates = {summon.premade}};
  for (const StagePhase& phase : stage.phases) {
    if (summon.parts[index_of(phase.part)]) profile.limit = std::max(profile.limit, phase.room.slots);
  }
  const Choice choice{Mode::premade, 0};
  return {.profile = ProfileId{},
          .stage = stage.setting.stage,
          .offers = {{choice, lead_of(pack, profile, choice), summon.window}},
          .lifetime_credits = std::nullopt,
          .room = {Credits{std::numeric_limits<Int>::max()}, profile.limit},
          .widest = std::make_shared<Profile>(profile)};
}

} // namespace muster::solver
