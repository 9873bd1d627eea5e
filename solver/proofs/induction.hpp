// Induction over the moves of a world, and the lemmas that every proof about the ledger rests on.
#pragma once

#include "moves.hpp"
#include "proof.hpp"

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

/// That `move`, from any world that meets `premises`, ends in one that meets `conclusion`; and that it can be made.
void require_step(Proof& proof, const std::string& name, Truth premises, const Move& move, Truth conclusion);

/// Every run of a pack: all its moves, under terms that cover all its profiles.
struct System {
  Model model;
  std::vector<Route> routes; ///< for each stage and level, with the rest of its setting left open
  Stock stock;
  World before;
  std::vector<Move> moves;
};

System system_of(const Pack& pack, Labels labels);

/// The ledger's totals are those of the lists, the bank balances, and every figure is in its range.
Truth sound_books(const Model& model, const World& world);

/// Each opportunity of the active profile came a cadence after the one before.
Truth cadences_have_passed(const Stock& stock, const World& world);

/// That the books are sound after every move, and that no move overflows.
Proof prove_books(Prover& prover, const System& system);

/// That a claim holds in every run. It may assume sound books.
void induct(Proof& proof, const System& system, const Claim& claim);

} // namespace muster::solver
