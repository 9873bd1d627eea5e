// Enforces a pack's `expect`.
#include "steps.hpp"

#include "cli/witnesses.hpp"
#include "cli/wording.hpp"
#include "solver/questions/questions.hpp"

#include <fmt/core.h>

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

} // namespace

void enforce_expectations(const solver::Model& model, const content::Document& document, const SaveWitness& save,
                          Card& card) {
  for (std::size_t index = 0; index < document.expectations.size(); ++index) {
    const content::Expectation& expected = document.expectations[index];
    const solver::Bracket answer = solver::answer(model, expected.question, expected.scope);
    Expected& outcome = card.expectations.emplace_back(Expected{
        answer_in_words(document.pack, expected.question, expected.scope, answer), result_of(expected, answer)});
    if (outcome.result == Result::pass) continue;

    const auto [field, wanted] = unmet_field(expected, answer);
    const bool broken = outcome.result == Result::fail;
    content::Finding finding{
        "expectation", broken ? content::Severity::error : content::Severity::warning,
        document.locations.find({"expect", std::to_string(index), field}),
        fmt::format("the pack expects {}, {} {}", wanted, broken ? "but" : "which is undecided:", outcome.answer)};
    if (!answer.advice.cause.empty()) finding.notes.push_back(answer.advice.cause);
    if (answer.witness) outcome.witness = save(fmt::format("expect-{}", index + 1), *answer.witness);
    if (outcome.witness) finding.notes.push_back("watch it happen: " + replay_command(card.path, *outcome.witness));
    if (!answer.advice.help.empty()) {
      finding.help = fmt::format("{} (line {})", answer.advice.help, document.locations.find(answer.advice.field).line);
    }
    card.findings.push_back(std::move(finding));
  }
}

} // namespace muster::cli
