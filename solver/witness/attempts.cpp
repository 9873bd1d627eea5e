#include "attempts.hpp"

#include "greedy_run.hpp"
#include "solver/model/intern.hpp"
#include "solver/smt/watch.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

/// If this many attempts have all fallen short, more are unlikely to do better.
constexpr Int most_attempts = 400;

/// Kinds that are worth nothing are still bought, since their deaths may move a meter.
SearchProblem problem_of(const Pack& pack, const StageModel& stage, std::vector<Int> worth, bool keeps) {
  SearchProblem problem{pack, stage, std::move(worth), keeps};
  std::vector<std::pair<Int, std::vector<std::size_t>>> classes;
  std::vector<std::size_t> class_of;
  for (const KindId id : pack.kinds.ids())
    class_of.push_back(intern(classes, {problem.worth[index_of(id)], pack.kinds[id].max_alive}));
  const bool kills_score = std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.kills.has_value(); });
  std::vector<Int> class_worth(classes.size());
  std::ranges::transform(classes, class_worth.begin(),
                         [&](const auto& sort) { return sort.first + (kills_score ? 1 : 0); });
  const ClassOf sorted = [&](KindId kind) { return class_of[index_of(kind)]; };
  for (const StagePhase& phase : stage.phases) problem.purchases[&phase] = {};
  for (const DirectorModel* director : directors_of(stage))
    problem.purchases[director] = catalogue_of(pack, *director, sorted, class_worth, Sizes::all).purchases;
  return problem;
}

Int attempt_all(const SearchProblem& problem, const Attempts& attempts,
                const std::function<bool(const Snapshot&)>& done, const std::function<void(GreedyRun&)>& play) {
  Int spent = 0;
  for (Int attempt = 0; attempt < most_attempts && spent < attempts.budget && !out_of_time(); ++attempt) {
    GreedyRun run(problem, attempt, attempts.budget - spent, done);
    play(run);
    spent += run.spent();
    if (attempts.satisfies(run.greedy().host().script())) break;
  }
  return spent;
}

std::vector<std::size_t> phases_where(const StageModel& stage, auto test) {
  std::vector<std::size_t> phases;
  for (std::size_t phase = 0; phase < stage.phases.size(); ++phase) {
    if (test(stage.phases[phase])) phases.push_back(phase);
  }
  return phases;
}

template <class T> const T& any_of(GreedyRun& run, const std::vector<T>& choices) {
  return choices[index_of(run.greedy().below(std::ssize(choices)))];
}

std::vector<const Purchase*> purchases_in(const SearchProblem& problem, std::size_t phase) {
  std::vector<const Purchase*> all;
  for (const DirectorModel* director : directors_in(problem.stage, problem.stage.phases[phase])) {
    for (const Purchase& purchase : problem.purchases.at(director)) all.push_back(&purchase);
  }
  return all;
}

/// The different parties and meter values that the phase's groups need.
std::vector<Window> needs_of(const SearchProblem& problem, std::size_t phase) {
  std::vector<Window> needs;
  for (const Purchase* purchase : purchases_in(problem, phase))
    intern(needs, Window{.players = purchase->group.window.players, .meters = purchase->group.window.meters});
  if (needs.empty()) needs.emplace_back();
  return needs;
}

bool not_yet() { return false; }

/// Builds the largest crowd that it can. It buys in each phase, from the least room up, then fires the cues, and goes
/// round again until that gains nothing.
class CrowdBuilder {
public:
  CrowdBuilder(const SearchProblem& problem, const KindClasses& classes, bool soonest, GreedyRun& run)
      : problem_(problem), stage_(problem.stage), classes_(classes), soonest_(soonest), run_(run),
        cues_last_(run.has_trait(1) && !stage_.cues.empty()), splits_early_(run.has_trait(2) != soonest) {}

  void end_in(std::size_t last, bool that_phase_only) {
    run_.begin(Millis{0});
    const StagePart final_part = stage_.phases[last].part;
    for (const StagePart part : {StagePart::explore, StagePart::fight, StagePart::aftermath}) {
      if (part > final_part || run_.is_over()) break;
      run_.greedy().reach_part(part);
      if (soonest_ && part < final_part && !run_.has_trait(1)) continue;
      if (soonest_ && that_phase_only && part == final_part) run_.go_to(last, {});
      for (Int before = -1; run_.living_worth() > before && !run_.is_over();) {
        before = run_.living_worth();
        visit_phases(part);
      }
    }
    if (that_phase_only && run_.go_to(last, {})) fill({});
    split();
  }

private:
  void fill(const SearchGoal& goal) {
    constexpr Int patience = 40;
    run_.pursue(goal, patience, [this] {
      if (splits_early_) split();
      return run_.is_over();
    });
  }

