// A search among the living by distance, so that many elites in a large crowd do not each look at everyone.
#pragma once

#include "../spawning/turn.hpp"

#include <algorithm>
#include <functional>

namespace muster::rules {

/// It is valid for one call of `run_squads`, during which nobody moves, is born or dies.
struct Neighbours {
  std::function<bool(const Enemy&)> leaves_out{}; ///< those whom no search could want, if there are any
  std::optional<std::vector<Enemy*>> by_x{};      ///< filled at the first search
};

/// The nearest other enemy within `radius` that passes `test`, the lowest id on a tie. Null if there is none.
Enemy* nearest(Snapshot& state, Neighbours& neighbours, const Enemy& to, Length radius, auto test) {
  const auto x_of = [](const Enemy* enemy) { return enemy->pos.x; };
  const bool is_first = !neighbours.by_x;
  std::vector<Enemy*>& all = is_first ? neighbours.by_x.emplace() : *neighbours.by_x;
  if (is_first) {
    all.reserve(state.enemies.size());
    for (Enemy& enemy : state.enemies) {
      if (!neighbours.leaves_out || !neighbours.leaves_out(enemy)) all.push_back(&enemy);
    }
    std::ranges::sort(all, std::less{}, x_of);
  }
  Enemy* best = nullptr;
  Int best_distance = squared(radius);
  auto next = std::ranges::lower_bound(all, to.pos.x - radius.value, std::less{}, x_of);
  for (; next != all.end() && x_of(*next) <= to.pos.x + radius.value; ++next) {
    Enemy& other = **next;
    const Int distance = distance_squared(other.pos, to.pos);
    if (distance > best_distance || &other == &to) continue;
    if (distance == best_distance && best != nullptr && best->body.id < other.body.id) continue;
    if (!test(other)) continue;
    best = &other;
    best_distance = distance;
  }
  return best;
}

/// An unknown island is taken to reach every other.
inline bool can_reach(const Enemy& a, const Enemy& b) { return !a.island || !b.island || a.island == b.island; }

} // namespace muster::rules
