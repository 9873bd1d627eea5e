// What can happen in one stage: its phases and their order, what each can buy, and which cues can fire.
// A stage's start removes every enemy, so each question is about one stage at a time.
#pragma once

#include "director.hpp"

#include <array>
#include <optional>
#include <variant>
#include <vector>

namespace muster::solver {

/// A successor that may fall due, or a later phase of the boss, which the host may start at any time.
struct Exit {
  std::size_t phase = 0; ///< the index of the phase that it starts
  Millis after;
  Window window;
  std::size_t listed = 0; ///< its place in `next`, or in the boss's `phases`

  bool operator==(const Exit&) const = default;
};

/// The first moment at which the exit can be due, in a phase that started then.
inline Millis due_at(const Exit& exit, Millis started) { return greatest(started + exit.after, exit.window.time.min); }

/// The lead with one profile in one part of a stage, and the side directors that run for as long as it does.
struct StagePhase : DirectorModel {
  std::vector<Exit> exits{};
  std::vector<DirectorModel> sides{};
  Int boss_phases = 0; ///< as in `StageInPlay`
};

/// A successor takes an advance to start, and a phase of the boss takes none.
inline Millis delay_of_exits(const StagePhase& phase) { return Millis{phase.part == StagePart::fight ? 0 : 1}; }

/// An encounter that may start, and when.
struct EncounterModel {
  std::size_t listed = 0; ///< its place in the stage's `encounters`
  Window window;
  std::vector<DirectorModel> directors; ///< its own, and then its side directors
};

/// A template that some enemy of the stage may summon, and when.
struct SummonWindow {
  TemplateId premade{};
  Window window;
  std::array<bool, 3> parts{}; ///< for each `StagePart`, whether one who summons it can be alive

  bool operator==(const SummonWindow&) const = default;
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
  /// First the phase that starts each part: one, or three with a boss. Then those that only exits lead to.
  std::vector<StagePhase> phases;
  std::vector<CueWindow> cues{};
  std::vector<ShortOfKills> short_of_kills{}; ///< what was left out for that reason
  std::vector<EncounterModel> encounters{};
  std::vector<SummonWindow> summons{};
};

/// Where the setting leaves a choice open, the model has every offer and the best income of any.
StageModel model_of_stage(const Pack& pack, Setting setting);

/// The same stage, if its boss never enters.
StageModel without_boss(Pack pack, const Setting& setting);

/// A name made of indexes alone, so that it can be part of a file name.
std::string name_of(const StageModel& stage);

/// The directors that can run during the phase: the lead if it has a profile, its side directors, and outside the fight
/// those of every encounter.
std::vector<const DirectorModel*> directors_in(const StageModel& stage, const StagePhase& phase);

/// Every director of the stage that has a profile, once.
std::vector<const DirectorModel*> directors_of(const StageModel& stage);

/// Whether the profile can be active during the phase, with any director.
bool can_run_in(const StageModel& stage, const StagePhase& phase, ProfileId profile);

bool can_run_in(const StageModel& stage, ProfileId profile);

bool has_several_directors(const StageModel& stage);

/// The stage as one director of its fight sees it: alone, and with no later phase. Whatever that director does in the
/// company of others it could do alone, since they can only take room and hold up its births.
StageModel fight_of(const StageModel& stage, const DirectorModel& director);

bool has_successors(const StageModel& stage);

/// Whether meters, exits, cues, summons, rations or more directors than one are in play. A witness may then need more
/// than a fixed plan.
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

/// How long after the boss's entry the phase can first buy, if it must wait for the end of the entry window.
std::optional<Millis> hold_on(const StageModel& stage, const StagePhase& phase);

/// Every profile that the lead can have outside the fight: the stage's own, the `after`, and all their successors.
std::vector<ProfileId> leads_outside_fight(const Pack& pack, const Stage& stage);

/// Those, the encounters, and the side directors of both.
std::vector<ProfileId> profiles_outside_fight(const Pack& pack, const Stage& stage);

/// The boss's profile, those of its phases, and their side directors.
std::vector<ProfileId> profiles_in_fight(const Pack& pack, const Stage& stage);

/// Both of those.
std::vector<ProfileId> profiles_of(const Pack& pack, const Stage& stage);

/// Each `when` of those profiles, their templates, the stage's cues and encounters, and the templates that are
/// summoned.
std::vector<const When*> conditions_of(const Pack& pack, const Stage& stage);

bool reads_stage_time(const Pack& pack, const Stage& stage);

/// Whether an encounter or a `when` counts from the stage's start.
inline bool has_own_clock(const Pack& pack, const Stage& stage) {
  return !stage.encounters.empty() || reads_stage_time(pack, stage);
}

/// Whether the `when` holds at every moment of every run in the setting.
bool always_holds(const Pack& pack, const When& when, const Setting& setting);

/// The same, at any stage number and with any party and difficulty.
bool always_holds(const Pack& pack, const When& when);

/// The members that a cue can release. A member that never fits holds back all that come after it.
std::vector<KindCount> releasable(const Pack& pack, const Cue& cue);

} // namespace muster::solver
