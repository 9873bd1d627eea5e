#include "drafts.hpp"

#include <algorithm>
#include <span>

namespace muster::solver {
namespace {

using Type = Obstacle::Type;
using Wares = std::vector<const Ware*>;

const Kind& kind_of(const Gathering& group, const Ware& ware) { return group.market().pack.kinds[ware.kind]; }

Wares cheapest_wares(const Market& market, std::size_t count) {
  Wares wares;
  for (std::size_t index = 0; index < std::min(count, market.wares.size()); ++index)
    wares.push_back(&market.wares[index]);
  return wares;
}

/// The rule that lets the fewest more of this kind in, and how many.
std::optional<std::pair<Obstacle, Int>> tightest_rule(const Gathering& group, const Kind& kind) {
  for (const ExclusionPart& part : kind.exclusions) {
    if (part.sides.first > 0 && part.sides.second > 0) return std::pair(Obstacle{Type::exclusion, part.rule}, Int{1});
  }
  if (kind.max_alive.empty()) return std::nullopt;
  const auto places = [&](std::size_t rule) { return group.places_left(rule); };
  const std::size_t rule = std::ranges::min(kind.max_alive, std::less{}, places);
  return std::pair(Obstacle{Type::max_alive, rule}, places(rule));
}

/// The order of members does not matter to whether a group is legal, so each multiset is tried once.
struct Completion {
  Gathering& group;
  Int size;
  Int budget;
  Obstacles obstacles{};

  [[nodiscard]] Int missing() const { return size - group.size(); }

  /// Whether all the missing members fit, if none costs less or takes fewer slots than this.
  bool may_fit(Credits cost, Int slots) {
    const Price<Int> order{group.order().bodies + Bodies<Int>{missing(), slots * missing()},
                           group.order().cost + cost * missing()};
    const std::optional<Refusal> refusal = refusal_of(group.market(), order, group.funds());
    if (refusal) group.blame(obstacles, *refusal);
    return !refusal;
  }

  /// KindFilter places: candidates that one rule limits have only that rule's places between them.
  bool has_places(const Wares& candidates) {
    std::map<Obstacle, Int> rules;
    Int places = 0;
    for (const Ware* ware : candidates) {
      const auto rule = tightest_rule(group, kind_of(group, *ware));
      if (!rule) return true;
      if (rules.insert(*rule).second) places += rule->second;
      if (places >= missing()) return true;
    }
    for (const auto& rule : rules) record(obstacles, {rule.first});
    return false;
  }

  /// Each call goes on with fewer wares and pays for looking at them, so the budget bounds the depth too.
  bool fill_from(std::span<const Ware* const> wares) {
    if (missing() <= 0) return true;
    Wares candidates;
    Int slots = limits::population;
    for (const Ware* ware : wares) {
      if (!group.takes(*ware, obstacles)) continue;
      candidates.push_back(ware);
      slots = std::min(slots, kind_of(group, *ware).slots);
    }
    budget -= std::ssize(wares) + 1;
    if (!has_places(candidates)) return false;

    const Int before = group.size();
    for (auto next = candidates.begin(); next != candidates.end() && budget > 0;) {
      const Ware& ware = **next++;
      if (!may_fit(kind_of(group, ware).cost, slots)) break;
      for (; missing() > 0 && group.takes(ware, obstacles); --budget) group.add(ware);
      for (; group.size() > before; group.shrink_to(group.size() - 1)) {
        if ((budget > 0 || missing() == 0) && fill_from({next, candidates.end()})) return true;
      }
    }
    return false;
  }
};

/// What is left of `box` outside `hole`, which lies within it.
void add_pieces_around(const Occasion& hole, Occasion box, std::vector<Occasion>& pieces) {
  const auto cut = [&]<class T>(Range<T> Occasion::*axis) {
    for (const Range<T> side :
         {Range<T>{(box.*axis).min, (hole.*axis).min - T{1}}, Range<T>{(hole.*axis).max + T{1}, (box.*axis).max}}) {
      if (side.min <= side.max) pieces.emplace_back(box).*axis = side;
    }
    box.*axis = hole.*axis;
  };
  cut(&Occasion::time);
  cut(&Occasion::stage_number);
  cut(&Occasion::players);
  for (const auto& [meter, values] : hole.meters) {
    const Range<Int> whole = box.meters[meter];
    for (const Range<Int> side : {Range<Int>{whole.min, values.min - 1}, Range<Int>{values.max + 1, whole.max}}) {
      if (side.min <= side.max) pieces.emplace_back(box).meters[meter] = side;
    }
    box.meters[meter] = values;
  }
  box.difficulties &= ~hole.difficulties;
  if (box.difficulties.any()) pieces.push_back(box);
}

class StrandingSearch {
public:
  StrandingSearch(const Market& market, Wares members, Int budget)
      : market_(market), group_(market), members_(std::move(members)), budget_(budget) {
    std::ranges::reverse(members_); // the dearest leave the least for the others
    for (const Ware* ware : members_) most_slots_ = std::max(most_slots_, kind_of(group_, *ware).slots);
  }

