// The monitors' own statement of rests, rations, promotion and `too_cheap`.
#include "restated_rules.hpp"

namespace muster::properties {

std::optional<RationId> ration_for(const World& world, const Director& director, Choice choice) {
  const Profile& profile = active_profile(world, director);
  if (choice.mode == Mode::premade) return world.pack->templates[profile.templates[choice.index]].ration;
  return profile.pool[choice.index].ration;
}

bool has_ration_left(const World& world, std::optional<RationId> id, Certainty certainty) {
  if (!id) return true;
  const RationTaken& taken = world.rations[index_of(*id)];
  const bool surely = certainty == Certainty::surely;
  if (world.now < (surely ? taken.cools_until.max : taken.cools_until.min)) return false;
  const std::optional<Int> most = world.pack->rations[*id].max_times;
  return !most || (surely ? taken.times.max : taken.times.min) < *most;
}

bool can_be_drawn(const World& world, const Director& director, Choice choice, Certainty certainty) {
  return on_offer(world, director, choice) && has_ration_left(world, ration_for(world, director, choice), certainty) &&
         !is_barred(world, director, choice);
}

bool rests(const World& world, const Director& director) {
  return world.cleared_at && world.now < *world.cleared_at + active_profile(world, director).rest;
}

std::optional<std::size_t> first_promotion(const World& world, const Director& director, Choice choice,
                                           const MeterValues& values) {
  if (choice.mode != Mode::single) return std::nullopt;
  const Profile& profile = active_profile(world, director);
  const std::vector<Promotion>& rows = profile.pool[choice.index].promotions;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (!holds(world, profile.promote[rows[row].rule].when, values)) continue;
    if (!why_unfit(world, director, smallest_group(world, director, {choice.mode, choice.index, row}))) return row;
  }
  return std::nullopt;
}

bool is_too_cheap(const World& world, const Director& director, Choice choice, Certainty certainty) {
  const std::optional<Int> times = active_profile(world, director).too_cheap;
  if (!times) return false;
  const auto price_of = [&](Choice one) { return cost_of(*world.pack, smallest_group(world, director, one)); };
  const Credits price = price_of(choice);
  // This is `price * times < bank`, without the product.
  if (director.bank <= Credits{} || price.value > (director.bank.value - 1) / *times) return false;
  return any_choice(world, director, [&](Choice other) {
    return can_be_drawn(world, director, other, certainty) && price_of(other) > price;
  });
}

} // namespace muster::properties
