// Enforces the exact questions in a pack's `expect`.
#include "steps.hpp"

#include "cli/wording.hpp"
#include "solver/questions/advice.hpp"
#include "solver/questions/defaults.hpp"
#include "solver/questions/questions.hpp"

#include <fmt/format.h>

namespace muster::cli {
namespace {

Result result_of(const content::Expectation& expected, const solver::Bracket& answer) {
  const Range<Int> wanted{expected.at_least.value_or(0), expected.at_most.value_or(solver::never)};
  if (wanted.contains(answer.low) && wanted.contains(answer.high)) return Result::pass;
  return answer.high < wanted.min || answer.low > wanted.max ? Result::fail : Result::undecided;
}

/// The field of the expectation that the answer fails or may fail, and that field's demand in words.
std::pair<std::string, std::string> unmet_field(const content::Expectation& expected, const solver::Bracket& answer) {
  if (std::holds_alternative<content::TogetherQuestion>(expected.question)) {
    return {"answer", expected.at_most == 1 ? "that one can" : "that none can"};
  }
  const auto amount = [&](Int value) {
    const bool is_time = std::holds_alternative<content::EarliestQuestion>(expected.question);
    return is_time ? time_in_words(value) : std::to_string(value);
  };
  if (expected.at_most && answer.high > *expected.at_most && answer.high >= expected.at_least.value_or(0)) {
    return {"at_most", "at most " + amount(*expected.at_most)};
  }
  return {"at_least", "at least " + amount(*expected.at_least)};
}

struct Trial {
  content::Scope scope;
  solver::Bracket answer;
  Result result = Result::pass;
};

Trial trial_of(const solver::Model& model, const content::Expectation& expected, const content::Scope& scope) {
  solver::Bracket answer = solver::answer(model, expected.question, scope);
  const Result result = result_of(expected, answer);
  return {scope, std::move(answer), result};
}

/// Of the settings that the expectation leaves open: one that fails, or else is undecided, or else comes closest.
Trial worst_trial(const solver::Model& model, const content::Expectation& expected) {
  const auto badness = [&](const Trial& trial) {
    return std::tuple(trial.result == Result::fail, trial.result == Result::undecided,
                      expected.at_least ? -trial.answer.low : trial.answer.high);
  };
  std::optional<Trial> worst;
  for (const content::Scope& scope : solver::settings_left_open(model.pack(), expected.scope)) {
    Trial trial = trial_of(model, expected, scope);
    if (!worst || badness(trial) > badness(*worst)) worst = std::move(trial);
  }
  return std::move(*worst);
}

class Enforcer {
public:
  Enforcer(const solver::Model& model, const content::Document& document, const content::Expectation& expected,
           const SaveWitness& save, Card& card)
      : model_(model), document_(document), expected_(expected), save_(save), card_(card) {}

  void run() {
    const auto* earliest = std::get_if<content::EarliestQuestion>(&expected_.question);
    const bool covers_all = earliest != nullptr && expected_.all_settings;
    const Trial trial = covers_all ? worst_trial(model_, expected_) : trial_of(model_, expected_, expected_.scope);
    Expected outcome{in_words(trial), range_in_words(document_.pack, expected_.question, expected_.scope, covers_all),
                     trial.result,    {},
                     expected_.row,   trial.scope};
    outcome.demand = expectation_in_words(document_.pack, expected_);
    if (trial.result != Result::pass) {
      const bool broken = trial.result == Result::fail;
      outcome.witness = report(trial, "expectation", broken ? content::Severity::error : content::Severity::warning,
                               broken ? "but" : "which is undecided:")
                            .witness;
    } else if (earliest != nullptr) {
      if (trial.answer.low == solver::never)
        outcome.answer += solver::by_way_of_the_boss(document_.pack, *earliest, trial.scope);
      if (!covers_all) warn_if_narrow();
    }
    card_.expectations.push_back(std::move(outcome));
  }

private:
  void warn_if_narrow() {
    const Trial worst = worst_trial(model_, expected_);
    if (worst.result != Result::fail) return;
    content::Finding& finding =
        report(worst, "narrow-expectation", content::Severity::warning, "which holds only where it was asked:");
    finding.help = "name the setting that is meant, or set `all_settings` to true, as format 2 does, and mend the pack";
  }

  [[nodiscard]] std::string in_words(const Trial& trial) const {
    return answer_in_words(document_.pack, expected_.question, trial.scope, trial.answer);
  }

  content::Finding& report(const Trial& trial, const char* code, content::Severity severity, std::string_view link) {
    const auto [field, wanted] = unmet_field(expected_, trial.answer);
    content::Finding finding{code, severity, document_.locations.find({"expect", std::to_string(expected_.row), field}),
                             fmt::format("the pack expects {}, {} {}", wanted, link, in_words(trial))};
    finding.subjects = subjects_of(document_.pack, expected_);
    const solver::Advice advice = solver::advice_on(document_, expected_.question, trial.scope, trial.answer);
    if (!advice.cause.empty()) finding.notes.push_back(advice.cause);
    if (!advice.help.empty()) finding.help = document_.locations.cite(advice.help, advice.field);
    if (trial.answer.witness) {
      attach_witness(
          finding, card_,
          save_(fmt::format("expect-{}", expected_.row + 1), *trial.answer.witness, shows_of(document_, finding)));
    }
    return card_.findings.emplace_back(std::move(finding));
  }

  const solver::Model& model_;
  const content::Document& document_;
  const content::Expectation& expected_;
  const SaveWitness& save_;
  Card& card_;
};

} // namespace

void enforce_expectations(const solver::Model& model, const content::Document& document, const SaveWitness& save,
                          Card& card) {
  for (const content::Expectation& expected : document.expectations)
    Enforcer(model, document, expected, save, card).run();
}

} // namespace muster::cli
