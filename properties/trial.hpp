// Properties of a recording. Each plays it afresh, so it can also judge one that shrinking has cut.
#pragma once

#include "check.hpp"
#include "hosts/session.hpp"

#include <functional>

namespace muster::properties {

struct Trial {
  std::optional<Failure> failure;
  Int steps = 0;
  std::size_t moves_used = 0; ///< of the recording, up to the one that failed
};

using Property = std::function<Trial(const Recording&)>;

/// The monitors find no breach of the guarantee.
Trial watch_for(const Pack& pack, const Recording& recording, Guarantee guarantee);

/// Two runs made from one recording, which differ only in something that must not matter.
struct Twin {
  Guarantee guarantee;
  Trial (*compare)(const Pack&, const Recording&);
};

Trial compare_without_kills(const Pack& pack, const Recording& recording);
Trial compare_with_another_past(const Pack& pack, const Recording& recording);
Trial compare_in_slices(const Pack& pack, const Recording& recording);
Trial compare_with_a_thriving_party(const Pack& pack, const Recording& recording);

inline constexpr std::array twins{
    Twin{Guarantee::earned_space, compare_without_kills},
    Twin{Guarantee::boss_no_burst, compare_with_another_past},
    Twin{Guarantee::no_catch_up, compare_in_slices},
    Twin{Guarantee::no_adaptation, compare_with_a_thriving_party},
};

/// Cuts a failing recording down, within a fixed budget of steps. Absent if it does not fail.
std::optional<Failure> shrink(const Pack& pack, Recording recording, const Property& property);

} // namespace muster::properties
