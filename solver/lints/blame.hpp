// From obstacles to words: what each means to a designer, and what to change.
#pragma once

#include "market.hpp"
#include "solver/questions/answer.hpp"

namespace muster::solver {

/// The field behind an obstacle, as a clause, and what to do about it.
Advice advice_on(const Market& market, Obstacle obstacle, Shortfall shortfall);
Advice advice_on_exclusion(const Pack& pack, std::size_t index);

/// "before 60 s, with 1 player": how the occasion is narrower than the market. Empty if it is not.
std::string describe(const Market& market, const Occasion& occasion);

/// "1 slot", "3 slots".
std::string counted(Int count, std::string_view noun);

/// Where the `limit` or the `group_size` of the market's level is written.
content::FieldPath levelled_field(const Market& market, const std::string& name);

/// Why a `when` can hold in no run at all, if its party, difficulties or meters are to blame. `subject` is ticked.
std::optional<Advice> why_never(const Pack& pack, const When& when, const std::string& subject,
                                const content::FieldPath& field);

} // namespace muster::solver
