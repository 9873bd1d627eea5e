// What fits, and the walk over groups, against a plain enumeration.
#include "rules/groups.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>

#include <set>

namespace muster {
namespace {

Pack fit_pack() {
  return testing::pack_from(R"({"format": 1, "name": "t",
    "population": {"hard_cap": 8, "boss_slots": 2, "max_alive": {"b": 2}},
    "enemies": {"a": {"cost": 1}, "b": {"cost": 2}, "c": {"cost": 3, "splits_into": {"a": 2}}},
    "compatibility": {"exclude": [["b", "c"]]},
    "profiles": {"p": {"income_per_s": 1, "ceiling": 7, "cadence_s": 1, "limit": 5, "pool": ["a", "b", "c"]}},
    "stages": [{"name": "s", "profile": "p"}]})");
}

TEST(Fit, NamesEveryConditionThatAGroupFails) {
  const Pack pack = fit_pack();
  const Room room = empty_room(pack, pack.profiles.rows.front());
  const auto misfit_of = [&](const char* name, Int count) {
    return misfit(pack, room, demand_of(pack, std::vector<KindCount>{{*pack.kinds.find(name), count}}));
  };
  EXPECT_EQ(misfit_of("a", 5), std::nullopt);
  EXPECT_EQ(misfit_of("a", 6), Misfit{.no_room = true});
  EXPECT_EQ(misfit_of("b", 3), Misfit{.max_alive = 0});
  EXPECT_EQ(misfit_of("b", 6), (Misfit{true, 0, true}));
  EXPECT_EQ(most_that_fit(pack, room, pack.kinds[*pack.kinds.find("c")], 9), 2);
  EXPECT_EQ(most_that_fit(pack, empty_cue_room(pack), pack.kinds[*pack.kinds.find("c")], 9), 3);
}

TEST(Fit, TheWalkMeetsEachLegalGroupOnce) {
  const Pack pack = fit_pack();
  const std::vector<KindId> kinds{*pack.kinds.find("a"), *pack.kinds.find("b"), *pack.kinds.find("c")};
  std::multiset<std::vector<KindId>> legal;
  for (Int code = 1; code < 512; ++code) {
    const auto [a, b, c] = std::array{code % 8, code / 8 % 8, code / 64};
    if (a + b + 2 * c <= 5 && a + 2 * b + 3 * c <= 7 && b <= 2 && (b == 0 || c == 0))
      legal.insert(one_by_one(std::vector<KindCount>{{kinds[0], a}, {kinds[1], b}, {kinds[2], c}}));
  }

  Draft draft(pack, empty_room(pack, pack.profiles.rows.front()));
  std::multiset<std::vector<KindId>> met;
  const auto any_candidate = [](std::size_t from) { return std::optional(from); };
  for_each_group(draft, kinds, any_candidate, [&](std::size_t /*joined*/) {
    met.insert(draft.members());
    return true;
  });
  EXPECT_EQ(met, legal);
  EXPECT_EQ(draft.size(), 0);
}

} // namespace
} // namespace muster
