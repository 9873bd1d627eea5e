// The additions from ADD-7 on: their monitors can fail, their twins agree or differ as promised, and `check` says what
// each gives up.
#include "properties/hosts/generated.hpp"
#include "properties/twins.hpp"
#include "results.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <functional>

namespace muster::properties::directing {
namespace {

using engine::Line;
using ::testing::Contains;
using testing::Ids;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAreArray;

/// It uses every addition. Its waits are fixed, so that the monitors know each to the millisecond.
constexpr std::string_view every_rule = R"({
  "format": 2, "name": "every_rule", "difficulties": ["normal", "hard"],
  "population": {"hard_cap": 12, "boss_slots": 1, "max_alive": {"imp": 4}},
  "enemies": {"grunt": {"cost": 2}, "ogre": {"cost": 9}, "imp": {}, "witch": {"cost": 5, "summons": ["imps"]},
              "veteran": {"variant_of": "grunt", "tier": "veteran", "cost": 6},
              "champion": {"variant_of": "grunt", "tier": "champion", "cost": 12},
              "queen": {"tier": "boss", "summons": ["imps"]}},
  "templates": {"imps": {"members": {"imp": 3}, "cooldown_s": 4, "when": {"stage_until_s": 500}}},
  "profiles": {
    "lead": {"income_per_s": 1, "ceiling": 30, "cadence_s": 4, "limit": 8, "rest_s": 6, "alongside": ["side"],
             "pool": ["grunt", {"enemy": "witch", "max_times": 2}, {"enemy": "ogre", "when": {"stage_from_s": 20}}],
             "by_players": [{}, {"cadence_s": 3, "group_size": 2}], "by_difficulty": {"hard": {"limit": 10}},
             "scale": {"coefficient": {"gain": [0.5], "every_s": 10, "steps": 8}}, "next": [{"profile": "spender", "after_s": 60}]},
    "side": {"income_per_s": 1, "ceiling": 9, "cadence_s": 5, "pool": [{"enemy": "grunt", "cooldown_s": 12}]},
    "spender": {"income_per_s": 3, "ceiling": 40, "cadence_s": 5, "after_purchase_s": 1, "repeat": 3, "too_cheap": 3,
                "promote": ["veteran", "champion"], "pool": ["grunt", "ogre"]},
    "ambush": {"income_per_s": 0, "ceiling": 20, "start_credits": 20, "cadence_s": 2, "pool": ["grunt"]},
    "fight": {"income_per_s": 1, "ceiling": 9, "cadence_s": 3, "pool": ["grunt"], "alongside": ["side"]},
    "rage": {"extends": "fight", "start_credits": 9, "cadence_s": 1}},
  "stages": [
    {"name": "road", "profile": "lead", "encounters": [{"profile": "ambush", "at_s": 10, "for_s": 5}, {"profile": "ambush", "at_s": 55}]},
    {"name": "lair", "profile": "spender", "encounters": [{"profile": "ambush", "at_s": 3}],
     "boss": {"enemy": "queen", "profile": "fight", "slots": 3, "entry_burst": {"window_s": 5, "max_births": 2},
              "phases": [{"name": "hurt", "profile": "rage"}, {"name": "dying", "profile": "rage"}]}}]})";

/// `every_rule`, with the first `from` replaced.
Pack variant(std::string_view from, std::string_view to) {
  std::string text(every_rule);
  return testing::pack_from(text.replace(text.find(from), from.size(), to));
}

const Pack& true_pack() {
  static const Pack pack = testing::pack_from(std::string(every_rule));
  return pack;
}

/// Alters a line. Returns false if the line has nothing to alter.
using Doctor = std::function<bool(Line&)>;

/// The guarantees that the first breach breaks, when the rules play `played` and the monitors expect the true pack.
Ids first_breach_in(const Pack& played, const Doctor& doctor) {
  for (Int host = 0; host < 300; ++host) {
    const engine::Script script = script_of(play_host(true_pack(), {1, host}).recording());
    Monitors monitors(true_pack(), script.difficulty);
    for (Line& line : engine::play(played, script)) {
      const bool doctored = doctor && doctor(line);
      Ids broken;
      for (const Breach& breach : monitors.watch(line)) broken.emplace_back(promise_of(breach.guarantee).id);
      if (doctor && !doctored && !broken.empty()) return {"a true line is faulted"};
      if (doctored || !broken.empty()) return broken;
    }
  }
  return {};
}

