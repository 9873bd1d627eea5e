// Every play of the real rules, on packs so quick that a run is a dozen milliseconds long. Random play can miss a
// trick of timing; this cannot.
#include "exhauster.hpp"
#include "scale.hpp"
#include "solver/questions/questions.hpp"
#include "solver/verdicts.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <functional>

namespace muster::solver {
namespace {

std::string quick_pack(std::uint64_t seed) {
  Pcg32 random = seed_pcg32(seed, 2);
  const auto between = [&](Int min, Int max) { return draw_in(random, {min, max}); };
  const auto among = [&](std::vector<const char*> words) { return words[index_of(between(0, std::ssize(words) - 1))]; };
  // Braces fix the order of the draws.
  const auto profile = [&] {
    const std::array figures{between(0, 2) * 1000, between(4, 8), between(0, 4), between(2, 5)};
    const std::array words{among({"0.001", "0.002", "0.003", "[0.002, 0.003]"}),
                           among({"1", "2", "3", "[1, 2]", "[2, 3]"}),
                           among({"single", "single", "template", "procedural"}),
                           among({"", "", R"("until_s": 0.006)", R"("from_s": 0.005)"})};
    return fmt::format(
        R"({{"income_per_s": {}, "ceiling": {}, "start_credits": {}, "limit": {}, "cadence_s": {}, "group_size": {},
      "modes": {{"{}": 1}}, "patience_s": 0, "templates": ["t"], "pool": ["a", {{"enemy": "b", "when": {{{}}}}}]}})",
        figures[0], figures[1], figures[2], figures[3], words[0], words[1], words[2], words[3]);
  };
  const std::array figures{between(3, 6), between(0, 1), between(1, 2), between(0, 5),
                           between(0, 2), between(1, 2), between(1, 2)};
  const std::array words{among({"reserve", "if_room", "ignore_cap"}), among({"", "", R"("b": 1)", R"("a": 2)"}),
                         among({"", R"("c": 2)"}), among({"", R"(["b", "b"])", R"(["a", "b"])"})};
  const std::array profiles{profile(), profile()};
  return fmt::format(R"({{"format": 1, "name": "quick", "max_players": 1,
    "population": {{"hard_cap": {}, "boss_slots": {}, "descendants": "{}", "max_alive": {{{}}}}},
    "arrival": {{"stagger_s": 0.00{}, "expiry_s": 0.00{}}}, "compatibility": {{"exclude": [{}]}},
    "enemies": {{"a": {{"cost": {}}}, "b": {{"cost": {}, "splits_into": {{{}}}}}, "c": {{}}}}, "templates": {{"t": {{"members": {{"a": {}, "b": 1}}}}}},
    "profiles": {{"p": {}, "q": {}}}, "stages": [{{"name": "s", "profile": "p", "boss": {{"enemy": "a", "profile": "q"}}}}]}})",
                     figures[0], figures[1], words[0], words[1], figures[2], figures[3], words[3], figures[4],
                     figures[5], words[2], figures[6], profiles[0], profiles[1]);
}

/// Each profile buys one kind, in groups of one size and at one cadence.
std::string quick_directed_pack(std::uint64_t seed) {
  Pcg32 random = seed_pcg32(seed, 4);
  const auto between = [&](Int min, Int max) { return draw_in(random, {min, max}); };
  const auto among = [&](std::vector<const char*> words) { return words[index_of(between(0, std::ssize(words) - 1))]; };
  const auto profile = [&](const char* enemy) {
    const std::array figures{between(0, 2) * 500, between(2, 4), between(0, 2),
                             between(1, 4),       between(2, 4), between(1, 2)};
    const char* entry =
        among({"", "", "", R"(, "cooldown_s": 0.005)", R"(, "max_times": 1)", R"(, "when": {"stage_until_s": 0.005})"});
    return fmt::format(
        R"("income_per_s": {}, "ceiling": {}, "start_credits": {}, "limit": {}, "cadence_s": 0.00{}, "group_size": {},
      "patience_s": 0, "pool": [{{"enemy": "{}"{}}}])",
        figures[0], figures[1], figures[2], figures[3], figures[4], figures[5], enemy, entry);
  };
  const std::array figures{between(1, 2), between(3, 4), between(0, 1), between(0, 3)};
  const std::array profiles{profile("a"), profile("b")};
  const char* encounter = among({R"({"profile": "q"})", R"({"profile": "q", "at_s": 0.002, "for_s": 0.005})"});
  const char* fight = among({R"("profile": "p")", R"("profile": "q", "after": "p")",
                             R"("profile": "p", "phases": [{"name": "x", "profile": "q"}])"});
  const bool has_side = between(0, 2) > 0;
  return fmt::format(
      R"({{"format": {}, "name": "quick", "max_players": 1, "population": {{"hard_cap": {}, "boss_slots": {}}},
    "arrival": {{"stagger_s": 0.001, "expiry_s": 0.00{}}}, "enemies": {{"a": {{"cost": 1}}, "b": {{"cost": 1}}, "c": {{"summons": [{}]}}}},
    "templates": {{"t": {{"members": {{"b": 1}}, "max_times": 1}}}}, "profiles": {{"p": {{{}, "alongside": [{}]}}, "q": {{{}}}}},
    "stages": [{{"name": "s", "profile": "p", "encounters": [{}], "boss": {{"enemy": "c", "entry_burst": {{"window_s": 0.003}}, {}}}}}]}})",
      figures[0], figures[1], figures[2], figures[3], seed % 4 == 0 ? R"("t")" : "", profiles[0],
      has_side ? R"("q")" : "", profiles[1], has_side ? "" : encounter, fight);
}

