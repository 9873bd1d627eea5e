// `muster audit` on the logs of a game that is not a port.
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing::game_log {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Text = std::string;

constexpr const char* camp = R"({"format": 1, "name": "camp",
  "population": {"hard_cap": 5, "boss_slots": 1, "max_alive": {"archer": 1}},
  "arrival": {"stagger_s": 0.5, "expiry_s": 5, "reaction_s": 1, "ring_m": [20, 60], "footprint_m": 6},
  "enemies": {"grunt": {"cost": 10}, "archer": {"cost": 10}, "ogre": {"cost": 40}, "chief": {"tier": "boss"}},
  "compatibility": {"exclude": [["archer", "ogre"]]},
  "profiles": {"roam": {"income_per_s": 10, "ceiling": 60, "cadence_s": [2, 4], "group_size": [1, 3],
    "modes": {"single": 1, "procedural": 1}, "pool": ["grunt", "archer", {"enemy": "ogre", "when": {"from_s": 3}}]}},
  "stages": [{"name": "camp", "profile": "roam",
    "boss": {"enemy": "chief", "profile": "roam", "entry_burst": {"window_s": 4, "max_births": 1}}}]})";

Text line(double t, const char* type, const Text& fields) {
  return fmt::format(R"({{"t": {}, "type": "{}", {}}})", t, type, fields) + '\n';
}

Text bought(double t, int first_id, const std::vector<const char*>& kinds) {
  json members;
  for (const char* kind : kinds) members.push_back({{"id", first_id++}, {"enemy", kind}});
  return line(t, "purchased", R"("members": )" + members.dump());
}

Text born(double t, int id, const char* kind = "grunt", const Text& more = "") {
  return line(t, "born", fmt::format(R"("id": {}, "enemy": "{}"{})", id, kind, more));
}

Text died(double t, int id) { return line(t, "died", fmt::format(R"("id": {})", id)); }

Text party() {
  return line(0, "party", R"("players": [{"id": 1, "life": 1, "alive": true, "pos": [0, 0, 0], "area": 0}])");
}

/// Two grunts, with the ids `id` and `id + 1`.
Text pair(double t, int id) { return bought(t, id, {"grunt", "grunt"}) + born(t, id) + born(t + 500, id + 1); }

class GameLog : public ::testing::Test {
protected:
  Ran run(const Text& log, std::vector<Text> flags = {}) const {
    flags.insert(flags.begin(), {"audit", pack_, "-"});
    return muster(flags, "{\"trace\": 1, \"rules\": 1}\n" + log);
  }

  json result(const Text& log, std::vector<Text> flags = {}) const {
    flags.emplace_back("--format=json");
    const Ran ran = run(log, flags);
    EXPECT_LT(ran.status, 2) << ran.err;
    return json::parse(ran.out);
  }

  std::vector<Text> broken(const Text& log, const std::vector<Text>& flags = {}) const {
    std::vector<Text> all;
    const json faults = result(log, flags)["faults"];
    for (const json& fault : faults)
      all.push_back(fmt::format("{} {}", fault["id"].get<Text>(), fault["line"].get<int>()));
    return all;
  }

  Scratch scratch_;
  Text pack_ = scratch_.write("camp.json", camp);
};

TEST_F(GameLog, PassesPurchasesBirthsAndDeathsAndSaysWhatTheyCannotShow) {
  const Text log = pair(3000, 1) + died(4000, 1) + pair(6000, 3) + died(7000, 3) + pair(9000, 5);
  const Ran ran = run(log);
  EXPECT_EQ(ran.status, 0) << ran.out;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("not judged[safe-placement]: no birth of a member has a `pos`"),
                             HasSubstr("partly judged[bank-ceiling]"), Not(HasSubstr("[hard-cap]")),
                             HasSubstr("of the 16, 10 not judged and 3 partly judged")));
  EXPECT_EQ(result(log)["not_judged"].size(), 13U);
}

