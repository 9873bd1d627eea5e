// Findings, caveats, odds and advice on packs with several directors, boss phases, summons and rations.
#include "verdicts.hpp"

namespace muster::testing::verdicts {
namespace {

using ::testing::ElementsAre;
using Patches = std::initializer_list<std::string>;

std::string lead_has(const std::string& fields) { return R"("profiles": {"main": {)" + fields + "}}"; }

/// A second profile, with no use yet.
std::string extra_has(const std::string& fields) {
  return R"("profiles": {"extra": )" + [&] {
    json profile = json::parse(R"({"income_per_s": 5, "ceiling": 50, "cadence_s": 4, "pool": ["rat"]})");
    profile.merge_patch(json::parse('{' + fields + '}'));
    return profile.dump();
  }() + '}';
}

std::string as_encounter(const std::string& fields) {
  return R"("stages": [{"name": "sewer", "profile": "main", "encounters": [{"profile": "extra")" + fields + "}]}]";
}

std::string rat_has(const std::string& fields) { return R"("pool": [{"enemy": "rat", )" + fields + "}]"; }

std::string brood_has(const std::string& fields) { return R"("templates": {"brood": {)" + fields + "}}"; }

const std::string beside = lead_has(R"("alongside": ["extra"])");
const std::string as_phase = with_boss(R"(, "phases": [{"name": "angry", "profile": "extra"}])");
const std::string mites = R"("enemies": {"mite": {}}, "templates": {"brood": {"members": {"mite": 2}}})";
const std::string rat_summons = R"("enemies": {"rat": {"summons": ["brood"]}})";
const std::string king_summons = R"("enemies": {"king": {"summons": ["brood"]}})";
const std::string elite_rat = R"("enemies": {"big_rat": {"variant_of": "rat", "tier": "elite", "cost": 20}},
  "profiles": {"main": {"promote": ["elite"]}})";
const std::string an_ogre = R"("enemies": {"ogre": {"cost": 10}})";
const std::string two_difficulties = R"("difficulties": ["easy", "hard"])";
const std::string then_late =
    R"("profiles": {"late": {"income_per_s": 5, "ceiling": 50, "cadence_s": 3, "pool": ["rat"]},
  "main": {"next": [{"profile": "late", "after_s": 30}]}})";

class Directors : public Verdicts {
protected:
  static std::string pack_of(Patches patches) {
    json pack = json::parse(patched(patches));
    pack["format"] = 2;
    return pack.dump(1);
  }

  /// "code: message; note; help" for each finding but those about waivers.
  std::vector<std::string> found(Patches patches) {
    const json card = card_of(pack_of(patches));
    std::vector<std::string> lines;
    for (const json& one : card.at("findings")) {
      std::string line = one.at("code").get<std::string>() + ": " + one.at("message").get<std::string>();
      for (const json& note : one.value("notes", json::array())) line += "; " + note.get<std::string>();
      if (!line.starts_with("unused: the waiver")) lines.push_back(line + "; " + one.value("help", ""));
    }
    return lines;
  }

  std::string help_on(Patches patches, std::vector<std::string> question) {
    return answer_to(pack_of(patches), std::move(question)).value("help", "");
  }
};

auto only(const char* first, const char* second = "") {
  return ElementsAre(::testing::AllOf(HasSubstr(first), HasSubstr(second)));
}

TEST_F(Directors, AGuaranteeThatIsGivenUpSaysWhichFieldToRemove) {
  EXPECT_THAT(run("check", pack_of({lead_has(R"("after_purchase_s": 9)")}), {"--runs", "3"}).out,
              HasSubstr("remove `after_purchase_s`, or waive `earned-space`"));
}

TEST_F(Directors, AnEncounterThatGivesUpAGuaranteeIsWaivedByItsProfileOrItsStage) {
  const auto verdict = [&](const std::string& name) {
    const std::string pack =
        pack_of({extra_has(""), as_encounter(R"(, "when": {"meters": {"dead": {"at_least": 2}}})"), with_kills,
                 R"("waive": [{"id": "no-adaptation", "reason": "kills call it", "for": ")" + name + R"("}])"});
    return row_of(pack, "no-adaptation").at("verdict").get<std::string>();
  };
  EXPECT_EQ(verdict("extra"), "waived");
  EXPECT_EQ(verdict("sewer"), "waived");
  EXPECT_EQ(verdict("main"), "violated");
}

