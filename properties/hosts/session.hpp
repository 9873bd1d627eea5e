// A run of the rules under the monitors, recorded so that it can be played again with parts left out.
#pragma once

#include "properties/monitors/monitors.hpp"
#include "properties/monitors/world.hpp"

#include <array>

namespace muster::properties {

/// An input that stays meaningful when earlier ones are dropped: "kill the k-th living", "answer the open request".
struct Move {
  Input input;
  std::vector<std::optional<Rank>> ranks; ///< one for each enemy that the input names; absent if it was not alive
  bool answers_open_request = false;
  bool ignored = false;
};

struct Recording {
  std::uint64_t seed = 0;
  DifficultyId difficulty{};
  std::vector<Move> moves;
};

engine::Script script_of(const Recording& recording);

struct FirstBreach {
  std::size_t index = 0; ///< of the input
  std::string message;
};

class Session {
public:
  Session(const Pack& pack, std::uint64_t seed, DifficultyId difficulty);

  /// The line lasts until the next is played.
  const engine::Line& play(Action action, std::optional<Rolls> rolls = std::nullopt);

  /// Null if the move has nothing left to apply to.
  const engine::Line* replay(const Move& move);

  [[nodiscard]] const Pack& pack() const { return *world().pack; }
  [[nodiscard]] const World& world() const { return monitors_.world(); }
  [[nodiscard]] const Coverage& coverage() const { return monitors_.coverage(); }
  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] Int steps() const { return std::ssize(recording_.moves); }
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

template <class Action> bool is_a(const Move& move) { return std::holds_alternative<Action>(move.input.action); }

} // namespace muster::properties
