#include "verdicts.hpp"

#include "fight_proof.hpp"
#include "model/scarce.hpp"
#include "proofs/claims.hpp"
#include "violations.hpp"

#include <map>
#include <set>

namespace muster::solver {
namespace {

class PackProver {
public:
  PackProver(const Model& model, unsigned budget)
      : model_(model), pack_(model.pack()), prover_(budget), system_(system_of(model, Labels::ignored)),
        books_(prove_books(prover_, system_)) {}

  std::vector<Verdict> verdicts() {
    const Proof no_catch_up = given_sound_books(prove_no_catch_up);
    std::vector<Verdict> found{
        hard_cap(),
        verdict_on(Guarantee::hard_exclusions, standalone(prove_hard_exclusions)),
        verdict_on(Guarantee::no_kill_refund, given_sound_books(prove_no_kill_refund)),
        boss_no_burst(no_catch_up),
        verdict_on(Guarantee::report_age, standalone(prove_report_age)),
        verdict_on(Guarantee::bank_ceiling, given_sound_books(prove_bank_ceiling)),
        verdict_on(Guarantee::no_catch_up, no_catch_up),
    };
    if (auto sudden = birth_without_window(model_)) found.push_back(std::move(*sudden));
    return found;
  }

  std::vector<SmtFile> files() {
    std::vector<SmtFile> all;
    for (const auto& [name, obligation] : relied_on_) all.push_back({name + ".smt2", smtlib_of(prover_, obligation)});
    return all;
  }

private:
  Proof standalone(auto prove) {
    Proof proof(prover_);
    prove(proof, pack_);
    return proof;
  }

  Proof given_sound_books(auto prove) {
    Proof proof = books_;
    if (proof.holds()) prove(proof, system_);
    return proof;
  }

  Verdict verdict_on(Guarantee guarantee, const Proof& proof) {
    std::map<std::string, Obligation> distinct;
    for (const Obligation& obligation : proof.obligations()) distinct.emplace(obligation.name, obligation);
    const Int count = std::ssize(distinct);
    relied_on_.merge(distinct);
    if (proof.holds()) return {guarantee, Outcome::proved, count};
    return {guarantee, Outcome::unknown, count, proof.failure()};
  }

  // A failed induction step is no counterexample, since it may start from a state that no run reaches. So each of
  // these two tries a cheap proof, then looks for a real violation, and then tries a closer proof.

  Verdict hard_cap() {
    Proof proof = given_sound_books(prove_hard_cap_broadly);
    if (proof.holds()) return verdict_on(Guarantee::hard_cap, proof);
    if (auto violation = cap_overflow(model_)) return std::move(*violation);

    proof = hard_cap_closely(model_, {});
    const std::optional<ScarceAsCues> scarce = proof.holds() ? std::nullopt : with_scarce_as_cues(model_);
    if (!scarce) return verdict_on(Guarantee::hard_cap, proof);
    const Proof counted = hard_cap_closely(scarce->pack, scarce->cue_limits);
    return verdict_on(Guarantee::hard_cap, counted.holds() ? counted : proof);
  }

  Proof hard_cap_closely(const Model& model, const std::map<CueId, Int>& cue_limits) {
    Proof proof(prover_);
    for (const Labels labels : {Labels::max_alive, Labels::all}) {
      if (proof.holds() || (labels == Labels::all && pack_.exclude.empty())) break;
      proof = given_sound_books([&](Proof& closer, const System& /*broad*/) {
        const System by_label = system_of(model, labels, cue_limits);
        closer.include(prove_books(prover_, by_label));
        if (closer.holds()) prove_hard_cap_closely(closer, by_label);
      });
    }
    return proof;
  }

  Verdict boss_no_burst(const Proof& no_catch_up) {
    Proof proof = given_sound_books(prove_clean_starts);
    std::set<StageId> proved_closely;
    for (const StageModel& stage : model_.levels()) {
      if (!stage.boss || proved_closely.contains(stage.setting.stage)) continue;
      if (!stage.phases[index_of(StagePart::fight)].sides.empty()) proof.include(no_catch_up);
      Proof broad(prover_);
      prove_fight(broad, system_, stage, Closely::no);
      if (broad.holds()) {
        proof.include(broad);
        continue;
      }
      if (auto violation = entry_overrun(model_, stage.setting.stage)) return std::move(*violation);
      proof.include(no_catch_up);
      proved_closely.insert(stage.setting.stage);
      for (const StageModel& closer : model_.stages_within({.stage = stage.setting.stage})) {
        if (proof.holds()) prove_fight(proof, system_, closer, Closely::yes);
      }
    }
    return verdict_on(Guarantee::boss_no_burst, proof);
  }

  const Model& model_;
  const Pack& pack_;
  Prover prover_;
  System system_;
  Proof books_;
  std::map<std::string, Obligation> relied_on_;
};

} // namespace

Proofs prove_pack(const Model& model, const ProofOptions& options) {
  PackProver prover(model, options.budget);
  Proofs proofs{prover.verdicts()};
  if (options.export_smtlib) proofs.files = prover.files();
  return proofs;
}

} // namespace muster::solver
