#include "caveats.hpp"

#include "passes.hpp"

#include <fmt/format.h>

#include <array>

namespace muster::solver {
namespace {

using Text = std::optional<std::string>;

/// What one enemy and its descendants are to an exclusion.
struct Family {
  std::array<std::optional<KindId>, 2> carriers; ///< a kind among them for each of the two labels
  bool leaves_pair = false;                      ///< its descendants alone can have both at once
};

/// By kind.
std::vector<Family> families_under(const Pack& pack, const Exclusion& rule) {
  std::vector<Family> families(pack.kinds.size());
  for (const KindId id : children_first(pack)) {
    auto& [mine, leaves_pair] = families[index_of(id)];
    for (const KindCount& child : pack.kinds[id].splits_into) {
      const auto& [theirs, leaves_own_pair] = families[index_of(child.kind)];
      leaves_pair = leaves_pair || leaves_own_pair || (mine[0] && theirs[1]) || (mine[1] && theirs[0]) ||
                    (child.count > 1 && theirs[0] && theirs[1]);
      mine = {mine[0] ? mine[0] : theirs[0], mine[1] ? mine[1] : theirs[1]};
    }
    if (!mine[0] && has_label(pack.kinds[id], rule.first)) mine[0] = id;
    if (!mine[1] && has_label(pack.kinds[id], rule.second)) mine[1] = id;
  }
  return families;
}

Text pair_by_descent(const ProfileModel& model, const Exclusion& rule, const std::vector<Family>& families) {
  const Pack& pack = model.pack;
  const auto said = [&](KindId parent) {
    return fmt::format("descendants are not bound: {} and {} can meet in one group once {} splits",
                       ticked(pack.labels[rule.first].name), ticked(pack.labels[rule.second].name),
                       ticked(pack.kinds[parent].name));
  };
  for (const Offer& parent : model.entries) {
    if (pack.kinds[parent.kind].splits_into.empty()) continue;
    if (families[index_of(parent.kind)].leaves_pair) return said(parent.kind);
    OfferDraft draft = draft_in(model);
    if (model.profile.group_size.max < 2 || !draft.takes(&parent)) continue;
    draft.add(&parent);
    for (const Offer& other : model.entries) {
      const auto& mine = families[index_of(parent.kind)].carriers;
      const auto& theirs = families[index_of(other.kind)].carriers;
      const bool meet =
          (mine[0] && mine[0] != parent.kind && theirs[1]) || (mine[1] && mine[1] != parent.kind && theirs[0]);
      if (meet && draft.takes(&other)) return said(parent.kind);
    }
  }
  return std::nullopt;
}

Text excluded_descendants(const Model& model) {
  const Pack& pack = model.pack();
  if (std::ranges::all_of(pack.kinds, [](const Kind& kind) { return kind.splits_into.empty(); })) return std::nullopt;
  for (const Exclusion& rule : pack.exclude) {
    const std::vector<Family> families = families_under(pack, rule);
    for (const auto& [id, levels] : model.profiles()) {
      for (const ProfileModel& level : levels) {
        if (Text text = pair_by_descent(level, rule, families)) return text;
      }
    }
  }
  return std::nullopt;
}

Rate joint_income(const StagePhase& phase) {
  Rate rate = top_rate(phase.earnings);
  for (const DirectorModel& side : phase.sides) rate += top_rate(side.earnings);
  return rate;
}

Text started_by_kills(const Pack& pack, const StagePhase& phase, const StagePhase& next) {
  const Profile& lead = profile_of(pack, next);
  if (const Profile* paid = lead.start_credits > Credits{0} ? &lead : first_with_credits(pack, next))
    return fmt::format("start credits are left out: kills start {}, which brings {}", ticked(paid->name),
                       content::format_credits(paid->start_credits));
  if (joint_income(next) <= joint_income(phase)) return std::nullopt;
  return fmt::format("income is left out: kills start {}, which earns more than {}", ticked(lead.name),
                     ticked(profile_of(pack, phase).name));
}

Text credits_for_kills(const Pack& pack, const StageModel& stage) {
  for (const Posting& posting : postings_in(pack, stage)) {
    const Profile& profile = profile_of(pack, posting.director);
    if (posting.encounter != nullptr && kills_open(pack, posting.encounter->window))
      return fmt::format("encounters are left out: kills start {}, which has a bank of its own", ticked(profile.name));
    for (const Exit& exit : is_lead(posting) ? std::span(posting.phase.exits) : std::span<const Exit>()) {
      if (!kills_open(pack, exit.window)) continue;
      if (Text text = started_by_kills(pack, posting.phase, stage.phases[exit.phase])) return text;
    }
    for (const MeterScale& scale : profile.scale.meters) {
      if (pack.meters[scale.meter].kills)
        return fmt::format("income is left out: that of {} follows {}, which kills move", ticked(profile.name),
                           ticked(pack.meters[scale.meter].name));
    }
  }
  return std::nullopt;
}

Text no_entry_window(const Pack& pack, const StageModel& stage) {
  if (!stage.boss || stage.boss->entry_burst.window > Millis{0}) return std::nullopt;
  return fmt::format("the fight's own births are left out: the entry window of stage {} has no length",
                     ticked(pack.stages[stage.setting.stage].name));
}

Text births_after_a_quick_defeat(const Pack& pack, const StageModel& stage) {
  if (!stage.boss || hold_after_entry(stage) || stage.boss->entry_burst.window == Millis{0}) return std::nullopt;
  const auto said = [&](const std::string& who) {
    return fmt::format("only the fight is counted: if the boss of stage {} dies at once, {} inside the entry window",
                       ticked(pack.stages[stage.setting.stage].name), who);
  };
  const std::vector<std::optional<Millis>> lags = lags_from(stage, index_of(StagePart::aftermath));
  for (const Posting& posting : postings_in(pack, stage)) {
    const DirectorModel& director = posting.director;
    const auto lag = posting.encounter != nullptr ? Millis{0} : lags[index_of(&posting.phase - stage.phases.data())];
    if (lag && !director.offers.empty() && *lag + director.first_cadence <= stage.boss->entry_burst.window)
      return said(ticked(profile_of(pack, director).name) + ", after it, can spend");
  }
  return stage.cues.empty() ? std::nullopt : Text(said("a cue can arrive"));
}

Text births_after_the_window(const Pack& pack, const StageModel& stage) {
  std::string what;
  for (const StagePhase& phase : stage.phases) {
    const Profile* paid = phase.boss_phases > 0 ? first_with_credits(pack, phase) : nullptr;
    if (paid != nullptr && what.empty())
      what = fmt::format("phase {} brings {} credits at once",
                         ticked(stage.boss->phases[index_of(phase.boss_phases - 1)].name),
                         content::format_credits(paid->start_credits));
  }
  const auto summon = std::ranges::find_if(
      stage.summons, [](const SummonWindow& one) { return one.parts[index_of(StagePart::fight)]; });
  if (summon != stage.summons.end())
    what +=
        fmt::format("{}{} can be summoned", what.empty() ? "" : ", and ", ticked(pack.templates[summon->premade].name));
  if (what.empty()) return std::nullopt;
  return fmt::format("only the first {} s are counted: after them {}", format_seconds(stage.boss->entry_burst.window),
                     what);
}

Text free_summons(const Pack& pack, const StageModel& stage) {
  if (stage.summons.empty()) return std::nullopt;
  return fmt::format("summons are left out: {} needs no opportunity, so it can replace a kill at once",
                     ticked(pack.templates[stage.summons.front().premade].name));
}

/// Null if no director that buys can rest. There is no clear in a fight.
const Profile* first_that_rests(const Pack& pack, const StageModel& stage) {
  for (const DirectorModel* director : directors_of(stage)) {
    const Profile& profile = profile_of(pack, *director);
    if (profile.rest > Millis{0} && director->part != StagePart::fight && !director->offers.empty()) return &profile;
  }
  return nullptr;
}

Text opportunities_lost_to_a_rest(const Pack& pack, const StageModel& stage) {
  const Profile* profile = first_that_rests(pack, stage);
  if (profile == nullptr) return std::nullopt;
  return fmt::format("the timer of {} runs on after a clear, but it buys nothing for {} s", ticked(profile->name),
                     format_seconds(profile->rest));
}

Text rest_earned_by_play(const Pack& pack, const StageModel& stage) {
  const Profile* profile = first_that_rests(pack, stage);
  if (profile == nullptr) return std::nullopt;
  return fmt::format("purchases do not: players who clear the field make {} rest", ticked(profile->name));
}

/// Whether two directors that buy can run at once.
bool has_rival_buyers(const StageModel& stage) {
  const auto buys = [](const DirectorModel* director) { return !director->offers.empty(); };
  return std::ranges::any_of(stage.phases, [&](const StagePhase& phase) {
    return std::ranges::count_if(directors_in(stage, phase), buys) > 1;
  });
}

Text several_banks(const Pack& /*pack*/, const StageModel& stage) {
  return has_rival_buyers(stage) ? Text("each director has its own bank, so together they can pass any one ceiling")
                                 : std::nullopt;
}

Text several_timers(const Pack& /*pack*/, const StageModel& stage) {
  return has_rival_buyers(stage) ? Text("each director has its own cadence, so two can buy at the same moment")
                                 : std::nullopt;
}

Text cue_fired_by_kills(const Pack& pack, const StageModel& stage) {
  for (const CueWindow& cue : stage.cues) {
    if (kills_open(pack, cue.window))
      return fmt::format("cues are left out: a kill can fire {} at once", ticked(pack.cues[cue.cue].name));
  }
  return std::nullopt;
}

Text purchases_behind_a_cue(const Pack& pack, const StageModel& stage) {
  Int bought = 0;
  for (const DirectorModel* director : directors_of(stage))
    bought = std::max(bought, director->offers.empty() ? 0 : director->room.slots);
  Millis opens = limits::run_time;
  for (const DirectorModel* director : directors_in(stage, stage.phases.front()))
    opens = least(opens, director->first_cadence);
  const auto comes_first = [&](const Cue& cue) {
    return !cue.near && window_of(cue.when) == Window{} && cue.at <= opens;
  };
  Int first = 0; // the slots of the cues that are there before any purchase
  Int all = bought;
  for (const CueWindow& listed : stage.cues) {
    const Cue& cue = pack.cues[listed.cue];
    const Int slots = demand_of(pack, releasable(pack, cue)).price.bodies.slots;
    first += comes_first(cue) ? slots : 0;
    all += slots;
  }
  for (const CueWindow& listed : stage.cues) {
    const Cue& cue = pack.cues[listed.cue];
    if (cue.wait_for_opportunity && bought > 0 &&
        (comes_first(cue) ? first : all) > ordinary_slots(pack, stage.setting.stage))
      return fmt::format("while cue {} waits for slots, nothing is bought, however long those who hold them live",
                         ticked(cue.name));
  }
  return std::nullopt;
}

Text waits_forgotten(const Pack& pack, const StageModel& stage) {
  if (pack.population.keep_waits || pack.max_players < 2 || !has_successors(stage)) return std::nullopt;
  const auto has_successor = [](const StagePhase& phase) {
    return phase.part != StagePart::fight && !phase.exits.empty();
  };
  return fmt::format("a player's wait is counted afresh each time {} takes over",
                     std::ranges::any_of(stage.phases, has_successor) ? "a successor" : "a phase of the boss");
}

} // namespace

std::vector<Caveat> caveats_of(const Model& model, const std::vector<Finding>& findings) {
  std::vector<Caveat> caveats;
  const auto from_finding = [&](std::string_view code, Guarantee guarantee) {
    const auto found = std::ranges::find(findings, code, &Finding::code);
    if (found == findings.end()) return false;
    const auto others = std::ranges::count(findings, code, &Finding::code) - 1;
    const std::string more = others > 0 ? fmt::format(", and {} more", others) : "";
    caveats.push_back({guarantee, fmt::format("{} (`{}`{})", found->message, code, more), code == "neglect"});
    return true;
  };
  const auto from_stages = [&](Text (*caveat)(const Pack&, const StageModel&), Guarantee guarantee) {
    for (const StageModel& stage : model.levels()) {
      if (Text text = caveat(model.pack(), stage)) return caveats.push_back({guarantee, std::move(*text)});
    }
  };
  if (Text text = excluded_descendants(model)) caveats.push_back({Guarantee::hard_exclusions, std::move(*text)});
  if (!from_finding("kill-credit", Guarantee::no_kill_refund))
    from_stages(credits_for_kills, Guarantee::no_kill_refund);
  from_stages(no_entry_window, Guarantee::boss_no_burst);
  from_stages(births_after_a_quick_defeat, Guarantee::boss_no_burst);
  from_stages(births_after_the_window, Guarantee::boss_no_burst);
  from_stages(several_banks, Guarantee::bank_ceiling);
  from_stages(several_timers, Guarantee::no_catch_up);
  if (!from_finding("instant-refill", Guarantee::earned_space))
    from_stages(cue_fired_by_kills, Guarantee::earned_space);
  from_stages(free_summons, Guarantee::earned_space);
  from_stages(opportunities_lost_to_a_rest, Guarantee::earned_space);
  from_stages(rest_earned_by_play, Guarantee::no_adaptation);
  from_finding("unsafe-cue", Guarantee::safe_placement);
  if (!from_finding("neglect", Guarantee::progress)) from_stages(waits_forgotten, Guarantee::progress);
  from_finding("stall", Guarantee::progress);
  from_finding("starved-cue", Guarantee::progress);
  from_stages(purchases_behind_a_cue, Guarantee::progress);
  return caveats;
}

std::string summed_in(const Model& model, Guarantee guarantee) {
  const auto any_stage = [&](auto test) { return std::ranges::any_of(model.levels(), test); };
  if (guarantee == Guarantee::boss_no_burst) {
    const auto has_sides = [](const StageModel& stage) {
      return stage.boss && !stage.phases[index_of(StagePart::fight)].sides.empty();
    };
    return any_stage(has_sides) ? "the sum of the fight's directors" : "";
  }
  const bool summons = any_stage([](const StageModel& stage) { return !stage.summons.empty(); });
  if (guarantee != Guarantee::hard_cap || !(summons || any_stage(has_several_directors))) return "";
  return fmt::format("the sum of all directors{}{}",
                     model.pack().cues.empty() ? ""
                     : summons                 ? ", cues"
                                               : " and cues",
                     summons ? " and summons" : "");
}

} // namespace muster::solver
