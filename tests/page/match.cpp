#include "match.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace muster::testing {
namespace {

// This id is too large for a JavaScript number.
constexpr PlayerId second_player{9'007'199'254'740'993};

using Pairs = std::set<std::pair<Int, Int>>;

std::string json_of(const Pairs& pairs) {
  std::string json;
  for (const auto& [first, second] : pairs) json += fmt::format("[{},{}],", first, second);
  return "[" + json + "]";
}

} // namespace

Match::Match(const Pack& pack, Length apart, DifficultyId difficulty)
    : pack_(pack), apart_(apart), run_(pack, 7, difficulty), recorder_(pack, difficulty) {
  play(input::Party{
      {{.id = PlayerId{1}, .area = AreaId{0}}, {.id = second_player, .pos = {0, 0, -apart.value}, .area = AreaId{1}}}});
  play(input::StartStage{pack.stages.rows.front().name});
}

Events Match::play(Action action) {
  const engine::Line line = run_.play({std::move(action)});
  recorder_.record(line);
  ++line_;
  return line.out;
}

void Match::advance(Millis time, Length spread) {
  for (const Event& event : play(input::Advance{time})) {
    const auto* asked = std::get_if<event::PlacementRequested>(&event);
    if (asked == nullptr) continue;
    const Position on_ring{pack_.arrival.ring.min.value + 5000, 0, -apart_.value * number_of(asked->area)};
    Position pos = asked->anchor ? pack_.anchors[*asked->anchor].pos : asked->near.value_or(on_ring);
    pos.z += spread.value * (number_of(asked->id) % 5 - 2);
    play(input::Placed{asked->request, pos});
  }
}

void Match::observe() {
  input::Observe observe;
  for (const Enemy& enemy : snapshot().enemies) {
    const Int id = number_of(enemy.body.id);
    const Position pos{enemy.pos.x + (id * 7 + line_) % 400 - 200, 0, enemy.pos.z + (id * 13 + line_ * 3) % 400 - 200};
    observe.enemies.push_back({enemy.body.id, pos, id % 3 == 0 ? std::vector{second_player} : std::vector<PlayerId>{}});
  }
  play(std::move(observe));
}

void Match::kill_oldest() {
  if (!snapshot().enemies.empty()) play(input::Killed{snapshot().enemies.front().body.id});
}

std::string Match::truth() const {
  const Snapshot& state = snapshot();
  std::string enemies;
  Pairs ties;
  Pairs supports;
  Pairs states;
  for (const Enemy& enemy : state.enemies) {
    const Int id = number_of(enemy.body.id);
    enemies += fmt::format("[{},{},{},{},{},{},{}],", id, number_of(enemy.body.kind), number_of(enemy.body.group),
                           enemy.pos.x / 10, enemy.pos.z / 10, enemy.ready_at.value,
                           enemy.intent ? number_of(enemy.intent->goal) : -1);
    for (const Tie& tie : enemy.ties) ties.emplace(id, number_of(tie.group));
    for (const EnemyId ally : enemy.supports) supports.emplace(id, number_of(ally));
  }
  for (const Group& group : state.groups) {
    if (group.manoeuvre) states.emplace(number_of(group.id), number_of(group.manoeuvre->state));
  }
  std::string others;
  for (const DirectorState& other : state.others)
    others += fmt::format("[{},{},{}],", number_of(other.id), number_of(*other.profile), other.purse.bank.value);
  return fmt::format(
      "{{line:{},t:{},bank:{},pending:{},slots:{},meters:[{}],enemies:[{}],ties:{},supports:{},states:{},"
      "others:[{}]}}",
      line_, state.now.value, state.director.purse.bank.value, state.population.pending.count,
      committed(state.population), fmt::join(state.meters, ","), enemies, json_of(ties), json_of(supports),
      json_of(states), others);
}

} // namespace muster::testing
