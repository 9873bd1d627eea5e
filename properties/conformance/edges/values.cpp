// The ids, positions and rolls that a host on a grid sends.
#include "host.hpp"

#include "rules/geometry.hpp"
#include "rules/offer.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace muster::conformance::edges {
namespace {

constexpr Int least_int = std::numeric_limits<Int>::min();
constexpr Int greatest_int = std::numeric_limits<Int>::max();
constexpr std::array axes{&Position::x, &Position::z, &Position::y};

Position sum(Position a, Position b) { return clamped({a.x + b.x, a.y + b.y, a.z + b.z}); }

/// Mirrors the offset at random, and perhaps swaps its level parts.
Position turned(Position offset, Random& random) {
  for (const auto axis : axes) offset.*axis *= random.either({1, -1});
  if (random.one_in(2)) std::swap(offset.x, offset.z);
  return offset;
}

} // namespace

std::vector<Int> awkward_ids(Random& random, Int count) {
  // Ids that are a power of two apart are equal in a narrower integer, and large neighbours are equal in a float.
  const Int apart = Int{1} << random.either({0, 0, 0, 8, 16, 32, 32, 56});
  const Int centre = random.either<Int>({0, 0, 0, -1, Int{1} << 31, Int{1} << 60, -(Int{1} << 60)});
  std::vector<Int> ids;
  for (Int index = 0; index < count; ++index) ids.push_back(centre + (index - count / 2) * apart);
  if (random.one_in(3)) {
    // The difference of these two overflows.
    ids.front() = least_int;
    ids.back() = greatest_int;
  }
  for (std::size_t index = 1; index < ids.size(); ++index) std::swap(ids[index], ids[random.below(index + 1)]);
  return ids;
}

Int Host::some_host_id() { return random_.among(host_ids_); }

/// Another number, which a port that narrows it would take for this one, or at which its arithmetic would overflow.
Int Host::alias_of(Int number) {
  const auto bit = std::uint64_t{1} << random_.either({8, 16, 32, 32, 32, 63});
  const auto flipped = static_cast<Int>(static_cast<std::uint64_t>(number) ^ bit);
  return random_.one_in(4) ? random_.either({least_int, greatest_int, Int{-1}, Int{0}}) : flipped;
}

/// A value that is usually within the range, and often at an end of it.
Int Host::near_range(Range<Int> range) {
  if (random_.one_in(10)) return random_.either({range.min - 1, range.max + 1, alias_of(range.min)});
  return random_.either({range.min, range.max, random_.between(range.min, std::max(range.min, range.max))});
}

EnemyId Host::some_enemy() {
  if (state().enemies.empty() || random_.one_in(30)) return EnemyId{near_range({1, state().issued.enemy})};
  const EnemyId id = random_.among(state().enemies).body.id;
  return random_.one_in(30) ? EnemyId{alias_of(number_of(id))} : id;
}

PlayerId Host::some_player() {
  return state().party.empty() || random_.one_in(12) ? PlayerId{some_host_id()}
                                                     : random_.among(state().party).player.id;
}

/// One of the pattern's own stages, and not one that a long run adds.
std::string Host::some_stage() { return pack().stages.rows[random_.below(index_of(grid_.rows['g']))].name; }

