// The page of a run with several directors, boss phases and summons.
#include "browser.hpp"
#include "match.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

namespace muster::testing {
namespace {

constexpr const char* directed_text = R"({"format": 2, "name": "n", "difficulties": ["easy", "hard"],
  "population": {"hard_cap": 12, "boss_slots": 1},
  "enemies": {"ant": {"cost": 5}, "<u>queen</u>": {"tier": "boss", "summons": ["<u>brood</u>"]}},
  "templates": {"<u>brood</u>": {"members": {"ant": 2}, "cooldown_s": 60}},
  "profiles": {
    "base": {"income_per_s": 1, "ceiling": 20, "cadence_s": 1000, "limit": 3, "pool": ["ant"]},
    "lead": {"extends": "base", "cadence_s": 8, "rest_s": 6, "alongside": ["<u>side</u>"],
             "by_players": [{"limit": 4}, {"limit": 5}]},
    "<u>side</u>": {"extends": "base", "ceiling": 100000000},
    "raid": {"extends": "base", "start_credits": 15, "cadence_s": 6, "by_difficulty": {"hard": {"limit": 7}}},
    "rage": {"extends": "base", "limit": 11, "alongside": ["raid", "<u>side</u>"]}},
  "stages": [{"name": "s", "profile": "lead", "encounters": [{"profile": "raid", "at_s": 20, "for_s": 10}],
              "boss": {"enemy": "<u>queen</u>", "profile": "base", "slots": 3,
                       "phases": [{"name": "<u>angry</u>", "profile": "rage"}]}}]})";

/// A minute with a clear at 10 s, an encounter from 20 s to 30 s, the boss at 40 s, and its phase and summons at 50 s.
std::string faults_of_directed_minute(const std::string& checks) {
  const Pack pack = pack_from(directed_text);
  Match match(pack, Length{10'000}, DifficultyId{1});
  std::string truths;
  EnemyId boss{};
  for (Int tick = 1; tick <= 300; ++tick) {
    match.advance(Millis{200}, Length{1000});
    match.observe();
    if (tick == 50 || tick == 175) match.kill_oldest();
    if (tick == 200) match.play(input::BossEntered{1, {{-30'000, 0, 0}}});
    if (tick == 200) boss = match.snapshot().enemies.back().body.id;
    if (tick == 250) match.play(input::BossPhase{1, "<u>angry</u>"});
    if (tick == 251 || tick == 252) match.play(input::Summon{boss, "<u>brood</u>"});
    if (tick % 10 == 3) truths += match.truth() + ",";
  }
  return visit(match.recorder().html(), "const truths = [" + truths + "];" + checks).faults;
}

TEST(DirectorsPage, DrawsEachBankWhileItsDirectorRuns) {
  EXPECT_EQ(faults_of_directed_minute(R"js(
    truths.forEach(checkLanes);
    const names = (lane) => profilesOf(lane).map(({ value }) => pack.profiles[value].name);
    same("lanes", lanes.map(names), [["lead", "base", "rage"], ["<u>side</u>", "<u>side</u>"], ["raid"], ["raid"]]);
    const [lead, side, raid] = plots.slice(1);
    same("titles", [side.title, raid.title], ["Side director's bank", "Encounter's bank"]);
    holds("a huge ceiling does not flatten the plot", paintedShare(side, 39e3) > 0.3);
    same("painted", [[side, 45e3], [raid, 15e3], [raid, 23e3], [raid, 35e3]].map((at) => paintedShare(...at) > 0),
         [false, false, true, false]);
    same("purchases in each lane", lanes.map((lane) => entryXs("purchases", lane).length), [5, 0, 1, 1]);
    same("limits", [10e3, 25e3, 45e3, 55e3].map((ms) => figures[frameAt(ms)].limit), [5, 7, 3, 9]);
    same("rests", lanes.map((lane) => restsOf(lane).map(({ from, to }) => [figures[from].t, figures[to].t])),
         [[[10e3, 16e3]], [], [], []]);
    const { canvas } = sheets[2];
    const isPainted = (ms) => pixel(canvas, { x: plotX(ms), y: canvas.height - 4 }) !== "#000000";
    same("the rest is painted", [9e3, 11e3].map(isPainted), [false, true]);)js"),
            "");
}

TEST(DirectorsPage, TellsOfEncountersPhasesSummonsAndRests) {
  EXPECT_EQ(faults_of_directed_minute(R"js(
    same("rests", logged("rests"), ["no enemy is left: lead rests for 6 s"]);
    same("directors", logged("directors").slice(0, 4),
         ["side director <u>side</u> starts with 0 credits", "encounter raid starts with 15 credits",
          "encounter raid stops", "side director <u>side</u> stops"]);
    holds("the phase is logged", logged("stages").includes("the boss begins its phase <u>angry</u>"));
    same("the fight's bands", bossPhases.map(({ from }) => [figures[from].t, bossPhaseName(figures[from])]),
         [[40e3, null], [50e3, "<u>angry</u>"]]);
    press("End");
    const boss = enemyName(momentNow().enemies.find(isBoss));
    same("summons", [logged("summons"), logged("denials")],
         [[`${boss} summons 2 ant`], [`${boss} may not summon <u>brood</u>: rationed`]]);
    same("a summon is marked", pixel(sheets[0].canvas, { x: entryXs("summons")[0] - 2, y: 39 }), colour("hue2"));
    same("the table", about.tables.find(({ title }) => title.startsWith("Summons")).rows,
         [["<u>brood</u>", "granted", "1"], ["<u>brood</u>", "denied: rationed", "1"]]);
    holds("the heading has the phase", textOf("#phase").endsWith("boss fight: <u>angry</u>"));
    const inspected = momentNow().enemies.map(() => (press("n"), textOf("#inspector")));
    const count = (words) => inspected.filter((text) => text.includes(words)).length;
    same("the inspector", [count(`summoned by ${boss}`), count("bought by raid")], [2, 2]);
    same("elements made of names", document.querySelectorAll("u").length, 0);)js"),
            "");
}

TEST(DirectorsPage, KeepsAPeakOfAnyBankThatFallsBetweenFrames) {
  const Pack pack = pack_from(directed_text);
  page::Recorder recorder(pack, DifficultyId{});
  const DirectorId side = side_director(lead_director, 0);
  for (Int line = 0; line < 30'000; ++line) {
    const Events events = line == 0 ? Events{event::DirectorStarted{side, ProfileId{}}} : Events{};
    recorder.record({{input::Advance{Millis{1}}},
                     events,
                     {.t = Millis{line}, .banks = {{side, one_credit * (line == 1235 ? 900 : 0)}}}});
  }
  EXPECT_EQ(visit(recorder.html(), R"js(
    same("frames with the spike", lanes[1].filter((director) => director?.bank > 0), []);
    same("plotted", columnHeights(plots[2].series[0]).filter((height) => height > 0), [900]);)js")
                .faults,
            "");
}

} // namespace
} // namespace muster::testing
