#include "selection.hpp"

#include "../offer.hpp"
#include "draws.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

bool still_wanted(const Turn& turn, const SavedChoice& saved) {
  return now(turn) - saved.drawn_at <= profile(turn).patience &&
         holds(when_of(turn.pack, profile(turn), saved.choice), circumstances(turn));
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

std::optional<Choice> draw_choice(Turn& turn) {
  std::array<std::vector<Int>, all_modes.size()> offers;
  std::array<Int, all_modes.size()> mode_weights{};
  for (const Mode mode : all_modes) {
    offers[index_of(mode)] = offered_weights(turn.pack, profile(turn), mode, circumstances(turn));
    if (any_positive(offers[index_of(mode)])) mode_weights[index_of(mode)] = profile(turn).modes[index_of(mode)].value;
  }
  if (!any_positive(mode_weights)) return std::nullopt;

  Pcg32& stream = turn.state.director.streams.selection;
  const auto rolled_mode = turn.rolls.mode ? std::optional(number_of(*turn.rolls.mode)) : std::nullopt;
  const Mode mode = all_modes[draw_index(turn, stream, mode_weights, rolled_mode)];

  std::vector<Int>& offered = offers[index_of(mode)];
  const std::optional<Int> rolled = rolled_index(turn, mode);
  if (!rolled && mode != Mode::premade && !profile(turn).categories.empty()) narrow_to_category(turn, offered);
  return Choice{mode, draw_index(turn, stream, offered, rolled)};
}

} // namespace

std::optional<SavedChoice> choose(Turn& turn) {
  if (turn.state.director.saved && still_wanted(turn, *turn.state.director.saved)) return turn.state.director.saved;
  const std::optional<Choice> drawn = draw_choice(turn);
  if (!drawn) return std::nullopt;
  return SavedChoice{*drawn, now(turn)};
}

} // namespace muster::rules
