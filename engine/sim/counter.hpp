// Counts what happens in one run, from its trace lines alone. Memory grows only with the number of enemies alive.
#pragma once

#include "engine/trace/run.hpp"
#include "rules/names.hpp"

#include <array>
#include <map>
#include <set>

namespace muster::sim {

struct ChoiceCounts {
  Int drawn = 0; ///< a saved choice counts once, however often it is tried
  Int bought = 0;
};

/// What some directors did with their credits and their opportunities.
struct Spending {
  double income = 0; ///< credits, including those lost at the ceiling
  double income_lost = 0;
  double start_credits = 0;
  double spent = 0; ///< including what was later refunded
  double spent_on_promotions = 0;
  double refunded = 0;
  Int purchases = 0;
  std::array<Int, names(SkipReason{}).size()> skipped{};
};

/// For all the directors that run the profile, whether as the lead, a side director or an encounter.
struct ProfileCounts {
  Millis time; ///< during which at least one ran it
  Millis time_at_limit;
  Millis time_at_rest;
  Int ended = 0;     ///< how many times one stopped, or another profile took over
  Millis ended_time; ///< the total length of the runs that ended
  double enemy_ms = 0;
  Spending spending;
  std::array<std::vector<ChoiceCounts>, all_modes.size()> choices; ///< by mode, then as `Choice::index`
};

/// For the areas of one size.
struct AreaCounts {
  double player_ms = 0;
  double enemy_ms = 0; ///< counts the enemies whose nearest player is in such an area
  double credits = 0;
};

/// One player's waits for a group that is bought, cued or summoned for their area. A wait begins at such a group, and
/// when the player becomes alive and reachable.
struct Waits {
  Int ended = 0; ///< by a group
  Millis ended_time;
  std::optional<Millis> longest; ///< of all waits, ended or not; absent if no time passed with the player reachable
};

struct RoleCounts {
  Int births = 0;
  double enemy_ms = 0;
};

/// A tie is an elite's stay with another squad. A supporter is an enemy whose stance is `support`.
struct CooperationCounts {
  Int elites = 0;
  Int elites_that_joined = 0;
  double elite_ms = 0;
  double tied_ms = 0; ///< elites' time with at least one tie
  Int ties = 0;
  double tie_ms = 0; ///< summed over ties
  std::array<Int, names(PartingReason{}).size()> partings{};
  Int ties_ended_with_elite = 0; ///< ended by the elite's own death or removal
  double supporter_ms = 0;
  double supporting_ms = 0; ///< supporters' time with at least one ally
  double supported_ms = 0;  ///< enemies' time with at least one supporter
};

/// Thirds of the circle round a player, relative to the direction in which the player last moved.
enum class Side { ahead, beside, behind };

constexpr auto names(Side) { return words("ahead", "beside", "behind"); }

struct Counts {
  Millis time;
  Millis time_at_cap;  ///< during which directors ran, and none had room for one more slot
  Millis time_at_rest; ///< during which at least one director rested
  Millis time_empty;
  double enemy_ms = 0;
  Int most_alive = 0;

  Spending spending; ///< of all directors
  Int members_bought = 0;
  Int members_expired = 0;
  std::array<Int, names(BirthSource{}).size()> births{};
  Int summons = 0; ///< those that were granted
  std::array<Int, names(SummonDenial{}).size()> summons_denied{};
  Int retired = 0;
  Int refused = 0;
  Int player_deaths = 0;

  /// Kills that left no enemy living or pending, counted at the next birth. A boss, wipe or new stage cancels a clear.
  Int clears = 0;
  Millis quiet;
  Int short_quiets = 0;

  std::vector<ProfileCounts> profiles;
  std::vector<AreaCounts> areas;                           ///< first the whole party, then parts of 1, 2, ... players
  std::array<Int, names(Side{}).size()> arrivals{};        ///< the first birth of each group on the ring
  std::array<double, names(SquadState{}).size()> states{}; ///< enemy-milliseconds
  std::vector<double> meter_ms;                            ///< each meter's value, summed over time
  std::vector<Waits> waits;                                ///< by place in the party
  std::vector<RoleCounts> roles;
  CooperationCounts cooperation;
};

Int opportunities_of(const Spending& spending);

inline constexpr Millis short_quiet{2000};

inline double in_credits(Credits credits) {
  return static_cast<double>(credits.value) / static_cast<double>(one_credit.value);
}

/// The pack must outlive the counter.
class RunCounter {
public:
  RunCounter(const Pack& pack, DifficultyId difficulty);

  void add(const engine::Line& line);

  [[nodiscard]] const Counts& counts() const { return counts_; }

private:
  struct Living {
    KindId kind{};
    GroupId group{};
    Position pos;
    Int ties = 0;
    bool has_joined = false;
    std::set<EnemyId> supports{};
    std::set<EnemyId> supported_by{};
  };

  struct Waiting {
    KindId kind{};
    std::optional<DirectorId> buyer; ///< absent for a member of a cue or a summon
  };

  struct Director {
    ProfileId profile{};
    Millis since;
    std::optional<SavedChoice> saved;
  };

  struct Squad {
    Int living = 0;
    std::optional<SquadState> state;
  };

  struct TrackedPlayer {
    Player player;
    Position heading;
    Millis waited;
  };

  void pass_time(Millis elapsed);
  void count_directors(Millis elapsed);
  void count_income(DirectorId id, ProfileId running, Millis elapsed);
  void count_pressure(Millis elapsed);
  void count_waits(Millis elapsed);
  [[nodiscard]] const Profile& now_in_force(ProfileId id) const;
  [[nodiscard]] PopulationState<Int> population() const;
  [[nodiscard]] const TrackedPlayer* nearest_to(Position pos, std::optional<AreaId> area) const;
  AreaCounts& counts_of(AreaId area);

  void take(const Action& action);
  void take_party(const std::vector<Player>& players);
  void take(const Event& event);
  void count_birth(const event::Born& born);
  void count_cancellation(const event::Cancelled& cancelled);
  void end_waits(AreaId area);
  void forget(EnemyId id);

  void count_roles(Millis elapsed);
  void count_cooperation(const Event& event);
  void end_cooperation(EnemyId id, const Living& enemy);

  void start_director(DirectorId id, std::optional<ProfileId> profile);
  void stop_director(DirectorId id);
  ChoiceCounts& count_draw(Director& director, Choice choice);
  void count_skip(const event::Skipped& skipped);
  void count_purchase(const event::Purchased& purchased);

  /// Makes one change to the profile's spending, and to the whole run's.
  void book(ProfileId id, auto change) {
    change(counts_.profiles[index_of(id)].spending);
    change(counts_.spending);
  }

  const Pack* pack_;
  DifficultyId difficulty_;
  Counts counts_;
  engine::Totals totals_;
  Int stage_number_ = 1;
  std::optional<StageId> stage_;
  std::map<DirectorId, Director> directors_; ///< those that run
  std::optional<event::PlacementRequested> request_;
  std::optional<Millis> quiet_since_; ///< the clear that the next birth ends
  std::optional<Millis> rests_from_;
  std::optional<GroupId> boss_group_;
  std::vector<Int> meters_;
  std::vector<TrackedPlayer> party_;
  std::map<EnemyId, Waiting> pending_;
  std::map<EnemyId, Living> living_;
  std::map<GroupId, Squad> squads_;
};

} // namespace muster::sim
