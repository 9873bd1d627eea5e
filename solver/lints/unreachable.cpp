// `unreachable`: a condition that needs more kills than there can have been, in every stage that has it.
#include "passes.hpp"

#include <fmt/core.h>

#include <set>

namespace muster::solver {
namespace {

/// Where the successor, choice or cue is written. An entry is one listing, whichever modes draw it.
FieldPath field_of(const Pack& pack, const StagePhase& phase, const decltype(ShortOfKills::what)& what) {
  if (const auto* cue = std::get_if<CueId>(&what)) return {"cues", pack.cues[*cue].name};
  const Profile& profile = profile_of(pack, phase);
  if (const auto* choice = std::get_if<Choice>(&what)) return listing_of(profile, *choice);
  return {"profiles", profile.name, "next", std::to_string(std::get<std::size_t>(what))};
}

Finding finding_for(const Pack& pack, const StagePhase& phase, const ShortOfKills& lack) {
  Finding finding{"unreachable", Severity::warning};
  const Profile& profile = profile_of(pack, phase);
  if (const auto* cue = std::get_if<CueId>(&lack.what)) {
    finding.subjects = {pack.cues[*cue].name};
    finding.message = fmt::format("cue {} can never fire", ticked(finding.subjects[0]));
  } else if (const auto* choice = std::get_if<Choice>(&lack.what)) {
    finding.subjects = {name_of_choice(pack, profile, *choice), profile.name};
    finding.message =
        fmt::format("{} is never on offer in profile {}", ticked(finding.subjects[0]), ticked(profile.name));
  } else {
    finding.subjects = {pack.profiles[profile.next[std::get<std::size_t>(lack.what)].profile].name, profile.name};
    finding.message =
        fmt::format("successor {} can never take over from {}", ticked(finding.subjects[0]), ticked(profile.name));
  }
  finding.notes = {fmt::format("its `when` needs {} for {}, and there can be at most {}", counted(lack.needed, "kill"),
                               ticked(pack.meters[lack.meter].name), lack.possible)};
  finding.help = "ask less of the meter, or let more be bought before then";
  return finding;
}

} // namespace

void lint_unreachable(const Model& model, Findings& findings) {
  const Pack& pack = model.pack();
  std::map<FieldPath, Finding> lacking;
  for (const StageModel& stage : model.levels()) {
    for (const ShortOfKills& lack : stage.short_of_kills) {
      Finding& finding = lacking
                             .emplace(field_of(pack, stage.phases[lack.phase], lack.what),
                                      finding_for(pack, stage.phases[lack.phase], lack))
                             .first->second;
      finding.subjects.push_back(pack.stages[stage.setting.stage].name);
    }
  }
  for (const StageModel& stage : model.levels()) {
    if (lacking.empty()) return;
    for (const CueWindow& cue : stage.cues) lacking.erase(field_of(pack, stage.phases.front(), cue.cue));
    for (const StagePhase& phase : stage.phases) {
      for (const Offer& offer : phase.offers) lacking.erase(field_of(pack, phase, offer.choice));
      for (const Exit& exit : phase.exits) lacking.erase(field_of(pack, phase, exit.listed));
    }
  }
  for (auto& [field, finding] : lacking) {
    finding.span = findings.locations().find_key(field);
    findings.add(std::move(finding));
  }
}

} // namespace muster::solver
