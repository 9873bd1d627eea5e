// A host that does exactly as it is told, and records its inputs as a script. Its whole party stands on one spot.
#pragma once

#include "engine/trace/run.hpp"
#include "solver/model/stage.hpp"

#include <functional>
#include <optional>

namespace muster::solver {

template <class E> const E* find_event(const Events& events) {
  for (const Event& event : events) {
    if (const E* found = std::get_if<E>(&event)) return found;
  }
  return nullptr;
}

inline bool is_legal(const Events& out) { return find_event<event::Ignored>(out) == nullptr; }

/// The rolls that buy the choice's smallest group.
Rolls smallest_rolls(const Profile& profile, Choice choice);

/// One input's rolls, from those of each director. Absent if there are none.
std::optional<Rolls> joined(std::vector<Rolls> each);

/// Whether the profile is that of some director that runs.
bool is_active(const Snapshot& state, ProfileId profile);

class ScriptedHost {
public:
  ScriptedHost(const Pack& pack, DifficultyId difficulty);

  Events play(Input input);

  /// An input that the rules ignore is left out of the script, and gives nothing.
  std::optional<Events> play_if_legal(Input input);

  /// Plays the input only if `accept` returns true for its events.
  template <class Accept> std::optional<Events> attempt(const Input& input, Accept accept) {
    engine::Run trial = run_;
    engine::Line line = trial.play(input);
    if (!accept(line.out)) return std::nullopt;
    run_ = std::move(trial);
    script_.inputs.push_back(std::move(line.in));
    return std::move(line.out);
  }

  /// Does nothing if the party is that size already.
  void set_party_size(Int players);

  /// Takes the size within the range that serves the running directors best: the quickest, and then the richest.
  void set_best_party(Range<Int> sizes);

  void walk_to(Position place);

  /// While no enemy can reach the party, time passes and credits come, but an opportunity buys nothing.
  void set_reachable(bool reachable);

  /// Meets those of the encounter's conditions that are up to the host.
  void invite(const EncounterModel& encounter);

  /// The first moment after now at which the clocks let the encounter start.
  [[nodiscard]] Millis soonest_start(const EncounterModel& encounter) const;

  /// Rolls of the shortest cadence, for the start of the profile and its side directors.
  [[nodiscard]] std::vector<Rolls> quickest_start(ProfileId profile, DirectorId id, Int stage_number) const;

  /// The same, for every encounter that has yet to start.
  [[nodiscard]] std::vector<Rolls> quickest_encounters() const;

  /// The first moment at which the window is open, given when the stage started.
  [[nodiscard]] Millis opening_of(const Window& window) const;

  /// Absent if one of them is used up.
  [[nodiscard]] std::optional<Millis> rations_ready_at(std::span<const RationId> rations) const;

  /// A living enemy that may ask for the template.
  [[nodiscard]] std::optional<EnemyId> find_summoner(TemplateId premade) const;

  /// The first moment at which the clock lets the template be summoned. Absent if it is used up.
  [[nodiscard]] std::optional<Millis> summon_allowed_at(TemplateId premade) const;

  /// Starts the setting's stage at its number. With `in_turn`, it first starts enough earlier numbers to move every
  /// meter as far as `per_stage` can.
  void start_stage(const Setting& setting, bool in_turn, const std::optional<Rolls>& rolls);

  /// Brings each meter that the host may change into its range.
  void set_meters(const MeterBox& wanted);

  /// Every player dies and respawns, which refunds all that is pending. The rolls are for the new cadences.
  void wipe(const Rolls& rolls);

  [[nodiscard]] std::optional<EnemyId> find_living(const std::function<bool(const Body&)>& test) const;

  /// Does nothing to the boss's family, which cannot be retired.
  void retire(EnemyId id);

  /// Kills the enemy for the most meter points if `scoring`, and otherwise for the fewest.
  Events kill_for_points(EnemyId id, bool scoring);

  /// Whether a kill brings some meter nearer to its range.
  [[nodiscard]] bool a_kill_helps(const MeterBox& wanted) const;

  /// When drift alone brings the meter into the range. Absent if it is there already, or never will be.
  [[nodiscard]] std::optional<Millis> drifts_in_at(MeterId id, Range<Int> range) const;

  /// Answers the open request with a position that the rules accept, and keeps a cue's members from going to sleep.
  Events place_next();

  /// The rolls are used only if this kill ends the fight.
  Events kill(EnemyId id, const std::optional<Rolls>& at_defeat);

  /// Kill all of the boss's family but the one that is `spared`, or but one `survivor`. Both give false if they cannot.
  bool kill_boss_family(std::optional<EnemyId> spared, const std::optional<Rolls>& at_defeat);
  bool thin_boss_to(KindId survivor);

  /// A position that the rules accept for the head of the queue.
  [[nodiscard]] Position legal_position() const;

  /// The profile as it is in force now.
  [[nodiscard]] const Profile& level_of(ProfileId id) const;

  [[nodiscard]] const Group& group_of(const Body& body) const;

  /// The active profile's income for a party of that size, with the meters as they are.
  [[nodiscard]] Earnings earnings_with(Int players) const;

  [[nodiscard]] Circumstances circumstances() const;

  [[nodiscard]] const Pack& pack() const { return *pack_; }
  [[nodiscard]] Position place() const { return place_; }

  [[nodiscard]] const Snapshot& state() const { return run_.snapshot(); }
  [[nodiscard]] Millis now() const { return state().now; }
  [[nodiscard]] const engine::Script& script() const { return script_; }

private:
  const Pack* pack_;
  engine::Script script_;
  engine::Run run_;
  Int life_ = 1;
  Position place_;
};

} // namespace muster::solver
