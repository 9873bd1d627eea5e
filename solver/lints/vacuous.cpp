// `vacuous`: an expectation or an entry budget that would hold whatever the profiles bought.
#include "passes.hpp"

#include "rules/overloaded.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

using Reason = std::optional<std::string>;

Reason within_the_stagger(const Pack& pack, Millis window, Int budget) {
  const Int most = window.value / pack.arrival.stagger.value + 1;
  if (budget < most) return std::nullopt;
  return fmt::format("`stagger_s` alone allows at most {} in {} s", counted(most, "birth"), format_seconds(window));
}

/// For each label, whether anything brings an enemy that has it.
std::vector<bool> labels_in_play(const Pack& pack, bool with_bosses) {
  std::set<TemplateId> only_summoned = summoned_templates(pack);
  for (const Profile& profile : pack.profiles) {
    for (const TemplateId id : profile.templates) only_summoned.erase(id);
  }
  const std::set<KindId> listed = kinds_listed(pack, only_summoned);
  std::vector<KindId> open(listed.begin(), listed.end());
  for (const Stage& stage : pack.stages) {
    if (stage.boss && with_bosses) open.push_back(stage.boss->kind);
  }
  std::vector<bool> labels(pack.labels.size());
  std::set<KindId> seen;
  for (std::size_t next = 0; next < open.size(); ++next) {
    const KindId id = open[next];
    if (!seen.insert(id).second) continue;
    std::ranges::transform(pack.kinds[id].splits_into, std::back_inserter(open), &KindCount::kind);
    for (const TemplateId group : pack.kinds[id].summons)
      std::ranges::transform(pack.templates[group].members, std::back_inserter(open), &KindCount::kind);
    for (const LabelId label : pack.kinds[id].labels) labels[index_of(label)] = true;
  }
  return labels;
}

Reason empty_scope(const Pack& pack, const content::Scope& scope, bool needs_boss) {
  for (const StageId id : pack.stages.ids()) {
    const Stage& stage = pack.stages[id];
    if (scope.stage.value_or(id) != id || (needs_boss && !stage.boss)) continue;
    if (!scope.profile ||
        std::ranges::count(needs_boss ? profiles_in_fight(pack, stage) : profiles_of(pack, stage), *scope.profile) > 0)
      return std::nullopt;
  }
  return needs_boss ? "no stage that it covers has such a boss fight" : "no stage that it covers has that profile";
}

Reason absent_label(const Pack& pack, LabelId label, const std::vector<bool>& in_play) {
  if (in_play[index_of(label)]) return std::nullopt;
  return fmt::format("no pool, template, cue or boss brings an enemy with the label {}",
                     ticked(pack.labels[label].name));
}

/// Why no match has a measure above the question's `at_most`.
Reason never_above(const Pack& pack, const content::ChanceQuestion& question) {
  using content::Measure;
  const Int most = *question.at_most;
  if (question.measure == Measure::wasted && most >= unit_factor.value) return "a share is at most 1";
  if (is_time(question.measure) && question.measure != Measure::first && most >= question.length.value)
    return fmt::format("a match lasts only {} s", format_seconds(question.length));
  const Population& population = pack.population;
  if (question.measure == Measure::alive && population.descendants != Descendants::ignore_cap &&
      most >= population.hard_cap * 1000)
    return fmt::format("`hard_cap` is {}, and `hard-cap` is checked already", population.hard_cap);
  return std::nullopt;
}

Reason cannot_fail(const Pack& pack, const content::ExpectedChance& expected, const std::vector<bool>& in_play) {
  using content::Measure;
  const content::ChanceQuestion& question = expected.question;
  if (expected.chance == Factor{0}) return "every chance is at least 0";
  const bool has_floor = question.at_least.value_or(0) > 0;
  if (!has_floor && !question.at_most) return "every measure is at least 0";
  if (Reason reason = has_floor ? std::nullopt : never_above(pack, question)) return reason;
  // With nothing to count, the first birth never comes, a wait lasts the whole match, and any other measure is 0.
  const bool is_wait = question.measure == Measure::silence || question.measure == Measure::neglect;
  if (question.measure == Measure::first || is_wait ? question.at_most.has_value() : has_floor) return std::nullopt;
  return question.of ? absent_label(pack, *question.of, in_play) : std::nullopt;
}

