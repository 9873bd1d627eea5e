#include "scarce.hpp"

#include "offers.hpp"

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

/// The most of one kind that a source can bring in a stage, and the most slots that it may fill.
struct Supply {
  Int count = 0;
  Int limit = 0;
};

using Supplies = std::map<KindId, Supply>;

void widen(Supply& supply, Supply other) {
  supply = {std::max(supply.count, other.count), std::max(supply.limit, other.limit)};
}

/// Each kind has a cue of its own, since a member that never fits would hold back the rest.
void add_as_cues(ScarceAsCues& result, StageId stage, const Supplies& supplies) {
  for (const auto& [kind, supply] : supplies) {
    if (supply.count == 0) continue;
    const CueId id = result.pack.cues.add({.members = {{kind, supply.count}}});
    result.pack.stages[stage].cues.push_back(id);
    result.cue_limits[id] = supply.limit;
  }
}

/// Adds what the director can buy with all its credits. False if that is more than the cap anyway.
bool add_budget(const Pack& pack, const DirectorModel& director, Supplies& supplies) {
  for (const KindId kind : kinds_offered(pack, director)) {
    const Credits cost = pack.kinds[kind].cost;
    if (!director.lifetime_credits || cost == Credits{0}) return false;
    const Int count = director.lifetime_credits->value / cost.value;
    if (count > pack.population.hard_cap) return false;
    widen(supplies[kind], {count, director.room.slots});
  }
  return true;
}

void replace_encounters(const Model& model, StageId stage, ScarceAsCues& result) {
  std::map<DirectorId, Supplies> budgets;
  std::set<std::size_t> plentiful;
  for (const StageModel& level : model.levels()) {
    if (level.setting.stage != stage) continue;
    for (const DirectorModel* director : directors_in(level, level.phases.front())) {
      const std::optional<std::size_t> encounter = encounter_of(director->id);
      if (encounter && !add_budget(model.pack(), *director, budgets[director->id])) plentiful.insert(*encounter);
    }
  }
  for (const auto& [director, supplies] : budgets) {
    if (!plentiful.contains(*encounter_of(director))) add_as_cues(result, stage, supplies);
  }
  std::vector<Encounter>& kept = result.pack.stages[stage].encounters = {};
  for (const std::size_t listed : plentiful) kept.push_back(model.pack().stages[stage].encounters[listed]);
}

/// Takes the entry out of the profile's draws if it is scarce, and gives its supply.
Supplies take_out(const Pack& pack, Profile& profile, std::size_t index) {
  const PoolEntry& entry = profile.pool[index];
  const std::optional<Int> times = entry.ration ? pack.rations[*entry.ration].max_times : std::nullopt;
  if (!times || !entry.promotions.empty() || uses_mode(profile, Mode::procedural)) return {};
  Supply supply;
  for (const Profile* form : forms_of(profile)) widen(supply, {*times * form->pool[index].group_size.max, form->limit});
  if (supply.count > pack.population.hard_cap) return {};
  profile.pool[index].weight = {};
  for (Profile& level : profile.levels) level.pool[index].weight = {};
  return {{entry.kind, supply}};
}

void replace_entries(const Pack& pack, ScarceAsCues& result) {
  std::set<ProfileId> in_fights;
  for (const Stage& stage : pack.stages)
    std::ranges::copy(profiles_in_fight(pack, stage), std::inserter(in_fights, in_fights.end()));
  for (const ProfileId id : pack.profiles.ids()) {
    for (std::size_t index = 0; index < pack.profiles[id].pool.size() && !in_fights.contains(id); ++index) {
      const Supplies supplies = take_out(pack, result.pack.profiles[id], index);
      if (supplies.empty()) continue;
      for (const StageId stage : pack.stages.ids()) {
        if (std::ranges::count(profiles_of(result.pack, result.pack.stages[stage]), id) > 0)
          add_as_cues(result, stage, supplies);
      }
    }
  }
}

} // namespace

std::optional<ScarceAsCues> with_scarce_as_cues(const Model& model) {
  ScarceAsCues result{model.pack()};
  for (const StageId stage : model.pack().stages.ids()) replace_encounters(model, stage, result);
  replace_entries(model.pack(), result);
  if (result.cue_limits.empty()) return std::nullopt;
  result.pack = derive(std::move(result.pack));
  return result;
}

} // namespace muster::solver
