// Checks the figures of `sim` on short traces whose answers can be worked out on paper.
#include "engine/sim/sheets.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <algorithm>

namespace muster::sim {
namespace {

constexpr const char* pack_text = R"({
  "format": 1, "name": "paper", "population": {"hard_cap": 3},
  "roles": {"brute": {"cooperate": {"partners": 2}}, "medic": {"stance": "support"}, "fodder": {}},
  "enemies": {"grunt": {"cost": 10, "role": "fodder"}, "ogre": {"cost": 20, "role": "brute", "tier": "elite"},
              "medic": {"role": "medic"}},
  "meters": {"heat": {"max": 10, "host": true}, "rage": {"min": 4, "max": 9, "host": true}},
  "profiles": {"only": {"income_per_s": 2, "ceiling": 20, "cadence_s": 1, "limit": 2, "patience_s": 5,
                        "pool": ["grunt", "ogre"]}},
  "stages": [{"name": "field", "profile": "only"}]})";

constexpr Choice grunts{Mode::single, 0};
constexpr Choice ogres{Mode::single, 1};

Player player_at(Int id, Int x, Int area) { return {PlayerId{id}, LifeId{1}, true, {x, 0, 0}, AreaId{area}}; }

class Statistics : public ::testing::Test {
protected:
  Statistics() {
    party({player_at(1, 0, 1)});
    line(input::StartStage{"field", 1}, {event::ProfileStarted{ProfileId{}}});
  }

  void line(Action action, Events events = {}) { counter.add({{std::move(action)}, std::move(events), totals}); }
  void party(std::vector<Player> players) { line(input::Party{std::move(players)}); }

  void advance(Int ms, Events events = {}) {
    totals.t += Millis{ms};
    line(input::Advance{{ms}}, std::move(events));
  }

  [[nodiscard]] KindId kind_of(Choice choice) const { return pack.profiles.rows[0].pool[choice.index].kind; }

  void buy(Int ms, Int id, Choice choice = grunts, Int area = 1) {
    ++totals.pending;
    advance(ms, {event::Purchased{GroupId{id}, {}, choice, AreaId{area}, {{EnemyId{id}, kind_of(choice)}}},
                 event::PlacementRequested{RequestId{id}, EnemyId{id}, kind_of(choice), AreaId{area}}});
  }

  void give_birth(Int id, Position pos = {}) {
    --totals.pending;
    ++totals.alive;
    line(input::Placed{RequestId{id}, pos},
         {event::Born{EnemyId{id}, kind_of(grunts), pos, {}, BirthSource::purchase, GroupId{id}}});
  }

  void appear(Int id, const char* kind) {
    ++totals.alive;
    line(input::Placed{},
         {event::Born{EnemyId{id}, pack.kinds.find(kind).value(), {}, {}, BirthSource::cue, GroupId{id}}});
  }

  void kill(Int id) {
    --totals.alive;
    line(input::Killed{EnemyId{id}}, {event::Died{EnemyId{id}}});
  }

  void skip(Int ms, SkipReason reason, Choice choice) { advance(ms, {event::Skipped{reason, {}, choice}}); }

  /// -1 if the report has no such figure.
  [[nodiscard]] double figure(std::string_view sheet_id, std::string_view row_id, std::size_t column = 0) const {
    for (const Sheet& sheet : pruned(sheets_of(pack, counter.counts(), log))) {
      for (const Row& row : sheet.rows) {
        if (sheet.label.id != sheet_id || row.label.id != row_id) continue;
        return estimate(row.cells[column]).value_or(Estimate{-1}).value;
      }
    }
    return -1;
  }

  Pack pack = testing::pack_from(pack_text);
  RunCounter counter{pack, DifficultyId{}};
  engine::Totals totals;
  HostLog log;
};

TEST_F(Statistics, AChoiceThatIsSavedForIsDrawnOnceWithinItsPatience) {
  skip(1000, SkipReason::no_credits, ogres);
  skip(5000, SkipReason::no_credits, ogres); // the last moment of its patience
  skip(1, SkipReason::no_room, ogres);       // drawn again
  buy(1000, 1, ogres);
  buy(1000, 2);
  buy(1000, 3);
  EXPECT_DOUBLE_EQ(figure("shares", "single ogre", 0), 2.0 / 4);
  EXPECT_DOUBLE_EQ(figure("shares", "single ogre", 1), 1.0 / 3);
  EXPECT_DOUBLE_EQ(figure("opportunities", "bought"), 3.0 / 6);
  EXPECT_DOUBLE_EQ(figure("opportunities", "no_credits"), 2.0 / 6);
  EXPECT_DOUBLE_EQ(figure("opportunities", "no_room"), 1.0 / 6);
  EXPECT_EQ(figure("opportunities", "excluded"), -1);
}

