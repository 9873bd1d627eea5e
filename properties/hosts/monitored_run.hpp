// A run of the rules under the monitors, recorded so that it can be played again with some inputs left out.
#pragma once

#include "properties/monitors/monitors.hpp"

#include <array>

namespace muster::properties {

/// An input that keeps its meaning when earlier inputs are dropped, although ids then change: "kill the third living
/// enemy", "answer the open request".
struct RecordedInput {
  Input input;
  std::vector<std::pair<EnemyId, Rank>> ranks; ///< of each living enemy that the input names
  std::optional<std::size_t> squad_rank;       ///< of the squad that the input names, among all squads
  bool answers_open_request = false;
  bool ignored = false;
};

struct Recording {
  std::uint64_t seed = 0;
  DifficultyId difficulty{};
  std::vector<RecordedInput> inputs;
};

engine::Script script_of(const Recording& recording);

struct FirstBreach {
  std::size_t index = 0; ///< of the input
  std::string message;
};

class MonitoredRun {
public:
  MonitoredRun(const Pack& pack, std::uint64_t seed, DifficultyId difficulty);

  /// The returned line is valid until the next input is played.
  const engine::Line& play(Action action, std::optional<Rolls> rolls = std::nullopt);

  /// The recorded input with the ids that it means in this run. Absent if it has nothing left to apply to.
  [[nodiscard]] std::optional<Input> renumbered(const RecordedInput& recorded) const;

  /// Plays the renumbered input. Null if there is none.
  const engine::Line* replay(const RecordedInput& recorded);

  [[nodiscard]] const Pack& pack() const { return *world().pack; }
  [[nodiscard]] const Snapshot& snapshot() const { return run_.snapshot(); }
  [[nodiscard]] const World& world() const { return monitors_.world(); }
  [[nodiscard]] const Coverage& coverage() const { return monitors_.coverage(); }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] Int steps() const { return std::ssize(recording_.inputs); }
  [[nodiscard]] const std::optional<FirstBreach>& breach_of(Guarantee guarantee) const {
    return breaches_[index_of(guarantee)];
  }
  [[nodiscard]] const std::optional<FirstBreach>& concession_of(Guarantee guarantee) const {
    return concessions_[index_of(guarantee)];
  }

private:
  engine::Run run_;
  Monitors monitors_;
  Recording recording_;
  engine::Line line_;
  std::array<std::optional<FirstBreach>, promises.size()> breaches_;
  std::array<std::optional<FirstBreach>, promises.size()> concessions_;
};

template <class Wanted> const Wanted* find_event(const engine::Line& line) {
  for (const Event& event : line.out) {
    if (const auto* found = std::get_if<Wanted>(&event)) return found;
  }
  return nullptr;
}

template <class... Actions> bool is_a(const RecordedInput& recorded) {
  return (std::holds_alternative<Actions>(recorded.input.action) || ...);
}

} // namespace muster::properties
