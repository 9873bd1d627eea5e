#include "questions.hpp"

#include "cap_advice.hpp"
#include "content/text.hpp"
#include "obstacle_advice.hpp"
#include "solver/bounds/group_search.hpp"
#include "solver/smt/watch.hpp"
#include "solver/witness/attempts.hpp"
#include "solver/witness/plan_player.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

using content::ticked;
using content::TogetherQuestion;

/// How many candidates may be looked at, over all profiles.
constexpr Int pair_budget = 20'000'000;

/// How many groups are played in the rules before the search gives up. The first nearly always succeeds.
constexpr Int most_witnesses = 40;

constexpr Int pair_greedy_budget = 10'000;

/// A profile, and the part of a stage that uses it.
struct ProfileUse {
  StageId stage{};
  StagePart part = StagePart::explore;
  ProfileId profile{};
  DirectorId director = lead_director;
};

/// What tells two uses apart. Stages that use a profile in the same way count once, unless the way to it can differ.
using UseKey = std::tuple<ProfileId, std::optional<KindId>, Int, std::optional<StageId>, DirectorId>;

UseKey key_of(const StageModel& stage, const StagePhase& phase, const DirectorModel& director) {
  const bool is_own =
      has_successors(stage) || !stage.cues.empty() || has_several_directors(stage) || (stage.boss && stage.boss->slots);
  const bool fight = phase.part == StagePart::fight;
  return {*director.profile, fight ? std::optional(stage.boss->kind) : std::nullopt, fight ? stage.boss->count : 0,
          is_own ? std::optional(stage.setting.stage) : std::nullopt, director.id};
}

std::vector<ProfileUse> uses_within(const Model& model, const content::Scope& scope) {
  std::vector<ProfileUse> uses;
  std::set<UseKey> seen;
  for (const StageModel& stage : model.levels()) {
    if (scope.stage && scope.stage != stage.setting.stage) continue;
    const std::vector<std::optional<Way>> ways = ways_in(stage);
    for (const StagePhase& phase : stage.phases) {
      if (!ways[index_of(&phase - stage.phases.data())] || (scope.profile && !can_run_in(stage, phase, *scope.profile)))
        continue;
      for (const DirectorModel* one : directors_in(stage, phase)) {
        if (seen.insert(key_of(stage, phase, *one)).second)
          uses.push_back({stage.setting.stage, phase.part, *one->profile, one->id});
      }
    }
  }
  return uses;
}

/// How many of each kind a boss's family has, from its entry to its end. Each count stops at the population's limit.
std::map<KindId, Int> family_of(const Pack& pack, const Boss& boss) {
  std::map<KindId, Int> family{{boss.kind, boss.count}};
  std::vector<KindId> parents_first = children_first(pack);
  std::ranges::reverse(parents_first);
  for (const KindId parent : parents_first) {
    if (!family.contains(parent)) continue;
    for (const KindCount& child : pack.kinds[parent].splits_into) {
      family[child.kind] = std::min(family[child.kind] + family[parent] * child.count, limits::population);
    }
  }
  return family;
}

bool holds_both(const Pack& pack, const TogetherQuestion& question, const std::vector<KindCount>& members) {
  Int first = 0;
  Int second = 0;
  for (const KindCount& member : members) {
    if (has_label(pack.kinds[member.kind], question.first)) first += member.count;
    if (has_label(pack.kinds[member.kind], question.second)) second += member.count;
  }
  return question.first == question.second ? first >= 2 : first > 0 && second > 0;
}

class PairFinder {
public:
  PairFinder(const Pack& pack, const TogetherQuestion& question, const content::Scope& scope)
      : pack_(pack), question_(question), scope_(scope) {}

  Bracket over(const std::vector<ProfileUse>& uses) {
    for (const ProfileUse& use : uses) {
      use_ = use;
      for (ProfileModel& model : levels_of_profile(pack_, use.profile, scope_)) {
        // Only the lead follows its successors.
        const std::optional<std::size_t> encounter = encounter_of(use.director);
        if (use.director != lead_director)
          model.lasts = encounter ? pack_.stages[use.stage].encounters[*encounter].lasts : std::nullopt;
        if (use.part == StagePart::fight) {
          family_ = family_of(pack_, *pack_.stages[use.stage].boss);
          narrow_to_fight(model, {*pack_.stages[use.stage].boss});
        }
        obstacles_.clear();
        if (try_whole(model, Mode::premade) || try_whole(model, Mode::single) || try_procedural(model)) return *yes_;
        if (!prevented_ && !obstacles_.empty()) prevented_ = prevention(model);
      }
    }
    if (doubt_) return {0, 1, std::nullopt, {*doubt_, "narrow the question to a profile, a stage number or a party"}};
    return {0, 0, std::nullopt, prevented_.value_or(never_listed())};
  }

private:
  [[nodiscard]] std::string pair_words() const {
    const std::string first = ticked(pack_.labels[question_.first].name);
    if (question_.first == question_.second) return "two of " + first;
    return fmt::format("{} with {}", first, ticked(pack_.labels[question_.second].name));
  }

