// The most enemies that can live at once, over every roll, every host timing and every order of kills.
#pragma once

#include "answer.hpp"
#include "solver/model/classes.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

/// The peak over these stages while `profile`, if given, is active. The search stops once a witness has `enough`, and
/// `high` is then still a bound, but may be a loose one.
Bracket peak_on(const Pack& pack, const KindFilter& counts, const std::vector<StageModel>& stages,
                std::optional<ProfileId> profile, Int enough);

Bracket ask(const Model& model, const content::CapQuestion& question, const content::Scope& scope);

} // namespace muster::solver
