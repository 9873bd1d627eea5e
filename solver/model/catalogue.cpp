#include "catalogue.hpp"

#include "offer_draft.hpp"

#include <map>
#include <set>

namespace muster::solver {
namespace {

/// Groups and parts of groups that are looked at before a catalogue is left incomplete.
constexpr Int catalogue_budget = 60'000;

/// Whether `a` can be bought whenever `b` can, and leaves the host no worse off. Both keep the same classes.
bool is_no_worse(const Purchase& a, const Purchase& b) {
  return a.net <= b.net && a.delay <= b.delay && a.group.demand.price.cost <= b.group.demand.price.cost &&
         a.group.demand.price.bodies.count <= b.group.demand.price.bodies.count &&
         a.group.demand.price.bodies.slots <= b.group.demand.price.bodies.slots &&
         covers(a.group.window, b.group.window) && no_more_than(a.group.demand.counted, b.group.demand.counted) &&
         std::ranges::includes(b.group.rations, a.group.rations);
}

class CatalogueBuilder {
public:
  CatalogueBuilder(const Pack& pack, const DirectorModel& director, const ClassOf& class_of,
                   const std::vector<Int>& worth, Sizes sizes)
      : pack_(pack), profile_(profile_of(pack, director)), class_of_(class_of), worth_(worth), sizes_(sizes),
        room_(director.room) {}

  Catalogue list(const std::vector<Offer>& offers) {
    for (const Offer& offer : offers) {
      if (offer.choice.mode == Mode::procedural) pool_.push_back(&offer);
    }
    // Members join in this order, so the entries that are worth keeping must come before those that only fill a group.
    std::ranges::stable_sort(pool_, std::greater{}, [&](const Offer* offer) { return worth_of(offer->kind); });

    // Each offer has its own part of the budget, so that none is left out altogether.
    const Int part = std::max<Int>(catalogue_budget / std::max<Int>(std::ssize(offers), 1), 200);
    for (const Offer& offer : offers) {
      left_ = part;
      if (offer.choice.mode != Mode::procedural) list_whole(offer);
    }
    for (std::size_t lead = 0; lead < pool_.size() && worth_of(pool_[lead]->kind) > 0; ++lead) {
      left_ = part + largest(profile_.group_size);
      list_led_by(lead);
    }
    for (auto& [gain, alike] : by_gain_) std::ranges::move(alike, std::back_inserter(catalogue_.purchases));
    return std::move(catalogue_);
  }

private:
  [[nodiscard]] Int worth_of(KindId kind) const { return worth_[class_of_(kind)]; }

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
    std::vector<KindCount> members = smallest_group(pack_, profile_, offer.choice);
    for (Int count = size.min; count <= largest(size) && spend(); ++count) {
      if (offer.choice.mode == Mode::single) members.front().count = count;
      const PlannedGroup group = planned_group(pack_, profile_, offer, members);
      if (misfit(pack_, room_, group.demand)) return;
      list_parts(group, count == size.min);
    }
  }

  void list_led_by(std::size_t lead) {
    const Range<Int> sizes = profile_.group_size;
    OfferDraft draft(pack_, room_, {});
    const auto next_from = [&](std::size_t from) -> std::optional<std::size_t> {
      if (left_ < 0) return std::nullopt;
      if (draft.size() == 0) return from <= lead ? lead : pool_.size();
      const bool only_fillers = from < pool_.size() && worth_of(pool_[from]->kind) == 0;
      return only_fillers && draft.size() >= sizes.min ? pool_.size() : from;
    };
    for_each_group(draft, pool_, next_from, [&](std::size_t /*joined*/) {
      if (!spend()) return false;
      if (draft.size() >= sizes.min) list_parts(planned_group(profile_, draft), draft.size() == sizes.min);
      return draft.size() < largest(sizes);
    });
  }

