#include "steering.hpp"

#include <algorithm>

namespace muster::properties::steer {
namespace {

constexpr PlayerId first_player{1};
constexpr Int purchases_to_neglect = 9;
constexpr Int kills_at_the_cap = 8;

input::Party party_of(const Plan& plan, Int living, Position pos = {}) {
  input::Party party;
  for (Int n = 1; n <= plan.setting.players; ++n) {
    party.players.push_back({PlayerId{n}, LifeId{1}, n <= living, pos, AreaId{n == 1 ? 1 : 2}});
  }
  return party;
}

const Profile& profile_of(const Session& session, const Plan& plan) {
  return level_of(session.pack().profiles[plan.setting.site.profile], plan.setting.stage_number);
}

void advance(Session& session, Millis ms) { session.play(input::Advance{ms}); }

void answer(Session& session, Position pos) {
  if (const std::optional<OpenRequest>& request = session.world().request)
    session.play(input::Placed{request->id, pos});
}

void place(Session& session) {
  const World& world = session.world();
  if (!world.request) return;
  const std::optional<AnchorId> site = find_unborn(world, world.request->member)->squad->site;
  answer(session, site ? session.pack().anchors[*site].pos : Position{session.pack().arrival.ring.min.value, 0, 0});
}

void send_boss(Session& session, std::optional<Rolls> rolls) {
  const Boss* boss = boss_of(session.world());
  if (boss == nullptr) return;
  const std::vector<Position> positions(static_cast<std::size_t>(boss->count));
  session.play(input::BossEntered{session.world().stage_number, positions}, std::move(rolls));
}

void kill_family(Session& session, const std::optional<Rolls>& rolls) {
  const std::deque<Body>& family = session.world().family;
  for (Int kills = 0; kills < most_family_kills && !family.empty(); ++kills) {
    session.play(input::Killed{family.back().id}, rolls);
  }
}

/// The enemies that an errand is about: its purchase, or else the boss's bodies.
const std::deque<Body>& subjects(const Session& session, const Plan& plan) {
  return plan.group.empty() ? session.world().family : session.world().ordinary;
}

void look(Session& session, EnemyId id, std::vector<PlayerId> clear_shot) {
  session.play(input::Observe{{{id, std::nullopt, {first_player}, std::move(clear_shot)}}});
}

/// The sighting is a millisecond old at its squad's turn to share.
void look_and_share(Session& session, EnemyId id) {
  const Millis turn = session.pack().squads.report;
  advance(session, turn);
  advance(session, std::max(turn - Millis{1}, Millis{0}));
  look(session, id, {first_player});
  advance(session, Millis{1});
}

void buy_until_no_room(Session& session, const Plan& plan) {
  const World& world = session.world();
  // A round brings one birth; the rest of its group expires.
  for (Int round = 0; round <= session.pack().population.hard_cap && !world.interval.after_no_room; ++round) {
    place(session);
    session.play(input::Advance{*plan.round}, plan.rolls);
  }
}

} // namespace

void into_plan(Session& session, const Plan& plan) {
  const Site site = plan.setting.site;
  const auto soonest_in = [&](Phase phase) {
    return site.phase == phase ? std::optional{Rolls{.cadence = profile_of(session, plan).cadence.min}} : std::nullopt;
  };
  session.play(party_of(plan, plan.setting.players));
  session.play(input::StartStage{session.pack().stages[site.stage].name, plan.setting.stage_number},
               soonest_in(Phase::before_boss));
  if (site.phase != Phase::before_boss) send_boss(session, soonest_in(Phase::fight));
  if (site.phase == Phase::after_boss) kill_family(session, soonest_in(Phase::after_boss));
  if (plan.group.empty()) return;
  Rolls rolls = plan.rolls;
  rolls.area = AreaId{1};
  session.play(input::Advance{plan.at}, rolls);
}

void look_around(Session& session, const Plan& plan) {
  place(session);
  advance(session, profile_of(session, plan).cadence.max);
}

void send_stale_inputs(Session& session, const Plan& plan) {
  const std::string& stage = session.pack().stages[plan.setting.site.stage].name;
  const Int number = plan.setting.stage_number;
  session.play(input::Killed{EnemyId{0}});
  session.play(input::PlacementFailed{RequestId{0}});
  session.play(input::StartStage{stage, number});
  session.play(input::BossEntered{number + 1, {Position{}}});
  session.play(input::Advance{Millis{-1}});
  session.play(input::StartStage{stage, number + 1}, Rolls{.cadence = Millis{0}});
}

void hitch_with_a_player_down(Session& session, const Plan& plan) {
  session.play(party_of(plan, 1));
  advance(session, profile_of(session, plan).cadence.max * 3);
}

void defeat_boss(Session& session, const Plan& /*plan*/) { kill_family(session, std::nullopt); }

void kill_the_first(Session& session, const Plan& plan) {
  place(session);
  if (!subjects(session, plan).empty()) session.play(input::Killed{subjects(session, plan).front().id});
  advance(session, profile_of(session, plan).cadence.max);
}

void try_attacks(Session& session, const Plan& plan) {
  place(session);
  if (subjects(session, plan).empty()) return;
  const input::Attack attack{subjects(session, plan).front().id, first_player};
  const Millis reaction = session.pack().kinds[subjects(session, plan).front().kind].reaction;
  look(session, attack.id, {first_player});
  session.play(attack);
  advance(session, reaction);
  session.play(input::Observe{});
  session.play(attack);
  look(session, attack.id, {});
  session.play(attack);
  look(session, attack.id, {first_player});
  session.play(attack);
  session.play(attack);
}

void gossip(Session& session, const Plan& plan) {
  if (!plan.group.empty()) {
    place(session);
    advance(session, session.pack().arrival.stagger);
    place(session);
  }
  if (subjects(session, plan).size() < 2) return;
  const EnemyId first = subjects(session, plan)[0].id;
  const EnemyId second = subjects(session, plan)[1].id;
  look_and_share(session, first);
  session.play(input::Attack{second, first_player});
  look_and_share(session, second);
}

void slip_away(Session& session, const Plan& plan) {
  place(session);
  if (subjects(session, plan).empty()) return;
  const EnemyId id = subjects(session, plan).front().id;
  advance(session, session.pack().kinds[subjects(session, plan).front().kind].reaction);
  look(session, id, {});
  session.play(input::Observe{});
  session.play(party_of(plan, plan.setting.players, {1, 0, 0}));
  advance(session, Millis{1});
}

void change_region(Session& session, const Plan& plan) {
  place(session);
  if (subjects(session, plan).empty()) return;
  const Squads& squads = session.pack().squads;
  const input::Attack attack{subjects(session, plan).front().id, first_player};
  advance(session, session.pack().kinds[subjects(session, plan).front().kind].reaction + Millis{1});
  session.play(party_of(plan, plan.setting.players, {squads.region.value, 0, 0}));
  // One attack on either side of the refresh.
  for (const Millis wait : {std::max(squads.refresh - Millis{1}, Millis{0}), Millis{1}}) {
    advance(session, wait);
    look(session, attack.id, {first_player});
    session.play(attack);
  }
}

void join_and_part(Session& session, const Plan& plan) {
  const World& world = session.world();
  place(session);
  session.play(input::Advance{plan.second.value().at - world.now}, plan.second->rolls);
  place(session);
  advance(session, Millis{1});
  const auto elite = std::ranges::find_if(world.ordinary, [](const Body& body) { return !body.ties.empty(); });
  if (elite == world.ordinary.end() || elite->ties.front().pack->members.empty()) return;
  const EnemyId member = elite->ties.front().pack->members.front();
  input::Observe apart;
  for (const auto& [id, squad] : world.squads) {
    for (const EnemyId each : squad->members) apart.enemies.push_back({.id = each, .island = IslandId{number_of(id)}});
  }
  const Millis dwell = role_of(world, *elite).cooperate.value().dwell;
  look_and_share(session, member);
  session.play(std::move(apart));
  advance(session, dwell + Millis{1});
}

void await_the_moment(Session& session, const Plan& plan) {
  session.play(party_of(plan, plan.setting.players, plan.meeting));
  advance(session, plan.at);
  look_around(session, plan);
}

void miss_the_anchor(Session& session, const Plan& plan) {
  const Anchor& disc = session.pack().anchors[profile_of(session, plan).anchor.value()];
  const Int beyond = disc.radius.value + 1;
  answer(session, {disc.pos.x + (disc.pos.x > 0 ? -beyond : beyond), disc.pos.y, disc.pos.z});
}

void wipe(Session& session, const Plan& plan) { session.play(party_of(plan, 0)); }

void stall(Session& session, const Plan& /*plan*/) {
  advance(session, session.pack().arrival.expiry);
  advance(session, Millis{1});
}

void stall_to_the_end(Session& session, const Plan& /*plan*/) {
  advance(session, limits::run_time - session.world().now);
}

void place_too_near(Session& session, const Plan& /*plan*/) {
  answer(session, {0, session.pack().arrival.ring.min.value - 1, 0});
}

void place_too_far(Session& session, const Plan& /*plan*/) {
  answer(session, {session.pack().arrival.ring.max.value, 1, 0});
}

void scatter(Session& session, const Plan& /*plan*/) {
  const Arrival& arrival = session.pack().arrival;
  place(session);
  advance(session, arrival.stagger - Millis{1});
  advance(session, Millis{1});
  answer(session, {arrival.ring.min.value, arrival.footprint.value, 1});
}

void enter_boss(Session& session, const Plan& /*plan*/) {
  send_boss(session, std::nullopt);
  advance(session, session.pack().arrival.stagger);
}

void enter_boss_after_a_birth(Session& session, const Plan& plan) {
  place(session);
  enter_boss(session, plan);
}

void fill_up(Session& session, const Plan& plan) {
  const World& world = session.world();
  buy_until_no_room(session, plan);
  for (Int kills = 0; kills < kills_at_the_cap && !world.ordinary.empty(); ++kills) {
    session.play(input::Killed{world.ordinary.front().id});
    advance(session, Millis{1});
  }
}

void enter_boss_at_the_cap(Session& session, const Plan& plan) {
  buy_until_no_room(session, plan);
  enter_boss(session, plan);
}

void favour_one_area(Session& session, const Plan& plan) {
  Rolls rolls = plan.rolls;
  // Nothing is placed, so each purchase is paid for by the refund of the last.
  for (Int purchase = 2; purchase <= purchases_to_neglect; ++purchase) {
    rolls.area = AreaId{purchase < purchases_to_neglect ? 1 : 2};
    session.play(input::Advance{longest_wait(session.pack(), profile_of(session, plan))}, rolls);
  }
}

} // namespace muster::properties::steer