TEST_F(Directors, WhatOnlyTheNewRulesUseIsInUse) {
  EXPECT_THAT(found({extra_has(""), beside}), IsEmpty());
  EXPECT_THAT(found({extra_has(""), as_phase}), IsEmpty());
  EXPECT_THAT(found({mites, rat_summons, R"("population": {"max_alive": {"mite": 4}})"}), IsEmpty());
  const std::string heat = R"("meters": {"heat": {"max": 99, "drift": {"by": 1}}})";
  const std::string hot = R"("when": {"meters": {"heat": {"at_least": 9}}})";
  EXPECT_THAT(found({extra_has(""), heat, as_encounter(R"(, "anchor": "pit", )" + hot),
                     R"("anchors": {"pit": {"pos_m": [0, 0, 0], "radius_m": 3}})"}),
              IsEmpty());
  EXPECT_THAT(found({elite_rat, heat, lead_has(R"("promote": [{"tier": "elite", )" + hot + "}]")}), IsEmpty());
}

TEST_F(Directors, ALeadMayListNothingIfOthersBringEnemies) {
  const std::string idle = lead_has(R"("pool": [])");
  EXPECT_THAT(found({extra_has(""), beside, idle}), IsEmpty());
  EXPECT_THAT(found({extra_has(R"("income_per_s": 0, "start_credits": 20)"), as_encounter(""), idle}), IsEmpty());
  EXPECT_THAT(
      found({extra_has(R"("income_per_s": 0, "start_credits": 25, "modes": {"procedural": 1}, "group_size": [2, 4])"),
             as_encounter("")}),
      IsEmpty());
  EXPECT_THAT(found({extra_has(R"("pool": [])"), as_phase}), IsEmpty());
  EXPECT_THAT(found({extra_has(R"("pool": [])"), with_boss(R"(, "profile": "extra")"), mites, king_summons}),
              IsEmpty());
  EXPECT_THAT(found({extra_has(R"("pool": [])"), beside}), only("empty-profile: profile `extra`"));
}

TEST_F(Directors, AGapIsOneThatNoDirectorFills) {
  const std::string gap = pool(R"("stage_until_s": 60)", R"("stage_from_s": 90)");
  expect_shown(pack_of({gap}), "offer-gap");
  EXPECT_THAT(found({gap, extra_has(""), beside}), IsEmpty());
  EXPECT_THAT(found({gap, extra_has(""), as_encounter(R"(, "at_s": 60, "for_s": 30)")}), IsEmpty());
  EXPECT_THAT(found({gap, extra_has(""), as_encounter(R"(, "at_s": 10, "for_s": 30)")}), only("offer-gap"));
  EXPECT_THAT(found({gap, extra_has(rat_has(R"("when": {"stage_until_s": 70})")), beside}),
              only("from 70 s until 90 s"));
  EXPECT_THAT(found({two_difficulties, extra_has(rat_has(R"("when": {"difficulty": ["hard"]})")), beside}), IsEmpty());
  EXPECT_THAT(found({two_difficulties, lead_has(R"("by_difficulty": {"easy": {"limit": 0}})")}), IsEmpty());
}

TEST_F(Directors, ASummonThatIsAlwaysDeniedIsDead) {
  const std::string eight = brood_has(R"("members": {"mite": 8})");
  EXPECT_THAT(found({mites, rat_summons, eight}),
              only("dead-entry: `rat` can never summon `brood`", "`hard_cap` to 9"));
  EXPECT_THAT(found({mites, rat_summons, lead_has(R"("limit": 2)")}), only("dead-entry", "`limit` to 3"));
  EXPECT_THAT(found({mites, with_boss(""), king_summons, lead_has(R"("limit": 2)")}), IsEmpty());
  EXPECT_THAT(found({rat_summons, brood_has(R"("members": {"rat": 2})"), R"("population": {"max_alive": {"rat": 2}})"}),
              only("dead-entry", "its summoner included"));
  EXPECT_THAT(found({mites, rat_summons, brood_has(R"("when": {"min_players": 5})")}),
              only("dead-entry", "`max_players`"));
  EXPECT_THAT(found({mites, with_boss(""), king_summons, brood_has(R"("when": {"stage_until_s": 5})")}),
              only("dead-entry", "first 5 s of a fight"));
  EXPECT_THAT(found({mites, R"("enemies": {"mite": {"summons": ["brood"]}})"}),
              only("unused: the `summons` of `mite`"));
  EXPECT_THAT(found({mites, rat_summons, R"("arrival": {"stagger_s": 2, "expiry_s": 1})"}),
              only("cannot-arrive", "`brood` is summoned"));
}

