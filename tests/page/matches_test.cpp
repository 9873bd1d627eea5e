// The view of many matches, below a run and on a page of its own.
#include "browser.hpp"
#include "match.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

namespace muster::testing {
namespace {

/// Reads a chart as a person would: by where things stand against the ticks of its axes.
constexpr const char* chart_reader = R"js(
  const partsOf = (chart, selector) => [...chart.querySelectorAll(selector)];
  const rectOf = (part) => part.getBoundingClientRect();
  function scaleOf(ticks, pixelOf) {
    const [first, last] = [ticks[0], ticks.at(-1)];
    const [from, to] = [first, last].map(({ textContent }) => textContent.split(":").reduce((s, n) => 60 * s + +n, 0));
    return (at) => Math.round(from + ((to - from) * (at - pixelOf(first))) / (pixelOf(last) - pixelOf(first))) + 0;
  }
  const xOf = (chart) =>
    scaleOf(partsOf(chart, ".field:not(.never) .x-tick"), (tick) => rectOf(tick).left + rectOf(tick).width / 2);
  const yOf = (chart) => scaleOf(partsOf(chart, ".y-tick"), (tick) => rectOf(tick).bottom);
  function hover(target, share = 0.5) {
    const { left, top, width } = rectOf(target);
    target.dispatchEvent(new PointerEvent("pointermove", { clientX: left + share * width, clientY: top + 5 }));
    const cells = all(".tip td").map(({ textContent }) => textContent);
    const text = cells.length > 0 ? cells.join(" ") : textOf(".tip");
    target.dispatchEvent(new PointerEvent("pointerleave"));
    return text;
  }
  same("elements made of names", all("u, img").length, 0);
  same("numbers that are none", all("#matches *").filter((part) => /NaN|Infinity/.test(part.outerHTML)).length, 0);
)js";

page::Bands rising(const std::string& label, Int slope) {
  page::Bands bands{label, Millis{30'000}};
  for (Int step = 0; step <= 4; ++step) {
    const Int alive = slope * step;
    bands.alive.push_back({alive, alive + 1, alive + 2, alive + 3, alive + 4});
    bands.mean.push_back(static_cast<double>(alive) + 2.2);
  }
  return bands;
}

page::Histogram first_elite() {
  return {.title = "seconds to the first <u>elite</u>",
          .sentence = "</script><img src=x>",
          .verdict = "fail",
          .bars = {{0, 10, "0 to 10", 4, false}, {10, 15, "10 to 15", 20}, {15, 30, "<u>15 to 30</u>", 14}},
          .never = page::Bar{0, 0, "never", 2, false},
          .at_least = 10,
          .at_most = 40};
}

TEST(MatchesPage, StandsBelowARunAndDrawsWhatItWasGiven) {
  const Pack pack = pack_at("content/packs/baseline.json");
  Match match(pack, Length{10'000});
  const page::ManyMatches many{"<u>40 matches</u>", {rising("", 2)}, {first_elite()}};
  EXPECT_EQ(visit(match.recorder().html({.matches = many}), std::string(chart_reader) + R"js(
    holds("the run and the link are in view", all("#map, #transport, #to-matches").every(isInView));
    same("the link", textOf("#to-matches"), "Many matches1 fail");
    click("#to-matches");
    holds("the link leads there", all(".matches figure").every(isInView));
    const [bands, histogram] = all(".matches figure");
    same("units", all(".y-unit, .x-unit").map(({ textContent }) => textContent),
         ["enemies alive", "time in the match, in minutes and seconds", "matches",
          "seconds to the first <u>elite</u>"]);
    const extent = (name) => {
      const { x, y, width, height } = bands.querySelector(`.field .${name}`).getBBox();
      const field = boxOf(".bands .field");
      return [...[x, x + width].map((at) => xOf(bands)(field.left + (at / 1000) * field.width)),
              ...[y + height, y].map((at) => yOf(bands)(field.top + (at / 1000) * field.height))];
    };
    same("bands", ["outer", "inner", "median"].map(extent), [[0, 120, 0, 12], [0, 120, 1, 11], [0, 120, 2, 10]]);
    same("their values", hover(bands.querySelector(".field"), 0.52), "alive 1:00 6.2 4 5 6 7 8");

    const [x, y, bars] = [xOf(histogram), yOf(histogram), partsOf(histogram, ".column i")];
    same("bars", bars.slice(0, 3).map(rectOf).map(({ left, right }) => [x(left), x(right)]),
         [[0, 10], [10, 15], [15, 30]]);
    same("heights", bars.map((bar) => y(rectOf(bar).top)), [4, 20, 14, 2]);
    same("hatched", bars.map((bar) => getComputedStyle(bar).backgroundImage !== "none"), [true, false, false, true]);
    same("bounds", all(".bound").map((bound) => [bound.textContent, x(rectOf(bound).left)]),
         [["at least 10", 10], ["at most 40", 40]]);
    same("their values", all(".column").slice(2).map((column) => hover(column)),
         ["<u>15 to 30</u>: 14 matches (35%), within the bounds", "never: 2 matches (5%), outside the bounds"]);
    same("words", [textOf(".histogram .badge"), textOf(".histogram p")], ["fail", "<\/script><img src=x>"]);)js")
                .faults,
            "");
}

TEST(MatchesPage, ComparesTwoSeriesAndBearsOddData) {
  const std::vector<page::Histogram> odd{
      {.title = "one match", .bars = {{7, 7, "7", 1}}},
      {.title = "zeros", .verdict = "pass", .bars = {{0, 0, "0", 100}}, .at_most = 0},
      {.title = "only never", .never = page::Bar{0, 0, "never", 5, false}, .at_most = 60},
      {.title = "a far bound", .bars = {{3, 3, "3", 9}, {4, 5, "4 to 5", 1}}, .at_most = 1e6},
      {.title = std::string(300, 'W')}};
  const std::vector<page::ManyMatches> sections{
      {"compared", {rising("<u>before</u>", 1), rising("after", 3)}, std::vector(20, first_elite())},
      {"odd", {{"zeros", Millis{1000}, {{0, 0, 0, 0, 0}}, {0}}, {"empty", Millis{0}}}, odd},
      {"nothing"}};
  const std::string page = page::matches_html("<u>{{script}}</u>", sections, {{"<u>t</u>", "", {"a"}, {{"b"}}}});
  EXPECT_EQ(visit(page, std::string(chart_reader) + R"js(
    same("headings", all("h1, h2").map(({ textContent }) => textContent),
         ["<u>{{script}}</u>", "compared", "odd", "nothing", "<u>t</u>"]);
    const [compared, zeros] = all(".bands");
    const dashed = (selector) =>
      partsOf(compared, selector).map((line) => getComputedStyle(line).strokeDasharray !== "none");
    same("the legend",
         [all(".compared .band-keys b").map(({ textContent }) => textContent), dashed(".band-keys .mean")],
         [["<u>before</u>", "after"], [true, false]]);
    same("the dashed line is on top", dashed(".field .mean"), [false, true]);
    same("both are read at once", hover(compared.querySelector(".field"), 1),
         "<u>before</u> 2:00 6.2 4 5 6 7 8 after 2:00 14.2 12 13 14 15 16");
    same("zeros", hover(zeros.querySelector(".field"), 0.9), "zeros 0:00 0.0 0 0 0 0 0");
    same("the tally", [textOf(".heading .badge"), all(".histogram").length], ["20 fail", 25]);
    for (const chart of all(".histogram")) {
      const [card, title] = [rectOf(chart), chart.querySelector("h3").textContent];
      holds(`${title} has room, and ticks`, card.width > 300 && partsOf(chart, ".x-tick").length >= 2);
      holds(`${title} keeps to its card`, partsOf(chart, "h3, .column, .bound span, .x-tick").map(rectOf)
        .every(({ left, right }) => left >= card.left && right <= card.right));
      holds(`${title} has bars that can be seen`, partsOf(chart, ".column i").every((bar) => rectOf(bar).width > 10));
    }
    same("a far bound", textOf(".beyond"), "at most 1000000 →");
    holds("needs no sideways scrolling", document.documentElement.scrollWidth <= innerWidth);)js")
                .faults,
            "");
}

} // namespace
} // namespace muster::testing
