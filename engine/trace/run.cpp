#include "run.hpp"

#include <utility>

namespace muster::engine {

// Counted from the lists, so that a ledger that has drifted from them shows in the trace.
Totals totals_of(const Snapshot& state) {
  Totals totals{state.now, state.director.purse.bank, std::ssize(state.enemies), std::ssize(state.queue)};
  for (const DirectorState& other : state.others) totals.banks.push_back({other.id, other.purse.bank});
  return totals;
}

Run::Run(const Pack& pack, std::uint64_t seed, DifficultyId difficulty)
    : pack_(&pack), snapshot_(first_snapshot(pack, seed, difficulty)) {}

Line Run::play(Input input) {
  Events events = step_in_place(*pack_, snapshot_, input);
  return {std::move(input), std::move(events), totals_of(snapshot_)};
}

std::vector<Line> play(const Pack& pack, const Script& script) {
  Run run(pack, script.seed, script.difficulty);
  std::vector<Line> lines;
  lines.reserve(script.inputs.size());
  for (const Input& input : script.inputs) lines.push_back(run.play(input));
  return lines;
}

} // namespace muster::engine