Int alive(const Snapshot& state, KindId kind) {
  return std::ranges::count(state.enemies, kind, [](const Enemy& enemy) { return enemy.body.kind; });
}

/// `truth` is the most within the horizon, so it also meets any witness that ends within it.
void expect_most(const Pack& pack, const Bracket& answer, Int truth, Millis horizon = short_run) {
  EXPECT_LE(truth, answer.high);
  if (answer.witness && engine::play(pack, *answer.witness).back().totals.t <= horizon) {
    EXPECT_GE(truth, answer.low);
  }
}

void on_quick_packs(std::uint64_t count, const std::function<void(std::uint64_t, const Pack&)>& judge) {
  for (std::uint64_t seed = 1; seed <= testing::scaled(count); ++seed) {
    const std::string text = quick_pack(seed);
    SCOPED_TRACE("pack " + std::to_string(seed) + ": " + text);
    judge(seed, testing::pack_from(text));
  }
}

TEST(Exhaustive, NoPlayBeatsThePeakOrAProofOfTheCap) {
  on_quick_packs(12, [](std::uint64_t seed, const Pack& pack) {
    const auto kind = static_cast<KindId>(seed % 3);
    Int most = 0;
    Int most_of_kind = 0;
    Int most_with_pending = 0;
    Exhauster(pack, std::nullopt, true).visit_all([&](const Moment& moment) {
      most = std::max<Int>(most, std::ssize(moment.state.enemies));
      most_of_kind = std::max(most_of_kind, alive(moment.state, kind));
      most_with_pending =
          std::max<Int>(most_with_pending, std::ssize(moment.state.enemies) + std::ssize(moment.state.queue));
    });
    expect_most(pack, ask(pack, content::CapQuestion{}, {}), most);
    expect_most(pack, ask(pack, content::CapQuestion{pack.labels.find(pack.kinds[kind].name)}, {}), most_of_kind);
    if (most_with_pending > pack.population.hard_cap) {
      EXPECT_NE(prove_pack(pack, {}).verdicts.front().outcome, Outcome::proved);
    }
  });
}

TEST(Exhaustive, NoPlayBeatsABurstOrAProofOfTheEntryBudget) {
  on_quick_packs(10, [](std::uint64_t seed, Pack pack) {
    const Millis window{2 + static_cast<Int>(seed % 4)};
    Int most = 0;
    Int most_after_boss = 0;
    Exhauster(pack, window, true).visit_all([&](const Moment& moment) {
      most = std::max<Int>(most, std::popcount(moment.births));
      const Millis fought = moment.state.now - moment.entered_at;
      if (moment.state.population.boss.count == 0 || fought > window) return;
      // No purchase of the fight is born in the millisecond of the entry.
      most_after_boss = std::max<Int>(most_after_boss, std::popcount(moment.births % (1U << fought.value)));
    });
    expect_most(pack, ask(pack, content::BurstQuestion{window}, {}), most);
    expect_most(pack, ask(pack, content::BurstQuestion{window, true}, {}), most_after_boss);
    if (most_after_boss == 0) return;
    pack.stages.rows[0].boss->entry_burst = {window, most_after_boss - 1};
    EXPECT_NE(prove_pack(pack, {}).verdicts[index_of(Guarantee::boss_no_burst)].outcome, Outcome::proved);
  });
}

/// A slower cadence leaves time to stall, and to bear some of a group before the window opens.
TEST(Exhaustive, NoPlayBeatsABurstThatWasPreparedFor) {
  on_quick_packs(16, [](std::uint64_t seed, Pack pack) {
    constexpr Millis horizon{17};
    Profile& profile = pack.profiles.rows[0];
    profile.cadence = {Millis{5}, Millis{5}};
    profile.group_size = profile.pool[0].group_size = profile.pool[1].group_size = {2, 2};
    profile.limit = 3;
    pack.arrival.stagger = Millis{1};
    pack.arrival.expiry += Millis{5};
    pack.stages.rows[0].boss.reset();
    const Millis window{3 + static_cast<Int>(seed % 2)};
    Int most = 0;
    Exhauster(pack, window, false, horizon).visit_all([&](const Moment& moment) {
      most = std::max<Int>(most, std::popcount(moment.births));
    });
    expect_most(pack, ask(pack, content::BurstQuestion{window}, {}), most, horizon);
  });
}

