// Plays matches as a user does, and reads their reports and traces.
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace muster::testing {
namespace {

using nlohmann::json;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

std::string shipped(const std::string& name) { return source_path("content/packs/" + name + ".json"); }

Ran sim(const std::string& pack, Words flags) {
  flags.insert(flags.begin(), {"sim", pack});
  return muster(flags);
}

json report_of(const std::string& pack, Words flags) {
  flags.insert(flags.end(), {"--format", "json"});
  const Ran ran = sim(pack, flags);
  EXPECT_EQ(ran.status, 0) << ran.err << ran.out.substr(0, 2000);
  return json::parse(ran.out);
}

Ran one_match(const std::string& pack, Words flags) {
  flags.insert(flags.end(), {"--runs", "1", "--trace", "match.jsonl"});
  return sim(pack, flags);
}

/// How many lines of the last match's trace hold all these pieces.
long lines_with(const Words& pieces) {
  std::ifstream trace("match.jsonl");
  long count = 0;
  for (std::string line; std::getline(trace, line);) {
    std::erase(line, ' ');
    if (std::ranges::all_of(pieces, [&](const std::string& piece) { return line.find(piece) != line.npos; })) ++count;
  }
  return count;
}

std::string square_floor(int side) {
  const std::string far = std::to_string(side);
  return "v 0 0 0\nv 0 0 " + far + "\nv " + far + " 0 " + far + "\nv " + far + " 0 0\nf 1 2 3\nf 1 3 4\n";
}

class Sim : public ::testing::Test {
protected:
  Scratch scratch;
};

class TenMinutes : public Sim, public ::testing::WithParamInterface<std::tuple<std::string, std::string>> {};

TEST_P(TenMinutes, BreakNoGuaranteeAndEveryBirthHasARoute) {
  const auto& [mesh, players] = GetParam();
  Words flags{"--players", players, "--minutes", "10", "--runs", "1", "--confirm-routes", "--trace", "match.jsonl"};
  if (!mesh.empty()) {
    const char* folder = std::getenv("MUSTER_MESHES");
    if (folder == nullptr) GTEST_SKIP() << "MUSTER_MESHES is not set";
    flags.insert(flags.end(), {"--mesh", std::string(folder) + "/" + mesh});
  }
  const json report = report_of(shipped("baseline"), flags);
  EXPECT_EQ(report["faults"], json::array());
  if (mesh.empty()) {
    EXPECT_EQ(report["warnings"], json::array());
  }
  const long placed = lines_with({R"("type":"placed")", R"("born")"});
  const long bosses = lines_with({R"("source":"boss")"});
  EXPECT_GT(placed, 40);
  EXPECT_GT(bosses, 0);
  EXPECT_EQ(report["routes_confirmed"], placed + bosses);
  EXPECT_EQ(lines_with({"placement_refused"}) + lines_with({R"("ignored")"}), 0);
}

INSTANTIATE_TEST_SUITE_P(Baseline, TenMinutes,
                         ::testing::Combine(::testing::Values("", "dungeon.obj", "nav_test.obj",
                                                              "truck_town/town_model.gltf"),
                                            ::testing::Values("1", "2", "4")));

TEST_F(Sim, EveryShippedPackPlaysAndItsTraceReplays) {
  for (const auto& file : std::filesystem::directory_iterator(source_path("content/packs"))) {
    SCOPED_TRACE(file.path());
    const Ran ran =
        one_match(file.path(), {"--players", "2", "--minutes", "2", "--stage-time", "60", "--confirm-routes"});
    EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
    EXPECT_THAT(ran.out, ::testing::Not(HasSubstr("warning")));
    EXPECT_GT(lines_with({R"("died")"}), 3);
    EXPECT_EQ(muster({"replay", file.path(), "match.jsonl"}).status, 0);
  }
}

TEST_F(Sim, PlayersSplitFightDieAndMoveOn) {
  const Ran ran = one_match(shipped("baseline"), {"--players", "4", "--minutes", "6", "--stage-time", "120", "--split",
                                                  "1", "--skill", "0.7", "--difficulty", "hard"});
  EXPECT_THAT(ran.out, HasSubstr("split off alone"));
  for (const Words& sign : std::vector<Words>{{R"("alive":false)"},
                                              {R"("party")", R"("life":2)"},
                                              {"start_stage", R"("number":2)"},
                                              {"attack_allowed"},
                                              {R"("killed")", R"("pos")", R"("by")", R"("in_sight")", R"("facing")"},
                                              {R"("island")"},
                                              {R"("watched":true)"},
                                              {R"("goal":"pursue")"}}) {
    EXPECT_GT(lines_with(sign), 0) << sign.back();
  }
}

TEST_F(Sim, WallsHideEnemiesAndOnlyTheHiddenAreRetired) {
  const std::string pack = scratch.write("snails.json", R"({
    "format": 1, "name": "snails", "population": {"hard_cap": 20}, "arrival": {"ring_m": [40, 55]},
    "bodies": {"slow": {"speed_m_per_s": 0.01}},
    "roles": {"medic": {"stance": "support", "support": {"range_m": 100}}},
    "enemies": {"snail": {"cost": 0, "body": "slow"}, "medic": {"cost": 0, "body": "slow", "role": "medic"}},
    "profiles": {"only": {"income_per_s": 0, "ceiling": 0, "cadence_s": 1, "pool": ["snail", "medic"]}},
    "stages": [{"name": "field", "profile": "only"}]})");
  const Ran ran = one_match(pack, {"--minutes", "1", "--roam", "0"});
  ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
  std::map<int, bool> watched;
  int retired = 0;
  std::ifstream trace("match.jsonl");
  for (std::string line; std::getline(trace, line);) {
    const json input = json::parse(line).value("in", json::object());
    for (const json& view : input.value("enemies", json::array())) watched[view["id"]] = view.value("watched", false);
    if (input.value("type", "") != "retired") continue;
    ++retired;
    EXPECT_FALSE(watched[input["id"]]) << line;
  }
  EXPECT_GT(retired, 0);
  EXPECT_GT(lines_with({R"("watched":true)"}), 0);
  EXPECT_GT(lines_with({"unseen_allies"}), 0);
}

TEST_F(Sim, OneSeedGivesOneResultOnAnyNumberOfThreads) {
  const auto play = [](const char* seed, const char* jobs) {
    return report_of(shipped("baseline"),
                     {"--players", "2", "--minutes", "1", "--runs", "5", "--seed", seed, "-j", jobs});
  };
  const json report = play("7", "1");
  EXPECT_EQ(report, play("7", "4"));
  EXPECT_NE(report["estimates"], play("70", "4")["estimates"]);
  EXPECT_LT(report["estimates"]["pace"]["alive"]["low"], report["estimates"]["pace"]["alive"]["high"]);
}

TEST_F(Sim, TraceKeepsTheFirstMatchOrEachOnAnyNumberOfThreads) {
  const auto play = [](const char* seed, const char* runs, const char* jobs, const char* trace) {
    return sim(shipped("baseline"), {"--minutes", "0.2", "--seed", seed, "--runs", runs, "-j", jobs, "--trace", trace})
        .status;
  };
  const auto files_in = [](const char* folder) {
    return std::distance(std::filesystem::directory_iterator(folder), {});
  };
  ASSERT_EQ(play("9", "3", "1", "named/{seed}-{seed}.jsonl") + play("9", "3", "3", "folder/") +
                play("9", "3", "3", "first/only.jsonl") + play("11", "1", "1", "last.jsonl"),
            0);
  EXPECT_EQ(files_in("named"), 3);
  EXPECT_EQ(files_in("first"), 1);
  EXPECT_EQ(file_text("named/9-9.jsonl"), file_text("first/only.jsonl"));
  EXPECT_EQ(file_text("named/11-11.jsonl"), file_text("last.jsonl"));
  EXPECT_EQ(file_text("named/10-10.jsonl"), file_text("folder/baseline.sim-10.jsonl"));
  ASSERT_EQ(play("12", "1", "1", "folder"), 0);
  EXPECT_EQ(files_in("folder"), 4);
}

TEST_F(Sim, NoLaterTraceOverwritesAnInputOrThePage) {
  const std::string text = file_text(shipped("baseline"));
  const Ran ran = sim(scratch.write("3.json", text), {"--minutes", "0.1", "--trace", "{seed}.json"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("--trace 3.json would overwrite the pack"));
  EXPECT_EQ(file_text("3.json"), text);
  EXPECT_FALSE(std::filesystem::exists("1.json"));
  EXPECT_THAT(sim("3.json", {"--minutes", "0.1", "--trace", "{seed}.x", "--html", "2.x"}).err,
              HasSubstr("--trace 2.x would overwrite the page"));
  scratch.write("2.txt", "notes");
  EXPECT_THAT(sim("3.json", {"--minutes", "0.1", "--trace", "{seed}.txt"}).err, HasSubstr("Muster did not write"));
}

TEST_F(Sim, ALoneProfileWithAFixedCadenceGivesKnownWaitsAndRoles) {
  const std::string pack = scratch.write("clock.json", R"({
    "format": 1, "name": "clock", "population": {"hard_cap": 50}, "roles": {"near": {}, "far": {"stance": "hold"}},
    "enemies": {"dog": {"cost": 0, "role": "near"}, "archer": {"cost": 0, "role": "far"}},
    "templates": {"hunt": {"members": {"dog": 3, "archer": 1}}},
    "profiles": {"only": {"income_per_s": 0, "ceiling": 0, "cadence_s": 7, "modes": {"template": 1},
                          "templates": ["hunt"]}},
    "stages": [{"name": "field", "profile": "only"}]})");
  const json figures = report_of(pack, {"--minutes", "0.45", "--runs", "2", "--skill", "20"})["estimates"];
  for (const char* column : {"worst", "longest", "mean"})
    EXPECT_EQ(figures["neglect"]["1"][column]["value"], 7) << column;
  EXPECT_EQ(figures["roles"]["near"]["births"]["value"], 0.75);
  EXPECT_FALSE(figures.contains("cooperation"));
  EXPECT_FALSE(figures.contains("support"));
}

TEST_F(Sim, ABreachFailsWithATraceUnlessItIsWaived) {
  json pack = json::parse(file_text(shipped("capped_spawner")), nullptr, true, true);
  EXPECT_THAT(one_match(shipped("capped_spawner"), {"--minutes", "0.2"}).out, HasSubstr("waived[reaction-window]"));
  pack.erase("waive");
  const Ran ran = sim(scratch.write("bare.json", pack.dump()), {"--minutes", "0.2", "--runs", "3"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("error[reaction-window]: in 3 of 3 runs"));
  const Ran replayed = muster({"replay", "bare.json", "out/bare.sim-reaction-window.jsonl"});
  EXPECT_EQ(replayed.status, 1);
  EXPECT_THAT(replayed.out, HasSubstr("error[reaction-window]"));
}

TEST_F(Sim, HostMetersWanderUnlessTheyAreScripted) {
  one_match(shipped("rts_commander"), {"--minutes", "1", "--force", "7", "--meter", "area_threat=80@12.5", "--order",
                                       "retreat@40", "--stance", "defensive"});
  EXPECT_EQ(lines_with({R"("type":"meter")", "area_threat"}), 1);
  EXPECT_EQ(lines_with({"area_threat", R"("set":80)", R"("t":12500)"}), 1);
  EXPECT_EQ(lines_with({R"("type":"meter")", "kill_ratio"}), 5);
  EXPECT_EQ(lines_with({R"("order":"retreat")", R"("t":40000)"}), 1);
  EXPECT_EQ(lines_with({R"("stance":"defensive")", R"("t":0)"}), 1);
  EXPECT_GT(lines_with({R"("party")", R"("force":7)"}), 0);
}

TEST_F(Sim, AStageTooSmallIsAResult) {
  const Words flags{"--mesh", scratch.write("yard.obj", square_floor(12)), "--minutes", "1"};
  const Ran ring = one_match(shipped("baseline"), flags);
  EXPECT_EQ(ring.status, 0) << ring.err;
  EXPECT_THAT(ring.out, HasSubstr("little room for the pack's ring"));
  EXPECT_THAT(one_match(shipped("capped_spawner"), flags).out, HasSubstr("anchor `crypt` is off the mesh"));
}

TEST_F(Sim, ThePageHoldsTheReport) {
  EXPECT_EQ(one_match(shipped("baseline"), {"--minutes", "0.5", "--html", "page.html"}).status, 0);
  EXPECT_THAT(file_text("page.html"), HasSubstr("income lost at the ceiling"));
}

TEST_F(Sim, BadUsageNamesItsCauseAndLosesNothing) {
  const std::string text = file_text(shipped("rts_commander"));
  const std::string pack = scratch.write("pack.json", text);
  for (const auto& [flags, cause] :
       std::vector<std::pair<Words, std::string>>{{{"--players", "5"}, "from 1 to 4"},
                                                  {{"--minutes", "0"}, "--minutes takes"},
                                                  {{"--split", "30%"}, "from 0 to 1"},
                                                  {{"--stage", "skirmsh"}, "`skirmish`"},
                                                  {{"--meter", "area_threat"}, "NAME=VALUE@SECONDS"},
                                                  {{"--meter", "area_threat=101@3"}, "from 0 to 100"},
                                                  {{"--order", "retreat@600"}, "after the match"},
                                                  {{"--order", "flee"}, "no order `flee`"},
                                                  {{"--scale", "nan"}, "--scale takes"},
                                                  {{"--mesh", "gone.obj"}, "gone.obj"},
                                                  {{"--trace", "./pack.json"}, "overwrite the pack"},
                                                  {{"--trace", "a", "--html", "./a"}, "overwrite the page"},
                                                  {{"--trace", "pack.json/"}, "cannot write"},
                                                  {{"--html", "."}, "cannot write"}}) {
    const Ran ran = sim(pack, flags);
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  EXPECT_EQ(file_text(pack), text);
  EXPECT_THAT(sim(shipped("baseline"), {"--order", "attack"}).err, HasSubstr("`tactics.command`"));
  EXPECT_THAT(sim(shipped("arcade"), {"--meter", "rank=3"}).err, HasSubstr("not the host's"));
}

} // namespace
} // namespace muster::testing
