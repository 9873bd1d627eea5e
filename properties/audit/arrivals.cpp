// Births, deaths and cancellations, as far as events alone can judge them.
#include "events.hpp"

#include "content/text.hpp"
#include "rules/geometry.hpp"
#include "rules/names.hpp"

#include <fmt/format.h>

#include <utility>

namespace muster::audit {
namespace {

using content::format_credits;
using content::format_seconds;
using properties::moved_squared;

bool holds_kind(const std::vector<KindCount>& members, KindId kind) {
  return std::ranges::count(members, kind, &KindCount::kind) > 0;
}

bool is_summoned(const Pack& pack, KindId kind) {
  return std::ranges::any_of(pack.kinds, [&](const Kind& summoner) {
    return std::ranges::any_of(summoner.summons,
                               [&](TemplateId id) { return holds_kind(pack.templates[id].members, kind); });
  });
}

bool keeps_its_refund(CancelReason reason) {
  return reason == CancelReason::expired || reason == CancelReason::wipe || reason == CancelReason::phase_change;
}

} // namespace

void EventJudge::enqueue(const std::vector<event::Member>& members, GroupId& group, Body like) {
  if (lacks("group")) group = GroupId{-++groups_named_};
  if (roster_.pending().empty()) origins_.clear();
  origins_.erase(group);
  like.group = group;
  like.since = known_.now;
  for (const event::Member& member : members) {
    if (roster_.living().contains(member.id)) {
      breach(Guarantee::stale_inputs, needs::removals,
             fmt::format("id {} is issued while an enemy with that id lives", number_of(member.id)));
      roster_.take_out(member.id);
    }
    like.kind = member.kind;
    roster_.add(member.id, like);
  }
}

bool EventJudge::boss_lives() const {
  const auto is_of_it = [this](const auto& one) { return one.in_family && one.group == boss_group_; };
  return std::ranges::any_of(roster_.living(), is_of_it, &Roster::Bodies::value_type::second) ||
         std::ranges::any_of(owed_, is_of_it);
}

/// Where the log leaves open whose boss it is, the fight gets the mildest terms of all that it may be.
void EventJudge::enter_boss(std::optional<KindId> kind) {
  std::optional<Fight> mildest;
  for (const StageId id : pack().stages.ids()) {
    const std::optional<Boss>& boss = pack().stages[id].boss;
    if (!boss || known_.stage.value_or(id) != id || kind.value_or(boss->kind) != boss->kind) continue;
    Fight& fight = mildest ? *mildest : mildest.emplace(Fight{known_.now, boss->entry_burst, boss->count});
    fight.burst.window = std::min(fight.burst.window, boss->entry_burst.window);
    fight.burst.max_births = std::max(fight.burst.max_births, boss->entry_burst.max_births);
    fight.bodies_to_come = std::max(fight.bodies_to_come, boss->count);
  }
  fight_ = mildest;
  if (!fight_) return;
  boss_group_ = GroupId{-++groups_named_};
  drop_all(roster_.pending(), event::Cancelled{.reason = CancelReason::boss_entry});
  buyers_.clear();
  buyers_[lead_director] = {.waits_from = known_.now, .blame = Guarantee::boss_no_burst, .counted_at = known_.now};
}

BirthSource EventJudge::source_of(const event::Born& born) const {
  if (!lacks("source")) return born.source;
  if (const Body* member = roster_.find(born.id)) return member->source;
  if (const Body* late = roster_.find_dropped(born.id); late != nullptr && !late->is_alive) return late->source;
  if (std::ranges::count(owed_, born.kind, &Owed::kind) > 0) return BirthSource::descendant;
  const auto is_its_boss = [&](const Stage& stage) { return stage.boss && stage.boss->kind == born.kind; };
  if (std::ranges::any_of(pack().stages, is_its_boss)) return BirthSource::boss;
  if (std::ranges::any_of(pack().cues, [&](const Cue& cue) { return holds_kind(cue.members, born.kind); }))
    return BirthSource::cue;
  return is_summoned(pack(), born.kind) ? BirthSource::summon : BirthSource::purchase;
}

Body EventJudge::judge_descendant(const event::Born& born) {
  const auto owed = std::ranges::find(owed_.rbegin(), owed_.rend(), born.kind, &Owed::kind);
  if (owed == owed_.rend()) {
    breach(Guarantee::hard_cap, needs::births,
           fmt::format("{} {} is born as a descendant, but no earlier death leaves one",
                       content::ticked(pack().kinds[born.kind].name), number_of(born.id)));
    return {.group = born.group};
  }
  const Body body{.group = owed->group, .in_family = owed->in_family};
  owed_.erase(std::next(owed).base());
  return body;
}

Body EventJudge::judge_member(const event::Born& born) {
  const Int id = number_of(born.id);
  const Body* member = roster_.find(born.id);
  const Body* late = member == nullptr ? roster_.find_dropped(born.id) : nullptr;
  if (late != nullptr && !late->is_alive) {
    const Body body = *late;
    const bool is_of_old = fight_ && known_.now - body.since <= pack().arrival.expiry;
    breach(is_of_old ? Guarantee::boss_no_burst : Guarantee::no_kill_refund, needs::nothing,
           fmt::format("member {} is born {} s after its purchase, although {} should have cancelled it", id,
                       format_seconds(known_.now - body.since),
                       is_of_old ? "the boss's entry" : "its expiry or the end of its stage"));
    roster_.take_out(born.id);
    return body;
  }
  if (member == nullptr || member->kind != born.kind) {
    // A log need not have `cued` and `summoned`.
    if (member != nullptr || born.source == BirthSource::purchase) {
      breach(fight_ ? Guarantee::boss_no_burst : Guarantee::hard_cap, needs::purchases,
             fmt::format("enemy {} is born of a {}, but no such member is pending", id, name_of(born.source)));
    }
    return {.group = lacks("group") ? GroupId{-++groups_named_} : born.group, .may_have_anchor = true};
  }
  if (member->source == BirthSource::purchase) {
    Buyer& payer = buyers_[member->director];
    earn(payer);
    payer.most_held = std::max(payer.most_held - static_cast<double>(pack().kinds[born.kind].cost.value), 0.0);
  }
  return *member;
}

void EventJudge::judge_timing(const event::Born& born) {
  const Millis now = known_.now;
  const Millis slack = known_.leeway.time;
  if (const std::optional<Millis> last = std::exchange(last_birth_, now);
      last && now + slack - *last < pack().arrival.stagger) {
    breach(Guarantee::no_catch_up, needs::time,
           fmt::format("member {} is born {} s after the last, within the stagger of {} s", number_of(born.id),
                       format_seconds(now - *last), format_seconds(pack().arrival.stagger)));
  }
  if (!fight_ || now + slack - fight_->at > fight_->burst.window || !boss_lives()) return;
  if (born.source != BirthSource::purchase && !lacks("source")) {
    breach(Guarantee::boss_no_burst, needs::time,
           fmt::format("member {} is born of a {} {} s after boss entry, but must wait out the entry window",
                       number_of(born.id), name_of(born.source), format_seconds(now - fight_->at)));
  } else if (++fight_->births > fight_->burst.max_births) {
    breach(Guarantee::boss_no_burst, needs::time,
           fmt::format("{} purchased births come within {} s of boss entry, where `entry_burst` allows {} in {} s",
                       fight_->births, format_seconds(now - fight_->at), fight_->burst.max_births,
                       format_seconds(fight_->burst.window)));
  }
}

void EventJudge::judge_place(const event::Born& born, const Body& body) {
  if (lacks("pos") || body.may_have_anchor) return;
  const Arrival& arrival = pack().arrival;
  const Length slack = known_.leeway.distance;
  const auto refuse = [&](RefusalReason reason, Needs wanted) {
    breach(Guarantee::safe_placement, wanted,
           fmt::format("member {} is born at [{}, {}, {}], which is `{}`", number_of(born.id), born.pos.x, born.pos.y,
                       born.pos.z, name_of(reason)));
  };
  std::optional<Int> nearest;
  for (const Player& player : party_) {
    if (player.alive) nearest = std::min(nearest.value_or(INT64_MAX), distance_squared(born.pos, player.pos));
  }
  const auto [origin, is_first] = origins_.try_emplace(body.group, born.pos);
  if (nearest && *nearest < moved_squared(arrival.ring.min, slack * -1)) refuse(RefusalReason::too_near, needs::party);
  if (nearest && is_first && *nearest > moved_squared(arrival.ring.max, slack))
    refuse(RefusalReason::too_far, needs::party);
  if (distance_squared(born.pos, origin->second) > moved_squared(arrival.footprint, slack))
    refuse(RefusalReason::outside_footprint, needs::nothing);
}

bool EventJudge::judge_birth(event::Born& born) {
  const std::string name = content::ticked(pack().kinds[born.kind].name);
  if (roster_.living().contains(born.id)) {
    breach(Guarantee::hard_cap, needs::nothing, fmt::format("enemy {} is born twice", number_of(born.id)));
    return false;
  }
  born.pos = clamped(born.pos);
  born.source = source_of(born);
  Body body;
  if (born.source == BirthSource::boss) {
    if (!fight_ || fight_->bodies_to_come == 0) enter_boss(born.kind);
    if (fight_) --fight_->bodies_to_come;
    if (!fight_)
      breach(Guarantee::hard_cap, needs::nothing, name + " is born as a boss that the pack does not call for");
    if (!lacks("group")) boss_group_ = born.group;
    body = {.group = boss_group_, .in_family = true};
  } else if (born.source == BirthSource::descendant) {
    body = judge_descendant(born);
  } else {
    body = judge_member(born);
    judge_timing(born);
    judge_place(born, body);
  }

  const Millis ready_at = known_.now + pack().kinds[born.kind].reaction;
  born.ready_at = lacks("ready_at") ? ready_at : std::clamp(born.ready_at, Millis{0}, limits::run_time * 2);
  if (ready_at == known_.now) {
    breach(Guarantee::reaction_window, needs::nothing, name + " may attack from its birth, with no reaction window");
  } else if (!same_time(known_.leeway, born.ready_at, ready_at)) {
    breach(Guarantee::reaction_window, needs::time,
           fmt::format("{} {} is ready at {} s, but its reaction window ends at {} s", name, number_of(born.id),
                       format_seconds(born.ready_at), format_seconds(ready_at)));
  }
  born.group = body.group;
  roster_.add(born.id, {born.kind, body.group, born.source, body.director, known_.now, body.in_family, false, true});
  return true;
}

/// `is_told` is false for a `killed` whose `died` may come on a later line.
void EventJudge::judge_death(EnemyId id, bool is_told) {
  const bool is_counted = roster_.find(id) != nullptr;
  const Body* found = is_counted ? roster_.find(id) : roster_.find_dropped(id);
  if (found == nullptr || !found->is_alive) {
    breach(Guarantee::stale_inputs, needs::births,
           fmt::format("enemy {} dies without being alive, or dies twice", number_of(id)));
    if (found == nullptr) return;
    ++deaths_unborn_;
  } else if (!is_counted) {
    return roster_.take_out(id);
  }
  const Body dead = *found;
  roster_.note_death(dead);
  is_told ? roster_.take_out(id) : roster_.drop(id, true);
  for (const KindId child : properties::kinds_in(pack().kinds[dead.kind].splits_into))
    owed_.push_back({child, dead.group, dead.in_family, known_.now});
  for (auto& [director, buyer] : buyers_) {
    if (buyer.has_skipped) buyer.blame = Guarantee::earned_space;
  }
  if (dead.in_family && !known_.stage && !boss_lives()) roster_.doubt_all();
}

void EventJudge::judge_cancellation(event::Cancelled& cancelled) {
  const Int id = number_of(cancelled.id);
  const Credits refund = cancelled.refund = properties::bounded(cancelled.refund);
  const Body* member = roster_.find(cancelled.id);
  if (member == nullptr) member = roster_.find_dropped(cancelled.id);
  if (member == nullptr || member->is_alive) {
    if (member == nullptr && refund == Credits{}) return; // it may be of a cue that the log leaves out
    return breach(Guarantee::no_kill_refund, member == nullptr ? needs::purchases : needs::nothing,
                  fmt::format("enemy {} is not pending, yet it is cancelled with a refund of {} credits", id,
                              format_credits(refund)));
  }
  const bool is_paid = member->source == BirthSource::purchase && keeps_its_refund(cancelled.reason);
  const Credits most = is_paid ? pack().kinds[member->kind].cost : Credits{};
  const Millis waited = known_.now - member->since;
  if (refund > most) {
    breach(Guarantee::no_kill_refund, needs::nothing,
           fmt::format("member {} is refunded {} credits where {} are owed", id, format_credits(refund),
                       format_credits(most)));
  } else if (!lacks("reason") && cancelled.reason == CancelReason::expired &&
             waited + known_.leeway.time <= pack().arrival.expiry) {
    breach(Guarantee::no_kill_refund, needs::time,
           fmt::format("member {} is cancelled as `expired` without cause, {} s after its purchase", id,
                       format_seconds(waited)));
  }
  roster_.take_out(cancelled.id);
}

} // namespace muster::audit
