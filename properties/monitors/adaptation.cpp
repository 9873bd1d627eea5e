// Finds the first moment at which feedback, from kills or from the game, makes a difference. Until that
// moment, the run is the same as it would be without feedback.
#include "line_check.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr std::string_view if_no_feedback = "had neither kills nor the game moved a meter";

bool could_show(const LineCheck& check, Guarantee guarantee, const Meters& meters, const MeterValues& otherwise) {
  return otherwise != meters.actual && !is_conceded(check, guarantee);
}

bool could_show_adaptation(const LineCheck& check) {
  return could_show(check, Guarantee::no_adaptation, check.world.meters, check.world.meters.without_feedback);
}

/// A change that moves an opportunity can give up both `no-adaptation` and `earned-space`.
void compare_for_both(LineCheck& check, const Meters& meters, auto compare) {
  if (could_show(check, Guarantee::no_adaptation, meters, meters.without_feedback)) {
    compare(Guarantee::no_adaptation, meters.without_feedback, if_no_feedback);
  }
  if (could_show(check, Guarantee::earned_space, meters, meters.without_kills)) {
    compare(Guarantee::earned_space, meters.without_kills, "without the kills");
  }
}

} // namespace

void concede_income(LineCheck& check, const Director& director) {
  if (!could_show_adaptation(check)) return;
  const World& world = check.world;
  const Credits actual{present_rate(world, director, world.meters.actual) * 1000};
  const Credits without_feedback{present_rate(world, director, world.meters.without_feedback) * 1000};
  if (actual == without_feedback) return;
  concede(check, Guarantee::no_adaptation, "income{} at {} is {} a second, and would be {} {}",
          of_director(director.id), in_seconds(world.now), in_credits(actual), in_credits(without_feedback),
          if_no_feedback);
}

void concede_phase(LineCheck& check) {
  const World& world = check.world;
  compare_for_both(check, world.meters,
                   [&](Guarantee guarantee, const MeterValues& otherwise, std::string_view condition) {
                     const std::optional<ProfileId> actual = due_successor(world, world.meters.actual);
                     const std::optional<ProfileId> other = due_successor(world, otherwise);
                     if (actual == other) return;
                     const auto outcome = [&](std::optional<ProfileId> next) {
                       return next ? fmt::format("give way to `{}`", check.pack.profiles[*next].name) : "go on";
                     };
                     concede(check, guarantee, "at {} profile `{}` must {}, and would {} {}", in_seconds(world.now),
                             active_profile(world, world.lead()).name, outcome(actual), outcome(other), condition);
                   });
}

void concede_cadence(LineCheck& check, const Director& director, Range<Millis> drawn) {
  const World& world = check.world;
  compare_for_both(check, world.meters,
                   [&](Guarantee guarantee, const MeterValues& otherwise, std::string_view condition) {
                     const Millis actual = wait_for(active_profile(world, director), drawn.max, world.meters.actual);
                     const Millis other = wait_for(active_profile(world, director), drawn.max, otherwise);
                     if (actual == other) return;
                     concede(check, guarantee, "the wait{} that begins at {} is {}{}, and would be {} {}",
                             of_director(director.id), in_seconds(world.now), drawn.min < drawn.max ? "up to " : "",
                             in_seconds(actual), in_seconds(other), condition);
                   });
}

// Kills need no meter to move this wait: they free the room without which the opportunity would have failed.
void concede_wait_after_purchase(LineCheck& check, const Director& director, Members bought) {
  const World& world = check.world;
  const Profile& profile = active_profile(world, director);
  const Range<Millis> cadence = terms_of(world, director).cadence;
  if (profile.after_purchase == cadence && cadence.min == cadence.max) return;
  if (world.slots_freed <= 0 || slots_of(world, bought) <= free_slots(world, director) - world.slots_freed) return;
  for (const Guarantee guarantee : {Guarantee::no_adaptation, Guarantee::earned_space}) {
    concede(check, guarantee,
            "at {} profile `{}` buys into room that kills have freed, so it next waits its `after_purchase_s` and not "
            "its cadence",
            in_seconds(world.now), profile.name);
  }
}

