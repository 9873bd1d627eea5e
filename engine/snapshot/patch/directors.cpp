// The directors: which run, on which profiles, what they save for, and their banks.
#include "carry.hpp"

#include "../cast.hpp"
#include "rules/spawning/draws.hpp"
#include "rules/spawning/roster.hpp"

#include <utility>

namespace muster::engine::patch {
namespace {

/// A director that the new pack runs at this point of the stage.
struct Wanted {
  DirectorId id{};
  std::optional<ProfileId> profile;
  std::optional<std::size_t> was; ///< its place in the legend's directors, unless it is new
};

DirectorState& director_at(Snapshot& state, std::size_t place) {
  return place == 0 ? state.director : state.others[place - 1];
}

/// Outside the fight the lead goes on with its profile, or with the one that took that one's place. Failing both, it
/// goes back to the first, from now, so that no successor is due at once.
std::optional<ProfileId> place_lead(Carry& carry) {
  const StageInPlay& played = *carry.state.stage;
  if (carry.in_fight) {
    const Boss& boss = *carry.pack.stages[played.id].boss;
    return carry.phase ? boss.phases[*carry.phase].profile : boss.profile;
  }
  const std::vector<std::string> chain = chain_names(carry.pack, played);
  if (chain.empty()) return std::nullopt;
  const std::string& name = carry.legend.directors.front().profile;
  const bool lost_boss = !played.boss_entered && !carry.legend.boss.empty(); // the old chain was then the aftermath's
  const std::optional<std::size_t> heir = lost_boss ? place_in(chain, name) : heir_of(name, carry.legend.chain, chain);
  if (!heir) carry.state.director.started_at = carry.state.now;
  return carry.pack.profiles.find(chain[heir.value_or(0)]);
}

/// Adds a director and its side directors. `old_id` is the id that it had, and a side director is known by its profile.
void want_with_sides(const Carry& carry, std::vector<Wanted>& all, const Wanted& head, DirectorId old_id) {
  all.push_back(head);
  if (!head.profile) return;
  const std::vector<ProfileId>& sides = carry.pack.profiles[*head.profile].alongside;
  for (std::size_t index = 0; index < sides.size(); ++index) {
    Wanted& side = all.emplace_back(Wanted{side_director(head.id, index), sides[index]});
    for (std::size_t place = 1; place < carry.legend.directors.size() && !side.was; ++place) {
      const DirectorId id = director_at(carry.state, place).id;
      const bool is_it = id != old_id && encounter_of(id) == encounter_of(old_id) &&
                         carry.legend.directors[place].profile == carry.pack.profiles[sides[index]].name;
      if (is_it) side.was = place;
    }
  }
}

std::vector<Wanted> wanted_directors(const Carry& carry, std::optional<ProfileId> lead) {
  const std::vector<DirectorState>& others = carry.state.others;
  std::vector<Wanted> all;
  want_with_sides(carry, all, {lead_director, lead, 0}, lead_director);
  for (std::size_t index = 0; index < carry.old_encounters.size(); ++index) {
    if (!carry.old_encounters[index]) continue;
    const DirectorId old_id = encounter_director(*carry.old_encounters[index]);
    const auto running = std::ranges::find(others, old_id, &DirectorState::id);
    if (running == others.end()) continue;
    const ProfileId profile = carry.pack.stages[carry.state.stage->id].encounters[index].profile;
    want_with_sides(carry, all, {encounter_director(index), profile, index_of(running - others.begin()) + 1}, old_id);
  }
  return all;
}

void cancel_purchases_of(Carry& carry, DirectorId id) {
  cancel_where(carry, "the profile that bought it no longer runs", [&](const Body& body) {
    const Group& group = rules::group_of(carry.state, body.group);
    return group.director == id && (id != lead_director || (!group.cue && !group.summoned));
  });
}

void stop(Carry& carry, std::size_t place) {
  const DirectorState& director = director_at(carry.state, place);
  const std::string& profile = carry.legend.directors[place].profile;
  cancel_purchases_of(carry, director.id);
  carry.changes.push_back({ChangeSort::director_stopped, number_of(director.id), profile, director.purse.bank.value, 0,
                           numbered("director", director.id) + ", on " + ticked(profile) +
                               ", stops and loses its bank of " + credits_text(director.purse.bank) +
                               ": the pack no longer runs it here"});
}

void start_timer(const Carry& carry, DirectorState& director) {
  const Rolls no_rolls;
  Events no_events;
  rules::Turn turn{carry.pack, no_rolls, carry.state, no_events, director};
  director.purse = schedule(director.purse, carry.state.now, rules::draw_cadence(turn));
}

/// It gets no start credits, so a patch brings none into the run.
DirectorState started(Carry& carry, const Wanted& wanted) {
  const Int starts = carry.state.director.purse.starts;
  DirectorState director{.profile = wanted.profile,
                         .started_at = carry.state.now,
                         .purse = {.starts = starts},
                         .streams = seed_streams(carry.state.seed, starts, number_of(wanted.id)),
                         .id = wanted.id};
  start_timer(carry, director);
  const std::string& name = carry.pack.profiles[*wanted.profile].name;
  carry.changes.push_back(
      {ChangeSort::director_started, number_of(wanted.id), name, 0, 0,
       numbered("director", wanted.id) + " is new, and starts on " + ticked(name) + " with an empty bank"});
  return director;
}

/// False if the profile could not have drawn the choice.
bool carry_choice(const Carry& carry, const DirectorLegend& names, ProfileId profile, SavedChoice& saved) {
  const Profile& level = at_level(carry.pack.profiles[profile], carry.state.stage->number);
  Choice& choice = saved.choice;
  const std::optional<std::size_t> index = place_in(choice_names(carry.pack, level, choice.mode), names.choice);
  if (!index) return false;
  choice.index = *index;
  if (choice.promotion) {
    if (choice.mode != Mode::single) return false;
    choice.promotion = place_in(promotion_names(carry.pack, level.pool[*index]), names.promotion);
    if (!choice.promotion) return false;
  }
  return may_have_saved(carry.pack, level, saved);
}

/// The director keeps its bank, its timer and its streams, even on another profile.
void carry_director(Carry& carry, const Wanted& wanted) {
  DirectorState& director = director_at(carry.state, *wanted.was);
  const DirectorLegend& names = carry.legend.directors[*wanted.was];
  const std::string name = name_in(carry.pack.profiles, wanted.profile);
  const std::string subject = numbered("director", wanted.id);
  const Int id = number_of(wanted.id);
  const auto or_none = [](const std::string& profile) { return profile.empty() ? "no profile" : ticked(profile); };
  if (director.id != wanted.id) {
    carry.changes.push_back({ChangeSort::director_renumbered, id, name, number_of(director.id), id,
                             subject + ", on " + ticked(name) + ", was " + numbered("director", director.id)});
  }
  director.profile = wanted.profile;
  if (name != names.profile) {
    carry.changes.push_back(
        {ChangeSort::profile_replaced, id, name, 0, 0,
         subject + " goes from " + or_none(names.profile) + " to " + or_none(name) + ", as the pack now has it here"});
    cancel_purchases_of(carry, director.id);
    director.purse = close_opportunity(director.purse);
    if (names.profile.empty()) start_timer(carry, director);
  }
  if (!director.saved) return;
  if (wanted.profile && name == names.profile && carry_choice(carry, names, *wanted.profile, *director.saved)) return;
  director.saved.reset();
  carry.changes.push_back({ChangeSort::choice_dropped, id, names.choice.name, 0, 0,
                           subject + " stops saving for " + ticked(names.choice.name) + ", and will draw again"});
}

/// The queue's first members are kept, as far as the ceiling covers them. The bank gets what is left.
void keep_ceiling(Carry& carry, DirectorState& director) {
  const Profile* level =
      director.profile ? &at_level(carry.pack.profiles[*director.profile], carry.state.stage->number) : nullptr;
  const Credits ceiling = tuning_of(carry.pack, level).ceiling;
  const std::string why = "the ceiling is now " + credits_text(ceiling);
  Purse<Int>& purse = director.purse;
  purse.pending_cost = {};
  cancel_where(carry, why, [&](const Body& body) {
    if (rules::group_of(carry.state, body.group).director != director.id) return false;
    if (purse.pending_cost + body.ticket.cost > ceiling) return true;
    purse.pending_cost += body.ticket.cost;
    return false;
  });
  if (purse.bank + purse.pending_cost <= ceiling) return;
  const Credits before = std::exchange(purse.bank, ceiling - purse.pending_cost);
  carry.changes.push_back({ChangeSort::bank_cut, number_of(director.id), name_in(carry.pack.profiles, director.profile),
                           before.value, purse.bank.value,
                           "the bank of " + numbered("director", director.id) + " is cut from " + credits_text(before) +
                               " to " + credits_text(purse.bank) + ": " + why});
}

/// At any size of party, and any values of the meters.
Millis longest_wait(const Carry& carry, ProfileId id) {
  const Profile& profile = carry.pack.profiles[id];
  Millis wait = profile.after_purchase ? profile.after_purchase->max : Millis{0};
  for (const Profile* form : forms_in_run(carry.pack, carry.state, id)) wait = greatest(wait, form->cadence.max);
  for (const MeterScale& scale : profile.cadence_scale) {
    const Factor most = std::ranges::max(scale.rows, {}, &MeterScale::Row::value).value;
    wait.value = std::clamp<Int>(scale_down(wait.value, most), 1, limits::run_time.value);
  }
  return wait;
}

void keep_timer(Carry& carry, DirectorState& director) {
  if (!director.profile) return;
  const Millis latest =
      greatest(carry.state.now + longest_wait(carry, *director.profile), open_window_end(carry).value_or(Millis{0}));
  Millis& next = director.purse.next_opportunity;
  const Millis before = std::exchange(next, least(next, latest));
  report_timer(carry, number_of(director.id), carry.pack.profiles[*director.profile].name,
               "the wait of " + numbered("director", director.id), before, next);
}

} // namespace

// Members are cancelled while the directors still have their old ids, which their groups hold.
void carry_directors(Carry& carry) {
  Snapshot& state = carry.state;
  const std::vector<Wanted> all = wanted_directors(carry, place_lead(carry));
  for (std::size_t place = 1; place <= state.others.size(); ++place) {
    if (std::ranges::count(all, std::optional(place), &Wanted::was) == 0) stop(carry, place);
  }
  for (const Wanted& wanted : all) {
    if (wanted.was) carry_director(carry, wanted);
  }
  std::map<DirectorId, DirectorId> new_ids;
  std::vector<DirectorState> others;
  for (const Wanted& wanted : std::span(all).subspan(1)) {
    others.push_back(wanted.was ? director_at(state, *wanted.was) : started(carry, wanted));
    if (wanted.was) new_ids[std::exchange(others.back().id, wanted.id)] = wanted.id;
  }
  state.others = std::move(others);
  for (Group& group : state.groups) {
    if (new_ids.contains(group.director)) group.director = new_ids[group.director];
  }
}

void keep_timers(Carry& carry) {
  keep_timer(carry, carry.state.director);
  for (DirectorState& other : carry.state.others) keep_timer(carry, other);
}

void keep_ceilings(Carry& carry) {
  keep_ceiling(carry, carry.state.director);
  for (DirectorState& other : carry.state.others) keep_ceiling(carry, other);
}

} // namespace muster::engine::patch
