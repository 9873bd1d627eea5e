// The questions that have a bracket for their answer. Each ranges over every roll, host timing and order of kills, and
// is defined in a file named after it.
#pragma once

#include "answer.hpp"
#include "solver/model/classes.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

/// The most enemies that can live at once.
Bracket ask(const Model& model, const content::CapQuestion& question, const content::Scope& scope);

/// The same over these stages, while `profile`, if given, is active. The search stops once a witness has `enough`, and
/// `high` is then still a bound, but may be a loose one.
Bracket peak_on(const Pack& pack, const KindFilter& counts, const std::vector<StageModel>& stages,
                std::optional<ProfileId> profile, Int enough);

/// The most purchased births in a window of time.
Bracket ask(const Model& model, const content::BurstQuestion& question, const content::Scope& scope);

/// The first moment at which so many enemies can be alive, in milliseconds, or `never`. The witness reaches `high`.
/// The stage does not change, and its boss enters only if the profile that is asked about needs that. What the scope
/// leaves open has its default.
Bracket ask(const Model& model, const content::EarliestQuestion& question, const content::Scope& scope);

/// Whether one purchased group can hold a member with each of two labels. 1 is yes, and the witness's last input buys
/// such a group; 0 is no. One member may carry both labels, but the same label twice asks for two members.
Bracket ask(const Model& model, const content::TogetherQuestion& question, const content::Scope& scope);

inline Bracket answer(const Model& model, const content::Question& question, const content::Scope& scope) {
  return std::visit([&](const auto& asked) { return ask(model, asked, scope); }, question);
}

} // namespace muster::solver
