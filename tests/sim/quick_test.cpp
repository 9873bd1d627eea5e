// Quick matches, and the measures of a match.
#include "engine/quick/gauge.hpp"
#include "engine/quick/match.hpp"
#include "properties/packs.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <set>

namespace muster::quick {
namespace {

using content::Measure;

std::vector<engine::Line> lines_of_match(const Pack& pack, const sim::Plan& plan, std::uint64_t seed) {
  std::vector<engine::Line> lines;
  play_match(pack, plan, seed, [&](const engine::Line& line, const Snapshot& /*state*/) {
    lines.push_back(line);
    return true;
  });
  return lines;
}

template <class... Kinds> bool is_one_of(const Event& event) { return (std::holds_alternative<Kinds>(event) || ...); }

Events spawning_in(Events events) {
  using namespace event;
  std::erase_if(
      events,
      is_one_of<Report, Assigned, Joined, Left, Intends, SupportStarted, SupportEnded, SquadChanged, MeterChanged>);
  return events;
}

/// Plays the match's inputs again with each `advance` cut up, the last piece being 1 ms. If the host had jumped over a
/// due moment, an earlier piece would do something.
void expect_no_moment_is_missed(const Pack& pack, const sim::Plan& plan, std::uint64_t seed) {
  engine::Run finer(pack, seed, plan.difficulty);
  const std::vector<engine::Line> lines = lines_of_match(pack, plan, seed);
  ASSERT_EQ(lines.back().totals.t, plan.length);
  for (const engine::Line& line : lines) {
    ASSERT_FALSE(was_ignored(line)) << "at " << line.totals.t.value;
    Input input = line.in;
    if (auto* advance = std::get_if<input::Advance>(&input.action)) {
      for (const Int pieces : {5, 4, 3, 2, 1}) {
        const Millis piece{(advance->ms.value - 1) / pieces};
        advance->ms -= piece;
        ASSERT_TRUE(spawning_in(finer.play({input::Advance{piece}}).out).empty()) << "before " << line.totals.t.value;
      }
    }
    const engine::Line again = finer.play(input);
    ASSERT_TRUE(spawning_in(again.out) == spawning_in(line.out) && again.totals == line.totals)
        << "at " << line.totals.t.value;
  }
}

TEST(Quick, MissesNoDueMomentOfAShippedPack) {
  for (const auto& file : std::filesystem::directory_iterator(testing::source_path("content/packs"))) {
    SCOPED_TRACE(file.path());
    const Pack pack = testing::pack_from(testing::file_text(file));
    for (const Int players : {Int{1}, pack.max_players})
      expect_no_moment_is_missed(pack, {.players = players, .behaviour = sim::usual_behaviour(pack)}, 1);
  }
}

TEST(Quick, MissesNoDueMomentOfAGeneratedPack) {
  using properties::Features;
  for (std::uint64_t seed = 1; seed <= 300; ++seed) {
    const std::string text =
        generated_pack(seed, properties::PackSize::ordinary, seed % 3 == 0 ? Features::all : Features::directing);
    SCOPED_TRACE(text);
    const Pack pack = testing::pack_from(text);
    expect_no_moment_is_missed(pack,
                               {.players = pack.max_players,
                                .length = {200'000},
                                .stage_time = {50'000},
                                .behaviour = {.skill = {seed % 2 == 0 ? 1000 : 30'000}}},
                               seed);
    if (HasFailure()) return;
  }
}

TEST(Quick, ReachesWhatOnlyAHostCanBringAbout) {
  const Pack pack = testing::pack_at("content/packs/horde.json");
  std::set<std::size_t> inputs;
  std::set<ProfileId> profiles;
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    for (const engine::Line& line : lines_of_match(pack, {.players = 4}, seed)) {
      inputs.insert(line.in.action.index());
      for (const Event& event : line.out) {
        EXPECT_FALSE(is_one_of<event::PlacementRefused>(event));
        if (const auto* bought = std::get_if<event::Purchased>(&event)) profiles.insert(bought->profile);
      }
    }
  }
  EXPECT_TRUE(inputs.contains(Action(input::BossPhase{}).index()) && inputs.contains(Action(input::Summon{}).index()));
  for (const Encounter& encounter : pack.stages.rows[0].encounters) EXPECT_TRUE(profiles.contains(encounter.profile));
}

/// The bank earns 20 between opportunities, 10 s apart, and holds 15. Grunts come in pairs for 10, and from 35 s one
/// ogre at a time for 15. The ring is so near that the party can shoot at once.
Pack clockwork() {
  return testing::pack_from(R"({"format": 2, "name": "clockwork", "population": {"hard_cap": 50},
    "arrival": {"stagger_s": 0.5, "ring_m": [0, 0]},
    "enemies": {"grunt": {"cost": 5}, "ogre": {"cost": 15}, "king": {"tier": "boss"}},
    "profiles": {"main": {"income_per_s": 2, "ceiling": 15, "cadence_s": 10, "pool": [
                   {"enemy": "grunt", "group_size": 2, "when": {"until_s": 35}}, {"enemy": "ogre", "when": {"from_s": 35}}]},
                 "court": {"income_per_s": 1, "ceiling": 5, "cadence_s": 12, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main", "boss": {"enemy": "king", "profile": "court"}}]})");
}

double measured(Measure measure, const char* label = "", const sim::Plan& plan = {.length = {60'000}},
                const char* profile = "") {
  const Pack pack = clockwork();
  Gauge gauge(pack, measure, pack.labels.find(label), pack.profiles.find(profile));
  play_match(pack, plan, 1, [&](const engine::Line& line, const Snapshot& state) {
    gauge.take(line, state);
    return true;
  });
  return gauge.value();
}

// Grunts are born at 10, 10.5, 20, 20.5, 30 and 30.5 s, and ogres at 40, 50 and 60 s. A grunt takes 1.5 s to kill, and
// an ogre 4.5 s.
TEST(Measures, ComeOutAsOnPaper) {
  EXPECT_EQ(measured(Measure::first), 10);
  EXPECT_EQ(measured(Measure::first, "ogre"), 40);
  EXPECT_EQ(measured(Measure::first, "king"), never);
  EXPECT_EQ(measured(Measure::silence), 10);
  EXPECT_EQ(measured(Measure::silence, "grunt"), 29.5);
  EXPECT_EQ(measured(Measure::rest), 7);
  EXPECT_EQ(measured(Measure::rest, "ogre"), 5.5);
  EXPECT_EQ(measured(Measure::rest, "king"), 0);
  EXPECT_EQ(measured(Measure::alive), 2);
  EXPECT_EQ(measured(Measure::alive, "ogre"), 1);
  EXPECT_EQ(measured(Measure::births), 9);
  EXPECT_EQ(measured(Measure::births, "ogre"), 3);
  EXPECT_EQ(measured(Measure::spent), 75);
  EXPECT_EQ(measured(Measure::spent, "grunt"), 30);
  EXPECT_EQ(measured(Measure::neglect), 10);
  EXPECT_EQ(measured(Measure::neglect, "ogre"), 40);
  EXPECT_EQ(measured(Measure::wasted), (120.0 - 75) / 120);
}

TEST(Measures, FollowThePartysSkillAndSize) {
  EXPECT_EQ(measured(Measure::alive, "", {.length = {60'000}, .behaviour = {.skill = {0}}}), 9);
  EXPECT_EQ(measured(Measure::rest, "ogre", {.length = {60'000}, .behaviour = {.skill = {3000}}}), 8.5);
  EXPECT_EQ(measured(Measure::rest, "ogre", {.players = 3, .length = {60'000}, .behaviour = {.split = {0}}}), 8.5);
  EXPECT_GE(measured(Measure::neglect, "", {.players = 3, .length = {60'000}, .behaviour = {.split = unit_factor}}),
            20);
}

// The king enters at 25 s and takes 30 s to kill. The grunts at 37 and 49 s are shot first, so it dies at 58 s.
TEST(Measures, OfAProfileCoverOnlyItsTime) {
  const sim::Plan plan{.length = {70'000}, .stage_time = {25'000}};
  EXPECT_EQ(measured(Measure::first, "grunt", plan, "court"), 37);
  EXPECT_EQ(measured(Measure::silence, "", plan, "court"), 12);
  EXPECT_EQ(measured(Measure::births, "grunt", plan, "court"), 2 * 60.0 / 33);
  EXPECT_EQ(measured(Measure::wasted, "", plan, "court"), (33.0 - 15) / 33);
  EXPECT_EQ(measured(Measure::silence, "", plan), 21);
}

TEST(Measures, ACensusCountsWhoIsAliveAtEachStep) {
  Census census(Millis{60'000});
  for (const engine::Line& line : lines_of_match(clockwork(), {.length = {60'000}}, 1)) census.take(line.totals);
  const std::vector<Int> counts = census.counts();
  ASSERT_EQ(counts.size(), 121);
  EXPECT_EQ(std::vector(counts.begin() + 19, counts.begin() + 27), (std::vector<Int>{0, 1, 2, 2, 1, 1, 1, 0}));
  EXPECT_DOUBLE_EQ(census.mean(), (3 * (1.5 + 2.5) + 2 * 4.5) / 60);
}

} // namespace
} // namespace muster::quick
