// What a well-formed pack comes to.
#include "content/compile.hpp"
#include "content/starter.hpp"
#include "rules/offer.hpp"
#include "sample.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::content {
namespace {

using ::testing::ElementsAre;
using ::testing::Field;

Pack pack_with(std::string_view patch) { return document_of(patched(patch)).pack; }

template <class Id, class Row> const Row& row(const Table<Id, Row>& table, std::string_view name) {
  return table[table.find(name).value()];
}

std::vector<std::string> labels_of(const Pack& pack, std::string_view enemy) {
  std::vector<std::string> names;
  for (const LabelId label : row(pack.kinds, enemy).labels) names.push_back(pack.labels[label].name);
  return names;
}

TEST(Values, DefaultsFillWhatIsLeftOut) {
  const Pack pack = document_of(sample).pack;
  const Pack spelled_out = pack_with(R"({
    "difficulties": ["normal"], "max_players": 4,
    "population": {"boss_slots": 0, "descendants": "reserve"},
    "arrival": {"stagger_s": 0.3, "reaction_s": 1.2, "expiry_s": 5, "ring_m": [20, 60], "footprint_m": 6},
    "squads": {"sight_s": 0.25, "memory_s": 6, "report_s": 0.5, "region_m": 20, "refresh_s": 5},
    "enemies": {"grunt": {"weight": 1, "role": "melee", "tier": "normal", "tags": []}},
    "profiles": {"explore": {"start_credits": 0, "limit": 10, "modes": {"single": 1}, "group_size": [1, 1],
                             "patience_s": 25, "scale": {"time": [[0, 1]], "stage": [1], "players": []}}}})");
  EXPECT_EQ(compile_json(pack), compile_json(spelled_out));
}

TEST(Values, TheBaselineIsReadInTheDirectorsUnits) {
  const Pack pack = muster::testing::pack_at("content/packs/baseline.json");
  const Profile& explore = row(pack.profiles, "explore");
  EXPECT_EQ(pack.arrival.stagger.value, 300);
  EXPECT_EQ(pack.arrival.ring.max.value, 60'000);
  EXPECT_EQ(explore.income.value, 2500);
  EXPECT_EQ(explore.ceiling.value, 120'000'000);
  EXPECT_EQ(explore.cadence, (Range<Millis>{{6000}, {10'000}}));
  EXPECT_EQ(explore.limit, 16);
  EXPECT_THAT(explore.modes, ElementsAre(Weight{4000}, Weight{2000}, Weight{4000}));
  EXPECT_THAT(explore.scale.difficulty, ElementsAre(Factor{1000}, Factor{750}, Factor{1400}));
  EXPECT_EQ(explore.pool[0].weight.value, 6000);
  EXPECT_EQ(explore.pool[0].group_size, (Range<Int>{2, 5}));
  EXPECT_EQ(explore.pool[4].group_size, (Range<Int>{1, 2}));
  EXPECT_EQ(explore.pool[4].when.stage_number.min, 2);
  EXPECT_EQ(row(pack.kinds, "splitter").slots, 3);
  EXPECT_EQ(row(pack.kinds, "mite").reaction.value, 800);
  EXPECT_EQ(row(pack.kinds, "grunt").reaction.value, 1200);
  EXPECT_EQ(pack.prefer.at(0).factor.value, 2500);
  EXPECT_EQ(pack.stages.rows[0].boss->entry_burst.max_births, 3);
}

TEST(Values, AVariantAnswersToItsAncestorsIdsAndTagsButOnlyItsOwnRoleAndTier) {
  const Pack pack = pack_with(R"({"enemies": {
    "marksman": {"tags": ["human"], "tier": "veteran"},
    "ghost": {"variant_of": "marksman", "tags": ["undead"], "role": "support"},
    "a_wraith": {"variant_of": "ghost", "tier": "elite"}}})");
  EXPECT_THAT(labels_of(pack, "a_wraith"),
              ElementsAre("a_wraith", "elite", "ghost", "human", "marksman", "support", "undead"));
  EXPECT_EQ(row(pack.kinds, "a_wraith").cost.value, 25'000'000);
  EXPECT_EQ(row(pack.kinds, "ghost").tier, "veteran");
}

TEST(Values, AProfileInheritsWholeFields) {
  const Pack pack = pack_with(R"({"profiles": {
    "explore": {"scale": {"stage": [2], "players": [3]}},
    "calm": {"extends": "explore", "group_size": 2, "scale": {"players": [4]}}}})");
  const Profile& calm = row(pack.profiles, "calm");
  EXPECT_EQ(calm.ceiling.value, 100'000'000);
  EXPECT_EQ(calm.pool.at(1).group_size.min, 2);
  EXPECT_THAT(calm.scale.players, ElementsAre(Factor{4000}));
  EXPECT_THAT(calm.scale.stage, ElementsAre(unit_factor));
}

TEST(Values, MembersAndChildrenKeepTheirWrittenOrder) {
  const Pack pack = pack_with(R"({"templates": {"pair": {"members": {"marksman": 1, "grunt": 2}}},
                                  "enemies": {"egg": {"splits_into": {"marksman": 3, "grunt": 4}}}})");
  EXPECT_THAT(row(pack.templates, "pair").members,
              ElementsAre(Field(&KindCount::count, 1), Field(&KindCount::count, 2)));
  EXPECT_THAT(row(pack.kinds, "egg").splits_into,
              ElementsAre(Field(&KindCount::count, 3), Field(&KindCount::count, 4)));
}

