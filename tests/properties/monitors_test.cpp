// Each monitor can fail: a true trace with one line altered breaks the guarantee that it should, and no other.
#include "properties/hosts/generated.hpp"
#include "properties/hosts/random.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

namespace muster::properties::altered_lines {
namespace {

using engine::Line;

const Pack& baseline() {
  static const Pack pack = testing::pack_at("content/packs/baseline.json");
  return pack;
}

KindId kind(std::string_view name) { return baseline().kinds.find(name).value(); }

Input advance(Int ms, std::optional<Rolls> rolls = std::nullopt) {
  return {input::Advance{Millis{ms}}, std::move(rolls)};
}

constexpr PlayerId player{1};
constexpr Position spot{30'000, 0, 0};

/// Names the lines of `true_trace`.
enum At : std::size_t {
  party,
  start,
  income,
  purchase,
  first_birth,
  staggered,
  second_birth,
  sighting,
  report,
  early_attack,
  ready,
  blind_attack,
  kill,
  stale_kill,
  skip,
  second_purchase,
  boss,
};

std::vector<Line> true_trace() {
  const Rolls gunners{.cadence = Millis{6000}, .mode = Mode::procedural, .choice = 1, .members = {{1, 1, 1}}};
  const Rolls fireteam{.cadence = Millis{6000}, .mode = Mode::premade, .choice = 0};
  const EnemyId first{1};
  return engine::play(baseline(), {.inputs = {
                                       {input::Party{{{player, LifeId{1}, true, {}, AreaId{1}}}}},
                                       {input::StartStage{"ruins", 1}, Rolls{.cadence = Millis{10'000}}},
                                       advance(1000),
                                       advance(14'000, gunners),
                                       {input::Placed{RequestId{1}, spot}},
                                       advance(300),
                                       {input::Placed{RequestId{2}, spot}},
                                       {input::Observe{{{first, spot, {player}, {player}}}}},
                                       advance(100),
                                       {input::Attack{first, player}},
                                       advance(2000),
                                       {input::Attack{EnemyId{2}, player}},
                                       {input::Killed{first}},
                                       {input::Killed{first}},
                                       advance(3600, fireteam),
                                       advance(6000, fireteam),
                                       {input::BossEntered{1, {spot}}},
                                   }});
}

template <class Wanted> Wanted& the(Line& line) {
  for (Event& event : line.out) {
    if (auto* found = std::get_if<Wanted>(&event)) return *found;
  }
  throw std::logic_error("the trace has no such event in this line");
}

struct Tampering {
  std::string name;
  At at;
  std::string breaks;
  void (*alter)(Line&);
};

void add_skip(Line& line) {
  line.out.emplace_back(
      event::Skipped{SkipReason::no_credits, baseline().stages.rows[0].profile, Choice{Mode::premade, 0}});
}

void allow(Line& line) { line.out = {event::AttackAllowed{the<event::AttackDenied>(line).id, player}}; }

void move_birth(Line& line, Position pos) {
  std::get<input::Placed>(line.in.action).pos = the<event::Born>(line).pos = pos;
}

std::vector<Tampering> tamperings() {
  return {
      {"a_miscount", first_birth, "hard-cap", [](Line& line) { ++line.totals.alive; }},
      {"an_excluded_pair", purchase, "hard-exclusions",
       [](Line& line) {
         auto& members = the<event::Purchased>(line).members;
         members.pop_back();
         members[1].kind = members[2].kind = kind("tether");
         line.totals.bank += one_credit * 2;
         --line.totals.pending;
       }},
      {"a_refund_for_a_kill", kill, "no-kill-refund", [](Line& line) { line.totals.bank += one_credit; }},
      {"a_refund_for_the_living", kill, "no-kill-refund",
       [](Line& line) { line.out.emplace_back(event::Cancelled{EnemyId{2}}); }},
      {"an_old_bank", boss, "boss-no-burst", [](Line& line) { line.totals.bank += one_credit; }},
      {"an_old_queue", boss, "boss-no-burst",
       [](Line& line) {
         line.out.erase(line.out.begin());
         ++line.totals.pending;
       }},
      {"a_fresh_stamp", report, "report-age", [](Line& line) { the<event::Report>(line).seen_at = line.totals.t; }},
      {"another_life", report, "report-age", [](Line& line) { the<event::Report>(line).life = LifeId{2}; }},
      {"an_overflow", income, "bank-ceiling", [](Line& line) { line.totals.bank = one_credit * 121; }},
      {"a_discount", purchase, "bank-ceiling", [](Line& line) { line.totals.bank += Credits{1}; }},
      {"an_early_opportunity", staggered, "no-catch-up", add_skip},
      {"an_opportunity_at_a_kill", kill, "earned-space", add_skip},
      {"a_short_window", first_birth, "reaction-window",
       [](Line& line) { the<event::Born>(line).ready_at -= Millis{1}; }},
      {"an_attack_on_arrival", early_attack, "reaction-window", allow},
      {"a_birth_too_near", first_birth, "safe-placement",
       [](Line& line) {
         move_birth(line, {0, 19'999, 0});
       }},
      {"a_birth_too_far", first_birth, "safe-placement",
       [](Line& line) {
         move_birth(line, {60'000, 1, 0});
       }},
      {"a_straggler", second_birth, "safe-placement",
       [](Line& line) {
         move_birth(line, {36'001, 0, 0});
       }},
      {"another_income", income, "no-adaptation", [](Line& line) { line.totals.bank -= Credits{1}; }},
      {"a_choice_not_on_offer", skip, "no-adaptation", [](Line& line) { the<event::Skipped>(line).choice->index = 1; }},
      {"an_attack_on_a_report", blind_attack, "own-sight", allow},
      {"a_second_death", stale_kill, "stale-inputs", [](Line& line) { line.out = {event::Died{EnemyId{1}}}; }},
      {"a_wrong_skip_reason", skip, "progress",
       [](Line& line) { the<event::Skipped>(line).reason = SkipReason::no_room; }},
      {"a_missed_opportunity", skip, "progress", [](Line& line) { line.out.pop_back(); }},
      {"a_missed_request", staggered, "progress", [](Line& line) { line.out.clear(); }},
  };
}

class Altered : public ::testing::TestWithParam<Tampering> {};

TEST_P(Altered, LineBreaksOneGuarantee) {
  std::vector<Line> lines = true_trace();
  GetParam().alter(lines[GetParam().at]);
  Monitors monitors(baseline(), DifficultyId{});
  for (std::size_t index = 0; index < GetParam().at; ++index) ASSERT_TRUE(monitors.watch(lines[index]).empty());
  std::vector<std::string> broken;
  for (const Breach& breach : monitors.watch(lines[GetParam().at]))
    broken.emplace_back(promise_of(breach.guarantee).id);
  EXPECT_THAT(broken, ::testing::ElementsAre(GetParam().breaks));
}

INSTANTIATE_TEST_SUITE_P(Monitors, Altered, ::testing::ValuesIn(tamperings()),
                         [](const auto& test) { return test.param.name; });

TEST(Monitors, OneWrongBalanceIsReportedOnce) {
  std::vector<Line> lines = true_trace();
  for (std::size_t index = kill; index < boss; ++index) lines[index].totals.bank += Credits{1};
  Monitors monitors(baseline(), DifficultyId{});
  std::size_t breaches = 0;
  for (const Line& line : lines) breaches += monitors.watch(line).size();
  EXPECT_EQ(breaches, 1U);
}

// The other pack's kinds, profiles and choices are out of range here, and its events come in no sensible order.
TEST(Monitors, SurviveEventsFromAnotherRun) {
  const Pack other = testing::pack_at("content/packs/ror2.json");
  Random random{1};
  for (Int index = 0; index < 40; ++index) {
    const Pack& source = index % 2 == 0 ? other : baseline();
    const std::vector<Line> foreign_lines = engine::play(source, script_of(play_host(source, {2, index}).recording()));
    Monitors monitors(baseline(), DifficultyId{});
    std::size_t breaches = 0;
    for (int round = 0; round < 10; ++round) {
      for (Line line : true_trace()) {
        const Events& extra = random.among(foreign_lines).out;
        line.out.insert(random.one_in(2) ? line.out.begin() : line.out.end(), extra.begin(), extra.end());
        breaches += monitors.watch(line).size() + monitors.watch(random.among(foreign_lines)).size();
      }
    }
    EXPECT_GT(breaches, 0U);
  }
}

} // namespace
} // namespace muster::properties::altered_lines
