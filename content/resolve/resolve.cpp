#include "resolve.hpp"

#include "fill.hpp"

namespace muster::content::resolve {
namespace {

Pack read_fields(Table<KindId, Kind> kinds, const Source& source) {
  Pack pack = filled(Pack{}, source.root, source);
  for (const std::string_view label : source.names[Subject::label].names) pack.labels.add({std::string(label)});
  for (const std::string_view role : source.names[Subject::role].names) pack.roles.add(read_role(role, source));
  for (const std::string_view body : source.names[Subject::body].names) {
    pack.bodies.add(filled(BodyType{.name = std::string(body)}, source.root["bodies"][body], source));
  }
  pack.kinds = std::move(kinds);
  const Value& population = source.root["population"];
  require_order(population["boss_slots"], population["hard_cap"], false, source.report);
  require_template_costs(pack, source);
  check_level_copies(source);
  return pack;
}

} // namespace

std::optional<Document> read_document(const Value& root, validate::Validation& validation) {
  Report& report = validation.report;
  const NameTables tables = gather_names(root, report);
  check_references(validation.references, tables, report);
  const auto enemies = inherit(root["enemies"], tables[Subject::enemy], "variant_of", "is a variant of", report);
  const auto profiles = inherit(root["profiles"], tables[Subject::profile], "extends", "extends", report);
  if (!enemies || !profiles) return std::nullopt;

  const Source source{root, tables, validation};
  std::optional<Table<KindId, Kind>> kinds = read_kinds(*enemies, source);
  if (!kinds) return std::nullopt;
  Document document{read_fields(std::move(*kinds), source), read_expectations(source), read_chances(source),
                    read_waivers(source)};
  document.format = validation.format;
  for (const Value* code : root["warn"].items()) document.warnings.push_back(code->text);
  if (!has_few_matches(document.pack, source)) return std::nullopt;

  derive_kinds(document.pack);
  check_peaks(document.pack, source);
  check_bosses(document.pack, source);
  if (!report.empty()) return std::nullopt;
  gather_side_directors(document.pack, source);
  read_rations(document.pack, source);
  read_promotions(document.pack, source);
  if (!report.empty()) return std::nullopt;
  fill_boss_defaults(document.pack, source);
  return document;
}

} // namespace muster::content::resolve
