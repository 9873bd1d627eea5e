#include "fit.hpp"

#include <limits>

namespace muster {
namespace {

constexpr Credits free_of_charge{std::numeric_limits<Int>::max()};

Counts sparse(std::span<const Int> dense) {
  Counts counts;
  for (std::size_t index = 0; index < dense.size(); ++index) {
    if (dense[index] != 0) counts.emplace_back(index, dense[index]);
  }
  return counts;
}

/// The one test of a group. For each item of `rules`, `joining` gives the index of a `max_alive` rule and how many
/// of the group that rule counts.
std::optional<Misfit> test_fit(const Pack& pack, const Room& room, const Price<Int>& price, const auto& rules,
                               auto joining) {
  Misfit failed{.no_room = price.bodies.slots > room.slots, .no_credits = price.cost > room.credits};
  for (const auto& each : rules) {
    const auto [rule, members] = joining(each);
    if (keeps_max_alive(count_of(room.taken, rule), members, pack.population.max_alive[rule].most)) continue;
    failed.max_alive = rule;
    break;
  }
  return failed == Misfit{} ? std::nullopt : std::optional(failed);
}

} // namespace

Int ordinary_slots(const Pack& pack, std::optional<StageId> stage) {
  return std::max<Int>(slots_beside_boss<Int>({}, tuning_of(pack, nullptr, stage)), 0);
}

Room room_in(const Ledger<Int>& ledger, const Tuning<Int>& tuning, std::span<const Int> counted) {
  return {ledger.purse.bank, slots_for_purchase(ledger.population, tuning), sparse(counted)};
}

Room empty_room(const Pack& pack, const Profile& profile, std::optional<StageId> stage) {
  return {profile.ceiling, std::max<Int>(slots_for_purchase({}, tuning_of(pack, &profile, stage)), 0)};
}

Room cue_room_in(const PopulationState<Int>& population, const Tuning<Int>& tuning, std::span<const Int> counted) {
  return {free_of_charge, slots_under_cap(population, tuning), sparse(counted)};
}

Room empty_cue_room(const Pack& pack, std::optional<StageId> stage) {
  return {free_of_charge, ordinary_slots(pack, stage)};
}

Room summon_room_in(const PopulationState<Int>& population, const Tuning<Int>& tuning, std::span<const Int> counted) {
  return {free_of_charge, slots_for_purchase(population, tuning), sparse(counted)};
}

Price<Int> price_with(const Price<Int>& price, const Kind& kind, Int count) {
  return {price.bodies + Bodies<Int>{count, kind.slots * count}, price.cost + kind.cost * count};
}

void add(Demand& demand, const Kind& kind, Int count) {
  demand.price = price_with(demand.price, kind, count);
  for (const std::size_t rule : kind.max_alive) add(demand.counted, rule, count);
}

Demand demand_of(const Pack& pack, std::span<const KindCount> members) {
  Demand demand;
  for (const KindCount& member : members) add(demand, pack.kinds[member.kind], member.count);
  return demand;
}

std::optional<Misfit> misfit(const Pack& pack, const Room& room, const Demand& demand) {
  return test_fit(pack, room, demand.price, demand.counted, std::identity{});
}

std::optional<Misfit> misfit_with(const Pack& pack, const Room& room, const Demand& demand, const Kind& kind,
                                  Int count) {
  const auto joining = [&](std::size_t rule) { return std::pair(rule, count_of(demand.counted, rule) + count); };
  return test_fit(pack, room, price_with(demand.price, kind, count), kind.max_alive, joining);
}

Int places_left(const Pack& pack, const Room& room, std::size_t rule) {
  return pack.population.max_alive[rule].most - count_of(room.taken, rule);
}

// Any part of a group that fits also fits, so a binary search finds the answer.
Int most_that_fit(const Pack& pack, const Room& room, const Kind& kind, Int wanted) {
  Range<Int> most{0, wanted};
  while (most.min < most.max) {
    const Int middle = (most.min + most.max + 1) / 2;
    most = misfit_with(pack, room, {}, kind, middle) ? Range<Int>{most.min, middle - 1} : Range<Int>{middle, most.max};
  }
  return most.min;
}

SkipReason reason_of(const Misfit& misfit) {
  if (misfit.no_room) return SkipReason::no_room;
  return misfit.max_alive ? SkipReason::max_alive : SkipReason::no_credits;
}

} // namespace muster
