// Induction over the moves of a world, and the lemmas that every proof about the ledger rests on.
#pragma once

#include "moves.hpp"
#include "proof.hpp"
#include "solver/model/model.hpp"

#include <functional>
#include <string>

namespace muster::solver {

using Invariant = std::function<Truth(const World&)>;

/// What must be true of one move, beyond keeping the invariant.
using StepPromise = std::function<Truth(const World& before, const Move& move)>;

struct Claim {
  std::string name;
  Invariant invariant;
  StepPromise promise = [](const World&, const Move&) { return truth(true); };
};

/// Requires that `move`, from any world that meets `assumptions`, ends in one that meets `conclusion`; and that it can
/// be made.
void require_step(Proof& proof, const std::string& name, Truth assumptions, const Move& move, Truth conclusion);

/// A transition system that covers every run of a pack: all its moves, under premises that hold in all its phases.
struct System {
  const Model& model;
  Shapes shapes;
  Premises premises;
  World before;
  std::vector<Move> moves;
};

/// `cue_limits` are those of a `ScarceAsCues`.
System system_of(const Model& model, Labels labels, const std::map<CueId, Int>& cue_limits = {});

/// The books are *sound* when the ledger's totals are those of the lists, the bank balances, and every figure is in its
/// range.
Truth sound_books(const Shapes& shapes, const World& world);

/// Each opportunity of the active profile came a cadence after the one before.
Truth cadences_have_passed(const Premises& premises, const World& world);

/// Proves that the books are sound after every move, and that no move overflows.
Proof prove_books(Prover& prover, const System& system);

/// Proves that a claim holds in every run. The claim may assume sound books.
void induct(Proof& proof, const System& system, const Claim& claim);

} // namespace muster::solver
