// Where and when each director of a stage runs, so that a lint can judge a profile by each use that is made of it.
#pragma once

#include "solver/model/model.hpp"

namespace muster::solver {

/// One director at one place in a stage.
struct Posting {
  const StageModel& stage;
  const StagePhase& phase; ///< that it leads or runs beside; for an encounter, the first
  const DirectorModel& director;
  const EncounterModel* encounter = nullptr;
  std::optional<Millis> soonest{}; ///< the run time before which it cannot start; absent if nothing leads there
  Millis soonest_in_stage{};       ///< the same, since the stage's start
};

/// Each phase's lead and then its side directors, and last the encounters' directors.
std::vector<Posting> postings_in(const Pack& pack, const StageModel& stage);

/// Those of every stage and level.
std::vector<Posting> postings_in(const Model& model);

inline bool is_lead(const Posting& posting) { return posting.director.id == lead_director; }

/// What a span of time is counted from. `both` is for a stage that starts the run.
enum class Clock { run, stage, both };

Range<Millis> times_on(Clock clock, const Window& window);

/// The first moment at which the director can have an opportunity. Something must lead to it.
Millis first_chance(const Posting& posting, Clock clock);

/// The longest stretch of `times` in which the director can have opportunities: it is past `soonest`, and no successor
/// is surely due. It may be empty.
Range<Millis> longest_active(const Pack& pack, const Posting& posting, Clock clock, Millis soonest,
                             Range<Millis> times);

/// `Model::profiles`, with no more room and time for each profile than the most that any of its uses gives it.
std::map<ProfileId, std::vector<ProfileModel>> profiles_as_used(const Model& model);

/// How many kills there can have been, if that is too few for the window. It is open during that phase, or any.
std::optional<ShortOfKills> lack_of_kills(const Pack& pack, StageModel stage, std::optional<std::size_t> phase,
                                          const Window& window, bool opens_the_run);

} // namespace muster::solver
