// However an editor or an exporter saved a pack, it is the same pack.
#include "content/compile.hpp"
#include "content/line_decoder.hpp"
#include "sample.hpp"

#include <gtest/gtest.h>

#include <sstream>

namespace muster::content {
namespace {

std::string compiled_text(std::string_view text) { return compile_json(document_of(text).pack); }

std::string with_line_ends(std::string_view text, std::string_view end) {
  std::string saved;
  for (const char byte : text) saved += byte == '\n' ? end : std::string_view(&byte, 1);
  return saved;
}

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += static_cast<char>(big_endian ? unit >> 8 : unit);
    bytes += static_cast<char>(big_endian ? unit : unit >> 8);
  }
  return bytes;
}

TEST(SavedFiles, EncodingsGiveTheSameTextAndPack) {
  const std::string plain = edited("sample", "敵é😀");
  std::u16string wide(sample.begin(), sample.end());
  wide.replace(wide.find(u"sample"), 6, u"敵é😀");
  for (const std::string& bytes :
       {"\xEF\xBB\xBF" + plain, with_line_ends(plain, "\r\n"), with_line_ends(plain, "\r"), utf16(wide, false),
        utf16(wide, true), utf16(u"\uFEFF" + wide, false), utf16(u"\uFEFF" + wide, true)}) {
    EXPECT_EQ(read_pack(bytes).text, plain);
    EXPECT_EQ(compiled_text(bytes), compiled_text(plain));
  }
}

TEST(SavedFiles, NothingIsReadPastTheEndOfALine) {
  for (const auto& [bytes, unit] :
       {std::pair{std::string("one\rtwo\r\n"), 1}, std::pair{utf16(u"one\rtwo\r\n", false), 2}}) {
    std::stringbuf pipe(bytes);
    LineDecoder lines(pipe);
    EXPECT_EQ(lines.next(10).text, "one");
    EXPECT_EQ(pipe.in_avail(), 5 * unit);
    EXPECT_EQ(lines.next(10).text, "two");
    EXPECT_EQ(pipe.in_avail(), unit);
    EXPECT_EQ(lines.next(10).end, LineDecoder::End::file);
  }
}

TEST(SavedFiles, AMarkAloneIsAnEmptyFile) {
  for (const char* bytes : {"\xFF\xFE", "\xFE\xFF", "\xEF\xBB\xBF", "\xEF\xBB\xBF\xEF\xBB\xBF"}) {
    EXPECT_TRUE(errors_of(bytes).starts_with("syntax: the file is empty")) << errors_of(bytes);
  }
}

TEST(SavedFiles, HalfASurrogatePairIsAnErrorAtItsPlace) {
  for (const char16_t half : {char16_t{0xD83D}, char16_t{0xDE00}}) {
    const Reading reading = read_pack(utf16(std::u16string(u"{\n\"a") + half + u"bc\": 1}", true));
    EXPECT_EQ(reading.findings.at(0).message, "the file is UTF-16, and holds half a character");
    EXPECT_EQ(reading.findings.at(0).span, (Span{2, 3, 1}));
  }
}

TEST(SavedFiles, SpellingsGiveTheSamePack) {
  for (const std::string& text : {
           edited("100,", "100, // a \"note\", /* too\n /* and\n ] more */"),
           edited(R"("marksman"])", R"("marksman", /* last */ ],)"),
           edited("{", R"({"$schema": "https://example.com//pack.json",)"),
           edited("10 }", "10.0 }"),
           edited("100", "1E+02"),
           edited("100", "10000e-2"),
           edited("100,", R"(100, "limit": null, "scale": null, "start_credits": -0.0,)"),
           edited("{", R"({"arrival": {"stagger_s": 0.300000011920929, "reaction_s": 1.19999992847443},)"),
           edited(R"("grunt",)", R"({"enemy": "gr\u0075nt"},)"),
           edited(R"("sniper" })", R"("sniper" }, "grunt": { "cost": 10 })", edited(R"("grunt": { "cost": 10 },)", "")),
           std::string(sample) + "// the end",
       }) {
    EXPECT_EQ(compiled_text(text), compiled_text(sample)) << text;
  }
}

TEST(SavedFiles, WhatLooksLikeACommentInTextIsText) {
  EXPECT_EQ(document_of(edited("sample", R"(a\"//,]/*\\)")).pack.name, R"(a"//,]/*\)");
}

TEST(SavedFiles, ColumnsCountCodePointsAndNotTheMark) {
  const Reading reading = read_pack("\xEF\xBB\xBF" + edited("{", R"({/*敵敵*/"名前": 1,)"));
  EXPECT_EQ(reading.findings.at(0).span, (Span{1, 8, 4}));
}

} // namespace
} // namespace muster::content
