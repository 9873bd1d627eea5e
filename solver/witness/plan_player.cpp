// A plan's purchases, and the arrival of their members.
#include "plan_run.hpp"

#include "solver/smt/watch.hpp"

namespace muster::solver {
namespace {

bool restarts_cadence(const PlanStep& step) {
  return std::holds_alternative<plan::Wipe>(step) || std::holds_alternative<plan::EnterBoss>(step) ||
         std::holds_alternative<plan::DefeatBoss>(step) || std::holds_alternative<plan::TakeExit>(step);
}

} // namespace

engine::Script PlanRun::play() {
  const Stage& stage = pack_.stages[stage_.setting.stage];
  set_party_for_start(stage.profile);
  if (plan_.start_at > Millis{0}) host_.play({input::Advance{plan_.start_at}});
  host_.set_meters(
      fastest_meters(pack_, profile_of(pack_, stage_.phases.front()), stage_.setting.stage_number.min, {}));
  host_.start_stage(stage_.setting, true, start_rolls(host_.now(), stage.profile, 0));
  for (; step_ < plan_.steps.size() && can_go_on(); ++step_) {
    if (!std::visit([this](const auto& step) { return carry_out(step); }, plan_.steps[step_])) break;
  }
  finish_arrivals();
  return host_.script();
}

/// Under `ignore_cap` a peak can be a hundred million. Past these sizes a witness stops short, and leaves a bracket.
bool PlanRun::can_go_on() const {
  return state().enemies.size() < 50'000 && host_.script().inputs.size() < 200'000 && !out_of_time();
}

Millis PlanRun::shortest_cadence() const {
  return state().director.profile ? scaled_cadence(profile(), profile().cadence.min, state().meters) : Millis{0};
}

const plan::Buy* PlanRun::next_buy(std::size_t from, DirectorId director) const {
  for (; from < plan_.steps.size(); ++from) {
    const auto* buy = std::get_if<plan::Buy>(&plan_.steps[from]);
    if (buy != nullptr && buy->director == director && !bought_.contains(buy)) return buy;
    if (restarts_cadence(plan_.steps[from])) break;
  }
  return nullptr;
}

/// The roll for the longest wait that does not hold up the next purchase, since an opportunity before it can only do
/// harm.
Millis PlanRun::cadence_at(Millis time, ProfileId id, std::size_t next_step, DirectorId director) const {
  const Profile& next =
      in_force(pack_.profiles[id], stage_.setting.stage_number.min, state().difficulty, std::ssize(state().party));
  const plan::Buy* buy = next_buy(next_step, director);
  if (buy == nullptr || (pace_ == Pace::easy && !by_wishes_)) return next.cadence.max;
  return wait_for(next, next.cadence, state().meters, buy->at - time);
}

/// For the start of the lead's profile at that time, and of its side directors.
std::optional<Rolls> PlanRun::start_rolls(Millis time, std::optional<ProfileId> id, std::size_t next_step) const {
  if (!id) return std::nullopt;
  Rolls rolls{.cadence = cadence_at(time, *id, next_step)};
  for (const ProfileId side : pack_.profiles[*id].alongside) {
    const DirectorId director = side_director(lead_director, rolls.others.size());
    rolls.others.push_back({.cadence = cadence_at(time, side, next_step, director), .director = director});
  }
  return rolls;
}

/// The party's size at a start decides the first cadence.
void PlanRun::set_party_for_start(ProfileId id) {
  const Range<Int> sizes = stage_.setting.players;
  const auto waits = [&](Int players) {
    Int sum = 0;
    const auto add_wait = [&](ProfileId one) {
      sum +=
          in_force(pack_.profiles[one], stage_.setting.stage_number.min, state().difficulty, players).cadence.min.value;
    };
    add_wait(id);
    std::ranges::for_each(pack_.profiles[id].alongside, add_wait);
    return sum;
  };
  Int best = state().party.empty() ? sizes.min : std::ssize(state().party);
  for (Int players = sizes.min; players <= sizes.max; ++players) best = waits(players) < waits(best) ? players : best;
  host_.set_party_size(best);
}

Int PlanRun::wanted_pending() const {
  return std::ranges::count_if(state().queue, [&](const Pending& member) { return is_wanted(member); });
}

void PlanRun::wipe(std::size_t next_step) {
  std::vector<Rolls> each;
  for (const DirectorState* one : running_directors(state()))
    each.push_back({.cadence = cadence_at(host_.now(), *one->profile, next_step, one->id), .director = one->id});
  host_.wipe(joined(std::move(each)).value_or(Rolls{}));
}

// Arrival

/// Whether a member that is not kept can be born at `time` without holding up the kept ones.
bool PlanRun::clearing(Millis time) const {
  return plan_.bear_early && !farming_ && time + pack_.arrival.stagger <= plan_.births_from &&
         wanted_pending() < std::ssize(state().queue);
}

/// When the queue next needs the host.
Millis PlanRun::next_arrival() const {
  const Millis asked = state().request ? host_.now() : greatest(host_.now() + Millis{1}, state().population.next_birth);
  return is_wanted(state().queue.front()) && !clearing(asked) && !farming_ ? greatest(asked, plan_.births_from) : asked;
}

/// An opportunity that falls on the way is given the next purchase to save for, so that no other choice blocks it.
bool PlanRun::advance_to(Millis time) {
  if (by_wishes_) {
    for (Int steps = 0; steps < patience && host_.now() < time && step_towards(time);) ++steps;
    return host_.now() >= time;
  }
  const input::Advance advance{time - host_.now()};
  if (time < state().director.purse.next_opportunity || !state().director.profile)
    return is_legal(host_.play({advance}));
  const plan::Buy* buy = farming_ ? nullptr : next_buy(step_);
  Rolls rolls = buy != nullptr ? rolls_for(buy->purchase) : Rolls{};
  rolls.cadence = cadence_at(time, *state().director.profile, step_);
  // An illegal roll changes nothing, so the next can be tried.
  return host_.play_if_legal({advance, rolls}) || host_.play_if_legal({advance, Rolls{.cadence = rolls.cadence}}) ||
         host_.play_if_legal({advance});
}

bool PlanRun::tend_queue() {
  // An opportunity that cannot be avoided is spent on time, so that the one after it is not late.
  const Millis due = greatest(state().director.purse.next_opportunity, host_.now() + Millis{1});
  const plan::Buy* buy = next_buy(step_);
  const bool spend_first = !by_wishes_ && pace_ == Pace::hurried && buy != nullptr &&
                           next_arrival() + shortest_cadence() > buy->at && due + shortest_cadence() <= buy->at;
  const Millis time = spend_first ? least(next_arrival(), due) : next_arrival();
  if (time > host_.now() && !advance_to(time)) return false;
  if (!state().request) return true;
  const RequestId request = state().request->id;
  const bool early = clearing(host_.now());
  if (is_wanted(state().queue.front()) == early) {
    host_.play({input::PlacementFailed{request}});
  } else if (early || farming_ || host_.now() >= plan_.births_from) {
    spare_.add_births(host_.place_next(), farming_ || early);
    steer_meters();
  }
  return true;
}

void PlanRun::finish_arrivals() {
  for (Int steps = 0; steps < patience && wanted_pending() > 0 && tend_queue();) ++steps;
}

// Purchases

/// The first time at which the purchase can be made. With `after_expiry`, all that is pending expires first.
std::optional<Millis> PlanRun::ready_time(const plan::Buy& buy, bool after_expiry) const {
  const Purchase& purchase = buy.purchase;
  const Ledger<Int> ledger = ledger_of(state());
  Credits refunds;
  for (const Pending& member : state().queue) {
    const bool is_own = host_.group_of(member.body).director == buy.director;
    if (is_own && !is_wanted(member) && (after_expiry || member.expires_after < buy.at))
      refunds += member.body.ticket.cost;
  }
  std::optional<Millis> time = can_buy_at(host_, *find_director(state(), buy.director), purchase, refunds);
  if (!time) return std::nullopt;
  const auto not_before = [&time](Millis other) { time = greatest(*time, other); };
  not_before(buy.at);
  not_before(drifted_into(purchase.group.window.meters));
  const Millis first_birth = greatest(greatest(plan_.births_from, ledger.population.next_birth), ledger.now);
  not_before(first_birth + pack_.arrival.stagger * (wanted_pending() + std::ssize(purchase.kept) - 1) -
             pack_.arrival.expiry);
  for (const Pending& member : state().queue) {
    if (after_expiry) not_before(member.expires_after + Millis{1});
  }
  return time;
}

bool PlanRun::try_to_buy(const Purchase& purchase, Millis time) {
  Rolls rolls = rolls_for(purchase);
  rolls.cadence = cadence_at(time, *state().director.profile, step_ + 1);
  std::vector<EnemyId> chosen;
  const auto has_all_to_keep = [&](const Events& out) {
    const auto* bought = find_event<event::Purchased>(out);
    if (bought == nullptr) return false;
    std::multiset<KindId> to_keep(purchase.kept.begin(), purchase.kept.end());
    for (const event::Member& member : bought->members) {
      if (!to_keep.extract(member.kind).empty()) chosen.push_back(member.id);
    }
    return to_keep.empty();
  };
  // Undoing a failed try takes a copy of the whole crowd, and is of no use where nothing else could be tried.
  const Input input{input::Advance{time - host_.now()}, rolls};
  const bool may_retry = !state().queue.empty();
  if (may_retry ? !host_.attempt(input, has_all_to_keep)
                : !has_all_to_keep(host_.play_if_legal(input).value_or(Events{})))
    return false;
  wanted_.insert(chosen.begin(), chosen.end());
  return true;
}

/// Where the party that an offer needs earns nothing, a richer one fills the bank first.
bool PlanRun::fill_bank(const Purchase& purchase) {
  const Int richest = richest_row(profile().scale.players, stage_.setting.players);
  const auto time = time_to_earn(host_.earnings_with(richest), host_.now(),
                                 purchase.group.demand.price.cost - state().director.purse.bank);
  if (!time || *time == host_.now()) return false;
  host_.set_party_size(richest);
  return advance_to(*time);
}

/// False if the queue needs the host before then, or a wipe would clear the way sooner.
bool PlanRun::can_wait_until(Millis time, const plan::Buy& buy) const {
  if (wanted_pending() > 0) return pace_ == Pace::hurried && time <= next_arrival();
  return pace_ == Pace::easy || state().queue.empty() || time <= greatest(buy.at, host_.now() + shortest_cadence());
}

bool PlanRun::carry_out(const plan::Buy& buy) {
  const Purchase& purchase = buy.purchase;
  if (by_wishes_) return buy_by_wishes(buy);
  if (!state().director.profile) return false;
  prepare_meters(buy);
  for (Int steps = 0; steps < patience; ++steps) {
    if (state().director.profile != stage_.phases[phase_].profile) return false; // a successor has taken over
    host_.set_best_party(purchase.group.window.players);
    host_.set_meters(fastest_meters(pack_, profile(), state().stage->number, purchase.group.window.meters));
    const bool arriving = wanted_pending() > 0;
    if (!arriving && !state().cues.empty()) clear_cues(ready_time(buy, false).value_or(host_.now()));
    if (state().director.profile != stage_.phases[phase_].profile) return false;
    const std::optional<Millis> time = ready_time(buy, pace_ == Pace::easy);
    const bool can_wait = time && can_wait_until(*time, buy);
    if (can_wait) spare_.make_room_for(purchase.group.demand, state().director);
    const bool was_waiting = !state().queue.empty();
    if (can_wait && try_to_buy(purchase, *time)) return true;
    if (arriving) {
      if (!tend_queue()) return false;
    } else if (was_waiting) {
      wipe(step_);
    } else if (time || !fill_bank(purchase)) {
      return false;
    }
  }
  return false;
}

// Deaths

bool PlanRun::carry_out(const plan::Remove& remove) {
  const auto matches = [&](const Body& body) {
    return (body.ticket.of_boss == 1) == remove.of_boss && std::ranges::count(remove.kinds, body.kind) > 0 &&
           !spare_.holds(body.id);
  };
  // At a hurried pace, the host waits only for the birth of the enemy that it must remove.
  const bool needs_room = !remove.retire && pack_.population.descendants == Descendants::if_room;
  if (pace_ == Pace::easy || remove.of_boss || needs_room) finish_arrivals();
  for (Int steps = 0; steps < patience && !host_.find_living(matches) && wanted_pending() > 0 && tend_queue();) ++steps;
  if (needs_room && !state().queue.empty()) wipe(step_);

  const std::optional<EnemyId> id = host_.find_living(matches);
  if (!id) return false;
  remove.retire ? spare_.add(*id) : spare_.add_births(host_.kill(*id, std::nullopt));
  steer_meters();
  return true;
}

bool PlanRun::carry_out(plan::Wipe /*step*/) {
  finish_arrivals();
  wipe(step_ + 1);
  return true;
}

engine::Script play_plan(const Pack& pack, const StageModel& stage, const Plan& plan, Pace pace) {
  return PlanRun(pack, stage, plan, pace).play();
}

} // namespace muster::solver
