// Warnings about packs that keep their guarantees and still go wrong, and what the card and `ask` say they leave out.
#include "muster.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using nlohmann::json;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// A sound pack of format 1, changed by JSON merge patches.
std::string patched(std::initializer_list<std::string> patches) {
  json pack = json::parse(R"({"format": 1, "name": "p", "population": {"hard_cap": 8},
    "enemies": {"rat": {"cost": 5}},
    "profiles": {"main": {"income_per_s": 5, "ceiling": 50, "cadence_s": 3, "pool": ["rat"]}},
    "stages": [{"name": "sewer", "profile": "main"}]})");
  for (const std::string& patch : patches) pack.merge_patch(json::parse('{' + patch + '}'));
  return pack.dump(1);
}

const std::string format_2 = R"("format": 2)";
const std::string with_raid = R"("stages": [{"name": "sewer", "profile": "main", "cues": ["raid"]}])";
const std::string with_kills = R"("meters": {"dead": {"max": 99, "kills": {"points": 1}}},
  "waive": [{"id": "no-adaptation", "reason": "waves"}, {"id": "earned-space", "reason": "waves"}])";
const std::string one_ogre = R"("population": {"max_alive": {"ogre": 1}}, "enemies": {"ogre": {"cost": 10}},
  "profiles": {"main": {"pool": ["rat", "ogre"]}})";
const std::string short_loop = R"("profiles": {"main": {"next": [{"profile": "main", "after_s": 20}]}})";
const std::string waves = R"("profiles": {"main": {"start_credits": 10, "resets": ["dead"],
  "next": [{"profile": "main", "after_s": 60, "when": {"meters": {"dead": {"at_least": 2}}}}]}})";

std::string pool(const std::string& first, const std::string& second) {
  return R"("profiles": {"main": {"pool": [{"enemy": "rat", "when": {)" + first + R"(}}, {"enemy": "rat", "when": {)" +
         second + "}}]}}";
}

