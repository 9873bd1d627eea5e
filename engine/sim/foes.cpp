// The enemies' bodies: they appear, move and go as the director's events say.
#include "field.hpp"

#include "rules/geometry.hpp"
#include "rules/overloaded.hpp"

namespace muster::sim {
namespace {

constexpr Millis hopeless{30'000};
constexpr Length headway{2000};
constexpr Length short_of_goal{5000};

void embody(Field& field, const event::Born& born) {
  if (born.source == BirthSource::boss) field.boss_group = born.group;
  field.foes[born.id] = {.kind = born.kind,
                         .of_boss = born.group == field.boss_group,
                         .pos = born.pos,
                         .facing = on_bearing({}, draw_in(field.random, {0, bearings - 1}), Length{1000}),
                         .health = full_health(field, born.kind, born.source),
                         .stuck_at = born.pos,
                         .stuck_since = now(field)};
  if (!field.crowd.add(born.id, body_of(field.pack, born.kind), born.pos)) ++field.log.counts.immobile;
}

void bury(Field& field, EnemyId id) {
  field.crowd.remove(id);
  field.foes.erase(id);
}

void steer(Field& field, const event::Intends& intends) {
  const Goal goal = intends.intent.goal;
  field.foes.at(intends.id).intent = intends.intent;
  if (goal == Goal::wait || goal == Goal::hold || goal == Goal::pause) return field.crowd.stop(intends.id);
  field.crowd.set_goal(intends.id, intends.intent.pos);
}

/// One that keeps a post, a corner or a trap may stand as near to it as it can get, for as long as it likes.
bool is_on_its_way(const Foe& foe) {
  const Goal goal = foe.intent.goal;
  const bool travels = goal == Goal::advance || goal == Goal::pursue || goal == Goal::escort || goal == Goal::march;
  return travels && level_distance_squared(foe.pos, foe.intent.pos) > squared(short_of_goal);
}

} // namespace

void follow(Field& field, const Event& event) {
  std::visit(Overloaded{[&](const event::PlacementRequested& request) { field.request = request; },
                        [&](const event::Born& born) { embody(field, born); },
                        [&](const event::Died& died) { bury(field, died.id); },
                        [&](const event::Removed& removed) { bury(field, removed.id); },
                        [&](const event::Intends& intends) { steer(field, intends); }, [](const auto&) {}},
             event);
}

void move_foes(Field& field) {
  if (field.foes.empty()) return;
  field.crowd.step(frame);
  for (auto& [id, foe] : field.foes) {
    constexpr Length shuffle{50};
    const Position to = field.crowd.position(id).value_or(foe.pos);
    if (level_distance_squared(foe.pos, to) > squared(shuffle)) foe.facing = {to.x - foe.pos.x, 0, to.z - foe.pos.z};
    foe.pos = to;
  }
}

void retire_the_stuck(Field& field) {
  std::vector<EnemyId> stuck;
  for (auto& [id, foe] : field.foes) {
    if (foe.of_boss || foe.view.watched || !is_on_its_way(foe) || !within(foe.pos, foe.stuck_at, headway)) {
      foe.stuck_at = foe.pos;
      foe.stuck_since = now(field);
    } else if (now(field) - foe.stuck_since >= hopeless) {
      stuck.push_back(id);
    }
  }
  for (const EnemyId id : stuck) tell(field, input::Retired{id});
}

} // namespace muster::sim
