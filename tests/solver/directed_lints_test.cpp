// Holds the lints against random play: what they call impossible must never happen.
#include "paced_packs.hpp"
#include "random_host.hpp"
#include "rules/overloaded.hpp"
#include "scale.hpp"
#include "solver/lints/caveats.hpp"
#include "solver/lints/findings.hpp"

#include <gtest/gtest.h>

#include <iostream>

namespace muster::solver {
namespace {

/// The fields that a run shows to have an effect.
class FieldsInEffect {
public:
  explicit FieldsInEffect(const content::Document& document) : pack_(document.pack), locations_(document.locations) {}

  void watch(const engine::Script& script) {
    engine::Run run(pack_, script.seed, script.difficulty);
    for (const Input& input : script.inputs) {
      for (const Event& event : run.play(input).out) {
        std::visit(Overloaded{[&](const event::Purchased& bought) { note(run.snapshot(), bought); },
                              [&](const event::Summoned& summoned) { note(run.snapshot(), summoned); },
                              [&](const event::Skipped& skipped) { note(skipped); }, [](const auto& /*other*/) {}},
                   event);
      }
    }
  }

  std::set<FieldPath> fields;

private:
  void note(const Snapshot& state, const event::Purchased& bought) {
    const Profile& profile = pack_.profiles[bought.profile];
    const Choice choice = bought.choice;
    fields.insert({FieldPath{"profiles", profile.name}, listing_of(profile, choice)});
    if (choice.promotion) {
      const std::size_t rule = profile.pool[choice.index].promotions[*choice.promotion].rule;
      fields.insert({"profiles", profile.name, "promote", std::to_string(rule)});
    }
    const std::optional<std::size_t> encounter = encounter_of(bought.director);
    const DirectorId owner = encounter ? encounter_director(*encounter) : lead_director;
    if (bought.director != owner) {
      const std::string& name = pack_.profiles[*find_director(state, owner)->profile].name;
      fields.insert(item_named(locations_, {"profiles", name, "alongside"}, profile.name));
    } else if (encounter) {
      fields.insert(encounter_field(state.stage->id, *encounter));
    } else if (state.population.boss.count > 0 && state.stage->boss_phases > 0) {
      fields.insert(stage_field(state.stage->id) / "boss" / "phases" / std::to_string(state.stage->boss_phases - 1));
    }
  }

  void note(const Snapshot& state, const event::Summoned& summoned) {
    const auto summoner = std::ranges::find(state.enemies, summoned.id, [](const Enemy& one) { return one.body.id; });
    const FieldPath list{"enemies", pack_.kinds[summoner->body.kind].name, "summons"};
    const std::string& name = pack_.templates[summoned.premade].name;
    fields.insert({list, item_named(locations_, list, name)});
    if (locations_.is_set({"templates", name, "when"})) fields.insert({"templates", name, "when"});
  }

  void note(const event::Skipped& skipped) {
    const std::string& name = pack_.profiles[skipped.profile].name;
    if (skipped.reason == SkipReason::resting) fields.insert({"profiles", name, "rest_s"});
    if (skipped.reason == SkipReason::too_cheap) fields.insert({"profiles", name, "too_cheap"});
  }

  const Pack& pack_;
  const content::Locations& locations_;
};

TEST(Lints, WhatTheyCallImpossibleNeverHappensWithSeveralDirectors) {
  const std::set<std::string> claims{"dead-entry", "empty-profile", "unreachable", "unused"};
  std::uint64_t judged = 0;
  const std::uint64_t packs = testing::scaled(300);
  for (std::uint64_t seed = 1; seed <= packs; ++seed) {
    const std::string text = testing::directed_pack(seed);
    SCOPED_TRACE("pack " + std::to_string(seed) + ": " + text);
    const content::Document document = *content::read_pack(text).document;
    const Model model(document.pack);
    std::vector<Finding> findings = lint(model, document, [](auto&&... /*run*/) {});
    caveats_of(model, findings);
    std::erase_if(findings, [&](const Finding& finding) { return !claims.contains(finding.code); });
    judged += findings.size();

    FieldsInEffect seen(document);
    for (std::uint64_t play = 0; play < 10; ++play)
      seen.watch(testing::random_play(document.pack, seed * 100 + play, testing::Freedom::any));
    for (const FieldPath& field : seen.fields) {
      const auto wrong = std::ranges::find(findings, document.locations.find_key(field), &Finding::span);
      EXPECT_EQ(wrong, findings.end()) << wrong->message << ": " << wrong->notes.front();
    }
  }
  std::cout << judged << " findings on " << packs << " packs\n";
  EXPECT_GE(judged, packs);
}

} // namespace
} // namespace muster::solver
