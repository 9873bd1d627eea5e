// The solver's one abstract model of a pack. Proofs, bounds and lints all read it. docs/solver.md describes it.
//
// The model is generous: everything that the rules can do, it can do too. So whatever is impossible in the model is
// impossible in every run, and whatever is possible in it still needs a witness.
#pragma once

#include "profile.hpp"
#include "stage.hpp"

#include <map>

namespace muster::solver {

enum class StageStart { any_time, at_zero };

/// `levels` and `profiles` are built when first read, and then kept. The pack must outlive the model, and one model is
/// for one thread.
class Model {
public:
  Model(const Pack& pack) : pack_(pack) {} // implicit, for a caller that has only one thing to ask

  [[nodiscard]] const Pack& pack() const { return pack_; }

  /// Each stage at each of its levels, with any difficulty and party. The broad proofs and `together` read this.
  [[nodiscard]] const std::vector<StageModel>& levels() const;

  /// Stages with one stage number and difficulty each. Whatever can happen within the scope can happen in one of them.
  /// The bounds and the close proofs read this.
  [[nodiscard]] std::vector<StageModel> stages_within(const content::Scope& scope,
                                                      StageStart start = StageStart::any_time) const;

  /// Each profile that a stage leads to, at each of its levels and variants, wherever it is used. The lints read this.
  [[nodiscard]] const std::map<ProfileId, std::vector<ProfileModel>>& profiles() const;

private:
  const Pack& pack_;
  mutable std::optional<std::vector<StageModel>> levels_;
  mutable std::optional<std::map<ProfileId, std::vector<ProfileModel>>> profiles_;
};

} // namespace muster::solver
