// Visits every state that a host can bring a tiny pack to, within a few milliseconds.
#pragma once

#include "rules/step.hpp"

#include <algorithm>
#include <functional>
#include <set>

namespace muster::solver {

inline constexpr Millis short_run{11};

struct Moment {
  Snapshot state;
  std::uint32_t births = 0; ///< a bit for each recent millisecond with a purchased birth; the lowest is now
  Millis entered_at{};
};

/// All that can matter to what follows. Ids and random streams cannot, since every draw is rolled.
inline std::vector<Int> state_key(const Moment& moment) {
  const Snapshot& state = moment.state;
  const Ledger<Int> ledger = ledger_of(state);
  std::vector<Int> key{ledger.now.value,
                       ledger.purse.bank.value,
                       greatest(ledger.purse.next_opportunity, ledger.now).value,
                       greatest(ledger.population.next_birth, ledger.now).value,
                       ledger.population.boss.count,
                       state.stage->boss_entered ? 1 : 0,
                       state.request ? 1 : 0,
                       moment.births,
                       moment.entered_at.value,
                       0,
                       0,
                       0};
  for (const Enemy& enemy : state.enemies) ++key[key.size() - 1 - index_of(enemy.body.kind)];
  for (const Pending& member : state.queue) key.push_back(member.expires_after.value * 3 + number_of(member.body.kind));
  key.push_back(-1 - state.stage->boss_phases);
  key.push_back(std::ssize(state.stage->encounters));
  for (const Pending& member : state.queue)
    key.push_back(number_of(std::ranges::find(state.groups, member.body.group, &Group::id)->director));
  for (const RationUse& use : state.rations)
    key.insert(key.end(), {greatest(use.ready_at, state.now).value, use.times});
  for (const DirectorState& other : state.others) {
    key.insert(key.end(),
               {number_of(other.id), other.purse.bank.value, greatest(other.purse.next_opportunity, state.now).value,
                encounter_of(other.id) ? other.started_at.value : 0});
  }
  return key;
}

inline std::vector<Rolls> every_purchase(const Profile& profile) {
  const bool single = profile.modes[index_of(Mode::single)] > Weight{0};
  std::vector<Rolls> all{Rolls{}}; // for when nothing is on offer
  if (profile.modes[index_of(Mode::premade)] > Weight{0}) {
    if (!single) return all;
    all.push_back({.mode = Mode::premade});
  }
  for (Int size = profile.group_size.min; size <= profile.group_size.max; ++size) {
    for (Int picks = 0; picks < (single ? 2 : 1 << size); ++picks) {
      all.push_back({.mode = single ? Mode::single : Mode::procedural,
                     .choice = picks % 2,
                     .size = size,
                     .members = std::vector<Int>{}});
      for (Int member = 1; !single && member < size; ++member) all.back().members->push_back((picks >> member) % 2);
    }
  }
  return all;
}

/// Only the lead's draws are rolled, so any other director must have nothing to draw.
class Exhauster {
public:
  /// With a window, purchased enemies are retired at birth, which is never worse for a burst.
  Exhauster(const Pack& pack, std::optional<Millis> window, bool with_boss, Millis horizon = short_run)
      : pack_(pack), window_(window), with_boss_(with_boss), horizon_(horizon) {}

  void visit_all(const std::function<void(const Moment&)>& visit) {
    const Snapshot seated = step(pack_, first_snapshot(pack_, 0, {}), {party(true)}).next;
    with_each_cadence({seated}, {input::StartStage{"s", 1}}, pack_.stages.rows[0].profile);
    while (!open_.empty()) {
      const Moment moment = std::move(open_.back());
      open_.pop_back();
      visit(moment);
      answer_and_kill(moment);
      if (moment.state.director.profile) pass_time(moment);
    }
  }

private:
  static input::Party party(bool alive) { return {{Player{PlayerId{1}, {}, alive, {}, AreaId{0}}}}; }

  void play(const Moment& from, const Input& input) {
    Step result = step(pack_, from.state, input);
    Moment next{std::move(result.next), from.births, from.entered_at};
    const Millis now = next.state.now;
    if (window_) next.births = (next.births << (now - from.state.now).value) % (2U << window_->value);
    for (const Event& event : result.events) {
      const auto* born = std::get_if<event::Born>(&event);
      if (born == nullptr || !window_) continue;
      if (born->source == BirthSource::boss) next.entered_at = now;
      if (born->source != BirthSource::purchase) continue;
      next.births |= 1U;
      next.state = step(pack_, std::move(next.state), {input::Retired{born->id}}).next;
    }
    if (seen_.insert(state_key(next)).second) open_.push_back(std::move(next));
  }

  void with_each_cadence(const Moment& from, Input input, ProfileId profile) {
    const Range<Millis> range = pack_.profiles[profile].cadence;
    if (!input.rolls) input.rolls.emplace();
    for (input.rolls->cadence = range.min; *input.rolls->cadence <= range.max; *input.rolls->cadence += Millis{1})
      play(from, input);
  }

  void answer_and_kill(const Moment& from) {
    const Snapshot& state = from.state;
    if (state.request) {
      play(from, {input::Placed{state.request->id, {pack_.arrival.ring.min.value, 0, 0}}});
      play(from, {input::PlacementFailed{state.request->id}});
    }
    for (const Enemy& enemy : state.enemies) {
      play(from, {input::Killed{enemy.body.id}});
      play(from, {input::Retired{enemy.body.id}});
      for (const TemplateId id : pack_.kinds[enemy.body.kind].summons)
        play(from, {input::Summon{enemy.body.id, pack_.templates[id].name}});
    }
    if (state.population.boss.count > 0) {
      for (const BossPhase& phase : pack_.stages.rows[0].boss->phases)
        with_each_cadence(from, {input::BossPhase{1, phase.name}}, phase.profile);
    }
    if (with_boss_ && !state.stage->boss_entered)
      with_each_cadence(from, {input::BossEntered{1, {Position{}}}}, pack_.stages.rows[0].boss->profile);
  }

  void pass_time(const Moment& from) {
    const Ledger<Int> ledger = ledger_of(from.state);
    const ProfileId profile = *from.state.director.profile;
    Moment wiped = from;
    wiped.state = step(pack_, from.state, {party(false)}).next;
    with_each_cadence(wiped, {party(true)}, profile);

    const bool is_alone = from.state.others.empty() && pack_.stages.rows[0].encounters.empty();
    if (is_alone && ledger.now < horizon_ && ledger.now + Millis{1} < ledger.purse.next_opportunity)
      return play(from, {input::Advance{Millis{1}}});
    for (Millis ms{1}; ledger.now + ms <= horizon_; ms += Millis{1}) {
      for (const Rolls& rolls : every_purchase(pack_.profiles[profile]))
        with_each_cadence(from, {input::Advance{ms}, rolls}, profile);
      if (is_alone) continue;
      // Out of reach, the party lets opportunities pass unused.
      Moment unused = from;
      unused.state = step(pack_, from.state, {input::Party{{Player{PlayerId{1}}}}}).next;
      unused.state = step(pack_, unused.state, {input::Advance{ms}}).next;
      if (window_) unused.births = (unused.births << ms.value) % (2U << window_->value);
      play(unused, {party(true)});
    }
  }

  const Pack& pack_;
  std::optional<Millis> window_;
  bool with_boss_;
  Millis horizon_;
  std::set<std::vector<Int>> seen_;
  std::vector<Moment> open_;
};

} // namespace muster::solver
