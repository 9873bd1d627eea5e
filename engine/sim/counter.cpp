// Counts inputs and events. counter_time.cpp counts passing time.
#include "counter.hpp"

#include "rules/geometry.hpp"
#include "rules/offer.hpp"
#include "rules/overloaded.hpp"

#include <algorithm>
#include <cmath>

namespace muster::sim {
namespace {

Side side_of(Position heading, Position from, Position pos) {
  const auto angle = [](Int x, Int z) { return std::atan2(static_cast<double>(z), static_cast<double>(x)); };
  const double cosine = std::cos(angle(pos.x - from.x, pos.z - from.z) - angle(heading.x, heading.z));
  if (cosine > 0.5) return Side::ahead;
  return cosine < -0.5 ? Side::behind : Side::beside;
}

template <class E> bool has(const Events& events) {
  return std::ranges::any_of(events, [](const Event& event) { return std::holds_alternative<E>(event); });
}

} // namespace

RunCounter::RunCounter(const Pack& pack, DifficultyId difficulty) : pack_(&pack), difficulty_(difficulty) {
  for (const Profile& profile : pack.profiles) {
    ProfileCounts& counts = counts_.profiles.emplace_back();
    for (const Mode mode : all_modes) counts.choices[index_of(mode)].resize(choice_count(profile, mode));
  }
  for (const Meter& meter : pack.meters) meters_.push_back(meter.start);
  counts_.meter_ms.resize(meters_.size());
  counts_.areas.resize(index_of(pack.max_players));
}

void RunCounter::add(const engine::Line& line) {
  if (was_ignored(line)) return;
  take(line.in.action);
  totals_ = line.totals;
  for (const Event& event : line.out) take(event);
  counts_.most_alive = std::max(counts_.most_alive, totals_.alive);
  // A kill that starts a profile is not a clear: the quiet after a boss comes from the pack's choice of profile.
  if (totals_.alive + totals_.pending == 0 && has<event::Died>(line.out) && !has<event::ProfileStarted>(line.out)) {
    cleared_at_ = totals_.t;
  }
}

void RunCounter::take(const Action& action) {
  const auto move = [&](const input::Observe& observe) {
    for (const input::View& view : observe.enemies) {
      const auto enemy = living_.find(view.id);
      if (enemy != living_.end() && view.pos) enemy->second.pos = *view.pos;
    }
  };
  const auto start = [&](const input::StartStage& stage) {
    stage_number_ = stage.number;
    cleared_at_.reset();
    for (TrackedPlayer& tracked : party_) tracked.heading = {};
  };
  std::visit(Overloaded{[&](const input::Advance& advance) { pass_time(advance.ms); },
                        [&](const input::Party& party) { take_party(party.players); },
                        [&](const input::BossEntered&) { cleared_at_.reset(); }, move, start, [](const auto&) {}},
             action);
}

void RunCounter::take_party(const std::vector<Player>& players) {
  std::vector<TrackedPlayer> party;
  for (const Player& player : players) {
    TrackedPlayer& tracked = party.emplace_back(TrackedPlayer{player});
    const auto before = std::ranges::find(party_, player.id, [](const TrackedPlayer& each) { return each.player.id; });
    if (before == party_.end() || !before->player.alive) continue;
    if (!player.alive || player.life != before->player.life) {
      ++counts_.player_deaths;
      continue;
    }
    const Position step{player.pos.x - before->player.pos.x, 0, player.pos.z - before->player.pos.z};
    tracked.heading = step == Position{} ? before->heading : step;
  }
  party_ = std::move(party);
  if (std::ranges::none_of(players, &Player::alive)) cleared_at_.reset();
}

void RunCounter::take(const Event& event) {
  const auto started = [&](const event::ProfileStarted& start) {
    if (profile_) {
      ProfileCounts& counts = counts_.profiles[index_of(*profile_)];
      ++counts.ended;
      counts.ended_time += totals_.t - profile_since_;
    }
    profile_ = start.profile;
    profile_since_ = totals_.t;
    saved_.reset();
  };
  const auto skipped = [&](const event::Skipped& skip) {
    ++counts_.skipped[index_of(skip.reason)];
    if (skip.choice) count_draw(skip.profile, *skip.choice);
    const bool is_barred = skip.reason == SkipReason::max_alive && pack_->population.skip_barred;
    if (skip.reason == SkipReason::nothing_on_offer || is_barred) saved_.reset();
  };
  const auto cued = [&](const event::Cued& cue) {
    for (const event::Member& member : cue.members) pending_[member.id] = {member.kind};
  };
  const auto cancelled = [&](const event::Cancelled& cancel) {
    const bool was_bought = pending_[cancel.id].bought;
    if (was_bought && cancel.reason == CancelReason::expired) ++counts_.members_expired;
    pending_.erase(cancel.id);
  };
  const auto removed = [&](const event::Removed& removal) {
    if (removal.reason == RemovalReason::retired) ++counts_.retired;
    forget(removal.id);
  };
  const auto changed = [&](const event::SquadChanged& change) {
    if (const auto squad = squads_.find(change.group); squad != squads_.end()) squad->second.state = change.state;
  };
  std::visit(Overloaded{started, skipped, cued, cancelled, removed, changed,
                        [&](const event::Purchased& purchased) { count_purchase(purchased); },
                        [&](const event::PlacementRequested& request) { request_ = request; },
                        [&](const event::PlacementRefused&) { ++counts_.refused; },
                        [&](const event::Born& born) { count_birth(born); },
                        [&](const event::Died& died) { forget(died.id); },
                        [&](const event::MeterChanged& meter) { meters_[index_of(meter.meter)] = meter.value; },
                        [](const auto&) {}},
             event);
}

/// A saved choice counts as one draw until the profile's patience runs out.
ChoiceCounts& RunCounter::count_draw(ProfileId profile, Choice choice) {
  ChoiceCounts& counts = counts_.profiles[index_of(profile)].choices[index_of(choice.mode)][choice.index];
  if (!saved_ || saved_->choice != choice || totals_.t - saved_->drawn_at > pack_->profiles[profile].patience) {
    saved_ = SavedChoice{choice, totals_.t};
    ++counts.drawn;
  }
  return counts;
}

void RunCounter::count_purchase(const event::Purchased& purchased) {
  ++count_draw(purchased.profile, purchased.choice).bought;
  saved_.reset();
  ++counts_.purchases;
  counts_.members_bought += std::ssize(purchased.members);
  for (const event::Member& member : purchased.members) {
    pending_[member.id] = {member.kind, true};
    counts_of(purchased.area).credits += in_credits(pack_->kinds[member.kind].cost);
  }
}

void RunCounter::count_birth(const event::Born& born) {
  ++counts_.births;
  pending_.erase(born.id);
  living_[born.id] = {born.kind, born.group, born.pos};
  ++squads_[born.group].living;
  if (born.source == BirthSource::boss) boss_group_ = born.group;

  if (const std::optional<Millis> cleared = std::exchange(cleared_at_, std::nullopt)) {
    ++counts_.clears;
    counts_.quiet += totals_.t - *cleared;
    if (totals_.t - *cleared < short_quiet) ++counts_.short_quiets;
  }
  if (!request_ || request_->id != born.id || request_->near || request_->anchor) return;
  const TrackedPlayer* tracked = nearest_to(born.pos, request_->area);
  if (tracked == nullptr || tracked->heading == Position{}) return;
  ++counts_.arrivals[index_of(side_of(tracked->heading, tracked->player.pos, born.pos))];
}

void RunCounter::forget(EnemyId id) {
  const auto enemy = living_.extract(id);
  if (!enemy.empty() && --squads_[enemy.mapped().group].living == 0) squads_.erase(enemy.mapped().group);
}

} // namespace muster::sim
