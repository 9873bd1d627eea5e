// What a tally makes of passing time: it goes to the state that held before the advance.
#include "tally.hpp"

#include "rules/income.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

double times(Int count, Millis elapsed) { return static_cast<double>(count) * static_cast<double>(elapsed.value); }

bool is_reachable(const Player& player) { return player.alive && player.area; }

} // namespace

void Tally::pass_time(Millis elapsed) {
  counts_.time += elapsed;
  counts_.enemy_ms += times(totals_.alive, elapsed);
  if (totals_.alive == 0) counts_.time_empty += elapsed;
  for (std::size_t meter = 0; meter < meters_.size(); ++meter)
    counts_.meter_ms[meter] += times(meters_[meter], elapsed);
  for (const auto& [group, squad] : squads_) {
    if (squad.state) counts_.states[index_of(*squad.state)] += times(squad.living, elapsed);
  }
  count_pressure(elapsed);
  if (!profile_) return;

  ProfileCounts& counts = counts_.profiles[index_of(*profile_)];
  counts.time += elapsed;
  counts.enemy_ms += times(totals_.alive, elapsed);
  const Profile& profile = at_level(pack_->profiles[*profile_], stage_number_);
  if (at_cap(profile)) counts_.time_at_cap += elapsed;
  if (std::ranges::any_of(party_, &Player::alive, &Walker::player)) count_income(profile, elapsed);
}

void Tally::count_income(const Profile& profile, Millis elapsed) {
  Credits headroom = profile.ceiling - totals_.bank;
  for (const auto& [id, member] : pending_) {
    if (member.bought) headroom -= pack_->kinds[member.kind].cost;
  }
  const Circumstances start{totals_.t, stage_number_, difficulty_, std::ssize(party_), meters_};
  const Credits income = income_until(profile, start, totals_.t + elapsed);
  counts_.income += in_credits(income);
  if (income > headroom) counts_.income_lost += in_credits(income - headroom);
}

void Tally::count_pressure(Millis elapsed) {
  for (const Walker& walker : party_) {
    if (walker.player.alive && walker.player.area) counts_of(*walker.player.area).player_ms += times(1, elapsed);
  }
  for (const auto& [id, enemy] : living_) {
    const Walker* walker = nearest_to(enemy.pos, std::nullopt);
    if (walker != nullptr && walker->player.area) counts_of(*walker->player.area).enemy_ms += times(1, elapsed);
  }
}

bool Tally::at_cap(const Profile& profile) const {
  Int committed = 0;
  Int boss = 0;
  for (const auto& [id, member] : pending_) committed += pack_->kinds[member.kind].slots;
  for (const auto& [id, enemy] : living_) {
    const Kind& kind = pack_->kinds[enemy.kind];
    if (enemy.group == boss_group_) {
      boss += kind.peak;
    } else {
      committed += kind.slots;
    }
  }
  const Population& population = pack_->population;
  return committed >= std::min(profile.limit, population.hard_cap - std::max(population.boss_slots, boss));
}

const Tally::Walker* Tally::nearest_to(Position pos, std::optional<AreaId> area) const {
  const Walker* best = nullptr;
  for (const Walker& walker : party_) {
    if (!is_reachable(walker.player) || (area && walker.player.area != area)) continue;
    if (best == nullptr || distance_squared(walker.player.pos, pos) < distance_squared(best->player.pos, pos)) {
      best = &walker;
    }
  }
  return best;
}

AreaCounts& Tally::counts_of(AreaId area) {
  const auto is_here = [&](const Player& player) { return player.alive && player.area == area; };
  const auto here = std::ranges::count_if(party_, is_here, &Walker::player);
  const bool whole = here == std::ranges::count_if(party_, is_reachable, &Walker::player);
  return counts_.areas[whole ? 0 : index_of(here)];
}

} // namespace muster::sim
