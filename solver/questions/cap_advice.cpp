#include "cap_advice.hpp"

#include "content/text.hpp"
#include "obstacle_advice.hpp"

#include <fmt/format.h>

#include <map>

namespace muster::solver {
namespace {

using content::ticked;

/// How the witness ends, and the largest family that split on the way.
struct Ending {
  Snapshot state;
  std::optional<KindId> splitter;
};

Ending ending_of(const Pack& pack, const engine::Script& witness) {
  engine::Run run(pack, witness.seed, witness.difficulty);
  std::optional<KindId> splitter;
  for (const Input& input : witness.inputs) splitter = largest_splitter(pack, splitter, run.play(input).out);
  return {run.snapshot(), splitter};
}

Advice too_few_slots(const Pack& pack, StageId id) {
  const Boss& boss = *pack.stages[id].boss;
  const Int needed = family_slots(pack, boss);
  return {fmt::format(
              "boss {} of stage {} needs {} and its `slots` sets aside {}, and nobody is removed when it enters",
              ticked(pack.kinds[boss.kind].name), ticked(pack.stages[id].name), counted(needed, "slot"), *boss.slots),
          fmt::format("raise {}the boss's `slots` to {}",
                      needed > pack.population.hard_cap ? "`population.hard_cap` and " : "", needed),
          {"stages", std::to_string(number_of(id)), "boss", "slots"}};
}

} // namespace

std::optional<KindId> largest_splitter(const Pack& pack, std::optional<KindId> before, const Events& events) {
  std::optional<KindId> splitter = before;
  for (const Event& event : events) {
    const auto* born = std::get_if<event::Born>(&event);
    if (born == nullptr || born->source == BirthSource::boss || born->source == BirthSource::descendant) continue;
    if (pack.kinds[born->kind].peak > (splitter ? pack.kinds[*splitter].peak : 1)) splitter = born->kind;
  }
  return splitter;
}

Advice what_breaks_the_cap(const Pack& pack, const engine::Script& witness) {
  const Ending ending = ending_of(pack, witness);
  return what_breaks_the_cap(pack, ending.state, ending.splitter);
}

Advice what_breaks_the_cap(const Pack& pack, const Snapshot& state, std::optional<KindId> splitter) {
  const StageId id = state.stage->id;
  const Stage& stage = pack.stages[id];
  const Population& population = pack.population;
  const Ledger<Int> ledger = ledger_of(state);
  const Int beside_boss =
      slots_beside_boss<Int>({.boss = {.slots = ledger.population.boss.count}}, muster::tuning_of(pack, nullptr, id));
  const bool boss_overflows = ledger.population.boss.count > boss_reserve(pack, id);
  const bool splits_overflow = population.descendants == Descendants::ignore_cap && splitter &&
                               (!boss_overflows || ledger.population.living.count > ordinary_slots(pack, id));
  if (splits_overflow) {
    const Kind& kind = pack.kinds[*splitter];
    const Int safe_limit = stage.cues.empty() ? beside_boss / kind.peak : 0;
    return {fmt::format("under `ignore_cap` each {} takes one slot, but its family grows to {} as it is killed",
                        ticked(kind.name), kind.peak),
            "set `population.descendants` to `reserve` or `if_room`" +
                (safe_limit > 0 ? fmt::format(", or lower the `limit` of each profile that buys it to {}", safe_limit)
                                : ""),
            {"population", "descendants"}};
  }
  if (!stage.boss) return {}; // only a fault in the rules could have done it
  if (stage.boss->slots) return too_few_slots(pack, id);
  // The figure is that of the largest boss without `slots`, or the next stage would fail in its turn.
  const auto slots_of = [&](const Stage& one) {
    return one.boss && !one.boss->slots ? family_slots(pack, *one.boss) : 0;
  };
  const Stage& largest = *std::ranges::max_element(pack.stages.rows, {}, slots_of);
  const auto boss_of = [&](const Stage& one) {
    return fmt::format("boss {} of stage {}", ticked(pack.kinds[one.boss->kind].name), ticked(one.name));
  };
  const Int needed = slots_of(largest);
  const std::string raise = needed > population.hard_cap ? "`population.hard_cap` and `boss_slots` to at least"
                                                         : "`population.boss_slots` to";
  return {fmt::format("{} needs {} slots and `boss_slots` sets aside {}, and nobody is removed when it enters",
                      boss_of(stage), slots_of(stage), population.boss_slots),
          fmt::format("raise {} {}, for {}", raise, needed, boss_of(needed > slots_of(stage) ? largest : stage)),
          {"population", needed > population.hard_cap ? "hard_cap" : "boss_slots"}};
}

std::optional<Advice> what_evades_max_alive(const Pack& pack, LabelId label, const engine::Script& witness, Int peak) {
  const auto rule = std::ranges::find(pack.population.max_alive, label, &MaxAlive::label);
  if (rule == pack.population.max_alive.end() || peak <= rule->most) return std::nullopt;
  std::map<EnemyId, KindId> kinds;
  for (const engine::Line& line : engine::play(pack, witness)) {
    const auto* killed = std::get_if<input::Killed>(&line.in.action);
    for (const Event& event : line.out) {
      const auto* born = std::get_if<event::Born>(&event);
      if (born != nullptr) kinds[born->id] = born->kind;
      if (born == nullptr || killed == nullptr || !has_label(pack.kinds[born->kind], label)) continue;
      const Kind& parent = pack.kinds[kinds[killed->id]];
      if (has_label(parent, label)) continue;
      return Advice{
          fmt::format("`max_alive` gates only purchases, and each {} that is killed leaves a {} that it did not count",
                      ticked(parent.name), ticked(pack.kinds[born->kind].name)),
          fmt::format("give {} the tag {}, so that it is counted from its purchase", ticked(parent.name),
                      ticked(pack.labels[label].name)),
          {"enemies", parent.name, "splits_into"}};
    }
  }
  return std::nullopt;
}

std::string remarks_on_peak(const Pack& pack, const engine::Script& witness, const KindFilter& counts,
                            std::optional<ProfileId> asked) {
  const auto has_boss = [](const Stage& stage) { return stage.boss.has_value(); };
  const auto reserves = [](const Kind& kind) { return kind.slots > 1; };
  if (std::ranges::none_of(pack.stages, has_boss) && std::ranges::none_of(pack.kinds, reserves)) return "";
  const Snapshot state = ending_of(pack, witness).state;
  const auto counted = [&](Int of_boss) {
    return std::ranges::count_if(state.enemies, [&](const Enemy& enemy) {
      return enemy.body.ticket.of_boss == of_boss && counts(pack.kinds[enemy.body.kind]);
    });
  };
  const auto reserving = std::ranges::find_if(
      state.enemies, [](const Enemy& enemy) { return enemy.body.ticket.of_boss == 0 && enemy.body.ticket.slots > 1; });
  std::string remarks;
  if (reserving != state.enemies.end()) {
    remarks += fmt::format("; each {} reserves {} slots for its family", ticked(pack.kinds[reserving->body.kind].name),
                           reserving->body.ticket.slots);
  }
  if (counted(1) > 0 && counted(0) > 0) remarks += fmt::format("; the boss adds {}", counted(1));
  if (asked && state.director.profile == asked && state.stage->boss_entered) {
    const Profile& active = profile_of(pack, state, state.director);
    if (state.population.living.slots > active.limit) {
      remarks += fmt::format("; survivors stay when {} starts, so its `limit` of {} only blocks purchases",
                             ticked(active.name), active.limit);
    }
  }
  return remarks;
}

Advice never_active(const Pack& pack, ProfileId profile) {
  const std::string& name = pack.profiles[profile].name;
  return {fmt::format("profile {} is never active in the stages asked about", ticked(name)),
          "name it in `stages`",
          {"profiles", name}};
}

} // namespace muster::solver
