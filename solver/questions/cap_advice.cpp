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

const std::string& profile_name(const PeakProblem& problem, std::size_t phase) {
  return problem.pack.profiles[*problem.stage.phases[phase].profile].name;
}

Advice what_breaks_the_cap(const PeakProblem& problem, const Ending& ending) {
  const Pack& pack = problem.pack;
  const Population& population = pack.population;
  const Ledger<Int> ledger = ledger_of(ending.state);
  const Int beside_boss =
      slots_beside_boss<Int>({.boss = {.slots = ledger.population.boss.count}}, muster::tuning_of(pack, nullptr));
  const bool boss_overflows = ledger.population.boss.count > population.boss_slots;
  const bool splits_overflow = population.descendants == Descendants::ignore_cap && ending.splitter &&
                               (!boss_overflows || ledger.population.living.count > ordinary_slots(population));
  if (splits_overflow) {
    const Kind& kind = pack.kinds[*ending.splitter];
    const Int safe_limit = problem.stage.cues.empty() ? beside_boss / kind.peak : 0;
    return {fmt::format("under `ignore_cap` each {} takes one slot, but its family grows to {} as it is killed",
                        ticked(kind.name), kind.peak),
            "set `population.descendants` to `reserve` or `if_room`" +
                (safe_limit > 0 ? fmt::format(", or lower the `limit` of each profile that buys it to {}", safe_limit)
                                : ""),
            {"population", "descendants"}};
  }
  const Boss& boss = *problem.stage.boss;
  const Int needed = family_slots(pack, boss);
  return {
      fmt::format(
          "the boss of stage {} needs {} slots and `boss_slots` sets aside {}, and nobody is removed when it enters",
          ticked(pack.stages[problem.stage.setting.stage].name), needed, population.boss_slots),
      needed > population.hard_cap ? fmt::format("raise `population.hard_cap` to at least {}", needed)
                                   : fmt::format("raise `population.boss_slots` to {}", needed),
      {"population", needed > population.hard_cap ? "hard_cap" : "boss_slots"}};
}

Advice room_under_cap(const Population& population) {
  const std::string cause = population.boss_slots == 0
                                ? fmt::format("`hard_cap` is {}", population.hard_cap)
                                : fmt::format("`hard_cap` {} less `boss_slots` {} leaves {} slots", population.hard_cap,
                                              population.boss_slots, ordinary_slots(population));
  return {cause, "change `population.hard_cap`", {"population", "hard_cap"}};
}

Advice describe(const PeakProblem& problem, Constraint constraint) {
  const Population& population = problem.pack.population;
  if (constraint.by == Constraint::By::hard_cap) return room_under_cap(population);
  if (constraint.by == Constraint::By::cues) {
    const StageId stage = problem.stage.setting.stage;
    return {fmt::format("each cue of stage {} brings its `members` only once", ticked(problem.pack.stages[stage].name)),
            "change the stage's `cues`, or their `members`",
            {"stages", std::to_string(number_of(stage)), "cues"}};
  }
  if (constraint.by == Constraint::By::max_alive) {
    const MaxAlive& rule = population.max_alive[constraint.index];
    const std::string& label = problem.pack.labels[rule.label].name;
    return {fmt::format("`max_alive` allows {} of {}", rule.most, ticked(label)),
            fmt::format("change {} in `population.max_alive`", ticked(label)),
            {"population", "max_alive", label}};
  }
  const StagePhase& phase = problem.stage.phases[constraint.index];
  const std::string& name = profile_name(problem, constraint.index);
  if (constraint.by == Constraint::By::credits) {
    return {fmt::format("profile {} gets only {} credits in all", ticked(name),
                        content::format_credits(*phase.lifetime_credits)),
            fmt::format("change `start_credits` or `income_per_s` of {}", ticked(name)),
            {"profiles", name, "income_per_s"}};
  }
  if (phase.room.slots >= ordinary_slots(population)) return room_under_cap(population);
  return {fmt::format("profile {} stops buying at its `limit` of {} slots", ticked(name), phase.room.slots),
          fmt::format("change `limit` of {}", ticked(name)),
          {"profiles", name, "limit"}};
}

