// Squads and the opt-in rules: what a pack gives up, and that each of their monitors can fail.
#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"
#include "results.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <functional>

namespace muster::properties {
namespace {

using engine::Line;
using testing::Ids;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAreArray;

Pack shipped(const std::string& name) { return testing::pack_at("content/packs/" + name + ".json"); }

std::vector<Millis> opportunity_times(const Pack& pack, const engine::Script& script) {
  std::vector<Millis> times;
  for (const Line& line : engine::play(pack, script)) {
    if (find_event<event::Purchased>(line) != nullptr || find_event<event::Skipped>(line) != nullptr) {
      times.push_back(line.totals.t);
    }
  }
  return times;
}

TEST(Concessions, OfTheShippedPacksHaveWitnessesAndBreakNothingElse) {
  const std::vector<std::pair<std::string, Ids>> packs{{"arcade", {}},
                                                       {"capped_spawner", {"safe-placement"}},
                                                       {"rts_commander", {"no-adaptation"}},
                                                       {"stress_director", {"earned-space", "no-adaptation"}},
                                                       {"timed_phases", {}}};
  for (const auto& [name, expected] : packs) {
    SCOPED_TRACE(name);
    const Pack pack = shipped(name);
    const Results results = test_pack(pack, {.runs = 56});
    EXPECT_EQ(testing::broken(results), name == "capped_spawner" ? Ids{"reaction-window"} : Ids{});
    EXPECT_THAT(testing::unreached(results), IsEmpty());
    Ids given_up;
    for (const Tested& tested : results.guarantees) {
      if (tested.concessions.empty()) continue;
      given_up.emplace_back(promise_of(tested.guarantee).id);
      const Failure& witness = tested.witness.value();
      EXPECT_TRUE(first_breach(pack, witness.script, tested.guarantee));
      if (tested.guarantee != Guarantee::earned_space) continue;
      EXPECT_NE(opportunity_times(pack, witness.script), opportunity_times(pack, witness.twin.value()));
    }
    EXPECT_EQ(given_up, expected);
  }
}

struct MeterUse {
  std::string meter;   ///< the fields of meter `m`
  std::string profile; ///< more fields for the stage's profile
  Ids given_up;        ///< each is a guarantee and the field that gives it up
  std::string more = R"("warn": [])";
  std::string cues{};
};

Ids given_up_by(const MeterUse& use) {
  const Pack pack = testing::pack_from(fmt::format(
      R"({{"format": 1, "name": "p", "population": {{"hard_cap": 9}}, "enemies": {{"e": {{"cost": 1}}}},
           "difficulties": ["normal", "hard"], "meters": {{"m": {{"max": 10, {}}}, "clock": {{"max": 9, "drift": {{"by": 1}}}}}},
           "anchors": {{"a": {{"pos_m": [0, 0, 0], "radius_m": 1}}}},
           "profiles": {{"base": {{"income_per_s": 1, "ceiling": 9, "cadence_s": 2, "pool": ["e"]}},
                         "p": {{"extends": "base", {}}},
                         "late": {{"extends": "base", "anchor": "a", "resets": ["clock"], "cadence_scale": {{"clock": [[5, 2]]}}}}}},
           "stages": [{{"name": "s", "profile": "p", "cues": [{}]}}], {}}})",
      use.meter, use.profile, use.cues, use.more));
  Ids all;
  for (const Concession& one : concessions_of(pack)) {
    all.push_back(fmt::format("{} {}", promise_of(one.guarantee).id, fmt::join(one.field, ".")));
  }
  return all;
}

TEST(Concessions, AnAnchorCountsIfOnlyALateLevelCanBuy) {
  const Pack pack = testing::pack_from(R"({"format": 1, "name": "n", "population": {"hard_cap": 9},
    "enemies": {"e": {"cost": 10}}, "anchors": {"a": {"pos_m": [0, 0, 0], "radius_m": 5}},
    "profiles": {"p": {"income_per_s": 0, "start_credits": 10, "ceiling": 40, "cadence_s": 1, "group_size": 2,
                       "anchor": "a", "pool": ["e"], "levels": [{}, {"group_size": 1}]}},
    "stages": [{"name": "s", "profile": "p"}]})");
  EXPECT_EQ(concessions_of(pack).at(0).guarantee, Guarantee::safe_placement);
}