TEST_F(Statistics, IncomeIsLostAboveTheBankAndWhatIsPending) {
  totals.bank = one_credit * 10;
  buy(10'000, 1); // 20 earned, and 10 of them spent
  advance(5000);  // 10 lost, since the pending member counts
  give_birth(1);
  advance(10'000); // 10 earned and 10 lost
  EXPECT_DOUBLE_EQ(figure("pace", "income_lost"), 20.0 / 50);
}

TEST_F(Statistics, AWipeEarnsNothingAndLosesNothing) {
  totals.bank = one_credit * 20;
  advance(10'000);
  party({{PlayerId{1}, LifeId{1}, false}});
  advance(50'000);
  EXPECT_DOUBLE_EQ(figure("pace", "income_lost"), 0);
  EXPECT_DOUBLE_EQ(figure("pace", "player_deaths"), 1);
}

TEST_F(Statistics, TimeAtTheLimitCountsPendingMembers) {
  buy(1000, 1);
  give_birth(1);
  buy(1000, 2);
  advance(3000);
  kill(1);
  advance(5000, {event::Cancelled{EnemyId{2}, CancelReason::expired}});
  EXPECT_DOUBLE_EQ(figure("pace", "at_cap"), 0.3);
  EXPECT_DOUBLE_EQ(figure("pace", "alive"), 0.4);
  EXPECT_DOUBLE_EQ(figure("pace", "empty"), 0.6);
  EXPECT_DOUBLE_EQ(figure("pace", "expired"), 0.5);
}

TEST_F(Statistics, QuietRunsFromTheLastKillToTheNextBirth) {
  buy(1000, 1);
  give_birth(1);
  buy(1000, 2);
  kill(1); // not a clear: another member is pending
  give_birth(2);
  kill(2);
  buy(7000, 3);
  give_birth(3);
  kill(3);
  buy(1000, 4);
  give_birth(4);
  kill(4);
  line(input::StartStage{"field", 2}, {event::ProfileStarted{ProfileId{}}}); // cuts the last quiet short
  buy(30'000, 5);
  give_birth(5);
  EXPECT_DOUBLE_EQ(figure("pace", "quiet"), 4);
  EXPECT_DOUBLE_EQ(figure("pace", "short_quiet"), 0.5);
  EXPECT_DOUBLE_EQ(figure("profiles", "only", 1), 10);
}

TEST_F(Statistics, BearingsAreTakenFromThePlayersHeading) {
  buy(1000, 1);
  give_birth(1, {30'000, 0, 0}); // nobody has moved yet
  party({player_at(1, -1000, 1)});
  Int id = 1;
  for (const Position pos : {Position{-30'000, 0, 9000}, {-30'000, 0, -9000}, {0, 0, 30'000}, {30'000, 0, 0}}) {
    buy(1000, ++id);
    give_birth(id, pos);
  }
  EXPECT_DOUBLE_EQ(figure("arrivals", "ahead"), 0.5);
  EXPECT_DOUBLE_EQ(figure("arrivals", "beside"), 0.25);
  EXPECT_DOUBLE_EQ(figure("arrivals", "behind"), 0.25);
}

TEST_F(Statistics, PressureIsForEachPlayerOfAnArea) {
  party({player_at(1, 0, 1), player_at(2, 0, 1), player_at(3, 90'000, 2)});
  buy(30'000, 1, ogres, 2);
  give_birth(1, {80'000, 0, 0});
  buy(30'000, 2, grunts, 1);
  EXPECT_DOUBLE_EQ(figure("areas", "1", 0), 1.0 / 3);
  EXPECT_DOUBLE_EQ(figure("areas", "1", 1), 20);
  EXPECT_DOUBLE_EQ(figure("areas", "1", 2), 0.5);
  EXPECT_DOUBLE_EQ(figure("areas", "2", 1), 5);
  EXPECT_DOUBLE_EQ(figure("areas", "2", 2), 0);
  EXPECT_EQ(figure("areas", "together"), -1);
}

TEST_F(Statistics, MetersAndSquadStatesAreWeightedByTime) {
  buy(1000, 1);
  give_birth(1);
  advance(1000, {event::SquadChanged{GroupId{1}, SquadState::engaging}, event::MeterChanged{{}, 10}});
  advance(6000, {event::SquadChanged{GroupId{1}, SquadState::retreating}});
  advance(2000);
  EXPECT_DOUBLE_EQ(figure("meters", "heat"), 8);
  EXPECT_DOUBLE_EQ(figure("squads", "retreating"), 0.25);
}

TEST_F(Statistics, PlacementsComeFromTheHost) {
  log.placements = {{.visible = 1, .hidden = 3}};
  log.placements[0].failed[index_of(stage::PlacementFailure::no_route)] = 4;
  EXPECT_DOUBLE_EQ(figure("placement", "no-route"), 0.5);
  EXPECT_DOUBLE_EQ(figure("arrivals", "visible"), 0.25);
}

TEST_F(Statistics, AWaitEndsAtAnyGroupForThePlayersArea) {
  party({player_at(1, 0, 1), player_at(2, 90'000, 2)});
  buy(4000, 1, grunts, 1);
  advance(6000, {event::Cued{.area = AreaId{2}}});
  advance(2000, {event::Summoned{.area = AreaId{1}}});
  party({player_at(1, 0, 1), player_at(2, 0, 1)}); // a change of area does not end a wait
  buy(3000, 2, grunts, 1);
  advance(9000);
  // Player 1 waits 4, 8 and 3 s, and player 2 waits 10 and 5 s. Both are still waiting after 9 s more.
  EXPECT_DOUBLE_EQ(figure("neglect", "1", 0), 9);
  EXPECT_DOUBLE_EQ(figure("neglect", "1", 1), 9);
  EXPECT_DOUBLE_EQ(figure("neglect", "1", 2), 5);
  EXPECT_DOUBLE_EQ(figure("neglect", "2", 1), 10);
  EXPECT_DOUBLE_EQ(figure("neglect", "2", 2), 7.5);
  EXPECT_EQ(figure("neglect", "3"), -1);
}

TEST_F(Statistics, AWaitStartsAgainAfterDeathOrTimeOutOfReach) {
  advance(7000);
  party({{PlayerId{1}, LifeId{1}, true}});
  advance(60'000);
  party({player_at(1, 0, 1)});
  buy(2000, 1);
  advance(6000);
  party({{PlayerId{1}, LifeId{1}, false, {}, AreaId{1}}});
  buy(60'000, 2);
  party({{PlayerId{1}, LifeId{2}, true, {}, AreaId{1}}});
  buy(4000, 3);
  EXPECT_DOUBLE_EQ(figure("neglect", "1", 1), 7);
  EXPECT_DOUBLE_EQ(figure("neglect", "1", 2), 3);
}

TEST_F(Statistics, RolesShareBirthsAndTime) {
  for (const Int id : {1, 2, 3}) appear(id, "grunt");
  appear(4, "ogre");
  advance(1000);
  for (const Int id : {1, 2, 3}) kill(id);
  advance(6000);
  EXPECT_DOUBLE_EQ(figure("roles", "fodder", 0), 0.75);
  EXPECT_DOUBLE_EQ(figure("roles", "fodder", 1), 0.3);
  EXPECT_DOUBLE_EQ(figure("roles", "brute", 1), 0.7);
  EXPECT_EQ(figure("roles", "medic"), -1);
  EXPECT_EQ(figure("cooperation", "joined"), 0);
}

TEST_F(Statistics, AnEliteWithTwoSquadsCooperatesOnceAndItsDeathEndsBoth) {
  const EnemyId elite{1};
  appear(1, "ogre");
  appear(2, "ogre");
  advance(1000, {event::Joined{elite, GroupId{7}}});
  advance(2000, {event::Joined{elite, GroupId{8}}});
  advance(3000, {event::Left{elite, GroupId{7}, PartingReason::too_far}});
  advance(1000, {event::Joined{elite, GroupId{9}}});
  advance(1000);
  kill(1);
  advance(4000);
  // The elites live 8 and 12 s. The first is with some squad from 1 s on, in stays of 5, 5 and 1 s.
  EXPECT_DOUBLE_EQ(figure("cooperation", "joined"), 0.5);
  EXPECT_DOUBLE_EQ(figure("cooperation", "time"), 7.0 / 20);
  EXPECT_DOUBLE_EQ(figure("cooperation", "joins"), 1.5);
  EXPECT_DOUBLE_EQ(figure("cooperation", "length"), 11.0 / 3);
  EXPECT_DOUBLE_EQ(figure("partings", "too_far"), 1.0 / 3);
  EXPECT_DOUBLE_EQ(figure("partings", "elite_gone"), 2.0 / 3);
}

TEST_F(Statistics, SupportEndsWithItsEventOrWithEitherEnemy) {
  const EnemyId medic{1};
  appear(1, "medic");
  appear(2, "grunt");
  appear(3, "grunt");
  advance(1000, {event::SupportStarted{medic, EnemyId{2}}, event::SupportStarted{medic, EnemyId{3}}});
  advance(2000, {event::SupportEnded{medic, EnemyId{3}}});
  advance(1000);
  kill(2);
  advance(3000, {event::SupportStarted{medic, EnemyId{3}}});
  advance(1000);
  kill(1);
  advance(2000);
  // They live 8, 4 and 10 s. Each grunt is supported for 3 s, and the medic is busy for 4 s.
  EXPECT_DOUBLE_EQ(figure("support", "supporting"), 4.0 / 8);
  EXPECT_DOUBLE_EQ(figure("support", "supported"), 6.0 / 22);
}

TEST_F(Statistics, AnIntervalStaysWithinWhatIsPossibleAndTheWorstWaitHasNone) {
  // Two runs of 10 s, so far apart that Student's interval passes both ends of each range.
  std::vector<Sheet> total;
  for (const Int run : {0, 1}) {
    Counts counts = counter.counts();
    counts.time = Millis{10'000};
    counts.enemy_ms = run == 0 ? 10'000 : 20'000;
    counts.meter_ms[index_of(pack.meters.find("rage").value())] = run == 0 ? 50'000 : 80'000;
    counts.waits[0].longest = Millis{run == 0 ? 8000 : 2000};
    add_sheets(total, sheets_of(pack, counts, log));
  }
  const auto found = [&](const char* sheet_id, const char* row_id, std::size_t column) {
    const Sheet& sheet = *std::ranges::find(total, sheet_id, [](const Sheet& each) { return each.label.id; });
    const Row& row = *std::ranges::find(sheet.rows, row_id, [](const Row& each) { return each.label.id; });
    const Estimate both = estimate(row.cells[column]).value();
    const Range<double> interval = both.interval.value_or(Range<double>{-1, -1});
    return std::vector{both.value, interval.min, interval.max};
  };
  EXPECT_EQ(found("meters", "rage", 0), (std::vector<double>{6.5, 4, 9}));
  EXPECT_EQ(found("pace", "alive", 0), (std::vector<double>{1.5, 0, 3}));
  EXPECT_EQ(found("neglect", "1", 1), (std::vector<double>{5, 0, 10}));
  EXPECT_EQ(found("neglect", "1", 0), (std::vector<double>{8, -1, -1}));
}

Estimate estimate_of(Unit unit, const std::vector<std::pair<double, double>>& runs) {
  Ratio total{unit};
  for (const auto& [part, whole] : runs) total = total + of_one_run(unit, part, whole);
  return estimate(total).value_or(Estimate{-1});
}

TEST(Intervals, AreStudentsWhenRunsAreOfOneLength) {
  // Mean 3.5, standard error 0.7638, and t = 2.571 at five degrees of freedom.
  const Estimate found = estimate_of(Unit::number, {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {5, 1}, {6, 1}});
  EXPECT_NEAR(found.interval.value_or(Range<double>{}).min, 1.537, 0.005);
  EXPECT_NEAR(found.interval.value_or(Range<double>{}).max, 5.463, 0.005);
}

TEST(Intervals, NeverClaimCertainty) {
  EXPECT_FALSE(estimate_of(Unit::share, {{300, 1000}}).interval);
  EXPECT_FALSE(estimate_of(Unit::share, {{300, 1000}, {0, 0}}).interval);
  EXPECT_FALSE(estimate_of(Unit::seconds, {{0.3, 1}, {0.9, 3}}).interval);
  EXPECT_NEAR(estimate_of(Unit::share, {{0, 5}, {0, 5}}).interval.value_or(Range<double>{}).max, 0.2775, 0.001);
}

TEST(Intervals, HoldTheTruthThoughEventsWithinARunHangTogether) {
  Pcg32 random = seed_pcg32(1, 1);
  Int held = 0;
  for (Int trial = 0; trial < 1000; ++trial) {
    std::vector<std::pair<double, double>> runs(10);
    for (auto& [part, whole] : runs) {
      whole = static_cast<double>(draw_in(random, {100, 300}));
      part = whole * static_cast<double>(draw_in(random, {10, 50})) / 100;
    }
    if (estimate_of(Unit::share, runs).interval.value_or(Range<double>{}).contains(0.3)) ++held;
  }
  EXPECT_GE(held, 925);
  EXPECT_LE(held, 975);
}

} // namespace
} // namespace muster::sim
