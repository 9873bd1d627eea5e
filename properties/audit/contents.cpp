#include "contents.hpp"

#include "rules/overloaded.hpp"

#include <algorithm>

namespace muster::audit {
namespace {

/// A port may slip on so many lines. On more, it is the log that leaves something out.
constexpr Int few = 3;

bool has_several_directors(const Pack& pack) {
  return std::ranges::any_of(pack.profiles, [](const Profile& profile) { return !profile.alongside.empty(); }) ||
         std::ranges::any_of(pack.stages, [](const Stage& stage) { return !stage.encounters.empty(); });
}

void note_events(Contents& contents, const engine::Logged& logged) {
  std::size_t index = 0;
  bool tells_sighting = false;
  const auto has = [&](std::string_view field) { return !logged.missing_details.contains({index, field}); };
  const auto note_act = [&](DirectorId director) {
    contents.other_director |= director != lead_director;
    contents.untimed |= logged.missing_totals.contains("t");
    contents.before_party |= !contents.has<input::Party>();
    contents.before_stage |= !contents.has<input::StartStage>();
  };
  const Overloaded note{[&](const event::Purchased& purchased) { note_act(purchased.director); },
                        [&](const event::Skipped& skipped) { note_act(skipped.director); },
                        [&](const event::Born& /*born*/) {
                          contents.untimed |= logged.missing_totals.contains("t");
                          contents.position |= has("pos");
                          contents.ready_at |= has("ready_at");
                        },
                        [&](const event::Report& /*report*/) { tells_sighting = true; },
                        [&](const event::AttackAllowed& /*attack*/) { tells_sighting = true; },
                        [&](const event::Intends& intends) { tells_sighting |= intends.intent.player.has_value(); },
                        [](const auto& /*other*/) {}};
  for (const Event& event : logged.line.out) {
    contents.events.set(event.index());
    std::visit(note, event);
    ++index;
  }
  contents.sightings_told += tells_sighting ? 1 : 0;
}

} // namespace

void note_line(Contents& contents, const engine::Logged& logged, const engine::Line& told, Millis leeway) {
  const engine::Line& line = logged.line;
  if (logged.has_input) contents.inputs.set(line.in.action.index());
  if (contents.lack.empty()) contents.lack = logged.lack;
  contents.bank |= !logged.missing_totals.contains("bank");
  note_events(contents, logged);
  for (const Event& event : told.out) {
    const auto* born = std::get_if<event::Born>(&event);
    if (born == nullptr || born->source == BirthSource::descendant) continue;
    (born->source == BirthSource::boss ? contents.boss : contents.member_birth) = true;
    if (born->source == BirthSource::boss) continue;
    contents.before_party |= !contents.has<input::Party>();
    contents.before_stage |= !contents.has<input::StartStage>();
  }

  const auto* advance = std::get_if<input::Advance>(&line.in.action);
  contents.quiet_advance |= logged.has_input && advance != nullptr && line.out.empty();
  const Millis advanced = advance != nullptr ? std::max(advance->ms, Millis{0}) : Millis{0};
  contents.clock_jumps += told.totals.t - contents.now - leeway > advanced ? 1 : 0;
  contents.now = told.totals.t;
}

Needs held_by(const Contents& contents, const Pack& pack) {
  const auto when = [](bool is_so, Needs held) { return is_so ? held : needs::nothing; };
  return when(!contents.untimed || contents.has<input::Advance>(), needs::time) |
         when(contents.has<event::Purchased>(), needs::purchases) | when(contents.member_birth, needs::births) |
         when(contents.has<event::Cancelled>(), needs::cancellations) |
         when(contents.has<event::Removed>() || contents.has<input::Retired>(), needs::removals) |
         when(contents.other_director || !has_several_directors(pack), needs::directors) |
         when(contents.has<input::Party>() && !contents.before_party, needs::party);
}

bool lacks_handshake(const Contents& contents) {
  if (contents.member_birth) return !contents.has<input::Placed>() || !contents.has<event::PlacementRequested>();
  if (contents.has<event::PlacementRequested>()) return contents.deaths_unborn > few;
  // A director that never asks for a placement shows it when the member expires.
  return contents.has<event::Purchased>() && !contents.has<event::Cancelled>();
}

std::string first_omission(const Contents& contents, Needs loose_ends) {
  const bool is_a_games = lacks_handshake(contents);
  const auto lacks = [&]<class T>(const T& /*type*/, bool is_missed) { return is_missed && !contents.has<T>(); };
  const auto omissions = std::to_array<std::pair<bool, const char*>>({
      {!contents.lack.empty(), "some inputs or fields"},
      {contents.before_party, "`party`"},
      {contents.before_stage, "`start_stage`"},
      {lacks(event::ProfileStarted{}, contents.has<event::Purchased>() || contents.member_birth), "`profile_started`"},
      {contents.clock_jumps > (is_a_games ? 0 : few) && !contents.quiet_advance, "`advance`"},
      {lacks(event::Skipped{}, contents.misses_skip), "`skipped`"},
      {lacks(input::Observe{}, contents.sightings_told > (is_a_games ? 0 : few)), "`observe`"},
      {is_a_games && !contents.member_birth, "`born`"},
      {lacks(input::Killed{}, is_a_games && contents.has<event::Died>()), "`killed`"},
      {lacks(event::Died{}, is_a_games && contents.has<input::Killed>()), "`died`"},
      {lacks(input::BossEntered{}, is_a_games && contents.boss), "`boss_entered`"},
      {lacks(event::Cancelled{}, is_a_games && (loose_ends & needs::cancellations) != 0), "`cancelled`"},
      {lacks(event::Removed{}, is_a_games && (loose_ends & needs::removals) != 0), "`removed`"},
  });
  const auto found = std::ranges::find(omissions, true, &std::pair<bool, const char*>::first);
  return found != omissions.end() ? found->second : "";
}

} // namespace muster::audit
