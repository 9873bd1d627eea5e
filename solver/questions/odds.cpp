#include "odds.hpp"

#include "content/text.hpp"
#include "defaults.hpp"
#include "earliest.hpp"
#include "rules/groups.hpp"
#include "rules/offer.hpp"
#include "solver/model/intern.hpp"
#include "solver/model/offers.hpp"
#include "solver/witness/scripted_host.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace muster::solver {
namespace {

/// How many candidates may be weighed, over all the partial groups that are followed.
constexpr Int group_budget = 600'000;

Int total_of(const std::vector<Int>& weights) { return std::accumulate(weights.begin(), weights.end(), Int{0}); }

double ratio(Int part, Int whole) { return static_cast<double>(part) / static_cast<double>(whole); }

/// For each choice of the mode, its chance once the mode is drawn. Empty if the mode has nothing on offer.
std::vector<double> chances_in(const Pack& pack, const Profile& profile, Mode mode, const Circumstances& now,
                               const Room& room) {
  const std::vector<Int> offered = without_barred(pack, profile, mode, room, offered_weights(pack, profile, mode, now));
  const Int all_choices = total_of(offered);
  if (all_choices == 0) return {};
  const bool by_category = mode != Mode::premade && !profile.categories.empty();
  const std::vector<Int> totals = by_category ? category_totals(profile, offered) : std::vector<Int>{};
  const std::vector<Int> weights = category_weights(profile, totals);
  const Int all_categories = total_of(weights);

  std::vector<double> chances(offered.size());
  for (std::size_t index = 0; index < offered.size(); ++index) {
    if (offered[index] == 0) continue;
    chances[index] = ratio(offered[index], all_choices);
    if (!by_category) continue;
    const std::size_t category = index_of(*profile.pool[index].category);
    chances[index] = ratio(weights[category], all_categories) * ratio(offered[index], totals[category]);
  }
  return chances;
}

std::vector<Chance> choices_of(const Pack& pack, const Profile& profile, const Circumstances& now, const Room& room) {
  std::vector<Chance> choices;
  Int all_weights = 0;
  for (const Mode mode : all_modes) {
    const std::vector<double> chances = chances_in(pack, profile, mode, now, room);
    const Int weight = profile.modes[index_of(mode)].value;
    if (!chances.empty()) all_weights += weight;
    std::map<std::string_view, std::size_t> places;
    for (std::size_t index = 0; index < chances.size(); ++index) {
      if (chances[index] == 0) continue;
      const std::string& name = name_of_choice(pack, profile, {mode, index});
      const std::size_t place = places.emplace(name, choices.size()).first->second;
      if (place == choices.size()) choices.push_back({mode, name});
      choices[place].chance += chances[index] * static_cast<double>(weight);
    }
  }
  for (Chance& choice : choices) choice.chance /= static_cast<double>(all_weights);
  return choices;
}

std::string cause_of(const Pack& pack, const Profile& profile, const Circumstances& now, const Room& room) {
  Int no_place = 0;
  Int offered = 0;
  Int closed = 0;
  Int barred = 0;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; uses_mode(profile, mode) && index < choice_count(profile, mode); ++index) {
      if (!offerable(pack, profile, {mode, index})) {
        ++barred;
      } else {
        const bool is_open = holds(when_of(pack, profile, {mode, index}), now);
        ++(is_open ? offered : closed);
        const auto lack = misfit(pack, room, demand_of(pack, smallest_group(pack, profile, {mode, index})));
        no_place += is_open && lack && lack->max_alive ? 1 : 0;
      }
    }
  }
  std::string cause =
      fmt::format("profile {} has {} on offer at {} s", content::ticked(profile.name),
                  offered == 0 ? "nothing" : fmt::format("{} of {} choices", offered, offered + closed + barred),
                  content::format_seconds(now.time));
  if (closed > 0) cause += fmt::format("; `when` holds back {}", closed);
  if (barred > 0) cause += fmt::format("; a weight of 0, the ceiling or the limit rules out {}", barred);
  if (no_place > 0)
    cause += fmt::format("; `max_alive` leaves no place for {}, which {}", no_place,
                         pack.population.skip_barred ? "the draw leaves out" : "can be drawn and not bought");
  return cause;
}

/// Follows every procedural draw, one member at a time. The next draw depends only on who is in the group, so all the
/// orders that lead to the same members are followed as one.
class GroupOdds {
public:
  GroupOdds(const Pack& pack, const Profile& profile, const Circumstances& now, Room room)
      : pack_(pack), profile_(profile), room_(std::move(room)),
        shares_(pool_shares(profile, offered_weights(pack, profile, Mode::procedural, now))),
        leads_(chances_in(pack, profile, Mode::procedural, now, room_)) {
    for (std::size_t index = 0; index < shares_.size(); ++index) {
      if (shares_[index] > 0) offered_.push_back(index);
    }
  }

