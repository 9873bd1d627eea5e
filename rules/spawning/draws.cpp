#include "draws.hpp"

#include <algorithm>

namespace muster::rules {

Int draw_number(Turn& turn, Pcg32& stream, Range<Int> range, std::optional<Int> rolled) {
  if (rolled && range.contains(*rolled)) return *rolled;
  if (rolled) turn.illegal_roll = true;
  return draw_in(stream, range);
}

std::size_t draw_index(Turn& turn, Pcg32& stream, std::span<const Int> weights, std::optional<Int> rolled) {
  if (rolled && *rolled >= 0 && *rolled < std::ssize(weights) && weights[index_of(*rolled)] > 0) {
    return index_of(*rolled);
  }
  if (rolled) turn.illegal_roll = true;
  return draw_weighted(stream, weights);
}

Millis draw_cadence(Turn& turn) {
  const Range<Millis> cadence = profile(turn).cadence;
  const auto rolled = turn.rolls.cadence ? std::optional(turn.rolls.cadence->value) : std::nullopt;
  const Millis drawn{
      draw_number(turn, turn.state.director.streams.cadence, {cadence.min.value, cadence.max.value}, rolled)};
  return scaled_cadence(profile(turn), drawn, turn.state.meters);
}

bool any_positive(std::span<const Int> weights) {
  return std::ranges::any_of(weights, [](Int weight) { return weight > 0; });
}

} // namespace muster::rules
