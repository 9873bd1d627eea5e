// What `replay` says of each kind of witness.
#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using nlohmann::json;
using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

class Witnesses : public ::testing::Test {
protected:
  /// Copies a shipped pack to p.json, with one change.
  void copy(const std::string& name, const json& patch = json::object()) const {
    json pack = json::parse(file_text(source_path("content/" + name + ".json")), nullptr, true, true);
    pack.merge_patch(patch);
    scratch.write("p.json", pack.dump(1));
  }

  static json checked() { return json::parse(muster({"check", "p.json", "--runs", "20", "--format", "json"}).out); }
  static json replayed(const std::string& trace) {
    return json::parse(muster({"replay", "p.json", trace, "--format", "json"}).out);
  }

  static std::string last_line(const std::string& trace) {
    const std::string out = muster({"replay", "p.json", trace}).out;
    return out.substr(out.rfind('\n', out.size() - 2) + 1);
  }

  /// The sentences of the line that the witness points at.
  static std::string moment_of(const json& replay) {
    std::string text;
    for (const json& told : replay["story"]) {
      if (told["line"] == replay["shows"]["line"]) text += told["text"].get<std::string>() + '\n';
    }
    return text;
  }

  /// Writes t.jsonl: the trace with a change to its header's `shows`, and `tail` after the header.
  std::string edited(const std::string& trace, const json& shows, const std::string& tail = "") const {
    const std::string text = file_text(trace);
    json header = json::parse(text.substr(0, text.find('\n')));
    header.merge_patch({{"shows", shows}});
    return scratch.write("t.jsonl", header.dump() + tail + text.substr(text.find('\n')));
  }

  Scratch scratch;
  const std::string expected = "out/p.expect-1.jsonl";
};

TEST_F(Witnesses, ABrokenExpectationSaysWhatCheckSaidAndStillExitsWith0) {
  copy("examples/snipers_from_pods");
  const json finding = checked()["packs"].at(0)["findings"].at(0);
  const json replay = replayed(expected);
  EXPECT_EQ(replay["verdict"], "pass");
  EXPECT_EQ(replay["shows"], json({{"severity", "error"},
                                   {"code", "expectation"},
                                   {"line", replay["inputs"].get<int>() + 1},
                                   {"message", finding["message"]},
                                   {"cause", finding["notes"][0]},
                                   {"fix", finding["help"]},
                                   {"current", true},
                                   {"fails", true}}));
  EXPECT_THAT(moment_of(replay), HasSubstr("marksman"));
  const Ran ran = muster({"replay", "p.json", expected});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("5 `sniper` can live at once\n  = note: `max_alive` gates only purchases"),
                             HasSubstr("= help: give `pod` the tag `sniper`"),
                             EndsWith("they show error[expectation]\n"), Not(HasSubstr("pass"))));
}

TEST_F(Witnesses, AChangeToThePackOrItsExpectationsMakesItHistoryButACommentDoesNot) {
  copy("examples/snipers_from_pods");
  checked();
  scratch.write("p.json", "// A comment.\r\n" + json::parse(file_text("p.json")).dump());
  EXPECT_EQ(replayed(expected)["shows"]["fails"], true);
  for (const char* patch : {R"({"expect": [{"ask": "cap", "of": "sniper", "at_most": 5}]})", R"({"expect": null})",
                            R"({"population": {"hard_cap": 50}})"}) {
    copy("examples/snipers_from_pods", json::parse(patch));
    const json shows = replayed(expected)["shows"];
    EXPECT_EQ(std::pair(shows["current"], shows["fails"]), std::pair(json(false), json(false))) << patch;
    EXPECT_THAT(muster({"replay", "p.json", expected}).out,
                AllOf(HasSubstr("has changed since"), Not(HasSubstr("= help: change"))));
    EXPECT_THAT(last_line(expected), Not(AnyOf(StartsWith("pass"), StartsWith("reproduced"))));
  }
}

TEST_F(Witnesses, AnAnswerFailsOnlyOverItsThreshold) {
  copy("examples/snipers_from_pods");
  muster({"ask", "p.json", "earliest", "--of", "sniper"});
  const json first = replayed("out/p.earliest.jsonl");
  EXPECT_EQ(first["shows"]["severity"], "note");
  EXPECT_THAT(moment_of(first), HasSubstr("marksman"));
  EXPECT_THAT(last_line("out/p.earliest.jsonl"), StartsWith("pass"));
  muster({"ask", "p.json", "cap", "--of", "sniper", "--over", "2"});
  EXPECT_THAT(replayed("out/p.cap.jsonl")["shows"]["message"], EndsWith("which exceeds 2"));
  EXPECT_THAT(last_line("out/p.cap.jsonl"), StartsWith("reproduced"));
}

