// A window is the model's form of a `when`: a box of circumstances, outside which the `when` does not hold.
#pragma once

#include "content/capacity.hpp"
#include "meters.hpp"
#include "rules/event.hpp"

#include <bitset>

namespace muster::solver {

using Difficulties = std::bitset<content::capacity::difficulties>;

/// By default it holds every circumstance.
struct Window {
  Range<Millis> time{Millis{0}, limits::run_time};
  Range<Int> players{1, limits::players};
  MeterBox meters{};
  Range<Int> stage_number{1, limits::stage_number};
  Difficulties difficulties = ~Difficulties{};
  Range<Millis> stage_time{Millis{0}, limits::run_time}; ///< `time` begins no sooner than this

  bool operator==(const Window&) const = default;
};

/// A choice of a profile, and when it can be on offer.
struct Offer {
  Choice choice;
  KindId kind{}; ///< the pool entry's, or a template's first member's
  Window window;
};

Window window_of(const When& when);

/// The circumstances that are in both. The result may be empty.
Window meet(const Window& a, const Window& b);
bool is_empty(const Window& window);

/// As `meet`, but absent if the result is empty.
std::optional<Window> overlap(const Window& a, const Window& b);

inline bool covers(const Window& outer, const Window& inner) { return overlap(outer, inner) == inner; }

/// The choice with each promotion that its entry has.
std::vector<Choice> promotions_of(const Profile& profile, Choice choice);

/// When a promoted choice can be bought, given the windows of its entry and of its `promotion_when`. A series of
/// repeats keeps its tier, so it may go on after the latter has closed.
Window promoted_window(const Profile& profile, const Window& entry, const Window& promotion);

/// What a promoted choice needs beyond its entry's own `when`.
inline const When& promotion_when(const Profile& profile, Choice choice) {
  return profile.promote[profile.pool[choice.index].promotions[*choice.promotion].rule].when;
}

/// The kind that an `Offer` of the choice names.
KindId lead_of(const Pack& pack, const Profile& profile, Choice choice);

} // namespace muster::solver
