// Reading several directors, boss phases, summons, rations and the fields of spending.
#include "content/compile.hpp"
#include "content/compiled/load.hpp"
#include "rules/additions.hpp"
#include "sample.hpp"
#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace muster::content {
namespace {

using ::testing::ElementsAre;

void expect_sole_error(const std::string& patch, const std::string& start) {
  const std::string errors = errors_of(patched(patch));
  EXPECT_TRUE(errors.starts_with(start) && errors.find('\n') == std::string::npos) << patch.substr(0, 200) << '\n'
                                                                                   << errors;
}

std::string with_explore(const std::string& fields, const std::string& more_profiles = "") {
  return R"({"profiles": {"explore": {)" + fields + "}" + more_profiles + "}}";
}

std::string with_stage(const std::string& fields) {
  return R"({"stages": [{"name": "field", "profile": "explore", )" + fields + "}]}";
}

std::string with_boss(const std::string& fields) {
  return with_stage(R"("boss": {"enemy": "grunt", "profile": "explore", )" + fields + "}");
}

/// `pattern` for each number below `count`: {0} is the number, and {1} the next.
std::string numbered(int count, std::string_view pattern) {
  std::string text;
  for (int number = 0; number < count; ++number) text += fmt::format(fmt::runtime(pattern), number, number + 1);
  return text;
}

Pack patched_pack(const std::string& patch) { return document_of(patched(patch)).pack; }

const Profile& profile_named(const Pack& pack, std::string_view name) {
  return pack.profiles[pack.profiles.find(name).value()];
}

std::vector<std::string> sides_of(const Pack& pack, std::string_view name) {
  std::vector<std::string> sides;
  for (const ProfileId id : profile_named(pack, name).alongside) sides.push_back(pack.profiles[id].name);
  return sides;
}

std::string every_field() {
  return muster::testing::file_text(muster::testing::source_path("tests/snapshots/directors.json"));
}

TEST(Directors, ErrorsOfAProfile) {
  const std::string side = R"(, "side": {"extends": "explore"})";
  expect_sole_error(with_explore(R"("alongside": ["explore"])", side), "cycle: profile `explore` lists itself");
  expect_sole_error(with_explore(R"("alongside": ["side", "side"])", side),
                    "duplicate-key: `alongside` lists `side` twice");
  expect_sole_error(with_explore(R"("alongside": ["sid"])", side), "unknown-name: there is no profile `sid`");
  expect_sole_error(with_explore(R"("alongside": "side")", side), "wrong-type: `alongside`");
  expect_sole_error(with_explore(R"("rest_s": -1)"), "out-of-range: `rest_s`");
  expect_sole_error(with_explore(R"("by_players": [{"ceiling": 1}])"), "unknown-field");
  expect_sole_error(with_explore(R"("by_players": [{"cadence_s": 0}])"), "out-of-range: `cadence_s`");
  expect_sole_error(with_explore(R"("by_difficulty": {"hard": {}})"), "unknown-name: there is no difficulty `hard`");
  expect_sole_error(with_explore(R"("promote": ["elit"])"), "unknown-name: there is no label `elit`");
  expect_sole_error(with_explore(R"("too_cheap": 0)"), "out-of-range: `too_cheap`");
  expect_sole_error(with_explore(R"("repeat": 0)"), "out-of-range: `repeat`");
  expect_sole_error(with_explore(R"("after_purchase_s": 0)"), "out-of-range: `after_purchase_s`");
  expect_sole_error(with_explore(R"("scale": {"coefficient": {}})"), "missing-field");
  expect_sole_error(with_explore(R"("scale": {"coefficient": {"gain": [1], "per_stage": 0.9}})"),
                    "out-of-range: `per_stage`");
  expect_sole_error(with_explore(R"("scale": {"coefficient": {"gain": [1], "steps": 2001}})"), "out-of-range: `steps`");
  expect_sole_error(with_explore(R"("pool": [{"enemy": "grunt", "max_times": 0}])"), "out-of-range: `max_times`");
  expect_sole_error(with_explore(R"("pool": [{"enemy": "grunt", "when": {"stage_from_s": 2, "stage_until_s": 2}}])"),
                    "out-of-range: `stage_from_s`");
}

TEST(Directors, ErrorsOfAStageOrAnEnemy) {
  expect_sole_error(with_stage(R"("encounters": [{"profile": "x"}])"), "unknown-name: there is no profile `x`");
  expect_sole_error(with_stage(R"("encounters": [{"profile": "explore", "anchor": "x"}])"),
                    "unknown-name: there is no anchor");
  expect_sole_error(with_stage(R"("encounters": [{"profile": "explore", "near_m": 1}])"),
                    "missing-field: an encounter with this `near_m` needs `anchor`");
  expect_sole_error(with_stage(R"("encounters": [{"profile": "explore", "for_s": 0}])"), "out-of-range: `for_s`");
  expect_sole_error(with_boss(R"("slots": 11)"), "out-of-range: `slots` must be at most `hard_cap`");
  expect_sole_error(
      with_boss(R"("phases": [{"name": "a", "profile": "explore"}, {"name": "a", "profile": "explore"}])"),
      "duplicate-key: the boss has two phases named `a`");
  expect_sole_error(R"({"enemies": {"grunt": {"summons": ["x"]}}})", "unknown-name: there is no template `x`");
}

TEST(Directors, OnlyATemplateThatIsJustSummonedNeedsNoCosts) {
  const std::string swarm = R"("templates": {"swarm": {"members": {"mite": 2}}}, "enemies": {"mite": {}, "grunt": )";
  const std::string summoned = swarm + R"({"summons": ["swarm"]}})";
  EXPECT_EQ(errors_of(patched("{" + summoned + "}")), "");
  expect_sole_error("{" + swarm + "{}}}", "missing-field: `mite` can be bought");
  expect_sole_error("{" + summoned + R"(, "profiles": {"explore": {"templates": ["swarm"]}}})",
                    "missing-field: `mite`");
  expect_sole_error("{" + summoned + R"(, "profiles": {"explore": {"templates": ["x"]}}})", "unknown-name");
}

TEST(Directors, WhatIsPastALimitIsRefused) {
  const auto chain = [](int links) {
    return with_explore("", numbered(links, R"(, "p{0}": {{"extends": "explore", "alongside": ["p{1}"]}})") +
                                fmt::format(R"(, "p{}": {{"extends": "explore"}})", links));
  };
  EXPECT_EQ(sides_of(patched_pack(chain(16)), "p0").size(), 16U);
  expect_sole_error(chain(17), "out-of-range: profile `p0` has more than 16 side directors");
  expect_sole_error(with_stage(R"("encounters": [)" + numbered(64, "0,") + "0]"),
                    "out-of-range: `encounters` has 65 entries");
  expect_sole_error(with_boss(R"("phases": [)" + numbered(64, "0,") + "0]"), "out-of-range: `phases` has 65 entries");

  const std::string pool = R"("pool": [)" + numbered(19'999, R"("grunt",)") + R"("grunt"])";
  const std::string rows = "[" + numbered(63, "{{}},") + "{}]";
  expect_sole_error(
      with_explore(pool, R"(, "heir": {"extends": "explore", "levels": )" + rows + R"(, "by_players": )" + rows + "}"),
      "out-of-range: the overrides of the profiles stand for more than 4000000 values");
  expect_sole_error(R"({"enemies": {)" + numbered(201, R"("e{0}": {{"variant_of": "grunt", "cost": 11}},)") +
                        R"("e": {}}, "profiles": {"explore": {"promote": ["elite"], )" + pool + "}}}",
                    "out-of-range: `promote` pairs pool entries with variants more than 4000000 times");
}

TEST(Directors, SideListsAreCompletedAndMayLoop) {
  const Pack pack = patched_pack(with_explore(R"("alongside": ["b", "heir"])", R"(, "heir": {"extends": "explore"},
      "a": {"extends": "explore", "alongside": ["explore"]}, "b": {"extends": "explore", "alongside": ["a"]})"));
  EXPECT_THAT(sides_of(pack, "explore"), ElementsAre("b", "heir", "a"));
  EXPECT_THAT(sides_of(pack, "heir"), ElementsAre("b", "a", "explore"));
}

TEST(Directors, AnInheritedPoolSharesItsRations) {
  const std::string pool = R"("pool": [{"enemy": "grunt", "cooldown_s": 5}, "marksman"])";
  const Pack pack = patched_pack(
      with_explore(pool, R"(, "heir": {"extends": "explore"}, "twin": {"extends": "explore", )" + pool + "}"));
  const auto ration = [&](std::string_view name) { return profile_named(pack, name).pool[0].ration.value(); };
  EXPECT_EQ(ration("heir"), ration("explore"));
  EXPECT_NE(ration("twin"), ration("explore"));
  EXPECT_EQ(pack.rations.size(), 2U);
}

TEST(Directors, DefaultsOfTheReserveAndTheLimit) {
  const auto with_slots = [](const std::string& first, const std::string& second) {
    const std::string boss = R"("profile": "explore", "boss": {"enemy": "grunt", "profile": "explore", )";
    return patched_pack(R"({"stages": [{"name": "a", )" + boss + first + R"(}}, {"name": "b", )" + boss + second +
                        "}}]}");
  };
  const Pack mixed = with_slots(R"("count": 5, "slots": 6)", R"("count": 2)");
  EXPECT_EQ(mixed.population.boss_slots, 2);
  EXPECT_EQ(profile_named(mixed, "explore").limit, 8);
  const Pack own = with_slots(R"("slots": 6)", R"("slots": 3)");
  EXPECT_EQ(own.population.boss_slots, 0);
  EXPECT_EQ(profile_named(own, "explore").limit, 7);
}

TEST(Directors, DefaultOfMaxBirths) {
  const auto max_births = [](const std::string& fields) {
    const Pack pack = patched_pack(R"({"population": {"max_alive": {"normal": 4}},
      "enemies": {"hero": {"variant_of": "grunt", "tier": "elite", "cost": 11}},
      "stages": [{"name": "field", "profile": "explore", "boss": {"enemy": "hero", "profile": "fight"}}],
      "profiles": {"side": {"extends": "explore", "group_size": 2}, "fight": {"extends": "explore", )" +
                                   fields + "}}}");
    return pack.stages.rows.front().boss.value().entry_burst.max_births;
  };
  EXPECT_EQ(max_births(R"("alongside": ["side"])"), 2);
  EXPECT_EQ(max_births(R"("by_players": [{}, {"group_size": 3}])"), 3);
  EXPECT_EQ(max_births(R"("group_size": [1, 6])"), 4);
  EXPECT_EQ(max_births(R"("group_size": [1, 6], "promote": ["elite"])"), 6);
}

TEST(Directors, EveryFieldSurvivesTheCompiledForm) {
  const Pack written = document_of(every_field()).pack;
  const Pack loaded = load_compiled(compile_json(written));
  EXPECT_EQ(compile_json(loaded), compile_json(written));
  EXPECT_EQ(additions_of(loaded).size(), all_additions().size() - 6);
  for (const Pack* pack : {&written, &loaded}) {
    const Profile& explore = profile_named(*pack, "explore");
    const auto figures = [&](Int number, Int difficulty, Int players) {
      const Profile& form = in_force(explore, number, DifficultyId{difficulty}, players);
      return std::array{form.cadence.max.value, form.limit, form.pool[0].group_size.max, form.pool[1].group_size.max};
    };
    EXPECT_THAT(figures(1, 0, 1), ElementsAre(1500, 20, 1, 1));
    EXPECT_THAT(figures(3, 0, 1), ElementsAre(1500, 25, 2, 1));
    EXPECT_THAT(figures(2, 0, 4), ElementsAre(1500, 28, 3, 1));
    EXPECT_THAT(figures(1, 1, 4), ElementsAre(1000, 29, 2, 1));
  }
}

TEST(Directors, AnyValueMayBeWrongWithoutHarm) {
  using Json = nlohmann::json;
  const Json whole = Json::parse(every_field(), nullptr, true, true);
  const Json leaves = whole.flatten();
  std::set<std::string> paths;
  for (const auto& leaf : leaves.items()) {
    for (Json::json_pointer path(leaf.key()); !path.empty(); path = path.parent_pointer())
      paths.insert(path.to_string());
  }
  for (const std::string& path : paths) {
    for (const Json& wrong :
         Json::parse(R"([null, {}, [], [[]], [null], {"x": 1}, 0, -1, 1e8, true, "x", "series"])")) {
      Json changed = whole;
      changed[Json::json_pointer(path)] = wrong;
      const Reading reading = read_pack(changed.dump());
      ASSERT_EQ(reading.document.has_value(), reading.findings.empty()) << path << ' ' << wrong;
      if (!reading.document) continue;
      ASSERT_NO_THROW(load_compiled(compile_json(reading.document->pack))) << path << ' ' << wrong;
    }
  }
}

} // namespace
} // namespace muster::content
