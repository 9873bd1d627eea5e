// What one patch does to one saved game, through the public header.
#include "content/compile.hpp"
#include "engine/snapshot/snapshot.hpp"
#include "port/include/muster/rules.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Replacements = std::vector<std::pair<std::string, std::string>>;

constexpr const char* pack_before_patch = R"({
  "format": 2, "name": "keep", "difficulties": ["normal"], "max_players": 4,
  "population": {"hard_cap": 12}, "compatibility": {"exclude": []}, "arrival": {"expiry_s": 60},
  "enemies": {"grunt": {"cost": 10}, "archer": {"cost": 5}, "warden": {}},
  "templates": {"pair": {"members": {"grunt": 2}, "cooldown_s": 30}},
  "meters": {"heat": {"max": 100, "start": 80}},
  "cues": {"watch": {"members": {"archer": 2}, "at_s": 500}},
  "profiles": {
    "explore": {"income_per_s": 0, "ceiling": 100, "start_credits": 100, "cadence_s": 1, "pool": ["grunt", "archer"],
                "templates": ["pair"], "group_size": [1, 4], "modes": {"procedural": 1, "template": 1}, "alongside": []},
    "fight": {"income_per_s": 0, "ceiling": 50, "start_credits": 50, "cadence_s": 2, "pool": ["archer"]},
    "den": {"income_per_s": 0, "ceiling": 7, "start_credits": 7, "cadence_s": 900, "pool": ["archer"]}
  },
  "stages": [{"name": "yard", "profile": "explore", "cues": ["watch"], "encounters": [{"profile": "den"}],
              "boss": {"enemy": "warden", "profile": "fight", "entry_burst": {"window_s": 5}}}]
})";

