// Words, numbers and findings as people see them.
#include "content/render.hpp"
#include "content/text.hpp"
#include "sample.hpp"

#include <gmock/gmock.h>

namespace muster::content {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Text, DecimalsRoundToTheNearestThousandth) {
  const auto thousandths = [](std::string_view text) { return parse_decimal(text).value().thousandths; };
  EXPECT_EQ(thousandths("0.699999988079071"), 700);
  EXPECT_EQ(thousandths("0.0005"), 1);
  EXPECT_EQ(thousandths("0.00049999999999999999999999"), 0);
  EXPECT_EQ(thousandths("-2.5e1"), -25'000);
  EXPECT_EQ(thousandths("0e99999999999999999999"), 0);
  EXPECT_EQ(thousandths("9e99999999999999999999"), 1'000'000'000'000'000'000);
  EXPECT_TRUE(parse_decimal("3.000000").value().exact);
  EXPECT_FALSE(parse_decimal("1E-05").value().exact);
  for (const char* text : {"", "-", ".", "1,5", "1e", "5s", " 1"}) EXPECT_FALSE(parse_decimal(text)) << text;
}

TEST(Text, NumbersPrintAtTheirShortest) {
  EXPECT_EQ(format_thousandths(0), "0");
  EXPECT_EQ(format_thousandths(-50), "-0.05");
  EXPECT_EQ(format_seconds(Millis{100'000}), "100");
  EXPECT_EQ(format_credits(Credits{2'500'001}), "2.500001");
}

TEST(Text, OnlyHarmlessTextIsPrintedAsItIs) {
  EXPECT_EQ(printable("敵 é\\"), "敵 é\\");
  EXPECT_EQ(printable("a\n\x1b[31m\u009b\xFF"), R"(a\n\u{1b}[31m\u{9b}\xff)");
  EXPECT_EQ(printable(std::string{'\xE2', '\x80', '\xAE'}), R"(\u{202e})");
  EXPECT_EQ(valid_utf8("é\xC0\x80\xED\xA0\x80!"), "é\uFFFD\uFFFD\uFFFD\uFFFD\uFFFD!");
  EXPECT_EQ(ticked(std::string(81, 'x')), "`" + std::string(80, 'x') + "...`");
}

TEST(Text, TheNearestNameIsSuggestedOnlyIfItIsNear) {
  const std::vector<std::string_view> names{"grunt", "gunner", "group_size", "狙撃兵"};
  EXPECT_EQ(nearest("gurnt", names), "grunt");
  EXPECT_EQ(nearest("GroupSize", names), "group_size");
  EXPECT_EQ(nearest("size", names), "group_size");
  EXPECT_EQ(nearest("狙撃手", names), "狙撃兵");
  EXPECT_EQ(nearest("warden", names), std::nullopt);
}

TEST(Render, TheWholeLook) {
  const Finding finding{"dead-entry", Severity::error, {14, 16, 7}, "`grunt` is dead", {"one", "two"}, "revive it"};
  EXPECT_EQ(render(finding, "p.json", LineIndex(sample), false), R"(error[dead-entry]: `grunt` is dead
  --> p.json:14:16
   |
14 |       "pool": ["grunt", "marksman"]
   |                ^^^^^^^
   = note: one
   = note: two
   = help: revive it
)");
}

std::string shown(std::string_view text, Span span, bool colour = false) {
  return render({"unused", Severity::warning, span, "m"}, "p", LineIndex(text), colour);
}

TEST(Render, CaretsLineUpUnderTabsAndWideCharacters) {
  EXPECT_THAT(shown("\t敵e\u0301 名前", {1, 6, 2}), HasSubstr(" 1 |     敵e\u0301 名前\n   |         ^^^^\n"));
}

TEST(Render, ALongLineIsCutAroundTheSpan) {
  const std::string text = std::string(5000, 'a') + "XX" + std::string(5000, 'b');
  EXPECT_THAT(shown(text, {1, 5001, 2}), HasSubstr("| ..." + std::string(40, 'a') + "XX" + std::string(40, 'b') +
                                                   "...\n   | " + std::string(43, ' ') + "^^\n"));
}

TEST(Render, ASpanOutsideTheTextStillShows) { EXPECT_THAT(shown("", {100, 9, 3}), HasSubstr("100 |\n    | ^\n")); }

TEST(Render, OnlyColourWritesEscapeCodes) {
  EXPECT_THAT(shown("\x1b[2J", {}), Not(HasSubstr("\x1b")));
  EXPECT_THAT(shown("x", {}, true), HasSubstr("\x1b[1;33mwarning[unused]\x1b[0m"));
}

} // namespace
} // namespace muster::content
