#include "answer.hpp"

#include "content/text.hpp"

#include <fmt/format.h>

namespace muster::solver {

WrongModel::WrongModel(std::string_view question, std::string_view bound, std::string_view witness)
    : std::logic_error(fmt::format("internal error: a witness beat its bound. For {} the solver's model says {}, but a "
                                   "run of the rules gives {}. This is a fault in muster, not in the pack",
                                   question, bound, witness)) {}

void require_at_most(std::string_view question, Int bound, Int reached) {
  if (reached > bound) throw WrongModel(question, fmt::format("at most {}", bound), std::to_string(reached));
}

void require_no_sooner(std::string_view question, Int bound_ms, Int reached_ms) {
  if (reached_ms >= bound_ms) return;
  const auto seconds = [](Int ms) { return content::format_seconds(Millis{ms}) + " s"; };
  throw WrongModel(question, bound_ms == never ? "never" : "no sooner than " + seconds(bound_ms), seconds(reached_ms));
}

} // namespace muster::solver
