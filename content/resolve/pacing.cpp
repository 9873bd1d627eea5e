// The defaults and checks of conditions, meters, cues and encounters.
#include "content/text.hpp"
#include "fill.hpp"

#include <fmt/format.h>

namespace muster::content::resolve {
namespace {

void require_field(const Value& owner, std::string_view given, std::string_view needed, Report& report,
                   std::string_view noun = "a cue") {
  if (!owner[given].usable() || !owner[needed].absent()) return;
  report.add(Fault::missing_field, owner[given].key_span,
             fmt::format("{} with this `{}` needs `{}`", noun, given, needed),
             {.help = fmt::format("add `{}`, or remove `{}`", needed, given)});
}

/// `until` is the first time outside the range.
Range<Millis> times_between(const Value& from, const Value& until, Report& report) {
  require_order(from, until, true, report);
  return {number<Millis>(from), until.usable() ? number<Millis>(until) - Millis{1} : limits::run_time};
}

} // namespace

void finish(MeterRange& bounds, const Value& written, const Source& source) {
  require_order(written["at_least"], written["at_most"], false, source.report);
  bounds.values = {number(written["at_least"]), number(written["at_most"], limits::meter)};
}

void finish(When& when, const Value& written, const Source& source) {
  when.time = times_between(written["from_s"], written["until_s"], source.report);
  when.stage_time = times_between(written["stage_from_s"], written["stage_until_s"], source.report);
  require_order(written["min_stage"], written["max_stage"], false, source.report);
  require_order(written["min_players"], written["max_players"], false, source.report);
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

void finish(Encounter& encounter, const Value& written, const Source& source) {
  require_field(written, "near_m", "anchor", source.report, "an encounter");
  if (!encounter.anchor || encounter.near) return;
  encounter.near = number<Length>(source.root["anchors"][written["anchor"].text]["radius_m"]);
}

} // namespace muster::content::resolve