std::string with_boss(const std::string& fields) {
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

TEST_F(Verdicts, AStallNeedsABarredChoiceThatIsSavedForAndAnotherThatFits) {
  expect_shown(patched({one_ogre}), "stall");
  expect_silent(patched({one_ogre, format_2}));
  expect_silent(patched({one_ogre, R"("profiles": {"main": {"patience_s": 0}})"}));
  expect_silent(patched({R"("population": {"max_alive": {"rat": 3}})"}));
}

TEST_F(Verdicts, AGapIsFoundOnEachAxisButNotAtAnEdge) {
  const std::string three_stages =
      R"("stages": [{"name": "a", "profile": "main"}, {"name": "b", "profile": "main"}, {"name": "c", "profile": "main"}])";
  expect_shown(patched({pool(R"("until_s": 60)", R"("from_s": 90)")}), "offer-gap");
  expect_shown(patched({pool(R"("max_stage": 1)", R"("min_stage": 3)"), three_stages}), "offer-gap");
  expect_shown(patched({pool(R"("max_players": 1)", R"("min_players": 4)")}), "offer-gap");
  expect_shown(
      patched({pool(R"("difficulty": ["a"])", R"("difficulty": ["c"])"), R"("difficulties": ["a", "b", "c"])"}),
      "offer-gap");
  expect_silent(patched({pool(R"("until_s": 60)", R"("from_s": 60)")}));
  expect_silent(patched({pool(R"("from_s": 30, "until_s": 60)", R"("from_s": 60, "until_s": 90)")}));
  // Another profile has the second stage.
  expect_silent(patched(
      {pool(R"("max_stage": 1)", R"("min_stage": 3)"), R"("profiles": {"other": {"extends": "main", "pool": ["rat"]}},
    "stages": [{"name": "a", "profile": "main"}, {"name": "b", "profile": "other"}, {"name": "c", "profile": "main"}])"}));
}

TEST_F(Verdicts, AGapInTimeFollowsSuccessorsAndClocks) {
  const auto then = [](const char* successor) {
    return R"("profiles": {"late": {"extends": "main", "pool": ["rat"], "next": []}, "main": {"next": [{"profile": "late", )" +
           std::string(successor) + "}]}}";
  };
  const std::string early = pool(R"("until_s": 30)", R"("until_s": 60)");
  expect_shown(patched({early, then(R"("after_s": 200)")}), "offer-gap");
  expect_silent(patched({early, then(R"("after_s": 60)")}));
  expect_silent(
      patched({pool(R"("until_s": 60)", R"("from_s": 90)"), then(R"("when": {"from_s": 60, "until_s": 90})")}));
  const std::string clock = R"("meters": {"heat": {"max": 300, "drift": {"by": 1}}})";
  const std::string cold = R"("meters": {"heat": {"at_most": 60}})";
  expect_shown(patched({clock, pool(cold, R"("meters": {"heat": {"at_least": 120}})")}), "offer-gap");
  expect_silent(patched({clock, pool(cold, R"("meters": {"heat": {"at_least": 61}})")}));
}

TEST_F(Verdicts, ACueStarvesOnlyIfPurchasesCanGetAheadOfIt) {
  const std::string late = R"("cues": {"raid": {"members": {"rat": 3}, "at_s": 60}})";
  expect_shown(patched({late, with_raid}), "starved-cue");
  expect_shown(patched({with_raid, R"("anchors": {"pit": {"pos_m": [0, 0, 0], "radius_m": 3}},
    "cues": {"raid": {"members": {"rat": 3}, "anchor": "pit", "near_m": 9}})"}),
               "starved-cue");
  expect_shown(patched({late, with_raid, format_2, R"("population": {"max_alive": {"rat": 4}})"}), "starved-cue");
  expect_silent(patched({late, with_raid, format_2}));
  expect_silent(patched({late, with_raid, R"("profiles": {"main": {"limit": 5}})"}));
  expect_silent(patched({late, with_raid, R"("cues": {"raid": {"at_s": 4}})"}));
}

TEST_F(Verdicts, ACueThatIsTriedAtEveryStepRefillsAKill) {
  const std::string queue = R"("cues": {"raid": {"members": {"rat": 9}}})";
  expect_shown(patched({queue, with_raid}), "instant-refill");
  expect_shown(patched({with_raid, R"("cues": {"raid": {"members": {"rat": 1}, "at_s": 60}})"}), "instant-refill");
  expect_silent(patched({queue, with_raid, format_2}));
}

TEST_F(Verdicts, AnAnchorIsUnsafeUnlessTheCueKeepsTheRadiusOrChoosesNotTo) {
  const std::string pit =
      R"("anchors": {"pit": {"pos_m": [40, 0, 0], "radius_m": 3}}, "cues": {"raid": {"members": {"rat": 1}, "anchor": "pit"}})";
  expect_shown(patched({pit, with_raid}), "unsafe-cue");
  expect_silent(patched({pit, with_raid, format_2}));
  expect_silent(patched({pit, with_raid, R"("cues": {"raid": {"keep_inner_radius": false}})"}));
}

TEST_F(Verdicts, NeglectTakesTheGreenFromProgressEvenIfItIsWaived) {
  expect_shown(patched({short_loop}), "neglect");
  EXPECT_EQ(
      row_of(patched({short_loop, R"("waive": [{"id": "neglect", "reason": "known"}])"}), "progress").at("verdict"),
      "weakened");
  EXPECT_EQ(row_of(patched({short_loop, format_2}), "progress").at("verdict"), "tested");
  expect_silent(patched({short_loop, R"("max_players": 1)"}));
  // Nine opportunities come before 28 s, and the ninth serves the player.
  expect_silent(patched({R"("profiles": {"main": {"next": [{"profile": "main", "after_s": 28}]}})"}));
  expect_shown(patched({R"("profiles": {"main": {"next": [{"profile": "main", "after_s": 27}]}})"}), "neglect");
}

TEST_F(Verdicts, KillsThatBringStartCreditsAreSaidOnTheRefundRow) {
  expect_shown(patched({with_kills, waves}), "kill-credit");
  EXPECT_THAT(left_out_of(patched({with_kills, waves}), "no-kill-refund"),
              HasSubstr("each start fills the bank to 10"));
  const std::string unpaid = patched({with_kills, waves, R"("profiles": {"main": {"start_credits": 0}})"});
  expect_silent(unpaid);
  EXPECT_EQ(left_out_of(unpaid, "no-kill-refund"), "[]");
  expect_silent(patched({format_2, with_kills, waves, R"("profiles": {"main": {"resets": []}})"}));
}

TEST_F(Verdicts, AWaveThatNeedsMoreKillsThanItCanBuyIsUnreachable) {
  const auto needing = [](const char* kills) {
    return patched(
        {with_kills, R"("profiles": {"rest": {"income_per_s": 1, "ceiling": 9, "cadence_s": 3, "pool": ["rat"]},
      "main": {"income_per_s": 0, "start_credits": 20, "next": [{"profile": "rest", "when": {"meters": {"dead": {"at_least": )" +
                         std::string(kills) + "}}}}]}}"});
  };
  EXPECT_THAT(codes_in(needing("5")), Contains("unreachable"));
  expect_silent(needing("4"));
}

TEST_F(Verdicts, AnEntryThatIsOpenOnlyWhileItsProfileIsNotActiveIsUnreachable) {
  const auto phases = [](const std::string& first, const std::string& second, const std::string& successor) {
    const auto with = [](const std::string& when) {
      return R"("pool": ["rat", {"enemy": "rat", "when": {)" + when + "}}]";
    };
    return patched({R"("profiles": {"late": {"extends": "main", "next": [], )" + with(second) + R"(}, "main": {)" +
                    with(first) + R"(, "next": [{"profile": "late", )" + successor + "}]}}"});
  };
  EXPECT_THAT(codes_in(phases("", R"("until_s": 63)", R"("after_s": 60)")), Contains("unreachable"));
  expect_silent(phases("", R"("until_s": 64)", R"("after_s": 60)"));
  EXPECT_THAT(codes_in(phases(R"("from_s": 60)", "", R"("when": {"from_s": 60})")), Contains("unreachable"));
  expect_silent(phases(R"("from_s": 60)", "", R"("after_s": 60)")); // the stage may start late
  expect_silent(patched({pool("", R"("until_s": 30)"), R"("profiles": {"late": {"extends": "main", "next": []},
    "main": {"next": [{"profile": "late", "after_s": 60}]}})"}));

  const auto warming = [](const std::string& heat) {
    return patched({format_2, short_loop, R"("meters": {"heat": {"max": 99, "drift": {"by": 1}}},
      "profiles": {"main": {"resets": ["heat"]}})",
                    pool("", R"("meters": {"heat": {"at_least": )" + heat + "}}")});
  };
  EXPECT_THAT(codes_in(warming("21")), Contains("unreachable"));
  expect_silent(warming("20"));
}

TEST_F(Verdicts, RowsSayWhatKillsAndWaitingCuesCanDo) {
  const std::string richer = R"("profiles": {"rich": {"extends": "main", "income_per_s": 50, "next": []},
    "main": {"next": [{"profile": "rich", "when": {"meters": {"dead": {"at_least": 1}}}}]}})";
  EXPECT_THAT(left_out_of(patched({with_kills, richer}), "no-kill-refund"), HasSubstr("earns more"));
  const std::string late = R"("cues": {"raid": {"members": {"rat": 3}, "at_s": 60}})";
  EXPECT_THAT(left_out_of(patched({format_2, late, with_raid}), "progress"), HasSubstr("nothing is bought"));
  EXPECT_EQ(left_out_of(patched({format_2, late, with_raid, R"("cues": {"raid": {"at_s": 0}})"}), "progress"), "[]");
  EXPECT_THAT(left_out_of(patched({format_2, late, with_raid, R"("meters": {"dead": {"max": 9, "kills": {"points": 1}}},
    "cues": {"raid": {"when": {"meters": {"dead": {"at_least": 1}}}}})"}),
                          "earned-space"),
              HasSubstr("a kill can fire"));
}

TEST_F(Verdicts, WhatCannotFailIsVacuous) {
  for (const std::string& patch : std::vector<std::string>{
           with_boss(R"(, "entry_burst": {"window_s": 0, "max_births": 0})"),
           with_boss(R"(, "entry_burst": {"window_s": 3, "max_births": 11})"),
           with_boss("") + R"(, "expect": [{"ask": "earliest", "of": "big", "at_least": 9}])",
           R"("expect": [{"ask": "cap", "of": "rat", "at_most": 8}])",
           R"("expect": [{"ask": "earliest", "of": "rat", "at_least": 0}])",
           R"("expect": [{"ask": "burst", "window_s": 5, "after_boss": true, "at_most": 1}])",
           R"("enemies": {"ghost": {}}, "expect": [{"ask": "earliest", "of": "ghost", "at_least": 9}])"})
    EXPECT_THAT(codes_in(patched({patch})), Contains("vacuous")) << patch;
  expect_silent(patched({with_boss(R"(, "entry_burst": {"window_s": 3, "max_births": 10})")}));
}

TEST_F(Verdicts, SlipsAreSuspiciousAndTheirLookalikesAreNot) {
  const auto tagged = [](const char* tag) {
    return R"("format": 2, "population": {"max_alive": {"flyer": 2}}, "profiles": {"main": {"pool": ["rat", "bat"]}},
      "enemies": {"bat": {"cost": 5, "tags": ["flyer"]}, "rat": {"tags": [")" +
           std::string(tag) + R"("]}})";
  };
  const auto main_has = [](const char* fields) { return R"("profiles": {"main": {)" + std::string(fields) + "}}"; };
  for (
      const std::string& patch : std::vector<std::string>{
          tagged("Flyer"), tagged("flier"), tagged("flyers"), tagged("flyre"), main_has(R"("cadence_s": [3, 3000])"),
          main_has(R"("scale": {"players": [1, 1, 5, 2, 2]})"), main_has(R"("scale": {"stage": [100, 150]})"),
          R"("arrival": {"reaction_s": 1200})",
          R"("profiles": {"main": {"scale": {"stage": [1, 2]}}, "kid": {"extends": "main", "scale": {"players": [1, 2]}}})"})
    EXPECT_THAT(codes_in(patched({patch})), Contains("suspicious")) << patch;
  for (const std::string& patch : {tagged("flyer2"), tagged("walker"), main_has(R"("scale": {"stage": [1, 10, 100]})")})
    expect_silent(patched({patch}));
}

TEST_F(Verdicts, AnExpectationCoversEverySettingInFormat2AndIsCalledNarrowInFormat1) {
  const std::string ogre = R"("difficulties": ["easy", "hard"], "enemies": {"ogre": {"cost": 50}},
    "profiles": {"main": {"pool": ["ogre"], "scale": {"difficulty": {"hard": 2}}}},
    "expect": [{"ask": "earliest", "of": "ogre", "at_least": 10}])";
  expect_shown(patched({ogre}), "narrow-expectation");
  const json card = card_of(patched({ogre, format_2}));
  EXPECT_EQ(card.at("verdict"), "fail");
  EXPECT_THAT(card.at("expectations").at(0).at("answer"),
              HasSubstr("at 5 s in stage `sewer` (number 1) with 1 player on `hard`"));
  EXPECT_THAT(card.at("expectations").at(0).at("scope"), HasSubstr("every difficulty"));
}

TEST_F(Verdicts, TheNewWarningsFailStrictOnlyInFormat2) {
  const std::string gap = pool(R"("until_s": 60)", R"("from_s": 90)");
  EXPECT_EQ(run("check", patched({gap}), {"--strict"}).status, 0);
  EXPECT_THAT(run("check", patched({gap}), {"--strict", "--format", "github"}).out, Not(HasSubstr("::error")));
  EXPECT_THAT(run("check", patched({gap}), {"--strict", "--format", "junit"}).out, Not(HasSubstr("<failure")));
  EXPECT_EQ(run("check", patched({gap, format_2}), {"--strict"}).status, 1);
}

TEST_F(Verdicts, AWaiverCoversOnlyWhatItNames) {
  const std::string two = R"("profiles": {"deep": {"extends": "main"}},
    "stages": [{"name": "sewer", "profile": "main"}, {"name": "cave", "profile": "deep"}])";
  const auto waiving = [](const char* id, std::initializer_list<const char*> names) {
    json waivers = json::array();
    for (const char* name : names) waivers.push_back({{"id", id}, {"for", name}, {"reason", "meant"}});
    return R"("waive": )" + waivers.dump();
  };
  EXPECT_THAT(codes_in(patched({one_ogre, two, waiving("stall", {"main"})})), ::testing::ElementsAre("stall"));
  expect_silent(patched({one_ogre, two, waiving("stall", {"main", "deep"})}));
  expect_silent(patched({one_ogre, two, waiving("stall", {"ogre"})}));
  EXPECT_THAT(codes_in(patched({one_ogre, waiving("stall", {"rat"})})),
              ::testing::UnorderedElementsAre("stall", "unused"));

  const std::string twins =
      R"("enemies": {"troll": {"variant_of": "ogre"}}, "profiles": {"main": {"pool": ["rat", "ogre", "troll"]}})";
  EXPECT_THAT(codes_in(patched({one_ogre, twins, waiving("stall", {"troll"})})), Contains("stall"));
  expect_silent(patched({one_ogre, waiving("stall", {"sewer"})}));
  const std::string gap = pool(R"("until_s": 60)", R"("from_s": 90)");
  const std::string twice = R"("stages": [{"name": "sewer", "profile": "main"}, {"name": "cave", "profile": "main"}])";
  EXPECT_THAT(codes_in(patched({gap, twice, waiving("offer-gap", {"sewer"})})), ::testing::ElementsAre("offer-gap"));
  expect_silent(patched({gap, twice, waiving("offer-gap", {"sewer", "cave"})}));
  expect_silent(
      patched({with_kills, pool("", R"("meters": {"dead": {"at_least": 3}})"), waiving("no-adaptation", {"rat"})}));

  const std::string sudden = R"("enemies": {"rat": {"reaction_s": 0}, "ogre": {"reaction_s": 0}})";
  const auto verdict = [&](std::initializer_list<const char*> names) {
    return row_of(patched({one_ogre, sudden, waiving("reaction-window", names)}), "reaction-window").at("verdict");
  };
  EXPECT_EQ(verdict({"rat"}), "violated");
  EXPECT_EQ(verdict({"rat", "ogre"}), "waived");
}

TEST_F(Verdicts, TheBossRowSaysWhatItsWindowLeavesOut) {
  EXPECT_THAT(
      left_out_of(patched({with_boss(R"(, "entry_burst": {"window_s": 0, "max_births": 0})")}), "boss-no-burst"),
      HasSubstr("has no length"));
  const std::string after = with_boss(R"(, "after": "main")");
  EXPECT_THAT(left_out_of(patched({after}), "boss-no-burst"), HasSubstr("dies at once"));
  EXPECT_EQ(left_out_of(patched({after, format_2}), "boss-no-burst"), "[]");
}

TEST_F(Verdicts, TheExclusionRowSaysWhereDescendantsCanMeet) {
  const std::string brood = R"("enemies": {"egg": {"cost": 5, "splits_into": {"mite": 2}}, "mite": {}},
    "compatibility": {"exclude": [["rat", "mite"]]},
    "profiles": {"main": {"pool": ["rat", "egg"], "modes": {"procedural": 1}, "group_size": [1, 2]}})";
  EXPECT_THAT(left_out_of(patched({brood}), "hard-exclusions"), HasSubstr("once `egg` splits"));
  EXPECT_EQ(left_out_of(patched({brood, R"("compatibility": {"exclude": [["rat", "mite"], ["rat", "egg"]]})"}),
                        "hard-exclusions"),
            "[]");
}

TEST_F(Verdicts, MaxAliveHasAnEffectOnWhatASleepingCueOwes) {
  const std::string nest =
      R"("format": 2, "population": {"max_alive": {"mite": 1}}, "enemies": {"egg": {"splits_into": {"mite": 2}}, "mite": {}},
    "anchors": {"pit": {"pos_m": [40, 0, 0], "radius_m": 3}}, "cues": {"raid": {"members": {"egg": 1}, "anchor": "pit", "near_m": 50}})";
  EXPECT_THAT(codes_in(patched({nest, with_raid})), Contains("unused"));
  expect_silent(patched({nest, with_raid, R"("cues": {"raid": {"sleep_m": 90}})"}));
}

TEST_F(Verdicts, ACueDoesNotLoseTheProofOfTheCapNorATightBudgetItsOwn) {
  EXPECT_EQ(row_of(patched({with_raid, R"("population": {"hard_cap": 12, "descendants": "ignore_cap"},
    "enemies": {"egg": {"cost": 50, "splits_into": {"rat": 4}}}, "cues": {"raid": {"members": {"rat": 1}}},
    "profiles": {"main": {"limit": 6, "pool": ["rat", {"enemy": "egg", "when": {"until_s": 15}}]}})"}),
                   "hard-cap")
                .at("verdict"),
            "proved");
  const std::string mix = R"("population": {"hard_cap": 30}, "enemies": {"rat": {"cost": 11}, "flea": {"cost": 2}},
    "profiles": {"main": {"start_credits": 45, "ceiling": 150, "income_per_s": 4, "group_size": [1, 6], "pool": ["rat", {"enemy": "flea", "group_size": [1, 2]}]}})";
  const json burst = answer_to(patched({mix, with_boss("")}), {"burst", "--window", "22", "--after-boss"});
  ASSERT_EQ(burst.at("low"), burst.at("high"));
  const std::string budget =
      with_boss(R"(, "entry_burst": {"window_s": 22, "max_births": )" + burst.at("low").dump() + "}");
  EXPECT_EQ(row_of(patched({mix, budget}), "boss-no-burst").at("verdict"), "proved");
}

TEST_F(Verdicts, EarliestSaysWhereItCountsFromAndThatItLeavesTheBossOut) {
  const std::string late = patched(
      {R"("enemies": {"ogre": {"cost": 5}}, "profiles": {"main": {"pool": ["rat", {"enemy": "ogre", "when": {"from_s": 100}}]}},
    "stages": [{"name": "sewer", "profile": "main"}, {"name": "cave", "profile": "main"}])"});
  EXPECT_EQ(answer_to(late, {"earliest", "--of", "ogre", "--stage", "cave"}).at("low"), 100'000);
  const json since = answer_to(late, {"earliest", "--of", "ogre", "--stage", "cave", "--since", "stage"});
  EXPECT_EQ(since.at("low"), 3000);
  EXPECT_EQ(since.at("high"), 3000);
  EXPECT_EQ(muster({"replay", "p.json", since.at("witness")}).status, 0);

  const json never = answer_to(patched({with_boss("")}), {"earliest", "--of", "big"});
  EXPECT_THAT(never.at("message"), HasSubstr("before the boss enters"));
  EXPECT_THAT(never.at("cause"), HasSubstr("by way of the boss it can be"));
}

TEST_F(Verdicts, EarliestCountsTheKillsThatAConditionNeeds) {
  const json answer = answer_to(patched({with_kills, R"("enemies": {"ogre": {"cost": 40}},
    "profiles": {"main": {"income_per_s": 1, "pool": ["rat", {"enemy": "ogre", "when": {"meters": {"dead": {"at_least": 6}}}}]}})"}),
                                {"earliest", "--of", "ogre"});
  EXPECT_EQ(answer.at("low"), 70'000); // six rats and the ogre cost 70
  EXPECT_EQ(answer.at("high"), 70'000);
}

TEST_F(Verdicts, OddsFollowDriftSuccessorsAndThePlaceThatTheBossHolds) {
  const std::string warming =
      patched({R"("meters": {"heat": {"max": 50, "drift": {"by": 1}}}, "enemies": {"ogre": {"cost": 5}},
    "profiles": {"main": {"next": [{"profile": "hot", "after_s": 40}]},
      "hot": {"extends": "main", "next": [], "resets": ["heat"], "pool": ["rat", {"enemy": "ogre", "weight": 3, "when": {"meters": {"heat": {"at_least": 20}}}}]}})"});
  EXPECT_EQ(answer_to(warming, {"odds", "--at", "39"}).at("profile"), "main");
  EXPECT_EQ(answer_to(warming, {"odds", "--at", "45", "--profile", "main"}).at("meters").at("heat"), 45);
  EXPECT_EQ(answer_to(warming, {"odds", "--at", "59"}).at("odds").dump(), R"({"single":{"rat":1.0}})");
  EXPECT_EQ(answer_to(warming, {"odds", "--at", "60"}).at("odds").dump(), R"({"single":{"ogre":0.75,"rat":0.25}})");

  const std::string fight =
      R"("population": {"max_alive": {"big": 1}}, "enemies": {"king": {"tags": ["big"]}, "ogre": {"cost": 5, "tags": ["big"]}},
    "profiles": {"fight": {"extends": "main", "pool": ["rat", "ogre"]}},
    "stages": [{"name": "sewer", "profile": "main", "boss": {"enemy": "king", "profile": "fight"}}])";
  EXPECT_EQ(answer_to(patched({fight, format_2}), {"odds", "--profile", "fight"}).at("odds").dump(),
            R"({"single":{"rat":1.0}})");
  EXPECT_THAT(answer_to(patched({fight}), {"odds", "--profile", "fight"}).at("cause"),
              HasSubstr("can be drawn and not bought"));
}

TEST_F(Verdicts, ATimeLimitGivesATrueBracket) {
  for (const std::vector<std::string>& question :
       std::vector<std::vector<std::string>>{{"cap"}, {"burst", "--window", "30"}, {"earliest", "--of", "ogre"}}) {
    const json exact = answer_to(patched({one_ogre}), question);
    std::vector<std::string> hurried = question;
    hurried.insert(hurried.end(), {"--time-limit", "0"});
    const json cut = answer_to(patched({one_ogre}), hurried);
    EXPECT_EQ(cut.at("out_of_time"), true);
    EXPECT_LE(cut.at("low").get<int>(), exact.at("low").get<int>());
    EXPECT_TRUE(cut.at("high").is_null() || cut.at("high") >= exact.at("high")) << cut;
  }
  const std::string other = scratch_.write("q.json", patched({}));
  EXPECT_THAT(run("diff", patched({one_ogre}), {other, "--time-limit", "0"}).out,
              HasSubstr("the time limit cut short"));
}

TEST_F(Verdicts, DiffListsEachFieldBeforeItsEffects) {
  const std::string after = scratch_.write("q.json", patched({one_ogre, R"("enemies": {"rat": {"cost": 20}},
    "profiles": {"main": {"cadence_s": [3, 90], "pool": [{"enemy": "ogre", "weight": 2}, "rat"]}})"}));
  const std::string text =
      run("diff", patched({one_ogre, R"("compatibility": {"exclude": [["rat", "ogre"]]})"}), {after}).out;
  const std::string fields = text.substr(0, text.find("\n\n", text.find("fields")));
  for (const char* field : {"`enemies.rat.cost`", "`profiles.main.cadence_s`", "`compatibility.exclude`",
                            "`profiles.main.pool.ogre.weight`", "[ogre, rat]"})
    EXPECT_THAT(fields, HasSubstr(field));
  EXPECT_THAT(text, HasSubstr("earliest times"));
}

TEST_F(Verdicts, DiffListsAChangeOfOrderAndTheDefaultsThatAFormatChanges) {
  const std::string before = patched({one_ogre, with_raid, R"("cues": {"raid": {"members": {"ogre": 1, "rat": 1}}})"});
  std::string after = patched({before.substr(1, before.size() - 2), format_2});
  after.replace(after.find(R"("ogre": 1,)"), 7, R"("rat":)").replace(after.rfind(R"("rat": 1)"), 6, R"("ogre":)");
  const std::string text = run("diff", before, {scratch_.write("q.json", after)}).out;
  for (const char* field :
       {"[ogre, rat] -> [rat, ogre]", "`population.skip_barred`", "`cues.raid.wait_for_opportunity`"})
    EXPECT_THAT(text, HasSubstr(field));
}

TEST_F(Verdicts, AdviceNamesTheLevelAndFollowsSuccessorsThere) {
  const std::string levelled = patched({R"("enemies": {"ogre": {"cost": 5}}, "profiles": {
    "main": {"levels": [{"limit": 2}, {"limit": 5}], "next": [{"profile": "late", "after_s": 30}]},
    "late": {"extends": "main", "pool": ["ogre"], "next": []}})"});
  EXPECT_THAT(answer_to(levelled, {"cap", "--of", "rat"}).at("help"), HasSubstr("row 2 of the `levels`"));
  EXPECT_THAT(answer_to(levelled, {"earliest", "--of", "ogre"}).at("cause"),
              ::testing::AnyOf(HasSubstr("successor"), HasSubstr("cadence")));
}

TEST_F(Verdicts, AMissingBraceIsReportedWhereTheIndentationPutsIt) {
  const json finding = card_of("{\n  \"format\": 2,\n  \"enemies\": {\n    \"rat\": { \"cost\": 5,\n    \"bat\": {}\n  "
                               "},\n  \"name\": \"p\"\n}\n")
                           .at("findings")
                           .at(0);
  EXPECT_EQ(finding.at("line"), 4);
  EXPECT_EQ(finding.at("message"), "the `{` on line 4 is never closed");
}

TEST_F(Verdicts, AdviceOnBossSlotsNamesTheBoss) {
  EXPECT_THAT(row_of(patched({with_boss(""), R"("population": {"boss_slots": 0})"}), "hard-cap").dump(),
              HasSubstr("`king`"));
}

} // namespace
} // namespace muster::testing
