#include "commands.hpp"

#include "cli/breaches.hpp"
#include "cli/files.hpp"
#include "cli/load.hpp"
#include "cli/output/file.hpp"
#include "content/text.hpp"
#include "engine/page/page.hpp"
#include "engine/trace/describe.hpp"
#include "engine/trace/log_lines.hpp"
#include "engine/trace/read.hpp"
#include "replay_shown.hpp"
#include "trace_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <set>

namespace muster::cli {
namespace {

struct ReplayFault {
  TraceFault fault;
  solver::Advice advice;
};

struct Replayed {
  Int inputs = 0;
  std::vector<ReplayFault> faults; ///< only the first with each id, since after a mismatch later lines differ too
  std::optional<Shown> shown;
  Json::Array story;
  std::set<std::string_view> excused; ///< the guarantees that the pack breaks, in a trace that is about a port
  std::vector<engine::Cut> cuts;
};

/// `conform` plays packs that break guarantees on purpose, since a port must break them in the same way.
bool is_of_a_port(const Replayed& replayed) {
  return replayed.shown && replayed.shown->outdated.empty() && replayed.shown->shows.code == "conform";
}

Int errors_in(const Replayed& replayed) {
  return std::ranges::count_if(replayed.faults, [](const ReplayFault& each) { return !each.fault.waived; });
}

/// The last line of the text. It says "pass" only if the trace shows nothing wrong, and never did.
std::string replay_verdict(const Replayed& replayed, bool colour) {
  const std::string inputs = counted(replayed.inputs, "input") + " replayed";
  if (const Int errors = errors_in(replayed); errors > 0)
    return fmt::format("{}: {}, with {}", pass_or_fail(false, colour), inputs, counted(errors, "error"));
  const std::optional<Shown>& shown = replayed.shown;
  if (!replayed.excused.empty()) {
    return fmt::format("{}: {}, with no difference; the pack itself breaks {}, which is no fault of the port",
                       pass_or_fail(true, colour), inputs,
                       content::listed({replayed.excused.begin(), replayed.excused.end()}, "and"));
  }
  if (!shown || !is_complaint(*shown))
    return fmt::format("{}: {}, with no difference and no guarantee broken", pass_or_fail(true, colour), inputs);
  if (!shown->outdated.empty()) {
    return fmt::format("{}: {}, with no difference and no guarantee broken; check the pack again for {}",
                       paint("outdated", Ink::yellow, colour), inputs, content::ticked(shown->shows.code));
  }
  return fmt::format("{}: {} with no difference, and they show {}",
                     paint("reproduced", fails(*shown) ? Ink::red : Ink::yellow, colour), inputs,
                     shown_head(*shown, colour));
}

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

std::string replay_page(const page::Recorder& recorder, const Pack& pack, const engine::Header& header,
                        const Replayed& replayed, const ReplayCommand& command) {
  const std::string trace = command.trace == "-" ? "a trace" : std::filesystem::path(command.trace).filename().string();
  page::Extras extras{.caption = content::printable(fmt::format("replay of {}, seed {}, {}", trace, header.seed,
                                                                pack.difficulties[header.difficulty].name))};
  if (errors_in(replayed) > 0 || (replayed.shown && fails(*replayed.shown)))
    extras.verdict = {false, replay_verdict(replayed, false)};
  return recorder.html(extras);
}

/// Plays the lines after the header. Text is printed as it goes.
class Replayer {
public:
  Replayer(const content::Document& document, const engine::Header& header, std::optional<Shown> shown,
           const ReplayCommand& command, const Console& console)
      : document_(document), header_(header), command_(command), console_(console),
        run_(document.pack, header.seed, header.difficulty), monitors_(document.pack, header.difficulty),
        adviser_(document), describer_(document.pack),
        recorder_(document.pack, header.difficulty), replayed_{.shown = std::move(shown)} {}

  void play(const std::string& text, Int number) {
    const engine::Line line = run_.play(engine::read_input(text));
    ++replayed_.inputs;
    last_number_ = number;
    adviser_.follow(line);
    if (command_.html) recorder_.record(line, number);
    tell(line, number);

    std::vector<TraceFault> faults = faults_in(line, number, monitors_, document_);
    std::optional<Shown>& shown = replayed_.shown;
    if (is_of_a_port(replayed_)) {
      for (const TraceFault& fault : std::exchange(faults, {})) replayed_.excused.insert(fault.id);
    }
    if (const auto difference = engine::difference(document_.pack, text, line)) {
      faults.insert(faults.begin(), {"mismatch", number, *difference});
      if (shown && !shown->line && shown->outdated.empty()) shown->outdated = "the rules or the trace have changed";
    }
    const bool is_the_moment = shown && shown->shows.line == replayed_.inputs + 1;
    for (const TraceFault& fault : faults) report(fault, is_the_moment);
    if (is_the_moment) show();
  }

