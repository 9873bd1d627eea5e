#include "model.hpp"

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

Int level_count(const Pack& pack, const Stage& stage) {
  Int levels = 1;
  for (const ProfileId id : profiles_of(pack, stage))
    levels = std::max<Int>(levels, std::ssize(pack.profiles[id].levels));
  return levels;
}

/// A few stage numbers that stand for them all: the first of each range over which the stage's tables and conditions
/// stay the same. If stage starts move a meter or a coefficient, the number in each range at which its reach is widest
/// is added.
std::set<Int> distinct_numbers(const Pack& pack, const Stage& stage) {
  std::set<Int> numbers{1};
  Int widest = last_distinct_number(pack);
  const auto add_edges = [&](const When& when) {
    numbers.insert({when.stage_number.min, std::min(when.stage_number.max + 1, limits::stage_number)});
  };
  for (const ProfileId id : profiles_of(pack, stage)) {
    const Profile& profile = pack.profiles[id];
    const Int rows = std::max(std::ssize(profile.scale.stage), std::ssize(profile.levels));
    for (Int number = 1; number <= rows; ++number) numbers.insert(number);
    if (profile.scale.coefficient) widest = std::max<Int>(widest, std::ssize(profile.scale.coefficient->stage));
  }
  for (const When* when : conditions_of(pack, stage)) add_edges(*when);

  for (const Int first : std::set(numbers)) numbers.insert(std::clamp<Int>(first - 1, 1, widest));
  numbers.insert(widest);
  return numbers;
}

bool earns_no_less(const Earnings& a, const Earnings& b) {
  const auto holds_at = [&](const RateRow& row) { return rate_at(a, row.from) >= rate_at(b, row.from); };
  return std::ranges::all_of(a.rows, holds_at) && std::ranges::all_of(b.rows, holds_at);
}

bool offers_no_less(const DirectorModel& a, const DirectorModel& b) {
  auto ours = a.offers.begin();
  return std::ranges::all_of(b.offers, [&](const Offer& theirs) {
    ours = std::ranges::find(ours, a.offers.end(), theirs.choice, &Offer::choice);
    return ours != a.offers.end() && covers(ours->window, theirs.window);
  });
}

bool outdoes(const Pack& pack, const DirectorModel& a, const DirectorModel& b) {
  if (!a.profile || !b.profile) return a.profile == b.profile;
  const Profile& ours = profile_of(pack, a);
  const Profile& theirs = profile_of(pack, b);
  const auto is_at = [&](const DirectorModel& one) { return &at_level(pack.profiles[*one.profile], one.stage_number); };
  const bool same_figures =
      ours.cadence == theirs.cadence && ours.limit == theirs.limit && ours.group_size == theirs.group_size;
  const bool as_quick = a.shortest_cadences == b.shortest_cadences || a.stage_number > b.stage_number;
  // A witness may need the poorer model of a choosy profile.
  const bool as_rich = is_choosy(ours) ? a.earnings == b.earnings : earns_no_less(a.earnings, b.earnings);
  const auto each_outdoes = [&](const DirectorModel& one, const DirectorModel& other) {
    return one.room.slots == other.room.slots && one.widest->group_size == other.widest->group_size &&
           offers_no_less(one, other);
  };
  return is_at(a) == is_at(b) && same_figures && as_quick && a.lasts == b.lasts && as_rich && (!a.series || b.series) &&
         offers_no_less(a, b) && std::ranges::equal(a.by_party, b.by_party, each_outdoes);
}

/// Whether all that can be bought in `b` can be bought as soon in `a`. Both are models of the same stage.
bool outdoes(const Pack& pack, const StageModel& a, const StageModel& b) {
  const auto each_outdoes = [&](const DirectorModel* one, const DirectorModel* other) {
    return one->id == other->id && outdoes(pack, *one, *other);
  };
  return a.cues == b.cues && a.summons == b.summons &&
         std::ranges::equal(a.phases, b.phases, {}, &StagePhase::exits, &StagePhase::exits) &&
         std::ranges::equal(a.encounters, b.encounters, {}, &EncounterModel::window, &EncounterModel::window) &&
         std::ranges::equal(directors_of(a), directors_of(b), each_outdoes);
}

/// One model for each stage number and difficulty, less those that another outdoes.
std::vector<StageModel> models_of_stage(const Pack& pack, StageId id, const content::Scope& scope, StageStart start) {
  const std::set<Int> numbers =
      scope.stage_number ? std::set{*scope.stage_number} : distinct_numbers(pack, pack.stages[id]);
  const std::vector<DifficultyId> difficulties =
      scope.difficulty ? std::vector{*scope.difficulty} : pack.difficulties.ids();
  const Range<Int> players{scope.players.value_or(1), scope.players.value_or(pack.max_players)};

  std::vector<StageModel> best;
  for (const Int number : numbers) {
    for (const DifficultyId difficulty : difficulties) {
      StageModel stage =
          model_of_stage(pack, {id, {number, number}, difficulty, players, start == StageStart::at_zero});
      if (scope.profile && !can_run_in(stage, *scope.profile)) continue;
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

std::vector<StageModel> Model::stages_within(const content::Scope& scope, StageStart start) const {
  std::vector<StageModel> stages;
  for (const StageId id : pack_.stages.ids()) {
    if (scope.stage && scope.stage != id) continue;
    if (scope.profile && std::ranges::count(profiles_of(pack_, pack_.stages[id]), *scope.profile) == 0) continue;
    std::ranges::move(models_of_stage(pack_, id, scope, start), std::back_inserter(stages));
  }
  return stages;
}

// A profile that is only extended is left out, since the profiles that extend it may supply what it lacks.
const std::map<ProfileId, std::vector<ProfileModel>>& Model::profiles() const {
  if (profiles_) return *profiles_;
  std::map<ProfileId, std::vector<Boss>> fights;
  std::set<ProfileId> outside_fights;
  std::set<ProfileId> not_leading; // somewhere; only the lead follows its successors
  for (const Stage& stage : pack_.stages) {
    for (const ProfileId id : profiles_in_fight(pack_, stage)) fights[id].push_back(*stage.boss);
    for (const ProfileId id : profiles_outside_fight(pack_, stage)) {
      outside_fights.insert(id);
      not_leading.insert(pack_.profiles[id].alongside.begin(), pack_.profiles[id].alongside.end());
    }
    for (const Encounter& encounter : stage.encounters) not_leading.insert(encounter.profile);
  }
  profiles_.emplace();
  for (const ProfileId id : pack_.profiles.ids()) {
    if (!fights.contains(id) && !outside_fights.contains(id)) continue;
    for (ProfileModel& level : profiles_->emplace(id, levels_of_profile(pack_, id, {})).first->second) {
      if (!outside_fights.contains(id)) narrow_to_fight(level, fights[id]);
      if (fights.contains(id) || not_leading.contains(id)) level.lasts.reset();
    }
  }
  return *profiles_;
}

} // namespace muster::solver
