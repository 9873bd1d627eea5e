// The vectors of promotions, choices that are too cheap, repeats, the wait after a purchase, and the coefficient.
#include "script_writer.hpp"

namespace muster::conformance {
namespace {

Case dearest_that_fits() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30, "max_alive": {"veteran": 4}}, "arrival": {"expiry_s": 1000},
    "enemies": {"grunt": {"cost": 1}, "hero": {"variant_of": "grunt", "tier": "veteran", "cost": 3},
                "myth": {"variant_of": "grunt", "tier": "legend", "cost": 5}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 99, "cadence_s": 0.001, "group_size": [2, 3], "patience_s": 99,
                          "modes": {"single": 1, "procedural": 1}, "pool": ["grunt"],
                          "promote": ["veteran", {"tier": "legend", "when": {"min_stage": 2}}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  const auto buy_after = [&run](Int ms) { run.roll(ms, R"("mode": "single", "size": 3)"); };
  run.begin({player(1)});
  for (const Int ms : {1000, 4999, 3001, 20'000, 1}) buy_after(ms);
  run.start("field", 2);
  for (const Int ms : {1000, 9000, 9999, 20'000}) buy_after(ms);
  run.roll(20'000, R"("mode": "procedural")");
  return run.as("a single is promoted to the dearest tier that is allowed and fits", {"ADD-16"});
}

Case cheap_edges() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30}, "arrival": {"expiry_s": 1000}, "enemies": {"grunt": {"cost": 1}, "ogre": {"cost": 2}},
    "templates": {"gang": {"members": {"ogre": 2}, "when": {"from_s": 30}}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 99, "cadence_s": 0.001, "too_cheap": 3,
                          "modes": {"single": 1, "template": 1}, "templates": ["gang"],
                          "pool": ["grunt", {"enemy": "ogre", "group_size": [1, 2]}, {"enemy": "grunt", "group_size": 2}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  for (const Int ms : {3000, 1001}) run.roll(ms, R"("mode": "single", "choice": 0)");
  for (const Int ms : {20'000, 10'000}) run.roll(ms, R"("mode": "single", "choice": 1)");
  run.wait(1, 8);
  return run.as("a choice is too cheap above the multiple, if a dearer one can be drawn", {"ADD-17"});
}

Case cheap_after_promotion() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 30}, "arrival": {"expiry_s": 1000},
    "enemies": {"grunt": {"cost": 1}, "hero": {"variant_of": "grunt", "tier": "veteran", "cost": 3}, "ogre": {"cost": 4}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 99, "cadence_s": 0.001, "too_cheap": 2, "promote": ["veteran"],
                          "pool": ["grunt", {"enemy": "ogre", "max_times": 1}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  for (const Int ms : {6000, 3001}) run.roll(ms, R"("choice": 0)");
  run.roll(1, R"("choice": 1)");
  run.wait(20'000);
  return run.as("the price is the promoted one, and a rationed choice is no rival", {"ADD-17", "ADD-16", "ADD-14"});
}

Case series_of_repeats() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 40}, "arrival": {"expiry_s": 1000}, "enemies": {"grunt": {"cost": 0}, "ogre": {"cost": 5}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 9, "start_credits": 9, "cadence_s": 1, "patience_s": 1, "repeat": 3,
                          "pool": [{"enemy": "grunt", "group_size": [1, 3]}, "ogre", {"enemy": "grunt", "when": {"until_s": 12}}]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.opportunities(1, R"("choice": 0)");
  run.opportunities(3, R"("choice": 1)");
  run.opportunities(2, R"("choice": 0)");
  run.party({player(1, {}, std::nullopt)});
  run.opportunities(1);
  run.party({player(1)});
  run.opportunities(1, R"("choice": 1)");
  run.opportunities(2, R"("choice": 2)");
  run.opportunities(2, R"("choice": 0)");
  return run.as("a series ends at its length, at any failure, or when its condition lapses", {"ADD-18"});
}

Case series_keeps_tier() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 40}, "arrival": {"expiry_s": 1000},
    "enemies": {"grunt": {"cost": 1}, "hero": {"variant_of": "grunt", "tier": "veteran", "cost": 3},
                "myth": {"variant_of": "grunt", "tier": "legend", "cost": 9}},
    "profiles": {"main": {"income_per_s": 1, "ceiling": 99, "cadence_s": 0.001, "repeat": 6, "pool": ["grunt"],
                          "promote": [{"tier": "veteran", "when": {"until_s": 4}}, "legend"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  for (const Int ms : {3000, 10'000, 1, 1, 1, 20'000, 1}) run.wait(ms);
  return run.as("a series keeps its tier while that fits, and never rises", {"ADD-18", "ADD-16"});
}

Case wait_after_purchase() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 4}, "arrival": {"expiry_s": 1000}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": [5, 6], "after_purchase_s": [1, 2], "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  const auto step_across_opportunity = [&run] { run.step_across(run.state().director.purse.next_opportunity); };
  run.begin({player(1)});
  step_across_opportunity();
  step_across_opportunity();
  run.opportunities(1, R"("after_purchase_ms": 999)");
  run.opportunities(1, R"("after_purchase_ms": 2001)");
  run.opportunities(1, R"("after_purchase_ms": 2000)");
  step_across_opportunity();
  run.opportunities(1, R"("after_purchase_ms": 1)");
  step_across_opportunity();
  return run.as("a purchase draws a wait of its own, and a failure does not", {"ADD-19"});
}

Case wait_after_series() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 9}, "arrival": {"expiry_s": 1000}, "enemies": {"grunt": {"cost": 0}},
    "profiles": {"main": {"income_per_s": 0, "ceiling": 0, "cadence_s": [5, 6], "after_purchase_s": [1, 2], "repeat": 2,
                          "pool": ["grunt"]}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  for (int times = 0; times < 4; ++times) run.step_across(run.state().director.purse.next_opportunity);
  return run.as("the last purchase of a series is followed by the cadence", {"ADD-19", "ADD-18"});
}

Case rising_income() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1}, "enemies": {"grunt": {}},
    "profiles": {"main": {"income_per_s": 0.757, "ceiling": 100000000, "cadence_s": 100000,
                          "scale": {"time": [[5.5, 1.337]], "players": [1, 1.5],
                                    "coefficient": {"weight": 0.4, "start": [1, 1.3], "gain": [0.101, 0.116, 0.127],
                                                    "from_s": 3, "every_s": 2, "steps": 5, "per_stage": 1.15}}}},
    "stages": [{"name": "field", "profile": "main"}])");
  run.begin({player(1)});
  run.step_across(Millis{3000});
  run.step_across(Millis{5000});
  run.wait(2500);
  run.party({player(1), dead(player(2))});
  run.wait(1000);
  run.start("field", 4);
  run.party({player(1), player(2), player(3), player(4)});
  run.wait(1000);
  run.step_across(Millis{13'000});
  run.wait(60'000);
  return run.as("the coefficient rises by steps, with the party and with the stage", {"ADD-20"});
}

Case income_at_its_bounds() {
  ScriptWriter run(R"(
    "population": {"hard_cap": 1}, "enemies": {"grunt": {}},
    "profiles": {"main": {"income_per_s": 0.001, "ceiling": 100000000, "cadence_s": 1000000000,
                          "scale": {"coefficient": {"weight": 1000, "start": [1000], "gain": [1000], "every_s": 0.001,
                                                    "steps": 2000, "per_stage": 1000}}},
                 "rich": {"extends": "main", "income_per_s": 100000000}},
    "stages": [{"name": "field", "profile": "main"}, {"name": "mine", "profile": "rich"}])");
  run.begin({player(1)});
  run.wait(3000);
  run.start("field", 2);
  run.wait(1);
  run.start("mine", 1'000'000'000);
  run.wait(1);
  run.wait(1'000'000'000);
  return run.as("the coefficient's factor and the rate stop at their bounds", {"ADD-20"});
}

} // namespace

std::vector<Case> promotion_cases() { return {dearest_that_fits()}; }
std::vector<Case> too_cheap_cases() { return {cheap_edges(), cheap_after_promotion()}; }
std::vector<Case> repeat_cases() { return {series_of_repeats(), series_keeps_tier()}; }
std::vector<Case> after_purchase_cases() { return {wait_after_purchase(), wait_after_series()}; }
std::vector<Case> coefficient_cases() { return {rising_income(), income_at_its_bounds()}; }

} // namespace muster::conformance
