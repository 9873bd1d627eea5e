// What `conform` says of a failure, the commands that it prints, and `conform --trace`.
#include "properties/conformance/symptoms.hpp"
#include "properties/conformance/topics.hpp"
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <sys/wait.h>

namespace muster::testing::report {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::HasSubstr;
using Arguments = std::vector<std::string>;

class ConformReport : public ::testing::Test {
protected:
  static Ran against(const std::string& fault, Arguments flags, const std::string& stdin_text = "") {
    flags.insert(flags.begin(), "conform");
    const Arguments port =
        fault.empty() ? Arguments{"--", MUSTER_PROGRAM, "conform", "--serve"} : Arguments{"--", FAULTY_PORT, fault};
    flags.insert(flags.end(), port.begin(), port.end());
    return muster(flags, stdin_text);
  }

  static json failure_of(const std::string& fault, Arguments flags) {
    flags.emplace_back("--format=json");
    return json::parse(against(fault, flags).out)["failure"];
  }

  /// Gives a shell the command that the report prints after `label`, and returns its exit status.
  static int paste(const std::string& report, const std::string& label) {
    const std::size_t from = report.find(label + "muster ") + label.size() + 6;
    const std::string command = MUSTER_PROGRAM + report.substr(from, report.find('\n', from) - from) + " >pasted 2>&1";
    return WEXITSTATUS(std::system(command.c_str())); // NOLINT(bugprone-command-processor): the shell is under test
  }

  std::string playtest(const std::string& inputs) const {
    return muster({"step", pack_, "--seed", "5"}, opening_ + inputs).out;
  }

  Scratch scratch_;
  std::string pack_ = scratch_.write("game/pack.json", R"({"format": 1, "name": "nest", "include": ["enemies.json"],
    "population": {"hard_cap": 2, "descendants": "ignore_cap"}, "stages": [{"name": "nest", "profile": "roam"}],
    "profiles": {"roam": {"income_per_s": 50, "ceiling": 40, "cadence_s": 1, "pool": ["egg"]}}})");
  std::string part_ = scratch_.write("game/enemies.json",
                                     R"({"enemies": {"egg": {"cost": 10, "splits_into": {"mite": 3}}, "mite": {}}})");
  std::string opening_ =
      R"({"type": "party", "players": [{"id": 1, "life": 1, "alive": true, "pos": [0, 0, 0], "area": 0}]}
    {"type": "start_stage", "stage": "nest", "number": 1}
    {"type": "advance", "ms": 1000}
)";
  std::string birth_ = R"({"type": "placed", "request": 1, "pos": [30000, 0, 0]})"
                       "\n";
};

TEST_F(ConformReport, ShowsTheWholeEventOfBothSides) {
  const Arguments flags{"--suite", "reports", "--runs", "0"};
  const json failure = failure_of("refreshed-report", flags);
  const json reference = json::parse(failure["reference_event"].get<std::string>());
  json port = json::parse(failure["port_event"].get<std::string>());
  EXPECT_EQ(reference["type"], "report");
  EXPECT_EQ(port["seen_at"].dump(), failure["port"].get<std::string>());
  port["seen_at"] = reference["seen_at"];
  EXPECT_EQ(port, reference);
  EXPECT_THAT(against("refreshed-report", flags).out,
              AllOf(HasSubstr(R"(= the reference's event: {"type":"report","from":)"),
                    HasSubstr(R"(= the port's event:      {"type":"report","from":)")));
  EXPECT_TRUE(failure_of("truncation", flags)["port_event"].is_null());
}

TEST_F(ConformReport, CitesTheInputsOwnRuleWhereItIsIgnored) {
  const std::string log = playtest(R"({"type": "placed", "request": 1, "pos": [200000000, 0, 0]})");
  const json rules = failure_of("wrong-refusal", {"--pack", pack_, "--trace", scratch_.write("log", log)})["rules"];
  ASSERT_EQ(rules.size(), 1U);
  EXPECT_EQ(rules[0]["rule"], "ARR-2");
}

TEST_F(ConformReport, HasATopicForEachRuleThatItCanCite) {
  for (const conformance::Symptom& symptom : conformance::symptoms) {
    std::istringstream rules{std::string(symptom.rules)};
    for (std::string rule; rules >> rule;) EXPECT_EQ(conformance::citation_of(rule).rule, rule);
  }
  for (const std::string_view rule : conformance::rules_of_inputs) EXPECT_EQ(conformance::citation_of(rule).rule, rule);
}

