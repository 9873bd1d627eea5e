#include "resolve.hpp"

#include "enemies.hpp"
#include "expectations.hpp"
#include "inherit.hpp"
#include "pacing.hpp"
#include "profiles.hpp"
#include "roles.hpp"
#include "rules/names.hpp"
#include "stages.hpp"
#include "tactics.hpp"

namespace muster::content::resolve {
namespace {

template <class Id> Table<Id, Named> table_of(const Roster& roster) {
  Table<Id, Named> table;
  for (const std::string_view name : roster.names) table.add({std::string(name)});
  return table;
}

Population read_population(const Value& population, const Source& source) {
  require_order(population["boss_slots"], population["hard_cap"], false, source.report);
  Population read{.hard_cap = number(population["hard_cap"]),
                  .descendants = from_name<Descendants>(population["descendants"].text).value_or(Descendants{})};
  for (const Value* rule : population["max_alive"].items()) {
    if (rule->usable()) read.max_alive.push_back({source.id<LabelId>(Subject::label, rule->key), rule->number});
  }
  for (const Value* cap : population["max_attackers"].items()) read.max_attackers.push_back(number(*cap));
  return read;
}

Arrival read_arrival(const Value& arrival) {
  return {.stagger = number<Millis>(arrival["stagger_s"]),
          .expiry = number<Millis>(arrival["expiry_s"]),
          .ring = range<Length>(arrival["ring_m"]),
          .footprint = number<Length>(arrival["footprint_m"])};
}

Squads read_squads(const Value& squads) {
  return {.sight = number<Millis>(squads["sight_s"]),
          .memory = number<Millis>(squads["memory_s"]),
          .report = number<Millis>(squads["report_s"]),
          .region = number<Length>(squads["region_m"]),
          .refresh = number<Millis>(squads["refresh_s"])};
}

std::vector<Exclusion> read_exclusions(const Value& pairs, const Source& source) {
  std::vector<Exclusion> rules;
  for (const Value* pair : pairs.items()) {
    if (pair->usable()) rules.push_back({source.label(*pair->children[0]), source.label(*pair->children[1])});
  }
  return rules;
}

std::vector<Preference> read_preferences(const Value& list, const Source& source) {
  std::vector<Preference> rules;
  for (const Value* item : list.items()) {
    const Value& rule = *item;
    rules.push_back({source.label(rule["given"]), source.label(rule["then"]), number<Factor>(rule["factor"])});
  }
  return rules;
}

std::vector<Waiver> read_waivers(const Value& list) {
  std::vector<Waiver> waivers;
  for (const Value* waiver : list.items()) waivers.push_back({(*waiver)["id"].text, (*waiver)["reason"].text});
  return waivers;
}

Pack read_fields(Table<KindId, Kind> kinds, const Source& source) {
  const Value& root = source.root;
  return {.name = root["name"].text,
          .difficulties = table_of<DifficultyId>(source.rosters[Subject::difficulty]),
          .max_players = number(root["max_players"]),
          .population = read_population(root["population"], source),
          .arrival = read_arrival(root["arrival"]),
          .squads = read_squads(root["squads"]),
          .labels = table_of<LabelId>(source.rosters[Subject::label]),
          .roles = read_roles(source),
          .kinds = std::move(kinds),
          .templates = read_templates(source),
          .exclude = read_exclusions(root["compatibility"]["exclude"], source),
          .prefer = read_preferences(root["compatibility"]["prefer"], source),
          .profiles = read_profiles(source),
          .stages = read_stages(source),
          .bodies = read_bodies(source),
          .meters = read_meters(source),
          .anchors = read_anchors(source),
          .cues = read_cues(source),
          .tactics = read_tactics(source)};
}

} // namespace

std::optional<Document> read_document(const Value& root, const std::vector<format::Reference>& references,
                                      Report& report) {
  const Rosters rosters = gather_rosters(root, report);
  check_references(references, rosters, report);
  const auto enemies = inherit(root["enemies"], rosters[Subject::enemy], "variant_of", "is a variant of", report);
  const auto profiles = inherit(root["profiles"], rosters[Subject::profile], "extends", "extends", report);
  if (!enemies || !profiles) return std::nullopt;

  const Source source{root, rosters, report};
  std::optional<Table<KindId, Kind>> kinds = read_kinds(*enemies, source);
  if (!kinds) return std::nullopt;
  Document document{read_fields(std::move(*kinds), source), read_expectations(source), read_waivers(root["waive"])};
  for (const Value* code : root["warn"].items()) document.warnings.push_back(code->text);
  if (!has_few_matches(document.pack, source)) return std::nullopt;

  document.pack = derive(std::move(document.pack));
  check_peaks(document.pack, source);
  check_bosses(document.pack, source);
  if (!report.empty()) return std::nullopt;
  fill_boss_defaults(document.pack, root);
  return document;
}

} // namespace muster::content::resolve
