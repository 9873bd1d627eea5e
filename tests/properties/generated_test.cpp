// Generated hosts on generated packs.
#include "for_all.hpp"
#include "properties/hosts/scripted.hpp"
#include "results.hpp"
#include "sound_packs.hpp"
#include "tests/support/packs.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Whether the pack is to blame, and not the rules.
bool is_the_packs_fault(const Pack& pack, const Tested& tested) {
  const auto says = [&](const char* words) { return tested.failure->message.find(words) != std::string::npos; };
  switch (tested.guarantee) {
  case Guarantee::hard_cap: return says("exceed the hard cap") && testing::can_exceed_its_cap(pack);
  case Guarantee::boss_no_burst: return says("`entry_burst` allows");
  case Guarantee::reaction_window:
    return says("no reaction window") && std::any_of(pack.kinds.begin(), pack.kinds.end(),
                                                     [](const Kind& kind) { return kind.reaction == Millis{0}; });
  default: return false;
  }
}

/// Returns a line for each fault that is not the pack's own.
std::string faults_found(const Pack& pack) {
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

class GeneratedPacks : public ::testing::TestWithParam<std::tuple<PackSize, Features>> {};

TEST_P(GeneratedPacks, KeepEveryGuaranteeThatTheyDoNotGiveUp) {
  const rc::Gen<PackText> texts = std::apply(pack_texts, GetParam()).as("pack");
  for_all(30, [&] {
    const std::string faults = faults_found(read_or_discard(*texts));
    if (!faults.empty()) RC_FAIL(faults);
  });
}

// This is stronger than coverage, because no generated host is there to reach the situation by luck.
TEST_P(GeneratedPacks, LetEachScriptedHostReachWhatItPromises) {
  const auto [size, features] = GetParam();
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = generated_pack(seed, size, features);
    const Pack pack = testing::pack_from(text);
    for (const ScriptedHost& host : scripted_hosts_for(pack)) {
      const MonitoredRun run = play_scripted_host(pack, host, seed);
      for (const Situation situation : host.reaches) {
        ASSERT_GT(run.coverage()[situation], 0) << situations[index_of(situation)].text << "\n" << text;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Each, GeneratedPacks,
                         ::testing::Combine(::testing::Values(PackSize::tiny, PackSize::ordinary, PackSize::odd),
                                            ::testing::Values(Features::purchasing, Features::all,
                                                              Features::directing)));

TEST(TinyPacks, HaveFewKindsAndASmallCap) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    const Pack pack = testing::pack_from(generated_pack(seed, PackSize::tiny));
    EXPECT_LE(pack.population.hard_cap, 8);
    EXPECT_LE(pack.kinds.size(), 4U);
  }
}

} // namespace
} // namespace muster::properties
