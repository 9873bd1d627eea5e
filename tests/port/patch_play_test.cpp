// How a saved game plays on after a patch. Each pack here is a JSON merge patch of the one before it.
#include "port/include/muster/rules.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* pack_to_play = R"({
  "format": 2, "name": "yard", "population": {"hard_cap": 12},
  "enemies": {"grunt": {"cost": 10}, "ogre": {"cost": 10}, "mite": {}, "warden": {"tier": "boss"}},
  "profiles": {
    "patrol": {"income_per_s": 5, "ceiling": 40, "cadence_s": 2, "pool": ["grunt"]},
    "rush": {"income_per_s": 0, "ceiling": 40, "start_credits": 40, "cadence_s": 2, "pool": ["ogre"]},
    "lull": {"income_per_s": 5, "ceiling": 40, "cadence_s": 2, "pool": ["grunt"]}
  },
  "stages": [{"name": "yard", "profile": "patrol"}]
})";

/// A patch that gives the stage these fields.
std::string stage_with(const std::string& fields) {
  return R"({"stages": [{"name": "yard", "profile": "patrol", )" + fields + "}]}";
}

std::string boss_with(const std::string& fields) {
  return stage_with(R"("boss": {"enemy": "warden", "profile": "patrol", )" + fields + "}");
}

const std::string plain_boss = boss_with(R"("count": 1)");
const std::string long_window = R"("entry_burst": {"window_s": 60, "max_births": 40, "outlast_boss": false})";
const std::string grunts_split = R"({"enemies": {"grunt": {"splits_into": {"mite": 3}}}})";
const std::string ignores_cap = R"({"population": {"descendants": "ignore_cap"}})";
const std::string richer = R"({"profiles": {"patrol": {"income_per_s": 6}}})";
const std::string new_name = R"({"name": "court"})";

class PlayAfterPatch : public ::testing::Test {
protected:
  using Patches = std::vector<std::string>;

  void start(const Patches& patches) {
    text = nlohmann::json::parse(pack_to_play);
    edit(patches);
    state = first_snapshot(pack, 1, DifficultyId{0});
    send(input::Party{{{PlayerId{1}, LifeId{1}, true, {}, AreaId{0}}}});
    send(input::StartStage{"yard", 1});
  }

  /// Gives each change as "sort name", or the refusal.
  std::vector<std::string> patch(const Patches& patches) {
    const std::string bytes = save_snapshot(pack, state);
    edit(patches);
    const Loaded<Carried> carried = restore_snapshot_onto(pack, bytes);
    if (!carried.value) return {carried.error};
    state = restore_snapshot(pack, save_snapshot(pack, carried.value->snapshot)).value.value();
    std::vector<std::string> lines;
    for (const Change& change : carried.value->changes) {
      lines.push_back(std::string(name_of(change.what)) + (change.name.empty() ? "" : " ") + change.name);
    }
    return lines;
  }

  Events send(Action action) { return step_in_place(pack, state, {std::move(action)}); }

