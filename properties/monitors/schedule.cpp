// Time: each director's opportunities are neither early nor missed.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool running(const World& world, const Director& director) { return director.profile && anyone_lives(world); }

/// The wait is drawn from `wait`, or is `rolled`.
void begin_wait(LineCheck& check, Director& director, Range<Millis> wait, std::optional<Millis> rolled) {
  const World& world = check.world;
  const Profile& profile = active_profile(world, director);
  if (rolled && wait.contains(*rolled)) {
    wait = {*rolled, *rolled};
  } else if (rolled) {
    breach(check, Guarantee::stale_inputs, "a roll of {} is accepted for a cadence of {} to {}", in_seconds(*rolled),
           in_seconds(wait.min), in_seconds(wait.max));
  }
  concede_cadence(check, director, wait);
  wait = {wait_for(profile, wait.min, world.meters.actual), wait_for(profile, wait.max, world.meters.actual)};
  Interval& interval = director.interval;
  interval = {.due = {world.now + wait.min, world.now + wait.max},
              .after_boss_entry = input_is<input::BossEntered>(check)};
  if (const std::optional<Millis> end = held_until(world); end > interval.due.min) {
    interval = {.due = {*end, std::max(*end, interval.due.max)}, .after_boss_entry = true};
    reached(check, Situation::defeat_in_entry_window, world.family.empty());
  }
}

Guarantee blame_for_earliness(const Interval& interval) {
  if (interval.after_boss_entry) return Guarantee::boss_no_burst;
  return interval.kill || interval.after_no_room ? Guarantee::earned_space : Guarantee::no_catch_up;
}

/// Compares the new party with the world's, so it must be called before the world's is replaced.
void note_moves(LineCheck& check, const input::Party& party) {
  World& world = check.world;
  for (const Player& before : world.party) {
    if (!before.alive) continue;
    const auto after = std::ranges::find(party.players, before.id, &Player::id);
    if (after == party.players.end() || !after->alive || after->life != before.life) {
      lose_sight_of(world, before.id);
    } else if (alive(world) > 0 && after->pos != before.pos) {
      reached(check, Situation::move_in_region,
              region_around(check.pack, after->pos) == region_around(check.pack, before.pos));
    }
  }
}

void expect_phase(LineCheck& check) {
  const World& world = check.world;
  concede_phase(check);
  std::optional<ProfileId> next = due_successor(world, world.meters.actual);
  if (turns_about_now(check.world, [&] { return due_successor(world, world.meters.actual); })) {
    next.reset(); // the game decides, among the successors
    for (const Successor& one : active_profile(world, world.lead()).next) {
      const auto is_it = [&](const event::ProfileStarted& started) { return started.profile == one.profile; };
      if (line_has<event::ProfileStarted>(check, is_it)) next = one.profile;
    }
  }
  if (!next) return;
  expect_profile(check, next, CancelReason::phase_change);
  reached(check, Situation::phase_change);
  reached(check, Situation::pending_at_phase, !world.queue.empty());
}

void judge_timing(LineCheck& check, const Director& director) {
  const World& world = check.world;
  const Interval& interval = director.interval;
  const auto subject = [&] {
    return fmt::format("an opportunity{} comes at {}", of_director(director.id), in_seconds(world.now));
  };
  if (!anyone_lives(world)) {
    breach(check, Guarantee::no_adaptation, "{} while no player lives", subject());
  } else if (world.now + world.leeway.time < interval.due.min) {
    breach(check, blame_for_earliness(interval), "{}, but none is due before {}", subject(),
           in_seconds(interval.due.min));
  } else if (!check.expected.time_passes) {
    breach(check, blame_for_earliness(interval), "{} while no time passes", subject());
  } else if (!check.expected.served.empty() && check.expected.served.back() > director.id) {
    breach(check, Guarantee::progress, "{}, after that of a later director", subject());
  }
}