TEST(Directing, ThePackOfEveryRuleBreaksNothingAndReachesEverySituation) {
  const Results results = test_pack(true_pack(), {.runs = 200});
  EXPECT_THAT(testing::broken(results), IsEmpty());
  Ids reached;
  for (const Tested& tested : results.guarantees) {
    EXPECT_EQ(tested.witness.has_value(), !tested.concessions.empty()) << promise_of(tested.guarantee).id;
    for (const Reached& one : tested.situations) {
      if (one.times > 0) reached.push_back(one.situation);
    }
  }
  for (const SituationRow& row : situations) {
    if (row.needs) {
      EXPECT_THAT(reached, Contains(row.text));
    }
  }
}

// Rules that play a slightly different pack are rules with a fault in just that field.
TEST(Directing, AFieldThatIsMisreadBreaksAGuarantee) {
  const std::vector<std::pair<std::string, std::string>> misreadings{
      {R"("alongside": ["side"])", R"("alongside": [])"},
      {R"("ceiling": 9, "cadence_s": 5)", R"("ceiling": 9, "cadence_s": 5.001)"},
      {R"("at_s": 10)", R"("at_s": 10.001)"},
      {R"("for_s": 5)", R"("for_s": 4.999)"},
      {R"("window_s": 5)", R"("window_s": 4.999)"},
      {R"("slots": 3)", R"("slots": 1)"},
      {R"("rest_s": 6)", R"("rest_s": 5.999)"},
      {R"("rest_s": 6)", R"("rest_s": 6.001)"},
      {R"("cadence_s": 3, "group_size": 2)", R"("cadence_s": 3)"},
      {R"("cadence_s": 3, "group_size": 2)", R"("group_size": 2)"},
      {R"({"limit": 10})", "{}"},
      {R"("cooldown_s": 12)", R"("cooldown_s": 11.999)"},
      {R"("cooldown_s": 12)", R"("cooldown_s": 12.001)"},
      {R"("cooldown_s": 4)", R"("cooldown_s": 3.999)"},
      {R"("cooldown_s": 4)", R"("cooldown_s": 4.001)"},
      {R"("max_times": 2)", R"("max_times": 1)"},
      {R"("max_times": 2)", R"("max_times": 3)"},
      {R"("max_alive": {"imp": 4})", R"("max_alive": {"imp": 6})"},
      {R"("stage_from_s": 20)", R"("from_s": 20)"},
      {R"("stage_until_s": 500)", R"("until_s": 500)"},
      {R"(["veteran", "champion"])", R"(["veteran"])"},
      {R"("too_cheap": 3)", R"("too_cheap": 2)"},
      {R"("too_cheap": 3)", R"("too_cheap": 4)"},
      {R"("repeat": 3)", R"("repeat": 2)"},
      {R"("repeat": 3)", R"("repeat": 4)"},
      {R"("after_purchase_s": 1)", R"("after_purchase_s": 0.999)"},
      {R"("every_s": 10)", R"("every_s": 10.001)"},
      {R"("steps": 8)", R"("steps": 2)"},
  };
  for (const auto& [from, to] : misreadings) EXPECT_FALSE(first_breach_in(variant(from, to), {}).empty()) << to;
}

template <class Wanted> Doctor changing(std::function<bool(Wanted&, Line&)> change) {
  return [change](Line& line) {
    return std::ranges::any_of(line.out, [&](Event& event) {
      return std::holds_alternative<Wanted>(event) && change(std::get<Wanted>(event), line);
    });
  };
}

template <class Cause, class Wanted> Doctor losing() {
  return [](Line& line) {
    return std::holds_alternative<Cause>(line.in.action) &&
           std::erase_if(line.out, [](const Event& event) { return std::holds_alternative<Wanted>(event); }) > 0;
  };
}

template <class Cause> Doctor enriching_a_side_director() {
  return [](Line& line) {
    if (!std::holds_alternative<Cause>(line.in.action) || was_ignored(line) || line.totals.banks.empty()) return false;
    line.totals.banks.back().bank += one_credit * 100;
    return true;
  };
}

