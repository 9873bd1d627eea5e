// All that the page shows of one moment, as rows of whole numbers. Lengths are in centimetres and times in ms.
// A row's `columns` name its fields for web/run.js. The first field is the key; fields that seldom change come last.
#pragma once

#include "rules/names.hpp"

#include <span>
#include <vector>

namespace muster::page {

inline constexpr Int none = -1;

constexpr Int centimetres(Int millimetres) { return millimetres / 10; }

struct Figures {
  static constexpr auto columns = words("key", "line", "elapsed", "t", "alive", "pending", "slots", "peakAlive",
                                        "peakTotal", "boss", "limit", "profile", "stage", "stageNumber", "bossPhase");
  Int key = 0;
  Int line = 1;
  Int elapsed = 0; ///< the time since the trace began; unlike `t`, it keeps counting through a reset
  Int t = 0;
  Int alive = 0;
  Int pending = 0;
  Int slots = 0;      ///< committed slots, which the limit applies to
  Int peak_alive = 0; ///< each peak covers all lines since the previous frame, so dropping frames hides no peak
  Int peak_total = 0; ///< living and pending
  Int boss = 0;       ///< living members of the boss's family
  Int limit = 0;      ///< the most slots that any running director may fill
  Int profile = none; ///< the lead's
  Int stage = none;
  Int stage_number = 0;
  Int boss_phase = none; ///< the last that began in this stage, as an index into its boss's phases
};

/// The lead, which comes first and may have no profile, or another director while it runs.
struct DirectorRow {
  static constexpr auto columns = words("id", "bank", "peakBank", "resting", "ceiling", "profile", "encounter");
  Int id = 0;
  Int bank = 0; ///< millionths of a credit
  Int peak_bank = 0;
  Int resting = 0;
  Int ceiling = 0;
  Int profile = none;
  Int encounter = 0; ///< 1 for an encounter and for its side directors
};

/// A host's ids may be too large for JavaScript, so rows name a player by its index in `Scene::player_indexes`.
struct PlayerRow {
  static constexpr auto columns = words("playerIndex", "x", "z", "alive", "reachable");
  Int player_index = 0;
  Int x = 0;
  Int z = 0;
  Int alive = 0;
  Int reachable = 0;
};

struct EnemyRow {
  static constexpr auto columns =
      words("id", "x", "z", "goalX", "goalZ", "until", "goal", "sees", "attackedAt", "victim", "intentPlayer", "ally",
            "kind", "squad", "bornAt", "readyAt", "source", "buyer", "summoner", "summonerKind");
  Int id = 0;
  Int x = 0;
  Int z = 0;
  Int goal_x = 0;
  Int goal_z = 0;
  Int until = none;
  Int goal = none;
  Int sees = 0; ///< 1 if it saw any player at the last observation
  Int attacked_at = none;
  Int victim = none;        ///< the index of the player whom it last attacked
  Int intent_player = none; ///< the index of the player whom its intent names
  Int ally = none;
  Int kind = 0;
  Int squad = 0;
  Int born_at = 0;
  Int ready_at = 0;
  Int source = 0;
  Int buyer = none;    ///< the profile that bought it
  Int summoner = none; ///< the enemy that asked for it, which may have died since
  Int summoner_kind = none;
};

struct SquadRow {
  static constexpr auto columns = words("id", "x", "z", "state", "regionX", "regionZ", "objective", "spacing");
  Int id = 0;
  Int x = 0; ///< where the squad is heading in its present state
  Int z = 0;
  Int state = none;
  Int region_x = 0;
  Int region_z = 0;
  Int objective = none;
  Int spacing = 0;
};

/// An elite and a squad that it has joined, or a supporter and its ally.
struct LinkRow {
  static constexpr auto columns = words("id", "to");
  Int id = 0;
  Int to = 0;
};

/// The newest report about one player that any member of the squad has received.
struct ReportRow {
  static constexpr auto columns = words("squad", "seenAt", "x", "z", "observer", "playerIndex");
  Int squad = 0;
  Int seen_at = 0;
  Int x = 0;
  Int z = 0;
  Int observer = 0;
  Int player_index = 0;
};

struct DeathRow {
  static constexpr auto columns = words("id", "x", "z", "at", "kind");
  Int id = 0;
  Int x = 0;
  Int z = 0;
  Int at = 0;
  Int kind = 0;
};

/// A meter's value, or when a cue last fired in this stage.
struct ValueRow {
  static constexpr auto columns = words("id", "value");
  Int id = 0;
  Int value = 0;
};

/// What a frame shows the start of. When frames must be dropped, those of a lower rank go first.
enum class Rank {
  plain,
  phase, ///< a profile, a director, a boss's phase or death, a cue, a join, a leave or a wipe
  stage, ///< a stage, a boss's entry or a reset
  mark
};

struct Frame {
  Figures figures;
  std::vector<DirectorRow> directors;
  std::vector<PlayerRow> players;
  std::vector<EnemyRow> enemies;
  std::vector<SquadRow> squads;
  std::vector<LinkRow> ties;
  std::vector<LinkRow> supports;
  std::vector<ReportRow> reports;
  std::vector<DeathRow> deaths;
  std::vector<ValueRow> meters;
  std::vector<ValueRow> cues;
  Rank rank = Rank::plain;
};

/// Calls `visit(name, rows)` for each list.
void for_each_list(const Frame& frame, auto&& visit) {
  visit("figures", std::span<const Figures>(&frame.figures, 1));
  visit("directors", std::span(frame.directors));
  visit("players", std::span(frame.players));
  visit("enemies", std::span(frame.enemies));
  visit("squads", std::span(frame.squads));
  visit("ties", std::span(frame.ties));
  visit("supports", std::span(frame.supports));
  visit("reports", std::span(frame.reports));
  visit("deaths", std::span(frame.deaths));
  visit("meters", std::span(frame.meters));
  visit("cues", std::span(frame.cues));
}

} // namespace muster::page