void concede_offers(LineCheck& check, const Director& director) {
  if (!could_show_adaptation(check)) return;
  const World& world = check.world;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choices_in(active_profile(world, director), mode); ++index) {
      const bool offered = on_offer(world, director, {mode, index});
      if (offered == on_offer(world, director, {mode, index}, world.meters.without_feedback)) continue;
      concede(check, Guarantee::no_adaptation, "at {} {} is {}on offer, and would {}be {}", in_seconds(world.now),
              choice_name(world, director, {mode, index}), offered ? "" : "not ", offered ? "not " : "",
              if_no_feedback);
      return;
    }
  }
}

void concede_promotion(LineCheck& check, const Director& director, Choice choice) {
  if (!could_show_adaptation(check)) return;
  const World& world = check.world;
  const auto promotion_under = [&](const MeterValues& values) {
    return first_promotion(world, director, choice, values);
  };
  if (promotion_under(world.meters.actual) == promotion_under(world.meters.without_feedback)) return;
  concede(check, Guarantee::no_adaptation, "at {} {} would be tried at another tier {}", in_seconds(world.now),
          choice_name(world, director, choice), if_no_feedback);
}

void concede_encounter(LineCheck& check, const Encounter& encounter, const Meters& meters) {
  const World& world = check.world;
  compare_for_both(check, meters, [&](Guarantee guarantee, const MeterValues& otherwise, std::string_view condition) {
    const bool due = is_due(world, encounter, meters.actual);
    if (due == is_due(world, encounter, otherwise)) return;
    concede(check, guarantee, "at {} encounter `{}` is {}due, and would {}be {}", in_seconds(world.now),
            check.pack.profiles[encounter.profile].name, due ? "" : "not ", due ? "not " : "", condition);
  });
}

void concede_summon(LineCheck& check, const Template& group) {
  if (!could_show_adaptation(check)) return;
  const World& world = check.world;
  const bool offered = holds(world, group.when, world.meters.actual);
  if (offered == holds(world, group.when, world.meters.without_feedback)) return;
  concede(check, Guarantee::no_adaptation, "at {} a summon of `{}` is {}on offer, and would {}be {}",
          in_seconds(world.now), group.name, offered ? "" : "not ", offered ? "not " : "", if_no_feedback);
}

void concede_cue(LineCheck& check, const Cue& cue) {
  if (!could_show_adaptation(check)) return;
  const World& world = check.world;
  const bool due = is_due(world, cue, world.meters.actual);
  if (due == is_due(world, cue, world.meters.without_feedback)) return;
  concede(check, Guarantee::no_adaptation, "at {} cue `{}` is {}due, and would {}be {}", in_seconds(world.now),
          cue.name, due ? "" : "not ", due ? "not " : "", if_no_feedback);
}

void concede_skill(LineCheck& check) {
  const World& world = check.world;
  const std::optional<Command>& command = check.pack.tactics.command;
  if (!command || !command->skill_by_meter || !could_show_adaptation(check)) return;
  const auto skill_under = [&](const MeterValues& values) {
    const DifficultyId row = value_under(*command->skill_by_meter, values);
    return number_of(row) < 0 ? world.difficulty : row;
  };
  const DifficultyId actual = skill_under(world.meters.actual);
  const DifficultyId without_feedback = skill_under(world.meters.without_feedback);
  const auto is_commanded = [&](const LivingEnemy& enemy) { return under_command(check.pack, *enemy.squad); };
  if (actual == without_feedback || std::ranges::none_of(world.ordinary, is_commanded)) return;
  concede(check, Guarantee::no_adaptation, "at {} squads have the skill of `{}`, and would have that of `{}` {}",
          in_seconds(world.now), check.pack.difficulties[actual].name, check.pack.difficulties[without_feedback].name,
          if_no_feedback);
}

} // namespace muster::properties
