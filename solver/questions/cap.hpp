// The most enemies that can live at once, over every roll, every host timing and every order of kills.
#pragma once

#include "answer.hpp"
#include "solver/search/breeds.hpp"
#include "solver/search/route.hpp"

namespace muster::solver {

/// The search stops once a witness has `enough`, and then `high` is only a safe bound.
Bracket peak_on(const Pack& pack, const KindFilter& counts, const std::vector<Route>& routes,
                std::optional<ProfileId> profile, Int enough);

Bracket ask(const Pack& pack, const content::CapQuestion& question, const content::Scope& scope);

} // namespace muster::solver
