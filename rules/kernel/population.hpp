// The population: the slots that pending and living enemies take, and the stagger. A run has one, whoever buys.
#pragma once

#include "operation.hpp"

namespace muster {

enum class Descendants { reserve, if_room, ignore_cap };

/// Some enemies: how many there are, and the slots that they take.
template <Number N> struct Bodies {
  N count{};
  N slots{};

  friend constexpr Bodies operator+(Bodies a, Bodies b) { return {a.count + b.count, a.slots + b.slots}; }
  friend constexpr Bodies operator-(Bodies a, Bodies b) { return {a.count - b.count, a.slots - b.slots}; }
  bool operator==(const Bodies&) const = default;
};

template <Number N> struct PopulationState {
  MillisOf<N> next_birth; ///< the earliest that a pending member may be born
  Bodies<N> pending;
  Bodies<N> living; ///< outside the boss's family
  Bodies<N> boss;   ///< the boss's living family

  bool operator==(const PopulationState&) const = default;
};

template <Number N> constexpr TruthOf<N> stagger_passed(const PopulationState<N>& population, MillisOf<N> now) {
  return now >= population.next_birth;
}

/// The slots that are taken outside the boss's family.
template <Number N> constexpr N committed(const PopulationState<N>& population) {
  return population.pending.slots + population.living.slots;
}

/// The hard cap, less the boss's reserve or its living family, whichever is larger. It can be negative.
template <Number N> constexpr N slots_beside_boss(const PopulationState<N>& population, const Tuning<N>& tuning) {
  return tuning.hard_cap - greatest(tuning.boss_slots, population.boss.slots);
}

/// The slots that a birth which nobody pays for may still take. The profile's limit does not bind it.
template <Number N> constexpr N slots_under_cap(const PopulationState<N>& population, const Tuning<N>& tuning) {
  return slots_beside_boss(population, tuning) - committed(population);
}

/// The slots that a purchase may still take. It is negative when survivors exceed the profile's limit.
template <Number N> constexpr N slots_for_purchase(const PopulationState<N>& population, const Tuning<N>& tuning) {
  return least(tuning.limit, slots_beside_boss(population, tuning)) - committed(population);
}

/// Tests one `max_alive` rule. The rule binds only a group that has a member which it counts.
template <Number N> constexpr TruthOf<N> keeps_max_alive(N living_or_pending, N joining, N most) {
  return joining == N{0} || living_or_pending + joining <= most;
}

/// A cue's members join the queue at no cost. They may not do so while the boss lives.
template <Number N>
constexpr Guarded<N, PopulationState<N>> queue_unpaid(PopulationState<N> population, const Tuning<N>& tuning,
                                                      Bodies<N> bodies) {
  const auto allowed = population.boss.count == N{0} && bodies.slots <= slots_under_cap(population, tuning);
  population.pending = population.pending + bodies;
  return {allowed, population};
}

/// A summon's members join the queue at no cost, within the room that a purchase would have.
template <Number N>
constexpr Guarded<N, PopulationState<N>> queue_summoned(PopulationState<N> population, const Tuning<N>& tuning,
                                                        Bodies<N> bodies) {
  const auto allowed = bodies.slots <= slots_for_purchase(population, tuning);
  population.pending = population.pending + bodies;
  return {allowed, population};
}

template <Number N> constexpr PopulationState<N> add_to_boss_family(PopulationState<N> population, Bodies<N> bodies) {
  population.boss = population.boss + bodies;
  return population;
}

template <Number N> constexpr PopulationState<N> add_descendants(PopulationState<N> population, Bodies<N> bodies) {
  population.living = population.living + bodies;
  return population;
}

/// How many of `wanted` descendants outside the boss's family are born. Under `if_room` each takes one slot.
template <Number N>
constexpr N descendants_born(const PopulationState<N>& population, const Tuning<N>& tuning, Descendants policy,
                             N wanted) {
  if (policy != Descendants::if_room) return wanted;
  return least(wanted, greatest(N{0}, slots_under_cap(population, tuning)));
}

} // namespace muster
