#include "session.hpp"

namespace muster::properties {
namespace {

template <class Visit> void for_each_enemy(Action& action, Visit visit) {
  if (auto* kill = std::get_if<input::Killed>(&action)) visit(kill->id);
  if (auto* retirement = std::get_if<input::Retired>(&action)) visit(retirement->id);
  if (auto* attack = std::get_if<input::Attack>(&action)) visit(attack->id);
  if (auto* observe = std::get_if<input::Observe>(&action)) {
    for (input::View& view : observe->enemies) visit(view.id);
  }
}

RequestId* request_in(Action& action) {
  if (auto* placed = std::get_if<input::Placed>(&action)) return &placed->request;
  if (auto* failed = std::get_if<input::PlacementFailed>(&action)) return &failed->request;
  return nullptr;
}

Move move_of(const World& world, Input input) {
  Move move{std::move(input)};
  for_each_enemy(move.input.action, [&](EnemyId id) { move.ranks.push_back(rank_of(world, id)); });
  const RequestId* request = request_in(move.input.action);
  move.answers_open_request = request != nullptr && world.request && world.request->id == *request;
  return move;
}

} // namespace

engine::Script script_of(const Recording& recording) {
  engine::Script script{recording.seed, recording.difficulty};
  for (const Move& move : recording.moves) script.inputs.push_back(move.input);
  return script;
}

Session::Session(const Pack& pack, std::uint64_t seed, DifficultyId difficulty)
    : run_(pack, seed, difficulty), monitors_(pack, difficulty), recording_{seed, difficulty} {}

const engine::Line& Session::play(Action action, std::optional<Rolls> rolls) {
  Move& move = recording_.moves.emplace_back(move_of(world(), {std::move(action), std::move(rolls)}));
  line_ = run_.play(move.input);
  move.ignored = find_event<event::Ignored>(line_) != nullptr;
  for (Breach& breach : monitors_.watch(line_)) {
    std::optional<FirstBreach>& first = breaches_[index_of(breach.guarantee)];
    if (!first) first = FirstBreach{recording_.moves.size() - 1, std::move(breach.message)};
  }
  for (const Breach& shown : monitors_.conceded()) {
    concessions_[index_of(shown.guarantee)] = FirstBreach{recording_.moves.size() - 1, shown.message};
  }
  return line_;
}

const engine::Line* Session::replay(const Move& move) {
  Action action = move.input.action;
  if (move.answers_open_request) {
    if (!world().request) return nullptr;
    *request_in(action) = world().request->id;
  }
  bool applies = true;
  auto next_rank = move.ranks.begin();
  for_each_enemy(action, [&](EnemyId& id) {
    const std::optional<Rank> rank = *next_rank++;
    if (!rank) return;
    const std::deque<Body>& bodies = rank->in_family ? world().family : world().ordinary;
    if (bodies.empty()) {
      applies = false;
    } else {
      id = bodies[rank->index % bodies.size()].id;
    }
  });
  return applies ? &play(std::move(action), move.input.rolls) : nullptr;
}

} // namespace muster::properties
