#include "improvise.hpp"

#include "errands.hpp"
#include "solver/intern.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

/// Where so many attempts have all fallen short, more are unlikely to do better.
constexpr Int most_attempts = 400;

/// Kinds that are worth nothing stay on the menu, since their deaths may move a meter.
Venture venture_of(const Pack& pack, const Route& route, std::vector<Int> worth, bool keeps) {
  Venture venture{pack, route, std::move(worth), keeps};
  std::vector<std::pair<Int, std::vector<std::size_t>>> sorts;
  std::vector<std::size_t> sort_of;
  for (const KindId id : pack.kinds.ids())
    sort_of.push_back(intern(sorts, {venture.worth[index_of(id)], pack.kinds[id].max_alive}));
  const bool kills_score = std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.kills.has_value(); });
  std::vector<Int> sort_worth(sorts.size());
  std::ranges::transform(sorts, sort_worth.begin(),
                         [&](const auto& sort) { return sort.first + (kills_score ? 1 : 0); });
  const SortOf sorted = [&](KindId kind) { return sort_of[index_of(kind)]; };
  for (const Leg& leg : route.legs)
    venture.menus.push_back(catalogue_of(pack, leg, sorted, sort_worth, Sizes::all).purchases);
  return venture;
}

Int attempt_all(const Venture& venture, const Attempts& attempts, const std::function<bool(const Snapshot&)>& done,
                const std::function<void(Errands&)>& play) {
  Int spent = 0;
  for (Int attempt = 0; attempt < most_attempts && spent < attempts.budget; ++attempt) {
    Errands errands(venture, attempt, attempts.budget - spent, done);
    play(errands);
    spent += errands.spent();
    if (attempts.satisfies(errands.steward().puppet().script())) break;
  }
  return spent;
}

std::vector<std::size_t> legs_where(const Route& route, auto test) {
  std::vector<std::size_t> legs;
  for (std::size_t leg = 0; leg < route.legs.size(); ++leg) {
    if (test(route.legs[leg])) legs.push_back(leg);
  }
  return legs;
}

template <class T> const T& any_of(Errands& errands, const std::vector<T>& choices) {
  return choices[index_of(errands.steward().below(std::ssize(choices)))];
}

/// The different parties and meter values that the leg's groups need.
std::vector<Window> needs_of(const Venture& venture, std::size_t leg) {
  std::vector<Window> needs;
  for (const Purchase& purchase : venture.menus[leg])
    intern(needs, Window{.players = purchase.lineup.window.players, .meters = purchase.lineup.window.meters});
  if (needs.empty()) needs.emplace_back();
  return needs;
}

bool never() { return false; }

/// Fills the field: leg by leg from the least room up, and then with the cues, until a round gains nothing.
class Crowding {
public:
  Crowding(const Venture& venture, const Breeds& breeds, bool in_haste, Errands& errands)
      : venture_(venture), route_(venture.route), breeds_(breeds), in_haste_(in_haste), errands_(errands),
        cues_last_(errands.has_habit(1) && !route_.calls.empty()), splits_early_(errands.has_habit(2) != in_haste) {}

  void end_in(std::size_t last, bool that_leg_only) {
    errands_.begin(Millis{0});
    const Phase final_phase = route_.legs[last].phase;
    for (const Phase phase : {Phase::explore, Phase::fight, Phase::aftermath}) {
      if (phase > final_phase || errands_.is_over()) break;
      errands_.steward().reach_phase(phase);
      if (in_haste_ && phase < final_phase && !errands_.has_habit(1)) continue;
      if (in_haste_ && that_leg_only && phase == final_phase) errands_.go_to(last, {});
      for (Int before = -1; errands_.hoard() > before && !errands_.is_over();) {
        before = errands_.hoard();
        go_round(phase);
      }
    }
    if (that_leg_only && errands_.go_to(last, {})) fill({});
    split();
  }

private:
  void fill(const Wish& wish) {
    constexpr Int patience = 40;
    errands_.pursue(wish, patience, [this] {
      if (splits_early_) split();
      return errands_.is_over();
    });
  }

