// The odds, and then all that is said about purchases held against what the rules really draw.
#include "properties/packs.hpp"
#include "rules/offer.hpp"
#include "solver/lints/lints.hpp"
#include "solver/questions/defaults.hpp"
#include "solver/questions/odds.hpp"
#include "solver/questions/questions.hpp"
#include "solver/witness/scripted_host.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <random>
#include <set>

namespace muster::solver {
namespace {

using Chances = std::map<std::string, double>;

std::string key_of(Mode mode, const std::string& name) { return fmt::format("{}:{}", "stp"[index_of(mode)], name); }

Chances chances_of(const Odds& odds) {
  Chances chances;
  for (const Chance& choice : odds.choices) chances[key_of(choice.mode, choice.name)] = choice.chance;
  return chances;
}

/// By their members' names in order, and "" for a stranded draw.
Chances groups_of(const Pack& pack, const Odds& odds) {
  Chances chances{{"", odds.stranded}};
  for (const GroupChance& group : odds.groups) {
    std::string key;
    for (const KindCount& member : group.members) {
      for (Int copy = 0; copy < member.count; ++copy) key += pack.kinds[member.kind].name + " ";
    }
    chances[key] = group.chance;
  }
  return chances;
}

void expect_chances(const Chances& actual, const Chances& expected) {
  EXPECT_EQ(actual.size(), expected.size());
  for (const auto& [key, chance] : expected)
    EXPECT_NEAR(actual.contains(key) ? actual.at(key) : -1, chance, 1e-6) << key;
}

TEST(Odds, Baseline) {
  expect_chances(chances_of(odds_of(testing::pack_at("content/packs/baseline.json"), {}, {}, 0)),
                 {{"s:grunt", 0.218182},
                  {"s:gunner", 0.145455},
                  {"s:tether", 0.036364},
                  {"t:fireteam", 0.2},
                  {"p:grunt", 0.218182},
                  {"p:gunner", 0.145455},
                  {"p:tether", 0.036364}});
}

TEST(Odds, ACategorySharesItsWeightAmongItsOffers) {
  const Pack pack = testing::pack_at("tests/cases/menu.json");
  expect_chances(chances_of(odds_of(pack, {}, {}, 0)), {{"s:grunt", 0.5625}, {"s:gunner", 0.1875}, {"s:tether", 0.25}});
  expect_chances(chances_of(odds_of(pack, {}, Millis{60'000}, 0)),
                 {{"s:grunt", 0.5625}, {"s:gunner", 0.1875}, {"s:tether", 0.1875}, {"s:marksman", 0.0625}});
  expect_chances(chances_of(odds_of(pack, {.stage_number = 2}, {}, 0)),
                 {{"s:grunt", 0.45}, {"s:gunner", 0.15}, {"s:tether", 0.2}, {"s:titan", 0.2}});
}

TEST(Odds, RealDecks) {
  const Pack pack = testing::pack_at("content/packs/ror2.json");
  // Each share is one in so many.
  const auto expect = [&](const char* stage, Int number, const std::map<int, std::vector<std::string>>& shares) {
    Chances expected;
    for (const auto& [one_in, names] : shares) {
      for (const std::string& name : names) expected["s:" + name] = 1.0 / one_in;
    }
    expect_chances(chances_of(odds_of(pack, {.stage = pack.stages.find(stage), .stage_number = number}, {}, 0)),
                   expected);
  };
  const std::vector<std::string> champions{"stone_titan", "beetle_queen", "wandering_vagrant"};
  for (const char* stage : {"titanic_plains", "distant_roost"}) {
    expect(stage, 1,
           {{12, champions}, {8, {"stone_golem", "greater_wisp"}}, {6, {"lemurian", "beetle", "lesser_wisp"}}});
  }
  expect(
      "wetland_aspect", 2,
      {{12, champions}, {8, {"stone_golem", "brass_contraption", "lemurian", "lesser_wisp", "jellyfish", "beetle"}}});
  expect("rallypoint_delta", 3,
         {{12, {"clay_dunestrider", "magma_worm", "imp_overlord"}},
          {8, {"stone_golem", "greater_wisp", "bighorn_bison", "lemurian", "lesser_wisp", "imp"}}});
  expect("rallypoint_delta", 6,
         {{18, {"clay_dunestrider", "magma_worm", "imp_overlord", "overloading_worm"}},
          {12, {"stone_golem", "greater_wisp", "bighorn_bison", "void_reaver"}},
          {9, {"lemurian", "lesser_wisp", "imp", "scavenger"}}});
}

TEST(Odds, DefaultsFollowTheProfile) {
  const Pack pack = testing::pack_at("content/packs/ror2.json");
  const content::Scope scope = with_defaults(pack, {.profile = pack.profiles.find("wetland_aspect")});
  EXPECT_EQ(scope.stage, pack.stages.find("wetland_aspect"));
  EXPECT_EQ(scope.stage_number, 3);
  EXPECT_EQ(scope.players, 1);
  EXPECT_EQ(with_defaults(pack, {}).profile, pack.profiles.find("titanic_plains"));
}

TEST(Odds, NothingOnOffer) {
  const Odds odds = odds_of(testing::pack_at("tests/cases/bad/all_zero.json"), {}, {}, 5);
  EXPECT_TRUE(odds.choices.empty() && odds.groups.empty());
  EXPECT_THAT(odds.cause, ::testing::HasSubstr("nothing on offer"));
}

TEST(Odds, GroupsWithPreferencesEarlyEndsAndStranding) {
  const Pack pack = testing::pack_from(R"({"format": 1, "name": "groups", "population": {"hard_cap": 9},
    "enemies": {"a": {"cost": 10}, "b": {"cost": 20}, "c": {"cost": 35}},
    "compatibility": {"prefer": [{"given": "a", "then": "b", "factor": 3}]},
    "profiles": {"p": {"income_per_s": 1, "ceiling": 40, "cadence_s": 5, "modes": {"procedural": 1},
                       "group_size": [2, 3], "pool": ["a", "b", "c"]}},
    "stages": [{"name": "s", "profile": "p"}]})");
  // Two `a` come 1 time in 12, `a` and `b` 5 in 12; half of each go on to a third, and two `b` leave no credits for
  // one.
  expect_chances(groups_of(pack, odds_of(pack, {}, {}, 9)), {{"", 1.0 / 3},
                                                             {"a a ", 1.0 / 24},
                                                             {"a b ", 5.0 / 24},
                                                             {"b b ", 1.0 / 6},
                                                             {"a a a ", 1.0 / 96},
                                                             {"a a b ", 23.0 / 96}});
  expect_chances(groups_of(pack, odds_of(pack, {}, {}, 1)), {{"", 1.0 / 3}, {"a a b ", 23.0 / 96}});
}

TEST(Odds, TooManyGroupsGiveLowerBounds) {
  std::string enemies;
  std::string pool;
  for (int index = 0; index < 150; ++index) {
    enemies += fmt::format(R"("e{}": {{"cost": 1}},)", index);
    pool += fmt::format(R"("e{}",)", index);
  }
  const Pack pack = testing::pack_from(fmt::format(R"({{"format": 1, "name": "wide", "population": {{"hard_cap": 9}},
    "enemies": {{{}}}, "stages": [{{"name": "s", "profile": "p"}}], "profiles": {{"p": {{"income_per_s": 1,
    "ceiling": 40, "cadence_s": 5, "modes": {{"procedural": 1}}, "group_size": [1, 6], "pool": [{}]}}}}}})",
                                                   enemies, pool));
  const Odds odds = odds_of(pack, {}, {}, 1'000'000);
  EXPECT_FALSE(odds.groups_complete);
  double total = odds.unexplored;
  for (const GroupChance& group : odds.groups) total += group.chance;
  EXPECT_NEAR(total, 1, 1e-9);
}

// Against the rules

/// The stage's first opportunity, with a full bank and an empty field.
struct FirstDraw {
  Snapshot before;
  Millis at{Int{1} << 36};

