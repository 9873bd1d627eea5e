// A small pack that a test changes a field or two of, and short ways to ask about it.
#pragma once

#include "solver/fight_proof.hpp"
#include "solver/model/scarce.hpp"
#include "solver/questions/questions.hpp"
#include "solver/verdicts.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>

namespace muster::solver {

/// It has one stage, whose profile is `p`. The profile `q` exists only if it is given fields.
struct Sketch {
  std::string population = R"("hard_cap": 10)";
  std::string enemies = R"("a": {"cost": 1}, "b": {"cost": 1})";
  std::string more{}; ///< each field with its comma
  std::string p = R"("pool": ["a", "b"])";
  std::string q{};
  std::string stage{};
  std::string pace = R"("income_per_s": 1, "ceiling": 10, "cadence_s": 2)";
};

inline std::string text_of(const Sketch& sketch) {
  const std::string q = sketch.q.empty() ? "" : fmt::format(R"(, "q": {{{}, {}}})", sketch.pace, sketch.q);
  return fmt::format(R"({{"format": 1, "name": "t", "population": {{{}}}, "enemies": {{{}}}, {}
    "profiles": {{"p": {{{}, {}}}{}}}, "stages": [{{"name": "s", "profile": "p"{}}}]}})",
                     sketch.population, sketch.enemies, sketch.more, sketch.pace, sketch.p, q, sketch.stage);
}

inline Pack pack_of(const Sketch& sketch) { return testing::pack_from(text_of(sketch)); }

inline Outcome outcome_of(const Pack& pack, Guarantee guarantee) {
  return prove_pack(pack, {}).verdicts[index_of(guarantee)].outcome;
}

/// `prove_pack` tries the close proofs only if it finds no violation, which would hide a close proof that is wrong.
/// These two try them whatever the pack is.
inline bool cap_is_proved_closely(const Model& model) {
  Prover prover;
  Proof proof(prover);
  prove_hard_cap_closely(proof, system_of(model, Labels::all));
  const std::optional<ScarceAsCues> scarce = proof.holds() ? std::nullopt : with_scarce_as_cues(model);
  if (!scarce) return proof.holds();
  Proof counted(prover);
  prove_hard_cap_closely(counted, system_of(scarce->pack, Labels::all, scarce->cue_limits));
  return counted.holds();
}

inline bool entry_budget_is_proved_closely(const Model& model) {
  Prover prover;
  Proof proof(prover);
  const System system = system_of(model, Labels::ignored);
  for (const StageModel& stage : model.stages_within({})) prove_fight(proof, system, stage, Closely::yes);
  return proof.holds();
}

/// -1 if the bracket is open.
inline Int exactly(const Bracket& bracket) { return is_exact(bracket) ? bracket.low : -1; }

inline Int cap_of(const Pack& pack, const char* label, const content::Scope& scope = {}) {
  return exactly(ask(pack, content::CapQuestion{pack.labels.find(label)}, scope));
}

inline Int earliest(const Pack& pack, const char* label, const content::Scope& scope = {}) {
  return exactly(ask(pack, content::EarliestQuestion{*pack.labels.find(label)}, scope));
}

} // namespace muster::solver