Reason cannot_fail(const Pack& pack, const content::Expectation& expected, const std::vector<bool>& in_play) {
  const Int least_allowed = expected.at_least.value_or(0);
  if (least_allowed == 0 && !expected.at_most) return "every answer is at least 0";
  // With nothing to count, a time is "never" and any other answer is 0.
  const bool is_time = std::holds_alternative<content::EarliestQuestion>(expected.question);
  if (is_time ? expected.at_most.has_value() : least_allowed > 0) return std::nullopt;
  const auto* window = std::get_if<content::BurstQuestion>(&expected.question);
  if (Reason reason = empty_scope(pack, expected.scope, window != nullptr && window->after_boss)) return reason;
  const auto nobody_has = [&](LabelId label) { return absent_label(pack, label, in_play); };
  const auto on_cap = [&](const content::CapQuestion& cap) -> Reason {
    const Population& population = pack.population;
    if (population.descendants != Descendants::ignore_cap &&
        *expected.at_most >= population.hard_cap + (cap.of ? 0 : 1))
      return fmt::format("`hard_cap` is {}, and `hard-cap` is checked already", population.hard_cap);
    return cap.of ? nobody_has(*cap.of) : std::nullopt;
  };
  const auto on_earliest = [&](const content::EarliestQuestion& earliest) -> Reason {
    if (Reason reason = nobody_has(earliest.of)) return reason;
    if (expected.scope.profile || labels_in_play(pack, false)[index_of(earliest.of)]) return std::nullopt;
    return fmt::format("only a boss brings the label {}, and `earliest` leaves the boss out",
                       ticked(pack.labels[earliest.of].name));
  };
  return std::visit(Overloaded{on_cap,
                               [&](const content::BurstQuestion& burst) {
                                 return within_the_stagger(pack, burst.window, *expected.at_most);
                               },
                               on_earliest,
                               [&](const content::TogetherQuestion& pair) {
                                 return nobody_has(in_play[index_of(pair.first)] ? pair.second : pair.first);
                               }},
                    expected.question);
}

} // namespace

void lint_vacuous(const content::Document& document, Findings& findings) {
  const Pack& pack = document.pack;
  for (const StageId id : pack.stages.ids()) {
    const Stage& stage = pack.stages[id];
    const FieldPath field{"stages", std::to_string(number_of(id)), "boss", "entry_burst"};
    if (!stage.boss || !findings.locations().is_set(field)) continue;
    const EntryBurst& budget = stage.boss->entry_burst;
    const bool is_instant = budget.window == Millis{0};
    const Reason reason = is_instant ? "its window has no length, and no purchase is ever made at the moment of entry"
                                     : within_the_stagger(pack, budget.window, budget.max_births);
    if (!reason) continue;
    findings.add({"vacuous",
                  Severity::warning,
                  findings.locations().find_key(field),
                  fmt::format("nothing could break the `entry_burst` of stage {}", ticked(stage.name)),
                  {*reason},
                  is_instant ? "give `window_s` the time that players need to take in the boss" : "lower `max_births`",
                  {stage.name, pack.kinds[stage.boss->kind].name, pack.profiles[stage.boss->profile].name}});
  }
  const std::vector<bool> in_play = labels_in_play(pack, true);
  const auto judge = [&](const auto& expected) {
    const Reason reason = cannot_fail(pack, expected, in_play);
    if (!reason) return;
    findings.add({"vacuous",
                  Severity::warning,
                  findings.locations().find({"expect", std::to_string(expected.row)}),
                  "nothing could break this expectation",
                  {*reason},
                  "tighten it, name what was meant, or remove it",
                  subjects_of(pack, expected)});
  };
  std::ranges::for_each(document.expectations, judge);
  std::ranges::for_each(document.chances, judge);
  for (const content::ExpectedChance& expected : document.chances) {
    const content::ChanceQuestion& question = expected.question;
    if (question.measure != content::Measure::first || question.at_most || question.at_least <= question.length.value)
      continue;
    findings.add({"vacuous",
                  Severity::warning,
                  findings.locations().find({"expect", std::to_string(expected.row), "at_least"}),
                  "a birth after the end of the match cannot break this expectation",
                  {fmt::format("a match lasts only {} s", format_seconds(question.length))},
                  "raise `minutes`",
                  subjects_of(pack, expected)});
  }
}

} // namespace muster::solver
