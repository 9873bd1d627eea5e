// The fields of profiles, and of the stages that start them.
#include "common_shapes.hpp"

namespace muster::content::format {
namespace {

constexpr auto pool_size = static_cast<std::size_t>(limits::pool_entries);

using ModeWeights = decltype(Profile::modes);
template <Mode mode> Weight& weight_of(ModeWeights& weights) { return weights[index_of(mode)]; }

} // namespace

void state(Fields<TimeRow>& row) {
  row.computed<&TimeRow::from>("from_ms");
  row.computed<&TimeRow::factor>("factor_milli");
}

void state(Fields<Coefficient>& coefficient) {
  coefficient.noun = "a `coefficient`";
  coefficient.with_default("weight", factor(), "1", "Income is multiplied by `1 + weight x coefficient`.")
      .fills<&Coefficient::weight>("weight_milli");
  coefficient
      .with_default("start", nonempty_list(factor(), limits::players), "[0]",
                    "Its first value, for 1, 2, ... connected players. The last also serves larger parties.")
      .fills<&Coefficient::start>("start_milli");
  coefficient.required("gain", nonempty_list(factor(), limits::players), "What each step adds, in the form of `start`.")
      .fills<&Coefficient::gain>("gain_milli");
  coefficient.with_default("every_s", seconds(above_zero), "60", "The run time between two steps.")
      .fills<&Coefficient::every>("every_ms");
  coefficient.with_default("from_s", seconds(), "0", "The run time from which steps are counted.")
      .fills<&Coefficient::from>("from_ms");
  coefficient.with_default("steps", whole(0, limits::coefficient_steps), "600", "After so many steps it rises no more.")
      .fills<&Coefficient::steps>();
  coefficient
      .with_default("per_stage", factor(unit_factor.value), "1",
                    "Multiplies the whole coefficient at each stage number after 1, up to number 256.")
      .computed<&Coefficient::stage>("stage_milli");
}

void state(Fields<Scale>& scale) {
  scale.noun = "a `scale`";
  scale.layout = json::Layout::lines;
  scale
      .optional("time", list(pair(seconds(), factor(), "[from_s, factor]")),
                "Rows of [from_s, factor] in rising run time. Before the first, the factor is 1.")
      .computed<&Scale::time>();
  scale.optional("stage", list(factor()), "Factors for stage number 1, 2 and so on. The last also serves later stages.")
      .fills<&Scale::stage>("stage_milli");
  scale
      .optional("players", list(factor(), limits::players),
                "Factors for 1, 2, ... connected players. The last also serves larger parties.")
      .fills<&Scale::players>("players_milli");
  scale
      .optional("difficulty", for_each(Subject::difficulty, factor(), capacity::difficulties),
                "A factor for each difficulty. A difficulty that is left out has 1.")
      .computed<&Scale::difficulty>("difficulty_milli");
  scale
      .optional("meters", meter_scales(),
                "For a meter, rows of [from, factor] in rising value. Before the first, the factor is 1.")
      .fills<&Scale::meters>();
  scale
      .optional("coefficient", object<Coefficient>(),
                "A figure that rises steadily in run time and is multiplied at each stage, for an income that no "
                "product of the other tables gives.")
      .fills<&Scale::coefficient>()
      .omitted_at_default();

  scale.move_key("difficulty_milli", "players_milli"); // the hashes of released packs depend on the order of the keys
}

void state(Fields<ModeWeights>& modes) {
  modes.noun = "`modes`";
  modes.with_default("single", weight(), "0", "A group of one kind of enemy.").fills<weight_of<Mode::single>>();
  modes.with_default("template", weight(), "0", "One of the profile's templates.").fills<weight_of<Mode::premade>>();
  modes.with_default("procedural", weight(), "0", "A mixed group, drawn member by member.")
      .fills<weight_of<Mode::procedural>>();
}

void state(Fields<Category>& category) {
  category.computed<&Category::name>("name");
  category.computed<&Category::weight>("weight_milli");
}

void state(Fields<Promote>& promote) {
  promote.noun = "a row of `promote`";
  promote.shorthand = "tier";
  promote.required("tier", label(), "The tier of the variants that may be bought.").fills<&Promote::tier>();
  state_when(promote);
}

void state(Fields<Promotion>& promotion) {
  promotion.computed<&Promotion::kind>("enemy");
  promotion.computed<&Promotion::rule>("rule");
}

void state(Fields<PoolEntry>& entry) {
  entry.noun = "a pool entry";
  entry.shorthand = "enemy";
  entry.required("enemy", name_in(Subject::enemy), "The enemy to buy.").fills<&PoolEntry::kind>();
  entry.optional("weight", weight(), "The entry's weight in the draw. By default, the enemy's `weight`.")
      .fills<&PoolEntry::weight>("weight_milli");
  state_when(entry);
  entry.optional("category", new_name(), "One of the profile's categories. Required if it has any.")
      .computed<&PoolEntry::category>();
  entry
      .optional("group_size", range(headcount(1)),
                "The size of a group of this enemy in mode `single`. By default, the profile's `group_size`.")
      .fills<&PoolEntry::group_size>();
  entry.computed<&PoolEntry::own_size>("own_size").omitted_at_default();
  entry.computed<&PoolEntry::promotions>("promotions").omitted_at_default();
  state_ration(entry);

  entry.move_key("when"); // the hashes of released packs depend on the order of the keys
}

void state(Fields<Successor>& next) {
  next.noun = "a successor";
  next.required("profile", name_in(Subject::profile), "The profile that takes over.").fills<&Successor::profile>();
  next.with_default("after_s", seconds(), "0", "The least time since the present profile started.")
      .fills<&Successor::after>("after_ms");
  state_when(next);
}

template <class Row> static void state_overrides(Fields<Row>& row) {
  row.optional("cadence_s", range(seconds(above_zero)), "Replaces the profile's cadence.")
      .template fills<&Row::cadence>("cadence_ms");
  row.optional("limit", headcount(0), "Replaces the profile's limit. The hard cap still holds.")
      .template fills<&Row::limit>();
  row.optional("group_size", range(headcount(1)), "Replaces the profile's group size.")
      .template fills<&Row::group_size>();
}

void state(Fields<Overrides>& row) {
  row.noun = "a row of `by_players`";
  state_overrides(row);
}

void state(Fields<DifficultyOverrides>& row) {
  row.noun = "a row of `by_difficulty`";
  row.computed<&DifficultyOverrides::difficulty>("difficulty");
  state_overrides(row);
}

const Shape& level() {
  static const Shape shape = [] {
    Fields<Profile> row;
    row.noun = "a level";
    state_overrides(row);
    row.computed<&Profile::pool>("entry_sizes").special(Special::entry_sizes);
    return make_shape({std::move(row)});
  }();
  return shape;
}

static void state_directing(Fields<Profile>& profile) {
  profile
      .optional("alongside", list(name_in(Subject::profile), limits::side_directors),
                "Its side directors: profiles that start and stop with it, each with its own bank and timer.")
      .fills<&Profile::alongside>()
      .omitted_at_default();
  profile
      .with_default("rest_s", seconds(), "0",
                    "How long it buys nothing after the last enemy dies with none pending. Its timer runs on.")
      .fills<&Profile::rest>("rest_ms")
      .omitted_at_default();
  profile
      .optional("by_players", list(object<Overrides>(), limits::players),
                "Changes for 1, 2, ... connected players, applied after `levels`. Each row builds on the one before, "
                "and the last also serves larger parties.")
      .fills<&Profile::by_players>()
      .omitted_at_default();
  profile
      .optional("by_difficulty", for_each(Subject::difficulty, object<DifficultyOverrides>(), capacity::difficulties),
                "Changes for each difficulty, applied after `by_players`.")
      .fills<&Profile::by_difficulty>()
      .omitted_at_default();
}

static void state_spending(Fields<Profile>& profile) {
  profile
      .optional("promote", list(object<Promote>(), capacity::steps),
                "Tiers. In mode `single`, a drawn enemy gives way to the dearest of its variants in these tiers that "
                "fits the bank and the room. A row may be just the tier.")
      .fills<&Profile::promote>()
      .omitted_at_default();
  profile
      .optional("too_cheap", headcount(1),
                "A choice is dropped if the bank is above so many times its price and a dearer one could be drawn. "
                "Needs a waiver.")
      .fills<&Profile::too_cheap>()
      .omitted_at_default();
  profile
      .with_default("repeat", headcount(1), "1",
                    "How many opportunities in a row may buy one drawn choice. The first failure ends the series.")
      .fills<&Profile::repeat>()
      .omitted_at_default();
  profile
      .optional("after_purchase_s", range(seconds(above_zero)),
                "The time to the next opportunity after a purchase, unless that completes a series of repeats. Needs "
                "a waiver. By default, `cadence_s`.")
      .fills<&Profile::after_purchase>("after_purchase_ms")
      .omitted_at_default();
}

void state(Fields<Profile>& profile) {
  profile.noun = "a profile";
  profile.parent = "extends";
  profile.layout = json::Layout::lines;
  profile.computed<&Profile::name>("name");
  profile.optional("extends", name_in(Subject::profile),
                   "The profile from which this one takes, whole, each field that it does not set.");
  profile.required("income_per_s", decimal(0, limits::rate.value, "credits"), "Credits a second, before `scale`.")
      .fills<&Profile::income>("income_millicredits_per_s");
  profile.optional("scale", object<Scale>(), "Factors on the income.").fills<&Profile::scale>();
  profile
      .required("ceiling", credits(),
                "The most that the bank and the pending members may be worth. For a bank that need never overflow, "
                "write 100000000.")
      .fills<&Profile::ceiling>("ceiling_microcredits");
  profile.with_default("start_credits", credits(), "0", "The bank when the profile starts. At most the ceiling.")
      .fills<&Profile::start_credits>("start_microcredits");
  profile.required("cadence_s", range(seconds(above_zero)), "The time between two opportunities to buy.")
      .fills<&Profile::cadence>("cadence_ms");
  profile
      .optional("limit", headcount(0),
                "The most slots a purchase may fill, counting everyone's enemies. A limit above the cap has no effect. "
                "By default, "
                "`hard_cap` less the smallest reserve for a boss, or 0 if that is negative.")
      .fills<&Profile::limit>();
  profile.with_default("modes", object<ModeWeights>(), R"({"single": 1})", "The weight of each way to make a group.")
      .fills<&Profile::modes>("modes_milli");
  profile.with_default("group_size", range(headcount(1)), "1", "The size of a single or procedural group.")
      .fills<&Profile::group_size>();
  profile.with_default("patience_s", seconds(), "25", "How long a choice that does not fit yet is saved for.")
      .fills<&Profile::patience>("patience_ms");
  profile
      .optional("pool", list(object<PoolEntry>(), pool_size),
                "What single and procedural groups are made of. An entry may be just an enemy's id, and an enemy may "
                "be listed twice.")
      .fills<&Profile::pool>();
  profile
      .optional("categories", table(weight(), pool_size), "The weight of each category, which its pool entries share.")
      .fills<&Profile::categories>();
  profile.optional("templates", list(name_in(Subject::premade), pool_size), "The templates it may buy.")
      .fills<&Profile::templates>();
  profile
      .optional("cadence_scale", meter_scales(),
                "Factors on each cadence as it is drawn, in the form of `scale.meters`.")
      .fills<&Profile::cadence_scale>();
  profile
      .optional("levels", list(level(), capacity::steps),
                "Changes at stage number 1, 2 and so on. Each row builds on the one before, and the last also serves "
                "later stages.")
      .computed<&Profile::levels>()
      .special(Special::levels);
  profile
      .optional("anchor", name_in(Subject::anchor),
                "Where its purchases are born, in place of the ring. Needs a waiver.")
      .fills<&Profile::anchor>();
  profile.optional("resets", set_of(Subject::meter), "The meters that go back to their `start` when it starts.")
      .fills<&Profile::resets>();
  profile
      .optional("next", list(object<Successor>(), capacity::steps),
                "The profiles that may follow this one. The first whose `after_s` has passed and whose `when` holds "
                "takes over.")
      .fills<&Profile::next>();
  state_directing(profile);
  state_spending(profile);

  profile.move_key("categories", "pool"); // the hashes of released packs depend on the order of the keys
  profile.move_key("levels");             // the loader copies the finished profile into each level
}

void state(Fields<EntryBurst>& burst) {
  burst.noun = "an `entry_burst`";
  burst.with_default("window_s", seconds(), "5", "The length of the fight's opening.")
      .fills<&EntryBurst::window>("window_ms");
  burst
      .optional("max_births", births(),
                "The most purchased births in that window. By default, the largest group of the boss's profile or its "
                "side directors.")
      .fills<&EntryBurst::max_births>();
  burst
      .with_default("outlast_boss", flag(), "false",
                    "Whether `after` and the cues wait for the window's end, if the boss dies inside it.")
      .in_format_2("true")
      .fills<&EntryBurst::outlast_boss>()
      .omitted_at_default();
}

void state(Fields<BossPhase>& phase) {
  phase.noun = "a boss phase";
  phase.required("name", new_name(), "What the game calls it in `boss_phase`.").fills<&BossPhase::name>();
  phase.required("profile", name_in(Subject::profile), "The profile that starts with it.").fills<&BossPhase::profile>();
}

void state(Fields<Boss>& boss) {
  boss.noun = "a boss";
  boss.required("enemy", name_in(Subject::enemy), "The boss.").fills<&Boss::kind>();
  boss.with_default("count", headcount(1), "1", "How many bodies enter.").fills<&Boss::count>();
  boss.required("profile", name_in(Subject::profile), "The profile that buys adds in the fight.")
      .fills<&Boss::profile>();
  boss.optional("after", name_in(Subject::profile),
                "The profile that starts once the boss's whole family is dead. By default, none.")
      .fills<&Boss::after>();
  boss.with_default("entry_burst", object<EntryBurst>(), "{}", "What `boss-no-burst` allows after boss entry.")
      .fills<&Boss::entry_burst>();
  boss.optional("phases", list(object<BossPhase>(), limits::encounters),
                "The fight's later phases, in order. The game may pass over one, but cannot go back.")
      .fills<&Boss::phases>()
      .omitted_at_default();
  boss.optional("slots", headcount(0),
                "The slots set aside for this boss during its stage. By default, `population.boss_slots`.")
      .fills<&Boss::slots>()
      .omitted_at_default();
}

void state(Fields<Stage>& stage) {
  stage.noun = "a stage";
  stage.required("name", new_name(), "What the game calls it in `start_stage`. No two stages have the same name.")
      .fills<&Stage::name>();
  stage.required("profile", name_in(Subject::profile), "The profile that starts with it.").fills<&Stage::profile>();
  stage.optional("boss", object<Boss>(), "Its boss fight.").fills<&Stage::boss>();
  stage.optional("cues", list(name_in(Subject::cue)), "Its scripted and pre-placed groups.").fills<&Stage::cues>();
  stage.optional("encounters", list(object<Encounter>(), limits::encounters), "Directors that it starts once each.")
      .fills<&Stage::encounters>()
      .omitted_at_default();
}

} // namespace muster::content::format
