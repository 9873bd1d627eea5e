#include "content/compile.hpp"
#include "port/include/muster/reader.hpp"
#include "properties/hosts/generated.hpp"
#include "properties/packs.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

namespace muster {
namespace {

/// The hash cannot show a member that the compiled form leaves out, so both packs are also played and compared.
void expect_loaded_alike(const std::string& source) {
  SCOPED_TRACE(source);
  const Pack pack = testing::pack_from(source);
  const Loaded<Pack> loaded = load_compiled_pack(content::compile_json(pack));
  if (!loaded.value) FAIL() << loaded.error;
  EXPECT_EQ(content::compile_json(*loaded.value), content::compile_json(pack));

  const engine::Script script = properties::script_of(properties::play_host(pack, {}).recording());
  EXPECT_TRUE(std::ranges::equal(engine::play(pack, script), engine::play(*loaded.value, script), {},
                                 &engine::Line::out, &engine::Line::out));
}

std::string baseline() { return content::compile_json(testing::pack_at("content/packs/baseline.json")); }

std::string replaced(std::string text, const std::string& before, const std::string& after) {
  EXPECT_NE(text.find(before), std::string::npos) << before;
  for (std::size_t at = 0; (at = text.find(before, at)) != std::string::npos; at += after.size()) {
    text.replace(at, before.size(), after);
  }
  return text;
}

void expect_refusal(const std::string& text, const std::string& words) {
  const Loaded<Pack> loaded = load_compiled_pack(text);
  EXPECT_FALSE(loaded.value);
  EXPECT_NE(loaded.error.find(words), std::string::npos) << loaded.error;
}

TEST(CompiledPacks, PlayAsTheirSourcesDo) {
  for (const auto& file : std::filesystem::directory_iterator(testing::source_path("content/packs"))) {
    expect_loaded_alike(testing::file_text(file));
  }
  const std::string everything = testing::file_text(testing::source_path("tests/snapshots/pack.json"));
  expect_loaded_alike(replaced(everything, "everything", R"(a \"forêt\" \\ \u00e9)"));
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    expect_loaded_alike(
        properties::generated_pack(seed, static_cast<properties::PackSize>(seed % 3), properties::Features::all));
  }
}

TEST(CompiledPacks, SurviveWindowsAndAFormatter) {
  EXPECT_EQ(load_compiled_pack("\xEF\xBB\xBF" + replaced(baseline(), "\n", "\r\n\t")).error, "");
  EXPECT_EQ(load_compiled_pack(replaced(replaced(baseline(), "\n", ""), " ", "")).error, "");
}

TEST(CompiledPacks, AreRefusedWithTheCause) {
  expect_refusal(testing::file_text(testing::source_path("content/packs/baseline.json")), "`muster compile`");
  expect_refusal(R"({"format": 1})", "not a compiled pack");
  expect_refusal(replaced(baseline(), R"("hard_cap": 17)", R"("hard_cap": 18)"), "does not match its hash");
  expect_refusal(replaced(baseline(), R"("enemy": 1,)", R"("enemy": 99999,)"), "does not match its hash");
  expect_refusal(replaced(baseline(), R"("hard_cap": 17)", R"("hard_cap": "17")"), "`hard_cap` has the wrong type");
  expect_refusal(replaced(baseline(), "hard_cap", "cap"), "`hard_cap` is missing");
  expect_refusal(replaced(baseline(), "reserve", "reverse"), "`descendants`");
  expect_refusal(replaced(baseline(), R"("compiled": 1)", R"("compiled": 2)"), "form 2");
  expect_refusal(baseline() + "}", "cannot be read");
  expect_refusal(std::string(100'000, '['), "cannot be read");
  expect_refusal("\xFF\xFE{", "UTF-16");
  const std::string whole = baseline();
  for (std::size_t size = 0; size + 2 < whole.size(); size += 13) expect_refusal(whole.substr(0, size), "at line");
}

TEST(SourcePacks, AreLoadedOrRefusedAsCheckWould) {
  EXPECT_EQ(
      load_pack(testing::file_text(testing::source_path("content/packs/baseline.json"))).value.value_or(Pack{}).name,
      "baseline");
  const Loaded<Pack> bad =
      load_pack(testing::file_text(testing::source_path("tests/cases/bad/misspelt.json")), "forest.json");
  EXPECT_FALSE(bad.value);
  EXPECT_NE(bad.error.find("--> forest.json:"), std::string::npos) << bad.error;
}

TEST(SourcePacks, ThatNameOtherFilesAreRefused) {
  for (const char* pack : {"content/studio/game.json", "content/studio/winter.json"}) {
    const Loaded<Pack> loaded =
        load_pack(testing::file_text(testing::source_path(pack)), testing::source_path(pack).native());
    EXPECT_FALSE(loaded.value);
    EXPECT_NE(loaded.error.find("muster bundle"), std::string::npos) << loaded.error;
  }
}

} // namespace
} // namespace muster
