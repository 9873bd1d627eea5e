// A summon that is always denied, or that nobody is ever there to ask for.
#include "passes.hpp"

#include "solver/model/summons.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

/// One part of a stage in which a summoner can be alive.
struct Summoning {
  const StageModel& stage;
  StagePart part{};
  KindId summoner{};
  bool of_boss = false; ///< it may be of the boss's family, and so take none of the limit
};

Advice why_no_room(const Pack& pack, const Summoning& at, const StagePhase& roomiest, Int needed, Int own) {
  const std::string takes = fmt::format("it takes {}{}", counted(needed, "slot"),
                                        own > 0 ? fmt::format(" beside its summoner's {}", own) : "");
  const Int ordinary = ordinary_slots(pack, at.stage.setting.stage);
  if (needed + own > ordinary) {
    return {fmt::format("{}, and `hard_cap` leaves {}", takes, ordinary),
            fmt::format("raise `hard_cap` to {}, or make the template smaller",
                        pack.population.hard_cap + needed + own - ordinary),
            {"population", "hard_cap"}};
  }
  const std::string& name = profile_of(pack, roomiest).name;
  return {fmt::format("{}, and the `limit` of {} allows {}", takes, ticked(name), roomiest.room.slots),
          fmt::format("raise that `limit` to {}, or make the template smaller", needed + own),
          {"profiles", name, "limit"}};
}

/// Absent if the summon may be granted. The summoner lives, so it holds its own slots and places.
std::optional<Advice> why_denied(const Pack& pack, const Summoning& at, const StagePhase& roomiest,
                                 const Template& group) {
  const FieldPath when{"templates", group.name, "when"};
  const std::optional<Window> window = window_in(pack, group.when, at.stage.setting);
  if (!window) {
    return why_never(pack, group.when, "it", when)
        .value_or(Advice{"its `when` never holds where its summoner lives", "widen its `when`", when});
  }
  const Millis closes = times_on(Clock::both, *window).max;
  if (at.part != StagePart::explore && closes <= at.stage.boss->entry_burst.window) {
    return Advice{fmt::format("its `when` closes at {} s, and nobody summons in the first {} s of a fight",
                              format_seconds(closes + Millis{1}), format_seconds(at.stage.boss->entry_burst.window)),
                  "let its `when` close later", when};
  }
  const Kind& summoner = pack.kinds[at.summoner];
  const Int own = at.of_boss ? 0 : summoner.slots;
  Room room = empty_cue_room(pack);
  room.slots = roomiest.room.slots - own;
  for (const std::size_t rule : summoner.max_alive) add(room.taken, rule, 1);
  const Demand demand = demand_of(pack, group.members);
  const std::optional<Misfit> lack = misfit(pack, room, demand);
  if (!lack) return std::nullopt;
  if (lack->no_room) return why_no_room(pack, at, roomiest, demand.price.bodies.slots, own);
  const MaxAlive& rule = pack.population.max_alive[*lack->max_alive];
  const std::string& label = pack.labels[rule.label].name;
  const Int taken = count_of(room.taken, *lack->max_alive);
  return Advice{fmt::format("`max_alive` allows {} of {}{}", rule.most, ticked(label),
                            taken > 0 ? ", its summoner included" : ""),
                fmt::format("raise `max_alive` of {} to {}, or make the template smaller", ticked(label),
                            taken + count_of(demand.counted, *lack->max_alive)),
                {"population", "max_alive", label}};
}

FieldPath summon_field(const Pack& pack, const Findings& findings, KindId kind, TemplateId id) {
  return item_named(findings.locations(), {"enemies", pack.kinds[kind].name, "summons"}, pack.templates[id].name);
}

/// Judges each summon of the kinds that can be alive in the part, and adds those kinds to `born`.
void judge_summons(const Pack& pack, const StageModel& stage, StagePart part, std::set<KindId>& born, Tally& tally,
                   const Findings& findings) {
  const StagePhase* roomiest = &stage.phases[index_of(part)];
  for (const StagePhase& phase : stage.phases) {
    if (phase.part == part && phase.room.slots > roomiest->room.slots) roomiest = &phase;
  }
  if (!roomiest->profile) return; // nobody summons after a boss that has no `after`
  const std::vector<bool> alive = kinds_alive_in(pack, stage, part);
  const auto family = part == StagePart::fight ? with_families(pack, {stage.boss->kind}) : std::set<KindId>{};
  for (const KindId kind : pack.kinds.ids()) {
    if (!alive[index_of(kind)]) continue;
    born.insert(kind);
    for (const TemplateId id : pack.kinds[kind].summons) {
      const FieldPath field = summon_field(pack, findings, kind, id);
      const Template& group = pack.templates[id];
      const std::optional<Advice> advice =
          why_denied(pack, {stage, part, kind, family.contains(kind)}, *roomiest, group);
      if (advice) {
        tally.idle(field, fmt::format("{} can never summon {}", ticked(pack.kinds[kind].name), ticked(group.name)),
                   *advice);
      } else {
        tally.in_use(field);
      }
    }
  }
}

/// A summoner in a pool is spared: it is shelved with a weight of 0, or has a finding of its own.
void lint_absent_summoners(const Pack& pack, std::set<KindId> spared, Findings& findings) {
  for (const Profile& profile : pack.profiles) {
    for (const PoolEntry& entry : profile.pool) spared.insert(entry.kind);
  }
  Tally tally(findings);
  for (const KindId id : pack.kinds.ids()) {
    const Kind& kind = pack.kinds[id];
    if (kind.summons.empty()) continue;
    const FieldPath field{"enemies", kind.name, "summons"};
    if (spared.contains(id)) {
      tally.in_use(field);
    } else {
      tally.idle(field, fmt::format("the `summons` of {} have no effect", ticked(kind.name)),
                 {"it is never born in any stage", "add it to a pool or a cue, make it a boss, or remove them"});
    }
  }
  tally.report();
}

} // namespace

void lint_dead_summons(const Model& model, Findings& findings) {
  const Pack& pack = model.pack();
  if (summoned_templates(pack).empty()) return;
  Tally tally(findings, "dead-entry", Severity::error);
  std::set<KindId> born;
  for (const StageModel& stage : model.levels()) {
    for (std::size_t part = 0; part < (stage.boss ? 3U : 1U); ++part)
      judge_summons(pack, stage, static_cast<StagePart>(part), born, tally, findings);
  }
  tally.report();
  lint_absent_summoners(pack, std::move(born), findings);
}

} // namespace muster::solver
