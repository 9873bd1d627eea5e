// The shipped horde pack plays as its header says. Everything here is read from the events of simulated matches.
#include "engine/trace/clears.hpp"
#include "played.hpp"
#include "tests/support/packs.hpp"

#include <gmock/gmock.h>

#include <map>
#include <ranges>

namespace muster::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::Ge;
using ::testing::Le;

/// Both stages and the boss, for a party of that size.
class Horde : public ::testing::TestWithParam<Int> {
protected:
  [[nodiscard]] std::vector<Timed<event::Purchased>> purchases_of(std::string_view profile) const {
    std::vector purchases = events_in<event::Purchased>(lines);
    std::erase_if(purchases, [&](const event::Purchased& each) { return pack.profiles[each.profile].name != profile; });
    return purchases;
  }

  /// The time of the first line after `t` that passes the test, or the end of the match.
  [[nodiscard]] Int first_after(Int t, auto test) const {
    const auto found =
        std::ranges::find_if(lines, [&](const engine::Line& line) { return line.totals.t.value > t && test(line); });
    return (found != lines.end() ? *found : lines.back()).totals.t.value;
  }

  [[nodiscard]] Int quiet_after(Int t) const { return first_after(t, engine::has_event<event::Born>) - t; }

  void expect_timed_mobs_and_rests() const {
    const std::vector mobs = purchases_of("mobs");
    ASSERT_GE(mobs.size(), 4U);
    for (std::size_t index = 0; index < 4; ++index) {
      const Int t = mobs[index].t;
      EXPECT_THAT(t % 240'000 % 100'000, AllOf(Ge(57'000), Le(62'000)));
      EXPECT_GE(std::ssize(mobs[index].members), GetParam() == 1 ? 5 : 7);
      const Int cleared = first_after(t, engine::is_clear);
      EXPECT_LT(cleared - t, 43'000) << "the mob of " << t << " outlasts its peak";
      EXPECT_GE(quiet_after(cleared), 20'000) << "after the mob of " << t;
    }
  }

  void expect_a_steady_trickle() const {
    EXPECT_GT(purchases_of("trickle").size(), 25U);
    std::optional<ProfileId> lead;
    for (const engine::Line& line : lines) {
      for (const event::ProfileStarted& started : events_in<event::ProfileStarted>({line})) lead = started.profile;
      if (lead != pack.profiles.find("trickle") || !engine::is_clear(line)) continue;
      EXPECT_LE(quiet_after(line.totals.t.value), 8000) << "after a stray kill at " << line.totals.t.value;
    }
  }

  void expect_rationed_specials() const {
    const std::map<std::string, Int> cooldowns{{"leaper", 45'000}, {"bloater", 60'000}, {"snarer", 60'000}};
    std::map<std::string, std::vector<Int>> bought;
    for (const auto& purchase : purchases_of("specials"))
      bought[pack.kinds[purchase.members.at(0).kind].name].push_back(purchase.t);
    for (const auto& [name, cooldown] : cooldowns) {
      const std::vector<Int>& times = bought[name];
      EXPECT_GE(times.size(), 2U) << name;
      for (std::size_t index = 1; index < times.size(); ++index)
        EXPECT_GE(times[index] - times[index - 1], cooldown) << name;
    }
  }

  void expect_the_limits() const {
    std::map<EnemyId, KindId> specials;
    const LabelId special = *pack.labels.find("special");
    std::size_t most_specials = 0;
    Int most_alive = 0;
    for (const engine::Line& line : lines) {
      for (const event::Born& born : events_in<event::Born>({line})) {
        if (!has_label(pack.kinds[born.kind], special)) continue;
        EXPECT_EQ(std::ranges::count(specials | std::views::values, born.kind), 0);
        specials[born.id] = born.kind;
      }
      for (const event::Died& died : events_in<event::Died>({line})) specials.erase(died.id);
      for (const event::Removed& removed : events_in<event::Removed>({line})) specials.erase(removed.id);
      most_specials = std::max(most_specials, specials.size());
      most_alive = std::max(most_alive, line.totals.alive);
    }
    EXPECT_THAT(most_specials, AllOf(Ge(1U), Le(2U)));
    EXPECT_THAT(most_alive, AllOf(Ge(9), Le(17)));
  }

  void expect_an_ambush() const {
    std::size_t members = 0;
    for (const auto& purchase : purchases_of("ambush")) {
      EXPECT_THAT(purchase.t, AllOf(Ge(110'000), Le(140'000)));
      members += purchase.members.size();
    }
    EXPECT_EQ(members, 6U);
  }

  void expect_a_boss_with_phases_and_summons() const {
    std::vector<std::string> fight;
    const Int entered = inputs_in<input::BossEntered>(lines).at(0).t;
    for (const auto& started : events_in<event::ProfileStarted>(lines)) {
      if (started.t > entered && fight.size() < 3)
        fight.push_back(started.profile ? pack.profiles[*started.profile].name : "none");
    }
    EXPECT_THAT(fight, ElementsAre("wounded", "frenzied", "none"));
    EXPECT_GE(std::ranges::count(events_in<event::Born>(lines), BirthSource::summon, &event::Born::source), 4);
  }

  Pack pack = pack_at("content/packs/horde.json");
  /// The party stays together and is good enough to beat each mob in time.
  Lines lines = played(pack, {.players = GetParam(), .behaviour = {.skill = Factor{1500}, .split = Factor{0}}});
};

// One test, since each would play the match again.
TEST_P(Horde, PlaysAsItsHeaderSays) {
  expect_a_steady_trickle();
  expect_timed_mobs_and_rests();
  expect_rationed_specials();
  expect_the_limits();
  expect_an_ambush();
  expect_a_boss_with_phases_and_summons();
}

INSTANTIATE_TEST_SUITE_P(Players, Horde, ::testing::Values(1, 2, 4));

} // namespace
} // namespace muster::testing
