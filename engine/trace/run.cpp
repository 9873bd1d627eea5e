#include "run.hpp"

#include <utility>

namespace muster::engine {

Run::Run(const Pack& pack, std::uint64_t seed, DifficultyId difficulty)
    : pack_(&pack), snapshot_(first_snapshot(pack, seed, difficulty)) {}

Line Run::play(Input input) {
  Step result = step(*pack_, std::move(snapshot_), input);
  snapshot_ = std::move(result.next);
  // Counted from the lists, so that a ledger that has drifted from them shows in the trace.
  const Totals totals{snapshot_.now, snapshot_.director.purse.bank, std::ssize(snapshot_.enemies),
                      std::ssize(snapshot_.queue)};
  return {std::move(input), std::move(result.events), totals};
}

std::vector<Line> play(const Pack& pack, const Script& script) {
  Run run(pack, script.seed, script.difficulty);
  std::vector<Line> lines;
  lines.reserve(script.inputs.size());
  for (const Input& input : script.inputs) lines.push_back(run.play(input));
  return lines;
}

} // namespace muster::engine
