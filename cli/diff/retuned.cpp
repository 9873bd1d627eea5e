// Finds the stage numbers, parties and difficulties at which an edit to a table of a profile first shows.
#include "compare.hpp"

#include "settings.hpp"

#include <algorithm>

namespace muster::cli {
namespace {

using Profiles = Both<const Profile*>;

/// Counted from 1, in tables whose last row holds.
std::optional<Int> first_difference(const std::vector<Factor>& before, const std::vector<Factor>& after) {
  for (Int row = 1; row <= std::max(std::ssize(before), std::ssize(after)); ++row) {
    if (held_row(before, row) != held_row(after, row)) return row;
  }
  return std::nullopt;
}

/// The first difficulty that both versions have, and whose two ids pass the test.
std::optional<std::string> first_difficulty(const Packs& packs, auto test) {
  for (const DifficultyId id : packs.after->difficulties.ids()) {
    const std::string& name = packs.after->difficulties[id].name;
    const std::optional<DifficultyId> old_id = packs.before->difficulties.find(name);
    if (old_id && test(Both<DifficultyId>{*old_id, id})) return name;
  }
  return std::nullopt;
}

void add_rescaled(const Packs& packs, Profiles profiles, const Setting& base, std::vector<Setting>& settings) {
  const Scale& before = profiles.before->scale;
  const Scale& after = profiles.after->scale;
  settings.emplace_back(base).stage_number = first_difference(before.stage, after.stage);
  settings.emplace_back(base).players = first_difference(before.players, after.players);
  settings.emplace_back(base).difficulty = first_difficulty(packs, [&](Both<DifficultyId> ids) {
    return before.difficulty[index_of(ids.before)] != after.difficulty[index_of(ids.after)];
  });
  if (!before.coefficient || !after.coefficient) return;
  settings.emplace_back(base).stage_number = first_difference(before.coefficient->stage, after.coefficient->stage);
  settings.emplace_back(base).players = first_difference(before.coefficient->start, after.coefficient->start);
  settings.emplace_back(base).players = first_difference(before.coefficient->gain, after.coefficient->gain);
}

/// Adds the first party and the first difficulty at which the overrides differ between the versions, and not just as
/// they do for one player on the first difficulty.
void add_overridden(const Packs& packs, Profiles profiles, const Setting& base, std::vector<Setting>& settings) {
  if (!has_overrides(*profiles.before) && !has_overrides(*profiles.after)) return;
  const Int number = number_of(*packs.after->stages.find(*base.stage)) + 1;
  const auto figures = [&](Both<DifficultyId> ids, Int players) {
    const auto of = [](const Profile& form) { return std::tuple(form.cadence, form.limit, form.group_size); };
    return std::pair(of(in_force(*profiles.before, number, ids.before, players)),
                     of(in_force(*profiles.after, number, ids.after, players)));
  };
  const auto is_news = [&](Both<DifficultyId> ids, Int players) {
    const auto here = figures(ids, players);
    return here.first != here.second && here != figures({}, 1);
  };
  Int players = 2;
  while (players <= packs.after->max_players && !is_news({}, players)) ++players;
  if (players <= packs.after->max_players) settings.emplace_back(base).players = players;
  settings.emplace_back(base).difficulty =
      first_difficulty(packs, [&](Both<DifficultyId> ids) { return is_news(ids, 1); });
}

} // namespace

std::vector<Setting> retuned_settings(const Packs& packs, const Setting& base) {
  const Both<std::optional<content::Scope>> scopes{scope_in(*packs.before, base), scope_in(*packs.after, base)};
  if (!scopes.before || !scopes.after) return {};
  const Stage& stage = packs.after->stages[*scopes.after->stage];
  const std::vector<ProfileId> succession = succession_in(*packs.after, stage, base.phase);
  std::vector<Setting> settings;
  for (const ProfileId id : profiles_in(*packs.after, stage, base.phase)) {
    const Profile& after = packs.after->profiles[id];
    const bool begins = id == scopes.after->profile;
    const std::optional<ProfileId> old_id = begins ? scopes.before->profile : packs.before->profiles.find(after.name);
    if (!old_id) continue;
    const Profiles profiles{&packs.before->profiles[*old_id], &after};
    const bool is_successor = !begins && std::ranges::count(succession, id) > 0;
    if (!is_successor) add_rescaled(packs, profiles, base, settings);
    add_overridden(packs, profiles, base, settings);
  }
  std::erase(settings, base);
  return settings;
}

} // namespace muster::cli
