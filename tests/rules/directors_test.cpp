// What scenarios cannot show of several directors and of income: streams, undoing a step, and a formula.
#include "rules/income.hpp"
#include "test_run.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

#include <cmath>

namespace muster::testing {
namespace {

Pack pack_with_coefficient(const std::string& income, const std::string& coefficient) {
  return pack_from(R"({"format": 1, "name": "test", "population": {"hard_cap": 5}, "enemies": {"grunt": {}},
    "stages": [{"name": "field", "profile": "main"}],
    "profiles": {"main": {"ceiling": 100000000, "cadence_s": 1, "income_per_s": )" +
                   income + R"(, "scale": {"coefficient": )" + coefficient + "}}}}");
}

Int rate_at(const Pack& pack, Int ms, Int stage_number, Int players) {
  return income_rate(pack.profiles.rows.front(), {Millis{ms}, stage_number, DifficultyId{0}, players}).value;
}

TEST(Coefficient, FollowsItsFormula) {
  const std::array start{1.0, 1.3, 1.6};
  const std::array gain{0.101, 0.116, 0.126};
  const Pack pack = pack_with_coefficient(
      "75", R"({"weight": 0.4, "start": [1, 1.3, 1.6], "gain": [0.101, 0.116, 0.126], "per_stage": 1.15})");
  for (const Int players : {1, 2, 3, 4}) {
    const std::size_t row = index_of(std::min<Int>(players, 3) - 1);
    for (const Int number : {1, 2, 5, 20, 60}) {
      for (const Int minutes : {0, 1, 7, 60, 600, 900}) {
        const double value = (start[row] + gain[row] * static_cast<double>(std::min<Int>(minutes, 600))) *
                             std::pow(1.15, static_cast<double>(number - 1));
        const double wanted = 75'000 * (1 + 0.4 * value);
        for (const Int ms : {0, 59'999}) {
          EXPECT_NEAR(static_cast<double>(rate_at(pack, minutes * 60'000 + ms, number, players)), wanted, wanted / 1000)
              << players << " players, stage " << number << ", minute " << minutes;
        }
      }
    }
  }
}

TEST(Coefficient, StopsAtItsBounds) {
  const std::string steepest = R"({"weight": 1000, "start": [1000], "gain": [1000], "steps": 2000, "per_stage": 1000})";
  const Int last = limits::run_time.value;
  EXPECT_EQ(rate_at(pack_with_coefficient("0.001", steepest), last, limits::stage_number, 4), 1'000'000);
  EXPECT_EQ(rate_at(pack_with_coefficient("100000000", steepest), last, limits::stage_number, 4), limits::rate.value);
}

TEST(Coefficient, EarnsAlikeInOneStepOrMany) {
  const Pack pack = pack_with_coefficient("0.757", R"({"gain": [0.333], "from_s": 1.5, "every_s": 0.7, "steps": 9})");
  TestRun whole(pack);
  TestRun cut(pack);
  whole.advance(13'000);
  for (int frame = 0; frame < 1000; ++frame) cut.advance(13);
  EXPECT_EQ(whole.state().director.purse.bank, cut.state().director.purse.bank);
  EXPECT_GT(whole.state().director.purse.bank, Credits{Int{757} * 13'000 * 2});
}

/// Each purchase of the profile in a minute, as its frame and its kinds. Members expire at once, so room never binds.
std::vector<Int> purchases_of(const std::string& profile, const std::string& main_fields) {
  TestRun run(pack_from(R"({"format": 1, "name": "test", "population": {"hard_cap": 99}, "arrival": {"expiry_s": 0.001},
    "enemies": {"grunt": {"cost": 0}, "imp": {"cost": 0}}, "stages": [{"name": "field", "profile": "main"}],
    "profiles": {"left": {"income_per_s": 0, "ceiling": 0, "cadence_s": [1, 3], "group_size": [1, 4], "pool": ["grunt", "imp"]},
                 "right": {"extends": "left"}, "main": {"extends": "left", )" +
                        main_fields + "}}}"));
  std::vector<Int> seen;
  for (Int frame = 0; frame < 600; ++frame) {
    for (const event::Purchased& purchased : all<event::Purchased>(run.advance(100))) {
      if (run.pack().profiles[purchased.profile].name != profile) continue;
      seen.push_back(frame);
      for (const event::Member& member : purchased.members) seen.push_back(number_of(member.kind));
    }
  }
  EXPECT_GT(seen.size(), 40U);
  return seen;
}

TEST(SideDirectors, DrawFromStreamsOfTheirOwn) {
  const std::string both = R"("alongside": ["left", "right"])";
  EXPECT_EQ(purchases_of("main", both), purchases_of("main", R"("alongside": [])"));
  EXPECT_EQ(purchases_of("left", both), purchases_of("left", R"("alongside": ["left"], "cadence_s": 0.1)"));
  EXPECT_NE(purchases_of("left", both), purchases_of("main", both));
  EXPECT_NE(purchases_of("left", both), purchases_of("right", both));
}

// The steps that are undone start and end encounters, expire members, take rations and repeat choices.
TEST(SideDirectors, AnIllegalRollOfAnyLeavesTheSnapshotAsItWas) {
  TestRun run(pack_at("tests/snapshots/directors.json"), {Guarantee::earned_space});
  std::map<Int, Int> undone;
  for (int frame = 0; frame < 40; ++frame) {
    run.play(300);
    for (const Int id : {1, 100, 101, 200}) {
      const Rolls rolls{.others = {{.cadence = Millis{0}, .director = DirectorId{id}}}};
      const Step result = step(run.pack(), run.state(), {input::Advance{Millis{3500}}, rolls});
      if (result.events != Events{event::Ignored{IgnoreReason::illegal_roll}}) continue;
      ++undone[id];
      ASSERT_TRUE(result.next == run.state()) << "director " << id << ", frame " << frame;
    }
  }
  EXPECT_EQ(undone.size(), 4U);
}

} // namespace
} // namespace muster::testing
