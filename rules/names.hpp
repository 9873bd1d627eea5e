// How each enumeration is spelled in packs and traces. Every list is in the order of its enumeration.
#pragma once

#include "event.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace muster {

template <class... Words> constexpr auto words(Words... all) { return std::array{std::string_view{all}...}; }

constexpr auto names(Mode) { return words("single", "template", "procedural"); }
constexpr auto names(Descendants) { return words("reserve", "if_room", "ignore_cap"); }
constexpr auto names(Stance) { return words("close", "hold", "support"); }
constexpr auto names(BirthSource) { return words("purchase", "boss", "descendant", "cue", "summon"); }
constexpr auto names(RefusalReason) { return words("too_near", "too_far", "outside_footprint", "outside_anchor"); }
constexpr auto names(RemovalReason) { return words("retired", "stage_change", "reset", "slept"); }
constexpr auto names(DenialReason) {
  return words("not_alive", "arriving", "no_sight", "no_clear_shot", "cooldown", "attacker_cap");
}
constexpr auto names(PartingReason) { return words("pack_gone", "too_far", "unreachable"); }
constexpr auto names(Objective) { return words("press", "guard", "hold"); }
constexpr auto names(Targeting) { return words("direct", "ambusher", "flanker", "shy"); }
constexpr auto names(Directive) { return words("attack", "retreat", "regroup"); }
constexpr auto names(Posture) { return words("offensive", "defensive", "hold_position"); }

constexpr auto names(SquadState) {
  return words("idle", "exploring", "engaging", "retreating", "regrouping", "setting_trap", "baiting");
}

constexpr auto names(Goal) {
  return words("wait", "advance", "guard", "close", "hold", "take_lane", "pursue", "escort", "ambush", "flank",
               "withdraw", "scatter", "patrol", "pause", "march");
}

constexpr auto names(SkipReason) {
  return words("no_area", "nothing_on_offer", "no_room", "max_alive", "no_credits", "excluded", "resting", "rationed",
               "too_cheap");
}

constexpr auto names(SummonDenial) {
  return words("not_listed", "entry_window", "not_on_offer", "rationed", "no_area", "no_room", "max_alive");
}

constexpr auto names(CancelReason) {
  return words("expired", "wipe", "stage_change", "boss_entry", "boss_defeat", "reset", "phase_change",
               "encounter_end");
}

constexpr auto names(IgnoreReason) {
  return words("bad_time", "bad_position", "illegal_roll", "too_many_players", "duplicate_player", "unknown_stage",
               "stale_stage", "stale_request", "not_alive", "boss_family", "no_boss", "boss_already_entered",
               "wrong_body_count", "bad_force", "unknown_meter", "not_host_meter", "not_commanded", "unknown_template",
               "unknown_phase", "stale_phase");
}

template <class Enum> constexpr std::string_view name_of(Enum value) { return names(Enum{})[index_of(value)]; }

template <class Enum> constexpr std::optional<Enum> from_name(std::string_view name) {
  constexpr auto all = names(Enum{});
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (all[index] == name) return static_cast<Enum>(index);
  }
  return std::nullopt;
}

} // namespace muster
