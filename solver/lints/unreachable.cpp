// `unreachable`: a condition that cannot be met in time or with the kills that there are, in every stage that has it.
#include "passes.hpp"

#include "solver/model/kills.hpp"

#include <fmt/format.h>

#include <set>

namespace muster::solver {
namespace {

using What = decltype(ShortOfKills::what);

/// Something that has a `when`: where it is written, and what it means if that is never met.
struct Condition {
  FieldPath field;
  std::string message;
  std::vector<std::string> subjects;
};

Condition condition_of(const Pack& pack, CueId id) {
  const std::string& name = pack.cues[id].name;
  return {{"cues", name}, fmt::format("cue {} can never fire", ticked(name)), {name}};
}

/// An entry is one listing, whichever modes draw it.
Condition condition_of(const Pack& pack, const DirectorModel& director, const What& what) {
  if (const auto* cue = std::get_if<CueId>(&what)) return condition_of(pack, *cue);
  const Profile& profile = profile_of(pack, director);
  const auto* choice = std::get_if<Choice>(&what);
  if (choice == nullptr) {
    const std::size_t listed = std::get<std::size_t>(what);
    const std::string& name = pack.profiles[profile.next[listed].profile].name;
    return {{"profiles", profile.name, "next", std::to_string(listed)},
            fmt::format("successor {} can never take over from {}", ticked(name), ticked(profile.name)),
            {name, profile.name}};
  }
  if (choice->promotion) {
    const std::size_t rule = profile.pool[choice->index].promotions[*choice->promotion].rule;
    const std::string& tier = pack.labels[profile.promote[rule].tier].name;
    return {{"profiles", profile.name, "promote", std::to_string(rule)},
            fmt::format("promotion to {} is never on offer in profile {}", ticked(tier), ticked(profile.name)),
            {tier, profile.name}};
  }
  const std::string& name = name_of_choice(pack, profile, *choice);
  return {listing_of(profile, *choice),
          fmt::format("{} is never on offer in profile {}", ticked(name), ticked(profile.name)),
          {name, profile.name}};
}

/// A meter that is reset as the director starts, and that cannot reach the window's range before it stops.
std::optional<MeterId> too_slow(const Pack& pack, const Posting& posting, const Window& window) {
  const DirectorModel& director = posting.director;
  for (const auto& [id, range] : window.meters) {
    const Meter& meter = pack.meters[id];
    const bool is_reset =
        resets(profile_of(pack, director), id) || (posting.encounter == nullptr && resets(pack, posting.phase, id));
    if (!director.lasts || !meter.drift || meter.kills || !is_reset) continue;
    // Drift ticks at multiples of run time, so the first tick may come at once.
    if (soonest_in(pack, {{id, range}}, 1).value_or(limits::run_time) >= *director.lasts + meter.drift->every)
      return id;
  }
  return std::nullopt;
}

Advice ill_timed(Clock clock, Range<Millis> open, Millis chance) {
  const bool in_stage = clock == Clock::stage;
  return {open.max < chance ? fmt::format("its `when` closes at {} s{}, and its first chance is at {} s",
                                          format_seconds(open.max + Millis{1}), in_stage ? " into the stage" : "",
                                          format_seconds(chance))
                            : "whenever its `when` holds, a successor has taken over",
          in_stage ? "change `stage_from_s` or `stage_until_s`, which count from the start of the stage"
                   : "change the times of its `when`, which count from the start of the run"};
}

/// Absent if time does not keep the offer from the director.
std::optional<Advice> why_never_on_offer(const Pack& pack, const Posting& posting, const Window& window) {
  for (const Clock clock : {Clock::stage, Clock::run}) {
    const Range<Millis> open = times_on(clock, window);
    if (clock == Clock::stage && open == Window{}.stage_time) continue;
    const Millis chance = first_chance(posting, clock);
    if (is_empty(longest_active(pack, posting, clock, chance, open))) return ill_timed(clock, open, chance);
  }
  const std::optional<MeterId> meter = too_slow(pack, posting, window);
  if (!meter) return std::nullopt;
  return Advice{fmt::format("the profile resets {}, which cannot drift that far in the {} s that it lasts",
                            ticked(pack.meters[*meter].name), format_seconds(*posting.director.lasts)),
                "ask less of the meter, or let the profile last longer"};
}

std::optional<Advice> why_never_taken(const Posting& posting, const Exit& exit) {
  for (const Clock clock : {Clock::stage, Clock::run}) {
    const Range<Millis> open = times_on(clock, exit.window);
    const Millis chance = (clock == Clock::stage ? posting.soonest_in_stage : *posting.soonest) + exit.after;
    if (open.max < chance && (clock == Clock::run || open != Window{}.stage_time))
      return ill_timed(clock, open, chance);
  }
  return std::nullopt;
}

/// The line and column of a condition. Profiles that inherit one share it.
using Place = content::Start;

/// Sorts the conditions of some stages into those that can be met and those that cannot.
class Conditions {
public:
  Conditions(const Pack& pack, const content::Locations& locations) : pack_(pack), locations_(locations) {}

