// Opportunities: what is bought was on offer and fits, and what is skipped does not.
#include "line_check.hpp"
#include "rules/names.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

/// Whether the bank is within its leeway of the group's cost, so that the game may find it on either side.
bool just_affords(const World& world, const Director& director, Members members) {
  const Credits slack = bank_leeway(world, director);
  return slack > Credits{} &&
         Range<Credits>{director.bank - slack, director.bank + slack}.contains(cost_of(*world.pack, members));
}

void judge_fit(LineCheck& check, const Director& director, Members members) {
  const World& world = check.world;
  const std::optional<SkipReason> reason = why_unfit(world, director, members);
  if (reason == SkipReason::no_room) {
    breach(check, Guarantee::hard_cap, "a group of {} slots is bought with {} free", slots_of(world, members),
           free_slots(world, director));
  } else if (reason == SkipReason::max_alive) {
    breach(check, Guarantee::hard_cap, "a group of {} is bought that goes past a `max_alive`", members.size());
  } else if (reason && !just_affords(world, director, members)) {
    breach(check, Guarantee::bank_ceiling, "a group that costs {} is bought from a bank of {}",
           in_credits(cost_of(check.pack, members)), in_credits(director.bank));
  }
}

bool has_shape(const World& world, const Director& director, Choice choice, Members members) {
  const std::vector<KindCount> smallest = smallest_group(world, director, choice);
  if (choice.mode == Mode::premade) return kinds_in(smallest) == kinds_in(members);
  const Terms terms = terms_of(world, director);
  const auto is_lead = [&](const KindCount& member) { return member.kind == smallest[0].kind; };
  if (choice.mode == Mode::procedural) return terms.group_size.contains(std::ssize(members)) && is_lead(members[0]);
  return size_of(terms, active_profile(world, director).pool[choice.index]).contains(std::ssize(members)) &&
         std::ranges::all_of(members, is_lead);
}

/// The size that was drawn is known only when it was rolled.
void judge_single_size(LineCheck& check, const Director& director, KindId kind, Int size) {
  const std::optional<Int> rolled = rolls_for(check, director.id).size;
  if (!rolled || size == *rolled) return;
  if (size > *rolled || !why_unfit(check.world, director, std::array{KindCount{kind, size + 1}})) {
    breach(check, Guarantee::progress, "a group of {} is bought where {} were rolled and another size fits", size,
           *rolled);
  }
}

void judge_group(LineCheck& check, const Director& director, Choice choice, Members members) {
  const World& world = check.world;
  if (!has_shape(world, director, choice, members)) {
    breach(check, Guarantee::no_adaptation, "a group of {} is bought that {} cannot make", members.size(),
           choice_name(world, director, choice));
  } else if (choice.mode == Mode::single) {
    judge_single_size(check, director, members[0].kind, std::ssize(members));
  } else if (choice.mode == Mode::procedural) {
    judge_procedural(check, director, members);
  }
}

/// Counts the purchase towards its series. The last of several repeats is followed by the ordinary cadence.
void count_in_series(LineCheck& check, Director& director, Members members) {
  const Profile& profile = active_profile(check.world, director);
  const bool is_last = !director.saving || ++director.saving->bought >= profile.repeat;
  if (is_last) director.saving.reset();
  if (is_last && profile.repeat > 1) return reached(check, Situation::last_repeat);
  if (!profile.after_purchase) return;
  concede_wait_after_purchase(check, director, members);
  wait_after_purchase(check, director);
}

void judge_purchase(LineCheck& check, Director& director, const event::Purchased& purchased, Members members) {
  World& world = check.world;
  if (judge_waiting_cues(check)) breach(check, Guarantee::progress, "a group is bought while a cue waits for slots");
  if (rests(world, director) && !turns_about_now(world, [&] { return rests(world, director); })) {
    breach(check, Guarantee::progress, "a group is bought {} after a clear, within the rest of {}",
           in_seconds(world.now - *world.cleared_at), in_seconds(active_profile(world, director).rest));
  }
  world.area_room = most_for_one_area(world, director);
  if (judge_choice(check, director, purchased.choice)) {
    judge_cheapness(check, director, purchased.choice, false);
    judge_group(check, director, purchased.choice, members);
    take_rations(world, director, purchased.choice, members);
  }
  world.area_room = limits::population; // `judge_area` judges the share
  judge_fit(check, director, members);
  judge_area(check, director, purchased.area, slots_of(world, members));
  count_in_series(check, director, members);
  reached(check, Situation::purchase);
  reached(check, Situation::promotion, purchased.choice.promotion.has_value());
  reached(check, Situation::shared_advance, std::exchange(check.expected.purchased, true));
}

