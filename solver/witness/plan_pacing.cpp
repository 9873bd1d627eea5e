// A plan's changes of phase, its cues, and the meters that those need.
#include "plan_run.hpp"

#include "rules/overloaded.hpp"

#include <span>

namespace muster::solver {
namespace {

/// The meter values that the step needs.
const MeterBox& gate_of(const PlanStep& step) {
  static const MeterBox open;
  return *std::visit(Overloaded{[](const plan::Buy& buy) { return &buy.purchase.group.window.meters; },
                                [](const plan::TakeExit& take) { return &take.exit->window.meters; },
                                [](const plan::Release& release) { return &release.cue->window.meters; },
                                [](const plan::Summon& summon) { return &summon.purchase.group.window.meters; },
                                [](const auto& /*other*/) { return &open; }},
                     step);
}

} // namespace

// Meters

/// What the next step that needs a meter needs, and otherwise what makes the profile quickest.
MeterBox PlanRun::wanted_meters() const {
  for (const PlanStep& step : std::span(plan_.steps).subspan(step_)) {
    if (host_.a_kill_helps(gate_of(step))) return gate_of(step);
    if (std::holds_alternative<plan::TakeExit>(step)) break;
  }
  return state().director.profile ? fastest_meters(pack_, profile(), state().stage->number, {}) : MeterBox{};
}

Millis PlanRun::drifted_into(const MeterBox& wanted) const {
  Millis time;
  for (const auto& [id, range] : wanted) time = greatest(time, host_.drifts_in_at(id, range).value_or(time));
  return time;
}

/// Spare enemies are killed as far as that helps now. The rest are kept if a later step may need their deaths.
void PlanRun::steer_meters() {
  if (spare_.empty()) return;
  spare_.kill_towards(wanted_meters(), stage_.phases[phase_].exits);
  const auto reads_kills = [&](const PlanStep& step) {
    return std::ranges::any_of(gate_of(step),
                               [&](const auto& entry) { return pack_.meters[entry.first].kills.has_value(); });
  };
  if (std::ranges::none_of(std::span(plan_.steps).subspan(step_), reads_kills)) spare_.retire_all();
}

/// Buys whatever is drawn, only to kill it. A plan lists such purchases only where their time matters.
void PlanRun::farm(const std::function<bool()>& needs_kills, Millis until) {
  constexpr Int most_idle_rounds = 8;
  if (!needs_kills()) return;
  finish_arrivals();
  farming_ = true;
  const Int starts = state().director.purse.starts;
  for (Int idle = 0; idle < most_idle_rounds && needs_kills() && can_go_on(); ++idle) {
    if (!state().director.profile || state().director.purse.starts != starts) break;
    const Earnings earnings = host_.earnings_with(std::ssize(state().party));
    Millis time = greatest(state().director.purse.next_opportunity, host_.now() + Millis{1});
    if (idle > 0) time = greatest(time, time_to_earn(earnings, host_.now(), profile().ceiling).value_or(time));
    if (time > until || !host_.play_if_legal({input::Advance{time - host_.now()}})) break;
    for (const Pending& member : state().queue) {
      const std::optional<CueId> cue = host_.group_of(member.body).cue;
      if ((!cue || is_stray(member)) && wanted_.insert(member.body.id).second) idle = -1;
    }
    finish_arrivals();
  }
  farming_ = false;
}

/// Before a burst's window opens there may be time to bring the meters to where the window needs them.
void PlanRun::prepare_meters(const plan::Buy& buy) {
  if (pack_.meters.empty()) return;
  steer_meters();
  if (wanted_pending() > 0 && buy.at > Millis{0}) return; // the plan's own members will do
  farm([&] { return host_.a_kill_helps(buy.purchase.group.window.meters); }, limits::run_time);
  if (host_.now() >= plan_.births_from || !state().director.profile) return;
  const std::optional<Millis> filling =
      time_to_earn(host_.earnings_with(std::ssize(state().party)).rows.back().rate, profile().ceiling);
  if (!filling) return;
  farm([&] { return spare_.needs_more(wanted_meters(), stage_.phases[phase_].exits); },
       buy.at - *filling - profile().cadence.max - pack_.arrival.expiry * 2);
}

// Cues

bool PlanRun::will_release(CueId cue) const {
  return std::ranges::any_of(std::span(plan_.steps).subspan(step_), [cue](const PlanStep& step) {
    return std::holds_alternative<plan::Release>(step) && std::get<plan::Release>(step).cue->cue == cue;
  });
}

/// Whether it is a cue's member that the plan has no use for.
bool PlanRun::is_stray(const Pending& member) const {
  const std::optional<CueId> cue = host_.group_of(member.body).cue;
  return cue && !is_wanted(member) && !will_release(*cue);
}

/// When such members next need the host, and how many they are. A cue that is chosen joins `tried`.
std::pair<std::optional<Millis>, Int> PlanRun::next_stray(std::set<CueId>& tried, Millis until) const {
  const Millis soonest = host_.now() + Millis{1};
  if (std::ranges::any_of(state().queue, [&](const Pending& member) { return is_stray(member); }))
    return {state().request ? host_.now() : greatest(soonest, state().population.next_birth), 1};
  for (const CueInPlay& cue : state().cues) {
    const Cue& row = pack_.cues[cue.id];
    const Millis due = greatest(greatest(state().stage->started_at + row.at, row.when.time.min), cue.retry_at);
    if (cue.owed.empty() || will_release(cue.id) || due > until || !tried.insert(cue.id).second) continue;
    return {greatest(cue.waits ? greatest(due, state().director.purse.next_opportunity) : due, soonest),
            std::ssize(cue.owed)};
  }
  return {};
}

/// Gets such members born and gone, as far as that can be done by then without spending an opportunity that matters.
void PlanRun::clear_cues(Millis until) {
  const Millis stagger = pack_.arrival.stagger;
  std::set<CueId> tried;
  for (Int steps = 0; steps < patience && state().director.profile; ++steps) {
    const auto [next, members] = next_stray(tried, until);
    if (!next || *next + stagger * members > greatest(until, plan_.births_from) || *next >= until) return;
    const bool can_recover = *next + profile().cadence.max + pack_.arrival.expiry < until;
    if (*next >= state().director.purse.next_opportunity && !can_recover) return;
    if (*next > host_.now() && !advance_to(*next)) return;
    if (!state().request) continue;
    if (!is_stray(state().queue.front())) {
      host_.play({input::PlacementFailed{state().request->id}});
      continue;
    }
    tried.erase(*host_.group_of(state().queue.front().body).cue); // it may have another part
    spare_.add_births(host_.place_next(), true);
    steer_meters();
  }
}

/// Meets the conditions that are up to the host, and gives the first moment at which the cue can be tried.
Millis PlanRun::prepare_cue(const CueWindow& listed) {
  const Cue& cue = pack_.cues[listed.cue];
  const Window& window = listed.window;
  if (!std::ranges::find(state().cues, listed.cue, &CueInPlay::id)->fired) {
    if (cue.near) host_.walk_to(pack_.anchors[*cue.anchor].pos);
    if (!window.players.contains(std::ssize(state().party))) host_.set_party_size(window.players.min);
    host_.set_meters(window.meters);
    steer_meters();
    if (wanted_pending() == 0) farm([&] { return host_.a_kill_helps(window.meters); }, limits::run_time);
  }
  const CueInPlay& in_play = *std::ranges::find(state().cues, listed.cue, &CueInPlay::id);
  Millis time = greatest(greatest(host_.now() + Millis{1}, in_play.retry_at), state().stage->started_at + cue.at);
  if (!in_play.fired) time = greatest(greatest(time, host_.opening_of(window)), drifted_into(window.meters));
  if (in_play.waits) time = greatest(time, state().director.purse.next_opportunity);
  if (state().stage->window_end) time = greatest(time, *state().stage->window_end + Millis{1});
  return time;
}

bool PlanRun::carry_out(const plan::Release& release) {
  constexpr Int most_tries = 4;
  const auto is_the_one = [&](const Pending& member) {
    return host_.group_of(member.body).cue == release.cue->cue && !is_wanted(member) &&
           std::ranges::count(release.kinds, member.body.kind) > 0;
  };
  for (Int tries = 0, steps = 0; tries < most_tries && steps < patience; ++steps) {
    if (const auto found = std::ranges::find_if(state().queue, is_the_one); found != state().queue.end())
      return wanted_.insert(found->body.id).second;
    const Millis time = prepare_cue(*release.cue);
    if (wanted_pending() > 0 && (tries > 0 || next_arrival() < time)) {
      if (!tend_queue()) return false;
      continue;
    }
    // After the first try, whatever is pending and unwanted is in the way.
    if (tries++ > 0 && !state().queue.empty()) wipe(step_);
    spare_.retire_all();
    if (!advance_to(time)) return false;
  }
  return false;
}

// Phases

void PlanRun::prepare_start(std::size_t phase, Millis at) {
  finish_arrivals();
  if (at > host_.now()) advance_to(at);
  phase_ = phase;
  const std::optional<ProfileId> next = stage_.phases[phase].profile;
  if (!next) return;
  set_party_for_start(*next);
  host_.set_meters(fastest_meters(pack_, host_.level_of(*next), state().stage->number, {}));
}

bool PlanRun::carry_out(plan::EnterBoss enter) {
  prepare_start(index_of(StagePart::fight), enter.at);
  const std::vector<Position> positions(index_of(stage_.boss->count), host_.legal_position());
  host_.play({input::BossEntered{state().stage->number, positions},
              start_rolls(host_.now(), stage_.boss->profile, step_ + 1)});
  return true;
}

bool PlanRun::carry_out(plan::DefeatBoss defeat) {
  prepare_start(index_of(StagePart::aftermath), defeat.at);
  return host_.kill_boss_family(std::nullopt, start_rolls(host_.now(), stage_.boss->after, step_ + 1));
}

bool PlanRun::carry_out(const plan::TakeExit& take) {
  const Exit& exit = *take.exit;
  if (stage_.phases[exit.phase].boss_phases > 0) {
    prepare_start(exit.phase, take.at);
    const BossPhase& phase = stage_.boss->phases[exit.listed];
    return is_legal(host_.play(
        {input::BossPhase{state().stage->number, phase.name}, start_rolls(host_.now(), phase.profile, step_ + 1)}));
  }
  const MeterBox& gate = exit.window.meters;
  const ProfileId next = *stage_.phases[exit.phase].profile;
  const std::vector<Exit>& exits = stage_.phases[phase_].exits;
  const Int starts = state().director.purse.starts;
  finish_arrivals();
  steer_meters();
  // The last kill is kept for the last moment, since the next advance then ends the phase.
  farm([&] { return spare_.needs_more(gate, exits) || (host_.a_kill_helps(gate) && spare_.empty()); },
       limits::run_time);
  if (state().director.purse.starts == starts) {
    const Millis due =
        greatest(greatest(take.at, host_.opening_of(exit.window)), due_at(exit, state().director.started_at));
    if (host_.a_kill_helps(gate) && due > host_.now() + Millis{1}) advance_to(due - Millis{1});
    spare_.kill_towards(gate);
    if (!exit.window.players.contains(std::ssize(state().party))) host_.set_party_size(exit.window.players.min);
    host_.set_meters(fastest_meters(pack_, host_.level_of(next), state().stage->number, gate));
    const Millis time = greatest(greatest(due, drifted_into(gate)), host_.now() + Millis{1});
    const input::Advance advance{time - host_.now()};
    if (!host_.play_if_legal({advance, start_rolls(time, next, step_ + 1)})) return false;
  }
  phase_ = exit.phase;
  return state().director.purse.starts != starts && state().director.profile == next;
}

} // namespace muster::solver
