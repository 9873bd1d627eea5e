#include "defaults.hpp"

#include <set>

namespace muster::solver {
namespace {

/// The first party size and difficulty, and each at which some field of the stage differs from the one before.
struct Differences {
  std::set<Int> players{1};
  std::set<Int> difficulties{0};

  void note(const When& when) {
    players.insert({when.players.min, when.players.max + 1});
    for (const DifficultyId id : when.difficulties.value_or(std::vector<DifficultyId>{}))
      difficulties.insert({number_of(id), number_of(id) + 1});
  }

  static void note(const std::vector<Factor>& rows, Int first, std::set<Int>& differing) {
    for (std::size_t row = 1; row < rows.size(); ++row) {
      if (rows[row] != rows[row - 1]) differing.insert(first + static_cast<Int>(row));
    }
  }
};

Differences differences_in(const Pack& pack, const Stage& stage) {
  Differences found;
  for (const ProfileId id : profiles_of(pack, stage)) {
    const Profile& profile = pack.profiles[id];
    Differences::note(profile.scale.players, 1, found.players);
    Differences::note(profile.scale.difficulty, 0, found.difficulties);
    for (Int row = 2; row <= std::ssize(profile.by_players); ++row) found.players.insert(row);
    for (const DifficultyOverrides& row : profile.by_difficulty)
      found.difficulties.insert({number_of(row.difficulty), number_of(row.difficulty) + 1});
    if (!profile.scale.coefficient) continue;
    Differences::note(profile.scale.coefficient->start, 1, found.players);
    Differences::note(profile.scale.coefficient->gain, 1, found.players);
  }
  for (const When* when : conditions_of(pack, stage)) found.note(*when);
  std::erase_if(found.players, [&](Int size) { return size > pack.max_players; });
  std::erase_if(found.difficulties, [&](Int id) { return index_of(id) >= pack.difficulties.size(); });
  return found;
}

} // namespace

std::vector<content::Scope> settings_left_open(const Pack& pack, const content::Scope& scope) {
  std::vector<content::Scope> scopes;
  const StageId first = *with_defaults(pack, scope).stage;
  for (const StageId stage : pack.stages.ids()) {
    const bool has_profile =
        !scope.profile || std::ranges::count(profiles_of(pack, pack.stages[stage]), *scope.profile) > 0;
    if (stage != first && (scope.stage || !has_profile)) continue;
    Differences open = differences_in(pack, pack.stages[stage]);
    if (scope.players) open.players = {*scope.players};
    if (scope.difficulty) open.difficulties = {number_of(*scope.difficulty)};
    for (const Int difficulty : open.difficulties) {
      for (const Int players : open.players)
        scopes.push_back({scope.profile, stage, scope.stage_number, players, DifficultyId{difficulty}});
    }
  }
  return scopes;
}

} // namespace muster::solver
