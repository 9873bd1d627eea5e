#include "gaps.hpp"

#include "properties/monitors/restated_rules.hpp"
#include "rules/overloaded.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace muster::audit {
namespace {

using properties::bounded;
using properties::World;

Millis time_after(const World& world, const engine::Line& line) {
  if (was_ignored(line)) return world.now;
  if (std::holds_alternative<input::Reset>(line.in.action)) return {};
  const auto* advance = std::get_if<input::Advance>(&line.in.action);
  const bool is_legal = advance != nullptr && Range<Millis>{{}, limits::run_time - world.now}.contains(advance->ms);
  return is_legal ? world.now + advance->ms : world.now;
}

/// The group that the line itself buys, cues or summons with that member in it.
std::optional<GroupId> group_in(const engine::Line& line, EnemyId id) {
  std::optional<GroupId> found;
  const auto look = [&](const auto& event) {
    if constexpr (requires { event.members; }) {
      if (std::ranges::count(event.members, id, &event::Member::id) > 0) found = event.group;
    }
  };
  for (const Event& event : line.out) std::visit(look, event);
  return found;
}

/// The totals that the monitors will count after this line, unless the line breaks a guarantee.
engine::Totals totals_after(const World& world, const engine::Line& line) {
  const Pack& pack = *world.pack;
  engine::Totals totals{time_after(world, line), world.lead().bank, alive(world), std::ssize(world.queue)};
  if (totals.t > world.now && world.lead().profile && anyone_lives(world)) {
    const Credits headroom =
        active_profile(world, world.lead()).ceiling - world.lead().bank - pending_cost(world, lead_director);
    totals.bank += earned(world, world.lead(), {world.now, totals.t}, std::max(Credits{}, headroom));
  }
  const auto add = [&](Credits credits) { totals.bank = bounded(totals.bank + bounded(credits)); };
  const Overloaded enter{[&](const event::ProfileStarted& started) {
                           totals.bank = started.profile ? pack.profiles[*started.profile].start_credits : Credits{};
                         },
                         [&](const event::Purchased& purchased) {
                           totals.pending += std::ssize(purchased.members);
                           if (purchased.director != lead_director) return;
                           for (const event::Member& member : purchased.members) add(pack.kinds[member.kind].cost * -1);
                         },
                         [&](const event::Cued& cued) { totals.pending += std::ssize(cued.members); },
                         [&](const event::Summoned& summoned) { totals.pending += std::ssize(summoned.members); },
                         [&](const event::Cancelled& cancelled) {
                           const properties::PendingMember* member = find_pending(world, cancelled.id);
                           if (member != nullptr) --totals.pending;
                           if (member == nullptr || member->squad->director == lead_director) add(cancelled.refund);
                         },
                         [&](const event::Born& born) {
                           if (find_pending(world, born.id) != nullptr || group_in(line, born.id)) --totals.pending;
                           if (!rank_of(world, born.id)) ++totals.alive;
                         },
                         [&](const event::Died& died) { totals.alive -= rank_of(world, died.id) ? 1 : 0; },
                         [&](const event::Removed& removed) { totals.alive -= rank_of(world, removed.id) ? 1 : 0; },
                         [](const auto& /*other*/) {}};
  for (const Event& event : line.out) std::visit(enter, event);
  return totals;
}

void fill_totals(const World& world, engine::Logged& logged) {
  if (logged.missing_totals.size() == logged.missing_totals.count("banks")) return; // the monitors do without those
  const engine::Totals counted = totals_after(world, logged.line);
  engine::Totals& totals = logged.line.totals;
  if (logged.missing_totals.contains("t")) totals.t = counted.t;
  if (logged.missing_totals.contains("bank")) totals.bank = counted.bank;
  if (logged.missing_totals.contains("alive")) totals.alive = counted.alive;
  if (logged.missing_totals.contains("pending")) totals.pending = counted.pending;
}

bool could_make(const World& world, const properties::Director& buyer, Choice choice,
                const std::vector<event::Member>& members) {
  const std::vector<KindId> least = properties::kinds_in(smallest_group(world, buyer, choice));
  if (std::ranges::mismatch(least, members, {}, {}, &event::Member::kind).in1 != least.end()) return false;
  if (choice.mode == Mode::premade) return least.size() == members.size();
  return choice.mode == Mode::procedural ||
         std::ssize(members) <= size_of(terms_of(world, buyer), active_profile(world, buyer).pool[choice.index]).max;
}

/// Sets the purchase's choice from its members. Returns false if more than one choice could have made the group. If
/// none could, the choice is left alone and the monitors report the purchase.
bool find_choice(const World& world, Millis time, event::Purchased& purchased, std::set<RationId>& in_doubt) {
  std::vector<Choice> found;
  const Mode mode = purchased.choice.mode;
  if (index_of(purchased.profile) >= world.pack->profiles.size()) return true;
  const properties::Director buyer{purchased.director, purchased.profile};
  const Profile& profile = active_profile(world, buyer);
  for (std::size_t index = 0; index < properties::choices_in(profile, mode); ++index) {
    if (could_make(world, buyer, {mode, index}, purchased.members)) found.push_back({mode, index});
    for (std::size_t row = 0; mode == Mode::single && row < profile.pool[index].promotions.size(); ++row) {
      if (could_make(world, buyer, {mode, index, row}, purchased.members)) found.push_back({mode, index, row});
    }
  }
  if (!found.empty()) purchased.choice = found.front();
  if (found.size() <= 1) return true;

  World then = world;
  then.now = time;
  std::erase_if(found, [&](Choice choice) { return !on_offer(then, buyer, choice); });
  if (!found.empty()) purchased.choice = found.front();
  const auto ration = [&](Choice choice) { return ration_for(world, buyer, choice); };
  if (std::ranges::adjacent_find(found, std::not_equal_to{}, ration) == found.end()) return false;
  for (const Choice choice : found) {
    if (ration(choice)) in_doubt.insert(*ration(choice));
  }
  return false;
}

ProfileId profile_of(const World& world, DirectorId id) {
  const properties::Director* director = find_director(world, id);
  return director != nullptr ? director->profile.value_or(ProfileId{}) : ProfileId{};
}

bool had_choice(SkipReason reason) {
  using enum SkipReason;
  return reason != no_area && reason != nothing_on_offer && reason != resting && reason != rationed;
}

RemovalReason removal_reason(const Action& action) {
  if (std::holds_alternative<input::StartStage>(action)) return RemovalReason::stage_change;
  if (std::holds_alternative<input::Reset>(action)) return RemovalReason::reset;
  return std::holds_alternative<input::Advance>(action) ? RemovalReason::slept : RemovalReason::retired;
}

/// The group that a newborn enemy belongs to. Absent for a boss, which starts a new group.
std::optional<GroupId> birth_group(const World& world, const engine::Line& line, EnemyId id) {
  if (const std::optional<GroupId> bought_now = group_in(line, id)) return bought_now;
  if (const properties::PendingMember* member = find_pending(world, id)) return member->squad->id;
  const auto* killed = std::get_if<input::Killed>(&line.in.action);
  const properties::LivingEnemy* parent = killed != nullptr ? find_enemy(world, killed->id) : nullptr;
  return parent != nullptr ? std::optional(parent->squad->id) : std::nullopt;
}

} // namespace

