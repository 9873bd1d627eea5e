#include "puppet.hpp"

#include <algorithm>

namespace muster::solver {
namespace {

input::Party party_of(Int players, Int life, bool alive) {
  input::Party party;
  for (Int id = 1; id <= players; ++id) party.players.push_back({PlayerId{id}, LifeId{life}, alive, {}, AreaId{0}});
  return party;
}

} // namespace

Puppet::Puppet(const Pack& pack, DifficultyId difficulty)
    : pack_(&pack), script_{.difficulty = difficulty}, run_(pack, script_.seed, difficulty) {}

Events Puppet::play(Input input) {
  engine::Line line = run_.play(std::move(input));
  script_.inputs.push_back(std::move(line.in));
  return std::move(line.out);
}

void Puppet::seat(Int players) {
  if (players != std::ssize(state().party)) play({party_of(players, life_, true)});
}

void Puppet::wipe(Millis cadence) {
  const Int players = std::ssize(state().party);
  play({party_of(players, life_, false)});
  play({party_of(players, ++life_, true), Rolls{.cadence = cadence}});
}

std::optional<EnemyId> Puppet::find_living(const std::function<bool(const Body&)>& test) const {
  const auto found = std::ranges::find_if(state().enemies, test, &Enemy::body);
  return found != state().enemies.end() ? std::optional(found->body.id) : std::nullopt;
}

void Puppet::retire(EnemyId id) {
  if (find_living([id](const Body& body) { return body.id == id && body.ticket.of_boss == 0; }))
    play({input::Retired{id}});
}

Events Puppet::kill(EnemyId id, const std::optional<Rolls>& at_defeat) {
  const auto is_the_last = [&](const Body& body) {
    return body.id == id && body.ticket.of_boss == 1 && pack_->kinds[body.kind].splits_into.empty();
  };
  const bool ends_fight = at_defeat && state().ledger.boss.count == 1 && find_living(is_the_last);
  return play({input::Killed{id}, ends_fight ? at_defeat : std::nullopt});
}

bool Puppet::kill_boss_family(std::optional<EnemyId> spared, const std::optional<Rolls>& at_defeat) {
  while (const auto id = find_living([&](const Body& body) { return body.ticket.of_boss == 1 && body.id != spared; })) {
    if (find_event<event::Died>(kill(*id, at_defeat)) == nullptr) return false;
  }
  return true;
}

bool Puppet::thin_boss_to(KindId remnant) {
  std::vector<bool> leads_there(pack_->kinds.size());
  const auto is_on_the_way = [&](const KindCount& child) { return leads_there[index_of(child.kind)]; };
  for (const KindId kind : children_first(*pack_)) {
    leads_there[index_of(kind)] = kind == remnant || std::ranges::any_of(pack_->kinds[kind].splits_into, is_on_the_way);
  }
  const auto of_boss = [&](auto test) {
    return find_living([&](const Body& body) { return body.ticket.of_boss == 1 && test(body.kind); });
  };
  while (const auto ancestor = of_boss([&](KindId kind) { return leads_there[index_of(kind)]; })) {
    if (const auto spared = of_boss([&](KindId kind) { return kind == remnant; }))
      return kill_boss_family(spared, std::nullopt);
    if (find_event<event::Died>(kill(*ancestor, std::nullopt)) == nullptr) break;
  }
  return false;
}

} // namespace muster::solver
