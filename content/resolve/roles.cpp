// Reads `roles`, and defines the four roles that every pack has.
#include "fill.hpp"
#include "resolve.hpp"

#include <algorithm>

namespace muster::content::resolve {
namespace {

/// A built-in role starts from its usual values, and a new role from the first built-in role with its stance.
Role starting_point(std::string_view name, Stance stance) {
  const std::vector<Role>& roles = built_in_roles();
  const auto same_name = std::ranges::find(roles, name, &Role::name);
  return same_name != roles.end() ? *same_name : *std::ranges::find(roles, stance, &Role::stance);
}

std::optional<Cooperation> read_cooperation(const Value& written, const Source& source) {
  require_order(written["join_m"], written["leave_m"], false, source.report);
  Cooperation cooperate = filled(Cooperation{}, written, source);
  if (!written["join_m"].is_set()) cooperate.join = std::min(cooperate.join, cooperate.leave);
  cooperate.leave = std::max(cooperate.join, cooperate.leave);
  return cooperate.partners > 0 ? std::optional(cooperate) : std::nullopt;
}

} // namespace

Role read_role(std::string_view name, const Source& source) {
  const Value& written = source.root["roles"][name];
  const Stance stance = from_name<Stance>(written["stance"].text).value_or(Stance::close);
  Role role = filled(starting_point(name, stance), written, source);
  role.name = name;
  role.cooperate = read_cooperation(written["cooperate"], source);
  if (written["support"]["range_m"].absent()) role.support.range = role.range.max;
  if (written["lead_m"].absent()) role.lead = Length{role.target == Targeting::flanker ? 4000 : 8000};
  return role;
}

const std::vector<Role>& built_in_roles() {
  static const std::vector<Role> roles{
      {"melee", Stance::close, {Length{0}, Length{2000}}, Millis{1000}, Millis{8000}},
      {"ranged", Stance::hold, {Length{12'000}, Length{25'000}}, Millis{1500}, Millis{6000}},
      {"sniper", Stance::hold, {Length{30'000}, Length{55'000}}, Millis{3000}, Millis{4000}},
      {"support", Stance::support, {Length{4000}, Length{12'000}}, Millis{2000}, Millis{4000}},
  };
  return roles;
}

} // namespace muster::content::resolve