  explicit FirstDraw(const Pack& pack) {
    ScriptedHost host(pack, DifficultyId{0});
    host.set_party_size(1);
    host.play({input::StartStage{pack.stages.rows.front().name, 1}});
    before = host.state();
    before.director.purse.bank = pack.profiles[*before.director.profile].ceiling;
  }
};

struct Tallies {
  Chances choices;
  Chances groups;
  double draws = 0;
  double procedural = 0;
};

void tally(const Pack& pack, const Event& event, Tallies& tallies) {
  const auto* bought = std::get_if<event::Purchased>(&event);
  const auto* skipped = std::get_if<event::Skipped>(&event);
  if (bought == nullptr && (skipped == nullptr || !skipped->choice)) return;
  const Choice choice = bought != nullptr ? bought->choice : *skipped->choice;
  ++tallies.draws;
  ++tallies.choices[key_of(choice.mode, name_of_choice(pack, pack.profiles[pack.stages.rows.front().profile], choice))];
  if (choice.mode != Mode::procedural) return;
  std::multiset<KindId> members;
  for (std::size_t i = 0; bought != nullptr && i < bought->members.size(); ++i) members.insert(bought->members[i].kind);
  std::string key;
  for (const KindId kind : members) key += pack.kinds[kind].name + " ";
  ++tallies.procedural;
  ++tallies.groups[key];
}

void expect_frequencies(Chances counts, double draws, Chances chances) {
  for (const auto& [key, count] : counts) EXPECT_GT(chances[key], 0) << "drew " << key;
  for (const auto& [key, chance] : chances) {
    EXPECT_NEAR(counts[key], chance * draws, 5 * std::sqrt(draws * chance * std::abs(1 - chance)) + 3) << key;
  }
}

TEST(AgainstTheRules, OddsMatchTheDraws) {
  double groups_drawn = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    const std::string text = properties::generated_pack(seed, properties::PackSize::ordinary);
    SCOPED_TRACE(text);
    const Pack pack = testing::pack_from(text);
    FirstDraw first(pack);
    Tallies tallies;
    for (int draw = 0; draw < 2000; ++draw) {
      const Step after = step(pack, first.before, {input::Advance{first.at}});
      first.before.director.streams = after.next.director.streams;
      for (const Event& event : after.events) tally(pack, event, tallies);
    }
    const Odds odds = odds_of(pack, {}, first.at, 1'000'000);
    EXPECT_EQ(odds.choices.empty(), tallies.draws == 0);
    expect_frequencies(tallies.choices, tallies.draws, chances_of(odds));
    if (odds.groups_complete) expect_frequencies(tallies.groups, tallies.procedural, groups_of(pack, odds));
    groups_drawn += tallies.procedural;
  }
  EXPECT_GT(groups_drawn, 10'000);
}

/// Short runs in random circumstances. Each purchase is refunded by a wipe, so that bank and field stay at their best.
std::vector<event::Purchased> random_purchases(const Pack& pack, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](Int bound) { return static_cast<Int>(random() % static_cast<std::uint64_t>(bound)); };
  std::vector<event::Purchased> purchases;
  for (int run = 0; run < 40; ++run) {
    engine::Run director(pack, random(), DifficultyId{below(std::ssize(pack.difficulties))});
    const auto set_party_size = [&](Int life, bool alive) {
      input::Party party;
      for (Int id = 1 + below(pack.max_players); id > 0; --id)
        party.players.push_back({PlayerId{id}, LifeId{life}, alive, {}, AreaId{0}});
      director.play({party});
    };
    const Stage& stage = pack.stages[StageId{below(std::ssize(pack.stages))}];
    const Int number = 1 + below(6);
    set_party_size(0, true);
    director.play({input::StartStage{stage.name, number}});
    if (stage.boss && below(2) == 0)
      director.play({input::BossEntered{number, std::vector<Position>(index_of(stage.boss->count))}});
    while (run % 4 == 0 && !director.snapshot().enemies.empty())
      director.play({input::Killed{director.snapshot().enemies.front().body.id}});
    for (Int life = 1, stride = Int{2000} << below(8); life <= 25; ++life) {
      for (const Event& event : director.play({input::Advance{Millis{1 + below(stride)}}}).out) {
        const auto* bought = std::get_if<event::Purchased>(&event);
        if (bought == nullptr) continue;
        purchases.push_back(*bought);
        set_party_size(life - 1, false);
        set_party_size(life, true);
      }
    }
  }
  return purchases;
}

