// What a guarantee's row leaves out on one pack, where a reader would take it to say more than it does.
#pragma once

#include "content/finding.hpp"
#include "rules/guarantee.hpp"
#include "solver/model/model.hpp"

namespace muster::solver {

struct Caveat {
  Guarantee guarantee{};
  std::string text;
  bool weakens = false; ///< the row is not true as worded
};

/// `findings` are the pack's lints, before any waiver: a waiver silences a warning, and makes no row truer.
std::vector<Caveat> caveats_of(const Model& model, const std::vector<content::Finding>& findings);

/// What the guarantee adds up, where a reader might take it to be about one director. Otherwise empty.
std::string summed_in(const Model& model, Guarantee guarantee);

} // namespace muster::solver
