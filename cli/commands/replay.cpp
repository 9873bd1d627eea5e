#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/formats/json.hpp"
#include "cli/load.hpp"
#include "content/compile.hpp"
#include "content/text.hpp"
#include "engine/page/page.hpp"
#include "engine/trace/describe.hpp"
#include "engine/trace/lines.hpp"
#include "engine/trace/read.hpp"
#include "properties/monitors/monitors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <ostream>

namespace muster::cli {
namespace {

struct Fault {
  Int line = 0;
  std::string_view id; ///< a guarantee's, or "mismatch"
  std::string message;
  bool waived = false;
};

struct Replayed {
  Int inputs = 0;
  std::vector<Fault> faults; ///< the first of each kind
  Json::Array story;
};

class Replayer {
public:
  Replayer(const content::Document& document, const engine::Header& header, Format format, const Console& console,
           page::Recorder* recorder)
      : document_(document), format_(format), console_(console), recorder_(recorder),
        run_(document.pack, header.seed, header.difficulty), monitors_(document.pack, header.difficulty),
        describer_(document.pack) {}

  void play(const std::string& text, Int number) {
    const engine::Line line = run_.play(engine::read_input(text));
    ++replayed_.inputs;
    tell_story(line, number);
    if (recorder_ != nullptr) recorder_->record(line, number);
    // Only the first mismatch is reported, since later lines would differ too. The monitors still judge every line.
    if (auto difference = engine::difference(document_.pack, text, line))
      note({number, "mismatch", std::move(*difference)});
    std::vector<properties::Breach> breaches = monitors_.watch(line);
    std::ranges::copy(monitors_.conceded(), std::back_inserter(breaches));
    for (properties::Breach& breach : breaches) {
      const std::string_view id = promise_of(breach.guarantee).id;
      const bool waived = std::ranges::count(document_.waivers, id, &content::Waiver::id) > 0;
      note({number, id, std::move(breach.message), waived});
    }
  }

  [[nodiscard]] const Replayed& replayed() const { return replayed_; }

private:
  void tell_story(const engine::Line& line, Int number) {
    const std::vector<std::string> sentences = describer_.describe(line);
    const engine::Totals& totals = line.totals;
    for (const std::string& sentence : sentences) {
      if (format_ == Format::json) {
        replayed_.story.emplace_back(Json::Object{{"line", number}, {"t", totals.t.value}, {"text", sentence}});
        continue;
      }
      const std::string time = fmt::format("{}.{:03} s", totals.t.value / 1000, totals.t.value % 1000);
      console_.out << fmt::format("{:>12}  ", &sentence == &sentences.front() ? time : "");
      if (&sentence != &sentences.back()) {
        console_.out << sentence << '\n';
        continue;
      }
      const std::string figures = fmt::format("{} alive, {} pending, bank {}", totals.alive, totals.pending,
                                              content::format_credits(totals.bank));
      console_.out << fmt::format("{:<56}  {}\n", sentence, paint(figures, Ink::dim, console_.colour_out));
    }
  }

  void note(Fault fault) {
    if (std::ranges::count(replayed_.faults, fault.id, &Fault::id) > 0) return;
    if (format_ == Format::text) {
      console_.out << fmt::format("{}: line {}: {}\n", fault_head(fault.id, fault.waived, console_.colour_out),
                                  fault.line, fault.message);
    }
    if (recorder_ != nullptr) recorder_->mark({std::string(fault.id), fault.message, fault.waived});
    replayed_.faults.push_back(std::move(fault));
  }

  const content::Document& document_;
  Format format_;
  const Console& console_;
  page::Recorder* recorder_; ///< null for no page
  engine::Run run_;
  properties::Monitors monitors_;
  engine::Describer describer_;
  Replayed replayed_;
};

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
    page::Recorder recorder(document.pack);
    Replayer replayer(document, header, command.format, console, command.html ? &recorder : nullptr);
    while (const std::optional<std::string> text = lines.next()) replayer.play(*text, lines.number());
    if (command.html) write_page(recorder, document.pack, header, command);
    return replayer.replayed();
  } catch (const engine::BadLine& bad) {
    throw Unusable(fmt::format("{}, line {}: {}", content::printable(command.trace), lines.number(), bad.what()));
  }
}

Json fault_json(const Fault& fault) {
  return Json::Object{{"id", fault.id}, {"line", fault.line}, {"message", fault.message}, {"waived", fault.waived}};
}

} // namespace

Status run(const ReplayCommand& command, const Console& console) {
  refuse_to_replace_an_input(command);
  const Replayed replayed = replay(load_pack(command.pack, console), command, console);
  const auto errors = std::ranges::count(replayed.faults, false, &Fault::waived);
  if (command.format == Format::json) {
    console.out << printed(Json::Object{{"verdict", errors == 0 ? "pass" : "fail"},
                                        {"inputs", replayed.inputs},
                                        {"faults", array_of(replayed.faults, fault_json)},
                                        {"story", replayed.story}});
  } else {
    console.out << fmt::format("{}: {} replayed, with {}\n", pass_or_fail(errors == 0, console.colour_out),
                               counted(replayed.inputs, "input"),
                               errors == 0 ? "no difference and no guarantee broken" : counted(errors, "error"));
  }
  return errors == 0 ? Status::ok : Status::failed;
}

} // namespace muster::cli
