#include "puppet.hpp"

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

} // namespace muster::solver
