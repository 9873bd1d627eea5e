// `sim`'s host and its counts, under several directors, boss phases and summons.
#include "engine/sim/sheets.hpp"
#include "played.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::HasSubstr;
using ::testing::Le;

constexpr const char* lair_text = R"({"format": 2, "name": "lair", "population": {"hard_cap": 12, "boss_slots": 2},
  "enemies": {"imp": {"cost": 1}, "half": {"cost": 10},
              "witch": {"tier": "boss", "summons": ["legion", "pair"], "splits_into": {"half": 2}}},
  "templates": {"legion": {"members": {"imp": 5}}, "pair": {"members": {"imp": 1}}},
  "profiles": {"idle": {"income_per_s": 0, "ceiling": 1, "cadence_s": 5, "limit": 4, "pool": ["imp"]}},
  "stages": [{"name": "lair", "profile": "idle", "boss": {"enemy": "witch", "profile": "idle",
    "phases": [{"name": "one", "profile": "idle"}, {"name": "two", "profile": "idle"},
               {"name": "three", "profile": "idle"}]}}]})";

Lines fight_in_lair(Factor skill) {
  return played(
      pack_from(lair_text),
      {.length = Millis{170'000}, .stage_time = Millis{1000}, .behaviour = {.skill = skill, .respawn = Millis{100}}});
}

TEST(SimHost, SpreadsPhasesOverTheWholeFamily) {
  // The witch has half of the family's health, so the second of three phases begins with the blow that kills her.
  const Lines lines = fight_in_lair(Factor{3000});
  const std::vector phases = inputs_in<input::BossPhase>(lines);
  const std::vector deaths = events_in<event::Died>(lines);
  const auto witch = std::ranges::find(deaths, EnemyId{1}, &event::Died::id);
  ASSERT_GE(phases.size(), 3U);
  ASSERT_NE(witch, deaths.end());
  EXPECT_LT(phases[0].t, witch->t);
  EXPECT_EQ(phases[1].t, witch->t);
  EXPECT_GT(phases[2].t, witch->t);
}

TEST(SimHost, SendsEachPhaseOnceAndInOrderHoweverFastTheBossDies) {
  const Lines lines = fight_in_lair(Factor{1'000'000});
  const std::vector phases = inputs_in<input::BossPhase>(lines);
  ASSERT_GE(phases.size(), 6U);
  for (std::size_t index = 0; index < phases.size(); ++index) {
    EXPECT_EQ(phases[index].number, static_cast<Int>(index / 3 + 1));
    EXPECT_EQ(phases[index].phase, words("one", "two", "three")[index % 3]);
  }
  EXPECT_TRUE(events_in<event::Ignored>(lines).empty());
}

TEST(SimHost, TriesTheNextTemplateSoonAfterADenial) {
  const Lines lines = fight_in_lair(Factor{0});
  const std::vector asked = inputs_in<input::Summon>(lines);
  const std::vector granted = events_in<event::Summoned>(lines);
  ASSERT_GE(granted.size(), 3U);
  for (std::size_t index = 1; index < asked.size(); ++index) {
    const bool was_granted = std::ranges::count(granted, asked[index - 1].t, &Timed<event::Summoned>::t) > 0;
    EXPECT_THAT(asked[index].t - asked[index - 1].t,
                AllOf(Ge(was_granted ? 10'000 : 3000), Le(was_granted ? 20'200 : 3000)));
    EXPECT_NE(asked[index].premade, asked[index - 1].premade);
  }
}

std::string pack_with(const std::string& side, const std::string& anchor = "[30, 0, 30]") {
  return R"({"format": 2, "name": "n", "population": {"hard_cap": 900}, "arrival": {"stagger_s": 1},
    "enemies": {"ant": {"cost": 1}}, "anchors": {"gate": {"radius_m": 5, "pos_m": )" +
         anchor + R"(}},
    "profiles": {"slow": {"income_per_s": 0, "ceiling": 1, "cadence_s": 9, "pool": ["ant"]},
                 "lead": {"extends": "slow", "alongside": ["side"]}, "side": {"extends": "slow", )" +
         side + R"(}},
    "stages": [{"name": "s", "profile": "lead", "encounters": [{"profile": "slow", "anchor": "gate", "near_m": 7}]}]})";
}

TEST(SimHost, KeepsUpWithEveryDirectorsTimer) {
  const auto opportunities = [](const std::string& side) {
    const Lines lines = played(pack_from(pack_with(side)), {.length = Millis{1000}});
    return events_in<event::Skipped>(lines).size() + events_in<event::Purchased>(lines).size();
  };
  EXPECT_EQ(opportunities(R"("by_players": [{"cadence_s": 0.02}])"), 50U);
  EXPECT_EQ(opportunities(R"("ceiling": 99, "start_credits": 99, "cadence_s": 0.5, "after_purchase_s": 0.05)"), 11U);
}

TEST(SimHost, VisitsAnEncountersAnchorOrSaysThatItCannot) {
  const Lines lines = played(pack_from(pack_with(R"("limit": 1)")), {.length = Millis{230'000}});
  EXPECT_EQ(std::ranges::count(events_in<event::DirectorStarted>(lines), encounter_director(0),
                               &event::DirectorStarted::director),
            1);

  const Pack lost = pack_from(pack_with(R"("limit": 1)", "[900, 0, 900]"));
  const stage::Stage stage(stage::prepare_mesh(stage::shipped_mesh()), lost.bodies.rows);
  EXPECT_THAT(sim::placement_warnings(lost, stage), ElementsAre(HasSubstr("anchor `gate` is off the mesh")));
}

/// Counts the lines of the real `step`, for one player who stands still.
class Counted {
public:
  explicit Counted(const std::string& profiles, const std::string& boss = R"("slots": 1)")
      : pack_(pack_from(R"({"format": 2, "name": "n", "population": {"hard_cap": 9, "boss_slots": 1},
          "arrival": {"expiry_s": 5}, "templates": {"pair": {"members": {"ant": 2}, "cooldown_s": 30}},
          "enemies": {"ant": {"cost": 10, "summons": ["pair"]}, "queen": {"tier": "boss"},
                      "big": {"variant_of": "ant", "tier": "elite", "cost": 30}},
          "profiles": {"base": {"income_per_s": 0, "ceiling": 100, "cadence_s": 1000, "pool": ["ant"]}, )" +
                        profiles + R"(},
          "stages": [{"name": "s", "profile": "lead", "boss": {"enemy": "queen", "profile": "base", )" +
                        boss + "}}]}")) {
    play(input::Party{{{.id = PlayerId{1}, .area = AreaId{1}}}});
    play(input::StartStage{"s", 1});
  }

  void play(Action action) { counter_.add(run_.play({std::move(action)})); }

  void wait(Int seconds, bool placing = true) {
    for (Int second = 0; second < seconds; ++second) {
      play(input::Advance{Millis{1000}});
      if (placing && run_.snapshot().request)
        play(input::Placed{run_.snapshot().request->id, {pack_.arrival.ring.min.value, 0, 0}});
    }
  }

  /// A row's figures, with -1 for one that was not measured. Empty if the report has no such row.
  [[nodiscard]] std::vector<double> row(std::string_view sheet_id, std::string_view row_id,
                                        std::string_view subject = "") const {
    std::vector<double> figures;
    for (const sim::Sheet& sheet : sim::pruned(sim::sheets_of(pack_, counter_.counts(), {}))) {
      const auto found = std::ranges::find(sheet.rows, row_id, [](const sim::Row& each) { return each.label.id; });
      if (sheet.label.id != sheet_id || sheet.subject.value_or("") != subject || found == sheet.rows.end()) continue;
      for (const sim::Ratio& cell : found->cells)
        figures.push_back(sim::estimate(cell).value_or(sim::Estimate{-1}).value);
    }
    return figures;
  }

  /// For the first entry of its pool.
  [[nodiscard]] sim::ChoiceCounts counts_of_lead() const {
    return counter_.counts().profiles[index_of(*pack_.profiles.find("lead"))].choices[index_of(Mode::single)][0];
  }

private:
  Pack pack_;
  engine::Run run_{pack_, 1, DifficultyId{}};
  sim::RunCounter counter_{pack_, DifficultyId{}};
};

auto are(auto... figures) { return ElementsAre(::testing::DoubleNear(figures, 1e-9)...); }

TEST(SimCounts, KeepEachDirectorsCreditsApart) {
  Counted match(R"("lead": {"extends": "base", "income_per_s": 1, "ceiling": 20, "alongside": ["side"]},
                   "side": {"extends": "base", "income_per_s": 2, "ceiling": 50, "start_credits": 6,
                            "cadence_s": 25})");
  match.wait(40, false); // the member that is bought at 25 s expires, and counts against the ceiling until then
  match.wait(20);
  EXPECT_THAT(match.row("credits", "lead"), are(60, 0, 40, 0));
  EXPECT_THAT(match.row("credits", "side"), are(126, 20, 66, 10)); // which leaves a full bank
  EXPECT_THAT(match.row("pace", "income_lost"), are(106.0 / 180));
  EXPECT_THAT(match.row("directors", "side"), are(2, 0, 0));
  EXPECT_THAT(match.row("profiles", "side"), are(1, -1, 10.0 / 60));
  match.play(input::BossEntered{1, {{}}});
  match.wait(60);
  EXPECT_THAT(match.row("profiles", "side"), are(0.5, 60, 10.0 / 60));
}

TEST(SimCounts, TheCapIsReachedWhenNoDirectorHasRoom) {
  Counted match(R"("lead": {"extends": "base", "by_players": [{"limit": 1}], "alongside": ["side"]},
                   "side": {"extends": "base", "start_credits": 100, "cadence_s": 10})",
                R"("slots": 6)");
  match.wait(40); // the boss's own reserve leaves three slots, which are full from 30 s
  EXPECT_THAT(match.row("directors", "lead"), are(0, 0.75, 0));
  EXPECT_THAT(match.row("directors", "side"), are(6, 0.25, 0));
  EXPECT_THAT(match.row("pace", "at_cap"), are(0.25));
  EXPECT_THAT(match.row("outcomes", "no_room", "side"), are(0.25));
}

TEST(SimCounts, ARestRunsFromAClearUntilItsEndOrTheBoss) {
  Counted match(
      R"("lead": {"extends": "base", "start_credits": 20, "cadence_s": 10, "rest_s": 12.5, "alongside": ["side"]},
                   "side": {"extends": "base", "rest_s": 2})");
  match.wait(10);
  match.play(input::Killed{EnemyId{1}});
  match.wait(20);
  match.play(input::Killed{EnemyId{2}});
  match.wait(5);
  match.play(input::BossEntered{1, {{}}});
  match.wait(15);
  EXPECT_THAT(match.row("pace", "rest"), are(17.5 / 50));
  EXPECT_THAT(match.row("directors", "side"), are(0, 0, 4.0 / 35));
  EXPECT_THAT(match.row("opportunities", "resting"), are(1.0 / 3));
}

TEST(SimCounts, RepeatsAndPromotionsAreOneDraw) {
  // The bank buys an elite and a plain ant of the first draw, and one ant of the second. The third buys nothing.
  Counted match(
      R"("lead": {"extends": "base", "start_credits": 55, "cadence_s": 10, "after_purchase_s": 1, "patience_s": 0,
                            "repeat": 2, "promote": ["elite"]})");
  match.wait(35);
  EXPECT_EQ(match.counts_of_lead().drawn, 3);
  EXPECT_EQ(match.counts_of_lead().bought, 3);
  EXPECT_THAT(match.row("pace", "promoted"), are(0.6));
}

TEST(SimCounts, AChoiceThatIsTooCheapIsNotSaved) {
  Counted match(R"("lead": {"extends": "base", "start_credits": 100, "cadence_s": 1, "patience_s": 99, "too_cheap": 2,
                            "pool": [{"enemy": "ant", "weight": 9999}, {"enemy": "big", "weight": 0.001}]})");
  match.wait(5);
  EXPECT_EQ(match.counts_of_lead().drawn, 5);
  EXPECT_THAT(match.row("opportunities", "too_cheap"), are(1));
}

TEST(SimCounts, SummonsAreFreeButTakeRoom) {
  Counted match(R"("lead": {"extends": "base", "start_credits": 10, "cadence_s": 10, "limit": 3})");
  match.wait(30);
  for (int asked = 0; asked < 4; ++asked) match.play(input::Summon{EnemyId{1}, "pair"});
  match.wait(30);
  match.play(input::Summon{EnemyId{1}, "pair"});
  EXPECT_THAT(match.row("summons", "granted"), are(0.2));
  EXPECT_THAT(match.row("summons", "rationed"), are(0.6));
  EXPECT_THAT(match.row("summons", "no_room"), are(0.2));
  EXPECT_THAT(match.row("sources", "summon"), are(2));
  EXPECT_THAT(match.row("credits", "lead"), are(10, 10, 0, 0));
  EXPECT_THAT(match.row("pace", "at_cap"), are(0.5));
}

} // namespace
} // namespace muster::testing
