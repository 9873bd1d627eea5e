// How the directors that run at once are numbered. They take their opportunities in the order of these numbers.
#pragma once

#include "ids.hpp"

namespace muster {

/// The director whose profile the stage, the boss and successors start.
inline constexpr DirectorId lead_director{0};

inline constexpr Int ids_per_encounter = 100;

/// The director of the encounter at that index of the stage's list.
constexpr DirectorId encounter_director(std::size_t index) {
  return DirectorId{(static_cast<Int>(index) + 1) * ids_per_encounter};
}

/// The side director at that index of `alongside`. `of` is the lead or an encounter's director.
constexpr DirectorId side_director(DirectorId of, std::size_t index) {
  return DirectorId{number_of(of) + static_cast<Int>(index) + 1};
}

/// The index of the encounter that the director belongs to. Absent for the lead and its side directors.
constexpr std::optional<std::size_t> encounter_of(DirectorId id) {
  const Int place = number_of(id) / ids_per_encounter;
  return place > 0 ? std::optional(index_of(place - 1)) : std::nullopt;
}

} // namespace muster
