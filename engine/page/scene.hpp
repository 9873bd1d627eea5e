// The state of a run, rebuilt from the trace's lines so far.
#pragma once

#include "engine/trace/run.hpp"
#include "frame.hpp"

#include <deque>
#include <map>

namespace muster::page {

/// How long the page shows where an enemy died.
inline constexpr Millis death_shown{2000};

template <class... Types> bool is_any(const auto& variant) { return (std::holds_alternative<Types>(variant) || ...); }

struct Squad {
  SquadRow row;
  Int members = 0;                  ///< pending or living
  Int changed_at = 0;               ///< the line at which its state last changed
  std::map<Int, ReportRow> reports; ///< by player index
};

struct Member {
  KindId kind{};
  GroupId group{};
  Int buyer = none; ///< these three are as in `EnemyRow`
  Int summoner = none;
  Int summoner_kind = none;
};

struct Scene {
  DifficultyId difficulty{};
  Figures figures;
  std::map<DirectorId, DirectorRow> directors; ///< the lead, and the others that run
  std::optional<Millis> rests_from;
  std::map<PlayerId, Int> player_indexes; ///< players are numbered in order of first mention
  std::vector<PlayerRow> players;
  std::map<EnemyId, Member> members; ///< pending or living
  std::map<EnemyId, EnemyRow> enemies;
  std::map<GroupId, Squad> squads;
  std::optional<GroupId> boss_group;
  std::vector<LinkRow> ties;
  std::vector<LinkRow> supports;
  std::deque<DeathRow> deaths;
  std::vector<ValueRow> meters;
  std::map<CueId, Millis> cues;
  bool moved = false;      ///< whether the host has ever said where an enemy is
  Rank rank = Rank::plain; ///< of the last line
  std::vector<PlayerId> party;
  std::vector<PlayerId> joined; ///< at the last line; the first party does not join
  std::vector<PlayerId> left;   ///< at the last line
};

Scene opening_scene(const Pack& pack, DifficultyId difficulty);

void follow(Scene& scene, const Pack& pack, const engine::Line& line, Int number);

Frame frame_of(const Scene& scene, const Pack& pack);

/// Call it after taking a frame, so that the next frame's peaks cover only later lines.
void forget_peaks(Scene& scene);

} // namespace muster::page
