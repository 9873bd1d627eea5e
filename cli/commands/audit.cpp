#include "commands.hpp"

#include "cli/audit/pace.hpp"
#include "cli/files.hpp"
#include "cli/load.hpp"
#include "cli/output/file.hpp"
#include "cli/sim/options.hpp"
#include "content/text.hpp"
#include "engine/page/page.hpp"
#include "engine/trace/read.hpp"

#include <filesystem>
#include <ostream>

namespace muster::cli {
namespace {

properties::Leeway leeway_of(const AuditCommand& command) {
  constexpr Int most = 60'000;
  const auto rounded_up = [](const char* flag, const OptionValue& text) {
    return text ? (thousandths(flag, *text, {0, most * 1000}) + 999) / 1000 : 0;
  };
  return {{rounded_up("--tolerance-ms", command.tolerance_ms)}, {rounded_up("--tolerance-mm", command.tolerance_mm)}};
}

/// The run that the page shows.
struct ShownRun {
  page::Recorder recorder;
  Int number = 0;
  bool fails = false;
  std::string gaps{}; ///< what the page cannot draw
};

/// Takes a log's lines in order.
class Auditor {
public:
  Auditor(const content::Document& document, const AuditCommand& command, const Console& console)
      : document_(document), command_(command), console_(console), leeway_(leeway_of(command)), reader_(document.pack) {
    if (command.pace) pace.emplace(document.pack);
  }

  void take(const std::string& text, Int number) {
    if (!run_ || engine::is_header(text)) return begin_run(text);
    const std::size_t found = run_->kinds_found();
    std::vector<engine::Line> lines = run_->watch(reader_.read(text), number);
    ++outcome.inputs;
    for (engine::Line& line : lines) {
      if (recording_) recording_->recorder.record(line, number);
      if (pace) pace->add(std::move(line));
    }
    if (recording_ && run_->kinds_found() > found) recording_->recorder.keep_frame();
  }

  void end_run() {
    if (!run_) return;
    const audit::RunVerdict verdict = run_->verdict();
    const audit::Contents& contents = run_->contents();
    add_run(outcome, verdict, contents);
    has_matter |= verdict.unjudged.empty() ? contents.inputs.any() : contents.events.any();
    if (pace) pace->end_run(contents);
    if (recording_) choose_page(verdict, contents);
    run_.reset();
  }

  AuditOutcome outcome;
  bool has_matter = false; ///< some line could have broken a guarantee
  std::optional<PaceMeter> pace;
  std::optional<ShownRun> shown;

private:
  void begin_run(const std::string& text) {
    end_run();
    const Pack& pack = document_.pack;
    const engine::Header header = engine::read_header(pack, text, engine::Seed::unused);
    has_warned_ = has_warned_ || warn_of_other_pack(header, pack, console_);
    ++outcome.runs;
    run_.emplace(pack, header.difficulty, leeway_, command_.events_only);
    if (pace) pace->begin_run(header.difficulty);
    if (command_.html) recording_.emplace(ShownRun{{pack, header.difficulty}, outcome.runs});
    inputs_before_ = outcome.inputs;
  }

  /// The page shows the first run that fails, or else the longest.
  void choose_page(const audit::RunVerdict& verdict, const audit::Contents& contents) {
    for (const TraceFault& fault : faults_of(verdict.findings, document_)) {
      recording_->recorder.mark(
          {.id = std::string(fault.id), .message = fault.message, .waived = fault.waived, .line = fault.line});
      recording_->fails |= !fault.waived;
    }
    if (!contents.bank) recording_->gaps += "; it has no `bank`, so that plot stays at 0";
    if (contents.member_birth && !contents.position) recording_->gaps += "; its births have no `pos`";
    const Int length = outcome.inputs - inputs_before_;
    if (shown && (shown->fails || (!recording_->fails && length <= shown_length_))) return;
    shown.emplace(std::move(*recording_));
    shown_length_ = length;
  }

  const content::Document& document_;
  const AuditCommand& command_;
  const Console& console_;
  properties::Leeway leeway_;
  engine::LogReader reader_;
  std::optional<audit::RunAudit> run_;
  std::optional<ShownRun> recording_;
  Int inputs_before_ = 0;
  Int shown_length_ = 0;
  bool has_warned_ = false;
};

void read_log(InputFile& log, Auditor& auditor, const content::Document& document, const AuditCommand& command,
              const Console& console) {
  engine::LogLines lines(log.stream());
  const std::string name = content::printable(command.trace);
  try {
    while (const std::optional<std::string> text = lines.next()) auditor.take(*text, lines.number());
  } catch (const engine::BadLine& bad) {
    auditor.end_run();
    for (const TraceFault& fault : faults_of(auditor.outcome.findings, document)) {
      if (command.format == Format::text) console.out << fault_text(fault, console.colour_out);
    }
    throw Unusable(fmt::format("{}, line {}: {}", name, lines.number(), bad.what()));
  }
  auditor.end_run();
  const std::vector<engine::Cut>& cuts = auditor.outcome.cuts = lines.cuts();
  if (auditor.outcome.inputs == 0 && !cuts.empty())
    throw Unusable(fmt::format("{}, line {}: {}", name, cuts.front().line, cuts.front().cause));
  if (!auditor.has_matter)
    throw Unusable(fmt::format("{} has no {} to judge", name, auditor.outcome.inputs == 0 ? "input" : "event"));
}

SimCommand sim_flags(const AuditCommand& command) {
  if (!command.pace && (command.players || command.skill || command.runs))
    throw Unusable("--players, --skill and --runs are for the matches that --pace plays");
  if (!command.pace && !command.html && command.mesh) throw Unusable("--mesh is for --html and --pace");
  return {.runs = command.runs,
          .players = command.players,
          .mesh = command.mesh,
          .scale = command.scale,
          .crop = command.crop,
          .unity = command.unity,
          .flip = command.flip,
          .skill = command.skill};
}

} // namespace

Status run(const AuditCommand& command, const Console& console) {
  const content::Document document = load_pack(command.pack, command.root, console);
  const SimCommand flags = sim_flags(command);
  InputFile log(command.trace, "the log", console);
  std::vector<std::string> notes;
  std::optional<stage::Stage> stage;
  if (command.pace || command.mesh) stage.emplace(stage_of(flags, document.pack, notes, *console.files));
  for (const std::string& note : notes) print_warning(console, note);
  std::optional<OutputFile> html(console.files->claim_if("--html", command.html, "the page"));

  Auditor auditor(document, command, console);
  read_log(log, auditor, document, command, console);
  AuditOutcome& outcome = auditor.outcome;
  if (auditor.pace) outcome.pace = auditor.pace->report(flags, document, *stage, console);
  const std::vector<TraceFault> faults = faults_of(outcome.findings, document);
  console.out << (command.format == Format::json ? audit_json(outcome, faults)
                                                 : audit_text(outcome, faults, console.colour_out));

  if (html) {
    page::Extras extras = audit_extras(outcome, faults);
    extras.caption = content::printable(fmt::format(
        "audit of {}{}{}", command.trace == "-" ? "a log" : std::filesystem::path(command.trace).filename().string(),
        outcome.runs > 1 ? fmt::format(", run {} of {}", auditor.shown->number, outcome.runs) : "",
        auditor.shown->gaps));
    if (command.mesh) extras.stage = stage::top_view(*stage);
    html->write(auditor.shown->recorder.html(extras));
    html->finish();
  }
  return std::ranges::all_of(faults, &TraceFault::waived) ? Status::ok : Status::failed;
}

} // namespace muster::cli
