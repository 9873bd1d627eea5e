// Cues and successors that can have no effect, and meters, anchors, cues and bodies that nothing uses.
#include "content/text.hpp"
#include "passes.hpp"
#include "solver/search/route.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using content::FieldPath;
using content::format_seconds;
using content::ticked;

Setting any_setting(const Pack& pack) {
  return {.stage_number = {1, limits::stage_number}, .players = {1, pack.max_players}};
}

/// Why the `when` cannot hold once `wait`, which the field `wait_name` gives, has passed.
std::optional<Advice> why_never_due(const Pack& pack, const When& when, Millis wait, std::string_view wait_name,
                                    FieldPath field) {
  field.emplace_back("when");
  if (when.time.max >= greatest(wait, Millis{1})) return why_never(pack, when, "it", field);
  return Advice{fmt::format("it waits {} s, and its `when` closes at {} s", format_seconds(greatest(wait, Millis{1})),
                            format_seconds(when.time.max + Millis{1})),
                fmt::format("raise `until_s`, or lower `{}`", wait_name), field};
}

Advice why_it_never_fits(const Pack& pack, const Kind& kind) {
  const Population& population = pack.population;
  for (const std::size_t rule : kind.max_alive) {
    if (population.max_alive[rule].most > 0) continue;
    const std::string& label = pack.labels[population.max_alive[rule].label].name;
    return {fmt::format("`max_alive` allows 0 of {}", ticked(label)),
            fmt::format("raise `max_alive` of {} to 1", ticked(label)),
            {"population", "max_alive", label}};
  }
  const Int room = std::max<Int>(population.hard_cap - population.boss_slots, 0);
  return {fmt::format("one takes {}, and `hard_cap` leaves {}", counted(kind.slots, "slot"), room),
          fmt::format("raise `hard_cap` to {}", population.boss_slots + kind.slots),
          {"population", "hard_cap"}};
}

void lint_cue(const Pack& pack, const Cue& cue, Findings& findings) {
  const auto report = [&](const FieldPath& field, std::string message, const Advice& advice) {
    findings.add({"dead-entry",
                  content::Severity::error,
                  findings.locations().find_key(field),
                  std::move(message),
                  {findings.cite(advice.cause, advice.field)},
                  advice.help});
  };
  const FieldPath field{"cues", cue.name};
  if (const std::optional<Advice> advice = why_never_due(pack, cue.when, cue.at, "at_s", field))
    return report(field, fmt::format("cue {} can never fire", ticked(cue.name)), *advice);

  const std::size_t fitting = releasable(pack, cue).size();
  if (fitting == cue.members.size()) return;
  const Kind& kind = pack.kinds[cue.members[fitting].kind];
  report({"cues", cue.name, "members", kind.name},
         fmt::format("cue {} can never release {}{}", ticked(cue.name), ticked(kind.name),
                     fitting + 1 < cue.members.size() ? ", or those who come after it" : ""),
         why_it_never_fits(pack, kind));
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
    } else if (always_holds(pack, next.when, any_setting(pack))) {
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
  }
  for (const Template& premade : pack.templates) note(premade.when.meters);
  for (const Cue& cue : pack.cues) note(cue.when.meters);
  if (const std::optional<Command>& command = pack.tactics.command) {
    if (command->skill_by_meter) read.insert(command->skill_by_meter->meter);
    if (command->spacing_by_meter) read.insert(command->spacing_by_meter->meter);
  }
  return read;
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

} // namespace

void lint_script(const Pack& pack, Findings& findings) {
  std::set<CueId> cues;
  std::set<AnchorId> anchors;
  std::set<BodyTypeId> bodies;
  for (const Stage& stage : pack.stages) cues.insert(stage.cues.begin(), stage.cues.end());
  for (const Kind& kind : pack.kinds) bodies.insert(kind.body);
  for (const Cue& cue : pack.cues) {
    if (cue.anchor) anchors.insert(*cue.anchor);
  }
  for (const Profile& profile : pack.profiles) {
    if (profile.anchor) anchors.insert(*profile.anchor);
    lint_successors(pack, profile, findings);
  }
  for (const CueId id : cues) lint_cue(pack, pack.cues[id], findings);

  lint_table(pack.cues, cues, {"cues", "cue", "no stage lists it", "add it to a stage's `cues`, or remove it"},
             findings);
  lint_table(pack.anchors, anchors,
             {"anchors", "anchor", "no profile or cue names it", "make it the `anchor` of one, or remove it"},
             findings);
  lint_table(pack.bodies, bodies, {"bodies", "body", "no enemy has it", "give it to an enemy, or remove it"}, findings);
  lint_table(pack.meters, meters_read(pack),
             {"meters", "meter", "no `when`, scale or tactic reads it", "let one of them read it, or remove it"},
             findings);
}

} // namespace muster::solver
