// Counts inputs and events. counter_time.cpp counts passing time, counter_directors.cpp what directors do, and
// counter_roles.cpp how enemies work together.
#include "counter.hpp"

#include "engine/trace/clears.hpp"
#include "rules/offer.hpp"
#include "rules/overloaded.hpp"
#include "rules/spawning/areas.hpp"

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

} // namespace

RunCounter::RunCounter(const Pack& pack, DifficultyId difficulty) : pack_(&pack), difficulty_(difficulty) {
  for (const Profile& profile : pack.profiles) {
    ProfileCounts& counts = counts_.profiles.emplace_back();
    for (const Mode mode : all_modes) counts.choices[index_of(mode)].resize(choice_count(profile, mode));
  }
  for (const Meter& meter : pack.meters) meters_.push_back(meter.start);
  counts_.meter_ms.resize(meters_.size());
  counts_.areas.resize(index_of(pack.max_players));
  counts_.waits.resize(index_of(pack.max_players));
  counts_.roles.resize(pack.roles.size());
}

void RunCounter::add(const engine::Line& line) {
  if (was_ignored(line)) return;
  take(line.in.action);
  totals_ = line.totals;
  for (const Event& event : line.out) take(event);
  counts_.most_alive = std::max(counts_.most_alive, totals_.alive);
  rests_from_ = engine::last_clear(rests_from_, line);
  // A kill that starts a profile begins no quiet: the quiet after a boss comes from the pack's choice of profile.
  if (engine::is_clear(line) && !engine::has_event<event::ProfileStarted>(line)) quiet_since_ = totals_.t;
}

void RunCounter::take(const Action& action) {
  const auto move = [&](const input::Observe& observe) {
    for (const input::View& view : observe.enemies) {
      const auto enemy = living_.find(view.id);
      if (enemy != living_.end() && view.pos) enemy->second.pos = *view.pos;
    }
  };
  const auto start = [&](const input::StartStage& stage) {
    stage_ = pack_->stages.find(stage.stage);
    stage_number_ = stage.number;
    quiet_since_.reset();
    for (TrackedPlayer& tracked : party_) tracked.heading = {};
  };
  std::visit(Overloaded{[&](const input::Advance& advance) { pass_time(advance.ms); },
                        [&](const input::Party& party) { take_party(party.players); },
                        [&](const input::BossEntered&) { quiet_since_.reset(); }, move, start, [](const auto&) {}},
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
    if (rules::reachable(player)) tracked.waited = before->waited;
  }
  party_ = std::move(party);
  if (std::ranges::none_of(players, &Player::alive)) quiet_since_.reset();
}

void RunCounter::take(const Event& event) {
  const auto wait_unpaid = [&](const auto& group) {
    for (const event::Member& member : group.members) pending_[member.id] = {member.kind};
    end_waits(group.area);
  };
  const auto summoned = [&](const event::Summoned& summon) {
    ++counts_.summons;
    wait_unpaid(summon);
  };
  const auto removed = [&](const event::Removed& removal) {
    if (removal.reason == RemovalReason::retired) ++counts_.retired;
    forget(removal.id);
  };
  const auto changed = [&](const event::SquadChanged& change) {
    if (const auto squad = squads_.find(change.group); squad != squads_.end()) squad->second.state = change.state;
  };
  std::visit(Overloaded{summoned, removed, changed,
                        [&](const event::ProfileStarted& start) { start_director(lead_director, start.profile); },
                        [&](const event::DirectorStarted& start) { start_director(start.director, start.profile); },
                        [&](const event::DirectorStopped& stop) { stop_director(stop.director); },
                        [&](const event::Skipped& skipped) { count_skip(skipped); },
                        [&](const event::Cued& cued) { wait_unpaid(cued); },
                        [&](const event::SummonDenied& denied) { ++counts_.summons_denied[index_of(denied.reason)]; },
                        [&](const event::Cancelled& cancelled) { count_cancellation(cancelled); },
                        [&](const event::Purchased& purchased) { count_purchase(purchased); },
                        [&](const event::PlacementRequested& request) { request_ = request; },
                        [&](const event::PlacementRefused&) { ++counts_.refused; },
                        [&](const event::Born& born) { count_birth(born); },
                        [&](const event::Died& died) { forget(died.id); },
                        [&](const event::MeterChanged& meter) { meters_[index_of(meter.meter)] = meter.value; },
                        [&](const auto&) { count_cooperation(event); }},
             event);
}

void RunCounter::count_birth(const event::Born& born) {
  ++counts_.births[index_of(born.source)];
  const Kind& kind = pack_->kinds[born.kind];
  ++counts_.roles[index_of(kind.role)].births;
  if (kind.elite) ++counts_.cooperation.elites;
  pending_.erase(born.id);
  living_[born.id] = {born.kind, born.group, born.pos};
  ++squads_[born.group].living;
  if (born.source == BirthSource::boss) boss_group_ = born.group;

  if (const std::optional<Millis> cleared = std::exchange(quiet_since_, std::nullopt)) {
    ++counts_.clears;
    counts_.quiet += totals_.t - *cleared;
    if (totals_.t - *cleared < short_quiet) ++counts_.short_quiets;
  }
  if (!request_ || request_->id != born.id || request_->near || request_->anchor) return;
  const TrackedPlayer* tracked = nearest_to(born.pos, request_->area);
  if (tracked == nullptr || tracked->heading == Position{}) return;
  ++counts_.arrivals[index_of(side_of(tracked->heading, tracked->player.pos, born.pos))];
}

void RunCounter::count_cancellation(const event::Cancelled& cancelled) {
  const std::optional<DirectorId> buyer = pending_[cancelled.id].buyer;
  pending_.erase(cancelled.id);
  if (!buyer) return;
  if (cancelled.reason == CancelReason::expired) ++counts_.members_expired;
  book(directors_[*buyer].profile, [&](Spending& spending) { spending.refunded += in_credits(cancelled.refund); });
}

void RunCounter::end_waits(AreaId area) {
  for (std::size_t place = 0; place < party_.size(); ++place) {
    TrackedPlayer& tracked = party_[place];
    if (!tracked.player.alive || tracked.player.area != area) continue;
    ++counts_.waits[place].ended;
    counts_.waits[place].ended_time += std::exchange(tracked.waited, Millis{0});
  }
}

void RunCounter::forget(EnemyId id) {
  const auto enemy = living_.extract(id);
  if (enemy.empty()) return;
  end_cooperation(id, enemy.mapped());
  if (--squads_[enemy.mapped().group].living == 0) squads_.erase(enemy.mapped().group);
}

} // namespace muster::sim
