#include "director.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

template <class T> Range<T> hull(Range<T> a, Range<T> b) { return {least(a.min, b.min), greatest(a.max, b.max)}; }

/// Null if the profile has no overrides.
std::shared_ptr<const Profile> widest_of(const Pack& pack, const Profile& level, const Setting& setting) {
  if (level.variants.empty()) return nullptr;
  const std::vector<DifficultyId> difficulties =
      setting.difficulty ? std::vector{*setting.difficulty} : pack.difficulties.ids();
  auto widest = std::make_shared<Profile>(variant_for(level, difficulties.front(), setting.players.min));
  for (const DifficultyId difficulty : difficulties) {
    for (Int players = setting.players.min; players <= setting.players.max; ++players) {
      const Profile& variant = variant_for(level, difficulty, players);
      widest->cadence = hull(widest->cadence, variant.cadence);
      widest->limit = std::max(widest->limit, variant.limit);
      widest->group_size = hull(widest->group_size, variant.group_size);
    }
  }
  for (PoolEntry& entry : widest->pool) {
    if (!entry.own_size) entry.group_size = widest->group_size;
  }
  return widest;
}

/// The runs of party sizes over which the limit and the group size stay the same. The setting has one difficulty.
std::vector<Range<Int>> alike_parties(const Profile& level, const Setting& setting) {
  std::vector<Range<Int>> parties;
  const Profile* last = nullptr;
  for (Int players = setting.players.min; players <= setting.players.max; ++players) {
    const Profile& variant = variant_for(level, *setting.difficulty, players);
    if (last == nullptr || variant.limit != last->limit || variant.group_size != last->group_size)
      parties.push_back({players});
    parties.back().max = players;
    last = &variant;
  }
  return parties;
}

// Whether a promotion happens is up to the bank. The model offers the choice both with and without it.
std::vector<Offer> offers_in(const Pack& pack, const Profile& profile, const Setting& setting) {
  std::vector<Offer> offers;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      const Choice choice{mode, index};
      if (!offerable(pack, profile, choice)) continue;
      const std::optional<Window> window = window_in(pack, when_of(pack, profile, choice), setting);
      if (!window) continue;
      offers.push_back({choice, lead_of(pack, profile, choice), *window});
      for (const Choice dearer : promotions_of(profile, choice)) {
        const std::optional<Window> allowed = window_in(pack, promotion_when(profile, dearer), setting);
        if (!allowed || !offerable(pack, profile, dearer)) continue;
        const Window both = promoted_window(profile, *window, *allowed);
        if (!is_empty(both)) offers.push_back({dearer, lead_of(pack, profile, dearer), both});
      }
    }
  }
  return offers;
}

/// A series can also end with no long wait, if its choice stops being wanted and another is drawn at once.
bool series_must_pause(const Pack& pack, const Profile& profile, const std::vector<Offer>& offers,
                       const Setting& setting) {
  const auto stays_wanted = [&](const Offer& offer) {
    const When& when = when_of(pack, profile, offer.choice);
    const bool closes = when.time.max < limits::run_time || when.stage_time.max < limits::run_time ||
                        !when.meters.empty() || common(when.players, setting.players) != setting.players;
    return !closes && !ration_of(pack, profile, offer.choice);
  };
  const auto may_close_an_offer = [](const Overrides& row) { return row.limit || row.group_size; };
  const bool may_be_barred = pack.population.skip_barred && !pack.population.max_alive.empty();
  return !may_be_barred && std::ranges::none_of(profile.by_players, may_close_an_offer) &&
         std::ranges::all_of(offers, stays_wanted);
}

void add_cadences(const Pack& pack, const Setting& setting, DirectorModel& director) {
  constexpr Int longest_series = 32; // a search keeps the time of each purchase in a series
  const Profile& profile = profile_of(pack, director);
  const Int highest = setting.stage_number.max;
  const Range<Millis> any_wait = hull(profile.cadence, profile.after_purchase.value_or(profile.cadence));
  director.cadence = cadence_within(profile, reach_of(pack, highest), any_wait);
  director.first_cadence = cadence_within(profile, reach_of(pack, highest), profile.cadence).min;
  for (const Millis time : threshold_times(pack, profile.cadence_scale, highest)) {
    director.shortest_cadences.push_back({time, cadence_within(profile, reach_of(pack, highest, time), any_wait).min});
  }
  if (Range<Int>{2, longest_series}.contains(profile.repeat) && director.first_cadence > director.cadence.min &&
      series_must_pause(pack, profile, director.offers, setting))
    director.series = Series{profile.repeat, director.first_cadence + director.cadence.min * (profile.repeat - 1)};
}

} // namespace