  void fire_cues() {
    std::vector<Call> calls = route_.calls;
    const auto worthless = [&](const Call& call) {
      return std::ranges::none_of(venture_.pack.cues[call.cue].members,
                                  [&](const KindCount& member) { return venture_.worth[index_of(member.kind)] > 0; });
    };
    std::erase_if(calls, worthless);
    std::ranges::stable_sort(calls, std::less{}, [](const Call& call) { return call.window.time.min; });
    for (const Call& call : calls) errands_.fire(call);
    if (!calls.empty()) fill({.not_before = errands_.now() + Millis{1}});
  }

  void go_round(Phase phase) {
    std::vector<std::size_t> legs = legs_where(route_, [phase](const Leg& leg) { return leg.phase == phase; });
    if (!in_haste_) std::ranges::stable_sort(legs, std::less{}, [&](std::size_t leg) { return route_.legs[leg].room; });
    if (errands_.has_habit(3)) std::ranges::rotate(legs, std::ranges::find(legs, any_of(errands_, legs)));
    if (in_haste_ && !cues_last_) fire_cues();
    const bool bars_cues = cues_last_ && !in_haste_ && errands_.hoard() == 0;
    for (const std::size_t leg : legs) {
      std::vector<Window> needs = needs_of(venture_, leg);
      if (errands_.has_habit(3)) std::ranges::rotate(needs, std::ranges::find(needs, any_of(errands_, needs)));
      for (const Window& need : needs) {
        if (!errands_.go_to(leg, {.bars_cues = bars_cues})) break;
        fill({.window = need, .bars_cues = bars_cues, .may_kill = true});
      }
    }
    fire_cues();
  }

  /// Kills whoever leaves more that count. The last of a boss's family is never such a one.
  void split() {
    constexpr std::size_t manageable = 50'000;
    const auto gains = [&](const Body& body) {
      const BreedId breed = breeds_.of_kind[index_of(body.kind)];
      return breeds_.yield[breed] > breeds_.all[breed].counts;
    };
    Steward& steward = errands_.steward();
    while (const std::optional<EnemyId> id = steward.puppet().find_living(gains)) {
      if (steward.state().enemies.size() > manageable) return;
      steward.kill(*id, false);
    }
  }

  const Venture& venture_;
  const Route& route_;
  const Breeds& breeds_;
  bool in_haste_;
  Errands& errands_;
  bool cues_last_;
  bool splits_early_;
};

/// Saves up in a leg, lets the queue grow, and then has all born as fast as they can be. A successor or the boss may
/// cut in.
void burst_in(const Venture& venture, std::size_t leg, Millis window, Errands& errands) {
  const Arrival& arrival = venture.pack.arrival;
  const Leg& active = venture.route.legs[leg];
  Steward& steward = errands.steward();
  const auto up_to = [&](Millis most, Millis grain) { return grain * steward.below(most.value / grain.value + 1); };
  Wish wish{.window = any_of(errands, needs_of(venture, leg))};
  errands.pursue(wish, 200, [&] { return errands.state().queue.empty(); });
  if (!errands.go_to(leg, {})) return;
  if (errands.has_habit(1)) errands.pursue(wish, steward.below(200), [&] { return steward.leg() != leg; });
  if (steward.leg() != leg || venture.menus[leg].empty()) return;

  const Earnings earnings = steward.puppet().earnings_with(std::ssize(errands.state().party));
  const Credits missing = profile_of(venture.pack, active).ceiling - errands.state().director.purse.bank;
  wish.buys_from = greatest(time_to_earn(earnings, errands.now(), missing).value_or(errands.now()),
                            any_of(errands, venture.menus[leg]).lineup.window.time.min);
  wish.buys_from = greatest(wish.buys_from, errands.state().director.purse.next_opportunity);
  if (active.lasts) {
    const Millis last_chance = errands.state().director.started_at + *active.lasts - Millis{1};
    wish.buys_from = least(wish.buys_from, last_chance - up_to(window + arrival.expiry, arrival.stagger));
  }
  wish.places_from = greatest(wish.buys_from, errands.now()) + up_to(arrival.expiry, arrival.stagger);
  wish.bars_cues = errands.has_habit(2);

  const Millis cut = wish.places_from + up_to(window, arrival.stagger);
  errands.pursue(wish, limits::population, [&] { return errands.now() >= cut; });
  if (!active.exits.empty() && steward.leg() == leg && errands.has_habit(3)) {
    wish = errands.wish_for(any_of(errands, active.exits), wish);
  } else if (venture.route.boss && active.phase != Phase::aftermath && errands.has_habit(3)) {
    steward.reach_phase(active.phase == Phase::explore ? Phase::fight : Phase::aftermath);
  }
  errands.pursue(wish, limits::population, [&] { return errands.now() >= cut + window; });
}

} // namespace

