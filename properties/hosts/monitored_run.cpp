#include "monitored_run.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

template <class Visit> void for_each_enemy(Action& action, Visit visit) {
  if (auto* kill = std::get_if<input::Killed>(&action)) visit(kill->id);
  if (auto* retirement = std::get_if<input::Retired>(&action)) visit(retirement->id);
  if (auto* attack = std::get_if<input::Attack>(&action)) visit(attack->id);
  if (auto* summon = std::get_if<input::Summon>(&action)) visit(summon->id);
  if (auto* observe = std::get_if<input::Observe>(&action)) {
    for (input::View& view : observe->enemies) {
      visit(view.id);
      std::ranges::for_each(view.unseen_allies, visit);
    }
  }
}

RequestId* request_in(Action& action) {
  if (auto* placed = std::get_if<input::Placed>(&action)) return &placed->request;
  if (auto* failed = std::get_if<input::PlacementFailed>(&action)) return &failed->request;
  return nullptr;
}

GroupId* squad_in(Action& action) {
  if (auto* order = std::get_if<input::Order>(&action); order != nullptr && order->group) return &*order->group;
  if (auto* stance = std::get_if<input::Stance>(&action); stance != nullptr && stance->group) return &*stance->group;
  return nullptr;
}

RecordedInput recorded_in(const World& world, Input input) {
  RecordedInput recorded{std::move(input)};
  Action& action = recorded.input.action;
  for_each_enemy(action, [&](EnemyId id) {
    if (const std::optional<Rank> rank = rank_of(world, id)) recorded.ranks.emplace_back(id, *rank);
  });
  if (const GroupId* squad = squad_in(action); squad != nullptr && world.squads.contains(*squad)) {
    recorded.squad_rank = index_of(std::distance(world.squads.begin(), world.squads.find(*squad)));
  }
  const RequestId* request = request_in(action);
  recorded.answers_open_request = request != nullptr && world.request && world.request->id == *request;
  return recorded;
}

} // namespace

engine::Script script_of(const Recording& recording) {
  engine::Script script{recording.seed, recording.difficulty};
  for (const RecordedInput& recorded : recording.inputs) script.inputs.push_back(recorded.input);
  return script;
}

MonitoredRun::MonitoredRun(const Pack& pack, std::uint64_t seed, DifficultyId difficulty)
    : run_(pack, seed, difficulty), monitors_(pack, difficulty), recording_{seed, difficulty} {}

const engine::Line& MonitoredRun::play(Action action, std::optional<Rolls> rolls) {
  RecordedInput& recorded = recording_.inputs.emplace_back(recorded_in(world(), {std::move(action), std::move(rolls)}));
  line_ = run_.play(recorded.input);
  recorded.ignored = was_ignored(line_);
  for (Breach& breach : monitors_.watch(line_)) {
    std::optional<FirstBreach>& first = breaches_[index_of(breach.guarantee)];
    if (!first) first = FirstBreach{recording_.inputs.size() - 1, std::move(breach.message)};
  }
  for (const Breach& shown : monitors_.conceded()) {
    concessions_[index_of(shown.guarantee)] = FirstBreach{recording_.inputs.size() - 1, shown.message};
  }
  return line_;
}

std::optional<Input> MonitoredRun::renumbered(const RecordedInput& recorded) const {
  const World& now = world();
  if ((recorded.answers_open_request && !now.request) || (recorded.squad_rank && now.squads.empty()))
    return std::nullopt;
  Input input = recorded.input;
  if (recorded.answers_open_request) *request_in(input.action) = now.request->id;
  if (recorded.squad_rank) {
    *squad_in(input.action) =
        std::next(now.squads.begin(), static_cast<Int>(*recorded.squad_rank % now.squads.size()))->first;
  }
  bool applies = true;
  for_each_enemy(input.action, [&](EnemyId& id) {
    const auto named = std::ranges::find(recorded.ranks, id, &std::pair<EnemyId, Rank>::first);
    if (named == recorded.ranks.end()) return;
    const std::deque<LivingEnemy>& enemies = named->second.in_family ? now.family : now.ordinary;
    applies = applies && !enemies.empty();
    if (applies) id = enemies[named->second.index % enemies.size()].id;
  });
  return applies ? std::optional(std::move(input)) : std::nullopt;
}

const engine::Line* MonitoredRun::replay(const RecordedInput& recorded) {
  std::optional<Input> input = renumbered(recorded);
  return input ? &play(std::move(input->action), std::move(input->rolls)) : nullptr;
}

} // namespace muster::properties
