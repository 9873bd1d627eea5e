#pragma once

#include "rules/names.hpp"

namespace muster::cli {

inline constexpr auto ask_questions = words("cap", "burst", "earliest", "together", "odds");

} // namespace muster::cli
