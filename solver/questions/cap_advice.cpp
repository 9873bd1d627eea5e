#include "cap_advice.hpp"

#include "content/text.hpp"

#include <fmt/core.h>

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
  for (const Input& input : witness.inputs) {
    for (const Event& event : run.play(input).out) {
      const auto* born = std::get_if<event::Born>(&event);
      if (born == nullptr || (born->source != BirthSource::purchase && born->source != BirthSource::cue)) continue;
      if (pack.kinds[born->kind].peak > (splitter ? pack.kinds[*splitter].peak : 1)) splitter = born->kind;
    }
  }
  return {run.snapshot(), splitter};
}

const std::string& profile_name(const Arena& arena, std::size_t leg) {
  return arena.pack.profiles[*arena.route.legs[leg].profile].name;
}

Advice what_breaks_the_cap(const Arena& arena, const Ending& ending) {
  const Pack& pack = arena.pack;
  const Population& population = pack.population;
  const Ledger<Int> ledger = ledger_of(ending.state);
  const Int beside_boss = population.hard_cap - std::max(population.boss_slots, ledger.population.boss.count);
  const bool boss_overflows = ledger.population.boss.count > population.boss_slots;
  const bool splits_overflow =
      population.descendants == Descendants::ignore_cap && ending.splitter &&
      (!boss_overflows || ledger.population.living.count > population.hard_cap - population.boss_slots);
  if (splits_overflow) {
    const Kind& kind = pack.kinds[*ending.splitter];
    const Int safe_limit = arena.route.calls.empty() ? beside_boss / kind.peak : 0;
    return {fmt::format("under `ignore_cap` each {} takes one slot, but its family grows to {} as it is killed",
                        ticked(kind.name), kind.peak),
            "set `population.descendants` to `reserve` or `if_room`" +
                (safe_limit > 0 ? fmt::format(", or lower the `limit` of each profile that buys it to {}", safe_limit)
                                : ""),
            {"population", "descendants"}};
  }
  const Boss& boss = *arena.route.boss;
  const Int needed = boss.count * pack.kinds[boss.kind].peak;
  return {
      fmt::format(
          "the boss of stage {} needs {} slots and `boss_slots` sets aside {}, and nobody is removed when it enters",
          ticked(pack.stages[arena.route.setting.stage].name), needed, population.boss_slots),
      needed > population.hard_cap ? fmt::format("raise `population.hard_cap` to at least {}", needed)
                                   : fmt::format("raise `population.boss_slots` to {}", needed),
      {"population", needed > population.hard_cap ? "hard_cap" : "boss_slots"}};
}

Advice room_under_cap(const Population& population) {
  const std::string cause =
      population.boss_slots == 0
          ? fmt::format("`hard_cap` is {}", population.hard_cap)
          : fmt::format("`hard_cap` {} less `boss_slots` {} leaves {} slots", population.hard_cap,
                        population.boss_slots, std::max<Int>(population.hard_cap - population.boss_slots, 0));
  return {cause, "change `population.hard_cap`", {"population", "hard_cap"}};
}

Advice describe(const Arena& arena, Restraint restraint) {
  const Population& population = arena.pack.population;
  if (restraint.by == Restraint::By::hard_cap) return room_under_cap(population);
  if (restraint.by == Restraint::By::cues) {
    const StageId stage = arena.route.setting.stage;
    return {fmt::format("each cue of stage {} brings its `members` only once", ticked(arena.pack.stages[stage].name)),
            "change the stage's `cues`, or their `members`",
            {"stages", std::to_string(number_of(stage)), "cues"}};
  }
  if (restraint.by == Restraint::By::max_alive) {
    const MaxAlive& rule = population.max_alive[restraint.index];
    const std::string& label = arena.pack.labels[rule.label].name;
    return {fmt::format("`max_alive` allows {} of {}", rule.most, ticked(label)),
            fmt::format("change {} in `population.max_alive`", ticked(label)),
            {"population", "max_alive", label}};
  }
  const Leg& leg = arena.route.legs[restraint.index];
  const std::string& name = profile_name(arena, restraint.index);
  if (restraint.by == Restraint::By::credits) {
    return {fmt::format("profile {} gets only {} credits in all", ticked(name),
                        content::format_credits(*lifetime_credits(arena.pack, leg))),
            fmt::format("change `start_credits` or `income_per_s` of {}", ticked(name)),
            {"profiles", name, "income_per_s"}};
  }
  if (leg.room >= population.hard_cap - population.boss_slots) return room_under_cap(population);
  return {fmt::format("profile {} stops buying at its `limit` of {} slots", ticked(name), leg.room),
          fmt::format("change `limit` of {}", ticked(name)),
          {"profiles", name, "limit"}};
}

