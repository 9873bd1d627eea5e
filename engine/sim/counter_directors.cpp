// Counts what each director does: its starts and stops, its draws, and what comes of its opportunities.
#include "counter.hpp"

#include "engine/trace/log.hpp"

#include <numeric>

namespace muster::sim {

Int opportunities_of(const Spending& spending) {
  return std::accumulate(spending.skipped.begin(), spending.skipped.end(), spending.purchases);
}

void RunCounter::start_director(DirectorId id, std::optional<ProfileId> profile) {
  stop_director(id);
  if (!profile) return;
  directors_[id] = {*profile, totals_.t};
  book(*profile,
       [&](Spending& spending) { spending.start_credits += in_credits(pack_->profiles[*profile].start_credits); });
}

void RunCounter::stop_director(DirectorId id) {
  const auto stopped = directors_.extract(id);
  if (stopped.empty()) return;
  ProfileCounts& counts = counts_.profiles[index_of(stopped.mapped().profile)];
  ++counts.ended;
  counts.ended_time += totals_.t - stopped.mapped().since;
}

/// A saved choice counts as one draw, at any tier, until the profile's patience runs out or its repeats end.
ChoiceCounts& RunCounter::count_draw(Director& director, Choice choice) {
  choice.promotion.reset();
  ChoiceCounts& counts = counts_.profiles[index_of(director.profile)].choices[index_of(choice.mode)][choice.index];
  const std::optional<SavedChoice>& saved = director.saved;
  const Millis patience = pack_->profiles[director.profile].patience;
  if (!saved || saved->choice != choice || (saved->bought == 0 && totals_.t - saved->drawn_at > patience)) {
    director.saved = SavedChoice{choice, totals_.t};
    ++counts.drawn;
  }
  return counts;
}

void RunCounter::count_skip(const event::Skipped& skipped) {
  Director& director = directors_[skipped.director];
  director.profile = skipped.profile;
  const SkipReason reason = skipped.reason;
  book(skipped.profile, [&](Spending& spending) { ++spending.skipped[index_of(reason)]; });
  if (skipped.choice) count_draw(director, *skipped.choice);
  const bool gives_up = reason == SkipReason::nothing_on_offer || reason == SkipReason::rationed ||
                        reason == SkipReason::too_cheap ||
                        (reason == SkipReason::max_alive && pack_->population.skip_barred);
  if (gives_up || (director.saved && director.saved->bought > 0)) director.saved.reset();
}

void RunCounter::count_purchase(const event::Purchased& purchased) {
  Director& director = directors_[purchased.director];
  director.profile = purchased.profile; // a game's log need not say when a profile starts
  if (purchased.choice.index != engine::unknown_choice) {
    ++count_draw(director, purchased.choice).bought;
    if (++director.saved->bought == pack_->profiles[purchased.profile].repeat) director.saved.reset();
  }

  end_waits(purchased.area);
  double price = 0;
  counts_.members_bought += std::ssize(purchased.members);
  for (const event::Member& member : purchased.members) {
    pending_[member.id] = {member.kind, purchased.director};
    const double cost = in_credits(pack_->kinds[member.kind].cost);
    counts_of(purchased.area).credits += cost;
    price += cost;
  }
  book(purchased.profile, [&](Spending& spending) {
    ++spending.purchases;
    spending.spent += price;
    if (purchased.choice.promotion) spending.spent_on_promotions += price;
  });
}

} // namespace muster::sim