Doctor granting_a_summon(SummonDenial reason) {
  return changing<event::SummonDenied>([reason](event::SummonDenied denied, Line& line) {
    if (denied.reason != reason) return false;
    event::Summoned summoned{denied.id, denied.premade, GroupId{9000}, AreaId{1}};
    for (const Int id : {9001, 9002, 9003}) summoned.members.push_back({EnemyId{id}, *true_pack().kinds.find("imp")});
    line.out = {summoned};
    line.totals.pending += 3;
    return true;
  });
}

Doctor accepting(IgnoreReason reason) {
  return changing<event::Ignored>([reason](event::Ignored ignored, Line& line) {
    if (ignored.reason == reason) line.out.clear();
    return ignored.reason == reason;
  });
}

Doctor refunding(CancelReason reason, Credits refund) {
  return changing<event::Cancelled>([=](event::Cancelled& one, Line& /*line*/) {
    return one.reason == reason && std::exchange(one.refund, refund) != refund;
  });
}

TEST(Directing, ARollThatIsSureToBeLegalMayNotBeIgnored) {
  const auto faults_for = [](Int choice) {
    const Input advance{input::Advance{Millis{9000}}, Rolls{.mode = Mode::single, .choice = choice}};
    const Player player{PlayerId{1}, LifeId{1}, true, {}, AreaId{1}};
    std::vector<Line> lines =
        engine::play(true_pack(), {.inputs = {{input::Party{{player}}}, {input::StartStage{"road", 1}}}});
    Monitors monitors(true_pack(), DifficultyId{});
    for (const Line& line : lines) monitors.watch(line);
    return monitors.watch({advance, {event::Ignored{IgnoreReason::illegal_roll}}, lines.back().totals}).size();
  };
  EXPECT_EQ(faults_for(1), 1U); // the witch has a ration left
  EXPECT_EQ(faults_for(2), 0U); // the ogre is not on offer yet
}

struct Doctoring {
  std::string name;
  std::string breaks;
  Doctor doctor;
};

