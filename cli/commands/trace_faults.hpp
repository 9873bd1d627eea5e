// What `replay` and `audit` find wrong in a trace.
#pragma once

#include "cli/console.hpp"
#include "cli/formats/json.hpp"
#include "content/compile.hpp"
#include "content/document.hpp"
#include "content/text.hpp"
#include "engine/trace/log_lines.hpp"
#include "engine/trace/read.hpp"
#include "properties/monitors/monitors.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::cli {

struct TraceFault {
  std::string_view id; ///< a guarantee's, or "mismatch"
  Int line = 0;        ///< the first line with such a fault
  std::string message;
  bool waived = false;
  Int times = 1; ///< on how many lines; only `audit` counts them
};

inline TraceFault fault_of(Guarantee guarantee, Int line, std::string message, const content::Document& document) {
  const std::string_view id = promise_of(guarantee).id;
  return {id, line, std::move(message), std::ranges::count(document.waivers, id, &content::Waiver::id) > 0};
}

/// Gives the line to the monitors. A guarantee that the pack's own fields give up is a fault too, as it needs a waiver.
inline std::vector<TraceFault> faults_in(const engine::Line& line, Int number, properties::Monitors& monitors,
                                         const content::Document& document) {
  std::vector<properties::Breach> breaches = monitors.watch(line);
  std::ranges::copy(monitors.conceded(), std::back_inserter(breaches));
  std::vector<TraceFault> faults;
  faults.reserve(breaches.size());
  for (const properties::Breach& breach : breaches)
    faults.push_back(fault_of(breach.guarantee, number, breach.message, document));
  return faults;
}

inline std::string fault_text(const TraceFault& fault, bool colour) {
  return fmt::format("{}: line {}: {}{}\n", fault_head(fault.id, fault.waived, colour), fault.line,
                     content::printable(fault.message),
                     fault.times > 1 ? fmt::format(" (and on {})", counted(fault.times - 1, "later line")) : "");
}

inline Json::Object fault_object(const TraceFault& fault) {
  return {{"id", fault.id}, {"line", fault.line}, {"message", fault.message}, {"waived", fault.waived}};
}

/// Warns if the header is of another pack, and returns whether it is.
inline bool warn_of_other_pack(const engine::Header& header, const Pack& pack, const Console& console) {
  if (!header.pack_hash || header.pack_hash == content::pack_hash(pack)) return false;
  print_warning(console,
                "the trace was recorded with another pack, or before this one changed: its `pack_hash` differs");
  return true;
}

/// `done` is what became of the lines before a cut, such as "judged".
inline std::string cuts_text(const std::vector<engine::Cut>& cuts, std::string_view done) {
  std::string text;
  for (const engine::Cut& cut : cuts) {
    text += cut.restarts ? fmt::format("note: a run is cut off at line {}, and a new run follows\n", cut.line)
                         : fmt::format("note: the log is cut off in the middle of line {}, and was {} up to there\n",
                                       cut.line, done);
  }
  return text;
}

inline Json cuts_json(const std::vector<engine::Cut>& cuts) {
  return array_of(cuts, [](const engine::Cut& cut) { return cut.line; });
}

} // namespace muster::cli
