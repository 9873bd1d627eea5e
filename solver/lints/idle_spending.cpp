// `unused` for the fields that shape what a director buys: rests, cooldowns, repeats, promotions and `too_cheap`.
#include "passes.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

using Idleness = std::optional<Advice>; ///< absent if the field may have an effect

void judge_field(Tally& tally, const Profile& profile, const char* name, const Idleness& advice) {
  const FieldPath field{"profiles", profile.name, name};
  if (!advice) return tally.in_use(field);
  tally.idle(field, fmt::format("`{}` of {} has no effect", name, ticked(profile.name)), *advice);
}

Idleness why_no_repeat(const LiveChoices& level) {
  const ProfileModel& model = level.model;
  const Profile& profile = model.profile;
  const Reach reach = reach_of(model.pack, model.open.stage_number.max);
  const Millis wait = cadence_within(profile, reach, profile.after_purchase.value_or(profile.cadence)).max;
  const auto is_held_back = [&](Choice choice) {
    const std::optional<RationId> id = ration_of(model.pack, profile, choice);
    return id && (model.pack.rations[*id].max_times == 1 || model.pack.rations[*id].cooldown > wait);
  };
  if (std::ranges::all_of(level.live, is_held_back)) {
    return Advice{"a `cooldown_s` or `max_times` keeps each choice from being bought at the next opportunity",
                  "remove it, or shorten a cooldown"};
  }
  if (level.live.size() > 1 || profile.after_purchase || !profile.promote.empty()) return std::nullopt;
  return Advice{"it has only one choice, which every draw gives anyway", "remove it, or add `after_purchase_s`"};
}

Idleness why_nothing_is_too_cheap(const LiveChoices& level) {
  const Profile& profile = level.model.profile;
  const auto price = [&](Choice choice) { return smallest_price(level.model.pack, profile, choice).cost.value; };
  const auto [cheapest, dearest] = std::ranges::minmax(level.live, {}, price);
  if (price(cheapest) == price(dearest))
    return Advice{"no choice is dearer than another, and promotions do not count", "remove it, or add a dearer entry"};
  if (price(cheapest) <= (profile.ceiling.value - 1) / *profile.too_cheap) return std::nullopt;
  return Advice{fmt::format("the cheapest choice costs {}, and the bank never holds over {} times that",
                            content::format_credits({price(cheapest)}), *profile.too_cheap),
                "lower it, or raise `ceiling`",
                {"profiles", profile.name, "ceiling"}};
}

Idleness why_nobody_is_promoted(const LiveChoices& level, std::size_t rule) {
  const ProfileModel& model = level.model;
  const Profile& profile = model.profile;
  const FieldPath field{"profiles", profile.name};
  if (!uses_mode(profile, Mode::single))
    return Advice{"only the mode `single` promotes", "give `single` a weight in `modes`, or remove it",
                  field / "modes"};
  Advice advice{"no enemy in the pool has a direct variant of that tier that costs more",
                "give one a variant with that `tier` and a higher `cost`, or remove it"};
  for (const Choice drawn : level.live) {
    for (const Choice choice : promotions_of(profile, drawn)) {
      if (profile.pool[choice.index].promotions[*choice.promotion].rule != rule) continue;
      const Obstacles obstacles = obstacles_to(model, choice, smallest_group(model.pack, profile, choice));
      if (obstacles.empty()) return std::nullopt;
      const auto& [obstacle, shortfall] = *obstacles.rbegin();
      const FieldPath when = field / "promote" / std::to_string(rule) / "when";
      advice = obstacle.type == Obstacle::Type::entry_when
                   ? why_never(model.pack, profile.promote[rule].when, "it", when)
                         .value_or(Advice{"its `when` never holds together with the entry's", "widen its `when`", when})
                   : advice_on(model, obstacle, shortfall);
      advice.cause =
          fmt::format("{} cannot be bought: {}", ticked(name_of_choice(model.pack, profile, choice)), advice.cause);
    }
  }
  return advice;
}