TEST(Concessions, FollowFromWhatFeedsAMeterAndWhatReadsIt) {
  const std::string kills = R"("kills": {"points": 1})";
  const std::string host = R"("host": true)";
  const std::string cadence = R"("cadence_scale": {"m": [[5, 2]]})";
  const std::string when = R"("when": {"meters": {"m": {"at_least": 5}}})";
  const std::string nothing = R"("limit": 9)";
  const auto command = [](std::string_view field, std::string_view value) {
    return fmt::format(R"("tactics": {{"command": {{"{}": {{"meter": "m", "rows": [[5, {}]]}}}}}})", field, value);
  };
  const std::vector<MeterUse> examples{
      {kills, nothing, {}},
      {R"("drift": {"by": 1}, "per_stage": 1)", cadence, {}},
      {host, cadence, {"no-adaptation profiles.p.cadence_scale.m"}},
      {kills, cadence, {"no-adaptation profiles.p.cadence_scale.m", "earned-space profiles.p.cadence_scale.m"}},
      {R"("kills": {"points": 0})", cadence, {}},
      {R"("kills": {"points": -1})", cadence, {}},
      {kills, R"("cadence_scale": {"m": [[5, 1], [11, 2]]})", {}},
      {kills, R"("scale": {"meters": {"m": [[5, 2]]}})", {"no-adaptation profiles.p.scale.meters.m"}},
      {kills, R"("pool": [{"enemy": "e", )" + when + "}]", {"no-adaptation profiles.p.pool.0.when.meters.m"}},
      {kills,
       R"("modes": {"template": 1}, "templates": ["t"])",
       {"no-adaptation templates.t.when.meters.m"},
       R"("templates": {"t": {"members": {"e": 1}, )" + when + "}}"},
      {kills,
       R"("next": [{"profile": "late", )" + when + "}]",
       {"no-adaptation profiles.p.next.0.when.meters.m", "earned-space profiles.p.next.0.when.meters.m",
        "safe-placement profiles.late.anchor"}},
      {kills,
       nothing,
       {"no-adaptation cues.c.when.meters.m"},
       R"("cues": {"c": {"members": {"e": 1}, "anchor": "a", )" + when + "}}",
       R"("c")"},
      {host, nothing, {"no-adaptation tactics.command.skill_by"}, command("skill_by", R"("hard")")},
      {host, nothing, {}, command("spacing_by", "4")},
      {host, R"("anchor": "a")", {"safe-placement profiles.p.anchor"}},
      {host, R"("anchor": "a", "income_per_s": 0)", {}},
  };
  for (const MeterUse& use : examples) {
    EXPECT_THAT(given_up_by(use), UnorderedElementsAreArray(use.given_up)) << use.meter << "\n" << use.profile;
  }
}

TEST(Squads, DoTheSameWhenTheirUpdateIsNeverSkipped) {
  Int skips = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const Pack pack = testing::pack_from(generated_pack(seed, PackSize::ordinary, Features::all));
    for (const Int host : {0, 4, 11}) {
      const engine::Script script = script_of(play_host(pack, {seed, host}).recording());
      Snapshot state = first_snapshot(pack, script.seed, script.difficulty);
      engine::Run lazy(pack, script.seed, script.difficulty);
      for (const Input& input : script.inputs) {
        skips += lazy.snapshot().squads_due > state.now && !state.enemies.empty() ? 1 : 0;
        state.squads_due = Millis{0};
        Step eager = step(pack, std::move(state), input);
        ASSERT_TRUE(eager.events == lazy.play(input).out) << "pack " << seed << ", host " << host;
        state = std::move(eager.next);
      }
    }
  }
  EXPECT_GT(skips, 1000);
}

TEST(Monitors, DoNotMissTheSquadsOfAPortThatHasNone) {
  const Pack pack = shipped("timed_phases");
  for (Int host = 0; host < 14; ++host) {
    Monitors monitors(pack, DifficultyId{});
    for (Line& line : engine::play(pack, script_of(play_host(pack, {1, host}).recording()))) {
      std::erase_if(line.out, [](const Event& event) {
        return std::holds_alternative<event::Assigned>(event) || std::holds_alternative<event::Intends>(event);
      });
      for (const Breach& breach : monitors.watch(line)) FAIL() << breach.message;
    }
  }
}

/// Alters a line. Returns false if the line has nothing to alter.
using Tamper = std::function<bool(Line&)>;

template <class Wanted> Tamper altering(std::function<bool(Wanted&)> alter) {
  return [alter](Line& line) {
    return std::ranges::any_of(line.out, [&](Event& event) {
      return std::holds_alternative<Wanted>(event) && alter(std::get<Wanted>(event));
    });
  };
}

