// Stale inputs are ignored, and no others are.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

bool out_of_bounds(const std::optional<Position>& pos) {
  const Range<Int> bounds{-limits::coordinate.value, limits::coordinate.value};
  return pos && !(bounds.contains(pos->x) && bounds.contains(pos->y) && bounds.contains(pos->z));
}

/// Collects every reason to ignore one input. The rules may give any one of them.
struct ReasonsToIgnore {
  const World& world;
  std::vector<IgnoreReason> reasons;

  void add_if(IgnoreReason reason, bool applies) {
    if (applies) reasons.push_back(reason);
  }

  void operator()(const input::Party& party) {
    const std::vector<Player>& players = party.players;
    add_if(IgnoreReason::too_many_players, std::ssize(players) > world.pack->max_players);
    for (auto player = players.begin(); player != players.end(); ++player) {
      add_if(IgnoreReason::bad_position, out_of_bounds(player->pos));
      add_if(IgnoreReason::bad_force, player->force && (*player->force < 0 || *player->force > limits::population));
      add_if(IgnoreReason::duplicate_player,
             std::any_of(players.begin(), player, [&](const Player& other) { return other.id == player->id; }));
    }
  }

  void operator()(const input::StartStage& start) {
    add_if(IgnoreReason::unknown_stage, !world.pack->stages.find(start.stage));
    add_if(IgnoreReason::stale_stage, start.number <= world.stage_number || start.number > limits::stage_number);
  }

  void operator()(const input::BossPhase& change) {
    const Boss* boss = boss_of(world);
    add_if(IgnoreReason::stale_stage, !world.stage || change.number != world.stage_number);
    add_if(IgnoreReason::no_boss, boss == nullptr);
    if (boss == nullptr) return;
    const auto phase = std::ranges::find(boss->phases, change.phase, &BossPhase::name);
    add_if(IgnoreReason::unknown_phase, phase == boss->phases.end());
    add_if(IgnoreReason::stale_phase, world.family.empty() || !world.boss_entry ||
                                          world.boss_entry->phase >= index_of(phase - boss->phases.begin()));
  }

  void operator()(const input::Summon& summon) {
    add_if(IgnoreReason::unknown_template, !world.pack->templates.find(summon.premade));
    add_if(IgnoreReason::not_alive, !rank_of(world, summon.id));
  }

  void operator()(const input::Advance& advance) {
    add_if(IgnoreReason::bad_time, advance.ms < Millis{0} || advance.ms > limits::run_time - world.now);
  }

  void operator()(const input::PlacementFailed& failed) {
    add_if(IgnoreReason::stale_request, !world.request || world.request->id != failed.request);
  }

  void operator()(const input::Placed& placed) {
    (*this)(input::PlacementFailed{placed.request});
    add_if(IgnoreReason::bad_position, out_of_bounds(placed.pos));
  }

  void operator()(const input::Killed& kill) {
    add_if(IgnoreReason::not_alive, !rank_of(world, kill.id));
    add_if(IgnoreReason::bad_position, out_of_bounds(kill.pos) || out_of_bounds(kill.facing));
  }

  void operator()(const input::Retired& retirement) {
    const std::optional<Rank> rank = rank_of(world, retirement.id);
    add_if(IgnoreReason::not_alive, !rank);
    add_if(IgnoreReason::boss_family, rank && rank->in_family);
  }

  void operator()(const input::BossEntered& entry) {
    const Boss* boss = boss_of(world);
    add_if(IgnoreReason::stale_stage, !world.stage || entry.number != world.stage_number);
    add_if(IgnoreReason::no_boss, boss == nullptr);
    add_if(IgnoreReason::boss_already_entered, world.boss_entry.has_value());
    add_if(IgnoreReason::wrong_body_count, boss != nullptr && std::ssize(entry.positions) != boss->count);
    add_if(IgnoreReason::bad_position, std::ranges::any_of(entry.positions, out_of_bounds));
  }

  void operator()(const input::Observe& observe) {
    for (const input::View& view : observe.enemies) add_if(IgnoreReason::bad_position, out_of_bounds(view.pos));
  }

  void operator()(const input::Meter& change) {
    const std::optional<MeterId> meter = world.pack->meters.find(change.meter);
    add_if(IgnoreReason::unknown_meter, !meter);
    add_if(IgnoreReason::not_host_meter, meter && !world.pack->meters[*meter].host);
  }

  void command(std::optional<GroupId> group) {
    const Squad* squad = group ? find_squad(world, *group) : nullptr;
    const bool listens = !group || (squad != nullptr && under_command(*world.pack, *squad));
    add_if(IgnoreReason::not_commanded, !world.pack->tactics.command || !listens);
  }

  void operator()(const input::Order& order) { command(order.group); }
  void operator()(const input::Stance& stance) { command(stance.group); }
  void operator()(const input::Attack& /*attack*/) {}
  void operator()(const input::Reset& /*reset*/) {}
};

