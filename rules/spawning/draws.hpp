// Random draws. An input may state the result of one as a roll; an illegal roll voids the input.
#pragma once

#include "turn.hpp"

#include <span>

namespace muster::rules {

Int draw_number(Turn& turn, Pcg32& stream, Range<Int> range, std::optional<Int> rolled);

/// A rolled index is legal if its weight is positive.
std::size_t draw_index(Turn& turn, Pcg32& stream, std::span<const Int> weights, std::optional<Int> rolled);

/// A time until the next opportunity, under the scales of the profile.
Millis draw_wait(Turn& turn, Range<Millis> range, std::optional<Millis> rolled);

Millis draw_cadence(Turn& turn);

bool any_positive(std::span<const Int> weights);

} // namespace muster::rules