  [[nodiscard]] Advice never_listed() const {
    return {
        fmt::format("no template or pool in use can put {} in one group", pair_words()),
        "add a template that holds both, or list both in a pool with the `procedural` mode and a `group_size` above 1",
        {"profiles"}};
  }

  [[nodiscard]] Advice prevention(const ProfileModel& model) const {
    constexpr Int most_causes = 3;
    Advice advice = advice_on(model, obstacles_.rbegin()->first, obstacles_.rbegin()->second);
    Int causes = 1;
    for (auto other = std::next(obstacles_.rbegin()); other != obstacles_.rend() && causes++ < most_causes; ++other) {
      advice.cause += ", and " + advice_on(model, other->first, other->second).cause;
    }
    advice.cause = fmt::format("profile {} cannot buy {}: {}", ticked(model.profile.name), pair_words(), advice.cause);
    return advice;
  }

  [[nodiscard]] Advice permission(const ProfileModel& model, const PlannedGroup& planned) const {
    const std::string& name = name_of_choice(pack_, model.profile, planned.choice);
    const std::string profile = ticked(model.profile.name);
    if (planned.choice.mode == Mode::premade) {
      return {fmt::format("template {} holds {}, and profile {} can buy it", ticked(name), pair_words(), profile),
              "to keep them apart, change its `members`; exclusions do not bind templates",
              {"templates", name, "members"}};
    }
    const content::FieldPath entry{"profiles", model.profile.name, "pool", std::to_string(planned.choice.index)};
    if (planned.choice.mode == Mode::single || holds_both(pack_, question_, {{planned.members.front(), 1}})) {
      return {fmt::format("a group of {} holds {}, and profile {} can buy it", ticked(name), pair_words(), profile),
              question_.first == question_.second ? "to keep them apart, set the entry's `group_size` to 1"
                                                  : "to keep them apart, take one of the labels from the enemy",
              entry};
    }
    return {fmt::format("profile {} can draw {} in a procedural group: nothing excludes them, and they fit", profile,
                        pair_words()),
            "to keep them apart, add the pair to `compatibility.exclude`", entry};
  }

  bool try_whole(const ProfileModel& model, Mode mode) {
    for (std::size_t index = 0; uses_mode(model.profile, mode) && index < choice_count(model.profile, mode); ++index) {
      std::vector<Choice> choices = promotions_of(model.profile, {mode, index});
      choices.insert(choices.begin(), Choice{mode, index});
      if (std::ranges::any_of(choices, [&](Choice choice) { return try_choice(model, choice); })) return true;
    }
    return false;
  }

  bool try_choice(const ProfileModel& model, Choice choice) {
    std::vector<KindCount> members = smallest_group(pack_, model.profile, choice);
    if (choice.mode == Mode::single && question_.first == question_.second) {
      members.front().count =
          std::clamp<Int>(2, members.front().count, model.profile.pool[choice.index].group_size.max);
    }
    if (!has_weight(model.pack, model.profile, choice) || !holds_both(pack_, question_, members)) return false;
    const Obstacles obstacles = obstacles_to(model, choice, members);
    for (const auto& [obstacle, shortfall] : obstacles) record(obstacles_, {obstacle, shortfall});
    return obstacles.empty() &&
           try_witness(model, planned_group(pack_, model.profile, offer_of(model, choice), members));
  }

  bool try_procedural(const ProfileModel& model) {
    std::vector<const Offer*> seconds;
    for (const Offer& offer : model.entries) {
      if (has_label(pack_.kinds[offer.kind], question_.second)) seconds.push_back(&offer);
    }
    OfferDraft group = draft_in(model);
    for (const Offer& first : model.entries) {
      const bool is_both = holds_both(pack_, question_, {{first.kind, 1}});
      const bool may_pair = !seconds.empty() && model.profile.group_size.max > 1;
      group.shrink_to(0);
      if (!has_label(pack_.kinds[first.kind], question_.first) || !(is_both || may_pair)) continue;
      if (!group.takes(first, obstacles_)) continue;
      group.add(&first);
      if (is_both ? try_completing(model, group) : try_seconds(model, group, seconds)) return true;
    }
    return false;
  }

  bool try_seconds(const ProfileModel& model, OfferDraft& group, const std::vector<const Offer*>& seconds) {
    for (const Offer* second : seconds) {
      --budget_;
      if (budget_ < 0 || (budget_ % 1024 == 0 && out_of_time())) return give_up();
      group.shrink_to(1);
      if (!group.takes(*second, obstacles_)) continue;
      group.add(second);
      if (try_completing(model, group)) return true;
    }
    return false;
  }

