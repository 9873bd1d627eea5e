// Sightings and reports: a report is its squad's newest real sighting, unchanged and still remembered.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Records the sighting and returns the record. An old record is kept while a report from the time of its pursuit could
/// still arrive.
KnownSighting& learn(const World& world, LivingEnemy& enemy, KnownSighting seen) {
  const KnownSighting* before = known_of(enemy, seen.player);
  seen.pursuit_until = before != nullptr ? before->pursuit_until : Millis{-1};
  seen.pursuit_in_doubt = before != nullptr && before->pursuit_in_doubt;
  std::erase_if(enemy.known, [&](const KnownSighting& old) {
    const bool is_past = world.now - std::max(old.at, old.pursuit_until) > world.pack->squads.memory;
    return old.player == seen.player || (is_past && own_sight(world, enemy, old.player) == nullptr);
  });
  return enemy.known.emplace_back(seen);
}

void start_pursuit(const World& world, const LivingEnemy& enemy, KnownSighting& seen) {
  seen.pursuit_until = seen.at + std::min(role_of(world, enemy).pursuit, world.pack->squads.memory);
}

/// The squads through which one enemy could report to another. A guest always listens, but reports only if its role has
/// `reports_back`.
struct Channels {
  std::shared_ptr<Squad> last;
  Int count = 0;
};

Channels channels_between(const World& world, const LivingEnemy& from, const LivingEnemy& to) {
  Channels channels;
  const auto consider = [&](const std::shared_ptr<Squad>& squad) {
    if (to.squad == squad || std::ranges::count(to.ties, squad, &GuestTie::squad) > 0) {
      channels = {squad, channels.count + 1};
    }
  };
  consider(from.squad);
  const std::optional<Cooperation>& rules = role_of(world, from).cooperate;
  if (!rules || !rules->reports_back) return channels;
  for (const GuestTie& tie : from.ties) consider(tie.squad);
  return channels;
}

bool matches(const Leeway& leeway, const event::Report& report, const KnownSighting& seen) {
  return report.observer == seen.observer && report.life == seen.life && same_place(leeway, report.pos, seen.pos) &&
         same_time(leeway, report.seen_at, seen.at) && report.force.value_or(1) == seen.force;
}

void judge_interval(LineCheck& check, Squad& squad) {
  const Millis now = check.world.now;
  const bool too_soon = squad.shared_at && *squad.shared_at != now &&
                        now + check.world.leeway.time - *squad.shared_at < check.pack.squads.report;
  if (too_soon || !check.expected.time_passes) {
    breach(check, Guarantee::report_age, "squad {} shares at {}, out of its turn", number_of(squad.id),
           in_seconds(now));
  }
  squad.shared_at = now;
}

/// Checks a squad's round of reports, once for each sighting that the round shares.
void judge_round(LineCheck& check, const SharedSighting& shared) {
  const std::vector<SharedSighting>& earlier = check.shared;
  if (!earlier.empty() && earlier.back().squad == shared.squad && earlier.back().seen.serial == shared.seen.serial) {
    return;
  }
  judge_interval(check, *shared.squad);
  for (const EnemyId id : shared.squad->members) {
    const KnownSighting* held = known_of(*find_enemy(check.world, id), shared.seen.player);
    if (held == nullptr || held->serial <= shared.seen.serial) continue;
    breach(check, Guarantee::report_age, "squad {} shares a sighting of player {}, but enemy {} holds a newer one",
           number_of(shared.squad->id), number_of(shared.seen.player), number_of(id));
  }
  check.shared.push_back(shared);
}

void judge_spread(LineCheck& check, const SharedSighting& shared, const LivingEnemy& enemy) {
  const KnownSighting* held = known_of(enemy, shared.seen.player);
  if (held != nullptr && held->serial >= shared.seen.serial) return;
  breach(check, Guarantee::report_age, "squad {} shares a sighting of player {}, but enemy {} is left without it",
         number_of(shared.squad->id), number_of(shared.seen.player), number_of(enemy.id));
}

void hear(LineCheck& check, LivingEnemy& listener, const KnownSighting& seen) {
  const World& world = check.world;
  KnownSighting& held = learn(world, listener, seen);
  reached(check, Situation::report_in_pursuit, world.now < held.pursuit_until);
  held.pursuit_in_doubt |= is_close(world.leeway, held.at, held.pursuit_until);
  if (held.at > held.pursuit_until || held.pursuit_in_doubt) start_pursuit(world, listener, held);
}

} // namespace

