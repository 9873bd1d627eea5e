#include "pacing.hpp"

#include "content/text.hpp"
#include "rules/names.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::content::resolve {
namespace {

Meter read_meter(const Value& written, Report& report) {
  require_order(written["min"], written["max"], false, report);
  require_order(written["min"], written["start"], false, report);
  require_order(written["start"], written["max"], false, report);
  Meter read{.name = written.key,
             .bounds = {number(written["min"]), number(written["max"])},
             .start = number(written["start"], number(written["min"])),
             .host = is_true(written["host"]),
             .per_stage = number(written["per_stage"])};
  if (const Value& drift = written["drift"]; drift.usable()) {
    read.drift = Drift{number(drift["by"]), number<Millis>(drift["every_s"])};
  }
  if (const Value& kills = written["kills"]; kills.usable()) {
    const auto fade = kills["fade_m"].usable() ? std::optional(range<Length>(kills["fade_m"])) : std::nullopt;
    read.kills =
        KillScore{number(kills["points"]), fade, number<Factor>(kills["hidden"]), number<Factor>(kills["facing_away"])};
  }
  return read;
}

void require_field(const Value& cue, std::string_view given, std::string_view needed, Report& report) {
  if (!cue[given].usable() || !cue[needed].absent()) return;
  report.add(Fault::missing_field, cue[given].key_span, fmt::format("a cue with this `{}` needs `{}`", given, needed),
             {.help = fmt::format("add `{}`, or remove `{}`", needed, given)});
}

Objective read_objective(const Value& cue, Report& report) {
  const bool patrols = cue["patrol"].usable();
  const Value& written = cue["objective"];
  const Objective objective =
      from_name<Objective>(written.text).value_or(patrols ? Objective::guard : Objective::press);
  if (objective != Objective::press) require_field(cue, patrols ? "patrol" : "objective", "anchor", report);
  if (patrols && objective != Objective::guard) {
    report.add(Fault::out_of_range, written.span,
               "a cue with `patrol` has the objective `guard`, not " + ticked(written.text),
               {.help = "remove `objective` or `patrol`"});
  }
  return objective;
}

Cue read_cue(const Value& written, const Source& source) {
  require_field(written, "near_m", "anchor", source.report);
  require_field(written, "sleep_m", "near_m", source.report);
  require_order(written["near_m"], written["sleep_m"], false, source.report);
  Cue read{.name = written.key,
           .members = read_counts(written["members"], source),
           .at = number<Millis>(written["at_s"]),
           .when = read_when(written["when"], source),
           .anchor = source.named<AnchorId>(Subject::anchor, written["anchor"]),
           .near = number_if<Length>(written["near_m"]),
           .sleep = number_if<Length>(written["sleep_m"]),
           .objective = read_objective(written, source.report)};
  if (const Value& patrol = written["patrol"]; patrol.usable()) {
    read.patrol = Patrol{.pause = number<Millis>(patrol["pause_s"])};
    for (const Value* point : patrol["route_m"].items()) read.patrol->route.push_back(position(*point));
  }
  check_size(read.members, written, source.report);
  return read;
}

} // namespace

Table<MeterId, Meter> read_meters(const Source& source) {
  Table<MeterId, Meter> meters;
  for (const Value* row : source.root["meters"].items()) meters.add(read_meter(*row, source.report));
  return meters;
}

Table<AnchorId, Anchor> read_anchors(const Source& source) {
  Table<AnchorId, Anchor> anchors;
  for (const Value* row : source.root["anchors"].items()) {
    anchors.add({row->key, position((*row)["pos_m"]), number<Length>((*row)["radius_m"])});
  }
  return anchors;
}

Table<CueId, Cue> read_cues(const Source& source) {
  Table<CueId, Cue> cues;
  for (const Value* row : source.root["cues"].items()) cues.add(read_cue(*row, source));
  return cues;
}

std::vector<CueId> read_stage_cues(const Value& names, const Source& source) {
  std::vector<CueId> cues;
  std::set<CueId> listed;
  for (const Value* name : names.items()) {
    const std::optional<CueId> id = source.named<CueId>(Subject::cue, *name);
    if (!id) continue;
    cues.push_back(*id);
    if (listed.insert(*id).second) continue;
    source.report.add(Fault::duplicate_key, name->span, fmt::format("the stage lists cue {} twice", ticked(name->text)),
                      {"a cue fires once in a stage", "remove one, or give the second group a cue of its own"});
  }
  return cues;
}

std::vector<MeterScale> read_meter_scales(const Value& table, const Source& source) {
  const auto factor = [](const Value& value) { return number<Factor>(value); };
  std::vector<MeterScale> scales;
  for (const Value* rows : table.items()) {
    if (!rows->usable()) continue;
    scales.push_back(
        read_steps<Factor>(source.id<MeterId>(Subject::meter, rows->key), *rows, unit_factor, factor, source.report));
  }
  return scales;
}

std::vector<Successor> read_successors(const Value& list, const Source& source) {
  std::vector<Successor> successors;
  for (const Value* item : list.items()) {
    const Value& next = *item;
    successors.push_back({source.named<ProfileId>(Subject::profile, next["profile"]).value_or(ProfileId{}),
                          number<Millis>(next["after_s"]), read_when(next["when"], source)});
  }
  return successors;
}

std::vector<Profile> read_levels(const Profile& profile, const Value& written) {
  std::vector<Profile> levels;
  for (const Value* item : written["levels"].items()) {
    const Value& row = *item;
    Profile level = levels.empty() ? profile : levels.back();
    level.cadence = range(row["cadence_s"], level.cadence);
    level.limit = number(row["limit"], level.limit);
    level.group_size = range(row["group_size"], level.group_size);
    for (std::size_t index = 0; index < level.pool.size(); ++index) {
      level.pool[index].group_size = range((*written["pool"].items()[index])["group_size"], level.group_size);
    }
    levels.push_back(std::move(level));
  }
  return levels;
}

} // namespace muster::content::resolve
