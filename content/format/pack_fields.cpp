// The fields at the top of a pack, and those of `population`, `arrival` and `compatibility`.
#include "common_shapes.hpp"

namespace muster::content::format {

void state(Fields<MaxAlive>& rule) {
  rule.computed<&MaxAlive::label>("label");
  rule.computed<&MaxAlive::most>("most");
}

void state(Fields<Population>& population) {
  population.noun = "`population`";
  population.layout = json::Layout::lines;
  population.required("hard_cap", headcount(1), "The most living and pending enemies, from any source.")
      .fills<&Population::hard_cap>();
  population
      .optional("boss_slots", headcount(0),
                "Slots set aside for the boss at all times. At most `hard_cap`, if written; `check` reports too few. "
                "By default, the largest `count` x family peak of any boss that has no `slots`, or 0.")
      .fills<&Population::boss_slots>();
  population
      .with_default(
          "descendants", word<Descendants>(), R"("reserve")",
          "Whether an enemy reserves slots for what it splits into, splits only if there is room, or ignores the cap.")
      .fills<&Population::descendants>();
  population
      .optional("max_alive", for_each(Subject::label, headcount(0), capacity::rules),
                "For each label, the most that a purchase may bring the living and pending enemies to.")
      .fills<&Population::max_alive>();
  population
      .optional("max_attackers", list(headcount(0)),
                "The most enemies cooling down from an attack, at stage number 1, 2 and so on. The last entry also "
                "serves later stages.")
      .fills<&Population::max_attackers>();
  population
      .with_default("skip_barred", flag(), "false",
                    "Whether a choice that `max_alive` bars is left out of the draw. Otherwise it can be drawn and "
                    "saved for, and nothing else is bought meanwhile.")
      .in_format_2("true")
      .fills<&Population::skip_barred>()
      .omitted_at_default();
  population
      .with_default(
          "keep_waits", flag(), "false",
          "Whether a player's wait for a group lasts through the stage. Otherwise each change of profile forgets it.")
      .in_format_2("true")
      .fills<&Population::keep_waits>()
      .omitted_at_default();
  population
      .with_default("area_share", share(), "1",
                    "The most of the limit that one area of a split party may hold. An empty area takes any group.")
      .in_format_2("0.75")
      .fills<&Population::area_share>("area_share_milli")
      .omitted_at_default();
}

void state(Fields<Arrival>& arrival) {
  arrival.noun = "`arrival`";
  arrival.with_default("stagger_s", seconds(above_zero), "0.3", "The least time between two purchased births.")
      .fills<&Arrival::stagger>("stagger_ms");
  arrival.with_default("reaction_s", seconds(), "1.2",
                       "How long a newborn enemy may not attack. 0 needs a waiver of `reaction-window`.");
  arrival
      .with_default("expiry_s", seconds(), "5",
                    "How long a purchased member may wait to be born before it is refunded.")
      .fills<&Arrival::expiry>("expiry_ms");
  arrival
      .with_default("ring_m", range(metres()), "[20, 60]",
                    "The inner and outer radius around players for a birth, in 3D.")
      .fills<&Arrival::ring>("ring_mm");
  arrival
      .with_default("footprint_m", metres(), "6",
                    "The radius around a group's first birth within which its other members are born.")
      .fills<&Arrival::footprint>("footprint_mm");
}

void state(Fields<Exclusion>& rule) {
  rule.computed<&Exclusion::first>("first");
  rule.computed<&Exclusion::second>("second");
}

void state(Fields<Preference>& rule) {
  rule.noun = "a preference";
  rule.required("given", label(), "Applies once the group holds a member with this label.").fills<&Preference::given>();
  rule.required("then", label(), "The label whose weight changes.").fills<&Preference::then>();
  rule.required("factor", factor(above_zero), "Multiplies the weight of the enemies labelled `then`, once.")
      .fills<&Preference::factor>("factor_milli");
}

static void state_compatibility(Fields<Pack>& pack) {
  Fields<Pack> rules;
  rules.noun = "`compatibility`";
  rules
      .optional(
          "exclude", list(two_labels(), capacity::rules),
          "Pairs of labels that no procedural group holds. A label paired with itself allows at most one such member.")
      .fills<&Pack::exclude>();
  rules.optional("prefer", list(object<Preference>(), capacity::rules), "Changes to weights in procedural groups.")
      .fills<&Pack::prefer>();
  pack.optional("compatibility", make_shape({rules}), "What procedural groups may hold, and what they prefer.")
      .flattened(rules);
}

void state(Fields<Pack>& pack) {
  pack.noun = "a pack";
  pack.layout = json::Layout::lines;
  pack.optional("$schema", text(), "Where an editor finds the schema. Muster ignores it.");
  pack.required("format", whole(1, newest_format), "The version of the format. The two differ only in defaults.");
  pack.required("name", new_name(), "The pack's name, in reports and traces.")
      .fills<&Pack::name>()
      .special(Special::pack_name);
  pack.optional("include", list(text()),
                "Its parts: JSON files and sheets, as paths or globs from the pack's folder. A part may give any "
                "field but `format` and `base`.");
  pack.optional("base", text(), "The path of a whole pack that this one adds to, and takes its other fields from.");
  pack.with_default("difficulties", nonempty_list(new_name(), capacity::difficulties), R"(["normal"])",
                    "The distinct names of the difficulties. The first is the default.")
      .fills<&Pack::difficulties>();
  pack.with_default("max_players", players(), "4", "The most connected players.").fills<&Pack::max_players>();
  pack.required("population", object<Population>(), "How many enemies there may be.").fills<&Pack::population>();
  pack.with_default("arrival", object<Arrival>(), "{}", "When and where purchased enemies are born.")
      .fills<&Pack::arrival>();
  pack.with_default("squads", object<Squads>(), "{}", "What enemies know, and for how long.").fills<&Pack::squads>();
  pack.computed<&Pack::labels>("labels");
  pack.optional("roles", table(object<Role>()), "New roles, and changes to the built-in four.")
      .computed<&Pack::roles>();
  pack.optional("bodies", table(object<BodyType>(), capacity::steps),
                "The shapes of enemies, by id, for placement and routes.")
      .computed<&Pack::bodies>();
  pack.required("enemies", table(object<Kind>(), capacity::enemies), "Every kind of enemy, by id.")
      .computed<&Pack::kinds>();
  pack.optional("templates", table(object<Template>()), "Fixed groups, by id.").fills<&Pack::templates>();
  state_compatibility(pack);
  pack.required("profiles", table(object<Profile>()), "Budgets and what they buy, by id. Each director has one.")
      .fills<&Pack::profiles>();
  pack.required("stages", nonempty_list(object<Stage>()), "The stages, in their usual order.").fills<&Pack::stages>();
  pack.optional("meters", table(object<Meter>(), capacity::steps),
                "Whole numbers that scale income or cadence or gate a `when`, by id.")
      .fills<&Pack::meters>();
  pack.optional("anchors", table(object<Anchor>()), "Named places where enemies are born, by id.")
      .fills<&Pack::anchors>();
  pack.optional("cues", table(object<Cue>()), "Groups that nobody pays for, by id. A stage lists those that it uses.")
      .fills<&Pack::cues>();
  pack.with_default("tactics", object<Tactics>(), "{}", "Tactics for whole squads.").fills<&Pack::tactics>();
  pack.computed<&Pack::rations>("rations").omitted_at_default();
  pack.optional("warn", list(one_of(words("nothing-new", "falling-attackers"))),
                "Warnings that are off unless listed.");
  pack.optional("expect", list(expectation()), "Questions whose answers `check` enforces.");
  pack.optional("waive", list(waiver()), "Guarantees given up and warnings silenced, each with a reason.");

  pack.move_key("bodies", "meters"); // the hashes of released packs depend on the order of the keys
}

const Record& pack_record() { return record_of<Pack>(); }

} // namespace muster::content::format