Player Host::new_player(PlayerId id) {
  Player player{id, LifeId{some_host_id()}, true, some_point(), AreaId{host_ids_[random_.below(areas_)]}};
  if (random_.one_in(3)) player.force = random_.either<Int>({0, 1, 2, 3, 5, 300, 10'000});
  return player;
}

Position Host::nudged(Position pos) {
  if (random_.one_in(exactness_)) pos.*random_.among(axes) += random_.either({1, -1});
  return clamped(pos);
}

Position Host::some_point() {
  const Position point = lattice_point(grid_, random_);
  if (!random_.one_in(exactness_ * 2)) return nudged(point);
  const auto offset = [&] { return random_.between(-grid_.unit_mm, grid_.unit_mm); };
  return sum(point, {offset(), random_.one_in(3) ? offset() : 0, offset()});
}

/// Exactly that far, or as little more or less as whole millimetres allow.
Position Host::at_distance(Position from, Int distance_mm) {
  Position offset{distance_mm, 0, 0};
  if (random_.one_in(8)) offset = {0, distance_mm, 0};
  if (distance_mm % 5 == 0 && random_.one_in(3)) offset = {distance_mm / 5 * 3, 0, distance_mm / 5 * 4};
  if (distance_mm % 3 == 0 && random_.one_in(4)) offset = {distance_mm / 3, distance_mm / 3 * 2, distance_mm / 3 * 2};
  if (random_.one_in(3)) offset.*random_.among(axes) += random_.either({1, 1, -1});
  if (distance_mm > 0 && random_.one_in(8)) offset = {distance_mm - 1, 0, square_root(2 * distance_mm - 2)};
  offset = turned(offset, random_);
  for (const auto axis : axes) {
    if (std::abs(from.*axis + offset.*axis) > limits::coordinate.value) offset.*axis *= -1;
  }
  return sum(from, offset);
}

/// A point whose direction is halfway between two bearings (NUM-6), or a millimetre off that.
Position Host::between_bearings(Position from) {
  const Position way = random_.either<Position>({{383, 0, 76}, {324, 0, 217}});
  const Int times = 1 + grid_.unit_mm * random_.between(0, 2) / 500;
  return nudged(sum(from, turned({way.x * times, 0, way.z * times}, random_)));
}

/// Somewhere that a rule measures a player from.
Position Host::point_for(const Player& player) {
  const Position region = region_of(player.pos, pack().squads.region);
  std::vector<std::pair<Position, Int>> circles{{player.pos, 1000}, {region, pack().squads.region.value / 2}};
  if (!state().enemies.empty()) {
    const Enemy& enemy = random_.among(state().enemies);
    const Role& role = role_of(enemy);
    circles.emplace_back(enemy.pos, random_.either({role.range.min, role.range.max, role.shy}).value);
  }
  if (!state().cues.empty()) {
    const Cue& cue = pack().cues[random_.among(state().cues).id];
    const Int beyond_sleep = cue.sleep.value_or(Length{}).value + pack().squads.region.value * random_.between(0, 2);
    if (cue.near) circles.insert(circles.end(), 2, {pack().anchors[*cue.anchor].pos, cue.near->value});
    if (cue.sleep) circles.insert(circles.end(), 2, {pack().anchors[*cue.anchor].pos, beyond_sleep});
  }
  if (state().stage) {
    for (const Encounter& encounter : pack().stages[state().stage->id].encounters) {
      if (encounter.near) circles.emplace_back(pack().anchors[*encounter.anchor].pos, encounter.near->value);
    }
  }
  if (const auto& command = pack().tactics.command; command && !state().groups.empty()) {
    const Group& group = random_.among(state().groups);
    if (group.manoeuvre) circles.emplace_back(group.manoeuvre->pos, command->trap.value / 2);
    if (group.manoeuvre) circles.emplace_back(group.manoeuvre->pos, command->engage.value);
  }
  const auto& [centre, radius] = random_.among(circles);
  return random_.one_in(3) ? some_point() : at_distance(centre, radius);
}

/// Somewhere that a rule measures an enemy from.
Position Host::point_for(const Enemy& enemy) {
  const Role& role = role_of(enemy);
  const Position other = random_.among(state().enemies).pos;
  std::vector<std::pair<Position, Int>> circles{{enemy.pos, 1000}};
  if (role.cooperate) circles.emplace_back(other, random_.either({role.cooperate->join, role.cooperate->leave}).value);
  if (role.stance == Stance::support) circles.emplace_back(other, role.support.range.value);
  if (enemy.intent) circles.emplace_back(enemy.intent->pos, random_.either<Int>({0, 0, 2000}));
  if (!enemy.knows.empty()) {
    const Sighting<Int>& seen = random_.among(enemy.knows).latest;
    if (random_.one_in(8)) return between_bearings({seen.x, seen.y, seen.z});
    const Length radius = random_.either({role.range.min, role.range.max, role.shy});
    circles.insert(circles.end(), 2, {{seen.x, seen.y, seen.z}, radius.value});
  }
  const Group& group = *std::ranges::lower_bound(state().groups, enemy.body.group, {}, &Group::id);
  if (const auto& command = pack().tactics.command; command && group.manoeuvre) {
    circles.emplace_back(group.manoeuvre->pos, command->trap.value / 4);
    circles.emplace_back(other, command->regroup.value * 2);
  }
  const auto& [centre, radius] = random_.among(circles);
  return random_.one_in(3) ? some_point() : at_distance(centre, radius);
}

/// Nearly always out of bounds, and otherwise exactly on them.
Position Host::out_of_bounds() {
  Position pos = some_point();
  Int& coordinate = pos.*random_.among(axes);
  const Int edge = limits::coordinate.value + random_.either({1, 1, 0});
  coordinate = random_.either({edge, -edge, alias_of(coordinate)});
  return pos;
}

Rolls Host::some_rolls(const DirectorState& director) {
  const Profile& profile = director.profile ? profile_of(pack(), state(), director) : pack().profiles.rows.front();
  const auto wait = [&](Range<Millis> range) { return Millis{near_range({range.min.value, range.max.value})}; };
  const auto index = [&](std::size_t count) { return near_range({0, static_cast<Int>(count) - 1}); };
  Rolls rolls{.director = director.id};
  if (random_.one_in(2)) rolls.cadence = wait(profile.cadence);
  if (random_.one_in(3)) rolls.mode = random_.among(all_modes);
  if (random_.one_in(3)) rolls.choice = index(choice_count(profile, rolls.mode.value_or(Mode::single)));
  if (!pack().templates.empty() && random_.one_in(rolls.mode == Mode::premade ? 2 : 20))
    rolls.choice = random_.among(pack().templates.rows).name;
  if (random_.one_in(3)) rolls.size = near_range(profile.group_size);
  if (random_.one_in(3)) {
    rolls.members.emplace(random_.below(4));
    for (Int& member : *rolls.members) member = index(profile.pool.size());
  }
  if (random_.one_in(3)) rolls.area = AreaId{host_ids_[random_.below(areas_ + 1)]};
  if (profile.after_purchase && random_.one_in(2)) rolls.after_purchase = wait(*profile.after_purchase);
  return rolls;
}

std::optional<Rolls> Host::maybe_rolls(std::size_t one_in) {
  if (!random_.one_in(one_in)) return std::nullopt;
  Rolls rolls = state().others.empty() || random_.one_in(2) ? some_rolls(state().director) : Rolls{};
  for (std::size_t left = state().others.empty() ? 0 : random_.below(4); left > 0; --left) {
    Rolls& other = rolls.others.emplace_back(some_rolls(random_.among(state().others)));
    if (random_.one_in(8)) other.director = DirectorId{alias_of(number_of(other.director))};
  }
  return rolls;
}

} // namespace muster::conformance::edges
