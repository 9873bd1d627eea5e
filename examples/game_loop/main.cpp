// A minute of a very small game: one player stands still, and kills each enemy five seconds after it is ready.
//
//   muster compile pack.json > pack.compiled.json
//   game_loop pack.compiled.json
#include <muster/rules.hpp>

#include <deque>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

namespace {

using muster::Millis;
namespace event = muster::event;
namespace input = muster::input;

struct Game {
  muster::Pack pack;
  muster::Snapshot director;
  Millis now{};
  std::multimap<Millis, muster::EnemyId> doomed{};
  std::deque<muster::Action> to_tell{};
};

/// The director never calls the game. It asks in an event, and the answer is a later input.
void react(Game& game, const muster::Event& happened) {
  if (const auto* asked = std::get_if<event::PlacementRequested>(&happened)) {
    // A real game searches its navmesh here, and says `PlacementFailed` if it finds nothing.
    const muster::Position on_the_ring{game.pack.arrival.ring.min.value, 0, 0};
    game.to_tell.emplace_back(input::Placed{asked->request, asked->footprint_centre().value_or(on_the_ring)});
  } else if (const auto* born = std::get_if<event::Born>(&happened)) {
    std::cout << game.now.value << " ms: " << game.pack.kinds[born->kind].name << " is born\n";
    game.doomed.emplace(born->ready_at + Millis{5000}, born->id);
  }
}

void play_frame(Game& game, Millis length) {
  game.now += length;
  game.to_tell.emplace_back(input::Advance{length});
  for (; !game.doomed.empty() && game.doomed.begin()->first <= game.now; game.doomed.erase(game.doomed.begin())) {
    game.to_tell.emplace_back(input::Killed{.id = game.doomed.begin()->second});
  }
  for (; !game.to_tell.empty(); game.to_tell.pop_front()) {
    muster::Step result = muster::step(game.pack, std::move(game.director), {game.to_tell.front()});
    game.director = std::move(result.next);
    for (const muster::Event& happened : result.events) react(game, happened);
  }
}

int fail(const std::string& why) {
  std::cerr << "game_loop: " << why << '\n';
  return 1;
}

} // namespace

int main(int count, char** arguments) { // NOLINT(bugprone-exception-escape): only for want of memory
  if (count != 2) return fail("usage: game_loop COMPILED_PACK");
  std::ostringstream text;
  if (!(text << std::ifstream(arguments[1]).rdbuf())) return fail(std::string("cannot read ") + arguments[1]);
  const muster::Loaded<muster::Pack> pack = muster::load_compiled_pack(text.str());
  if (!pack.value) return fail(pack.error);

  Game game{*pack.value, muster::first_snapshot(*pack.value, 7, muster::DifficultyId{0})};
  game.to_tell = {input::Party{{{.id = muster::PlayerId{1}, .area = muster::AreaId{0}}}},
                  input::StartStage{game.pack.stages.begin()->name, 1}};
  while (game.now < Millis{30'000}) play_frame(game, Millis{20});

  // A saved game, or a new host taking over. The pack may have been patched since the save.
  const std::string saved = muster::save_snapshot(game.pack, game.director);
  const muster::Loaded<muster::Carried> restored = muster::restore_snapshot_onto(game.pack, saved);
  if (!restored.value) return fail(restored.error);
  game.director = restored.value->snapshot;
  for (const muster::Change& change : restored.value->changes) {
    std::cout << change.text << '\n';
    if (change.what != muster::ChangeSort::despawned) continue;
    std::erase_if(game.doomed, [&](const auto& enemy) { return enemy.second == muster::EnemyId{change.id}; });
  }

  while (game.now < Millis{60'000}) play_frame(game, Millis{20});
}