/// Whether a finding calls the profile's choice dead.
bool is_called_dead(const content::Document& document, const std::vector<content::Finding>& findings,
                    const Profile& profile, Choice choice) {
  const content::FieldPath list{"profiles", profile.name, choice.mode == Mode::premade ? "templates" : "pool"};
  const content::Span entry = document.locations.find({list[0], list[1], list[2], std::to_string(choice.index)});
  return std::ranges::any_of(findings, [&](const content::Finding& finding) {
    const bool names_it = finding.message.find("`" + profile.name + "`") != std::string::npos;
    return finding.severity == content::Severity::error && names_it &&
           (finding.code == "empty-profile" || finding.span == entry ||
            finding.span == document.locations.find_key(list));
  });
}

/// A follower's entry is not in the event, so one live entry of its kind is all that can be asked.
void expect_alive(const content::Document& document, const std::vector<content::Finding>& findings,
                  const event::Purchased& purchase) {
  const Profile& profile = document.pack.profiles[purchase.profile];
  EXPECT_FALSE(is_called_dead(document, findings, profile, purchase.choice));
  for (std::size_t i = 1; purchase.choice.mode == Mode::procedural && i < purchase.members.size(); ++i) {
    bool alive = false;
    for (std::size_t index = 0; index < profile.pool.size() && !alive; ++index) {
      alive = profile.pool[index].kind == purchase.members[i].kind &&
              !is_called_dead(document, findings, profile, {Mode::procedural, index});
    }
    EXPECT_TRUE(alive);
  }
}

