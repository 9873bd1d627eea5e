// `unused`: something that the pack defines, but that has no effect.
#include "passes.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

void report_unused(Findings& findings, const FieldPath& field, std::string message, std::string note,
                   std::string help) {
  findings.add({"unused",
                Severity::warning,
                findings.locations().find_key(field),
                std::move(message),
                {std::move(note)},
                std::move(help)});
}

struct Wording {
  const char* table;
  const char* noun;
  const char* note;
  const char* help;
};

template <class Id, class Row>
void lint_table(const Table<Id, Row>& table, const std::set<Id>& used, const Wording& wording, Findings& findings) {
  for (const Id id : table.ids()) {
    const FieldPath field{wording.table, table[id].name};
    if (used.contains(id) || !findings.locations().is_set(field)) continue;
    report_unused(findings, field, fmt::format("{} {} is never used", wording.noun, ticked(table[id].name)),
                  wording.note, wording.help);
  }
}

/// The rows of a table that other rows inherit from, by `field`.
template <class Id, class Row>
std::set<Id> parents_in(const Table<Id, Row>& rows, const char* table, const char* field, const Findings& findings) {
  std::set<std::string_view> names;
  for (const Row& row : rows) names.insert(findings.locations().text({table, row.name, field}));
  std::set<Id> parents;
  for (const Id id : rows.ids()) {
    if (names.contains(rows[id].name)) parents.insert(id);
  }
  return parents;
}

void lint_enemies(const Pack& pack, Findings& findings) {
  std::set<KindId> kinds = kinds_listed(pack);
  std::set<RoleId> roles;
  std::set<BodyTypeId> bodies;
  kinds.merge(parents_in(pack.kinds, "enemies", "variant_of", findings));
  for (const Kind& kind : pack.kinds) {
    for (const KindCount& child : kind.splits_into) kinds.insert(child.kind);
    roles.insert(kind.role);
    bodies.insert(kind.body);
  }
  for (const Stage& stage : pack.stages) {
    if (stage.boss) kinds.insert(stage.boss->kind);
  }
  lint_table(pack.kinds, kinds,
             {"enemies", "enemy", "no pool, template, cue, boss, `splits_into` or `variant_of` names it",
              "add it to a pool, or remove it"},
             findings);
  lint_table(pack.roles, roles, {"roles", "role", "no enemy has it", "give it to an enemy, or remove it"}, findings);
  lint_table(pack.bodies, bodies, {"bodies", "body", "no enemy has it", "give it to an enemy, or remove it"}, findings);
}

void lint_profiles(const Pack& pack, const Model& model, Findings& findings) {
  std::set<ProfileId> profiles = parents_in(pack.profiles, "profiles", "extends", findings);
  std::set<TemplateId> templates = summoned_templates(pack);
  for (const auto& [id, levels] : model.profiles()) profiles.insert(id);
  for (const Profile& profile : pack.profiles) templates.insert(profile.templates.begin(), profile.templates.end());
  lint_table(pack.profiles, profiles,
             {"profiles", "profile", "no stage names it or leads to it, and no profile extends it",
              "name it in `stages`, or remove it"},
             findings);
  lint_table(pack.templates, templates,
             {"templates", "template", "no profile lists it", "add it to a profile's `templates`, or remove it"},
             findings);
}

/// Profiles may share a table of categories and have different pools; one use is enough.
void lint_categories(const Pack& pack, Findings& findings) {
  std::map<content::Start, FieldPath> idle;
  std::set<content::Start> used;
  for (const Profile& profile : pack.profiles) {
    std::vector<bool> named(profile.categories.size());
    for (const PoolEntry& entry : profile.pool) {
      if (entry.category) named[index_of(*entry.category)] = true;
    }
    for (const CategoryId id : profile.categories.ids()) {
      const FieldPath field{"profiles", profile.name, "categories", profile.categories[id].name};
      const content::Start place = start_of(findings.locations().find_key(field));
      idle.try_emplace(place, field);
      if (named[index_of(id)]) used.insert(place);
    }
  }
  for (const auto& [place, field] : idle) {
    if (used.contains(place)) continue;
    report_unused(findings, field, fmt::format("category {} is never used", ticked(field.back())),
                  "no pool entry names it", "give it to an entry, or remove it");
  }
}

