#include "party.hpp"

#include "../squads/sight.hpp"
#include "areas.hpp"
#include "arrival.hpp"
#include "directors.hpp"
#include "draws.hpp"
#include "inputs.hpp"

#include <algorithm>
#include <utility>

namespace muster::rules {
namespace {

PlayerId id_of(const PartyMember& member) { return member.player.id; }

/// Sorted by id, so that the host's order cannot matter, and each player keeps their count of purchases passed over.
std::vector<PartyMember> sorted_party(const std::vector<PartyMember>& before, const std::vector<Player>& players) {
  std::vector<PartyMember> party;
  party.reserve(players.size());
  for (const Player& player : players) {
    const auto known = std::ranges::find(before, player.id, id_of);
    party.push_back({player, known != before.end() ? known->passed_over : 0});
  }
  std::ranges::sort(party, std::less{}, id_of);
  return party;
}

bool has_legal_force(const Player& player) {
  return Range<Int>{0, limits::population}.contains(player.force.value_or(1));
}

bool life_goes_on(const Snapshot& state, const Player& before) {
  const Player* player = find_player(state.party, before.id);
  return player != nullptr && player->alive && player->life == before.life;
}

} // namespace

bool anyone_lives(const Snapshot& state) {
  return std::ranges::any_of(state.party, &Player::alive, &PartyMember::player);
}

void apply(Turn& turn, const input::Party& party) {
  Snapshot& state = turn.state;
  if (std::ssize(party.players) > turn.pack.max_players) return ignore(turn, IgnoreReason::too_many_players);
  if (!std::ranges::all_of(party.players, in_bounds, &Player::pos)) return ignore(turn, IgnoreReason::bad_position);
  if (!std::ranges::all_of(party.players, has_legal_force)) return ignore(turn, IgnoreReason::bad_force);
  std::vector<PartyMember> members = sorted_party(state.party, party.players);
  if (std::ranges::adjacent_find(members, std::equal_to{}, id_of) != members.end()) {
    return ignore(turn, IgnoreReason::duplicate_player);
  }

  const bool was_wiped = !anyone_lives(state);
  const std::vector<PartyMember> before = std::exchange(state.party, std::move(members));
  for (const PartyMember& member : before) {
    if (member.player.alive && !life_goes_on(state, member.player)) lose_sight_of(turn, member.player.id);
  }
  renew_recipients(turn, before);
  wake_squads(state);

  if (!anyone_lives(state)) return refund_all_pending(turn, CancelReason::wipe);
  if (!was_wiped) return;
  for_each_director(turn, [](Turn& own) {
    own.director.purse = schedule(own.director.purse, now(own), draw_cadence(own));
    wait_out_entry_window(own);
  });
}

} // namespace muster::rules