std::vector<Doctoring> doctorings() {
  const Doctor start_again = changing<event::DirectorStopped>([](event::DirectorStopped stopped, Line& line) {
    if (!encounter_of(stopped.director) || !std::holds_alternative<input::Advance>(line.in.action)) return false;
    line.out.emplace_back(event::DirectorStarted{stopped.director, stopped.profile});
    return true;
  });
  const Doctor early_side = [](Line& line) {
    const auto* started = find_event<event::DirectorStarted>(line);
    if (started == nullptr || !std::holds_alternative<input::StartStage>(line.in.action)) return false;
    line.out.emplace_back(event::Skipped{SkipReason::no_area, started->profile, {}, started->director});
    return true;
  };
  const Doctor out_of_order = [](Line& line) {
    const auto is_skip = [](const Event& event) { return std::holds_alternative<event::Skipped>(event); };
    const auto first = std::ranges::adjacent_find(line.out, std::logical_and{}, is_skip);
    if (first != line.out.end()) std::iter_swap(first, first + 1);
    return first != line.out.end();
  };
  const auto summoned_birth = [](void (*change)(event::Born&, Line&)) {
    return changing<event::Born>([change](event::Born& born, Line& line) {
      const bool is_summoned = born.source == BirthSource::summon;
      if (is_summoned) change(born, line);
      return is_summoned;
    });
  };
  return {
      {"a_side_director_that_runs_on", "no-adaptation", losing<input::StartStage, event::DirectorStopped>()},
      {"a_director_that_outlives_boss_entry", "boss-no-burst", losing<input::BossEntered, event::DirectorStopped>()},
      {"an_encounter_that_never_starts", "no-adaptation", losing<input::Advance, event::DirectorStarted>()},
      {"an_encounter_that_starts_twice", "no-adaptation", start_again},
      {"a_phase_that_starts_nothing", "boss-no-burst", losing<input::BossPhase, event::ProfileStarted>()},
      {"a_phase_that_keeps_the_queue", "boss-no-burst", losing<input::BossPhase, event::Cancelled>()},
      {"a_phase_that_goes_back", "stale-inputs", accepting(IgnoreReason::stale_phase)},
      {"an_unknown_phase", "stale-inputs", accepting(IgnoreReason::unknown_phase)},
      {"an_unknown_summon", "stale-inputs", accepting(IgnoreReason::unknown_template)},
      {"an_early_side_director", "no-catch-up", early_side},
      {"directors_out_of_order", "progress", out_of_order},
      {"an_overflowing_side_bank", "bank-ceiling", enriching_a_side_director<input::Advance>()},
      {"a_side_refund_for_a_kill", "no-kill-refund", enriching_a_side_director<input::Killed>()},
      {"a_bank_without_a_director", "bank-ceiling",
       [](Line& line) { return !line.totals.banks.emplace_back().bank.value; }},
      {"a_refund_at_an_encounters_end", "no-kill-refund", refunding(CancelReason::encounter_end, one_credit * 2)},
      {"no_refund_for_an_encounter_that_goes_on", "no-kill-refund", refunding(CancelReason::phase_change, Credits{})},
      {"a_summon_in_the_window", "boss-no-burst", granting_a_summon(SummonDenial::entry_window)},
      {"a_summon_past_the_limit", "hard-cap", granting_a_summon(SummonDenial::no_room)},
      {"a_summon_that_is_not_listed", "hard-cap", granting_a_summon(SummonDenial::not_listed)},
      {"an_unanswered_summon", "progress", losing<input::Summon, event::SummonDenied>()},
      {"a_wrong_denial", "progress", changing<event::SummonDenied>([](auto& one, Line& /*line*/) {
         return std::exchange(one.reason, SummonDenial::no_room) != SummonDenial::no_room;
       })},
      {"part_of_a_summon", "hard-cap", changing<event::Summoned>([](auto& one, Line& line) {
         one.members.pop_back();
         return --line.totals.pending >= 0;
       })},
      {"a_summon_that_is_paid_for", "bank-ceiling", changing<event::Summoned>([](auto& /*one*/, Line& line) {
         line.totals.bank -= Credits{1};
         return true;
       })},
      {"a_summon_without_a_window", "reaction-window",
       summoned_birth([](event::Born& born, Line& line) { born.ready_at = line.totals.t; })},
      {"a_summon_off_the_ring", "safe-placement", summoned_birth([](event::Born& born, Line& line) {
         born.pos.y = std::get<input::Placed>(line.in.action).pos.y = 900'000;
       })},
      {"a_lost_promotion", "progress", changing<event::Purchased>([](auto& one, Line& /*line*/) {
         return std::exchange(one.choice.promotion, {}).has_value();
       })},
  };
}

class Doctored : public ::testing::TestWithParam<Doctoring> {};

TEST_P(Doctored, LineBreaksItsGuarantee) {
  EXPECT_THAT(first_breach_in(true_pack(), GetParam().doctor), Contains(GetParam().breaks));
}

INSTANTIATE_TEST_SUITE_P(Directing, Doctored, ::testing::ValuesIn(doctorings()),
                         [](const auto& test) { return test.param.name; });

TEST(Directing, TheBirthsOfAllTheFightsDirectorsShareOneBudget) {
  // The lead and its side director buy one each in the window.
  EXPECT_EQ(testing::broken(test_pack(variant(R"("max_births": 2)", R"("max_births": 1)"), {})), Ids{"boss-no-burst"});
}

TEST(Directing, ALogMayLeaveOutTheOtherBanks) {
  const Doctor forget = [](Line& line) {
    line.totals.banks.clear();
    return false;
  };
  EXPECT_THAT(first_breach_in(true_pack(), forget), IsEmpty());
}

/// A pack whose one stage runs profile `p`. Profile `spare` runs only if these fields bring it in.
struct Use {
  std::string profile; ///< more fields for `p`
  Ids given_up{};      ///< each is a guarantee and the field that gives it up
  std::string stage = R"("cues": [])";
  std::string spare = R"("limit": 9)"; ///< more fields for `spare`
};

