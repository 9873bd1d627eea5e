// `include`, `base` and `bundle`.
#include "studio.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

namespace muster::testing {
namespace {

TEST_F(Studio, IsSoundAndItsBundlesAreTheSamePacks) {
  const Ran ran = muster({"check", ".", "--strict"});
  EXPECT_EQ(ran.status, 0) << ran.out;
  EXPECT_THAT(ran.out, HasSubstr("2 packs: 2 pass"));
  for (const std::string pack : {"game.json", "winter.json"}) {
    EXPECT_EQ(output({"compile", scratch.write("one/p.json", output({"bundle", pack}))}), output({"compile", pack}));
  }
}

TEST_F(Studio, EachShippedPackSplitEveryWayCompilesToTheSameBytes) {
  std::vector<fs::path> packs{source_path("tests/snapshots/directors.json")};
  for (const auto& file : fs::directory_iterator(source_path("content/packs"))) packs.push_back(file);
  for (const fs::path& path : packs) {
    const std::string folder = path.stem().string() + "/";
    ASSERT_EQ(muster({"export", path, "--enemies", folder + "e.csv", "--pools", folder + "p.tsv"}).status, 0);
    auto whole = nlohmann::ordered_json::parse(file_text(path), nullptr, true, true);
    whole.erase("enemies");
    for (auto& profile : whole["profiles"]) profile.erase("pool");
    int number = 1000;
    for (const auto& [key, value] : whole.items()) {
      if (key == "format") continue;
      // A file for each item of a list and each member of an object.
      for (const auto& [name, item] : value.items()) {
        nlohmann::ordered_json part{{key, value}};
        if (value.is_structured())
          part[key] = value.is_array() ? decltype(part)::array({item}) : decltype(part)::object({{name, item}});
        scratch.write(fmt::format("{}parts/{}.json", folder, ++number), part.dump());
      }
    }
    scratch.write(folder + "game.json",
                  json{{"format", whole["format"]}, {"include", {"e.csv", "parts/*.json", "p.tsv"}}}.dump());
    EXPECT_EQ(output({"compile", folder + "game.json"}), output({"compile", path})) << path;
  }
}

TEST_F(Studio, ListsJoinWithThePacksOwnFirstAndThenInOrder) {
  const auto stage = [](const char* name) {
    return fmt::format(R"("stages": [{{"name": "{}", "profile": "quay"}}])", name);
  };
  edit("game.json", R"("stages/*.json"],)", R"("z.json", "stages\\**\\*.json"],)" + stage("own") + ",");
  scratch.write("z.json",
                R"({"$schema": "x", "population": null, "include": ["more/[old] y.json"], )" + stage("z") + "}");
  scratch.write("more/[old] y.json", "{" + stage("y") + "}");
  scratch.write("stages/deep/0.JSON", "{" + stage("deep") + "}");
  scratch.write("stages/.swap.json", "{");
  edit("stages/1_quay.json", R"("usual" })", R"("usual", "pool": ["bosun"] })");
  const json pack = bundled();
  std::string names;
  for (const json& one : pack["stages"]) names += one["name"].get<std::string>() + " ";
  EXPECT_EQ(names, "own z y quay wreck deep ");
  EXPECT_EQ(pack["profiles"]["quay"]["pool"][3], "bosun") << "the sheet is included first";
  EXPECT_FALSE(pack.contains("$schema") || pack.contains("include"));
}

TEST_F(Studio, WhatIsGivenTwiceShowsBothPlaces) {
  scratch.write("stages/3.json", R"({"enemies": {"crab": {"weight": 2}},
    "population": {"hard_cap": 3, "max_alive": {"elite": 1}},
    "profiles": {"quay": {"limit": 3}},
    "stages": [{"name": "wreck", "profile": "usual"}]})");
  EXPECT_THAT(refusal(), AllOf(HasSubstr("stages/3.json:1:14"), HasSubstr("the first is at enemies.csv:6"),
                               HasSubstr("`hard_cap` is given twice"), HasSubstr("`elite` is given twice"),
                               HasSubstr("the first is at stages/1_quay.json:2"),
                               HasSubstr("the first is at stages/2_wreck.json:6")));
}

TEST_F(Studio, ABadIncludeSaysWhy) {
  scratch.write("a.json", R"({"include": ["b.json"]})");
  scratch.write("b.json", R"({"include": ["a.json"]})");
  scratch.write("list.json", "[]");
  scratch.write("based.json", R"({"base": "winter.json"})");
  scratch.write("more/near.json", R"({"include": ["far.json"]})");
  scratch.write("more/far.json", "{}");
  scratch.write("book.xlsx", "PK");
  fs::resize_file(scratch.write("huge.json", ""), std::uintmax_t{33} << 20U);
  ASSERT_EQ(mkfifo("pipe.json", 0600), 0);
  for (int part = 0; part < 1000; ++part) scratch.write(fmt::format("many/{}.json", part), "{}");
  for (int part = 0; part < 20; ++part)
    scratch.write(fmt::format("deep/{}.json", part), fmt::format(R"({{"include": ["deep/{}.json"]}})", part + 1));
  const std::vector<std::pair<const char*, const char*>> cases{{"enemys.csv", "did you mean `enemies.csv`?"},
                                                               {"stage/*.json", "matches no file"},
                                                               {"./pools.csv", "`pools.csv` is included twice"},
                                                               {"a.json", "`a.json` -> `b.json` -> `a.json`"},
                                                               {"game.json", "error[cycle]"},
                                                               {"winter.json", "a whole pack and not a part"},
                                                               {"stages", "write `stages/*.json`"},
                                                               {"list.json", "must hold an object"},
                                                               {"based.json", "a part cannot have a `base`"},
                                                               {"more/near.json", "write `more/far.json`"},
                                                               {"book.xlsx", "save a workbook's sheet as CSV"},
                                                               {"pipe.json", "not a plain file"},
                                                               {"huge.json", "larger than 32 MiB"},
                                                               {"many/*", "more than 1000 files"},
                                                               {"deep/0.json", "more than 16 deep"},
                                                               {"", "is not a path"}};
  const std::string game = file_text("game.json");
  for (const auto& [path, cause] : cases) {
    scratch.write("game.json", game);
    edit("game.json", "stages/*.json", path);
    EXPECT_THAT(refusal(), AllOf(HasSubstr(cause), HasSubstr("malformed: 1 error"))) << path;
  }
}

TEST_F(Studio, APackReadsNothingOutsideItsFolderUnlessTheCommandSaysSo) {
  scratch.write("secret.json", R"({"hunter2": 1})");
  fs::create_directories("mod");
  fs::create_symlink("../secret.json", "mod/link.json");
  fs::create_directory_symlink("..", "mod/up");
  for (const std::string& path :
       std::vector<std::string>{"../secret.json", "../s*.json", "x/../../secret.json", "link.json", "l*.json",
                                "up/secret.json", "u*/s*.json", "..\\secret.json", fs::absolute("secret.json")}) {
    for (const json& link : {json{{"include", {path}}}, json{{"base", path}}}) {
      json pack = link;
      pack["format"] = 2;
      EXPECT_THAT(refusal(scratch.write("mod/p.json", pack.dump())),
                  AllOf(HasSubstr("error[include]"), Not(HasSubstr("hunter2"))))
          << pack;
      EXPECT_THAT(check({"."}).out, Not(HasSubstr("hunter2"))) << pack;
    }
  }
  scratch.write("mod/p.json", R"({"format": 2, "base": "../game.json"})");
  EXPECT_THAT(refusal("mod/p.json"), HasSubstr("--root DIR"));
  EXPECT_THAT(output({"compile", "mod/p.json", "--root", "stages"}), HasSubstr("outside --root"));
  EXPECT_EQ(output({"compile", "mod/p.json", "--root", "."}), output({"compile", "game.json"}));
  EXPECT_EQ(check({"mod/p.json", "mod", "."}).status, 0) << "a base may be any pack in the folder";
  EXPECT_THAT(output({"ask", "mod/p.json", "cap", "--root", "."}), HasSubstr("muster replay mod/p.json --root . out/"));
}

TEST_F(Studio, AnAddOnWinsMergesAndAppends) {
  scratch.write("third.json", R"({"format": 2, "base": "winter.json", "include": ["third.csv"], "compatibility": null,
    "population": {"max_alive": {"elite": 1}}, "expect": [], "profiles": {"usual": {"cadence_s": 7}},
    "enemies": {"barnacle": {"splits_into": {"bosun": 1, "crab": 2}}}})");
  scratch.write("third.csv", "profile,enemy\ncrew,walrus\n");
  const json pack = bundled("third.json");
  EXPECT_EQ(pack["name"], "harbour_winter");
  EXPECT_EQ(pack["enemies"]["gunner"], json::parse(R"({"cost": 14, "weight": 4, "role": "ranged"})"));
  EXPECT_EQ(pack["population"], json::parse(R"({"hard_cap": 14, "max_alive": {"sniper": 2, "elite": 1}})"));
  EXPECT_EQ(pack["profiles"]["usual"]["cadence_s"], 7);
  EXPECT_EQ(pack["profiles"]["crew"]["pool"], json::parse(R"([{"enemy": "walrus"}])"));
  EXPECT_EQ(pack["profiles"]["crew"]["limit"], 5);
  EXPECT_EQ(pack["stages"][2]["name"], "floe");
  EXPECT_EQ(pack["expect"], json::array());
  EXPECT_EQ(pack["compatibility"], bundled()["compatibility"]);
  EXPECT_THAT(output({"bundle", "third.json"}), HasSubstr(R"({"crab": 2, "bosun": 1})")) << "the base's order of birth";
  EXPECT_EQ(output({"compile", scratch.write("one.json", output({"bundle", "third.json"}))}),
            output({"compile", "third.json"}));

