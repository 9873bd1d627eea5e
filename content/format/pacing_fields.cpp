// The fields that say when and where: conditions, meters, phases, levels, anchors and cues.
#include "vocabulary.hpp"

namespace muster::content::format {

Field when() {
  const Shape bounds = record("a meter's bounds", {optional("at_least", meter_value(), "The lowest value."),
                                                   optional("at_most", meter_value(), "The highest value.")});
  const Shape conditions =
      record("a `when`", {preset("from_s", seconds(), "0", "The first run time at which it holds."),
                          optional("until_s", seconds(above_zero), "The run time from which it no longer holds."),
                          preset("min_stage", stage_number(), "1", "The lowest stage number."),
                          optional("max_stage", stage_number(), "The highest stage number."),
                          preset("min_players", players(), "1", "The fewest connected players."),
                          optional("max_players", players(), "The most connected players."),
                          optional("difficulty", list(name_of(Subject::difficulty), capacity::difficulties),
                                   "The difficulties on which it holds. By default, all."),
                          optional("meters", shape(Map{{Subject::meter}, bounds, {0, capacity::steps}}),
                                   "For a meter, the values at which it holds.")});
  return preset("when", conditions, "{}", "The conditions under which it is on offer, or due. All must hold.");
}

Shape meter() {
  const Shape change = whole(-limits::meter, limits::meter);
  const Shape drift =
      record("a `drift`", {required("by", change, "What each tick adds."),
                           preset("every_s", seconds(above_zero), "1", "The run time between two ticks.")});
  const Shape kills =
      record("`kills`",
             {required("points", change, "What a kill adds, before the factors."),
              optional("fade_m", range(metres()),
                       "A kill within the first distance of its killer scores in full, and from the second nothing."),
              preset("hidden", share(), "1", "The factor if the enemy could not see its killer."),
              preset("facing_away", share(), "1", "The factor if the enemy faced away from its killer.")});
  return record("a meter", {preset("min", meter_value(), "0", "Its lowest value."),
                            required("max", meter_value(), "Its highest value."),
                            optional("start", meter_value(), "Its value when the run begins. By default, `min`."),
                            preset("host", flag(), "false", "Whether the game may change it, with the input `meter`."),
                            optional("drift", drift, "A steady change, while a stage is in play and a player lives."),
                            preset("per_stage", change, "0", "What each stage start adds, but the run's first."),
                            optional("kills", kills, "What each kill adds.")});
}

Shape meter_scales() { return shape(Map{{Subject::meter}, steps(factor(), "[from, factor]"), {0, capacity::steps}}); }

Shape anchor() {
  return record("an anchor",
                {required("pos_m", position(), "Its centre, as [x, y, z] with y up."),
                 required("radius_m", metres(), "The radius of the level disc in which enemies are born.")});
}

Shape successor() {
  return record("a successor",
                {required("profile", name_of(Subject::profile), "The profile that takes over."),
                 preset("after_s", seconds(), "0", "The least time since the present profile started."), when()});
}

Shape level() {
  return record("a level", {optional("cadence_s", range(seconds(above_zero)), "Replaces the profile's cadence."),
                            optional("limit", bodies(0), "Replaces the profile's limit. The hard cap still holds."),
                            optional("group_size", range(bodies(1)), "Replaces the profile's group size.")});
}

Shape cue() {
  const Shape patrol = record(
      "a `patrol`",
      {required("route_m", shape(List{position(), {1, capacity::rows}}), "The points of a loop, each as [x, y, z]."),
       preset("pause_s", seconds(), "1", "How long a member stands at each point.")});
  return record("a cue",
                {required("members", enemy_counts(1), "Its enemies, in order of arrival, and how many of each."),
                 preset("at_s", seconds(), "0", "The least time since the stage started."), when(),
                 optional("anchor", name_of(Subject::anchor), "Where it is born. By default, on the ring."),
                 optional("near_m", metres(), "It fires only with a living player this near to its anchor."),
                 optional("sleep_m", metres(),
                          "Unseen and this far from every player's region, it is removed until one comes near again."),
                 optional("objective", word<Objective>(),
                          "Whether it presses the party, guards its anchor, or holds its ground. By default it "
                          "presses, or with `patrol` guards."),
                 optional("patrol", patrol, "The route that it walks while it knows of no player.")});
}

} // namespace muster::content::format