  void add(const StageModel& stage, bool opens_the_run = false) {
    stage_ = &stage;
    opens_the_run_ = opens_the_run;
    for (const ShortOfKills& lack : stage.short_of_kills)
      judge(condition_of(pack_, stage.phases[lack.phase], lack.what), too_few_kills(lack));
    for (const CueWindow& cue : stage.cues) judge(condition_of(pack_, cue.cue), std::nullopt);
    for (const Posting& posting : postings_in(pack_, stage)) {
      if (posting.soonest) add_director(posting);
    }
    add_encounters_and_summons();
  }

  std::map<Place, Finding> never_met() && {
    for (const Place& place : met_) unmet_.erase(place);
    return std::move(unmet_);
  }

private:
  [[nodiscard]] Advice too_few_kills(const ShortOfKills& lack) const {
    return {fmt::format("its `when` needs {} for {}, and there can be at most {}{}", counted(lack.needed, "kill"),
                        ticked(pack_.meters[lack.meter].name), lack.possible,
                        opens_the_run_ ? " when this stage opens the run" : ""),
            "ask less of the meter, or let more be bought before then"};
  }

  /// The model keeps what is not the lead's, however many kills it needs. `forget` takes its own enemies out of a copy.
  [[nodiscard]] std::optional<Advice> kills_lacking(const Window& window, std::optional<std::size_t> phase,
                                                    const std::function<void(StageModel&)>& forget = {}) const {
    if (!needs_kills(pack_, window.meters, stage_->setting.stage_number.max)) return std::nullopt;
    StageModel stage = *stage_;
    if (forget) forget(stage);
    const std::optional<ShortOfKills> lack = lack_of_kills(pack_, std::move(stage), phase, window, opens_the_run_);
    return lack ? std::optional(too_few_kills(*lack)) : std::nullopt;
  }

  void add_director(const Posting& posting) {
    const DirectorModel& director = posting.director;
    const auto phase =
        posting.encounter != nullptr ? std::nullopt : std::optional(index_of(&posting.phase - stage_->phases.data()));
    for (const Offer& offer : director.offers) {
      if (times_on(Clock::both, offer.window).max < director.first_cadence) continue; // `dead-entry` says so
      std::optional<Advice> advice = why_never_on_offer(pack_, posting, offer.window);
      if (!advice && !is_lead(posting)) advice = kills_lacking(offer.window, phase);
      // A promotion that shares its entry's fate needs no finding of its own.
      if (advice && offer.choice.promotion &&
          always_holds(pack_, promotion_when(profile_of(pack_, director), offer.choice)))
        continue;
      judge(condition_of(pack_, director, offer.choice), advice);
    }
    if (!is_lead(posting) || director.part == StagePart::fight) return;
    for (const Exit& exit : posting.phase.exits)
      judge(condition_of(pack_, director, exit.listed), why_never_taken(posting, exit));
  }

  void add_encounters_and_summons() {
    for (std::size_t index = 0; index < stage_->encounters.size(); ++index) {
      const EncounterModel& encounter = stage_->encounters[index];
      const std::string& name = profile_of(pack_, encounter.directors.front()).name;
      judge({encounter_field(stage_->setting.stage, encounter.listed),
             fmt::format("encounter {} can never start", ticked(name)),
             {name}},
            kills_lacking(encounter.window, std::nullopt,
                          [&](StageModel& stage) { stage.encounters[index].directors.clear(); }));
    }
    for (const SummonWindow& summon : stage_->summons) {
      const std::string& name = pack_.templates[summon.premade].name;
      judge({{"templates", name, "when"}, fmt::format("{} can never be summoned", ticked(name)), {name}},
            kills_lacking(summon.window, std::nullopt, [&](StageModel& stage) { std::erase(stage.summons, summon); }));
    }
  }

  /// Without advice, the condition can be met.
  void judge(Condition condition, const std::optional<Advice>& advice) {
    const content::Span span = locations_.find_key(condition.field);
    const Place place = start_of(span);
    if (!advice) {
      met_.insert(place);
      return;
    }
    Finding first{"unreachable",
                  Severity::warning,
                  span,
                  std::move(condition.message),
                  {advice->cause},
                  advice->help,
                  std::move(condition.subjects)};
    unmet_.try_emplace(place, std::move(first))
        .first->second.subjects.push_back(pack_.stages[stage_->setting.stage].name);
  }

  const Pack& pack_;
  const content::Locations& locations_;
  const StageModel* stage_ = nullptr; ///< the one being added
  bool opens_the_run_ = false;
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
    in_turn.add(first, true);
    for (const StageModel& stage : std::span(model.levels()).subspan(1)) in_turn.add(stage);
    unmet.merge(std::move(in_turn).never_met());
  }
  for (auto& [place, finding] : unmet) findings.add(std::move(finding));
}

} // namespace muster::solver
