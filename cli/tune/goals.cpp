#include "goals.hpp"

#include "cli/card/steps.hpp"
#include "cli/chance/judge.hpp"
#include "cli/wording.hpp"
#include "solver/lints/lints.hpp"
#include "solver/questions/advice.hpp"
#include "solver/questions/questions.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {
namespace {

using content::Document;

/// How far the solver's bracket reaches outside what is wanted.
double overshoot(const Pack& pack, const content::Question& question, const content::Scope& scope, Range<Int> wanted) {
  const solver::Bracket answer = solver::answer(pack, question, scope);
  const auto gap = [](Int low, Int high) { return shortfall(static_cast<double>(low), static_cast<double>(high)); };
  return std::max(gap(answer.low, wanted.min), gap(wanted.max, answer.high));
}

Goal exact_goal(const Pack& pack, const content::Expectation& expected, const content::Scope& worst) {
  return {fmt::format("expect {}{}", expected.row, scope_in_words(pack, worst)),
          [=](const Document& edited, const Edit&) {
            return overshoot(edited.pack, expected.question, worst,
                             {expected.at_least.value_or(0), expected.at_most.value_or(solver::never)});
          }};
}

/// Whether only a match with none of the births that it counts can be within the bounds.
bool asks_for_none(const content::ChanceQuestion& question) {
  using content::Measure;
  const Int most = question.at_most.value_or(solver::never);
  if (question.measure == Measure::births) return most < 60'000'000 / question.length.value;
  if (question.measure == Measure::alive) return most < 1000;
  if (question.measure == Measure::spent) return most == 0;
  return is_time(question.measure) && question.at_least >= question.length.value;
}

/// Whether the edit has halved how often what the question counts comes, or comes in time to matter, or is looked for.
bool is_emptied(const content::ChanceQuestion& question, const Sample& before, const Sample& after) {
  const auto halves = [&](Int was, Int is) { return 2 * is * before.played < was * after.played; };
  if (after.values.empty()) return true;
  if (asks_for_none(question)) return false;
  if (halves(before.met, after.met)) return true;
  return question.measure != content::Measure::first &&
         (halves(before.met_early, after.met_early) ||
          halves(before.time_measured.value / 2, after.time_measured.value));
}

/// Most bounds hold of a match in which nothing comes, so an edit must not take away what the expectation is about.
Goal chance_goal(const Judging& judging, const content::ExpectedChance& expected, const content::Scope& worst) {
  const auto judged_in = [=, seed = judging.seed](const Pack& pack) {
    return judge({pack, expected.question, {seed}}, expected.chance, {worst}, Care::hasty);
  };
  const Sample original = judged_in(judging.original.pack).worst;
  return {fmt::format("expect {}{}", expected.row, scope_in_words(judging.original.pack, worst)),
          [=](const Document& edited, const Edit&) {
            constexpr double emptied = 20;
            const Judged judged = judged_in(edited.pack);
            const Sample& sample = judged.worst;
            if (is_emptied(expected.question, original, sample)) return emptied;
            if (judged.result == Result::pass) return 0.0;
            return 1.01 - share_of(sample) + sample.stray / static_cast<double>(sample.values.size());
          }};
}

Goal cap_goal(StageId stage) {
  return {
      fmt::format("cap {}", number_of(stage)), [stage](const Document& edited, const Edit&) {
        return overshoot(edited.pack, content::CapQuestion{}, {.stage = stage}, {0, edited.pack.population.hard_cap});
      }};
}

/// A budget that is not written grows with the largest group, and an edit must not pass by raising it so.
Goal burst_goal(const Judging& judging, StageId stage) {
  const Int original = judging.original.pack.stages[stage].boss->entry_burst.max_births;
  return {fmt::format("burst {}", number_of(stage)), [=](const Document& edited, const Edit&) {
            const EntryBurst& budget = edited.pack.stages[stage].boss->entry_burst;
            const bool is_stated = edited.locations.is_set(
                {"stages", std::to_string(number_of(stage)), "boss", "entry_burst", "max_births"});
            return overshoot(edited.pack, content::BurstQuestion{budget.window, true}, {.stage = stage},
                             {0, is_stated ? budget.max_births : std::min(budget.max_births, original)});
          }};
}

Goal proof_goal(Guarantee guarantee) {
  return {std::string(promise_of(guarantee).id), [guarantee](const Document& edited, const Edit&) {
            const std::vector<solver::Verdict> verdicts = solver::prove_pack(edited.pack, {}).verdicts;
            const auto verdict = std::ranges::find(verdicts, guarantee, &solver::Verdict::guarantee);
            return verdict == verdicts.end() || verdict->outcome == solver::Outcome::proved ? 0 : 0.5;
          }};
}

Goal lint_goal(const Judging& judging) {
  return {"lints", [judging](const Document& edited, const Edit&) {
            Int errors = 0;
            Int warnings = 0;
            for (const content::Finding& finding : solver::lint(edited.pack, edited)) {
              if (finding.severity == content::Severity::error ||
                  (judging.strict && fails_strict(finding, edited.format))) {
                ++errors;
              } else if (!is_waived(edited, finding)) {
                ++warnings;
              }
            }
            return 0.5 * static_cast<double>(errors + std::max<Int>(warnings - judging.warnings, 0));
          }};
}

Goal pointed_goal(const content::Finding& finding) {
  return {finding.code + finding.message, [start = start_of(finding.span)](const Document& edited, const Edit& edit) {
            const auto is_there = [&](const Adjustment& adjustment) {
              return start_of(edited.locations.find(adjustment.move->knob->path)) == start;
            };
            return std::ranges::any_of(edit, is_there) ? 0 : 0.5;
          }};
}

bool is_unmet(const Row& row) { return row.verdict == RowVerdict::violated || row.verdict == RowVerdict::unknown; }

/// The goals that a guarantee's row may stand for, in groups from the quickest. The first group with a miss is used.
std::vector<std::vector<Goal>> stand_ins(const Judging& judging, const Row& row) {
  std::vector<Goal> bounds;
  const Pack& pack = judging.original.pack;
  for (const StageId stage : pack.stages.ids()) {
    if (row.guarantee == Guarantee::hard_cap) bounds.push_back(cap_goal(stage));
    if (row.guarantee == Guarantee::boss_no_burst && pack.stages[stage].boss)
      bounds.push_back(burst_goal(judging, stage));
  }
  if (bounds.empty()) return {{pointed_goal(*row.problem)}};
  return {bounds, {proof_goal(row.guarantee)}};
}

/// Calls `exact` or `chance` with each expectation that does not pass, and its worst setting.
void for_each_unmet(const Document& document, const Card& card, auto exact, auto chance) {
  const auto visit = [&](const auto& all, auto call) {
    for (const auto& expected : all) {
      const Expected& outcome = card.expectations[expected.row];
      if (outcome.result != Result::pass) call(expected, outcome.worst);
    }
  };
  visit(document.expectations, exact);
  visit(document.chances, chance);
}

} // namespace