  EXPECT_THAT(refusal(scratch.write("bare.json", R"({"base": "game.json"})")), HasSubstr("needs `format`"));
  edit("game.json", R"("name": "harbour",)", R"("base": "third.json",)");
  EXPECT_THAT(refusal(), HasSubstr("`game.json` -> `third.json` -> `winter.json` -> `game.json`"));
}

TEST_F(Studio, EveryFormatNamesTheFileOfAFinding) {
  edit("enemies.csv", "bosun,45", "bosun,450");
  const std::vector<std::pair<const char*, const char*>> formats{
      {"text", "--> pools.csv:8:7\n   |\n 8 | wreck,bosun"},
      {"text", "(game.json:12)"},
      {"text", "found in checking `winter.json`"},
      {"json", "\"file\": \"pools.csv\",\n          \"line\": 8"},
      {"github", "::error file=pools.csv,line=8,"},
      {"sarif", R"("uri": "pools.csv")"},
      {"junit", R"(name="dead-entry at pools.csv:)"},
      {"junit", R"(" file="pools.csv">)"}};
  for (const auto& [format, place] : formats)
    EXPECT_THAT(check({"winter.json", "--format", format}).out, HasSubstr(place));
  EXPECT_EQ(json::parse(output({"ask", "winter.json", "cap", "--format", "json"}))["file"], "game.json");
}

TEST_F(Studio, FindingsAtTheSamePlaceOfTwoFilesStayApart) {
  for (const std::string name : {"a", "b"}) {
    scratch.write("stages/" + name + ".json", fmt::format(R"({{"templates": {{"{}": {{"members": {{"gunner": 1}},
      "when": {{"min_players": {}}}}}}}}})",
                                                          name, name == "a" ? 1 : 9));
  }
  edit("stages/1_quay.json", R"("usual" })",
       R"("usual", "modes": {"single": 1, "template": 1}, "templates": ["a", "b"] })");
  scratch.write("stages/c.json", R"({"templates": {"c": {"members": {"gunner": 1}}}})");
  scratch.write("stages/d.json", R"({"templates": {"d": {"members": {"gunner": 1}}}})");
  EXPECT_THAT(check({"game.json"}).out, AllOf(HasSubstr("stages/c.json:1:16"), HasSubstr("stages/d.json:1:16")));
}

