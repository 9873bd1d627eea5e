// Setups: ways to make a pack buy something for certain. The search may miss a setup, which only means that less is
// required of the tests, but it never returns a setup that the rules could refuse. It uses the monitors' statement of
// the rules, so that a fault in rules/ cannot lower what is required.
#pragma once

#include "properties/monitors/restated_rules.hpp"

namespace muster::properties {

enum class BossStatus { not_entered, alive, defeated };

/// A stage, and the profile that is active in it at time 0 once the boss has been brought to that status.
struct StartingPoint {
  StageId stage{};
  BossStatus boss = BossStatus::not_entered;
  ProfileId profile{};
};

/// A starting point, and everything else that `when` and `scale` depend on.
struct Conditions {
  StartingPoint point;
  DifficultyId difficulty{};
  Int stage_number = 1;
  Int players = 1;
};

struct Purchase {
  Millis at;
  Rolls rolls;
};

/// Under these conditions, one advance from 0 to `at` with these rolls buys the group.
struct Setup {
  Conditions conditions;
  Millis at;
  Rolls rolls;
  std::vector<KindCount> group;
  Millis open_until; ///< the end of the choice's `when`

  /// After this long, the purchase's cost has been earned again and every wait is over.
  std::optional<Millis> repeat_after;
  bool fills_room = false; ///< repeating the purchase uses up the room before any `max_alive` stops it
  bool fills_bank = false; ///< the bank can reach the ceiling while the group is pending
  std::optional<Purchase> second{};
  Position party_position{};
};

/// Whether only the host can change what is bought from this starting point: there is no successor, no cue and no meter
/// that moves by itself. Otherwise a setup is sure only of its first purchase.
bool is_steady(const Pack& pack, StartingPoint point);

/// Whether the lead is the only director from this starting point, and buys just what is rolled, again and again.
bool buys_as_rolled(const Pack& pack, StartingPoint point);

/// Leaves out the time after a boss if its family takes too many kills, or if those kills could move a meter.
std::vector<StartingPoint> starting_points_of(const Pack& pack);

/// Setups for the first few choices that can be bought. Each buys its smallest group, and also a pair if that is
/// larger.
std::vector<Setup> purchase_setups(const Pack& pack, StartingPoint point);

/// Draws a procedural lead while there are room and credits for a follower that it excludes. `group` is those two.
std::optional<Setup> exclusion_setup(const Pack& pack, StartingPoint point);

/// Makes two purchases: a group that begins with an ordinary enemy, and then a group that begins with a cooperating
/// elite.
std::optional<Setup> cooperation_setup(const Pack& pack, const std::vector<Setup>& setups);

/// Buys nothing: one advance from 0 to `at` changes the phase.
std::optional<Setup> phase_setup(const Pack& pack, StartingPoint point);

/// Buys nothing: one advance from 0 to `at` fires a cue, if the party stands at `party_position`.
std::optional<Setup> cue_setup(const Pack& pack, StartingPoint point);

/// Buys nothing: one advance from 0 to `at` starts an encounter, if the party stands at `party_position`.
std::optional<Setup> encounter_setup(const Pack& pack, StartingPoint point);

/// Buys nothing: one advance from 0 to `at` brings an opportunity of a side director.
std::optional<Setup> side_director_setup(const Pack& pack, StartingPoint point);

/// The world at time 0, filled in only as far as a purchase depends on it.
World world_at(const Pack& pack, StartingPoint point);

/// The time before which an entry window that outlasts the boss keeps everyone from arriving.
Millis first_arrival(const Pack& pack, StartingPoint point);

/// Sets the clock, and returns the values that the meters drift to from time 0. The world's own meters do not change.
MeterValues pass_to(World& world, Millis time);

/// The longest that the profile can draw between two opportunities, for any party and difficulty.
Millis longest_cadence(const Profile& profile);

/// Longer than any one wait under the profile: its cadence, the stagger, the expiry, or a squad's turn to share.
Millis longest_wait(const Pack& pack, const Profile& profile);

/// A setup leaves time for this many of the longest waits before the run reaches its time limit.
inline constexpr Int spare_waits = 16;

/// The most kills that a scripted host spends on a boss's family.
inline constexpr Int most_family_kills = 2000;

bool can_defeat(const Pack& pack, const Boss& boss);

} // namespace muster::properties
