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

/// The monitors see nothing of the guarantee given up.
Trial watch_for_concession(const Pack& pack, const Recording& recording, Guarantee guarantee);

/// Two runs made from one recording, which differ only in something that must not matter.
struct Twin {
  Guarantee guarantee;
  Trial (*compare)(const Pack&, const Recording&);
  bool needs_steady_clock = false; ///< it moves time about, which phases, cues and drift may rightly follow
};

Trial compare_without_kills(const Pack& pack, const Recording& recording);
Trial compare_with_another_past(const Pack& pack, const Recording& recording);
Trial compare_in_slices(const Pack& pack, const Recording& recording);
Trial compare_with_a_thriving_party(const Pack& pack, const Recording& recording);

Trial compare_with_players_elsewhere(const Pack& pack, const Recording& recording);
Trial compare_without_ties(const Pack& pack, const Recording& recording);
Trial compare_with_blind_allies(const Pack& pack, const Recording& recording);

/// Hosts take these in turn. Their count shares no factor with that of the tempers, so each meets every temper.
inline constexpr std::array twins{
    Twin{Guarantee::no_hidden_tracking, compare_with_players_elsewhere},
    Twin{Guarantee::earned_space, compare_without_kills},
    Twin{Guarantee::boss_no_burst, compare_with_another_past, true},
    Twin{Guarantee::no_catch_up, compare_in_slices, true},
    Twin{Guarantee::no_hidden_tracking, compare_with_players_elsewhere},
    Twin{Guarantee::no_adaptation, compare_with_a_thriving_party},
    Twin{Guarantee::own_sight, compare_with_blind_allies},
    Twin{Guarantee::no_free_reset, compare_without_ties},
};

/// Cuts a failing recording down, within a fixed budget of steps. Absent if it does not fail.
std::optional<Failure> shrink(const Pack& pack, Recording recording, const Property& property);

} // namespace muster::properties