TEST(Values, UntilIsExclusiveAndALateTimeTableStartsAtOne) {
  const Pack pack = pack_with(R"({"difficulties": ["normal", "hard"], "profiles": {"explore": {
    "scale": {"time": [[30, 2]]},
    "pool": [{"enemy": "grunt", "when": {"from_s": 1, "until_s": 2, "difficulty": ["hard", "hard"]}}]}}})");
  const Profile& explore = row(pack.profiles, "explore");
  EXPECT_EQ(explore.pool[0].when.time, (Range<Millis>{{1000}, {1999}}));
  EXPECT_THAT(explore.pool[0].when.difficulties.value(), ElementsAre(DifficultyId{1}));
  EXPECT_THAT(explore.scale.time,
              ElementsAre(Field(&TimeRow::factor, unit_factor), Field(&TimeRow::from, Millis{30'000})));
}

TEST(Values, RolesAreChangedFieldByField) {
  const Pack pack = pack_with(R"({"roles": {
    "sniper": {"cooldown_s": 9, "cooperate": {"partners": 0}},
    "mortar": {"stance": "hold", "cooperate": {"join_m": 40, "reports_back": true}}}})");
  EXPECT_EQ(row(pack.roles, "sniper").cooldown.value, 9000);
  EXPECT_EQ(row(pack.roles, "sniper").range.min.value, 30'000);
  EXPECT_FALSE(row(pack.roles, "sniper").cooperate);
  EXPECT_EQ(row(pack.roles, "mortar").cooldown.value, 1500);
  EXPECT_EQ(row(pack.roles, "mortar").cooperate.value().leave.value, 40'000);
  EXPECT_TRUE(row(pack.roles, "mortar").cooperate.value().reports_back);
  EXPECT_EQ(row(pack.roles, "melee").cooperate.value().join.value, 15'000);
}

TEST(Values, BossSlotsCoverTheWholeFamilyEvenAboveTheCap) {
  const Pack pack = pack_with(R"({"population": {"descendants": "if_room"},
    "enemies": {"queen": {"splits_into": {"grunt": 6}}},
    "stages": [{"name": "s", "profile": "explore", "boss": {"enemy": "queen", "count": 2, "profile": "explore"}}]})");
  EXPECT_EQ(pack.population.boss_slots, 12);
  EXPECT_EQ(row(pack.profiles, "explore").limit, 0);
  EXPECT_EQ(pack.stages.rows[0].boss->entry_burst.max_births, 0);
}

TEST(Values, ExpectationsAndWaivers) {
  const Document document = document_of(patched(R"({
    "expect": [{"ask": "cap", "of": "elite", "at_most": 2, "stage": "field", "players": 3},
               {"ask": "burst", "window_s": 1.5, "after_boss": true, "at_least": 1},
               {"ask": "earliest", "of": "sniper", "count": 2, "at_least": 2.5},
               {"ask": "together", "of": ["grunt", "sniper"], "answer": false}],
    "waive": [{"id": "reaction-window", "reason": "ambushers"}, {"id": "unused", "reason": "for later"}]})"));
  const std::vector<Expectation>& expect = document.expectations;
  EXPECT_EQ(std::get<CapQuestion>(expect.at(0).question).of, document.pack.labels.find("elite"));
  EXPECT_EQ(expect[0].scope.stage, StageId{0});
  EXPECT_EQ(expect[0].scope.players, 3);
  EXPECT_EQ(expect[0].at_least, std::nullopt);
  EXPECT_EQ(std::get<BurstQuestion>(expect.at(1).question).window.value, 1500);
  EXPECT_TRUE(std::get<BurstQuestion>(expect[1].question).after_boss);
  EXPECT_EQ(std::get<EarliestQuestion>(expect.at(2).question).count, 2);
  EXPECT_EQ(expect[2].at_least, 2500);
  EXPECT_EQ(std::get<TogetherQuestion>(expect.at(3).question).second, document.pack.labels.find("sniper"));
  EXPECT_EQ(expect[3].at_most, 0);
  EXPECT_THAT(document.waivers, ElementsAre(Field(&Waiver::reason, "ambushers"), Field(&Waiver::id, "unused")));
}

TEST(Values, AllThatTheStarterListsIsOnOffer) {
  const Pack pack = document_of(starter_pack()).pack;
  const Profile& explore = row(pack.profiles, "explore");
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(explore, mode); ++index) {
      EXPECT_TRUE(offerable(pack, explore, {mode, index}));
    }
  }
  EXPECT_GT(row(pack.profiles, "boss_adds").cadence.min.value, 2500);
}

TEST(Locations, FollowInheritanceAndFallBackToTheNearestThingWritten) {
  const std::string text = edited(R"("profiles": {)", R"("profiles": { "calm": { "extends": "explore" },)");
  const Locations locations = document_of(text).locations;
  EXPECT_EQ(locations.find({"population", "hard_cap"}), (Span{4, 31, 2}));
  EXPECT_EQ(text_at(text, locations.find_key({"population", "hard_cap"})), R"("hard_cap")");
  EXPECT_EQ(text_at(text, locations.find({"profiles", "calm", "pool", "1"})), R"("marksman")");
  EXPECT_EQ(text_at(text, locations.find({"profiles", "calm", "pool"})), R"(["grunt", "marksman"])");
  EXPECT_EQ(text_at(text, locations.find({"profiles", "calm", "limit"})), R"("calm")");
  EXPECT_EQ(text_at(text, locations.find({"profiles", "explore", "pool", "0", "weight"})), R"("grunt")");
  EXPECT_EQ(locations.find({"stages", "0", "boss", "count"}), locations.find({"stages", "0"}));
  EXPECT_TRUE(locations.is_set({"profiles", "calm", "ceiling"}));
  EXPECT_FALSE(locations.is_set({"profiles", "calm", "patience_s"}));
  EXPECT_FALSE(locations.is_set({"stages", "1"}));
  EXPECT_EQ(Locations().find({"name"}), Span{});
}

} // namespace
} // namespace muster::content