  bool try_completing(const ProfileModel& model, OfferDraft& group) {
    // No one pair may use up the budget, since the next may be easy.
    const Int share = budget_ / 16;
    Int left = share;
    const Completion completion = complete(model, group, model.profile.group_size.min, obstacles_, left);
    budget_ -= share - left + model.profile.group_size.min;
    if (completion != Completion::found) return completion == Completion::undecided && give_up();
    return try_witness(model, planned_group(model.profile, group));
  }

  bool give_up() {
    if (!doubt_) doubt_ = "the search of procedural groups ran out of steps";
    return false;
  }

  /// With `thinned`, all but the last of the boss's family are killed before the purchase.
  [[nodiscard]] Plan plan_for(const StageModel& stage, std::size_t phase, const PlannedGroup& planned,
                              bool thinned) const {
    Plan plan{.retired_at_birth = std::vector<bool>(pack_.kinds.size(), true)};
    add_way_to(plan, stage, phase,
               stage.phases[phase].lasts ? greatest(planned.window.time.min - Millis{1}, Millis{0}) : Millis{0});
    if (thinned) {
      plan::Remove any_one{.of_boss = true};
      Int bodies = 0;
      for (const auto& [kind, count] : family_) {
        any_one.kinds.push_back(kind);
        bodies = std::min(bodies + count, limits::population);
      }
      plan.steps.insert(plan.steps.end(), index_of(bodies - 1), any_one);
    }
    plan.steps.emplace_back(plan::Buy{{planned}, planned.window.time.min, use_.director});
    return plan;
  }

  /// The script up to its first purchase that holds the pair. Nothing else makes the answer a yes.
  [[nodiscard]] std::optional<engine::Script> cut_at_pair(engine::Script script) const {
    engine::Run run(pack_, script.seed, script.difficulty);
    for (std::size_t played = 0; played < script.inputs.size();) {
      for (const Event& event : run.play(script.inputs[played++]).out) {
        const auto* bought = std::get_if<event::Purchased>(&event);
        if (bought == nullptr || bought->profile != use_.profile) continue;
        std::vector<KindCount> members;
        for (const event::Member& member : bought->members) members.push_back({member.kind, 1});
        if (!holds_both(pack_, question_, members)) continue;
        script.inputs.resize(played);
        return script;
      }
    }
    return std::nullopt;
  }

  /// Null if the director of `use_` does not run in the phase.
  [[nodiscard]] const DirectorModel* buyer_in(const StageModel& stage, const StagePhase& phase) const {
    for (const DirectorModel* one : directors_in(stage, phase)) {
      if (one->id == use_.director && one->profile == use_.profile) return one;
    }
    return nullptr;
  }

  bool try_witness(const ProfileModel& model, const PlannedGroup& planned) {
    doubt_ = fmt::format("profile {} seems able to buy {}, but no run that was tried does", ticked(model.profile.name),
                         pair_words());
    if (witnesses_tried_++ >= most_witnesses) return false;
    const Window& window = planned.window;
    const Circumstances richest = richest_in(model, window);
    const Int number = std::clamp(last_distinct_number(pack_), richest.stage_number, window.stage_number.max);
    const StageModel stage = model_of_stage(pack_, {use_.stage, {number, number}, richest.difficulty, model.parties});
    const auto satisfies = [&](engine::Script script) {
      if (auto witness = cut_at_pair(std::move(script))) yes_ = {1, 1, std::move(witness), permission(model, planned)};
      return yes_.has_value();
    };
    const auto is_the_phase = [&](const StagePhase& one) {
      return one.part == use_.part && buyer_in(stage, one) != nullptr;
    };
    const std::size_t phase = index_of(std::ranges::find_if(stage.phases, is_the_phase) - stage.phases.begin());
    if (phase == stage.phases.size()) return false;
    for (const bool thinned : {false, true}) {
      if (thinned && use_.part != StagePart::fight) break;
      if (satisfies(play_plan(pack_, stage, plan_for(stage, phase, planned, thinned), Pace::hurried))) return true;
    }
    if (has_pacing(pack_, stage))
      attempt_group(pack_, stage, phase, *buyer_in(stage, stage.phases[phase]), planned,
                    {satisfies, pair_greedy_budget});
    return yes_.has_value();
  }

  const Pack& pack_;
  TogetherQuestion question_;
  content::Scope scope_;
  ProfileUse use_;
  std::map<KindId, Int> family_; ///< the boss's family, if `use_` is a fight
  Obstacles obstacles_;          ///< that were met in `use_`
  Int budget_ = pair_budget;
  Int witnesses_tried_ = 0;
  std::optional<Bracket> yes_;
  std::optional<Advice> prevented_;
  std::optional<std::string> doubt_; ///< why the answer cannot be no
};

} // namespace

Bracket ask(const Model& model, const TogetherQuestion& question, const content::Scope& scope) {
  const Pack& pack = model.pack();
  const std::vector<ProfileUse> uses = uses_within(model, scope);
  if (uses.empty()) return {.advice = never_active(pack, *scope.profile)};
  return PairFinder(pack, question, scope).over(uses);
}

} // namespace muster::solver