TEST_F(Directors, AnEncounterThatCannotStartOrBuyIsReported) {
  EXPECT_THAT(found({extra_has(""), as_encounter(R"(, "at_s": 60, "when": {"stage_until_s": 50})")}),
              only("dead-entry: encounter `extra` can never start", "`stage_until_s`"));
  EXPECT_THAT(found({extra_has(""), as_encounter(R"(, "for_s": 4)")}),
              only("unused: encounter `extra`", "raise `for_s`"));
  EXPECT_THAT(found({extra_has(""), as_encounter(R"(, "for_s": 5)")}), IsEmpty());
  const std::string poor = extra_has(R"("income_per_s": 0.1)");
  EXPECT_THAT(found({poor, as_encounter(R"(, "for_s": 20)")}),
              Contains(HasSubstr("dead-entry: `rat` can never be bought")));
  EXPECT_THAT(found({poor, beside, as_encounter(R"(, "for_s": 20)")}), only("unused: encounter `extra`", "at most 2"));
}

TEST_F(Directors, KillsAreCountedForEveryCondition) {
  const std::string budget = lead_has(R"("income_per_s": 0, "start_credits": 20)");
  const auto after = [](const char* kills) {
    return R"("when": {"meters": {"dead": {"at_least": )" + std::string(kills) + "}}}";
  };
  EXPECT_THAT(found({with_kills, budget, extra_has(""), as_encounter(", " + after("5"))}),
              only("unreachable: encounter `extra`", "at most 4"));
  EXPECT_THAT(found({with_kills, budget, extra_has(""), as_encounter(", " + after("4"))}), IsEmpty());
  EXPECT_THAT(found({with_kills, budget, mites, rat_summons, brood_has(after("5"))}), only("unreachable: `brood`"));
  EXPECT_THAT(found({with_kills, budget, beside,
                     extra_has(R"("income_per_s": 0, "start_credits": 5, )" + rat_has(after("6")))}),
              only("unreachable: `rat` is never on offer in profile `extra`"));
}

TEST_F(Directors, ASideDirectorOrAPhaseMustBeAbleToBuyWhereItRuns) {
  EXPECT_THAT(found({then_late, extra_has(R"("cadence_s": 30)"), beside}),
              only("unused: side director `extra`", "stops with `main`"));
  EXPECT_THAT(found({then_late, extra_has(R"("cadence_s": 29)"), beside}), IsEmpty());
  const std::string guards =
      R"("population": {"max_alive": {"big": 1}}, "enemies": {"guard": {"cost": 5, "tags": ["big"]}})";
  EXPECT_THAT(found({guards, extra_has(R"("pool": ["guard"])"), as_phase, beside}), only("unused: boss phase `angry`"));
}

TEST_F(Directors, OnlyTheLeadHasSuccessors) {
  const std::string onward = extra_has(R"("next": [{"profile": "main", "after_s": 30}])");
  for (const std::string& use : {beside, as_phase, as_encounter("")})
    EXPECT_THAT(found({onward, use}), only("unused: the `next` of `extra`")) << use;
  EXPECT_THAT(found({then_late, beside, R"("profiles": {"extra": {"extends": "main", "alongside": []}})"}), IsEmpty());
}

TEST_F(Directors, AStageWindowIsHeldAgainstTheOtherTimes) {
  EXPECT_THAT(found({pool("", R"("stage_until_s": 3)")}), only("dead-entry", "`stage_until_s` above 3"));
  EXPECT_THAT(found({pool("", R"("stage_from_s": 90, "until_s": 60)")}), only("dead-entry", "90 s into the stage"));
  EXPECT_THAT(found({then_late, pool("", R"("stage_from_s": 30)")}), only("unreachable", "`stage_from_s`"));
  EXPECT_THAT(found({then_late, pool("", R"("stage_from_s": 29)")}), IsEmpty());
  const std::string early = extra_has(R"("pool": ["rat", {"enemy": "rat", "when": {"stage_until_s": 60}}])");
  EXPECT_THAT(found({early, as_encounter(R"(, "at_s": 56)")}), only("unreachable", "first chance is at 60 s"));
  EXPECT_THAT(found({early, as_encounter(R"(, "at_s": 55)")}), IsEmpty());
}

