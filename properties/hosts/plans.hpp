// Ways to make a pack buy something for certain, found from the pack alone. The search may miss one, which only means
// that less is required of the tests; it never reports one that the rules could refuse.
#pragma once

#include "properties/monitors/terms.hpp"

namespace muster::properties {

enum class Phase { before_boss, fight, after_boss };

/// Where a profile can be active at time 0.
struct Site {
  StageId stage{};
  Phase phase = Phase::before_boss;
  ProfileId profile{};
};

/// A site, and the rest of what `when` and `scale` depend on.
struct Setting {
  Site site;
  DifficultyId difficulty{};
  Int stage_number = 1;
  Int players = 1;
};

struct Purchase {
  Millis at;
  Rolls rolls;
};

/// In this setting, one advance from 0 to `at` with these rolls buys the group.
struct Plan {
  Setting setting;
  Millis at;
  Rolls rolls;
  std::vector<KindCount> group;
  Millis open_until; ///< the end of its `when`

  /// After so long, the purchase's cost is earned again and every wait is over.
  std::optional<Millis> round;
  bool outgrows_room = false; ///< bought once a round, it runs out of room before any `max_alive` stops it
  bool fills_bank = false;    ///< the bank can reach the ceiling while it is pending
  std::optional<Purchase> second{};
  Position meeting{};
};

/// Whether nothing but the host changes the terms at the site: no phase, no cue and no meter that moves by itself.
/// Elsewhere a plan is sure only of its one purchase.
bool is_steady(const Pack& pack, Site site);

/// Leaves out the phase after a boss whose family takes too many kills, or whose death moves a meter.
std::vector<Site> sites_of(const Pack& pack);

/// For the site's first choices that can be bought: the smallest group, and a pair if that is larger.
std::vector<Plan> purchase_plans(const Pack& pack, Site site);

/// A procedural lead, drawn when there is room and credit for a follower that it excludes. `group` is the two of them.
std::optional<Plan> exclusion_plan(const Pack& pack, Site site);

/// Two purchases, of which one begins with an elite that cooperates and the other with an ordinary enemy.
std::optional<Plan> cooperation_plan(const Pack& pack, const std::vector<Plan>& plans);

/// With no purchase: one advance from 0 to `at` changes the phase.
std::optional<Plan> phase_plan(const Pack& pack, Site site);

/// With no purchase: one advance from 0 to `at` fires a cue, if the party stands at `meeting`.
std::optional<Plan> cue_plan(const Pack& pack, Site site);

/// The run at time 0, as far as the terms of a purchase depend on it.
World world_at(const Pack& pack, Site site);

/// Sets the clock, and gives what the meters would drift to by then from time 0. It leaves the world's own alone.
Readings pass_to(World& world, Millis time);

/// Longer than any one wait under the profile: its cadence, the stagger, the expiry, or a squad's turn to share.
Millis longest_wait(const Pack& pack, const Profile& profile);

/// A plan leaves time for this many of those waits before the run's time ends.
inline constexpr Int spare_waits = 16;

/// The most kills that a directed host spends on a boss's family.
inline constexpr Int most_family_kills = 2000;

bool can_defeat(const Pack& pack, const Boss& boss);

} // namespace muster::properties
