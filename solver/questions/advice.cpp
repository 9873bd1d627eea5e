#include "advice.hpp"

#include "cap_advice.hpp"
#include "content/text.hpp"
#include "defaults.hpp"
#include "earliest.hpp"
#include "levers.hpp"
#include "rules/overloaded.hpp"
#include "solver/bounds/burst_search.hpp"
#include "solver/bounds/peak_search.hpp"
#include "solver/model/intern.hpp"
#include "solver/smt/watch.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::solver {
namespace {

/// Whether a pack that has been loosened has another answer.
using Moves = std::function<bool(const Pack&)>;

constexpr Int advice_budget = 100'000;

/// The few profiles whose fields are tried: those of every director in the witness's phase, and then in the phases
/// that lead to it or follow it.
std::vector<ProfileId> profiles_around(const Pack& pack, const Found& found) {
  constexpr std::size_t most = 4;
  const StageModel stage = model_of_stage(pack, found.setting);
  const std::vector<std::optional<Way>> ways = ways_in(stage);
  std::vector<std::size_t> phases{std::min(found.phase, stage.phases.size() - 1)};
  for (std::size_t next = 0; next < phases.size(); ++next) {
    const StagePhase& phase = stage.phases[phases[next]];
    if (ways[phases[next]]) intern(phases, ways[phases[next]]->from);
    for (const Exit& exit : phase.exits) intern(phases, exit.phase);
    if (stage.boss && phase.part != StagePart::aftermath) intern(phases, index_of(phase.part) + 1);
  }
  std::vector<ProfileId> leads;
  std::vector<ProfileId> profiles;
  for (const std::size_t index : phases) {
    const StagePhase& phase = stage.phases[index];
    if (leads.size() == most) break;
    if (phase.profile) intern(leads, *phase.profile);
    for (const DirectorModel* director : directors_in(stage, phase)) intern(profiles, *director->profile);
  }
  return profiles;
}

/// One lever that moves the answer, or else a set that does so together and of which none can be spared.
std::vector<Lever> binding(const Pack& pack, std::vector<Lever> levers, const Moves& moves) {
  const auto move_it = [&](const std::vector<Lever>& some) {
    Pack loose = pack;
    for (const Lever& lever : some) lever.loosen(loose);
    return !out_of_time() && moves(derive(std::move(loose)));
  };
  for (const Lever& lever : levers) {
    if (move_it({lever})) return {lever};
  }
  if (!move_it(levers)) return {};
  for (std::size_t index = levers.size(); index-- > 0;) {
    std::vector<Lever> fewer = levers;
    fewer.erase(fewer.begin() + static_cast<Int>(index));
    if (move_it(fewer)) levers = std::move(fewer);
  }
  return levers;
}

/// For a question about time, the levers from `first` on are tried before those about room.
Advice what_binds(const content::Document& document, const Found& found, Lever::Sort first, const Moves& moves,
                  std::string otherwise) {
  std::vector<Lever> levers =
      levers_of(document, found.setting, profiles_around(document.pack, found), first == Lever::Sort::when);
  std::ranges::stable_sort(levers, {}, [&](const Lever& lever) { return std::pair(lever.sort < first, lever.sort); });
  levers = binding(document.pack, std::move(levers), moves);
  if (levers.empty()) return {std::move(otherwise)};
  Advice advice{levers.front().cause, "change " + levers.front().name, levers.front().field};
  for (const Lever& lever : std::span(levers).subspan(1)) {
    advice.cause += ", and " + lever.cause;
    advice.help += " and " + lever.name;
    advice.further_fields.push_back(lever.field);
  }
  if (levers.size() > 1) advice.help += " together";
  return advice;
}

content::Scope scope_of(const Found& found, content::Scope scope) {
  scope.stage = found.setting.stage;
  return scope;
}

/// The searches let a director wait for the shorter of its two cadences, and be promoted or not as they please.
bool spends_too_freely(const Pack& pack, const StageModel& stage) {
  return std::ranges::any_of(directors_of(stage), [&](const DirectorModel* director) {
    const Profile& profile = profile_of(pack, *director);
    return profile.after_purchase || is_choosy(profile);
  });
}

Advice on_cap(const content::Document& document, const content::CapQuestion& question, const content::Scope& scope,
              const Bracket& answer) {
  const Pack& pack = document.pack;
  if (answer.low > pack.population.hard_cap) return what_breaks_the_cap(pack, *answer.witness);
  if (auto evasion =
          question.of ? what_evades_max_alive(pack, *question.of, *answer.witness, answer.low) : std::nullopt)
    return std::move(*evasion);
  const KindFilter counts = with_label(question.of);
  const Moves moves = [&](const Pack& loose) {
    const StageModel stage = model_of_stage(loose, answer.found->setting);
    const KindClasses classes = classes_of(loose, counts);
    if (rough_peak(loose, classes, stage) <= answer.high) return false;
    const PeakProblem problem = peak_problem(loose, classes, stage, scope.profile, false);
    if (search_peak(problem, {.headcount = answer.high + 1, .budget = advice_budget}).best <= answer.high) return false;
    // The search is generous about meters and spending, so there a real run must bear it out.
    if (loose.meters.empty() && !spends_too_freely(loose, stage)) return true;
    const std::vector<StageModel> stages = Model(loose).stages_within(scope_of(*answer.found, scope));
    return peak_on(loose, counts, stages, scope.profile, answer.high + 1).low > answer.high;
  };
  Advice advice = what_binds(document, *answer.found, Lever::Sort::max_alive, moves,
                             answer.high == 0 ? "no group or cue holds one, or anything that splits into one"
                                              : "nothing that can be bought or cued brings any more");
  advice.cause += remarks_on_peak(pack, *answer.witness, counts, scope.profile);
  return advice;
}

Advice on_burst(const content::Document& document, const content::BurstQuestion& question, const content::Scope& scope,
                const Bracket& answer) {
  const Moves moves = [&](const Pack& loose) {
    const StageModel stage = model_of_stage(loose, answer.found->setting);
    BurstProblem problem = burst_problem(loose, stage, question, scope.profile);
    const auto search = [&](const Openings& openings, BurstAim aim) {
      problem.aim = aim;
      return busiest_window(problem, openings, answer.high, advice_budget * 40);
    };
    const bool may_move = std::ranges::any_of(all_openings(problem), [&](Openings openings) {
      openings.starts = {answer.found->opens, answer.found->opens};
      return openings.phase == answer.found->phase && search(openings, BurstAim::quick_bound).bound > answer.high &&
             !search(openings, BurstAim::cautious_plans).plans.empty();
    });
    return may_move &&
           (!spends_too_freely(loose, stage) || ask(loose, question, scope_of(*answer.found, scope)).low > answer.high);
  };
  return what_binds(document, *answer.found, Lever::Sort::income, moves,
                    "no field of the profiles in that window was found to move it");
}

Advice on_earliest(const content::Document& document, const content::EarliestQuestion& question,
                   const content::Scope& scope, const Bracket& answer) {
  const Pack& pack = document.pack;
  const content::Scope settled = with_defaults_of_a_run(pack, scope);
  const Moves moves = [&](const Pack& loose) { return ask(loose, question, scope).high < answer.high; };
  Advice advice = answer.advice;
  if (advice.help.empty()) {
    advice = what_binds(document, answer.found.value_or(Found{setting_of(settled)}),
                        answer.witness ? Lever::Sort::when : Lever::Sort::max_alive, moves,
                        answer.high == 0 ? "the boss's family is there from the start of the fight" : "");
    if (!answer.advice.cause.empty())
      advice.cause = answer.advice.cause + (advice.cause.empty() ? "" : ": ") + advice.cause;
  }
  if (answer.low == never) advice.cause += by_way_of_the_boss(pack, question, scope);
  return advice;
}

} // namespace

