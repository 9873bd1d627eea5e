// The parts of a generated pack that go beyond purchasing.
#include "author.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::properties::writing {
namespace {

constexpr Int anchors = 2;

/// Adds the field one time in `count`.
void maybe(Author& author, Int count, Words& fields, std::string_view name, const Words& usual, const Words& edges) {
  if (author.one_in(count)) fields.push_back(field(name, author.number(usual, edges)));
}

void maybe(Author& author, Int count, Words& fields, std::string_view name, const Words& values) {
  maybe(author, count, fields, name, values, values);
}

std::string some_meter(Author& author) { return quoted("m", author.between(0, author.meters - 1)); }
std::string some_anchor(Author& author) { return quoted("a", author.between(0, anchors - 1)); }

std::string some_place(Author& author) {
  return author.number({"[0, 0, 30]", "[5, 1, 0]", "[-70, 0, 70]"}, {"[0, 0, 0]", "[100000, -100000, 100000]"});
}

/// Kills never feed the first, so that squads under command may read it.
std::string meter(Author& author, Int index) {
  Words fields{field("max", author.number({"10", "40"}, {"10", "1000000000"}))};
  maybe(author, 3, fields, "min", {"2"});
  maybe(author, 2, fields, "start", {"2", "5", "10"});
  maybe(author, 3, fields, "host", {"true"});
  maybe(author, 3, fields, "per_stage", {"3", "-2"}, {"1000000000"});
  maybe(author, 2, fields, "drift", {R"({"by": 1, "every_s": 5})", R"({"by": -2})"},
        {R"({"by": 1000000000, "every_s": 0.001})", R"({"by": 0})"});
  if (index == 0 || author.one_in(3)) return object(fields);
  Words kills{field("points", author.number({"3", "7", "-5"}, {"0", "1000000000", "-1000000000"}))};
  maybe(author, 2, kills, "fade_m", {"[5, 60]", "[0, 12]"}, {"0", "[0, 100000]"});
  maybe(author, 2, kills, "hidden", {"0.5", "0"});
  maybe(author, 2, kills, "facing_away", {"0.6", "0"});
  fields.push_back(field("kills", object(kills)));
  return object(fields);
}

std::string anchor(Author& author, Int /*index*/) {
  return object({field("pos_m", some_place(author)), field("radius_m", author.number({"4", "10"}, {"0", "100000"}))});
}

std::string cue(Author& author, Int /*index*/) {
  const std::string kind = some_kind(author);
  Words fields{field("members", fmt::format("{{{}: {}}}", kind, author.number({"2", "1", "3", "9"}, {"40"})))};
  maybe(author, 2, fields, "at_s", {"4", "20"}, {"0.001", "900000"});
  if (author.one_in(3)) fields.push_back(field("when", some_when(author)));
  if (author.one_in(4)) return object(fields);
  fields.push_back(field("anchor", some_anchor(author)));
  if (author.one_in(2)) {
    fields.push_back(field("near_m", author.number({"35", "10"}, {"0"})));
    if (!author.one_in(3)) fields.push_back(field("sleep_m", author.number({"35", "60"}, {"100000"})));
  }
  if (author.one_in(3)) {
    const Words patrol{field("route_m", list({some_place(author), some_place(author)})),
                       field("pause_s", author.number({"1", "3"}, {"0"}))};
    fields.push_back(field("patrol", object(patrol)));
  } else {
    maybe(author, 2, fields, "objective", {R"("guard")", R"("hold")"});
  }
  return object(fields);
}

std::string role(Author& author, bool supports) {
  Words fields;
  maybe(author, 2, fields, "cooldown_s", {"1", "6"}, {"0", "3600"});
  maybe(author, 2, fields, "pursuit_s", {"1", "8"}, {"0", "3600"});
  maybe(author, 3, fields, "target", {R"("ambusher")", R"("flanker")", R"("shy")"});
  if (author.one_in(3)) fields.push_back(field("corner_m", some_place(author)));
  Words cooperate{field("reports_back", author.among({"true", "false"}))};
  maybe(author, 2, cooperate, "partners", {"2", "3"}, {"0"});
  maybe(author, 2, cooperate, "dwell_s", {"0.2", "3"}, {"0", "3600"});
  maybe(author, 2, cooperate, "join_m", {"5", "100"}, {"0", "100000"});
  if (!author.one_in(4)) fields.push_back(field("cooperate", object(cooperate)));
  if (!supports) return object(fields);
  Words support;
  maybe(author, 2, support, "targets", {"2", "3"}, {"0"});
  maybe(author, 2, support, "stacks", {"2"});
  if (author.one_in(3)) support.push_back(field("allies", list({some_label(author)})));
  fields.push_back(field("support", object(support)));
  return object(fields);
}

std::string command(Author& author) {
  Words fields{field("skills", R"({"normal": {"traps": 0.5}, "hard": {"decision_s": 0.1, "traps": 1}})")};
  maybe(author, 2, fields, "bait_from", {"1", "3"});
  maybe(author, 2, fields, "retreat_ratio", {"1", "100"}, {"0.001"});
  maybe(author, 2, fields, "explore_m", {"0", "10"}, {"100000"});
  maybe(author, 2, fields, "trap_s", {"1"}, {"0"});
  if (author.meters == 0) return object(fields);
  maybe(author, 3, fields, "skill_by", {R"({"meter": "m0", "rows": [[0, "normal"], [6, "hard"]]})"});
  maybe(author, 3, fields, "spacing_by", {R"({"meter": "m0", "rows": [[0, 1], [6, 4]]})"});
  return object(fields);
}

std::string level(Author& author) {
  Words fields;
  maybe(author, 2, fields, "cadence_s", {"2", "[1, 3]"}, {"0.001", "3600"});
  maybe(author, 2, fields, "limit", {"2", "5"}, {"0", "1000"});
  if (author.one_in(2)) fields.push_back(field("group_size", some_sizes(author)));
  return object(fields);
}

std::string successor(Author& author) {
  Words fields{field("profile", some_profile(author)),
               field("after_s", author.number({"20", "6", "1"}, {"0.001", "900000"}))};
  if (author.one_in(2)) fields.push_back(field("when", some_when(author)));
  return object(fields);
}

} // namespace

