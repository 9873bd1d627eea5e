// `tune --write` in a pack of several files.
#include "cli/load.hpp"
#include "cli/tune/rewrite.hpp"
#include "studio.hpp"

namespace muster::testing {
namespace {

/// The new bytes of each file that the edit changes.
std::string changed_by(const std::string& pack, const content::FieldPath& path, const std::string& literal) {
  parts::PackFiles files = cli::open_pack(pack, std::nullopt);
  cli::set_value(files, path, literal);
  EXPECT_TRUE(parts::read(files).document);
  std::string changed;
  for (const parts::File& file : files.files) changed += file.bytes == file_text(file.path) ? "" : file.bytes;
  return changed;
}

TEST_F(Studio, AValueIsSetInTheFileThatHoldsIt) {
  const auto expect = [&](const content::FieldPath& path, const char* literal, const char* file,
                          const std::string& before, const char* after) {
    std::string text = file_text(file);
    EXPECT_EQ(changed_by("winter.json", path, literal), text.replace(text.find(before), before.size(), after));
  };
  expect({"enemies", "gunner", "cost"}, "15", "winter/enemies.csv", "14", "15");
  expect({"enemies", "gunner", "weight"}, "1.125", "enemies.csv", "12,4", "12,1.1250");
  expect({"enemies", "walrus", "cost"}, "2", "winter/enemies.csv", "30", "2");
  expect({"enemies", "crab", "weight"}, "2", "winter.json", R"("format")",
         "\"enemies\": { \"crab\": { \"weight\": 2 } },\n  \"format\"");
  expect({"enemies", "barnacle", "splits_into", "crab"}, "2", "enemies.csv", "crab:3", "crab:2");
  expect({"profiles", "wreck", "pool", "2", "group_size", "1"}, "3", "pools.csv", "1 to 2", "1 to 3");
  expect({"profiles", "quay", "pool", "1", "when", "from_s"}, "9", "pools.csv", "quay,gunner,,,", "quay,gunner,,,9");
  expect({"profiles", "quay", "limit"}, "9", "winter.json", R"("usual" })", R"("usual" }, "quay": { "limit": 9 })");
  expect({"stages", "1", "boss", "slots"}, "2", "stages/2_wreck.json", R"("crew" })", R"("crew", "slots": 2 })");
  EXPECT_EQ(changed_by("winter.json", {"profiles", "floe", "pool", "1", "when", "from_s"}, "9"),
            "profile,enemy,group_size,when.from_s\nfloe,gunner,\nfloe,walrus,1 to 2,9\nfloe,harpooner,1\n");
}

TEST_F(Studio, ACellKeepsItsSheetsEncodingAndDecimalMark) {
  const auto sheet = [](const std::u16string& weight, const std::u16string& splits) {
    return in_utf16(u"Hiver 😀\r\nnotes;ID;cost;weight;splits_into\r\n\"a\r\nb\";walrus;30,5;" + weight + u";" + splits +
                    u"\r\n;é😀\r\n;harpooner;9\r\n");
  };
  scratch.write("winter/enemies.csv", sheet(u"\"2\"", u"\"é😀:1\r\ncrab:1\""));
  EXPECT_EQ(changed_by("winter.json", {"enemies", "walrus", "weight"}, "1.125"),
            sheet(u"1,1250", u"\"é😀:1\r\ncrab:1\""));
  EXPECT_EQ(changed_by("winter.json", {"enemies", "walrus", "splits_into", "crab"}, "2"),
            sheet(u"\"2\"", u"é😀:1 crab:2"));
}

TEST_F(Studio, ANameThatIsAddedToAnAddOnIsEscaped) {
  edit("enemies.csv", "captain,", "a\\\"b\ncaptain,");
  EXPECT_THAT(changed_by("winter.json", {"enemies", "a\\\"b", "weight"}, "2"),
              HasSubstr(R"("enemies": { "a\\\"b": { "weight": 2 } })"));
}

TEST_F(Studio, AnEditLeavesNoOtherCellAmbiguous) {
  scratch.write("winter/enemies.csv", "id;cost\nwalrus;30.5\nharpooner;1.125\n");
  EXPECT_EQ(changed_by("winter.json", {"enemies", "walrus", "cost"}, "20"), "id;cost\nwalrus;20.0\nharpooner;1.125\n");
}

TEST_F(Studio, TuneWritesOnlyThePartThatItMends) {
  edit("enemies.csv", "bosun,45", "bosun,450");
  const std::string game = file_text("game.json");
  const std::vector<std::string> tune{"tune", "winter.json", "--vary", "enemies.bosun.cost", "--write"};
  fs::permissions("game.json", fs::perms(0444));
  fs::permissions("enemies.csv", fs::perms(0444));
  EXPECT_THAT(muster(tune).err, HasSubstr("cannot write enemies.csv: it is read-only"));
  fs::permissions("enemies.csv", fs::perms(0644));
  EXPECT_THAT(output(tune), AllOf(HasSubstr("+++ enemies.csv\n@@ -7 +7 @@\n-bosun,450,"),
                                  HasSubstr("this edits the base"), HasSubstr("wrote enemies.csv")));
  EXPECT_EQ(check({"."}).status, 0);
  EXPECT_EQ(file_text("game.json"), game);
}

} // namespace
} // namespace muster::testing
