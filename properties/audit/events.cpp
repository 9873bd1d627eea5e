// A line's clock, input and totals. arrivals.cpp judges births and ends, and spending.cpp judges purchases and banks.
#include "events.hpp"

#include "content/text.hpp"
#include "engine/trace/clears.hpp"
#include "rules/geometry.hpp"
#include "rules/overloaded.hpp"

#include <fmt/format.h>

#include <utility>

namespace muster::audit {

using content::format_seconds;

void EventJudge::breach(Guarantee guarantee, Needs wanted, std::string message) {
  findings_.add({guarantee, number_, std::move(message)}, wanted);
}

void EventJudge::set_clock() {
  const engine::Line& line = logged_->line;
  Millis& now = known_.now;
  if (std::holds_alternative<input::Reset>(line.in.action) && !was_ignored(line)) now = {};
  if (!logged_->missing_totals.contains("t")) {
    const Millis t = line.totals.t;
    if (t < now - known_.leeway.time || t > limits::run_time) {
      breach(Guarantee::no_catch_up, needs::nothing,
             fmt::format("the clock reads {} s after {} s; `t` counts the milliseconds since the header or a `reset`",
                         format_seconds(std::clamp(t, limits::run_time * -4, limits::run_time * 4)),
                         format_seconds(now)));
    }
    now = std::clamp(t, now, limits::run_time);
  } else if (const auto* advance = std::get_if<input::Advance>(&line.in.action);
             advance != nullptr && !was_ignored(line)) {
    ms_lost_ += logged_->ms_lost;
    const Millis regained{std::llround(ms_lost_)};
    ms_lost_ -= static_cast<double>(regained.value);
    now = std::clamp(now + std::clamp(advance->ms, Millis{0}, limits::run_time) + regained, now, limits::run_time);
  }
}

void EventJudge::drop_all(const Roster::Bodies& bodies, const Event& as) {
  while (!bodies.empty()) {
    implied_.emplace_back(bodies.begin()->first, as);
    roster_.drop(bodies.begin()->first);
  }
}

void EventJudge::drop_overdue() {
  std::erase_if(owed_,
                [&](const Owed& owed) { return known_.now - owed.since > pack().arrival.expiry + known_.leeway.time; });
  const std::size_t before = implied_.size();
  for (const auto& [id, member] : roster_.pending()) {
    if (known_.now - member.since > pack().arrival.expiry + known_.leeway.time)
      implied_.emplace_back(id, event::Cancelled{.reason = CancelReason::expired});
  }
  for (std::size_t index = before; index < implied_.size(); ++index) roster_.drop(implied_[index].first);
}

void EventJudge::begin_stage(std::optional<StageId> stage, std::optional<Int> number) {
  known_.stage = stage;
  known_.stage_number = number;
  drop_all(roster_.pending(), event::Cancelled{.reason = stage ? CancelReason::stage_change : CancelReason::reset});
  drop_all(roster_.living(), event::Removed{.reason = stage ? RemovalReason::stage_change : RemovalReason::reset});
  buyers_.clear();
  buyers_[lead_director] = {.waits_from = known_.now, .counted_at = known_.now};
  owed_.clear();
  fight_.reset();
  if (!stage) last_birth_.reset();
}

bool EventJudge::take_party(input::Party& party) {
  const Int size = std::ssize(party.players);
  if (size > pack().max_players) return false;
  for (Player& player : party.players) player.pos = clamped(player.pos);
  // A log that keeps only the lines with events has a `party` only at a wipe.
  if (!known_.players && !logged_->line.out.empty()) return true;
  party_ = party.players;
  const Range<Int> sizes = known_.players.value_or(Range<Int>{size, size});
  if (size > 0) known_.players = {std::min(sizes.min, size), std::max(sizes.max, size)};
  return true;
}

/// Returns whether the input means something for this pack.
bool EventJudge::take_input(Action& action) {
  const auto start_stage = [&](const input::StartStage& start) {
    const std::optional<StageId> stage = pack().stages.find(start.stage);
    if (!stage || !Range<Int>{1, limits::stage_number}.contains(start.number)) {
      breach(Guarantee::stale_inputs, needs::nothing,
             fmt::format("stage {} starts as number {}, which the pack cannot have", content::ticked(start.stage),
                         start.number));
      return false;
    }
    begin_stage(stage, start.number);
    return true;
  };
  const auto boss_phase = [&](const input::BossPhase& change) {
    if (!known_.stage || !pack().stages[*known_.stage].boss) return false;
    return std::ranges::count(pack().stages[*known_.stage].boss->phases, change.phase, &BossPhase::name) > 0;
  };
  const auto observe = [](input::Observe& seen) {
    for (input::View& view : seen.enemies) view.pos = view.pos ? std::optional(clamped(*view.pos)) : std::nullopt;
    return true;
  };
  const auto killed = [&](const input::Killed& kill) {
    if (engine::has_event<event::Died>(logged_->line) || roster_.find(kill.id) == nullptr) return true;
    judge_death(kill.id, false);
    implied_.emplace_back(kill.id, event::Died{});
    return true;
  };
  const auto retired = [&](const input::Retired& retirement) {
    if (!roster_.living().contains(retirement.id)) return true;
    roster_.drop(retirement.id, true);
    implied_.emplace_back(retirement.id, event::Removed{.reason = RemovalReason::retired});
    return true;
  };
  const auto other = [&]<class Other>(const Other& /*input*/) {
    if constexpr (std::same_as<Other, input::Reset>) begin_stage(std::nullopt, std::nullopt);
    if constexpr (std::same_as<Other, input::BossEntered>) enter_boss(std::nullopt);
    return !std::same_as<Other, input::Advance>;
  };
  if (auto* party = std::get_if<input::Party>(&action)) return take_party(*party);
  if (auto* seen = std::get_if<input::Observe>(&action)) return observe(*seen);
  return std::visit(Overloaded{start_stage, boss_phase, killed, retired, other}, std::as_const(action));
}

void EventJudge::judge_attack(const event::AttackAllowed& attack) {
  const auto enemy = roster_.living().find(attack.id);
  if (enemy == roster_.living().end()) return;
  const Millis age = known_.now - enemy->second.since;
  const Millis window = pack().kinds[enemy->second.kind].reaction;
  if (age + known_.leeway.time >= window) return;
  breach(Guarantee::reaction_window, needs::time,
         fmt::format("enemy {} attacks {} s after its birth, inside its window of {} s", number_of(attack.id),
                     format_seconds(age), format_seconds(window)));
}

void EventJudge::judge_report(event::Report& report) {
  report.seen_at = std::clamp(report.seen_at, Millis{0}, limits::run_time);
  const Millis slack = known_.leeway.time;
  if (Range<Millis>{slack * -1, pack().squads.memory + slack}.contains(known_.now - report.seen_at)) return;
  breach(Guarantee::report_age, needs::time,
         fmt::format("at {} s enemy {} reports a sighting of {} s, which is outside the memory of {} s",
                     format_seconds(known_.now), number_of(report.from), format_seconds(report.seen_at),
                     format_seconds(pack().squads.memory)));
}

/// Returns whether the event means something.
bool EventJudge::take_event(Event& event) {
  if (auto* born = std::get_if<event::Born>(&event)) return judge_birth(*born);
  const auto unpaid = [&](auto& group, BirthSource source, bool has_anchor) {
    enqueue(group.members, group.group, {.source = source, .may_have_anchor = has_anchor});
  };
  std::visit(
      Overloaded{[&](event::Purchased& purchased) { judge_purchase(purchased); },
                 [&](event::Skipped& skipped) { judge_skip(skipped); },
                 [&](event::Cued& cued) { unpaid(cued, BirthSource::cue, pack().cues[cued.cue].anchor.has_value()); },
                 [&](event::Summoned& summoned) { unpaid(summoned, BirthSource::summon, false); },
                 [&](event::Cancelled& cancelled) { judge_cancellation(cancelled); },
                 [&](event::Died& died) { judge_death(died.id, true); },
                 [&](event::Removed& removed) { roster_.take_out(removed.id); },
                 [&](event::ProfileStarted& started) { start(lead_director, started.profile); },
                 [&](event::DirectorStarted& started) { start(started.director, started.profile); },
                 [&](event::DirectorStopped& stopped) { buyers_.erase(stopped.director); },
                 [&](event::AttackAllowed& attack) { judge_attack(attack); },
                 [&](event::Report& report) { judge_report(report); }, [](auto& /*other*/) {}},
      event);
  return true;
}

engine::Totals EventJudge::judge_totals(Int heads_before) {
  const engine::Totals& logged = logged_->line.totals;
  const Int cap = pack().population.hard_cap;
  const auto in_words = [cap](Int alive, Int pending) {
    return fmt::format("{} living and {} pending enemies exceed the hard cap of {}", alive, pending, cap);
  };
  const Int alive = std::ssize(roster_.living());
  const Int pending = std::ssize(roster_.pending());
  if (alive + pending > heads_before)
    roster_.require({}, cap, number_, [&](Int /*count*/) { return in_words(alive, pending); });
  if (!logged_->missing_totals.contains("alive")) {
    const Int heads = std::clamp<Int>(logged.alive, 0, INT32_MAX) + std::clamp<Int>(logged.pending, 0, INT32_MAX);
    if (heads > std::max(cap, std::exchange(logged_heads_, heads)))
      breach(Guarantee::hard_cap, needs::nothing, in_words(logged.alive, logged.pending));
  }

  engine::Totals totals{known_.now, totals_.bank, alive, pending, logged.banks};
  if (!logged_->missing_totals.contains("bank"))
    judge_bank(lead_director, totals.bank = properties::bounded(logged.bank));
  for (engine::OtherBank& other : totals.banks)
    judge_bank(other.director, other.bank = properties::bounded(other.bank));
  return totals;
}

std::vector<engine::Line> EventJudge::watch(const engine::Logged& logged, Int number) {
  logged_ = &logged;
  number_ = number;
  const Millis before = known_.now;
  set_clock();
  const Input passing{input::Advance{std::max(known_.now - before, Millis{0})}};
  std::vector<engine::Line> lines;
  engine::Line line{logged.line.in};
  const bool is_ignored = was_ignored(logged.line);
  if (!is_ignored && !take_input(line.in.action)) {
    line.in = passing;
  } else if (known_.now > before) {
    lines.emplace_back(engine::Line{passing, {}, totals_}).totals.t = known_.now;
  }
  drop_overdue();

  const Int heads_before = roster_.count({});
  for (index_ = 0; index_ < (is_ignored ? 1 : logged.line.out.size()); ++index_) {
    if (!take_event(line.out.emplace_back(logged.line.out[index_]))) line.out.pop_back();
  }
  for (auto& [id, end] : std::exchange(implied_, {})) {
    const auto name_it = [id = id](auto& event) {
      if constexpr (requires { event.id; }) event.id = id;
    };
    std::visit(name_it, end);
    if (roster_.find_dropped(id) != nullptr && roster_.find(id) == nullptr) line.out.push_back(end);
  }
  line.totals = totals_ = judge_totals(heads_before);
  lines.push_back(std::move(line));
  return lines;
}

Findings EventJudge::findings() const {
  Findings all = findings_;
  roster_.judge_excesses(all);
  return all;
}

} // namespace muster::audit
