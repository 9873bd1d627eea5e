#include "load.hpp"

#include "content/compile.hpp"
#include "rules/names.hpp"
#include "tree.hpp"

namespace muster::content {
namespace compiled {
namespace {

/// One overload of `read` for each type in a pack. They are members so that each may call any other.
class Loader {
public:
  void read(const Node& in, Pack& out) const {
    fill(in, "name", out.name, "difficulties", out.difficulties, "max_players", out.max_players, "population",
         out.population, "labels", out.labels, "roles", out.roles, "enemies", out.kinds, "templates", out.templates,
         "exclude", out.exclude, "prefer", out.prefer, "profiles", out.profiles, "stages", out.stages, "bodies",
         out.bodies, "meters", out.meters, "anchors", out.anchors, "cues", out.cues);
    Arrival& arrival = out.arrival;
    fill(in["arrival"], "stagger_ms", arrival.stagger, "expiry_ms", arrival.expiry, "ring_mm", arrival.ring,
         "footprint_mm", arrival.footprint);
    Squads& squads = out.squads;
    fill(in["squads"], "sight_ms", squads.sight, "memory_ms", squads.memory, "report_ms", squads.report, "region_mm",
         squads.region, "refresh_ms", squads.refresh);
    fill(in["tactics"], "timetable", out.tactics.timetable, "command", out.tactics.command);
  }

private:
  /// Takes keys and fields in turn.
  template <class T, class... Rest> void fill(const Node& in, const char* key, T& field, Rest&... rest) const {
    read(in[key], field);
    if constexpr (sizeof...(rest) > 0) fill(in, rest...);
  }

  static const std::vector<Node>& items(const Node& in) { return in.as(Node::Type::list).children; }

  static void read(const Node& in, bool& out) { out = in.as(Node::Type::flag).number != 0; }
  static void read(const Node& in, std::string& out) { out = in.as(Node::Type::text).text; }
  static void read(const Node& in, Named& out) { read(in, out.name); }
  template <class Unit> void read(const Node& in, Quantity<Unit>& out) const { read(in, out.value); }
  template <class T> void read(const Node& in, Range<T>& out) const { fill(in, "min", out.min, "max", out.max); }
  template <class Id, class Row> void read(const Node& in, Table<Id, Row>& out) const { read(in, out.rows); }

  template <class T>
  requires std::is_scalar_v<T>
  void read(const Node& in, T& out) const {
    if constexpr (requires { names(out); }) {
      const std::optional<T> named = from_name<T>(in.as(Node::Type::text).text);
      if (!named) throw BadCompiledPack("the compiled pack is damaged: `" + in.key + "` is no word of the rules");
      out = *named;
    } else {
      out = static_cast<T>(in.as(Node::Type::number).number);
    }
  }

  template <class T> void read(const Node& in, std::vector<T>& out) const {
    out.clear();
    for (const Node& item : items(in)) read(item, out.emplace_back());
  }

  template <class T> void read(const Node& in, std::optional<T>& out) const {
    const bool absent = in.type == Node::Type::null || (in.type == Node::Type::number && in.number == -1);
    if (!absent) read(in, out.emplace());
  }

  void read(const Node& in, Position& out) const {
    std::vector<Int> parts;
    read(in.type == Node::Type::object ? in["pos_mm"] : in, parts);
    parts.resize(3);
    out = {parts[0], parts[1], parts[2]};
  }

  template <class T> void read(const Node& in, Steps<T>& out) const {
    const char* value = std::same_as<T, Factor>   ? "factor_milli"
                        : std::same_as<T, Length> ? "spacing_mm"
                                                  : "difficulty";
    fill(in, "meter", out.meter);
    for (const Node& item : items(in["rows"])) {
      auto& row = out.rows.emplace_back();
      fill(item, "from", row.from, value, row.value);
    }
  }

  // Enemies

