#include "spare_enemies.hpp"

#include <algorithm>

namespace muster::solver {

SpareEnemies::SpareEnemies(const Pack& pack, ScriptedHost& host, const std::vector<bool>& is_spare)
    : pack_(pack), host_(host), is_spare_(is_spare),
      kills_score_(std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.kills.has_value(); })) {}

void SpareEnemies::add(EnemyId id) { kills_score_ ? held_.push_back(id) : host_.retire(id); }

void SpareEnemies::add_births(const Events& events, bool whatever_the_kind) {
  for (const Event& event : events) {
    const auto* born = std::get_if<event::Born>(&event);
    if (born == nullptr || !(whatever_the_kind || is_spare_[index_of(born->kind)])) continue;
    if (host_.find_living([&](const Body& body) { return body.id == born->id && body.ticket.of_boss == 0; }))
      add(born->id);
  }
}

bool SpareEnemies::needs_more(const MeterBox& wanted, const std::vector<Exit>& exits) const {
  const auto falls_due = [&](const Exit& exit) {
    return host_.a_kill_helps(exit.window.meters) && std::ranges::all_of(exit.window.meters, [&](const auto& entry) {
             const Meter& meter = pack_.meters[entry.first];
             const Int value = host_.state().meters[index_of(entry.first)] + (meter.kills ? meter.kills->points : 0);
             return entry.second.contains(std::clamp(value, meter.bounds.min, meter.bounds.max));
           });
  };
  return host_.a_kill_helps(wanted) && std::ranges::none_of(exits, falls_due);
}

void SpareEnemies::kill_towards(const MeterBox& wanted, const std::vector<Exit>& exits) {
  while (!held_.empty() && needs_more(wanted, exits)) {
    const EnemyId id = held_.front();
    held_.pop_front();
    add_births(host_.kill_for_points(id, true), true);
  }
}

void SpareEnemies::make_room_for(const Demand& demand, const DirectorState& director) {
  const Snapshot& state = host_.state();
  while (!held_.empty()) {
    const Tuning<Int> tuning = tuning_of(pack_, &host_.level_of(*director.profile), state.stage->id);
    const std::optional<Misfit> failed =
        misfit(pack_, room_in(ledger_of(state, director), tuning, state.counted), demand);
    if (!failed || !(failed->no_room || failed->max_alive)) return;
    const std::optional<EnemyId> id = host_.find_living([&](const Body& body) {
      const bool is_in_the_way =
          !failed->max_alive || std::ranges::count(pack_.kinds[body.kind].max_alive, *failed->max_alive) > 0;
      return is_in_the_way && holds(body.id);
    });
    if (!id) return;
    std::erase(held_, *id);
    host_.retire(*id);
  }
}

void SpareEnemies::retire_all() {
  for (const EnemyId id : std::exchange(held_, {})) host_.retire(id);
}

} // namespace muster::solver
