#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/formats/conformance.hpp"
#include "cli/load.hpp"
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
    throw Unusable(fmt::format("{} needs the suite `{}`, which comes after `{}`", content::printable(pack.path()),
                               name_of(needed), name_of(suite)));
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
  throw Unusable(fmt::format(
      "--trace needs the log's pack: name it with --pack{}",
      *command.trace == "-" ? "" : ", since there is no " + content::printable(pack_beside(*command.trace))));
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
  const std::string usual = std::filesystem::path(command.witness_dir.value_or("out")) / "conform.failure.jsonl";
  std::error_code missing;
  const bool is_taken = (command.trace && std::filesystem::equivalent(*command.trace, usual, missing)) ||
                        (command.pack && std::filesystem::equivalent(*command.pack, pack_beside(usual), missing));
  return is_taken ? "failure-again" : "failure";
}

/// The command that plays the saved run, or else this one again.
std::string repeat_command(const ConformCommand& command, const std::optional<std::string>& saved) {
  std::string text = "muster conform";
  const auto add = [&](const char* flag, const OptionValue& value, auto quote) {
    if (value) text += fmt::format(" {} {}", flag, value == "-" ? "-" : quote(*value));
  };
  add("--trace", saved ? saved : command.trace, shell_path);
  if (!saved) {
    add("--pack", command.pack, shell_path);
    add("--root", command.root, shell_path);
    add("--suite", command.suite, shell_word);
    add("--runs", command.runs, shell_word);
    add("--seed", command.seed, shell_word);
    if (command.no_vectors) text += " --no-vectors";
  }
  add("--timeout", command.timeout, shell_word);
  text += " --";
  for (const std::string& word : command.port) text += ' ' + shell_word(word);
  return text;
}

/// Saves the failing run and its pack. If a file cannot be written, that is a warning and the failure is still shown.
SavedRun save(const conformance::Failure& failure, const ConformCommand& command, const Console& console) {
  const auto* play = std::get_if<conformance::Play>(&failure.where.task);
  if (play == nullptr) return {};
  SavedRun saved;
  WitnessFolder witnesses(play->content->pack, command.witness_dir, "conform");
  saved.trace = witnesses.save(subject_for(command), play->script,
                               {.severity = engine::Gravity::note,
                                .code = "conform",
                                .message = "the port failed at this input; these are the reference's events",
                                .suite = std::string(name_of(failure.where.suite))});
  std::vector<std::string> problems = witnesses.problems();
  try {
    if (saved.trace) {
      write_file(pack_beside(*saved.trace), play->content->source);
      saved.pack = pack_beside(*saved.trace);
    }
  } catch (const Unusable& problem) {
    problems.emplace_back(problem.what());
  }
  report_problems(console, problems, Status::ok);
  return saved;
}

} // namespace

Status run(const ConformCommand& command, const Console& console) {
  if (command.serve) {
    if (!command.port.empty()) throw Unusable("--serve is itself a port, and takes no command");
    conformance::serve(console.in, console.out);
    return Status::ok;
  }
  std::optional<TraceRuns> trace;
  const conformance::Settings settings = settings_of(command, trace, console);
  const conformance::Verdict verdict = conformance::conform(settings, [&](Int run) {
    if (console.show_progress && run % 50 == 0)
      console.err << fmt::format("\rrun {} of {}", run, settings.runs) << std::flush;
  });
  if (console.show_progress) console.err << "\r\x1b[K" << std::flush;

  const std::optional<conformance::Failure>& failure = verdict.failure;
  if (failure && failure->fault.trouble == conformance::Trouble::cannot_start) throw Unusable(failure->fault.message);
  if (!verdict.lacking.empty()) {
    throw Unusable(fmt::format("{} turns on {}, which the port's `hello` reply does not list under `additions`",
                               content::printable(*pack_path(command)),
                               content::listed(names_of(verdict.lacking), "and")));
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
