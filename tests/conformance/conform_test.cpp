// `muster conform` against ports that are right, that are wrong, and that hang, crash or print junk.
#include "properties/conformance/generate.hpp"
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <chrono>
#include <csignal>
#include <set>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace muster::testing {
namespace {

using conformance::Suite;
using nlohmann::json;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

std::string reference() { return MUSTER_PROGRAM " conform --serve"; }

Ran conform(Words flags, const Words& port) {
  flags.insert(flags.begin(), "conform");
  flags.emplace_back("--");
  flags.insert(flags.end(), port.begin(), port.end());
  return muster(flags);
}

Ran conform_script(const Words& flags, const std::string& script) { return conform(flags, {"sh", "-c", script}); }

TEST(Conform, PassesTheReference) {
  const Ran ran = conform({"--runs", "20", "--format", "json"}, {MUSTER_PROGRAM, "conform", "--serve"});
  ASSERT_EQ(ran.status, 0) << ran.out << ran.err;
  const json passed = json::parse(ran.out)["passed"];
  ASSERT_EQ(passed.size(), 30U); // nine suites, twenty additions, and the generated runs
  EXPECT_EQ(passed.back()["cases"], 20);
  EXPECT_GT(passed.back()["steps"], 500);
}

TEST(Conform, AsksAHalfFinishedPortForNothingLater) {
  const Scratch scratch;
  EXPECT_EQ(conform({"--suite", "boss", "--runs", "40"}, {FAULTY_PORT, "core-only"}).status, 0);
  EXPECT_EQ(conform({"--suite", "reports", "--runs", "0"}, {FAULTY_PORT, "core-only"}).status, 1);
}

TEST(Conform, GeneratedRunsKeepWithinTheirSuiteAndReachItsEvents) {
  for (const Suite suite : {Suite::income, Suite::draws, Suite::groups, Suite::arrival, Suite::reports}) {
    conformance::Generator generator(3, suite);
    Suite furthest = Suite::random;
    for (int run = 0; run < 40; ++run) {
      const auto play = std::get<conformance::Play>(generator.next().task);
      furthest = std::max(furthest, conformance::suite_of(play.content->pack));
      for (const engine::Line& line : engine::play(play.content->pack, play.script)) {
        furthest = std::max(furthest, conformance::suite_of(line.in));
        ASSERT_TRUE(is_within(suite, line.out));
      }
    }
    EXPECT_EQ(name_of(furthest), name_of(suite));
  }
}

TEST(Conform, AcceptsOtherWaysOfWritingJson) {
  const std::string quirks = R"(1s/^/\xef\xbb\xbf/; s/"t":\([0-9]*\)/"t": \1.0, "note": [1]/; s/,"until":null//g; )"
                             R"(s/"type":"died"/&,"x":null/; s/$/\r\n/)";
  const Ran ran = conform_script({"--runs", "0"}, reference() + " | sed -u '" + quirks + "'");
  EXPECT_EQ(ran.status, 0) << ran.out;
}

TEST(Conform, PlaysTheGamesOwnPack) {
  const std::string path = source_path("content/packs/stress_director.json");
  EXPECT_EQ(conform_script({"--pack", path, "--no-vectors", "--runs", "3"}, reference()).status, 0);
  EXPECT_THAT(conform_script({"--pack", path, "--suite", "boss"}, reference()).err,
              HasSubstr("needs the suite `opt-in`"));
}

TEST(Conform, TestsOnlyTheAdditionsThatAPortLists) {
  const auto listing = [](const std::string& field) {
    return "tee asked | " + reference() + R"( | sed -u '1s/.*/{"protocol":1)" + field + "}/'";
  };
  const Scratch scratch;
  const Ran none = conform_script({"--runs", "30", "--format", "json"}, listing(""));
  ASSERT_EQ(none.status, 0) << none.out << none.err;
  const json untested = json::parse(none.out).at("untested_additions");
  EXPECT_EQ(untested.size(), 20U);
  for (const char* word : {R"("additions")", R"("boss_phase")", R"("summon")", R"("others")"})
    EXPECT_EQ(file_text("asked").find(word), std::string::npos) << word;

  const std::string one = listing(R"(,"additions":["skip_barred"])");
  const Ran partly = conform_script({"--runs", "30"}, one);
  EXPECT_EQ(partly.status, 0);
  EXPECT_THAT(partly.out.substr(partly.out.find("not tested")),
              ::testing::AllOf(HasSubstr("area_share"), ::testing::Not(HasSubstr("skip_barred"))));
  EXPECT_THAT(file_text("asked"), HasSubstr(R"("skip_barred")"));
  EXPECT_THAT(conform_script({"--pack", source_path("content/packs/baseline.json")}, one).err, HasSubstr("keep_waits"));
}

TEST(Conform, AsksForNoAdditionBesideTheOneThatAPortLists) {
  const Scratch scratch;
  for (const std::string name : {"alongside", "summons", "too_cheap"}) {
    const std::string port =
        "tee asked | " + reference() + R"( | sed -u '1s/.*/{"protocol":1,"additions":[")" + name + R"("]}/')";
    ASSERT_EQ(conform_script({"--runs", "30"}, port).status, 0);
    std::set<std::string> asked_for;
    std::istringstream requests(file_text("asked"));
    for (std::string line; std::getline(requests, line);) {
      if (!line.starts_with(R"({"op":"load")")) continue;
      for (const std::string listed : json::parse(line)["pack"].value("additions", json::array()))
        asked_for.insert(listed);
    }
    EXPECT_THAT(asked_for, ::testing::ElementsAre(name));
  }
}

TEST(Conform, GeneratedRunsReachEachListedAdditionAndNoOther) {
  for (const Addition addition : all_additions()) {
    conformance::Generator generator(3, conformance::suite_of(addition), {addition});
    bool reached = false;
    for (int run = 0; run < 300 && !reached; ++run) {
      const Additions used = additions_of(std::get<conformance::Play>(generator.next().task).content->pack);
      reached = !used.empty();
      ASSERT_TRUE(!reached || used == Additions{addition}) << name_of(addition);
    }
    EXPECT_TRUE(reached) << name_of(addition);
  }
}

struct Planted {
  const char* fault;
  const char* suite;
  const char* rule;
};

class PlantedFault : public ::testing::TestWithParam<Planted> {
protected:
  static void expect_caught(Words flags) {
    const Scratch scratch;
    flags.insert(flags.end(), {"--suite", GetParam().suite, "--format", "json"});
    const Ran ran = conform(flags, {FAULTY_PORT, GetParam().fault});
    ASSERT_EQ(ran.status, 1) << ran.out << ran.err;
    const json failure = json::parse(ran.out)["failure"];
    EXPECT_EQ(failure["kind"], "mismatch");
    EXPECT_LE(failure["step"], 12) << ran.out;
    EXPECT_THAT(failure["rules"].dump(), HasSubstr(GetParam().rule)) << ran.out;
    const Ran replayed = muster({"replay", failure["pack"], failure["trace"], "--format", "json"});
    EXPECT_EQ(json::parse(replayed.out)["inputs"], failure["step"]) << replayed.err;
    EXPECT_EQ(replayed.status, 0) << replayed.out;
    const Ran again = conform({"--trace", failure["trace"]}, {FAULTY_PORT, GetParam().fault});
    EXPECT_EQ(again.status, failure["repeats"] == true ? 1 : 0) << again.out << again.err;
  }
};

class PortersFault : public PlantedFault {};

TEST_P(PlantedFault, IsCaughtByAVectorAndShrunk) { expect_caught({"--runs", "0"}); }
TEST_P(PortersFault, IsCaughtByAGeneratedRunAndShrunk) { expect_caught({"--no-vectors", "--runs", "2000"}); }

auto porters_faults() {
  return ::testing::Values(Planted{"float-income", "income", "INC-2"}, Planted{"truncation", "income", "INC-1"},
                           Planted{"draw-order", "groups", "SEL-6"}, Planted{"swapped-streams", "draws", "SEL-4"},
                           Planted{"expiry", "arrival", "ARR-5"}, Planted{"refreshed-report", "reports", "REP-4"});
}

auto other_faults() {
  return ::testing::Values(Planted{"patience", "draws", "SEL-1"}, Planted{"stagger", "arrival", "ARR-1"},
                           Planted{"inner-ring", "arrival", "ARR-3"}, Planted{"outer-ring", "arrival", "ARR-3"},
                           Planted{"footprint", "arrival", "ARR-3"}, Planted{"needless-near", "arrival", "ARR-1"},
                           Planted{"sight", "reports", "SEE-1"}, Planted{"memory", "reports", "SEE-1"},
                           Planted{"report-gap", "reports", "REP-2"}, Planted{"cooldown", "reports", "ATK-1"},
                           Planted{"refresh", "squads", "ASG-1"}, Planted{"ids-leak", "draws", "BUY-1"},
                           Planted{"no-exclusions", "groups", "GRP-7"}, Planted{"long-pursuit", "squads", "SEE-3"},
                           Planted{"wrong-objective", "squads", "ASG-2"});
}

auto faults_in_additions() {
  return ::testing::Values(Planted{"side-order", "boss", "ADD-7"}, Planted{"side-bank", "boss", "ADD-7"},
                           Planted{"encounter-end", "opt-in", "ADD-8"}, Planted{"phase-order", "boss", "ADD-9"},
                           Planted{"summon-list", "boss", "ADD-10"}, Planted{"own-slots", "boss", "ADD-11"},
                           Planted{"rest", "boss", "ADD-12"}, Planted{"party-rows", "arrival", "ADD-13"},
                           Planted{"ration", "arrival", "ADD-14"}, Planted{"stage-time", "arrival", "ADD-15"},
                           Planted{"cheapest-tier", "arrival", "ADD-16"}, Planted{"too-cheap", "arrival", "ADD-17"},
                           Planted{"repeat", "arrival", "ADD-18"}, Planted{"after-purchase", "arrival", "ADD-19"},
                           Planted{"coefficient", "arrival", "ADD-20"});
}

std::string fault_name(const ::testing::TestParamInfo<Planted>& info) {
  std::string name = info.param.fault;
  std::ranges::replace(name, '-', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Usual, PlantedFault, porters_faults(), fault_name);
INSTANTIATE_TEST_SUITE_P(Edges, PlantedFault, other_faults(), fault_name);
INSTANTIATE_TEST_SUITE_P(Additions, PlantedFault, faults_in_additions(), fault_name);
INSTANTIATE_TEST_SUITE_P(Usual, PortersFault, porters_faults(), fault_name);

TEST(Conform, ShowsTheStepTheFieldBothValuesAndTheRule) {
  const Scratch scratch;
  const Ran ran = conform({"--witness-dir", "w"}, {FAULTY_PORT, "truncation"});
  for (const char* part : {"error[mismatch]: step 3: `bank` differs", "= reference: 3952", "= port:      3944",
                           "INC-1: the rate is rounded down after each factor (docs/spec/time.md)",
                           "muster replay w/conform.failure.pack.json w/conform.failure.jsonl"}) {
    EXPECT_THAT(ran.out, HasSubstr(part));
  }
}

TEST(Conform, ShrinksACrashAndShowsItsStderr) {
  const Scratch scratch;
  const Ran ran = conform({}, {FAULTY_PORT, "crash"});
  EXPECT_THAT(ran.out, HasSubstr("error[crash]: step 5: the port exited with status 70 before it replied"));
  EXPECT_THAT(ran.out, HasSubstr("| Unhandled exception: no such enemy"));
}

TEST(Conform, NamesWhatAMisbehavingPortDid) {
  const Scratch scratch;
  const std::vector<std::pair<std::string, std::string>> ports{
      {"exit 3", "exited with status 3"},
      {"kill -KILL $$", "was ended by signal 9"},
      {"echo Welcome; " + reference(), "printed `Welcome` where a reply belongs"},
      {R"(printf '\377\033[2J\n'; cat)", "printed `\\xff\\u{1b}[2J`"},
      {"yes '{}'", "it has no `protocol`"},
      {"cat /dev/zero", "floods its stdout"},
      {"yes ''", "floods its stdout"},
      {"yes >&2", "floods its stderr"},
      {reference() + "; echo Bye", "answers no request: `Bye`"},
      {reference() + R"( | sed -u 's/.*values.*/{"error": "not written"}/')", "replied with the error \"not written\""},
      {reference() + " | sed -u 's/2068313097/1/'", "`values[1]` differs"},
      {"echo '{\"protocol\": 2}'; cat", "`protocol` differs"}};
  for (const auto& [script, message] : ports) {
    const Ran ran = conform_script({"--suite", "random", "--timeout", "60"}, script);
    EXPECT_EQ(ran.status, 1) << script;
    EXPECT_THAT(ran.out, HasSubstr(message)) << script;
  }
}

TEST(Conform, RefusesBadUsage) {
  EXPECT_THAT(conform({}, {"./no-such-port"}).err, HasSubstr("cannot start `./no-such-port`: No such file"));
  EXPECT_THAT(conform({"--suite", "bos"}, {"true"}).err, HasSubstr("`boss`"));
  EXPECT_THAT(muster({"conform"}).err, HasSubstr("after `--`"));
  EXPECT_EQ(conform({"--no-vectors", "--runs", "0"}, {"true"}).status, 2);
  EXPECT_EQ(conform({"--timeout", "0"}, {"true"}).status, 2);
}

bool comes_true(const auto& condition) {
  for (int tries = 0; tries < 3000 && !condition(); ++tries) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return condition();
}

/// A port that starts a child, which notes its id and never answers.
const char* const sleeper = "sleep 100 & echo $! > id.part; mv id.part id; wait";

bool child_has_ended() {
  std::string state;
  std::getline(std::ifstream("/proc/" + std::to_string(std::stoi(file_text("id"))) + "/stat"), state);
  return state.empty() || state.find(") Z") != std::string::npos;
}

TEST(Conform, EndsAHungPortAndItsChildren) {
  const Scratch scratch;
  EXPECT_THAT(conform_script({"--timeout", "2"}, sleeper).out, HasSubstr("error[hang]: the port gave no reply in 2 s"));
  EXPECT_TRUE(comes_true(child_has_ended));
}

TEST(Conform, EndsAPortThatPrintsBlankLinesForEver) {
  EXPECT_THAT(conform_script({"--timeout", "0.5"}, "while :; do echo; done").out,
              HasSubstr("error[hang]: the port gave no reply in 0.5 s; it has printed only blank lines"));
}

TEST(Conform, EndsThePortOnCtrlC) {
  const Scratch scratch;
  const pid_t child = fork();
  if (child == 0) {
    std::signal(SIGINT, SIG_DFL);
    execl(MUSTER_PROGRAM, "muster", "conform", "--timeout", "60", "--", "sh", "-c", sleeper, nullptr);
    _exit(1);
  }
  ASSERT_GT(child, 0);
  EXPECT_TRUE(comes_true([] { return std::filesystem::exists("id"); }));
  kill(child, SIGINT);
  int status = 0;
  waitpid(child, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status) && WTERMSIG(status) == SIGINT);
  EXPECT_TRUE(comes_true(child_has_ended));
}

} // namespace
} // namespace muster::testing
