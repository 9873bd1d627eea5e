#include "host.hpp"

#include <algorithm>
#include <utility>

namespace muster::sim {
namespace {

constexpr std::uint64_t host_stream = 1000; // a random stream that the director does not use
constexpr Millis least_health{1500};
constexpr Int most_toughness = 10;
constexpr Millis boss_health{30'000}; ///< for each player

Credits cheapest_cost(const Pack& pack) {
  Credits cheapest = limits::credits;
  for (const Kind& kind : pack.kinds) {
    if (kind.cost > Credits{0}) cheapest = least(cheapest, kind.cost);
  }
  return cheapest;
}

} // namespace

Host::Host(const Pack& given_pack, const Plan& given_plan, std::uint64_t seed, Observer given_observer)
    : pack(given_pack), plan(given_plan), observer(std::move(given_observer)), run(pack, seed, plan.difficulty),
      random(seed_pcg32(seed, host_stream)), cheapest(cheapest_cost(pack)) {}

Events send_input(Host& host, Action action) {
  if (host.stopped) return {};
  engine::Line line = host.run.play({std::move(action)});
  ++host.inputs;
  host.stopped = !host.observer(line);
  for (const Event& event : line.out) host.apply(event);
  return std::move(line.out);
}

Millis full_health(const Host& host, KindId kind, BirthSource source) {
  const std::optional<Boss>& boss = host.pack.stages[host.progress.stage].boss;
  if (source == BirthSource::boss && boss) {
    return greatest(Millis{boss_health.value * host.plan.players / boss->count}, least_health);
  }
  const Credits cost = std::clamp(host.pack.kinds[kind].cost, host.cheapest, host.cheapest * most_toughness);
  return {least_health.value * cost.value / host.cheapest.value};
}

} // namespace muster::sim
