#include "fight_proof.hpp"

#include "bounds/burst_shares.hpp"

namespace muster::solver {

// Only the fight's first directors can add to the entry window, since a phase of the boss waits for its end.
void prove_fight(Proof& proof, const System& system, const StageModel& stage, Closely closely) {
  const Pack& pack = system.model.pack();
  const StagePhase& opening = stage.phases[index_of(StagePart::fight)];
  if (opening.sides.empty()) {
    const StageModel fight = fight_of(stage, opening);
    return closely == Closely::yes ? prove_entry_burst_closely(proof, pack, fight)
                                   : prove_entry_burst_broadly(proof, system, fight);
  }
  const BurstShares shares = burst_shares(pack, stage);
  prove_sum_of_bursts(proof, pack, stage, shares.cut, shares.births);
  for (const StageModel& fight : shares.fights) {
    if (!proof.holds()) return;
    Proof broad(proof.prover());
    prove_entry_burst_broadly(broad, system, fight);
    broad.holds() || closely == Closely::no ? proof.include(broad) : prove_entry_burst_closely(proof, pack, fight);
  }
}

} // namespace muster::solver
