#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"
#include "results.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

#include <future>
#include <set>

namespace muster::properties {
namespace {

using testing::broken;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using testing::pack_at;
using testing::unreached;

constexpr Settings brief{.runs = 28};

struct Case {
  std::string name;
  testing::Ids broken;
  std::size_t most_inputs = 0; ///< in the shrunk failure
};

class Cases : public ::testing::TestWithParam<Case> {};

TEST_P(Cases, BreakOnlyWhatTheyShouldAndAreCovered) {
  const Pack pack = pack_at("tests/cases/" + GetParam().name + ".json");
  // `brief` finds the burst in warchest.json on only about 60% of seeds.
  const Results results = test_pack(pack, GetParam().name == "warchest" ? Settings{.runs = 200} : brief);
  EXPECT_EQ(broken(results), GetParam().broken);
  EXPECT_THAT(unreached(results), IsEmpty());
  for (const Tested& tested : results.guarantees) {
    if (!tested.failure) continue;
    const engine::Script& script = tested.failure->script;
    EXPECT_EQ(first_breach(pack, script, tested.guarantee), script.inputs.size() - 1);
    EXPECT_LE(script.inputs.size(), GetParam().most_inputs);
  }
}

INSTANTIATE_TEST_SUITE_P(Check, Cases,
                         ::testing::Values(Case{"brood"}, Case{"full"}, Case{"hive", {"hard-cap"}, 40}, Case{"hoard"},
                                           Case{"late"}, Case{"menu"}, Case{"mix"}, Case{"nested", {"hard-cap"}, 12},
                                           Case{"purse"}, Case{"squeeze"}, Case{"tempo"}, Case{"thin"}, Case{"thrift"},
                                           Case{"twins", {"hard-cap"}, 19}, Case{"warchest", {"boss-no-burst"}, 14}),
                         [](const auto& test) { return test.param.name; });

TEST(Check, TheShippedPacksPassAndAreCovered) {
  for (const char* path : {"content/packs/baseline.json", "content/packs/ror2.json", "content/packs/horde.json"}) {
    const Results results = test_pack(pack_at(path), {});
    EXPECT_THAT(broken(results), IsEmpty()) << path;
    EXPECT_THAT(unreached(results), IsEmpty()) << path;
  }
}

TEST(Check, TheBaselineRequiresASituationOfEachGuarantee) {
  for (const Tested& tested : test_pack(pack_at("content/packs/baseline.json"), brief).guarantees) {
    EXPECT_THAT(tested.situations, ::testing::Contains(::testing::Field(&Reached::required, true)));
  }
}

TEST(Check, TheHostsCanReachEverySituation) {
  std::set<std::string> missing;
  for (const SituationRow& row : situations) missing.emplace(row.text);
  for (std::uint64_t seed = 0; seed < 400 && !missing.empty(); ++seed) {
    const Pack pack = testing::pack_from(
        generated_pack(seed, PackSize::ordinary, seed % 2 == 0 ? Features::all : Features::directing));
    for (const Tested& tested : test_pack(pack, {.runs = 8}).guarantees) {
      for (const Reached& reached : tested.situations) {
        if (reached.times > 0) missing.erase(reached.situation);
      }
    }
  }
  EXPECT_THAT(missing, IsEmpty());
}

TEST(Check, AReactionOfZeroBreaksOnlyTheReactionWindow) {
  Pack pack = pack_at("content/packs/baseline.json");
  pack.kinds[pack.kinds.find("gunner").value()].reaction = Millis{0};
  const Results results = test_pack(pack, brief);
  ASSERT_THAT(broken(results), ElementsAre("reaction-window"));
  EXPECT_LE(results.guarantees[index_of(Guarantee::reaction_window)].failure->script.inputs.size(), 8U);
}

TEST(Check, OnlyAnUnreachedRequiredSituationLeavesAGuaranteeUncovered) {
  EXPECT_TRUE(covered({.situations = {{"reached", 1, true}, {"out of reach", 0, false}}}));
  EXPECT_FALSE(covered({.situations = {{"reached", 1, true}, {"missed", 0, true}}}));
}

TEST(Check, SituationsAreListedInTheirOrder) {
  for (std::size_t index = 0; index < situations.size(); ++index)
    EXPECT_EQ(index_of(situations[index].situation), index);
}

std::vector<Int> figures(const Pack& pack, std::uint64_t seed) {
  const Results results = test_pack(pack, {seed, brief.runs});
  std::vector<Int> all{results.runs, results.steps};
  for (const Tested& tested : results.guarantees) {
    if (tested.failure) all.push_back(std::ssize(tested.failure->script.inputs));
    for (const Reached& reached : tested.situations) all.push_back(reached.times);
  }
  return all;
}

TEST(Check, TheSeedAloneDecidesTheResultsOnAnyThread) {
  const Pack pack = pack_at("tests/cases/warchest.json");
  auto beside = std::async(std::launch::async, [&] { return figures(pack, 7); });
  const std::vector<Int> here = figures(pack, 7);
  EXPECT_EQ(here, beside.get());
  EXPECT_NE(here, figures(pack, 8));
}

TEST(Check, ARecordingReplaysToTheSameInputs) {
  const Pack pack = pack_at("content/packs/baseline.json");
  for (Int index = 0; index < brief.runs; ++index) {
    const MonitoredRun first = play_host(pack, {1, index});
    MonitoredRun again(pack, first.recording().seed, first.recording().difficulty);
    for (const RecordedInput& recorded : first.recording().inputs) ASSERT_NE(again.replay(recorded), nullptr);
    EXPECT_EQ(again.coverage().times, first.coverage().times);
  }
}

} // namespace
} // namespace muster::properties