/// A template with one dear member nearly fills the ceiling, so it matters which members are born and which expire.
std::string lopsided_pack(std::uint64_t seed) {
  Pcg32 random = seed_pcg32(seed, 3);
  const auto between = [&](Int min, Int max) { return draw_in(random, {min, max}); };
  const auto [dear, more, single, spare, income, expiry, until] = std::array{
      between(20, 50), between(0, 2), between(5, 12), between(0, 4), between(0, 20), between(3, 4), between(3, 5)};
  const Int cheap = expiry + more; // from all that can be born, to two too many
  return fmt::format(R"({{"format": 2, "name": "lopsided", "max_players": 1, "population": {{"hard_cap": 12}},
    "arrival": {{"stagger_s": 0.001, "expiry_s": 0.00{0}}}, "enemies": {{"a": {{"cost": 1}}, "b": {{"cost": {1}}}, "c": {{"cost": {2}}}}},
    "templates": {{"t": {{"members": {{"b": 1, "a": {3}}}, "when": {{"until_s": 0.00{4}}}}}}},
    "profiles": {{"p": {{"income_per_s": {5}, "ceiling": {6}, "start_credits": {6}, "cadence_s": 0.002, "patience_s": 0,
      "modes": {{"single": 1, "template": 1}}, "templates": ["t"], "pool": ["c"]}}}}, "stages": [{{"name": "s", "profile": "p"}}]}})",
                     expiry, dear, single, cheap, until, income * 1000, dear + cheap + spare);
}

TEST(Exhaustive, NoChoiceOfWhoIsBornBeatsABurst) {
  for (std::uint64_t seed = 1; seed <= testing::scaled(20); ++seed) {
    SCOPED_TRACE(lopsided_pack(seed));
    const Pack pack = testing::pack_from(lopsided_pack(seed));
    const Millis window = pack.arrival.expiry * 2;
    Int most = 0;
    Exhauster(pack, window, false).visit_all([&](const Moment& moment) {
      most = std::max<Int>(most, std::popcount(moment.births));
    });
    expect_most(pack, ask(pack, content::BurstQuestion{window}, {}), most);
  }
}

TEST(Exhaustive, NoPlayOfSeveralDirectorsBeatsABound) {
  constexpr Millis horizon{9};
  for (std::uint64_t seed = 1; seed <= testing::scaled(12); ++seed) {
    SCOPED_TRACE(quick_directed_pack(seed));
    const Pack pack = testing::pack_from(quick_directed_pack(seed));
    const KindId kind = *pack.kinds.find("b");
    const LabelId label = *pack.labels.find("b");
    const Millis window{1 + static_cast<Int>(seed % 5)};
    Int most = 0;
    Int first_two = never;
    Exhauster(pack, std::nullopt, true, horizon).visit_all([&](const Moment& moment) {
      most = std::max(most, alive(moment.state, kind));
      if (alive(moment.state, kind) >= 2 && !moment.state.stage->boss_entered)
        first_two = std::min(first_two, moment.state.now.value);
    });
    expect_most(pack, ask(pack, content::CapQuestion{label}, {}), most, Millis{0});
    EXPECT_GE(first_two, ask(pack, content::EarliestQuestion{label, 2}, {}).low);

    Int births = 0;
    Int after_boss = 0;
    Exhauster(pack, window, true, horizon).visit_all([&](const Moment& moment) {
      births = std::max<Int>(births, std::popcount(moment.births));
      const Millis fought = moment.state.now - moment.entered_at;
      if (moment.state.population.boss.count > 0 && fought <= window)
        after_boss = std::max<Int>(after_boss, std::popcount(moment.births % (1U << fought.value)));
    });
    expect_most(pack, ask(pack, content::BurstQuestion{window}, {}), births, Millis{0});
    expect_most(pack, ask(pack, content::BurstQuestion{window, true}, {}), after_boss, Millis{0});
  }
}

TEST(Exhaustive, NoPlayComesBeforeTheEarliest) {
  on_quick_packs(24, [](std::uint64_t seed, const Pack& pack) {
    const auto kind = static_cast<KindId>(seed % 3);
    std::vector<Int> first(4, never); // by count
    Exhauster(pack, std::nullopt, false).visit_all([&](const Moment& moment) {
      for (Int count = 1; count <= std::min<Int>(alive(moment.state, kind), 3); ++count) {
        first[index_of(count)] = std::min(first[index_of(count)], moment.state.now.value);
      }
    });
    for (Int count = 1; count <= 3; ++count) {
      const Bracket answer = ask(pack, content::EarliestQuestion{*pack.labels.find(pack.kinds[kind].name), count}, {});
      EXPECT_GE(first[index_of(count)], answer.low);
      EXPECT_TRUE(answer.high > short_run.value || first[index_of(count)] <= answer.high);
    }
  });
}

} // namespace
} // namespace muster::solver
