// The fields that say when and where: conditions, meters, anchors, cues and encounters.
#include "common_shapes.hpp"

namespace muster::content::format {

static Shape meter_change() { return whole(-limits::meter, limits::meter); }

void state(Fields<MeterRange>& bounds) {
  bounds.noun = "a meter's bounds";
  bounds.computed<&MeterRange::meter>("meter");
  bounds.optional("at_least", meter_value(), "The lowest value.");
  bounds.optional("at_most", meter_value(), "The highest value.");
  bounds.computed<&MeterRange::values>("values");
}

void state(Fields<When>& when) {
  when.noun = "a `when`";
  when.with_default("from_s", seconds(), "0", "The first run time at which it holds.");
  when.optional("until_s", seconds(above_zero), "The run time from which it no longer holds.");
  when.computed<&When::time>("time_ms");
  when.with_default("stage_from_s", seconds(), "0", "The first time since the stage started at which it holds.");
  when.optional("stage_until_s", seconds(above_zero),
                "The time since the stage started from which it no longer holds.");
  when.computed<&When::stage_time>("stage_time_ms").omitted_at_default();
  when.with_default("min_stage", stage_number(), "1", "The lowest stage number.");
  when.optional("max_stage", stage_number(), "The highest stage number.");
  when.computed<&When::stage_number>("stage_number");
  when.with_default("min_players", players(), "1", "The fewest connected players.");
  when.optional("max_players", players(), "The most connected players.");
  when.computed<&When::players>("players");
  when.optional("difficulty", set_of(Subject::difficulty, capacity::difficulties),
                "The difficulties on which it holds. With an empty list it never holds. By default, all.")
      .fills<&When::difficulties>("difficulties")
      .special(Special::difficulties);
  when.optional("meters", for_each(Subject::meter, object<MeterRange>(), capacity::steps),
                "For a meter, the values at which it holds.")
      .fills<&When::meters>();
}

void state(Fields<Drift>& drift) {
  drift.noun = "a `drift`";
  drift.required("by", meter_change(), "What each tick adds.").fills<&Drift::by>();
  drift
      .with_default("every_s", seconds(above_zero), "1",
                    "The run time between two ticks. The ticks fall on its multiples.")
      .fills<&Drift::every>("every_ms");
}

void state(Fields<KillScore>& kills) {
  kills.noun = "`kills`";
  kills.required("points", meter_change(), "What a kill adds, before the factors. The result is rounded towards 0.")
      .fills<&KillScore::points>();
  kills
      .optional("fade_m", range(metres()),
                "A kill scores in full within the first distance from the killer. The score falls evenly to nothing at "
                "the second.")
      .fills<&KillScore::fade>("fade_mm");
  kills.with_default("hidden", share(), "1", "The factor if the enemy could not see its killer.")
      .fills<&KillScore::hidden>("hidden_milli");
  kills.with_default("facing_away", share(), "1", "The factor if the enemy faced away from its killer.")
      .fills<&KillScore::facing_away>("facing_away_milli");
}

void state(Fields<Meter>& meter) {
  meter.noun = "a meter";
  meter.computed<&Meter::name>("name");
  meter.with_default("min", meter_value(), "0", "Its lowest value.");
  meter.required("max", meter_value(), "Its highest value.");
  meter.computed<&Meter::bounds>("bounds");
  meter.optional("start", meter_value(), "Its value when the run begins. By default, `min`.").fills<&Meter::start>();
  meter.with_default("host", flag(), "false", "Whether the game may change it, with the input `meter`.")
      .fills<&Meter::host>();
  meter.optional("drift", object<Drift>(), "A steady change, while a stage is in play and a player lives.")
      .fills<&Meter::drift>();
  meter
      .with_default("per_stage", meter_change(), "0",
                    "What the start of each stage adds, except the run's first stage.")
      .fills<&Meter::per_stage>();
  meter.optional("kills", object<KillScore>(), "What each kill adds.").fills<&Meter::kills>();
}

void state(Fields<MeterScale::Row>& row) {
  row.computed<&MeterScale::Row::from>("from");
  row.computed<&MeterScale::Row::value>("factor_milli");
}

void state(Fields<MeterScale>& scale) {
  scale.computed<&MeterScale::meter>("meter");
  scale.computed<&MeterScale::rows>("rows");
}

void state(Fields<Anchor>& anchor) {
  anchor.noun = "an anchor";
  anchor.computed<&Anchor::name>("name");
  anchor.required("pos_m", position(), "Its centre, as [x, y, z] with y up.").fills<&Anchor::pos>("pos_mm");
  anchor.required("radius_m", metres(), "The radius of the level disc in which enemies are born.")
      .fills<&Anchor::radius>("radius_mm");
}

void state(Fields<Patrol>& patrol) {
  patrol.noun = "a `patrol`";
  patrol
      .required("route_m", nonempty_list(position()),
                "The points of a loop, each as [x, y, z]. A member is at a point when it is within 2 m.")
      .fills<&Patrol::route>("route_mm");
  patrol.with_default("pause_s", seconds(), "1", "How long a member stands at each point.")
      .fills<&Patrol::pause>("pause_ms");
}

void state(Fields<Cue>& cue) {
  cue.noun = "a cue";
  cue.computed<&Cue::name>("name");
  cue.required("members", enemy_counts(1),
               "Its enemies, in order of arrival, and how many of each. They need no `cost`.")
      .fills<&Cue::members>();
  cue.with_default("at_s", seconds(), "0", "The least time since the stage started.").fills<&Cue::at>("at_ms");
  state_when(cue);
  cue.optional("anchor", name_in(Subject::anchor),
               "Where the group is born. `near_m`, `patrol` and any `objective` but `press` need an anchor. By "
               "default, on the ring.")
      .fills<&Cue::anchor>();
  cue.optional("near_m", metres(), "The cue fires only with a living player this near to its anchor.")
      .fills<&Cue::near>("near_mm");
  cue.optional("sleep_m", metres(),
               "The group is removed when it is unseen and this far from every player's region, until a player comes "
               "near again. Needs `near_m`, and is at least `near_m`.")
      .fills<&Cue::sleep>("sleep_mm");
  cue.optional("objective", word<Objective>(),
               "Whether the group presses the party, guards its anchor and chases the players that it knows of, or "
               "holds its ground and never moves. By default, `press`, or `guard` if the cue has a `patrol`.")
      .fills<&Cue::objective>();
  cue.optional("patrol", object<Patrol>(), "The route that the group walks while it knows of no player.")
      .fills<&Cue::patrol>();
  cue.with_default("wait_for_opportunity", flag(), "false",
                   "Whether members that did not fit are tried again only at opportunities, where they go before the "
                   "purchase. Otherwise they are tried at every step.")
      .in_format_2("true")
      .fills<&Cue::wait_for_opportunity>()
      .omitted_at_default();
  cue.with_default("keep_inner_radius", flag(), "false",
                   "Whether the ring's inner radius binds a birth at the anchor too.")
      .in_format_2("true")
      .fills<&Cue::keep_inner_radius>()
      .omitted_at_default();
}

void state(Fields<Encounter>& encounter) {
  encounter.noun = "an encounter";
  encounter
      .required("profile", name_in(Subject::profile),
                "Its director. With no income, `start_credits` is a one-off budget.")
      .fills<&Encounter::profile>();
  encounter.with_default("at_s", seconds(), "0", "The least time since the stage started.")
      .fills<&Encounter::at>("at_ms");
  state_when(encounter);
  encounter
      .optional("anchor", name_in(Subject::anchor),
                "The place that a living player must come to. Its profile decides where its enemies are born.")
      .fills<&Encounter::anchor>();
  encounter.optional("near_m", metres(), "How near to the anchor's centre. By default, the anchor's radius.")
      .fills<&Encounter::near>("near_mm");
  encounter.optional("for_s", seconds(above_zero), "How long it lasts. By default, until the boss or the next stage.")
      .fills<&Encounter::lasts>("for_ms");
}

void state(Fields<Ration>& ration) {
  ration.computed<&Ration::cooldown>("cooldown_ms");
  ration.computed<&Ration::max_times>("max_times");
}

} // namespace muster::content::format
