#include "selection.hpp"

#include "../offer.hpp"
#include "draws.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

bool still_wanted(const Turn& turn, const SavedChoice& saved, const Room& room) {
  return now(turn) - saved.drawn_at <= profile(turn).patience &&
         holds(when_of(turn.pack, profile(turn), saved.choice), circumstances(turn)) &&
         !is_barred(turn.pack, profile(turn), saved.choice, room);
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
  const auto category = static_cast<CategoryId>(draw_weighted(turn.state.director.streams.selection, weights));
  for (std::size_t index = 0; index < offered.size(); ++index) {
    if (active.pool[index].category != category) offered[index] = 0;
  }
}

Chosen draw_choice(Turn& turn, const Room& room) {
  std::array<std::vector<Int>, all_modes.size()> offers;
  std::array<Int, all_modes.size()> mode_weights{};
  SkipReason if_none = SkipReason::nothing_on_offer;
  for (const Mode mode : all_modes) {
    std::vector<Int> offered = offered_weights(turn.pack, profile(turn), mode, circumstances(turn));
    if (any_positive(offered)) if_none = SkipReason::max_alive;
    offers[index_of(mode)] = without_barred(turn.pack, profile(turn), mode, room, std::move(offered));
    if (any_positive(offers[index_of(mode)])) mode_weights[index_of(mode)] = profile(turn).modes[index_of(mode)].value;
  }
  if (!any_positive(mode_weights)) return if_none;

  Pcg32& stream = turn.state.director.streams.selection;
  const auto rolled_mode = turn.rolls.mode ? std::optional(number_of(*turn.rolls.mode)) : std::nullopt;
  const Mode mode = all_modes[draw_index(turn, stream, mode_weights, rolled_mode)];

  std::vector<Int>& offered = offers[index_of(mode)];
  const std::optional<Int> rolled = rolled_index(turn, mode);
  if (!rolled && mode != Mode::premade && !profile(turn).categories.empty()) narrow_to_category(turn, offered);
  return SavedChoice{{mode, draw_index(turn, stream, offered, rolled)}, now(turn)};
}

} // namespace

Chosen choose(Turn& turn, const Room& room) {
  const std::optional<SavedChoice>& saved = turn.state.director.saved;
  return saved && still_wanted(turn, *saved, room) ? *saved : draw_choice(turn, room);
}

} // namespace muster::rules