  void read(const Node& in, KindCount& out) const { fill(in, "enemy", out.kind, "count", out.count); }
  void read(const Node& in, MaxAlive& out) const { fill(in, "label", out.label, "most", out.most); }
  void read(const Node& in, Exclusion& out) const { fill(in, "first", out.first, "second", out.second); }

  void read(const Node& in, Population& out) const {
    fill(in, "hard_cap", out.hard_cap, "boss_slots", out.boss_slots, "descendants", out.descendants, "max_alive",
         out.max_alive, "max_attackers", out.max_attackers);
  }

  void read(const Node& in, Kind& out) const {
    fill(in, "name", out.name, "cost_microcredits", out.cost, "role", out.role, "tier", out.tier, "labels", out.labels,
         "splits_into", out.splits_into, "reaction_ms", out.reaction, "body", out.body, "peak", out.peak, "slots",
         out.slots, "max_alive", out.max_alive);
  }

  void read(const Node& in, BodyType& out) const {
    fill(in, "name", out.name, "radius_mm", out.radius, "height_mm", out.height, "climb_mm", out.climb, "slope_deg",
         out.slope, "flying", out.flying, "speed_mm_per_s", out.speed);
  }

  void read(const Node& in, Template& out) const {
    fill(in, "name", out.name, "members", out.members, "weight_milli", out.weight, "when", out.when);
  }

  void read(const Node& in, Preference& out) const {
    fill(in, "given", out.given, "then", out.then, "factor_milli", out.factor);
  }

  // Profiles and stages

  void read(const Node& in, MeterRange& out) const { fill(in, "meter", out.meter, "values", out.values); }
  void read(const Node& in, TimeRow& out) const { fill(in, "from_ms", out.from, "factor_milli", out.factor); }
  void read(const Node& in, Category& out) const { fill(in, "name", out.name, "weight_milli", out.weight); }

  void read(const Node& in, When& out) const {
    fill(in, "time_ms", out.time, "stage_number", out.stage_number, "players", out.players, "difficulties",
         out.difficulties, "meters", out.meters);
  }

  void read(const Node& in, PoolEntry& out) const {
    fill(in, "enemy", out.kind, "weight_milli", out.weight, "category", out.category, "group_size", out.group_size,
         "when", out.when);
  }

  void read(const Node& in, Successor& out) const {
    fill(in, "profile", out.profile, "after_ms", out.after, "when", out.when);
  }

  void read(const Node& in, Scale& out) const {
    fill(in, "time", out.time, "stage_milli", out.stage, "difficulty_milli", out.difficulty, "players_milli",
         out.players, "meters", out.meters);
  }

  void read(const Node& in, Profile& out) const {
    fill(in, "name", out.name, "income_millicredits_per_s", out.income, "scale", out.scale, "ceiling_microcredits",
         out.ceiling, "start_microcredits", out.start_credits, "cadence_ms", out.cadence, "limit", out.limit,
         "group_size", out.group_size, "patience_ms", out.patience, "categories", out.categories, "pool", out.pool,
         "templates", out.templates, "cadence_scale", out.cadence_scale, "anchor", out.anchor, "resets", out.resets,
         "next", out.next);
    for (const Mode mode : all_modes) read(in["modes_milli"][name_of(mode)], out.modes[index_of(mode)]);

    std::vector<Profile> levels;
    for (const Node& item : items(in["levels"])) {
      Profile& level = levels.emplace_back(out);
      std::vector<Range<Int>> sizes;
      fill(item, "cadence_ms", level.cadence, "limit", level.limit, "group_size", level.group_size, "entry_sizes",
           sizes);
      sizes.resize(level.pool.size());
      for (std::size_t entry = 0; entry < sizes.size(); ++entry) level.pool[entry].group_size = sizes[entry];
    }
    out.levels = std::move(levels);
  }

  void read(const Node& in, Boss& out) const {
    fill(in, "enemy", out.kind, "count", out.count, "profile", out.profile, "after", out.after);
    fill(in["entry_burst"], "window_ms", out.entry_burst.window, "max_births", out.entry_burst.max_births);
  }

