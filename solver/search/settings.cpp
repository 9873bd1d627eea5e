// The few settings that stand for all the stage numbers and difficulties of a stage.
#include "route.hpp"

#include "solver/intern.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace muster::solver {
namespace {

Int level_count(const Pack& pack, const Stage& stage) {
  Int levels = 1;
  for (const ProfileId id : profiles_of(pack, stage)) levels = std::max(levels, std::ssize(pack.profiles[id].levels));
  return levels;
}

/// The first stage number of each stretch over which the stage's tables and conditions stay the same. Where stage
/// starts move a meter, the one at which its reach is widest is there too.
std::set<Int> telling_numbers(const Pack& pack, const Stage& stage) {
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

  const Int widest = last_telling_number(pack);
  for (const Int first : std::set(numbers)) numbers.insert(std::clamp<Int>(first - 1, 1, widest));
  numbers.insert(widest);
  return numbers;
}

bool earns_no_less(const Earnings& a, const Earnings& b) {
  const auto holds_at = [&](const RateRow& row) { return rate_at(a, row.from) >= rate_at(b, row.from); };
  return std::ranges::all_of(a.rows, holds_at) && std::ranges::all_of(b.rows, holds_at);
}

bool offers_no_less(const Leg& a, const Leg& b) {
  auto ours = a.offers.begin();
  return std::ranges::all_of(b.offers, [&](const Offer& theirs) {
    ours = std::ranges::find(ours, a.offers.end(), theirs.choice, &Offer::choice);
    return ours != a.offers.end() && covers(ours->window, theirs.window);
  });
}

/// Whether all that can be bought on `b` can be bought as soon on `a`, which is a route of the same stage.
bool outdoes(const Pack& pack, const Route& a, const Route& b) {
  return a.calls == b.calls && std::ranges::equal(a.legs, b.legs, [&](const Leg& ours, const Leg& theirs) {
           if (!ours.profile || !theirs.profile) return ours.profile == theirs.profile;
           const bool as_quick = ours.quickenings == theirs.quickenings || ours.stage_number > theirs.stage_number;
           return &profile_of(pack, ours) == &profile_of(pack, theirs) && as_quick && ours.exits == theirs.exits &&
                  ours.lasts == theirs.lasts && earns_no_less(ours.earnings, theirs.earnings) &&
                  offers_no_less(ours, theirs);
         });
}

std::vector<Route> routes_of_stage(const Pack& pack, StageId stage, const content::Scope& scope) {
  const std::set<Int> numbers =
      scope.stage_number ? std::set{*scope.stage_number} : telling_numbers(pack, pack.stages[stage]);
  const std::vector<DifficultyId> difficulties =
      scope.difficulty ? std::vector{*scope.difficulty} : pack.difficulties.ids();
  const Range<Int> players{scope.players.value_or(1), scope.players.value_or(pack.max_players)};

  std::vector<Route> best;
  for (const Int number : numbers) {
    for (const DifficultyId difficulty : difficulties) {
      Route route = route_of(pack, {stage, {number, number}, difficulty, players});
      if (scope.profile && std::ranges::count(route.legs, scope.profile, &Leg::profile) == 0) continue;
      if (std::ranges::any_of(best, [&](const Route& kept) { return outdoes(pack, kept, route); })) continue;
      std::erase_if(best, [&](const Route& kept) { return outdoes(pack, route, kept); });
      best.push_back(std::move(route));
    }
  }
  return best;
}

} // namespace

std::vector<ProfileId> profiles_of(const Pack& pack, const Stage& stage) {
  std::vector<ProfileId> ids{stage.profile};
  if (stage.boss && stage.boss->after) intern(ids, *stage.boss->after);
  for (std::size_t done = 0; done < ids.size(); ++done) {
    for (const Successor& next : pack.profiles[ids[done]].next) intern(ids, next.profile);
  }
  if (stage.boss) intern(ids, stage.boss->profile);
  return ids;
}

std::string name_of(const Route& route) {
  const Setting& setting = route.setting;
  const std::string stage = fmt::format("stage-{}", number_of(setting.stage));
  const Int number = setting.stage_number.min;
  if (!setting.difficulty) return number == 1 ? stage : fmt::format("{}-level-{}", stage, number);
  return fmt::format("{}-number-{}-difficulty-{}", stage, number, number_of(*setting.difficulty));
}

std::vector<Route> open_routes(const Pack& pack, StageId stage) {
  const Int levels = level_count(pack, pack.stages[stage]);
  std::vector<Route> routes;
  for (Int level = 1; level <= levels; ++level) {
    const Range<Int> numbers{level, level < levels ? level : limits::stage_number};
    routes.push_back(route_of(pack, {stage, numbers, std::nullopt, {1, pack.max_players}}));
  }
  return routes;
}

std::vector<Route> routes_within(const Pack& pack, const content::Scope& scope) {
  std::vector<Route> routes;
  for (const StageId stage : pack.stages.ids()) {
    if (scope.stage && scope.stage != stage) continue;
    if (scope.profile && std::ranges::count(profiles_of(pack, pack.stages[stage]), *scope.profile) == 0) continue;
    std::ranges::move(routes_of_stage(pack, stage, scope), std::back_inserter(routes));
  }
  return routes;
}

} // namespace muster::solver
