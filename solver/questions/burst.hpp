// The most purchased births in a window of time, over every roll and every host.
#pragma once

#include "answer.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

Bracket ask(const Model& model, const content::BurstQuestion& question, const content::Scope& scope);

} // namespace muster::solver