void lint_max_alive(const Pack& pack, Findings& findings) {
  std::vector<bool> gates(pack.population.max_alive.size());
  std::set<KindId> gated = kinds_listed(pack);
  // A cue that has slept owes its members' descendants too.
  std::set<KindId> sleepers;
  for (const Cue& cue : pack.cues) {
    for (const KindCount& member : cue.members) {
      if (cue.sleep) sleepers.insert(member.kind);
    }
  }
  gated.merge(with_families(pack, std::move(sleepers)));
  for (const KindId kind : gated) {
    for (const std::size_t rule : pack.kinds[kind].max_alive) gates[rule] = true;
  }
  for (std::size_t index = 0; index < gates.size(); ++index) {
    const MaxAlive& rule = pack.population.max_alive[index];
    if (gates[index] && rule.most < pack.population.hard_cap) continue;
    const std::string& label = pack.labels[rule.label].name;
    report_unused(findings, {"population", "max_alive", label},
                  fmt::format("`max_alive` of {} has no effect", ticked(label)),
                  gates[index] ? findings.cite("`hard_cap` stops a purchase first", {"population", "hard_cap"})
                               : "it gates only purchases and cues, and no pool, template or cue holds such an enemy",
                  gates[index] ? "lower it, or remove it" : "remove it, or name a label that can be bought");
  }
}

/// Marks each exclusion and preference whose two labels can meet in one of the profile's procedural groups.
void mark_rules_in_use(const ProfileModel& model, std::vector<bool>& exclusions, std::vector<bool>& preferences) {
  const Pack& pack = model.pack;
  if (model.entries.empty() || model.profile.group_size.max < 2) return;
  std::vector<bool> present(pack.labels.size());
  for (const Offer& entry : model.entries) {
    for (const LabelId label : pack.kinds[entry.kind].labels) present[index_of(label)] = true;
  }
  const auto both = [&](LabelId a, LabelId b) { return present[index_of(a)] && present[index_of(b)]; };
  for (std::size_t rule = 0; rule < exclusions.size(); ++rule) {
    if (both(pack.exclude[rule].first, pack.exclude[rule].second)) exclusions[rule] = true;
  }
  for (std::size_t rule = 0; rule < preferences.size(); ++rule) {
    if (both(pack.prefer[rule].given, pack.prefer[rule].then)) preferences[rule] = true;
  }
}

void lint_compatibility(const Pack& pack, const Model& model, std::vector<bool> exclusions, Findings& findings) {
  std::vector<bool> preferences(pack.prefer.size());
  for (const auto& [id, levels] : model.profiles()) {
    for (const ProfileModel& level : levels) mark_rules_in_use(level, exclusions, preferences);
  }
  const auto name = [&](LabelId label) { return ticked(pack.labels[label].name); };
  const std::string apart =
      "it binds only procedural groups of two or more, and no profile draws those from both labels";
  const std::string remedy = "remove it, or put both in a pool that has the `procedural` mode";
  for (std::size_t index = 0; index < exclusions.size(); ++index) {
    if (exclusions[index]) continue;
    const Exclusion& rule = pack.exclude[index];
    report_unused(findings, {"compatibility", "exclude", std::to_string(index)},
                  fmt::format("the exclusion of {} and {} has no effect", name(rule.first), name(rule.second)), apart,
                  remedy);
  }
  for (std::size_t index = 0; index < preferences.size(); ++index) {
    const Preference& rule = pack.prefer[index];
    if (preferences[index] && rule.factor != unit_factor) continue;
    report_unused(findings, {"compatibility", "prefer", std::to_string(index)},
                  fmt::format("the preference of {} for {} has no effect", name(rule.given), name(rule.then)),
                  preferences[index] ? "its factor is 1" : apart,
                  preferences[index] ? "change `factor`, or remove it" : remedy);
  }
}