TEST_F(Studio, OtherCommandsTakeItAndOverwriteNoPart) {
  const std::string sheet = file_text("enemies.csv");
  EXPECT_EQ(muster({"sim", "winter.json", "--runs", "1", "--minutes", "1", "--trace", "t.jsonl"}).status, 0);
  EXPECT_EQ(muster({"replay", "winter.json", "t.jsonl"}).status, 0);
  EXPECT_EQ(muster({"audit", "winter.json", "t.jsonl"}).status, 0);
  EXPECT_EQ(muster({"step", "winter.json"}).status, 0);
  EXPECT_THAT(output({"diff", "game.json", "winter.json", "--runs", "20", "--matches", "0"}),
              HasSubstr("`enemies.gunner.cost`"));
  for (std::vector<std::string> words : std::vector<std::vector<std::string>>{
           {"sim", "winter.json", "--html"},
           {"replay", "winter.json", "t.jsonl", "--html"},
           {"ask", "winter.json", "chance", "--measure", "alive", "--at-most", "9", "--trace"},
           {"diff", "game.json", "winter.json", "--html"},
           {"export", "winter.json", "--enemies"}}) {
    words.emplace_back("./enemies.csv");
    EXPECT_THAT(muster(words).err, HasSubstr(" would ")) << words[0];
  }
  EXPECT_THAT(output({"export", "game.json", "--pools", "winter.json"}), HasSubstr("written as .csv or .tsv"));
  EXPECT_EQ(file_text("enemies.csv"), sheet);
}

} // namespace
} // namespace muster::testing
