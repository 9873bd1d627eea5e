// Commands that change the party, the stage or the phase of the fight.
#include "commands.hpp"
#include "properties/monitors/terms.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int areas = 3;

/// Areas lie along x, further apart than the ring reaches.
void send_to(Player& player, Int area, const Pack& pack, Dice& dice) {
  const Int spacing = std::min(pack.arrival.ring.max.value * 3 + 3000, limits::coordinate.value / (areas + 1));
  player.area = AreaId{area};
  player.pos = {(area - 1) * spacing + dice.between(-999, 999), dice.either<Int>({0, 0, 0, 500}), 0};
}

/// The count of inputs never repeats, so it names a life that nobody has had.
LifeId new_life(const Session& session) { return LifeId{session.steps() + 1}; }

void respawn(const Session& session, Player& player) {
  player.alive = true;
  player.life = new_life(session);
}

void join(const Session& session, std::vector<Player>& players, Int area, Dice& dice) {
  Player player{PlayerId{1}, new_life(session)};
  const auto taken = [&](const Player& other) { return other.id == player.id; };
  while (std::any_of(players.begin(), players.end(), taken)) player.id = PlayerId{number_of(player.id) + 1};
  send_to(player, area, session.pack(), dice);
  players.insert(dice.one_in(2) ? players.begin() : players.end(), player);
}

void change_one(const Session& session, Player& player, Dice& dice) {
  if (!player.alive || dice.one_in(6)) {
    respawn(session, player);
  } else if (dice.one_in(4)) {
    player.alive = false;
  } else if (player.area && dice.one_in(5)) {
    player.area.reset();
  } else {
    send_to(player, dice.between(1, areas), session.pack(), dice);
  }
}

std::optional<Rolls> first_wait(const Profile& profile, Dice& dice) {
  if (dice.one_in(2)) return std::nullopt;
  return Rolls{.cadence = dice.either({profile.cadence.min, profile.cadence.min, profile.cadence.max})};
}

/// The conditions of one of the choices that the stage can come to.
When some_conditions(const Pack& pack, const Stage& stage, Dice& dice) {
  const Profile& profile = pack.profiles[stage.boss && dice.one_in(4) ? stage.boss->profile : stage.profile];
  if (!profile.templates.empty() && dice.one_in(3)) return pack.templates[dice.among(profile.templates)].when;
  return profile.pool.empty() ? When{} : dice.among(profile.pool).when;
}

void start(Session& session, const Stage& stage, const When& when, Dice& dice) {
  const Int next = session.world().stage_number + 1;
  const Int last = when.stage_number.max < limits::stage_number ? when.stage_number.max + dice.between(0, 1) : next;
  const Int number = std::max(next, dice.either({next, next + dice.between(0, 5), when.stage_number.min, last}));
  session.play(input::StartStage{stage.name, number}, first_wait(session.pack().profiles[stage.profile], dice));
}

} // namespace

std::vector<Player> players_of(const World& world) {
  std::vector<Player> players;
  players.reserve(world.party.size());
  for (const Connected& one : world.party) players.push_back(one.player);
  return players;
}

void open_run(Session& session, StageId stage, Dice& dice) {
  const Pack& pack = session.pack();
  const When when = some_conditions(pack, pack.stages[stage], dice);
  const Int size =
      std::clamp<Int>(dice.either({dice.between(1, pack.max_players), when.players.min, Int{2}}), 1, pack.max_players);
  const Int spread = dice.between(1, areas);
  std::vector<Player> players;
  for (Int n = 0; n < size; ++n) join(session, players, dice.between(1, spread), dice);

  const bool party_first = !dice.one_in(8);
  if (party_first) session.play(input::Party{players});
  if (when.time.min > Millis{0} && dice.one_in(2)) advance_to(session, when.time.min, dice);
  start(session, pack.stages[stage], when, dice);
  if (!party_first) session.play(input::Party{players});
}

void change_party(Session& session, Dice& dice) {
  const Pack& pack = session.pack();
  std::vector<Player> players = players_of(session.world());
  if (players.empty() || (std::ssize(players) < pack.max_players && dice.one_in(6))) {
    join(session, players, dice.between(1, areas), dice);
  } else if (players.size() > 1 && dice.one_in(8)) {
    players.erase(players.begin() + dice.between(0, std::ssize(players) - 1));
  } else if (dice.one_in(8)) {
    const Int meeting = dice.between(1, areas);
    for (Player& player : players) send_to(player, meeting, pack, dice);
  } else {
    change_one(session, dice.among(players), dice);
  }
  session.play(input::Party{players});

  // A party that stayed dead or out of reach would waste the rest of the run.
  if (anyone_reachable(session.world())) return;
  dice.either({pass_a_frame, await_opportunity, misplace, hitch})(session, dice);
  respawn(session, players.front());
  send_to(players.front(), 1, pack, dice);
  session.play(input::Party{players});
}

void wipe(Session& session, Dice& dice) {
  std::vector<Player> players = players_of(session.world());
  for (Player& player : players) player.alive = false;
  session.play(dice.one_in(4) ? input::Party{} : input::Party{players});
  dice.either({pass_a_frame, await_opportunity, hitch, kill, enter_boss, attack})(session, dice);
  for (Player& player : players) respawn(session, player);
  const World& world = session.world();
  session.play(input::Party{players}, world.profile ? first_wait(active_profile(world), dice) : std::nullopt);
}

void enter_boss(Session& session, Dice& dice) {
  const World& world = session.world();
  const Boss* boss = boss_of(world);
  if (boss == nullptr || world.boss_entry) return;
  // The worst moments: a full bank, an opportunity about to come, a group half born, or no room left.
  if (!dice.one_in(4)) dice.either({hitch, await_opportunity, place, crowd})(session, dice);
  input::BossEntered entry{world.stage_number};
  for (Int body = 0; body < boss->count; ++body) entry.positions.push_back({body * 1000, 0, dice.between(0, 9999)});
  session.play(std::move(entry), first_wait(session.pack().profiles[boss->profile], dice));
}

void change_stage(Session& session, Dice& dice) {
  const Pack& pack = session.pack();
  if (dice.one_in(4)) {
    session.play(input::Reset{});
    dice.either({pass_a_frame, hitch, repeat_input})(session, dice);
  }
  const Stage& stage = dice.among(pack.stages.rows);
  start(session, stage, some_conditions(pack, stage, dice), dice);
}

} // namespace muster::properties