void Gaps::follow_choice(DirectorId director, bool is_named, bool may_keep_it) {
  const bool unknown = saving_unknown_.erase(director) > 0 || !is_named;
  if (unknown && may_keep_it) saving_unknown_.insert(director);
  choice_unknown_ = choice_unknown_ || unknown;
}

/// Keeps the monitors' clock with the game's, although each frame's length is a little off.
void Gaps::mend_advance(const World& world, engine::Logged& logged) {
  auto* advance = std::get_if<input::Advance>(&logged.line.in.action);
  if (advance == nullptr || time_after(world, logged.line) != world.now + std::min(advance->ms, limits::run_time))
    return;
  ms_lost_ += logged.ms_lost;
  const double regained = advance->ms > Millis{0} ? std::round(ms_lost_) : 0;
  ms_lost_ -= regained;
  advance->ms += Millis{static_cast<Int>(regained)};
  const Millis t = logged.line.totals.t;
  if (!logged.missing_totals.contains("t") && t >= world.now && is_close(world.leeway, t, world.now + advance->ms))
    advance->ms = t - world.now;
}

void Gaps::fill(const World& world, engine::Logged& logged) {
  engine::Line& line = logged.line;
  const GroupId next_group{number_of(std::min(last_group_, GroupId{INT64_MAX - 1})) + 1};
  std::size_t index = 0;
  const auto lacks = [&](std::string_view field) { return logged.missing_details.contains({index, field}); };
  const auto open = [&](GroupId group) { last_group_ = std::max(last_group_, group); };
  const Overloaded fill_event{
      [&](event::Purchased& purchased) {
        if (lacks("profile")) purchased.profile = profile_of(world, purchased.director);
        const bool known =
            !lacks("choice") || find_choice(world, time_after(world, line), purchased, rations_in_doubt_);
        follow_choice(purchased.director, known, world.pack->profiles[purchased.profile].repeat > 1);
        open(purchased.group);
      },
      [&](event::Skipped& skipped) {
        if (lacks("profile")) skipped.profile = profile_of(world, skipped.director);
        if (lacks("choice")) skipped.choice.reset();
        follow_choice(skipped.director, skipped.choice || !had_choice(skipped.reason), true);
      },
      [&](event::Born& born) {
        if (lacks("group")) born.group = birth_group(world, line, born.id).value_or(next_group);
        open(born.group);
      },
      [&](event::Removed& removed) {
        if (lacks("reason")) removed.reason = removal_reason(line.in.action);
      },
      [&](event::Cued& cued) { open(cued.group); },
      [&](event::Summoned& summoned) { open(summoned.group); },
      [&](event::ProfileStarted& /*started*/) { saving_unknown_.erase(lead_director); },
      [&](event::DirectorStopped& stopped) { saving_unknown_.erase(stopped.director); },
      [](auto& /*other*/) {}};

  mend_advance(world, logged);
  has_doubted_ = has_doubted_ || !rations_in_doubt_.empty();
  rations_in_doubt_.clear();
  choice_unknown_ = has_doubted_ && std::holds_alternative<input::Summon>(line.in.action); // it may share a ration
  for (; index < line.out.size(); ++index) std::visit(fill_event, line.out[index]);
  fill_totals(world, logged);
}

} // namespace muster::audit
