// Sightings and reports: a report is its squad's newest real sighting, unchanged and still remembered.
#include "hearing.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool remembered(const World& world, const Seen& seen) { return world.now - seen.at <= world.pack->squads.memory; }

const Seen* known_of(const Body& body, PlayerId player) {
  const auto seen =
      std::find_if(body.known.begin(), body.known.end(), [player](const Seen& one) { return one.player == player; });
  return seen == body.known.end() ? nullptr : &*seen;
}

/// Forgetting keeps the list short while players come and go.
void learn(const World& world, Body& body, const Seen& seen) {
  std::erase_if(body.known, [&](const Seen& old) { return old.player == seen.player || !remembered(world, old); });
  body.known.push_back(seen);
}

bool tells_of(const event::Report& report, const Seen& seen) {
  return report.observer == seen.observer && report.life == seen.life && report.pos == seen.pos &&
         report.seen_at == seen.at;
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

void judge_spread(Hearing& hearing, const Body& body) {
  for (const Shared& shared : hearing.shared) {
    if (shared.squad != body.squad.get()) continue;
    const Seen* held = known_of(body, shared.seen.player);
    if (held != nullptr && held->serial == shared.seen.serial) continue;
    breach(hearing, Guarantee::report_age, "squad {} shares a sighting of player {}, but enemy {} is left with another",
           number_of(body.squad->id), number_of(shared.seen.player), number_of(body.id));
  }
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
    if (body->observation != world.observations) body->sight.clear();
    body->observation = world.observations;
    for (const PlayerId id : view.sees) {
      const Player* player = living_player(world, id);
      if (player == nullptr) continue;
      const bool clear = std::find(view.clear_shot.begin(), view.clear_shot.end(), id) != view.clear_shot.end();
      std::erase_if(body->sight, [id](const InSight& old) { return old.player == id; });
      body->sight.push_back({id, player->life, clear});
      learn(world, *body, {id, body->id, player->life, player->pos, world.now, ++world.sightings});
    }
  }
}

void judge(Hearing& hearing, const event::Report& report) {
  World& world = hearing.world;
  const Int sender = number_of(report.from);
  const Int player = number_of(report.player);
  Body* from = find_body(world, report.from);
  Body* to = find_body(world, report.to);
  if (from == nullptr || to == nullptr || from->squad != to->squad) {
    breach(hearing, Guarantee::report_age, "enemy {} reports to enemy {}, but they are not alive in one squad", sender,
           number_of(report.to));
    return;
  }
  const Seen* held = known_of(*from, report.player);
  if (held == nullptr || !tells_of(report, *held)) {
    breach(hearing, Guarantee::report_age, "enemy {} reports player {} as seen at {}, but holds no such sighting",
           sender, player, in_seconds(report.seen_at));
    return;
  }
  const Seen seen = *held;
  if (!remembered(world, seen)) {
    breach(hearing, Guarantee::report_age, "enemy {} reports a sighting that is {} old, past the memory of {}", sender,
           in_seconds(world.now - seen.at), in_seconds(hearing.pack.squads.memory));
  }
  if (const Seen* own = known_of(*to, report.player); own != nullptr && own->serial >= seen.serial) {
    breach(hearing, Guarantee::report_age, "enemy {} is told of player {}, but holds as new a sighting already",
           number_of(report.to), player);
  }
  judge_interval(hearing, *from->squad);
  reached(hearing, Situation::report);
  reached(hearing, Situation::report_loop, to->has_reported);
  reached(hearing, Situation::report_outlives_observer, !rank_of(world, seen.observer));

  from->has_reported = true;
  learn(world, *to, seen);
  if (hearing.shared.empty() || hearing.shared.back().seen.serial != seen.serial) {
    hearing.shared.push_back({from->squad.get(), seen});
  }
}

void close_reports(Hearing& hearing) {
  if (hearing.shared.empty()) return;
  for (const Body& body : hearing.world.ordinary) judge_spread(hearing, body);
  for (const Body& body : hearing.world.family) judge_spread(hearing, body);
}

} // namespace muster::properties
