#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/formats/conformance.hpp"
#include "cli/load.hpp"
#include "cli/output/guard.hpp"
#include "cli/output/shell.hpp"
#include "cli/witnesses.hpp"
#include "conform_trace.hpp"
#include "content/text.hpp"
#include "properties/conformance/serve.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <ostream>

namespace muster::cli {
namespace {

using conformance::Suite;

constexpr Millis longest_timeout{86'400'000};

std::shared_ptr<const conformance::Content> own_pack(const parts::PackFiles& pack, Suite suite,
                                                     const Console& console) {
  parts::Reading reading = load_reading(pack, console);
  if (const Suite needed = conformance::suite_of(reading.document->pack); needed > suite) {
    throw Unusable(
        fmt::format("{} needs the suite `{}`, which comes after `{}`", pack.path(), name_of(needed), name_of(suite)));
  }
  return std::make_shared<const conformance::Content>(
      conformance::Content{std::move(reading.text), std::move(reading.document->pack)});
}

/// A saved failure needs no `--pack`.
OptionValue pack_path(const ConformCommand& command) {
  if (command.pack || !command.trace) return command.pack;
  std::error_code missing;
  if (*command.trace != "-" && std::filesystem::exists(pack_beside(*command.trace), missing))
    return pack_beside(*command.trace);
  throw Unusable(fmt::format("--trace needs the log's pack: name it with --pack{}",
                             *command.trace == "-" ? "" : ", since there is no " + pack_beside(*command.trace)));
}

conformance::Settings settings_of(const ConformCommand& command, std::optional<TraceRuns>& trace,
                                  const Console& console) {
  if (command.port.empty())
    throw Unusable("name the port's command after `--`, as in: muster conform -- mono Port.exe");
  if (command.trace && (command.runs || command.seed))
    throw Unusable("--trace plays only the file, so it takes neither --runs nor --seed");
  conformance::Settings settings{.command = command.port, .vectors = !command.no_vectors};
  if (command.trace) settings.suite = trace.emplace(*command.trace, console).saved_suite().value_or(settings.suite);
  if (command.suite) settings.suite = enum_named<Suite>("suite", *command.suite);
  if (command.seed) settings.seed = seed_of(*command.seed);
  if (command.runs) settings.runs = whole_number("--runs", *command.runs, {settings.vectors ? 0 : 1, 1'000'000'000});
  if (command.timeout) settings.timeout = std::min(seconds("--timeout", *command.timeout), longest_timeout);
  if (settings.timeout == Millis{0}) throw Unusable("--timeout must be above 0");
  if (const OptionValue path = pack_path(command)) {
    const bool is_as_saved = trace && trace->saved_suite() == settings.suite;
    settings.pack = own_pack(open_pack(*path, command.root), is_as_saved ? Suite::opt_in : settings.suite, console);
  }
  if (trace)
    settings.recorded = [&trace, pack = settings.pack, suite = settings.suite] { return trace->next(pack, suite); };
  return settings;
}

/// The name of the saved run, which must not replace the trace that was played, nor its pack.
std::string subject_for(const ConformCommand& command) {
  const std::string usual = path_in(command.witness_dir.value_or(usual_witness_dir), "conform.failure.jsonl");
  std::error_code missing;
  const bool is_taken = (command.trace && std::filesystem::equivalent(*command.trace, usual, missing)) ||
                        (command.pack && std::filesystem::equivalent(*command.pack, pack_beside(usual), missing));
  return is_taken ? "failure-again" : "failure";
}

/// The command that plays the saved run, or else this one again.
std::string repeat_command(const ConformCommand& command, const std::optional<std::string>& saved) {
  const auto is_gone = [](const OptionValue& path) { return path && (*path == "-" || !is_lasting(*path)); };
  if (!saved && (is_gone(command.trace) || is_gone(command.pack))) return "run this command again, with the same input";
  std::string text = "muster conform";
  const auto add = [&](const char* flag, const OptionValue& value) {
    if (value) text += fmt::format(" {} {}", flag, shell_path(*value));
  };
  add("--trace", saved ? saved : command.trace);
  if (!saved) {
    add("--pack", command.pack);
    add("--root", command.root);
    add("--suite", command.suite);
    add("--runs", command.runs);
    add("--seed", command.seed);
    if (command.no_vectors) text += " --no-vectors";
  }
  add("--timeout", command.timeout);
  text += " --";
  for (const std::string& word : command.port) text += ' ' + shell_word(word);
  return text;
}

/// Saves the failing run and its pack. If a file cannot be written, that is a warning and the failure is still shown.
SavedRun save(const conformance::Failure& failure, const ConformCommand& command, const Console& console) {
  const auto* play = std::get_if<conformance::Play>(&failure.where.task);
  if (play == nullptr) return {};
  WitnessFolder witnesses(*console.files, play->content->pack, command.witness_dir, "conform");
  witnesses.copy_pack(play->content->source);
  Flags flags;
  flags.add("", command.pack)
      .add("suite", command.suite)
      .add("seed", command.seed)
      .add_if("no-vectors", command.no_vectors);
  flags.exact += Flags().add("trace", command.trace).add_each("port", command.port).exact;
  const OptionValue trace =
      witnesses.save(subject_for(command), flags, play->script,
                     {.severity = engine::Gravity::note,
                      .code = "conform",
                      .message = "the port failed at this input; these are the reference's events",
                      .suite = std::string(name_of(failure.where.suite))});
  report_problems(console, witnesses.problems(), Status::ok);
  return trace ? SavedRun{trace, pack_beside(*trace)} : SavedRun{};
}

} // namespace

Status run(const ConformCommand& command, const Console& console) {
  if (command.serve) {
    if (!command.port.empty()) throw Unusable("--serve is itself a port, and takes no command");
    conformance::serve(console.in, *console.files->standard_output().stream);
    return Status::ok;
  }
  std::optional<TraceRuns> trace;
  const conformance::Settings settings = settings_of(command, trace, console);
  for (const std::string& word : command.port) console.files->protect(word, "a file of the port");
  ProgressLine progress(console);
  const conformance::Verdict verdict = conformance::conform(settings, [&](Int run) {
    if (run % 50 == 0) progress.show(fmt::format("run {} of {}", run, settings.runs));
  });
  progress.show("");

  const std::optional<conformance::Failure>& failure = verdict.failure;
  if (failure && failure->fault.trouble == conformance::Trouble::cannot_start) throw Unusable(failure->fault.message);
  if (!verdict.lacking.empty()) {
    throw Unusable(fmt::format("{} turns on {}, which the port's `hello` reply does not list under `additions`",
                               *pack_path(command), content::listed(names_of(verdict.lacking), "and")));
  }
  SavedRun saved = failure ? save(*failure, command, console) : SavedRun{};
  if (failure) saved.repeat = repeat_command(command, failure->repeats && saved.pack ? saved.trace : std::nullopt);
  if (trace && failure && std::holds_alternative<conformance::Play>(failure->where.task))
    saved.line = trace->line_of(failure->first_found_at);
  if (trace) saved.cuts = trace->cuts();
  console.out << (command.format == Format::json ? conformance_json(settings, verdict, saved)
                                                 : conformance_text(settings, verdict, saved, console.colour_out));
  return failure ? Status::failed : Status::ok;
}

} // namespace muster::cli