  void add_to(Odds& odds, Int likeliest) {
    Level level = first_level(odds);
    for (Int size = 1; !level.empty(); ++size) {
      std::vector<std::pair<Counts, double>> drafts(level.begin(), level.end());
      std::ranges::stable_sort(drafts, std::greater{}, &std::pair<Counts, double>::second);
      // Each size that is still to come keeps a share of the budget, so that some draws do reach their end.
      Int allowance = left_ / std::clamp<Int>(profile_.group_size.max - size, 1, 8);
      level.clear();
      for (const auto& [members, chance] : drafts) follow(members, size, chance, allowance, level, odds);
    }
    std::ranges::stable_sort(odds.groups, std::greater{}, &GroupChance::chance);
    odds.groups.resize(std::min(odds.groups.size(), index_of(likeliest)));
  }

private:
  /// Groups of one size by their count of each kind, with the chance that a draw passes through each.
  using Level = std::map<Counts, double>;

  [[nodiscard]] Draft draft_of(const Counts& members) const {
    Draft draft(pack_, room_);
    for (const auto& [kind, count] : members) draft.add(static_cast<KindId>(kind), count);
    return draft;
  }

  Level first_level(Odds& odds) const {
    const Draft nobody = draft_of({});
    Level level;
    for (const std::size_t index : offered_) {
      const KindId kind = profile_.pool[index].kind;
      (nobody.takes(kind) ? level[{{index_of(kind), 1}}] : odds.stranded) += leads_[index];
    }
    return level;
  }

  /// Adds each group with one more member to `next`. False if there is none.
  bool spread(const Counts& members, double chance, Level& next) const {
    const std::vector<Int> weights = draft_of(members).follower_weights(profile_, shares_);
    const Int total = total_of(weights);
    for (const std::size_t index : offered_) {
      if (weights[index] == 0) continue;
      Counts larger = members;
      add(larger, index_of(profile_.pool[index].kind), 1);
      next[std::move(larger)] += chance * ratio(weights[index], total);
    }
    return total > 0;
  }

  void follow(const Counts& members, Int size, double chance, Int& allowance, Level& next, Odds& odds) {
    const Range<Int> sizes = profile_.group_size;
    // A draw that came this far was given one of the sizes from this one up, each as likely. One of those ends it here.
    double ends = size < sizes.min ? 0 : chance * ratio(1, sizes.max - size + 1);
    if (size < sizes.max && allowance <= 0) {
      odds.groups_complete = false;
      odds.unexplored += chance - ends;
    } else if (size < sizes.max) {
      const Int work = std::ssize(offered_) * (1 + std::ssize(members) / 8 + std::ssize(pack_.prefer) / 64);
      allowance -= work;
      left_ -= work;
      if (!spread(members, chance - ends, next)) ends = chance;
    }
    if (size < sizes.min) {
      odds.stranded += ends;
      return;
    }
    GroupChance& group = odds.groups.emplace_back(GroupChance{.chance = ends});
    for (const auto& [index, count] : members) group.members.push_back({static_cast<KindId>(index), count});
  }

  const Pack& pack_;
  const Profile& profile_;
  Room room_;
  std::vector<Int> shares_;
  std::vector<double> leads_;
  std::vector<std::size_t> offered_;
  Int left_ = group_budget;
};

/// When the clocks and drift let a `when` hold, at `from` or later.
Millis opening_from(const ScriptedHost& host, Millis from, const When& when) {
  Millis due = greatest(from, host.opening_of(window_of(when)));
  for (const auto& [meter, values] : when.meters) due = greatest(due, host.drifts_in_at(meter, values).value_or(due));
  return due;
}

/// The first moment up to `at` at which a successor may fall due, or an encounter may start or end.
Millis next_stop(const ScriptedHost& host, const Stage& stage, Millis at) {
  const Snapshot& state = host.state();
  const bool has_just_started = host.now() == state.director.started_at;
  const auto stop_at = [&](Millis due) {
    if (due > host.now() || has_just_started) at = least(at, greatest(due, host.now() + Millis{1}));
  };
  for (const Successor& successor : host.level_of(*state.director.profile).next)
    stop_at(opening_from(host, state.director.started_at + successor.after, successor.when));
  for (std::size_t index = 0; index < stage.encounters.size(); ++index) {
    const Encounter& encounter = stage.encounters[index];
    const DirectorState* running = find_director(state, encounter_director(index));
    stop_at(running != nullptr ? running->started_at + encounter.lasts.value_or(limits::run_time)
                               : opening_from(host, encounter.at, encounter.when));
  }
  return at;
}

/// Plays the stage up to `at` with nobody killed.
ScriptedHost idle_until(const Pack& pack, const content::Scope& full, Millis at) {
  constexpr Int most_stops = 100'000;
  const Stage& stage = pack.stages[*full.stage];
  ScriptedHost host(pack, *full.difficulty);
  host.set_party_size(*full.players);
  if (!stage.encounters.empty()) host.walk_to({limits::coordinate.value, 0, limits::coordinate.value});
  host.start_stage(setting_of(full), true, std::nullopt);
  for (Int stop = 0; stop < most_stops && host.now() < at; ++stop)
    host.play({input::Advance{next_stop(host, stage, at) - host.now()}});
  return host;
}

