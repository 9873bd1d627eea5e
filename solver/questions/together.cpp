#include "together.hpp"

#include "cap_advice.hpp"
#include "content/text.hpp"
#include "solver/lints/blame.hpp"
#include "solver/lints/drafts.hpp"
#include "solver/search/improvise.hpp"
#include "solver/search/plan.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using content::ticked;
using content::TogetherQuestion;

/// Candidates looked at, over all profiles.
constexpr Int pair_budget = 20'000'000;

/// Groups that are played before the search gives up. The first nearly always succeeds.
constexpr Int most_rehearsals = 40;

constexpr Int improvising_budget = 10'000;

/// A profile where a stage uses it.
struct Venue {
  StageId stage{};
  Phase phase = Phase::explore;
  ProfileId profile{};
};

using Use = std::tuple<ProfileId, std::optional<KindId>, Int, std::optional<StageId>>;

/// Stages that use a profile in the same way count once, but where successors or cues make the way to it differ.
Use use_of(const Pack& pack, StageId stage, const Route& route, const Leg& leg) {
  const auto own = has_phases(route) || !route.calls.empty() ? std::optional(stage) : std::nullopt;
  if (leg.phase != Phase::fight) return {*leg.profile, std::nullopt, 0, own};
  const Boss& boss = *pack.stages[stage].boss;
  return {*leg.profile, boss.kind, boss.count, own};
}

std::vector<Venue> venues_within(const Pack& pack, const content::Scope& scope) {
  std::vector<Venue> venues;
  std::set<Use> seen;
  for (const StageId id : pack.stages.ids()) {
    if (scope.stage && scope.stage != id) continue;
    for (const Route& route : open_routes(pack, id)) {
      for (const Leg& leg : route.legs) {
        if (!leg.profile || (scope.profile && scope.profile != leg.profile)) continue;
        if (seen.insert(use_of(pack, id, route, leg)).second) venues.push_back({id, leg.phase, *leg.profile});
      }
    }
  }
  return venues;
}

/// How many of each kind a boss's family has, from its entry to its end. Each count stops at the population's limit.
std::map<KindId, Int> family_of(const Pack& pack, const Boss& boss) {
  std::map<KindId, Int> family{{boss.kind, boss.count}};
  std::vector<KindId> parents_first = children_first(pack);
  std::ranges::reverse(parents_first);
  for (const KindId parent : parents_first) {
    if (!family.contains(parent)) continue;
    for (const KindCount& child : pack.kinds[parent].splits_into) {
      family[child.kind] = std::min(family[child.kind] + family[parent] * child.count, limits::population);
    }
  }
  return family;
}

bool holds_both(const Pack& pack, const TogetherQuestion& question, const std::vector<KindCount>& members) {
  Int first = 0;
  Int second = 0;
  for (const KindCount& member : members) {
    if (has_label(pack.kinds[member.kind], question.first)) first += member.count;
    if (has_label(pack.kinds[member.kind], question.second)) second += member.count;
  }
  return question.first == question.second ? first >= 2 : first > 0 && second > 0;
}

class PairFinder {
public:
  PairFinder(const Pack& pack, const TogetherQuestion& question, const content::Scope& scope)
      : pack_(pack), question_(question), scope_(scope) {}

  Bracket over(const std::vector<Venue>& venues) {
    for (const Venue& venue : venues) {
      venue_ = venue;
      for (Market& market : markets_of(pack_, venue.profile, scope_)) {
        if (venue.phase == Phase::fight) {
          family_ = family_of(pack_, *pack_.stages[venue.stage].boss);
          make_way_for(market, {*pack_.stages[venue.stage].boss});
        }
        obstacles_.clear();
        if (try_whole(market, Mode::premade) || try_whole(market, Mode::single) || try_procedural(market)) return *yes_;
        if (!prevented_ && !obstacles_.empty()) prevented_ = prevention(market);
      }
    }
    if (doubt_) return {0, 1, std::nullopt, {*doubt_, "narrow the question to a profile, a stage number or a party"}};
    return {0, 0, std::nullopt, prevented_.value_or(never_listed())};
  }

private:
  [[nodiscard]] std::string pair_words() const {
    const std::string first = ticked(pack_.labels[question_.first].name);
    if (question_.first == question_.second) return "two of " + first;
    return fmt::format("{} with {}", first, ticked(pack_.labels[question_.second].name));
  }

  [[nodiscard]] Advice never_listed() const {
    return {
        fmt::format("no template or pool in use can put {} in one group", pair_words()),
        "add a template that holds both, or list both in a pool with the `procedural` mode and a `group_size` above 1",
        {"profiles"}};
  }

