// `starved-entry` and `cannot-arrive`: what a profile can buy, but has too little time for.
#include "content/text.hpp"
#include "passes.hpp"
#include "solver/search/pool.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using content::format_seconds;
using content::Severity;

// Arrival

/// The size of the smallest group of the choice that is too long for the queue, if the market can buy one.
std::optional<Int> overlong_size(const Market& market, Choice choice, Int births) {
  if (choice.mode == Mode::premade) {
    const Int size = smallest_price(market.pack, market.profile, choice).bodies.count;
    return size > births ? std::optional(size) : std::nullopt;
  }
  const PoolEntry& entry = market.profile.pool[choice.index];
  const Range<Int> sizes = choice.mode == Mode::single ? entry.group_size : market.profile.group_size;
  const Int size = std::max(sizes.min, births + 1);
  if (size > sizes.max) return std::nullopt;
  if (choice.mode == Mode::single) {
    return obstacles_to(market, choice, {{entry.kind, size}}).empty() ? std::optional(size) : std::nullopt;
  }
  Gathering group(market);
  Obstacles unused;
  Int budget = search_budget(market);
  return complete(group, size, unused, budget) == Outcome::found ? std::optional(size) : std::nullopt;
}

void report_overlong(const Market& market, Choice choice, Int size, Findings& findings) {
  const Arrival& arrival = market.pack.arrival;
  const Int births = most_births_per_purchase(market.pack);
  const Profile& profile = market.profile;
  const content::FieldPath field = size_field_of(market, findings.locations(), choice);
  const bool premade = choice.mode == Mode::premade;
  if (!premade) size = (choice.mode == Mode::single ? profile.pool[choice.index].group_size : profile.group_size).max;
  findings.add(
      {"cannot-arrive",
       Severity::warning,
       premade ? findings.locations().find_key(field) : findings.locations().find(field),
       fmt::format("only {} of a group of {}{} can be born before it expires", births, premade ? "" : "up to ", size),
       {findings.cite(fmt::format("births are {} s apart", format_seconds(arrival.stagger)), {"arrival", "stagger_s"}),
        findings.cite(
            fmt::format("a member that has waited more than {} s is cancelled", format_seconds(arrival.expiry)),
            {"arrival", "expiry_s"})},
       fmt::format("keep the group to {}, raise `expiry_s` to {}, or lower `stagger_s`", counted(births, "member"),
                   format_seconds(arrival.stagger * (size - 1)))},
      &profile);
}

// Patience

/// Of the numbers in `range`, counted from 1, the one whose factor is the least above 0. Patience is no help at 0.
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

Rate slowest_rate(const Profile& profile, const Occasion& occasion) {
  const Scale& scale = profile.scale;
  const auto row_at = [&](Millis time) {
    return std::ranges::upper_bound(scale.time, time, std::less{}, &TimeRow::from) - scale.time.begin();
  };
  const auto poorest_of = [](const std::vector<Factor>& table, Range<Int> range) {
    return poorest(range, std::ssize(table), [&](std::size_t row) { return table[row]; });
  };
  const Int time = poorest({row_at(occasion.time.min), row_at(occasion.time.max)}, std::ssize(scale.time),
                           [&](std::size_t row) { return scale.time[row].factor; });
  const Int difficulty = poorest({1, std::ssize(scale.difficulty)}, std::ssize(scale.difficulty), [&](std::size_t row) {
    return occasion.difficulties[row] ? scale.difficulty[row] : Factor{0};
  });
  if (!occasion.difficulties[index_of(difficulty - 1)]) return Rate{0};
  std::vector<Int> meters(occasion.meters.size());
  for (const MeterScale& table : scale.meters) {
    const Range<Int> values = occasion.meters.at(table.meter);
    const auto row_of = [&](Int value) {
      return std::ranges::upper_bound(table.rows, value, std::less{}, &MeterScale::Row::from) - table.rows.begin();
    };
    const Int row = poorest({row_of(values.min), row_of(values.max)}, std::ssize(table.rows),
                            [&](std::size_t index) { return table.rows[index].value; });
    meters[index_of(table.meter)] = table.rows[index_of(row - 1)].from;
  }
  return income_rate(profile, {scale.time[index_of(time - 1)].from, poorest_of(scale.stage, occasion.stage_number),
                               DifficultyId{difficulty - 1}, poorest_of(scale.players, occasion.players), meters});
}

