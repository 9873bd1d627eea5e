// A generated pack may break a guarantee by its own numbers. These let a test tell that from a fault in the rules.
#pragma once

#include "rules/pack.hpp"

#include <algorithm>

namespace muster::testing {

inline bool can_exceed_its_cap(const Pack& pack) {
  const Population& population = pack.population;
  const auto boss_is_too_large = [&](const Stage& stage) {
    return stage.boss && family_slots(pack, *stage.boss) > stage.boss->slots.value_or(population.boss_slots);
  };
  return population.descendants == Descendants::ignore_cap || population.boss_slots > population.hard_cap ||
         std::ranges::any_of(pack.stages, boss_is_too_large);
}

/// Makes each `entry_burst` allow more births than any test plays.
inline void lift_entry_budgets(Pack& pack) {
  for (Stage& stage : pack.stages.rows) {
    if (stage.boss) stage.boss->entry_burst.max_births = 1'000'000;
  }
}

} // namespace muster::testing