  [[nodiscard]] Advice prevention(const Market& market) const {
    constexpr Int most_causes = 3;
    Advice advice = advice_on(market, obstacles_.rbegin()->first, obstacles_.rbegin()->second);
    Int causes = 1;
    for (auto other = std::next(obstacles_.rbegin()); other != obstacles_.rend() && causes++ < most_causes; ++other) {
      advice.cause += ", and " + advice_on(market, other->first, other->second).cause;
    }
    advice.cause = fmt::format("profile {} cannot buy {}: {}", ticked(market.profile.name), pair_words(), advice.cause);
    return advice;
  }

  [[nodiscard]] Advice permission(const Market& market, const Lineup& lineup) const {
    const std::string& name = name_of_choice(pack_, market.profile, lineup.choice);
    const std::string profile = ticked(market.profile.name);
    if (lineup.choice.mode == Mode::premade) {
      return {fmt::format("template {} holds {}, and profile {} can buy it", ticked(name), pair_words(), profile),
              "to keep them apart, change its `members`; exclusions do not bind templates",
              {"templates", name, "members"}};
    }
    const content::FieldPath entry{"profiles", market.profile.name, "pool", std::to_string(lineup.choice.index)};
    if (lineup.choice.mode == Mode::single || holds_both(pack_, question_, {{lineup.members.front(), 1}})) {
      return {fmt::format("a group of {} holds {}, and profile {} can buy it", ticked(name), pair_words(), profile),
              question_.first == question_.second ? "to keep them apart, set the entry's `group_size` to 1"
                                                  : "to keep them apart, take one of the labels from the enemy",
              entry};
    }
    return {fmt::format("profile {} can draw {} in a procedural group: nothing excludes them, and they fit", profile,
                        pair_words()),
            "to keep them apart, add the pair to `compatibility.exclude`", entry};
  }

  bool try_whole(const Market& market, Mode mode) {
    for (std::size_t index = 0; uses_mode(market.profile, mode) && index < choice_count(market.profile, mode);
         ++index) {
      const Choice choice{mode, index};
      std::vector<KindCount> members = smallest_group(pack_, market.profile, choice);
      if (mode == Mode::single && question_.first == question_.second) {
        members.front().count = std::clamp<Int>(2, members.front().count, market.profile.pool[index].group_size.max);
      }
      if (!has_weight(market, choice) || !holds_both(pack_, question_, members)) continue;
      const Obstacles obstacles = obstacles_to(market, choice, members);
      for (const auto& [obstacle, shortfall] : obstacles) record(obstacles_, {obstacle, shortfall});
      if (!obstacles.empty()) continue;
      Lineup lineup{choice};
      for (const KindCount& member : members)
        lineup.members.insert(lineup.members.end(), index_of(member.count), member.kind);
      if (rehearse(market, std::move(lineup), ware_of(market, choice).occasion)) return true;
    }
    return false;
  }

  bool try_procedural(const Market& market) {
    std::vector<const Ware*> seconds;
    for (const Ware& ware : market.wares) {
      if (has_label(pack_.kinds[ware.kind], question_.second)) seconds.push_back(&ware);
    }
    Gathering group(market);
    for (const Ware& first : market.wares) {
      const bool is_both = holds_both(pack_, question_, {{first.kind, 1}});
      const bool may_pair = !seconds.empty() && market.profile.group_size.max > 1;
      group.shrink_to(0);
      if (!has_label(pack_.kinds[first.kind], question_.first) || !(is_both || may_pair)) continue;
      if (!group.takes(first, obstacles_)) continue;
      group.add(first);
      if (is_both ? try_completing(group) : try_seconds(group, seconds)) return true;
    }
    return false;
  }

  bool try_seconds(Gathering& group, const std::vector<const Ware*>& seconds) {
    for (const Ware* second : seconds) {
      if (--budget_ < 0) return give_up();
      group.shrink_to(1);
      if (!group.takes(*second, obstacles_)) continue;
      group.add(*second);
      if (try_completing(group)) return true;
    }
    return false;
  }

  bool try_completing(Gathering& group) {
    // No one pair may use up the budget, since the next may be easy.
    const Int share = budget_ / 16;
    Int left = share;
    const Outcome outcome = complete(group, group.market().profile.group_size.min, obstacles_, left);
    budget_ -= share - left + group.market().profile.group_size.min;
    if (outcome != Outcome::found) return outcome == Outcome::undecided && give_up();
    Lineup lineup{group.members().front()->choice};
    for (const Ware* member : group.members()) {
      lineup.members.push_back(member->kind);
      lineup.entries.push_back(static_cast<Int>(member->choice.index));
    }
    return rehearse(group.market(), std::move(lineup), group.occasion());
  }

