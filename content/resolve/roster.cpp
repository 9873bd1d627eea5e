#include "roster.hpp"

#include "content/text.hpp"
#include "roles.hpp"
#include "rules/names.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::content::resolve {
namespace {

Roster sorted_roster(std::vector<std::string_view> names, bool complete) {
  std::ranges::sort(names);
  Roster roster{.complete = complete};
  for (const std::string_view name : names) roster.add(name);
  return roster;
}

Roster role_roster(const Value& roles) {
  std::vector<std::string_view> names = roster_of_keys(roles).names;
  for (const Role& role : built_in_roles()) names.emplace_back(role.name);
  return sorted_roster(names, !roles.broken);
}

Roster body_roster(const Value& bodies) {
  std::vector<std::string_view> names = roster_of_keys(bodies).names;
  names.emplace_back("default");
  return sorted_roster(names, !bodies.broken);
}

/// Broken fields count too: a label is not unknown because its `tags` lacks brackets.
void add_own_labels(const Value& enemy, std::vector<std::string_view>& labels) {
  labels.emplace_back(enemy.key);
  for (const Value* field : {enemy.find("tier"), enemy.find("tags"), enemy.find("role")}) {
    if (field == nullptr) continue;
    if (field->type == json::Type::string) labels.emplace_back(field->text);
    for (const Value* tag : field->children) labels.emplace_back(tag->text);
  }
}

Roster label_roster(const Value& enemies, const Roster& roles) {
  std::vector<std::string_view> labels = roles.names;
  labels.insert(labels.end(), {"normal", "elite", "boss"});
  for (const Value* enemy : enemies.items()) add_own_labels(*enemy, labels);
  return sorted_roster(labels, !enemies.broken && roles.complete);
}

/// For a list whose order counts. `field` holds each item's name; if empty, the item is the name.
Roster listed_roster(const Value& list, std::string_view field, std::string_view noun, Report& report) {
  Roster roster{.complete = !list.broken};
  for (const Value* item : list.items()) {
    const Value& name = field.empty() ? *item : (*item)[field];
    if (!name.usable()) {
      roster.complete = false;
    } else if (!roster.add(name.text)) {
      report.add(Fault::duplicate_key, name.span, fmt::format("there are two {} named {}", noun, ticked(name.text)),
                 {.help = "remove or rename one"});
    }
  }
  return roster;
}

} // namespace

bool Roster::add(std::string_view name) {
  const bool is_new = rows.emplace(name, names.size()).second;
  if (is_new) names.push_back(name);
  return is_new;
}

Roster roster_of_keys(const Value& table) {
  Roster roster{.complete = !table.broken};
  for (const Value* row : table.items()) roster.add(row->key);
  return roster;
}

bool is_known(const Roster& roster, std::string_view noun, std::string_view name, Span span, Report& report) {
  if (roster.rows.contains(name)) return true;
  if (roster.complete) {
    report.add(Fault::unknown_name, span, fmt::format("there is no {} {}", noun, ticked(name)),
               {noun == "label" ? "a label is an enemy's id, role, tier or tag" : "",
                help_choosing(report.suggest(name, roster.names), roster.names)});
  }
  return false;
}

Rosters gather_rosters(const Value& root, Report& report) {
  Rosters rosters;
  rosters[Subject::enemy] = roster_of_keys(root["enemies"]);
  rosters[Subject::role] = role_roster(root["roles"]);
  rosters[Subject::label] = label_roster(root["enemies"], rosters[Subject::role]);
  rosters[Subject::premade] = roster_of_keys(root["templates"]);
  rosters[Subject::profile] = roster_of_keys(root["profiles"]);
  rosters[Subject::stage] = listed_roster(root["stages"], "name", "stages", report);
  rosters[Subject::difficulty] = listed_roster(root["difficulties"], "", "difficulties", report);
  rosters[Subject::body] = body_roster(root["bodies"]);
  rosters[Subject::meter] = roster_of_keys(root["meters"]);
  rosters[Subject::anchor] = roster_of_keys(root["anchors"]);
  rosters[Subject::cue] = roster_of_keys(root["cues"]);
  return rosters;
}

void check_references(const std::vector<format::Reference>& references, const Rosters& rosters, Report& report) {
  constexpr auto nouns =
      words("enemy", "role", "label", "template", "profile", "stage", "difficulty", "body", "meter", "anchor", "cue");
  for (const auto& [subject, value, is_key] : references) {
    if (!is_known(rosters[subject], nouns[index_of(subject)], is_key ? value->key : value->text,
                  is_key ? value->key_span : value->span, report)) {
      value->broken = true;
    }
  }
}

} // namespace muster::content::resolve
