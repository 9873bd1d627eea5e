// Holds the solver's abstractions against the rules, on small generated packs.
#include "paced_packs.hpp"
#include "properties/monitors/monitors.hpp"
#include "properties/packs.hpp"
#include "random_host.hpp"
#include "scale.hpp"
#include "sketch.hpp"
#include "solver/witness/measure.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <functional>
#include <iostream>

namespace muster::solver {
namespace {

using testing::Freedom;
using testing::random_play;

constexpr std::uint64_t plays = 30;

struct Trial {
  std::uint64_t seed;
  const Pack& pack;
  std::optional<LabelId> label; ///< of some enemy, on half of the packs
  std::optional<ProfileId> profile;
};

struct Score {
  bool closed = false;
  bool matched = false; ///< random play reached the bound, so a bound that was any lower would have failed
};

/// Paced packs have meters, phases, levels and cues. Directed ones have several directors, and the rules that come with
/// them.
enum class Packs { plain, paced, directed };

class Differential : public ::testing::TestWithParam<Packs> {};

constexpr std::array names_of_packs{"Plain", "Paced", "Directed"};

INSTANTIATE_TEST_SUITE_P(, Differential, ::testing::Values(Packs::plain, Packs::paced, Packs::directed),
                         [](const auto& test) { return names_of_packs[index_of(test.param)]; });

std::string text_of_pack(Packs sort, std::uint64_t seed) {
  if (sort == Packs::plain) return properties::generated_pack(seed, properties::PackSize::tiny);
  return sort == Packs::paced ? testing::paced_pack(seed) : testing::directed_pack(seed);
}

void on_generated_packs(std::uint64_t count, const std::function<Score(const Trial&)>& judge,
                        unsigned directed_floor = 85) {
  std::uint64_t closed = 0;
  std::uint64_t matched = 0;
  const Packs sort = Differential::GetParam();
  const std::uint64_t packs = testing::scaled(count / (index_of(sort) + 1));
  for (std::uint64_t seed = 1; seed <= packs; ++seed) {
    const std::string text = text_of_pack(sort, seed);
    SCOPED_TRACE("pack " + std::to_string(seed) + ": " + text);
    const Pack pack = testing::pack_from(text);
    Trial trial{seed, pack};
    if (seed % 2 == 0) trial.label = pack.labels.find(pack.kinds.rows[seed / 2 % pack.kinds.size()].name);
    if (seed % 5 == 0) trial.profile = static_cast<ProfileId>(seed / 5 % pack.profiles.size());
    const Score score = judge(trial);
    if (!score.closed) std::cout << "open on pack " << seed << '\n';
    closed += score.closed ? 1 : 0;
    matched += score.matched ? 1 : 0;
  }
  std::cout << closed << " of " << packs << " closed; random play reached the bound on " << matched << '\n';
  EXPECT_GE(closed * 100, packs * (std::array{96U, 85U, directed_floor}[index_of(sort)]));
  EXPECT_GE(matched * 3, packs);
}

/// For a question whose answer is a most.
Score judge_most(const Pack& pack, const Bracket& answer, const std::function<Int(const engine::Script&)>& measure) {
  EXPECT_LE(answer.low, answer.high);
  EXPECT_EQ(answer.witness ? measure(*answer.witness) : 0, answer.low);
  Int best = 0;
  for (std::uint64_t play = 0; play < plays; ++play)
    best = std::max(best, measure(random_play(pack, play, Freedom::any)));
  EXPECT_LE(best, answer.high);
  return {is_exact(answer), best == answer.high};
}

Score judge_burst(const Trial& trial, const content::BurstQuestion& question) {
  return judge_most(
      trial.pack, ask(trial.pack, question, {.profile = trial.profile}),
      [&](const engine::Script& script) { return most_births(trial.pack, script, question, trial.profile).value; });
}

TEST_P(Differential, NoPlayBeatsThePeak) {
  on_generated_packs(150, [](const Trial& trial) {
    const Bracket answer = ask(trial.pack, content::CapQuestion{trial.label}, {.profile = trial.profile});
    return judge_most(trial.pack, answer, [&](const engine::Script& script) {
      return most_alive(trial.pack, script, with_label(trial.label), trial.profile, never).value;
    });
  });
}

TEST_P(Differential, NoPlayBeatsTheBurst) {
  on_generated_packs(
      150,
      [](const Trial& trial) { return judge_burst(trial, {Millis{500 + 700 * static_cast<Int>(trial.seed % 13)}}); },
      55);
}

TEST_P(Differential, NoPlayBeatsTheBurstAfterTheBoss) {
  on_generated_packs(150, [](const Trial& trial) {
    return judge_burst(trial, {Millis{2000 + 1000 * static_cast<Int>(trial.seed % 9)}, true});
  });
}

TEST_P(Differential, NoPlayComesBeforeTheEarliest) {
  on_generated_packs(150, [](const Trial& trial) {
    const Pack& pack = trial.pack;
    const content::EarliestQuestion question{trial.label.value_or(*pack.labels.find("melee")),
                                             1 + static_cast<Int>(trial.seed % 7 / 2)};
    const auto time_taken = [&](const engine::Script& script) {
      const Achieved achieved = most_alive(pack, script, with_label(question.of), std::nullopt, question.count);
      return achieved.value >= question.count ? achieved.time.value : never;
    };
    const Bracket answer = ask(pack, question, {});
    EXPECT_LE(answer.low, answer.high);
    EXPECT_EQ(answer.witness ? time_taken(*answer.witness) : never, answer.high);
    Int best = never;
    for (std::uint64_t play = 0; play < plays; ++play)
      best = std::min(best, time_taken(random_play(pack, play, Freedom::first_stage)));
    EXPECT_GE(best, answer.low);
    return Score{is_exact(answer), best == answer.low};
  });
}

/// The proofs and the searches share only the model, so each is also held against the other.
TEST_P(Differential, NothingThatIsProvedIsEverBroken) {
  on_generated_packs(60, [](const Trial& trial) {
    const Pack& pack = trial.pack;
    bool decided = true;
    bool at_a_limit = false;
    for (const Verdict& verdict : prove_pack(pack, {}).verdicts) {
      SCOPED_TRACE(promise_of(verdict.guarantee).id);
      decided = decided && verdict.outcome != Outcome::unknown;
      if (verdict.outcome == Outcome::violated) {
        EXPECT_EQ(properties::first_breach(pack, *verdict.witness, verdict.guarantee),
                  verdict.witness->inputs.size() - 1);
        EXPECT_FALSE(verdict.guarantee == Guarantee::hard_cap && cap_is_proved_closely(pack));
      }
      const bool up_to_the_pack =
          verdict.guarantee == Guarantee::hard_cap || verdict.guarantee == Guarantee::boss_no_burst;
      if (verdict.outcome != Outcome::proved || !up_to_the_pack) continue;
      Int most = 0;
      for (std::uint64_t play = 0; play < plays / 3; ++play) {
        const engine::Script script = random_play(pack, play, Freedom::any);
        EXPECT_EQ(properties::first_breach(pack, script, verdict.guarantee), std::nullopt);
        most = std::max(most, most_alive(pack, script, with_label(std::nullopt), std::nullopt, never).value);
      }
      if (verdict.guarantee == Guarantee::hard_cap) {
        const Int peak = ask(pack, content::CapQuestion{}, {}).low;
        EXPECT_LE(peak, pack.population.hard_cap);
        at_a_limit = most >= peak;
      }
    }
    return Score{decided, at_a_limit};
  });
}

/// A budget of exactly the real burst is the hardest to prove, and one below it the likeliest to be wrongly proved.
TEST_P(Differential, TheEntryBudgetIsProvedOnlyWhereItHolds) {
  on_generated_packs(60, [](const Trial& trial) {
    Pack pack = trial.pack;
    pack.stages.rows.resize(1);
    std::optional<Boss>& boss = pack.stages.rows.front().boss;
    if (!boss) boss = Boss{.profile = pack.stages.rows.front().profile, .entry_burst = {Millis{7000}}};
    const content::BurstQuestion question{boss->entry_burst.window, true};
    const Bracket burst = ask(pack, question, {});
    const auto outcome_at = [&](Int budget) {
      boss->entry_burst.max_births = budget;
      return prove_pack(pack, {}).verdicts[index_of(Guarantee::boss_no_burst)].outcome;
    };
    if (burst.low > 0) {
      EXPECT_EQ(outcome_at(burst.low - 1), Outcome::violated);
      EXPECT_FALSE(entry_budget_is_proved_closely(pack));
    }
    const Outcome at_the_bound = outcome_at(burst.high);
    EXPECT_NE(at_the_bound, Outcome::violated);
    const auto births = [&](const engine::Script& script) {
      return most_births(pack, script, question, std::nullopt).value;
    };
    return Score{at_the_bound == Outcome::proved, judge_most(pack, burst, births).matched};
  });
}

} // namespace
} // namespace muster::solver
