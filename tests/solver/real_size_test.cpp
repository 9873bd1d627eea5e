// The solver on packs as large as real games, and its advice and warnings on generated packs.
#include "content/document.hpp"
#include "paced_packs.hpp"
#include "properties/packs.hpp"
#include "random_host.hpp"
#include "scale.hpp"
#include "solver/lints/lints.hpp"
#include "solver/questions/advice.hpp"
#include "solver/questions/questions.hpp"
#include "solver/witness/measure.hpp"
#include "tests/support/packs.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <iostream>
#include <set>

namespace muster::solver {
namespace {

using nlohmann::json;

/// `is_decided` asks one question, and holds the answer against the rules.
void expect_decided(std::uint64_t count, std::uint64_t percent,
                    const std::function<bool(const Pack&, std::uint64_t)>& is_decided) {
  std::uint64_t decided = 0;
  for (std::uint64_t seed = 1; seed <= testing::scaled(count); ++seed) {
    SCOPED_TRACE("pack " + std::to_string(seed));
    if (is_decided(testing::pack_from(testing::real_size_pack(seed)), seed)) {
      ++decided;
    } else {
      std::cout << "open on pack " << seed << '\n';
    }
  }
  std::cout << decided << " of " << testing::scaled(count) << " decided\n";
  EXPECT_GE(decided * 100, testing::scaled(count) * percent);
}

LabelId label_for(const Pack& pack, std::uint64_t seed) {
  return pack.labels.find(std::array{"elite", "ranged", "sniper", "melee"}[seed % 4]).value_or(LabelId{0});
}

TEST(RealSize, Burst) {
  expect_decided(16, 90, [](const Pack& pack, std::uint64_t seed) {
    const content::BurstQuestion question{Millis{std::array{5000, 10'000, 30'000, 60'000}[seed % 4]}};
    const Bracket answer = ask(pack, question, {});
    EXPECT_EQ(answer.witness ? most_births(pack, *answer.witness, question, std::nullopt).value : 0, answer.low);
    EXPECT_LE(most_births(pack, testing::random_play(pack, seed, testing::Freedom::any), question, std::nullopt).value,
              answer.high);
    return is_exact(answer);
  });
}

TEST(RealSize, Earliest) {
  expect_decided(16, 98, [](const Pack& pack, std::uint64_t seed) {
    const content::EarliestQuestion question{label_for(pack, seed), std::array{1, 1, 3, 10, 1}[seed % 5]};
    const Bracket answer = ask(pack, question, {});
    const engine::Script play = testing::random_play(pack, seed, testing::Freedom::first_stage);
    const Achieved achieved = most_alive(pack, play, with_label(question.of), std::nullopt, question.count);
    EXPECT_GE(achieved.value < question.count ? never : achieved.time.value, answer.low);
    return is_exact(answer);
  });
}

TEST(RealSize, Cap) {
  expect_decided(20, 99, [](const Pack& pack, std::uint64_t seed) {
    const content::CapQuestion question{seed % 3 == 0 ? std::nullopt : std::optional(label_for(pack, seed))};
    const Bracket answer = ask(pack, question, {});
    const engine::Script play = testing::random_play(pack, seed, testing::Freedom::any);
    EXPECT_LE(most_alive(pack, play, with_label(question.of), std::nullopt, never).value, answer.high);
    return is_exact(answer);
  });
}

TEST(RealSize, Together) {
  expect_decided(30, 99, [](const Pack& pack, std::uint64_t seed) {
    return is_exact(ask(pack, content::TogetherQuestion{label_for(pack, 0), label_for(pack, seed)}, {}));
  });
}

/// Values that a designer might try for a field, in both directions. Null removes it.
std::vector<json> edits_of(const json& value, const json& parent) {
  std::vector<json> edits{nullptr, 0.001, 1, 1000, 10'000, json::array({1, 50})};
  if (parent.contains("ceiling")) edits.push_back(parent["ceiling"]);
  if (parent.contains("members") && value == parent["members"]) {
    for (json& count : edits.emplace_back(value)) count = count.get<int>() * 2;
  }
  if (value.is_number())
    edits.insert(edits.end(), {value.get<double>() / 2, value.get<int>() * 2 + 1, value.get<int>() * 10 + 10});
  return edits;
}

/// Whether some edit to each of the fields, from the first on, gives a well-formed pack with another answer.
bool some_edit_moves(json pack, std::span<const content::FieldPath> fields,
                     const std::function<bool(const Pack&)>& moved) {
  if (fields.empty()) {
    const content::Reading reading = content::read_pack(pack.dump());
    return reading.document && moved(reading.document->pack);
  }
  json::json_pointer place;
  for (const std::string& step : fields.front()) {
    if (pack[place].is_string()) pack[place] = {{"enemy", pack[place]}};
    place /= step;
  }
  const json value = pack[place];
  return std::ranges::any_of(edits_of(value, pack[place.parent_pointer()]), [&](const json& edit) {
    json edited = pack;
    edited[place] = edit;
    if (edit.is_null() && edited[place.parent_pointer()].is_object())
      edited[place.parent_pointer()].erase(place.back());
    return some_edit_moves(std::move(edited), fields.subspan(1), moved);
  });
}

TEST(Advice, AnEditToTheFieldsThatTheHelpNamesMovesTheAnswer) {
  Int helped = 0;
  for (std::uint64_t seed = 1; seed <= testing::scaled(90); ++seed) {
    const std::string text =
        seed % 2 == 0 ? testing::paced_pack(seed) : properties::generated_pack(seed, properties::PackSize::tiny);
    const content::Document document = *content::read_pack(text).document;
    const std::string& label = document.pack.kinds.rows[seed % document.pack.kinds.size()].name;
    const auto question_for = [&](const Pack& pack) {
      return std::array<content::Question, 3>{content::CapQuestion{pack.labels.find(label)},
                                              content::BurstQuestion{Millis{6000}},
                                              content::EarliestQuestion{*pack.labels.find(label), 2}}[seed % 3];
    };
    const Bracket before = answer(document.pack, question_for(document.pack), {});
    const Advice advice = advice_on(document, question_for(document.pack), {}, before);
    if (advice.help.empty() || advice.further_fields.size() > 2) continue;
    std::vector<content::FieldPath> fields = advice.further_fields;
    fields.push_back(advice.field);
    const auto moved = [&](const Pack& pack) {
      const Bracket after = answer(pack, question_for(pack), {});
      if (seed % 3 == 2) return after.high < before.low;
      return before.low > document.pack.population.hard_cap && seed % 3 == 0
                 ? after.low != before.low || after.high <= pack.population.hard_cap
                 : after.low > before.high;
    };
    ++helped;
    EXPECT_TRUE(some_edit_moves(json::parse(text, nullptr, true, true), fields, moved))
        << seed << ": " << advice.help << '\n'
        << text;
  }
  EXPECT_GE(helped, 30);
}

/// It prints how often each warning fires, and how often a run shows it.
TEST(Warnings, Format2MendsWhatItClaimsTo) {
  std::map<std::string, std::array<Int, 3>> counts; // packs of format 1, of those with a trace, and packs of format 2
  std::array<Int, 2> sound{};
  for (std::uint64_t seed = 1; seed <= testing::scaled(60); ++seed) {
    const std::array texts{properties::generated_pack(seed, properties::PackSize::tiny), testing::paced_pack(seed),
                           testing::real_size_pack(seed)};
    for (const std::string& text : texts) {
      const content::Document document = *content::read_pack(text).document;
      std::set<std::string> shown;
      const auto findings =
          lint(document.pack, document,
               [&](content::Finding& finding, std::string_view, const engine::Script&) { shown.insert(finding.code); });
      if (std::ranges::count(findings, content::Severity::error, &content::Finding::severity) > 0) continue;
      ++sound[index_of(document.format - 1)];
      for (const std::string_view code : content::warnings_of_format_2) {
        if (std::ranges::count(findings, code, &content::Finding::code) == 0) continue;
        auto& count = counts[std::string(code)];
        ++count[document.format == 1 ? 0 : 2];
        count[1] += document.format == 1 && shown.contains(std::string(code)) ? 1 : 0;
        EXPECT_FALSE(code == "stall" && document.pack.population.skip_barred);
        EXPECT_FALSE(code == "neglect" && document.pack.population.keep_waits);
      }
    }
  }
  std::cout << sound[0] << " packs of format 1 and " << sound[1] << " of format 2 have no error\n";
  for (const auto& [code, count] : counts)
    std::cout << code << ": " << count[0] << " (" << count[1] << " shown), " << count[2] << '\n';
  EXPECT_GT(counts["stall"][0], 0);
  EXPECT_GE(counts["stall"][1] * 2, counts["stall"][0]);
}

} // namespace
} // namespace muster::solver
