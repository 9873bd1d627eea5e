#include "catalogue.hpp"

#include <map>
#include <set>

namespace muster::solver {
namespace {

/// Groups and parts of groups that are looked at before a catalogue is left incomplete.
constexpr Int budget = 60'000;

bool betters(const Purchase& a, const Purchase& b) {
  return a.net <= b.net && a.delay <= b.delay && a.lineup.order.cost <= b.lineup.order.cost &&
         a.lineup.order.bodies.count <= b.lineup.order.bodies.count &&
         a.lineup.order.bodies.slots <= b.lineup.order.bodies.slots && covers(a.lineup.window, b.lineup.window) &&
         no_more_than(a.lineup.counted, b.lineup.counted);
}

class Cataloguer {
public:
  Cataloguer(const Pack& pack, const Leg& leg, const SortOf& sort_of, const std::vector<Int>& worth, Sizes sizes)
      : pack_(pack), profile_(profile_of(pack, leg)), sort_of_(sort_of), worth_(worth), sizes_(sizes),
        means_(means_of(pack, leg)) {}

  Catalogue list(const std::vector<Offer>& offers) {
    for (const Offer& offer : offers) {
      if (offer.choice.mode == Mode::procedural) pool_.push_back(offer);
    }
    // Each multiset is built once, in this order, so whatever is worth keeping must come before mere fillers.
    std::ranges::stable_sort(pool_, std::greater{}, [&](const Offer& offer) { return worth_of(kind_of(offer)); });

    // Each offer has its own part of the budget, so that none is left out altogether.
    const Int part = std::max<Int>(budget / std::max<Int>(std::ssize(offers), 1), 200);
    for (const Offer& offer : offers) {
      left_ = part;
      if (offer.choice.mode != Mode::procedural) list_whole(offer);
    }
    for (std::size_t lead = 0; lead < pool_.size() && worth_of(kind_of(pool_[lead])) > 0; ++lead) {
      left_ = part + largest(profile_.group_size);
      list_led_by(lead);
    }
    for (auto& [gain, alike] : by_gain_) std::ranges::move(alike, std::back_inserter(catalogue_.purchases));
    return std::move(catalogue_);
  }

private:
  [[nodiscard]] KindId kind_of(const Offer& offer) const { return profile_.pool[offer.choice.index].kind; }
  [[nodiscard]] Int worth_of(KindId kind) const { return worth_[sort_of_(kind)]; }

  /// A group above the smallest size is worth buying only if all of it is kept.
  [[nodiscard]] Int largest(Range<Int> size) const {
    return sizes_ == Sizes::smallest ? size.min : std::clamp(most_births_per_purchase(pack_), size.min, size.max);
  }

  bool spend() {
    if (left_-- <= 0) catalogue_.complete = false;
    return left_ >= 0;
  }

  void list_whole(const Offer& offer) {
    const Range<Int> size =
        offer.choice.mode == Mode::single ? profile_.pool[offer.choice.index].group_size : Range<Int>{1, 1};
    for (Int count = size.min; count <= largest(size) && spend(); ++count) {
      const std::optional<Lineup> lineup = whole_lineup(pack_, profile_, means_, offer, count);
      if (!lineup) return;
      list_parts(*lineup, count == size.min);
    }
  }

  void list_led_by(std::size_t lead) {
    struct Branch {
      Draft draft;
      std::size_t next;
    };
    std::vector<Branch> path;
    const auto take = [&](const Draft& draft, std::size_t index) {
      std::optional<Draft> longer = extended(pack_, profile_, means_, draft, pool_[index]);
      if (!longer || !spend()) return;
      const Int size = std::ssize(longer->lineup.members);
      if (size >= profile_.group_size.min) list_parts(longer->lineup, size == profile_.group_size.min);
      if (size < largest(profile_.group_size)) path.push_back({std::move(*longer), index});
    };
    take(empty_draft(pack_), lead);
    while (!path.empty() && left_ >= 0) {
      Branch& branch = path.back();
      const bool beyond_smallest = std::ssize(branch.draft.lineup.members) >= profile_.group_size.min;
      if (branch.next == pool_.size() || (beyond_smallest && worth_of(kind_of(pool_[branch.next])) == 0)) {
        path.pop_back();
      } else {
        take(branch.draft, branch.next++);
      }
    }
  }

