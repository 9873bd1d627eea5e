#include "group_search.hpp"

#include <algorithm>
#include <numeric>

namespace muster::solver {
namespace {

/// The rule that lets the fewest more of this kind in, and how many it lets in.
std::optional<std::pair<Obstacle, Int>> tightest_rule(const OfferDraft& group, const Kind& kind) {
  for (const ExclusionPart& part : kind.exclusions) {
    if (!admits(part.sides, part.sides)) return std::pair(Obstacle{Obstacle::Type::exclusion, part.rule}, Int{1});
  }
  if (kind.max_alive.empty()) return std::nullopt;
  const auto places = [&](std::size_t rule) { return group.places_left(rule); };
  const std::size_t rule = std::ranges::min(kind.max_alive, std::less{}, places);
  return std::pair(Obstacle{Obstacle::Type::max_alive, rule}, places(rule));
}

/// Looks for any way to fill a group. It turns back as soon as the entries that are left cannot fill it.
class CompletionSearch {
public:
  CompletionSearch(const ProfileModel& model, OfferDraft& group, Int size, Int budget)
      : model_(model), group_(group), size_(size), budget_(budget) {}

  /// Uses only the `count` cheapest entries.
  bool fill_from_cheapest(std::size_t count) {
    for (const Offer& entry : std::span(model_.entries).first(std::min(count, model_.entries.size())))
      entries_.push_back(&entry);
    lists_.push_back({-1, std::vector<std::size_t>(entries_.size())});
    std::iota(lists_.back().entries.begin(), lists_.back().entries.end(), 0);
    const Int before = group_.size();
    const auto joined = [this](std::size_t /*entry*/) {
      --budget_;
      return just_joined_ = true;
    };
    for_each_group(
        group_, entries_, [this](std::size_t from) { return next_from(from); }, joined);
    if (missing() > 0) group_.shrink_to(before);
    return missing() <= 0;
  }

  /// Whether all the missing members may fit, if each costs at least that much and takes at least that many slots.
  bool may_fit(Credits cost, Int slots) {
    const Price<Int>& price = group_.demand().price;
    const std::optional<Refusal> refusal = group_.refusal(
        Price<Int>{price.bodies + Bodies<Int>{missing(), slots * missing()}, price.cost + cost * missing()});
    if (refusal) group_.blame(obstacles_, *refusal);
    return !refusal;
  }

  [[nodiscard]] Int budget() const { return budget_; }
  [[nodiscard]] const Obstacles& obstacles() const { return obstacles_; }

private:
  /// The later entries that could each join the group when it had that size. No others can join a larger group.
  struct Shortlist {
    Int size = 0;
    std::vector<std::size_t> entries;
    Int fewest_slots = limits::population;
  };

  [[nodiscard]] Int missing() const { return size_ - group_.size(); }
  [[nodiscard]] const Kind& kind_at(std::size_t entry) const { return model_.pack.kinds[entries_[entry]->kind]; }

  std::optional<std::size_t> next_from(std::size_t from) {
    if (missing() <= 0) return std::nullopt;
    if (std::exchange(just_joined_, false)) {
      if (group_.takes(*entries_[from], obstacles_)) return from;
      ++from;
    }
    while (lists_.back().size > group_.size()) lists_.pop_back();
    if (budget_ > 0 && lists_.back().size < group_.size() && !add_shortlist(from)) return entries_.size();
    if (budget_ <= 0) return std::nullopt;
    const Shortlist& list = lists_.back();
    const auto next = std::ranges::lower_bound(list.entries, from);
    return next != list.entries.end() && may_fit(kind_at(*next).cost, list.fewest_slots) ? *next : entries_.size();
  }

  /// False if the entries from `from` on have too few places between them to fill the group.
  bool add_shortlist(std::size_t from) {
    Shortlist list{group_.size()};
    const std::vector<std::size_t>& longer = lists_.back().entries;
    const auto first = std::ranges::lower_bound(longer, from);
    budget_ -= longer.end() - first + 1;
    for (const std::size_t entry : std::span(first, longer.end())) {
      if (!group_.takes(*entries_[entry], obstacles_)) continue;
      list.entries.push_back(entry);
      list.fewest_slots = std::min(list.fewest_slots, kind_at(entry).slots);
    }
    lists_.push_back(std::move(list));

    // Entries that one rule limits have only that rule's places between them.
    std::map<Obstacle, Int> rules;
    Int places = 0;
    for (const std::size_t entry : lists_.back().entries) {
      const auto rule = tightest_rule(group_, kind_at(entry));
      if (rule && rules.insert(*rule).second) places += rule->second;
      if (!rule || places >= missing()) return true;
    }
    for (const auto& rule : rules) record(obstacles_, {rule.first});
    return false;
  }