void expect(LineCheck& check, const input::Observe& observe) {
  World& world = check.world;
  ++world.observations;
  world.observed_at = world.now;
  for (const input::View& view : observe.enemies) {
    LivingEnemy* enemy = find_enemy(world, view.id);
    if (enemy == nullptr) continue;
    enemy->pos = view.pos.value_or(enemy->pos);
    if (view.island) enemy->island = view.island;
    enemy->unseen_allies = view.unseen_allies;
    enemy->watched = view.watched;
    if (enemy->observation != world.observations) enemy->sight.clear();
    enemy->observation = world.observations;
    for (const PlayerId id : view.sees) {
      const Player* player = living_player(world, id);
      if (player == nullptr) continue;
      std::erase_if(enemy->sight, [id](const InSight& old) { return old.player == id; });
      enemy->sight.push_back({id, std::ranges::count(view.clear_shot, id) > 0});
      const KnownSighting seen{
          id, enemy->id, player->life, player->pos, world.now, ++world.sightings, player->force.value_or(1)};
      KnownSighting& held = learn(world, *enemy, seen);
      held.pursuit_in_doubt = false;
      start_pursuit(world, *enemy, held);
    }
  }
}

void judge(LineCheck& check, const event::Report& report) {
  World& world = check.world;
  const Int sender = number_of(report.from);
  const Int player = number_of(report.player);
  LivingEnemy* from = find_enemy(world, report.from);
  LivingEnemy* to = find_enemy(world, report.to);
  const Channels channels = from != nullptr && to != nullptr ? channels_between(world, *from, *to) : Channels{};
  if (channels.count == 0) {
    breach(check, Guarantee::report_age, "enemy {} reports to enemy {}, but no squad or tie leads there", sender,
           number_of(report.to));
    return;
  }
  const KnownSighting* held = known_of(*from, report.player);
  if (held == nullptr || !matches(world.leeway, report, *held)) {
    breach(check, Guarantee::report_age, "enemy {} reports player {} as seen at {}, but holds no such sighting", sender,
           player, in_seconds(report.seen_at));
    return;
  }
  KnownSighting seen = *held;
  if (!remembered(world, seen) && !at_edge(world, seen.at + check.pack.squads.memory)) {
    breach(check, Guarantee::report_age, "enemy {} reports a sighting that is {} old, past the memory of {}", sender,
           in_seconds(world.now - seen.at), in_seconds(check.pack.squads.memory));
  }
  if (const KnownSighting* own = known_of(*to, report.player); own != nullptr && own->serial >= seen.serial) {
    breach(check, Guarantee::report_age, "enemy {} is told of player {}, but holds as new a sighting already",
           number_of(report.to), player);
  }
  // If two elites have several squads in common, the event does not say which squad's round this is.
  if (channels.count == 1) judge_round(check, {channels.last, seen});
  reached(check, Situation::report);
  reached(check, Situation::report_loop, to->has_reported);
  reached(check, Situation::report_outlives_observer, !rank_of(world, seen.observer));
  reached(check, Situation::report_to_guest, to->squad != channels.last);
  reached(check, Situation::report_from_guest, from->squad != channels.last);
  reached(check, Situation::report_chain, seen.through_guest && from->squad != to->squad);

  from->has_reported = true;
  seen.through_guest = seen.through_guest || from->squad != to->squad;
  hear(check, *to, seen);
}

void lose_sight_of(World& world, PlayerId player) {
  for (std::deque<LivingEnemy>* enemies : {&world.ordinary, &world.family}) {
    for (LivingEnemy& enemy : *enemies) {
      if (own_sight(world, enemy, player) == nullptr) continue;
      std::erase_if(enemy.sight, [player](const InSight& sight) { return sight.player == player; });
      for (KnownSighting& seen : enemy.known) {
        if (seen.player == player) seen.pursuit_until = world.now;
      }
    }
  }
}

void finish_reports(LineCheck& check) {
  const World& world = check.world;
  for (const SharedSighting& shared : check.shared) {
    for (const EnemyId id : shared.squad->members) judge_spread(check, shared, *find_enemy(world, id));
    for (const EnemyId id : shared.squad->guests) {
      const LivingEnemy& guest = *find_enemy(world, id);
      const bool came_in_time = std::ranges::find(guest.ties, shared.squad, &GuestTie::squad)->since < world.now;
      if (came_in_time) judge_spread(check, shared, guest);
    }
  }
}

} // namespace muster::properties