  /// Lists the purchase that keeps every member of any worth. With `in_part` it also lists those that keep fewer of
  /// each class, always the cheapest.
  void list_parts(const PlannedGroup& group, bool in_part) {
    std::map<std::size_t, std::vector<KindId>> by_class;
    for (const KindId kind : group.members) {
      if (worth_of(kind) > 0) by_class[class_of_(kind)].push_back(kind);
    }
    std::vector<std::vector<KindId>> parts{{}};
    for (auto& [kind_class, kinds] : by_class) {
      std::ranges::stable_sort(kinds, std::less{}, [&](KindId kind) { return pack_.kinds[kind].cost; });
      parts = with_some_of(parts, kinds, in_part);
    }
    for (std::vector<KindId>& kept : parts) {
      if (!kept.empty()) record(group, std::move(kept));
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

  [[nodiscard]] Millis delay_of(const PlannedGroup& group, Counts wanted) const {
    Millis delay;
    for (auto member = group.members.begin(); !wanted.empty(); ++member) {
      if (count_of(wanted, class_of_(*member)) > 0) {
        add(wanted, class_of_(*member), -1);
      } else {
        delay += Millis{1};
      }
    }
    return delay;
  }

  void record(const PlannedGroup& group, std::vector<KindId> kept) {
    Purchase purchase{group, std::move(kept)};
    for (const KindId kind : purchase.kept) {
      add(purchase.gain, class_of_(kind), 1);
      purchase.net += pack_.kinds[kind].cost;
    }
    if (group.choice.mode == Mode::premade) purchase.delay = delay_of(group, purchase.gain);
    if (pack_.arrival.stagger * (std::ssize(purchase.kept) - 1) + purchase.delay > pack_.arrival.expiry) return;
    std::vector<Purchase>& alike = by_gain_[purchase.gain];
    if (std::ranges::any_of(alike, [&](const Purchase& other) { return is_no_worse(other, purchase); })) return;
    std::erase_if(alike, [&](const Purchase& other) { return is_no_worse(purchase, other); });
    alike.push_back(std::move(purchase));
  }

  const Pack& pack_;
  const Profile& profile_;
  const ClassOf& class_of_;
  const std::vector<Int>& worth_;
  Sizes sizes_;
  const Room& room_;
  std::vector<const Offer*> pool_; ///< the procedural offers
  Int left_ = 0;
  std::map<Counts, std::vector<Purchase>> by_gain_;
  Catalogue catalogue_;
};

} // namespace

PlannedGroup planned_group(const Pack& pack, const Profile& profile, const Offer& offer,
                           const std::vector<KindCount>& members) {
  PlannedGroup group{offer.choice, one_by_one(members), {}, demand_of(pack, members), offer.window};
  if (const std::optional<RationId> ration = ration_of(pack, profile, offer.choice)) group.rations = {*ration};
  return group;
}

PlannedGroup planned_group(const Profile& profile, const OfferDraft& draft) {
  std::set<RationId> rations;
  PlannedGroup group{.choice = draft.members().front()->choice, .demand = draft.demand(), .window = draft.window()};
  for (const Offer* member : draft.members()) {
    group.members.push_back(member->kind);
    group.entries.push_back(static_cast<Int>(member->choice.index));
    if (const std::optional<RationId> ration = profile.pool[member->choice.index].ration) rations.insert(*ration);
  }
  group.rations.assign(rations.begin(), rations.end());
  return group;
}

Rolls rolls_for(const Purchase& purchase) {
  const PlannedGroup& group = purchase.group;
  Rolls rolls{.mode = group.choice.mode, .choice = static_cast<Int>(group.choice.index)};
  if (group.choice.mode != Mode::premade) rolls.size = std::ssize(group.members);
  if (group.choice.mode != Mode::procedural) return rolls;

  std::multiset<KindId> to_keep(purchase.kept.begin(), purchase.kept.end());
  std::vector<Int> order;
  auto kept_end = order.size();
  for (std::size_t i = 0; i < group.members.size(); ++i) {
    const bool kept = !to_keep.extract(group.members[i]).empty();
    order.insert(order.begin() + static_cast<Int>(kept ? kept_end++ : order.size()), group.entries[i]);
  }
  rolls.choice = order.front();
  rolls.members.emplace(order.begin() + 1, order.end());
  return rolls;
}

Catalogue catalogue_of(const Pack& pack, const DirectorModel& director, const ClassOf& class_of,
                       const std::vector<Int>& worth, Sizes sizes) {
  if (!director.profile) return {};
  if (director.by_party.empty())
    return CatalogueBuilder(pack, director, class_of, worth, sizes).list(distinct_offers(pack, director, class_of));
  Catalogue all;
  for (const DirectorModel& one : director.by_party) {
    Catalogue part = catalogue_of(pack, one, class_of, worth, sizes);
    all.complete = all.complete && part.complete;
    for (Purchase& purchase : part.purchases) {
      purchase.group.room = one.room.slots;
      all.purchases.push_back(std::move(purchase));
    }
  }
  return all;
}

Catalogue catalogue_of_births(const Pack& pack, const DirectorModel& director) {
  return catalogue_of(
      pack, director, [](KindId) { return 0; }, {1}, Sizes::all);
}

std::vector<Yield> yield_curve(const std::vector<Purchase>& purchases) {
  std::map<Int, Int> best; // the most births for each cost
  for (const Purchase& purchase : purchases)
    best[purchase.net.value] = std::max<Int>(best[purchase.net.value], std::ssize(purchase.kept));
  std::vector<Yield> curve{{}};
  for (const auto& entry : best) {
    const Yield next{entry.first, entry.second};
    if (next.births <= curve.back().births) continue;
    const auto is_under = [&](const Yield& before, const Yield& last) {
      return (last.births - before.births) * (next.cost - before.cost) <=
             (next.births - before.births) * (last.cost - before.cost);
    };
    while (curve.size() > 1 && is_under(curve[curve.size() - 2], curve.back())) curve.pop_back();
    curve.push_back(next);
  }
  return curve;
}

} // namespace muster::solver
