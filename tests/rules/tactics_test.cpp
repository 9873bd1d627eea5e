// Target rules, the timetable, patrols, the attacker cap and the seven states of a squad.
#include "rules/geometry.hpp"
#include "test_run.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::ElementsAre;

constexpr Int hound = 1;
constexpr Int stalker = 2;
constexpr Int jackal = 3;
constexpr Int skulker = 4;

/// The arcade's four hunters at their den, as the first chase begins.
struct Hunt : ::testing::Test {
  Hunt() {
    run.move_player(at(30, 60));
    run.play(7000);
  }

  TestRun run{pack_at("content/packs/arcade.json")};
};

TEST_F(Hunt, TheDirectOneHeadsForThePlayer) {
  run.see({hound});
  EXPECT_EQ(run.intent(hound), (Intent{Goal::close, at(30, 60), PlayerId{1}}));
}

TEST_F(Hunt, TheAmbusherHeadsAheadOfThePlayerAndNeverOnIt) {
  run.see({hound});
  EXPECT_EQ(run.intent(stalker).goal, Goal::ambush);
  EXPECT_NE(run.intent(stalker).pos, at(30, 60));
  run.advance(250);
  run.move_player(at(30, 50));
  run.see({hound});
  EXPECT_EQ(run.intent(stalker).pos, at(30, 42));
}

TEST_F(Hunt, TheFlankerDoublesTheLineFromTheDirectOne) {
  run.see({hound});
  run.advance(250);
  run.move_player(at(30, 20));
  run.see({hound});
  EXPECT_EQ(run.intent(jackal).goal, Goal::flank);
  EXPECT_EQ(run.intent(jackal).pos, at(2 * 30 - 0, 2 * 16 - 70));
}

TEST_F(Hunt, TheShyOneTurnsToItsCornerWhenNear) {
  run.move_player({16'001, 0, 70'000});
  run.see({skulker});
  EXPECT_EQ(run.intent(skulker).goal, Goal::close);
  run.move_player(at(16, 70));
  run.see({skulker});
  EXPECT_EQ(run.intent(skulker), (Intent{Goal::withdraw, at(-60, -60), PlayerId{1}}));
}

TEST_F(Hunt, NoRuleKnowsAPlayerThatNobodyHasSeen) {
  for (const Int id : {hound, stalker, jackal, skulker}) EXPECT_EQ(run.intent(id), (Intent{Goal::advance, at(30, 70)}));
}

std::vector<Int> seconds_of_scatter(TestRun& run) {
  std::vector<Int> periods{0};
  run.play(4000);
  const Int id = number_of(run.state().enemies.front().body.id);
  for (Int second = 4; second < 150; ++second, run.play(1000)) {
    if (run.intent(id).goal == Goal::scatter) periods.back() += second == 4 ? 5 : 1;
    if (run.intent(id).goal != Goal::scatter && periods.back() > 0) periods.push_back(0);
  }
  return periods;
}

TEST(Timetable, ScattersFourTimesByTheStagesRowAndThenChasesOn) {
  TestRun run(pack_at("content/packs/arcade.json"));
  EXPECT_THAT(seconds_of_scatter(run), ElementsAre(7, 7, 5, 5, 0));
  run.send(input::StartStage{"keep", 99});
  EXPECT_THAT(seconds_of_scatter(run), ElementsAre(5, 5, 5, 5, 0));
}

TEST(Patrol, PausesAtEachPointAndGoesRound) {
  TestRun run(pack_at("content/packs/timed_phases.json"));
  run.play(2000);
  for (const Position next : {at(60, 60), at(30, 30), at(0, 70)}) {
    ASSERT_EQ(run.intent(1).goal, Goal::pause);
    run.advance((run.intent(1).until.value() - run.now()).value - 1);
    EXPECT_EQ(run.intent(1).goal, Goal::pause);
    run.advance(1);
    EXPECT_EQ(run.intent(1), (Intent{Goal::patrol, next}));
    run.move(1, next);
    EXPECT_EQ(run.intent(1).until, run.now() + Millis{3000});
  }
}

TEST_F(Hunt, NoMoreAttackThanTheStagesCap) {
  const auto attack = [&](Int id) { return run.send(input::Attack{EnemyId{id}, PlayerId{1}}).front(); };
  run.see({hound, stalker, jackal});
  EXPECT_TRUE(std::holds_alternative<event::AttackAllowed>(attack(hound)));
  EXPECT_TRUE(std::holds_alternative<event::AttackAllowed>(attack(stalker)));
  run.advance(998);
  run.see({jackal});
  EXPECT_EQ(std::get<event::AttackDenied>(attack(jackal)).reason, DenialReason::attacker_cap);
  run.advance(1);
  EXPECT_TRUE(std::holds_alternative<event::AttackAllowed>(attack(jackal)));
}

