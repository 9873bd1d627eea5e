#include "profile.hpp"

#include "offers.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

Window opening_of(const Pack& pack, const Profile& level, Range<Int> numbers, const content::Scope& scope) {
  const Reach reach = reach_of(pack, numbers.max);
  Millis first = limits::run_time; // another party may have drawn the first cadence
  for (const Profile* form : forms_of(level)) first = least(first, cadence_within(level, reach, form->cadence).min);
  Window open = window_of({{first, limits::run_time},
                           numbers,
                           {scope.players.value_or(1), scope.players.value_or(pack.max_players)},
                           scope.difficulty ? std::vector{*scope.difficulty} : pack.difficulties.ids()});
  for (const MeterId meter : pack.meters.ids()) open.meters[meter] = reach[index_of(meter)];
  return open;
}

/// Each variant of the level that is in force somewhere within `open`, and where.
std::vector<std::pair<const Profile*, Window>> variants_within(const Pack& pack, const Profile& level,
                                                               const Window& open) {
  if (level.variants.empty()) return {{&level, open}};
  std::vector<std::pair<const Profile*, Window>> variants;
  for (Int players = open.players.min; players <= open.players.max; ++players) {
    for (const DifficultyId difficulty : pack.difficulties.ids()) {
      if (!open.difficulties[index_of(difficulty)]) continue;
      const Profile* variant = &variant_for(level, difficulty, players);
      auto place = std::ranges::find(variants, variant, &decltype(variants)::value_type::first);
      if (place == variants.end()) {
        place = variants.insert(place, {variant, open});
        place->second.players.min = players;
        place->second.difficulties.reset();
      }
      place->second.players.max = players;
      place->second.difficulties.set(index_of(difficulty));
    }
  }
  return variants;
}

std::vector<Offer> procedural_entries(const ProfileModel& model) {
  std::vector<Offer> entries;
  if (!uses_mode(model.profile, Mode::procedural)) return entries;
  for (std::size_t index = 0; index < model.profile.pool.size(); ++index) {
    const Choice choice{Mode::procedural, index};
    if (has_weight(model.pack, model.profile, choice)) entries.push_back(offer_of(model, choice));
  }
  std::ranges::stable_sort(entries, std::less{}, [&](const Offer& entry) {
    return std::pair(model.pack.kinds[entry.kind].cost.value, entry.kind);
  });
  const auto alike = [](const Offer& a, const Offer& b) { return a.kind == b.kind && a.window == b.window; };
  entries.erase(std::unique(entries.begin(), entries.end(), alike), entries.end());
  return entries;
}

std::optional<Millis> surely_ends_after(const Pack& pack, const Profile& profile) {
  std::optional<Millis> lasts;
  for (const Successor& next : profile.next) {
    if (always_holds(pack, next.when)) lasts = least(lasts.value_or(next.after), next.after);
  }
  return lasts;
}

} // namespace

std::vector<ProfileModel> levels_of_profile(const Pack& pack, ProfileId profile, const content::Scope& scope) {
  const Int levels = std::max<Int>(std::ssize(pack.profiles[profile].levels), 1);
  std::vector<ProfileModel> models;
  for (Int level = 1; level <= levels; ++level) {
    Range<Int> numbers{level, level < levels ? level : limits::stage_number};
    if (scope.stage_number && !numbers.contains(*scope.stage_number)) continue;
    if (scope.stage_number) numbers = {*scope.stage_number, *scope.stage_number};
    const Profile& active = at_level(pack.profiles[profile], level);
    const Window open = opening_of(pack, active, numbers, scope);
    for (const auto& [variant, window] : variants_within(pack, active, open)) {
      models.push_back({pack,
                        *variant,
                        window,
                        empty_room(pack, *variant, scope.stage),
                        surely_ends_after(pack, active),
                        {},
                        open.players});
      models.back().entries = procedural_entries(models.back());
    }
  }
  return models;
}