  /// Keeps all that is worth keeping and then, if `in_part`, every smaller number of each sort, the cheapest first.
  void list_parts(const Lineup& lineup, bool in_part) {
    std::map<std::size_t, std::vector<KindId>> by_sort;
    for (const KindId kind : lineup.members) {
      if (worth_of(kind) > 0) by_sort[sort_of_(kind)].push_back(kind);
    }
    std::vector<std::vector<KindId>> parts{{}};
    for (auto& [sort, kinds] : by_sort) {
      std::ranges::stable_sort(kinds, std::less{}, [&](KindId kind) { return pack_.kinds[kind].cost; });
      parts = with_some_of(parts, kinds, in_part);
    }
    for (std::vector<KindId>& kept : parts) {
      if (!kept.empty()) record(lineup, std::move(kept));
    }
  }

  std::vector<std::vector<KindId>> with_some_of(const std::vector<std::vector<KindId>>& parts,
                                                const std::vector<KindId>& kinds, bool in_part) {
    std::vector<std::vector<KindId>> larger;
    for (const std::vector<KindId>& part : parts) {
      const Int most = std::min<Int>(std::ssize(kinds), most_births_per_purchase(pack_) - std::ssize(part));
      for (Int count = most; count >= (in_part ? 0 : most) && (larger.empty() || spend()); --count) {
        larger.push_back(part);
        larger.back().insert(larger.back().end(), kinds.begin(), kinds.begin() + count);
      }
    }
    return larger;
  }

  [[nodiscard]] Millis delay_of(const Lineup& lineup, Counts wanted) const {
    Millis delay;
    for (auto member = lineup.members.begin(); !wanted.empty(); ++member) {
      if (count_of(wanted, sort_of_(*member)) > 0) {
        add(wanted, sort_of_(*member), -1);
      } else {
        delay += Millis{1};
      }
    }
    return delay;
  }

  void record(const Lineup& lineup, std::vector<KindId> kept) {
    Purchase purchase{lineup, std::move(kept)};
    for (const KindId kind : purchase.kept) {
      add(purchase.gain, sort_of_(kind), 1);
      purchase.net += pack_.kinds[kind].cost;
    }
    if (lineup.choice.mode == Mode::premade) purchase.delay = delay_of(lineup, purchase.gain);
    if (pack_.arrival.stagger * (std::ssize(purchase.kept) - 1) + purchase.delay > pack_.arrival.expiry) return;
    std::vector<Purchase>& alike = by_gain_[purchase.gain];
    if (std::ranges::any_of(alike, [&](const Purchase& other) { return betters(other, purchase); })) return;
    std::erase_if(alike, [&](const Purchase& other) { return betters(purchase, other); });
    alike.push_back(std::move(purchase));
  }

  const Pack& pack_;
  const Profile& profile_;
  const SortOf& sort_of_;
  const std::vector<Int>& worth_;
  Sizes sizes_;
  Means means_;
  std::vector<Offer> pool_;
  Int left_ = 0;
  std::map<Counts, std::vector<Purchase>> by_gain_;
  Catalogue catalogue_;
};

} // namespace

Rolls rolls_for(const Purchase& purchase) {
  const Lineup& lineup = purchase.lineup;
  Rolls rolls{.mode = lineup.choice.mode, .choice = static_cast<Int>(lineup.choice.index)};
  if (lineup.choice.mode != Mode::premade) rolls.size = std::ssize(lineup.members);
  if (lineup.choice.mode != Mode::procedural) return rolls;

  std::multiset<KindId> to_keep(purchase.kept.begin(), purchase.kept.end());
  std::vector<Int> order;
  auto kept_end = order.size();
  for (std::size_t i = 0; i < lineup.members.size(); ++i) {
    const bool kept = !to_keep.extract(lineup.members[i]).empty();
    order.insert(order.begin() + static_cast<Int>(kept ? kept_end++ : order.size()), lineup.entries[i]);
  }
  rolls.choice = order.front();
  rolls.members.emplace(order.begin() + 1, order.end());
  return rolls;
}

Catalogue catalogue_of(const Pack& pack, const Leg& leg, const SortOf& sort_of, const std::vector<Int>& worth,
                       Sizes sizes) {
  if (!leg.profile) return {};
  return Cataloguer(pack, leg, sort_of, worth, sizes).list(telling_offers(pack, leg, sort_of));
}

} // namespace muster::solver
