// Which files `check` takes for packs.
#include "studio.hpp"

#include <sys/stat.h>

namespace muster::testing {
namespace {

TEST_F(Studio, AFolderStandsForItsPacks) {
  scratch.write("package.json", R"({"name": "site", "format": "esm", "version": "1.0.0"})");
  scratch.write("tsconfig.json", R"({"include": ["src/**/*"]})");
  scratch.write("level.json", R"({"name": "quay", "format": 3, "tiles": [], "enemies": [1, 2]})");
  scratch.write("mesh.json", R"({"points": ")" + std::string(std::size_t{33} << 20U, '0') + R"("})");
  scratch.write("pack.schema.json", output({"schema"}));
  scratch.write("compiled.json", output({"compile", "game.json"}));
  ASSERT_EQ(mkfifo("pipe.json", 0600), 0);
  fs::create_directory_symlink("stages", "dlc");
  const Ran ran = check({".", "--format", "json"});
  EXPECT_EQ(ran.status, 0) << ran.out;
  EXPECT_EQ(ran.err, "note: passed over 6 parts that some pack includes; 6 files that are not packs (./compiled.json, "
                     "./level.json, ./mesh.json, ./pack.schema.json, ./package.json, ...); 1 pipe or device "
                     "(./pipe.json); 1 link to a folder (./dlc)\n");
  const json report = json::parse(ran.out);
  EXPECT_EQ(report["packs"].size(), 2);
  EXPECT_EQ(report["passed_over"][2], json::parse(R"({"path": "./enemies.csv", "reason": "part"})"));
  EXPECT_EQ(check({"stages/1_quay.json", "game.json"}).status, 0) << "as a shell's glob names them";
}

TEST_F(Studio, WhatMayBeAPackIsNeverSkippedInSilence) {
  const std::string whole = output({"bundle", "game.json"});
  for (const char* format :
       {"", R"("fromat": 2,)", R"("Format": 2,)", R"("format": "2",)", R"("format": null,)", R"("format" 2,)"}) {
    edit(scratch.write("x.json", whole), R"("format": 2,)", format);
    const Ran ran = check({".", "--exclude", "winter.json"});
    EXPECT_EQ(ran.status, 1) << format;
    EXPECT_THAT(ran.out, HasSubstr("--> ./x.json:")) << format;
  }
  for (const char* text :
       {R"({"base": "game.json"})", R"({"name": "x", "include": ["a.csv"]})", R"({"format": 2})", ""}) {
    scratch.write("x.json", text);
    EXPECT_EQ(check({".", "--exclude", "winter.json"}).status, 1) << text;
  }
  fs::copy_file("stages/1_quay.json", "##[error]x.json");
  fs::remove("x.json");
  EXPECT_THAT(check({"."}).err, HasSubstr(R"(warning: ./#\u{23}[error]x.json was not checked)"));
  const Ran github = check({".", "--format", "github"});
  EXPECT_THAT(github.out, HasSubstr(R"(::warning file=#\u{23}[error]x.json::not checked)"));
  EXPECT_EQ(github.err, "");
  EXPECT_THAT(check({"stages"}).err, HasSubstr("no pack found in stages"));
}

TEST_F(Studio, ExcludeTakesNamesFoldersAndPaths) {
  scratch.write("packs/drafts/old/x.json", "{");
  scratch.write("packs/game.json", output({"bundle", "game.json"}));
  for (const char* glob :
       {"drafts", "drafts/", "x.json", "x*", "old/*.json", "**/drafts/**", "packs/drafts", "./packs/drafts/*"})
    EXPECT_EQ(check({"packs", "--exclude", glob}).status, 0) << glob;
  for (const char* glob : {"draft", "rafts", "old/game.json"})
    EXPECT_EQ(check({"packs", "--exclude", glob}).status, 1) << glob;
  EXPECT_THAT(check({"packs", "--exclude", "*.json"}).err, HasSubstr("no pack found"));
}

} // namespace
} // namespace muster::testing