  Replayed finish(std::optional<OutputFile>& html) && {
    std::optional<Shown>& shown = replayed_.shown;
    if (shown && !shown->line) {
      if (shown->shows.line > replayed_.inputs + 1 && shown->outdated.empty())
        shown->outdated = "its moment has been cut from the file";
      show();
    }
    if (html) html->write(replay_page(recorder_, document_.pack, header_, replayed_, command_));
    return std::move(replayed_);
  }

private:
  void tell(const engine::Line& line, Int number) {
    const std::vector<std::string> sentences = describer_.describe(line);
    if (command_.format == Format::text) return print_story(sentences, line.totals, console_);
    for (const std::string& sentence : sentences)
      replayed_.story.emplace_back(Json::Object{{"line", number}, {"t", line.totals.t.value}, {"text", sentence}});
  }

  /// Where the header speaks of the same guarantee, its cause and fix stand for both, and the fault is not said twice.
  void report(const TraceFault& fault, bool is_the_moment) {
    const auto is_known = [&](const ReplayFault& known) { return known.fault.id == fault.id; };
    if (std::ranges::any_of(replayed_.faults, is_known)) return;
    const std::optional<Shown>& shown = replayed_.shown;
    const bool is_shown = shown && shown->outdated.empty() && shown->shows.code == fault.id;
    const solver::Advice advice =
        is_shown ? solver::Advice{shown->shows.cause, shown->shows.fix} : adviser_.advice_on(fault.id, run_.snapshot());
    replayed_.faults.push_back({fault, advice});
    if (!is_shown) recorder_.mark({std::string(fault.id), fault.message, fault.waived, advice.cause, advice.help});

    const bool is_repeated =
        is_shown && is_the_moment && shown->shows.message == fault.message && fault.waived != fails(*shown);
    if (command_.format != Format::text || is_repeated) return;
    console_.out << fault_text(fault, console_.colour_out);
    if (!is_shown) console_.out << cause_and_fix_text(advice.cause, advice.help);
  }

  /// Shows the header's words at the line last played.
  void show() {
    Shown& shown = *replayed_.shown;
    shown.line = last_number_;
    if (command_.format == Format::text) console_.out << shown_text(shown, console_.colour_out);
    recorder_.mark(shown_mark(shown));
  }

  const content::Document& document_;
  const engine::Header& header_;
  const ReplayCommand& command_;
  const Console& console_;
  engine::Run run_;
  properties::Monitors monitors_;
  BreachAdviser adviser_;
  engine::Describer describer_;
  page::Recorder recorder_;
  Replayed replayed_;
  Int last_number_ = 1;
};

Replayed replay(const content::Reading& reading, const ReplayCommand& command, const Console& console) {
  const content::Document& document = *reading.document;
  InputFile trace(command.trace, "the trace", console);
  std::optional<OutputFile> html(console.files->claim_if("--html", command.html, "the page"));
  engine::LogLines lines(trace.stream());
  const auto refuse_cut = [&] {
    if (lines.cuts().empty()) return;
    const engine::Cut& cut = lines.cuts().front();
    throw Unusable(fmt::format("{}, line {}: {}", command.trace, cut.line, cut.cause));
  };
  try {
    const std::optional<std::string> first = lines.next();
    if (!first) refuse_cut();
    if (!first) throw Unusable(command.trace + " is empty: a trace begins with its header");
    const engine::Header header = engine::read_header(document.pack, *first);
    warn_of_other_pack(header, document.pack, console);
    Replayer replayer(document, header, shown_by(*first, header, reading, console), command, console);
    while (const std::optional<std::string> text = lines.next()) {
      if (engine::is_header(*text))
        throw engine::BadLine("a second run begins here, and `replay` plays one; `audit` and `conform` take several");
      replayer.play(*text, lines.number());
    }
    if (!lines.is_compressed()) refuse_cut(); // whole lines of plain text can be kept with `head`
    Replayed replayed = std::move(replayer).finish(html);
    if (html) html->finish();
    replayed.cuts = lines.cuts();
    return replayed;
  } catch (const engine::BadLine& bad) {
    throw Unusable(fmt::format("{}, line {}: {}", command.trace, lines.number(), bad.what()));
  }
}

Json replay_fault_json(const ReplayFault& each) {
  Json::Object object = fault_object(each.fault);
  object.insert(object.end(), {{"cause", each.advice.cause}, {"fix", each.advice.help}});
  return object;
}

} // namespace

Status run(const ReplayCommand& command, const Console& console) {
  const parts::Reading reading = load_reading(open_pack(command.pack, command.root), console);
  const Replayed replayed = replay(reading, command, console);
  const bool holds = errors_in(replayed) == 0;
  if (command.format == Format::json) {
    console.out << printed(Json::Object{{"verdict", holds ? "pass" : "fail"},
                                        {"inputs", replayed.inputs},
                                        {"faults", array_of(replayed.faults, replay_fault_json)},
                                        {"shows", replayed.shown ? shown_json(*replayed.shown) : Json()},
                                        {"story", replayed.story},
                                        {"broken_by_pack", array_of(replayed.excused, std::identity{})},
                                        {"cut_lines", cuts_json(replayed.cuts)}});
  } else {
    console.out << cuts_text(replayed.cuts, "replayed") << replay_verdict(replayed, console.colour_out) << '\n';
  }
  return holds ? Status::ok : Status::failed;
}

} // namespace muster::cli