std::string pack_text(std::uint64_t seed) {
  return properties::generated_pack(seed, static_cast<properties::PackSize>(seed % 3));
}

TEST(AgainstTheRules, NoDeadEntryIsBought) {
  Int dead = 0;
  std::size_t bought = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const std::string text = pack_text(seed);
    SCOPED_TRACE(text);
    const content::Document document = content::read_pack(text).document.value();
    const std::vector<content::Finding> findings = lint(document.pack, document);
    const Int dead_here = std::ranges::count(findings, content::Severity::error, &content::Finding::severity);
    if (dead_here == 0) continue;
    dead += dead_here;
    const std::vector<event::Purchased> purchases = random_purchases(document.pack, seed);
    bought += purchases.size();
    for (const event::Purchased& purchase : purchases) expect_alive(document, findings, purchase);
  }
  EXPECT_GT(dead, 50);
  EXPECT_GT(bought, 5000U);
}

/// Six kinds in one procedural pool, with tight means and many rules. Offers change only at 100 s.
std::string crowded_pack(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  const std::array whens{"", "", R"("from_s": 100)", R"("until_s": 100)"};
  std::string enemies;
  std::string pool;
  std::string exclusions;
  for (int index = 0; index < 6; ++index) {
    const std::array draws{random() % 30, random() % 3, random() % 4, random() % 6, random() % 3};
    enemies += fmt::format(R"("e{}": {{"cost": {}, "tags": ["t{}"]}},)", index, draws[0],
                           index < 3 ? index_of(index) : draws[1]);
    pool += fmt::format(R"({{"enemy": "e{}", "when": {{{}}}}},)", index, whens.at(draws[2]));
    if (index % 2 == 0) exclusions += fmt::format(R"(["e{}", "t{}"],)", draws[3], draws[4]);
  }
  const std::array draws{1 + random() % 2, 1 + random() % 3, 30 + random() % 70, 2 + random() % 4};
  return fmt::format(R"({{"format": 1, "name": "crowded", "enemies": {{{}}}, "compatibility": {{"exclude": [{}]}},
    "population": {{"hard_cap": 9, "max_alive": {{"t0": {}, "t1": {}}}}}, "stages": [{{"name": "s", "profile": "p"}}],
    "profiles": {{"p": {{"income_per_s": 9, "ceiling": {}, "cadence_s": 5, "modes": {{"procedural": 1}},
    "group_size": {}, "pool": [{}]}}}}}})",
                     enemies, exclusions, draws[0], draws[1], draws[2], draws[3], pool);
}

