#include "commands.hpp"

#include "cli/chance/charts.hpp"
#include "cli/files.hpp"
#include "cli/load.hpp"
#include "cli/sim/options.hpp"
#include "cli/sim/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

constexpr Int default_runs = 10;

/// A fault is reported even if its witness cannot be saved. A failed write is an error only under `--witness-dir`.
Status save_witnesses(const SimCommand& command, const Series& series, Outcome& outcome, const Console& console) {
  const std::filesystem::path folder = command.witness_dir.value_or("out");
  Status status = Status::ok;
  for (MatchFault& fault : outcome.faults) {
    if (fault.waived) continue;
    const std::string path = folder / fmt::format("{}.sim-{}.jsonl", output_stems({command.pack}).front(), fault.id);
    try {
      write_witness(series, fault, path);
      fault.witness = path;
    } catch (const Unusable& problem) {
      (command.witness_dir ? print_error : print_warning)(console, problem.what());
      if (command.witness_dir) status = Status::unusable;
    }
  }
  return status;
}

/// Shows the first match with an unwaived fault, or else the first match, which `first` has recorded without marks.
std::string sim_page(const Summary& summary, const page::Recorder& first, std::size_t jobs) {
  const Series& series = summary.series;
  const std::vector<MatchFault>& faults = summary.outcome.faults;
  const auto failed = std::ranges::find(faults, false, &MatchFault::waived);
  const std::uint64_t seed = failed != faults.end() ? failed->seed : series.seed;
  const std::vector<quick::Census>& censuses = summary.outcome.censuses;
  const page::ManyMatches matches{fmt::format("{} of these matches: {}", censuses.size(), setting_of(summary)),
                                  {bands_of("", censuses)},
                                  histograms_of_expectations(series.document, jobs)};
  const page::Extras extras{fmt::format("seed {}, {}", seed, setting_of(summary)), stage::top_view(series.stage),
                            text_tables(summary), page_verdict(summary, seed), matches};
  if (faults.empty()) return first.html(extras);
  page::Recorder marked(series.document.pack, series.plan.difficulty);
  record_match(series, seed, faults, marked);
  return marked.html(extras);
}

} // namespace

Status run(const SimCommand& command, const Console& console) {
  const content::Document document = load_pack(command.pack, command.root, console);
  const sim::Plan plan = plan_of(command, document.pack);
  const std::uint64_t seed = command.seed ? seed_of(*command.seed) : 1;
  const Int runs = command.runs ? whole_number("--runs", *command.runs, {1, 1'000'000'000}) : default_runs;
  const std::size_t jobs = job_count(command.jobs);
  protect_inputs(command, document.locations.files(), seed, runs);
  std::vector<std::string> notes;
  const stage::Stage stage = stage_of(command, document.pack, notes);

  // Open the output files first, so that a bad path is reported before any match is played.
  std::optional<AtomicFile> trace;
  std::optional<AtomicFile> html;
  const std::optional<std::string> each_trace = name_of_each_trace(command);
  if (command.trace) trace.emplace(each_trace ? with_seed(*each_trace, seed) : *command.trace, Existing::write_through);
  if (command.html) html.emplace(*command.html, Existing::write_through);
  std::optional<page::Recorder> recorder;
  if (html) recorder.emplace(document.pack, plan.difficulty);

  const Series series{document, stage, plan, seed, runs};
  Outcome outcome =
      play_series(series, {trace ? &*trace : nullptr, recorder ? &*recorder : nullptr, each_trace}, jobs, console);
  if (trace) trace->finish();
  const Status saved = save_witnesses(command, series, outcome, console);
  for (std::string& note : host_notes(outcome)) notes.push_back(std::move(note));

  const Summary summary{command, series, outcome, notes};
  console.out << (command.format == Format::json ? summary_json(summary) : summary_text(summary, console.colour_out));
  if (html && recorder) {
    html->write(sim_page(summary, *recorder, jobs));
    html->finish();
  }
  return worse(saved, passed(outcome) ? Status::ok : Status::failed);
}

} // namespace muster::cli