Advice describe_all(const Arena& arena, std::vector<Restraint> restraints) {
  // A leg with less room than another is needed for the bound, but is not what the designer ran into.
  const auto room = [&](Restraint restraint) {
    return restraint.by == Restraint::By::room ? arena.route.legs[restraint.index].room : -1;
  };
  const Int most_room = room(std::ranges::max(restraints, std::less{}, room));
  std::erase_if(restraints, [&](Restraint restraint) { return room(restraint) >= 0 && room(restraint) < most_room; });
  Advice advice = describe(arena, restraints.front());
  constexpr std::size_t most_named = 4;
  for (std::size_t i = 1; i < std::min(restraints.size(), most_named); ++i) {
    const std::string cause = describe(arena, restraints[i]).cause;
    if (advice.cause.find(cause) == std::string::npos) advice.cause += ", and " + cause;
  }
  if (restraints.size() > most_named) advice.cause += fmt::format(", among {} such limits", restraints.size());
  return advice;
}

/// The balance allows more, so it is the order or the timing of purchases that binds.
Advice what_the_search_met(const Arena& arena) {
  const std::string& name = profile_name(arena, 0);
  if (arena.horizon > Millis{0}) {
    return {fmt::format("offers close or income ends by {} s, and there is time for no more purchases before then",
                        content::format_seconds(arena.horizon)),
            "change `until_s`, or the income and cadence before it",
            {"profiles", name}};
  }
  return {"a group is bought only if the whole of it fits the room, the bank and `max_alive`",
          "change `group_size` or a template's `members`",
          {"profiles", name, "group_size"}};
}

Advice what_limits(const Arena& arena, const Balance& balance, const Bracket& peak) {
  const std::optional<std::vector<Restraint>> restraints = balance.restraints_at(peak.high);
  if (!restraints) return what_the_search_met(arena);
  if (!restraints->empty()) return describe_all(arena, *restraints);
  return {peak.high == 0 ? "no group that can be bought holds one, or anything that splits into one"
                         : "only the boss's family can count, since no group that can be bought holds one",
          "look at its `weight`, `cost`, `group_size` and `when` beside the profile's `ceiling` and `limit`",
          {"profiles", profile_name(arena, 0), "pool"}};
}

} // namespace

Advice cap_advice(const Arena& arena, const Balance& balance, const Bracket& peak) {
  const Ending ending = ending_of(arena.pack, *peak.witness);
  if (std::ssize(ending.state.enemies) > arena.pack.population.hard_cap) return what_breaks_the_cap(arena, ending);

  Advice advice = what_limits(arena, balance, peak);
  if (!is_exact(peak) && is_paced(arena.pack, arena.route))
    advice.cause += "; the upper end lets meters take any value that they can reach, and phases last any time";
  const Ledger<Int> ledger = ledger_of(ending.state);
  const auto counting = std::ranges::count_if(ending.state.enemies, [&](const Enemy& enemy) {
    return enemy.body.ticket.of_boss == 1 &&
           arena.breeds.all[arena.breeds.of_kind[index_of(enemy.body.kind)]].counts == 1;
  });
  const auto reserving = std::ranges::find_if(ending.state.enemies, [](const Enemy& enemy) {
    return enemy.body.ticket.of_boss == 0 && enemy.body.ticket.slots > 1;
  });
  if (reserving != ending.state.enemies.end()) {
    advice.cause += fmt::format("; each {} reserves {} slots for its family",
                                ticked(arena.pack.kinds[reserving->body.kind].name), reserving->body.ticket.slots);
  }
  if (counting > 0 && counting < peak.low) advice.cause += fmt::format("; the boss adds {}", counting);
  if (ending.state.director.profile && ending.state.stage->boss_entered && !arena.counted[0]) {
    const Profile& active = at_level(arena.pack.profiles[*ending.state.director.profile], ending.state.stage->number);
    if (ledger.population.living.slots > active.limit) {
      advice.cause += fmt::format("; survivors stay when {} starts, so its `limit` of {} only blocks purchases",
                                  ticked(active.name), active.limit);
    }
  }
  return advice;
}

Advice never_active(const Pack& pack, ProfileId profile) {
  const std::string& name = pack.profiles[profile].name;
  return {fmt::format("profile {} is never active in the stages asked about", ticked(name)),
          "name it in `stages`",
          {"profiles", name}};
}

} // namespace muster::solver
