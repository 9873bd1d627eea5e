// The fields of every part of a snapshot, in the order in which they are saved.
//
// A field that is added to the rules stops the build here. List it, state in invariants.cpp what `step` assumes of it,
// carry it in patch/ if it depends on the pack, and raise `snapshot_format`. `restore` must go on reading the earlier
// formats: tests/snapshots holds one of each.
#pragma once

#include "legend.hpp"

#include <tuple>
#include <utility>

namespace muster::engine::saved {

struct AnyField {
  template <class T> operator T() const;
};

template <class T, std::size_t... Index> consteval bool can_take(std::index_sequence<Index...> /*fields*/) {
  return requires { T{(void(Index), AnyField{})...}; };
}

template <class T, class... Field> consteval auto every(Field T::*... field) {
  constexpr std::size_t listed = sizeof...(Field);
  static_assert(can_take<T>(std::make_index_sequence<listed>()) && !can_take<T>(std::make_index_sequence<listed + 1>()),
                "a snapshot must save every field of this struct");
  return std::tuple{field...};
}

/// A tuple of pointers to members, for each struct below.
template <class T> inline constexpr auto fields = nullptr;

template <> inline constexpr auto fields<Position> = every(&Position::x, &Position::y, &Position::z);
template <> inline constexpr auto fields<Pcg32> = every(&Pcg32::state, &Pcg32::increment);
template <> inline constexpr auto fields<Streams> = every(&Streams::cadence, &Streams::selection, &Streams::area);
template <> inline constexpr auto fields<Bodies<Int>> = every(&Bodies<Int>::count, &Bodies<Int>::slots);
template <> inline constexpr auto fields<Choice> = every(&Choice::mode, &Choice::index, &Choice::promotion);
template <>
inline constexpr auto fields<SavedChoice> = every(&SavedChoice::choice, &SavedChoice::drawn_at, &SavedChoice::bought);
template <> inline constexpr auto fields<RationUse> = every(&RationUse::ready_at, &RationUse::times);
template <> inline constexpr auto fields<Request> = every(&Request::id, &Request::area);
template <> inline constexpr auto fields<PartyMember> = every(&PartyMember::player, &PartyMember::passed_over);
template <> inline constexpr auto fields<Pending> = every(&Pending::body, &Pending::expires_after);
template <> inline constexpr auto fields<Sight> = every(&Sight::since, &Sight::clear_shot);
template <> inline constexpr auto fields<Tie> = every(&Tie::group, &Tie::since);
template <> inline constexpr auto fields<Lane> = every(&Lane::bearing, &Lane::until);
template <> inline constexpr auto fields<PatrolProgress> = every(&PatrolProgress::point, &PatrolProgress::paused_until);
template <> inline constexpr auto fields<Assignment> = every(&Assignment::objective, &Assignment::region);

template <>
inline constexpr auto fields<Issued> = every(&Issued::enemy, &Issued::group, &Issued::request, &Issued::sighting);

template <>
inline constexpr auto fields<Ticket<Int>> = every(&Ticket<Int>::status, &Ticket<Int>::start, &Ticket<Int>::cost,
                                                  &Ticket<Int>::slots, &Ticket<Int>::of_boss);

template <>
inline constexpr auto fields<Sighting<Int>> = every(&Sighting<Int>::serial, &Sighting<Int>::observer,
                                                    &Sighting<Int>::player, &Sighting<Int>::life, &Sighting<Int>::x,
                                                    &Sighting<Int>::y, &Sighting<Int>::z, &Sighting<Int>::seen_at,
                                                    &Sighting<Int>::force);

template <>
inline constexpr auto fields<Player> = every(&Player::id, &Player::life, &Player::alive, &Player::pos, &Player::area,
                                             &Player::force);

template <>
inline constexpr auto fields<Body> = every(&Body::id, &Body::kind, &Body::group, &Body::ticket, &Body::pressure);

template <>
inline constexpr auto fields<Knowledge> = every(&Knowledge::player, &Knowledge::latest, &Knowledge::sight,
                                                &Knowledge::earlier, &Knowledge::pursuit_until);

template <>
inline constexpr auto fields<Intent> = every(&Intent::goal, &Intent::pos, &Intent::player, &Intent::ally,
                                             &Intent::until);

template <>
inline constexpr auto fields<Enemy> = every(&Enemy::body, &Enemy::pos, &Enemy::ready_at, &Enemy::cooled_at,
                                            &Enemy::knows, &Enemy::island, &Enemy::unseen_allies, &Enemy::watched,
                                            &Enemy::ties, &Enemy::supports, &Enemy::supported_by, &Enemy::intent,
                                            &Enemy::lane, &Enemy::patrol);

template <>
inline constexpr auto fields<Manoeuvre> = every(&Manoeuvre::state, &Manoeuvre::pos, &Manoeuvre::contact,
                                                &Manoeuvre::spacing, &Manoeuvre::posture, &Manoeuvre::since,
                                                &Manoeuvre::next_decision, &Manoeuvre::order, &Manoeuvre::forced_until,
                                                &Manoeuvre::weighed_trap, &Manoeuvre::random);

template <>
inline constexpr auto fields<Group> = every(&Group::id, &Group::recipient, &Group::origin, &Group::pressure,
                                            &Group::members, &Group::squad, &Group::has_news, &Group::next_report,
                                            &Group::guests, &Group::assignment, &Group::next_refresh, &Group::anchor,
                                            &Group::cue, &Group::manoeuvre, &Group::director, &Group::summoned);

template <>
inline constexpr auto fields<CueInPlay> = every(&CueInPlay::id, &CueInPlay::fired, &CueInPlay::owed,
                                                &CueInPlay::retry_at, &CueInPlay::waits);

template <>
inline constexpr auto fields<StageInPlay> = every(&StageInPlay::id, &StageInPlay::number, &StageInPlay::boss_entered,
                                                  &StageInPlay::started_at, &StageInPlay::window_end,
                                                  &StageInPlay::boss_phases, &StageInPlay::cleared_at,
                                                  &StageInPlay::encounters);

template <>
inline constexpr auto fields<Purse<Int>> = every(&Purse<Int>::next_opportunity, &Purse<Int>::may_buy,
                                                 &Purse<Int>::starts, &Purse<Int>::bank, &Purse<Int>::pending_cost);

template <>
inline constexpr auto fields<DirectorState> = every(&DirectorState::profile, &DirectorState::started_at,
                                                    &DirectorState::purse, &DirectorState::saved,
                                                    &DirectorState::streams, &DirectorState::id);

template <> inline constexpr auto fields<Sides<Int>> = every(&Sides<Int>::first, &Sides<Int>::second);
template <> inline constexpr auto fields<ExclusionPart> = every(&ExclusionPart::rule, &ExclusionPart::sides);
template <> inline constexpr auto fields<NthName> = every(&NthName::name, &NthName::nth);
template <> inline constexpr auto fields<AnchorLegend> = every(&AnchorLegend::id, &AnchorLegend::name);
template <> inline constexpr auto fields<CueLegend> = every(&CueLegend::name, &CueLegend::untouched);
template <>
inline constexpr auto fields<KindLegend> = every(&KindLegend::id, &KindLegend::name, &KindLegend::exclusions,
                                                 &KindLegend::fits_cue);

template <>
inline constexpr auto fields<DirectorLegend> = every(&DirectorLegend::profile, &DirectorLegend::procedural,
                                                     &DirectorLegend::choice, &DirectorLegend::promotion);

template <>
inline constexpr auto fields<EncounterLegend> = every(&EncounterLegend::profile, &EncounterLegend::anchor,
                                                      &EncounterLegend::at, &EncounterLegend::when,
                                                      &EncounterLegend::near, &EncounterLegend::lasts);

template <>
inline constexpr auto fields<RationLegend> = every(&RationLegend::ration, &RationLegend::profile, &RationLegend::row,
                                                   &RationLegend::when, &RationLegend::terms);

template <>
inline constexpr auto fields<Legend> = every(&Legend::difficulty, &Legend::stage, &Legend::room, &Legend::window,
                                             &Legend::boss, &Legend::boss_entered_at, &Legend::phases, &Legend::phase,
                                             &Legend::chain, &Legend::encounters, &Legend::directors, &Legend::cues,
                                             &Legend::meters, &Legend::kinds, &Legend::anchors, &Legend::rations);

/// How many fields at the end of the struct a snapshot of format 1, and one of format 2, lacks. They keep their initial
/// values.
using Lacking = std::array<std::size_t, 2>;
template <class T> inline constexpr Lacking lacking{0, 0};
template <> inline constexpr Lacking lacking<CueInPlay>{1, 0};
template <> inline constexpr Lacking lacking<StageInPlay>{4, 3};
template <> inline constexpr Lacking lacking<Choice>{1, 1};
template <> inline constexpr Lacking lacking<SavedChoice>{1, 1};
template <> inline constexpr Lacking lacking<Group>{2, 2};

template <class T> void each_field(T& value, Int format, auto visit) {
  if constexpr (std::same_as<std::remove_const_t<T>, Snapshot>) {
    // The format lists the fields of the population and the director among the snapshot's own.
    auto& [seed, difficulty, issued, now, population, director, others, stage, request, party, queue, enemies, groups,
           counted, meters, rations, cues, posture, squads_due] = value;
    auto& [next_birth, pending, living, boss] = population;
    auto& [profile, started_at, purse, saved, streams, always_the_lead] = director;
    auto& [next_opportunity, may_buy, starts, bank, pending_cost] = purse;
    const auto visit_all = [&](auto&... field) { (visit(field), ...); };
    visit_all(seed, difficulty, issued, streams, now, next_opportunity, next_birth, may_buy, starts, bank, pending_cost,
              pending, living, boss, stage, profile, saved, request, party, queue, enemies, groups, counted, started_at,
              meters, cues, posture, squads_due);
    if (format >= 3) visit_all(others, rations);
  } else {
    using Struct = std::remove_const_t<T>;
    const std::size_t saved =
        std::tuple_size_v<decltype(fields<Struct>)> - (format < 3 ? lacking<Struct>[index_of(format - 1)] : 0);
    std::size_t index = 0;
    std::apply([&](auto... field) { ((index++ < saved ? visit(value.*field) : void()), ...); }, fields<Struct>);
  }
}

} // namespace muster::engine::saved
