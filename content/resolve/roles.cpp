#include "roles.hpp"

#include "rules/names.hpp"

#include <algorithm>

namespace muster::content::resolve {
namespace {

/// A new role starts from the first built-in one of its stance.
Role starting_point(std::string_view name, Stance stance) {
  const std::vector<Role>& roles = built_in_roles();
  const auto same_name = std::ranges::find(roles, name, &Role::name);
  return same_name != roles.end() ? *same_name : *std::ranges::find(roles, stance, &Role::stance);
}

std::optional<Cooperation> read_cooperation(const Value& cooperate, Report& report) {
  constexpr Cooperation usual{.join = Length{15'000}, .leave = Length{25'000}, .dwell = Millis{3000}};
  require_order(cooperate["join_m"], cooperate["leave_m"], false, report);
  const Length join = number(cooperate["join_m"], std::min(usual.join, number(cooperate["leave_m"], usual.leave)));
  const Cooperation read{.join = join,
                         .leave = number(cooperate["leave_m"], std::max(join, usual.leave)),
                         .dwell = number(cooperate["dwell_s"], usual.dwell),
                         .partners = number(cooperate["partners"], usual.partners),
                         .reports_back = is_true(cooperate["reports_back"])};
  return read.partners > 0 ? std::optional(read) : std::nullopt;
}

Support read_support(const Value& support, Length usual_range, const Source& source) {
  Support read{.range = number(support["range_m"], usual_range),
               .targets = number(support["targets"], Int{1}),
               .stacks = number(support["stacks"], Int{1})};
  if (support["allies"].usable()) read.allies = read_set<LabelId>(Subject::label, support["allies"], source);
  return read;
}

Role read_role(std::string_view name, const Value& written, const Source& source) {
  const std::optional<Stance> stance = from_name<Stance>(written["stance"].text);
  const Role base = starting_point(name, stance.value_or(Stance::close));
  const Range<Length> band = range(written["range_m"], base.range);
  const Targeting target = from_name<Targeting>(written["target"].text).value_or(Targeting::direct);
  return {.name = std::string(name),
          .stance = stance.value_or(base.stance),
          .range = band,
          .cooldown = number(written["cooldown_s"], base.cooldown),
          .pursuit = number(written["pursuit_s"], base.pursuit),
          .cooperate = read_cooperation(written["cooperate"], source.report),
          .support = read_support(written["support"], band.max, source),
          .target = target,
          .lead = number(written["lead_m"], Length{target == Targeting::flanker ? 4000 : 8000}),
          .shy = number(written["shy_m"], Length{16'000}),
          .corner = written["corner_m"].usable() ? std::optional(position(written["corner_m"])) : std::nullopt};
}

} // namespace

const std::vector<Role>& built_in_roles() {
  static const std::vector<Role> roles{
      {"melee", Stance::close, {Length{0}, Length{2000}}, Millis{1000}, Millis{8000}},
      {"ranged", Stance::hold, {Length{12'000}, Length{25'000}}, Millis{1500}, Millis{6000}},
      {"sniper", Stance::hold, {Length{30'000}, Length{55'000}}, Millis{3000}, Millis{4000}},
      {"support", Stance::support, {Length{4000}, Length{12'000}}, Millis{2000}, Millis{4000}},
  };
  return roles;
}

Table<RoleId, Role> read_roles(const Source& source) {
  Table<RoleId, Role> roles;
  for (const std::string_view name : source.rosters[Subject::role].names) {
    roles.add(read_role(name, source.root["roles"][name], source));
  }
  return roles;
}

} // namespace muster::content::resolve
