// An encounter, a side director or a phase of the boss that does nothing where it is used, and a `next` that nobody
// follows.
#include "passes.hpp"

#include "solver/model/offers.hpp"

#include <fmt/format.h>

namespace muster::solver {
namespace {

/// Where one use of a profile is written, and what it is called.
struct Appointment {
  FieldPath field;
  std::string name;
};

/// Absent for a lead that no phase of the boss starts.
std::optional<Appointment> appointment_of(const Pack& pack, const Posting& posting,
                                          const content::Locations& locations) {
  const StageId stage = posting.stage.setting.stage;
  const std::string& name = pack.profiles[*posting.director.profile].name;
  const DirectorModel& owner = posting.encounter != nullptr ? posting.encounter->directors.front() : posting.phase;
  if (&owner != &posting.director) {
    return Appointment{item_named(locations, {"profiles", pack.profiles[*owner.profile].name, "alongside"}, name),
                       "side director " + ticked(name)};
  }
  if (posting.encounter != nullptr)
    return Appointment{encounter_field(stage, posting.encounter->listed), "encounter " + ticked(name)};
  if (posting.phase.boss_phases == 0) return std::nullopt;
  const std::size_t row = index_of(posting.phase.boss_phases - 1);
  return Appointment{stage_field(stage) / "boss" / "phases" / std::to_string(row),
                     "boss phase " + ticked(posting.stage.boss->phases[row].name)};
}

Advice why_it_stops_first(const Pack& pack, const Posting& posting) {
  const DirectorModel& director = posting.director;
  const std::string times = fmt::format("after {} s, and its first opportunity is no sooner than {} s",
                                        format_seconds(*director.lasts), format_seconds(director.first_cadence));
  if (posting.encounter != nullptr) {
    return {"`for_s` ends it " + times, "raise `for_s`, or shorten its `cadence_s`",
            encounter_field(posting.stage.setting.stage, posting.encounter->listed) / "for_s"};
  }
  const std::string& owner = profile_of(pack, posting.phase).name;
  return {fmt::format("it stops with {} {}", ticked(owner), times),
          "shorten its `cadence_s`, or raise the successor's `after_s`",
          {"profiles", owner, "next"}};
}

/// The rooms that the director may have: in a fight, one for each of the boss's family who may be the last.
std::vector<Room> rooms_of(const Pack& pack, const Posting& posting) {
  if (posting.director.part != StagePart::fight) return {posting.director.room};
  std::vector<Room> rooms;
  for (const KindId survivor : boss_survivors(pack, *posting.stage.boss))
    rooms.push_back(room_beside(pack, posting.director.room, survivor));
  return rooms;
}

/// Absent if the director may buy something there.
std::optional<Advice> why_idle(const Pack& pack, const Posting& posting) {
  const DirectorModel& director = posting.director;
  if (director.lasts && *director.lasts <= director.first_cadence) return why_it_stops_first(pack, posting);
  const Profile& profile = profile_of(pack, director);
  const FieldPath field{"profiles", profile.name};
  const std::vector<Room> rooms = rooms_of(pack, posting);
  Advice advice{"no `when` of its profile holds while it runs there", "widen a `when`, or start it sooner", field};
  std::optional<Credits> cheapest; // of those that lack only credits
  for (const Offer& offer : director.offers) {
    if (offer.window.time.max < first_chance(posting, Clock::run) ||
        offer.window.stage_time.max < first_chance(posting, Clock::stage))
      continue;
    const Demand demand = demand_of(pack, smallest_group(pack, profile, offer.choice));
    advice = {"none of its groups has room there, under `hard_cap` and `max_alive`",
              "make a group smaller, or leave it more room", field};
    for (const Room& room : rooms) {
      const std::optional<Misfit> lack = misfit(pack, room, demand);
      if (!lack) return std::nullopt;
      if (!lack->no_room && !lack->max_alive) cheapest = least(cheapest.value_or(demand.price.cost), demand.price.cost);
    }
  }
  if (!cheapest) return advice;
  return Advice{fmt::format("its cheapest group costs {}, and it has at most {} before it stops",
                            content::format_credits(*cheapest), content::format_credits(director.room.credits)),
                "raise its `start_credits` or `income_per_s`, or let it last longer", field};
}

void lint_dead_encounters(const Pack& pack, Findings& findings) {
  for (const StageId id : pack.stages.ids()) {
    const std::vector<Encounter>& encounters = pack.stages[id].encounters;
    for (std::size_t index = 0; index < encounters.size(); ++index) {
      const Encounter& encounter = encounters[index];
      const FieldPath field = encounter_field(id, index);
      const std::optional<Advice> advice = why_never_due(pack, encounter.when, encounter.at, "at_s", field);
      if (!advice) continue;
      findings.add({"dead-entry",
                    Severity::error,
                    findings.locations().find(field),
                    fmt::format("encounter {} can never start", ticked(pack.profiles[encounter.profile].name)),
                    {findings.cite(advice->cause, advice->field)},
                    advice->help});
    }
  }
}

/// The profile of a boss without phases is spared, since packs that pass `--strict` may have a `next` there.
void lint_unread_successors(const Pack& pack, Findings& findings) {
  Tally tally(findings);
  std::set<ProfileId> others;
  for (const Stage& stage : pack.stages) {
    for (const ProfileId id : leads_outside_fight(pack, stage))
      tally.in_use({"profiles", pack.profiles[id].name, "next"});
    for (const ProfileId id : profiles_of(pack, stage)) {
      if (!stage.boss || stage.boss->profile != id || !stage.boss->phases.empty()) others.insert(id);
    }
  }
  for (const ProfileId id : others) {
    const Profile& profile = pack.profiles[id];
    if (profile.next.empty()) continue;
    tally.idle({"profiles", profile.name, "next"}, fmt::format("the `next` of {} has no effect", ticked(profile.name)),
               {"it only runs as a side director, as an encounter or in a fight, and none of those has successors",
                "remove it, or give it to the lead; a fight changes profile only by the boss's `phases`"});
  }
  tally.report();
}

} // namespace

void lint_idle_directors(const Model& model, const LiveProfiles& profiles, Findings& findings) {
  const Pack& pack = model.pack();
  lint_dead_encounters(pack, findings);
  lint_unread_successors(pack, findings);
  Tally tally(findings);
  for (const Posting& posting : postings_in(model)) {
    const std::optional<Appointment> appointment = appointment_of(pack, posting, findings.locations());
    // A profile that can buy nothing anywhere is a lull, or is an `empty-profile`.
    if (!appointment || !posting.soonest || !may_buy(profiles.at(*posting.director.profile))) continue;
    if (const std::optional<Advice> advice = why_idle(pack, posting)) {
      tally.idle(appointment->field, appointment->name + " can never buy anything", *advice,
                 {pack.stages[posting.stage.setting.stage].name}, appointment->name);
    } else {
      tally.in_use(appointment->field, appointment->name);
    }
  }
  tally.report();
}

} // namespace muster::solver
