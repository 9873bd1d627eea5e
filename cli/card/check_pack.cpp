#include "check_pack.hpp"

#include "cli/files.hpp"
#include "cli/hashes.hpp"
#include "cli/output/file.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"
#include "solver/lints/caveats.hpp"
#include "solver/lints/lints.hpp"
#include "steps.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <future>

namespace muster::cli {
namespace {

Result result_of(const Card& card, const content::Document& document, bool strict) {
  const auto any_row = [&](RowVerdict verdict) { return std::ranges::count(card.rows, verdict, &Row::verdict) > 0; };
  const bool has_error = std::ranges::count(card.findings, content::Severity::error, &content::Finding::severity) > 0;
  if (has_error || any_row(RowVerdict::violated)) return Result::fail;
  const auto fails_strict = [&](const content::Finding& finding) {
    return content::fails_strict(finding, card.format);
  };
  if (strict && (std::ranges::any_of(card.findings, fails_strict) || !document.waivers.empty())) return Result::fail;
  const auto undecided = std::ranges::count(card.expectations, Result::undecided, &Expected::result);
  return undecided > 0 || any_row(RowVerdict::unknown) ? Result::undecided : Result::pass;
}

/// Writes none if one may not be written.
void export_obligations(const std::vector<solver::SmtFile>& files, const CheckOptions& options, const std::string& stem,
                        CheckedPack& checked) {
  constexpr Signature obligation{"; ", "\n(set-info :status unsat)\n(set-logic "};
  try {
    std::vector<Target> targets;
    targets.reserve(files.size());
    for (const solver::SmtFile& file : files)
      targets.push_back(options.files->vet("--smt2", path_in(*options.smt2_dir, stem + "." + file.name), obligation));
    for (std::size_t index = 0; index < files.size(); ++index) write_file(targets[index], files[index].text);
  } catch (const Unusable& problem) {
    checked.problems.emplace_back(problem.what());
    checked.file_status = Status::unusable;
  }
}

/// Those of `--seed` and `--runs` that are not at their defaults.
Flags test_flags(const properties::Settings& settings, bool with_runs) {
  const properties::Settings usual;
  Flags flags;
  if (settings.seed != usual.seed) flags.add("seed", std::to_string(settings.seed));
  if (with_runs && settings.runs != usual.runs) flags.add("runs", std::to_string(settings.runs));
  return flags;
}

/// The base may be sound by itself, and may have many add-ons.
void name_add_on(content::Finding& finding, const parts::PackFiles& files) {
  if (files.files[finding.span.file].layer > 0)
    finding.notes.push_back(
        fmt::format("found in checking {}; this line is in its base, and the cause may be in either",
                    content::ticked(files.path())));
}

/// `check` may reach a base through a folder that it names, and a part through `--root`. Other commands have only
/// `--root`, which must then hold both.
std::optional<std::string> root_for_all(const parts::PackFiles& files) {
  if (!files.root) return std::nullopt;
  const std::filesystem::path home = std::filesystem::path(files.path()).parent_path() / ".";
  std::string root = *files.root;
  for (const parts::File& file : files.files) {
    const std::filesystem::path real = parts::real_path(file.path);
    if (&file == &files.files.front() || parts::lies_in(real, home)) continue;
    while (!parts::lies_in(real, root) && parts::real_path(root).has_relative_path()) root = path_in(root, "..");
  }
  return root;
}

/// Takes the reading's files and findings.
Card first_card(const parts::PackFiles& files, parts::Reading& reading) {
  for (content::Finding& finding : reading.findings) name_add_on(finding, files);
  return {.path = files.path(),
          .root = root_for_all(files),
          .files = std::move(reading.files),
          .findings = std::move(reading.findings)};
}

} // namespace

engine::Shows shows_of(const content::Document& document, const content::Finding& finding) {
  using enum engine::Gravity;
  const bool is_error = finding.severity == content::Severity::error;
  const bool waivable = !is_error || find_guarantee(finding.code);
  const engine::Gravity unwaived = is_error ? error : warning;
  return {waivable && is_waived(document, finding) ? waived : unwaived, finding.code, finding.message,
          fmt::format("{}", fmt::join(finding.notes, "; ")), finding.help};
}

void attach_witness(content::Finding& finding, const Card& card, std::optional<std::string> path) {
  if (path) finding.notes.push_back("watch it happen: " + replay_command(card.path, card.root, *path));
  finding.witness = std::move(path);
}

CheckedPack check_pack(const parts::PackFiles& files, const std::string& stem, const CheckOptions& options) {
  parts::Reading reading = parts::read(files);
  CheckedPack checked{first_card(files, reading)};
  if (!reading.document) return checked;
  const content::Document& document = *reading.document;
  const Pack& pack = document.pack;
  Card& card = checked.card;
  card.format = document.format;

  std::optional<WitnessFolder> folder;
  if (options.files != nullptr) folder.emplace(*options.files, pack, options.witness_dir, stem).of(files.files.front());
  const auto saving_with = [&](const Flags& flags) -> SaveWitness {
    return [&, flags](std::string_view subject, const engine::Script& script, engine::Shows shows) {
      shows.checks_hash = checks_hash(reading.text);
      return folder ? folder->save(subject, flags, script, std::move(shows)) : std::nullopt;
    };
  };
  const SaveWitness save = saving_with({});

  auto testing = std::async(options.jobs > 1 ? std::launch::async : std::launch::deferred,
                            [&] { return properties::test_pack(pack, options.properties); });
  const solver::Model model(pack);
  const solver::KeepRun keep = [&](content::Finding& finding, std::string_view name, const engine::Script& run) {
    attach_witness(finding, card, save(name, run, shows_of(document, finding)));
  };
  std::ranges::move(solver::lint(model, document, folder ? keep : nullptr), std::back_inserter(card.findings));
  const solver::Proofs proofs = solver::prove_pack(model, {.export_smtlib = options.smt2_dir.has_value()});
  enforce_expectations(model, document, save, card);
  enforce_chances(document, {options.properties.seed, options.jobs}, saving_with(test_flags(options.properties, false)),
                  card);
  std::ranges::sort(card.expectations, std::less{}, &Expected::row);
  const properties::Results tests = testing.get();
  card.runs = tests.runs;
  card.steps = tests.steps;
  add_rows(document, proofs.verdicts, tests, save, saving_with(test_flags(options.properties, true)), card);
  for (Row& row : card.rows) row.over = solver::summed_in(model, row.guarantee);
  for (solver::Caveat& caveat : solver::caveats_of(model, card.findings)) {
    Row& row = *std::ranges::find(card.rows, caveat.guarantee, &Row::guarantee);
    row.leaves_out.push_back(std::move(caveat.text));
    if (caveat.weakens && !row.problem) row.verdict = RowVerdict::weakened;
  }

  apply_waivers(document, options.strict, card);
  std::ranges::stable_sort(card.findings, std::less{},
                           [](const content::Finding& finding) { return start_of(finding.span); });
  for (content::Finding& finding : card.findings) name_add_on(finding, files);
  for (Row& row : card.rows) {
    if (row.problem) name_add_on(*row.problem, files);
  }
  card.result = result_of(card, document, options.strict);

  if (!folder) return checked;
  checked.problems = folder->problems();
  checked.file_status = folder->status();
  if (options.smt2_dir) export_obligations(proofs.files, options, stem, checked);
  return checked;
}

Card lint_pack(const parts::PackFiles& files, bool strict) {
  parts::Reading reading = parts::read(files);
  Card card = first_card(files, reading);
  if (!reading.document) return card;
  card.result = Result::undecided;
  for (content::Finding& finding : solver::lint(reading.document->pack, *reading.document)) {
    if (!strict && finding.severity == content::Severity::warning && is_waived(*reading.document, finding)) continue;
    name_add_on(card.findings.emplace_back(std::move(finding)), files);
  }
  return card;
}

} // namespace muster::cli
