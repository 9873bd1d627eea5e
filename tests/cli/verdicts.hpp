// A sound pack that a test patches, and ways to read the card and the answers for it.
#pragma once

#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing::verdicts {

using nlohmann::json;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A sound pack of format 1, changed by JSON merge patches.
inline std::string patched(std::initializer_list<std::string> patches) {
  json pack = json::parse(R"({"format": 1, "name": "p", "population": {"hard_cap": 8},
    "enemies": {"rat": {"cost": 5}},
    "profiles": {"main": {"income_per_s": 5, "ceiling": 50, "cadence_s": 3, "pool": ["rat"]}},
    "stages": [{"name": "sewer", "profile": "main"}]})");
  for (const std::string& patch : patches) pack.merge_patch(json::parse('{' + patch + '}'));
  return pack.dump(1);
}

inline const std::string format_2 = R"("format": 2)";
inline const std::string with_raid = R"("stages": [{"name": "sewer", "profile": "main", "cues": ["raid"]}])";
inline const std::string with_kills = R"("meters": {"dead": {"max": 99, "kills": {"points": 1}}},
  "waive": [{"id": "no-adaptation", "reason": "waves"}, {"id": "earned-space", "reason": "waves"}])";
inline const std::string one_ogre = R"("population": {"max_alive": {"ogre": 1}}, "enemies": {"ogre": {"cost": 10}},
  "profiles": {"main": {"pool": ["rat", "ogre"]}})";
inline const std::string short_loop = R"("profiles": {"main": {"next": [{"profile": "main", "after_s": 20}]}})";
inline const std::string waves = R"("profiles": {"main": {"start_credits": 10, "resets": ["dead"],
  "next": [{"profile": "main", "after_s": 60, "when": {"meters": {"dead": {"at_least": 2}}}}]}})";

inline std::string pool(const std::string& first, const std::string& second) {
  return R"("profiles": {"main": {"pool": [{"enemy": "rat", "when": {)" + first + R"(}}, {"enemy": "rat", "when": {)" +
         second + "}}]}}";
}

inline std::string with_boss(const std::string& fields) {
  return R"("enemies": {"king": {"tier": "boss", "tags": ["big"]}},
    "stages": [{"name": "sewer", "profile": "main", "boss": {"enemy": "king", "profile": "main")" +
         fields + "}}]";
}

class Verdicts : public ::testing::Test {
protected:
  Ran run(const char* command, const std::string& pack, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {command, scratch_.write("p.json", pack)});
    return muster(arguments);
  }

  json card_of(const std::string& pack) {
    return json::parse(run("check", pack, {"--format", "json", "--runs", "3"}).out).at("packs").at(0);
  }

  json answer_to(const std::string& pack, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), {"--format", "json"});
    return json::parse(run("ask", pack, std::move(arguments)).out);
  }

  std::vector<std::string> codes_in(const std::string& pack) {
    const json card = card_of(pack);
    std::vector<std::string> codes;
    for (const json& finding : card.at("findings")) codes.push_back(finding.at("code"));
    return codes;
  }

  json row_of(const std::string& pack, const char* id) {
    const json rows = card_of(pack).at("guarantees");
    return *std::find_if(rows.begin(), rows.end(), [&](const json& row) { return row.at("id") == id; });
  }

  std::string left_out_of(const std::string& pack, const char* id) {
    return row_of(pack, id).value("leaves_out", json::array()).dump();
  }

  /// The pack passes with that warning, whose trace replays.
  void expect_shown(const std::string& pack, const char* code) {
    SCOPED_TRACE(pack);
    const json card = card_of(pack);
    EXPECT_EQ(card.at("verdict"), "pass");
    const json& findings = card.at("findings");
    const auto found =
        std::find_if(findings.begin(), findings.end(), [&](const json& one) { return one.at("code") == code; });
    ASSERT_NE(found, findings.end()) << findings;
    ASSERT_TRUE(found->contains("witness")) << *found;
    EXPECT_EQ(muster({"replay", "p.json", found->at("witness")}).status, 0);
  }

  void expect_silent(const std::string& pack) { EXPECT_THAT(codes_in(pack), IsEmpty()) << pack; }

  Scratch scratch_;
};

} // namespace muster::testing::verdicts
