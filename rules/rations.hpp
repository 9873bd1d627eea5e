// Cooldowns and `max_times`: when a rationed entry or template may next be taken.
#pragma once

#include "pacing.hpp"

namespace muster {

struct RationUse {
  Millis ready_at; ///< when its cooldown ends
  Int times = 0;   ///< in this stage

  bool operator==(const RationUse&) const = default;
};

constexpr bool is_used_up(const Ration& ration, const RationUse& use) {
  return ration.max_times && use.times >= *ration.max_times;
}

constexpr bool is_ready(const Ration& ration, const RationUse& use, Millis now) {
  return now >= use.ready_at && !is_used_up(ration, use);
}

constexpr RationUse after_taking(const Ration& ration, const RationUse& use, Millis now) {
  return {now + ration.cooldown, use.times + 1};
}

} // namespace muster