TEST_F(ConformReport, NamesTheRunThatFailedFirst) {
  for (const char* fault : {"draw-order", "expiry", "refreshed-report", "patience"}) {
    const json result =
        json::parse(against(fault, {"--suite=reports", "--no-vectors", "--runs=2000", "--format=json"}).out);
    const int passed = result["passed"][0]["cases"];
    EXPECT_EQ(result["failure"]["case"], "generated run " + std::to_string(passed + 1)) << fault;
  }
}

TEST_F(ConformReport, PrintsCommandsThatWorkWhereverTheRunIsSaved) {
  scratch_.write("log", playtest(birth_ + R"({"type": "killed", "id": 1})"));
  for (const std::string folder : {"out", "-x", "it's $HOME; *", "a\nb\x1b%d\\", "é\xff"}) {
    const Ran ran = against("crash", {"--pack", pack_, "--trace", "log", "--witness-dir=" + folder});
    ASSERT_EQ(ran.status, 1) << ran.err;
    EXPECT_EQ(paste(ran.out, "the reference's side: "), 0) << ran.out << file_text("pasted");
    EXPECT_THAT(file_text("pasted"), HasSubstr("the pack itself breaks `hard-cap`, which is no fault of the port"));
    EXPECT_EQ(paste(ran.out, "to repeat it: "), 1) << ran.out << file_text("pasted");
    EXPECT_THAT(file_text("pasted"), HasSubstr("error[crash]: step 5"));
  }
}

TEST_F(ConformReport, RepeatsTheWholeCommandIfTheFailureNeedsEarlierRuns) {
  const Ran ran = against("ids-leak", {"--suite", "draws", "--runs", "0"});
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("may keep state"), HasSubstr("to repeat it: muster conform --suite draws --runs 0 -- ")));
  EXPECT_EQ(paste(ran.out, "to repeat it: "), 1);
}

TEST_F(ConformReport, PlaysASavedFailureInItsOwnSuiteAndKeepsIt) {
  const std::string trace = failure_of("expiry", {"--suite", "arrival", "--runs", "0"})["trace"];
  const std::string saved = file_text(trace);
  EXPECT_THAT(against("core-only", {"--trace", trace}).out,
              HasSubstr("pass: the port matched the reference on this trace"));
  EXPECT_NE(failure_of("expiry", {"--trace", trace})["trace"], trace);
  EXPECT_EQ(file_text(trace), saved);
}

TEST_F(ConformReport, PlaysEachRunOfACutLog) {
  const std::string log =
      playtest("") + R"({"in":{"ty)" + playtest(birth_ + R"({"type": "killed", "id": 1})") + "{\"in";
  const Ran ran = against("", {"--pack", pack_, "--trace", "-"}, log);
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("2 runs of 8 steps passed"), HasSubstr("cut off at line 5"), HasSubstr("line 11")));
  const json failure = failure_of("crash", {"--pack", pack_, "--trace", scratch_.write("log", log)});
  EXPECT_EQ(failure["case"], "run 2 of log");
  EXPECT_EQ(failure["line"], 10);
}

TEST_F(ConformReport, IsBriefAboutALongRun) {
  std::string log = R"({"trace": 1, "rules": 1, "seed": "1"})"
                    "\n";
  for (int step = 0; step < 60'010; ++step) log += "{\"type\": \"advance\", \"ms\": 1}\n";
  const Ran ran = against("late-slip", {"--pack", pack_, "--trace", "-"}, log);
  EXPECT_THAT(ran.out,
              AllOf(HasSubstr("step 60001: `bank` differs"), HasSubstr("line 60002"), HasSubstr("the last 20")));
  EXPECT_LT(std::ranges::count(ran.out, '\n'), 40);
}

TEST_F(ConformReport, RefusesATraceThatItCannotPlay) {
  const std::string log = scratch_.write("log.jsonl", playtest(birth_));
  const std::vector<std::pair<Arguments, std::string>> cases{
      {{"--trace", log}, "name it with --pack, since there is no log.pack.json"},
      {{"--trace", log, "--pack", pack_, "--runs", "3"}, "neither --runs nor --seed"},
      {{"--trace", log, "--pack", pack_, "--suite", "groups"}, "line 5: this input needs the suite `arrival`"},
      {{"--trace", scratch_.write("empty", ""), "--pack", pack_}, "is empty"},
      {{"--trace", scratch_.write("bad", playtest("") + "x\n"), "--pack", pack_}, "bad, line 5: not valid JSON"}};
  for (const auto& [flags, message] : cases) {
    const Ran ran = against("", flags);
    EXPECT_EQ(ran.status, 2) << message;
    EXPECT_THAT(ran.err, HasSubstr(message));
  }
}

} // namespace
} // namespace muster::testing::report
