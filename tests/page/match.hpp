// A small host that plays the director into a recorder.
#pragma once

#include "engine/page/page.hpp"

namespace muster::testing {

/// The pack must outlive the match.
class Match {
public:
  /// Two players, `apart` from each other, at the start of the pack's first stage.
  Match(const Pack& pack, Length apart, DifficultyId difficulty = {});

  Events play(Action action);

  /// Answers a request, if there is one: on the nearest spot of the ring, or else `spread` about it.
  void advance(Millis time, Length spread);

  /// Every enemy moves a little, and some see a player.
  void observe();

  void kill_oldest();

  /// The snapshot as JSON, for checks.js.
  [[nodiscard]] std::string truth() const;

  [[nodiscard]] const Snapshot& snapshot() const { return run_.snapshot(); }
  [[nodiscard]] page::Recorder& recorder() { return recorder_; }

private:
  const Pack& pack_;
  Length apart_;
  engine::Run run_;
  page::Recorder recorder_;
  Int line_ = 1;
};

} // namespace muster::testing