// The odds follow every draw, so on a small pool they show exactly what the lints' searches must find.
TEST(AgainstTheRules, SearchesMissNothingThatTheOddsShow) {
  std::map<std::string, Int> found;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    const std::string text = crowded_pack(seed);
    SCOPED_TRACE(text);
    const content::Document document = content::read_pack(text).document.value();
    const Profile& profile = document.pack.profiles.rows.front();
    std::set<KindId> drawn;
    double stranded = 0;
    for (const Millis at : {Millis{99'999}, Millis{100'000}}) {
      const Odds odds = odds_of(document.pack, {}, at, 1'000'000);
      stranded += odds.stranded;
      for (const GroupChance& group : odds.groups) {
        for (const KindCount& member : group.members) drawn.insert(member.kind);
      }
    }
    const std::vector<content::Finding> findings = lint(document.pack, document);
    for (std::size_t index = 0; index < profile.pool.size(); ++index) {
      EXPECT_NE(is_called_dead(document, findings, profile, {Mode::procedural, index}),
                drawn.contains(profile.pool[index].kind));
    }
    for (const content::Finding& finding : findings) ++found[finding.code];
    // A dead entry strands every draw that it leads, and is not blamed twice.
    const bool warned = std::ranges::count(findings, "dead-end", &content::Finding::code) > 0;
    EXPECT_TRUE(drawn.size() == profile.pool.size() ? warned == (stranded > 0) : stranded > 0);
  }
  EXPECT_GT(found["dead-entry"], 30);
  EXPECT_GT(found["dead-end"], 30);
}

/// Each profile with each pair of kinds that it bought together, the lower first.
std::set<std::tuple<ProfileId, KindId, KindId>> pairs_in(const std::vector<event::Purchased>& purchases) {
  std::set<std::tuple<ProfileId, KindId, KindId>> pairs;
  for (const event::Purchased& purchase : purchases) {
    std::map<KindId, Int> counts;
    for (const event::Member& member : purchase.members) ++counts[member.kind];
    for (auto a = counts.begin(); a != counts.end(); ++a) {
      for (auto b = a->second > 1 ? a : std::next(a); b != counts.end(); ++b)
        pairs.emplace(purchase.profile, a->first, b->first);
    }
  }
  return pairs;
}

TEST(AgainstTheRules, NoImpossiblePairIsBought) {
  std::array<Int, 3> answers{}; // no, undecided, yes
  for (std::uint64_t seed = 0; seed < 90; ++seed) {
    const std::string text = pack_text(seed);
    SCOPED_TRACE(text);
    const Pack pack = testing::pack_from(text);
    const auto seen = pairs_in(random_purchases(pack, seed));
    const auto label = [&](KindId kind) { return pack.labels.find(pack.kinds[kind].name).value(); };
    for (const ProfileId profile : pack.profiles.ids()) {
      for (const KindId a : pack.kinds.ids()) {
        for (const KindId b : pack.kinds.ids()) {
          if (b < a) continue;
          const Bracket answer = ask(pack, content::TogetherQuestion{label(a), label(b)}, {.profile = profile});
          ++answers.at(index_of(answer.low + answer.high));
          EXPECT_FALSE(answer.high == 0 && seen.contains({profile, a, b})) << answer.advice.cause;
        }
      }
    }
  }
  EXPECT_GT(answers[0], 200);
  EXPECT_GT(answers[2], 200);
  EXPECT_LE(answers[1] * 50, answers[2]);
}

} // namespace
} // namespace muster::solver
