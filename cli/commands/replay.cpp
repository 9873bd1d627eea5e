#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/load.hpp"
#include "content/compile.hpp"
#include "content/text.hpp"
#include "engine/page/page.hpp"
#include "engine/trace/describe.hpp"
#include "engine/trace/lines.hpp"
#include "engine/trace/read.hpp"
#include "trace_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

namespace muster::cli {
namespace {

struct Replayed {
  Int inputs = 0;
  std::vector<TraceFault> faults; ///< only the first with each id, since after a mismatch later lines differ too
  Json::Array story;
};

/// Prints one line's sentences, with the time before the first and the totals after the last.
void print_story(const std::vector<std::string>& sentences, const engine::Totals& totals, const Console& console) {
  for (const std::string& sentence : sentences) {
    const std::string time = fmt::format("{}.{:03} s", totals.t.value / 1000, totals.t.value % 1000);
    console.out << fmt::format("{:>12}  ", &sentence == &sentences.front() ? time : "");
    if (&sentence != &sentences.back()) {
      console.out << sentence << '\n';
      continue;
    }
    const std::string figures = fmt::format("{} alive, {} pending, bank {}", totals.alive, totals.pending,
                                            content::format_credits(totals.bank));
    console.out << fmt::format("{:<56}  {}\n", sentence, paint(figures, Ink::dim, console.colour_out));
  }
}

void write_page(const page::Recorder& recorder, const Pack& pack, const engine::Header& header,
                const ReplayCommand& command) {
  const std::string trace = command.trace == "-" ? "a trace" : std::filesystem::path(command.trace).filename().string();
  const std::string caption =
      fmt::format("replay of {}, seed {}, {}", trace, header.seed, pack.difficulties[header.difficulty].name);
  write_file(*command.html, recorder.html({.caption = content::printable(caption)}));
}

void refuse_to_replace_an_input(const ReplayCommand& command) {
  for (const std::string& input : {command.pack, command.trace}) {
    std::error_code missing;
    if (command.html && std::filesystem::equivalent(*command.html, input, missing)) {
      throw Unusable(fmt::format("`--html` would replace {}: name another file", content::printable(input)));
    }
  }
}

/// Plays the lines after the header. Text is printed as it goes.
Replayed play_lines(const content::Document& document, const engine::Header& header, engine::LineReader& lines,
                    const ReplayCommand& command, const Console& console) {
  const Pack& pack = document.pack;
  engine::Run run(pack, header.seed, header.difficulty);
  properties::Monitors monitors(pack, header.difficulty);
  engine::Describer describer(pack);
  page::Recorder recorder(pack, header.difficulty);
  Replayed replayed;
  while (const std::optional<std::string> text = lines.next()) {
    const engine::Line line = run.play(engine::read_input(*text));
    ++replayed.inputs;
    if (command.html) recorder.record(line, lines.number());
    if (command.format == Format::text) {
      print_story(describer.describe(line), line.totals, console);
    } else {
      for (const std::string& sentence : describer.describe(line))
        replayed.story.emplace_back(
            Json::Object{{"line", lines.number()}, {"t", line.totals.t.value}, {"text", sentence}});
    }

    std::vector<TraceFault> faults = faults_in(line, lines.number(), monitors, document);
    if (const auto difference = engine::difference(pack, *text, line))
      faults.insert(faults.begin(), {"mismatch", lines.number(), *difference});
    for (const TraceFault& fault : faults) {
      if (std::ranges::count(replayed.faults, fault.id, &TraceFault::id) > 0) continue;
      if (command.format == Format::text) console.out << fault_text(fault, console.colour_out);
      recorder.mark({std::string(fault.id), fault.message, fault.waived});
      replayed.faults.push_back(fault);
    }
  }
  if (command.html) write_page(recorder, pack, header, command);
  return replayed;
}

Replayed replay(const content::Document& document, const ReplayCommand& command, const Console& console) {
  std::ifstream file;
  if (command.trace != "-") file = open_file(command.trace);
  engine::LineReader lines(command.trace == "-" ? console.in : file);
  try {
    const std::optional<std::string> first = lines.next();
    if (!first) throw Unusable(content::printable(command.trace) + " is empty: a trace begins with its header");
    const engine::Header header = engine::read_header(document.pack, *first);
    if (header.pack_hash && header.pack_hash != content::pack_hash(document.pack)) {
      print_warning(console,
                    "the trace was recorded with another pack, or before this one changed: its `pack_hash` differs");
    }
    return play_lines(document, header, lines, command, console);
  } catch (const engine::BadLine& bad) {
    throw Unusable(fmt::format("{}, line {}: {}", content::printable(command.trace), lines.number(), bad.what()));
  }
}

} // namespace

Status run(const ReplayCommand& command, const Console& console) {
  refuse_to_replace_an_input(command);
  const Replayed replayed = replay(load_pack(command.pack, console), command, console);
  const auto errors = std::ranges::count(replayed.faults, false, &TraceFault::waived);
  if (command.format == Format::json) {
    console.out << printed(Json::Object{{"verdict", errors == 0 ? "pass" : "fail"},
                                        {"inputs", replayed.inputs},
                                        {"faults", array_of(replayed.faults, fault_object)},
                                        {"story", replayed.story}});
  } else {
    console.out << fmt::format("{}: {} replayed, with {}\n", pass_or_fail(errors == 0, console.colour_out),
                               counted(replayed.inputs, "input"),
                               errors == 0 ? "no difference and no guarantee broken" : counted(errors, "error"));
  }
  return errors == 0 ? Status::ok : Status::failed;
}

} // namespace muster::cli
