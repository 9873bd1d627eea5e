// Which directors run: the lead's profiles, side directors and encounters start and stop exactly when they should.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

std::string profile_name(const Pack& pack, std::optional<ProfileId> profile) {
  return profile ? fmt::format("profile `{}`", pack.profiles[*profile].name) : "no profile";
}

void expect_stops(LineCheck& check, auto stops) {
  for (const Director& director : check.world.directors) {
    const bool is_listed = std::ranges::count(check.expected.stops, director.id) > 0;
    if (director.id != lead_director && !is_listed && stops(director.id)) check.expected.stops.push_back(director.id);
  }
}

void expect_side_directors(LineCheck& check, DirectorId owner, ProfileId profile) {
  Int id = number_of(owner);
  for (const ProfileId side : check.pack.profiles[profile].alongside) {
    check.expected.starts.push_back({DirectorId{++id}, side});
  }
}

void apply_resets(const Pack& pack, Meters& meters, ProfileId profile) {
  for (const MeterId meter : pack.profiles[profile].resets) restart_meter(pack, meters, meter);
}

void apply_resets_with_sides(const Pack& pack, Meters& meters, ProfileId profile) {
  apply_resets(pack, meters, profile);
  for (const ProfileId side : pack.profiles[profile].alongside) apply_resets(pack, meters, side);
}

void start(LineCheck& check, Director& director, std::optional<ProfileId> profile) {
  World& world = check.world;
  director = {director.id, profile, world.now};
  if (!profile) return;
  apply_resets(check.pack, world.meters, *profile);
  director.bank = active_profile(world, director).start_credits;
  if (anyone_lives(world)) begin_interval(check, director);
}

/// Whether some pack could give a director other than the lead that id. It bounds what a bad trace can start.
bool is_possible_id(DirectorId id) {
  return id > lead_director && number_of(id) < (limits::encounters + 1) * ids_per_encounter;
}

} // namespace

void expect_profile(LineCheck& check, std::optional<ProfileId> profile, CancelReason reason) {
  check.expected.profile_start = true;
  check.expected.profile = profile;
  check.expected.cancel_all = reason;
  expect_stops(check, [](DirectorId id) { return !encounter_of(id); });
  if (profile) expect_side_directors(check, lead_director, *profile);
}

void expect_all_to_stop(LineCheck& check) {
  expect_stops(check, [](DirectorId /*id*/) { return true; });
}

void expect_encounters(LineCheck& check) {
  World& world = check.world;
  const std::vector<Encounter>& encounters = check.pack.stages[world.stage.value()].encounters;
  if (encounters.empty()) return;
  // Each encounter reads the meters as they will be after the starts that come before it in this line.
  Meters meters = world.meters;
  if (check.expected.profile) apply_resets_with_sides(check.pack, meters, *check.expected.profile);
  const bool may_start = world.family.empty() && !held_until(world);
  for (std::size_t index = 0; index < encounters.size(); ++index) {
    const Encounter& encounter = encounters[index];
    const DirectorId id = encounter_director(index);
    const Director* running = find_director(world, id);
    const auto is_of_it = [id](const auto& event) { return event.director == id; };
    const auto is_over = [&] {
      return running != nullptr && encounter.lasts && running->started_at + *encounter.lasts <= world.now;
    };
    if (turns_about_now(world, is_over) ? line_has<event::DirectorStopped>(check, is_of_it) : is_over()) {
      expect_stops(check, [index](DirectorId other) { return encounter_of(other) == index; });
    }
    if (world.encounter_started[index] || !may_start) continue;
    concede_encounter(check, encounter, meters);
    const auto starts = [&] { return is_due(world, encounter, meters.actual); };
    if (!(turns_about_now(world, starts) ? line_has<event::DirectorStarted>(check, is_of_it) : starts())) continue;
    world.encounter_started[index] = true;
    check.expected.starts.push_back({id, encounter.profile});
    expect_side_directors(check, id, encounter.profile);
    apply_resets_with_sides(check.pack, meters, encounter.profile);
  }
}

void judge(LineCheck& check, const event::ProfileStarted& started) {
  const Guarantee guarantee = blame(check, Guarantee::no_adaptation);
  if (started.profile && index_of(*started.profile) >= check.pack.profiles.size()) {
    breach(check, guarantee, "a profile starts that the pack does not have");
    return;
  }
  if (!check.expected.profile_start || check.expected.profile != started.profile) {
    breach(check, guarantee, "{} starts without cause", profile_name(check.pack, started.profile));
  }
  check.expected.profile_start = false;
  if (!check.pack.population.keep_waits) check.world.passed_over.clear();
  start(check, check.world.lead(), started.profile);
}

void judge(LineCheck& check, const event::DirectorStarted& started) {
  World& world = check.world;
  const bool in_fight = !world.family.empty() || held_until(world);
  const Guarantee guarantee = blame(check, in_fight ? Guarantee::boss_no_burst : Guarantee::no_adaptation);
  if (!is_possible_id(started.director) || index_of(started.profile) >= check.pack.profiles.size()) {
    breach(check, guarantee, "a director starts that the pack does not have");
    return;
  }
  if (std::erase(check.expected.starts, started) == 0) {
    breach(check, guarantee, "director {} starts {} without cause", number_of(started.director),
           profile_name(check.pack, started.profile));
  }
  auto place = std::ranges::lower_bound(world.directors, started.director, std::less{}, &Director::id);
  if (place == world.directors.end() || place->id != started.director) {
    place = world.directors.insert(place, Director{started.director});
  }
  start(check, *place, started.profile);
  reached(check, Situation::encounter_start, encounter_of(started.director).has_value());
}

void judge(LineCheck& check, const event::DirectorStopped& stopped) {
  World& world = check.world;
  const DirectorId id = stopped.director;
  const Director* director = id == lead_director ? nullptr : find_director(world, id);
  if (std::erase(check.expected.stops, id) == 0 || director == nullptr || director->profile != stopped.profile) {
    breach(check, blame(check, Guarantee::no_adaptation), "director {} stops without cause", number_of(id));
  }
  if (director == nullptr) return;
  if (std::ranges::any_of(world.queue, [id](const PendingMember& member) { return member.squad->director == id; })) {
    breach(check, blame(check, Guarantee::no_kill_refund), "director {} stops with members still pending",
           number_of(id));
  }
  std::erase_if(world.directors, [id](const Director& one) { return one.id == id; });
}

void finish_directors(LineCheck& check) {
  const Expected& expected = check.expected;
  const Guarantee guarantee = blame(check, Guarantee::no_adaptation);
  if (expected.profile_start) {
    breach(check, guarantee, "{} should start, and does not", profile_name(check.pack, expected.profile));
  }
  for (const DirectorId id : expected.stops) {
    breach(check, guarantee, "director {} should stop, and does not", number_of(id));
  }
  for (const event::DirectorStarted& missed : expected.starts) {
    breach(check, guarantee, "director {} should start {}, and does not", number_of(missed.director),
           profile_name(check.pack, missed.profile));
  }
}

} // namespace muster::properties
