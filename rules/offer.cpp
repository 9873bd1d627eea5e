#include "offer.hpp"

#include <algorithm>
#include <numeric>

namespace muster {
namespace {

const Template& template_of(const Pack& pack, const Profile& profile, Choice choice) {
  return pack.templates[profile.templates[choice.index]];
}

Weight weight_of(const Pack& pack, const Profile& profile, Choice choice) {
  return choice.mode == Mode::premade ? template_of(pack, profile, choice).weight : profile.pool[choice.index].weight;
}

KindCount smallest_of_entry(const Profile& profile, Choice choice) {
  const PoolEntry& entry = profile.pool[choice.index];
  return {kind_of(entry, choice), choice.mode == Mode::single ? entry.group_size.min : 1};
}

Int sum(const std::vector<Int>& values) { return std::accumulate(values.begin(), values.end(), Int{0}); }

} // namespace

bool holds(const When& when, const Circumstances& now) {
  const auto is_met = [&](const MeterRange& range) { return range.values.contains(now.meters[index_of(range.meter)]); };
  return when.time.contains(now.time) && when.stage_time.contains(now.time - now.stage_started) &&
         when.stage_number.contains(now.stage_number) && when.players.contains(now.players) &&
         (!when.difficulties || std::ranges::count(*when.difficulties, now.difficulty) > 0) &&
         std::ranges::all_of(when.meters, is_met);
}

std::vector<KindCount> smallest_group(const Pack& pack, const Profile& profile, Choice choice) {
  if (choice.mode == Mode::premade) return template_of(pack, profile, choice).members;
  return {smallest_of_entry(profile, choice)};
}

// It builds no list, since every draw asks for the price of every entry.
Price<Int> smallest_price(const Pack& pack, const Profile& profile, Choice choice) {
  const auto with = [&](const Price<Int>& price, KindCount member) {
    return price_with(price, pack.kinds[member.kind], member.count);
  };
  if (choice.mode != Mode::premade) return with({}, smallest_of_entry(profile, choice));
  const std::vector<KindCount>& members = template_of(pack, profile, choice).members;
  return std::accumulate(members.begin(), members.end(), Price<Int>{}, with);
}

const std::string& name_of_choice(const Pack& pack, const Profile& profile, Choice choice) {
  if (choice.mode == Mode::premade) return template_of(pack, profile, choice).name;
  return pack.kinds[kind_of(profile.pool[choice.index], choice)].name;
}

const When& when_of(const Pack& pack, const Profile& profile, Choice choice) {
  return choice.mode == Mode::premade ? template_of(pack, profile, choice).when : profile.pool[choice.index].when;
}

std::optional<RationId> ration_of(const Pack& pack, const Profile& profile, Choice choice) {
  return choice.mode == Mode::premade ? template_of(pack, profile, choice).ration : profile.pool[choice.index].ration;
}

Choice promoted(const Pack& pack, const Profile& profile, Choice choice, const Room& room, const Circumstances& now) {
  if (choice.mode != Mode::single) return choice;
  const std::vector<Promotion>& promotions = profile.pool[choice.index].promotions;
  for (std::size_t index = 0; index < promotions.size(); ++index) {
    const Choice dearer{choice.mode, choice.index, index};
    if (holds(profile.promote[promotions[index].rule].when, now) && fits(pack, profile, dearer, room)) return dearer;
  }
  return {choice.mode, choice.index};
}

bool fits(const Pack& pack, const Profile& profile, Choice choice, const Room& room) {
  return !misfit(pack, room, demand_of(pack, smallest_group(pack, profile, choice)));
}

bool has_weight(const Pack& pack, const Profile& profile, Choice choice) {
  if (weight_of(pack, profile, choice).value == 0) return false;
  const std::optional<CategoryId> category =
      choice.mode == Mode::premade ? std::nullopt : profile.pool[choice.index].category;
  return !category || profile.categories[*category].weight.value > 0;
}

bool offerable(const Pack& pack, const Profile& profile, Choice choice) {
  if (!uses_mode(profile, choice.mode) || !has_weight(pack, profile, choice)) return false;
  const Price<Int> smallest = smallest_price(pack, profile, choice);
  return smallest.cost <= profile.ceiling && smallest.bodies.slots <= profile.limit;
}

std::size_t choice_count(const Profile& profile, Mode mode) {
  return mode == Mode::premade ? profile.templates.size() : profile.pool.size();
}

std::vector<Int> offered_weights(const Pack& pack, const Profile& profile, Mode mode, const Circumstances& now) {
  std::vector<Int> weights(choice_count(profile, mode));
  for (std::size_t index = 0; index < weights.size(); ++index) {
    const Choice choice{mode, index};
    if (offerable(pack, profile, choice) && holds(when_of(pack, profile, choice), now)) {
      weights[index] = weight_of(pack, profile, choice).value;
    }
  }
  return weights;
}

bool is_barred(const Pack& pack, const Profile& profile, Choice choice, const Room& room) {
  if (!pack.population.skip_barred || pack.population.max_alive.empty()) return false;
  const std::optional<Misfit> failed = misfit(pack, room, demand_of(pack, smallest_group(pack, profile, choice)));
  return failed && failed->max_alive;
}

std::vector<Int> without_barred(const Pack& pack, const Profile& profile, Mode mode, const Room& room,
                                std::vector<Int> offered) {
  for (std::size_t index = 0; index < offered.size(); ++index) {
    if (offered[index] > 0 && is_barred(pack, profile, {mode, index}, room)) offered[index] = 0;
  }
  return offered;
}

std::vector<Int> category_totals(const Profile& profile, const std::vector<Int>& offered) {
  std::vector<Int> totals(profile.categories.size());
  for (std::size_t index = 0; index < offered.size(); ++index) {
    if (const auto category = profile.pool[index].category) totals[index_of(*category)] += offered[index];
  }
  return totals;
}

std::vector<Int> category_weights(const Profile& profile, const std::vector<Int>& totals) {
  std::vector<Int> weights(totals.size());
  for (std::size_t index = 0; index < totals.size(); ++index) {
    if (totals[index] > 0) weights[index] = profile.categories.rows[index].weight.value;
  }
  return weights;
}

std::vector<Int> pool_shares(const Profile& profile, const std::vector<Int>& offered) {
  constexpr Int certain = 1'000'000'000;
  const std::vector<Int> totals = category_totals(profile, offered);
  const Int all_categories = sum(category_weights(profile, totals));
  const Int all_entries = sum(offered);
  std::vector<Int> shares(offered.size());
  for (std::size_t index = 0; index < offered.size(); ++index) {
    if (offered[index] == 0) continue;
    const std::optional<CategoryId> category = profile.pool[index].category;
    Int share = certain * offered[index] / (category ? totals[index_of(*category)] : all_entries);
    if (category) share = share * profile.categories[*category].weight.value / all_categories;
    shares[index] = std::max<Int>(share, 1);
  }
  return shares;
}

} // namespace muster
