// Commands that change the party or the stage, or bring in the boss.
#include "commands.hpp"
#include "properties/monitors/restated_rules.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int areas = 3;

/// Areas lie along x, further apart than the ring reaches.
void send_to(Player& player, Int area, const Pack& pack, Random& random) {
  const Int spacing = std::min(pack.arrival.ring.max.value * 3 + 3000, limits::coordinate.value / (areas + 1));
  player.area = AreaId{area};
  player.pos = {(area - 1) * spacing + random.between(-999, 999), random.either<Int>({0, 0, 0, 500}), 0};
}

/// The count of inputs only grows, so it makes a life id that no player has had.
LifeId new_life(const MonitoredRun& run) { return LifeId{run.steps() + 1}; }

void respawn(const MonitoredRun& run, Player& player) {
  player.alive = true;
  player.life = new_life(run);
}

void join(const MonitoredRun& run, std::vector<Player>& players, Int area, Random& random) {
  Player player{PlayerId{1}, new_life(run)};
  while (std::ranges::count(players, player.id, &Player::id) > 0) player.id = PlayerId{number_of(player.id) + 1};
  send_to(player, area, run.pack(), random);
  players.insert(random.one_in(2) ? players.begin() : players.end(), player);
}

void change_one(const MonitoredRun& run, Player& player, Random& random) {
  if (!player.alive || random.one_in(6)) {
    respawn(run, player);
  } else if (random.one_in(4)) {
    player.alive = false;
  } else if (player.area && random.one_in(5)) {
    player.area.reset();
  } else {
    send_to(player, random.between(1, areas), run.pack(), random);
  }
}

std::optional<Rolls> first_wait(const World& world, const Profile& profile, std::size_t players, Random& random) {
  if (random.one_in(2)) return std::nullopt;
  const Range<Millis> cadence = terms_of(profile, world.difficulty, static_cast<Int>(players)).cadence;
  return Rolls{.cadence = random.either({cadence.min, cadence.min, cadence.max})};
}

/// The `when` of a random choice in the stage's profile or its boss's, or in a side director of either.
When some_conditions(const Pack& pack, const Stage& stage, Random& random) {
  ProfileId id = stage.boss && random.one_in(4) ? stage.boss->profile : stage.profile;
  const std::vector<ProfileId>& sides = pack.profiles[id].alongside;
  if (!sides.empty() && random.one_in(2)) id = random.among(sides);
  const Profile& profile = pack.profiles[id];
  if (!profile.templates.empty() && random.one_in(3)) return pack.templates[random.among(profile.templates)].when;
  return profile.pool.empty() ? When{} : random.among(profile.pool).when;
}

void start(MonitoredRun& run, const Stage& stage, const When& when, Random& random) {
  const Int next = run.world().stage_number + 1;
  const Int last = when.stage_number.max < limits::stage_number ? when.stage_number.max + random.between(0, 1) : next;
  const Int number = std::max(next, random.either({next, next + random.between(0, 5), when.stage_number.min, last}));
  run.play(input::StartStage{stage.name, number},
           first_wait(run.world(), run.pack().profiles[stage.profile], run.world().party.size(), random));
}

} // namespace

void open_run(MonitoredRun& run, StageId stage, Random& random) {
  const Pack& pack = run.pack();
  const When when = some_conditions(pack, pack.stages[stage], random);
  const Int size = std::clamp<Int>(random.either({random.between(1, pack.max_players), when.players.min, Int{2}}), 1,
                                   pack.max_players);
  const Int spread = random.between(1, areas);
  std::vector<Player> players;
  for (Int n = 0; n < size; ++n) join(run, players, random.between(1, spread), random);

  const bool party_first = !random.one_in(8);
  if (party_first) run.play(input::Party{players});
  if (when.time.min > Millis{0} && random.one_in(2)) advance_to(run, when.time.min, random);
  start(run, pack.stages[stage], when, random);
  if (!party_first) run.play(input::Party{players});
}

void change_party(MonitoredRun& run, Random& random) {
  const Pack& pack = run.pack();
  std::vector<Player> players = run.world().party;
  if (players.empty() || (std::ssize(players) < pack.max_players && random.one_in(6))) {
    join(run, players, random.between(1, areas), random);
  } else if (players.size() > 1 && random.one_in(8)) {
    players.erase(players.begin() + random.between(0, std::ssize(players) - 1));
  } else if (random.one_in(8)) {
    const Int area = random.between(1, areas);
    for (Player& player : players) send_to(player, area, pack, random);
  } else {
    change_one(run, random.among(players), random);
  }
  run.play(input::Party{players});

  // A party that stayed dead or out of reach would waste the rest of the run.
  if (anyone_reachable(run.world())) return;
  random.either({pass_a_frame, await_opportunity, misplace, hitch})(run, random);
  respawn(run, players.front());
  send_to(players.front(), 1, pack, random);
  run.play(input::Party{players});
}

void wipe(MonitoredRun& run, Random& random) {
  std::vector<Player> players = run.world().party;
  for (Player& player : players) player.alive = false;
  run.play(random.one_in(4) ? input::Party{} : input::Party{players});
  random.either({pass_a_frame, await_opportunity, hitch, kill, enter_boss, attack})(run, random);
  for (Player& player : players) respawn(run, player);
  const World& world = run.world();
  run.play(input::Party{players}, world.lead().profile
                                      ? first_wait(world, active_profile(world, world.lead()), players.size(), random)
                                      : std::nullopt);
}

void enter_boss(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const Boss* boss = boss_of(world);
  if (boss == nullptr || world.boss_entry) return;
  // Usually picks a hard moment: a full bank, an opportunity about to come, a group half born, or no room left.
  if (!random.one_in(4)) random.either({hitch, await_opportunity, place, fill_the_cap})(run, random);
  input::BossEntered entry{world.stage_number};
  for (Int n = 0; n < boss->count; ++n) entry.positions.push_back({n * 1000, 0, random.between(0, 9999)});
  run.play(std::move(entry), first_wait(world, run.pack().profiles[boss->profile], world.party.size(), random));
}

void change_stage(MonitoredRun& run, Random& random) {
  const Pack& pack = run.pack();
  if (random.one_in(4)) {
    run.play(input::Reset{});
    random.either({pass_a_frame, hitch, repeat_input})(run, random);
  }
  const Stage& stage = random.among(pack.stages.rows);
  start(run, stage, some_conditions(pack, stage, random), random);
}

} // namespace muster::properties
