// Whether one purchased group can hold a member with each of two labels.
#pragma once

#include "answer.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

/// 1 is yes, and the witness's last input buys such a group; 0 is no. One member that carries both labels is enough,
/// but the same label twice asks for two members.
Bracket ask(const Model& model, const content::TogetherQuestion& question, const content::Scope& scope);

} // namespace muster::solver
