// What the card, the answers and `diff` say of their own scope.
#include "verdicts.hpp"

namespace muster::testing::verdicts {
namespace {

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
} // namespace muster::testing::verdicts