TEST_F(Directors, ARestOrACooldownMustBeAbleToBind) {
  EXPECT_THAT(found({extra_has(R"("rest_s": 9)"), as_phase}), only("unused: `rest_s`", "fight"));
  EXPECT_THAT(found({extra_has(""), beside, lead_has(R"("pool": [], "rest_s": 9)")}), only("unused: `rest_s`", "side"));
  EXPECT_THAT(found({lead_has(R"("rest_s": 1)")}), IsEmpty());
  const std::string brief = lead_has(rat_has(R"("cooldown_s": 3)"));
  EXPECT_THAT(found({brief}), only("unused: the `cooldown_s` of `rat`"));
  EXPECT_THAT(found({brief, lead_has(R"("by_players": [{}, {"cadence_s": 2}])")}), IsEmpty());
  EXPECT_THAT(found({brief, lead_has(R"("after_purchase_s": 2)")}), IsEmpty());
  EXPECT_THAT(found({brief, beside, R"("profiles": {"extra": {"extends": "main", "alongside": []}})"}), IsEmpty());
}

TEST_F(Directors, ARepeatAPromotionOrTooCheapMustBeAbleToHappen) {
  const std::string both = lead_has(R"("pool": ["rat", "ogre"])");
  EXPECT_THAT(found({lead_has(R"("repeat": 3)")}), only("unused: `repeat`", "only one choice"));
  EXPECT_THAT(found({lead_has(R"("repeat": 3, )" + rat_has(R"("cooldown_s": 9)"))}),
              only("unused: `repeat`", "cooldown"));
  EXPECT_THAT(found({an_ogre, both, lead_has(R"("repeat": 3)")}), IsEmpty());
  EXPECT_THAT(found({lead_has(R"("too_cheap": 2)")}), only("unused: `too_cheap`", "no choice is dearer"));
  EXPECT_THAT(found({an_ogre, both, lead_has(R"("too_cheap": 10)")}), only("unused: `too_cheap`", "`ceiling`"));
  EXPECT_THAT(found({an_ogre, both, lead_has(R"("too_cheap": 9)")}), IsEmpty());
  EXPECT_THAT(found({elite_rat, lead_has(R"("modes": {"procedural": 1})")}), only("never promotes", "`single`"));
  EXPECT_THAT(found({elite_rat, lead_has(R"("ceiling": 19)")}), only("never promotes", "`ceiling` to 20"));
  EXPECT_THAT(found({elite_rat, R"("enemies": {"big_rat": {"cost": 5}})"}), Contains(HasSubstr("costs more")));
}