  void fire_cues() {
    std::vector<CueWindow> cues = stage_.cues;
    const auto worthless = [&](const CueWindow& cue_window) {
      return std::ranges::none_of(problem_.pack.cues[cue_window.cue].members,
                                  [&](const KindCount& member) { return problem_.worth[index_of(member.kind)] > 0; });
    };
    std::erase_if(cues, worthless);
    std::ranges::stable_sort(cues, std::less{}, [](const CueWindow& cue_window) { return cue_window.window.time.min; });
    for (const CueWindow& cue_window : cues) run_.fire(cue_window);
    for (const EncounterModel& encounter : stage_.encounters) {
      run_.start(encounter);
      fill({});
    }
    if (!cues.empty()) fill({.not_before = run_.now() + Millis{1}});
  }

  void visit_phases(StagePart part) {
    std::vector<std::size_t> phases =
        phases_where(stage_, [part](const StagePhase& phase) { return phase.part == part; });
    if (!soonest_)
      std::ranges::stable_sort(phases, std::less{}, [&](std::size_t phase) { return stage_.phases[phase].room.slots; });
    if (run_.has_trait(3)) std::ranges::rotate(phases, std::ranges::find(phases, any_of(run_, phases)));
    if (soonest_ && !cues_last_) fire_cues();
    const bool bars_cues = cues_last_ && !soonest_ && run_.living_worth() == 0;
    for (const std::size_t phase : phases) {
      std::vector<Window> needs = needs_of(problem_, phase);
      if (run_.has_trait(3)) std::ranges::rotate(needs, std::ranges::find(needs, any_of(run_, needs)));
      for (const Window& need : needs) {
        if (!run_.go_to(phase, {.bars_cues = bars_cues})) break;
        fill({.window = need, .bars_cues = bars_cues, .may_kill = true});
      }
    }
    fire_cues();
  }

  /// Kills each enemy whose descendants count for more than it does. That never ends a fight, since it leaves
  /// descendants.
  void split() {
    constexpr std::size_t manageable = 50'000;
    const auto gains = [&](const Body& body) {
      const ClassId kind_class = classes_.of_kind[index_of(body.kind)];
      return classes_.yield[kind_class] > classes_.all[kind_class].counts;
    };
    GreedyHost& greedy = run_.greedy();
    while (const std::optional<EnemyId> id = greedy.host().find_living(gains)) {
      if (greedy.state().enemies.size() > manageable) return;
      greedy.host().kill_for_points(*id, false);
    }
  }

  const SearchProblem& problem_;
  const StageModel& stage_;
  const KindClasses& classes_;
  bool soonest_;
  GreedyRun& run_;
  bool cues_last_;
  bool splits_early_;
};

/// Saves up in a phase, lets the queue grow, and then has all born as fast as they can be. A successor or the boss may
/// cut in.
void burst_in(const SearchProblem& problem, std::size_t phase, Millis window, GreedyRun& run) {
  const Arrival& arrival = problem.pack.arrival;
  const StagePhase& active = problem.stage.phases[phase];
  GreedyHost& greedy = run.greedy();
  const auto up_to = [&](Millis most, Millis grain) { return grain * greedy.below(most.value / grain.value + 1); };
  SearchGoal goal{.window = any_of(run, needs_of(problem, phase))};
  run.pursue(goal, 200, [&] { return run.state().queue.empty(); });
  if (!run.go_to(phase, {})) return;
  if (run.has_trait(1)) run.pursue(goal, greedy.below(200), [&] { return greedy.phase() != phase; });
  for (const EncounterModel& encounter : problem.stage.encounters) {
    if (run.has_trait(2)) run.start(encounter);
  }
  const std::vector<const Purchase*> purchases = purchases_in(problem, phase);
  if (greedy.phase() != phase || purchases.empty()) return;

  goal.buys_from = greedy.host().opening_of(any_of(run, purchases)->group.window);
  for (const DirectorState* director : running_directors(run.state())) {
    const Profile& profile = greedy.host().level_of(*director->profile);
    const std::optional<Millis> full = time_to_earn(earnings_of(profile, greedy.host().circumstances()), run.now(),
                                                    profile.ceiling - director->purse.bank);
    goal.buys_from = greatest(goal.buys_from, director->purse.next_opportunity);
    if (full && !is_choosy(profile)) goal.buys_from = greatest(goal.buys_from, *full);
  }
  if (active.lasts) {
    const Millis last_chance = run.state().director.started_at + *active.lasts - Millis{1};
    goal.buys_from = least(goal.buys_from, last_chance - up_to(window + arrival.expiry, arrival.stagger));
  }
  goal.places_from = greatest(goal.buys_from, run.now()) + up_to(arrival.expiry, arrival.stagger);
  goal.bars_cues = run.has_trait(2);

  const Millis cut = goal.places_from + up_to(window, arrival.stagger);
  run.pursue(goal, limits::population, [&] { return run.now() >= cut; });
  if (!active.exits.empty() && greedy.phase() == phase && run.has_trait(3)) {
    const Exit& exit = any_of(run, active.exits);
    active.part == StagePart::fight ? void(greedy.start_boss_phase(exit.phase)) : void(goal = run.goal_for(exit, goal));
  } else if (problem.stage.boss && active.part != StagePart::aftermath && run.has_trait(3)) {
    greedy.reach_part(active.part == StagePart::explore ? StagePart::fight : StagePart::aftermath);
  }
  run.pursue(goal, limits::population, [&] { return run.now() >= cut + window; });
}

} // namespace