/// Whether an earlier director or a waiting cue could bar the choice, or take its ration, in the same advance.
bool may_be_forestalled(const World& world, const Director& director, Choice choice) {
  const std::optional<RationId> ration = ration_for(world, director, choice);
  const auto is_capped = [&](const KindCount& member) {
    return !keeps_every_max_alive(world, std::array{KindCount{member.kind, limits::population + 1}});
  };
  const bool can_be_barred = std::ranges::any_of(smallest_group(world, director, choice), is_capped);
  const auto forestalls = [&](const Director& other) {
    if (other.id >= director.id || !other.profile || world.now < other.interval.due.min) return false;
    return can_be_barred ||
           (ration && any_choice(world, other, [&](Choice one) { return ration_for(world, other, one) == ration; }));
  };
  return (can_be_barred && !world.cues.empty()) || std::ranges::any_of(world.directors, forestalls);
}

/// Whether the rolled mode and choice are sure to be legal at the end of the line's advance. Rules that keep a choice
/// out of the draw for too long show it in no other way, as long as there is another to draw.
bool is_sure_to_be_legal(const LineCheck& check, const Director& director, const Rolls& rolls) {
  World& world = check.world;
  const Int* index = rolls.choice ? std::get_if<Int>(&*rolls.choice) : nullptr;
  if (!rolls.mode || index == nullptr) return false;
  const Choice choice{*rolls.mode, index_of(*index)};
  const Millis passes = std::clamp(std::get<input::Advance>(check.line.in.action).ms, Millis{0}, limits::run_time);
  world.now += passes;
  const bool is_sure = can_be_drawn(world, director, choice, Certainty::surely) &&
                       when_of(world, director, choice).meters.empty() && !may_be_forestalled(world, director, choice);
  world.now -= passes;
  return is_sure;
}

/// Whether a draw could have refused one director's rolls. A size, members and an area are taken on trust.
bool may_be_illegal(const LineCheck& check, DirectorId id) {
  const World& world = check.world;
  const Rolls& rolls = rolls_for(check, id);
  if (!input_is<input::Advance>(check)) return rolls.cadence.has_value();
  const bool has_successors = world.lead().profile && !active_profile(world, world.lead()).next.empty();
  const Director* director = find_director(world, id);
  // The roll may be for a director that starts in this advance.
  if (rolls.cadence && (encounter_of(id) ? director == nullptr : has_successors)) return true;
  if (director == nullptr || !director->profile) return false;
  const std::optional<Range<Millis>>& own_wait = active_profile(world, *director).after_purchase;
  return ((rolls.mode || rolls.choice) && !is_sure_to_be_legal(check, *director, rolls)) || rolls.size ||
         rolls.members || rolls.area ||
         (rolls.cadence && !terms_of(world, *director).cadence.contains(*rolls.cadence)) ||
         (rolls.after_purchase && own_wait && !own_wait->contains(*rolls.after_purchase));
}

bool may_be_illegal(const LineCheck& check) {
  const std::optional<Rolls>& rolls = check.line.in.rolls;
  const auto of_other = [&](const Rolls& other) { return may_be_illegal(check, other.director); };
  return rolls && (may_be_illegal(check, lead_director) || std::ranges::any_of(rolls->others, of_other));
}

Situation situation_of(const LineCheck& check, IgnoreReason reason) {
  if (reason != IgnoreReason::illegal_roll && input_is<input::BossPhase>(check)) return Situation::stale_phase;
  if (input_is<input::Summon>(check)) return Situation::stale_summon;
  switch (reason) {
  case IgnoreReason::illegal_roll: return Situation::illegal_roll;
  case IgnoreReason::not_alive: return Situation::stale_death;
  case IgnoreReason::stale_request: return Situation::stale_answer;
  case IgnoreReason::stale_stage:
    return input_is<input::StartStage>(check) ? Situation::stale_stage : Situation::stale_boss;
  case IgnoreReason::no_boss:
  case IgnoreReason::boss_already_entered: return Situation::stale_boss;
  default: return Situation::out_of_bounds;
  }
}

} // namespace

bool judge_ignoring(LineCheck& check) {
  ReasonsToIgnore found{check.world};
  std::visit(found, check.line.in.action);
  const std::vector<IgnoreReason>& reasons = found.reasons;

  const Events& out = check.line.out;
  const auto* ignored = out.size() == 1 ? std::get_if<event::Ignored>(&out.front()) : nullptr;
  if (ignored == nullptr) {
    if (reasons.empty()) return true;
    breach(check, Guarantee::stale_inputs, "an input was accepted that should be ignored as `{}`", name_of(reasons[0]));
    return false;
  }

  const bool justified = ignored->reason == IgnoreReason::illegal_roll
                             ? may_be_illegal(check)
                             : std::ranges::count(reasons, ignored->reason) > 0;
  reached(check, situation_of(check, ignored->reason), justified);
  if (!justified) {
    breach(check, Guarantee::stale_inputs, "an input was ignored as `{}`, which does not apply to it",
           name_of(ignored->reason));
  }
  return false;
}

} // namespace muster::properties
