// The pages of witnesses, and of a series of matches that fails.
#include "browser.hpp"
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

namespace muster::testing {
namespace {

class WitnessPage : public ::testing::Test {
protected:
  static std::string example(const std::string& name) { return source_path("content/examples/" + name + ".json"); }

  /// Opens page.html. `says` checks an element's text, and `opened` is the frame that is shown.
  static std::string faults_of(const std::string& checks) {
    return visit(file_text("page.html"), R"js(tick();
      const says = (selector, ...parts) =>
        parts.forEach((part) => holds(`${part} in ${textOf(selector)}`, textOf(selector).includes(part)));
      const opened = figures[view.frame];)js" +
                                             checks)
        .faults;
  }

  Scratch scratch;
};

TEST_F(WitnessPage, ABrokenExpectationOpensAtItsMomentWithItsCauseAndFix) {
  const std::string pack = example("snipers_from_pods");
  ASSERT_EQ(muster({"check", pack, "--runs", "20"}).status, 1);
  ASSERT_EQ(muster({"replay", pack, "out/snipers_from_pods.expect-1.jsonl", "--html", "page.html"}).status, 0);
  EXPECT_EQ(faults_of(R"js(
    same("the moment", [opened.line, opened.alive], [figures.at(-1).line, 5]);
    same("the verdict's tone", byId("verdict").className, "failed");
    says("#verdict", "error[expectation]");
    says("#marks", "expects at most 2", "Cause: `max_alive` gates only", "Fix: give `pod` the tag `sniper`");)js"),
            "");
}

TEST_F(WitnessPage, AnAnswerOpensAtItsMomentThoughAGuaranteeBreaksSooner) {
  const std::string pack = scratch.write("p.json", R"({"format": 1, "name": "sudden", "population": {"hard_cap": 4},
    "enemies": {"grunt": {"cost": 0, "reaction_s": 0}},
    "profiles": {"only": {"income_per_s": 0, "ceiling": 0, "cadence_s": 2, "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "only"}]})");
  ASSERT_EQ(muster({"ask", pack, "cap"}).status, 0);
  ASSERT_EQ(muster({"replay", pack, "out/p.cap.jsonl", "--html", "page.html"}).status, 1);
  EXPECT_EQ(faults_of(R"js(
    same("the marks", about.marks.map(({ id, fails }) => [id, fails]), [["reaction-window", true], ["cap", false]]);
    same("alive", opened.alive, 4);
    says("#marks", "at most 4", "Fix: Give the enemy a `reaction_s` above 0");)js"),
            "");
}

TEST_F(WitnessPage, SimShowsItsVerdictAndTheFirstRunThatFailed) {
  // Seed 1 keeps the cap, and seed 2 breaks it when the boss enters at 240 s.
  const std::string pack = example("second_boss");
  ASSERT_EQ(muster({"sim", pack, "--runs", "2", "--minutes", "4.2", "--html", "page.html"}).status, 1);
  EXPECT_EQ(faults_of(R"js(
    same("the moment", [opened.t, opened.alive], [240000, 7]);
    says("#verdict", "fail: `hard-cap` broke in 1 of 2 runs", "seed 2");
    says("#caption", "seed 2");
    says("#marks", "exceed the hard cap of 6", "Cause: boss `warden`", "Fix: raise `population.boss_slots` to 2");
    says("#matches", "2 of these matches");
    says("#tables", "Waits for a group", "Roles");)js"),
            "");

  ASSERT_EQ(muster({"sim", pack, "--runs", "2", "--minutes", "0.2", "--html", "page.html"}).status, 0);
  EXPECT_EQ(faults_of(R"js(
    same("the moment", opened.t, 0);
    says("#verdict", "pass: no guarantee broken in 2 runs");)js"),
            "");
}

TEST_F(WitnessPage, AChanceOpensAtItsMissAboveTheChartsOfAllItsMatches) {
  ASSERT_EQ(muster({"ask", example("late_elite"), "chance", "--measure", "first", "--at-most", "9", "--runs", "50",
                    "--html", "page.html"})
                .status,
            0);
  EXPECT_EQ(faults_of(R"js(
    holds("the moment", opened.t > 9000 && opened.t <= 10000 && opened.alive === 1);
    says("#marks", "which is outside the bounds");
    same("bounds", all(".bound").map(({ textContent }) => textContent), ["at most 9", "at least 90", "at most 240"]);
    same("the expectation's verdict", textOf(".histogram .badge"), "fail");
    same("bands", all(".bands .median").length > 0, true);)js"),
            "");
}

TEST_F(WitnessPage, DiffDrawsBothVersionsTogether) {
  std::string faster = file_text(example("late_elite"));
  faster.replace(faster.find("[6, 10]"), 7, "5");
  ASSERT_EQ(muster({"diff", example("late_elite"), scratch.write("<u>.json", faster), "--runs", "20", "--matches", "30",
                    "--html", "page.html"})
                .status,
            0);
  EXPECT_EQ(visit(file_text("page.html"), R"js(
    const text = document.body.innerText;
    for (const part of ["<u>.json", "before", "after", "births a minute", "profiles.explore.cadence_s"]) holds(part, text.includes(part));
    const [before, after] = [...document.querySelector(".bands .field").querySelectorAll(".median")];
    holds("the curves differ", before.outerHTML !== after.outerHTML && after.getBBox().height >= before.getBBox().height);)js")
                .faults,
            "");
}

} // namespace
} // namespace muster::testing