Int warnings_on(const Card& card) {
  return std::ranges::count_if(card.findings, [](const content::Finding& finding) {
    return finding.severity == content::Severity::warning && finding.code != "expectation";
  });
}

Hints hints_from(const Document& document, const Card& card) {
  Hints hints;
  for (const content::Finding& finding : all_findings(card)) hints.spans.push_back(finding.span);
  const auto add_times = [&](const auto& bounded) {
    hints.times.insert({bounded.at_least.value_or(0), bounded.at_most.value_or(0)});
  };
  const auto exact = [&](const content::Expectation& expected, const content::Scope& worst) {
    const solver::Advice advice =
        solver::advice_on(document, expected.question, worst, solver::answer(document.pack, expected.question, worst));
    hints.fields.push_back(advice.field);
    hints.fields.insert(hints.fields.end(), advice.further_fields.begin(), advice.further_fields.end());
    for (const LabelId label : labels_of(expected.question)) hints.labels.insert(label);
    if (std::holds_alternative<content::EarliestQuestion>(expected.question)) add_times(expected);
  };
  const auto chance = [&](const content::ExpectedChance& expected, const content::Scope& /*worst*/) {
    if (expected.question.of) hints.labels.insert(*expected.question.of);
    if (is_time(expected.question.measure)) add_times(expected.question);
  };
  for_each_unmet(document, card, exact, chance);
  hints.times.erase(0);
  return hints;
}

std::vector<Goal> goals_from(const Judging& judging, const Document& edited, const Card& card) {
  std::vector<Goal> goals;
  const auto add_missed = [&](const std::vector<Goal>& tried) {
    const std::size_t known = goals.size();
    std::ranges::copy_if(tried, std::back_inserter(goals),
                         [&](const Goal& goal) { return goal.distance(edited, {}) > 0; });
    return goals.size() > known;
  };
  for (const Row& row : card.rows) {
    if (!is_unmet(row)) continue;
    for (const std::vector<Goal>& group : stand_ins(judging, row)) {
      if (add_missed(group)) break;
    }
  }
  add_missed({lint_goal(judging)});
  for_each_unmet(
      edited, card,
      [&](const auto& expected, const content::Scope& worst) {
        goals.push_back(exact_goal(edited.pack, expected, worst));
      },
      [&](const auto& expected, const content::Scope& worst) {
        goals.push_back(chance_goal(judging, expected, worst));
      });
  return goals;
}

} // namespace muster::cli
