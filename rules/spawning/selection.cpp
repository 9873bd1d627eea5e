#include "selection.hpp"

#include "../offer.hpp"
#include "draws.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

bool still_wanted(const Turn& turn, const SavedChoice& saved, const Room& room) {
  const Profile& active = profile(turn);
  const Choice drawn{saved.choice.mode, saved.choice.index};
  return (saved.bought > 0 || now(turn) - saved.drawn_at <= active.patience) && offerable(turn.pack, active, drawn) &&
         holds(when_of(turn.pack, active, drawn), circumstances(turn)) && !is_barred(turn.pack, active, drawn, room) &&
         !is_rationed(turn, ration_of(turn.pack, active, drawn));
}

/// A name that is not one of the mode's templates becomes an index that no draw can give.
std::optional<Int> rolled_index(const Turn& turn, Mode mode) {
  if (!turn.rolls.choice) return std::nullopt;
  if (const Int* index = std::get_if<Int>(&*turn.rolls.choice)) return *index;
  const std::vector<TemplateId>& templates = profile(turn).templates;
  const auto named = std::ranges::find_if(templates, [&](TemplateId id) {
    return turn.pack.templates[id].name == std::get<std::string>(*turn.rolls.choice);
  });
  return mode == Mode::premade && named != templates.end() ? named - templates.begin() : -1;
}

/// Draws a category, and leaves only its entries on offer.
void narrow_to_category(Turn& turn, std::vector<Int>& offered) {
  const Profile& active = profile(turn);
  const std::vector<Int> weights = category_weights(active, category_totals(active, offered));
  const auto category = static_cast<CategoryId>(draw_weighted(turn.director.streams.selection, weights));
  for (std::size_t index = 0; index < offered.size(); ++index) {
    if (active.pool[index].category != category) offered[index] = 0;
  }
}

/// For each choice of the mode, its weight in a fresh draw.
std::vector<Int> drawable(const Turn& turn, Mode mode, const Room& room) {
  std::vector<Int> offered = offered_weights(turn.pack, profile(turn), mode, circumstances(turn));
  return without_barred(turn.pack, profile(turn), mode, room, without_rationed(turn, mode, std::move(offered)));
}

SkipReason why_nothing_is_drawn(const Turn& turn) {
  SkipReason reason = SkipReason::nothing_on_offer;
  for (const Mode mode : all_modes) {
    const std::vector<Int> offered = offered_weights(turn.pack, profile(turn), mode, circumstances(turn));
    if (any_positive(without_rationed(turn, mode, offered))) return SkipReason::max_alive;
    if (any_positive(offered)) reason = SkipReason::rationed;
  }
  return reason;
}

Chosen draw_choice(Turn& turn, const Room& room) {
  std::array<std::vector<Int>, all_modes.size()> offers;
  std::array<Int, all_modes.size()> mode_weights{};
  for (const Mode mode : all_modes) {
    offers[index_of(mode)] = drawable(turn, mode, room);
    if (any_positive(offers[index_of(mode)])) mode_weights[index_of(mode)] = profile(turn).modes[index_of(mode)].value;
  }
  if (!any_positive(mode_weights)) return why_nothing_is_drawn(turn);

  Pcg32& stream = turn.director.streams.selection;
  const auto rolled_mode = turn.rolls.mode ? std::optional(number_of(*turn.rolls.mode)) : std::nullopt;
  const Mode mode = all_modes[draw_index(turn, stream, mode_weights, rolled_mode)];

  std::vector<Int>& offered = offers[index_of(mode)];
  const std::optional<Int> rolled = rolled_index(turn, mode);
  if (!rolled && mode != Mode::premade && !profile(turn).categories.empty()) narrow_to_category(turn, offered);
  return SavedChoice{{mode, draw_index(turn, stream, offered, rolled)}, now(turn)};
}

/// A choice is promoted afresh at each try until it is bought. Its repeats keep that tier for as long as it fits.
Choice at_its_tier(const Turn& turn, const SavedChoice& saved, const Room& room) {
  const Choice choice = saved.choice;
  if (saved.bought == 0) return promoted(turn.pack, profile(turn), choice, room, circumstances(turn));
  return choice.promotion && fits(turn.pack, profile(turn), choice, room) ? choice : Choice{choice.mode, choice.index};
}

} // namespace

std::vector<Int> without_rationed(const Turn& turn, Mode mode, std::vector<Int> weights) {
  for (std::size_t index = 0; index < weights.size() && !turn.pack.rations.empty(); ++index) {
    if (is_rationed(turn, ration_of(turn.pack, profile(turn), {mode, index}))) weights[index] = 0;
  }
  return weights;
}

Chosen choose(Turn& turn, const Room& room) {
  const std::optional<SavedChoice>& saved = turn.director.saved;
  Chosen chosen = saved && still_wanted(turn, *saved, room) ? *saved : draw_choice(turn, room);
  if (auto* made = std::get_if<SavedChoice>(&chosen)) made->choice = at_its_tier(turn, *made, room);
  return chosen;
}

bool is_too_cheap(const Turn& turn, Choice choice, const Room& room) {
  const Profile& active = profile(turn);
  if (!active.too_cheap) return false;
  const Credits price = smallest_price(turn.pack, active, choice).cost;
  if (price >= room.credits || price * *active.too_cheap >= room.credits) return false; // the first keeps to 64 bits
  return std::ranges::any_of(all_modes, [&](Mode mode) {
    const std::vector<Int> weights = drawable(turn, mode, room);
    for (std::size_t index = 0; index < weights.size(); ++index) {
      if (weights[index] > 0 && smallest_price(turn.pack, active, {mode, index}).cost > price) return true;
    }
    return false;
  });
}

} // namespace muster::rules
