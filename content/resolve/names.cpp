#include "names.hpp"

#include "content/text.hpp"
#include "resolve.hpp"
#include "rules/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::content::resolve {
namespace {

NameTable sorted_names(std::vector<std::string_view> names, bool complete) {
  std::ranges::sort(names);
  NameTable defined{.complete = complete};
  for (const std::string_view name : names) defined.add(name);
  return defined;
}

NameTable role_names(const Value& roles) {
  std::vector<std::string_view> names = names_of_keys(roles).names;
  for (const Role& role : built_in_roles()) names.emplace_back(role.name);
  return sorted_names(names, !roles.broken);
}

NameTable body_names(const Value& bodies) {
  std::vector<std::string_view> names = names_of_keys(bodies).names;
  names.emplace_back("default");
  return sorted_names(names, !bodies.broken);
}

/// Broken fields count too, so that a `tags` without brackets does not also make its label unknown.
void add_own_labels(const Value& enemy, std::vector<std::string_view>& labels) {
  labels.emplace_back(enemy.key);
  for (const Value* field : {enemy.find("tier"), enemy.find("tags"), enemy.find("role")}) {
    if (field == nullptr) continue;
    if (field->type == json::Type::string) labels.emplace_back(field->text);
    for (const Value* tag : field->children) labels.emplace_back(tag->text);
  }
}

NameTable label_names(const Value& enemies, const NameTable& roles) {
  std::vector<std::string_view> labels = roles.names;
  labels.insert(labels.end(), {"normal", "elite", "boss"});
  for (const Value* enemy : enemies.items()) add_own_labels(*enemy, labels);
  return sorted_names(labels, !enemies.broken && roles.complete);
}

/// The names of a list's items, in the order written. `field` holds each item's name; if empty, the item is the name.
NameTable listed_names(const Value& list, std::string_view field, std::string_view noun, Report& report) {
  NameTable defined{.complete = !list.broken};
  std::vector<Span> spans; // of the names in `defined`
  for (const Value* item : list.items()) {
    const Value& name = field.empty() ? *item : (*item)[field];
    if (!name.usable()) {
      defined.complete = false;
    } else if (defined.add(name.text)) {
      spans.push_back(name.span);
    } else {
      report.add(Fault::duplicate_key, name.span, fmt::format("there are two {} named {}", noun, ticked(name.text)),
                 {"the first is " + report.at(spans[defined.rows.at(name.text)]), "remove or rename one"});
    }
  }
  return defined;
}

} // namespace

bool NameTable::add(std::string_view name) {
  const bool is_new = rows.emplace(name, names.size()).second;
  if (is_new) names.push_back(name);
  return is_new;
}

NameTable names_of_keys(const Value& table) {
  NameTable defined{.complete = !table.broken};
  for (const Value* row : table.items()) defined.add(row->key);
  return defined;
}

bool is_known(const NameTable& defined, std::string_view noun, std::string_view name, Span span, Report& report) {
  if (defined.rows.contains(name)) return true;
  if (defined.complete) {
    report.add(Fault::unknown_name, span, fmt::format("there is no {} {}", noun, ticked(name)),
               {noun == "label" ? "a label is an enemy's id, role, tier or tag" : "",
                help_choosing(report.suggest(name, defined.names), defined.names)});
  }
  return false;
}

NameTables gather_names(const Value& root, Report& report) {
  NameTables tables;
  tables[Subject::enemy] = names_of_keys(root["enemies"]);
  tables[Subject::role] = role_names(root["roles"]);
  tables[Subject::label] = label_names(root["enemies"], tables[Subject::role]);
  tables[Subject::premade] = names_of_keys(root["templates"]);
  tables[Subject::profile] = names_of_keys(root["profiles"]);
  tables[Subject::stage] = listed_names(root["stages"], "name", "stages", report);
  tables[Subject::difficulty] = listed_names(root["difficulties"], "", "difficulties", report);
  tables[Subject::body] = body_names(root["bodies"]);
  tables[Subject::meter] = names_of_keys(root["meters"]);
  tables[Subject::anchor] = names_of_keys(root["anchors"]);
  tables[Subject::cue] = names_of_keys(root["cues"]);
  return tables;
}

void check_references(const std::vector<validate::Reference>& references, const NameTables& tables, Report& report) {
  for (const auto& [subject, value, is_key] : references) {
    if (!is_known(tables[subject], name_of(subject), is_key ? value->key : value->text,
                  is_key ? value->key_span : value->span, report)) {
      value->broken = true;
    }
  }
}

} // namespace muster::content::resolve
