// Every play of the real rules, on packs so quick that a run is a dozen milliseconds long. Random play can miss a
// trick of timing; this cannot.
#include "scale.hpp"
#include "solver/questions/questions.hpp"
#include "solver/verdicts.hpp"
#include "tests/support/packs.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

namespace muster::solver {
namespace {

constexpr Millis short_run{11};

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

struct Moment {
  Snapshot state;
  std::uint32_t births = 0; ///< a bit for each recent millisecond with a purchased birth; the lowest is now
  Millis entered_at{};
};

/// All that can matter to what follows. Ids and random streams cannot, since every draw is rolled.
std::vector<Int> state_key(const Moment& moment) {
  const Snapshot& state = moment.state;
  const Ledger<Int> ledger = ledger_of(state);
  std::vector<Int> key{ledger.now.value,
                       ledger.purse.bank.value,
                       greatest(ledger.purse.next_opportunity, ledger.now).value,
                       greatest(ledger.population.next_birth, ledger.now).value,
                       ledger.population.boss.count,
                       state.stage->boss_entered ? 1 : 0,
                       state.request ? 1 : 0,
                       moment.births,
                       moment.entered_at.value,
                       0,
                       0,
                       0};
  for (const Enemy& enemy : state.enemies) ++key[key.size() - 1 - index_of(enemy.body.kind)];
  for (const Pending& member : state.queue) key.push_back(member.expires_after.value * 3 + number_of(member.body.kind));
  return key;
}

std::vector<Rolls> every_purchase(const Profile& profile) {
  const bool single = profile.modes[index_of(Mode::single)] > Weight{0};
  std::vector<Rolls> all{Rolls{}}; // for when nothing is on offer
  if (profile.modes[index_of(Mode::premade)] > Weight{0}) {
    if (!single) return all;
    all.push_back({.mode = Mode::premade});
  }
  for (Int size = profile.group_size.min; size <= profile.group_size.max; ++size) {
    for (Int picks = 0; picks < (single ? 2 : 1 << size); ++picks) {
      all.push_back({.mode = single ? Mode::single : Mode::procedural,
                     .choice = picks % 2,
                     .size = size,
                     .members = std::vector<Int>{}});
      for (Int member = 1; !single && member < size; ++member) all.back().members->push_back((picks >> member) % 2);
    }
  }
  return all;
}

class Exhauster {
public:
  /// With a window, purchased enemies are retired at birth, which is never worse for a burst.
  Exhauster(const Pack& pack, std::optional<Millis> window, bool with_boss, Millis horizon = short_run)
      : pack_(pack), window_(window), with_boss_(with_boss), horizon_(horizon) {}

  void visit_all(const std::function<void(const Moment&)>& visit) {
    const Snapshot seated = step(pack_, first_snapshot(pack_, 0, {}), {party(true)}).next;
    with_each_cadence({seated}, {input::StartStage{"s", 1}}, pack_.stages.rows[0].profile);
    while (!open_.empty()) {
      const Moment moment = std::move(open_.back());
      open_.pop_back();
      visit(moment);
      answer_and_kill(moment);
      if (moment.state.director.profile) pass_time(moment);
    }
  }

private:
  static input::Party party(bool alive) { return {{Player{PlayerId{1}, {}, alive, {}, AreaId{0}}}}; }

  void play(const Moment& from, const Input& input) {
    Step result = step(pack_, from.state, input);
    Moment next{std::move(result.next), from.births, from.entered_at};
    const Millis now = next.state.now;
    if (window_) next.births = (next.births << (now - from.state.now).value) % (2U << window_->value);
    for (const Event& event : result.events) {
      const auto* born = std::get_if<event::Born>(&event);
      if (born == nullptr || !window_) continue;
      if (born->source == BirthSource::boss) next.entered_at = now;
      if (born->source != BirthSource::purchase) continue;
      next.births |= 1U;
      next.state = step(pack_, std::move(next.state), {input::Retired{born->id}}).next;
    }
    if (seen_.insert(state_key(next)).second) open_.push_back(std::move(next));
  }

  void with_each_cadence(const Moment& from, Input input, ProfileId profile) {
    const Range<Millis> range = pack_.profiles[profile].cadence;
    if (!input.rolls) input.rolls.emplace();
    for (input.rolls->cadence = range.min; *input.rolls->cadence <= range.max; *input.rolls->cadence += Millis{1})
      play(from, input);
  }

  void answer_and_kill(const Moment& from) {
    const Snapshot& state = from.state;
    if (state.request) {
      play(from, {input::Placed{state.request->id, {pack_.arrival.ring.min.value, 0, 0}}});
      play(from, {input::PlacementFailed{state.request->id}});
    }
    for (const Enemy& enemy : state.enemies) {
      play(from, {input::Killed{enemy.body.id}});
      play(from, {input::Retired{enemy.body.id}});
    }
    if (with_boss_ && !state.stage->boss_entered)
      with_each_cadence(from, {input::BossEntered{1, {Position{}}}}, pack_.stages.rows[0].boss->profile);
  }

  void pass_time(const Moment& from) {
    const Ledger<Int> ledger = ledger_of(from.state);
    const ProfileId profile = *from.state.director.profile;
    Moment wiped = from;
    wiped.state = step(pack_, from.state, {party(false)}).next;
    with_each_cadence(wiped, {party(true)}, profile);

    if (ledger.now < horizon_ && ledger.now + Millis{1} < ledger.purse.next_opportunity)
      return play(from, {input::Advance{Millis{1}}});
    for (Millis ms{1}; ledger.now + ms <= horizon_; ms += Millis{1}) {
      for (const Rolls& rolls : every_purchase(pack_.profiles[profile]))
        with_each_cadence(from, {input::Advance{ms}, rolls}, profile);
    }
  }

  const Pack& pack_;
  std::optional<Millis> window_;
  bool with_boss_;
  Millis horizon_;
  std::set<std::vector<Int>> seen_;
  std::vector<Moment> open_;
};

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