/// Ten grunts in one place, 60 m from the player.
struct Army : TestRun {
  explicit Army(const std::string& command)
      : TestRun(pack_of_squads({R"("grunt": 10)"},
                               R"("meters": {"m": {"max": 100, "host": true}}, "difficulties": ["normal", "hard"],
                                                    "tactics": {"command": {)" +
                                   command + "}}")) {
    give_birth(std::vector(10, at(60, 0)));
  }

  /// Lets a decision come, with these members in sight of the player.
  SquadState decide(const std::vector<Int>& seers = {}) {
    advance(std::max<Int>((manoeuvre().next_decision - now()).value - 1, 0));
    see(seers);
    return manoeuvre().state;
  }

  void move_some(Int count, Position pos) {
    for (Int id = 1; id <= count; ++id) move(id, pos);
  }

  [[nodiscard]] Manoeuvre manoeuvre() const { return state().groups.front().manoeuvre.value(); }
};

TEST(Command, ExploresRoundItsRegionOrElseIdles) {
  Army scouts(R"("explore_m": 25)");
  EXPECT_EQ(scouts.decide(), SquadState::exploring);
  EXPECT_TRUE(within(scouts.manoeuvre().pos, at(10, 10), Length{25'100}));
  EXPECT_EQ(Army(R"("explore_m": 0)").decide(), SquadState::idle);
}

TEST(Command, RetreatsAtTwoAndAHalfToOneOrWorse) {
  Army army("");
  army.move_player({}, 24);
  EXPECT_EQ(army.decide({1}), SquadState::engaging);
  army.move_player({}, 25);
  EXPECT_EQ(army.decide({1}), SquadState::retreating);
  EXPECT_EQ(army.manoeuvre().pos, at(90, 0));
  EXPECT_EQ(army.intent(7).goal, Goal::withdraw);
}

TEST(Command, CountsOnlyTheForceThatItKnows) {
  Army army("");
  army.move_player({}, 1000);
  EXPECT_EQ(army.decide(), SquadState::exploring);
  EXPECT_EQ(army.decide({1}), SquadState::retreating);
  army.advance(6000);
  EXPECT_EQ(army.decide(), SquadState::exploring);
}

TEST(Command, RegroupsWhenOverThirtyPercentAreScattered) {
  Army army("");
  army.move_some(3, at(60, 60));
  EXPECT_EQ(army.decide(), SquadState::exploring);
  army.move_some(4, at(60, 60));
  EXPECT_EQ(army.decide(), SquadState::regrouping);
  EXPECT_EQ(army.manoeuvre().pos, at(60, 24));
}

TEST(Command, SetsATrapBaitsItAndSpringsIt) {
  Army army(R"("skills": {"normal": {"traps": 1}})");
  EXPECT_EQ(army.decide({1}), SquadState::setting_trap);
  EXPECT_EQ(army.manoeuvre().pos, at(90, 0));
  army.move_some(10, at(90, 0));
  EXPECT_EQ(army.decide(), SquadState::baiting);
  EXPECT_EQ(army.intent(1), (Intent{Goal::march, at(0, 0)}));
  EXPECT_EQ(army.intent(2).goal, Goal::ambush);
  EXPECT_EQ(army.decide({1}), SquadState::baiting);
  EXPECT_EQ(army.intent(1).goal, Goal::withdraw);
  army.move_player(at(80, 0));
  EXPECT_EQ(army.decide({1}), SquadState::engaging);
  EXPECT_EQ(army.decide({1}), SquadState::engaging);
}

TEST(Command, TakesItsSkillFromAMeterAboveTheFirstRow) {
  const std::string command = R"("skills": {"hard": {"traps": 1}}, "skill_by": {"meter": "m", "rows": [[50, "hard"]]})";
  for (const Int value : {49, 50}) {
    Army army(command);
    army.send(input::Meter{"m", value});
    EXPECT_EQ(army.decide({1}), value < 50 ? SquadState::engaging : SquadState::setting_trap);
  }
}

TEST(Command, SpreadsOutUnderThreat) {
  Army army(R"("spacing_by": {"meter": "m", "rows": [[30, 20]]})");
  army.decide();
  EXPECT_EQ(army.manoeuvre().spacing, Length{1500});
  army.send(input::Meter{"m", 30});
  army.decide();
  EXPECT_EQ(army.manoeuvre().spacing, Length{20'000});
  EXPECT_EQ(army.intent(4).pos.x - army.intent(1).pos.x, 60'000);
}

TEST(Command, ObeysAnOrderAtOnceAndForAWhile) {
  Army army("");
  army.move_player({}, 1000);
  EXPECT_EQ(army.decide({1}), SquadState::retreating);
  army.send(input::Order{Directive::attack});
  army.advance(1);
  EXPECT_EQ(army.manoeuvre().state, SquadState::engaging);
  army.advance(9000);
  EXPECT_EQ(army.decide({1}), SquadState::engaging);
  EXPECT_EQ(army.decide({1}), SquadState::retreating);
  EXPECT_THAT(army.send(input::Order{Directive::regroup, GroupId{2}}),
              ElementsAre(event::Ignored{IgnoreReason::not_commanded}));
}

TEST(Command, StancesLimitWhereItGoes) {
  Army army("");
  army.send(input::Stance{Posture::defensive});
  EXPECT_EQ(army.decide({1}), SquadState::idle);
  army.move_player(at(20, 0));
  EXPECT_EQ(army.decide({1}), SquadState::engaging);
  EXPECT_EQ(army.intent(1).goal, Goal::close);
  army.send(input::Stance{Posture::hold_position, GroupId{1}});
  army.move_player(at(20, 0), 1000);
  EXPECT_EQ(army.decide({1}), SquadState::engaging);
  EXPECT_EQ(army.intent(1).goal, Goal::hold);
}

} // namespace
} // namespace muster::testing
