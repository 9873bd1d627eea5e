// The fields of a pack: for each, its type, its range, its default and what it means.
#include "rules/guarantee.hpp"
#include "vocabulary.hpp"

namespace muster::content::format {
namespace {

constexpr auto pool_size = static_cast<std::size_t>(limits::pool_entries);

Shape population() {
  return record(
      "`population`",
      {required("hard_cap", bodies(1), "The most living and pending enemies, from any source."),
       optional("boss_slots", bodies(0), "Slots set aside at all times. By default, what the largest boss needs."),
       preset("descendants", word<Descendants>(), R"("reserve")",
              "Whether an enemy reserves slots for what it splits into, splits only if there is room, or ignores the "
              "cap."),
       optional("max_alive", shape(Map{{Subject::label}, bodies(0), {0, capacity::rules}}),
                "For each label, the most that a purchase may bring the living and pending enemies to."),
       optional("max_attackers", list(bodies(0)),
                "The most enemies cooling down from an attack, at stage number 1, 2 and so on. The last holds.")});
}

Shape arrival() {
  return record(
      "`arrival`",
      {preset("stagger_s", seconds(above_zero), "0.3", "The least time between two purchased births."),
       preset("reaction_s", seconds(), "1.2", "How long a newborn enemy may not attack. 0 needs a waiver."),
       preset("expiry_s", seconds(), "5", "How long a purchased member may wait to be born before it is refunded."),
       preset("ring_m", range(metres()), "[20, 60]", "The inner and outer radius around players for a birth."),
       preset("footprint_m", metres(), "6", "The radius around a group's first birth that holds the rest.")});
}

Shape enemy() {
  return shape(Record{
      .noun = "an enemy",
      .fields = {optional("cost", credits(), "Credits for one. Required if a pool or a template lists it."),
                 preset("weight", weight(), "1", "Its weight in a pool that does not give one."),
                 preset("role", name_of(Subject::role), R"("melee")",
                        "melee, ranged, sniper, support, or one of `roles`. Also a label."),
                 preset("tier", new_name(), R"("normal")", "normal, elite, boss, or any other name. Also a label."),
                 optional("tags", list(new_name()), "More labels."),
                 optional("variant_of", name_of(Subject::enemy),
                          "Takes the fields it does not set from that enemy, and answers to its id and tags."),
                 optional("splits_into", enemy_counts(0), "The enemies born at its death, and how many of each."),
                 optional("reaction_s", seconds(), "Replaces `arrival.reaction_s`."),
                 preset("body", name_of(Subject::body), R"("default")", "Its shape: default, or one of `bodies`.")},
      .parent = "variant_of"});
}

Shape premade() {
  return record("a template",
                {required("members", enemy_counts(1), "Its enemies, in order of arrival, and how many of each."),
                 preset("weight", weight(), "1", "Its weight among a profile's templates."), when()});
}

Shape compatibility() {
  const Shape preference =
      record("a preference", {required("given", label(), "Applies once the group holds a member with this label."),
                              required("then", label(), "The label whose weight changes."),
                              required("factor", factor(above_zero), "Multiplies that weight, once.")});
  return record("`compatibility`",
                {optional("exclude", list(two_labels(), capacity::rules),
                          "Pairs of labels that no procedural group holds. A label with itself means at most one."),
                 optional("prefer", list(preference, capacity::rules), "Changes to weights in procedural groups.")});
}

Shape scale() {
  return record(
      "a `scale`",
      {optional("time", list(shape(Pair{seconds(), factor(), "[from_s, factor]"})),
                "Rows of [from_s, factor] in rising run time. Before the first, the factor is 1."),
       optional("stage", list(factor()), "Factors for stage number 1, 2 and so on. The last holds."),
       optional("players", list(factor(), limits::players), "Factors for 1, 2, ... connected players. The last holds."),
       optional("difficulty", shape(Map{{Subject::difficulty}, factor(), {0, capacity::difficulties}}),
                "A factor for each difficulty. One left out has 1."),
       optional("meters", meter_scales(),
                "For a meter, rows of [from, factor] in rising value. Before the first, the factor is 1.")});
}

Shape pool_entry() {
  return shape(
      Record{.noun = "a pool entry",
             .fields = {required("enemy", name_of(Subject::enemy), "The enemy to buy."),
                        optional("weight", weight(), "Replaces the enemy's weight."), when(),
                        optional("category", new_name(), "One of the profile's categories. Required if it has any."),
                        optional("group_size", range(bodies(1)), "Replaces the profile's size in mode `single`.")},
             .shorthand = "enemy"});
}

Shape profile() {
  const Shape modes = record("`modes`", {preset("single", weight(), "0", "A group of one kind of enemy."),
                                         preset("template", weight(), "0", "One of the profile's templates."),
                                         preset("procedural", weight(), "0", "A mixed group, drawn one by one.")});
  return shape(Record{
      .noun = "a profile",
      .fields = {optional("extends", name_of(Subject::profile), "Takes the fields it does not set from that profile."),
                 required("income_per_s", decimal(0, limits::rate.value), "Credits a second, before `scale`."),
                 optional("scale", scale(), "Factors on the income."),
                 required("ceiling", credits(), "The most that the bank and the pending members may be worth."),
                 preset("start_credits", credits(), "0", "The bank when the profile starts. At most the ceiling."),
                 required("cadence_s", range(seconds(above_zero)), "The time between two opportunities to buy."),
                 optional("limit", bodies(0), "The most slots a purchase may fill. By default, hard_cap - boss_slots."),
                 preset("modes", modes, R"({"single": 1})", "The weight of each way to make a group."),
                 preset("group_size", range(bodies(1)), "1", "The size of a single or procedural group."),
                 preset("patience_s", seconds(), "25", "How long a choice that does not fit yet is saved for."),
                 optional("pool", list(pool_entry(), pool_size), "What single and procedural groups are made of."),
                 optional("categories", table(weight(), pool_size), "Weights that the pool's entries share."),
                 optional("templates", list(name_of(Subject::premade), pool_size), "The templates it may buy."),
                 optional("cadence_scale", meter_scales(),
                          "Factors on each cadence as it is drawn, in the form of `scale.meters`."),
                 optional("levels", list(level(), capacity::steps),
                          "Changes at stage number 1, 2 and so on. Each builds on the one before, and the last holds."),
                 optional("anchor", name_of(Subject::anchor),
                          "Where its purchases are born, in place of the ring. Needs a waiver."),
                 optional("resets", list(name_of(Subject::meter)),
                          "The meters that go back to their `start` when it starts."),
                 optional("next", list(successor(), capacity::steps),
                          "The profiles that may follow it. The first that is due takes over.")},
      .parent = "extends"});
}

Shape stage() {
  const Shape entry_burst = record(
      "an `entry_burst`",
      {preset("window_s", seconds(), "5", "The length of the fight's opening."),
       optional("max_births", births(), "The most purchased births in it. By default, the profile's largest group.")});
  const Shape boss =
      record("a boss", {required("enemy", name_of(Subject::enemy), "The boss."),
                        preset("count", bodies(1), "1", "How many bodies enter."),
                        required("profile", name_of(Subject::profile), "The profile that buys adds in the fight."),
                        optional("after", name_of(Subject::profile), "The profile after the fight. By default, none."),
                        preset("entry_burst", entry_burst, "{}", "What `boss-no-burst` allows after boss entry.")});
  return record("a stage", {required("name", new_name(), "What the game calls it in `start_stage`."),
                            required("profile", name_of(Subject::profile), "The profile that starts with it."),
                            optional("boss", boss, "Its boss fight."),
                            optional("cues", list(name_of(Subject::cue)), "Its scripted and pre-placed groups.")});
}

Shape expectation() {
  const Word asks{{"cap", "burst", "earliest", "together"}};
  const auto question = [&](std::string_view noun, std::vector<Field> fields) {
    fields.insert(fields.begin(), required("ask", shape(asks), "The question."));
    fields.insert(fields.end(), {optional("profile", name_of(Subject::profile), "Only while this profile is active."),
                                 optional("stage", name_of(Subject::stage), "Only in this stage."),
                                 optional("stage_number", stage_number(), "Only at this stage number."),
                                 optional("players", players(), "Only with this many connected players."),
                                 optional("difficulty", name_of(Subject::difficulty), "Only on this difficulty.")});
    return Record{noun, std::move(fields)};
  };
  const Field at_least = optional("at_least", births(), "The answer must be this or more.");
  const Field at_most = optional("at_most", births(), "The answer must be this or less.");
  return shape(Tagged{
      "ask",
      asks,
      {question("a `cap` question", {optional("of", label(), "Counts only this label."), at_least, at_most}),
       question("a `burst` question",
                {required("window_s", seconds(), "The length of the window, ends included."),
                 preset("after_boss", flag(), "false", "Starts the window at boss entry."), at_least, at_most}),
       question("an `earliest` question", {required("of", label(), "The label to wait for."),
                                           preset("count", bodies(1), "1", "How many must be alive at once."),
                                           optional("at_least", seconds(), "The answer must be this time or later."),
                                           optional("at_most", seconds(), "The answer must be this time or sooner.")}),
       question("a `together` question", {required("of", two_labels(), "The two labels."),
                                          required("answer", flag(), "Whether one group can hold both.")})}});
}

Shape waiver() {
  Word ids{{"dead-end", "starved-entry", "cannot-arrive", "template-conflict", "unused", "nothing-new",
            "falling-attackers"}};
  for (const Promise& promise : promises) {
    if (promise.waivable) ids.choices.push_back(promise.id);
  }
  return record("a waiver", {required("id", shape(ids), "A guarantee other than the first five, or a warning."),
                             required("reason", shape(Text{}), "Why the pack gives it up.")});
}

} // namespace

const Record& pack_record() {
  static const Record pack{
      "a pack",
      {optional("$schema", shape(Text{}), "Where an editor finds the schema. Muster ignores it."),
       required("format", whole(1, 1), "The version of the format."),
       required("name", new_name(), "The pack's name, in reports and traces."),
       preset("difficulties", shape(List{new_name(), {1, capacity::difficulties}}), R"(["normal"])",
              "The names of the difficulties. The first is the default."),
       preset("max_players", players(), "4", "The most connected players."),
       required("population", population(), "How many enemies there may be."),
       preset("arrival", arrival(), "{}", "When and where purchased enemies are born."),
       preset("squads", squads(), "{}", "What enemies know, and for how long."),
       optional("roles", table(role()), "New roles, and changes to the built-in four."),
       optional("bodies", table(body(), capacity::steps), "The shapes of enemies, by id, for placement and routes."),
       required("enemies", table(enemy(), capacity::enemies), "Every kind of enemy, by id."),
       optional("templates", table(premade()), "Fixed groups, by id."),
       optional("compatibility", compatibility(), "What procedural groups may hold, and what they prefer."),
       required("profiles", table(profile()), "Budgets and what they buy, by id. One is active at a time."),
       required("stages", shape(List{stage(), {1, capacity::rows}}), "The stages, in their usual order."),
       optional("meters", table(meter(), capacity::steps),
                "Whole numbers that scale income or cadence or gate a `when`, by id."),
       optional("anchors", table(anchor()), "Named places where enemies are born, by id."),
       optional("cues", table(cue()), "Groups that nobody pays for, by id. A stage lists those that it uses."),
       preset("tactics", tactics(), "{}", "Tactics for whole squads."),
       optional("warn", list(shape(Word{{"nothing-new", "falling-attackers"}})),
                "Warnings that are off unless listed."),
       optional("expect", list(expectation()), "Questions whose answers `check` enforces."),
       optional("waive", list(waiver()), "Guarantees given up and warnings silenced, each with a reason.")}};
  return pack;
}

} // namespace muster::content::format