Int improvise_crowd(const Pack& pack, const Route& route, const Breeds& breeds, std::optional<ProfileId> profile,
                    Int enough, bool in_haste, const Attempts& attempts) {
  std::vector<Int> worth;
  worth.reserve(breeds.of_kind.size());
  for (const BreedId breed : breeds.of_kind) worth.push_back(breeds.yield[breed]);
  const Venture venture = venture_of(pack, route, std::move(worth), true);
  const auto done = [&](const Snapshot& state) {
    const auto counts = [&](const Enemy& enemy) {
      return breeds.all[breeds.of_kind[index_of(enemy.body.kind)]].counts == 1;
    };
    return state.stage && (!profile || state.director.profile == profile) &&
           std::ranges::count_if(state.enemies, counts) >= enough;
  };
  const auto ends = legs_where(route, [&](const Leg& leg) { return !profile || leg.profile == profile; });
  return attempt_all(venture, attempts, done, [&](Errands& errands) {
    Crowding(venture, breeds, in_haste, errands).end_in(any_of(errands, ends), profile.has_value());
  });
}

Int improvise_burst(const Pack& pack, const Route& route, const content::BurstQuestion& question,
                    std::optional<ProfileId> profile, const Attempts& attempts) {
  const Venture venture = venture_of(pack, route, std::vector<Int>(pack.kinds.size(), 1), false);
  const auto legs = legs_where(route, [&](const Leg& leg) {
    return !leg.offers.empty() && (!profile || leg.profile == profile) &&
           (!question.after_boss || leg.phase == Phase::fight);
  });
  if (legs.empty()) return 0;
  const auto play = [&](Errands& errands) {
    errands.begin(Millis{0});
    const std::size_t leg = any_of(errands, legs);
    if (!question.after_boss) return burst_in(venture, leg, question.window, errands);

    // The meters are made ready before the boss enters.
    const Wish wish{any_of(errands, needs_of(venture, leg))};
    const Profile& fight = profile_of(pack, route.legs[leg]);
    errands.pursue({{.meters = briskest(pack, fight, route.setting.stage_number.min, wish.window.meters)}},
                   errands.has_habit(1) ? errands.steward().below(200) : 0, never);
    errands.steward().reach_phase(Phase::fight);
    const Millis end = errands.now() + question.window;
    errands.pursue(wish, limits::population, [&] { return errands.now() > end; });
  };
  return attempt_all(
      venture, attempts, [](const Snapshot&) { return false; }, play);
}

Int improvise_group(const Pack& pack, const Route& route, std::size_t leg, const Lineup& lineup,
                    const Attempts& attempts) {
  Venture venture = venture_of(pack, route, std::vector<Int>(pack.kinds.size(), 1), false);
  const std::vector<Purchase> whole_menu = venture.menus[leg];
  const auto play = [&](Errands& errands) {
    constexpr Int patience = 100;
    errands.begin(Millis{0});
    for (int visits = 0; visits < 3; ++visits) {
      // Other groups may be needed first, to be killed for a meter.
      venture.menus[leg] = whole_menu;
      if (visits > 0) errands.pursue({lineup.window}, patience, never);
      venture.menus[leg] = {{lineup, lineup.members}};
      if (errands.go_to(leg, {})) errands.pursue({lineup.window}, patience, never);
    }
  };
  return attempt_all(
      venture, attempts, [](const Snapshot&) { return false; }, play);
}

} // namespace muster::solver
