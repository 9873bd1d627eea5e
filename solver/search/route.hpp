// A stage's start removes every enemy, so each question is about one stage's route: explore, fight, aftermath.
#pragma once

#include "content/question.hpp"
#include "earnings.hpp"
#include "meters.hpp"
#include "rules/offer.hpp"

#include <optional>
#include <vector>

namespace muster::solver {

/// What stays fixed while a stage is played, but for the players, who may come and go within their range.
struct Setting {
  StageId stage{};
  Range<Int> stage_number;                ///< all at one level of each of the stage's profiles
  std::optional<DifficultyId> difficulty; ///< absent: any
  Range<Int> players;
};

/// The times, party sizes and meter values outside which a `when` does not hold.
struct Window {
  Range<Millis> time{Millis{0}, limits::run_time};
  Range<Int> players{1, limits::players};
  MeterBox meters{};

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

/// A successor that may fall due.
struct Exit {
  std::size_t leg = 0;
  Millis after;
  Window window;
  std::size_t listed = 0; ///< its place in `next`

  bool operator==(const Exit&) const = default;
};

/// A shorter cadence that meters allow from some run time on.
struct Quickening {
  Millis from;
  Millis cadence;

  bool operator==(const Quickening&) const = default;
};

/// One profile, for as long as it is active.
struct Leg {
  Phase phase = Phase::explore;
  std::optional<ProfileId> profile;
  Int stage_number = 1; ///< gives its level
  std::vector<Offer> offers;
  Earnings earnings;
  Int room = 0;                        ///< the most that can be committed after a purchase
  Range<Millis> cadence;               ///< under its scales
  std::vector<Quickening> quickenings; ///< the first is from 0
  std::vector<Exit> exits;
  std::optional<Millis> lasts; ///< an exit is surely due by then

  bool operator==(const Leg&) const = default;
};

/// A cue that may fire.
struct Call {
  CueId cue{};
  Window window;

  bool operator==(const Call&) const = default;
};

struct Route {
  Setting setting;
  std::optional<Boss> boss;
  std::vector<Leg> legs; ///< one, or with a boss three; then those that only successors lead to
  std::vector<Call> calls{};
};

/// The leg's profile at its level. It must have one.
inline const Profile& profile_of(const Pack& pack, const Leg& leg) {
  return at_level(pack.profiles[*leg.profile], leg.stage_number);
}

Tuning<Int> tuning_of(const Pack& pack, const Leg& leg);

/// The earliest opportunity that a cadence drawn at `time` or later can give.
Millis next_opportunity(const Leg& leg, Millis time);

/// Whether any leg has a successor.
bool has_phases(const Route& route);

/// Whether the pack has meters, or the route phases or cues: a host must then do more than follow a plan.
bool is_paced(const Pack& pack, const Route& route);

/// For each leg, the least time from the start of leg `from` to its own by way of successors. Absent if there is no
/// way.
std::vector<std::optional<Millis>> lags_from(const Route& route, std::size_t from);

/// Whether leg `to` can start after leg `from` has, or is that leg.
bool leads_to(const Route& route, std::size_t from, std::size_t to);

/// Every profile that the stage names, or that their successors do outside the fight.
std::vector<ProfileId> profiles_of(const Pack& pack, const Stage& stage);

/// Absent if it cannot hold in the setting.
std::optional<Window> window_in(const Pack& pack, const When& when, const Setting& setting);

bool always_holds(const Pack& pack, const When& when, const Setting& setting);

/// Where the setting leaves a choice open, the route has every offer and the best income of any.
Route route_of(const Pack& pack, const Setting& setting);

/// Made of indexes alone, so that it can be part of a file name.
std::string name_of(const Route& route);

/// One for each level of the stage, with any difficulty and party.
std::vector<Route> open_routes(const Pack& pack, StageId stage);

/// Routes with one stage number and difficulty each. Whatever can happen within the scope can happen on one of them.
std::vector<Route> routes_within(const Pack& pack, const content::Scope& scope);

/// The start credits and all the income that the leg can have from one start, if that has an end.
std::optional<Credits> lifetime_credits(const Pack& pack, const Leg& leg);

/// Whether a group could be bought in the leg with nobody else alive.
bool fits_empty_field(const Pack& pack, const Leg& leg, const std::vector<KindCount>& members);

/// The members that a cue can release. One that never fits holds back all that come after it.
std::vector<KindCount> releasable(const Pack& pack, const Cue& cue);

} // namespace muster::solver
