#include "browser.hpp"
#include "match.hpp"
#include "tests/cli/muster.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;

constexpr Length metre{1000};
constexpr std::size_t megabyte = 1 << 20;

struct Watched {
  std::string page;
  std::string truths;
};

/// A minute with two phases, a cue and a boss, on a stage whose south-western quarter is blocked.
Watched hostile_minute() {
  const Pack pack = pack_at("tests/page/hostile.json");
  Match match(pack, metre * 10);
  std::string truths;
  for (Int tick = 1; tick <= 300; ++tick) {
    match.advance(Millis{200}, metre);
    match.observe();
    if (tick % 12 == 0 && tick > 60) match.kill_oldest();
    if (tick == 270) match.play(input::BossEntered{1, {{-30'000, 0, 0}}});
    if (tick % 40 == 0) match.play(input::Party{{{.id = PlayerId{5}}, {.id = PlayerId{5}}}}); // ignored
    if (tick % 4 == 0) truths += match.truth() + ",";
  }
  stage::TopView ground{{-60'000, 0, -60'000}, metre, 120, 120};
  for (Int cell = 0; cell < ground.columns * ground.rows; ++cell) {
    const bool blocked = cell % ground.columns < 60 && cell / ground.columns < 60;
    ground.cells.push_back({blocked ? stage::Surface::blocked : stage::Surface::floor});
  }
  const page::TextTable table{"<img src=x>", "\xff</SCRIPT>", {"<u>a</u>", "b"}, {{"<svg>", "12.5% <img>"}, {}}};
  return {match.recorder().html({"<u>caption</u>", ground, {table}}), "[" + truths + "]"};
}

Pack crowd_pack() {
  return pack_from(R"({"format": 1, "name": "crowd", "population": {"hard_cap": 1000},
    "arrival": {"stagger_s": 0.001}, "enemies": {"ant": {"cost": 0}},
    "profiles": {"all": {"income_per_s": 1, "ceiling": 1, "cadence_s": 0.1, "group_size": 10, "pool": ["ant"]}},
    "stages": [{"name": "hill", "profile": "all"}]})");
}

TEST(Page, DrawsWhatTheDirectorHeldAndKeepsNamesAsText) {
  const Watched watched = hostile_minute();
  EXPECT_EQ(visit(watched.page, "const truths = " + watched.truths + R"js(;
    press("f");
    const ground = ([x, z]) => pixel(mapCanvas, toScreen({ x, z }));
    same("ground", [[-4000, -4000], [4000, -4000], [-4000, 4000]].map(ground),
         ["blocked", "floor", "floor"].map(colour));
    checkDrawing(truths);
    checkNames(["</title><\/script><img src=x onerror=alert(1)>", "<\/script><img src=x onerror=alert(2)>",
                "\"quoted\" 'twice' \\ `${alert(3)}`", "__proto__", "<\!--<script>", "line\\u{2028}break",
                "{{recording}}{{script}}", "<b>日本語&amp;</b>", "<i>cue</i>", "constructor", "toString", "<iframe>",
                "<u>caption</u>", "\ufffd<\/SCRIPT>", "12.5% <img>", "player 9007199254740993"]);
    const total = (table, column) => about.tables.find(({ title }) => title.startsWith(table)).rows
      .reduce((sum, row) => sum + Number(row[column]), 0);
    same("born less killed", total("Enemies", 2) - total("Enemies", 3), truths.at(-1).enemies.length);
    same("purchases", total("Purchases", 3), entries.filter(({ topic }) => topic === "purchases").length);
    same("seconds", total("Profiles", 3), 60);)js")
                .faults,
            "");
}

TEST(Page, ObeysItsControlsAndComesBackToTheSamePlace) {
  const std::string page = hostile_minute().page;
  const Visit first = visit(page, R"(checkPlayback(); checkMap(); checkNotesKeepClear(); checkSearch();
    choose("#follow", 1); choose("#search", "born"); choose("#scrubber", 33333);)");
  EXPECT_EQ(first.faults, "");
  const Visit second = visit(page, R"js(
    same("the view", [momentNow().t, control("speed").value, control("follow").value], [33333, "4", "1"]);
    same("the hidden layer", document.querySelector("#layers input").checked, false);
    same("the search", [control("search").value, all("#log li:not(.arrivals)").length], ["born", 0]);
    press("n");
    press(" ");
    paste("#ms=12000&selected=-1&hide=log:arrivals");
    same("a pasted bookmark", [textOf("#clock b"), textOf("#play"), byId("inspector").hidden],
         ["0:12.0", "Play", true]);
    same("its boxes", all("[type=checkbox]:not(:checked)").map(({ name }) => name), ["log:arrivals"]);
    same("its log", [all("#log .arrivals").length, all("#log li").length > 0], [0, true]);
    paste("#ms=1e9&line=x&speed=7&scale=-1&x=NaN&shows=9&span=0");
    same("after a nonsensical address", [view.frame, view.speed, view.span], [lastFrame, 4, 1]);)js",
                             first.fragment);
  EXPECT_EQ(second.faults, "");
}

TEST(Page, MakesAWitnessWatchable) {
  const Pack pack = crowd_pack();
  Match match(pack, metre * 900);
  match.advance(Millis{Int{1} << 39}, Length{0});
  while (match.snapshot().enemies.size() < 30) match.advance(Millis{100}, Length{0});
  match.recorder().mark({"hard-cap", "<u>too many</u>"});
  const std::string truth = match.truth();
  for (int kill = 0; kill < 5; ++kill) match.kill_oldest();
  match.play(input::Reset{});
  match.advance(Millis{1}, Length{0});
  EXPECT_EQ(visit(match.recorder().html(), "const truth = " + truth + R"js(;
    same("opens at the mark", [figures[view.frame].line, textOf("#log .now.mark").endsWith("<u>too many</u>")],
         [truth.line, true]);
    checkSpread(32);
    click("#play");
    const living = [];
    for (let step = 0; step < 7; ++step) {
      [250, 250].forEach(tick);
      living.push(Number(reading("living")));
    }
    same("kills in one instant pass one by one", living, [29, 28, 27, 26, 25, 0, 0]);
    same("after the reset", textOf("#clock b"), "0:00.001");
    click("#marks button");
    checkState(truth);
    choose("#axis", "time");
    choose("#span", 64);
    checkFigures(truth);)js")
                .faults,
            "");
}

TEST(Page, ThinsACrowd) {
  const Pack pack = crowd_pack();
  Match match(pack, metre * 10);
  while (match.snapshot().enemies.size() < 1000) match.advance(Millis{10}, metre);
  for (int tick = 0; tick < 600; ++tick) {
    match.advance(Millis{100}, metre);
    match.observe();
  }
  const std::string page = match.recorder().html();
  EXPECT_LT(page.size(), 8 * megabyte);
  EXPECT_EQ(visit(page, "checkState(" + match.truth() + R"js();
    holds("is thinned, and says so", textOf("#sampling").includes("frames"));
    holds("has a frame a second", figures.every(({ t }, at) => at === 0 || t - figures[at - 1].t <= 1000));)js")
                .faults,
            "");
}

TEST(Page, ThinsAnHourButKeepsItsMark) {
  const Pack pack = pack_at("content/packs/baseline.json");
  Match match(pack, metre * 10);
  std::string truth;
  for (Int tick = 1; tick <= 36'000; ++tick) {
    match.advance(Millis{100}, metre);
    match.observe();
    if (tick % 20 == 0) match.kill_oldest();
    if (tick == 1001) {
      match.recorder().mark({"own-sight", "here", true});
      truth = match.truth();
    }
    if (tick == 30'001) { // a boss who lives for one line
      while (!match.snapshot().enemies.empty()) match.kill_oldest();
      match.play(input::BossEntered{1, {{}}});
      match.kill_oldest();
    }
  }
  const std::string page = match.recorder().html();
  EXPECT_LT(page.size(), 4 * megabyte);
  EXPECT_EQ(visit(page, fmt::format("const [truth, end] = [{}, {}];", truth, match.truth()) + R"js(
    same("a waived mark is not where it opens", momentNow().t, 0);
    checkState(truth);
    checkState(end);
    holds("has few frames", figures.length > 2000 && figures.length <= 5000);
    holds("keeps the boss's entry", entries.some(({ text }) => text === "the boss enters"));
    holds("says what it left out", /detail \(1 in \d+\)/.test(textOf("#topics")));)js")
                .faults,
            "");
}

TEST(Page, KeepsAPeakThatFallsBetweenFrames) {
  const Pack pack = crowd_pack();
  page::Recorder recorder(pack, DifficultyId{});
  for (Int line = 0; line < 30'000; ++line) {
    const Int spike = line == 1235 ? 900 : line == 29'001 ? 700 : 0;
    recorder.record({{input::Advance{Millis{1}}}, {}, {Millis{line}, one_credit * spike, spike, spike / 100}});
  }
  EXPECT_EQ(visit(recorder.html(), R"js(
    const spikes = (series) => columnHeights(series).filter((height) => height > 0);
    same("frames with the spikes", figures.filter(({ alive }) => alive > 0), []);
    same("plotted", [...plots[0].series.slice(0, 2), plots[1].series[0]].map(spikes),
         [[900, 700], [909, 707], [900, 700]]);)js")
                .faults,
            "");
}

TEST(Page, ShowsARunWithNoLinesAndItsChecksCanFail) {
  const Pack pack = crowd_pack();
  const Visit empty = visit(page::Recorder(pack, DifficultyId{}).html(), R"js(
    for (const key of keys.keys()) press(key);
    if (faults.length === 0 && textOf("#phase") === "no stage · no profile") {
      same("canary", 1, 2);
      missing();
    })js");
  EXPECT_THAT(empty.faults, AllOf(::testing::StartsWith("canary: got 1, not 2"), HasSubstr("missing is not defined")));
}

TEST(ReplayPage, IsWrittenThoughAGuaranteeBreaksAndNeverOverAnInput) {
  const Scratch scratch;
  const std::string pack = source_path("content/examples/splitters_overflow.json");
  muster({"ask", pack, "cap", "--witness-dir", "."});
  // A blank line, so that lines of the file are not simply inputs.
  const std::string witness = "\n" + file_text("splitters_overflow.cap.jsonl");
  const std::string trace = scratch.write("trace.jsonl", witness);

  const Ran refused = muster({"replay", pack, trace, "--html", "./trace.jsonl"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("would overwrite the trace"));
  EXPECT_EQ(file_text(trace), witness);

  const Ran ran = muster({"replay", pack, trace, "--html", "out/page.html"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(ran.out, muster({"replay", pack, trace}).out);
  const std::string told = "error[hard-cap]: line ";
  const int line = std::stoi(ran.out.substr(ran.out.find(told) + told.size()));
  EXPECT_EQ(visit(file_text("out/page.html"), fmt::format("const told = {};", line) + R"js(
    holds("marks the line that was told", textOf("#marks").startsWith(`hard-cap is broken, at line ${told}:`));
    click("#marks button");
    holds("is above the cap there", reading("living") > 8);
    press(",");
    holds("was within it a line before", reading("living") <= 8);)js")
                .faults,
            "");
}

} // namespace
} // namespace muster::testing
