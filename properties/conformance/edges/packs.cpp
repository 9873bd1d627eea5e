// The tables are: a anchors, c cues, d difficulties, e plain enemies, s enemies that split, v variants, f a boss's
// phases, g stages, k categories, m meters, n encounters, o pool entries, p profiles, q side directors, r roles,
// t templates, x rules about labels, and y the rows of a step table.
#include "packs.hpp"

namespace muster::conformance::edges {
namespace {

Patterns frame_patterns() {
  return {
      {"pack", R"({"format": <1|2>, "name": "grid", "difficulties": [(d @d)], "max_players": $U,
        "population": %population, "arrival": %arrival, "squads": %squads, "roles": {(r @r: %role)%more_roles},
        "enemies": {(e @e: %plain), (s @s: %splitter), (v @v: %variant), %special_enemies%more_enemies},
        "templates": {(t @t: %template)}, "compatibility": %compatibility,
        "profiles": {(p @p: %lead), (q @q: {%profile})%more_profiles}, "stages": [(g %stage)%more_stages],
        "meters": {"calm": {%meter}, (m @m: {%meter, "kills": <|%kills|%kills>})},
        "anchors": {(a @a: {"pos_m": $P, "radius_m": $0~3L})%more_anchors}, "cues": {(c @c: %cue)%more_cues},
        "tactics": {"timetable": %timetable, "command": %maybe_command}})"},
      {"more_anchors", ""},
      {"more_cues", ""},
      {"more_roles", ""},
      {"more_enemies", ""},
      {"more_profiles", ""},
      {"more_stages", ""},
      {"population", R"({"hard_cap": $4~14N, "boss_slots": $0~3N, "descendants": <"reserve"|"if_room"|"ignore_cap">,
        "max_alive": <|||{(x %label: <$0~2N|$1~4N|$2~6N>)}|{(x %label: $1~4N)}|{(e @e: $1~3N)}>, "max_attackers": %attackers,
        "skip_barred": %flag, "keep_waits": %flag, "area_share": <|0.5|0.75|0.999|$0~1000F>})"},
      {"attackers", "<|[(y $0~3N)]|[$1~2N]>"},
      {"arrival", R"({"stagger_s": <0.001|$1T|$1~2T>, "expiry_s": <$0~3T|$3~12T|$40T>, "reaction_s": $0~2T,
        "ring_m": [$0~2L, $2~5L], "footprint_m": $0~5L})"},
      {"squads",
       R"({"sight_s": $0~3T, "memory_s": $0~6T, "report_s": $0~3T, "region_m": <$1~4L|$1~4L|$1~2F>, "refresh_s": $0~3T})"},
      {"stage", R"({"name": @g, "profile": #p, "boss": <|%boss|%boss|%boss>, "cues": %cues,
        "encounters": %encounters})"},
      {"cues", "<|||[(c <@c|>)]>"},
      {"encounters", "<|||[(n %encounter)]>"},
      {"boss",
       R"({"enemy": <#e|#s|"matriarch">, "count": <1|$1~2|$1~2N>, "profile": #p, "after": <|#p>, "slots": <||$0~4N>,
        "entry_burst": {"window_s": $0~6T, "max_births": 1, "outlast_boss": %flag},
        "phases": <|[(f {"name": @f, "profile": #p})]>})"},
      {"when", R"({"from_s": <||$0~12E>, "until_s": <||||$13~50E>, "min_stage": <||||$1~3S>,
        "max_stage": <||||$3~4S>, "min_players": <||||$1~2>, "max_players": <||||$2~3>, "difficulty": <||||[#d, #d]>,
        "meters": <||{#m: %values}|{#m: %values, "calm": %values}>,
        "stage_from_s": <||||$0~6T>, "stage_until_s": <||||$7~25T>})"},
      {"values", R"({"at_least": <|$0~4M>, "at_most": <|$4~9M>})"},
      {"flag", "<|true|false>"},
      {"weight", "<|$1~3W|$1~3W|$1~3W|$0~1W|0.001>"},
      {"mild", "<1|0.5|2|$1~3000F|$1~3000F|$1~3000F>"},
      {"factor", "<%mild|%mild|%mild|%mild|<0.001|$1~1000000F|1000>>"},
      {"kind", "<#e|#e|#e|#e|#s|#v>"},
      {"label", R"(<#e|#e|#e|#r|"swarm"|"elite">)"},
      {"members", "<{%kind: $1~3N}|{%kind: $1~2N, %kind: $1N}|{%kind: 1, %kind: $1~2, %kind: 1}>"}};
}

Patterns buying_patterns() {
  return {
      {"plain", R"({"cost": %cost, "weight": %weight, "role": #r, "tier": %tier, "reaction_s": <||$0~3T>,
        "summons": <|[(t <@t|@t|>)]>})"},
      {"tier", R"(<||"elite">)"},
      {"cost", "<$0~4C|$1~4C|$1~4C>"},
      {"splitter", R"({"cost": %cost, "role": #r, "splits_into": <{#e: $1~3N}|{#e: $1~2, #e: $1~2}>})"},
      {"variant", R"({"variant_of": #e, "cost": $2~8C, "tier": <"veteran"|"elite">})"},
      {"special_enemies", R"("matriarch": {"role": #r, "splits_into": {#s: $1~2, #e: 1}, "summons": <|[#t]>},
        "veteran": {"variant_of": "e0", "cost": $4~6C, "tier": "veteran", "tags": ["swarm"]},
        "captain": {"variant_of": "e0", "cost": $5~8C, "tier": "elite"})"},
      {"template", R"({"members": %members, "weight": %weight, "when": <||%when>, %ration})"},
      {"ration", R"("cooldown_s": <|||$1~8T>, "max_times": <|||||$1~3>)"},
      {"compatibility", R"({"exclude": [(x <|[%label, %label]>)],
        "prefer": [(x <|{"given": %label, "then": %label, "factor": <%factor|%factor|1000|0.001>}>)]})"},
      {"lead", R"({%profile, "alongside": <||[(q <@q|@q|@q|>)]>, "next": %next})"},
      {"next", "<|||||[%successor]>"},
      {"profile", R"(%purse, "cadence_s": %cadence, "limit": <||$0~10N>, "group_size": %size, "patience_s": $0~6T,
        "modes": <{"single": 1}|{"procedural": 1}|%modes|%modes>, "templates": [(t <@t|#t>)],
        <"pool": [(o {%entry})]|"pool": [(o {%entry, "category": #k})], "categories": {(k @k: <$1~3W|$0~2W>)}>,
        "levels": <|||[(y %override)]>, "anchor": <||||||#a>, "resets": <||[#m, "calm"]>,
        "cadence_scale": <||||||%by_meters|{#m: [[$0~6M, <0.001|1000>]]}>, "rest_s": <|||$1~5T>, "by_players": <||||[%override, %override, %override]>,
        "by_difficulty": <||||{#d: %override, #d: %override}>, "too_cheap": <||||||$1~4|$1~4|<257|10000>>, "repeat": <|||$2~3N>,
        "promote": <||["veteran", {"tier": "elite", "when": <|%when>}]>, "after_purchase_s": <||||%cadence>)"},
      {"purse", R"(<%income|%income|%income|%income|%vast_income>, "ceiling": <$4~8B|$8~20B>, "start_credits": $0~4B)"},
      {"income", R"("income_per_s": <$0~3R|$1~3R|$1~9R>, "scale": <|%scale>)"},
      {"vast_income", R"(<"income_per_s": <100000000|$1~99999999999F>, "scale": {"stage": [$1~1000F], %growth}|
        "income_per_s": $1~99999F, "scale": {"time": [[0, $1~1000000F]], "players": [$1~1000000F], %growth}>)"},
      {"growth", R"("coefficient": <|%coefficient>)"},
      {"cadence", "<$1T|$1~3T|$1~3T|[$1T, $1~3T]>"},
      {"size", "<|[1, $1~4N]|[$1~2N, $2~4N]|[$2~3N, $3~5N]>"},
      {"modes", R"({"single": $0~2W, "template": $0~3W, "procedural": $1~3W})"},
      {"entry",
       R"("enemy": <%kind|%kind|"e0">, "weight": %weight, "group_size": <|%size>, "when": <|||%when>, %ration)"},
      {"override", R"({"cadence_s": <|%cadence>, "limit": <|$0~10N>, "group_size": %size})"},
      {"scale", R"({"time": <|[(y [$@1E, <1|$0~2000F|0>])]|[[$1~9E, %mild], [$10~30E, %mild]]>,
        "stage": <|[(y $0~2000F)]>, "players": <|[%mild, %mild, %mild]>, "difficulty": <|{#d: %mild}>,
        "meters": <||%by_meters>, %growth})"},
      {"coefficient", R"({"weight": <|%factor>, "start": <|[%factor, %factor]>, "gain": [%factor, %factor],
        "every_s": <0.001|$1~4T|$1~4T>, "from_s": <|$0~9E|$0~9E>, "steps": <$0~9|$0~30|2000>,
        "per_stage": <|$1000~3000F|1000>})"},
      {"by_meters", "<{#m: %steps}|{#m: %steps, \"calm\": %steps}>"},
      {"steps", "<[[$0~3M, %mild], [$4~8M, %mild]]|[(y [$@1, $1~2000F])]>"}};
}

Patterns pacing_patterns() {
  return {
      {"meter", R"("min": <|$0~2M>, "start": $2~6M, "max": $6~10M, "host": <true|true|false>,
        "per_stage": <|$1~3M|-$1~3M>,
        "drift": <|{"by": <$1~2M|-$1~2M|1|-1>, "every_s": <$1~4T|$1~4T|0.001>}>)"},
      {"kills", R"({"points": <$1~4M|-$1~4M|$1~9M>, "fade_m": <|[$0~2L, $2~5L]|[0, 100000]>, "hidden": <|$0~1000F|0>,
        "facing_away": <|$0~1000F|0>})"},
      {"successor", R"({"profile": #p, "after_s": $1~12T, "when": <|%when>})"},
      {"encounter", R"({"profile": <#q|#p>, "at_s": $0~8T, "when": <||%when>, "for_s": <|$1~8T|$1~8T>,
        <"anchor": null|"anchor": #a, "near_m": <|$0~4L>>})"},
      {"cue", R"({"members": <%members|%members|{%kind: $3~9N, %kind: $1~4N}>, "at_s": <|$0~8T>, "when": <||%when>,
        "wait_for_opportunity": %flag, "keep_inner_radius": %flag, <"anchor": null|%post|%post|%post>})"},
      {"post", R"("anchor": #a, <"near_m": <|$1~4L>|"near_m": $1~2L, "sleep_m": $2~3L|"near_m": $1L, "sleep_m": $1L>,
        <"objective": <|"guard"|"hold">|"patrol": {"route_m": [$P, (y $P)], "pause_s": $0~2T}>)"}};
}

Patterns fighting_patterns() {
  return {
      {"role", R"({"stance": %stance, "range_m": [$0~2L, $2~5L],
        "cooldown_s": $0~4T, "pursuit_s": $0~7T, "cooperate": <|%cooperate|%cooperate|%cooperate>,
        "support": {"allies": <|[%label, %label]>, "range_m": $0~5L, "targets": <$0~3N|$1~2>, "stacks": <1|$1~2N>},
        "target": <||||"ambusher"|"flanker"|"shy">, "lead_m": $0~5L, "shy_m": $0~4L, "corner_m": <|$P>})"},
      {"stance", R"(<"close"|"close"|"hold"|"hold"|"support">)"},
      {"cooperate", R"({"join_m": $0~3L, "leave_m": $3~5L, "dwell_s": $0~3T, "partners": <$0~3N|$1~2>,
        "reports_back": <true|false>})"},
      {"timetable",
       R"(<|||[{"periods_s": [$0~6T, (y $0~6T), $0~6T]}]|[(y {"from_stage": $@1S, "periods_s": [$1~9T, $0~9T, $0~9T]})]>)"},
      {"maybe_command", "<||%command>"},
      {"command", R"({"skills": {(d @d: {"decision_s": <0.001|$1~2T>, "traps": <0|1|1|$0~1000F>})},
        "skill_by": <||{"meter": "calm", "rows": [[$0~4M, #d], [$5~8M, #d]]}>, "engage_m": $0~5L,
        "retreat_ratio": <0.5|1|1.001|2|2.5|1000|1000|1000|$1~4000F>, "retreat_m": $0~5L, "regroup_m": $0~5L,
        "scattered": <0|0.25|0.333|0.499|0.5|0.999|1|1|$0~1000F>, "explore_m": $0~5L, "explore_s": $0~4T, "bait_from": $1~3N,
        "bait_share": <0|0.5|1|$0~1000F>, "trap_m": <$0~5L|$4L>, "trap_s": $0~5T, "order_s": $0~4T, "spacing_m": $0~3L,
        "spacing_by": <||{"meter": "calm", "rows": [[$0~4M, $0~2L], [$5~8M, $1~3L]]}>})"}};
}

/// Little stands in the way of a birth, so that there are soon several squads. Some fights are mostly of enemies that
/// take lanes, and some of elites that support.
Patterns for_a_fight(Random& random) {
  Patterns patterns{{"population", R"({"hard_cap": %cap, "boss_slots": 0, "max_attackers": %attackers})"},
                    {"arrival", R"({"stagger_s": 0.001, "expiry_s": $40T, "reaction_s": $0~2T, "ring_m": [0, 100000],
             "footprint_m": 100000})"},
                    {"lead", R"({"income_per_s": 0, "ceiling": 0, "cadence_s": $1~3T, "group_size": %squad,
             "modes": {"single": 1, "procedural": 3}, "pool": [(e @e), #s]})"},
                    {"cost", "0"},
                    {"compatibility", "{}"},
                    {"cues", "<||[(c <@c|>)]>"},
                    {"encounters", "null"},
                    {"maybe_command", "<|%command>"}};
  patterns.merge(random.either<Patterns>(
      {{},
       {},
       {},
       {{"stance", R"("hold")"}, {"maybe_command", "null"}, {"squad", "[$2N, $6~18N]"}, {"cap", "$18N"}},
       {{"stance", R"(<"close"|"support">)"},
        {"tier", R"(<|"elite">)"},
        {"maybe_command", "null"},
        {"squad", "[1, 2]"}}}));
  patterns.merge(Patterns{{"squad", "[1, $2~6N]"}, {"cap", "$6~12N"}});
  return patterns;
}

Patterns for_pacing() {
  return {
      {"cues", "[(c <@c|@c|@c|>)]"}, {"encounters", "<|[(n %encounter)]>"}, {"next", "<|[%successor, %successor]>"}};
}

} // namespace

// `merge` keeps the patterns that are there already, so those of the focus come first.
Patterns patterns_for(Focus focus, Random& random) {
  Patterns all = focus == Focus::fighting ? for_a_fight(random) : focus == Focus::pacing ? for_pacing() : Patterns{};
  for (Patterns part : {frame_patterns(), buying_patterns(), pacing_patterns(), fighting_patterns()}) all.merge(part);
  return all;
}

} // namespace muster::conformance::edges
