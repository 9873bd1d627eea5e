// What a game's own enemies ask of the director: a boss's later phases, and summons.
#include "world.hpp"

namespace muster::sim {
namespace {

constexpr Range<Int> first_summon_ms{3000, 8000}; ///< after the summoner's birth
constexpr Range<Int> next_summon_ms{10'000, 20'000};
constexpr Millis summon_retry{3000};

} // namespace

Millis family_health(const World& world, const Boss& boss) {
  const Pack& pack = world.pack;
  std::vector<Millis> of_descendants(pack.kinds.size());
  for (const KindId kind : children_first(pack)) {
    Millis& total = of_descendants[index_of(kind)];
    for (const KindCount& child : pack.kinds[kind].splits_into) {
      const Millis each =
          full_health(world, child.kind, BirthSource::descendant) + of_descendants[index_of(child.kind)];
      total = least(total + each * child.count, limits::run_time);
    }
  }
  return (full_health(world, boss.kind, BirthSource::boss) + of_descendants[index_of(boss.kind)]) * boss.count;
}

void weaken_boss(World& world, Millis damage) {
  const std::vector<BossPhase>& phases = world.pack.stages[world.progress.stage].boss->phases;
  BossFight& fight = world.progress.fight;
  fight.damage += damage;
  // With two phases, they begin when a third and two thirds of the health is gone. One blow may begin several.
  const Int due = std::min(fight.damage.value * (std::ssize(phases) + 1) / fight.health.value, std::ssize(phases));
  while (fight.phases < due)
    send_input(world, input::BossPhase{world.progress.number, phases[index_of(fight.phases++)].name});
}

void ask_for_summons(World& world) {
  for (auto& [id, enemy] : world.enemies) {
    const std::vector<TemplateId>& templates = world.pack.kinds[enemy.kind].summons;
    if (templates.empty()) continue;
    if (!enemy.next_summon) enemy.next_summon = now(world) + some_time(world, first_summon_ms);
    if (now(world) < *enemy.next_summon) continue;
    // It takes its templates in turn, so that one which is always denied does not hold up the others.
    const TemplateId wanted = templates[enemy.summons_asked++ % templates.size()];
    const Events answer = send_input(world, input::Summon{id, world.pack.templates[wanted].name});
    const bool granted = !answer.empty() && std::holds_alternative<event::Summoned>(answer.front());
    enemy.next_summon = now(world) + (granted ? some_time(world, next_summon_ms) : summon_retry);
  }
}

} // namespace muster::sim
