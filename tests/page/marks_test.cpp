// What a page points out: the verdict, marks, and the moments at which phases change.
#include "browser.hpp"
#include "match.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

namespace muster::testing {
namespace {

void play_for(Match& match, Int ticks) {
  for (Int tick = 0; tick < ticks; ++tick) match.advance(Millis{100}, Length{1000});
}

TEST(MarkedPage, OpensAtTheFailureAndTellsItsCauseAndFix) {
  const Pack pack = pack_at("content/packs/baseline.json");
  Match match(pack, Length{10'000});
  const std::vector<page::Mark> marks{
      {.id = "own-sight", .message = "let be", .waived = true},
      {.id = "hard-cap", .message = "too many", .cause = "<u>splits</u>", .fix = "<u>lower it</u>"},
      {.id = "peak", .message = "13 alive at once", .fails = false}};
  for (const page::Mark& mark : marks) {
    play_for(match, 50);
    match.recorder().mark(mark);
  }
  play_for(match, 50);
  EXPECT_EQ(visit(match.recorder().html({.verdict = page::Verdict{false, "fail: <u>seed 4</u>"}}), R"js(
    same("opens at the failure", momentNow().t, 10e3);
    same("the verdict", [textOf("#verdict"), getComputedStyle(byId("verdict")).backgroundColor],
         ["fail: <u>seed 4</u>", rgb("alarm")]);
    same("the marks", all("#marks button").map(({ innerText }) => innerText.replace(/line \d+/, "line N")),
         ["hard-cap is broken, at line N: too many\nCause: <u>splits</u>\nFix: <u>lower it</u>",
          "At line N: 13 alive at once", "own-sight is broken, as waived, at line N: let be"]);
    holds("all is in view", all("#verdict, #marks button, #transport, .sheet").every(isInView));
    same("colours in the log", all("#log .mark").map((row) => getComputedStyle(row).color),
         ["dim", "alarm", "accent"].map(rgb));
    const isRed = (ms) => {
      const [red, , blue] = sheets[0].canvas.getContext("2d").getImageData(plotX(ms), 1, 1, 1).data;
      return red > blue;
    };
    choose("#axis", "time");
    same("red on the plots", [5e3, 10e3, 15e3].map(isRed), [false, true, false]);
    holds("has no link to many matches", byId("to-matches").hidden);)js")
                .faults,
            "");
}

TEST(MarkedPage, OpensAtAMomentThatIsNoFailureAndMarksJoinsAndLeaves) {
  const Pack pack = pack_at("content/packs/baseline.json");
  Match match(pack, Length{10'000});
  const auto party_of = [&](const std::vector<Int>& ids) {
    input::Party party;
    for (const Int id : ids) party.players.push_back({.id = PlayerId{id}, .area = AreaId{0}});
    play_for(match, 50);
    match.play(party);
  };
  party_of({1});
  party_of({1, 7});
  match.recorder().mark({.id = "peak", .message = "two again", .fails = false});
  party_of({7, 1});
  party_of({});
  party_of({1});
  play_for(match, 50);
  EXPECT_EQ(visit(match.recorder().html({.verdict = page::Verdict{true, "pass"}}), R"js(
    same("opens at the moment", momentNow().t, 10e3);
    same("is neutral", ["#marks b", "#verdict"].map((part) => getComputedStyle(all(part)[0]).color),
         ["accent", "good"].map(rgb));
    same("joins", logged("joins"), ["player 7 joins", "player 1 joins"]);
    same("leaves", logged("leaves"), ["player 9007199254740993 leaves", "player 7 leaves", "player 1 leaves"]);
    choose("#axis", "time");
    const at = (ms, y) => pixel(sheets[0].canvas, { x: plotX(ms), y });
    same("the timeline", [at(5e3, 36), at(15e3, 37), at(25e3, 40)], [colour("hue0"), "#000000", colour("hue3")]);
    holds("has keys for them", ["▲ join", "▼ leave"].every((key) => textOf(".keys").includes(key)));)js")
                .faults,
            "");
}

TEST(ThinnedPage, KeepsEachStageAndBossAndDatesItsFigures) {
  const Pack pack = pack_at("content/packs/baseline.json");
  Match match(pack, Length{10'000});
  std::string truths;
  for (Int stage = 1; stage <= 12; ++stage) {
    play_for(match, 2400 + stage);
    match.play(input::BossEntered{stage, {{}}});
    truths += match.truth() + ",";
    play_for(match, 301);
    while (!match.snapshot().enemies.empty()) match.kill_oldest();
    play_for(match, 200);
    match.play(input::StartStage{pack.stages.rows.front().name, stage + 1});
    truths += match.truth() + ",";
  }
  EXPECT_EQ(visit(match.recorder().html(), "const truths = [" + truths + R"js(];
    holds("is thinned", figures.length < figures[lastFrame].line / 7);
    truths.forEach(checkState);
    const entered = truths.filter((_, index) => index % 2 === 0);
    same("boss fights", bossFights.map(({ from, to }) => [figures[from].t, figures[to].t]),
         entered.map(({ t }) => [t, t + 30100]));
    for (const { t, bank } of entered) {
      choose("#scrubber", t);
      same("figures on a frame need no date", textOf(".keys time"), "");
      choose("#scrubber", t + 50);
      same("just after the boss enters", [textOf("#phase").endsWith("boss_adds · boss fight"), reading("credits")],
           [true, numberText(bank / 1e6)]);
      same("the figures' own time", all(".keys time").map(({ innerText }) => innerText),
           plots.map(() => `as of ${clockText(t, 1)}`));
    }
    press("n");
    holds("the inspector's own time", textOf("#inspector").endsWith(textOf(".keys time")));
    const between = log.shown.find(({ elapsed }) => figures[frameAt(elapsed)].elapsed < elapsed);
    choose("#scrubber", between.elapsed);
    holds("an event between frames is not to come", all("#log .future")[0].value > between.line);)js")
                .faults,
            "");
}

TEST(ThinnedPage, GivesUpPhasesBeforeStagesWhenThereAreTooMany) {
  const Pack pack = pack_at("content/packs/baseline.json");
  page::Recorder recorder(pack, DifficultyId{});
  for (Int line = 0; line < 40'000; ++line) {
    const bool starts = line % 1001 == 0;
    recorder.record({{starts ? Action{input::StartStage{pack.stages.rows.front().name, line / 1001 + 1}}
                             : Action{input::Advance{Millis{100}}}},
                     {event::ProfileStarted{ProfileId{line % 2}}},
                     {.t = Millis{100 * line}}});
  }
  EXPECT_EQ(visit(recorder.html(), R"js(
    holds("keeps to its bound, evenly", figures.length <= 5000 &&
          figures.every(({ t }, at) => at === 0 || t - figures[at - 1].t <= 3200));
    same("stages", stageStretches.map(({ from }) => figures[from].t), [...Array(40).keys()].map((n) => n * 100100));
    choose("#scrubber", 100150);
    holds("dates the phase", textOf("#phase").endsWith("as of 1:40.1"));
    holds("says so", textOf("#sampling").includes("too many phases"));)js")
                .faults,
            "");
}

} // namespace
} // namespace muster::testing
