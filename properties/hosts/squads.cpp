// Commands that bring squads together and apart, while players move in and out of sight.
#include "commands.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_mixed = 12; ///< of the newest ordinary enemies, and as many again of the boss's family
constexpr Int mixing_rounds = 8;

std::vector<const LivingEnemy*> newest_enemies(const World& world) {
  std::vector<const LivingEnemy*> newest;
  for (const std::deque<LivingEnemy>* enemies : {&world.ordinary, &world.family}) {
    const Int count = std::min<Int>(std::ssize(*enemies), most_mixed);
    std::for_each(enemies->end() - count, enemies->end(), [&](const LivingEnemy& enemy) { newest.push_back(&enemy); });
  }
  return newest;
}

/// The origin, or a spot at one of the role's distances from the origin, or the enemy's present goal.
Position some_spot(const World& world, const LivingEnemy& enemy, Random& random) {
  const Role& role = role_of(world, enemy);
  if (enemy.intent && random.one_in(4)) return enemy.intent->pos;
  if (random.one_in(2)) return {};
  const Length edge = role.cooperate && random.one_in(2) ? random.either({role.cooperate->join, role.cooperate->leave})
                                                         : random.either({role.support.range, role.range.max});
  return moved({}, random.either({&Position::x, &Position::z}), edge.value + random.between(-1, 1));
}

void observe_new_positions(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const std::vector<const LivingEnemy*> newest = newest_enemies(world);
  input::Observe observation;
  for (const LivingEnemy* enemy : newest) {
    input::View& view = observation.enemies.emplace_back(input::View{enemy->id});
    if (!random.one_in(3)) view.pos = some_spot(world, *enemy, random);
    if (random.one_in(3) && !world.party.empty()) view.sees = view.clear_shot = {random.among(world.party).id};
    if (random.one_in(8)) view.island = IslandId{random.either<Int>({1, 1, 2})};
    if (random.one_in(8)) view.unseen_allies = {random.among(newest)->id};
    view.watched = random.one_in(8);
  }
  run.play(std::move(observation));
}

/// Attacks with an elite if there is one, since only elites join other squads.
void attack_with_an_elite(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const std::vector<const LivingEnemy*> newest = newest_enemies(world);
  if (newest.empty() || world.party.empty()) return;
  const auto elite =
      std::ranges::find_if(newest, [&](const LivingEnemy* enemy) { return run.pack().kinds[enemy->kind].elite; });
  const input::Attack attempt{(elite != newest.end() ? *elite : random.among(newest))->id, world.party.front().id};
  run.play(input::Observe{{{attempt.id, std::nullopt, {attempt.player}, {attempt.player}}}});
  run.play(attempt);
}

void await_tie_deadline(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  const std::vector<const LivingEnemy*> newest = newest_enemies(world);
  if (newest.empty()) return;
  const LivingEnemy& enemy = *random.among(newest);
  std::vector<Millis> moments{enemy.squad->assigned_at + run.pack().squads.refresh, enemy.ready_at};
  for (const KnownSighting& seen : enemy.known) moments.push_back(seen.pursuit_until);
  for (const GuestTie& tie : enemy.ties) moments.push_back(tie.since + role_of(world, enemy).cooperate.value().dwell);
  if (enemy.intent && enemy.intent->until) moments.push_back(*enemy.intent->until);
  advance_to_one_of(run, std::move(moments), random);
}

} // namespace

void move_a_player(MonitoredRun& run, Random& random) {
  input::Party party{run.world().party};
  if (party.players.empty()) return;
  Player& player = random.among(party.players);
  const Int stride = random.either<Int>({1, 999, run.pack().squads.region.value});
  player.pos = moved(player.pos, &Position::x, random.either({stride, -stride}));
  if (has_command(run.pack())) player.force = random.either<Int>({0, 1, 3, random.between(1, 300)});
  run.play(std::move(party));
}

void mix_squads(MonitoredRun& run, Random& random) {
  if (alive(run.world()) < 2) place_next_group(run, random);
  for (Int done = 0; done < mixing_rounds; ++done) {
    random.either({observe_new_positions, observe_new_positions, observe_new_positions, attack_with_an_elite,
                   attack_with_an_elite, move_a_player})(run, random);
    random.either({pass_a_frame, pass_a_frame, await_tie_deadline})(run, random);
  }
}

} // namespace muster::properties