void lint_successors(const Pack& pack, const Profile& profile, Findings& findings) {
  const Successor* sure = nullptr;
  for (std::size_t index = 0; index < profile.next.size(); ++index) {
    const Successor& next = profile.next[index];
    const FieldPath field{"profiles", profile.name, "next", std::to_string(index)};
    std::optional<Advice> advice = why_never_due(pack, next.when, next.after, "after_s", field);
    if (!advice && sure != nullptr && sure->after <= next.after) {
      advice = {fmt::format("{} is listed before it, and is always due after {} s",
                            ticked(pack.profiles[sure->profile].name), format_seconds(sure->after)),
                "list it first, or lower its `after_s`"};
    }
    if (advice) {
      report_unused(findings, field,
                    fmt::format("successor {} can never take over", ticked(pack.profiles[next.profile].name)),
                    advice->cause, advice->help);
    } else if (always_holds(pack, next.when)) {
      sure = &next;
    }
  }
}

std::set<MeterId> meters_read(const Pack& pack) {
  std::set<MeterId> read;
  const auto note = [&](const auto& list) {
    for (const auto& item : list) read.insert(item.meter);
  };
  for (const Profile& profile : pack.profiles) {
    note(profile.scale.meters);
    note(profile.cadence_scale);
    for (const PoolEntry& entry : profile.pool) note(entry.when.meters);
    for (const Successor& next : profile.next) note(next.when.meters);
    for (const Promote& row : profile.promote) note(row.when.meters);
  }
  for (const Stage& stage : pack.stages) {
    for (const Encounter& encounter : stage.encounters) note(encounter.when.meters);
  }
  for (const Template& premade : pack.templates) note(premade.when.meters);
  for (const Cue& cue : pack.cues) note(cue.when.meters);
  if (const std::optional<Command>& command = pack.tactics.command) {
    if (command->skill_by_meter) read.insert(command->skill_by_meter->meter);
    if (command->spacing_by_meter) read.insert(command->spacing_by_meter->meter);
  }
  return read;
}

void lint_pacing_tables(const Pack& pack, Findings& findings) {
  std::set<CueId> cues;
  std::set<AnchorId> anchors;
  for (const Stage& stage : pack.stages) {
    cues.insert(stage.cues.begin(), stage.cues.end());
    for (const Encounter& encounter : stage.encounters) {
      if (encounter.anchor) anchors.insert(*encounter.anchor);
    }
  }
  for (const Cue& cue : pack.cues) {
    if (cue.anchor) anchors.insert(*cue.anchor);
  }
  for (const Profile& profile : pack.profiles) {
    if (profile.anchor) anchors.insert(*profile.anchor);
    lint_successors(pack, profile, findings);
  }

  lint_table(pack.cues, cues, {"cues", "cue", "no stage lists it", "add it to a stage's `cues`, or remove it"},
             findings);
  lint_table(pack.anchors, anchors,
             {"anchors", "anchor", "no profile or cue names it", "make it the `anchor` of one, or remove it"},
             findings);
  lint_table(pack.meters, meters_read(pack),
             {"meters", "meter", "no `when`, scale or tactic reads it", "let one of them read it, or remove it"},
             findings);
}

} // namespace

void lint_unused(const Model& model, std::vector<bool> exclusions_in_use, Findings& findings) {
  const Pack& pack = model.pack();
  lint_enemies(pack, findings);
  lint_profiles(pack, model, findings);
  lint_categories(pack, findings);
  lint_max_alive(pack, findings);
  lint_pacing_tables(pack, findings);
  lint_compatibility(pack, model, std::move(exclusions_in_use), findings);
}

} // namespace muster::solver
