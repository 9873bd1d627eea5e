// The parts of a pack that say when and where: conditions, meters, phases, anchors, cues and encounters.
#pragma once

#include "ids.hpp"
#include "limits.hpp"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace muster {

struct MeterRange {
  MeterId meter{};
  Range<Int> values{0, limits::meter};
};

/// The conditions on an entry, a template, a successor or a cue.
struct When {
  Range<Millis> time{Millis{0}, limits::run_time}; ///< run time; a pack's `until_s` is 1 ms past the end
  Range<Int> stage_number{1, limits::stage_number};
  Range<Int> players{1, limits::players};                ///< connected, living or not
  std::optional<std::vector<DifficultyId>> difficulties; ///< absent: all of them
  std::vector<MeterRange> meters;                        ///< by meter
  Range<Millis> stage_time{Millis{0}, limits::run_time}; ///< as `time`, since the stage started
};

struct KindCount {
  KindId kind{};
  Int count = 1; ///< at least 1
};

struct Drift {
  Int by = 0;
  Millis every; ///< at each multiple of this in run time; at least 1 ms
};

/// What a kill adds to a meter.
struct KillScore {
  Int points = 0;
  std::optional<Range<Length>> fade; ///< all the points within the first distance, and none from the second
  Factor hidden = unit_factor;       ///< if the enemy could not see its killer; at most 1
  Factor facing_away = unit_factor;  ///< at most 1
};

/// A whole number that is kept within its bounds.
struct Meter {
  std::string name;
  Range<Int> bounds;
  Int start = 0;
  bool host = false; ///< whether the host may change it
  std::optional<Drift> drift;
  Int per_stage = 0; ///< added at each stage start but the run's first
  std::optional<KillScore> kills;
};

/// A step table over a meter's value.
template <class T> struct Steps {
  struct Row {
    Int from = 0;
    T value{};
  };

  MeterId meter{};
  std::vector<Row> rows; ///< the first is from 0, and they rise strictly
};

using MeterScale = Steps<Factor>;

template <class T> T step_at(const Steps<T>& steps, std::span<const Int> meters) {
  std::size_t row = 0;
  while (row + 1 < steps.rows.size() && steps.rows[row + 1].from <= meters[index_of(steps.meter)]) ++row;
  return steps.rows[row].value;
}

struct Successor {
  ProfileId profile{};
  Millis after; ///< since the present profile started
  When when;
};

/// A level disc. The host chooses a birth's height.
struct Anchor {
  std::string name;
  Position pos;
  Length radius;
};

enum class Objective { press, guard, hold };

struct Patrol {
  std::vector<Position> route; ///< a loop; never empty
  Millis pause;
};

/// A group that nobody pays for. It fires once in a stage, when all its conditions hold.
struct Cue {
  std::string name;
  std::vector<KindCount> members; ///< in order of arrival; never empty
  Millis at;                      ///< since the stage started
  When when;
  std::optional<AnchorId> anchor; ///< absent: on the ring. The fields below need one, except the objective `press`
  std::optional<Length> near;     ///< a living player is within this of the anchor
  std::optional<Length> sleep;    ///< at least `near`, which it needs
  Objective objective = Objective::press;
  std::optional<Patrol> patrol;      ///< only with the objective `guard`
  bool wait_for_opportunity = false; ///< what did not fit is tried again at opportunities, and not at every step
  bool keep_inner_radius = false;    ///< the ring's inner radius binds its anchor too
  /// `near`, for a file that includes <windows.h>, where that word is a macro.
  [[nodiscard]] std::optional<Length> trigger_radius() const { return near; }
};

/// A director that a stage starts once, when all its conditions hold.
struct Encounter {
  ProfileId profile{};
  Millis at; ///< since the stage started
  When when;
  std::optional<AnchorId> anchor;
  std::optional<Length> near;  ///< a living player is within this of the anchor; present exactly when that is
  std::optional<Millis> lasts; ///< at least 1 ms. The boss's entry and the next stage end it in any case
  /// `near`, for a file that includes <windows.h>, where that word is a macro.
  [[nodiscard]] std::optional<Length> trigger_radius() const { return near; }
};

/// How often one pool entry or template may be taken. All directors share it.
struct Ration {
  Millis cooldown;
  std::optional<Int> max_times; ///< in one stage; at least 1
};

} // namespace muster