void choose_features(Author& author) {
  author.meters = author.between(0, 2);
  author.cues = author.one_in(2) ? author.between(1, 3) : 0;
}

std::string meter_bounds(Author& author) {
  const std::string meter = some_meter(author);
  const Words bounds{R"({"at_least": 6})", R"({"at_most": 4})", R"({"at_least": 3, "at_most": 8})"};
  return fmt::format("{{{}: {}}}", meter, author.among(bounds));
}

std::string meter_factors(Author& author) {
  const std::string meter = some_meter(author);
  const Words factors{author.number({"0.5", "1.333", "2"}, {"0.001", "10"}), author.among({"0.7", "1", "3"})};
  return fmt::format("{{{}: [[4, {}], [9, {}]]}}", meter, factors[0], factors[1]);
}

/// The last is never one, so that there can be a pack to join.
void add_to_enemy(Author& author, Int index, Words& fields) {
  if (index < author.kinds - 1) maybe(author, 2, fields, "tier", {R"("elite")"});
}

void add_to_profile(Author& author, Words& fields) {
  if (author.one_in(6)) fields.push_back(field("anchor", some_anchor(author)));
  if (author.one_in(4)) fields.push_back(field("levels", list({level(author), level(author)})));
  if (author.one_in(3)) fields.push_back(field("next", list({successor(author), successor(author)})));
  if (author.meters == 0) return;
  if (author.one_in(3)) fields.push_back(field("cadence_scale", meter_factors(author)));
  if (author.one_in(3)) fields.push_back(field("resets", list({some_meter(author)})));
}

void add_to_stage(Author& author, Words& fields) {
  Words cues;
  for (Int index = author.between(0, 1); index < author.cues; ++index) cues.push_back(quoted("c", index));
  fields.push_back(field("cues", list(cues)));
}

void add_to_pack(Author& author, Words& fields) {
  Words roles;
  for (const std::string_view name : {"melee", "ranged", "sniper", "support"}) {
    roles.push_back(field(name, role(author, name == "support")));
  }
  Words tactics;
  maybe(author, 4, tactics, "timetable", {R"([{"periods_s": [7, 20, 0, 3, 5]}, {"from_stage": 3, "periods_s": [1]}])"});
  if (author.one_in(4)) tactics.push_back(field("command", command(author)));
  fields.insert(fields.end(), {field("roles", object(roles)), field("meters", table(author, "m", author.meters, meter)),
                               field("anchors", table(author, "a", anchors, anchor)),
                               field("cues", table(author, "c", author.cues, cue)), field("tactics", object(tactics))});
}

} // namespace muster::properties::writing
