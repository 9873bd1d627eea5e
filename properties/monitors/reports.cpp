// Sightings and reports: a report is its squad's newest real sighting, unchanged and still remembered.
#include "hearing.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool remembered(const World& world, const Seen& seen) { return world.now - seen.at <= world.pack->squads.memory; }

/// Gives the new entry. A pursuit is kept in mind for as long as a report from its time could still come.
Seen& learn(const World& world, Body& body, Seen seen) {
  const Seen* before = known_of(body, seen.player);
  seen.pursuit_until = before != nullptr ? before->pursuit_until : Millis{-1};
  std::erase_if(body.known, [&](const Seen& old) {
    const bool is_past = world.now - std::max(old.at, old.pursuit_until) > world.pack->squads.memory;
    return old.player == seen.player || (is_past && own_sight(world, body, old.player) == nullptr);
  });
  return body.known.emplace_back(seen);
}

void start_pursuit(const World& world, const Body& body, Seen& seen) {
  seen.pursuit_until = seen.at + std::min(role_of(world, body).pursuit, world.pack->squads.memory);
}

/// The squads in whose round one could tell the other. A guest listens, and tells only if its role reports back.
struct Channels {
  std::shared_ptr<Squad> last;
  Int count = 0;
};

Channels channels_between(const World& world, const Body& from, const Body& to) {
  Channels channels;
  const auto consider = [&](const std::shared_ptr<Squad>& squad) {
    if (to.squad == squad || std::ranges::count(to.ties, squad, &Membership::pack) > 0) {
      channels = {squad, channels.count + 1};
    }
  };
  consider(from.squad);
  const std::optional<Cooperation>& rules = role_of(world, from).cooperate;
  if (!rules || !rules->reports_back) return channels;
  for (const Membership& tie : from.ties) consider(tie.pack);
  return channels;
}

bool tells_of(const event::Report& report, const Seen& seen) {
  return report.observer == seen.observer && report.life == seen.life && report.pos == seen.pos &&
         report.seen_at == seen.at && report.force.value_or(1) == seen.force;
}

void judge_interval(Hearing& hearing, Squad& squad) {
  const Millis now = hearing.world.now;
  const bool too_soon =
      squad.shared_at && *squad.shared_at != now && now - *squad.shared_at < hearing.pack.squads.report;
  if (too_soon || !hearing.due.time_passes) {
    breach(hearing, Guarantee::report_age, "squad {} shares at {}, out of its turn", number_of(squad.id),
           in_seconds(now));
  }
  squad.shared_at = now;
}

/// At the first report of a sighting in a round.
void judge_round(Hearing& hearing, const Shared& shared) {
  const std::vector<Shared>& earlier = hearing.shared;
  if (!earlier.empty() && earlier.back().squad == shared.squad && earlier.back().seen.serial == shared.seen.serial) {
    return;
  }
  judge_interval(hearing, *shared.squad);
  for (const EnemyId id : shared.squad->members) {
    const Seen* held = known_of(*find_body(hearing.world, id), shared.seen.player);
    if (held == nullptr || held->serial <= shared.seen.serial) continue;
    breach(hearing, Guarantee::report_age, "squad {} shares a sighting of player {}, but enemy {} holds a newer one",
           number_of(shared.squad->id), number_of(shared.seen.player), number_of(id));
  }
  hearing.shared.push_back(shared);
}

void judge_spread(Hearing& hearing, const Shared& shared, const Body& body) {
  const Seen* held = known_of(body, shared.seen.player);
  if (held != nullptr && held->serial >= shared.seen.serial) return;
  breach(hearing, Guarantee::report_age, "squad {} shares a sighting of player {}, but enemy {} is left without it",
         number_of(shared.squad->id), number_of(shared.seen.player), number_of(body.id));
}

void hear(Hearing& hearing, Body& listener, const Seen& seen) {
  const World& world = hearing.world;
  Seen& held = learn(world, listener, seen);
  reached(hearing, Situation::report_in_pursuit, world.now < held.pursuit_until);
  if (held.at > held.pursuit_until) start_pursuit(world, listener, held);
}

} // namespace

