#include "suites.hpp"

#include "rules/offer.hpp"

#include <algorithm>

namespace muster::conformance {
namespace {

using enum Suite;

// clang-format off
constexpr std::array input_suites{
    income, income, income,                 // party, start_stage, advance
    arrival, arrival, arrival, arrival,     // placed, placement_failed, killed, retired
    boss, reports, reports, income,         // boss_entered, observe, attack, reset
    opt_in, opt_in, opt_in,                 // meter, order, stance
    boss, boss};                            // boss_phase, summon
constexpr std::array event_suites{
    income, draws, draws,                   // profile_started, purchased, skipped
    arrival, arrival, arrival,              // placement_requested, placement_refused, born
    arrival, arrival, arrival,              // cancelled, died, removed
    reports, reports, reports, income,      // report, attack_allowed, attack_denied, ignored
    squads, squads, squads,                 // assigned, joined, left
    squads, squads, squads,                 // intent, support_started, support_ended
    opt_in, opt_in, opt_in, opt_in,         // meter_changed, cue_fired, cued, squad_state
    boss, boss, boss, boss};                // director_started, director_stopped, summoned, summon_denied
constexpr std::array addition_suites{
    arrival, boss, arrival, boss,           // skip_barred, keep_waits, area_share, outlast_boss
    opt_in, opt_in,                         // wait_for_opportunity, keep_inner_radius
    boss, opt_in, boss, boss, boss,         // alongside, encounters, phases, summons, slots
    boss, arrival, arrival, arrival,        // rest, overrides, rations, stage_time
    arrival, arrival, arrival,              // promote, too_cheap, repeat
    arrival, arrival};                      // after_purchase, coefficient
// clang-format on
static_assert(addition_suites.size() == names(Addition{}).size());
static_assert(input_suites.size() == std::variant_size_v<Action> && event_suites.size() == std::variant_size_v<Event>);

bool opts_in(const Pack& pack) {
  const auto has_phases = [](const Profile& profile) { return !profile.next.empty() || !profile.levels.empty(); };
  const auto aims_aside = [](const Role& role) { return role.target != Targeting::direct; };
  return !pack.meters.empty() || !pack.anchors.empty() || !pack.cues.empty() || pack.tactics.command ||
         !pack.tactics.timetable.empty() || !pack.population.max_attackers.empty() ||
         std::ranges::any_of(pack.profiles, has_phases) || std::ranges::any_of(pack.roles, aims_aside);
}

Suite suite_of(const Pack& pack, const Profile& profile) {
  Suite needed = income;
  for (const Mode mode : all_modes) {
    for (std::size_t index = 0; index < choice_count(profile, mode); ++index) {
      if (!offerable(pack, profile, {mode, index})) continue;
      const Int largest = mode == Mode::premade  ? smallest_price(pack, profile, {mode, index}).bodies.count
                          : mode == Mode::single ? profile.pool[index].group_size.max
                                                 : profile.group_size.max;
      needed = std::max(needed, largest > 1 || !pack.population.max_alive.empty() ? groups : draws);
    }
  }
  return needed;
}

} // namespace

Suite suite_of_event(std::size_t type) { return event_suites.at(type); }

Suite suite_of(const Input& input) {
  return std::max(input_suites[input.action.index()], input.rolls ? draws : income);
}

Suite suite_of(const Pack& pack) {
  if (opts_in(pack)) return opt_in;
  const auto cooperates = [&](const Kind& kind) { return kind.elite && pack.roles[kind.role].cooperate; };
  Suite needed = std::ranges::any_of(pack.kinds, cooperates) ? squads : income;
  for (const Addition addition : additions_of(pack)) {
    if (!is_default_of_format_2(addition)) needed = std::max(needed, suite_of(addition));
  }
  for (const Profile& profile : pack.profiles) needed = std::max(needed, suite_of(pack, profile));
  return needed;
}

Suite suite_of(Addition addition) { return addition_suites.at(index_of(addition)); }

bool is_event_of_addition(std::size_t type) { return type >= Event(event::DirectorStarted{}).index(); }

bool is_meant_for(const Pack& pack, const Input& input) {
  const auto turns_on = [&](Addition addition) { return std::ranges::count(additions_of(pack), addition) > 0; };
  if (std::holds_alternative<input::BossPhase>(input.action)) return turns_on(Addition::phases);
  return !std::holds_alternative<input::Summon>(input.action) || turns_on(Addition::summons);
}

bool is_within(Suite suite, const Events& events) {
  const auto cancels = [](const Event& event) { return std::holds_alternative<event::Cancelled>(event); };
  return suite >= arrival || std::ranges::none_of(events, cancels);
}

Input cut_to(Suite suite, Input input) {
  if (suite < draws) input.rolls.reset();
  if (auto* party = std::get_if<input::Party>(&input.action); party != nullptr && suite < reports) {
    for (Player& player : party->players) player.force.reset();
  }
  if (auto* killed = std::get_if<input::Killed>(&input.action); killed != nullptr && suite < opt_in) {
    *killed = {killed->id, killed->pos};
  }
  return input;
}

Events cut_to(Suite suite, Events events) {
  std::erase_if(events, [suite](const Event& event) { return suite_of_event(event.index()) > suite; });
  return events;
}

} // namespace muster::conformance