std::string by_way_of_the_boss(const Pack& pack, const content::EarliestQuestion& question,
                               const content::Scope& scope) {
  content::Scope settled = with_defaults_of_a_run(pack, scope);
  if (!leaves_boss_out(pack, settled)) return "";
  settled.profile = scope.profile;
  const Bracket other = question.since == content::Since::stage
                            ? earliest_in_stage(pack, question, settled, BossPart::may_enter)
                            : earliest_in_run(pack, question, settled, BossPart::may_enter);
  if (other.high != never)
    return fmt::format("; by way of the boss it can be, at {} s", content::format_seconds(Millis{other.high}));
  return other.low == never ? "; nor can it be by way of the boss" : "; by way of the boss it may be";
}

Advice advice_on(const content::Document& document, const content::Question& question, const content::Scope& scope,
                 const Bracket& answer) {
  if (std::holds_alternative<content::TogetherQuestion>(question)) return answer.advice;
  const bool breaks_cap =
      std::holds_alternative<content::CapQuestion>(question) && answer.low > document.pack.population.hard_cap;
  if (!is_exact(answer) && !breaks_cap) {
    const auto* earliest = std::get_if<content::EarliestQuestion>(&question);
    if (earliest != nullptr && earliest->since == content::Since::run && !answer.advice.cause.empty())
      return answer.advice;
    if (document.pack.meters.empty() && answer.found &&
        has_several_directors(model_of_stage(document.pack, answer.found->setting)))
      return {"one end is what a run reached, and the other lets each director's opportunity wait until it is wanted"};
    return {"one end is what a run reached, and the other lets meters take any value within their reach and "
            "opportunities wait",
            ""};
  }
  return std::visit(Overloaded{[&](const content::CapQuestion& cap) {
                                 return answer.found ? on_cap(document, cap, scope, answer) : answer.advice;
                               },
                               [&](const content::BurstQuestion& burst) {
                                 return answer.found ? on_burst(document, burst, scope, answer) : answer.advice;
                               },
                               [&](const content::EarliestQuestion& earliest) {
                                 return on_earliest(document, earliest, scope, answer);
                               },
                               [&](const content::TogetherQuestion& /*together*/) { return answer.advice; }},
                    question);
}

} // namespace muster::solver