TEST_F(Directors, AnOverrideMustShow) {
  EXPECT_THAT(found({lead_has(R"("levels": [{}, {"limit": 4}], "by_players": [{"limit": 5}])")}),
              only("unused: this `limit`", "`levels`"));
  EXPECT_THAT(found({lead_has(R"("levels": [{}, {"limit": 4}], "by_players": [{}, {"limit": 5}])")}), IsEmpty());
  const std::string hidden = lead_has(R"("by_players": [{}, {"limit": 5}], "by_difficulty": {"hard": {"limit": 6}})");
  EXPECT_THAT(found({two_difficulties, hidden}), IsEmpty());
  EXPECT_THAT(found({two_difficulties, hidden, lead_has(R"("by_difficulty": {"easy": {"limit": 3}})")}),
              only("unused: this `limit`"));
  EXPECT_THAT(found({two_difficulties, lead_has(R"("by_difficulty": {"hard": {"cadence_s": 3}})")}),
              only("unused: the row for `hard`"));
  EXPECT_THAT(found({lead_has(R"("by_players": [{"group_size": 2}], )" + rat_has(R"("group_size": 1)"))}),
              only("unused: this `group_size`"));
  EXPECT_THAT(found({two_difficulties, lead_has(R"("limit": 4, "by_difficulty": {"hard": {"group_size": 5}})")}),
              only("suspicious: this row of `by_difficulty`"));
  EXPECT_THAT(found({lead_has(R"("limit": 4, "by_players": [{}, {"group_size": 5}])")}),
              only("suspicious: this row of `by_players`"));
  EXPECT_THAT(
      found({an_ogre, R"("enemies": {"ogre": {"cost": 60}})",
             lead_has(R"("pool": ["rat", {"enemy": "ogre", "when": {"min_players": 2}}], "levels": [{}, {"limit": 7}],
                       "by_players": [{}, {"cadence_s": 2}, {"group_size": 2}])")}),
      only("dead-entry: `ogre`", "`ceiling` to 60"));
}

TEST_F(Directors, SlipsInTheNewFieldsAreSuspicious) {
  EXPECT_THAT(found({lead_has(R"("ceiling": 100000000)")}), IsEmpty());
  EXPECT_THAT(found({lead_has(R"("by_players": [{}, {}, {}, {}, {"limit": 3}])")}),
              only("suspicious: `by_players` has 5 rows"));
  EXPECT_THAT(found({lead_has(rat_has(R"("cooldown_s": 15000)"))}), only("suspicious: `cooldown_s`"));
  EXPECT_THAT(found({with_boss(R"(, "slots": 3)")}), only("suspicious: `slots` sets aside 3"));
  EXPECT_THAT(found({with_boss(R"(, "slots": 0)")}), only("suspicious: `slots` sets aside 0"));
  EXPECT_THAT(found({with_boss(R"(, "slots": 0)"), lead_has(R"("limit": 7)")}), IsEmpty());
  const std::string few = lead_has(rat_has(R"("max_times": 5)"));
  EXPECT_THAT(found({few, short_loop}), only("suspicious", "`max_times`"));
  EXPECT_THAT(found({few}), IsEmpty());
}

TEST_F(Directors, ABossOwnSlotsDecideWhatFitsItsStage) {
  const std::string stages = R"("enemies": {"king": {}}, "stages": [{"name": "sewer", "profile": "main"},
    {"name": "hall", "profile": "extra", "boss": {"enemy": "king", "count": 4, "slots": 4, "profile": "main"}}])";
  EXPECT_THAT(found({stages, extra_has(R"("group_size": 5)")}), Contains(HasSubstr("`hard_cap` leaves 4 slots")));
  EXPECT_THAT(found({stages, extra_has(R"("group_size": 4)")}), IsEmpty());
}

TEST_F(Directors, TheHazardsOfTheLeadAreThoseOfAnyDirector) {
  const std::string barred = R"("population": {"max_alive": {"ogre": 1}})";
  const std::string both = extra_has(R"("pool": ["rat", "ogre"])");
  const std::string few = lead_has(R"("limit": 1)");
  for (const std::string& use : {beside, as_phase, as_encounter(R"(, "at_s": 20)")})
    expect_shown(patched({an_ogre, barred, both, use, few}), "stall");
  expect_silent(patched({an_ogre, barred, beside, extra_has(R"("pool": ["rat", {"enemy": "ogre", "max_times": 1}])")}));

  const std::string raid = R"("cues": {"raid": {"members": {"rat": 3}, "at_s": 60}})";
  expect_shown(patched({raid, with_raid, few, extra_has(""), beside}), "starved-cue");
  EXPECT_THAT(codes_in(patched({raid, with_raid, few, extra_has(rat_has(R"("max_times": 9)")), beside})),
              Not(Contains("starved-cue")));
  EXPECT_THAT(found({raid, with_raid, mites, rat_summons, brood_has(R"("members": {"mite": 1})")}),
              only("starved-cue: summons of `brood`"));

  expect_shown(patched({short_loop, lead_has(R"("pool": [])"), extra_has(""), beside}), "neglect");
  expect_silent(patched({short_loop, extra_has(""), beside}));
  expect_shown(
      patched({with_kills, waves, lead_has(R"("start_credits": 0)"), extra_has(R"("start_credits": 9)"), beside}),
      "kill-credit");
}