// The stage's clock is never ahead of the run's. It is the run's only if the stage starts at 0.
std::optional<Window> window_in(const Pack& pack, const When& when, const Setting& setting) {
  Window written = window_of(when);
  const Range<Int> numbers = common(written.stage_number, setting.stage_number);
  const bool is_played =
      setting.difficulty ? written.difficulties[index_of(*setting.difficulty)] : written.difficulties.any();
  if (is_empty(numbers) || !is_played) return std::nullopt;
  const std::optional<Millis> soonest = soonest_in(pack, written.meters, numbers.max);
  if (!soonest) return std::nullopt;
  if (setting.starts_at_zero) written.time = common(written.time, written.stage_time);
  return overlap(
      {.time = written.time, .players = written.players, .meters = written.meters, .stage_time = written.stage_time},
      {{*soonest, limits::run_time}, setting.players});
}

DirectorModel model_of_director(const Pack& pack, const Setting& setting, StagePart part,
                                std::optional<ProfileId> profile, DirectorId id) {
  DirectorModel director{part, profile, setting.stage_number.min, setting.stage, id};
  if (!profile) return director;
  const Profile& level = profile_of(pack, director);
  director.widest = widest_of(pack, level, setting);
  director.offers = offers_in(pack, profile_of(pack, director), setting);
  director.earnings = best_earnings(pack, level, setting.stage_number, setting.difficulty, setting.players);
  add_cadences(pack, setting, director);
  if (!director.widest || !setting.difficulty) return director;
  const std::vector<Range<Int>> parties = alike_parties(level, setting);
  for (std::size_t index = 0; parties.size() > 1 && index < parties.size(); ++index) {
    DirectorModel one{part, profile, director.stage_number, director.stage, id};
    one.widest = std::make_shared<Profile>(variant_for(level, *setting.difficulty, parties[index].min));
    for (const Offer& offer : director.offers) {
      const std::optional<Window> window = overlap(offer.window, {.players = parties[index]});
      if (window && offerable(pack, *one.widest, offer.choice))
        one.offers.push_back({offer.choice, offer.kind, *window});
    }
    director.by_party.push_back(std::move(one));
  }
  return director;
}

// A director whose income ends, or that must stop, may never fill its bank.
void set_lifetime(const Pack& pack, DirectorModel& director, std::optional<Millis> lasts) {
  const Profile& profile = profile_of(pack, director);
  director.lasts = lasts;
  if (lasts && *lasts <= director.first_cadence) { // it stops before its first opportunity
    director.offers.clear();
    director.by_party.clear();
  }
  const Earnings& earnings = director.earnings;
  Credits income = endless(earnings) ? limits::credits : earned_between(earnings, Millis{0}, limits::run_time);
  // What is earned in the advance that stops a director is forfeited in that same advance.
  if (lasts) income = least(income, earned(top_rate(earnings), *lasts));
  director.lifetime_credits = income == limits::credits ? std::nullopt : std::optional(profile.start_credits + income);
  director.room = empty_room(pack, profile, director.stage);
  if (director.lifetime_credits) director.room.credits = least(director.room.credits, *director.lifetime_credits);
  // Another party may have filled the bank.
  for (DirectorModel& one : director.by_party)
    one.room = {director.room.credits, empty_room(pack, profile_of(pack, one), director.stage).slots};
}

Tuning<Int> tuning_of(const Pack& pack, const DirectorModel& director) {
  return muster::tuning_of(pack, director.profile ? &profile_of(pack, director) : nullptr, director.stage);
}

Millis next_opportunity(const DirectorModel& director, Millis time) {
  const std::vector<CadenceRow>& rows = director.shortest_cadences;
  Millis soonest = rows.empty() ? time : time + rows.front().cadence;
  for (const CadenceRow& row : rows) soonest = least(soonest, greatest(time, row.from) + row.cadence);
  return soonest;
}

} // namespace muster::solver
