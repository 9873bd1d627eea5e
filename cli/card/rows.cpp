// Combines the solver's verdicts and the property tests' results into one row for each guarantee.
#include "steps.hpp"

#include "cli/breaches.hpp"
#include "cli/explain/explanations.hpp"
#include "cli/witnesses.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {
namespace {

content::FieldPath field_behind(Guarantee guarantee) {
  switch (guarantee) {
  case Guarantee::hard_cap: return {"population", "hard_cap"};
  case Guarantee::boss_no_burst: return {"stages"};
  case Guarantee::reaction_window: return {"arrival", "reaction_s"};
  default: return {"name"};
  }
}

content::Finding problem_at(const content::Document& document, Guarantee guarantee, std::string message,
                            const solver::Advice& advice) {
  content::FieldPath field = advice.field.empty() ? field_behind(guarantee) : advice.field;
  if (guarantee == Guarantee::reaction_window && !document.locations.is_set(field)) field = field_behind(guarantee);
  content::Finding finding{std::string(promise_of(guarantee).id), content::Severity::error,
                           document.locations.find(field), std::move(message)};
  if (!advice.cause.empty()) finding.notes.push_back(advice.cause);
  finding.help = advice.help;
  for (const Kind& kind : document.pack.kinds) {
    if (guarantee != Guarantee::reaction_window || kind.reaction > Millis{0}) continue;
    finding.subjects = {kind.name};
    finding.other_cases.push_back(finding.subjects);
  }
  return finding;
}

std::string missed_situations(const properties::Tested& tested) {
  std::string missed;
  for (const properties::Reached& reached : tested.situations) {
    if (reached.required && reached.times == 0) missed += (missed.empty() ? "" : "; ") + reached.situation;
  }
  return missed;
}

/// The row that holds the field, a pool entry's enemy, and its stage if it is an encounter, or a profile that only one
/// stage has.
std::vector<std::string> names_of(const Pack& pack, const properties::Concession& concession) {
  if (concession.field.size() < 2) return {};
  if (concession.field[0] == "stages") {
    const Stage& stage = pack.stages.rows[std::stoul(concession.field[1])];
    return {pack.profiles[stage.encounters[std::stoul(concession.field[3])].profile].name, stage.name};
  }
  std::vector<std::string> names{concession.field[1]};
  const std::optional<ProfileId> profile = pack.profiles.find(names[0]);
  if (profile && concession.field[0] == "profiles" && concession.field.size() > 3 && concession.field[2] == "pool")
    names.push_back(pack.kinds[pack.profiles[*profile].pool[std::stoul(concession.field[3])].kind].name);
  std::vector<std::string> stages;
  for (const Stage& stage : pack.stages) {
    if (profile && std::ranges::count(solver::profiles_of(pack, stage), *profile) > 0) stages.push_back(stage.name);
  }
  if (concession.field[0] == "profiles" && stages.size() == 1) names.push_back(stages[0]);
  return names;
}

content::Finding problem_of_concessions(const content::Document& document, const properties::Tested& tested) {
  constexpr std::size_t most_listed = 4;
  const std::string_view id = promise_of(tested.guarantee).id;
  std::vector<properties::Concession> all = tested.concessions;
  std::ranges::stable_partition(
      all, [&](const auto& one) { return !is_waived(document, id, names_of(document.pack, one)); });
  content::Finding finding =
      problem_at(document, tested.guarantee, all.front().cause, {"", fix_of(all.front()), all.front().field});
  finding.subjects = names_of(document.pack, all.front());
  for (const properties::Concession& one : all) finding.other_cases.push_back(names_of(document.pack, one));
  for (std::size_t index = 1; index < std::min(all.size(), most_listed); ++index) {
    finding.notes.push_back(document.locations.cite("also, " + all[index].cause, all[index].field));
  }
  if (all.size() > most_listed) finding.notes.push_back(fmt::format("and {} more", all.size() - most_listed));
  finding.notes.push_back(tested.witness ? tested.witness->message
                                         : "the field alone gives this up; no run that was tried showed it");
  return finding;
}

/// The run's own failure is what it shows. For a concession, the finding's message and its other notes are the cause.
void attach(const content::Document& document, Row& row, const properties::Failure& failure, const SaveWitness& save) {
  content::Finding shown = *row.problem;
  if (shown.message != failure.message) {
    std::erase(shown.notes, failure.message);
    shown.notes.insert(shown.notes.begin(), std::exchange(shown.message, failure.message));
  }
  if (shown.help.empty()) shown.help = find_explanation(shown.code)->fix;
  engine::Shows shows = shows_of(document, shown);
  if (row.is_fault) shows.severity = engine::Gravity::error;
  row.witness = save(shows.code, failure.script, shows);
  if (!failure.twin) return;
  shows.message = "this is the twin, which the witness should have matched: " + shows.message;
  row.twin = save(shows.code + ".twin", *failure.twin, shows);
}

Row row_of(const content::Document& document, const solver::Verdict* verdict, const properties::Tested& tested,
           const SaveWitness& save_solved, const SaveWitness& save_tested) {
  const Guarantee guarantee = tested.guarantee;
  const std::string id(promise_of(guarantee).id);
  const auto outcome_is = [&](solver::Outcome outcome) { return verdict != nullptr && verdict->outcome == outcome; };
  Row row{guarantee, RowVerdict::unknown, verdict != nullptr ? verdict->obligations : 0, tested.situations};

  if (outcome_is(solver::Outcome::violated)) {
    row.verdict = RowVerdict::violated;
    row.problem = problem_at(document, guarantee, verdict->problem, verdict->advice);
    row.witness = save_solved(id, *verdict->witness, shows_of(document, *row.problem));
  } else if (tested.failure) {
    row.verdict = RowVerdict::violated;
    row.problem = problem_at(document, guarantee, tested.failure->message, {"a property test found it"});
    if (outcome_is(solver::Outcome::proved))
      row.problem->notes.emplace_back("the kernel's proof holds, so the fault is in the code around it");
    // Only `reaction-window` can fail a test through a pack's fields. Other such losses are concessions.
    row.is_fault = guarantee != Guarantee::reaction_window;
    attach(document, row, *tested.failure, save_tested);
  } else if (!tested.concessions.empty()) {
    row.verdict = RowVerdict::violated;
    row.problem = problem_of_concessions(document, tested);
    if (tested.witness) attach(document, row, *tested.witness, save_tested);
  } else if (outcome_is(solver::Outcome::unknown)) {
    row.problem = problem_at(
        document, guarantee, fmt::format("`{}` is neither proved nor shown to be broken", id),
        {verdict->problem, "the pack may be safe for a reason that the proof cannot use; leave it more margin"});
  } else if (!covered(tested)) {
    row.problem =
        problem_at(document, guarantee, fmt::format("the tests of `{}` missed a situation that could break it", id),
                   {"never reached: " + missed_situations(tested), "raise --runs, or try another --seed"});
  } else {
    row.verdict = verdict != nullptr ? RowVerdict::proved : RowVerdict::tested;
  }
  return row;
}

} // namespace

void add_rows(const content::Document& document, const std::vector<solver::Verdict>& verdicts,
              const properties::Results& tests, const SaveWitness& save_solved, const SaveWitness& save_tested,
              Card& card) {
  for (const properties::Tested& tested : tests.guarantees) {
    const auto verdict = std::ranges::find(verdicts, tested.guarantee, &solver::Verdict::guarantee);
    Row& row = card.rows.emplace_back(
        row_of(document, verdict != verdicts.end() ? &*verdict : nullptr, tested, save_solved, save_tested));
    if (row.witness)
      row.problem->notes.push_back("watch it happen: " + replay_command(card.path, card.root, *row.witness));
    if (row.twin)
      row.problem->notes.push_back("it should have matched: " + replay_command(card.path, card.root, *row.twin));
  }
}

} // namespace muster::cli
