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

Millis draw_wait(Turn& turn, Range<Millis> range, std::optional<Millis> rolled) {
  const Millis drawn{draw_number(turn, turn.director.streams.cadence, {range.min.value, range.max.value},
                                 rolled ? std::optional(rolled->value) : std::nullopt)};
  return scaled_cadence(profile(turn), drawn, turn.state.meters);
}

Millis draw_cadence(Turn& turn) { return draw_wait(turn, profile(turn).cadence, turn.rolls.cadence); }

bool any_positive(std::span<const Int> weights) {
  return std::ranges::any_of(weights, [](Int weight) { return weight > 0; });
}

} // namespace muster::rules
