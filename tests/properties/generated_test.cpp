// Generated hosts on generated packs.
#include "judging.hpp"
#include "properties/hosts/errands.hpp"
#include "properties/packs.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <algorithm>

namespace muster::properties {
namespace {

using Draws = std::vector<std::uint32_t>;

bool can_overflow(const Pack& pack) {
  return pack.population.descendants == Descendants::ignore_cap ||
         pack.population.boss_slots > pack.population.hard_cap ||
         std::any_of(pack.stages.begin(), pack.stages.end(), [&](const Stage& stage) {
           return stage.boss && stage.boss->count * pack.kinds[stage.boss->kind].peak > pack.population.boss_slots;
         });
}

/// Whether the pack is to blame, and not the rules.
bool is_the_packs_fault(const Pack& pack, const Tested& tested) {
  const auto says = [&](const char* words) { return tested.failure->message.find(words) != std::string::npos; };
  switch (tested.guarantee) {
  case Guarantee::hard_cap: return says("exceed the hard cap") && can_overflow(pack);
  case Guarantee::boss_no_burst: return says("`entry_burst` allows");
  case Guarantee::reaction_window:
    return says("no reaction window") && std::any_of(pack.kinds.begin(), pack.kinds.end(),
                                                     [](const Kind& kind) { return kind.reaction == Millis{0}; });
  default: return false;
  }
}

/// Empty if all is well.
std::string complaints(const std::string& text) {
  const Pack pack = testing::pack_from(text);
  const Results results = test_pack(pack, {.runs = 8});
  std::string all;
  for (const Tested& tested : results.guarantees) {
    if (tested.failure && !is_the_packs_fault(pack, tested)) all += tested.failure->message + "\n";
    if (tested.witness && !first_breach(pack, tested.witness->script, tested.guarantee)) {
      all += "not confirmed: " + tested.witness->message + "\n";
    }
  }
  for (const std::string& situation : testing::unreached(results)) all += "never reached: " + situation + "\n";
  return all;
}

/// The list keeps its length while it shrinks, so that each draw keeps its meaning as far as it can.
rc::Shrinkable<Draws> some_draws(std::uint64_t seed) {
  return rc::gen::container<Draws>(draws_in_a_pack, rc::gen::inRange<std::uint32_t>(0, 5040))(rc::Random(seed),
                                                                                              rc::kNominalSize);
}

std::string smallest_failing_pack(const rc::Shrinkable<Draws>& draws, PackSize size, Features features) {
  int tries_left = 2000;
  const auto fails = [&](const Draws& fewer) {
    return tries_left-- > 0 && !complaints(pack_from_draws(fewer, size, features)).empty();
  };
  return pack_from_draws(rc::shrinkable::findLocalMin(draws, fails).first, size, features);
}

class GeneratedPacks : public ::testing::TestWithParam<std::tuple<PackSize, Features>> {};

TEST_P(GeneratedPacks, KeepEveryGuaranteeThatTheyDoNotGiveUp) {
  const auto [size, features] = GetParam();
  for (std::uint64_t seed = 0; seed < 30; ++seed) {
    const rc::Shrinkable<Draws> draws = some_draws(seed);
    ASSERT_EQ(complaints(pack_from_draws(draws.value(), size, features)), "")
        << smallest_failing_pack(draws, size, features);
  }
}

// Stronger than coverage: no generated host is there to reach the situation by luck.
TEST_P(GeneratedPacks, LetEachDirectedHostReachWhatItPromises) {
  const auto [size, features] = GetParam();
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = generated_pack(seed, size, features);
    const Pack pack = testing::pack_from(text);
    for (const Errand& errand : errands_for(pack)) {
      const Session session = run_errand(pack, errand, seed);
      for (const Situation situation : errand.reaches) {
        ASSERT_GT(session.coverage()[situation], 0) << situations[index_of(situation)].text << "\n" << text;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, GeneratedPacks,
                         ::testing::Combine(::testing::Values(PackSize::tiny, PackSize::ordinary, PackSize::odd),
                                            ::testing::Values(Features::purchasing, Features::all)));

TEST(TinyPacks, HaveFewKindsAndASmallCap) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Pack pack = testing::pack_from(generated_pack(seed, PackSize::tiny));
    EXPECT_LE(pack.population.hard_cap, 8);
    EXPECT_LE(pack.kinds.size(), 4U);
  }
}

} // namespace
} // namespace muster::properties