  bool give_up() {
    if (!doubt_) doubt_ = "the search of procedural groups ran out of steps";
    return false;
  }

  /// With `thinned`, all but the last of the boss's family are killed before the purchase.
  [[nodiscard]] Plan plan_for(const Lineup& lineup, bool thinned) const {
    Plan plan{.retired_at_birth = std::vector<bool>(pack_.kinds.size())};
    if (venue_.phase != Phase::explore) plan.steps.emplace_back(plan::EnterBoss{});
    if (venue_.phase == Phase::aftermath) plan.steps.emplace_back(plan::DefeatBoss{});
    if (thinned) {
      plan::Remove any_one{.of_boss = true};
      Int bodies = 0;
      for (const auto& [kind, count] : family_) {
        any_one.kinds.push_back(kind);
        bodies = std::min(bodies + count, limits::population);
      }
      plan.steps.insert(plan.steps.end(), index_of(bodies - 1), any_one);
    }
    plan.steps.emplace_back(plan::Buy{{lineup}, lineup.window.time.min});
    return plan;
  }

  /// The script up to its first purchase that holds the pair. Nothing else makes the answer a yes.
  [[nodiscard]] std::optional<engine::Script> cut_at_pair(engine::Script script) const {
    engine::Run run(pack_, script.seed, script.difficulty);
    for (std::size_t played = 0; played < script.inputs.size();) {
      for (const Event& event : run.play(script.inputs[played++]).out) {
        const auto* bought = std::get_if<event::Purchased>(&event);
        if (bought == nullptr || bought->profile != venue_.profile) continue;
        std::vector<KindCount> members;
        for (const event::Member& member : bought->members) members.push_back({member.kind, 1});
        if (!holds_both(pack_, question_, members)) continue;
        script.inputs.resize(played);
        return script;
      }
    }
    return std::nullopt;
  }

  bool rehearse(const Market& market, Lineup lineup, const Occasion& occasion) {
    doubt_ = fmt::format("profile {} seems able to buy {}, but no run that was tried does", ticked(market.profile.name),
                         pair_words());
    if (rehearsals_++ >= most_rehearsals) return false;
    for (const KindId kind : lineup.members) lineup.order = price_with(lineup.order, pack_.kinds[kind], 1);
    lineup.window = {occasion.time, occasion.players, occasion.meters};
    const Circumstances richest = richest_in(market, occasion);
    const Int number = std::clamp(last_telling_number(pack_), richest.stage_number, occasion.stage_number.max);
    const Route route = route_of(pack_, {venue_.stage, {number, number}, richest.difficulty, market.open.players});
    const auto satisfies = [&](engine::Script script) {
      if (auto witness = cut_at_pair(std::move(script))) yes_ = {1, 1, std::move(witness), permission(market, lineup)};
      return yes_.has_value();
    };
    for (const bool thinned : {false, true}) {
      if (thinned && venue_.phase != Phase::fight) break;
      if (satisfies(perform(pack_, route, plan_for(lineup, thinned), Pace::hurried))) return true;
    }
    const auto leg = std::ranges::find_if(
        route.legs, [&](const Leg& one) { return one.phase == venue_.phase && one.profile == venue_.profile; });
    if (leg != route.legs.end() && is_paced(pack_, route))
      improvise_group(pack_, route, index_of(leg - route.legs.begin()), lineup, {satisfies, improvising_budget});
    return yes_.has_value();
  }

  const Pack& pack_;
  TogetherQuestion question_;
  content::Scope scope_;
  Venue venue_;
  std::map<KindId, Int> family_; ///< of the venue's boss, in a fight
  Obstacles obstacles_;          ///< met in the venue
  Int budget_ = pair_budget;
  Int rehearsals_ = 0;
  std::optional<Bracket> yes_;
  std::optional<Advice> prevented_;
  std::optional<std::string> doubt_; ///< why the answer cannot be no
};

} // namespace

Bracket ask(const Pack& pack, const TogetherQuestion& question, const content::Scope& scope) {
  const std::vector<Venue> venues = venues_within(pack, scope);
  if (venues.empty()) return {.advice = never_active(pack, *scope.profile)};
  return PairFinder(pack, question, scope).over(venues);
}

} // namespace muster::solver