TEST_F(Directors, ARationedRivalStarvesNobody) {
  const auto saving = [](const char* rival) {
    return R"("enemies": {"ogre": {"cost": 50}}, "profiles": {"main": {"patience_s": 1, "pool": ["ogre", {"enemy": "rat")" +
           std::string(rival) + "}]}}";
  };
  EXPECT_THAT(found({saving("")}), only("starved-entry"));
  EXPECT_THAT(found({saving(R"(, "cooldown_s": 20)")}), IsEmpty());
}

TEST_F(Directors, SummonsAndEncountersAreNewAndCanBeExpected) {
  const auto second_stage = [](const char* fields) {
    return R"("warn": ["nothing-new"], "stages": [{"name": "a", "profile": "main"}, {"name": "b", "profile": "main", )" +
           std::string(fields) + "}]";
  };
  const std::string ambush = second_stage(R"("encounters": [{"profile": "extra"}])");
  EXPECT_THAT(found({an_ogre, extra_has(R"("pool": ["ogre"])"), ambush}), IsEmpty());
  EXPECT_THAT(found({extra_has(""), ambush}), only("nothing-new"));
  const std::string late_mite = R"("expect": [{"ask": "earliest", "of": "mite", "at_least": 1}])";
  EXPECT_THAT(found({mites, with_boss(""), king_summons, late_mite}), only("vacuous", "only a boss"));
  EXPECT_THAT(found({mites, rat_summons, late_mite}), IsEmpty());
}

TEST_F(Directors, PhasesOnAStageAreSentToItsBoss) {
  EXPECT_THAT(found({R"("stages": [{"name": "sewer", "profile": "main", "phases": []}])"}),
              only("unknown-field", "into the stage's `boss`"));
}

TEST_F(Directors, TheCardSaysWhatEachRuleLeavesOut) {
  const std::string several = pack_of({extra_has(""), beside, with_boss(R"(, "entry_burst": {"max_births": 2})")});
  EXPECT_THAT(left_out_of(several, "bank-ceiling"), HasSubstr("own bank"));
  EXPECT_THAT(left_out_of(several, "no-catch-up"), HasSubstr("own cadence"));
  EXPECT_EQ(row_of(several, "hard-cap").at("scope"), "the sum of all directors");
  EXPECT_EQ(row_of(several, "boss-no-burst").at("scope"), "the sum of the fight's directors");
  EXPECT_EQ(left_out_of(pack_of({extra_has(""), beside, lead_has(R"("pool": [])")}), "bank-ceiling"), "[]");
  const std::string resting = pack_of({lead_has(R"("rest_s": 9)")});
  EXPECT_THAT(left_out_of(resting, "earned-space"), HasSubstr("buys nothing for 9 s"));
  EXPECT_THAT(left_out_of(resting, "no-adaptation"), HasSubstr("make `main` rest"));
  EXPECT_FALSE(row_of(resting, "hard-cap").contains("scope"));
  const std::string fight = pack_of({extra_has(R"("start_credits": 9)"), as_phase, mites, king_summons});
  EXPECT_THAT(left_out_of(fight, "earned-space"), HasSubstr("`brood`"));
  EXPECT_THAT(left_out_of(fight, "boss-no-burst"), HasSubstr("`angry` brings 9 credits at once, and `brood`"));
}

TEST_F(Directors, TheOddsAreThoseOfTheDirectorAskedAbout) {
  const std::string menu =
      extra_has(R"("pool": ["rat", {"enemy": "ogre", "cooldown_s": 9, "when": {"stage_from_s": 20}}])");
  const std::string ambush = pack_of({an_ogre, menu, as_encounter(R"(, "at_s": 10, "for_s": 30)")});
  EXPECT_EQ(answer_to(ambush, {"odds", "--at", "39"}).at("others"), json({"extra"}));
  for (const char* time : {"9", "40"})
    EXPECT_FALSE(answer_to(ambush, {"odds", "--at", time}).contains("others")) << time;
  const json own = answer_to(ambush, {"odds", "--profile", "extra", "--at", "20"});
  EXPECT_EQ(own.at("odds").at("single").at("ogre"), 0.5);
  EXPECT_THAT(own.at("cause"), HasSubstr("`cooldown_s` is not counted"));
  EXPECT_EQ(answer_to(ambush, {"odds", "--profile", "extra", "--at", "19"}).at("odds").at("single").at("rat"), 1);

  const std::string timed =
      pack_of({then_late, lead_has(R"("next": [{"profile": "late", "when": {"stage_from_s": 30}}])")});
  EXPECT_EQ(answer_to(timed, {"odds", "--at", "30"}).at("profile"), "late");
}

