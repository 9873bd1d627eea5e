// `starved-entry`: a choice that its profile gives up on before a drained bank can pay for it.
#include "passes.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

struct Starved {
  const Profile* profile = nullptr;
  std::string_view name;
  FieldPath listing;
  Credits cost;
  Rate rate;
  Millis enough; ///< a patience that would be long enough
};

/// Of the numbers in `range`, counted from 1, the one whose factor is the least above 0. A factor of 0 is passed over,
/// since no patience would help there.
template <class FactorOf> Int poorest(Range<Int> range, Int rows, FactorOf factor_of) {
  const auto rank = [&](Int number) {
    const Factor factor = factor_of(index_of(std::min(number, rows) - 1));
    return std::pair(factor.value == 0, factor.value);
  };
  Int best = range.min;
  for (Int number = range.min + 1; number <= std::min(range.max, rows); ++number) {
    if (rank(number) < rank(best)) best = number;
  }
  return best;
}

Rate slowest_rate(const Profile& profile, const Window& window) {
  const Scale& scale = profile.scale;
  const auto row_at = [&](Millis time) {
    return std::ranges::upper_bound(scale.time, time, std::less{}, &TimeRow::from) - scale.time.begin();
  };
  const auto poorest_of = [](const std::vector<Factor>& table, Range<Int> range) {
    return poorest(range, std::ssize(table), [&](std::size_t row) { return table[row]; });
  };
  const Int time = poorest({row_at(window.time.min), row_at(window.time.max)}, std::ssize(scale.time),
                           [&](std::size_t row) { return scale.time[row].factor; });
  const Int difficulty = poorest({1, std::ssize(scale.difficulty)}, std::ssize(scale.difficulty), [&](std::size_t row) {
    return window.difficulties[row] ? scale.difficulty[row] : Factor{0};
  });
  if (!window.difficulties[index_of(difficulty - 1)]) return Rate{0};
  std::vector<Int> meters(window.meters.size());
  for (const MeterScale& table : scale.meters) {
    const Range<Int> values = window.meters.at(table.meter);
    const auto row_of = [&](Int value) {
      return std::ranges::upper_bound(table.rows, value, std::less{}, &MeterScale::Row::from) - table.rows.begin();
    };
    const Int row = poorest({row_of(values.min), row_of(values.max)}, std::ssize(table.rows),
                            [&](std::size_t index) { return table.rows[index].value; });
    meters[index_of(table.meter)] = table.rows[index_of(row - 1)].from;
  }
  return income_rate(profile, {greatest(scale.time[index_of(time - 1)].from, window.time.min),
                               poorest_of(scale.stage, window.stage_number), DifficultyId{difficulty - 1},
                               poorest_of(scale.players, window.players), meters});
}

struct Priced {
  Offer offer;
  Credits cost; ///< the least that its group can cost
};

/// The live choices with their costs, the cheapest first.
std::vector<Priced> priced(const ProfileModel& model, const std::vector<Choice>& live) {
  std::vector<Priced> choices;
  for (const Choice choice : live) {
    Credits cost = smallest_price(model.pack, model.profile, choice).cost;
    if (choice.mode == Mode::procedural) {
      cost += model.pack.kinds[model.entries.front().kind].cost * (model.profile.group_size.min - 1);
    }
    choices.push_back({offer_of(model, choice), cost});
  }
  std::ranges::stable_sort(choices, std::less{}, &Priced::cost);
  return choices;
}

/// A patience that is enough from an empty bank, whatever cadences are drawn. The choice is drawn at least the shortest
/// cadence after the last purchase, and is tried at most the longest cadence after the bank has enough.
Millis enough_patience(Range<Millis> cadence, Credits cost, Rate rate) {
  constexpr Int second = 1000;
  const Int saving = (cost.value + rate.value - 1) / rate.value; // rounds up, as does the result
  return {(saving - cadence.min.value + cadence.max.value + second - 1) / second * second};
}