Advice describe_all(const PeakProblem& problem, std::vector<Constraint> constraints) {
  // A phase with less room than another is needed for the bound, but is not what the designer ran into.
  const auto room = [&](Constraint constraint) {
    return constraint.by == Constraint::By::room ? problem.stage.phases[constraint.index].room.slots : -1;
  };
  const Int most_room = room(std::ranges::max(constraints, std::less{}, room));
  std::erase_if(constraints,
                [&](Constraint constraint) { return room(constraint) >= 0 && room(constraint) < most_room; });
  Advice advice = describe(problem, constraints.front());
  constexpr std::size_t most_named = 4;
  for (std::size_t i = 1; i < std::min(constraints.size(), most_named); ++i) {
    const std::string cause = describe(problem, constraints[i]).cause;
    if (advice.cause.find(cause) == std::string::npos) advice.cause += ", and " + cause;
  }
  if (constraints.size() > most_named) advice.cause += fmt::format(", among {} such limits", constraints.size());
  return advice;
}

/// Z3's constraints allow more, so it is the order or the timing of purchases that binds.
Advice what_the_search_met(const PeakProblem& problem) {
  const std::string& name = profile_name(problem, 0);
  if (problem.horizon > Millis{0}) {
    return {fmt::format("offers close or income ends by {} s, and there is time for no more purchases before then",
                        content::format_seconds(problem.horizon)),
            "change `until_s`, or the income and cadence before it",
            {"profiles", name}};
  }
  return {"a group is bought only if the whole of it fits the room, the bank and `max_alive`",
          "change `group_size` or a template's `members`",
          {"profiles", name, "group_size"}};
}

Advice what_limits(const PeakProblem& problem, const PeakConstraints& peak_constraints, const Bracket& peak) {
  const std::optional<std::vector<Constraint>> constraints = peak_constraints.constraints_at(peak.high);
  if (!constraints) return what_the_search_met(problem);
  if (!constraints->empty()) return describe_all(problem, *constraints);
  return {peak.high == 0 ? "no group that can be bought holds one, or anything that splits into one"
                         : "only the boss's family can count, since no group that can be bought holds one",
          "look at its `weight`, `cost`, `group_size` and `when` beside the profile's `ceiling` and `limit`",
          {"profiles", profile_name(problem, 0), "pool"}};
}

} // namespace

Advice cap_advice(const PeakProblem& problem, const PeakConstraints& peak_constraints, const Bracket& peak) {
  const Ending ending = ending_of(problem.pack, *peak.witness);
  if (std::ssize(ending.state.enemies) > problem.pack.population.hard_cap) return what_breaks_the_cap(problem, ending);

  Advice advice = what_limits(problem, peak_constraints, peak);
  if (!is_exact(peak) && has_pacing(problem.pack, problem.stage))
    advice.cause += "; the upper end lets meters take any value that they can reach, and phases last any time";
  const Ledger<Int> ledger = ledger_of(ending.state);
  const auto counting = std::ranges::count_if(ending.state.enemies, [&](const Enemy& enemy) {
    return enemy.body.ticket.of_boss == 1 &&
           problem.classes.all[problem.classes.of_kind[index_of(enemy.body.kind)]].counts == 1;
  });
  const auto reserving = std::ranges::find_if(ending.state.enemies, [](const Enemy& enemy) {
    return enemy.body.ticket.of_boss == 0 && enemy.body.ticket.slots > 1;
  });
  if (reserving != ending.state.enemies.end()) {
    advice.cause += fmt::format("; each {} reserves {} slots for its family",
                                ticked(problem.pack.kinds[reserving->body.kind].name), reserving->body.ticket.slots);
  }
  if (counting > 0 && counting < peak.low) advice.cause += fmt::format("; the boss adds {}", counting);
  if (ending.state.director.profile && ending.state.stage->boss_entered && !problem.counted[0]) {
    const Profile& active = at_level(problem.pack.profiles[*ending.state.director.profile], ending.state.stage->number);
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