TEST_F(Directors, TheOddsOfAGroupFollowTheOverridesAndTheBoss) {
  const auto size_of = [&](const std::string& pack, const char* players) {
    return answer_to(pack, {"odds", "--profile", "extra", "--groups", "1", "--players", players})
        .at("groups")
        .at(0)
        .at("members")
        .at("rat");
  };
  const std::string mobs =
      extra_has(R"("modes": {"procedural": 1}, "by_players": [{"group_size": 2}, {"group_size": [5, 8]}])");
  const std::string fight =
      pack_of({mobs, R"("enemies": {"king": {}}, "stages": [{"name": "sewer", "profile": "main"}, {"name": "hall",
    "profile": "main", "boss": {"enemy": "king", "count": 2, "slots": 2, "profile": "main", "phases": [{"name": "angry", "profile": "extra"}]}}])"});
  EXPECT_EQ(size_of(fight, "1"), 2);
  EXPECT_EQ(size_of(fight, "2"), 6); // three of the four sizes are cut short at the 6 slots beside the boss
}

TEST_F(Directors, AdviceNamesTheNewFields) {
  const std::string ogres = extra_has(R"("pool": ["ogre"])");
  const std::vector<std::string> first_ogre{"earliest", "--of", "ogre"};
  const std::vector<std::string> most_ogres{"cap", "--of", "ogre"};
  EXPECT_EQ(help_on({an_ogre, ogres, beside}, first_ogre), "change `cadence_s` of `extra`");
  EXPECT_EQ(help_on({an_ogre, ogres, as_encounter(R"(, "at_s": 40)")}, first_ogre),
            "change `at_s` of encounter `extra`");
  EXPECT_EQ(help_on({an_ogre, ogres, as_encounter(R"(, "for_s": 9)")}, most_ogres),
            "change `for_s` of encounter `extra`");
  EXPECT_EQ(
      help_on({an_ogre, extra_has(R"("pool": ["ogre"], "income_per_s": 0, "start_credits": 50)"), as_encounter("")},
              most_ogres),
      "change `start_credits` and `ceiling` of `extra`");
  EXPECT_EQ(help_on({lead_has(rat_has(R"("max_times": 2)"))}, {"cap"}), "change `max_times` of `rat` in `main`");
  EXPECT_EQ(help_on({lead_has(rat_has(R"("cooldown_s": 30)"))}, {"burst", "--window", "10"}),
            "change `cooldown_s` of `rat` in `main`");
  EXPECT_EQ(help_on({lead_has(R"("after_purchase_s": 2)")}, {"burst", "--window", "3"}),
            "change `after_purchase_s` of `main`");
  EXPECT_EQ(help_on({lead_has(R"("limit": 2, "by_players": [{}, {"limit": 3}, {"limit": 4}])")}, {"cap"}),
            "change `limit` in row 3 of the `by_players` of `main`");
  EXPECT_EQ(help_on({two_difficulties, lead_has(R"("by_difficulty": {"hard": {"cadence_s": 2}})")},
                    {"earliest", "--of", "rat", "--difficulty", "hard"}),
            "change `cadence_s` for `hard` in the `by_difficulty` of `main`");
  EXPECT_EQ(help_on({mites, rat_summons, lead_has(R"("limit": 4)")}, {"cap", "--of", "mite"}),
            "change `limit` of `main`");
  EXPECT_THAT(answer_to(pack_of({lead_has(rat_has(R"("when": {"stage_from_s": 20})"))}), {"earliest", "--of", "rat"})
                  .at("cause"),
              HasSubstr("opens 20 s into the stage"));
}

TEST_F(Directors, AViolationPointsAtTheBossSlotsOrNamesEveryDirector) {
  EXPECT_EQ(row_of(pack_of({with_boss(R"(, "count": 3, "slots": 1)")}), "hard-cap").at("help"),
            "raise the boss's `slots` to 3");
  EXPECT_THAT(row_of(pack_of({with_boss(""), extra_has(""), beside}), "boss-no-burst").dump(),
              HasSubstr("profiles `main` and `extra` can bring 2 purchased births between them"));
}

} // namespace
} // namespace muster::testing::verdicts
