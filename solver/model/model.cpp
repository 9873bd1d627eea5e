#include "model.hpp"

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

Int level_count(const Pack& pack, const Stage& stage) {
  Int levels = 1;
  for (const ProfileId id : profiles_of(pack, stage)) levels = std::max(levels, std::ssize(pack.profiles[id].levels));
  return levels;
}

/// A few stage numbers that stand for them all: the first of each range over which the stage's tables and conditions
/// stay the same. If stage starts move a meter, the number in each range at which its reach is widest is added.
std::set<Int> distinct_numbers(const Pack& pack, const Stage& stage) {
  std::set<Int> numbers{1};
  const auto add_edges = [&](const When& when) {
    numbers.insert({when.stage_number.min, std::min(when.stage_number.max + 1, limits::stage_number)});
  };
  for (const ProfileId id : profiles_of(pack, stage)) {
    const Profile& profile = pack.profiles[id];
    const Int rows = std::max(std::ssize(profile.scale.stage), std::ssize(profile.levels));
    for (Int number = 1; number <= rows; ++number) numbers.insert(number);
    for (const PoolEntry& entry : profile.pool) add_edges(entry.when);
    for (const TemplateId premade : profile.templates) add_edges(pack.templates[premade].when);
    for (const Successor& next : profile.next) add_edges(next.when);
  }
  for (const CueId cue : stage.cues) add_edges(pack.cues[cue].when);

  const Int widest = last_distinct_number(pack);
  for (const Int first : std::set(numbers)) numbers.insert(std::clamp<Int>(first - 1, 1, widest));
  numbers.insert(widest);
  return numbers;
}

bool earns_no_less(const Earnings& a, const Earnings& b) {
  const auto holds_at = [&](const RateRow& row) { return rate_at(a, row.from) >= rate_at(b, row.from); };
  return std::ranges::all_of(a.rows, holds_at) && std::ranges::all_of(b.rows, holds_at);
}

bool offers_no_less(const StagePhase& a, const StagePhase& b) {
  auto ours = a.offers.begin();
  return std::ranges::all_of(b.offers, [&](const Offer& theirs) {
    ours = std::ranges::find(ours, a.offers.end(), theirs.choice, &Offer::choice);
    return ours != a.offers.end() && covers(ours->window, theirs.window);
  });
}

/// Whether all that can be bought in `b` can be bought as soon in `a`. Both are models of the same stage.
bool outdoes(const Pack& pack, const StageModel& a, const StageModel& b) {
  return a.cues == b.cues &&
         std::ranges::equal(a.phases, b.phases, [&](const StagePhase& ours, const StagePhase& theirs) {
           if (!ours.profile || !theirs.profile) return ours.profile == theirs.profile;
           const bool as_quick =
               ours.shortest_cadences == theirs.shortest_cadences || ours.stage_number > theirs.stage_number;
           return &profile_of(pack, ours) == &profile_of(pack, theirs) && as_quick && ours.exits == theirs.exits &&
                  ours.lasts == theirs.lasts && earns_no_less(ours.earnings, theirs.earnings) &&
                  offers_no_less(ours, theirs);
         });
}

/// One model for each stage number and difficulty, less those that another outdoes.
std::vector<StageModel> models_of_stage(const Pack& pack, StageId id, const content::Scope& scope) {
  const std::set<Int> numbers =
      scope.stage_number ? std::set{*scope.stage_number} : distinct_numbers(pack, pack.stages[id]);
  const std::vector<DifficultyId> difficulties =
      scope.difficulty ? std::vector{*scope.difficulty} : pack.difficulties.ids();
  const Range<Int> players{scope.players.value_or(1), scope.players.value_or(pack.max_players)};

  std::vector<StageModel> best;
  for (const Int number : numbers) {
    for (const DifficultyId difficulty : difficulties) {
      StageModel stage = model_of_stage(pack, {id, {number, number}, difficulty, players});
      if (scope.profile && std::ranges::count(stage.phases, scope.profile, &StagePhase::profile) == 0) continue;
      if (std::ranges::any_of(best, [&](const StageModel& kept) { return outdoes(pack, kept, stage); })) continue;
      std::erase_if(best, [&](const StageModel& kept) { return outdoes(pack, stage, kept); });
      best.push_back(std::move(stage));
    }
  }
  return best;
}

} // namespace

const std::vector<StageModel>& Model::levels() const {
  if (levels_) return *levels_;
  std::vector<StageModel>& stages = levels_.emplace();
  for (const StageId id : pack_.stages.ids()) {
    const Int levels = level_count(pack_, pack_.stages[id]);
    for (Int level = 1; level <= levels; ++level) {
      const Range<Int> numbers{level, level < levels ? level : limits::stage_number};
      stages.push_back(model_of_stage(pack_, {id, numbers, std::nullopt, {1, pack_.max_players}}));
    }
  }
  return stages;
}

std::vector<StageModel> Model::stages_within(const content::Scope& scope) const {
  std::vector<StageModel> stages;
  for (const StageId id : pack_.stages.ids()) {
    if (scope.stage && scope.stage != id) continue;
    if (scope.profile && std::ranges::count(profiles_of(pack_, pack_.stages[id]), *scope.profile) == 0) continue;
    std::ranges::move(models_of_stage(pack_, id, scope), std::back_inserter(stages));
  }
  return stages;
}

// A profile that is only extended is left out, since the profiles that extend it may supply what it lacks.
const std::map<ProfileId, std::vector<ProfileModel>>& Model::profiles() const {
  if (profiles_) return *profiles_;
  std::map<ProfileId, std::vector<Boss>> fights;
  std::set<ProfileId> outside_fights;
  for (const Stage& stage : pack_.stages) {
    if (stage.boss) fights[stage.boss->profile].push_back(*stage.boss);
    for (const ProfileId id : profiles_outside_fight(pack_, stage)) outside_fights.insert(id);
  }
  profiles_.emplace();
  for (const ProfileId id : pack_.profiles.ids()) {
    if (!fights.contains(id) && !outside_fights.contains(id)) continue;
    for (ProfileModel& level : profiles_->emplace(id, levels_of_profile(pack_, id, {})).first->second) {
      if (!outside_fights.contains(id)) narrow_to_fight(level, fights[id]);
      if (fights.contains(id)) level.lasts.reset();
    }
  }
  return *profiles_;
}

} // namespace muster::solver
