// Summons: a group comes whole and free, or is denied for the first reason that applies.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

std::optional<SummonDenial> cause_to_deny_summon(LineCheck& check, KindId summoner, TemplateId id) {
  const World& world = check.world;
  const Template& group = check.pack.templates[id];
  if (std::ranges::count(check.pack.kinds[summoner].summons, id) == 0) return SummonDenial::not_listed;
  if (entry_window_is_open(world)) return SummonDenial::entry_window;
  if (!anyone_reachable(world)) return SummonDenial::no_area;
  concede_summon(check, group);
  if (!holds(world, group.when, world.meters.actual)) return SummonDenial::not_on_offer;
  if (!has_ration_left(world, group.ration, Certainty::surely)) return SummonDenial::rationed;
  if (!world.lead().profile || slots_of(world, group.members) > free_slots(world, world.lead()))
    return SummonDenial::no_room;
  if (!keeps_every_max_alive(world, group.members)) return SummonDenial::max_alive;
  return std::nullopt;
}

/// The guarantee that breaks if a summon is granted in spite of that reason.
Guarantee guarded_by(SummonDenial reason) {
  switch (reason) {
  case SummonDenial::entry_window: return Guarantee::boss_no_burst;
  case SummonDenial::not_on_offer: return Guarantee::no_adaptation;
  case SummonDenial::no_area:
  case SummonDenial::rationed: return Guarantee::progress;
  default: return Guarantee::hard_cap;
  }
}

/// The line's summon, if the event is the first answer to it.
std::optional<SummonAsked> answered(LineCheck& check, EnemyId id, TemplateId premade) {
  const std::optional<SummonAsked>& asked = check.expected.summon;
  if (!asked || asked->id != id || asked->premade != premade) return std::nullopt;
  return std::exchange(check.expected.summon, std::nullopt);
}

} // namespace

void expect(LineCheck& check, const input::Summon& summon) {
  const TemplateId id = check.pack.templates.find(summon.premade).value();
  const std::optional<SummonDenial> denial = cause_to_deny_summon(check, find_enemy(check.world, summon.id)->kind, id);
  check.expected.summon = SummonAsked{summon.id, id, denial};
  reached(check, Situation::summon_in_entry_window, denial == SummonDenial::entry_window);
  reached(check, Situation::summon_without_room, denial == SummonDenial::no_room);
}

void judge(LineCheck& check, const event::Summoned& summoned) {
  World& world = check.world;
  const std::optional<SummonAsked> asked = answered(check, summoned.id, summoned.premade);
  const auto is_known = [&](const event::Member& member) { return index_of(member.kind) < check.pack.kinds.size(); };
  if (!asked || !std::ranges::all_of(summoned.members, is_known)) {
    breach(check, Guarantee::hard_cap, "group {} is summoned, but is not one that was asked for",
           number_of(summoned.group));
    return;
  }
  const Template& group = check.pack.templates[asked->premade];
  if (asked->denial) {
    breach(check, guarded_by(*asked->denial), "`{}` is summoned at {}, where it should be denied as `{}`", group.name,
           in_seconds(world.now), name_of(*asked->denial));
  } else if (!std::ranges::equal(kinds_in(group.members), summoned.members, {}, {}, &event::Member::kind)) {
    breach(check, Guarantee::hard_cap, "the summon of `{}` brings {} members that are not the whole template",
           group.name, summoned.members.size());
  } else if (!anyone_lives_in(world, summoned.area)) {
    breach(check, Guarantee::progress, "a summon is sent to area {}, where no player lives", number_of(summoned.area));
  }
  if (group.ration) take_ration(world, *group.ration);
  const auto squad = std::make_shared<Squad>(
      Squad{.id = summoned.group, .bought_at = world.now, .area = summoned.area, .summoned = true});
  squad->recipient = recipient_for(world, std::nullopt);
  queue_group(check, summoned.members, squad);
}

void judge(LineCheck& check, const event::SummonDenied& denied) {
  const std::optional<SummonAsked> asked = answered(check, denied.id, denied.premade);
  if (asked && asked->denial == denied.reason) return;
  breach(check, Guarantee::progress, "the summon of enemy {} is denied as `{}`, {}", number_of(denied.id),
         name_of(denied.reason),
         asked && asked->denial ? fmt::format("where the reason is `{}`", name_of(*asked->denial)) : "without cause");
}

void finish_summon(LineCheck& check) {
  if (!check.expected.summon) return;
  breach(check, Guarantee::progress, "the summon of enemy {} is neither granted nor denied",
         number_of(check.expected.summon->id));
}

} // namespace muster::properties
