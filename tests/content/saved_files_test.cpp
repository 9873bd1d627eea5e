// However an editor or an exporter saved a pack, it is the same pack.
#include "content/compile.hpp"
#include "sample.hpp"

#include <gtest/gtest.h>

namespace muster::content {
namespace {

std::string compiled(std::string_view text) { return compile_json(document_of(text).pack); }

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
    EXPECT_EQ(compiled(bytes), compiled(plain));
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
    EXPECT_EQ(compiled(text), compiled(sample)) << text;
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