void report_patience(const std::vector<const Starved*>& starved, content::Span span, Findings& findings) {
  constexpr std::size_t most_notes = 3;
  std::vector<std::string_view> names;
  std::set<std::string_view> seen;
  std::set<std::string_view> profiles;
  std::vector<std::string> notes;
  for (const Starved* choice : starved) {
    profiles.insert(choice->profile->name);
    if (!seen.insert(choice->name).second) continue;
    names.push_back(choice->name);
    notes.emplace_back();
    if (notes.size() > most_notes + 1) continue;
    notes.back() = findings.cite(fmt::format("{} needs {} credits, at as little as {} a second", ticked(choice->name),
                                             content::format_credits(choice->cost),
                                             content::format_thousandths(choice->rate.value)),
                                 choice->listing);
  }
  shorten(notes, most_notes, "choices");
  findings.add({"starved-entry", Severity::warning, span,
                fmt::format("{} s of patience is too short to save for {} in profile{} {}",
                            format_seconds(starved.front()->profile->patience), some_of(names),
                            profiles.size() > 1 ? "s" : "", some_of({profiles.begin(), profiles.end()})),
                std::move(notes),
                fmt::format("raise `patience_s` to {}, raise the income, or lower the cost",
                            format_seconds(starved.front()->enough))});
}

/// A rationed rival leaves the bank time to fill, unless its cooldown is too short to earn its price.
bool keeps_it_drained(const ProfileModel& model, const Priced& rival, const Window& window) {
  const std::optional<RationId> id = ration_of(model.pack, model.profile, rival.offer.choice);
  if (!id) return true;
  const Ration& ration = model.pack.rations[*id];
  return !ration.max_times && earned(slowest_rate(model.profile, window), ration.cooldown) <= rival.cost;
}

/// A choice starves if a cheaper rival, on offer at the same time, can keep the bank drained.
std::vector<Starved> starved_choices(const ProfileModel& model, const std::vector<Choice>& live) {
  const Profile& profile = model.profile;
  // Such a director saves by failing to buy and by passing over what is cheap, and is not meant to wait.
  if (profile.too_cheap && profile.patience == Millis{0}) return {};
  const std::vector<Priced> choices = priced(model, live);
  const auto paid = std::ranges::upper_bound(choices, Credits{0}, std::less{}, &Priced::cost);
  const Range<Millis> after = profile.after_purchase.value_or(profile.cadence);
  const Range<Millis> cadence =
      cadence_within(profile, reach_of(model.pack, model.open.stage_number.max),
                     {least(after.min, profile.cadence.min), greatest(after.max, profile.cadence.max)});
  std::vector<Starved> starved;
  std::vector<bool> judged(profile.pool.size());
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    const Offer& offer = choice->offer;
    // A pool entry is judged by the cheaper of its two modes.
    if (offer.choice.mode != Mode::premade) {
      if (judged[offer.choice.index]) continue;
      judged[offer.choice.index] = true;
    }
    if (choice <= paid) continue;
    const auto rival = std::find_if(paid, choice, [&](const Priced& other) {
      const Window both = meet(other.offer.window, offer.window);
      return !is_empty(both) && keeps_it_drained(model, other, both);
    });
    if (rival == choice) continue;
    const Rate rate = slowest_rate(profile, meet(rival->offer.window, offer.window));
    if (rate == Rate{0} || choice->cost <= rival->cost + earned(rate, cadence.max + profile.patience)) continue;
    starved.push_back({&profile, name_of_choice(model.pack, profile, offer.choice), listing_of(profile, offer.choice),
                       choice->cost, rate, enough_patience(cadence, choice->cost, rate)});
  }
  return starved;
}

} // namespace

// It gives one finding for each `patience_s` that is too short, however many profiles inherit that field.
void lint_starved_entries(const LiveProfiles& profiles, Findings& findings) {
  std::vector<Starved> starved;
  for (const auto& [id, levels] : profiles) {
    for (const LiveChoices& level : levels)
      std::ranges::move(starved_choices(level.model, level.live), std::back_inserter(starved));
  }
  std::map<const Profile*, content::Span> spans;
  std::map<content::Start, std::vector<const Starved*>> by_place;
  for (const Starved& choice : starved) {
    const auto [place, is_new] = spans.try_emplace(choice.profile);
    if (is_new) place->second = findings.locations().find({"profiles", choice.profile->name, "patience_s"});
    by_place[start_of(place->second)].push_back(&choice);
  }
  for (auto& [place, choices] : by_place) {
    std::ranges::stable_sort(choices, std::greater{}, &Starved::enough);
    report_patience(choices, spans.at(choices.front()->profile), findings);
  }
}

} // namespace muster::solver
