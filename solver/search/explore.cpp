#include "explore.hpp"

#include <deque>
#include <map>
#include <queue>
#include <tuple>

namespace muster::solver {
namespace {

struct Node {
  const Field* field;
  Clock clock;
  const Node* parent;
  FieldMove move;
  Int depth = 0;
  Int headcount = -1;
  bool outdone = false;
};

class Explorer {
public:
  Explorer(const Arena& arena, const Quest& quest) : arena_(arena), quest_(quest), left_(quest.budget) {
    for (const Catalogue& catalogue : arena.catalogues) {
      for (const Purchase& purchase : catalogue.purchases) {
        for (const auto& [breed, count] : purchase.gain) best_yield_ = std::max(best_yield_, arena.breeds.yield[breed]);
      }
    }
    for (const auto& [index, count] : first_moment(arena).field.owed)
      best_yield_ = std::max(best_yield_, arena.breeds.yield[index % arena.breeds.all.size()]);
  }

  Exploration run() {
    Exploration result;
    reach(nullptr, {}, first_moment(arena_));
    while (!open_.empty()) {
      const Node& node = nodes_[std::get<std::size_t>(open_.top())];
      result.frontier = soonest_goal(node);
      if (node.headcount >= quest_.goal || left_ <= 0) break;
      open_.pop();
      if (node.outdone) continue;
      left_ -= std::ssize(arena_.catalogues[node.field->leg].purchases) / 16; // for those that do not fit
      for_each_move(arena_, {*node.field, node.clock},
                    [&](FieldMove move, Moment next) { reach(&node, move, std::move(next)); });
    }
    const bool complete = std::ranges::all_of(arena_.catalogues, &Catalogue::complete);
    result.exhaustive = open_.empty() && complete && !quest_.quota;
    result.spent = quest_.budget - left_;
    if (!complete) result.frontier = {};
    for (const Node* node : best_nodes()) {
      result.best = std::max(result.best, node->headcount);
      result.plans.push_back(plan_to(*node));
    }
    return result;
  }

private:
  /// Highest first. Ties go to the deepest, so that a plateau is crossed and not surveyed.
  using Rank = std::tuple<Int, Int, Int, Int, std::size_t>;

  /// The births that are still needed are a stagger apart.
  [[nodiscard]] Millis soonest_goal(const Node& node) const {
    const Int missing = quest_.goal - potential(arena_, *node.field);
    if (missing <= 0 || !quest_.soonest) return settled_at(arena_, node.clock);
    const Int births = std::min((missing + best_yield_ - 1) / best_yield_,
                                limits::run_time.value / arena_.pack.arrival.stagger.value + 1);
    return greatest(node.clock.time, node.clock.next_birth) + arena_.pack.arrival.stagger * (births - 1);
  }

  [[nodiscard]] bool over_quota(const Node& parent, FieldMove move, const Field& field) const {
    if (!quest_.quota || move.verb != FieldMove::Verb::buy) return false;
    return std::ranges::any_of(arena_.catalogues[parent.field->leg].purchases[move.index].gain, [&](const auto& gain) {
      return count_of(field.ordinary, gain.first) > count_of(*quest_.quota, gain.first);
    });
  }

  void reach(const Node* parent, FieldMove move, Moment moment) {
    left_ -= 1 + std::ssize(moment.field.ordinary) / 8; // a wide field takes more memory
    if (parent != nullptr && over_quota(*parent, move, moment.field)) return;
    auto& [field, rivals] = *seen_.try_emplace(std::move(moment.field)).first;
    const std::size_t leg = field.leg;
    const auto beats_it = [&](const Node* rival) { return no_worse(arena_, leg, rival->clock, moment.clock); };
    if (std::ranges::any_of(rivals, beats_it)) return;
    for (Node* rival : rivals) rival->outdone = no_worse(arena_, leg, moment.clock, rival->clock);
    std::erase_if(rivals, [](const Node* rival) { return rival->outdone; });

    const Int depth = parent != nullptr ? parent->depth + 1 : 0;
    Node& node = nodes_.emplace_back(Node{&field, moment.clock, parent, move, depth, headcount(arena_, field)});
    rivals.push_back(&node);
    const Int lateness = quest_.soonest ? soonest_goal(node).value : 0;
    open_.emplace(-lateness, std::min(potential(arena_, field), quest_.goal), node.headcount, depth, nodes_.size() - 1);
  }

  [[nodiscard]] std::vector<const Node*> best_nodes() const {
    std::vector<const Node*> best;
    for (const Node& node : nodes_) {
      if (node.headcount >= 0) best.push_back(&node);
    }
    const auto rank = [&](const Node* node) {
      return std::tuple(-std::min(node->headcount, quest_.goal), settled_at(arena_, node->clock).value, node->depth);
    };
    std::ranges::stable_sort(best, std::less{}, rank);
    best.resize(std::min(best.size(), most_plans));
    return best;
  }

  [[nodiscard]] std::vector<KindId> kinds_of(BreedId breed) const {
    std::vector<KindId> kinds = arena_.pack.kinds.ids();
    std::erase_if(kinds, [&](KindId kind) { return arena_.breeds.of_kind[index_of(kind)] != breed; });
    return kinds;
  }

  [[nodiscard]] Plan plan_to(const Node& last) const {
    using Verb = FieldMove::Verb;
    Plan plan;
    for (const BreedId breed : arena_.breeds.of_kind) plan.retired_at_birth.push_back(arena_.breeds.yield[breed] == 0);
    for (const Node* node = &last; node->parent != nullptr; node = node->parent) {
      const auto [verb, index] = node->move;
      if (verb == Verb::buy) {
        plan.steps.emplace_back(plan::Buy{arena_.catalogues[node->field->leg].purchases[index], node->clock.time});
      } else if (verb == Verb::enter_boss) {
        plan.steps.emplace_back(plan::EnterBoss{});
      } else if (verb == Verb::kill || verb == Verb::kill_boss || verb == Verb::retire) {
        plan.steps.emplace_back(plan::Remove{kinds_of(index), verb == Verb::kill_boss, verb == Verb::retire});
      }
    }
    std::ranges::reverse(plan.steps);
    return plan;
  }

  const Arena& arena_;
  const Quest& quest_;
  Int left_;
  Int best_yield_ = 1; ///< of one purchased member
  std::deque<Node> nodes_;
  std::map<Field, std::vector<Node*>> seen_;
  std::priority_queue<Rank> open_;
};

} // namespace

Exploration explore(const Arena& arena, const Quest& quest) { return Explorer(arena, quest).run(); }

} // namespace muster::solver
