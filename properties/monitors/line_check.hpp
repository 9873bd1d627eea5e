// Checks one line of a trace. `expect` notes what the input calls for, `judge` checks an event and records it in the
// world, and `finish_...` looks for what should have happened and did not.
#pragma once

#include "content/text.hpp"
#include "monitors.hpp"
#include "restated_rules.hpp"

#include <fmt/format.h>

namespace muster::properties {

struct DueBirth {
  KindId kind{};
  Position pos;
};

struct SummonAsked {
  EnemyId id{};
  TemplateId premade{};
  std::optional<SummonDenial> denial;
};

/// What the input calls for. Each item is cleared by the event that satisfies it.
struct Expected {
  bool time_passes = false;
  std::optional<CancelReason> cancel_all;
  std::optional<RemovalReason> remove_all;
  std::optional<EnemyId> death;
  std::optional<EnemyId> retirement;
  bool profile_start = false;
  std::optional<ProfileId> profile;
  std::vector<event::DirectorStarted> starts;
  std::vector<DirectorId> stops;

  /// The births of a boss or of descendants, in reverse order.
  std::vector<DueBirth> births;
  std::shared_ptr<Squad> squad;
  bool in_family = false;
  Credits pressure; ///< of each descendant

  std::optional<input::Placed> answer;
  std::optional<RefusalReason> refusal;
  std::optional<input::Attack> attack;
  std::optional<SummonAsked> summon;