void judge_level(const LiveChoices& level, Tally& tally) {
  const Profile& profile = level.model.profile;
  if (level.live.empty()) return;
  if (profile.repeat > 1) judge_field(tally, profile, "repeat", why_no_repeat(level));
  if (profile.too_cheap) judge_field(tally, profile, "too_cheap", why_nothing_is_too_cheap(level));
  for (std::size_t rule = 0; rule < profile.promote.size(); ++rule) {
    const FieldPath field{"profiles", profile.name, "promote", std::to_string(rule)};
    const std::string& tier = level.model.pack.labels[profile.promote[rule].tier].name;
    if (const Idleness advice = why_nobody_is_promoted(level, rule)) {
      tally.idle(field, fmt::format("profile {} never promotes to {}", ticked(profile.name), ticked(tier)), *advice);
    } else {
      tally.in_use(field);
    }
  }
}

void judge_rests(const Pack& pack, const LiveProfiles& profiles, Tally& tally) {
  std::set<ProfileId> outside_fights;
  for (const Stage& stage : pack.stages) {
    for (const ProfileId id : profiles_outside_fight(pack, stage)) outside_fights.insert(id);
  }
  for (const auto& [id, levels] : profiles) {
    const Profile& profile = pack.profiles[id];
    if (profile.rest == Millis{0}) continue;
    Idleness advice;
    if (!outside_fights.contains(id))
      advice = {"it only runs in a fight, and there is no clear while the boss lives", "remove it"};
    if (profile.pool.empty() && profile.templates.empty())
      advice = {"it lists nothing, and a rest does not bind side directors", "move it to the profiles that buy"};
    judge_field(tally, profile, "rest_s", advice);
  }
}

/// Where the ration of a choice is written.
FieldPath cooldown_field(const Pack& pack, const Profile& profile, Choice choice) {
  if (choice.mode == Mode::premade) return {"templates", name_of_choice(pack, profile, choice), "cooldown_s"};
  return listing_of(profile, choice) / "cooldown_s";
}

/// A cooldown binds only if its choice can be taken again before it ends: by the same director, or by one that runs at
/// the same time. A director that starts later first waits out a cadence.
void judge_cooldowns(const Pack& pack, const std::vector<const DirectorModel*>& together, Tally& tally) {
  std::map<RationId, const DirectorModel*> takers;
  for (const DirectorModel* director : together) {
    const Profile& profile = profile_of(pack, *director);
    for (const Offer& offer : director->offers) {
      const std::optional<RationId> id = ration_of(pack, profile, offer.choice);
      if (!id || offer.choice.promotion || pack.rations[*id].cooldown == Millis{0}) continue;
      const FieldPath field = cooldown_field(pack, profile, offer.choice);
      if (takers.try_emplace(*id, director).first->second != director ||
          pack.rations[*id].cooldown > director->cadence.min) {
        tally.in_use(field);
        continue;
      }
      tally.idle(
          field,
          fmt::format("the `cooldown_s` of {} has no effect", ticked(name_of_choice(pack, profile, offer.choice))),
          {fmt::format("the opportunities of {} are at least {} s apart anyway", ticked(profile.name),
                       format_seconds(director->cadence.min)),
           "raise it above that, or remove it"},
          {profile.name});
    }
  }
}

} // namespace

void lint_idle_spending(const Model& model, const LiveProfiles& profiles, Findings& findings) {
  const Pack& pack = model.pack();
  Tally tally(findings);
  for (const auto& [id, levels] : profiles) {
    for (const LiveChoices& level : levels) judge_level(level, tally);
  }
  judge_rests(pack, profiles, tally);
  for (const TemplateId id : summoned_templates(pack)) {
    const FieldPath field{"templates", pack.templates[id].name, "cooldown_s"};
    if (findings.locations().is_set(field)) tally.in_use(field);
  }
  for (const StageModel& stage : model.levels()) {
    for (const StagePhase& phase : stage.phases) {
      if (!pack.rations.empty()) judge_cooldowns(pack, directors_in(stage, phase), tally);
    }
  }
  tally.report();
}

} // namespace muster::solver