  const ProfileModel& model_;
  OfferDraft& group_;
  Int size_;
  Int budget_;
  Obstacles obstacles_;
  std::vector<const Offer*> entries_;
  std::vector<Shortlist> lists_;
  bool just_joined_ = false;
};

/// Adds boxes that together cover what is left of `box` outside `hole`, which lies within it.
void add_pieces_around(const Window& hole, Window box, std::vector<Window>& pieces) {
  const auto cut = [&]<class T>(Range<T> Window::*axis) {
    for (const Range<T> side :
         {Range<T>{(box.*axis).min, (hole.*axis).min - T{1}}, Range<T>{(hole.*axis).max + T{1}, (box.*axis).max}}) {
      if (!is_empty(side)) pieces.emplace_back(box).*axis = side;
    }
    box.*axis = hole.*axis;
  };
  cut(&Window::time);
  cut(&Window::stage_number);
  cut(&Window::players);
  for (const auto& [meter, values] : hole.meters) {
    const Range<Int> whole = box.meters[meter];
    for (const Range<Int> side : {Range<Int>{whole.min, values.min - 1}, Range<Int>{values.max + 1, whole.max}}) {
      if (!is_empty(side)) pieces.emplace_back(box).meters[meter] = side;
    }
    box.meters[meter] = values;
  }
  box.difficulties &= ~hole.difficulties;
  if (box.difficulties.any()) pieces.push_back(box);
}

class StrandingSearch {
public:
  StrandingSearch(const ProfileModel& model, std::vector<const Offer*> members)
      : model_(model), group_(model.pack, model.room, model.open), members_(std::move(members)),
        budget_(search_budget(model)) {
    std::ranges::reverse(members_); // the dearest members leave the least for the others
    for (const Offer* member : members_) most_slots_ = std::max(most_slots_, model.pack.kinds[member->kind].slots);
  }

  /// Looks at every legal group of up to `longest` members.
  std::optional<Stranding> up_to(Int longest) {
    std::optional<Window> gap;
    const auto next_from = [&](std::size_t from) { return gap || --budget_ < 0 ? std::nullopt : std::optional(from); };
    for_each_group(group_, members_, next_from, [&](std::size_t last) {
      gap = time_without([&](const Offer& entry) { return group_.takes(&entry); });
      return !gap && group_.size() < longest && may_strand(*members_[last], longest - group_.size());
    });
    return gap ? std::optional(stranding_in(*gap)) : std::nullopt;
  }

private:
  /// Circumstances in which the group can be drawn, and no entry that passes the test is on offer.
  template <class Test> std::optional<Window> time_without(Test test) {
    std::vector<Window> boxes{group_.window()};
    std::vector<Window> rest;
    for (auto entry = model_.entries.begin(); entry != model_.entries.end() && !boxes.empty(); ++entry) {
      if (--budget_ < 0) return std::nullopt;
      if (!test(*entry)) continue;
      budget_ -= std::ssize(boxes);
      rest.clear();
      for (const Window& box : boxes) {
        const Window hole = meet(box, entry->window);
        is_empty(hole) ? rest.push_back(box) : add_pieces_around(hole, box, rest);
      }
      boxes.swap(rest);
    }
    return boxes.empty() ? std::nullopt : std::optional(boxes.front());
  }

  /// False if, whichever `more` members follow `last`, someone can always join after them.
  bool may_strand(const Offer& last, Int more) {
    const Price<Int>& price = group_.demand().price;
    const Price<Int> worst{price.bodies + Bodies<Int>{more, most_slots_ * more},
                           price.cost + model_.pack.kinds[last.kind].cost * more};
    const auto has_places = [&](std::size_t rule) { return group_.places_left(rule) > more; };
    const auto always_joins = [&](const Offer& entry) {
      const Kind& kind = model_.pack.kinds[entry.kind];
      return kind.exclusions.empty() && std::ranges::all_of(kind.max_alive, has_places) &&
             !group_.refusal(price_with(worst, kind, 1));
    };
    return time_without(always_joins).has_value();
  }

  [[nodiscard]] Stranding stranding_in(const Window& gap) const {
    Stranding stranding{group_.members(), gap};
    for (const Offer& entry : model_.entries) {
      record(stranding.obstacles, group_.refusal(entry).value_or(Refusal{when_obstacle(entry)}));
    }
    return stranding;
  }

  const ProfileModel& model_;
  OfferDraft group_;
  std::vector<const Offer*> members_;
  Int most_slots_ = 1;
  Int budget_;
};

} // namespace

Completion complete(const ProfileModel& model, OfferDraft& group, Int size, Obstacles& obstacles, Int& budget) {
  if (group.size() >= size) return Completion::found;

  // The cheapest few entries nearly always fill a group, so a whole pool is judged in linear time.
  constexpr std::size_t few = 8;
  constexpr Int brief = 200;
  CompletionSearch whole(model, group, size, budget);
  if (model.entries.empty() || whole.may_fit(model.pack.kinds[model.entries.front().kind].cost, 1)) {
    if (CompletionSearch(model, group, size, brief + size).fill_from_cheapest(few)) return Completion::found;
    if (budget <= 0) return Completion::undecided;
    const bool found = whole.fill_from_cheapest(model.entries.size());
    budget = whole.budget();
    if (found) return Completion::found;
    if (budget <= 0) return Completion::undecided;
  }
  for (const auto& [obstacle, shortfall] : whole.obstacles()) record(obstacles, {obstacle, shortfall});
  return Completion::impossible;
}

std::optional<Stranding> find_stranding(const ProfileModel& model, const std::vector<const Offer*>& members) {
  StrandingSearch search(model, members);
  const Int longest = model.profile.group_size.min - 1;
  for (Int length = 1; length <= longest; length = length < 3 || length == longest ? length + 1 : longest) {
    if (auto stranding = search.up_to(length)) return stranding;
  }
  return std::nullopt;
}

} // namespace muster::solver
