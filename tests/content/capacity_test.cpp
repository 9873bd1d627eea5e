// Large, deep and damaged packs.
#include "content/capacity.hpp"
#include "content/compile.hpp"
#include "content/render.hpp"
#include "content/text.hpp"
#include "sample.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <random>

namespace muster::content {
namespace {

using ::testing::HasSubstr;

/// `pattern` for each number below `count`: {0} is the number, and {1} the next.
std::string repeated(std::size_t count, std::string_view pattern) {
  std::string text;
  for (std::size_t number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number, number + 1);
  return text;
}

std::string inserted(const std::string& opening, const std::string& more, std::string_view text = sample) {
  return edited(opening, opening + more, text);
}

std::string with_enemies(const std::string& rows) { return inserted(R"("enemies": {)", rows); }

TEST(Capacity, ALargeGameLoads) {
  std::string text = with_enemies(repeated(10'000, R"("e{0}": {{"cost": {0}}},)"));
  text = inserted(R"("pool": [)", repeated(100, R"("e{0}",)"), text);
  text = inserted(R"("profiles": {)", repeated(1000, R"("p{0}": {{"extends": "explore"}},)"), text);
  text = inserted("{", R"("difficulties": [)" + repeated(32, R"("d{0}",)") + "],", text);
  const Pack pack = document_of(text).pack;
  EXPECT_EQ(pack.kinds.size(), 10'002);
  EXPECT_EQ(pack.profiles.rows.back().pool.size(), 102);
  EXPECT_EQ(pack.profiles.rows.back().scale.difficulty.size(), 32);
}

TEST(Capacity, LongChainsNeedNoStack) {
  const std::string splits = repeated(10'000, R"("e{0}": {{"splits_into": {{"e{1}": 1}}}},)");
  const Pack family = document_of(with_enemies(splits + R"("e10000": {"splits_into": {"grunt": 7}},)")).pack;
  EXPECT_EQ(family.kinds.rows.front().peak, 7);
  EXPECT_THAT(errors_of(with_enemies(splits + R"("e10000": {"splits_into": {"e0": 1}},)")),
              HasSubstr("cycle: `e10000` splits into itself"));

  const std::string extending =
      repeated(10'000, R"("p{0}": {{"extends": "p{1}"}},)") + R"("p10000": {"extends": "explore"},)";
  EXPECT_EQ(document_of(inserted(R"("profiles": {)", extending)).pack.profiles.rows.back().pool.size(), 2);
}

TEST(Capacity, ASmallFileCannotStandForAHugePack) {
  const std::string variants = repeated(10'000, R"("e{0}": {{"variant_of": "e{1}"}},)") + R"("e10000": {},)";
  EXPECT_THAT(errors_of(with_enemies(variants)), HasSubstr("more than 4000000 labels"));

  const std::string wide = inserted(R"("pool": [)", repeated(5000, R"("grunt",)"));
  EXPECT_THAT(errors_of(inserted(R"("profiles": {)", repeated(1000, R"("p{0}": {{"extends": "explore"}},)"), wide)),
              HasSubstr("`extends` copies more than 4000000 values"));

  const std::string rules = R"("compatibility": {"exclude": [)" + repeated(2000, R"(["melee", "normal"],)") + "]},";
  EXPECT_THAT(errors_of(inserted("{", rules, with_enemies(repeated(2000, R"("e{0}": {{}},)")))),
              HasSubstr("match enemies more than 4000000 times"));
}

TEST(Capacity, WhatIsPastALimitIsRefused) {
  EXPECT_THAT(errors_of(std::string(capacity::file_bytes + 1, ' ')), HasSubstr("larger than 32 MiB"));
  EXPECT_THAT(errors_of(std::string(100'000, '[')), HasSubstr("nested more than 32 deep"));
  EXPECT_THAT(errors_of(edited("sample", std::string(1001, 'x'))), HasSubstr("longer than 1000 bytes"));
  EXPECT_EQ(errors_of(inserted(R"("pool": [)", repeated(20'000, "0,"))),
            "out-of-range: `pool` has 20002 entries, and the limit is 20000");
}

TEST(Capacity, AFloodOfErrorsIsCutShort) {
  const Reading reading = read_pack(inserted(R"("pool": [)", repeated(10'001, R"("x{0}",)")));
  EXPECT_EQ(reading.findings.size(), capacity::findings);
  EXPECT_EQ(reading.findings.back().notes.back(), "only 10000 errors are shown");
}

/// Half of the changes keep the JSON valid, so that they reach the later passes.
std::string mutated(std::string text, std::mt19937& random) {
  constexpr std::array pieces{"null", "{}", "[]", "[[]]", "0", "-1", "1e9", "true", "\"\"", "\"grunt\"", "\"explore\""};
  const std::string piece = pieces[random() % pieces.size()];
  const std::size_t at = random() % text.size();
  const std::size_t quote = text.find(" \"", at);
  const std::size_t colon = text.find(": ", at);
  switch (random() % 6) {
  case 0: return text.erase(at, random() % 8);
  case 1: return text.replace(at, 1, 1, static_cast<char>(random()));
  case 2: return text.insert(at, piece);
  case 3: return quote == std::string::npos ? text : text.insert(quote + 2, "x");
  default: return colon == std::string::npos ? text : text.insert(colon + 2, piece + ", \"was\": ");
  }
}

TEST(Capacity, ADamagedPackLoadsOrHasFindingsThatCanBeShown) {
  const std::string baseline = muster::testing::file_text(muster::testing::source_path("content/packs/baseline.json"));
  std::mt19937 random(1);
  int loaded = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string text = baseline;
    for (int change = 0; change <= round % 3; ++change) text = mutated(text, random);
    const Reading reading = read_pack(text);
    ASSERT_EQ(reading.document.has_value(), reading.findings.empty()) << text;
    if (reading.document && pack_hash(reading.document->pack).size() == 16) ++loaded;
    for (const Finding& finding : reading.findings) {
      ASSERT_EQ(finding.message, printable(finding.message)) << text;
      ASSERT_THAT(render(finding, "p.json", LineIndex(reading.text), false), HasSubstr("^")) << text;
    }
  }
  EXPECT_GT(loaded, 10);
}

} // namespace
} // namespace muster::content