void judge_skip_reason(LineCheck& check, Director& director, Choice choice, SkipReason given) {
  const World& world = check.world;
  if (judge_cheapness(check, director, choice, given == SkipReason::too_cheap)) return;
  const std::vector<KindCount> smallest = smallest_group(world, director, choice);
  const std::optional<SkipReason> reason = why_unfit(world, director, smallest);
  if (!reason && given == SkipReason::no_credits && just_affords(world, director, smallest)) return;
  if (!reason && choice.mode == Mode::procedural) {
    judge_stranded(check, director, smallest[0].kind, given);
  } else if (!reason) {
    breach(check, Guarantee::progress, "{} is skipped as `{}`, but fits {} free slots and a bank of {}",
           choice_name(world, director, choice), name_of(given), free_slots(world, director),
           in_credits(director.bank));
  } else if (reason != given) {
    breach(check, Guarantee::progress, "{} is skipped as `{}` where the reason is `{}`",
           choice_name(world, director, choice), name_of(given), name_of(*reason));
  }
  if (given == SkipReason::max_alive && world.pack->population.skip_barred) director.saving.reset();
  director.interval.after_no_room = given == SkipReason::no_room;
  reached(check, Situation::no_room, given == SkipReason::no_room);
  reached(check, Situation::own_boss_slots,
          given == SkipReason::no_room && boss_of(world) != nullptr && boss_of(world)->slots);
  reached(check, Situation::max_alive, given == SkipReason::max_alive);
  reached(check, Situation::short_of_credits, given == SkipReason::no_credits);
}

void judge_skip(LineCheck& check, Director& director, const event::Skipped& skipped) {
  World& world = check.world;
  if (!anyone_reachable(world)) {
    if (skipped.reason == SkipReason::no_area) return;
    breach(check, Guarantee::progress, "a choice is drawn while no player can be reached");
  } else if (judge_waiting_cues(check)) {
    if (skipped.reason == SkipReason::no_room && !skipped.choice) return;
    breach(check, Guarantee::progress, "a choice is drawn while a cue waits for slots");
  } else if (turns_about_now(world, [&] { return rests(world, director); }) ? skipped.reason == SkipReason::resting
                                                                            : rests(world, director)) {
    reached(check, Situation::rest);
    if (skipped.reason == SkipReason::resting && !skipped.choice) return;
    breach(check, Guarantee::progress, "a choice is drawn {} after a clear, within the rest",
           in_seconds(world.now - *world.cleared_at));
  } else if (skipped.choice) {
    world.area_room = most_for_one_area(world, director);
    if (judge_choice(check, director, *skipped.choice))
      judge_skip_reason(check, director, *skipped.choice, skipped.reason);
    world.area_room = limits::population;
  } else {
    director.saving.reset();
    judge_no_draw(check, director, skipped.reason);
  }
}

} // namespace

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

  const auto squad = std::make_shared<Squad>(Squad{purchased.group, world.now, purchased.area});
  if (Director* buyer = judge_opportunity(check, purchased.director, purchased.profile)) {
    judge_purchase(check, *buyer, purchased, members);
    squad->anchor = active_profile(world, *buyer).anchor;
  }
  if (Director* payer = find_director(world, purchased.director)) {
    payer->bank = bounded(payer->bank - std::min(cost_of(check.pack, members), limits::credits));
    squad->director = payer->id;
  }
  squad->recipient = recipient_for(world, purchased.area);
  queue_group(check, purchased.members, squad);
}

void judge(LineCheck& check, const event::Skipped& skipped) {
  Director* director = judge_opportunity(check, skipped.director, skipped.profile);
  if (director == nullptr) return;
  judge_skip(check, *director, skipped);
  if (director->saving && director->saving->bought > 0) director->saving.reset(); // any failure ends a series
}

} // namespace muster::properties