  /// Places everyone, and gives the kinds that were born. The host `retires` each at once, or keeps it.
  std::vector<std::string> play(Int seconds, bool retires = false) {
    std::vector<std::string> born;
    for (Int frame = 0; frame < seconds * 4; ++frame) {
      send(input::Advance{Millis{250}});
      if (!state.request) continue;
      const Body body = state.queue.front().body;
      send(input::Placed{state.request->id, {30'000, 0, 0}});
      born.push_back(pack.kinds[body.kind].name);
      if (retires) send(input::Retired{body.id});
    }
    return born;
  }

  void boss_enters() { send(input::BossEntered{1, {Position{}}}); }
  void kill_oldest() { send(input::Killed{state.enemies.front().body.id}); }

  /// How many there are after a minute, once all have split and the boss has entered.
  Int worst_crowd() {
    play(60);
    for (const Enemy& enemy : std::vector(state.enemies)) {
      if (pack.kinds[enemy.body.kind].peak > 1) send(input::Killed{enemy.body.id});
    }
    boss_enters();
    return std::ssize(state.enemies) + std::ssize(state.queue);
  }

  [[nodiscard]] std::string lead() const { return pack.profiles[state.director.profile.value()].name; }

  nlohmann::json text;
  Pack pack;
  Snapshot state;

private:
  void edit(const Patches& patches) {
    for (const std::string& one : patches) text.merge_patch(nlohmann::json::parse(one));
    pack = pack_from(text.dump());
  }
};

const std::string no_reserve = R"({"population": {"boss_slots": 0}, "profiles": {"patrol": {"limit": 2}}})";

TEST_F(PlayAfterPatch, LaterSplitsLeaveRoomForABossWithoutAReserve) {
  start({plain_boss, grunts_split, R"({"population": {"descendants": "if_room"}})"});
  play(60);
  EXPECT_EQ(patch({no_reserve}).size(), 8);
  EXPECT_EQ(worst_crowd(), 10);
}

TEST_F(PlayAfterPatch, LaterCueLeavesRoomForABossWithoutAReserve) {
  start({plain_boss});
  play(60);
  EXPECT_THAT(patch({no_reserve, R"({"cues": {"watch": {"members": {"ogre": 1}, "at_s": 70}}})",
                     stage_with(R"("cues": ["watch"], "boss": {"enemy": "warden", "profile": "patrol"})")}),
              ElementsAre("cue_added watch", "despawned grunt"));
  EXPECT_EQ(worst_crowd(), 12);
}

TEST_F(PlayAfterPatch, LaterPurchasesLeaveRoomForDescendantsThatIgnoreTheCap) {
  start({R"({"profiles": {"patrol": {"limit": 4}}})"});
  play(60);
  EXPECT_THAT(patch({ignores_cap, grunts_split, R"({"profiles": {"patrol": {"limit": 8, "pool": ["ogre"]}}})"}),
              Contains("despawned grunt").Times(2));
  EXPECT_EQ(worst_crowd(), 12);
}

TEST_F(PlayAfterPatch, CapThatRestsOnMaxAliveKeepsWhatThePackCouldBuy) {
  start({ignores_cap, grunts_split, R"({"population": {"max_alive": {"grunt": 2}},
                                        "profiles": {"patrol": {"limit": 8, "pool": ["grunt", "ogre"]}}})"});
  play(120);
  EXPECT_THAT(patch({richer}), IsEmpty());
  EXPECT_EQ(worst_crowd(), 12);
}

TEST_F(PlayAfterPatch, CapThatRestsOnCreditsIsRefusedOnlyIfThePatchBearsOnIt) {
  start({ignores_cap, grunts_split, R"({"profiles": {"patrol": {"income_per_s": 0, "start_credits": 40}}})"});
  play(3);
  EXPECT_THAT(patch({new_name, R"({"enemies": {"ogre": {"cost": 3}}})"}), IsEmpty());
  EXPECT_THAT(
      patch({R"({"enemies": {"grunt": {"splits_into": {"mite": 6}}}, "profiles": {"patrol": {"start_credits": 20}}})"}),
      ElementsAre(HasSubstr("in stage `yard` descendants ignore the cap, and the limits alone")));
}

TEST_F(PlayAfterPatch, PackThatOverrunsItsCapByDesignLosesNobody) {
  start({ignores_cap, grunts_split});
  play(60);
  EXPECT_THAT(patch({richer}), IsEmpty());
  kill_oldest();
  EXPECT_THAT(patch({new_name}), IsEmpty());
  EXPECT_EQ(state.enemies.size(), 14);
}

TEST_F(PlayAfterPatch, EncountersThatDifferOnlyInTheirConditionsMaySwap) {
  const std::string early = R"({"profile": "rush", "when": {"stage_from_s": 1}, "for_s": 10})";
  const std::string late = R"({"profile": "rush", "when": {"stage_from_s": 60}, "for_s": 10})";
  start({stage_with(R"("encounters": [)" + early + "," + late + "]")});
  play(20, true);
  EXPECT_THAT(patch({stage_with(R"("encounters": [)" + late + "," + early + "]")}), IsEmpty());
  EXPECT_THAT(play(39, true), Contains("ogre").Times(0));
  EXPECT_THAT(play(20, true), Contains("ogre"));
}

TEST_F(PlayAfterPatch, EncounterIsPairedOnlyOnALikenessThatSaysSomething) {
  start({stage_with(R"("encounters": [{"profile": "lull", "for_s": 5}])")});
  play(20, true);
  EXPECT_THAT(patch({stage_with(R"("encounters": [{"profile": "rush", "for_s": 5}])")}),
              ElementsAre("encounter_removed lull", "encounter_added rush"));
  EXPECT_THAT(play(20, true), Contains("ogre"));
  EXPECT_THAT(patch({stage_with(R"("encounters": [{"profile": "rush", "for_s": 9}])")}),
              ElementsAre("encounter_changed rush"));
  EXPECT_THAT(play(20, true), Contains("ogre").Times(0));
}

TEST_F(PlayAfterPatch, SpentEntryStaysSpentAmongOthersOfItsEnemy) {
  const auto pool = [](const std::string& entries) {
    return R"({"profiles": {"patrol": {"pool": [)" + entries + "]}}}";
  };
  const std::string once = R"({"enemy": "ogre", "max_times": 1})";
  const std::string later = R"({"enemy": "ogre", "when": {"from_s": 500}})";
  const std::string rationed = R"({"enemy": "ogre", "when": {"from_s": 500}, "cooldown_s": 5})";
  start({pool(later + "," + once)});
  EXPECT_THAT(play(20), ElementsAre("ogre"));
  const Patches pools{rationed + "," + once, once + "," + rationed, later + "," + later + "," + once};
  for (const std::string& entries : pools) {
    EXPECT_THAT(patch({pool(entries)}), IsEmpty()) << entries;
    EXPECT_THAT(play(20), IsEmpty()) << entries;
  }
}

TEST_F(PlayAfterPatch, WindowIsHeldOnlyIfThePatchBearsOnIt) {
  const auto changes_of = [&](const std::string& one) {
    start({boss_with(long_window)});
    boss_enters();
    play(1);
    return patch({one});
  };
  for (const std::string& one :
       Patches{new_name, R"({"enemies": {"ogre": {"cost": 11}}})", R"({"profiles": {"rush": {"limit": 1}}})"}) {
    EXPECT_THAT(changes_of(one), IsEmpty()) << one;
    EXPECT_THAT(play(2), ElementsAre("grunt"));
  }
  for (const std::string& one :
       Patches{richer, R"({"enemies": {"grunt": {"cost": 9}}})", R"({"arrival": {"stagger_s": 0.05}})",
               R"({"profiles": {"patrol": {"start_credits": 40}}})",
               R"({"profiles": {"patrol": {"group_size": [2, 3]}}})"}) {
    EXPECT_THAT(changes_of(one), ElementsAre("births_held")) << one;
    EXPECT_THAT(patch({new_name}), IsEmpty());
    send(input::Party{});
    send(input::Party{{{PlayerId{1}, LifeId{2}, true, {}, AreaId{0}}}});
    EXPECT_THAT(play(59), IsEmpty()) << one;
    EXPECT_THAT(play(5), Contains("grunt"));
  }
}

TEST_F(PlayAfterPatch, HoldEndsWithTheFightOrTheStage) {
  for (const bool boss_dies : {true, false}) {
    start({boss_with(R"("after": "lull", )" + long_window)});
    boss_enters();
    EXPECT_THAT(patch({richer}), ElementsAre("births_held"));
    boss_dies ? kill_oldest() : void(send(input::StartStage{"yard", 2}));
    EXPECT_THAT(play(3), ElementsAre("grunt"));
  }
}

TEST_F(PlayAfterPatch, HoldFollowsAShorterWindow) {
  for (const std::string phases : {"", R"("phases": [{"name": "rage", "profile": "rush"}], )"}) {
    start({boss_with(phases + long_window)});
    boss_enters();
    patch({richer});
    EXPECT_THAT(play(5), IsEmpty());
    EXPECT_THAT(patch({boss_with(phases + R"("entry_burst": {"window_s": 1})")}), Contains("timer_cut patrol"));
    EXPECT_THAT(play(3), Contains("grunt"));
  }
}

TEST_F(PlayAfterPatch, DeadBossIsNotTakenToHaveJustEntered) {
  start({R"({"format": 1})", boss_with(R"("after": "lull")")});
  boss_enters();
  play(120, true);
  kill_oldest();
  EXPECT_THAT(patch({R"({"format": 2})"}), IsEmpty());
}

TEST_F(PlayAfterPatch, CueGivesUpAKindThatCanNeverFit) {
  start({R"({"population": {"hard_cap": 3}, "cues": {"watch": {"members": {"ogre": 1, "mite": 2}, "at_s": 10}}})",
         stage_with(R"("cues": ["watch"])")});
  play(12);
  EXPECT_THAT(patch({R"({"population": {"max_alive": {"ogre": 0}}, "cues": {"watch": {"members": {"ogre": null}}}})"}),
              ElementsAre("cue_changed watch"));
  while (!state.enemies.empty()) kill_oldest();
  EXPECT_THAT(play(5, true), Contains("mite").Times(2));
}

TEST_F(PlayAfterPatch, RenamedProfileKeepsItsPlaceAndALostOneRestartsTheClock) {
  start({R"({"profiles": {"patrol": {"next": [{"profile": "rush", "after_s": 10}]},
                          "rush": {"next": [{"profile": "lull", "after_s": 10}]}}})"});
  play(60, true);
  EXPECT_THAT(
      patch({R"({"profiles": {"calm": {"extends": "lull"}, "rush": {"next": [{"profile": "calm", "after_s": 10}]}}})"}),
      Contains("profile_replaced calm"));
  EXPECT_THAT(play(30, true), Contains("ogre").Times(0));
  EXPECT_THAT(patch({R"({"profiles": {"rush": {"next": null}}})"}), Contains("profile_replaced patrol"));
  play(9, true);
  EXPECT_EQ(lead(), "patrol");
  play(1, true);
  EXPECT_EQ(lead(), "rush");
}

TEST_F(PlayAfterPatch, TimerIsCutToTheLongestWait) {
  start({R"({"profiles": {"patrol": {"cadence_s": 3600}}})"});
  play(5);
  EXPECT_THAT(patch({R"({"profiles": {"patrol": {"cadence_s": [1, 4]}}})"}), ElementsAre("timer_cut patrol"));
  EXPECT_EQ(state.director.purse.next_opportunity.value, 9000);
}

const std::string phase_a = R"({"name": "a", "profile": "lull"})";
const std::string phase_b = R"({"name": "b", "profile": "rush"})";

std::string phases_of(const std::string& first, const std::string& second) {
  return boss_with(R"("phases": [)" + first + "," + second + "]");
}

TEST_F(PlayAfterPatch, ReorderedPhasesLeaveTheBossInItsOwn) {
  start({phases_of(phase_a, phase_b)});
  boss_enters();
  play(8);
  send(input::BossPhase{1, "a"});
  EXPECT_THAT(patch({phases_of(phase_b, phase_a)}), ElementsAre("phase_closed b"));
  for (const std::string& one : {phases_of(phase_a, phase_b), new_name}) {
    EXPECT_THAT(patch({one}), IsEmpty());
    EXPECT_EQ(lead(), "lull");
  }
}

TEST_F(PlayAfterPatch, RenamedPhaseDoesNotPayAgain) {
  start({phases_of(phase_a, phase_b)});
  boss_enters();
  send(input::BossPhase{1, "b"});
  play(30, true);
  EXPECT_THAT(patch({phases_of(phase_a, R"({"name": "c", "profile": "rush"})")}), ElementsAre("phase_changed c"));
  EXPECT_THAT(patch({phases_of(phase_a, phase_b)}), ElementsAre("phase_changed b"));
  send(input::BossPhase{1, "b"});
  EXPECT_EQ(state.director.purse.bank.value, 0);
}

TEST_F(PlayAfterPatch, FightGoesOnAgainstABossThatASmallerOneReplaces) {
  start({plain_boss, R"({"enemies": {"warden": {"splits_into": {"mite": 3}}}})"});
  boss_enters();
  play(8);
  EXPECT_THAT(patch({stage_with(R"("boss": {"enemy": "ogre", "profile": "patrol"})")}),
              ElementsAre("boss_replaced ogre"));
  play(60);
  kill_oldest();
  EXPECT_EQ(state.enemies.size(), 12);
}

} // namespace
} // namespace muster::testing
