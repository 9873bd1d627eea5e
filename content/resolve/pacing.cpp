// The defaults and checks of conditions, meters and cues.
#include "content/text.hpp"
#include "fill.hpp"

#include <fmt/core.h>

namespace muster::content::resolve {
namespace {

void require_field(const Value& cue, std::string_view given, std::string_view needed, Report& report) {
  if (!cue[given].usable() || !cue[needed].absent()) return;
  report.add(Fault::missing_field, cue[given].key_span, fmt::format("a cue with this `{}` needs `{}`", given, needed),
             {.help = fmt::format("add `{}`, or remove `{}`", needed, given)});
}

} // namespace

void finish(MeterRange& bounds, const Value& written, const Source& source) {
  require_order(written["at_least"], written["at_most"], false, source.report);
  bounds.values = {number(written["at_least"]), number(written["at_most"], limits::meter)};
}

void finish(When& when, const Value& written, const Source& source) {
  require_order(written["from_s"], written["until_s"], true, source.report);
  require_order(written["min_stage"], written["max_stage"], false, source.report);
  require_order(written["min_players"], written["max_players"], false, source.report);
  when.time.min = number<Millis>(written["from_s"]);
  if (written["until_s"].usable()) when.time.max = number<Millis>(written["until_s"]) - Millis{1};
  when.stage_number = {number(written["min_stage"]), number(written["max_stage"], limits::stage_number)};
  when.players = {number(written["min_players"]), number(written["max_players"], limits::players)};
}

void finish(Meter& meter, const Value& written, const Source& source) {
  require_order(written["min"], written["max"], false, source.report);
  require_order(written["min"], written["start"], false, source.report);
  require_order(written["start"], written["max"], false, source.report);
  meter.bounds = {number(written["min"]), number(written["max"])};
  if (written["start"].absent()) meter.start = meter.bounds.min;
}

void finish(MeterScale& scale, const Value& rows, const Source& source) {
  finish_steps(scale, rows, unit_factor, source.report);
}

void finish(Cue& cue, const Value& written, const Source& source) {
  Report& report = source.report;
  require_field(written, "near_m", "anchor", report);
  require_field(written, "sleep_m", "near_m", report);
  require_order(written["near_m"], written["sleep_m"], false, report);
  const Value& objective = written["objective"];
  if (cue.patrol && !from_name<Objective>(objective.text)) cue.objective = Objective::guard;
  if (cue.objective != Objective::press) require_field(written, cue.patrol ? "patrol" : "objective", "anchor", report);
  if (cue.patrol && cue.objective != Objective::guard) {
    report.add(Fault::out_of_range, objective.span,
               "a cue with `patrol` has the objective `guard`, not " + ticked(objective.text),
               {.help = "remove `objective` or `patrol`"});
  }
  check_size(cue.members, written, report);
}

} // namespace muster::content::resolve
