// What one director can do in one setting: what it can buy, how fast its credits come, and how often it may spend them.
#pragma once

#include "earnings.hpp"
#include "rules/offer.hpp"
#include "window.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace muster::solver {

/// What stays fixed while a stage is played. Players may come and go within their range.
struct Setting {
  StageId stage{};
  Range<Int> stage_number;                ///< each of the stage's profiles has one level throughout this range
  std::optional<DifficultyId> difficulty; ///< absent: any
  Range<Int> players;
  bool opens_run = false; ///< the question is about a stage that starts at run time 0
  bool starts_at_zero =
      false; ///< set by `model_of_stage`: the stage's own clock is read, and may be taken for the run's
};

/// Before the boss enters, while its family lives, and after its defeat.
enum class StagePart { explore, fight, aftermath };

/// The shortest cadence that the meters allow from some run time on.
struct CadenceRow {
  Millis from;
  Millis cadence;

  bool operator==(const CadenceRow&) const = default;
};

/// Any `length` + 1 purchases in a row span at least `span`, since a series of repeats ends among them.
struct Series {
  Int length = 0;
  Millis span;
};

/// One profile, for as long as one director has it. Its windows leave the stage number and the difficulty open, since
/// the setting fixes those.
struct DirectorModel {
  StagePart part = StagePart::explore; ///< for an encounter, `explore`, though it may run in the aftermath instead
  std::optional<ProfileId> profile;    ///< absent after a boss that has no `after`
  Int stage_number = 1;                ///< gives the profile's level
  StageId stage{};
  DirectorId id = lead_director;
  std::vector<Offer> offers; ///< with one more for each promotion
  Earnings earnings;
  std::optional<Credits> lifetime_credits = Credits{0}; ///< all that one start can bring and earn, if that has an end
  Room room;                                            ///< the most that a purchase can ever have
  Range<Millis> cadence;                                ///< under its scales; it covers the wait after a purchase too
  Millis first_cadence;                                 ///< the shortest wait from its start to an opportunity
  std::vector<CadenceRow> shortest_cadences;            ///< the first is from 0
  std::optional<Series> series;
  std::optional<Millis> lasts; ///< it surely stops this long after its start

  /// If the profile has overrides: a profile that can do all that any of its variants in the setting can.
  std::shared_ptr<const Profile> widest;
  std::vector<DirectorModel>
      by_party; ///< if party sizes differ in what they allow, the offers and room of each run of sizes
};

/// When the `when` can hold in the setting. Absent if it cannot.
std::optional<Window> window_in(const Pack& pack, const When& when, const Setting& setting);

/// Where the setting leaves a choice open, the model has every offer and the best income of any.
DirectorModel model_of_director(const Pack& pack, const Setting& setting, StagePart part,
                                std::optional<ProfileId> profile, DirectorId id);

/// Tells the model when its director surely stops, if it does, and so works out its room and its credits.
void set_lifetime(const Pack& pack, DirectorModel& director, std::optional<Millis> lasts);

/// The director's profile at its level. It must have one.
inline const Profile& profile_of(const Pack& pack, const DirectorModel& director) {
  return director.widest ? *director.widest : at_level(pack.profiles[*director.profile], director.stage_number);
}

Tuning<Int> tuning_of(const Pack& pack, const DirectorModel& director);

/// The earliest opportunity that can follow a purchase at `time` or later.
Millis next_opportunity(const DirectorModel& director, Millis time);

/// The same, after a start.
inline Millis first_opportunity(const DirectorModel& director, Millis time) {
  return greatest(next_opportunity(director, time), time + director.first_cadence);
}

/// Whether a richer bank can keep the profile from buying what a poorer one would buy.
inline bool is_choosy(const Profile& profile) { return profile.too_cheap || !profile.promote.empty(); }

} // namespace muster::solver
