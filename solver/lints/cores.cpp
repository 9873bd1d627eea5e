#include "cores.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

using Type = Obstacle::Type;
using Fields = std::set<Obstacle>;

/// A procedural group as a count of each entry. Each obstacle is one fact about it.
class GroupFormula {
public:
  GroupFormula(const ProfileModel& model, const Impossibility& claim) : model_(model) {
    std::vector<Truth> facts{is_during(claim.window)};
    for (const Offer* member : claim.members) rows_.push_back({member, Term(1)});
    for (const Offer& offer : model.entries) {
      rows_.push_back({&offer, variable(fmt::format("count-{}", rows_.size()))});
      facts.push_back(rows_.back().count >= 0);
    }
    facts.push_back(total([](const Kind&) { return 1; }) == claim.size);
    given_ = all(facts);
    cost_ = total([](const Kind& kind) { return kind.cost.value; });
    slots_ = total([](const Kind& kind) { return kind.slots; });
  }

  [[nodiscard]] Truth given() const { return given_; }
  [[nodiscard]] Term cost() const { return cost_; }
  [[nodiscard]] Term slots() const { return slots_; }

  [[nodiscard]] Truth fact(Obstacle obstacle) const {
    const Pack& pack = model_.pack;
    switch (obstacle.type) {
    case Type::ceiling: return cost_ <= model_.profile.ceiling.value;
    case Type::room: return slots_ <= model_.room.slots;
    case Type::exclusion: return keeps(pack.exclude[obstacle.index]);
    case Type::max_alive:
      return carrying(pack.population.max_alive[obstacle.index].label) <=
             places_left(pack, model_.room, obstacle.index);
    case Type::income: return is_earned();
    default: return keeps_when(obstacle.index);
    }
  }

private:
  struct Row {
    const Offer* offer;
    Term count;
  };

  template <class Measure> [[nodiscard]] Term total(Measure measure) const {
    std::vector<Term> terms;
    for (const Row& row : rows_) {
      if (const Int each = measure(model_.pack.kinds[row.offer->kind]); each != 0) terms.push_back(row.count * each);
    }
    return sum(terms);
  }

  [[nodiscard]] Term carrying(LabelId label) const {
    return total([label](const Kind& kind) { return has_label(kind, label) ? 1 : 0; });
  }

  /// One member does not exclude itself.
  [[nodiscard]] Truth keeps(const Exclusion& rule) const {
    const Term either =
        total([&](const Kind& kind) { return has_label(kind, rule.first) || has_label(kind, rule.second) ? 1 : 0; });
    return any({carrying(rule.first) <= 0, carrying(rule.second) <= 0, either <= 1});
  }

  [[nodiscard]] Truth is_during(const Window& window) const {
    std::vector<Truth> difficulties;
    for (const DifficultyId id : model_.pack.difficulties.ids()) {
      if (window.difficulties[index_of(id)]) difficulties.push_back(variable("difficulty") == number_of(id));
    }
    std::vector<Truth> facts{within(variable("time"), window.time), within(variable("stage"), window.stage_number),
                             within(variable("players"), window.players), any(difficulties)};
    for (const auto& [meter, values] : window.meters)
      facts.push_back(within(variable(fmt::format("meter-{}", number_of(meter))), values));
    return all(facts);
  }

  [[nodiscard]] Truth keeps_when(std::size_t entry) const {
    std::vector<Truth> facts;
    for (const Row& row : rows_) {
      if (row.offer->choice.index == entry) facts.push_back(implies(row.count > 0, is_during(row.offer->window)));
    }
    return all(facts);
  }

  /// Within each entry's window, the bank holds no more than can be earned by its end.
  [[nodiscard]] Truth is_earned() const {
    std::vector<Truth> facts;
    const auto bound = [&](const Window& window) {
      const Credits funds = is_empty(window) ? model_.profile.ceiling : funds_in(model_, window);
      if (funds < model_.profile.ceiling) facts.push_back(implies(is_during(window), cost_ <= funds.value));
    };
    bound(model_.open);
    for (const Row& row : rows_) bound(row.offer->window);
    return all(facts);
  }

  const ProfileModel& model_;
  std::vector<Row> rows_;
  Truth given_;
  Term cost_;
  Term slots_;
};

/// Adds up to `more` fields so that one of each list is chosen, if that can be done.
bool hit_all(const std::vector<Fields>& lists, Fields& chosen, std::size_t more) {
  const auto missed = std::ranges::find_if(lists, [&](const Fields& list) {
    return std::ranges::none_of(chosen, [&](Obstacle field) { return list.contains(field); });
  });
  if (missed == lists.end()) return true;
  if (more == 0) return false;
  return std::any_of(missed->rbegin(), missed->rend(), [&](Obstacle field) {
    chosen.insert(field);
    if (hit_all(lists, chosen, more - 1)) return true;
    chosen.erase(field);
    return false;
  });
}