  void read(const Node& in, Stage& out) const {
    fill(in, "name", out.name, "profile", out.profile, "boss", out.boss, "cues", out.cues);
  }

  // Meters, anchors and cues

  void read(const Node& in, Drift& out) const { fill(in, "by", out.by, "every_ms", out.every); }
  void read(const Node& in, Patrol& out) const { fill(in, "route_mm", out.route, "pause_ms", out.pause); }
  void read(const Node& in, Anchor& out) const {
    fill(in, "name", out.name, "pos_mm", out.pos, "radius_mm", out.radius);
  }

  void read(const Node& in, KillScore& out) const {
    fill(in, "points", out.points, "fade_mm", out.fade, "hidden_milli", out.hidden, "facing_away_milli",
         out.facing_away);
  }

  void read(const Node& in, Meter& out) const {
    fill(in, "name", out.name, "bounds", out.bounds, "start", out.start, "host", out.host, "drift", out.drift,
         "per_stage", out.per_stage, "kills", out.kills);
  }

  void read(const Node& in, Cue& out) const {
    fill(in, "name", out.name, "members", out.members, "at_ms", out.at, "when", out.when, "anchor", out.anchor,
         "near_mm", out.near, "sleep_mm", out.sleep, "objective", out.objective, "patrol", out.patrol);
  }

  // Roles and tactics

  void read(const Node& in, Skill& out) const { fill(in, "decision_ms", out.decision, "traps_milli", out.traps); }

  void read(const Node& in, Cooperation& out) const {
    fill(in, "join_mm", out.join, "leave_mm", out.leave, "dwell_ms", out.dwell, "partners", out.partners,
         "reports_back", out.reports_back);
  }

  void read(const Node& in, Support& out) const {
    bool any = false;
    fill(in, "any_other_stance", any, "range_mm", out.range, "targets", out.targets, "stacks", out.stacks);
    if (!any) fill(in, "allies", out.allies);
  }

  void read(const Node& in, Role& out) const {
    fill(in, "name", out.name, "stance", out.stance, "range_mm", out.range, "cooldown_ms", out.cooldown, "pursuit_ms",
         out.pursuit, "cooperate", out.cooperate, "support", out.support, "target", out.target, "lead_mm", out.lead,
         "shy_mm", out.shy, "corner", out.corner);
  }

  void read(const Node& in, TimetableRow& out) const {
    fill(in, "from_stage", out.from_stage, "periods_ms", out.periods);
  }

  void read(const Node& in, Command& out) const {
    fill(in, "skills", out.skills, "skill_by", out.skill_by_meter, "engage_mm", out.engage, "retreat_ratio_milli",
         out.retreat_ratio, "retreat_mm", out.retreat, "regroup_mm", out.regroup, "scattered_milli", out.scattered,
         "explore_mm", out.explore, "explore_ms", out.explore_time, "bait_from", out.bait_from, "bait_share_milli",
         out.bait_share, "trap_mm", out.trap, "trap_ms", out.trap_time, "order_ms", out.order_time, "spacing_mm",
         out.spacing, "spacing_by", out.spacing_by_meter);
  }
};

} // namespace
} // namespace compiled

Pack load_compiled(std::string_view json) {
  using compiled::Node;
  const Node root = compiled::parse_tree(json);
  if (root.find("compiled") == nullptr) {
    throw BadCompiledPack("this is not a compiled pack: load what `muster compile` prints for it");
  }
  if (const Int form = root["compiled"].as(Node::Type::number).number; form != 1) {
    throw BadCompiledPack("the pack is compiled to form " + std::to_string(form) + ", and this muster knows only 1");
  }
  Pack pack;
  compiled::Loader().read(root, pack);
  // Before anything follows an index.
  if (pack_hash(pack) != root["pack_hash"].text) {
    throw BadCompiledPack("the compiled pack does not match its hash: change the pack itself, and compile it again");
  }
  return derive(std::move(pack));
}

} // namespace muster::content
