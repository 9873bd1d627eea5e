#include "compare.hpp"

#include "cli/console.hpp"
#include "content/text.hpp"
#include "rules/offer.hpp"
#include "settings.hpp"
#include "solver/questions/odds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace muster::cli {
namespace {

/// The most choices whose odds are computed, over all settings. A profile may use at most a quarter of what is left.
constexpr Int choice_budget = 2'000'000;

/// Equal odds that were summed in another order differ by less than this share of themselves.
constexpr double rounding = 1e-9;

/// A text of everything that a profile's odds depend on. If both versions give the same text, their odds are equal.
std::string offer_text(const Pack& pack, const Profile& profile) {
  std::string text;
  for (const Mode mode : all_modes) {
    text += fmt::format("mode {}\n", profile.modes[index_of(mode)].value);
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      if (!offerable(pack, profile, {mode, index})) continue;
      const When& when = when_of(pack, profile, {mode, index});
      const bool premade = mode == Mode::premade;
      const Weight weight = premade ? pack.templates[profile.templates[index]].weight : profile.pool[index].weight;
      text += fmt::format("{} {} {} {} {} {} {}", weight.value, when.time.min.value, when.time.max.value,
                          when.stage_number.min, when.stage_number.max, when.players.min, when.players.max);
      text += fmt::format(" {} {}", when.stage_time.min.value, when.stage_time.max.value);
      if (const auto category = premade ? std::nullopt : profile.pool[index].category)
        text += fmt::format(" in {} {}", number_of(*category), profile.categories[*category].weight.value);
      for (const DifficultyId id : when.difficulties.value_or(std::vector<DifficultyId>{}))
        text += "\n on " + content::printable(pack.difficulties[id].name);
      for (const auto& [meter, values] : when.meters) {
        text += fmt::format("\n {} {} {} {}", values.min, values.max, pack.meters[meter].start,
                            content::printable(pack.meters[meter].name));
      }
      text += fmt::format("\n {} {}\n", when.difficulties.has_value(),
                          content::printable(name_of_choice(pack, profile, {mode, index})));
    }
  }
  for (const Profile& level : profile.levels) text += "level\n" + offer_text(pack, level);
  for (const Profile& variant : profile.variants) text += "variant\n" + offer_text(pack, variant);
  for (const DifficultyOverrides& row : profile.by_difficulty)
    text += "on " + content::printable(pack.difficulties[row.difficulty].name) + '\n';
  return text;
}

/// The values at which some `when` begins or ceases to hold. Nothing on offer changes between them.
struct Thresholds {
  std::set<std::optional<Int>> times{0};
  std::set<std::optional<Int>> numbers{std::nullopt};
  std::set<std::optional<Int>> players{std::nullopt};
  std::map<std::string, std::set<std::optional<Int>>> meters;
  bool by_difficulty = false;
  Int choices = 1;
};

void add_thresholds(const Pack& pack, const Profile& profile, Thresholds& thresholds) {
  const auto add = [](std::set<std::optional<Int>>& values, Range<Int> range, Range<Int> all) {
    if (range.min > all.min && range.min <= all.max) values.insert(range.min);
    if (range.max < all.max) values.insert(range.max + 1);
  };
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index, ++thresholds.choices) {
      const When& when = when_of(pack, profile, {mode, index});
      add(thresholds.times, {when.time.min.value, when.time.max.value}, {0, limits::run_time.value});
      add(thresholds.times, {when.stage_time.min.value, when.stage_time.max.value}, {0, limits::run_time.value});
      add(thresholds.numbers, when.stage_number, {1, limits::stage_number});
      add(thresholds.players, when.players, {1, pack.max_players});
      for (const auto& [id, values] : when.meters) {
        const Meter& meter = pack.meters[id];
        auto& own = thresholds.meters[meter.name];
        own.insert({std::nullopt, meter.bounds.min});
        add(own, values, meter.bounds);
      }
      thresholds.by_difficulty |= when.difficulties.has_value();
    }
  }
  // A limit or a group size decides what is on offer.
  for (Int players = 2; players <= std::ssize(profile.by_players); ++players) thresholds.players.insert(players);
  thresholds.by_difficulty |= !profile.by_difficulty.empty();
  for (Int number = 2; number <= std::ssize(profile.levels); ++number) thresholds.numbers.insert(number);
  if (thresholds.numbers.size() > 1) thresholds.numbers.insert(1); // the stage's own place may lie past the first edge
}

/// Every combination of the meters' values, beginning with all at their start. Stops soon after `most` combinations.
std::vector<std::map<std::string, Int>> meter_settings(const Thresholds& thresholds, Int most) {
  std::vector<std::map<std::string, Int>> settings(1);
  for (const auto& [name, values] : thresholds.meters) {
    const std::size_t without = settings.size();
    for (const std::optional<Int> value : values) {
      for (std::size_t index = 0; value && index < without && std::ssize(settings) <= most; ++index) {
        settings.push_back(settings[index]);
        settings.back()[name] = *value;
      }
    }
  }
  return settings;
}

/// Every setting to compare, the simplest first. Stops at `most` + 1, which shows that some are missing.
std::vector<Setting> settings_at(const Thresholds& thresholds, const Pack& pack, const Setting& base, Int most) {
  std::vector<std::optional<std::string>> difficulties;
  for (const Named& difficulty : pack.difficulties) difficulties.emplace_back(difficulty.name);
  if (!thresholds.by_difficulty) difficulties = {std::nullopt};
  std::vector<Setting> settings;
  for (const auto& meters : meter_settings(thresholds, most)) {
    for (const auto& difficulty : difficulties) {
      for (const auto players : thresholds.players) {
        for (const auto number : thresholds.numbers) {
          for (const auto time : thresholds.times) {
            settings.push_back({base.stage, base.phase, number, players, difficulty, time, base.profile, meters});
            if (std::ssize(settings) > most) return settings;
          }
        }
      }
    }
  }
  return settings;
}

