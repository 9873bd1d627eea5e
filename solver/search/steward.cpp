#include "steward.hpp"

#include "rules/offer.hpp"

#include <algorithm>
#include <cstdlib>

namespace muster::solver {
namespace {

/// Whether a change in that direction brings the value nearer to the range.
bool leads_into(Range<Int> range, Int value, Int change) {
  return change > 0 ? value < range.min : change < 0 && value > range.max;
}

/// When drift alone brings the meter into the range.
std::optional<Millis> drifts_in_at(const Meter& meter, Int value, Range<Int> range, Millis now) {
  if (!meter.drift || !leads_into(range, value, meter.drift->by)) return std::nullopt;
  const Int step = std::abs(meter.drift->by);
  const Int every = meter.drift->every.value;
  const Int ticks = (std::max(range.min - value, value - range.max) + step - 1) / step + now.value / every;
  return ticks <= limits::run_time.value / every ? std::optional(Millis{ticks * every}) : std::nullopt;
}

bool is_legal(const Events& out) { return find_event<event::Ignored>(out) == nullptr; }

} // namespace

Steward::Steward(const Venture& venture, Habits habits, std::uint64_t seed)
    : venture_(&venture), habits_(habits), random_(seed_pcg32(seed, 0)),
      puppet_(venture.pack, *venture.route.setting.difficulty) {}

std::size_t Steward::leg() const {
  const std::vector<Leg>& legs = venture_->route.legs;
  const Phase past_entry = state().population.boss.count > 0 ? Phase::fight : Phase::aftermath;
  const Phase phase = state().stage->boss_entered ? past_entry : Phase::explore;
  const auto found = std::ranges::find_if(
      legs, [&](const Leg& leg) { return leg.phase == phase && leg.profile == state().director.profile; });
  return found != legs.end() ? index_of(found - legs.begin()) : index_of(phase);
}

void Steward::reach_phase(Phase phase) {
  const Route& route = venture_->route;
  const auto quickest = [&](Phase next) -> std::optional<Rolls> {
    const std::optional<ProfileId> id = route.legs[index_of(next)].profile;
    return id ? std::optional(Rolls{.cadence = puppet_.level_of(*id).cadence.min}) : std::nullopt;
  };
  if (phase != Phase::explore && !state().stage->boss_entered) {
    const std::vector<Position> positions(index_of(route.boss->count), puppet_.place());
    if (habits_.brisk)
      puppet_.set_meters(briskest(venture_->pack, puppet_.level_of(route.boss->profile), state().stage->number, {}));
    puppet_.play({input::BossEntered{state().stage->number, positions}, quickest(Phase::fight)});
  }
  if (phase == Phase::aftermath) puppet_.kill_boss_family(std::nullopt, quickest(phase));
}

// Arrival

bool Steward::is_barred(const Pending& member, const Wish& wish) const {
  return wish.bars_cues && puppet_.group_of(member.body).cue;
}

bool Steward::is_wanted(const Pending& member, const Wish& wish) const {
  const bool counts = venture_->keeps || !puppet_.group_of(member.body).cue;
  return counts && venture_->worth[index_of(member.body.kind)] > 0 && !is_barred(member, wish);
}

void Steward::answer(const Wish& wish) {
  const Pending head = state().queue.front();
  const RequestId request = state().request->id;
  const bool others_wait = std::ranges::any_of(state().queue, [&](const Pending& one) { return is_wanted(one, wish); });
  if (is_barred(head, wish) || (habits_.passes_over && others_wait && !is_wanted(head, wish))) {
    puppet_.play({input::PlacementFailed{request}});
    return;
  }
  const std::optional<CueId> cue = puppet_.group_of(head.body).cue;
  puppet_.play({input::Placed{request, puppet_.legal_position()}});
  if (!cue || !venture_->pack.cues[*cue].sleep || !venture_->keeps) return;

  // Whoever is watched stays awake when the party walks on.
  input::Observe watching;
  for (const Enemy& enemy : state().enemies) {
    if (puppet_.group_of(enemy.body).cue) watching.enemies.push_back({.id = enemy.body.id, .watched = true});
  }
  puppet_.play({std::move(watching)});
}

// Meters

void Steward::kill(EnemyId id, bool scoring) {
  const Position place = puppet_.place();
  const Position remote{place.x > 0 ? -limits::coordinate.value : limits::coordinate.value, 0, 0};
  const bool matters = std::ranges::any_of(venture_->pack.meters, [](const Meter& meter) { return !!meter.kills; });
  puppet_.play({matters ? input::Killed{id, scoring ? place : remote, std::nullopt, scoring} : input::Killed{id}});
}

bool Steward::a_kill_helps(const MeterBox& wanted) const {
  return std::ranges::any_of(wanted, [&](const auto& entry) {
    const Meter& meter = venture_->pack.meters[entry.first];
    return meter.kills && leads_into(entry.second, state().meters[index_of(entry.first)], meter.kills->points);
  });
}

void Steward::steer(const Wish& wish) {
  MeterBox wanted = wish.window.meters;
  if (habits_.brisk && state().director.profile)
    wanted =
        briskest(venture_->pack, puppet_.level_of(*state().director.profile), state().stage->number, std::move(wanted));
  puppet_.set_meters(wanted);

  const auto is_spare = [&](const Body& body) {
    return body.ticket.of_boss == 0 && (!venture_->keeps || venture_->worth[index_of(body.kind)] == 0);
  };
  while (const std::optional<EnemyId> id = puppet_.find_living(is_spare)) {
    a_kill_helps(wanted) ? kill(*id, true) : puppet_.retire(*id);
  }
  while (wish.may_kill && a_kill_helps(wish.window.meters)) {
    const std::optional<EnemyId> id = puppet_.find_living([](const Body& body) { return body.ticket.of_boss == 0; });
    if (!id) break;
    kill(*id, true);
  }
}

// Time

/// The first opportunity at which it can be bought, if nothing but time is in the way.
std::optional<Millis> Steward::time_for(const Purchase& purchase, const Wish& wish) const {
  const Pack& pack = venture_->pack;
  const Lineup& lineup = purchase.lineup;
  const Ledger<Int> ledger = ledger_of(state());
  const Leg& active = venture_->route.legs[leg()];
  const auto keeps = [&](const Counts::value_type& joining) {
    return keeps_max_alive(state().counted[joining.first], joining.second,
                           pack.population.max_alive[joining.first].most);
  };
  const Tuning<Int> terms = tuning_of(pack, active);
  if (lineup.order.bodies.slots > slots_for_purchase(ledger.population, terms) ||
      !std::ranges::all_of(lineup.counted, keeps) || lineup.order.cost + ledger.purse.pending_cost > terms.ceiling ||
      !lineup.window.players.contains(std::ssize(state().party)))
    return std::nullopt;

  std::optional<Millis> time =
      time_to_earn(puppet_.earnings_with(std::ssize(state().party)), ledger.now, lineup.order.cost - ledger.purse.bank);
  if (!time) return std::nullopt;
  for (const Millis other :
       {ledger.now + Millis{1}, ledger.purse.next_opportunity, lineup.window.time.min, wish.buys_from})
    time = greatest(*time, other);
  for (const auto& [id, range] : lineup.window.meters) {
    const Int value = state().meters[index_of(id)];
    if (range.contains(value) || pack.meters[id].host) continue;
    const std::optional<Millis> drifted = drifts_in_at(pack.meters[id], value, range, ledger.now);
    if (!drifted) return std::nullopt;
    time = greatest(*time, *drifted);
  }
  // A phase that must end cannot be waited out.
  const bool too_late = active.lasts && *time >= state().director.started_at + *active.lasts;
  return too_late || *time > lineup.window.time.max ? std::nullopt : time;
}

std::optional<Steward::Pick> Steward::pick(const Wish& wish) {
  if (!state().director.profile || venture_->route.legs[leg()].profile != state().director.profile) return std::nullopt;
  const bool on_a_whim = below(100) < habits_.whim;
  std::optional<Pick> best;
  std::array<Int, 4> best_rank{};
  for (const Purchase& purchase : venture_->menus[leg()]) {
    const std::optional<Millis> time = time_for(purchase, wish);
    if (!time) continue;
    Int worth = 0;
    for (const KindId kind : purchase.kept) worth += venture_->worth[index_of(kind)];
    const Int value = habits_.frugal ? worth * 1000 / purchase.lineup.order.bodies.slots : worth;
    const Int first = on_a_whim ? below(1000) : habits_.patient ? value : Int{worth > 0};
    const std::array rank{first, -time->value, value, worth};
    if (best && rank <= best_rank) continue;
    best = Pick{&purchase, *time};
    best_rank = rank;
  }
  return best;
}

/// The next moment, but for purchases, at which an advance is of use.
std::optional<Millis> Steward::next_alarm(const Wish& wish) const {
  const Pack& pack = venture_->pack;
  const Millis now = puppet_.now();
  std::optional<Millis> alarm;
  const auto ring_at = [&](Millis time) {
    if (time > now) alarm = least(alarm.value_or(time), time);
  };
  for (const Pending& member : state().queue) {
    const Millis turn = greatest(state().request ? now : state().population.next_birth, wish.places_from);
    ring_at(is_barred(member, wish) ? member.expires_after + Millis{1} : greatest(turn, now + Millis{1}));
  }
  for (const CueInPlay& cue : state().cues) {
    if (cue.owed.empty() || wish.bars_cues) continue;
    const Cue& row = pack.cues[cue.id];
    ring_at(cue.fired ? cue.retry_at
                      : greatest(greatest(state().stage->started_at + row.at, row.when.time.min), Millis{1}));
  }
  for (const auto& [id, range] : wish.window.meters)
    ring_at(drifts_in_at(pack.meters[id], state().meters[index_of(id)], range, now).value_or(now));
  if (const std::optional<Millis> lasts = venture_->route.legs[leg()].lasts)
    ring_at(greatest(state().director.started_at + *lasts, now + Millis{1}));
  ring_at(wish.not_before);
  return alarm;
}

/// Every cadence is rolled at its shortest, since an opportunity waits for the next advance.
bool Steward::advance_to(Millis time, const Purchase* purchase) {
  const input::Advance advance{time - puppet_.now()};
  const Leg& active = venture_->route.legs[leg()];
  if (!state().director.profile || (time < state().director.purse.next_opportunity && active.exits.empty()))
    return puppet_.attempt({advance}, is_legal).has_value();

  const auto starts = [](std::optional<ProfileId> profile) {
    return [profile](const Events& out) {
      const auto* started = find_event<event::ProfileStarted>(out);
      return is_legal(out) && (started != nullptr ? started->profile : std::nullopt) == profile;
    };
  };
  const auto quickest = [&](ProfileId id) { return Rolls{.cadence = puppet_.level_of(id).cadence.min}; };
  if (purchase != nullptr) {
    Rolls rolls = rolls_for(*purchase);
    rolls.cadence = quickest(*state().director.profile).cadence;
    if (puppet_.attempt({advance, rolls}, starts(std::nullopt))) return true;
  }
  if (puppet_.attempt({advance, quickest(*state().director.profile)}, starts(std::nullopt))) return true;
  for (const Exit& exit : active.exits) {
    const ProfileId next = *venture_->route.legs[exit.leg].profile;
    if (puppet_.attempt({advance, quickest(next)}, starts(next))) return true;
  }
  return puppet_.attempt({advance}, is_legal).has_value();
}

bool Steward::tick(const Wish& wish) {
  const auto may_be_born = [&](const Pending& member) { return !is_barred(member, wish); };
  if (state().request && puppet_.now() >= wish.places_from && std::ranges::any_of(state().queue, may_be_born)) {
    answer(wish);
    return true;
  }
  const Range<Int> players = overlap(wish.window, {.players = venture_->route.setting.players})
                                 .value_or(Window{.players = venture_->route.setting.players})
                                 .players;
  puppet_.seat(state().director.profile
                   ? richest_row(puppet_.level_of(*state().director.profile).scale.players, players)
                   : players.min);
  steer(wish);

  const std::optional<Pick> picked = pick(wish);
  std::optional<Millis> time = next_alarm(wish);
  if (picked && picked->time <= time.value_or(picked->time)) {
    time = picked->time;
    puppet_.set_meters(picked->purchase->lineup.window.meters);
  }
  return time && advance_to(*time, picked ? picked->purchase : nullptr);
}

} // namespace muster::solver