/// The pack, with no successor to stop the profile, whether it leads or runs alongside.
Pack lingering_in(Pack pack, ProfileId id) {
  for (const ProfileId lead : pack.profiles.ids()) {
    Profile& profile = pack.profiles[lead];
    if (lead != id && std::ranges::count(profile.alongside, id) == 0) continue;
    profile.next.clear();
    for (Profile& level : profile.levels) level.next.clear();
  }
  return derive(std::move(pack));
}

/// In a fight the boss holds its slots, and its places under `max_alive`.
Room room_of(const Pack& pack, const Profile& profile, StageId stage, bool beside_boss) {
  if (!beside_boss) return empty_room(pack, profile, stage);
  const Boss& boss = *pack.stages[stage].boss;
  Room room = room_beside(pack, empty_room(pack, profile, stage), boss.kind);
  for (const std::size_t rule : pack.kinds[boss.kind].max_alive) add(room.taken, rule, boss.count - 1);
  return room;
}

/// Clauses on what makes purchases differ from fresh draws, and on the other directors.
std::string remarks_on_odds(const Pack& pack, const Profile& profile, const std::vector<ProfileId>& others) {
  bool cools = false;
  bool runs_out = false;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; uses_mode(profile, mode) && index < choice_count(profile, mode); ++index) {
      const std::optional<RationId> id = ration_of(pack, profile, {mode, index});
      cools = cools || (id && pack.rations[*id].cooldown > Millis{0});
      runs_out = runs_out || (id && pack.rations[*id].max_times);
    }
  }
  std::vector<std::string_view> fields;
  for (const auto& [has, name] : {std::pair(!profile.promote.empty(), "promote"),
                                  {cools, "cooldown_s"},
                                  {runs_out, "max_times"},
                                  {profile.too_cheap.has_value(), "too_cheap"},
                                  {profile.repeat > 1, "repeat"}}) {
    if (has) fields.emplace_back(name);
  }
  std::string remarks;
  if (!fields.empty())
    remarks = fmt::format("; {} {} not counted", content::listed(fields, "and"), fields.size() > 1 ? "are" : "is");
  if (others.empty()) return remarks;
  std::vector<std::string_view> names;
  names.reserve(others.size());
  for (const ProfileId id : others) names.emplace_back(pack.profiles[id].name);
  return remarks + fmt::format("; {} {} too, and --profile gives {} odds", content::listed(names, "and"),
                               others.size() > 1 ? "run" : "runs", others.size() > 1 ? "their" : "its");
}

} // namespace

Odds odds_of(const Pack& pack, const content::Scope& scope, Millis at, Int likeliest_groups,
             const std::map<MeterId, Int>& meters) {
  const content::Scope full = with_defaults(pack, scope);
  const Stage& stage = pack.stages[*full.stage];
  Odds odds{*full.profile, {at, *full.stage_number, *full.difficulty, *full.players}};
  Millis followed = at;
  if (!scope.profile || meters.size() < pack.meters.size()) {
    Pack lingering;
    ScriptedHost host = idle_until(pack, full, at);
    if (scope.profile && !is_active(host.state(), *scope.profile)) {
      // What the profiles after it reset has not happened while it is active.
      lingering = lingering_in(pack, *scope.profile);
      host = idle_until(lingering, full, at);
    }
    odds.profile = scope.profile.value_or(*host.state().director.profile);
    odds.meters.assign(host.state().meters.begin(), host.state().meters.end());
    for (const DirectorState& other : host.state().others) {
      if (!scope.profile) intern(odds.others, *other.profile);
    }
    followed = host.now();
  }
  odds.meters.resize(pack.meters.size());
  for (const auto& [id, value] : meters) odds.meters[index_of(id)] = value;
  const bool in_fight = std::ranges::count(profiles_in_fight(pack, stage), odds.profile) > 0;
  odds.beside_boss = in_fight && std::ranges::count(profiles_outside_fight(pack, stage), odds.profile) == 0;
  const Profile& profile = in_force(pack.profiles[odds.profile], *full.stage_number, *full.difficulty, *full.players);
  const Room room = room_of(pack, profile, *full.stage, odds.beside_boss);
  Circumstances now = odds.at;
  now.meters = odds.meters;
  odds.choices = choices_of(pack, profile, now, room);
  odds.cause = cause_of(pack, profile, now, room);
  if (in_fight && !odds.beside_boss && !pack.kinds[stage.boss->kind].max_alive.empty())
    odds.cause += "; this leaves out the fight, in which the boss holds places under `max_alive`";
  if (followed < at)
    odds.cause +=
        fmt::format("; successors and meters were followed only as far as {} s", content::format_seconds(followed));
  odds.cause += remarks_on_odds(pack, profile, odds.others);
  if (likeliest_groups > 0) GroupOdds(pack, profile, now, room).add_to(odds, likeliest_groups);
  return odds;
}

} // namespace muster::solver