void count_opportunity(LineCheck& check, const Director& director) {
  const World& world = check.world;
  const Profile& profile = active_profile(world, director);
  const Terms terms = terms_of(world, director);
  reached(check, Situation::opportunity);
  reached(check, Situation::opportunity_after_kill, director.interval.kill);
  reached(check, Situation::hitch, world.now >= director.interval.due.max + terms.cadence.max);
  reached(check, Situation::player_down, !std::ranges::all_of(world.party, &Player::alive));
  reached(check, Situation::side_opportunity, number_of(director.id) % ids_per_encounter != 0);
  reached(check, Situation::overridden, terms != Terms{profile.cadence, profile.limit, profile.group_size});
}

} // namespace

void begin_interval(LineCheck& check, Director& director) {
  begin_wait(check, director, terms_of(check.world, director).cadence, rolls_for(check, director.id).cadence);
}

void wait_after_purchase(LineCheck& check, Director& director) {
  begin_wait(check, director, active_profile(check.world, director).after_purchase.value(),
             rolls_for(check, director.id).after_purchase);
  reached(check, Situation::wait_after_purchase);
}

void expect(LineCheck& check, const input::Party& party) {
  World& world = check.world;
  const bool was_wiped = !anyone_lives(world);
  note_moves(check, party);
  renew_recipients(world, std::exchange(world.party, party.players));
  const auto has_left = [&](const auto& row) { return std::ranges::count(world.party, row.first, &Player::id) == 0; };
  std::erase_if(world.passed_over, has_left);
  for (const PendingMember& member : world.queue) member.squad->area.reset();

  if (!anyone_lives(world)) check.expected.cancel_all = CancelReason::wipe;
  for (Director& director : world.directors) {
    if (was_wiped && running(world, director)) begin_interval(check, director);
  }
}

void expect(LineCheck& check, const input::Advance& advance) {
  if (advance.ms == Millis{0}) return;
  World& world = check.world;
  check.expected.time_passes = true;
  for (Director& director : world.directors) {
    if (running(world, director)) earn(check, director, world.now + advance.ms);
  }
  if (world.stage && anyone_lives(world)) {
    drift_meters(check, world.now + advance.ms);
  } else {
    world.drift_ahead = {};
  }
  world.now += advance.ms;
  if (running(world, world.lead())) expect_phase(check);
  if (world.stage && anyone_lives(world)) expect_encounters(check);
  concede_skill(check);
}

Director* judge_opportunity(LineCheck& check, DirectorId id, ProfileId profile) {
  Director* director = find_director(check.world, id);
  const std::optional<ProfileId> active = director == nullptr ? std::nullopt : director->profile;
  if (active != profile) {
    breach(check, Guarantee::no_adaptation, "an opportunity{} comes from another profile, with {} active",
           of_director(id), active ? fmt::format("profile `{}`", check.pack.profiles[*active].name) : "no profile");
  }
  if (!active) return nullptr;

  judge_timing(check, *director);
  judge_overdue(check);
  concede_offers(check, *director);
  count_opportunity(check, *director);
  check.expected.served.push_back(id);
  begin_interval(check, *director);
  return director;
}

void finish_schedule(LineCheck& check) {
  World& world = check.world;
  for (Director& director : world.directors) {
    Millis& due_by = director.interval.due.max;
    if (!check.expected.time_passes || world.now < due_by || at_edge(world, due_by) || !running(world, director))
      continue;
    breach(check, Guarantee::progress, "no opportunity{} has come by {}, though one was due by {}",
           of_director(director.id), in_seconds(world.now), in_seconds(due_by));
    due_by = world.now + terms_of(world, director).cadence.max;
  }
  if (!same_time(world.leeway, check.line.totals.t, world.now)) {
    breach(check, Guarantee::no_catch_up, "the clock reads {} where the advances come to {}",
           in_seconds(check.line.totals.t), in_seconds(world.now));
    world.now = std::clamp(check.line.totals.t, Millis{0}, limits::run_time);
  }
}

} // namespace muster::properties
