#include "examine.hpp"

#include "cli/files.hpp"
#include "cli/witnesses.hpp"
#include "expectations.hpp"
#include "rows.hpp"
#include "solver/lints/lints.hpp"
#include "waivers.hpp"

#include <algorithm>
#include <filesystem>
#include <future>

namespace muster::cli {
namespace {

Result result_of(const Card& card, const content::Document& document, bool strict) {
  const auto any_row = [&](Standing standing) { return std::ranges::count(card.rows, standing, &Row::standing) > 0; };
  const bool has_error = std::ranges::count(card.findings, content::Severity::error, &content::Finding::severity) > 0;
  if (has_error || any_row(Standing::violated)) return Result::fail;
  const auto undecided = std::ranges::count(card.expectations, Result::undecided, &Expected::result);
  // An undecided expectation has a warning of its own, which is no fault of the pack's.
  if (strict && (std::ssize(card.findings) > undecided || !document.waivers.empty())) return Result::fail;
  return undecided > 0 || any_row(Standing::unknown) ? Result::undecided : Result::pass;
}

void export_obligations(const std::vector<solver::SmtFile>& files, const std::string& folder, const std::string& stem,
                        Examined& examined) {
  try {
    for (const solver::SmtFile& file : files)
      write_file(std::filesystem::path(folder) / (stem + "." + file.name), file.text);
  } catch (const Unusable& problem) {
    examined.problems.emplace_back(problem.what());
    examined.file_status = Status::unusable;
  }
}

} // namespace

Examined examine(const std::string& path, std::string_view bytes, const std::string& stem, const Examination& how) {
  content::Reading reading = content::read_pack(bytes);
  Examined examined{{.path = path, .text = std::move(reading.text), .findings = std::move(reading.findings)}};
  if (!reading.document) return examined;
  const content::Document& document = *reading.document;
  const Pack& pack = document.pack;
  Card& card = examined.card;

  WitnessFolder folder(pack, how.witness_dir, stem);
  const SaveWitness save = [&](std::string_view subject, const engine::Script& script) {
    return how.save_witnesses ? folder.save(subject, script) : std::nullopt;
  };

  auto testing = std::async(how.in_parallel ? std::launch::async : std::launch::deferred,
                            [&] { return properties::test_pack(pack, how.properties); });
  std::ranges::move(solver::lint(document), std::back_inserter(card.findings));
  const solver::Proofs proofs = solver::prove_pack(pack, {.export_smtlib = how.smt2_dir.has_value()});
  enforce_expectations(document, save, card);
  const properties::Results tests = testing.get();
  card.runs = tests.runs;
  card.steps = tests.steps;
  card.rows = rows_of(document, path, proofs.verdicts, tests, save);

  apply_waivers(document, how.strict, card);
  std::ranges::stable_sort(card.findings, std::less{}, [](const content::Finding& finding) {
    return std::pair(finding.span.line, finding.span.column);
  });
  card.result = result_of(card, document, how.strict);

  examined.problems = folder.problems();
  examined.file_status = folder.status();
  if (how.smt2_dir) export_obligations(proofs.files, *how.smt2_dir, stem, examined);
  return examined;
}

} // namespace muster::cli
