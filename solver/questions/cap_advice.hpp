// What a witness of a peak shows: why it breaks the cap, or what else a designer should know of it.
#pragma once

#include "answer.hpp"
#include "solver/model/classes.hpp"

namespace muster::solver {

/// The kind with the largest family that was born in a run, given the largest before these events. Absent if none
/// splits.
std::optional<KindId> largest_splitter(const Pack& pack, std::optional<KindId> before, const Events& events);

/// More enemies are alive in `state` than the hard cap. `splitter` is the largest of the run so far.
Advice what_breaks_the_cap(const Pack& pack, const Snapshot& state, std::optional<KindId> splitter);

/// The witness ends with more enemies alive than the hard cap.
Advice what_breaks_the_cap(const Pack& pack, const engine::Script& witness);

/// Clauses, each beginning with "; ", on the reserved slots, the boss and the survivors at the witness's end.
std::string remarks_on_peak(const Pack& pack, const engine::Script& witness, const KindFilter& counts,
                            std::optional<ProfileId> asked);

Advice never_active(const Pack& pack, ProfileId profile);

/// Absent unless the witness's peak is above the label's `max_alive`, and an enemy without the label split into one.
std::optional<Advice> what_evades_max_alive(const Pack& pack, LabelId label, const engine::Script& witness, Int peak);

} // namespace muster::solver
