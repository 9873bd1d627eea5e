#include "commands.hpp"

#include "cli/chance/charts.hpp"
#include "cli/files.hpp"
#include "cli/load.hpp"
#include "cli/output/file.hpp"
#include "cli/sim/options.hpp"
#include "cli/sim/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

constexpr Int default_runs = 10;

Status save_witnesses(const SimCommand& command, const parts::File& source, const Series& series, Outcome& outcome,
                      const Console& console) {
  WitnessFolder folder(*console.files, series.document.pack, command.witness_dir, output_stems({command.pack}).front());
  folder.of(source);
  for (MatchFault& fault : outcome.faults) {
    if (!fault.waived) save_witness(series, fault, folder, match_flags(command));
  }
  report_problems(console, folder.problems(), folder.status());
  return folder.status();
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
  const parts::PackFiles files = open_pack(command.pack, command.root);
  const content::Document document = *load_reading(files, console).document;
  const sim::Plan plan = plan_of(command, document.pack);
  const std::uint64_t seed = command.seed ? seed_of(*command.seed) : 1;
  const Int runs = command.runs ? whole_number("--runs", *command.runs, {1, 1'000'000'000}) : default_runs;
  const std::size_t jobs = job_count(command.jobs);
  std::vector<std::string> notes;
  const stage::Stage stage = stage_of(command, document.pack, notes, *console.files);

  // Open the output files first, so that a bad path is reported before any match is played.
  const std::optional<Target> html_target = console.files->claim_if("--html", command.html, "the page");
  const TraceFiles traces(command, seed, runs, *console.files);
  std::optional<OutputFile> trace(traces.claim(seed));
  std::optional<OutputFile> html(html_target);
  std::optional<page::Recorder> recorder;
  if (html) recorder.emplace(document.pack, plan.difficulty);

  const Series series{document, stage, plan, seed, runs};
  Outcome outcome =
      play_series(series, {trace ? &*trace : nullptr, recorder ? &*recorder : nullptr, &traces}, jobs, console);
  if (trace) trace->finish();
  const Status saved = save_witnesses(command, files.files.front(), series, outcome, console);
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
