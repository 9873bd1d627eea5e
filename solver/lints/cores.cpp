#include "cores.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using Type = Obstacle::Type;
using Fields = std::set<Obstacle>;

/// A procedural group as a count of each ware. Each obstacle is one fact about it.
class GroupModel {
public:
  GroupModel(const Market& market, const Impossibility& claim) : market_(market) {
    std::vector<Truth> facts{is_during(claim.occasion)};
    for (const Ware* member : claim.members) rows_.push_back({member, Term(1)});
    for (const Ware& ware : market.wares) {
      rows_.push_back({&ware, variable(fmt::format("count-{}", rows_.size()))});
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
    const Pack& pack = market_.pack;
    switch (obstacle.type) {
    case Type::ceiling: return cost_ <= market_.profile.ceiling.value;
    case Type::room: return slots_ <= market_.room;
    case Type::exclusion: return keeps(pack.exclude[obstacle.index]);
    case Type::max_alive:
      return carrying(pack.population.max_alive[obstacle.index].label) <=
             pack.population.max_alive[obstacle.index].most - count_of(market_.taken, obstacle.index);
    case Type::income: return is_earned();
    default: return keeps_when(obstacle.index);
    }
  }

private:
  struct Row {
    const Ware* ware;
    Term count;
  };

  template <class Measure> [[nodiscard]] Term total(Measure measure) const {
    std::vector<Term> terms;
    for (const Row& row : rows_) {
      if (const Int each = measure(market_.pack.kinds[row.ware->kind]); each != 0) terms.push_back(row.count * each);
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

  [[nodiscard]] Truth is_during(const Occasion& occasion) const {
    std::vector<Truth> difficulties;
    for (const DifficultyId id : market_.pack.difficulties.ids()) {
      if (occasion.difficulties[index_of(id)]) difficulties.push_back(variable("difficulty") == number_of(id));
    }
    std::vector<Truth> facts{within(variable("time"), occasion.time), within(variable("stage"), occasion.stage_number),
                             within(variable("players"), occasion.players), any(difficulties)};
    for (const auto& [meter, values] : occasion.meters)
      facts.push_back(within(variable(fmt::format("meter-{}", number_of(meter))), values));
    return all(facts);
  }

  [[nodiscard]] Truth keeps_when(std::size_t entry) const {
    std::vector<Truth> facts;
    for (const Row& row : rows_) {
      if (row.ware->choice.index == entry) facts.push_back(implies(row.count > 0, is_during(row.ware->occasion)));
    }
    return all(facts);
  }

  /// Within each ware's occasion, the bank holds no more than can be earned by its end.
  [[nodiscard]] Truth is_earned() const {
    std::vector<Truth> facts;
    const auto bound = [&](const Occasion& occasion) {
      const Credits funds = is_empty(occasion) ? market_.profile.ceiling : funds_in(market_, occasion);
      if (funds < market_.profile.ceiling) facts.push_back(implies(is_during(occasion), cost_ <= funds.value));
    };
    bound(market_.open);
    for (const Row& row : rows_) bound(row.ware->occasion);
    return all(facts);
  }

  const Market& market_;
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

/// A search meets only the first thing that stops each candidate. These may stop them all.
Fields other_suspects(const Market& market, const Impossibility& claim) {
  constexpr std::size_t most = 16;
  Fields fields{{Type::ceiling}, {Type::room}};
  for (const Ware* member : claim.members) {
    const Kind& kind = market.pack.kinds[member->kind];
    for (const ExclusionPart& part : kind.exclusions) {
      if (fields.size() < most) fields.insert({Type::exclusion, part.rule});
    }
    for (const std::size_t rule : kind.max_alive) {
      if (fields.size() < most) fields.insert({Type::max_alive, rule});
    }
  }
  return fields;
}

struct Inquiry {
  Prover& prover;
  GroupModel model;
  std::map<Obstacle, Truth> facts{};
  Int queries = 0;

  Truth under(const Fields& fields) const {
    std::vector<Truth> truths{model.given()};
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
      const Solution group = prover.solve(under(chosen), kept);
      if (group.answer != Answer::sat) return group.answer == Answer::unsat ? std::optional(chosen) : std::nullopt;
      broken.emplace_back();
      auto value = group.values.begin();
      for (const auto& fact : facts) {
        if (*value++ == 0) broken.back().insert(fact.first);
      }
    }
    return std::nullopt;
  }

  /// The least of `measure` that a group needs under the rest of the core, which is more than is `available`.
  Shortfall shortfall(Fields core, Obstacle field, Term measure, Int available) {
    constexpr Int typical_queries = 8;
    queries += typical_queries;
    core.erase(field);
    const Range<Int> range{-limits::credits.value * limits::population, -available - 1};
    return {-prover.upper_bound(under(core), Term(0) - measure, range), available};
  }
};

} // namespace

Obstacles CoreFinder::minimised(const Market& market, const Impossibility& claim, Obstacles obstacles) {
  constexpr Int overhead = 30;
  constexpr unsigned budget = 200'000;
  constexpr std::size_t exact_up_to = 3;
  const Int query_work = std::ssize(market.wares) + std::ssize(claim.members) + overhead;
  if (obstacles.size() < 2 || std::ssize(obstacles) * query_work > allowance_) return obstacles;
  if (!prover_) prover_.emplace(budget);

  Inquiry inquiry{*prover_, GroupModel(market, claim)};
  Fields core;
  for (const auto& entry : obstacles) core.insert(entry.first);
  for (const Fields& fields : {core, other_suspects(market, claim)}) {
    for (const Obstacle field : fields) inquiry.facts.emplace(field, inquiry.model.fact(field));
  }
  core = inquiry.irreducible(core);
  if (core.size() > 1) core = inquiry.smallest(std::min(core.size() - 1, exact_up_to)).value_or(core);

  Obstacles result;
  for (const Obstacle field : core) {
    if (const auto met = obstacles.find(field); met != obstacles.end()) {
      result.insert(*met);
    } else if (field.type == Type::ceiling) {
      result[field] = inquiry.shortfall(core, field, inquiry.model.cost(), market.profile.ceiling.value);
    } else {
      result[field] =
          field.type == Type::room ? inquiry.shortfall(core, field, inquiry.model.slots(), market.room) : Shortfall{};
    }
  }
  allowance_ -= inquiry.queries * query_work;
  return result;
}

} // namespace muster::solver
