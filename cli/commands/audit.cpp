#include "commands.hpp"

#include "cli/files.hpp"
#include "cli/load.hpp"
#include "content/compile.hpp"
#include "content/text.hpp"
#include "engine/trace/log_lines.hpp"
#include "engine/trace/read.hpp"
#include "properties/conformance/gaps.hpp"
#include "trace_faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

namespace muster::cli {
namespace {

struct Audit {
  Int runs = 0;
  Int inputs = 0;
  Int unknown_choices = 0;
  std::vector<TraceFault> broken; ///< one for each guarantee, in order of line
  std::vector<engine::Cut> cuts;
};

/// The state for judging one run, which is the lines under one header.
struct RunAudit {
  properties::Monitors monitors;
  conformance::Gaps gaps;
};

RunAudit begin_run(const Pack& pack, const std::string& text, Audit& audit, const Console& console) {
  const engine::Header header = engine::read_header(pack, text, engine::Seed::unused);
  if (++audit.runs == 1 && header.pack_hash && header.pack_hash != content::pack_hash(pack)) {
    print_warning(console,
                  "the log was written with another pack, or before this one changed: its `pack_hash` differs");
  }
  return {{pack, header.difficulty}};
}

void judge_line(const content::Document& document, RunAudit& current, engine::Logged logged, Int number, Audit& audit) {
  current.gaps.fill(current.monitors.world(), logged);
  ++audit.inputs;
  if (current.gaps.choice_unknown()) ++audit.unknown_choices;
  for (TraceFault& fault : faults_in(logged.line, number, current.monitors, document)) {
    if (current.gaps.choice_unknown() && fault.id == promise_of(Guarantee::progress).id) continue;
    if (const auto known = std::ranges::find(audit.broken, fault.id, &TraceFault::id); known != audit.broken.end()) {
      ++known->times;
    } else {
      audit.broken.push_back(std::move(fault));
    }
  }
}

/// Judges the log. Returns what is wrong with the first unreadable line, unless that line is only a cut-off last line.
std::optional<std::string> read_log(const content::Document& document, std::istream& log, Audit& audit,
                                    const Console& console) {
  const engine::LogReader reader(document.pack);
  engine::LogLines lines(log);
  std::optional<RunAudit> current;
  try {
    while (const std::optional<std::string> text = lines.next()) {
      if (!current || engine::is_header(*text)) {
        current = begin_run(document.pack, *text, audit, console);
      } else {
        judge_line(document, *current, reader.read(*text), lines.number(), audit);
      }
    }
  } catch (const engine::BadLine& bad) {
    return fmt::format("line {}: {}", lines.number(), bad.what());
  }
  audit.cuts = lines.cuts();
  return std::nullopt;
}

void print_text(const Audit& audit, Int errors, const Console& console) {
  if (audit.unknown_choices > 0) {
    console.out << fmt::format("note: `progress` was not judged on {}, where the log leaves out what was chosen\n",
                               counted(audit.unknown_choices, "line"));
  }
  console.out << cuts_text(audit.cuts, "judged");
  console.out << fmt::format("{}: {} audited{}, with {} broken\n", pass_or_fail(errors == 0, console.colour_out),
                             counted(audit.inputs, "input"), audit.runs > 1 ? " in " + counted(audit.runs, "run") : "",
                             errors == 0 ? (audit.broken.empty() ? "no guarantee" : "only waived guarantees")
                                         : counted(errors, "guarantee"));
}

void print_json(const Audit& audit, Int errors, const Console& console) {
  const auto fault_json = [](const TraceFault& fault) {
    Json::Object object = fault_object(fault);
    object.emplace_back("times", fault.times);
    return object;
  };
  console.out << printed(Json::Object{{"verdict", errors == 0 ? "pass" : "fail"},
                                      {"runs", audit.runs},
                                      {"inputs", audit.inputs},
                                      {"faults", array_of(audit.broken, fault_json)},
                                      {"unknown_choices", audit.unknown_choices},
                                      {"cut_at_line", audit.cuts.empty() ? Json() : Json(audit.cuts.back().line)},
                                      {"cut_lines", cuts_json(audit.cuts)}});
}

} // namespace

Status run(const AuditCommand& command, const Console& console) {
  const content::Document document = load_pack(command.pack, command.root, console);
  std::ifstream file;
  if (command.trace != "-") file = open_file(command.trace);
  Audit audit;
  const auto problem = read_log(document, command.trace == "-" ? console.in : file, audit, console);
  if (command.format == Format::text) {
    for (const TraceFault& fault : audit.broken) console.out << fault_text(fault, console.colour_out);
  }
  if (problem) throw Unusable(fmt::format("{}, {}", content::printable(command.trace), *problem));
  if (audit.inputs == 0) throw Unusable(content::printable(command.trace) + " has no input to judge");

  const Int errors = std::ranges::count(audit.broken, false, &TraceFault::waived);
  (command.format == Format::json ? print_json : print_text)(audit, errors, console);
  return errors == 0 ? Status::ok : Status::failed;
}

} // namespace muster::cli
