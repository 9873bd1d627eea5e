#include "watch.hpp"

#include <utility>

namespace muster::solver {
namespace {

thread_local Watch* present_watch = nullptr;

} // namespace

Watch::Watch(std::optional<Clock::time_point> deadline, std::function<void()> tick)
    : deadline_(deadline), tick_(std::move(tick)), outer_(std::exchange(present_watch, this)) {}

Watch::~Watch() { present_watch = outer_; }

bool out_of_time() {
  Watch* watch = present_watch;
  if (watch == nullptr || (!watch->deadline_ && !watch->tick_)) return false;
  const Watch::Clock::time_point now = Watch::Clock::now();
  if (watch->tick_ && now >= watch->next_tick_) {
    watch->next_tick_ = now + std::chrono::milliseconds(200);
    watch->tick_();
  }
  return watch->stopped_ = watch->deadline_ && now >= *watch->deadline_;
}

std::optional<Millis> time_left() {
  if (present_watch == nullptr || !present_watch->deadline_) return std::nullopt;
  return Millis{std::chrono::ceil<std::chrono::milliseconds>(*present_watch->deadline_ - Watch::Clock::now()).count()};
}

} // namespace muster::solver
