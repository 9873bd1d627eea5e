#include "about.hpp"

#include "content/text.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>

namespace muster::page {
namespace {

using content::printable;
using nlohmann::json;

json array_of(const auto& items, auto convert) {
  json array = json::array();
  for (const auto& item : items) array.push_back(convert(item));
  return array;
}

json point(Position pos) { return {{"x", centimetres(pos.x)}, {"z", centimetres(pos.z)}}; }
json length(std::optional<Length> value) { return value ? centimetres(value->value) : none; }

json kind_json(const Kind& kind) {
  return {{"name", printable(kind.name)}, {"role", number_of(kind.role)}, {"elite", kind.elite}};
}

json stage_json(const Stage& stage) {
  const auto name = [](const BossPhase& phase) { return printable(phase.name); };
  return {{"name", printable(stage.name)},
          {"cues", array_of(stage.cues, number_of<CueId>)},
          {"bossPhases", stage.boss ? array_of(stage.boss->phases, name) : json::array()}};
}

json meter_json(const Meter& meter) {
  return {{"name", printable(meter.name)}, {"min", meter.bounds.min}, {"max", meter.bounds.max}};
}

json anchor_json(const Anchor& anchor) {
  return {{"name", printable(anchor.name)}, {"pos", point(anchor.pos)}, {"radius", length(anchor.radius)}};
}

json cue_json(const Cue& cue) {
  return {{"name", printable(cue.name)},
          {"anchor", cue.anchor ? number_of(*cue.anchor) : none},
          {"near", length(cue.near)},
          {"route", cue.patrol ? array_of(cue.patrol->route, point) : json::array()}};
}

json profile_json(const Profile& profile) {
  return {{"name", printable(profile.name)}, {"anchor", profile.anchor ? number_of(*profile.anchor) : none}};
}

json pack_json(const Pack& pack) {
  return {{"name", printable(pack.name)},
          {"hardCap", pack.population.hard_cap},
          {"ring", json::array({length(pack.arrival.ring.min), length(pack.arrival.ring.max)})},
          {"memory", pack.squads.memory.value},
          {"region", length(pack.squads.region)},
          {"roles", array_of(pack.roles, [](const Role& role) { return printable(role.name); })},
          {"kinds", array_of(pack.kinds, kind_json)},
          {"profiles", array_of(pack.profiles, profile_json)},
          {"stages", array_of(pack.stages, stage_json)},
          {"meters", array_of(pack.meters, meter_json)},
          {"anchors", array_of(pack.anchors, anchor_json)},
          {"cues", array_of(pack.cues, cue_json)}};
}

/// Each cell is one number: its `Surface`, plus 4 for each decimetre of height above the stage's lowest point.
json ground_json(const stage::TopView& view) {
  const auto cell_json = [&](const stage::ViewCell& cell) {
    if (cell.surface == stage::Surface::nothing) return Int{0};
    return number_of(cell.surface) + 4 * std::max((cell.height.value - view.corner.y) / 100, Int{0});
  };
  return {{"corner", point(view.corner)},
          {"cell", static_cast<double>(view.cell.value) / 10},
          {"columns", view.columns},
          {"rows", view.rows},
          {"cells", array_of(view.cells, cell_json)}};
}

json player_ids_json(const Scene& scene) {
  std::vector<std::string> ids(scene.player_indexes.size());
  for (const auto& [player, index] : scene.player_indexes) ids[index_of(index)] = std::to_string(number_of(player));
  return ids;
}

json entry_json(const Entry& entry) {
  return json::array({entry.line, entry.elapsed, entry.t, number_of(entry.topic), entry.text, entry.director});
}

json mark_json(const Mark& mark) {
  return {{"line", mark.line},   {"id", mark.id},   {"message", mark.message}, {"waived", mark.waived},
          {"cause", mark.cause}, {"fix", mark.fix}, {"fails", mark.fails},     {"opens", mark.opens}};
}

json table_json(const TextTable& table) {
  return {{"title", table.title}, {"note", table.note}, {"columns", table.columns}, {"rows", table.rows}};
}

json or_null(const auto& value, auto convert) { return value ? json(convert(*value)) : json(); }

json verdict_json(const Verdict& verdict) { return {{"passed", verdict.passed}, {"text", verdict.text}}; }

json bands_json(const Bands& bands) {
  return {{"label", bands.label}, {"every", bands.every.value}, {"alive", bands.alive}, {"mean", bands.mean}};
}

json bar_json(const Bar& bar) {
  return {{"from", bar.from}, {"to", bar.to}, {"label", bar.label}, {"matches", bar.matches}, {"within", bar.within}};
}

json histogram_json(const Histogram& histogram) {
  return {{"title", histogram.title},
          {"sentence", histogram.sentence},
          {"verdict", histogram.verdict},
          {"bars", array_of(histogram.bars, bar_json)},
          {"never", or_null(histogram.never, bar_json)},
          {"atLeast", or_null(histogram.at_least, std::identity{})},
          {"atMost", or_null(histogram.at_most, std::identity{})}};
}

json matches_json(const ManyMatches& many) {
  return {{"caption", many.caption},
          {"bands", array_of(many.bands, bands_json)},
          {"histograms", array_of(many.histograms, histogram_json)}};
}

std::string script_safe(const json& data) {
  std::string safe;
  for (const char c : data.dump(-1, ' ', true, json::error_handler_t::replace))
    safe += c == '<' ? "\\u003c" : std::string(1, c);
  return safe;
}

} // namespace

std::string about_json(const Pack& pack, const Notes& notes, const Extras& extras) {
  std::vector<TextTable> tables = extras.tables;
  std::ranges::move(tables_of(notes.counts, pack), std::back_inserter(tables));
  const json about{{"caption", extras.caption},
                   {"verdict", or_null(extras.verdict, verdict_json)},
                   {"matches", or_null(extras.matches, matches_json)},
                   {"pack", pack_json(pack)},
                   {"ground", extras.stage && !extras.stage->cells.empty() ? ground_json(*extras.stage) : json()},
                   {"playerIds", player_ids_json(notes.scene)},
                   {"moved", notes.scene.moved},
                   {"deathShown", death_shown.value},
                   {"goals", names(Goal{})},
                   {"states", names(SquadState{})},
                   {"objectives", names(Objective{})},
                   {"sources", names(BirthSource{})},
                   {"topics", topic_names},
                   {"strides", array_of(notes.log.topics, [](const TopicCount& counts) { return counts.stride; })},
                   {"log", array_of(notes.log.entries, entry_json)},
                   {"marks", array_of(notes.marks, mark_json)},
                   {"tables", array_of(tables, table_json)}};
  return script_safe(about);
}

std::string report_json(const std::string& title, const std::vector<ManyMatches>& sections,
                        const std::vector<TextTable>& tables) {
  return script_safe(
      {{"title", title}, {"sections", array_of(sections, matches_json)}, {"tables", array_of(tables, table_json)}});
}

} // namespace muster::page
