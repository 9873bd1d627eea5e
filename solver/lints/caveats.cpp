#include "caveats.hpp"

#include "passes.hpp"

#include <fmt/core.h>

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

Text credits_for_kills(const Pack& pack, const StageModel& stage) {
  for (const StagePhase& phase : stage.phases) {
    if (!phase.profile) continue;
    for (const Exit& exit : phase.exits) {
      const Profile& next = profile_of(pack, stage.phases[exit.phase]);
      if (kills_open(pack, exit.window) && next.start_credits > Credits{0})
        return fmt::format("start credits are left out: kills start {}, which brings {}", ticked(next.name),
                           content::format_credits(next.start_credits));
      if (kills_open(pack, exit.window) && top_rate(stage.phases[exit.phase].earnings) > top_rate(phase.earnings))
        return fmt::format("income is left out: kills start {}, which earns more than {}", ticked(next.name),
                           ticked(profile_of(pack, phase).name));
    }
    const Profile& profile = profile_of(pack, phase);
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
  for (std::size_t index = 0; index < lags.size(); ++index) {
    const StagePhase& phase = stage.phases[index];
    if (lags[index] && !phase.offers.empty() && *lags[index] + phase.cadence.min <= stage.boss->entry_burst.window)
      return said(ticked(profile_of(pack, phase).name) + ", after it, can spend");
  }
  return stage.cues.empty() ? std::nullopt : Text(said("a cue can arrive"));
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
  for (const StagePhase& phase : stage.phases) bought = std::max(bought, phase.offers.empty() ? 0 : phase.room.slots);
  const auto comes_first = [&](const Cue& cue) {
    return !cue.near && window_of(cue.when) == Window{} && cue.at <= stage.phases.front().cadence.min;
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
    if (cue.wait_for_opportunity && bought > 0 && (comes_first(cue) ? first : all) > ordinary_slots(pack))
      return fmt::format("while cue {} waits for slots, nothing is bought, however long those who hold them live",
                         ticked(cue.name));
  }
  return std::nullopt;
}

Text waits_forgotten(const Pack& pack, const StageModel& stage) {
  if (pack.population.keep_waits || pack.max_players < 2 || !has_successors(stage)) return std::nullopt;
  return "a player's wait is counted afresh each time a successor takes over";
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
  if (!from_finding("instant-refill", Guarantee::earned_space))
    from_stages(cue_fired_by_kills, Guarantee::earned_space);
  from_finding("unsafe-cue", Guarantee::safe_placement);
  if (!from_finding("neglect", Guarantee::progress)) from_stages(waits_forgotten, Guarantee::progress);
  from_finding("stall", Guarantee::progress);
  from_finding("starved-cue", Guarantee::progress);
  from_stages(purchases_behind_a_cue, Guarantee::progress);
  return caveats;
}

} // namespace muster::solver