/// Enemies 1 and 2 live. Of their procedural group, 3 (an archer) and 4 (a grunt) are pending, and 3 is asked for.
class PatchedSave : public ::testing::Test {
protected:
  void SetUp() override {
    send(input::Party{{{PlayerId{1}, LifeId{1}, true, {}, AreaId{0}}, {PlayerId{2}, LifeId{1}, true, {}, AreaId{0}}}});
    send(input::StartStage{"yard", 1});
    send(input::Advance{Millis{1000}},
         Rolls{.mode = Mode::procedural, .choice = 0, .members = std::vector<Int>{0, 1, 0}});
    for (int born = 0; born < 2; ++born) {
      send(input::Placed{state.request.value().id, {30'000, 0, 0}});
      send(input::Advance{Millis{300}});
    }
  }

  Events send(Action action, std::optional<Rolls> rolls = std::nullopt) {
    return step_in_place(pack, state, {std::move(action), std::move(rolls)});
  }

  static Pack patched(const Replacements& replacements) {
    std::string text = pack_before_patch;
    for (const auto& [from, to] : replacements) {
      for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
      }
    }
    return pack_from(text);
  }

  /// Goes on with the patched pack, and gives each change as "sort id name before after".
  std::vector<std::string> patch(const Replacements& replacements) {
    const std::string bytes = save_snapshot(pack, state);
    pack = patched(replacements);
    const Loaded<Carried> carried = restore_snapshot_onto(pack, bytes);
    if (!carried.value) throw std::runtime_error(carried.error);
    state = carried.value->snapshot;
    std::vector<std::string> lines;
    for (const Change& change : carried.value->changes) {
      lines.push_back(std::string(name_of(change.what)) + " " + std::to_string(change.id) + " " + change.name + " " +
                      std::to_string(change.before) + " " + std::to_string(change.after));
      words += change.text + "\n";
    }
    return lines;
  }

  [[nodiscard]] std::string refusal(const Replacements& replacements) const {
    return restore_snapshot_onto(patched(replacements), save_snapshot(pack, state)).error;
  }

  Pack pack = patched({});
  Snapshot state = first_snapshot(pack, 1, DifficultyId{0});
  std::string words;
};

TEST_F(PatchedSave, NewRowsMoveTheIdsAndNothingElse) {
  EXPECT_THAT(
      patch({{R"("warden": {})", R"("warden": {}, "ant": {"cost": 1})"}, {R"(["normal"])", R"(["easy", "normal"])"}}),
      IsEmpty());
  EXPECT_EQ(pack.kinds[state.queue[0].body.kind].name, "archer");
  EXPECT_EQ(pack.difficulties[state.difficulty].name, "normal");
  EXPECT_TRUE(state.request);
}

TEST_F(PatchedSave, CheaperEnemyGivesBackTheDifferenceOnlyIfItIsPending) {
  EXPECT_THAT(patch({{R"("cost": 10)", R"("cost": 7.5)"}}), ElementsAre("repriced 4 grunt 10000000 7500000"));
  EXPECT_EQ(words, "pending enemy 4, `grunt`, now costs 7.5, so 2.5 goes back\n");
  EXPECT_EQ(state.director.purse.bank.value, 67'500'000);
}

TEST_F(PatchedSave, DearerEnemyIsRefundedWhatWasPaid) {
  EXPECT_THAT(patch({{R"("cost": 10)", R"("cost": 30)"}}), IsEmpty());
  send(input::Party{});
  EXPECT_EQ(state.director.purse.bank.value, 80'000'000);
}

TEST_F(PatchedSave, LowerCapCancelsThePendingAndThenDespawnsTheNewest) {
  EXPECT_THAT(patch({{R"("hard_cap": 12)", R"("hard_cap": 2)"}}),
              ElementsAre("despawned 2 grunt 0 0", "cancelled 3 archer 0 5000000", "request_voided 3  0 0",
                          "cancelled 4 grunt 0 10000000"));
  EXPECT_EQ(state.director.purse.bank.value, 80'000'000);
}

TEST_F(PatchedSave, RoomIsLeftForABossThatHasNoReserve) {
  EXPECT_THAT(patch({{R"("hard_cap": 12)", R"("hard_cap": 4, "boss_slots": 0)"}}),
              ElementsAre("cancelled 4 grunt 0 10000000"));
}

TEST_F(PatchedSave, LowerCeilingCutsTheBankAndThenTheQueue) {
  EXPECT_THAT(patch({{R"("ceiling": 100, "start_credits": 100)", R"("ceiling": 12)"}}),
              ElementsAre("cancelled 4 grunt 0 10000000", "bank_cut 0 explore 75000000 7000000"));
}

TEST_F(PatchedSave, NewExclusionCancelsThePendingHalfOfAPair) {
  EXPECT_THAT(patch({{R"("exclude": [])", R"("exclude": [["archer", "grunt"]])"}}),
              ElementsAre("cancelled 3 archer 0 5000000", "request_voided 3  0 0"));
}

TEST_F(PatchedSave, TemplateKeepsAPairThatWasExcludedAlready) {
  const Replacements lonely{{R"("exclude": [])", R"("exclude": [["grunt", "grunt"]])"}};
  patch(lonely);
  send(input::Advance{Millis{400}}, Rolls{.mode = Mode::premade, .choice = "pair"});
  ASSERT_EQ(state.queue.size(), 3);
  EXPECT_THAT(patch({lonely[0], {R"("cooldown_s": 30)", R"("cooldown_s": 4)"}}),
              ElementsAre("ration_cut 0 pair 30000 4000"));
}

TEST_F(PatchedSave, RemovedEnemyIsDespawnedWithoutARefund) {
  EXPECT_THAT(patch({{"grunt", "brute"}}),
              ElementsAre("despawned 1 grunt 0 0", "despawned 2 grunt 0 0", "cancelled 4 grunt 0 10000000"));
  EXPECT_EQ(state.director.purse.bank.value, 75'000'000);
}

TEST_F(PatchedSave, NewSideDirectorStartsWithNothing) {
  EXPECT_THAT(patch({{R"("alongside": [])", R"("alongside": ["fight"])"}}),
              ElementsAre("director_started 1 fight 0 0"));
  EXPECT_EQ(state.others[0].purse.bank.value, 0);
  EXPECT_EQ(state.others[0].purse.next_opportunity.value, 3600);
}

TEST_F(PatchedSave, EncounterThatMovesDownTheListDoesNotStartAgain) {
  EXPECT_THAT(patch({{R"([{"profile": "den"}])", R"([{"profile": "den", "at_s": 90}, {"profile": "den"}])"}}),
              ElementsAre("encounter_added 100 den 0 0", "director_renumbered 200 den 100 200"));
  EXPECT_THAT(send(input::Advance{Millis{1}}), IsEmpty());
}

TEST_F(PatchedSave, MetersAndCuesFollowThePack) {
  EXPECT_THAT(patch({{R"("max": 100, "start": 80})", R"("max": 50}, "fear": {"max": 9, "start": 3})"},
                     {R"({"archer": 2})", R"({"archer": 5})"}}),
              ElementsAre("meter_added 0 fear 0 3", "meter_clamped 0 heat 80 50", "cue_changed 0 watch 2 5"));
  EXPECT_THAT(state.meters, ElementsAre(3, 50));
}

TEST_F(PatchedSave, NobodyArrivesInWhatIsLeftOfTheEntryWindow) {
  send(input::BossEntered{1, {Position{}}});
  send(input::Advance{Millis{2000}});
  EXPECT_THAT(patch({{R"("window_s": 5)", R"("window_s": 8)"}}),
              ElementsAre("births_held 0  0 9600", "request_voided 4  0 0"));
  send(input::Advance{Millis{6000}});
  EXPECT_FALSE(state.request);
  send(input::Advance{Millis{1}});
  EXPECT_TRUE(state.request);
}

TEST_F(PatchedSave, FightGoesOnWithTheNewBossProfileAndTheOldBank) {
  send(input::BossEntered{1, {Position{}}});
  send(input::Advance{Millis{6000}}, Rolls{.size = 1});
  EXPECT_THAT(patch({{R"("profile": "fight")", R"("profile": "explore")"}}),
              ElementsAre("profile_replaced 0 explore 0 0", "cancelled 6 archer 0 5000000", "request_voided 4  0 0",
                          "timer_cut 0 explore 2000 1000"));
  EXPECT_EQ(state.director.purse.bank.value, 50'000'000);
}

TEST_F(PatchedSave, WhatCannotBeCarriedIsRefusedWithItsCause) {
  EXPECT_THAT(refusal({{"yard", "moat"}}), HasSubstr("the run is in stage `yard`, which the pack lacks"));
  EXPECT_THAT(refusal({{"normal", "hard"}}), HasSubstr("difficulty `normal`"));
  EXPECT_THAT(refusal({{R"("max_players": 4)", R"("max_players": 1)"}}),
              HasSubstr("2 players, and `max_players` is 1"));
  send(input::BossEntered{1, {Position{}}});
  EXPECT_THAT(refusal({{"warden", "king"}}), HasSubstr("the boss that is being fought is `warden`"));
  EXPECT_THAT(refusal({{R"("boss": {)", R"("boss": {"count": 1}}, {"name": "moat", "profile": "den", "boss": {)"},
                       {R"("boss": {"count": 1})", ""}}),
              HasSubstr("stage `yard` now has none"));
  EXPECT_THAT(refusal({{R"("warden": {})", R"("warden": {"splits_into": {"archer": 13}})"},
                       {R"("enemy": "warden")", R"("enemy": "grunt")"}}),
              HasSubstr("`warden`, splits into 13, and the hard cap is 12"));
}

TEST_F(PatchedSave, PlainRestoreRefusesItAndNamesTheCall) {
  EXPECT_THAT(restore_snapshot(patched({{"keep", "fort"}}), save_snapshot(pack, state)).error,
              HasSubstr("restore_snapshot_onto"));
}

TEST(ReleasedSaves, AreCarriedWithThePackThatSavedThem) {
  const Pack old_pack = pack_at("tests/snapshots/pack.json");
  Pack pack = old_pack;
  pack.profiles.rows[0].income = Rate{1};
  for (Int format = 1; format <= engine::snapshot_format; ++format) {
    const std::string bytes = file_text(source_path("tests/snapshots/" + std::to_string(format) + ".snapshot"));
    Carried carried = restore_snapshot_onto(pack, bytes, &old_pack).value.value();
    const Snapshot saved = restore_snapshot(old_pack, bytes).value.value();
    carried.snapshot.squads_due = saved.squads_due;
    EXPECT_TRUE(carried.snapshot == saved && carried.changes.empty()) << format;
    EXPECT_TRUE(restore_snapshot_onto(old_pack, bytes).value) << format;
    for (const Pack* wrong : {static_cast<const Pack*>(nullptr), static_cast<const Pack*>(&pack)}) {
      const std::string error = restore_snapshot_onto(pack, bytes, wrong).error;
      EXPECT_EQ(error.find("That pack's hash is " + content::pack_hash(old_pack)) != std::string::npos, format < 4)
          << error;
    }
  }
}

// Without the old pack, a forged state cannot be checked before it is carried. Under the sanitizers, this is also the
// test that carrying it is safe.
TEST(ReleasedSaves, ChangedUnderAGoodChecksumAreRefusedOrCarried) {
  Int accepted = 0;
  for (const auto& [source, name] :
       Replacements{{"pack.json", "4.snapshot"}, {"directors.json", "directors.4.snapshot"}}) {
    Pack pack = pack_at("tests/snapshots/" + source);
    pack.population.hard_cap = 8;
    const std::string hash = content::pack_hash(pack);
    const std::string bytes = file_text(source_path("tests/snapshots/" + name));
    for (std::size_t at = 0; at + engine::checksum_bytes < bytes.size(); ++at) {
      for (const int change : {-2, 1, 2, 64}) {
        std::string changed = bytes.substr(0, bytes.size() - engine::checksum_bytes);
        changed[at] = static_cast<char>(changed[at] + change);
        Snapshot state;
        try {
          state = engine::restore_onto(pack, hash, engine::sealed(changed), nullptr, "").snapshot;
        } catch (const engine::BadSnapshot&) {
          continue;
        }
        ++accepted;
        step_in_place(pack, state, {input::Advance{Millis{5000}}});
        ASSERT_NO_THROW(engine::restore(pack, hash, engine::save(pack, hash, state))) << name << ", byte " << at;
      }
    }
  }
  EXPECT_GT(accepted, 100);
}

} // namespace
} // namespace muster::testing
