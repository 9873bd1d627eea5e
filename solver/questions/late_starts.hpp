// Questions about a stage that may start late in the run. The model has one clock, so where a stage's own clock and the
// run's both matter, the question is asked of the pack as stages that start at several times see it.
#pragma once

#include "answer.hpp"
#include "solver/model/model.hpp"
#include "solver/witness/measure.hpp"

#include <functional>

namespace muster::solver {

/// With more turning points than this, only the first and the last are tried as starts.
inline constexpr std::size_t most_starts_tried = 12;

/// Makes the script's stage start that much later, after an earlier one if it can have one. Gives when it starts.
Millis put_off(const Pack& pack, std::vector<Input>& inputs, Millis by);

/// A question whose answer is a most.
struct MostQuestion {
  std::string_view name;
  std::function<Bracket(const Pack&, const std::vector<StageModel>&)> ask;
  std::function<Achieved(const engine::Script&)> measure; ///< on the real pack
};

/// The question's answer within the scope. If the model had to ignore a `stage_until_s`, and the bracket is open, late
/// starts narrow it.
Bracket most_with_any_start(const Model& model, const content::Scope& scope, const MostQuestion& question);

} // namespace muster::solver