  std::vector<DirectorId> served;        ///< the directors whose opportunities in this line have been judged
  bool purchased = false;                ///< one of them bought something
  std::vector<CueId> released;           ///< the cues that have released members since the last of those opportunities
  std::shared_ptr<Squad> sleeping_squad; ///< of the last enemy that went to sleep in this line
};

struct SharedSighting {
  std::shared_ptr<Squad> squad;
  KnownSighting seen;
};

struct LineCheck {
  const Pack& pack;
  World& world;
  Coverage& coverage;
  Conceded& conceded;
  const engine::Line& line;
  Expected expected;
  std::vector<SharedSighting> shared; ///< the sightings that this line's reports carried
  std::vector<Breach> breaches;
};

template <class Action> bool input_is(const LineCheck& check) {
  return std::holds_alternative<Action>(check.line.in.action);
}

/// The line's rolls for one director, which may be none.
inline const Rolls& rolls_for(const LineCheck& check, DirectorId id) {
  static const Rolls none;
  const std::optional<Rolls>& rolls = check.line.in.rolls;
  if (!rolls) return none;
  if (id == lead_director) return *rolls;
  const auto own = std::ranges::find(rolls->others, id, &Rolls::director);
  return own == rolls->others.end() ? none : *own;
}

/// Only the first breach of each guarantee in a line is kept.
template <class... Args>
void breach(LineCheck& check, Guarantee guarantee, fmt::format_string<Args...> format, Args&&... args) {
  if (std::ranges::count(check.breaches, guarantee, &Breach::guarantee) > 0) return;
  check.breaches.push_back({guarantee, fmt::format(format, std::forward<Args>(args)...)});
}

inline bool is_conceded(const LineCheck& check, Guarantee guarantee) {
  return check.conceded.ever[index_of(guarantee)];
}

/// Notes that the line follows the pack but does not keep the guarantee, so the pack gives the guarantee up.
template <class... Args>
void concede(LineCheck& check, Guarantee guarantee, fmt::format_string<Args...> format, Args&&... args) {
  if (is_conceded(check, guarantee)) return;
  check.conceded.ever[index_of(guarantee)] = true;
  check.conceded.in_this_line.push_back({guarantee, fmt::format(format, std::forward<Args>(args)...)});
}

inline void reached(LineCheck& check, Situation situation, bool really = true) {
  if (really) ++check.coverage[situation];
}

/// Whatever goes wrong at boss entry or a boss phase breaks `boss-no-burst`, and at a death `no-kill-refund`.
/// Elsewhere it is `otherwise`.
inline Guarantee blame(const LineCheck& check, Guarantee otherwise) {
  if (input_is<input::BossEntered>(check) || input_is<input::BossPhase>(check)) return Guarantee::boss_no_burst;
  if (input_is<input::Killed>(check) || input_is<input::Retired>(check)) return Guarantee::no_kill_refund;
  return otherwise;
}

/// Whether the present is within the leeway of a deadline, so that the game may be on either side of it.
inline bool at_edge(const World& world, Millis deadline) { return is_close(world.leeway, world.now, deadline); }

/// Whether `test` has another result a little earlier or later, within the leeway.
bool turns_about_now(World& world, auto test) {
  if (world.leeway.time == Millis{0}) return false;
  const Millis now = world.now;
  world.now = std::max(now - world.leeway.time, Millis{0});
  const auto earlier = test();
  world.now = now + world.leeway.time;
  const auto later = test();
  world.now = now;
  return earlier != later || earlier != test();
}

/// How far the director's bank may be from the monitors' count.
inline Credits bank_leeway(const World& world, const Director& director) {
  if (world.leeway.time == Millis{0} || !director.profile) return {};
  return {present_rate(world, director, world.meters.actual) * world.leeway.time.value};
}

template <class Wanted> bool line_has(const LineCheck& check, auto test) {
  return std::ranges::any_of(check.line.out, [&](const Event& event) {
    const auto* found = std::get_if<Wanted>(&event);
    return found != nullptr && test(*found);
  });
}

inline std::string in_seconds(Millis time) { return content::format_seconds(time) + " s"; }
inline std::string in_credits(Credits credits) { return content::format_credits(credits) + " credits"; }

/// For a message: " of director 2", or nothing for the lead.
inline std::string of_director(DirectorId id) {
  return id == lead_director ? "" : fmt::format(" of director {}", number_of(id));
}

// stale_inputs.cpp. Returns whether the input takes effect: false if it was ignored, or should have been.
bool judge_ignoring(LineCheck& check);

// population.cpp
void expect(LineCheck& check, const input::StartStage& start);
void expect(LineCheck& check, const input::BossEntered& entry);
void expect(LineCheck& check, const input::BossPhase& change);
void expect(LineCheck& check, const input::Killed& kill);
void expect(LineCheck& check, const input::Retired& retirement);
void expect(LineCheck& check, const input::Reset& reset);
void judge(LineCheck& check, const event::Born& born);
void judge(LineCheck& check, const event::Died& died);
void judge(LineCheck& check, const event::Removed& removed);
void queue_group(LineCheck& check, const std::vector<event::Member>& members, const std::shared_ptr<Squad>& squad);
void finish_population(LineCheck& check);

// bank.cpp
void earn(LineCheck& check, Director& director, Millis until);
void judge(LineCheck& check, const event::Cancelled& cancelled);
void judge_overdue(LineCheck& check);
void finish_bank(LineCheck& check);

// directors.cpp
/// The lead is to start that profile, and its side directors are to change with it.
void expect_profile(LineCheck& check, std::optional<ProfileId> profile, CancelReason reason);
/// Every director but the lead is to stop.
void expect_all_to_stop(LineCheck& check);
/// After time has passed and the lead's successor, if one is due, is expected.
void expect_encounters(LineCheck& check);
void judge(LineCheck& check, const event::ProfileStarted& started);
void judge(LineCheck& check, const event::DirectorStarted& started);
void judge(LineCheck& check, const event::DirectorStopped& stopped);
void finish_directors(LineCheck& check);

// schedule.cpp
void expect(LineCheck& check, const input::Party& party);
void expect(LineCheck& check, const input::Advance& advance);
/// Begins the wait for the director's next opportunity, which lasts a cadence.
void begin_interval(LineCheck& check, Director& director);
/// Replaces that wait with the profile's `after_purchase`.
void wait_after_purchase(LineCheck& check, Director& director);
/// Returns null if no such director has a profile, so that there is nothing to judge the purchase by.
Director* judge_opportunity(LineCheck& check, DirectorId id, ProfileId profile);
void finish_schedule(LineCheck& check);

// meters.cpp
void expect(LineCheck& check, const input::Meter& change);
void score_kill(LineCheck& check, const input::Killed& kill, Rank rank);
void score_stage(World& world);
void drift_meters(LineCheck& check, Millis until);
void restart_meter(const Pack& pack, Meters& meters, MeterId meter);
void judge(LineCheck& check, const event::MeterChanged& changed);
void finish_meters(LineCheck& check);

// adaptation.cpp. Each gives up a guarantee if its subject would be different without feedback.
void concede_income(LineCheck& check, const Director& director);
void concede_phase(LineCheck& check);
void concede_cadence(LineCheck& check, const Director& director, Range<Millis> drawn);
void concede_wait_after_purchase(LineCheck& check, const Director& director, Members bought);
void concede_offers(LineCheck& check, const Director& director);
void concede_promotion(LineCheck& check, const Director& director, Choice choice);
void concede_cue(LineCheck& check, const Cue& cue);
void concede_encounter(LineCheck& check, const Encounter& encounter, const Meters& meters);
void concede_summon(LineCheck& check, const Template& group);
void concede_skill(LineCheck& check);

// cues.cpp
void reset_cues(World& world);
void owe_again(World& world, const PendingMember& member, CancelReason reason);
void judge(LineCheck& check, const event::CueFired& fired);
void judge(LineCheck& check, const event::Cued& cued);
void judge_sleep(LineCheck& check, const LivingEnemy& enemy);
/// At an opportunity. Returns whether a cue still waits for slots, so that nothing may be bought.
bool judge_waiting_cues(LineCheck& check);
void finish_cues(LineCheck& check);

// areas.cpp
/// The slots of the largest group that some area can take.
Int most_for_one_area(const World& world, const Director& director);
void judge_area(LineCheck& check, const Director& director, AreaId area, Int slots);
/// The reachable player with the least pressure, in that area if one is given. Absent unless recipients are kept.
std::optional<PlayerId> recipient_for(const World& world, std::optional<AreaId> area);
void renew_recipients(World& world, const std::vector<Player>& party_before);

// choice.cpp
std::string choice_name(const World& world, const Director& director, Choice choice);
/// Records the choice as saved. Returns whether it is on offer and rightly promoted, so that its group can be judged.
bool judge_choice(LineCheck& check, Director& director, Choice choice);
/// For an opportunity that drew nothing.
void judge_no_draw(LineCheck& check, const Director& director, SkipReason reason);
/// For a choice that `judge_choice` has passed. Returns whether it was dropped as too cheap.
bool judge_cheapness(LineCheck& check, Director& director, Choice choice, bool dropped);

// rations.cpp
void take_ration(World& world, RationId id);
/// The choice must be on offer.
void take_rations(World& world, const Director& director, Choice choice, Members members);

// summons.cpp
void expect(LineCheck& check, const input::Summon& summon);
void judge(LineCheck& check, const event::Summoned& summoned);
void judge(LineCheck& check, const event::SummonDenied& denied);
void finish_summon(LineCheck& check);

// purchase.cpp
void judge(LineCheck& check, const event::Purchased& purchased);
void judge(LineCheck& check, const event::Skipped& skipped);

// procedural.cpp. The caller has checked that the lead is on offer and fits.
void judge_procedural(LineCheck& check, const Director& director, Members members);
void judge_stranded(LineCheck& check, const Director& director, KindId lead, SkipReason reason);

// arrival.cpp
void expect(LineCheck& check, const input::Placed& placed);
void expect(LineCheck& check, const input::PlacementFailed& failed);
void judge(LineCheck& check, const event::PlacementRequested& requested);
void judge(LineCheck& check, const event::PlacementRefused& refused);
/// Returns the squad that the member is born into.
std::shared_ptr<Squad> judge_arrival(LineCheck& check, const event::Born& born);
void finish_arrival(LineCheck& check);

// reports.cpp
void expect(LineCheck& check, const input::Observe& observe);
void judge(LineCheck& check, const event::Report& report);
void lose_sight_of(World& world, PlayerId player);
void finish_reports(LineCheck& check);

// ties.cpp
void judge(LineCheck& check, const event::Assigned& assigned);
void judge(LineCheck& check, const event::Joined& joined);
void judge(LineCheck& check, const event::Left& left);

// support.cpp
bool can_support(const World& world, const LivingEnemy& supporter, const LivingEnemy& ally);
void judge(LineCheck& check, const event::SupportStarted& started);
void judge(LineCheck& check, const event::SupportEnded& ended);

// intents.cpp
void judge(LineCheck& check, const event::Intends& intends);
void judge(LineCheck& check, const event::SquadChanged& changed);
void finish_intents(LineCheck& check);

// attacks.cpp
void expect(LineCheck& check, const input::Attack& attack);
void judge(LineCheck& check, const event::AttackAllowed& allowed);
void judge(LineCheck& check, const event::AttackDenied& denied);
void finish_attack(LineCheck& check);

} // namespace muster::properties
