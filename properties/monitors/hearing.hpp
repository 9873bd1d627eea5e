// The judging of one line. `expect` notes what its input calls for, `judge` weighs an event and enters it in the books,
// and `close_...` looks for what should have happened and did not.
#pragma once

#include "monitors.hpp"
#include "terms.hpp"

#include <fmt/core.h>

namespace muster::properties {

struct DueBirth {
  KindId kind{};
  Position pos;
};

/// What the input calls for. An event that meets an item takes it away.
struct Due {
  bool time_passes = false;
  std::optional<CancelReason> cancel_all;
  std::optional<RemovalReason> remove_all;
  std::optional<EnemyId> death;
  std::optional<EnemyId> retirement;
  bool profile_start = false;
  std::optional<ProfileId> profile;

  /// Of a boss or of descendants, the last first.
  std::vector<DueBirth> births;
  std::shared_ptr<Squad> squad;
  bool in_family = false;

  std::optional<input::Placed> answer;
  std::optional<RefusalReason> refusal;
  std::optional<input::Attack> attack;

  std::vector<CueId> released;     ///< so far in this line
  std::shared_ptr<Squad> sleepers; ///< of the last who slept in this line
};

struct Shared {
  std::shared_ptr<Squad> squad;
  Seen seen;
};

struct Conceded {
  std::array<bool, promises.size()> ever{};
  std::vector<Breach> in_this_line;
};

struct Hearing {
  const Pack& pack;
  World& world;
  Coverage& coverage;
  Conceded& conceded;
  const engine::Line& line;
  Due due;
  std::vector<Shared> shared; ///< the sightings that this line's reports carried
  std::vector<Breach> breaches;
};

template <class Action> bool input_is(const Hearing& hearing) {
  return std::holds_alternative<Action>(hearing.line.in.action);
}

void add_breach(Hearing& hearing, Guarantee guarantee, std::string message);

template <class... Args>
void breach(Hearing& hearing, Guarantee guarantee, fmt::format_string<Args...> format, Args&&... args) {
  add_breach(hearing, guarantee, fmt::format(format, std::forward<Args>(args)...));
}

inline bool is_conceded(const Hearing& hearing, Guarantee guarantee) {
  return hearing.conceded.ever[index_of(guarantee)];
}

/// The line does as the pack says, and that is not what the guarantee promises.
template <class... Args>
void concede(Hearing& hearing, Guarantee guarantee, fmt::format_string<Args...> format, Args&&... args) {
  if (is_conceded(hearing, guarantee)) return;
  hearing.conceded.ever[index_of(guarantee)] = true;
  hearing.conceded.in_this_line.push_back({guarantee, fmt::format(format, std::forward<Args>(args)...)});
}

inline void reached(Hearing& hearing, Situation situation, bool really = true) {
  if (really) ++hearing.coverage[situation];
}

/// Boss entry and deaths have guarantees of their own, which take the blame for what goes wrong in their lines.
Guarantee blame(const Hearing& hearing, Guarantee otherwise);

std::string in_seconds(Millis time);
std::string in_credits(Credits credits);

// admission.cpp. False if the input is stale, or was taken for stale.
bool admit(Hearing& hearing);

// population.cpp
void expect(Hearing& hearing, const input::StartStage& start);
void expect(Hearing& hearing, const input::BossEntered& entry);
void expect(Hearing& hearing, const input::Killed& kill);
void expect(Hearing& hearing, const input::Retired& retirement);
void expect(Hearing& hearing, const input::Reset& reset);
void judge(Hearing& hearing, const event::Born& born);
void judge(Hearing& hearing, const event::Died& died);
void judge(Hearing& hearing, const event::Removed& removed);
void judge_new_id(Hearing& hearing, EnemyId id);
void close_population(Hearing& hearing);

// bank.cpp
void earn(Hearing& hearing, Millis until);
void judge(Hearing& hearing, const event::Cancelled& cancelled);
void judge_overdue(Hearing& hearing);
void close_bank(Hearing& hearing);

// schedule.cpp
void expect(Hearing& hearing, const input::Party& party);
void expect(Hearing& hearing, const input::Advance& advance);
void judge(Hearing& hearing, const event::ProfileStarted& started);
/// False if no profile is active, so that there is nothing to judge the purchase by.
bool judge_opportunity(Hearing& hearing, ProfileId profile);
void close_schedule(Hearing& hearing);

// meters.cpp
void expect(Hearing& hearing, const input::Meter& change);
void score_kill(Hearing& hearing, const input::Killed& kill, Rank rank);
void score_stage(World& world);
void drift_meters(World& world, Millis until);
void restart_meter(World& world, MeterId meter);
void judge(Hearing& hearing, const event::MeterChanged& changed);
void close_meters(Hearing& hearing);

// adaptation.cpp. Each concedes if the thing would be otherwise, had the meters not been fed.
void weigh_income(Hearing& hearing);
void weigh_phase(Hearing& hearing);
void weigh_cadence(Hearing& hearing, Range<Millis> drawn);
void weigh_offers(Hearing& hearing);
void weigh_cue(Hearing& hearing, const Cue& cue);
void weigh_skill(Hearing& hearing);

// cues.cpp
void arm_cues(World& world);
void owe_again(World& world, const Unborn& member, CancelReason reason);
void judge(Hearing& hearing, const event::CueFired& fired);
void judge(Hearing& hearing, const event::Cued& cued);
void judge_sleep(Hearing& hearing, const Body& body);
void close_cues(Hearing& hearing);

// purchase.cpp
std::string choice_name(const World& world, Choice choice);
void judge(Hearing& hearing, const event::Purchased& purchased);
void judge(Hearing& hearing, const event::Skipped& skipped);

// procedural.cpp. The lead is on offer and fits.
void judge_procedural(Hearing& hearing, Members members);
void judge_stranded(Hearing& hearing, KindId lead, SkipReason reason);

// arrival.cpp
void expect(Hearing& hearing, const input::Placed& placed);
void expect(Hearing& hearing, const input::PlacementFailed& failed);
void judge(Hearing& hearing, const event::PlacementRequested& requested);
void judge(Hearing& hearing, const event::PlacementRefused& refused);
/// Gives the squad that the member is born into.
std::shared_ptr<Squad> judge_arrival(Hearing& hearing, const event::Born& born);
void close_arrival(Hearing& hearing);

// reports.cpp
void expect(Hearing& hearing, const input::Observe& observe);
void judge(Hearing& hearing, const event::Report& report);
void lose_sight_of(World& world, PlayerId player);
void close_reports(Hearing& hearing);

// ties.cpp
void judge(Hearing& hearing, const event::Assigned& assigned);
void judge(Hearing& hearing, const event::Joined& joined);
void judge(Hearing& hearing, const event::Left& left);

// support.cpp
bool can_support(const World& world, const Body& supporter, const Body& ally);
void judge(Hearing& hearing, const event::SupportStarted& started);
void judge(Hearing& hearing, const event::SupportEnded& ended);

// intents.cpp
void judge(Hearing& hearing, const event::Intends& intends);
void judge(Hearing& hearing, const event::SquadChanged& changed);
void close_intents(Hearing& hearing);

// attacks.cpp
void expect(Hearing& hearing, const input::Attack& attack);
void judge(Hearing& hearing, const event::AttackAllowed& allowed);
void judge(Hearing& hearing, const event::AttackDenied& denied);
void close_attack(Hearing& hearing);

} // namespace muster::properties
