// The warnings that came with format 2: where each fires, where it does not, and how it is waived.
#include "verdicts.hpp"

namespace muster::testing::verdicts {
namespace {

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

TEST_F(Verdicts, MaxAliveHasAnEffectOnWhatASleepingCueOwes) {
  const std::string nest =
      R"("format": 2, "population": {"max_alive": {"mite": 1}}, "enemies": {"egg": {"splits_into": {"mite": 2}}, "mite": {}},
    "anchors": {"pit": {"pos_m": [40, 0, 0], "radius_m": 3}}, "cues": {"raid": {"members": {"egg": 1}, "anchor": "pit", "near_m": 50}})";
  EXPECT_THAT(codes_in(patched({nest, with_raid})), Contains("unused"));
  expect_silent(patched({nest, with_raid, R"("cues": {"raid": {"sleep_m": 90}})"}));
}

} // namespace
} // namespace muster::testing::verdicts
