// `unreachable`: a condition that cannot be met in time or with the kills that there are, in every stage that has it.
#include "passes.hpp"

#include "solver/model/kills.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

using What = decltype(ShortOfKills::what);

/// Where the successor, choice or cue is written. An entry is one listing, whichever modes draw it.
FieldPath field_of(const Pack& pack, const StagePhase& phase, const What& what) {
  if (const auto* cue = std::get_if<CueId>(&what)) return {"cues", pack.cues[*cue].name};
  const Profile& profile = profile_of(pack, phase);
  if (const auto* choice = std::get_if<Choice>(&what)) return listing_of(profile, *choice);
  return {"profiles", profile.name, "next", std::to_string(std::get<std::size_t>(what))};
}

Finding finding_for(const Pack& pack, const StagePhase& phase, const What& what) {
  Finding finding{"unreachable", Severity::warning};
  const Profile& profile = profile_of(pack, phase);
  if (const auto* cue = std::get_if<CueId>(&what)) {
    finding.subjects = {pack.cues[*cue].name};
    finding.message = fmt::format("cue {} can never fire", ticked(finding.subjects[0]));
  } else if (const auto* choice = std::get_if<Choice>(&what)) {
    finding.subjects = {name_of_choice(pack, profile, *choice), profile.name};
    finding.message =
        fmt::format("{} is never on offer in profile {}", ticked(finding.subjects[0]), ticked(profile.name));
  } else {
    finding.subjects = {pack.profiles[profile.next[std::get<std::size_t>(what)].profile].name, profile.name};
    finding.message =
        fmt::format("successor {} can never take over from {}", ticked(finding.subjects[0]), ticked(profile.name));
  }
  return finding;
}

/// A meter that the phase resets, and that cannot reach the window's range before the phase ends.
std::optional<MeterId> too_slow(const Pack& pack, const StagePhase& phase, const Window& window) {
  for (const auto& [id, range] : window.meters) {
    const Meter& meter = pack.meters[id];
    if (!phase.lasts || !meter.drift || meter.kills || !resets(pack, phase, id)) continue;
    // Drift ticks at multiples of run time, so the first tick may come at once.
    if (soonest_in(pack, {{id, range}}, 1).value_or(limits::run_time) >= *phase.lasts + meter.drift->every) return id;
  }
  return std::nullopt;
}

/// The line and column of a condition. Profiles that inherit one share it.
using Place = std::pair<Int, Int>;

/// Sorts the conditions of some stages into those that can be met and those that cannot.
class Conditions {
public:
  Conditions(const Pack& pack, const content::Locations& locations) : pack_(pack), locations_(locations) {}

  void add(const StageModel& stage, std::string_view remark = "") {
    for (const ShortOfKills& lack : stage.short_of_kills) {
      unmet(stage, stage.phases[lack.phase], lack.what,
            fmt::format("its `when` needs {} for {}, and there can be at most {}{}", counted(lack.needed, "kill"),
                        ticked(pack_.meters[lack.meter].name), lack.possible, remark),
            "ask less of the meter, or let more be bought before then");
    }
    for (const CueWindow& cue : stage.cues) met(stage.phases.front(), cue.cue);
    const std::vector<std::optional<Way>> ways = ways_in(stage);
    for (std::size_t index = 0; index < ways.size(); ++index) {
      if (ways[index]) add_phase(stage, stage.phases[index], ways[index]->soonest);
    }
  }

  std::map<Place, Finding> never_met() && {
    for (const Place& place : met_) unmet_.erase(place);
    return std::move(unmet_);
  }

private:
  void add_phase(const StageModel& stage, const StagePhase& phase, Millis soonest) {
    const auto ill_timed = [&](const What& what, Range<Millis> open, Millis first_chance) {
      unmet(stage, phase, what,
            open.max < first_chance ? fmt::format("its `when` closes at {} s, and its first chance is at {} s",
                                                  format_seconds(open.max + Millis{1}), format_seconds(first_chance))
                                    : "whenever its `when` holds, a successor has taken over",
            "change the times of its `when`, which count from the start of the run");
    };
    for (const Offer& offer : phase.offers) {
      const Range<Millis> open = offer.window.time;
      if (open.max < phase.cadence.min) continue; // `dead-entry` says so
      if (is_empty(longest_active(pack_, stage, phase, soonest + phase.cadence.min, open))) {
        ill_timed(offer.choice, open, soonest + phase.cadence.min);
      } else if (const std::optional<MeterId> meter = too_slow(pack_, phase, offer.window)) {
        unmet(stage, phase, offer.choice,
              fmt::format("the profile resets {}, which cannot drift that far in the {} s that it lasts",
                          ticked(pack_.meters[*meter].name), format_seconds(*phase.lasts)),
              "ask less of the meter, or let the profile last longer");
      } else {
        met(phase, offer.choice);
      }
    }
    for (const Exit& exit : phase.exits) {
      if (exit.window.time.max >= soonest + exit.after) {
        met(phase, exit.listed);
      } else {
        ill_timed(exit.listed, exit.window.time, soonest + exit.after);
      }
    }
  }

  void met(const StagePhase& phase, const What& what) {
    const content::Span span = locations_.find_key(field_of(pack_, phase, what));
    met_.emplace(span.line, span.column);
  }

  void unmet(const StageModel& stage, const StagePhase& phase, const What& what, std::string note, const char* help) {
    const content::Span span = locations_.find_key(field_of(pack_, phase, what));
    const auto [place, is_new] = unmet_.try_emplace({span.line, span.column}, finding_for(pack_, phase, what));
    Finding& finding = place->second;
    if (is_new) {
      finding.notes = {std::move(note)};
      finding.help = help;
      finding.span = span;
    }
    finding.subjects.push_back(pack_.stages[stage.setting.stage].name);
  }

  const Pack& pack_;
  const content::Locations& locations_;
  std::set<Place> met_;
  std::map<Place, Finding> unmet_;
};

} // namespace

void lint_unreachable(const Model& model, Findings& findings) {
  const Pack& pack = model.pack();
  Conditions ever(pack, findings.locations());
  for (const StageModel& stage : model.levels()) ever.add(stage);
  std::map<Place, Finding> unmet = std::move(ever).never_met();

  if (std::ranges::any_of(pack.meters, [](const Meter& meter) { return meter.kills.has_value(); })) {
    // The first stage has no kills of an earlier one to count on, unless the stages come round again.
    Setting setting = model.levels().front().setting;
    setting.stage_number = {1, 1};
    StageModel first = model_of_stage(pack, setting);
    drop_what_lacks_kills(pack, first, true);
    Conditions in_turn(pack, findings.locations());
    in_turn.add(first, " when this stage opens the run");
    for (const StageModel& stage : std::span(model.levels()).subspan(1)) in_turn.add(stage);
    unmet.merge(std::move(in_turn).never_met());
  }
  for (auto& [place, finding] : unmet) findings.add(std::move(finding));
}

} // namespace muster::solver
