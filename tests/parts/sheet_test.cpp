// Sheets as spreadsheets save them, and `export`.
#include "parts/sheet/cells.hpp"
#include "studio.hpp"

#include <fmt/format.h>

namespace muster::testing {
namespace {

class Sheet : public Studio {
protected:
  Sheet() {
    scratch.write("p.json",
                  R"({"format": 2, "name": "p", "population": {"hard_cap": 9}, "include": ["s.csv", "rat.csv"],
      "profiles": {"p": {"income_per_s": 1, "ceiling": 9, "cadence_s": 5}}, "stages": [{"name": "s", "profile": "p"}]})");
    scratch.write("rat.csv", "id,cost\nrat,1\n");
  }

  std::string read(const std::string& sheet) {
    scratch.write("s.csv", sheet);
    return output({"bundle", "p.json"});
  }

  json enemies_in(const std::string& sheet) {
    const std::string text = read(sheet);
    json enemies = text.starts_with('{') ? json::parse(text)["enemies"] : json{{"errors", text}};
    enemies.erase("rat");
    return enemies;
  }
};

TEST_F(Sheet, AsSpreadsheetsSaveItIsTheSameAsACleanOne) {
  const json clean = json::parse(R"({"ogre": {"cost": 1200.5, "tags": ["big", "slow"], "splits_into": {"rat": 3}},
                                     "fée": {"weight": 0.125}})");
  const auto expect_same = [&](const std::string& sheet) { EXPECT_EQ(enemies_in(sheet), clean) << sheet; };
  expect_same("id,cost,weight,tags,splits_into\nogre,1200.5,,big slow,rat:3\nfée,,0.125,,\n");
  expect_same("\uFEFFID;Cost;WEIGHT;Tags;Splits into\r\nogre;1.200,5;;big slow;rat:3\r\nfée;;0,125;;\r\n");
  expect_same(in_utf16(u"id\tcost\tweight\ttags\tsplits_into\r"
                       u"ogre\t1\u00A0200,5\t\tbig slow\trat: 3\rfée\t\t0,125\t\t"));
  expect_same(R"("id","cost","weight","tags","splits_into"
"ogre","1,200.50","","big, slow","rat:3"
"fée","","0,125")");
  expect_same(R"(sep=;
Enemies, 5" edition;;
Version;3
;;
;id ; cost;weight;tags;splits_into;;
;;;;;;;
;ogre;1200.5;;big slow;rat:3;;

;fée;;1.25E-1
;;;;
)");
  expect_same(R"(Notes,splits_into,tags,weight,cost,id,# owner
"two
lines, ""quoted""",rat:3,big slow,,1200.5,ogre,1-Mar
only a note,,,,,,#REF!
,,,.125,,fée,
)");
  expect_same(R"(id,cost,weight,tags,splits_into
ogre,1200.5,,"[""big"", ""slow""]",rat:3,
fée,,0.125,,,
)");
}

TEST_F(Sheet, AThousandsPointIsADecimalOnlyWherePointsAre) {
  EXPECT_EQ(enemies_in("id,cost\na,1.500\n")["a"]["cost"], 1.5);
  EXPECT_EQ(enemies_in("id;cost\na;1.500\nb;2.5\n")["a"]["cost"], 1.5);
  EXPECT_EQ(enemies_in("id;cost\na;1,5000\n")["a"]["cost"], 1.5);
  EXPECT_EQ(enemies_in("id;cost\na;1.500.000\n")["a"]["cost"], 1'500'000);
}

TEST_F(Sheet, WhatIsAmbiguousOrMangledIsNamed) {
  const std::vector<std::pair<const char*, const char*>> cases{
      {"id,cost\na,\"1,500\"", "cell B2, under `cost`, holds `1,500`, which could be a decimal"},
      {"id;cost\na;2,5\nb;1,500", "cell B3"},
      {"id;cost\na;1.500", "could be a decimal"},
      {"id,cost\na,\"2,5\"\nb,1.500", "cell B3"},
      {"id,cost,weight,notes\na,1,5,,\nb,2,3,", "a number that a comma has split"},
      {"id,cost\na,1,5", "row 2 has more cells"},
      {"id,cost\na,1,,x", "cell D2 holds `x`, but its column has no heading"},
      {"notes;id;weight\n\"x\ny\";a;01. Mai", "cell C2"},
      {"id,weight\na,1-May", "turned into a date"},
      {"id,weight\na,5/1", "turned into a date"},
      {"id,weight\n2026-03-01 00:00:00,1", "turned into a date"},
      {"id,tags\na,Mar-01", "turned into a date"},
      {"id,tier\na,#N/A", "cell B2, under `tier`, holds `#N/A`, which is a spreadsheet's error value"},
      {"id,tags\na,Err:502", "error value"},
      {"id,cost\n#BEZUG!,1", "error value"},
      {"id,cost\na,=B1*2", "which is a formula"},
      {"id,cost\na,50%", "not a number"},
      {"id,cost\na,-1", "s.csv:2:3"},
      {"id,splits_into\na,rat 3", "write it as `mite:3 grub:1`"},
      {"id,splits_into\na,rat:1 cat:2", "s.csv:2:9"},
      {"id,Wieght\na,1", "did you mean `weight`?"},
      {"id,cost,Cost\na,1,2", "cells B1 and C1"},
      {"name,cost,weight\na,1,2", "no column `id`"},
      {"", "the sheet is empty"},
      {"id,cost\n,4", "row 2 has no `id`"},
      {"id,cost\na,1\na,2", "the first is at s.csv:2"},
      {"id,notes\na,\"open\nb,\"x\"\n", "the quote that opens cell B2"},
      {"id,notes\na,\"open\nb,x\n", "the quote that opens cell B2"},
      {"id,cost\na,1\nTotal,1", "seems to be a total"},
      {"id,cost\n# a,1\nb,1", "seems to be a comment"},
      {"id,cost\na,1\n\nNew\nid,cost,weight\nb,1,2", "seems to be a second header"},
      {"ant,1\nbee,\nid,cost\nyak,3", "row 1 looks like data"},
      {"id,cost\na,1.500\nb,1.234.000", "could be a decimal"},
      {"id,cost\n1-Mär,1", "turned into a date"},
      {"id,tags\na,b\u00A0c", "no-break space"},
      {"ant,1,2\nid,cost,weight\nyak,3,4", "row 1 looks like data"},
      {"p,rat\nprofile,enemy\nq,rat", "row 1 looks like data"},
      {"id,cost\nf\xE9\x65,1", "save it as UTF-8"},
      {"profile,enemy\nq,rat", "there is no profile `q`"},
      {"profile,enemy,weight\np,,1", "row 2 has no `enemy`"},
      {"profile,enemy,group_size\np,rat,2-May", "a range is safe as `2 to 5`"}};
  for (const auto& [sheet, cause] : cases) EXPECT_THAT(read(sheet), HasSubstr(cause)) << sheet;
  std::string long_sheet = "id\n";
  for (int row = 0; row <= 50'000; ++row) long_sheet += "a\n";
  EXPECT_THAT(read(long_sheet), AllOf(HasSubstr("more than 50000 rows"), HasSubstr("1 error")));
  EXPECT_THAT(read("id\na" + std::string(20'000, ',')), HasSubstr("more than 16384 cells"));
}

TEST_F(Sheet, APoolEntryTakesRangesAndConditions) {
  const json pool = json::parse(read(
      "Profile,Enemy,Group size,when.from_s,Difficulty\np,rat,2-5,30,normal\np,rat,\"[1, 2]\"\np,rat,1..3\np,rat,4"))
      ["profiles"]["p"]["pool"];
  EXPECT_EQ(pool,
            json::parse(R"([{"enemy": "rat", "group_size": [2, 5], "when": {"from_s": 30, "difficulty": ["normal"]}},
    {"enemy": "rat", "group_size": [1, 2]}, {"enemy": "rat", "group_size": [1, 3]}, {"enemy": "rat", "group_size": 4}])"));
}

/// Whichever separator the sheet is opened with.
void expect_no_formula(const std::string& sheet) {
  for (const char separator : {',', ';', '\t'}) {
    content::Report ignored;
    parts::sheet::split(sheet, separator, ignored, [](const parts::sheet::Row& row) {
      for (const parts::sheet::Cell& cell : row) EXPECT_THAT(cell.text, Not(::testing::ContainsRegex("^([-=+@]|＝)")));
      return true;
    });
  }
}

TEST_F(Sheet, AnyNameIsExportedAsTextAndReadsBack) {
  json pack = json::parse(R"({"format": 2, "name": "p", "population": {"hard_cap": 9}, "meters": {"m;=1": {"max": 9}},
    "enemies": {"rat": {"cost": 1.125}}, "stages": [{"name": "s", "profile": "p"}],
    "profiles": {"p": {"income_per_s": 1, "ceiling": 9, "cadence_s": 5, "pool": ["rat"]}, "none": {"extends": "p", "pool": []}}})");
  for (const std::string name :
       {"=1+1",  "+a",      "-2",    "@SUM(A1)", "\t=a",  "a\r=b", "a;=b", "a,=b",   "＝1",   "'x",
        "\"q\"", "a \"b\"", " a",    "a b",      "a:1",   "[]",    "{",    "007",    "1-Mar", "mar1",
        "TRUE",  "€5",      "#REF!", "Err:502",  "total", "id",    "敵",   "a\u00A0"}) {
    pack["enemies"][name] = {{"cost", 1}, {"tags", {name, "x"}}, {"tier", name}, {"splits_into", {{"rat", 1}}}};
    pack["enemies"]["v" + name] = {{"variant_of", name}, {"tags", json::array()}, {"splits_into", json::object()}};
    pack["enemies"]["w" + name] = {{"splits_into", {{name, 2}}}};
    pack["profiles"]["/" + name] =
        json::parse(R"({"extends": "p", "pool": [{"when": {"difficulty": [], "meters": {"m;=1": {"at_least": 2}}}}]})");
    pack["profiles"]["/" + name]["pool"][0]["enemy"] = name;
  }
  const std::string compiled = output({"compile", scratch.write("whole.json", pack.dump())});
  ASSERT_THAT(compiled, HasSubstr("pack_hash"));
  ASSERT_EQ(muster({"export", "whole.json", "--enemies", "e.csv", "--pools", "s.csv"}).status, 0);
  expect_no_formula(file_text("e.csv") + file_text("s.csv"));
  EXPECT_TRUE(file_text("e.csv").starts_with("\xEF\xBB\xBF"));
  pack.erase("enemies");
  for (json& profile : pack["profiles"]) profile.erase("pool");
  pack["include"] = {"e.csv", "s.csv"};
  EXPECT_EQ(output({"compile", scratch.write("p.json", pack.dump())}), compiled);
}

} // namespace
} // namespace muster::testing
