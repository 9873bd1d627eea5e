#include "packs.hpp"

#include "json_generators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace muster::properties::json {
namespace {

constexpr Int anchor_count = 2;

/// How many rows each table of a pack has. The rows are named `e0`, `e1`... for enemies, `p0`... for profiles, and so
/// on.
struct Shape {
  PackSize size;
  bool opts_in;
  bool directs;
  Int kinds, templates, profiles, stages, players, meters, cues;
};

std::string row_name(char prefix, Int index) { return prefix + std::to_string(index); }

Literals row_names(char prefix, Int first, Int count) {
  Literals names;
  for (Int index = first; index < count; ++index) names.push_back(row_name(prefix, index));
  return names;
}

Text some_row(char prefix, Int count) { return word(row_names(prefix, 0, count)); }

/// Lists every row, or every row but the first.
Text most_rows(char prefix, Int count) {
  return given(between(0, 1), [=](Int first) {
    std::vector<Text> names;
    for (const std::string& name : row_names(prefix, first, count)) names.push_back(word({name}));
    return list(names);
  });
}

Text table(char prefix, Int count, const std::function<Text(Int)>& row) {
  std::vector<Field> rows;
  for (Int index = 0; index < count; ++index) rows.push_back({row_name(prefix, index), row(index)});
  return object(rows, 4);
}

/// Adds the fields of `Features::directing`. Even a field that is always left out would change the others' draws.
std::vector<Field> with_directing(const Shape& shape, std::vector<Field> fields, const std::vector<Field>& more) {
  if (shape.directs) fields.insert(fields.end(), more.begin(), more.end());
  return fields;
}

Text three_in_four(Text value) { return one_in(4, nothing(), std::move(value)); }

/// One of the flags whose default differs between the formats.
Text setting() { return one_in(2, among({"true", "true", "false"})); }

/// An odd pack takes one in three of its values from the edges.
Text value(const Shape& shape, Literals usual, Literals edges) {
  Text plain = among(std::move(usual));
  return shape.size == PackSize::odd ? one_in(3, among(std::move(edges)), plain) : plain;
}

/// The first enemy is always melee and tagged `swarm`, so every label matches some enemy.
Text label(const Shape& shape) { return one_in(3, word({"melee", "swarm"}), some_row('e', shape.kinds)); }

Text weight(const Shape& shape) {
  return value(shape, {"1", "2", "5", "0.5", "3", "1", "0"}, {"0", "0.001", "1000000"});
}

Text position(const Shape& shape) {
  return value(shape, {"[0, 0, 30]", "[5, 1, 0]", "[-70, 0, 70]"}, {"[0, 0, 0]", "[100000, -100000, 100000]"});
}

Text group_size(const Shape& shape) {
  return given(one_in(3, between(2, 3), exactly(1)), [shape](Int min) {
    const Text max = between(min, min + (shape.size == PackSize::tiny ? 2 : 4));
    return fill("[$, $]", {exactly(min), shape.size == PackSize::odd ? one_in(8, exactly(min + 40), max) : max});
  });
}

Text meter_factors(const Shape& shape) {
  return only_if(shape.meters > 0, fill("{$: [[4, $], [9, $]]}", {some_row('m', shape.meters),
                                                                  value(shape, {"0.5", "1.333", "2"}, {"0.001", "10"}),
                                                                  among({"0.7", "1", "3"})}));
}

Text conditions(const Shape& shape, Int from, Int first_stage, bool has_min_players) {
  const Text bounds = among({R"({"at_least": 6})", R"({"at_most": 4})", R"({"at_least": 3, "at_most": 8})"});
  return object(with_directing(
      shape,
      {{"from_s", one_in(2, exactly(from))},
       {"until_s", one_in(3, between(from + 1, from + 90))},
       {"min_stage", one_in(3, exactly(first_stage))},
       {"max_stage", one_in(5, between(first_stage, first_stage + 1))},
       {has_min_players ? "min_players" : "max_players", one_in(5, between(1, std::min<Int>(shape.players, 3)))},
       {"difficulty", one_in(5, among({R"(["hard"])", R"(["normal"])"}))},
       {"meters", only_if(shape.meters > 0, one_in(2, fill("{$: $}", {some_row('m', shape.meters), bounds})))}},
      {{"stage_from_s", one_in(2, between(1, 20))}, {"stage_until_s", one_in(3, between(21, 90))}}));
}

std::vector<Field> ration(const Shape& shape) {
  return {{"cooldown_s", one_in(3, value(shape, {"10", "4", "45"}, {"0.001", "900000"}))},
          {"max_times", one_in(5, between(1, 3))}};
}

Text when(const Shape& shape) {
  const Text start = shape.size == PackSize::odd ? one_in(3, exactly(900000), between(0, 60)) : between(0, 60);
  return given(start, [shape](Int from) {
    return given(value(shape, {"1", "2", "3"}, {"1000"}), [=](Int stage) {
      return one_in(2, conditions(shape, from, stage, true), conditions(shape, from, stage, false));
    });
  });
}

/// An enemy splits only into later enemies and is a variant only of the last, so there is no cycle. The last is never
/// an elite, so that elites have a squad to join.
Text enemy(const Shape& shape, Int index) {
  const Int last = shape.kinds - 1;
  const Text tags = among({R"(["swarm"])"});
  const Text children = object({{row_name('e', last), between(1, 3)},
                                {row_name('e', index + 1), only_if(index + 1 < last, one_in(2, between(1, 2)))}});
  return object(
      with_directing(shape,
                     {{"cost", value(shape, {"10", "5", "20", "7.5", "35", "0"}, {"0", "0.001", "90000"})},
                      {"weight", weight(shape)},
                      {"tags", index == 0 ? tags : one_in(3, tags)},
                      {"role", only_if(index > 0, one_in(2, word({"ranged", "sniper", "support"})))},
                      {"reaction_s", one_in(4, value(shape, {"0.5", "3"}, {"0", "0.001", "3600"}))},
                      {"splits_into", only_if(index < last, one_in(3, children))},
                      {"variant_of", only_if(index > 0 && index < last, one_in(5, word({row_name('e', last)})))},
                      {"tier", only_if(shape.opts_in && index < last, one_in(2, word({"elite"})))}},
                     {{"summons", only_if(shape.templates > 0, one_in(2, most_rows('t', shape.templates)))}}));
}

/// Under `Features::directing` the first and the last enemy have dearer variants, to which they can be promoted.
Text enemies(const Shape& shape) {
  std::vector<Field> rows;
  for (Int index = 0; index < shape.kinds; ++index) rows.push_back({row_name('e', index), enemy(shape, index)});
  const auto variant = [](Int of, const std::string& tier, Literals costs) {
    return object(
        {{"variant_of", word({row_name('e', of)})}, {"tier", word({tier})}, {"cost", among(std::move(costs))}});
  };
  return object(with_directing(shape, rows,
                               {{"v0", variant(0, "veteran", {"25", "12"})},
                                {"v1", variant(0, "elite", {"40", "55"})},
                                {"v2", variant(shape.kinds - 1, "veteran", {"36", "21"})}}),
                4);
}

Text group_template(const Shape& shape) {
  const Text members = given(between(0, shape.kinds - 1), [shape](Int first) {
    return given(between(first + 1, first + 3), [=](Int end) {
      std::vector<Field> counts;
      for (const std::string& kind : row_names('e', first, std::min(end, shape.kinds))) {
        counts.push_back({kind, between(1, 2)});
      }
      return object(counts);
    });
  });
  return object(with_directing(
      shape, {{"members", members}, {"weight", weight(shape)}, {"when", one_in(3, when(shape))}}, ration(shape)));
}

Text coefficient(const Shape& shape) {
  const Text factor = value(shape, {"0.1", "0.333", "1"}, {"0", "0.001", "1000"});
  return object({{"gain", list_of({1, 2}, factor)},
                 {"start", one_in(2, list_of({1, 2}, factor))},
                 {"weight", one_in(2, factor)},
                 {"every_s", three_in_four(value(shape, {"5", "12.5"}, {"0.001", "900000"}))},
                 {"from_s", one_in(3, value(shape, {"7", "30"}, {"900000"}))},
                 {"steps", one_in(2, value(shape, {"3", "20"}, {"0", "2000"}))},
                 {"per_stage", one_in(2, value(shape, {"1.15", "2"}, {"1000"}))}});
}

Text scale(const Shape& shape) {
  const Text factor = value(shape, {"1", "1.5", "0.5", "1.333", "2"}, {"0", "0.001", "10"});
  const auto by_time = [factor](Int change) {
    return fill(fmt::format("[[0, 1], [{}, $], [{}.5, $]]", change, change * 2), {factor, factor});
  };
  return object(with_directing(shape,
                               {{"time", given(between(1, 60), by_time)},
                                {"stage", fill("[1, $]", {factor})},
                                {"players", fill("[1, $]", {factor})},
                                {"difficulty", object({{"hard", factor}})},
                                {"meters", one_in(2, meter_factors(shape))}},
                               {{"coefficient", three_in_four(coefficient(shape))}}));
}

/// `overrides` generates a row of `by_players` or `by_difficulty`.
std::vector<Field> directing(const Shape& shape, Int index, const Text& overrides) {
  std::vector<Text> sides;
  for (Int other = 0; other < shape.profiles; ++other) {
    if (other != index) sides.push_back(one_in(2, word({row_name('p', other)})));
  }
  const Text late_tier = object({{"tier", word({"elite"})}, {"when", one_in(2, when(shape))}});
  return {{"alongside", one_in(2, list(sides))},
          {"rest_s", one_in(3, value(shape, {"8", "2.5", "30"}, {"0.001", "900000"}))},
          {"by_players", one_in(4, list_of({1, 3}, overrides))},
          {"by_difficulty", one_in(4, fill("{$: $}", {word({"hard", "normal"}), overrides}))},
          {"promote", one_in(3, list({word({"veteran"}), late_tier}))},
          {"too_cheap", one_in(5, value(shape, {"2", "1", "6"}, {"10000"}))},
          {"repeat", one_in(4, value(shape, {"2", "3"}, {"10000"}))},
          {"after_purchase_s", one_in(6, value(shape, {"0.5", "[0.1, 1]", "3", "9"}, {"0.001", "3600"}))}};
}

Text profile_with(const Shape& shape, Int index, Int ceiling, bool has_categories) {
  Literals start_credits;
  for (Int quarters = 0; quarters <= 4; ++quarters) start_credits.push_back(std::to_string(ceiling * quarters / 4));
  const Text share = weight(shape);
  const Text pool_entry = object(with_directing(shape,
                                                {{"enemy", some_row('e', shape.kinds)},
                                                 {"weight", one_in(4, share)},
                                                 {"group_size", one_in(3, group_size(shape))},
                                                 {"when", one_in(4, when(shape))},
                                                 {"category", only_if(has_categories, word({"common", "rare"}))}},
                                                ration(shape)));
  const Text level = object({{"cadence_s", one_in(2, value(shape, {"2", "[1, 3]"}, {"0.001", "3600"}))},
                             {"limit", one_in(2, value(shape, {"2", "5"}, {"0", "1000"}))},
                             {"group_size", one_in(2, group_size(shape))}});
  const Text successor = object({{"profile", some_row('p', shape.profiles)},
                                 {"after_s", value(shape, {"20", "6", "1"}, {"0.001", "900000"})},
                                 {"when", one_in(2, when(shape))}});
  return object(
      with_directing(shape,
                     {{"ceiling", exactly(ceiling)},
                      {"income_per_s", value(shape, {"5", "2.5", "10", "1.001", "40", "0"}, {"0", "0.001", "50000"})},
                      {"cadence_s", value(shape, {"3", "[2, 4]", "[1, 6]", "0.5"}, {"0.001", "3600", "[0.001, 3600]"})},
                      {"group_size", group_size(shape)},
                      {"start_credits", one_in(2, among(start_credits))},
                      {"limit", one_in(3, between(shape.size == PackSize::odd ? 0 : 2, 8))},
                      {"patience_s", one_in(3, value(shape, {"4", "0", "60"}, {"0", "100000"}))},
                      {"scale", one_in(3, scale(shape))},
                      {"modes", three_in_four(object({{"single", share}, {"template", share}, {"procedural", share}}))},
                      {"categories", only_if(has_categories, object({{"common", share}, {"rare", share}}))},
                      {"pool", list_of({1, shape.kinds + 1}, pool_entry)},
                      {"templates", most_rows('t', shape.templates)},
                      {"anchor", only_if(shape.opts_in, one_in(6, some_row('a', anchor_count)))},
                      {"levels", only_if(shape.opts_in, one_in(4, list({level, level})))},
                      {"next", only_if(shape.opts_in, one_in(3, list({successor, successor})))},
                      {"cadence_scale", one_in(3, meter_factors(shape))},
                      {"resets", only_if(shape.meters > 0, one_in(3, list({some_row('m', shape.meters)})))}},
                     directing(shape, index, level)));
}

Text profile(const Shape& shape, Int index) {
  return given(value(shape, {"60", "100", "40", "200"}, {"0", "10", "1000000"}), [shape, index](Int ceiling) {
    return one_in(4, profile_with(shape, index, ceiling, true), profile_with(shape, index, ceiling, false));
  });
}

Text encounter(const Shape& shape, bool has_anchor) {
  return object({{"profile", some_row('p', shape.profiles)},
                 {"at_s", one_in(2, value(shape, {"4", "20"}, {"0.001", "900000"}))},
                 {"when", one_in(4, when(shape))},
                 {"anchor", only_if(has_anchor, some_row('a', anchor_count))},
                 {"near_m", only_if(has_anchor, one_in(2, value(shape, {"35", "10"}, {"0"})))},
                 {"for_s", one_in(2, value(shape, {"15", "6", "60"}, {"0.001", "900000"}))}});
}

Text stages(const Shape& shape) {
  const Text some_profile = some_row('p', shape.profiles);
  const auto phase = [&](const std::string& name) {
    return object({{"name", word({name})}, {"profile", some_profile}});
  };
  const Int smallest_cap = std::array{3, 8, 1}[index_of(shape.size)];
  const Text encounters = list_of({1, 2}, one_in(3, encounter(shape, true), encounter(shape, false)));
  const Text boss = object(with_directing(
      shape,
      {{"enemy", some_row('e', shape.kinds)},
       {"profile", some_profile},
       {"count", one_in(3, exactly(2))},
       {"after", one_in(2, some_profile)},
       {"entry_burst",
        one_in(2, object({{"window_s", between(1, 8)}, {"max_births", between(0, 30)}, {"outlast_boss", setting()}}))}},
      {{"phases", one_in(2, list({phase("second"), phase("third")}))},
       {"slots", one_in(3, between(0, smallest_cap))}}));
  std::vector<Text> all;
  for (const std::string& name : row_names('s', 0, shape.stages)) {
    all.push_back(object(with_directing(shape,
                                        {{"name", word({name})},
                                         {"profile", some_profile},
                                         {"cues", only_if(shape.opts_in, most_rows('c', shape.cues))},
                                         {"boss", one_in(3, nothing(), boss)}},
                                        {{"encounters", one_in(2, encounters)}})));
  }
  return list(all);
}

Text population(const Shape& shape) {
  const Text caps =
      shape.size == PackSize::tiny ? between(3, 8) : value(shape, {"8", "12", "17", "30"}, {"1", "2", "300"});
  return given(caps, [shape](Int cap) {
    Literals boss_slots;
    for (Int slots = 0; slots <= 4; ++slots) boss_slots.push_back(std::to_string(std::min(slots, cap / 2)));
    return object({{"hard_cap", exactly(cap)},
                   {"descendants", word({"reserve", "if_room", "reserve", "ignore_cap"})},
                   {"boss_slots", cap >= 12 ? one_in(2, among(boss_slots)) : among(boss_slots)},
                   {"max_alive", one_in(3, fill("{$: $}", {label(shape), between(0, 4)}))},
                   {"max_attackers", only_if(shape.opts_in, one_in(3, among({"[1]", "[2, 1]", "[0, 3]"})))},
                   {"skip_barred", setting()},
                   {"keep_waits", setting()},
                   {"area_share", one_in(2, value(shape, {"0.5", "0.75", "1"}, {"0", "0.999"}))}});
  });
}

Text arrival(const Shape& shape) {
  return object({{"stagger_s", value(shape, {"0.3", "0.1", "1"}, {"0.001", "30"})},
                 {"expiry_s", value(shape, {"5", "1", "20"}, {"0.001", "100000"})},
                 {"ring_m", value(shape, {"[20, 60]", "[5, 8]"}, {"[0, 0]", "[30, 30]", "[0, 100000]"})},
                 {"footprint_m", value(shape, {"6", "2"}, {"0", "100000"})}});
}

Text squads(const Shape& shape) {
  return object({{"sight_s", value(shape, {"0.25", "2"}, {"0.001", "3600"})},
                 {"memory_s", value(shape, {"6", "2"}, {"0.001", "3600"})},
                 {"report_s", value(shape, {"0.5", "0.1"}, {"0.001", "3600"})},
                 {"region_m", only_if(shape.opts_in, value(shape, {"20", "5"}, {"0.001", "0.003", "100000"}))},
                 {"refresh_s", only_if(shape.opts_in, value(shape, {"5", "0.5"}, {"0", "3600"}))}});
}

Text compatibility(const Shape& shape) {
  const Text preference = object(
      {{"given", label(shape)}, {"then", label(shape)}, {"factor", value(shape, {"2.5", "0.2"}, {"0.001", "1000"})}});
  return object({{"exclude", list_of({0, 3}, fill("[$, $]", {label(shape), label(shape)}))},
                 {"prefer", list_of({0, 2}, preference)}});
}

/// Kills never feed the first meter, so that squads under command may read it.
Text meter(const Shape& shape, Int index) {
  const Text kills = object({{"points", value(shape, {"3", "7", "-5"}, {"0", "1000000000", "-1000000000"})},
                             {"fade_m", one_in(2, value(shape, {"[5, 60]", "[0, 12]"}, {"0", "[0, 100000]"}))},
                             {"hidden", one_in(2, among({"0.5", "0"}))},
                             {"facing_away", one_in(2, among({"0.6", "0"}))}});
  return object({{"max", value(shape, {"10", "40"}, {"10", "1000000000"})},
                 {"min", one_in(3, exactly(2))},
                 {"start", one_in(2, among({"2", "5", "10"}))},
                 {"host", one_in(3, among({"true"}))},
                 {"per_stage", one_in(3, value(shape, {"3", "-2"}, {"1000000000"}))},
                 {"drift", one_in(2, value(shape, {R"({"by": 1, "every_s": 5})", R"({"by": -2})"},
                                           {R"({"by": 1000000000, "every_s": 0.001})", R"({"by": 0})"}))},
                 {"kills", only_if(index > 0, one_in(3, nothing(), kills))}});
}

Text anchor(const Shape& shape) {
  return object({{"pos_m", position(shape)}, {"radius_m", value(shape, {"4", "10"}, {"0", "100000"})}});
}

Text cue_with(const Shape& shape, bool has_anchor, bool wakes_when_near, bool patrols) {
  const Text patrol =
      object({{"route_m", list({position(shape), position(shape)})}, {"pause_s", value(shape, {"1", "3"}, {"0"})}});
  return object({{"members", fill("{$: $}", {some_row('e', shape.kinds), value(shape, {"2", "1", "3", "9"}, {"40"})})},
                 {"at_s", one_in(2, value(shape, {"4", "20"}, {"0.001", "900000"}))},
                 {"when", one_in(3, when(shape))},
                 {"anchor", only_if(has_anchor, some_row('a', anchor_count))},
                 {"near_m", only_if(wakes_when_near, value(shape, {"35", "10"}, {"0"}))},
                 {"sleep_m", only_if(wakes_when_near, one_in(3, nothing(), value(shape, {"35", "60"}, {"100000"})))},
                 {"patrol", only_if(patrols, patrol)},
                 {"objective", only_if(has_anchor && !patrols, one_in(2, word({"guard", "hold"})))},
                 {"wait_for_opportunity", setting()},
                 {"keep_inner_radius", setting()}});
}

Text cue(const Shape& shape) {
  const Text anchored = given(between(0, 1), [shape](Int near) {
    return one_in(3, cue_with(shape, true, near == 1, true), cue_with(shape, true, near == 1, false));
  });
  return one_in(4, cue_with(shape, false, false, false), anchored);
}

Text role(const Shape& shape, bool supports) {
  const Text cooperate = object({{"reports_back", among({"true", "false"})},
                                 {"partners", one_in(2, value(shape, {"2", "3"}, {"0"}))},
                                 {"dwell_s", one_in(2, value(shape, {"0.2", "3"}, {"0", "3600"}))},
                                 {"join_m", one_in(2, value(shape, {"5", "100"}, {"0", "100000"}))}});
  const Text support = object({{"targets", one_in(2, value(shape, {"2", "3"}, {"0"}))},
                               {"stacks", one_in(2, exactly(2))},
                               {"allies", one_in(3, list({label(shape)}))}});
  return object({{"cooldown_s", one_in(2, value(shape, {"1", "6"}, {"0", "3600"}))},
                 {"pursuit_s", one_in(2, value(shape, {"1", "8"}, {"0", "3600"}))},
                 {"target", one_in(3, word({"ambusher", "flanker", "shy"}))},
                 {"corner_m", one_in(3, position(shape))},
                 {"cooperate", three_in_four(cooperate)},
                 {"support", only_if(supports, support)}});
}

Text tactics(const Shape& shape) {
  const auto by_meter = [&](const std::string& rows) {
    return only_if(shape.meters > 0, one_in(3, among({R"({"meter": "m0", "rows": )" + rows + "}"})));
  };
  const Text timetable = among({R"([{"periods_s": [7, 20, 0, 3, 5]}, {"from_stage": 3, "periods_s": [1]}])"});
  const Text command =
      object({{"skills", among({R"({"normal": {"traps": 0.5}, "hard": {"decision_s": 0.1, "traps": 1}})"})},
              {"bait_from", one_in(2, among({"1", "3"}))},
              {"retreat_ratio", one_in(2, value(shape, {"1", "100"}, {"0.001"}))},
              {"explore_m", one_in(2, value(shape, {"0", "10"}, {"100000"}))},
              {"trap_s", one_in(2, value(shape, {"1"}, {"0"}))},
              {"skill_by", by_meter(R"([[0, "normal"], [6, "hard"]])")},
              {"spacing_by", by_meter("[[0, 1], [6, 4]]")}});
  return object({{"timetable", one_in(4, timetable)}, {"command", one_in(4, command)}});
}

Text whole_pack(const Shape& shape) {
  std::vector<Field> fields{{"format", between(1, 2)},
                            {"name", word({"generated"})},
                            {"difficulties", among({R"(["normal", "hard"])"})},
                            {"max_players", exactly(shape.players)},
                            {"population", population(shape)},
                            {"arrival", arrival(shape)},
                            {"squads", squads(shape)},
                            {"enemies", enemies(shape)},
                            {"templates", table('t', shape.templates, [&](Int) { return group_template(shape); })},
                            {"compatibility", compatibility(shape)},
                            {"profiles", table('p', shape.profiles, [&](Int index) { return profile(shape, index); })},
                            {"stages", stages(shape)}};
  if (shape.opts_in) {
    const Text other = role(shape, false);
    fields.insert(
        fields.end(),
        {{"roles", object({{"melee", other}, {"ranged", other}, {"sniper", other}, {"support", role(shape, true)}}, 4)},
         {"meters", table('m', shape.meters, [&](Int index) { return meter(shape, index); })},
         {"anchors", table('a', anchor_count, [&](Int) { return anchor(shape); })},
         {"cues", table('c', shape.cues, [&](Int) { return cue(shape); })},
         {"tactics", tactics(shape)}});
  }
  return fill("$\n", {object(fields, 2)});
}

} // namespace
} // namespace muster::properties::json

