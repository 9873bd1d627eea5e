// What a game's own enemies ask of the director: a boss's later phases, and summons.
#include "host.hpp"

namespace muster::sim {
namespace {

constexpr Range<Int> first_summon_ms{3000, 8000}; ///< after the summoner's birth
constexpr Range<Int> next_summon_ms{10'000, 20'000};
constexpr Millis summon_retry{3000};

} // namespace

Millis family_health(const Host& host, const Boss& boss) {
  const Pack& pack = host.pack;
  std::vector<Millis> of_descendants(pack.kinds.size());
  for (const KindId kind : children_first(pack)) {
    Millis& total = of_descendants[index_of(kind)];
    for (const KindCount& child : pack.kinds[kind].splits_into) {
      const Millis each = full_health(host, child.kind, BirthSource::descendant) + of_descendants[index_of(child.kind)];
      total = least(total + each * child.count, limits::run_time);
    }
  }
  return (full_health(host, boss.kind, BirthSource::boss) + of_descendants[index_of(boss.kind)]) * boss.count;
}

void weaken_boss(Host& host, Millis damage) {
  const std::vector<BossPhase>& phases = host.pack.stages[host.progress.stage].boss->phases;
  BossFight& fight = host.progress.fight;
  fight.damage += damage;
  // With two phases, they begin when a third and two thirds of the health is gone. One blow may begin several.
  const Int due = std::min<Int>(fight.damage.value * (std::ssize(phases) + 1) / fight.health.value, std::ssize(phases));
  while (fight.phases < due)
    send_input(host, input::BossPhase{host.progress.number, phases[index_of(fight.phases++)].name});
}

std::optional<Millis> damage_to_next_phase(const Host& host) {
  const BossFight& fight = host.progress.fight;
  const Int phases = std::ssize(host.pack.stages[host.progress.stage].boss->phases);
  if (fight.phases == phases) return std::nullopt;
  return Millis{(fight.health.value * (fight.phases + 1) + phases) / (phases + 1)} - fight.damage;
}

void try_summon(Host& host, EnemyId id, KindId kind, Summoner& summoner) {
  const std::vector<TemplateId>& templates = host.pack.kinds[kind].summons;
  if (templates.empty()) return;
  if (!summoner.next) summoner.next = now(host) + some_time(host, first_summon_ms);
  if (now(host) < *summoner.next) return;
  // It takes its templates in turn, so that one which is always denied does not hold up the others.
  const TemplateId wanted = templates[summoner.asked++ % templates.size()];
  const Events answer = send_input(host, input::Summon{id, host.pack.templates[wanted].name});
  const bool granted = !answer.empty() && std::holds_alternative<event::Summoned>(answer.front());
  summoner.next = now(host) + (granted ? some_time(host, next_summon_ms) : summon_retry);
}

} // namespace muster::sim
