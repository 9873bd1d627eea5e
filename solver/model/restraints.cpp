#include "restraints.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

RationUse use_of(const Taken& taken, RationId id) {
  const auto found = std::ranges::find(taken, id, &Taken::value_type::first);
  return found != taken.end() ? found->second : RationUse{};
}

} // namespace

std::optional<Millis> rations_ready_at(const Pack& pack, const Taken& taken, const PlannedGroup& group) {
  Millis ready;
  for (const RationId id : group.rations) {
    const RationUse use = use_of(taken, id);
    if (is_used_up(pack.rations[id], use)) return std::nullopt;
    ready = greatest(ready, use.ready_at);
  }
  return ready;
}

Taken after_taking(const Pack& pack, Taken taken, const PlannedGroup& group, Millis time) {
  for (const RationId id : group.rations) {
    auto place = std::ranges::lower_bound(taken, id, std::less{}, &Taken::value_type::first);
    if (place == taken.end() || place->first != id) place = taken.insert(place, {id, {}});
    place->second = muster::after_taking(pack.rations[id], place->second, time);
  }
  return taken;
}

Taken without_cooldowns(const Pack& pack, Taken taken) {
  std::erase_if(taken, [&](const auto& entry) { return !pack.rations[entry.first].max_times; });
  for (auto& [id, use] : taken) use.ready_at = {};
  return taken;
}

bool holds_back_no_more(const Pack& pack, const Taken& a, const Taken& b, Millis time) {
  return std::ranges::all_of(a, [&](const auto& entry) {
    const auto& [id, ours] = entry;
    const Ration& ration = pack.rations[id];
    const RationUse theirs = use_of(b, id);
    if (is_used_up(ration, theirs)) return true;
    return ours.ready_at <= greatest(theirs.ready_at, time) && (!ration.max_times || ours.times <= theirs.times);
  });
}

Millis series_allows_at(const DirectorModel& director, const Latest& latest) {
  const bool is_full = director.series && std::ssize(latest) == director.series->length;
  return is_full ? latest.front() + director.series->span : Millis{0};
}

Latest with_purchase(const DirectorModel& director, Latest latest, Millis time) {
  if (!director.series) return latest;
  if (std::ssize(latest) == director.series->length) latest.erase(latest.begin());
  latest.push_back(time);
  return latest;
}

bool no_later(const Latest& a, const Latest& b) {
  return a.size() <= b.size() && std::equal(a.rbegin(), a.rend(), b.rbegin(), std::less_equal{});
}

} // namespace muster::solver