Pack pack_of(const Use& use) {
  return testing::pack_from(fmt::format(
      R"({{"format": 2, "name": "p", "population": {{"hard_cap": 9, "boss_slots": 1}}, "difficulties": ["normal", "hard"],
           "enemies": {{"e": {{"cost": 1}}, "dear": {{"cost": 4, "variant_of": "e", "tier": "gold"}}, "king": {{}},
                        "caller": {{"cost": 1, "summons": ["t"]}}}},
           "templates": {{"t": {{"members": {{"e": 1}}, "when": {{"meters": {{"fed": {{"at_least": 5}}}}}}}}}},
           "meters": {{"fed": {{"max": 10, "kills": {{"points": 1}}}}}}, "anchors": {{"a": {{"pos_m": [0, 0, 0], "radius_m": 1}}}},
           "profiles": {{"base": {{"income_per_s": 1, "ceiling": 9, "cadence_s": 2, "pool": ["e"], "templates": []}},
                         "p": {{"extends": "base", {}}}, "spare": {{"extends": "base", {}}}}},
           "stages": [{{"name": "s", "profile": "p", {}}}]}})",
      use.profile, use.spare, use.stage));
}

TEST(Directing, EachRuleGivesUpWhatItShouldAndARunShowsIt) {
  const std::string plain = R"("limit": 9)";
  const std::string no_cues = R"("cues": [])";
  const std::string when = R"("when": {"meters": {"fed": {"at_least": 5}}})";
  const std::string side = R"("alongside": ["spare"])";
  const std::string anchor = R"("anchor": "a")";
  const Ids off_the_ring{"safe-placement profiles.spare.anchor"};
  const auto both = [](const std::string& field) { return Ids{"no-adaptation " + field, "earned-space " + field}; };
  const std::vector<Use> uses{
      {R"("rest_s": 5, "repeat": 3, "promote": ["gold"], "pool": [{"enemy": "e", "cooldown_s": 3, "max_times": 9}])"},
      {side + R"(, "by_players": [{}, {"cadence_s": 1}], "by_difficulty": {"hard": {"limit": 3}})"},
      {R"("after_purchase_s": 1)", both("profiles.p.after_purchase_s")},
      {R"("after_purchase_s": 2)"},
      {R"("after_purchase_s": [1, 3], "cadence_s": [1, 3])", both("profiles.p.after_purchase_s")},
      {R"("after_purchase_s": 2, "by_players": [{}, {"cadence_s": 5}])", both("profiles.p.after_purchase_s")},
      {R"("after_purchase_s": 1, "income_per_s": 0)"},
      {side, both("profiles.spare.after_purchase_s"), no_cues, R"("after_purchase_s": 7)"},
      {R"("too_cheap": 8, "pool": ["e", "dear"])", {"progress profiles.p.too_cheap"}},
      {R"("too_cheap": 9, "pool": ["e", "dear"])"},
      {R"("too_cheap": 2)"},
      {plain, {}, no_cues, anchor},
      {side, off_the_ring, no_cues, anchor},
      {plain, off_the_ring, R"("encounters": [{"profile": "spare"}])", anchor},
      {plain, off_the_ring,
       R"("boss": {"enemy": "king", "profile": "base", "entry_burst": {"max_births": 9}, "phases": [{"name": "x", "profile": "spare"}]})",
       anchor},
      {plain, {}, R"("encounters": [{"profile": "spare", "anchor": "a"}])"},
      {plain, both("stages.0.encounters.0.when.meters.fed"), R"("encounters": [{"profile": "spare", )" + when + "}]"},
      {side, both("profiles.spare.cadence_scale.fed"), no_cues, R"("cadence_scale": {"fed": [[5, 2]]})"},
      {side, {"no-adaptation profiles.spare.scale.meters.fed"}, no_cues, R"("scale": {"meters": {"fed": [[5, 2]]}})"},
      {side, {}, no_cues, R"("next": [{"profile": "base", )" + when + "}]"},
      {R"("promote": [{"tier": "gold", )" + when + "}]", {"no-adaptation profiles.p.promote.0.when.meters.fed"}},
      {R"("pool": ["caller"])", {"no-adaptation templates.t.when.meters.fed"}},
  };
  for (const Use& use : uses) {
    SCOPED_TRACE(use.profile + "\n" + use.stage + "\n" + use.spare);
    const Pack pack = pack_of(use);
    const Results results = test_pack(pack, {.runs = 56});
    EXPECT_THAT(testing::broken(results), IsEmpty());
    Ids given_up;
    for (const Tested& tested : results.guarantees) {
      for (const Concession& one : tested.concessions) {
        given_up.push_back(fmt::format("{} {}", promise_of(one.guarantee).id, fmt::join(one.field, ".")));
        EXPECT_TRUE(tested.witness && first_breach(pack, tested.witness->script, tested.guarantee)) << given_up.back();
      }
    }
    EXPECT_THAT(given_up, UnorderedElementsAreArray(use.given_up));
  }
}

