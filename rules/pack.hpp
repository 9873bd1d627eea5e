// A content pack, resolved to integers: no defaults, inheritance or names are left to look up.
// Every magnitude is within limits.hpp, and only coordinates and changes to meters are negative.
#pragma once

#include "body_type.hpp"
#include "ids.hpp"
#include "kernel/exclusion.hpp"
#include "kernel/ledger.hpp"
#include "limits.hpp"
#include "pacing.hpp"
#include "role.hpp"
#include "tactics.hpp"
#include "units.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace muster {

struct Named {
  std::string name;
};

/// A kind's part in one of the pack's exclusions.
struct ExclusionPart {
  std::size_t rule = 0;
  Sides<Int> sides;

  bool operator==(const ExclusionPart&) const = default;
};

/// One row of a pack's `enemies`. An *enemy* is one body of that kind in a run.
struct Kind {
  std::string name;
  Credits cost; ///< 0 where the pack gives none
  RoleId role{};
  std::string tier;
  std::vector<LabelId> labels;        ///< ascending: its id, role, tier and tags, and its ancestors' ids and tags
  std::vector<KindCount> splits_into; ///< in order of birth; never a cycle
  Millis reaction;
  BodyTypeId body{};
  std::vector<TemplateId> summons{}; ///< ascending

  // Filled in by `derive`.
  bool elite = false;                    ///< by its tier
  Int peak = 1;                          ///< the most of its family that can live at once
  Int slots = 1;                         ///< what one takes outside a boss's family; inside, it takes `peak`
  std::vector<std::size_t> max_alive;    ///< the rules of `Population::max_alive` that count it
  std::vector<ExclusionPart> exclusions; ///< the exclusions that name it
};

struct Template {
  std::string name;
  std::vector<KindCount> members; ///< in order of arrival; never empty
  Weight weight;
  When when;
  std::optional<RationId> ration{};
};

struct Exclusion {
  LabelId first{};
  LabelId second{};
};

struct Preference {
  LabelId given{};
  LabelId then{};
  Factor factor; ///< above 0
};

enum class Mode { single, premade, procedural }; // `premade` is "template" in packs and traces

inline constexpr std::array all_modes{Mode::single, Mode::premade, Mode::procedural};

struct Category {
  std::string name;
  Weight weight;
};

/// A tier to which a profile promotes what it draws.
struct Promote {
  LabelId tier{};
  When when;
};

/// A dearer kind that may be bought in place of a pool entry's own.
struct Promotion {
  KindId kind{};
  std::size_t rule = 0; ///< the row of the profile's `promote` that allows it
};

struct PoolEntry {
  KindId kind{};
  Weight weight;
  When when;
  std::optional<CategoryId> category; ///< present exactly when the profile has categories
  Range<Int> group_size{1, 1};        ///< for `single`; at least 1
  bool own_size = false;              ///< the profile has overrides, and they leave this entry's `group_size` alone
  std::optional<RationId> ration{};
  std::vector<Promotion> promotions{}; ///< the dearest first
};

struct TimeRow {
  Millis from;
  Factor factor = unit_factor;
};

/// A figure that rises by steps in run time, and is multiplied at each stage. It scales income by
/// `1 + weight * (start + gain * steps so far) * stage`. The three tables' last rows hold, and none is empty.
struct Coefficient {
  Factor weight;
  std::vector<Factor> start; ///< from one connected player
  std::vector<Factor> gain;  ///< from one connected player
  std::vector<Factor> stage; ///< from stage number 1; it never falls
  Millis from;               ///< the first step is `every` after this run time
  Millis every;              ///< at least 1 ms
  Int steps = 0;             ///< after so many it rises no more
};

/// Step tables whose last row holds. None is empty.
struct Scale {
  std::vector<TimeRow> time{TimeRow{}};        ///< the first is from 0, and they rise strictly
  std::vector<Factor> stage{unit_factor};      ///< from stage number 1
  std::vector<Factor> difficulty{unit_factor}; ///< one for each of the pack's difficulties
  std::vector<Factor> players{unit_factor};    ///< from one connected player
  std::vector<MeterScale> meters;
  std::optional<Coefficient> coefficient{};
};

/// What a party size or a difficulty replaces in a profile.
struct Overrides {
  std::optional<Range<Millis>> cadence;
  std::optional<Int> limit;
  std::optional<Range<Int>> group_size;
};

struct DifficultyOverrides : Overrides {
  DifficultyId difficulty{};
};

struct Profile {
  std::string name;
  Rate income;
  Scale scale;
  Credits ceiling;
  Credits start_credits;                      ///< at most the ceiling
  Range<Millis> cadence;                      ///< at least 1 ms
  Int limit = 0;                              ///< slots
  std::array<Weight, all_modes.size()> modes; ///< indexed by `Mode`
  Range<Int> group_size{1, 1};                ///< for `procedural`; at least 1
  Millis patience;
  Table<CategoryId, Category> categories;
  std::vector<PoolEntry> pool;
  std::vector<TemplateId> templates;
  std::vector<MeterScale> cadence_scale;
  std::optional<AnchorId> anchor; ///< where its purchases are born, in place of the ring
  std::vector<MeterId> resets;    ///< the meters that go back to their start value when the profile starts
  std::vector<Successor> next;    ///< the first that is due takes over

  /// Copies of the profile with another cadence, limit and group size, from stage number 1. The last holds from then
  /// on.
  std::vector<Profile> levels;