TEST_F(GameLog, IsCaughtInEachBreachThatItCanShow) {
  const Text at = R"(, "pos": [30000, 0, 0])";
  const Text one = bought(3000, 1, {"grunt"});
  const std::vector<std::pair<Text, Text>> logs{
      {pair(3000, 1) + pair(6000, 3) + bought(9000, 5, {"grunt"}), "hard-cap 8"},
      {bought(3000, 1, {"archer", "archer"}), "hard-cap 2"},
      {one + born(3000, 1) + born(4000, 2), "hard-cap 4"},
      {bought(6000, 1, {"archer", "ogre"}), "hard-exclusions 2"},
      {one + born(3000, 1) + died(4000, 1) + line(4000, "cancelled", R"("id": 1, "refund": 10000000)"),
       "no-kill-refund 5"},
      {one + born(3000, 1, "grunt", R"(, "bank": 0)") + line(3100, "died", R"("id": 1, "bank": 11000000)"),
       "no-kill-refund 4"},
      {one + line(4000, "cancelled", R"("id": 1, "reason": "expired")"), "no-kill-refund 3"},
      {one + born(8001, 1), "no-kill-refund 3"},
      {one + born(3100, 9, "chief") + born(3200, 1), "boss-no-burst 4"},
      {born(3000, 9, "chief") + pair(5000, 1), "boss-no-burst 5"},
      {born(3000, 9, "chief") + bought(4000, 1, {"grunt"}), "boss-no-burst 3"},
      {bought(3000, 1, {"grunt", "grunt"}) + born(3000, 1) + born(3499, 2), "no-catch-up 4"},
      {one + bought(4999, 2, {"grunt"}), "no-catch-up 3"},
      {one + born(2000, 1), "no-catch-up 3"},
      {bought(4000, 1, {"ogre"}) + born(4000, 1, "ogre") + bought(6000, 2, {"ogre"}), "bank-ceiling 4"},
      {one + born(3000, 1, "grunt", R"(, "ready_at": 3500)"), "reaction-window 3"},
      {one + born(3000, 1) + line(3999, "attack_allowed", R"("id": 1)"), "reaction-window 4"},
      {party() + one + born(3000, 1, "grunt", R"(, "pos": [19999, 0, 0])"), "safe-placement 4"},
      {bought(3000, 1, {"grunt", "grunt"}) + born(3000, 1, "grunt", at) +
           born(3500, 2, "grunt", R"(, "pos": [36001, 0, 0])"),
       "safe-placement 4"},
      {bought(3000, 1, {"chief"}), "no-adaptation 2"},
      {one + born(3000, 1) + died(4000, 1) + died(4000, 1), "stale-inputs 5"}};
  for (const auto& [log, breach] : logs) EXPECT_THAT(broken(log), ElementsAre(breach)) << log;
}

