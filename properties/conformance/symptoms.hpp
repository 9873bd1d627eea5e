// The table from which rules are cited. Each list here is of words that are parted by spaces.
#pragma once

#include <array>
#include <string_view>

namespace muster::conformance {

/// A row applies to a difference in one of its `subjects` if all of its `clues` are there. Words that are joined by `|`
/// are alternatives. A clue is one of these:
///   - the field that differs, or `presence` if one side lacks the event;
///   - either side's `reason`, `source`, `goal`, `state`, `objective` or `mode`, or `purchased` or `skipped` for the
///   other;
///   - `on:` and the step's input, or `with:` and an event that the reference gives in this step;
///   - `after:` and an input or an event of this run, or `rolls`, `wipe`, `anchor`, `trap`, `areas` or `new_party`;
///   - `pack:` and something that the pack uses.
struct Symptom {
  std::string_view subjects;
  std::string_view clues;
  std::string_view rules;
};

/// The likelier come first.
inline constexpr auto symptoms = std::to_array<Symptom>({
    {"ignored", "illegal_roll", "ROL-2 ROL-3"},
    {"ignored", "illegal_roll on:advance after:areas", "ARE-2 ARE-4"},
    {"ignored", "illegal_roll on:advance", "SEL-3 GRP-6"},
    {"ignored", "not_commanded", "CMD-2 CMD-1 DTH-5"},
    {"t", "", "STP-2"},
    {"bank banks", "with:profile_started|with:director_started", "STG-2"},
    {"bank banks", "with:cancelled", "ARR-6"},
    {"bank banks", "with:cued", "CUE-4"},
    {"bank banks", "on:advance", "INC-2 INC-1 INC-3"},
    {"bank banks", "with:purchased", "BUY-1"},
    {"bank banks", "on:advance pack:meters", "MET-6"},
    {"alive pending", "", "STP-1"},
    {"pending", "with:cancelled", "ARR-6"},
    {"pending", "on:advance", "ARR-5"},
    {"alive", "with:died", "DTH-1"},
    {"profile_started", "on:advance", "PHA-1 SEL-2"},
    {"profile_started", "on:killed", "BOS-3"},
    {"profile_started", "on:reset", "STG-4"},
    {"profile_started", "on:start_stage|on:boss_entered|on:boss_phase", "STG-2"},

    {"purchased skipped", "no_area", "OPP-2 ARE-1"},
    {"purchased skipped", "nothing_on_offer purchased|skipped|reason", "SEL-3 SEL-2"},
    {"purchased skipped", "mode", "SEL-4 SEL-1 SEL-3 SEL-2"},
    {"purchased skipped", "choice", "SEL-6 SEL-1 SEL-4 SEL-3"},
    {"purchased skipped", "choice pack:categories", "SEL-5"},
    {"purchased", "area", "ARE-3 ARE-2 ARE-4 ARE-1"},
    {"purchased", "area after:new_party", "ARE-5"},
    {"purchased", "members single", "GRP-2 GRP-1 SEL-6"},
    {"purchased", "members template", "GRP-3"},
    {"purchased", "members procedural", "GRP-6 GRP-4 GRP-5"},
    {"purchased", "members procedural pack:exclude", "GRP-7"},
    {"purchased", "members procedural", "SEL-6 GRP-1"},
    {"purchased", "members|group", "BUY-1"},
    {"purchased skipped", "reason|purchased|skipped", "GRP-1"},
    {"purchased skipped", "reason|purchased|skipped procedural", "GRP-8"},
    {"purchased skipped", "excluded", "GRP-7"},
    {"purchased skipped", "purchased|skipped", "SEL-1 SEL-6 SEL-3"},
    {"purchased skipped", "presence", "OPP-1 STG-3"},
    {"purchased skipped", "presence after:wipe", "PTY-3"},
    {"purchased skipped", "presence pack:meters", "MET-6"},
    {"purchased skipped", "presence|members|reason pack:levels", "LVL-1"},
    {"purchased skipped", "presence after:boss_entered", "BOS-2"},
    {"purchased skipped", "presence|mode|choice|members|area after:rolls", "ROL-1"},
    {"purchased skipped", "presence|mode|choice after:reset", "STG-4"},
    {"purchased skipped", "presence|mode|choice", "RND-4"},

    {"placement_requested", "area", "ARE-5 ARE-4"},
    {"placement_requested placement_refused born", "anchor|outside_anchor", "ANC-1"},
    {"placement_requested placement_refused", "near|presence|reason after:anchor", "ANC-1"},
    {"placement_requested", "", "ARR-1"},
    {"placement_requested", "near", "ARR-7"},
    {"placement_requested", "id|enemy|presence after:placement_failed|after:placement_refused", "ARR-2 ARR-3"},
    {"placement_requested", "presence after:born", "ARR-4"},
    {"placement_requested", "presence after:cancelled", "ARR-6"},
    {"placement_refused", "", "ARR-3"},
    {"born", "ready_at", "ARR-7"},
    {"born", "on:killed", "DTH-2"},
    {"born", "on:killed presence|enemy", "DTH-3"},
    {"born", "on:killed pos", "DTH-1 SEE-2"},
    {"born", "on:killed group", "DTH-5"},
    {"born", "on:boss_entered", "BOS-2"},
    {"born", "on:placed", "ARR-4 ARR-3"},
    {"cancelled", "refund", "ARR-6"},
    {"cancelled", "expired", "ARR-5"},
    {"cancelled", "wipe", "PTY-3"},
    {"cancelled", "boss_entry", "BOS-2"},
    {"cancelled", "boss_defeat", "BOS-3"},
    {"cancelled", "phase_change on:advance", "PHA-1"},
    {"cancelled removed", "stage_change", "STG-1"},
    {"cancelled removed", "reset", "STG-4"},
    {"cancelled", "", "ARR-6"},
    {"removed", "slept", "CUE-5"},

    {"report", "seen_at|observer|pos|life|force", "REP-4 REP-3 SEE-2"},
    {"report", "from", "REP-3"},
    {"report", "presence|to|from with:cancelled after:joined", "DTH-5"},
    {"report", "presence|to|player|from", "REP-2 SEE-1 REP-4 REP-1 REP-3"},
    {"attack_denied", "attacker_cap", "TAC-1"},
    {"attack_allowed attack_denied", "", "ATK-1"},
    {"attack_denied", "cooldown", "ATK-2"},
    {"attack_denied", "arriving", "ARR-7"},
    {"attack_denied", "no_sight|no_clear_shot", "SEE-1 SEE-2"},
    {"attack_denied", "no_sight after:new_party", "SEE-4"},

    {"assigned", "region|objective", "ASG-2 NUM-5"},
    {"assigned", "presence|group", "ASG-1 ASG-2"},
    {"assigned", "after:new_party", "ARE-5"},
    {"joined", "", "COO-3 COO-1"},
    {"left", "", "COO-2"},
    {"left", "pack_gone", "DTH-5 COO-1"},
    {"support_started support_ended", "", "SUP-2 SUP-1"},
    {"joined left support_started support_ended", "after:died|after:removed", "SQD-2"},
    {"intent", "player", "INT-2"},
    {"intent", "scatter", "TAC-2"},
    {"intent", "patrol|pause|guard", "CUE-7"},
    {"intent", "escort", "SUP-3"},
    {"intent", "march|ambush|withdraw|hold|advance after:squad_state", "CMD-8"},
    {"intent", "march|ambush|withdraw|advance pos|presence after:squad_state", "CMD-7"},
    {"intent", "flank|ambush|withdraw pack:targets", "TAC-3"},
    {"intent", "close|pursue goal|pos|until|presence", "ENG-1"},
    {"intent", "take_lane", "ENG-2"},
    {"intent", "take_lane pos|presence", "ENG-3 NUM-6"},
    {"intent", "pursue|until after:observe after:new_party", "SEE-4"},
    {"intent", "pursue|until after:observe", "SEE-3 INT-2 SEE-1"},
    {"intent", "presence", "INT-4"},
    {"intent", "", "INT-1"},
    {"intent", "pos escort|pursue|ambush|withdraw", "NUM-7"},

    {"meter_changed", "on:advance", "MET-3"},
    {"meter_changed", "on:killed", "MET-5"},
    {"meter_changed", "on:start_stage", "MET-4"},
    {"meter_changed", "on:meter", "MET-2"},
    {"meter_changed", "with:profile_started", "STG-2"},
    {"meter_changed", "", "MET-1"},
    {"cue_fired", "", "CUE-3 CUE-2 SEL-2"},
    {"cued", "", "CUE-4 CUE-2"},
    {"cued", "after:cancelled", "CUE-6"},
    {"cue_fired cued", "after:removed", "CUE-5 CUE-1"},
    {"cued summoned", "area", "ARE-1 CUE-4"},
    {"squad_state", "spacing", "CMD-3 MET-6"},
    {"squad_state", "after:order|after:stance", "CMD-3 CMD-2"},
    {"squad_state", "state|pos|presence", "CMD-5 CMD-3 CMD-4"},
    {"squad_state", "setting_trap|baiting|after:trap", "CMD-6"},
    {"squad_state", "presence", "CMD-1"},
});

/// For each type of input, the rule that says what the input does and when it is ignored.
inline constexpr auto rules_of_inputs =
    std::to_array<std::string_view>({"PTY-1", "STG-1", "STP-2", "ARR-2", "ARR-2", "DTH-1", "DTH-4", "BOS-1", "SEE-2",
                                     "ATK-1", "STG-4", "MET-2", "CMD-2", "CMD-2", "ADD-9", "ADD-10"});

struct AdditionSymptom {
  std::string_view changes; ///< the events and totals that it can change
  std::string_view own{};   ///< the events, totals, fields and reasons that it brings, for which it is cited first
};

/// In the order of `Addition`, which is that of their numbers.
inline constexpr auto addition_symptoms = std::to_array<AdditionSymptom>({
    {"purchased skipped ignored"},
    {"purchased ignored"},
    {"purchased skipped ignored"},
    {"purchased skipped placement_requested cue_fired cued director_started"},
    {"purchased skipped cued"},
    {"placement_refused placement_requested born", "keep_inner_radius"},
    {"purchased skipped ignored cancelled bank meter_changed", "director_started director_stopped director banks"},
    {"purchased skipped ignored cancelled banks meter_changed", "director_started director_stopped encounter_end"},
    {"purchased skipped profile_started placement_requested cancelled", "unknown_phase stale_phase"},
    {"ignored", "summoned summon_denied summon unknown_template"},
    {"purchased skipped born cued summoned summon_denied"},
    {"purchased skipped ignored", "resting"},
    {"purchased skipped ignored summoned summon_denied"},
    {"purchased skipped ignored summoned summon_denied", "rationed"},
    {"purchased skipped ignored profile_started cue_fired director_started summoned summon_denied"},
    {"purchased skipped ignored", "promotion"},
    {"purchased skipped ignored", "too_cheap"},
    {"purchased skipped ignored"},
    {"purchased skipped ignored"},
    {"bank banks"},
});

} // namespace muster::conformance
