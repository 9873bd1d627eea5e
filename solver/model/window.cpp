#include "window.hpp"

#include "rules/offer.hpp"

namespace muster::solver {

Window window_of(const When& when) {
  Window window{when.time, when.players, {}, when.stage_number};
  window.stage_time = when.stage_time;
  window.time.min = greatest(when.time.min, when.stage_time.min);
  for (const MeterRange& range : when.meters) window.meters.emplace(range.meter, range.values);
  if (!when.difficulties) return window;
  window.difficulties.reset();
  for (const DifficultyId id : *when.difficulties) window.difficulties.set(index_of(id));
  return window;
}

Window meet(const Window& a, const Window& b) {
  Window both{common(a.time, b.time),
              common(a.players, b.players),
              a.meters,
              common(a.stage_number, b.stage_number),
              a.difficulties & b.difficulties,
              common(a.stage_time, b.stage_time)};
  for (const auto& [meter, values] : b.meters) {
    Range<Int>& range = both.meters.try_emplace(meter, values).first->second;
    range = common(range, values);
  }
  return both;
}

bool is_empty(const Window& window) {
  return is_empty(window.time) || is_empty(window.stage_time) || is_empty(window.players) ||
         is_empty(window.stage_number) || window.difficulties.none() ||
         std::ranges::any_of(window.meters, [](const auto& meter) { return is_empty(meter.second); });
}

std::optional<Window> overlap(const Window& a, const Window& b) {
  Window both = meet(a, b);
  return is_empty(both) ? std::nullopt : std::optional(std::move(both));
}

std::vector<Choice> promotions_of(const Profile& profile, Choice choice) {
  std::vector<Choice> dearer;
  for (std::size_t index = 0; choice.mode == Mode::single && index < profile.pool[choice.index].promotions.size();
       ++index)
    dearer.push_back({choice.mode, choice.index, index});
  return dearer;
}

Window promoted_window(const Profile& profile, const Window& entry, const Window& promotion) {
  Window both = meet(entry, promotion);
  if (profile.repeat == 1 || is_empty(both)) return both;
  both.time.max = entry.time.max;
  both.stage_time.max = entry.stage_time.max;
  both.players = entry.players;
  both.meters = entry.meters;
  return both;
}

KindId lead_of(const Pack& pack, const Profile& profile, Choice choice) {
  return smallest_group(pack, profile, choice).front().kind;
}

} // namespace muster::solver
