// A watch on the solver's work: it shows progress, and can stop the work at a time limit. Every search treats that as
// the end of its budget, so what it gives is still a true bracket.
#pragma once

#include "rules/units.hpp"

#include <chrono>
#include <functional>
#include <optional>

namespace muster::solver {

/// While it lives, it watches this thread.
class Watch {
public:
  using Clock = std::chrono::steady_clock;

  /// `tick`, if given, is called a few times a second.
  explicit Watch(std::optional<Clock::time_point> deadline, std::function<void()> tick = {});
  ~Watch();
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;

  /// Whether any work was cut short.
  [[nodiscard]] bool has_stopped_work() const { return stopped_; }

  friend bool out_of_time();
  friend std::optional<Millis> time_left();

private:
  std::optional<Clock::time_point> deadline_;
  std::function<void()> tick_;
  Clock::time_point next_tick_ = Clock::now();
  bool stopped_ = false;
  Watch* outer_;
};

/// Every long loop asks this. It is false on a thread that has no watch.
bool out_of_time();

/// Absent without a time limit.
std::optional<Millis> time_left();

} // namespace muster::solver
