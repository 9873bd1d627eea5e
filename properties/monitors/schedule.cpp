// Time: which profile runs, and opportunities that are neither early nor missed.
#include "hearing.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool running(const World& world) { return world.profile && anyone_lives(world); }

std::string profile_name(const Pack& pack, std::optional<ProfileId> profile) {
  return profile ? fmt::format("profile `{}`", pack.profiles[*profile].name) : "no profile";
}

void begin_interval(Hearing& hearing) {
  World& world = hearing.world;
  const Profile& profile = active_profile(world);
  Range<Millis> wait = profile.cadence;
  const std::optional<Rolls>& rolls = hearing.line.in.rolls;
  if (rolls && rolls->cadence && wait.contains(*rolls->cadence)) {
    wait = {*rolls->cadence, *rolls->cadence};
  } else if (rolls && rolls->cadence) {
    breach(hearing, Guarantee::stale_inputs, "a roll of {} is accepted for a cadence of {} to {}",
           in_seconds(*rolls->cadence), in_seconds(wait.min), in_seconds(wait.max));
  }
  weigh_cadence(hearing, wait);
  wait = {wait_for(profile, wait.min, world.meters.real), wait_for(profile, wait.max, world.meters.real)};
  world.interval = {.due = {world.now + wait.min, world.now + wait.max},
                    .after_boss_entry = input_is<input::BossEntered>(hearing)};
}

Guarantee blame_for_haste(const Interval& interval) {
  if (interval.after_boss_entry) return Guarantee::boss_no_burst;
  return interval.kill || interval.after_no_room ? Guarantee::earned_space : Guarantee::no_catch_up;
}

/// Before the party changes.
void note_moves(Hearing& hearing, const input::Party& party) {
  World& world = hearing.world;
  for (const Connected& one : world.party) {
    const Player& before = one.player;
    if (!before.alive) continue;
    const auto after = std::ranges::find(party.players, before.id, &Player::id);
    if (after == party.players.end() || !after->alive || after->life != before.life) {
      lose_sight_of(world, before.id);
    } else if (alive(world) > 0 && after->pos != before.pos) {
      reached(hearing, Situation::move_in_region,
              region_around(hearing.pack, after->pos) == region_around(hearing.pack, before.pos));
    }
  }
}

void expect_phase(Hearing& hearing) {
  const World& world = hearing.world;
  weigh_phase(hearing);
  const std::optional<ProfileId> next = due_successor(world, world.meters.real);
  if (!next) return;
  hearing.due.profile_start = true;
  hearing.due.profile = next;
  hearing.due.cancel_all = CancelReason::phase_change;
  reached(hearing, Situation::phase_change);
  reached(hearing, Situation::pending_at_phase, !world.queue.empty());
}

} // namespace

void expect(Hearing& hearing, const input::Party& party) {
  World& world = hearing.world;
  const bool was_running = running(world);
  note_moves(hearing, party);
  std::vector<Connected> next;
  next.reserve(party.players.size());
  for (const Player& player : party.players) {
    const auto before = std::find_if(world.party.begin(), world.party.end(),
                                     [&](const Connected& one) { return one.player.id == player.id; });
    next.push_back({player, before == world.party.end() ? 0 : before->passed_over});
  }
  world.party = std::move(next);
  for (const Unborn& member : world.queue) member.squad->area.reset();

  if (!anyone_lives(world)) hearing.due.cancel_all = CancelReason::wipe;
  if (running(world) && !was_running) begin_interval(hearing);
}

void expect(Hearing& hearing, const input::Advance& advance) {
  if (advance.ms == Millis{0}) return;
  World& world = hearing.world;
  hearing.due.time_passes = true;
  if (running(world)) earn(hearing, world.now + advance.ms);
  if (world.stage && anyone_lives(world)) drift_meters(world, world.now + advance.ms);
  world.now += advance.ms;
  if (running(world)) expect_phase(hearing);
  weigh_skill(hearing);
}

void judge(Hearing& hearing, const event::ProfileStarted& started) {
  World& world = hearing.world;
  const Guarantee guarantee = blame(hearing, Guarantee::no_adaptation);
  if (started.profile && index_of(*started.profile) >= hearing.pack.profiles.size()) {
    breach(hearing, guarantee, "a profile starts that the pack does not have");
    return;
  }
  if (!hearing.due.profile_start || hearing.due.profile != started.profile) {
    breach(hearing, guarantee, "{} starts without cause", profile_name(hearing.pack, started.profile));
  }
  hearing.due.profile_start = false;
  world.profile = started.profile;
  world.profile_started_at = world.now;
  if (world.profile) {
    for (const MeterId meter : active_profile(world).resets) restart_meter(world, meter);
  }
  world.bank = world.profile ? active_profile(world).start_credits : Credits{};
  world.saving.reset();
  world.interval = {};
  for (Connected& one : world.party) one.passed_over = 0;
  if (running(world)) begin_interval(hearing);
}

bool judge_opportunity(Hearing& hearing, ProfileId profile) {
  World& world = hearing.world;
  if (world.profile != profile) {
    breach(hearing, Guarantee::no_adaptation, "an opportunity comes from another profile, with {} active",
           profile_name(hearing.pack, world.profile));
  }
  if (!world.profile) return false;

  const Interval& interval = world.interval;
  if (!anyone_lives(world)) {
    breach(hearing, Guarantee::no_adaptation, "an opportunity comes at {} while no player lives",
           in_seconds(world.now));
  } else if (world.now < interval.due.min) {
    breach(hearing, blame_for_haste(interval), "an opportunity comes at {}, but none is due before {}",
           in_seconds(world.now), in_seconds(interval.due.min));
  } else if (!hearing.due.time_passes) {
    breach(hearing, blame_for_haste(interval), "an opportunity comes at {} while no time passes",
           in_seconds(world.now));
  }
  judge_overdue(hearing);
  weigh_offers(hearing);

  reached(hearing, Situation::opportunity);
  reached(hearing, Situation::opportunity_after_kill, interval.kill);
  reached(hearing, Situation::hitch, world.now >= interval.due.max + active_profile(world).cadence.max);
  reached(hearing, Situation::player_down,
          std::any_of(world.party.begin(), world.party.end(), [](const Connected& one) { return !one.player.alive; }));
  begin_interval(hearing);
  return true;
}

void close_schedule(Hearing& hearing) {
  World& world = hearing.world;
  if (hearing.due.profile_start) {
    breach(hearing, blame(hearing, Guarantee::no_adaptation), "{} should start, and does not",
           profile_name(hearing.pack, hearing.due.profile));
  }
  if (hearing.due.time_passes && running(world) && world.now >= world.interval.due.max) {
    breach(hearing, Guarantee::progress, "no opportunity has come by {}, though one was due by {}",
           in_seconds(world.now), in_seconds(world.interval.due.max));
    world.interval.due.max = world.now + active_profile(world).cadence.max;
  }
  if (hearing.line.totals.t != world.now) {
    breach(hearing, Guarantee::no_catch_up, "the clock reads {} where the advances come to {}",
           in_seconds(hearing.line.totals.t), in_seconds(world.now));
    world.now = std::clamp(hearing.line.totals.t, Millis{0}, limits::run_time);
  }
}

} // namespace muster::properties
