// Counts the time of each role, the ties of elites to other squads, and support.
#include "counter.hpp"

#include "rules/overloaded.hpp"

namespace muster::sim {

void RunCounter::count_roles(Millis elapsed) {
  const auto ms = static_cast<double>(elapsed.value);
  CooperationCounts& counts = counts_.cooperation;
  for (const auto& [id, enemy] : living_) {
    const Kind& kind = pack_->kinds[enemy.kind];
    counts_.roles[index_of(kind.role)].enemy_ms += ms;
    if (kind.elite) counts.elite_ms += ms;
    if (enemy.ties > 0) counts.tied_ms += ms;
    counts.tie_ms += static_cast<double>(enemy.ties) * ms;
    if (pack_->roles[kind.role].stance == Stance::support) counts.supporter_ms += ms;
    if (!enemy.supports.empty()) counts.supporting_ms += ms;
    if (!enemy.supported_by.empty()) counts.supported_ms += ms;
  }
}

void RunCounter::count_cooperation(const Event& event) {
  CooperationCounts& counts = counts_.cooperation;
  const auto joined = [&](const event::Joined& join) {
    Living& elite = living_.at(join.id);
    ++elite.ties;
    ++counts.ties;
    if (!std::exchange(elite.has_joined, true)) ++counts.elites_that_joined;
  };
  const auto left = [&](const event::Left& parting) {
    --living_.at(parting.id).ties;
    ++counts.partings[index_of(parting.reason)];
  };
  const auto started = [&](const event::SupportStarted& link) {
    living_.at(link.id).supports.insert(link.ally);
    living_.at(link.ally).supported_by.insert(link.id);
  };
  const auto ended = [&](const event::SupportEnded& link) {
    living_.at(link.id).supports.erase(link.ally);
    living_.at(link.ally).supported_by.erase(link.id);
  };
  std::visit(Overloaded{joined, left, started, ended, [](const auto&) {}}, event);
}

/// The rules end the ties and links of an enemy that is gone without any event.
void RunCounter::end_cooperation(EnemyId id, const Living& enemy) {
  counts_.cooperation.ties_ended_with_elite += enemy.ties;
  for (const EnemyId ally : enemy.supports) living_.at(ally).supported_by.erase(id);
  for (const EnemyId supporter : enemy.supported_by) living_.at(supporter).supports.erase(id);
}

} // namespace muster::sim