void narrow_to_fight(ProfileModel& model, const std::vector<Boss>& bosses) {
  const Pack& pack = model.pack;
  model.room.slots = std::min(model.room.slots, pack.population.hard_cap - 1);
  model.lasts.reset(); // no successor takes over in a fight
  std::vector<KindId> survivors;
  for (const Boss& boss : bosses) std::ranges::copy(boss_survivors(pack, boss), std::back_inserter(survivors));
  for (const std::size_t rule : rules_counting_all(pack, survivors)) {
    if (pack.population.max_alive[rule].most > 0) add(model.room.taken, rule, 1);
  }
}

Offer offer_of(const ProfileModel& model, Choice choice) {
  const When& when = when_of(model.pack, model.profile, choice);
  Offer offer{choice, lead_of(model.pack, model.profile, choice), meet(model.open, window_of(when))};
  Window& window = offer.window;
  if (choice.promotion) {
    Window begun = window; // another party may have begun a series
    if (model.profile.repeat > 1) begun.players = common(model.parties, when.players);
    window = meet(window, promoted_window(model.profile, begun, window_of(promotion_when(model.profile, choice))));
  }
  if (when.meters.empty() || is_empty(window)) return offer;
  // The meters may come within the window only after it has closed.
  const std::optional<Millis> soonest = soonest_in(model.pack, window.meters, window.stage_number.max);
  if (!soonest || *soonest > window.time.max) window.time.min = window.time.max + Millis{1};
  return offer;
}

Circumstances richest_in(const ProfileModel& model, const Window& window) {
  const Scale& scale = model.profile.scale;
  std::optional<std::size_t> best;
  for (std::size_t index = 0; index < scale.difficulty.size(); ++index) {
    if (window.difficulties[index] && (!best || scale.difficulty[index] > scale.difficulty[*best])) best = index;
  }
  return {window.time.max, richest_row(scale.stage, window.stage_number), static_cast<DifficultyId>(best.value_or(0)),
          richest_row(scale.players, model.parties)};
}

Credits funds_in(const ProfileModel& model, const Window& window) {
  const Profile& profile = model.profile;
  Circumstances start = richest_in(model, window);
  const std::vector<Int> meters =
      extreme_values(profile.scale.meters, reach_of(model.pack, window.stage_number.max), Extreme::greatest);
  start.time = Millis{0};
  start.meters = meters;
  Credits income = income_until(profile, start, window.time.max);
  if (profile.scale.coefficient) {
    const Earnings best = best_earnings(model.pack, profile, window.stage_number, start.difficulty, model.parties);
    income = earned_between(best, Millis{0}, window.time.max);
    if (model.lasts) income = least(income, earned(top_rate(best), *model.lasts));
  } else if (model.lasts)
    income = least(income, earned(top_rate(earnings_of(profile, start)), *model.lasts));
  return least(profile.ceiling, profile.start_credits + income);
}

Obstacles obstacles_to(const ProfileModel& model, Choice choice, const std::vector<KindCount>& members) {
  const Offer offer = offer_of(model, choice);
  if (is_empty(offer.window)) return {{when_obstacle(offer), {}}};
  const Demand demand = demand_of(model.pack, members);
  const std::optional<Refusal> refusal = refusal_of(model.pack, model.room, demand, funds_in(model, offer.window));
  if (!refusal) return {};
  Obstacles obstacles{{refusal->obstacle, refusal->shortfall}};
  // If the credits would come, but only after the offer has closed, its `when` is to blame too.
  const bool too_late =
      refusal->obstacle.type == Obstacle::Type::income && demand.price.cost <= funds_in(model, model.open);
  if (too_late) record(obstacles, {when_obstacle(offer)});
  return obstacles;
}

OfferDraft draft_in(const ProfileModel& model) {
  return {model.pack, model.room, model.open, [&model](const Window& window) { return funds_in(model, window); }};
}

} // namespace muster::solver
