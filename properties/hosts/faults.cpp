// Commands of a faulty host: inputs that are repeated, late, unknown or out of bounds.
#include "commands.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int recent_inputs = 12;

Position off_the_map(Random& random) {
  Position pos;
  const Int beyond = random.either<Int>({limits::coordinate.value + 1, Int{1} << 62});
  pos.*random.either({&Position::x, &Position::y, &Position::z}) = random.either({beyond, -beyond});
  return pos;
}

Action bad_party(const Pack& pack, Random& random) {
  const Player first{PlayerId{1}, LifeId{0}};
  if (random.one_in(3)) return input::Party{{first, first}};
  if (random.one_in(2)) return input::Party{{{first.id, first.life, true, off_the_map(random)}}};
  input::Party party;
  for (Int id = 0; id <= pack.max_players; ++id) party.players.push_back({PlayerId{id}, first.life});
  return party;
}

Action bad_boss_entry(const World& world, Random& random) {
  const Boss* boss = boss_of(world);
  input::BossEntered entry{world.stage_number};
  entry.positions.resize(static_cast<std::size_t>(boss == nullptr ? 1 : boss->count));
  switch (random.below(4)) {
  case 0: entry.number += random.either<Int>({-1, 1}); break;
  case 1: entry.positions.pop_back(); break;
  case 2: entry.positions.emplace_back(); break;
  default: entry.positions.back() = off_the_map(random);
  }
  return entry;
}

Action invalid_input(const World& world, Random& random) {
  const Pack& pack = *world.pack;
  const EnemyId living = world.ordinary.empty() ? EnemyId{0} : random.among(world.ordinary).id;
  const EnemyId pending = world.queue.empty() ? EnemyId{number_of(world.last_enemy) + 1} : random.among(world.queue).id;
  const std::string& stage = random.among(pack.stages.rows).name;
  switch (random.below(15)) {
  case 0:
    return input::Advance{random.either({Millis{-1}, limits::run_time - world.now + Millis{1}, Millis{INT64_MAX}})};
  case 1: return bad_party(pack, random);
  case 2: return bad_boss_entry(world, random);
  case 3: return input::StartStage{"", world.stage_number + 1};
  case 4: return input::StartStage{stage, random.either({world.stage_number, Int{0}, limits::stage_number + 1})};
  case 5: return input::Placed{world.last_request, off_the_map(random)};
  case 6: return input::PlacementFailed{RequestId{number_of(world.last_request) + random.either<Int>({-1, 1})}};
  case 7: return input::Killed{living, off_the_map(random)};
  case 8: return input::Killed{pending};
  case 9: return input::Retired{world.family.empty() ? pending : random.among(world.family).id};
  case 10: return input::Killed{.id = living, .facing = off_the_map(random)};
  case 11: return input::Meter{"", 1};
  case 12: return input::Order{Directive::retreat, GroupId{0}};
  case 13: return input::Party{{{.id = PlayerId{1}, .force = random.either({Int{-1}, limits::population + 1})}}};
  default: return input::Observe{{{living, off_the_map(random)}}};
  }
}

} // namespace

void repeat_input(MonitoredRun& run, Random& random) {
  const World& world = run.world();
  if (!world.request && random.one_in(4)) {
    // Answers a request that has expired, or that a wipe or a new profile has closed.
    run.play(input::Placed{world.last_request, {0, 0, run.pack().arrival.ring.max.value}});
    return;
  }
  const std::vector<RecordedInput>& inputs = run.recording().inputs;
  const Int back = random.between(0, random.one_in(2) ? std::min(recent_inputs, run.steps()) : run.steps());
  const auto can_go_stale = is_a<input::Killed, input::Retired, input::Placed, input::PlacementFailed,
                                 input::StartStage, input::BossEntered, input::BossPhase, input::Summon>;
  const auto earlier = std::find_if(inputs.rbegin() + back, inputs.rend(), can_go_stale);
  if (earlier != inputs.rend()) run.play(earlier->input.action);
}

void send_invalid_input(MonitoredRun& run, Random& random) { run.play(invalid_input(run.world(), random)); }

} // namespace muster::properties
