// Opportunities: what is bought was on offer and fits, and what is skipped does not.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Whether some choice that is on offer passes the test.
bool any_on_offer(const World& world, auto test) {
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choices_in(active_profile(world), mode); ++index) {
      if (on_offer(world, {mode, index}) && test(Choice{mode, index})) return true;
    }
  }
  return false;
}

/// Why no choice can be drawn, if none can.
std::optional<SkipReason> why_no_draw(const World& world) {
  if (any_on_offer(world, [&](Choice choice) { return !is_barred(world, choice); })) return std::nullopt;
  return any_on_offer(world, [](Choice /*choice*/) { return true; }) ? SkipReason::max_alive
                                                                     : SkipReason::nothing_on_offer;
}

/// Records the choice as saved, until a purchase clears it. Returns whether the choice is on offer.
bool judge_choice(LineCheck& check, Choice choice) {
  World& world = check.world;
  const std::optional<SavedChoice> saving = world.saving;
  const bool saved = saving && world.now - saving->drawn_at <= active_profile(world).patience &&
                     on_offer(world, saving->choice) && !is_barred(world, saving->choice);
  reached(check, Situation::saved_choice, saved);
  if (saved && saving->choice != choice) {
    breach(check, Guarantee::progress, "{} is given up {} after its draw, within its patience",
           choice_name(world, saving->choice), in_seconds(world.now - saving->drawn_at));
  }
  if (!saved || saving->choice != choice) world.saving = SavedChoice{choice, world.now};

  const std::optional<Rolls>& rolls = check.line.in.rolls;
  if (!saved && rolls && rolls->mode && rolls->mode != choice.mode) {
    breach(check, Guarantee::progress, "{} is tried where a fresh draw was rolled as `{}`", choice_name(world, choice),
           name_of(*rolls->mode));
  }
  if (!on_offer(world, choice)) {
    breach(check, Guarantee::no_adaptation, "{} is drawn at {} but is not on offer", choice_name(world, choice),
           in_seconds(world.now));
    return false;
  }
  if (is_barred(world, choice)) {
    breach(check, Guarantee::progress, "{} is tried at {}, though `max_alive` bars it", choice_name(world, choice),
           in_seconds(world.now));
  }
  if (world.pack->population.skip_barred && check.coverage[Situation::barred_choice] == 0)
    reached(check, Situation::barred_choice,
            any_on_offer(world, [&](Choice other) { return is_barred(world, other); }));
  return true;
}

void judge_fit(LineCheck& check, Members members) {
  const World& world = check.world;
  const std::optional<SkipReason> reason = why_unfit(world, members);
  if (reason == SkipReason::no_room) {
    breach(check, Guarantee::hard_cap, "a group of {} slots is bought with {} free", slots_of(world, members),
           free_slots(world));
  } else if (reason == SkipReason::max_alive) {
    breach(check, Guarantee::hard_cap, "a group of {} is bought that goes past a `max_alive`", members.size());
  } else if (reason) {
    breach(check, Guarantee::bank_ceiling, "a group that costs {} is bought from a bank of {}",
           in_credits(cost_of(check.pack, members)), in_credits(world.bank));
  }
}

bool has_shape(const World& world, Choice choice, Members members) {
  if (choice.mode == Mode::premade) return kinds_in(smallest_group(world, choice)) == kinds_in(members);
  const Profile& profile = active_profile(world);
  const PoolEntry& entry = profile.pool[choice.index];
  const auto is_lead = [&](const KindCount& member) { return member.kind == entry.kind; };
  if (choice.mode == Mode::procedural) return profile.group_size.contains(std::ssize(members)) && is_lead(members[0]);
  return entry.group_size.contains(std::ssize(members)) && std::ranges::all_of(members, is_lead);
}

/// The size that was drawn is known only when it was rolled.
void judge_single_size(LineCheck& check, const PoolEntry& entry, Int size) {
  const std::optional<Rolls>& rolls = check.line.in.rolls;
  if (!rolls || !rolls->size || size == *rolls->size) return;
  if (size > *rolls->size || !why_unfit(check.world, std::array{KindCount{entry.kind, size + 1}})) {
    breach(check, Guarantee::progress, "a group of {} is bought where {} were rolled and another size fits", size,
           *rolls->size);
  }
}

