// The error rates of the intervals and tests, on made-up matches whose true chance is known.
#include "cli/chance/judge.hpp"
#include "engine/statistics/statistics.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace muster::cli {
namespace {

TEST(ClopperPearson, GivesTheClosedFormsAtTheEnds) {
  const double edge = std::pow(0.005, 1.0 / 50);
  const Range<double> none = statistics::clopper_pearson(0, 50, {0.005, 0.005});
  const Range<double> all = statistics::clopper_pearson(50, 50, {0.005, 0.005});
  EXPECT_EQ(none.min, 0);
  EXPECT_NEAR(none.max, 1 - edge, 1e-12);
  EXPECT_NEAR(all.min, edge, 1e-12);
  EXPECT_EQ(all.max, 1);
}

// The coverage is summed over every outcome, so it is exact.
TEST(ClopperPearson, CoversAtItsStatedRateAndNotFarAbove) {
  for (const int runs : {1, 20, 400}) {
    double least = 1;
    for (int percent = 1; percent < 100; ++percent) {
      const double truth = percent / 100.0;
      double covered = 0;
      for (int hits = 0; hits <= runs; ++hits) {
        if (!statistics::clopper_pearson(hits, runs, {0.005, 0.005}).contains(truth)) continue;
        covered += std::exp(std::lgamma(runs + 1) - std::lgamma(hits + 1) - std::lgamma(runs - hits + 1) +
                            hits * std::log(truth) + (runs - hits) * std::log1p(-truth));
      }
      least = std::min(least, covered);
    }
    EXPECT_GE(least, 0.99) << runs;
    if (runs == 400) {
      EXPECT_LT(least, 0.992);
    }
  }
}

TEST(PairedTest, RaisesFalseAlarmsAtItsStatedRateAndFindsAShift) {
  Pcg32 random = seed_pcg32(1, 1);
  const auto alarms = [&](double shift) {
    int count = 0;
    for (int trial = 0; trial < 4000; ++trial) {
      std::vector<double> differences(30);
      for (double& each : differences)
        each = static_cast<double>(draw_in(random, {0, 100}) - draw_in(random, {0, 100})) + shift;
      count += statistics::differ(differences, 0.05) ? 1 : 0;
    }
    return count;
  };
  EXPECT_NEAR(alarms(0), 200, 45);
  EXPECT_GT(alarms(40), 3950);
  EXPECT_FALSE(statistics::differ(std::vector<double>(100, 0), 0.05));
  EXPECT_FALSE(statistics::differ(std::vector<double>(3, 1), 0.05)) << "three pairs can agree by luck";
  EXPECT_TRUE(statistics::differ(std::vector<double>(30, 1), 0.05));
}

/// Each truth, in thousandths, is that of the setting with as many players as its place in the list.
Judged judged_on(const std::vector<Int>& truths, Int threshold, std::uint64_t seed, Int work = 2000) {
  std::vector<content::Scope> settings;
  for (Int players = 1; players <= std::ssize(truths); ++players) settings.push_back({.players = players});
  Pcg32 random = seed_pcg32(seed, 1);
  const auto extend = [&](std::span<Sample* const> samples, Int runs) {
    for (Sample* sample : samples) {
      for (auto match = sample->played; match < runs; ++match) {
        const bool hit = draw_in(random, {1, 1000}) <= held_row(truths, *sample->setting.players);
        if (!hit && !sample->first_miss) sample->first_miss = index_of(match);
        sample->hits += hit ? 1 : 0;
        sample->work += work;
      }
      sample->values.resize(index_of(runs));
      sample->played = runs;
    }
  };
  return judge(Factor{threshold}, settings, extend, Care::verdict);
}

int times(Result result, const std::vector<Int>& truths, Int threshold, int trials) {
  int count = 0;
  for (int seed = 1; seed <= trials; ++seed)
    count += judged_on(truths, threshold, index_of(seed)).result == result ? 1 : 0;
  return count;
}

TEST(Judging, IsSeldomWrongAtTheThresholdForAllItsLooksAndSettings) {
  EXPECT_LE(times(Result::pass, {499}, 500, 1000), 1000 * judging_error);
  EXPECT_LE(times(Result::fail, {500}, 500, 1000), 1000 * judging_error);
  EXPECT_LE(times(Result::fail, std::vector<Int>(12, 900), 900, 1000), 1000 * judging_error);
}

TEST(Judging, DecidesWhatIsClearAndNamesTheWorst) {
  EXPECT_EQ(times(Result::pass, {990, 1000, 980}, 950, 50), 50);
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const Judged judged = judged_on({990, 700, 550, 1000}, 950, seed);
    EXPECT_EQ(judged.result, Result::fail);
    EXPECT_EQ(judged.worst.setting.players, 3);
  }
  EXPECT_EQ(judged_on({1000, 1000}, 950, 1).matches, 2 * 160) << "it stops at the first look that can pass";
}

TEST(Judging, NeverPassesWhatItCouldNotShow) {
  EXPECT_EQ(judged_on({1000}, 1000, 1).result, Result::undecided);
  EXPECT_EQ(judged_on({950}, 1000, 1).result, Result::fail);
  EXPECT_EQ(judged_on({1000}, 999, 1).result, Result::pass);
  const Judged heavy = judged_on({1000, 1000}, 950, 1, 10'000'000);
  EXPECT_TRUE(heavy.result == Result::undecided && heavy.too_heavy && heavy.matches == 2);
  const Judged many = judged_on(std::vector<Int>(5000, 0), 950, 1, 1000);
  EXPECT_TRUE(many.result == Result::fail && many.matches < 6000) << "a plain failure needs no look at every setting";
}

} // namespace
} // namespace muster::cli
