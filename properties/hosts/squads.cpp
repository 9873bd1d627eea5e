// Commands that bring squads together and part them, while players slip in and out of sight.
#include "commands.hpp"

#include <algorithm>

namespace muster::properties {
namespace {

constexpr Int most_mingling = 12; ///< the newest, and the boss's family
constexpr Int mingling_beats = 8;

std::vector<const Body*> company_of(const World& world) {
  std::vector<const Body*> company;
  for (const std::deque<Body>* bodies : {&world.ordinary, &world.family}) {
    const Int count = std::min(std::ssize(*bodies), most_mingling);
    std::for_each(bodies->end() - count, bodies->end(), [&](const Body& body) { company.push_back(&body); });
  }
  return company;
}

/// At the origin, on the edge of one of its role's distances from there, or at the goal that it was given.
Position some_post(const World& world, const Body& body, Dice& dice) {
  const Role& role = role_of(world, body);
  if (body.intent && dice.one_in(4)) return body.intent->pos;
  if (dice.one_in(2)) return {};
  const Length edge = role.cooperate && dice.one_in(2) ? dice.either({role.cooperate->join, role.cooperate->leave})
                                                       : dice.either({role.support.range, role.range.max});
  return moved({}, dice.either({&Position::x, &Position::z}), edge.value + dice.between(-1, 1));
}

void shuffle(Session& session, Dice& dice) {
  const World& world = session.world();
  const std::vector<const Body*> company = company_of(world);
  input::Observe observation;
  for (const Body* body : company) {
    input::View& view = observation.enemies.emplace_back(input::View{body->id});
    if (!dice.one_in(3)) view.pos = some_post(world, *body, dice);
    if (dice.one_in(3) && !world.party.empty()) view.sees = view.clear_shot = {dice.among(world.party).player.id};
    if (dice.one_in(8)) view.island = IslandId{dice.either<Int>({1, 1, 2})};
    if (dice.one_in(8)) view.unseen_allies = {dice.among(company)->id};
    view.watched = dice.one_in(8);
  }
  session.play(std::move(observation));
}

/// An elite's, if there is one, since only they change packs.
void strike(Session& session, Dice& dice) {
  const World& world = session.world();
  const std::vector<const Body*> company = company_of(world);
  if (company.empty() || world.party.empty()) return;
  const auto elite =
      std::ranges::find_if(company, [&](const Body* body) { return session.pack().kinds[body->kind].elite; });
  const input::Attack blow{(elite != company.end() ? *elite : dice.among(company))->id, world.party.front().player.id};
  session.play(input::Observe{{{blow.id, std::nullopt, {blow.player}, {blow.player}}}});
  session.play(blow);
}

void await_tie_deadline(Session& session, Dice& dice) {
  const World& world = session.world();
  const std::vector<const Body*> company = company_of(world);
  if (company.empty()) return;
  const Body& body = *dice.among(company);
  std::vector<Millis> moments{body.squad->assigned_at + session.pack().squads.refresh, body.ready_at};
  for (const Seen& seen : body.known) moments.push_back(seen.pursuit_until);
  for (const Membership& tie : body.ties) moments.push_back(tie.since + role_of(world, body).cooperate.value().dwell);
  if (body.intent && body.intent->until) moments.push_back(*body.intent->until);
  advance_to_one_of(session, std::move(moments), dice);
}

} // namespace

void stroll(Session& session, Dice& dice) {
  input::Party party{players_of(session.world())};
  if (party.players.empty()) return;
  Player& player = dice.among(party.players);
  const Int stride = dice.either<Int>({1, 999, session.pack().squads.region.value});
  player.pos = moved(player.pos, &Position::x, dice.either({stride, -stride}));
  if (has_command(session.pack())) player.force = dice.either<Int>({0, 1, 3, dice.between(1, 300)});
  session.play(std::move(party));
}

void mingle(Session& session, Dice& dice) {
  if (alive(session.world()) < 2) serve(session, dice);
  for (Int beat = 0; beat < mingling_beats; ++beat) {
    dice.either({shuffle, shuffle, shuffle, strike, strike, stroll})(session, dice);
    dice.either({pass_a_frame, pass_a_frame, await_tie_deadline})(session, dice);
  }
}

} // namespace muster::properties
