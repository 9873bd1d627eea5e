// What an opportunity draws or keeps: a choice that could be drawn, at the right tier, and dropped only for cause.
#include "line_check.hpp"
#include "rules/names.hpp"

namespace muster::properties {
namespace {

bool same_draw(Choice a, Choice b) { return a.mode == b.mode && a.index == b.index; }

/// Whether the saved choice had to be tried. If it is the one that was tried, a ration that is in doubt was ready.
bool is_still_wanted(const World& world, const Director& director, Choice tried) {
  const std::optional<SavedChoice>& saving = director.saving;
  if (!saving) return false;
  if (saving->bought == 0 && world.now - saving->drawn_at > active_profile(world, director).patience) return false;
  return can_be_drawn(world, director, saving->choice,
                      same_draw(saving->choice, tried) ? Certainty::possibly : Certainty::surely);
}

/// A choice that is kept for too long passes for a fresh draw of itself, unless the draw was rolled.
void judge_fresh_draw(LineCheck& check, const Director& director, Choice choice) {
  const Rolls& rolls = rolls_for(check, director.id);
  const Int* index = rolls.choice ? std::get_if<Int>(&*rolls.choice) : nullptr;
  if (rolls.mode && rolls.mode != choice.mode) {
    breach(check, Guarantee::progress, "{} is tried where a fresh draw was rolled as `{}`",
           choice_name(check.world, director, choice), name_of(*rolls.mode));
  } else if (index != nullptr && index_of(*index) != choice.index) {
    breach(check, Guarantee::progress, "{} is tried where a fresh draw was rolled as choice {}",
           choice_name(check.world, director, choice), *index);
  }
}

/// Counts the draws that some rule has narrowed. Each search stops for good at its first find, since it is slow.
void count_narrowed_draws(LineCheck& check, const Director& director) {
  const World& world = check.world;
  const auto count_once = [&](Situation situation, auto test) {
    if (check.coverage[situation] == 0) reached(check, situation, any_choice(world, director, test));
  };
  if (check.pack.population.skip_barred) {
    count_once(Situation::barred_choice,
               [&](Choice one) { return on_offer(world, director, one) && is_barred(world, director, one); });
  }
  if (!check.pack.rations.empty()) {
    count_once(Situation::rationed, [&](Choice one) {
      return !has_ration_left(world, ration_for(world, director, one), Certainty::possibly);
    });
  }
}

/// The saved choice is the one that is tried. Its repeats keep their tier for as long as that fits.
std::optional<std::size_t> due_promotion(LineCheck& check, const Director& director) {
  const World& world = check.world;
  const Choice saved = director.saving->choice;
  if (director.saving->bought == 0) {
    concede_promotion(check, director, saved);
    return first_promotion(world, director, saved, world.meters.actual);
  }
  return why_unfit(world, director, smallest_group(world, director, saved)) ? std::nullopt : saved.promotion;
}

} // namespace

std::string choice_name(const World& world, const Director& director, Choice choice) {
  const Profile& profile = active_profile(world, director);
  if (choice.index >= choices_in(profile, choice.mode)) return fmt::format("choice {}", choice.index);
  if (choice.mode == Mode::premade) {
    return fmt::format("template `{}`", world.pack->templates[profile.templates[choice.index]].name);
  }
  return fmt::format("{} `{}`", name_of(choice.mode), world.pack->kinds[profile.pool[choice.index].kind].name);
}

bool judge_choice(LineCheck& check, Director& director, Choice choice) {
  const World& world = check.world;
  const auto name = [&](Choice one) { return choice_name(world, director, one); };
  std::optional<SavedChoice>& saving = director.saving;
  const bool saved = is_still_wanted(world, director, choice);
  reached(check, Situation::saved_choice, saved);
  const auto is_wanted = [&] { return is_still_wanted(world, director, choice); };
  if (saved && !same_draw(saving->choice, choice) && !turns_about_now(check.world, is_wanted)) {
    breach(check, Guarantee::progress, "{} is given up {} after its draw, {}", name(saving->choice),
           in_seconds(world.now - saving->drawn_at), saving->bought > 0 ? "with repeats left" : "within its patience");
  }
  if (!saved || !same_draw(saving->choice, choice)) saving = SavedChoice{{choice.mode, choice.index}, world.now};

  if (!on_offer(world, director, choice)) {
    if (turns_about_now(check.world, [&] { return on_offer(world, director, choice); })) return false;
    breach(check, Guarantee::no_adaptation, "{} is drawn at {} but is not on offer", name(choice),
           in_seconds(world.now));
    return false;
  }
  if (!saved) judge_fresh_draw(check, director, choice);
  if (is_barred(world, director, choice)) {
    breach(check, Guarantee::progress, "{} is tried at {}, though `max_alive` bars it", name(choice),
           in_seconds(world.now));
  }
  const auto is_left = [&] { return has_ration_left(world, ration_for(world, director, choice), Certainty::possibly); };
  if (!is_left() && !turns_about_now(check.world, is_left)) {
    breach(check, Guarantee::progress, "{} is tried at {}, within its cooldown or past its `max_times`", name(choice),
           in_seconds(world.now));
  }
  count_narrowed_draws(check, director);
  reached(check, Situation::late_stage_time,
          world.stage_started_at > Millis{0} && when_of(world, director, choice).stage_time != When{}.stage_time);

  saving->choice.promotion = due_promotion(check, director);
  if (choice.promotion == saving->choice.promotion) return true;
  breach(check, Guarantee::progress, "{} is tried at {} at another tier than `promote` gives, which is `{}`",
         name(choice), in_seconds(world.now),
         check.pack.kinds[smallest_group(world, director, saving->choice).front().kind].name);
  return false;
}

void judge_no_draw(LineCheck& check, const Director& director, SkipReason reason) {
  const World& world = check.world;
  const auto any_on_offer = [&](auto test) {
    return any_choice(world, director, [&](Choice one) { return on_offer(world, director, one) && test(one); });
  };
  const auto is_left = [&](Choice one, Certainty certainty) {
    return has_ration_left(world, ration_for(world, director, one), certainty);
  };
  const bool offers = any_on_offer([](Choice /*one*/) { return true; });
  bool is_so = reason == SkipReason::nothing_on_offer && !offers;
  if (reason == SkipReason::rationed) {
    is_so = offers && !any_on_offer([&](Choice one) { return is_left(one, Certainty::surely); });
  } else if (reason == SkipReason::max_alive) {
    is_so = any_on_offer(
                [&](Choice one) { return is_left(one, Certainty::possibly) && is_barred(world, director, one); }) &&
            !any_on_offer([&](Choice one) { return can_be_drawn(world, director, one, Certainty::surely); });
  }
  reached(check, Situation::max_alive, reason == SkipReason::max_alive);
  reached(check, Situation::rationed, reason == SkipReason::rationed);
  if (is_so) return;
  breach(check, Guarantee::progress, "the opportunity at {} is skipped as `{}`, which is not so", in_seconds(world.now),
         name_of(reason));
}

bool judge_cheapness(LineCheck& check, Director& director, Choice choice, bool dropped) {
  const World& world = check.world;
  if (dropped != is_too_cheap(world, director, choice, dropped ? Certainty::possibly : Certainty::surely)) {
    breach(check, Guarantee::progress, "{} is {} at a bank of {}, where it is {}too cheap",
           choice_name(world, director, choice), dropped ? "dropped" : "kept", in_credits(director.bank),
           dropped ? "not " : "");
  } else if (dropped && !why_unfit(world, director, smallest_group(world, director, choice))) {
    concede(check, Guarantee::progress, "at {} {} fits, and is dropped as too cheap for a bank of {}",
            in_seconds(world.now), choice_name(world, director, choice), in_credits(director.bank));
  }
  reached(check, Situation::too_cheap, dropped);
  if (dropped) director.saving.reset();
  return dropped;
}

} // namespace muster::properties
