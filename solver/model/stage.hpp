// What can happen in one stage: its phases and their order, what each can buy, and which cues can fire.
// A stage's start removes every enemy, so each question is about one stage at a time.
#pragma once

#include "earnings.hpp"
#include "rules/offer.hpp"
#include "window.hpp"

#include <optional>
#include <variant>
#include <vector>

namespace muster::solver {

/// What stays fixed while a stage is played. Players may come and go within their range.
struct Setting {
  StageId stage{};
  Range<Int> stage_number;                ///< each of the stage's profiles has one level throughout this range
  std::optional<DifficultyId> difficulty; ///< absent: any
  Range<Int> players;
};

/// Before the boss enters, while its family lives, and after its defeat.
enum class StagePart { explore, fight, aftermath };

/// A successor that may fall due.
struct Exit {
  std::size_t phase = 0; ///< the index of the phase that it starts
  Millis after;
  Window window;
  std::size_t listed = 0; ///< its place in `next`

  bool operator==(const Exit&) const = default;
};

/// The first moment at which the exit can be due, in a phase that started then.
inline Millis due_at(const Exit& exit, Millis started) { return greatest(started + exit.after, exit.window.time.min); }

/// The shortest cadence that the meters allow from some run time on.
struct CadenceRow {
  Millis from;
  Millis cadence;

  bool operator==(const CadenceRow&) const = default;
};

/// One profile in one part of a stage, for as long as it is active. Its windows leave the stage number and the
/// difficulty open, since the setting fixes those.
struct StagePhase {
  StagePart part = StagePart::explore;
  std::optional<ProfileId> profile; ///< absent after a boss that has no `after`
  Int stage_number = 1;             ///< gives the profile's level
  std::vector<Offer> offers;
  Earnings earnings;
  std::optional<Credits> lifetime_credits = Credits{0}; ///< all that one start can bring and earn, if that has an end
  Room room;                                            ///< the most that a purchase can ever have
  Range<Millis> cadence;                                ///< under its scales
  std::vector<CadenceRow> shortest_cadences;            ///< the first is from 0
  std::vector<Exit> exits;
  std::optional<Millis> lasts; ///< some exit is surely due this long after the start
};

/// A cue that may fire, and when.
struct CueWindow {
  CueId cue{};
  Window window;

  bool operator==(const CueWindow&) const = default;
};

/// A successor (by its place in `next`), a choice or a cue that needs more kills than there can have been.
struct ShortOfKills {
  std::size_t phase = 0;
  std::variant<std::size_t, Choice, CueId> what;
  Int possible = 0;
  Int needed = 0;
  MeterId meter{};
};

struct StageModel {
  Setting setting;
  std::optional<Boss> boss;
  /// First the phase that starts each part: one, or three with a boss. Then those that only successors lead to.
  std::vector<StagePhase> phases;
  std::vector<CueWindow> cues{};
  std::vector<ShortOfKills> short_of_kills{}; ///< what was left out for that reason
};

/// Where the setting leaves a choice open, the model has every offer and the best income of any.
StageModel model_of_stage(const Pack& pack, const Setting& setting);

/// The same stage, if its boss never enters.
StageModel without_boss(Pack pack, const Setting& setting);

/// A name made of indexes alone, so that it can be part of a file name.
std::string name_of(const StageModel& stage);

/// The phase's profile at its level. The phase must have one.
inline const Profile& profile_of(const Pack& pack, const StagePhase& phase) {
  return at_level(pack.profiles[*phase.profile], phase.stage_number);
}

Tuning<Int> tuning_of(const Pack& pack, const StagePhase& phase);

/// The earliest opportunity that a cadence drawn at `time` or later can give.
Millis next_opportunity(const StagePhase& phase, Millis time);

bool has_successors(const StageModel& stage);

/// Whether meters, successors or cues are in play. A witness may then need more than a fixed plan.
bool has_pacing(const Pack& pack, const StageModel& stage);

/// For each phase, the least time from the start of phase `from` to its own start by way of successors. Absent if
/// successors do not lead there.
std::vector<std::optional<Millis>> lags_from(const StageModel& stage, std::size_t from);

/// Whether phase `to` can start after phase `from` has, or is that phase.
bool leads_to(const StageModel& stage, std::size_t from, std::size_t to);

/// The quickest way from the stage's start to one phase.
struct Way {
  Millis soonest;             ///< the phase cannot start before this run time
  std::size_t from = 0;       ///< the phase before it
  const Exit* exit = nullptr; ///< null for the first phase of each part
};

/// For each phase. Absent if nothing leads there.
std::vector<std::optional<Way>> ways_in(const StageModel& stage);

/// The length of the entry window, if it outlasts the boss.
std::optional<Millis> hold_after_entry(const StageModel& stage);

/// Every profile that the stage can have outside its fight: its own, the `after`, and all their successors.
std::vector<ProfileId> profiles_outside_fight(const Pack& pack, const Stage& stage);

/// Those, and the boss's.
std::vector<ProfileId> profiles_of(const Pack& pack, const Stage& stage);

/// Whether the `when` holds at every moment of every run in the setting.
bool always_holds(const Pack& pack, const When& when, const Setting& setting);

/// The same, at any stage number and with any party and difficulty.
bool always_holds(const Pack& pack, const When& when);

/// The members that a cue can release. A member that never fits holds back all that come after it.
std::vector<KindCount> releasable(const Pack& pack, const Cue& cue);

} // namespace muster::solver
