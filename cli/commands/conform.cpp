#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/formats/conformance.hpp"
#include "cli/load.hpp"
#include "cli/witnesses.hpp"
#include "content/text.hpp"
#include "properties/conformance/serve.hpp"

#include <fmt/core.h>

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

conformance::Settings settings_of(const ConformCommand& command, const Console& console) {
  if (command.port.empty())
    throw Unusable("name the port's command after `--`, as in: muster conform -- mono Port.exe");
  conformance::Settings settings{.command = command.port, .vectors = !command.no_vectors};
  if (command.suite) settings.suite = enum_named<Suite>("suite", *command.suite);
  if (command.seed) settings.seed = seed_of(*command.seed);
  if (command.runs) settings.runs = whole_number("--runs", *command.runs, {settings.vectors ? 0 : 1, 1'000'000'000});
  if (command.timeout) settings.timeout = std::min(seconds("--timeout", *command.timeout), longest_timeout);
  if (settings.timeout == Millis{0}) throw Unusable("--timeout must be above 0");
  if (command.pack) settings.pack = own_pack(open_pack(*command.pack, command.root), settings.suite, console);
  return settings;
}

/// Saves the failing run and its pack. If a file cannot be written, that is a warning and the failure is still shown.
SavedRun save(const conformance::Failure& failure, const OptionValue& folder, const Console& console) {
  const auto* play = std::get_if<conformance::Play>(&failure.where.task);
  if (play == nullptr) return {};
  SavedRun saved;
  WitnessFolder witnesses(play->content->pack, folder, "conform");
  saved.trace = witnesses.save(
      "failure", play->script,
      {engine::Gravity::note, "conform", "the port failed at this input; these are the reference's events"});
  std::vector<std::string> problems = witnesses.problems();
  try {
    if (saved.trace) {
      const std::string path = std::filesystem::path(*saved.trace).replace_extension(".pack.json");
      write_file(path, play->content->source);
      saved.pack = path;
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
  const conformance::Settings settings = settings_of(command, console);
  const conformance::Verdict verdict = conformance::conform(settings, [&](Int run) {
    if (console.show_progress && run % 50 == 0)
      console.err << fmt::format("\rrun {} of {}", run, settings.runs) << std::flush;
  });
  if (console.show_progress) console.err << "\r\x1b[K" << std::flush;

  const std::optional<conformance::Failure>& failure = verdict.failure;
  if (failure && failure->fault.trouble == conformance::Trouble::cannot_start) throw Unusable(failure->fault.message);
  if (!verdict.lacking.empty()) {
    throw Unusable(fmt::format("{} turns on {}, which the port's `hello` reply does not list under `additions`",
                               content::printable(*command.pack), content::listed(names_of(verdict.lacking), "and")));
  }
  const SavedRun saved = failure ? save(*failure, command.witness_dir, console) : SavedRun{};
  console.out << (command.format == Format::json ? conformance_json(settings, verdict, saved)
                                                 : conformance_text(settings, verdict, saved, console.colour_out));
  return failure ? Status::failed : Status::ok;
}

} // namespace muster::cli
