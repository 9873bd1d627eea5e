// Compares the pace of the shipped Risk of Rain 2 pack with a model of that game's rules, which shares no code with
// `step`. One player kills every enemy at its birth, for five minutes.
#include "engine/trace/run.hpp"
#include "rules/random.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>

namespace muster::testing {
namespace {

constexpr Int minutes_played = 5;
constexpr Int runs_of_step = 500;
constexpr Int runs_of_model = 1500;

struct Outset {
  std::string stage;
  Int number = 1;
  Int minute = 0; ///< of run time
};

/// Totals over all runs.
struct Tally {
  Int runs = 0;
  double births = 0;
  double credits = 0;
  double on_elites = 0;

  void add(double cost, bool is_elite) {
    ++births;
    credits += cost;
    if (is_elite) on_elites += cost;
  }
};

struct Rates {
  double births = 0; ///< a minute
  double credits = 0;
  double elite_percent = 0;
};

Rates rates_of(const Tally& tally) {
  const auto minutes = static_cast<double>(tally.runs * minutes_played);
  return {tally.births / minutes, tally.credits / minutes, 100 * tally.on_elites / tally.credits};
}

double cost_of(const Kind& kind) {
  return static_cast<double>(kind.cost.value) / static_cast<double>(one_credit.value);
}

/// The next time at which a director has an opportunity, or a pending member may be born.
Millis next_due(const Snapshot& state) {
  Millis due = state.director.purse.next_opportunity;
  for (const DirectorState& other : state.others) due = least(due, other.purse.next_opportunity);
  return state.queue.empty() ? due : least(due, state.population.next_birth);
}

Rates rates_of_step(const Pack& pack, const Outset& outset) {
  Tally tally;
  for (; tally.runs < runs_of_step; ++tally.runs) {
    engine::Run run(pack, index_of(tally.runs), DifficultyId{});
    const Snapshot& state = run.snapshot();
    run.play({input::Party{{{.id = PlayerId{1}, .area = AreaId{1}}}}});
    run.play({input::Advance{Millis{60'000} * outset.minute}});
    run.play({input::StartStage{outset.stage, outset.number}});
    const Millis end = state.now + Millis{60'000} * minutes_played;
    while (next_due(state) < end) {
      run.play({input::Advance{greatest(next_due(state) - state.now, Millis{1})}});
      if (!state.request) continue;
      run.play({input::Placed{state.request->id, {30'000, 0, 0}}});
      const Body born = state.enemies.at(0).body;
      tally.add(cost_of(pack.kinds[born.kind]), pack.kinds[born.kind].tier != "normal");
      run.play({input::Killed{born.id}});
    }
  }
  return rates_of(tally);
}

/// One of the game's combat directors. It takes only the deck from the pack: names, costs, weights and stage gates.
class ModelDirector {
public:
  ModelDirector(const Pack& pack, const Outset& outset) : outset_(outset) {
    const Profile& profile = pack.profiles[pack.stages[*pack.stages.find(outset.stage)].profile];
    const auto is_open = [&](const PoolEntry& entry) { return entry.when.stage_number.min <= outset.number; };
    for (const PoolEntry& entry : profile.pool) {
      if (!is_open(entry)) continue;
      Int of_category = 0;
      for (const PoolEntry& other : profile.pool)
        of_category += is_open(other) && other.category == entry.category ? other.weight.value : 0;
      const Kind& kind = pack.kinds[entry.kind];
      deck_.push_back({cost_of(kind), kind.name.ends_with("_worm")});
      weights_.push_back(1000 * profile.categories[*entry.category].weight.value * entry.weight.value / of_category);
      dearest_ = std::max(dearest_, cost_of(kind));
    }
  }

  void play(Range<Int> wait_after_failure_ms, Tally& tally) {
    bank_ = 0;
    born_ = 0;
    for (Int now = 0, wait = draw_in(random_, wait_after_failure_ms); now + wait < minutes_played * 60'000;) {
      earn(now, now + wait);
      now += wait;
      born_ = attempt(tally) ? born_ + 1 : 0;
      wait = draw_in(random_, born_ > 0 ? Range<Int>{100, 1000} : wait_after_failure_ms);
    }
  }

private:
  struct Card {
    double cost = 0;
    bool is_worm = false;
  };

  void earn(Int from_ms, Int to_ms) {
    for (Int minute = from_ms / 60'000; minute * 60'000 < to_ms; ++minute) {
      const Int ms = std::min(to_ms, (minute + 1) * 60'000) - std::max(from_ms, minute * 60'000);
      const double coefficient =
          (1 + 0.0506 * 2 * static_cast<double>(outset_.minute + minute)) * std::pow(1.15, outset_.number - 1);
      bank_ += 0.75 * (1 + 0.4 * coefficient) * static_cast<double>(ms) / 1000;
    }
  }

  bool attempt(Tally& tally) {
    if (born_ == 0) {
      card_ = deck_[draw_weighted(random_, weights_)];
      markup_ = outset_.number > 5 && 36 * card_.cost <= bank_ ? 36 : 6;
    }
    if (card_.is_worm || markup_ * card_.cost > bank_) markup_ = 1;
    const double price = markup_ * card_.cost;
    const bool is_too_cheap = 6 * price < bank_ && price < dearest_;
    if (born_ == 6 || price > bank_ || is_too_cheap) return false;
    bank_ -= price;
    tally.add(price, markup_ > 1);
    return true;
  }

  Outset outset_;
  std::vector<Card> deck_;
  std::vector<Int> weights_;
  double dearest_ = 0;
  Pcg32 random_ = seed_pcg32(1, 1);
  double bank_ = 0;
  Card card_;
  double markup_ = 1; ///< 6 or 36 for an elite
  Int born_ = 0;      ///< of the present card
};

Rates rates_of_model(const Pack& pack, const Outset& outset) {
  ModelDirector director(pack, outset);
  Tally tally;
  for (; tally.runs < runs_of_model; ++tally.runs) {
    director.play({4500, 9000}, tally);     // the fast director
    director.play({22'500, 30'000}, tally); // the slow one
  }
  return rates_of(tally);
}

void expect_alike(const Outset& outset, const Rates& found, const Rates& wanted) {
  fmt::print("{} {:2} from minute {:3}: births {:.1f} of {:.1f}, credits {:.0f} of {:.0f}, elites {:.1f}% of {:.1f}%\n",
             outset.stage, outset.number, outset.minute, found.births, wanted.births, found.credits, wanted.credits,
             found.elite_percent, wanted.elite_percent);
  EXPECT_NEAR(found.births / wanted.births, 1, 0.1);
  EXPECT_NEAR(found.credits / wanted.credits, 1, 0.1);
  EXPECT_NEAR(found.elite_percent, wanted.elite_percent, 6);
}

// These figures come from another implementation of the game's rules, so they test the model above too.
TEST(RiskOfRain, HasTheReferencePace) {
  const Pack pack = pack_at("content/packs/ror2.json");
  for (const auto& [outset, wanted] : {std::pair<Outset, Rates>{{"titanic_plains", 1, 0}, {10.1, 122, 19}},
                                       {{"titanic_plains", 6, 30}, {16.8, 365, 47}}}) {
    expect_alike(outset, rates_of_step(pack, outset), wanted);
    expect_alike(outset, rates_of_model(pack, outset), wanted);
  }
}

class RiskOfRainStage : public ::testing::TestWithParam<std::string> {};

TEST_P(RiskOfRainStage, HasTheModelsPaceAtAnyStageNumber) {
  const Pack pack = pack_at("content/packs/ror2.json");
  for (const Int number : {1, 3, 6, 12, 18, 25}) {
    const Outset outset{GetParam(), number, 6 * (number - 1)};
    expect_alike(outset, rates_of_step(pack, outset), rates_of_model(pack, outset));
  }
}

INSTANTIATE_TEST_SUITE_P(Decks, RiskOfRainStage,
                         ::testing::Values("titanic_plains", "distant_roost", "wetland_aspect", "rallypoint_delta"));

} // namespace
} // namespace muster::testing