/// A search records only the first obstacle that stops each candidate. These others may each stop every candidate.
Fields other_suspects(const ProfileModel& model, const Impossibility& claim) {
  constexpr std::size_t most = 16;
  Fields fields{{Type::ceiling}, {Type::room}};
  for (const Offer* member : claim.members) {
    const Kind& kind = model.pack.kinds[member->kind];
    for (const ExclusionPart& part : kind.exclusions) {
      if (fields.size() < most) fields.insert({Type::exclusion, part.rule});
    }
    for (const std::size_t rule : kind.max_alive) {
      if (fields.size() < most) fields.insert({Type::max_alive, rule});
    }
  }
  return fields;
}

struct CoreSearch {
  Prover& prover;
  GroupFormula group;
  std::map<Obstacle, Truth> facts{};
  Int queries = 0;

  Truth under(const Fields& fields) const {
    std::vector<Truth> truths{group.given()};
    for (const Obstacle field : fields) truths.push_back(facts.at(field));
    return all(truths);
  }

  /// Drops each field without which the rest are still enough.
  Fields irreducible(const Fields& enough) {
    Fields core = enough;
    for (const Obstacle field : enough) {
      core.erase(field);
      if (prover.check(under(core)) != Answer::unsat) core.insert(field);
      ++queries;
    }
    return core;
  }

  /// A core must hold one of the fields that each possible group breaks. So the smallest set that does so for the
  /// groups seen is either the smallest core, or lets Z3 show another group.
  std::optional<Fields> smallest(std::size_t most) {
    constexpr std::size_t rounds = 24;
    std::vector<Term> kept;
    for (const auto& fact : facts) kept.push_back(select(fact.second, Term(1), Term(0)));
    std::vector<Fields> broken;
    for (std::size_t size = 1; size <= most && broken.size() < rounds;) {
      Fields chosen;
      if (!hit_all(broken, chosen, size)) {
        ++size;
        continue;
      }
      ++queries;
      const Solution example = prover.solve(under(chosen), kept);
      if (example.answer != Answer::sat) return example.answer == Answer::unsat ? std::optional(chosen) : std::nullopt;
      broken.emplace_back();
      auto value = example.values.begin();
      for (const auto& fact : facts) {
        if (*value++ == 0) broken.back().insert(fact.first);
      }
    }
    return std::nullopt;
  }

  /// The least of `measure` that a group needs under the rest of the core. The result is more than is `available`.
  Shortfall shortfall(Fields core, Obstacle field, Term measure, Int available) {
    constexpr Int typical_queries = 8;
    queries += typical_queries;
    core.erase(field);
    const Range<Int> range{-limits::credits.value * limits::population, -available - 1};
    return {-prover.upper_bound(under(core), Term(0) - measure, range), available};
  }
};

} // namespace

Obstacles CoreFinder::minimised(const ProfileModel& model, const Impossibility& claim, Obstacles obstacles) {
  constexpr Int overhead = 30;
  constexpr unsigned budget = 200'000;
  constexpr std::size_t exact_up_to = 3;
  const Int query_work = std::ssize(model.entries) + std::ssize(claim.members) + overhead;
  if (obstacles.size() < 2 || std::ssize(obstacles) * query_work > allowance_) return obstacles;
  if (!prover_) prover_.emplace(budget);

  CoreSearch search{*prover_, GroupFormula(model, claim)};
  Fields core;
  for (const auto& entry : obstacles) core.insert(entry.first);
  for (const Fields& fields : {core, other_suspects(model, claim)}) {
    for (const Obstacle field : fields) search.facts.emplace(field, search.group.fact(field));
  }
  core = search.irreducible(core);
  if (core.size() > 1) core = search.smallest(std::min(core.size() - 1, exact_up_to)).value_or(core);

  Obstacles result;
  for (const Obstacle field : core) {
    if (const auto met = obstacles.find(field); met != obstacles.end()) {
      result.insert(*met);
    } else if (field.type == Type::ceiling) {
      result[field] = search.shortfall(core, field, search.group.cost(), model.profile.ceiling.value);
    } else {
      result[field] = field.type == Type::room ? search.shortfall(core, field, search.group.slots(), model.room.slots)
                                               : Shortfall{};
    }
  }
  allowance_ -= search.queries * query_work;
  return result;
}

} // namespace muster::solver
