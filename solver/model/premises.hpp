// All that a proof assumes about the active profile: the figures of one phase, or ranges that cover many phases.
// Each field is a row of "What the proofs take from the model" in docs/solver.md.
#pragma once

#include "shapes.hpp"
#include "stage.hpp"

#include <optional>
#include <vector>

namespace muster::solver {

/// A set of groups: so many of each shape, and so many members in all.
struct GroupPattern {
  std::vector<Range<Int>> counts; ///< for each shape
  Range<Int> size;
  bool procedural = false; ///< whether exclusions bind these groups

  bool operator==(const GroupPattern&) const = default;
};

/// When the last offer of a shape closes.
struct LastOffer {
  Millis time;
  Credits credited; ///< the most that the profile can have been credited by then
};

/// Members that the proof's own purse does not pay for: another director's purchases, or summons.
struct OtherSource {
  bool summoned = false;
  Int limit = 0; ///< the most of any director that it stands for, or for summons of any lead
  std::vector<GroupPattern> patterns;

  bool operator==(const OtherSource&) const = default;
};

struct Premises {
  Range<Credits> start_credits;
  Range<Credits> ceiling;
  Range<Int> limit;
  Range<Millis> shortest_cadence;
  Millis longest_cadence;
  Millis first_cadence; ///< the shortest of all waits but the one after a purchase
  Range<Int> reserve;   ///< the slots set aside for the boss
  Rate top_rate;
  std::optional<Credits> lifetime;                   ///< all that the profile can be credited, if that has an end
  Credits cost_step;                                 ///< every cost is a multiple of this; 0 if that is not known
  std::vector<std::optional<Credits>> cheapest;      ///< for each shape, its least cost if it is on offer at all
  std::vector<std::optional<LastOffer>> last_offers; ///< for each shape, if its offers close
  std::vector<GroupPattern> patterns;                ///< every group that can be bought follows one of these
  bool can_buy = false;                              ///< some group certainly fits
  bool has_successor = false;                        ///< a successor may take over
  bool has_boss_phase = false;                       ///< a phase of the boss may start
  bool waits_after_purchase = false;                 ///< a purchase may set the timer again
  bool is_any_director = false;                      ///< the purse may be a side director's or an encounter's
  std::vector<OtherSource> others;
  std::vector<bool> cued; ///< for each shape, whether a cue may queue it
  Int cued_peak = 0;      ///< the most that the families of one stage's cues can grow to
  Int cued_limit = 0;     ///< the most slots that a cue may fill, whatever the cap allows
};

/// The premises of one start of one director, with nobody else.
Premises premises_of(const Shapes& shapes, const DirectorModel& director);

/// Weaker premises that hold in every phase of that part of any of the stages, with their cues, however often a phase
/// restarts. The purse is the lead's. Without a part it is any director's, and they hold in all parts, and while no
/// profile is active too. There must be such a phase.
Premises premises_covering(const Shapes& shapes, const std::vector<StageModel>& stages, std::optional<StagePart> part);

/// The strongest of those two that holds throughout that part of the stage.
Premises premises_in(const Shapes& shapes, const StageModel& stage, StagePart part);

/// Whether time or credits may run out.
bool runs_out(const Premises& premises);

/// Whether another source can queue the shape.
bool comes_from_others(const Premises& premises, ShapeId shape);

/// The least that the purse pays for a pending member of each shape, in millionths of a credit.
std::vector<Int> least_costs(const Premises& premises);

} // namespace muster::solver