TEST_F(Witnesses, AWarningIsShownAtItsMomentUnlessItsOwnCaseIsWaived) {
  json pack = json::parse(R"({"format": 1, "name": "stalls", "population": {"hard_cap": 9, "max_alive": {"ogre": 1}},
    "enemies": {"grunt": {"cost": 1}, "ogre": {"cost": 1}},
    "profiles": {"only": {"income_per_s": 1, "ceiling": 9, "cadence_s": 2, "patience_s": 9, "pool": ["grunt", "ogre"]}},
    "stages": [{"name": "field", "profile": "only"}]})");
  for (const auto& [subject, severity] : {std::pair{"grunt", "warning"}, {"ogre", "waived"}}) {
    pack["waive"] = json::array({{{"id", "stall"}, {"for", subject}, {"reason", "A test."}}});
    scratch.write("p.json", pack.dump());
    checked();
    const json replay = replayed("out/p.stall.jsonl");
    EXPECT_EQ(replay["shows"]["severity"], severity);
    EXPECT_THAT(replay["shows"]["fix"], HasSubstr("skip_barred"));
    EXPECT_THAT(moment_of(replay), HasSubstr("cannot buy ogre: max alive"));
  }
}

TEST_F(Witnesses, AConcessionAndItsTwinNameTheField) {
  copy("packs/stress_director", {{"waive", nullptr}});
  checked();
  for (const char* trace : {"out/p.earned-space.jsonl", "out/p.earned-space.twin.jsonl", "out/p.no-adaptation.jsonl"}) {
    const json shows = replayed(trace)["shows"];
    EXPECT_EQ(shows["fails"], true) << trace;
    EXPECT_THAT(shows["cause"], HasSubstr("which kills feed"));
    EXPECT_THAT(shows["fix"], HasSubstr("or waive"));
    EXPECT_THAT(last_line(trace), Not(StartsWith("pass")));
  }
}

TEST_F(Witnesses, ABreachIsSaidOnceAndHasACauseEvenWithoutShows) {
  copy("examples/splitters_overflow");
  checked();
  const std::string trace = "out/p.hard-cap.jsonl";
  const std::string out = muster({"replay", "p.json", trace}).out;
  EXPECT_EQ(out.find("error[hard-cap]"), out.rfind("error[hard-cap]"));
  const json bare = replayed(edited(trace, nullptr));
  EXPECT_EQ(bare["shows"], nullptr);
  EXPECT_THAT(bare["faults"][0]["cause"], HasSubstr("under `ignore_cap` each `splitter`"));
  EXPECT_EQ(bare["faults"][0]["cause"], replayed(trace)["shows"]["cause"]);
}

TEST_F(Witnesses, ShowsIsTextFromAFile) {
  copy("examples/snipers_from_pods");
  checked();
  std::string flood = "\x1b[2J\n.";
  for (int count = 0; count < 100'000; ++count) flood += "日";
  const Ran loud =
      muster({"replay", "p.json", edited(expected, {{"code", flood}, {"message", flood}, {"fix", flood}})});
  EXPECT_THAT(loud.out,
              AllOf(HasSubstr("\\u{1b}[2J\\n.日"), HasSubstr("日..."), Not(HasSubstr("\x1b")), Not(HasSubstr("\\x"))));
  EXPECT_LT(loud.out.size(), 10'000U);

  for (const char* bad : {"7", R"({"line": "last"})", R"({"code": null})", R"({"severity": "fatal"})"}) {
    const Ran ran = muster({"replay", "p.json", edited(expected, json::parse(bad))});
    EXPECT_EQ(ran.status, 0) << bad;
    EXPECT_THAT(ran.err, HasSubstr("`shows` is ignored"));
  }
  EXPECT_EQ(replayed(edited(expected, {{"line", 4}}, "\n\n"))["shows"]["line"], 6);
  EXPECT_EQ(replayed(edited(expected, {{"line", nullptr}}))["shows"], replayed(expected)["shows"]);
  EXPECT_THAT(last_line(edited(expected, {{"line", 9000}})), StartsWith("outdated"));
}

} // namespace
} // namespace muster::testing
