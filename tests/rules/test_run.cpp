#include "test_run.hpp"

#include "tests/support/packs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include <algorithm>

namespace muster::testing {

Pack pack_of_squads(const std::vector<std::string>& squads, std::string_view more) {
  std::vector<std::string> cues;
  std::vector<std::string> names;
  for (const std::string& members : squads) {
    names.push_back(fmt::format(R"("{}")", static_cast<char>('a' + names.size())));
    cues.push_back(fmt::format(R"({}: {{"members": {{{}}}, "anchor": "anywhere"}})", names.back(), members));
  }
  return pack_from(fmt::format(R"({{
    "format": 1, "name": "test", "population": {{"hard_cap": 1000}},
    "arrival": {{"stagger_s": 0.001, "reaction_s": 0.001}},
    "enemies": {{"grunt": {{}}, "gunner": {{"role": "ranged"}}, "medic": {{"role": "support"}},
                "champion": {{"tier": "elite"}}, "surgeon": {{"role": "support", "tier": "elite"}},
                "odd": {{"role": "odd"}}}},
    "anchors": {{"anywhere": {{"pos_m": [0, 0, 0], "radius_m": 10000}}}}, "cues": {{{}}},
    "profiles": {{"idle": {{"income_per_s": 0, "ceiling": 0, "cadence_s": 100000}}}},
    "stages": [{{"name": "field", "profile": "idle", "cues": [{}]}}], {} {}}})",
                               fmt::join(cues, ","), fmt::join(names, ","),
                               more.find(R"("roles")") == std::string_view::npos ? R"("roles": {"odd": {}},)" : "",
                               more));
}

TestRun::TestRun(Pack pack, std::vector<Guarantee> waived, std::uint64_t seed)
    : pack_(std::move(pack)), waived_(std::move(waived)), run_(pack_, seed, DifficultyId{0}),
      monitors_(pack_, DifficultyId{0}) {
  move_player({});
  send(input::StartStage{pack_.stages.rows.front().name, 1});
}

Events TestRun::send(Action action) {
  const engine::Line line = run_.play({std::move(action)});
  for (const properties::Breach& breach : monitors_.watch(line)) {
    if (std::ranges::count(waived_, breach.guarantee) > 0) continue;
    ADD_FAILURE() << breach.message;
    waived_.push_back(breach.guarantee); // one is enough to read
  }
  return line.out;
}

Events TestRun::play(Int ms) {
  Events events;
  for (Int left = ms; left > 0; left -= 100) {
    const Events frame = advance(std::min<Int>(left, 100));
    events.insert(events.end(), frame.begin(), frame.end());
    for (const auto& request : all<event::PlacementRequested>(frame)) {
      Position ring = state().party.front().player.pos;
      ring.z += pack_.arrival.ring.min.value;
      const Position pos = request.anchor ? pack_.anchors[*request.anchor].pos : request.near.value_or(ring);
      std::ranges::copy(send(input::Placed{request.request, pos}), std::back_inserter(events));
    }
  }
  return events;
}

void TestRun::give_birth(const std::vector<Position>& positions) {
  for (const Position pos : positions) {
    if (!state().request) advance(pack_.arrival.stagger.value);
    ASSERT_EQ(all<event::Born>(send(input::Placed{state().request.value().id, pos})).size(), 1U);
  }
  advance((state().enemies.back().ready_at - now()).value);
}

Events TestRun::move_player(Position pos, Int force) {
  return send(input::Party{{Player{PlayerId{1}, LifeId{1}, true, pos, AreaId{0}, force}}});
}

Events TestRun::see(const std::vector<Int>& seers) {
  input::Observe observe;
  for (const Int id : seers) observe.enemies.push_back({EnemyId{id}, std::nullopt, {PlayerId{1}}, {PlayerId{1}}});
  send(observe);
  return advance(1);
}

Events TestRun::move(Int id, Position pos) {
  send(input::Observe{{{EnemyId{id}, pos}}});
  return advance(1);
}

const Enemy& TestRun::enemy(Int id) const {
  const auto found = std::ranges::find(state().enemies, EnemyId{id}, [](const Enemy& each) { return each.body.id; });
  return state().enemies.at(static_cast<std::size_t>(found - state().enemies.begin()));
}

Int TestRun::meter(std::string_view name) const { return state().meters[index_of(pack_.meters.find(name).value())]; }

std::string TestRun::profile() const {
  return state().director.profile ? pack_.profiles[*state().director.profile].name : "";
}

} // namespace muster::testing
