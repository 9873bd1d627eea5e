// Every figure of a page can be seen in a small window.
#include "browser.hpp"
#include "match.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

namespace muster::testing {
namespace {

/// Checks that the page fits a laptop's window between two frames, where its keys are longest.
std::string faults_on_a_laptop(const std::string& page, const std::string& checks) {
  return visit(page,
               R"js(
    view.steps = false;
    choose("#scrubber", endPosition() - 4950);
    const parts = all(".sheet, .keys b, .keys time, #phase, #caption, #search, #log, #clock, #span");
    same("out of view", parts.filter((part) => !isInView(part)).map(({ outerHTML }) => outerHTML), []);
    same("the plots' overflow", byId("plots").scrollHeight - byId("plots").clientHeight, 0);)js" +
                   checks,
               "", {1280, 720})
      .faults;
}

std::string page_of_a_minute(const Pack& pack) {
  Match match(pack, Length{10'000});
  for (Int tick = 1; tick <= 600; ++tick) {
    match.advance(Millis{100}, Length{1000});
    match.observe();
  }
  return match.recorder().html(
      {.caption = "seed 1, 2 players on the shipped stage, difficulty normal", .verdict = page::Verdict{true, "pass"}});
}

TEST(PageLayout, FitsThePackWithTheMostPlots) {
  const Pack pack = pack_at("content/packs/rts_commander.json");
  EXPECT_EQ(faults_on_a_laptop(page_of_a_minute(pack), R"(holds("has five plots", plots.length >= 5);)"), "");
}

TEST(PageLayout, GivesBanksRoomUnderAHugeCeiling) {
  const Pack pack = pack_at("content/packs/ror2.json");
  EXPECT_EQ(faults_on_a_laptop(page_of_a_minute(pack), R"js(
    same("the ceiling", reading("ceiling"), "100M");
    for (const plot of plots.slice(1)) {
      const { height } = sheets[plots.indexOf(plot) + 1].canvas;
      const tallest = highestOf(figures.map(({ elapsed }) => paintedShare(plot, elapsed))) * height;
      holds(`${plot.title} rises by ${tallest} pixels`, tallest >= 35);
    })js"),
            "");
}

TEST(PageLayout, KeepsFiguresInViewBesideLongNames) {
  const std::string text = R"({"format": 2, "name": "n@", "population": {"hard_cap": 12},
    "enemies": {"a@": {"cost": 1}, "b@": {"cost": 1}, "c@": {"cost": 1}, "d@": {"cost": 1}},
    "meters": {"m@": {"max": 100, "kills": {"points": 3}}},
    "templates": {"t@": {"members": {"a@": 1, "b@": 1, "c@": 1, "d@": 1}}},
    "profiles": {"p@": {"income_per_s": 1, "ceiling": 20, "cadence_s": 8, "templates": ["t@"], "alongside": ["q@"],
                        "modes": {"template": 1}},
                 "q@": {"income_per_s": 1, "ceiling": 20, "cadence_s": 8, "pool": ["a@"]}},
    "stages": [{"name": "s@", "profile": "p@"}]})";
  std::string named;
  for (const char c : text) named += c == '@' ? std::string(63, 'W') : std::string(1, c);
  const Pack pack = pack_from(named);
  EXPECT_EQ(faults_on_a_laptop(page_of_a_minute(pack), R"js(
    holds("a long purchase keeps its price", logged("purchases").some((text) => /….* for 4 credits/.test(text)));
    same("tables that scroll sideways",
         all("#tables div").filter((box) => box.scrollWidth > box.clientWidth).length, 0);)js"),
            "");
}

} // namespace
} // namespace muster::testing