struct OddsMove {
  Mode mode = Mode::single;
  std::string name;
  Both<double> chance;
};

/// The chances that differ between the versions in this setting, the largest difference first.
std::vector<OddsMove> moves_at(const Packs& packs, const Setting& setting) {
  const Both<std::optional<content::Scope>> scopes{scope_in(*packs.before, setting), scope_in(*packs.after, setting)};
  if (!scopes.before || !scopes.after) return {};
  const auto choices_in = [&](const Pack& pack, const content::Scope& scope) {
    std::map<MeterId, Int> meters;
    for (const MeterId id : pack.meters.ids()) meters[id] = pack.meters[id].start;
    for (const auto& [name, value] : setting.meters) {
      if (const std::optional<MeterId> id = pack.meters.find(name))
        meters[*id] = std::clamp(value, pack.meters[*id].bounds.min, pack.meters[*id].bounds.max);
    }
    return solver::odds_of(pack, scope, Millis{*setting.at_ms}, 0, meters).choices;
  };
  std::map<std::pair<Mode, std::string>, Both<double>> chances;
  for (const solver::Chance& choice : choices_in(*packs.before, *scopes.before))
    chances[{choice.mode, choice.name}].before = choice.chance;
  for (const solver::Chance& choice : choices_in(*packs.after, *scopes.after))
    chances[{choice.mode, choice.name}].after = choice.chance;

  const auto size_of = [](const OddsMove& move) { return std::abs(move.chance.after - move.chance.before); };
  std::vector<OddsMove> moves;
  for (const auto& [choice, chance] : chances) {
    OddsMove move{choice.first, choice.second, chance};
    if (size_of(move) > rounding * chance.before) moves.push_back(std::move(move));
  }
  std::ranges::stable_sort(moves, std::greater{}, size_of);
  return moves;
}

/// One changed weight moves every chance in every setting. So a move is listed only if its figures are new, and its
/// choice has not yet moved that way for the same players, difficulty and set of choices added or removed.
void add_new_moves(const Packs& packs, const std::vector<Setting>& settings, std::vector<Change>& changes) {
  std::set<std::string> figures;
  std::map<std::string, std::set<std::string>> directions;
  for (const Setting& setting : settings) {
    const std::vector<OddsMove> moves = moves_at(packs, setting);
    std::set<std::string_view> one_sided;
    for (const OddsMove& move : moves) {
      if (move.chance.before == 0 || move.chance.after == 0) one_sided.insert(move.name);
    }
    std::string context = fmt::format("{} {}", setting.players.value_or(1), setting.difficulty.value_or(""));
    for (const std::string_view name : one_sided) context.append("\n").append(name);
    std::set<std::string>& told = directions[context];

    for (const OddsMove& move : moves) {
      const std::string mode(name_of(move.mode));
      const auto [before, after] = move.chance;
      const bool new_figures = figures.insert(fmt::format("{} {} {} {}", before, after, mode, move.name)).second;
      const bool new_direction = told.insert(fmt::format("{} {} {}", after > before, mode, move.name)).second;
      if (!new_figures || !new_direction) continue;
      changes.push_back(
          {Topic::odds, mode, move.name, mode + " " + content::ticked(move.name), {before, after}, setting});
    }
  }
}

/// Absent if a version lacks the phase, or if the odds cannot differ.
std::optional<Thresholds> thresholds_of(const Packs& packs, const Setting& base) {
  const Both<std::optional<content::Scope>> scopes{scope_in(*packs.before, base), scope_in(*packs.after, base)};
  if (!scopes.before || !scopes.after) return std::nullopt;
  const Profile& before = packs.before->profiles[*scopes.before->profile];
  const Profile& after = packs.after->profiles[*scopes.after->profile];
  if (scopes.before->stage == scopes.after->stage &&
      offer_text(*packs.before, before) == offer_text(*packs.after, after))
    return std::nullopt;
  Thresholds thresholds;
  add_thresholds(*packs.before, before, thresholds);
  add_thresholds(*packs.after, after, thresholds);
  return thresholds;
}

/// A setting for each profile in each part of each stage.
std::vector<Setting> profile_settings(const Pack& pack) {
  std::vector<Setting> settings;
  for (const Stage& stage : pack.stages) {
    for (const Phase phase : all_phases) {
      for (const ProfileId id : profiles_in(pack, stage, phase)) {
        settings.push_back({stage.name, phase});
        if (id != profile_in(stage, phase)) settings.back().profile = pack.profiles[id].name;
      }
    }
  }
  return settings;
}

} // namespace

void compare_odds(const Packs& packs, Comparison& comparison) {
  Int left = choice_budget;
  Int cut_short = 0;
  for (const Setting& base : profile_settings(*packs.after)) {
    const std::optional<Thresholds> thresholds = thresholds_of(packs, base);
    if (!thresholds) continue;
    const Int most = left / 4 / thresholds->choices;
    std::vector<Setting> settings = settings_at(*thresholds, *packs.after, base, most);
    if (std::ssize(settings) > most) {
      settings.pop_back();
      ++cut_short;
    }
    left -= std::ssize(settings) * thresholds->choices;
    add_new_moves(packs, settings, comparison.changes);
  }
  if (cut_short > 0) {
    comparison.caveats.push_back(fmt::format("the odds of {} were not compared at every time, stage number, player "
                                             "count, difficulty and meter value; use `muster ask`",
                                             counted(cut_short, "changed profile")));
  }
}

} // namespace muster::cli
