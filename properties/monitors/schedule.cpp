// Time: which profile runs, and opportunities that are neither early nor missed.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool running(const World& world) { return world.profile && anyone_lives(world); }

std::string profile_name(const Pack& pack, std::optional<ProfileId> profile) {
  return profile ? fmt::format("profile `{}`", pack.profiles[*profile].name) : "no profile";
}

void begin_interval(LineCheck& check) {
  World& world = check.world;
  const Profile& profile = active_profile(world);
  Range<Millis> wait = profile.cadence;
  const std::optional<Rolls>& rolls = check.line.in.rolls;
  if (rolls && rolls->cadence && wait.contains(*rolls->cadence)) {
    wait = {*rolls->cadence, *rolls->cadence};
  } else if (rolls && rolls->cadence) {
    breach(check, Guarantee::stale_inputs, "a roll of {} is accepted for a cadence of {} to {}",
           in_seconds(*rolls->cadence), in_seconds(wait.min), in_seconds(wait.max));
  }
  concede_cadence(check, wait);
  wait = {wait_for(profile, wait.min, world.meters.actual), wait_for(profile, wait.max, world.meters.actual)};
  world.interval = {.due = {world.now + wait.min, world.now + wait.max},
                    .after_boss_entry = input_is<input::BossEntered>(check)};
  if (const std::optional<Millis> end = held_until(world); end > world.interval.due.min) {
    world.interval = {.due = {*end, std::max(*end, world.interval.due.max)}, .after_boss_entry = true};
    reached(check, Situation::defeat_in_entry_window);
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
  const std::optional<ProfileId> next = due_successor(world, world.meters.actual);
  if (!next) return;
  expect_profile(check, next, CancelReason::phase_change);
  reached(check, Situation::phase_change);
  reached(check, Situation::pending_at_phase, !world.queue.empty());
}

} // namespace

void expect_profile(LineCheck& check, std::optional<ProfileId> profile, CancelReason reason) {
  check.expected.profile_start = true;
  check.expected.profile = profile;
  check.expected.cancel_all = reason;
}

void expect(LineCheck& check, const input::Party& party) {
  World& world = check.world;
  const bool was_running = running(world);
  note_moves(check, party);
  renew_recipients(world, std::exchange(world.party, party.players));
  const auto has_left = [&](const auto& row) { return std::ranges::count(world.party, row.first, &Player::id) == 0; };
  std::erase_if(world.passed_over, has_left);
  for (const PendingMember& member : world.queue) member.squad->area.reset();

  if (!anyone_lives(world)) check.expected.cancel_all = CancelReason::wipe;
  if (running(world) && !was_running) begin_interval(check);
}

void expect(LineCheck& check, const input::Advance& advance) {
  if (advance.ms == Millis{0}) return;
  World& world = check.world;
  check.expected.time_passes = true;
  if (running(world)) earn(check, world.now + advance.ms);
  if (world.stage && anyone_lives(world)) drift_meters(world, world.now + advance.ms);
  world.now += advance.ms;
  if (running(world)) expect_phase(check);
  concede_skill(check);
}

void judge(LineCheck& check, const event::ProfileStarted& started) {
  World& world = check.world;
  const Guarantee guarantee = blame(check, Guarantee::no_adaptation);
  if (started.profile && index_of(*started.profile) >= check.pack.profiles.size()) {
    breach(check, guarantee, "a profile starts that the pack does not have");
    return;
  }
  if (!check.expected.profile_start || check.expected.profile != started.profile) {
    breach(check, guarantee, "{} starts without cause", profile_name(check.pack, started.profile));
  }
  check.expected.profile_start = false;
  world.profile = started.profile;
  world.profile_started_at = world.now;
  if (world.profile) {
    for (const MeterId meter : active_profile(world).resets) restart_meter(world, meter);
  }
  world.bank = world.profile ? active_profile(world).start_credits : Credits{};
  world.saving.reset();
  world.interval = {};
  if (!check.pack.population.keep_waits) world.passed_over.clear();
  if (running(world)) begin_interval(check);
}

bool judge_opportunity(LineCheck& check, ProfileId profile) {
  World& world = check.world;
  if (world.profile != profile) {
    breach(check, Guarantee::no_adaptation, "an opportunity comes from another profile, with {} active",
           profile_name(check.pack, world.profile));
  }
  if (!world.profile) return false;

  const Interval& interval = world.interval;
  if (!anyone_lives(world)) {
    breach(check, Guarantee::no_adaptation, "an opportunity comes at {} while no player lives", in_seconds(world.now));
  } else if (world.now < interval.due.min) {
    breach(check, blame_for_earliness(interval), "an opportunity comes at {}, but none is due before {}",
           in_seconds(world.now), in_seconds(interval.due.min));
  } else if (!check.expected.time_passes) {
    breach(check, blame_for_earliness(interval), "an opportunity comes at {} while no time passes",
           in_seconds(world.now));
  }
  judge_overdue(check);
  concede_offers(check);

  reached(check, Situation::opportunity);
  reached(check, Situation::opportunity_after_kill, interval.kill);
  reached(check, Situation::hitch, world.now >= interval.due.max + active_profile(world).cadence.max);
  reached(check, Situation::player_down, !std::ranges::all_of(world.party, &Player::alive));
  begin_interval(check);
  return true;
}

void finish_schedule(LineCheck& check) {
  World& world = check.world;
  if (check.expected.profile_start) {
    breach(check, blame(check, Guarantee::no_adaptation), "{} should start, and does not",
           profile_name(check.pack, check.expected.profile));
  }
  if (check.expected.time_passes && running(world) && world.now >= world.interval.due.max) {
    breach(check, Guarantee::progress, "no opportunity has come by {}, though one was due by {}", in_seconds(world.now),
           in_seconds(world.interval.due.max));
    world.interval.due.max = world.now + active_profile(world).cadence.max;
  }
  if (check.line.totals.t != world.now) {
    breach(check, Guarantee::no_catch_up, "the clock reads {} where the advances come to {}",
           in_seconds(check.line.totals.t), in_seconds(world.now));
    world.now = std::clamp(check.line.totals.t, Millis{0}, limits::run_time);
  }
}

} // namespace muster::properties
