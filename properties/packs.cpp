#include "packs.hpp"

#include "author.hpp"

#include <fmt/core.h>
#include <rapidcheck/Random.h>

#include <algorithm>

namespace muster::properties::writing {
namespace {

/// Splits only into later enemies and varies only the last, so there is no cycle.
std::string enemy(Author& author, Int index) {
  Words fields{field("cost", author.number({"10", "5", "20", "7.5", "35", "0"}, {"0", "0.001", "90000"})),
               field("weight", some_weight(author))};
  if (index == 0 || author.one_in(3)) fields.push_back(field("tags", "[\"swarm\"]"));
  if (index > 0 && author.one_in(2))
    fields.push_back(field("role", author.among({"\"ranged\"", "\"sniper\"", "\"support\""})));
  if (author.one_in(4)) fields.push_back(field("reaction_s", author.number({"0.5", "3"}, {"0", "0.001", "3600"})));
  const Int last = author.kinds - 1;
  if (index < last && author.one_in(3)) {
    Words children{fmt::format("{}: {}", quoted("e", last), author.between(1, 3))};
    if (index + 1 < last && author.one_in(2))
      children.push_back(fmt::format("{}: {}", quoted("e", index + 1), author.between(1, 2)));
    fields.push_back(field("splits_into", object(children)));
  }
  if (index < last && index > 0 && author.one_in(5)) fields.push_back(field("variant_of", quoted("e", last)));
  if (author.opts_in()) add_to_enemy(author, index, fields);
  return object(fields);
}

std::string premade(Author& author, Int /*index*/) {
  Words members;
  const Int first = author.between(0, author.kinds - 1);
  const Int last = std::min(author.kinds - 1, first + author.between(0, 2));
  for (Int kind = first; kind <= last; ++kind)
    members.push_back(fmt::format("{}: {}", quoted("e", kind), author.between(1, 2)));
  Words fields{field("members", object(members)), field("weight", some_weight(author))};
  if (author.one_in(3)) fields.push_back(field("when", some_when(author)));
  return object(fields);
}

std::string pool_entry(Author& author, bool categories) {
  Words fields{field("enemy", some_kind(author))};
  if (author.one_in(4)) fields.push_back(field("weight", some_weight(author)));
  if (author.one_in(3)) fields.push_back(field("group_size", some_sizes(author)));
  if (author.one_in(4)) fields.push_back(field("when", some_when(author)));
  if (categories) fields.push_back(field("category", author.among({"\"common\"", "\"rare\""})));
  return object(fields);
}

std::string scale(Author& author) {
  const Int change = author.between(1, 60);
  const Words factors{some_factor(author), some_factor(author), some_factor(author), some_factor(author),
                      some_factor(author)};
  Words fields{field("time", fmt::format("[[0, 1], [{}, {}], [{}.5, {}]]", change, factors[0], change * 2, factors[1])),
               field("stage", list({"1", factors[2]})), field("players", list({"1", factors[3]})),
               field("difficulty", object({field("hard", factors[4])}))};
  if (author.meters > 0 && author.one_in(2)) fields.push_back(field("meters", meter_factors(author)));
  return object(fields);
}

std::string profile(Author& author, Int /*index*/) {
  const Int ceiling = std::stol(author.number({"60", "100", "40", "200"}, {"0", "10", "1000000"}));
  Words fields{field("ceiling", ceiling),
               field("income_per_s", author.number({"5", "2.5", "10", "1.001", "40", "0"}, {"0", "0.001", "50000"})),
               field("cadence_s", author.number({"3", "[2, 4]", "[1, 6]", "0.5"}, {"0.001", "3600", "[0.001, 3600]"})),
               field("group_size", some_sizes(author))};
  if (author.one_in(2)) fields.push_back(field("start_credits", ceiling * author.between(0, 4) / 4));
  if (author.one_in(3)) fields.push_back(field("limit", author.between(author.size == PackSize::odd ? 0 : 2, 8)));
  if (author.one_in(3)) fields.push_back(field("patience_s", author.number({"4", "0", "60"}, {"0", "100000"})));
  if (author.one_in(3)) fields.push_back(field("scale", scale(author)));
  if (!author.one_in(4)) {
    fields.push_back(
        field("modes", object({field("single", some_weight(author)), field("template", some_weight(author)),
                               field("procedural", some_weight(author))})));
  }
  const bool categories = author.one_in(4);
  if (categories)
    fields.push_back(
        field("categories", object({field("common", some_weight(author)), field("rare", some_weight(author))})));
  Words pool;
  for (Int left = author.between(1, author.kinds + 1); left > 0; --left) pool.push_back(pool_entry(author, categories));
  Words templates;
  for (Int index = author.between(0, 1); index < author.templates; ++index) templates.push_back(quoted("t", index));
  fields.insert(fields.end(), {field("pool", list(pool)), field("templates", list(templates))});
  if (author.opts_in()) add_to_profile(author, fields);
  return object(fields);
}

std::string stage(Author& author, Int index) {
  Words fields{field("name", quoted("s", index)), field("profile", some_profile(author))};
  if (author.opts_in()) add_to_stage(author, fields);
  if (author.one_in(3)) return object(fields);
  Words boss{field("enemy", some_kind(author)), field("profile", some_profile(author))};
  if (author.one_in(3)) boss.push_back(field("count", 2));
  if (author.one_in(2)) boss.push_back(field("after", some_profile(author)));
  if (author.one_in(2)) {
    boss.push_back(field(
        "entry_burst", object({field("window_s", author.between(1, 8)), field("max_births", author.between(0, 30))})));
  }
  fields.push_back(field("boss", object(boss)));
  return object(fields);
}

std::string population(Author& author) {
  const Int cap =
      author.tiny() ? author.between(3, 8) : std::stol(author.number({"8", "12", "17", "30"}, {"1", "2", "300"}));
  Words fields{field("hard_cap", cap),
               field("descendants", author.among({"\"reserve\"", "\"if_room\"", "\"reserve\"", "\"ignore_cap\""})),
               field("boss_slots", std::min(author.between(0, 4), cap / 2))};
  if (cap >= 12 && author.one_in(2)) fields.pop_back();
  if (author.one_in(3)) {
    const std::string label = some_label(author);
    fields.push_back(field("max_alive", fmt::format("{{{}: {}}}", label, author.between(0, 4))));
  }
  if (author.opts_in() && author.one_in(3)) {
    fields.push_back(field("max_attackers", author.among({"[1]", "[2, 1]", "[0, 3]"})));
  }
  return object(fields);
}

std::string arrival(Author& author) {
  return object({field("stagger_s", author.number({"0.3", "0.1", "1"}, {"0.001", "30"})),
                 field("expiry_s", author.number({"5", "1", "20"}, {"0.001", "100000"})),
                 field("ring_m", author.number({"[20, 60]", "[5, 8]"}, {"[0, 0]", "[30, 30]", "[0, 100000]"})),
                 field("footprint_m", author.number({"6", "2"}, {"0", "100000"}))});
}

std::string squads(Author& author) {
  Words fields{field("sight_s", author.number({"0.25", "2"}, {"0.001", "3600"})),
               field("memory_s", author.number({"6", "2"}, {"0.001", "3600"})),
               field("report_s", author.number({"0.5", "0.1"}, {"0.001", "3600"}))};
  if (author.opts_in()) {
    fields.push_back(field("region_m", author.number({"20", "5"}, {"0.001", "0.003", "100000"})));
    fields.push_back(field("refresh_s", author.number({"5", "0.5"}, {"0", "3600"})));
  }
  return object(fields);
}

std::string compatibility(Author& author) {
  Words exclude;
  for (Int left = author.between(0, 3); left > 0; --left)
    exclude.push_back(list({some_label(author), some_label(author)}));
  Words prefer;
  for (Int left = author.between(0, 2); left > 0; --left) {
    prefer.push_back(object({field("given", some_label(author)), field("then", some_label(author)),
                             field("factor", author.number({"2.5", "0.2"}, {"0.001", "1000"}))}));
  }
  return object({field("exclude", list(exclude)), field("prefer", list(prefer))});
}

std::string whole_pack(Author author) {
  author.kinds = author.between(1, author.tiny() ? 4 : 7);
  author.templates = author.between(0, author.tiny() ? 2 : 3);
  author.profiles = author.between(1, author.tiny() ? 2 : 3);
  author.players = std::stol(author.number({"4", "2"}, {"1", "64"}));
  if (author.opts_in()) choose_features(author);
  Words stages;
  for (Int index = author.between(0, author.tiny() ? 0 : 2); index >= 0; --index)
    stages.push_back(stage(author, index));

  Words fields{field("difficulties", R"(["normal", "hard"])"),
               field("max_players", author.players),
               field("population", population(author)),
               field("arrival", arrival(author)),
               field("squads", squads(author)),
               field("enemies", table(author, "e", author.kinds, enemy)),
               field("templates", table(author, "t", author.templates, premade)),
               field("compatibility", compatibility(author)),
               field("profiles", table(author, "p", author.profiles, profile)),
               field("stages", list(stages))};
  if (author.opts_in()) add_to_pack(author, fields);
  std::string text = "{\n  \"format\": 1,\n  \"name\": \"generated\"";
  for (const std::string& one : fields) text += ",\n  " + one;
  return text + "\n}\n";
}

} // namespace
} // namespace muster::properties::writing

namespace muster::properties {

std::string pack_from_draws(std::span<const std::uint32_t> draws, PackSize size, Features features) {
  return writing::whole_pack({draws, size, features});
}

std::string generated_pack(std::uint64_t seed, PackSize size, Features features) {
  rc::Random random(seed);
  std::vector<std::uint32_t> draws(draws_in_a_pack);
  for (std::uint32_t& draw : draws) draw = static_cast<std::uint32_t>(random.next());
  return pack_from_draws(draws, size, features);
}

} // namespace muster::properties
