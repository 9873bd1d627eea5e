// `dead-entry` for a cue: one that can never fire, or never release some of its members.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

Advice why_it_never_fits(const Pack& pack, StageId stage, const Kind& kind) {
  const Room room = empty_cue_room(pack, stage);
  const Int reserve = boss_reserve(pack, stage);
  const Population& population = pack.population;
  if (const std::optional<std::size_t> rule = misfit_with(pack, room, {}, kind)->max_alive) {
    const std::string& label = pack.labels[population.max_alive[*rule].label].name;
    return {fmt::format("`max_alive` allows 0 of {}", ticked(label)),
            fmt::format("raise `max_alive` of {} to 1", ticked(label)),
            {"population", "max_alive", label}};
  }

  return {fmt::format("one takes {}, and `hard_cap` leaves {}", counted(kind.slots, "slot"), room.slots),
          fmt::format("raise `hard_cap` to {}", reserve + kind.slots),
          {"population", "hard_cap"}};
}

/// `stage` has the most room of those that list the cue.
void lint_cue(const Pack& pack, const Cue& cue, StageId stage, Findings& findings) {
  const auto report = [&](const FieldPath& field, std::string message, const Advice& advice) {
    findings.add({"dead-entry",
                  Severity::error,
                  findings.locations().find_key(field),
                  std::move(message),
                  {findings.cite(advice.cause, advice.field)},
                  advice.help});
  };
  const FieldPath field{"cues", cue.name};
  if (const std::optional<Advice> advice = why_never_due(pack, cue.when, cue.at, "at_s", field))
    return report(field, fmt::format("cue {} can never fire", ticked(cue.name)), *advice);

  const auto blocking = std::ranges::find_if(cue.members, [&](const KindCount& member) {
    return misfit_with(pack, empty_cue_room(pack, stage), {}, pack.kinds[member.kind]).has_value();
  });
  if (blocking == cue.members.end()) return;
  const Kind& kind = pack.kinds[blocking->kind];
  report({"cues", cue.name, "members", kind.name},
         fmt::format("cue {} can never release {}{}", ticked(cue.name), ticked(kind.name),
                     blocking + 1 < cue.members.end() ? ", or those who come after it" : ""),
         why_it_never_fits(pack, stage, kind));
}

} // namespace

void lint_dead_cues(const Pack& pack, Findings& findings) {
  std::map<CueId, StageId> roomiest;
  for (const StageId stage : pack.stages.ids()) {
    for (const CueId id : pack.stages[stage].cues) {
      StageId& best = roomiest.try_emplace(id, stage).first->second;
      if (boss_reserve(pack, stage) < boss_reserve(pack, best)) best = stage;
    }
  }
  for (const auto& [id, stage] : roomiest) lint_cue(pack, pack.cues[id], stage, findings);
}

} // namespace muster::solver
