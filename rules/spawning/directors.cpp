#include "directors.hpp"

#include "draws.hpp"
#include "meters.hpp"

#include <algorithm>

namespace muster::rules {
namespace {

void reset_meters(Turn& turn) {
  for (const MeterId meter : profile(turn).resets) restart_meter(turn, meter);
}

/// Its streams depend on the lead's count of starts and its own id alone, so no other director can move its draws.
void start_other(Turn& turn, DirectorId id, ProfileId started) {
  Snapshot& state = turn.state;
  const Int starts = state.director.purse.starts;
  const auto place = std::ranges::lower_bound(state.others, id, std::less{}, &DirectorState::id);
  const DirectorState director{.profile = started,
                               .started_at = now(turn),
                               .streams = seed_streams(state.seed, starts, number_of(id)),
                               .id = id};
  turn.events.emplace_back(event::DirectorStarted{id, started});
  as_director(turn, *state.others.insert(place, director), [starts](Turn& own) {
    reset_meters(own);
    own.director.purse = fresh_purse(starts, tuning(own), now(own), draw_cadence(own));
    wait_out_entry_window(own);
  });
}

void start_side_directors(Turn& turn, DirectorId of, ProfileId started) {
  const std::vector<ProfileId>& sides = turn.pack.profiles[started].alongside;
  for (std::size_t index = 0; index < sides.size(); ++index) start_other(turn, side_director(of, index), sides[index]);
}

} // namespace

void switch_profile(Turn& turn, std::optional<ProfileId> next) {
  Snapshot& state = turn.state;
  DirectorState& lead = state.director;
  stop_directors(turn, [](DirectorId id) { return !encounter_of(id); });
  lead.profile = next;
  lead.started_at = now(turn);
  lead.saved.reset();
  turn.events.emplace_back(event::ProfileStarted{next});
  if (next) reset_meters(turn);
  if (!turn.pack.population.keep_waits) forget_waits(state);
  lead.streams = seed_streams(state.seed, lead.purse.starts + 1);
  set_ledger(state, lead, start_profile(ledger_of(state), tuning(turn), next ? draw_cadence(turn) : Millis{0}));
  wait_out_entry_window(turn);
  if (next) start_side_directors(turn, lead_director, *next);
}

void start_encounter(Turn& turn, DirectorId id, ProfileId profile) {
  start_other(turn, id, profile);
  start_side_directors(turn, id, profile);
}

void stop_directors(Turn& turn, const std::function<bool(DirectorId)>& stops) {
  for (const DirectorState& other : turn.state.others) {
    if (stops(other.id)) turn.events.emplace_back(event::DirectorStopped{other.id, *other.profile});
  }
  std::erase_if(turn.state.others, [&](const DirectorState& other) { return stops(other.id); });
}

void wait_out_entry_window(Turn& turn) {
  if (held_in_window(turn)) turn.director.purse = postpone(turn.director.purse, *turn.state.stage->window_end);
}

void forget_waits(Snapshot& state) {
  for (PartyMember& member : state.party) member.passed_over = 0;
}

} // namespace muster::rules