Int attempt_crowd(const Pack& pack, const StageModel& stage, const KindClasses& classes,
                  std::optional<ProfileId> profile, Int enough, bool soonest, const Attempts& attempts) {
  std::vector<Int> worth;
  worth.reserve(classes.of_kind.size());
  for (const ClassId kind_class : classes.of_kind)
    worth.push_back(std::max<Int>(classes.yield[kind_class], classes.matters[kind_class] ? 1 : 0));
  const SearchProblem problem = problem_of(pack, stage, std::move(worth), true);
  const auto done = [&](const Snapshot& state) {
    const auto counts = [&](const Enemy& enemy) {
      return classes.all[classes.of_kind[index_of(enemy.body.kind)]].counts == 1;
    };
    return state.stage && (!profile || is_active(state, *profile)) &&
           std::ranges::count_if(state.enemies, counts) >= enough;
  };
  const auto ends =
      phases_where(stage, [&](const StagePhase& phase) { return !profile || can_run_in(stage, phase, *profile); });
  return attempt_all(problem, attempts, done, [&](GreedyRun& run) {
    CrowdBuilder(problem, classes, soonest, run).end_in(any_of(run, ends), profile.has_value());
  });
}

Int attempt_burst(const Pack& pack, const StageModel& stage, const content::BurstQuestion& question,
                  std::optional<ProfileId> profile, const Attempts& attempts) {
  const SearchProblem problem = problem_of(pack, stage, std::vector<Int>(pack.kinds.size(), 1), false);
  const auto phases = phases_where(stage, [&](const StagePhase& phase) {
    const auto buys = [](const DirectorModel* director) { return !director->offers.empty(); };
    return std::ranges::any_of(directors_in(stage, phase), buys) && (!profile || can_run_in(stage, phase, *profile)) &&
           (!question.after_boss || phase.part == StagePart::fight);
  });
  if (phases.empty()) return 0;
  const auto play = [&](GreedyRun& run) {
    run.begin(Millis{0});
    const std::size_t phase = any_of(run, phases);
    if (!question.after_boss) return burst_in(problem, phase, question.window, run);

    // The meters are made ready before the boss enters.
    const SearchGoal goal{any_of(run, needs_of(problem, phase))};
    const Profile& fight = profile_of(pack, stage.phases[phase]);
    run.pursue({{.meters = fastest_meters(pack, fight, stage.setting.stage_number.min, goal.window.meters)}},
               run.has_trait(1) ? run.greedy().below(200) : 0, not_yet);
    run.greedy().reach_part(StagePart::fight);
    const Millis end = run.now() + question.window;
    if (stage.phases[phase].boss_phases > 0) run.greedy().start_boss_phase(phase);
    run.pursue(goal, limits::population, [&] { return run.now() > end; });
  };
  return attempt_all(
      problem, attempts, [](const Snapshot&) { return false; }, play);
}

Int attempt_group(const Pack& pack, const StageModel& stage, std::size_t phase, const DirectorModel& buyer,
                  const PlannedGroup& group, const Attempts& attempts) {
  SearchProblem problem = problem_of(pack, stage, std::vector<Int>(pack.kinds.size(), 1), false);
  const std::vector<Purchase> all_purchases = problem.purchases[&buyer];
  const auto play = [&](GreedyRun& run) {
    constexpr Int patience = 100;
    run.begin(Millis{0});
    for (int visits = 0; visits < 3; ++visits) {
      // Other groups may be needed first, to be killed for a meter.
      problem.purchases[&buyer] = all_purchases;
      if (visits > 0) run.pursue({group.window}, patience, not_yet);
      problem.purchases[&buyer] = {{group, group.members}};
      if (!run.go_to(phase, {})) continue;
      for (const EncounterModel& encounter : stage.encounters) {
        if (encounter_of(buyer.id) == encounter.listed) run.start(encounter);
      }
      run.pursue({group.window}, patience, not_yet);
    }
  };
  return attempt_all(
      problem, attempts, [](const Snapshot&) { return false; }, play);
}

} // namespace muster::solver
