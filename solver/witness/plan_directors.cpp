// A plan's summons, and its purchases in a stage where one advance can give several directors an opportunity.
#include "plan_run.hpp"

#include <span>
#include <utility>

namespace muster::solver {

std::size_t PlanRun::index_in_plan(const plan::Buy& buy) const {
  std::size_t index = step_;
  while (std::get_if<plan::Buy>(&plan_.steps[index]) != &buy) ++index;
  return index;
}

/// A purchase that has a time is wanted then. One that has none is wanted when its turn in the plan has come.
std::vector<Wish> PlanRun::wishes() const {
  std::vector<Wish> all;
  for (const DirectorState* director : running_directors(state())) {
    Wish& wish = all.emplace_back(Wish{director->id});
    const plan::Buy* buy = farming_ ? nullptr : next_buy(step_, director->id);
    if (buy == nullptr) continue;
    wish.purchase = &buy->purchase;
    if (buy->at > Millis{0}) {
      wish.at = can_buy_at(host_, *director, buy->purchase);
      if (wish.at) wish.at = greatest(*wish.at, buy->at);
    } else if (index_in_plan(*buy) == step_) {
      wish.at = ready_time(*buy, false);
    }
    if (const plan::Buy* following = next_buy(index_in_plan(*buy) + 1, director->id)) wish.then = following->at;
  }
  return all;
}

/// Marks as wanted the members that the purchase keeps, if the group has them all. A promoted one may stand in.
bool PlanRun::keep(const std::vector<event::Member>& members, const Purchase& purchase) {
  std::multiset<KindId> to_keep(purchase.kept.begin(), purchase.kept.end());
  std::vector<EnemyId> chosen;
  for (const event::Member& member : members) {
    const auto is_alike = [&](KindId kind) {
      const std::vector<LabelId>& labels = pack_.kinds[member.kind].labels;
      const bool is_variant = std::ranges::any_of(
          labels, [&](LabelId label) { return pack_.labels[label].name == pack_.kinds[kind].name; });
      return kind == member.kind ||
             (is_variant && plan_.retired_at_birth[index_of(kind)] == plan_.retired_at_birth[index_of(member.kind)]);
    };
    const auto found = std::ranges::find_if(to_keep, is_alike);
    if (found == to_keep.end()) continue;
    to_keep.erase(found);
    chosen.push_back(member.id);
  }
  if (to_keep.empty()) wanted_.insert(chosen.begin(), chosen.end());
  return to_keep.empty();
}

/// A purchase that has no time counts ahead of its turn only at a hurried pace. For a burst, one that has a time does
/// not count long before it.
void PlanRun::adopt(const Events& events) {
  for (const Event& event : events) {
    const auto* purchased = std::get_if<event::Purchased>(&event);
    if (purchased == nullptr) continue;
    const plan::Buy* buy = next_buy(step_, purchased->director);
    const bool is_due =
        buy != nullptr &&
        (buy->at > Millis{0} ? buy->at <= host_.now() + pack_.arrival.stagger || plan_.births_from == Millis{0}
                             : index_in_plan(*buy) == step_ || pace_ == Pace::hurried);
    if (is_due && keep(purchased->members, buy->purchase)) bought_.insert(buy);
  }
}

/// When the encounter should start, if it has yet to, for the timed purchases that the plan has of it before the boss
/// next enters or falls. That is as soon as it can, unless it would then be over too soon.
std::optional<Millis> PlanRun::start_of(const EncounterModel& encounter) const {
  if (std::ranges::count(state().stage->encounters, encounter_director(encounter.listed)) > 0) return std::nullopt;
  std::optional<Range<Millis>> buying;
  for (const PlanStep& step : std::span(plan_.steps).subspan(step_)) {
    if (std::holds_alternative<plan::EnterBoss>(step) || std::holds_alternative<plan::DefeatBoss>(step)) break;
    const auto* buy = std::get_if<plan::Buy>(&step);
    if (buy != nullptr && encounter_of(buy->director) == encounter.listed && buy->at > Millis{0})
      buying = {buying ? buying->min : buy->at, buy->at};
  }
  if (!buying || state().population.boss.count > 0 || host_.a_kill_helps(encounter.window.meters) ||
      host_.now() >= buying->max)
    return std::nullopt;
  const DirectorModel& own = encounter.directors.front();
  const Millis soonest = host_.soonest_start(encounter);
  if (soonest > encounter.window.time.max || soonest - state().stage->started_at > encounter.window.stage_time.max)
    return std::nullopt;
  if (!own.lasts) return soonest;
  const Millis born_by = greatest(buying->max, plan_.births_from) + pack_.arrival.stagger * own.room.slots;
  return greatest(soonest, least(born_by - *own.lasts, buying->min - own.first_cadence));
}

/// One advance, which may stop short.
bool PlanRun::step_towards(Millis time) {
  const std::vector<Wish> wished = wishes();
  for (const Wish& wish : wished) time = least(time, wish.at.value_or(time));
  const Millis wanted = time;
  for (const EncounterModel& encounter : stage_.encounters) time = least(time, start_of(encounter).value_or(time));
  for (const EncounterModel& encounter : stage_.encounters) {
    if (start_of(encounter) == time) host_.invite(encounter);
  }
  const std::optional<Events> events = step_wishing(host_, wished, time, time < wanted);
  if (events) adopt(*events);
  return events.has_value();
}

/// A member that the plan does not want is born and gone if nobody is held up by that before `free_until`. False if the
/// request must stay open for now.
bool PlanRun::answer_request(Millis free_until) {
  const Pending& head = state().queue.front();
  const bool is_free = host_.now() + pack_.arrival.stagger <= free_until;
  if (is_wanted(head) && host_.now() >= plan_.births_from) {
    spare_.add_births(host_.place_next());
  } else if (!is_wanted(head) && is_free) {
    spare_.add_births(host_.place_next(), true);
  } else if (is_wanted(head) && (!is_free || wanted_pending() == std::ssize(state().queue))) {
    return false;
  } else {
    host_.play({input::PlacementFailed{state().request->id}});
  }
  steer_meters();
  return true;
}

bool PlanRun::start_encounter(std::size_t listed) {
  const EncounterModel& encounter = *std::ranges::find(stage_.encounters, listed, &EncounterModel::listed);
  const auto has_started = [&] {
    return std::ranges::count(state().stage->encounters, encounter_director(listed)) > 0;
  };
  if (has_started()) return false;
  steer_meters();
  spare_.kill_towards(encounter.window.meters);
  farm([&] { return host_.a_kill_helps(encounter.window.meters); }, limits::run_time);
  const std::optional<Millis> planned = start_of(encounter);
  if (!planned) host_.invite(encounter);
  const Millis due = planned.value_or(host_.soonest_start(encounter));
  for (Int steps = 0; steps < patience && wanted_pending() > 0 && next_arrival() < due && tend_queue();) ++steps;
  return has_started() || (advance_to(greatest(due, host_.now() + Millis{1})) && has_started());
}

/// Sets the party and the meters, and makes room. After some misses it tries other sizes of party, which may part
/// directors whose opportunities coincide.
void PlanRun::prepare_wish(const plan::Buy& buy, Int misses) {
  const PlannedGroup& group = buy.purchase.group;
  const ProfileId profile = *find_director(state(), buy.director)->profile;
  const Range<Int> sizes = common(group.window.players, stage_.setting.players);
  misses < 3 ? host_.set_best_party(sizes)
             : host_.set_party_size(sizes.min + (misses / 3 - 1) % (sizes.max - sizes.min + 1));
  host_.set_meters(fastest_meters(pack_, host_.level_of(profile), state().stage->number, group.window.meters));
  spare_.make_room_for(group.demand, *find_director(state(), buy.director));
}

/// A wipe draws a new cadence, which may end sooner than a wait after a purchase, or one of another party.
bool PlanRun::wipe_hastens(const plan::Buy& buy) const {
  const DirectorState& director = *find_director(state(), buy.director);
  const Profile& level = host_.level_of(*director.profile);
  const Millis afresh = host_.now() + scaled_cadence(level, level.cadence.min, state().meters);
  return buy.at > Millis{0} && state().queue.empty() && director.purse.next_opportunity > greatest(buy.at, afresh);
}

/// Answers the open request, or else advances towards the purchase as far as the next request that matters. It counts a
/// miss if the time comes and nothing is bought. False if time cannot move.
bool PlanRun::approach(const plan::Buy& buy, Millis time, Int& misses) {
  const Millis free_until = greatest(wanted_pending() > 0 ? host_.now() : time, plan_.births_from);
  if (state().request && answer_request(buy.at > Millis{0} ? free_until : limits::run_time)) return true;
  const Millis asked = greatest(host_.now() + Millis{1}, state().population.next_birth);
  Millis stop = time;
  if (wanted_pending() > 0) stop = least(stop, greatest(asked, plan_.births_from));
  if (wanted_pending() < std::ssize(state().queue) && asked + pack_.arrival.stagger <= free_until)
    stop = least(stop, asked);
  if (!step_towards(stop)) return false;
  if (host_.now() >= time && !bought_.contains(&buy)) ++misses;
  return true;
}

bool PlanRun::wish_until_bought(const plan::Buy& buy) {
  constexpr Int most_misses = 12;
  bool has_wiped = false;
  for (Int steps = 0, misses = 0; steps < patience && misses < most_misses && !bought_.contains(&buy); ++steps) {
    if (state().director.profile != stage_.phases[phase_].profile) return false; // a successor has taken over
    if (find_director(state(), buy.director) == nullptr) {
      const std::optional<std::size_t> encounter = encounter_of(buy.director);
      if (!encounter || !start_encounter(*encounter)) return false;
      continue;
    }
    prepare_wish(buy, misses);

    const std::optional<Millis> time = ready_time(buy, false);
    const bool only_unwanted = !state().queue.empty() && wanted_pending() == 0;
    // A wipe refunds them, which a director with a budget of its own needs.
    const bool needs_refund = only_unwanted && (!time || (buy.at <= Millis{0} && steps == 0));
    if (needs_refund || (time && wipe_hastens(buy) && !std::exchange(has_wiped, true))) {
      wipe(step_);
    } else if (!time || !approach(buy, *time, misses)) {
      return false;
    }
  }
  return bought_.contains(&buy);
}

bool PlanRun::buy_by_wishes(const plan::Buy& buy) {
  if (!bought_.contains(&buy) && state().director.profile) prepare_meters(buy);
  if (buy.at <= Millis{0} && (pace_ == Pace::easy || !stage_.phases[phase_].lasts)) finish_arrivals();
  // The rest of a burst may still be worth having without one of its purchases.
  return wish_until_bought(buy) || (plan_.births_from > Millis{0} && bought_.insert(&buy).second);
}

/// After some denials it tries other sizes of party, which may have a higher limit.
Events PlanRun::ask_for(const plan::Summon& summon, EnemyId summoner, Int denials) {
  const Window& window = summon.purchase.group.window;
  const Range<Int> sizes = common(window.players, stage_.setting.players);
  denials < 2 ? host_.set_best_party(sizes) : host_.set_party_size(std::max(sizes.max + 2 - denials, sizes.min));
  host_.set_meters(window.meters);
  return host_.play({input::Summon{summoner, pack_.templates[summon.premade].name}});
}

bool PlanRun::carry_out(const plan::Summon& summon) {
  constexpr Int most_denials = 8;
  const Window& window = summon.purchase.group.window;
  steer_meters();
  if (wanted_pending() == 0) farm([&] { return host_.a_kill_helps(window.meters); }, limits::run_time);
  for (Int steps = 0, denials = 0; steps < patience && denials < most_denials; ++steps) {
    const std::optional<Millis> allowed = host_.summon_allowed_at(summon.premade);
    const std::optional<EnemyId> summoner = host_.find_summoner(summon.premade);
    if (!allowed || (!summoner && wanted_pending() == 0)) return false;
    const Millis time = greatest(greatest(*allowed, summon.at), drifted_into(window.meters));
    const bool after_arrivals =
        wanted_pending() > 0 && (!summoner || denials > 0 || summon.at == Millis{0} || next_arrival() <= time);
    if (after_arrivals || time > host_.now()) {
      if (!(after_arrivals ? tend_queue() : advance_to(time))) return false;
      continue;
    }
    const Events events = ask_for(summon, *summoner, denials);
    if (const auto* summoned = find_event<event::Summoned>(events)) return keep(summoned->members, summon.purchase);
    spare_.retire_all();
    if (denials++ > 0 && !state().queue.empty()) wipe(step_);
  }
  return false;
}

} // namespace muster::solver
