// The default of `max_births`.
#include "content/resolve/largest_group.hpp"
#include "sample.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <random>

namespace muster::content {
namespace {

constexpr Int ample = 1'000'000;

Int largest(const std::string& profile, const std::string& more = "") {
  const Pack pack = document_of(patched("{" + more + R"("profiles": {"explore": )" + profile + "}}")).pack;
  return resolve::largest_group(pack, pack.profiles.rows[0], ample);
}

TEST(LargestGroup, SinglesAndTemplates) {
  EXPECT_EQ(largest(R"({"group_size": [1, 4]})"), 4);
  EXPECT_EQ(largest(R"({"group_size": [1, 9], "ceiling": 35})"), 3);
  EXPECT_EQ(largest(R"({"group_size": [1, 9], "limit": 2})"), 2);
  EXPECT_EQ(largest(R"({"group_size": [1, 9], "limit": 50})", R"("population": {"boss_slots": 4},)"), 6);
  EXPECT_EQ(largest(R"({"group_size": [5, 9]})", R"("population": {"max_alive": {"melee": 4}},)"), 0);
  const std::string squad = R"("templates": {"t": {"members": {"grunt": 3, "marksman": 2}}},)";
  const std::string buys_it = R"({"templates": ["t"], "modes": {"single": 1, "template": 1}})";
  EXPECT_EQ(largest(buys_it, squad), 5);
  EXPECT_EQ(largest(buys_it, squad + R"("population": {"max_alive": {"normal": 4}},)"), 1);
  EXPECT_EQ(largest(R"({"templates": ["t"]})", squad), 1);
}

Pack random_pack(std::mt19937& random) {
  std::string enemies;
  for (const char name : {'a', 'b', 'c', 'd'}) {
    enemies += fmt::format(R"("{}": {{"cost": {}, "tier": "{}", "splits_into": {{"z": {}}}}},)", name, random() % 5,
                           random() % 2 == 0 ? "elite" : "boss", 1 + random() % 2);
  }
  const auto label = [&] { return std::array{"a", "b", "c", "d", "elite", "boss"}[random() % 6]; };
  return document_of(fmt::format(R"({{"format": 1, "name": "n", "enemies": {{{} "z": {{}}}},
    "population": {{"hard_cap": 8, "max_alive": {{"elite": {}, "a": {}}}}},
    "compatibility": {{"exclude": [["{}", "{}"], ["{}", "{}"]]}},
    "profiles": {{"p": {{"income_per_s": 1, "ceiling": {}, "cadence_s": 1, "group_size": [2, 5],
                         "modes": {{"procedural": 1}}, "pool": ["a", "b", "c", "d"]}}}},
    "stages": [{{"name": "s", "profile": "p"}}]}})",
                                 enemies, random() % 4, random() % 3, label(), label(), label(), label(),
                                 random() % 15))
      .pack;
}

bool is_legal(const Pack& pack, const std::vector<const Kind*>& group) {
  Credits cost;
  Int slots = 0;
  for (const Kind* const& member : group) {
    cost += member->cost;
    slots += member->slots;
    for (const Kind* const& other : group) {
      const auto parts = [&](Exclusion rule) {
        return has_label(*member, rule.first) && has_label(*other, rule.second);
      };
      if (&member != &other && std::ranges::any_of(pack.exclude, parts)) return false;
    }
  }
  const auto holds = [&](MaxAlive rule) {
    return std::ranges::count_if(group, [&](const Kind* member) { return has_label(*member, rule.label); }) <=
           rule.most;
  };
  return cost <= pack.profiles.rows[0].ceiling && slots <= 8 && std::ranges::all_of(pack.population.max_alive, holds);
}

Int by_brute_force(const Pack& pack, std::vector<const Kind*> group, std::size_t first_kind) {
  if (group.size() > 5 || !is_legal(pack, group)) return 0;
  Int best = group.size() >= 2 ? std::ssize(group) : 0;
  group.emplace_back();
  for (std::size_t kind = first_kind; kind < 4; ++kind) {
    group.back() = &pack.kinds.rows[kind];
    best = std::max(best, by_brute_force(pack, group, kind));
  }
  return best;
}

TEST(LargestGroup, ProceduralSearchIsExactOrElseTooHigh) {
  std::mt19937 random(7);
  for (int round = 0; round < 500; ++round) {
    const Pack pack = random_pack(random);
    const Int truth = by_brute_force(pack, {}, 0);
    ASSERT_EQ(resolve::largest_group(pack, pack.profiles.rows[0], ample), truth) << round;
    ASSERT_GE(resolve::largest_group(pack, pack.profiles.rows[0], 3), truth) << round;
  }
}

} // namespace
} // namespace muster::content
