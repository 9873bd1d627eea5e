// A host's moves in time, the party, stages, arrival and death.
#include "host.hpp"

#include <algorithm>

namespace muster::conformance::edges {

void Host::wait_until(Millis time) {
  send(input::Advance{std::max(std::min(time, limits::run_time) - state().now, Millis{1})}, maybe_rolls(8));
}

// Every duration of the pack is a few ticks, so whole ticks from any event land on the deadlines that it set.
void Host::pass_time() {
  const Int tick = grid_.tick_ms;
  const Int now = state().now.value;
  const Int slip = random_.one_in(exactness_) ? random_.either({1, -1}) : 0;
  const Int time = random_.either(
      {now + tick, now + tick, now + tick, now + tick * random_.between(2, 4), now + 1, now + tick - now % tick});
  // A long hitch passes many deadlines at once, and earns more than 64 bits hold unless INC-2 is kept.
  wait_until(Millis{random_.one_in(300) ? now + (Int{1} << random_.between(12, 39)) : time + slip});
}

void Host::await_opportunity() {
  const bool is_lead = state().others.empty() || random_.one_in(2);
  const DirectorState& director = is_lead ? state().director : random_.among(state().others);
  wait_until(director.purse.next_opportunity - Millis{random_.one_in(10) ? 1 : 0});
}

/// Sends every group to one area until another is due, and then rolls that one, or another.
void Host::neglect_an_area() {
  if (state().party.empty()) return;
  const std::optional<AreaId> favoured = random_.among(state().party).player.area;
  for (Int tried = 0; tried < 2 * longest_wait; ++tried) {
    const PartyMember& longest = *std::ranges::max_element(state().party, {}, &PartyMember::passed_over);
    std::optional<AreaId> area = longest.passed_over < longest_wait ? favoured : longest.player.area;
    if (area && longest.passed_over >= longest_wait && random_.one_in(3)) area = AreaId{alias_of(number_of(*area))};
    const Millis due = std::max(state().director.purse.next_opportunity - state().now, Millis{1});
    const Int groups = state().issued.group;
    send(input::Advance{due + (random_.one_in(2) ? pack().arrival.expiry : Millis{})}, Rolls{.area = area});
    if (random_.one_in(12)) change_party();
    if (state().party.empty()) return;
    if (state().issued.group == groups && random_.one_in(3)) return;
  }
}

/// On the edge of what the open request allows, or within it.
Position Host::birthplace() {
  const Arrival& arrival = pack().arrival;
  const Group& group = *std::ranges::lower_bound(state().groups, state().queue.front().body.group, {}, &Group::id);
  const auto in_disc = [&](Position centre, Length radius) {
    return at_distance(centre, random_.either({radius.value, radius.value / 2, Int{0}}));
  };
  if (random_.one_in(grid_.focus == Focus::fighting && !group.anchor ? 1 : 8) || state().party.empty())
    return some_point();
  if (group.anchor) return in_disc(pack().anchors[*group.anchor].pos, pack().anchors[*group.anchor].radius);
  if (group.origin) return in_disc(*group.origin, arrival.footprint);
  const auto recipient = std::ranges::find(state().party, group.recipient, [](auto& one) { return one.player.id; });
  const PartyMember& near =
      recipient == state().party.end() || random_.one_in(4) ? random_.among(state().party) : *recipient;
  return at_distance(near.player.pos, random_.either({arrival.ring.min, arrival.ring.max}).value);
}

void Host::answer_request() {
  if (!state().request) return wait_until(state().population.next_birth - Millis{random_.one_in(6) ? 1 : 0});
  if (random_.one_in(10)) return send(input::PlacementFailed{state().request->id});
  send(input::Placed{state().request->id, birthplace()});
}

void Host::fill_a_group() {
  if (state().queue.empty()) await_opportunity();
  const Int tries = 3 * std::min<Int>(std::ssize(state().queue), 4 * grid_.crowd);
  for (Int tried = 0; tried < tries && !state().queue.empty(); ++tried) answer_request();
}

void Host::kill() {
  const EnemyId id = some_enemy();
  if (random_.one_in(6)) return send(input::Retired{id});
  input::Killed killed{id};
  if (random_.one_in(2)) killed.pos = some_point();
  if (random_.one_in(3)) killed.by = some_player();
  if (random_.one_in(3)) killed.in_sight = random_.one_in(2);
  if (random_.one_in(2)) {
    const Int length = random_.either<Int>({1, 1000, limits::coordinate.value - 1});
    const auto part = [&] { return length * random_.between(-1, 1); };
    killed.facing = nudged({part(), part(), part()});
  }
  send(killed, maybe_rolls(10));
}

/// The dot product of MET-5 is -1, 0 or 1, though its terms are too large for a float, or for a double.
void Host::kill_side_on() {
  if (state().party.empty()) return;
  const Player& killer = random_.among(state().party).player;
  const Int size = random_.either<Int>({5001, 99'999'989}) - random_.between(0, 3);
  const auto inwards = [](Int coordinate) { return coordinate > 0 ? 1 : -1; };
  const auto [one, other] = random_.either<std::pair<Int Position::*, Int Position::*>>(
      {{&Position::x, &Position::y}, {&Position::y, &Position::z}, {&Position::z, &Position::x}});
  const Int slant = random_.between(0, 1);
  const Int sign = random_.either({1, -1});
  Position place = killer.pos;
  Position facing;
  place.*one -= inwards(killer.pos.*one) * size;
  place.*other -= inwards(killer.pos.*other) * (size + slant);
  facing.*one = sign * inwards(killer.pos.*one) * size;
  facing.*other = -sign * inwards(killer.pos.*other) * (size - slant);
  send(input::Killed{some_enemy(), place, killer.id, true, facing});
}

/// Kills everyone, or only the boss's family.
void Host::clear() {
  const bool only_family = random_.one_in(2) && state().population.boss.count > 0;
  for (Int left = 16 * grid_.crowd; left > 0; --left) {
    const auto next = std::ranges::find_if(
        state().enemies, [&](const Enemy& enemy) { return !only_family || enemy.body.ticket.of_boss == 1; });
    if (next == state().enemies.end()) return;
    send(input::Killed{next->body.id}, maybe_rolls(10));
  }
}

void Host::change_party() {
  std::vector<Player> players = party();
  const bool is_wipe = random_.one_in(12);
  for (Player& player : players) {
    if (!player.alive || random_.one_in(8)) player.alive = !player.alive;
    if (is_wipe) player.alive = false;
    if (random_.one_in(8)) player.life = LifeId{some_host_id()};
    if (random_.one_in(4)) player.area = new_player(player.id).area;
    if (random_.one_in(12)) player.area.reset();
  }
  if (!players.empty() && random_.one_in(4))
    players.erase(players.begin() + random_.between(0, std::ssize(players) - 1));
  const PlayerId newcomer{some_host_id()};
  if (std::ranges::count(players, newcomer, &Player::id) == 0 || random_.one_in(10)) {
    players.insert(players.begin(), new_player(newcomer));
    if (std::ssize(players) > grid_.players && !random_.one_in(6)) players.pop_back();
  }
  send(input::Party{std::move(players)}, maybe_rolls(6));
  if (!is_wipe) return;
  pass_time();
  change_party();
}

/// Everyone leaves, or goes where no enemy can reach. Then others come, from whom the groups must choose recipients.
void Host::lose_the_party() {
  std::vector<Player> players = random_.one_in(2) ? party() : std::vector<Player>{};
  for (Player& player : players) player.area.reset();
  send(input::Party{std::move(players)});
  if (random_.one_in(2)) pass_time();
  if (random_.one_in(8)) change_stage();
  send_new_party();
}

void Host::send_new_party() {
  std::vector<Player> players;
  const std::size_t size = index_of(random_.one_in(2) ? grid_.players : random_.between(1, grid_.players));
  const std::size_t first = random_.below(host_ids_.size());
  const bool all_apart = random_.one_in(4);
  for (std::size_t index = 0; index < size; ++index) {
    players.push_back(new_player(PlayerId{host_ids_[(first + index) % host_ids_.size()]}));
    if (all_apart) players.back().area = AreaId{host_ids_[index]};
  }
  send(input::Party{std::move(players)});
}

void Host::move_player() {
  std::vector<Player> players = party();
  const bool together = random_.one_in(4);
  if (players.empty()) return change_party();
  Player& mover = random_.among(players);
  mover.pos = point_for(mover);
  for (Player& player : players) player.pos = together ? mover.pos : player.pos;
  send(input::Party{std::move(players)});
}

void Host::start(std::string stage, std::optional<Rolls> rolls) {
  const Int last = state().stage ? state().stage->number : grid_.stages_skipped;
  const Int skipped = grid_.rows['y'] > 8 ? random_.between(0, 130) : 0;
  send(input::StartStage{std::move(stage), last + 1 + skipped}, std::move(rolls));
}

void Host::change_stage() {
  if (random_.one_in(4)) return reset();
  std::string stage = some_stage();
  start(std::move(stage), maybe_rolls(6));
}

/// Between the reset and the next stage, some inputs find no stage.
void Host::reset() {
  send(input::Reset{});
  if (random_.one_in(2)) send_nonsense();
  if (random_.one_in(4)) send(input::Reset{});
}

void Host::enter_boss() {
  if (!state().stage) return;
  const std::optional<Boss>& boss = pack().stages[state().stage->id].boss;
  const Int number = random_.one_in(12) ? alias_of(state().stage->number) : state().stage->number;
  if (boss && !boss->phases.empty() && random_.one_in(state().stage->boss_entered ? 1 : 8))
    return send(input::BossPhase{number, random_.among(boss->phases).name}, maybe_rolls(6));
  std::vector<Position> positions(
      index_of((boss ? boss->count : 1) + (random_.one_in(12) ? random_.either({1, -1}) : 0)));
  for (Position& pos : positions) pos = some_point();
  send(input::BossEntered{number, std::move(positions)}, maybe_rolls(6));
}

void Host::summon() {
  if (!pack().templates.empty()) send(input::Summon{some_enemy(), random_.among(pack().templates.rows).name});
}

void Host::set_meter() {
  if (pack().meters.empty()) return;
  const Meter& meter = random_.one_in(3) ? pack().meters.rows.front() : random_.among(pack().meters.rows);
  const auto value = [&](Int least) {
    if (random_.one_in(6)) return random_.either({1, -1}) * (limits::meter + random_.between(-2, 1));
    const Int usual = grid_.meter_unit * random_.between(least, 10) + (random_.one_in(exactness_) ? -1 : 0);
    return random_.one_in(8) ? alias_of(usual) : usual;
  };
  input::Meter change{meter.name};
  if (!random_.one_in(3)) change.set = value(0);
  if (random_.one_in(2)) change.add = value(-10);
  send(change);
}

/// Nearly all of these are to be ignored, and many have two reasons to be.
void Host::send_nonsense() {
  const Int number = state().stage ? state().stage->number : 0;
  const Int time_left = (limits::run_time - state().now).value;
  const auto position = [&] { return random_.one_in(3) ? some_point() : out_of_bounds(); };
  const auto request = [&] {
    return RequestId{random_.either({state().issued.request, alias_of(state().issued.request)})};
  };
  std::vector<Player> players = party();
  if (players.empty() || random_.one_in(3)) players.push_back(new_player(some_player()));
  if (random_.one_in(2)) random_.among(players).pos = out_of_bounds();
  if (random_.one_in(2)) random_.among(players).force = random_.either<Int>({-1, 10'001, alias_of(1)});
  const std::string& stage = pack().stages.rows.front().name;
  send(random_.either<Action>(
      {input::Party{players}, input::Party{players},
       input::Advance{Millis{random_.either<Int>({0, -1, time_left + 1, alias_of(Int{1} << 41), 1 - (Int{1} << 32)})}},
       input::StartStage{random_.one_in(3) ? "G0" : stage,
                         random_.either({number, limits::stage_number + 1, number + 1 + (Int{1} << 32), -number - 1})},
       input::Placed{request(), position()}, input::PlacementFailed{request()},
       input::Killed{some_enemy(), position(), {}, {}, position()},
       input::BossEntered{number + random_.between(0, 1), {some_point(), position()}},
       input::Observe{{{some_enemy(), some_point(), {some_player()}}, {some_enemy(), position()}}},
       input::Meter{"Calm", 1}, input::BossPhase{number, "F0"}, input::Summon{some_enemy(), "T0"}}));
}

} // namespace muster::conformance::edges