struct Priced {
  Ware ware;
  Credits cost; ///< the least that its group can cost
};

/// The cheapest first.
std::vector<Priced> priced(const Market& market, const std::vector<Choice>& live) {
  std::vector<Priced> choices;
  for (const Choice choice : live) {
    Credits cost = smallest_price(market.pack, market.profile, choice).cost;
    if (choice.mode == Mode::procedural) {
      cost += market.pack.kinds[market.wares.front().kind].cost * (market.profile.group_size.min - 1);
    }
    choices.push_back({ware_of(market, choice), cost});
  }
  std::ranges::stable_sort(choices, std::less{}, &Priced::cost);
  return choices;
}

/// From an empty bank, whatever cadences are drawn: the draw comes at least the shortest after the last purchase, and
/// a try at most the longest after the bank is full enough.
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
    notes.back() = findings.cite(fmt::format("{} needs {} credits, at as little as {} a second",
                                             content::ticked(choice->name), content::format_credits(choice->cost),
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

} // namespace

void lint_arrivals(const Market& market, const std::vector<Choice>& live, Findings& findings) {
  const Int births = most_births_per_purchase(market.pack);
  bool searched = false;
  for (const Choice choice : live) {
    // One search covers every lead.
    if (choice.mode == Mode::procedural && std::exchange(searched, true)) continue;
    if (const auto size = overlong_size(market, choice, births)) report_overlong(market, choice, *size, findings);
  }
}

std::vector<Starved> starved_choices(const Market& market, const std::vector<Choice>& live) {
  const Profile& profile = market.profile;
  const std::vector<Priced> choices = priced(market, live);
  const auto paid = std::ranges::upper_bound(choices, Credits{0}, std::less{}, &Priced::cost);
  const Range<Millis> cadence = cadence_within(profile, reach_of(market.pack, market.open.stage_number.max));
  std::vector<Starved> starved;
  std::vector<bool> judged(profile.pool.size());
  for (auto choice = choices.begin(); choice != choices.end(); ++choice) {
    const Ware& ware = choice->ware;
    // A pool entry is judged by the cheaper of its two modes.
    if (ware.choice.mode != Mode::premade) {
      if (judged[ware.choice.index]) continue;
      judged[ware.choice.index] = true;
    }
    if (choice <= paid) continue;
    const auto rival = std::find_if(
        paid, choice, [&](const Priced& other) { return !is_empty(meet(other.ware.occasion, ware.occasion)); });
    if (rival == choice) continue;
    const Rate rate = slowest_rate(profile, meet(rival->ware.occasion, ware.occasion));
    if (rate == Rate{0} || choice->cost <= rival->cost + earned(rate, cadence.max + profile.patience)) continue;
    starved.push_back({&profile, name_of_choice(market.pack, profile, ware.choice), listing_of(profile, ware.choice),
                       choice->cost, rate, enough_patience(cadence, choice->cost, rate)});
  }
  return starved;
}

void report_starved(const std::vector<Starved>& starved, Findings& findings) {
  std::map<const Profile*, content::Span> spans;
  std::map<std::pair<Int, Int>, std::vector<const Starved*>> by_place;
  for (const Starved& choice : starved) {
    const auto [place, is_new] = spans.try_emplace(choice.profile);
    if (is_new) place->second = findings.locations().find({"profiles", choice.profile->name, "patience_s"});
    by_place[{place->second.line, place->second.column}].push_back(&choice);
  }
  for (auto& [place, choices] : by_place) {
    std::ranges::stable_sort(choices, std::greater{}, &Starved::enough);
    report_patience(choices, spans.at(choices.front()->profile), findings);
  }
}

} // namespace muster::solver