template <class Wanted> Tamper dropping() {
  return [](Line& line) {
    return std::erase_if(line.out, [](const Event& event) { return std::holds_alternative<Wanted>(event); }) > 0;
  };
}

template <class Wanted> Tamper repeating() {
  return [](Line& line) {
    const auto* found = find_event<Wanted>(line);
    if (found != nullptr) line.out.emplace_back(Wanted{*found});
    return found != nullptr;
  };
}

Tamper pursuing(void (*alter)(Intent&)) {
  return altering<event::Intends>([alter](event::Intends& one) {
    if (one.intent.goal == Goal::pursue) alter(one.intent);
    return one.intent.goal == Goal::pursue;
  });
}

struct Tampering {
  std::string name;
  std::string pack;
  std::string breaks;
  Tamper tamper;
};

std::vector<Tampering> tamperings() {
  const Tamper refund = altering<event::Cancelled>([](event::Cancelled& one) {
    return one.reason == CancelReason::expired && std::exchange(one.refund, one_credit) == Credits{};
  });
  const Tamper one_more_attacker = [](Line& line) {
    const auto* denied = find_event<event::AttackDenied>(line);
    if (denied == nullptr || denied->reason != DenialReason::attacker_cap) return false;
    line.out = {event::AttackAllowed{denied->id, denied->player}};
    return true;
  };
  const auto nudge = [](Int& value) { return ++value != INT64_MIN; };
  return {
      {"a_wrong_meter", "stress_director", "no-adaptation",
       altering<event::MeterChanged>([=](auto& one) { return nudge(one.value); })},
      {"a_silent_meter", "arcade", "no-adaptation", dropping<event::MeterChanged>()},
      {"a_cue_fired_twice", "arcade", "hard-cap", repeating<event::CueFired>()},
      {"a_cue_brought_twice", "arcade", "hard-cap", repeating<event::Cued>()},
      {"a_cue_held_back", "arcade", "progress", dropping<event::Cued>()},
      {"a_refund_for_a_cue", "arcade", "no-kill-refund", refund},
      {"one_attacker_too_many", "arcade", "own-sight", one_more_attacker},
      {"a_lost_anchor", "arcade", "safe-placement",
       altering<event::PlacementRequested>([](auto& one) { return std::exchange(one.anchor, {}).has_value(); })},
      {"a_finer_region", "baseline", "no-hidden-tracking",
       altering<event::Assigned>([=](auto& one) { return nudge(one.assignment.region.x); })},
      {"a_hasty_refresh", "baseline", "no-hidden-tracking", repeating<event::Assigned>()},
      {"a_pursuit_elsewhere", "timed_phases", "no-hidden-tracking",
       pursuing([](Intent& intent) { intent.player = PlayerId{99}; })},
      {"a_longer_pursuit", "baseline", "no-free-reset",
       pursuing([](Intent& intent) { intent.until = intent.until.value() + Millis{1}; })},
      {"a_second_joining", "baseline", "report-age", repeating<event::Joined>()},
      {"a_second_leaving", "baseline", "report-age", repeating<event::Left>()},
      {"stacked_support", "baseline", "own-sight", repeating<event::SupportStarted>()},
      {"a_wrong_spacing", "rts_commander", "no-adaptation",
       altering<event::SquadChanged>([=](auto& one) { return nudge(one.spacing.value); })},
  };
}

class Tampered : public ::testing::TestWithParam<Tampering> {};

TEST_P(Tampered, EventBreaksItsGuarantee) {
  const Pack pack = shipped(GetParam().pack);
  for (Int host = 0; host < 500; ++host) {
    const engine::Script script = script_of(play_host(pack, {1, host}).recording());
    Monitors monitors(pack, script.difficulty);
    for (Line& line : engine::play(pack, script)) {
      const bool tampered = GetParam().tamper(line);
      Ids broken;
      for (const Breach& breach : monitors.watch(line)) broken.emplace_back(promise_of(breach.guarantee).id);
      ASSERT_EQ(broken.empty(), !tampered);
      if (!tampered) continue;
      EXPECT_THAT(broken, ::testing::Contains(GetParam().breaks));
      return;
    }
  }
  FAIL() << "no run had anything to alter";
}

INSTANTIATE_TEST_SUITE_P(Monitors, Tampered, ::testing::ValuesIn(tamperings()),
                         [](const auto& test) { return test.param.name; });

} // namespace
} // namespace muster::properties
