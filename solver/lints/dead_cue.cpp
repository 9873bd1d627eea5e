// `dead-entry` for a cue: one that can never fire, or never release some of its members.
#include "passes.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

Advice why_it_never_fits(const Pack& pack, const Kind& kind) {
  const Population& population = pack.population;
  const Room room = empty_cue_room(pack);
  if (const std::optional<std::size_t> rule = misfit_with(pack, room, {}, kind)->max_alive) {
    const std::string& label = pack.labels[population.max_alive[*rule].label].name;
    return {fmt::format("`max_alive` allows 0 of {}", ticked(label)),
            fmt::format("raise `max_alive` of {} to 1", ticked(label)),
            {"population", "max_alive", label}};
  }

  return {fmt::format("one takes {}, and `hard_cap` leaves {}", counted(kind.slots, "slot"), room.slots),
          fmt::format("raise `hard_cap` to {}", population.boss_slots + kind.slots),
          {"population", "hard_cap"}};
}

void lint_cue(const Pack& pack, const Cue& cue, Findings& findings) {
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

  const std::size_t fitting = releasable(pack, cue).size();
  if (fitting == cue.members.size()) return;
  const Kind& kind = pack.kinds[cue.members[fitting].kind];
  report({"cues", cue.name, "members", kind.name},
         fmt::format("cue {} can never release {}{}", ticked(cue.name), ticked(kind.name),
                     fitting + 1 < cue.members.size() ? ", or those who come after it" : ""),
         why_it_never_fits(pack, kind));
}

} // namespace

void lint_dead_cues(const Pack& pack, Findings& findings) {
  std::set<CueId> listed;
  for (const Stage& stage : pack.stages) listed.insert(stage.cues.begin(), stage.cues.end());
  for (const CueId id : listed) lint_cue(pack, pack.cues[id], findings);
}

} // namespace muster::solver