/// How many of the first hosts show a difference between a run and its twin without kills, and what they reach.
std::pair<Int, Coverage> twins_without_kills(const Pack& pack) {
  std::pair<Int, Coverage> found;
  for (Int host = 0; host < 70; ++host) {
    const MonitoredRun run = play_host(pack, {1, host});
    found.first += compare_without_kills(pack, run.recording()).failure ? 1 : 0;
    for (const SituationRow& row : situations) found.second[row.situation] += run.coverage()[row.situation];
  }
  return found;
}

TEST(Directing, ARestKeepsEarnedSpaceAndAWaitAfterAPurchaseDoesNot) {
  const auto [differences, coverage] =
      twins_without_kills(pack_of({R"("rest_s": 5, "cadence_s": [1, 3], "alongside": ["spare"])"}));
  EXPECT_EQ(differences, 0);
  EXPECT_GT(coverage[Situation::rest], 50);
  EXPECT_GT(twins_without_kills(pack_of({R"("after_purchase_s": 1)"})).first, 0);
}

TEST(Directing, ASideDirectorMovesNoOpportunityOfTheLead) {
  const Pack alone = pack_of({R"("cadence_s": [1, 4])"});
  const Pack joined = pack_of({R"("cadence_s": [1, 4], "alongside": ["spare"])"});
  const auto times_in = [](const MonitoredRun& run, const Pack& pack) {
    std::vector<Int> times;
    MonitoredRun again(pack, run.recording().seed, run.recording().difficulty);
    for (RecordedInput recorded : run.recording().inputs) {
      recorded.input.rolls.reset();
      const Line* line = recorded.ignored ? nullptr : again.replay(recorded);
      if (line == nullptr) continue;
      const auto* bought = find_event<event::Purchased>(*line);
      const auto* skipped = find_event<event::Skipped>(*line);
      if ((bought != nullptr && bought->director == lead_director) ||
          (skipped != nullptr && skipped->director == lead_director))
        times.push_back(line->totals.t.value);
    }
    return times;
  };
  std::size_t compared = 0;
  for (Int host = 0; host < 28; ++host) {
    const MonitoredRun run = play_host(joined, {1, host});
    const std::vector<Int> times = times_in(run, joined);
    EXPECT_EQ(times, times_in(run, alone));
    compared += times.size();
  }
  EXPECT_GT(compared, 500U);
}

// A twin that stopped at once would agree too.
TEST(Directing, TheTwinsThatMoveTimeRunOnPacedPacks) {
  for (const char* path :
       {"content/packs/timed_phases.json", "content/packs/stress_director.json", "content/packs/horde.json"}) {
    const Pack pack = testing::pack_at(path);
    Int extra_slices = 0;
    for (Int host = 0; host < 28; ++host) {
      const MonitoredRun run = play_host(pack, {1, host});
      const PropertyResult sliced = compare_in_slices(pack, run.recording());
      EXPECT_FALSE(sliced.failure) << path;
      extra_slices += sliced.steps - compare_with_party_unharmed(pack, run.recording()).steps;
    }
    EXPECT_GT(extra_slices, 500) << path;
  }
  Int compared_to_the_end = 0;
  for (Int host = 0; host < 70; ++host) {
    const Pack pack = variant(R"("cooldown_s": 12)", R"("weight": 1)");
    const MonitoredRun run = play_host(pack, {1, host});
    const PropertyResult result = compare_with_another_past(pack, run.recording());
    EXPECT_FALSE(result.failure);
    compared_to_the_end += result.inputs_used == run.recording().inputs.size() ? 1 : 0;
  }
  EXPECT_GT(compared_to_the_end, 10);
}

} // namespace
} // namespace muster::properties::directing