namespace muster::properties {

rc::Gen<std::string> packs(PackSize size, Features features) {
  namespace gen = rc::gen;
  using Counts = std::vector<Int>;
  const bool tiny = size == PackSize::tiny;
  const bool opts_in = features != Features::purchasing;
  const bool directs = features == Features::directing;
  const Int more_profiles = directs ? 1 : 0;
  const auto count = [](Int min, Int max) { return gen::inRange(min, max + 1); };
  const auto shapes = gen::apply(
      [=](auto... counts) {
        return json::Shape{size, opts_in, directs, counts...};
      },
      count(1, tiny ? 4 : 7), count(0, tiny ? 2 : 3), count(1 + more_profiles, (tiny ? 2 : 3) + more_profiles),
      count(1, tiny ? 1 : 3), gen::elementOf(size == PackSize::odd ? Counts{4, 4, 2, 2, 1, 64} : Counts{4, 2}),
      count(0, opts_in ? 2 : 0), gen::elementOf(opts_in ? Counts{0, 0, 0, 1, 2, 3} : Counts{0}));
  // A smaller shape would give an unrelated pack, so a pack shrinks by losing rows instead. At less than the nominal
  // size, RapidCheck would choose only among the first few values of each list.
  return gen::resize(rc::kNominalSize, gen::mapcat(gen::noShrink(shapes), json::whole_pack));
}

std::string generated_pack(std::uint64_t seed, PackSize size, Features features) {
  return packs(size, features)(rc::Random(seed)).value();
}

} // namespace muster::properties