void judge_group(LineCheck& check, Choice choice, Members members) {
  const World& world = check.world;
  if (!has_shape(world, choice, members)) {
    breach(check, Guarantee::no_adaptation, "a group of {} is bought that {} cannot make", members.size(),
           choice_name(world, choice));
  } else if (choice.mode == Mode::single) {
    judge_single_size(check, active_profile(world).pool[choice.index], std::ssize(members));
  } else if (choice.mode == Mode::procedural) {
    judge_procedural(check, members);
  }
}

void judge_skip_reason(LineCheck& check, Choice choice, SkipReason given) {
  World& world = check.world;
  const std::vector<KindCount> smallest = smallest_group(world, choice);
  const std::optional<SkipReason> reason = why_unfit(world, smallest);
  if (!reason && choice.mode == Mode::procedural) {
    judge_stranded(check, smallest[0].kind, given);
  } else if (!reason) {
    breach(check, Guarantee::progress, "{} is skipped as `{}`, but fits {} free slots and a bank of {}",
           choice_name(world, choice), name_of(given), free_slots(world), in_credits(world.bank));
  } else if (reason != given) {
    breach(check, Guarantee::progress, "{} is skipped as `{}` where the reason is `{}`", choice_name(world, choice),
           name_of(given), name_of(*reason));
  }
  if (given == SkipReason::max_alive && world.pack->population.skip_barred) world.saving.reset();
  world.interval.after_no_room = given == SkipReason::no_room;
  reached(check, Situation::no_room, given == SkipReason::no_room);
  reached(check, Situation::max_alive, given == SkipReason::max_alive);
  reached(check, Situation::short_of_credits, given == SkipReason::no_credits);
}

} // namespace

std::string choice_name(const World& world, Choice choice) {
  const Profile& profile = active_profile(world);
  if (choice.index >= choices_in(profile, choice.mode)) return fmt::format("choice {}", choice.index);
  if (choice.mode == Mode::premade) {
    return fmt::format("template `{}`", world.pack->templates[profile.templates[choice.index]].name);
  }
  return fmt::format("{} `{}`", name_of(choice.mode), world.pack->kinds[profile.pool[choice.index].kind].name);
}

void judge(LineCheck& check, const event::Purchased& purchased) {
  World& world = check.world;
  std::vector<KindCount> members;
  members.reserve(purchased.members.size());
  for (const event::Member& member : purchased.members) {
    if (index_of(member.kind) < check.pack.kinds.size()) members.push_back({member.kind, 1});
  }
  if (members.size() != purchased.members.size() || std::ssize(members) > limits::population) {
    breach(check, Guarantee::no_adaptation, "group {} is not one that the pack can make", number_of(purchased.group));
    return;
  }

  if (judge_opportunity(check, purchased.profile)) {
    if (judge_waiting_cues(check)) breach(check, Guarantee::progress, "a group is bought while a cue waits for slots");
    world.area_room = most_for_one_area(world);
    if (judge_choice(check, purchased.choice)) judge_group(check, purchased.choice, members);
    world.area_room = limits::population; // `judge_area` judges the share
    judge_fit(check, members);
    judge_area(check, purchased.area, slots_of(world, members));
    reached(check, Situation::purchase);
  }

  world.saving.reset();
  world.bank -= std::min(cost_of(check.pack, members), limits::credits);
  const auto squad = std::make_shared<Squad>(Squad{purchased.group, world.now, purchased.area});
  if (world.profile) squad->anchor = active_profile(world).anchor;
  squad->recipient = recipient_for(world, purchased.area);
  queue_group(check, purchased.members, squad);
}

void judge(LineCheck& check, const event::Skipped& skipped) {
  World& world = check.world;
  if (!judge_opportunity(check, skipped.profile)) return;
  if (!anyone_reachable(world)) {
    if (skipped.reason == SkipReason::no_area) return;
    breach(check, Guarantee::progress, "a choice is drawn while no player can be reached");
  } else if (judge_waiting_cues(check)) {
    if (skipped.reason == SkipReason::no_room && !skipped.choice) return;
    breach(check, Guarantee::progress, "a choice is drawn while a cue waits for slots");
  } else if (skipped.choice) {
    world.area_room = most_for_one_area(world);
    if (judge_choice(check, *skipped.choice)) judge_skip_reason(check, *skipped.choice, skipped.reason);
    world.area_room = limits::population;
  } else {
    world.saving.reset();
    reached(check, Situation::max_alive, skipped.reason == SkipReason::max_alive);
    if (skipped.reason == why_no_draw(world)) return;
    breach(check, Guarantee::progress, "the opportunity at {} is skipped as `{}`, which is not so",
           in_seconds(world.now), name_of(skipped.reason));
  }
}

} // namespace muster::properties