TEST_F(GameLog, DoubtsACountThatRestsOnEnemiesWhoAreNeverHeardOfAgain) {
  Text log = pair(3000, 1) + pair(6000, 3);
  for (int id = 5; id < 13; id += 2)
    log += pair(id * 2000, id) + died(id * 2000 + 900, id) + died(id * 2000 + 900, id + 1);
  EXPECT_THAT(broken(log), IsEmpty());
  EXPECT_THAT(run(log).out, HasSubstr("partly judged[hard-cap]: some enemies are never heard of again"));
  EXPECT_THAT(broken(log + died(30'000, 1) + died(30'000, 2) + died(30'000, 3)), ElementsAre("hard-cap 8"));
  EXPECT_THAT(broken(log + line(30'000, "removed", R"("id": 1)")), ElementsAre("hard-cap 8"));
}

TEST_F(GameLog, JudgesNoTimingWithoutTimes) {
  const Text log = R"({"type": "purchased", "members": [{"id": 1, "enemy": "grunt"}, {"id": 2, "enemy": "grunt"}]}
    {"out": [{"type": "born", "id": 1, "enemy": "grunt"}, {"type": "born", "id": 2, "enemy": "grunt"}]})";
  EXPECT_THAT(broken(log), IsEmpty());
  EXPECT_THAT(run(log).out, HasSubstr("not judged[no-catch-up]: some purchases or births have no `t`"));
}

TEST_F(GameLog, IsAllowedItsToleranceAndNoMore) {
  const Text log = party() + bought(3000, 1, {"grunt", "grunt"}) +
                   born(3000.25, 1, "grunt", R"(, "pos": [19990.5, 0.1, 0])") + born(3484.5, 2);
  EXPECT_THAT(broken(log), ElementsAre("safe-placement 4", "no-catch-up 5"));
  EXPECT_THAT(broken(log, {"--tolerance-ms=16.7", "--tolerance-mm=10"}), IsEmpty());
  EXPECT_THAT(broken(log, {"--tolerance-ms=14", "--tolerance-mm=8"}), ElementsAre("safe-placement 4", "no-catch-up 5"));
  EXPECT_EQ(run(log, {"--tolerance-ms=-1"}).status, 2);
}

/// A whole trace but for the handshake, at 60 frames a second. The member is born in the frame of its purchase.
Text frames(int until_purchase, const Text& birth, double bank_a_frame = 0) {
  Text log =
      R"({"in": {"type": "party", "players": [{"id": 1, "life": 1, "alive": true, "pos": [0, 0, 0], "area": 0}]}, "out": []}
    {"in": {"type": "start_stage", "stage": "camp", "number": 1}, "out": [{"type": "profile_started", "profile": "roam"}]}
)";
  for (int frame = 1; frame < until_purchase; ++frame) {
    log += fmt::format(R"({{"in": {{"type": "advance", "ms": 16.6667}}, "out": []{}}})",
                       bank_a_frame > 0 ? fmt::format(R"(, "bank": {})", frame * bank_a_frame) : "") +
           '\n';
  }
  return log +
         R"({"in": {"type": "advance", "ms": 16.6667}, "out": [{"type": "purchased", "group": 1, "mode": "single", "area": 0, )"
         R"("members": [{"id": 1, "enemy": "grunt"}]}, {"type": "born", "id": 1, "enemy": "grunt", "source": "purchase", )" +
         birth + "}]}\n";
}

TEST_F(GameLog, IsJudgedInFullIfItLacksOnlyTheHandshake) {
  const Text right = R"("pos": [30000, 0, 0], "ready_at": 3000)";
  EXPECT_THAT(broken(frames(120, right)), IsEmpty());
  EXPECT_THAT(run(frames(120, right)).out,
              AllOf(HasSubstr("leaves out the placement handshake"), Not(HasSubstr("[bank-ceiling]"))));
  EXPECT_THAT(broken(frames(120, R"("pos": [100, 0, 0], "ready_at": 3000)")), ElementsAre("safe-placement 123"));
  EXPECT_THAT(broken(frames(119, right)), ElementsAre("no-catch-up 122", "reaction-window 122"));
  EXPECT_THAT(broken(frames(119, right), {"--tolerance-ms=17"}), IsEmpty());
  EXPECT_THAT(broken(frames(120, right, 166'667), {"--tolerance-ms=17"}), IsEmpty());
  EXPECT_THAT(broken(frames(120, right, 170'000), {"--tolerance-ms=17"}), Not(IsEmpty())) << "small gains add up";
}

TEST_F(GameLog, IsMeasuredBesideThePack) {
  const Text log = pair(3000, 1) + died(4000, 1) + died(6000, 2) + pair(9500, 3);
  const json pace = result(log, {"--pace", "--runs=2"})["pace"]["pace"];
  EXPECT_DOUBLE_EQ(pace["alive"]["log"]["value"], 0.4);
  EXPECT_DOUBLE_EQ(pace["births"]["log"]["value"], 24);
  EXPECT_DOUBLE_EQ(pace["quiet"]["log"]["value"], 3.5);
  const json sim = json::parse(muster({"sim", pack_, "--runs=2", "--minutes=0.167", "--format=json"}).out);
  EXPECT_NEAR(pace["births"]["pack"]["value"], sim["estimates"]["pace"]["births"]["value"], 0.1);
  EXPECT_FALSE(pace.contains("income_lost")) << "the log has no bank";
}

TEST_F(GameLog, GetsAPageOfItsFirstFailingRun) {
  const Text log =
      pair(3000, 1) + "{\"trace\": 1, \"rules\": 1}\n" + bought(6000, 1, {"archer", "ogre"}) + died(7000, 8);
  scratch_.write("floor.obj", "v -90 0 -90\nv -90 0 90\nv 90 0 90\nv 90 0 -90\nf 1 2 3 4\n");
  EXPECT_EQ(run(log, {"--html", "page.html", "--mesh", "floor.obj"}).status, 1);
  EXPECT_THAT(file_text("page.html"), AllOf(HasSubstr("run 2 of 2"), HasSubstr("buys 1 archer, 1 ogre"),
                                            HasSubstr(R"("id":"hard-exclusions","line":6)"),
                                            HasSubstr("What the log cannot show"), HasSubstr(R"("ground":{)")));
  EXPECT_THAT(run(log, {"--html", pack_}).err, HasSubstr("would overwrite the pack"));
}

} // namespace
} // namespace muster::testing::game_log