void expect(Hearing& hearing, const input::Observe& observe) {
  World& world = hearing.world;
  ++world.observations;
  world.observed_at = world.now;
  for (const input::View& view : observe.enemies) {
    Body* body = find_body(world, view.id);
    if (body == nullptr) continue;
    body->pos = view.pos.value_or(body->pos);
    if (view.island) body->island = view.island;
    body->unseen_allies = view.unseen_allies;
    body->watched = view.watched;
    if (body->observation != world.observations) body->sight.clear();
    body->observation = world.observations;
    for (const PlayerId id : view.sees) {
      const Player* player = living_player(world, id);
      if (player == nullptr) continue;
      const bool clear = std::find(view.clear_shot.begin(), view.clear_shot.end(), id) != view.clear_shot.end();
      std::erase_if(body->sight, [id](const InSight& old) { return old.player == id; });
      body->sight.push_back({id, clear});
      const Seen seen{id, body->id, player->life, player->pos, world.now, ++world.sightings, player->force.value_or(1)};
      start_pursuit(world, *body, learn(world, *body, seen));
    }
  }
}

void judge(Hearing& hearing, const event::Report& report) {
  World& world = hearing.world;
  const Int sender = number_of(report.from);
  const Int player = number_of(report.player);
  Body* from = find_body(world, report.from);
  Body* to = find_body(world, report.to);
  const Channels channels = from != nullptr && to != nullptr ? channels_between(world, *from, *to) : Channels{};
  if (channels.count == 0) {
    breach(hearing, Guarantee::report_age, "enemy {} reports to enemy {}, but no squad or tie leads there", sender,
           number_of(report.to));
    return;
  }
  const Seen* held = known_of(*from, report.player);
  if (held == nullptr || !tells_of(report, *held)) {
    breach(hearing, Guarantee::report_age, "enemy {} reports player {} as seen at {}, but holds no such sighting",
           sender, player, in_seconds(report.seen_at));
    return;
  }
  Seen seen = *held;
  if (!remembered(world, seen)) {
    breach(hearing, Guarantee::report_age, "enemy {} reports a sighting that is {} old, past the memory of {}", sender,
           in_seconds(world.now - seen.at), in_seconds(hearing.pack.squads.memory));
  }
  if (const Seen* own = known_of(*to, report.player); own != nullptr && own->serial >= seen.serial) {
    breach(hearing, Guarantee::report_age, "enemy {} is told of player {}, but holds as new a sighting already",
           number_of(report.to), player);
  }
  // Between two elites with several squads in common, the event does not say whose round it is.
  if (channels.count == 1) judge_round(hearing, {channels.last, seen});
  reached(hearing, Situation::report);
  reached(hearing, Situation::report_loop, to->has_reported);
  reached(hearing, Situation::report_outlives_observer, !rank_of(world, seen.observer));
  reached(hearing, Situation::report_to_guest, to->squad != channels.last);
  reached(hearing, Situation::report_from_guest, from->squad != channels.last);
  reached(hearing, Situation::report_chain, seen.through_guest && from->squad != to->squad);

  from->has_reported = true;
  seen.through_guest = seen.through_guest || from->squad != to->squad;
  hear(hearing, *to, seen);
}

void lose_sight_of(World& world, PlayerId player) {
  for (std::deque<Body>* bodies : {&world.ordinary, &world.family}) {
    for (Body& body : *bodies) {
      if (own_sight(world, body, player) == nullptr) continue;
      std::erase_if(body.sight, [player](const InSight& sight) { return sight.player == player; });
      for (Seen& seen : body.known) {
        if (seen.player == player) seen.pursuit_until = world.now;
      }
    }
  }
}

void close_reports(Hearing& hearing) {
  const World& world = hearing.world;
  for (const Shared& shared : hearing.shared) {
    for (const EnemyId id : shared.squad->members) judge_spread(hearing, shared, *find_body(world, id));
    for (const EnemyId id : shared.squad->guests) {
      const Body& guest = *find_body(world, id);
      const bool came_in_time = std::ranges::find(guest.ties, shared.squad, &Membership::pack)->since < world.now;
      if (came_in_time) judge_spread(hearing, shared, guest);
    }
  }
}

} // namespace muster::properties
