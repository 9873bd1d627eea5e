#include "moves.hpp"

#include "rules/overloaded.hpp"

#include <algorithm>

namespace muster::conformance {
namespace {

void for_each_id(Action& action, auto visit) {
  const Overloaded in{[&](input::Placed& placed) { visit(placed.request); },
                      [&](input::PlacementFailed& failed) { visit(failed.request); },
                      [&](input::Observe& observe) {
                        for (input::View& view : observe.enemies) {
                          visit(view.id);
                          std::ranges::for_each(view.unseen_allies, visit);
                        }
                      },
                      [&](auto& other) {
                        if constexpr (requires { other.id; }) visit(other.id);
                        if constexpr (requires { other.group; }) {
                          if (other.group) visit(*other.group);
                        }
                      }};
  std::visit(in, action);
}

/// The ids of that type that mean something now, ascending.
struct Roll {
  std::vector<EnemyId> enemies;
  std::vector<GroupId> groups;
  std::vector<RequestId> requests;

  [[nodiscard]] const auto& of(EnemyId /*id*/) const { return enemies; }
  [[nodiscard]] const auto& of(GroupId /*id*/) const { return groups; }
  [[nodiscard]] const auto& of(RequestId /*id*/) const { return requests; }
};

Roll roll_of(const Snapshot& state) {
  Roll roll;
  for (const Enemy& enemy : state.enemies) roll.enemies.push_back(enemy.body.id);
  for (const Group& group : state.groups) roll.groups.push_back(group.id);
  if (state.request) roll.requests.push_back(state.request->id);
  return roll;
}

std::optional<Rolls> draws_of(const Events& events) {
  const auto rolls_for = [](Choice choice) {
    return Rolls{.mode = choice.mode, .choice = static_cast<Int>(choice.index)};
  };
  for (const Event& event : events) {
    if (const auto* skipped = std::get_if<event::Skipped>(&event); skipped != nullptr && skipped->choice) {
      return rolls_for(*skipped->choice);
    }
    if (const auto* purchased = std::get_if<event::Purchased>(&event)) {
      Rolls rolls = rolls_for(purchased->choice);
      rolls.size = std::ssize(purchased->members);
      return rolls;
    }
  }
  return std::nullopt;
}

std::optional<Input> renumbered(const Move& move, const Snapshot& state) {
  Input input = move.input;
  if (move.places.empty()) return input;
  const Roll roll = roll_of(state);
  bool applies = true;
  auto next = move.places.begin();
  for_each_id(input.action, [&](auto& id) {
    const std::optional<std::size_t> place = *next++;
    const auto& ids = roll.of(id);
    if (place && ids.empty()) applies = false;
    if (place && !ids.empty()) id = ids[*place % ids.size()];
  });
  return applies ? std::optional(std::move(input)) : std::nullopt;
}

} // namespace

std::vector<Move> moves_of(const Play& play) {
  engine::Run run(play.content->pack, play.script.seed, play.script.difficulty);
  std::vector<Move> moves;
  for (const Input& input : play.script.inputs) {
    Move& move = moves.emplace_back(Move{input});
    const Roll roll = roll_of(run.snapshot());
    for_each_id(move.input.action, [&](auto id) {
      const auto& ids = roll.of(id);
      const auto found = std::ranges::find(ids, id);
      move.places.push_back(found != ids.end() ? std::optional(index_of(found - ids.begin())) : std::nullopt);
    });
    const Millis before = run.snapshot().now;
    const engine::Line line = run.play(input);
    move.elapsed = std::max(line.totals.t - before, Millis{0});
    move.draws = draws_of(line.out);
  }
  return moves;
}

Play perform(Play start, const std::vector<Move>& moves, Suite suite) {
  const Pack& pack = start.content->pack;
  Snapshot state = first_snapshot(pack, start.script.seed, start.script.difficulty);
  start.script.inputs.clear();
  for (const Move& move : moves) {
    std::optional<Input> input = renumbered(move, state);
    if (!input) continue;
    *input = cut_to(suite, std::move(*input));
    if (suite_of(*input) > suite) continue;
    if (suite < Suite::arrival && !is_within(suite, step(pack, state, *input).events)) continue;
    state = step(pack, std::move(state), *input).next;
    start.script.inputs.push_back(std::move(*input));
  }
  return start;
}

} // namespace muster::conformance
