// A stage's start removes every enemy, so each question is about one stage's route: explore, fight, aftermath.
#pragma once

#include "content/question.hpp"
#include "earnings.hpp"
#include "rules/event.hpp"

#include <optional>
#include <vector>

namespace muster::solver {

/// What stays fixed while a stage is played, but for the players, who may come and go within their range.
struct Setting {
  StageId stage{};
  Range<Int> stage_number;
  std::optional<DifficultyId> difficulty; ///< absent: any
  Range<Int> players;
};

/// The times and party sizes at which something is on offer.
struct Window {
  Range<Millis> time{Millis{0}, limits::run_time};
  Range<Int> players{1, limits::players};

  bool operator==(const Window&) const = default;
};

std::optional<Window> overlap(const Window& a, const Window& b);
bool covers(const Window& outer, const Window& inner);

struct Offer {
  Choice choice;
  Window window;

  bool operator==(const Offer&) const = default;
};

enum class Phase { explore, fight, aftermath };

struct Leg {
  Phase phase = Phase::explore;
  std::optional<ProfileId> profile;
  std::vector<Offer> offers;
  Earnings earnings;
  Int room = 0; ///< the most that can be committed after a purchase

  bool operator==(const Leg&) const = default;
};

struct Route {
  Setting setting;
  std::optional<Boss> boss;
  std::vector<Leg> legs; ///< one, or with a boss three
};

/// Where the setting leaves a choice open, the route has every offer and the best income of any.
Route route_of(const Pack& pack, const Setting& setting);

/// Made of indexes alone, so that it can be part of a file name.
std::string name_of(const Route& route);

/// Any stage number, difficulty and party.
Setting open_setting(const Pack& pack, StageId stage);

/// Routes with one stage number and difficulty each. Whatever can happen within the scope can happen on one of them.
std::vector<Route> routes_within(const Pack& pack, const content::Scope& scope);

/// The start credits and all the income that the leg can ever have, if that has an end.
std::optional<Credits> lifetime_credits(const Pack& pack, const Leg& leg);

/// The members of a choice's smallest group.
std::vector<KindCount> smallest_group(const Pack& pack, const Profile& profile, Choice choice);

/// Whether a group could be bought in the leg with nobody else alive.
bool fits_empty_field(const Pack& pack, const Leg& leg, const std::vector<KindCount>& members);

} // namespace muster::solver
