#include "greedy_host.hpp"

#include "rules/offer.hpp"

#include <algorithm>
#include <cstdlib>
#include <ranges>

namespace muster::solver {

GreedyHost::GreedyHost(const SearchProblem& problem, HostStrategy strategy, std::uint64_t seed)
    : problem_(&problem), by_wishes_(needs_wishes(problem.pack, problem.stage)), strategy_(strategy),
      random_(seed_pcg32(seed, 0)), host_(problem.pack, *problem.stage.setting.difficulty) {}

std::size_t GreedyHost::phase() const {
  const std::vector<StagePhase>& phases = problem_->stage.phases;
  const StagePart past_entry = state().population.boss.count > 0 ? StagePart::fight : StagePart::aftermath;
  const StagePart part = state().stage->boss_entered ? past_entry : StagePart::explore;
  const auto found = std::ranges::find_if(phases, [&](const StagePhase& phase) {
    return phase.part == part && phase.profile == state().director.profile &&
           (part != StagePart::fight || phase.boss_phases == state().stage->boss_phases);
  });
  return found != phases.end() ? index_of(found - phases.begin()) : index_of(part);
}

void GreedyHost::reach_part(StagePart part) {
  const StageModel& stage = problem_->stage;
  const auto quickest = [&](StagePart next) -> std::optional<Rolls> {
    const std::optional<ProfileId> id = stage.phases[index_of(next)].profile;
    return id ? joined(host_.quickest_start(*id, lead_director, state().stage->number)) : std::nullopt;
  };
  if (part != StagePart::explore && !state().stage->boss_entered) {
    const std::vector<Position> positions(index_of(stage.boss->count), host_.place());
    if (strategy_.seeks_speed)
      host_.set_meters(fastest_meters(problem_->pack, host_.level_of(stage.boss->profile), state().stage->number, {}));
    host_.play({input::BossEntered{state().stage->number, positions}, quickest(StagePart::fight)});
  }
  if (part == StagePart::aftermath) host_.kill_boss_family(std::nullopt, quickest(part));
}

bool GreedyHost::start_boss_phase(std::size_t phase) {
  const StagePhase& next = problem_->stage.phases[phase];
  const Int number = state().stage->number;
  const input::BossPhase change{number, problem_->stage.boss->phases[index_of(next.boss_phases - 1)].name};
  return host_.play_if_legal({change, joined(host_.quickest_start(*next.profile, lead_director, number))}).has_value();
}

// Arrival

bool GreedyHost::is_barred(const Pending& member, const SearchGoal& goal) const {
  return goal.bars_cues && host_.group_of(member.body).cue;
}

bool GreedyHost::is_wanted(const Pending& member, const SearchGoal& goal) const {
  const Group& group = host_.group_of(member.body);
  const bool counts = problem_->keeps || (!group.cue && !group.summoned);
  return counts && problem_->worth[index_of(member.body.kind)] > 0 && !is_barred(member, goal);
}

void GreedyHost::answer(const SearchGoal& goal) {
  const Pending head = state().queue.front();
  const RequestId request = state().request->id;
  const bool others_wait = std::ranges::any_of(state().queue, [&](const Pending& one) { return is_wanted(one, goal); });
  if (is_barred(head, goal) || (strategy_.passes_over && others_wait && !is_wanted(head, goal))) {
    host_.play({input::PlacementFailed{request}});
    return;
  }
  host_.place_next();
}

// Meters

void GreedyHost::steer(const SearchGoal& goal) {
  MeterBox wanted = goal.window.meters;
  if (strategy_.seeks_speed && state().director.profile)
    wanted = fastest_meters(problem_->pack, host_.level_of(*state().director.profile), state().stage->number,
                            std::move(wanted));
  host_.set_meters(wanted);

  const auto is_spare = [&](const Body& body) {
    return body.ticket.of_boss == 0 && (!problem_->keeps || problem_->worth[index_of(body.kind)] == 0);
  };
  while (const std::optional<EnemyId> id = host_.find_living(is_spare)) {
    if (host_.a_kill_helps(wanted)) {
      host_.kill_for_points(*id, true);
    } else {
      host_.retire(*id);
    }
  }
  while (goal.may_kill && host_.a_kill_helps(goal.window.meters)) {
    const std::optional<EnemyId> id = host_.find_living([](const Body& body) { return body.ticket.of_boss == 0; });
    if (!id) break;
    host_.kill_for_points(*id, true);
  }
}

// Time

/// Asks for each summon that is worth something, for as long as that is granted.
void GreedyHost::summon(const SearchGoal& goal) {
  const Pack& pack = problem_->pack;
  if (!problem_->keeps && !host_.a_kill_helps(goal.window.meters)) return;
  for (const SummonWindow& one : problem_->stage.summons) {
    const Template& group = pack.templates[one.premade];
    const auto is_worth_it = [&](const KindCount& member) { return problem_->worth[index_of(member.kind)] > 0; };
    const std::optional<EnemyId> summoner = host_.find_summoner(one.premade);
    const std::optional<Millis> allowed = host_.summon_allowed_at(one.premade);
    if (!summoner || !allowed || *allowed > host_.now() || std::ranges::none_of(group.members, is_worth_it)) continue;
    if (below(100) < strategy_.random_percent || (strategy_.patient && !state().queue.empty())) continue;
    host_.set_meters(one.window.meters);
    host_.attempt({input::Summon{*summoner, group.name}}, find_event<event::Summoned>);
  }
}

/// The first opportunity at which the purchase can be made. Absent if anything but time is in the way.
std::optional<Millis> GreedyHost::time_for(const DirectorModel& active, const Purchase& purchase, const Room& room,
                                           const SearchGoal& goal) const {
  const Pack& pack = problem_->pack;
  const PlannedGroup& group = purchase.group;
  const DirectorState& director = *find_director(state(), active.id);
  if (misfit(pack, room, group.demand) || !group.window.players.contains(std::ssize(state().party)))
    return std::nullopt;

  DirectorState open_minded = director; // a saved choice is bought or given up on the way
  open_minded.saved.reset();
  std::optional<Millis> time = can_buy_at(host_, open_minded, purchase);
  if (!time) return std::nullopt;
  time = greatest(*time, goal.buys_from);
  for (const auto& [id, range] : group.window.meters) {
    const Int value = state().meters[index_of(id)];
    if (range.contains(value) || pack.meters[id].host) continue;
    const std::optional<Millis> drifted = host_.drifts_in_at(id, range);
    if (!drifted) return std::nullopt;
    time = greatest(*time, *drifted);
  }
  // A phase that must end cannot be waited out.
  const bool too_late = active.lasts && *time >= director.started_at + *active.lasts;
  return too_late || *time > group.window.time.max ? std::nullopt : time;
}

std::optional<GreedyHost::Pick> GreedyHost::pick(const DirectorModel& active, const SearchGoal& goal) {
  const DirectorState* director = find_director(state(), active.id);
  if (director == nullptr || !director->profile || active.profile != director->profile) return std::nullopt;
  const bool at_random = below(100) < strategy_.random_percent;
  const Tuning<Int> tuning = tuning_of(problem_->pack, &host_.level_of(*director->profile), active.stage);
  Room room = room_in(ledger_of(state(), *director), tuning, state().counted);
  room.credits = tuning.ceiling - director->purse.pending_cost; // what the bank can fill to
  std::optional<Pick> best;
  std::array<Int, 4> best_rank{};
  for (const Purchase& purchase : problem_->purchases.at(&active)) {
    const std::optional<Millis> time = time_for(active, purchase, room, goal);
    if (!time) continue;
    Int worth = 0;
    for (const KindId kind : purchase.kept) worth += problem_->worth[index_of(kind)];
    const Int value = strategy_.frugal ? worth * 1000 / purchase.group.demand.price.bodies.slots : worth;
    const Int first = at_random ? below(1000) : strategy_.patient ? value : Int{worth > 0};
    const std::array rank{first, -time->value, value, worth};
    if (best && rank <= best_rank) continue;
    best = Pick{&purchase, *time};
    best_rank = rank;
  }
  return best;
}

/// The next moment at which an advance is of use, leaving purchases aside.
std::optional<Millis> GreedyHost::next_deadline(const SearchGoal& goal) const {
  const Pack& pack = problem_->pack;
  const Millis now = host_.now();
  std::optional<Millis> deadline;
  const auto wake_at = [&](Millis time) {
    if (time > now) deadline = least(deadline.value_or(time), time);
  };
  for (const Pending& member : state().queue) {
    const Millis turn = greatest(state().request ? now : state().population.next_birth, goal.places_from);
    wake_at(is_barred(member, goal) ? member.expires_after + Millis{1} : greatest(turn, now + Millis{1}));
  }
  for (const CueInPlay& cue : state().cues) {
    if (cue.owed.empty() || goal.bars_cues) continue;
    const Cue& row = pack.cues[cue.id];
    const bool awaits_opportunity = cue.waits && state().director.profile;
    if (awaits_opportunity) wake_at(greatest(state().director.purse.next_opportunity, now + Millis{1}));
    if (const std::optional<Millis> end = state().stage->window_end) wake_at(*end + Millis{1});
    wake_at(cue.fired ? cue.retry_at
                      : greatest(greatest(state().stage->started_at + row.at, row.when.time.min), Millis{1}));
  }
  for (const EncounterModel& encounter : problem_->stage.encounters) {
    if (const Millis start = host_.soonest_start(encounter); start > now + Millis{1}) wake_at(start);
  }
  const auto has_summoner = [&](const SummonWindow& one) { return host_.find_summoner(one.premade).has_value(); };
  for (const SummonWindow& one : problem_->stage.summons | std::views::filter(has_summoner))
    wake_at(host_.summon_allowed_at(one.premade).value_or(now));
  for (const auto& [id, range] : goal.window.meters) wake_at(host_.drifts_in_at(id, range).value_or(now));
  if (const std::optional<Millis> lasts = problem_->stage.phases[phase()].lasts)
    wake_at(greatest(state().director.started_at + *lasts, now + Millis{1}));
  wake_at(goal.not_before);
  return deadline;
}

/// Every cadence is rolled at its shortest, since an opportunity waits for the next advance.
bool GreedyHost::advance_to(Millis time, const Purchase* purchase) {
  const input::Advance advance{time - host_.now()};
  const StagePhase& active = problem_->stage.phases[phase()];
  if (!state().director.profile || (time < state().director.purse.next_opportunity && active.exits.empty()))
    return host_.attempt({advance}, is_legal).has_value();

  const auto starts = [](std::optional<ProfileId> profile) {
    return [profile](const Events& out) {
      const auto* started = find_event<event::ProfileStarted>(out);
      return is_legal(out) && (started != nullptr ? started->profile : std::nullopt) == profile;
    };
  };
  const auto quickest = [&](ProfileId id) { return Rolls{.cadence = host_.level_of(id).cadence.min}; };
  if (purchase != nullptr) {
    Rolls rolls = rolls_for(*purchase);
    rolls.cadence = quickest(*state().director.profile).cadence;
    if (host_.attempt({advance, rolls}, starts(std::nullopt))) return true;
  }
  if (host_.attempt({advance, quickest(*state().director.profile)}, starts(std::nullopt))) return true;
  for (const Exit& exit : active.exits) {
    const ProfileId next = *problem_->stage.phases[exit.phase].profile;
    if (host_.attempt({advance, quickest(next)}, starts(next))) return true;
  }
  return host_.attempt({advance}, is_legal).has_value();
}

/// A choosy director is sometimes left to draw for itself, since it may refuse what the host would pick.
bool GreedyHost::advance_all(const SearchGoal& goal) {
  std::optional<Millis> time = next_deadline(goal);
  std::vector<Wish> wishes;
  bool is_left_alone = false;
  for (const DirectorModel* director : directors_in(problem_->stage, problem_->stage.phases[phase()])) {
    const DirectorState* running = find_director(state(), director->id);
    if (running == nullptr || running->profile != director->profile) continue;
    Wish& wish = wishes.emplace_back(Wish{director->id});
    const std::optional<Pick> picked = pick(*director, goal);
    if (!picked) continue;
    wish = {director->id, picked->purchase, picked->time, picked->time};
    if (picked->time <= time.value_or(picked->time)) host_.set_meters(picked->purchase->group.window.meters);
    time = least(time.value_or(picked->time), picked->time);
    is_left_alone =
        is_left_alone || (is_choosy(host_.level_of(*running->profile)) && below(100) < 2 * strategy_.random_percent);
  }
  if (!time) return false;
  if (is_left_alone) return host_.play_if_legal({input::Advance{*time - host_.now()}}).has_value();
  return (strategy_.passes_over ? step_wishing(host_, wishes, *time, false) : advance_wishing(host_, wishes, *time))
      .has_value();
}

bool GreedyHost::tick(const SearchGoal& goal) {
  const auto may_be_born = [&](const Pending& member) { return !is_barred(member, goal); };
  if (state().request && host_.now() >= goal.places_from && std::ranges::any_of(state().queue, may_be_born)) {
    answer(goal);
    return true;
  }
  const Range<Int> players = overlap(goal.window, {.players = problem_->stage.setting.players})
                                 .value_or(Window{.players = problem_->stage.setting.players})
                                 .players;
  host_.set_best_party(players);
  steer(goal);
  summon(goal);
  if (by_wishes_) return advance_all(goal);

  const std::optional<Pick> picked = pick(problem_->stage.phases[phase()], goal);
  std::optional<Millis> time = next_deadline(goal);
  if (picked && picked->time <= time.value_or(picked->time)) {
    time = picked->time;
    host_.set_meters(picked->purchase->group.window.meters);
  }
  return time && advance_to(*time, picked ? picked->purchase : nullptr);
}

} // namespace muster::solver
