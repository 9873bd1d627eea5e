// Twin runs: two runs made from one recording, which differ only in something that must not matter. They show what no
// monitor can: a draw that is legal, but depends on something that it should not.
#pragma once

#include "check.hpp"
#include "hosts/monitored_run.hpp"

#include <functional>

namespace muster::properties {

struct PropertyResult {
  std::optional<Failure> failure;
  Int steps = 0;
  std::size_t inputs_used = 0; ///< of the recording, up to and including the input that failed
  Int alive = 0;               ///< at the end of the run, where the property counts them
};

/// A property plays the recording afresh, so it can also judge a recording that has been shrunk.
using Property = std::function<PropertyResult(const Pack&, const Recording&)>;

// purchase_twins.cpp
PropertyResult compare_without_kills(const Pack& pack, const Recording& recording);
PropertyResult compare_with_another_past(const Pack& pack, const Recording& recording);
PropertyResult compare_in_slices(const Pack& pack, const Recording& recording);
PropertyResult compare_with_party_unharmed(const Pack& pack, const Recording& recording);

// squad_twins.cpp
PropertyResult compare_with_players_elsewhere(const Pack& pack, const Recording& recording);
PropertyResult compare_without_ties(const Pack& pack, const Recording& recording);
PropertyResult compare_with_blind_allies(const Pack& pack, const Recording& recording);

struct Twin {
  Guarantee guarantee;
  PropertyResult (*compare)(const Pack&, const Recording&);
};

/// Hosts take these in turn. Their count shares no factor with `host_styles`, so each twin meets every style.
inline constexpr std::array twins{
    Twin{Guarantee::no_hidden_tracking, compare_with_players_elsewhere},
    Twin{Guarantee::earned_space, compare_without_kills},
    Twin{Guarantee::boss_no_burst, compare_with_another_past},
    Twin{Guarantee::no_catch_up, compare_in_slices},
    Twin{Guarantee::no_hidden_tracking, compare_with_players_elsewhere},
    Twin{Guarantee::no_adaptation, compare_with_party_unharmed},
    Twin{Guarantee::own_sight, compare_with_blind_allies},
    Twin{Guarantee::no_free_reset, compare_without_ties},
};

} // namespace muster::properties