  std::vector<ProfileId> alongside{};  ///< its side directors, and theirs; none twice, and not itself
  Millis rest{};                       ///< it buys nothing for this long after a clear
  std::vector<Overrides> by_players{}; ///< from one connected player; each builds on the one before, and the last holds
  std::vector<DifficultyOverrides> by_difficulty{}; ///< applied after `by_players`
  std::vector<Promote> promote{};
  std::optional<Int> too_cheap{};                ///< a choice is too cheap if the bank is above so many times its price
  Int repeat = 1;                                ///< the most purchases in a row of one drawn choice
  std::optional<Range<Millis>> after_purchase{}; ///< replaces the cadence after a purchase; at least 1 ms

  /// Filled in by `derive`: copies with the overrides applied. `in_force` finds the right one.
  std::vector<Profile> variants{};
};

/// What `boss-no-burst` allows in the fight's first moments.
struct EntryBurst {
  Millis window;
  Int max_births = 0;        ///< the director itself never reads it
  bool outlast_boss = false; ///< if the boss dies inside the window, nothing arrives until the window ends
};

struct BossPhase {
  std::string name;
  ProfileId profile{};
};

struct Boss {
  KindId kind{};
  Int count = 1; ///< at least 1
  ProfileId profile{};
  std::optional<ProfileId> after;
  EntryBurst entry_burst;
  std::vector<BossPhase> phases{}; ///< in the order in which they may start; no name twice
  std::optional<Int> slots{};      ///< replaces `Population::boss_slots` during its stage
};

struct Stage {
  std::string name;
  ProfileId profile{};
  std::optional<Boss> boss;
  std::vector<CueId> cues; ///< none twice
  std::vector<Encounter> encounters{};
};

struct MaxAlive {
  LabelId label{};
  Int most = 0;
};

struct Population {
  Int hard_cap = 1; ///< at least 1
  Int boss_slots = 0;
  Descendants descendants = Descendants::reserve;
  std::vector<MaxAlive> max_alive;
  std::vector<Int> max_attackers;  ///< from stage number 1, and the last holds; empty for no cap
  bool skip_barred = false;        ///< a choice that `max_alive` bars is neither drawn nor saved for
  bool keep_waits = false;         ///< a player's count of purchases passed over lasts through the stage
  Factor area_share = unit_factor; ///< of the limit, for one area of a split party; at most 1
  Int least_reserve = 0;           ///< filled in by `derive`: the fewest slots that any stage sets aside for a boss
};

struct Arrival {
  Millis stagger; ///< at least 1 ms
  Millis expiry;
  Range<Length> ring;
  Length footprint; ///< a radius
};

struct Squads {
  Millis sight;
  Millis memory;
  Millis report;
  Length region;
  Millis refresh;
};

struct Pack {
  std::string name;
  Table<DifficultyId, Named> difficulties; ///< never empty
  Int max_players = 4;                     ///< at least 1
  Population population;
  Arrival arrival;
  Squads squads;
  Table<LabelId, Named> labels;
  Table<RoleId, Role> roles;
  Table<KindId, Kind> kinds;
  Table<TemplateId, Template> templates;
  std::vector<Exclusion> exclude;
  std::vector<Preference> prefer;
  Table<ProfileId, Profile> profiles;
  Table<StageId, Stage> stages; ///< never empty
  Table<BodyTypeId, BodyType> bodies;
  Table<MeterId, Meter> meters;
  Table<AnchorId, Anchor> anchors;
  Table<CueId, Cue> cues;
  Tactics tactics;
  Table<RationId, Ration> rations{};
};

/// Row `number`, counted from 1, of a table whose last row holds.
template <class Row> const Row& held_row(const std::vector<Row>& table, Int number) {
  return table[std::min(index_of(number), table.size()) - 1];
}

inline bool has_overrides(const Profile& profile) {
  return !profile.by_players.empty() || !profile.by_difficulty.empty();
}

/// The level must have `variants`. An empty party counts as one player.
const Profile& variant_for(const Profile& level, DifficultyId difficulty, Int players);

/// The profile as it is at that stage number, before any overrides.
inline const Profile& at_level(const Profile& profile, Int stage_number) {
  return profile.levels.empty() ? profile : held_row(profile.levels, stage_number);
}

/// The profile as it is at that stage number, on that difficulty and with so many connected players.
inline const Profile& in_force(const Profile& profile, Int stage_number, DifficultyId difficulty, Int players) {
  const Profile& level = at_level(profile, stage_number);
  return level.variants.empty() ? level : variant_for(level, difficulty, players);
}

/// Each copy of the profile that `in_force` can give.
std::vector<const Profile*> forms_of(const Profile& profile);

/// The slots that are set aside for the boss during the stage. Without a stage, the fewest of any.
inline Int boss_reserve(const Pack& pack, std::optional<StageId> stage) {
  if (!stage) return pack.population.least_reserve;
  const std::optional<Boss>& boss = pack.stages[*stage].boss;
  return boss && boss->slots ? *boss->slots : pack.population.boss_slots;
}

/// The most slots that the boss's family takes, from its entry on.
inline Int family_slots(const Pack& pack, const Boss& boss) { return boss.count * pack.kinds[boss.kind].peak; }

/// Whether any rule needs to know when the boss's entry window ends.
bool reads_entry_window(const Pack& pack, const Boss& boss);

bool has_label(const Kind& kind, LabelId label);

/// `active` is a profile at some level, or null for none. The stage is as for `boss_reserve`.
Tuning<Int> tuning_of(const Pack& pack, const Profile* active, std::optional<StageId> stage = std::nullopt);

/// The members of a group, each once: `{{a, 2}, {b, 1}}` gives `a, a, b`.
std::vector<KindId> one_by_one(std::span<const KindCount> members);

/// Every kind, each after all that it splits into.
std::vector<KindId> children_first(const Pack& pack);

/// Fills in the derived fields of every kind. A peak above `limits::population` comes out as one more than that.
void derive_kinds(Pack& pack);

/// Fills in every derived field. Call it again after any change to a pack.
Pack derive(Pack pack);

} // namespace muster
