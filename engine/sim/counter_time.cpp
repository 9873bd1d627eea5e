// Counts passing time. The time of an `advance` is credited to the state that held before the advance.
#include "counter.hpp"

#include "rules/income.hpp"
#include "rules/spawning/areas.hpp"

#include <algorithm>
#include <set>

namespace muster::sim {
namespace {

double times(Int count, Millis elapsed) { return static_cast<double>(count) * static_cast<double>(elapsed.value); }

} // namespace

void RunCounter::pass_time(Millis elapsed) {
  counts_.time += elapsed;
  counts_.enemy_ms += times(totals_.alive, elapsed);
  if (totals_.alive == 0) counts_.time_empty += elapsed;
  for (std::size_t meter = 0; meter < meters_.size(); ++meter)
    counts_.meter_ms[meter] += times(meters_[meter], elapsed);
  for (const auto& [group, squad] : squads_) {
    if (squad.state) counts_.states[index_of(*squad.state)] += times(squad.living, elapsed);
  }
  count_pressure(elapsed);
  count_waits(elapsed);
  count_roles(elapsed);
  count_directors(elapsed);
}

void RunCounter::count_directors(Millis elapsed) {
  const bool earning = std::ranges::any_of(party_, &Player::alive, &TrackedPlayer::player);
  std::set<ProfileId> running; // two directors may run one profile
  for (const auto& [id, director] : directors_) {
    running.insert(director.profile);
    if (earning) count_income(id, director.profile, elapsed);
  }

  const PopulationState<Int> present = population();
  bool all_full = !running.empty();
  Millis longest_rest;
  for (const ProfileId id : running) {
    const Profile& profile = now_in_force(id);
    const bool full = slots_for_purchase(present, tuning_of(*pack_, &profile, stage_)) <= 0;
    const Millis rest =
        rests_from_ ? std::clamp(*rests_from_ + profile.rest - totals_.t, Millis{0}, elapsed) : Millis{0};
    ProfileCounts& counts = counts_.profiles[index_of(id)];
    counts.time += elapsed;
    counts.enemy_ms += times(totals_.alive, elapsed);
    counts.time_at_rest += rest;
    if (full) counts.time_at_limit += elapsed;
    all_full = all_full && full;
    longest_rest = greatest(longest_rest, rest);
  }
  if (all_full) counts_.time_at_cap += elapsed;
  counts_.time_at_rest += longest_rest;
}

void RunCounter::count_income(DirectorId id, ProfileId running, Millis elapsed) {
  const Profile& profile = now_in_force(running);
  const auto other = std::ranges::find(totals_.banks, id, &engine::OtherBank::director);
  Credits headroom = profile.ceiling - (other != totals_.banks.end() ? other->bank : totals_.bank);
  for (const auto& [enemy, member] : pending_) {
    if (member.buyer == id) headroom -= pack_->kinds[member.kind].cost;
  }
  const Circumstances start{totals_.t, stage_number_, difficulty_, std::ssize(party_), meters_};
  const Credits income = income_until(profile, start, totals_.t + elapsed);
  book(running, [&](Spending& spending) {
    spending.income += in_credits(income);
    if (income > headroom) spending.income_lost += in_credits(income - headroom);
  });
}

void RunCounter::count_pressure(Millis elapsed) {
  for (const TrackedPlayer& tracked : party_) {
    if (rules::reachable(tracked.player)) counts_of(*tracked.player.area).player_ms += times(1, elapsed);
  }
  for (const auto& [id, enemy] : living_) {
    const TrackedPlayer* tracked = nearest_to(enemy.pos, std::nullopt);
    if (tracked != nullptr && tracked->player.area) counts_of(*tracked->player.area).enemy_ms += times(1, elapsed);
  }
}

void RunCounter::count_waits(Millis elapsed) {
  for (std::size_t place = 0; place < party_.size(); ++place) {
    TrackedPlayer& tracked = party_[place];
    if (!rules::reachable(tracked.player)) continue;
    tracked.waited += elapsed;
    std::optional<Millis>& longest = counts_.waits[place].longest;
    longest = greatest(longest.value_or(Millis{0}), tracked.waited);
  }
}

const Profile& RunCounter::now_in_force(ProfileId id) const {
  return in_force(pack_->profiles[id], stage_number_, difficulty_, std::ssize(party_));
}

PopulationState<Int> RunCounter::population() const {
  PopulationState<Int> population;
  for (const auto& [id, member] : pending_) population.pending.slots += pack_->kinds[member.kind].slots;
  for (const auto& [id, enemy] : living_) {
    const Kind& kind = pack_->kinds[enemy.kind];
    if (enemy.group == boss_group_) {
      population.boss.slots += kind.peak;
    } else {
      population.living.slots += kind.slots;
    }
  }
  return population;
}

const RunCounter::TrackedPlayer* RunCounter::nearest_to(Position pos, std::optional<AreaId> area) const {
  const TrackedPlayer* best = nullptr;
  for (const TrackedPlayer& tracked : party_) {
    if (!rules::reachable(tracked.player) || (area && tracked.player.area != area)) continue;
    if (best == nullptr || distance_squared(tracked.player.pos, pos) < distance_squared(best->player.pos, pos)) {
      best = &tracked;
    }
  }
  return best;
}

AreaCounts& RunCounter::counts_of(AreaId area) {
  const auto is_here = [&](const Player& player) { return player.alive && player.area == area; };
  const auto here = std::ranges::count_if(party_, is_here, &TrackedPlayer::player);
  const bool whole = here == std::ranges::count_if(party_, rules::reachable, &TrackedPlayer::player);
  return counts_.areas[whole ? 0 : index_of(here)];
}

} // namespace muster::sim
