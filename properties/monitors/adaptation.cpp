// The first moment at which a fed meter makes a difference. Until then the run is the one that unfed meters would give.
#include "hearing.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr std::string_view if_unfed = "had neither kills nor the game moved a meter";

bool could_show(const Hearing& hearing, Guarantee guarantee, const Readings& otherwise) {
  return otherwise != hearing.world.meters.real && !is_conceded(hearing, guarantee);
}

bool could_show_adaptation(const Hearing& hearing) {
  return could_show(hearing, Guarantee::no_adaptation, hearing.world.meters.unfed);
}

/// For what moves an opportunity, which both guarantees speak of.
void weigh_for_both(Hearing& hearing, auto weigh) {
  const Meters& meters = hearing.world.meters;
  if (could_show_adaptation(hearing)) weigh(Guarantee::no_adaptation, meters.unfed, if_unfed);
  if (could_show(hearing, Guarantee::earned_space, meters.unkilled)) {
    weigh(Guarantee::earned_space, meters.unkilled, "without the kills");
  }
}

} // namespace

void weigh_income(Hearing& hearing) {
  if (!could_show_adaptation(hearing)) return;
  const World& world = hearing.world;
  const Credits real{present_rate(world, world.meters.real) * 1000};
  const Credits unfed{present_rate(world, world.meters.unfed) * 1000};
  if (real == unfed) return;
  concede(hearing, Guarantee::no_adaptation, "income at {} is {} a second, and would be {} {}", in_seconds(world.now),
          in_credits(real), in_credits(unfed), if_unfed);
}

void weigh_phase(Hearing& hearing) {
  const World& world = hearing.world;
  weigh_for_both(hearing, [&](Guarantee guarantee, const Readings& otherwise, std::string_view condition) {
    const std::optional<ProfileId> real = due_successor(world, world.meters.real);
    const std::optional<ProfileId> other = due_successor(world, otherwise);
    if (real == other) return;
    const auto outcome = [&](std::optional<ProfileId> next) {
      return next ? fmt::format("give way to `{}`", hearing.pack.profiles[*next].name) : "go on";
    };
    concede(hearing, guarantee, "at {} profile `{}` must {}, and would {} {}", in_seconds(world.now),
            active_profile(world).name, outcome(real), outcome(other), condition);
  });
}

void weigh_cadence(Hearing& hearing, Range<Millis> drawn) {
  const World& world = hearing.world;
  weigh_for_both(hearing, [&](Guarantee guarantee, const Readings& otherwise, std::string_view condition) {
    const Millis real = wait_for(active_profile(world), drawn.max, world.meters.real);
    const Millis other = wait_for(active_profile(world), drawn.max, otherwise);
    if (real == other) return;
    concede(hearing, guarantee, "the wait that begins at {} is {}{}, and would be {} {}", in_seconds(world.now),
            drawn.min < drawn.max ? "up to " : "", in_seconds(real), in_seconds(other), condition);
  });
}

void weigh_offers(Hearing& hearing) {
  if (!could_show_adaptation(hearing)) return;
  const World& world = hearing.world;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choices_in(active_profile(world), mode); ++index) {
      const bool offered = on_offer(world, {mode, index});
      if (offered == on_offer(world, {mode, index}, world.meters.unfed)) continue;
      concede(hearing, Guarantee::no_adaptation, "at {} {} is {}on offer, and would {}be {}", in_seconds(world.now),
              choice_name(world, {mode, index}), offered ? "" : "not ", offered ? "not " : "", if_unfed);
      return;
    }
  }
}

void weigh_cue(Hearing& hearing, const Cue& cue) {
  if (!could_show_adaptation(hearing)) return;
  const World& world = hearing.world;
  const bool due = is_due(world, cue, world.meters.real);
  if (due == is_due(world, cue, world.meters.unfed)) return;
  concede(hearing, Guarantee::no_adaptation, "at {} cue `{}` is {}due, and would {}be {}", in_seconds(world.now),
          cue.name, due ? "" : "not ", due ? "not " : "", if_unfed);
}

void weigh_skill(Hearing& hearing) {
  const World& world = hearing.world;
  const std::optional<Command>& command = hearing.pack.tactics.command;
  if (!command || !command->skill_by_meter || !could_show_adaptation(hearing)) return;
  const auto skill_under = [&](const Readings& readings) {
    const DifficultyId row = value_under(*command->skill_by_meter, readings);
    return number_of(row) < 0 ? world.difficulty : row;
  };
  const DifficultyId real = skill_under(world.meters.real);
  const DifficultyId unfed = skill_under(world.meters.unfed);
  const auto is_commanded = [&](const Body& body) { return under_command(hearing.pack, *body.squad); };
  if (real == unfed || std::ranges::none_of(world.ordinary, is_commanded)) return;
  concede(hearing, Guarantee::no_adaptation, "at {} squads have the skill of `{}`, and would have that of `{}` {}",
          in_seconds(world.now), hearing.pack.difficulties[real].name, hearing.pack.difficulties[unfed].name, if_unfed);
}

} // namespace muster::properties