  /// Looks at every legal group of up to `longest` members, as a list of indexes that never fall.
  std::optional<Stranding> up_to(Int longest) {
    std::vector<std::size_t> path;
    for (std::size_t next = 0; budget_ > 0; --budget_) {
      if (next == members_.size()) {
        if (path.empty()) break;
        next = path.back() + 1;
        path.pop_back();
        group_.shrink_to(std::ssize(path));
      } else if (group_.refusal(*members_[next])) {
        ++next;
      } else {
        group_.add(*members_[next]);
        path.push_back(next);
        const auto gap = time_without([&](const Ware& ware) { return !group_.refusal(ware); });
        if (gap) return stranding_in(*gap);
        if (group_.size() == longest || !may_strand(*members_[next], longest - group_.size())) next = members_.size();
      }
    }
    return std::nullopt;
  }

private:
  /// Circumstances in which the group can be drawn, and no ware that passes the test is on offer.
  template <class Test> std::optional<Occasion> time_without(Test test) {
    std::vector<Occasion> boxes{group_.occasion()};
    std::vector<Occasion> rest;
    for (auto ware = market_.wares.begin(); ware != market_.wares.end() && !boxes.empty(); ++ware) {
      if (--budget_ < 0) return std::nullopt;
      if (!test(*ware)) continue;
      budget_ -= std::ssize(boxes);
      rest.clear();
      for (const Occasion& box : boxes) {
        const Occasion hole = meet(box, ware->occasion);
        is_empty(hole) ? rest.push_back(box) : add_pieces_around(hole, box, rest);
      }
      boxes.swap(rest);
    }
    return boxes.empty() ? std::nullopt : std::optional(boxes.front());
  }

  /// False if, whichever `more` members follow `last`, someone can always join after them.
  bool may_strand(const Ware& last, Int more) {
    const Price<Int> worst{group_.order().bodies + Bodies<Int>{more, most_slots_ * more},
                           group_.order().cost + kind_of(group_, last).cost * more};
    const auto has_places = [&](std::size_t rule) { return group_.places_left(rule) > more; };
    const auto always_joins = [&](const Ware& ware) {
      const Kind& kind = kind_of(group_, ware);
      return kind.exclusions.empty() && std::ranges::all_of(kind.max_alive, has_places) &&
             !refusal_of(market_, price_with(worst, kind, 1), group_.funds());
    };
    return time_without(always_joins).has_value();
  }

  [[nodiscard]] Stranding stranding_in(const Occasion& gap) const {
    Stranding stranding{group_.members(), gap};
    for (const Ware& ware : market_.wares) {
      const std::optional<Refusal> refusal = group_.refusal(ware);
      record(stranding.obstacles, refusal.value_or(Refusal{{Type::entry_when, ware.choice.index}}));
    }
    return stranding;
  }

  const Market& market_;
  Gathering group_;
  Wares members_;
  Int most_slots_ = 1;
  Int budget_;
};

} // namespace

Outcome complete(Gathering& group, Int size, Obstacles& obstacles, Int& budget) {
  const Market& market = group.market();
  if (group.size() >= size) return Outcome::found;

  // The cheapest few nearly always fill a group, so a pool's entries are judged in linear time.
  constexpr std::size_t few = 8;
  constexpr Int brief = 200;
  Completion whole{group, size, budget};
  if (market.wares.empty() || whole.may_fit(kind_of(group, market.wares.front()).cost, 1)) {
    if (Completion{group, size, brief + size}.fill_from(cheapest_wares(market, few))) return Outcome::found;
    if (budget <= 0) return Outcome::undecided;
    const bool found = whole.fill_from(cheapest_wares(market, market.wares.size()));
    budget = whole.budget;
    if (found) return Outcome::found;
    if (budget <= 0) return Outcome::undecided;
  }
  for (const auto& [obstacle, shortfall] : whole.obstacles) record(obstacles, {obstacle, shortfall});
  return Outcome::impossible;
}

std::optional<Stranding> find_stranding(const Market& market, const std::vector<const Ware*>& members, Int budget) {
  StrandingSearch search(market, members, budget);
  const Int longest = market.profile.group_size.min - 1;
  for (Int length = 1; length <= longest; length = length < 3 || length == longest ? length + 1 : longest) {
    if (auto stranding = search.up_to(length)) return stranding;
  }
  return std::nullopt;
}

} // namespace muster::solver
