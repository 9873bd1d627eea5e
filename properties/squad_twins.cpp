// Twin runs with the same births, so that enemies have the same ids in both and their actions can be compared.
#include "twins.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace muster::properties {
namespace {

struct SameBirths {
  const Pack& pack;
  const Recording& recording;
  MonitoredRun run{pack, recording.seed, recording.difficulty};
  engine::Run twin{pack, recording.seed, recording.difficulty};
  engine::Script twin_script{recording.seed, recording.difficulty};

  engine::Line play_twin(Input input) { return twin.play(twin_script.inputs.emplace_back(std::move(input))); }
};

enum class Match { same, differs, incomparable };

/// After each line of the run, `follow` plays the twin's version of that input and compares the two lines.
PropertyResult compare_lines(const Pack& pack, const Recording& recording, std::string_view message, auto follow) {
  SameBirths pair{pack, recording};
  PropertyResult result;
  for (Match match = Match::same; match == Match::same && result.inputs_used < recording.inputs.size();) {
    const RecordedInput& recorded = recording.inputs[result.inputs_used++];
    const engine::Line* line = recorded.ignored ? nullptr : pair.run.replay(recorded);
    if (line == nullptr || was_ignored(*line)) continue;
    match = follow(pair, *line);
    if (match != Match::differs) continue;
    result.failure = Failure{fmt::format("at {} ms, {}", line->totals.t.value, message),
                             script_of(pair.run.recording()), pair.twin_script};
  }
  result.steps = pair.run.steps() + std::ssize(pair.twin_script.inputs);
  return result;
}

template <class... Wanted> bool agree_on(const engine::Line& a, const engine::Line& b) {
  const auto only_those = [](const engine::Line& line) {
    Events events;
    std::ranges::copy_if(line.out, std::back_inserter(events),
                         [](const Event& event) { return (std::holds_alternative<Wanted>(event) || ...); });
    return events;
  };
  return only_those(a) == only_those(b);
}

/// The corner of the position's region that is farthest from the position.
Position across_the_region(const Pack& pack, Position pos) {
  const Int size = pack.squads.region.value;
  const Position centre = region_around(pack, pos);
  Position corner;
  for (const auto axis : {&Position::x, &Position::y, &Position::z}) {
    const Int edge = centre.*axis - size / 2 + (pos.*axis < centre.*axis ? size - 1 : 0);
    corner.*axis = std::clamp(edge, -limits::coordinate.value, limits::coordinate.value);
  }
  return region_around(pack, corner) == centre ? corner : pos;
}

/// Keeps the twin's unseen players elsewhere in their regions, except during inputs that measure a distance to them.
struct UnseenPlayerMover {
  std::vector<PlayerId> seen;

  [[nodiscard]] input::Party party(const World& world, bool hidden) const {
    input::Party all{world.party};
    for (Player& player : all.players) {
      if (hidden && std::ranges::count(seen, player.id) == 0) player.pos = across_the_region(*world.pack, player.pos);
    }
    return all;
  }

  void note_the_seen(SameBirths& pair, const input::Observe& observe) {
    std::vector<PlayerId> now;
    for (const input::View& view : observe.enemies) now.insert(now.end(), view.sees.begin(), view.sees.end());
    if (std::exchange(seen, now) != now) pair.play_twin({party(pair.run.world(), true)});
  }

  Match operator()(SameBirths& pair, const engine::Line& line) {
    const World& world = pair.run.world();
    Input input = line.in;
    const bool is_measured = std::holds_alternative<input::Placed>(input.action) ||
                             (std::holds_alternative<input::Killed>(input.action) && !world.pack->meters.empty());
    if (std::holds_alternative<input::Party>(input.action)) input.action = party(world, true);
    if (const auto* observe = std::get_if<input::Observe>(&input.action)) note_the_seen(pair, *observe);
    if (is_measured) pair.play_twin({party(world, false)});
    const engine::Line twin = pair.play_twin(std::move(input));
    // A cue or an encounter that wakes near a player changes the births, and the guarantee is only about runs with the
    // same births.
    if (twin.out != line.out)
      return agree_on<event::CueFired, event::DirectorStarted>(line, twin) ? Match::differs : Match::incomparable;
    if (is_measured) pair.play_twin({party(world, true)});
    return Match::same;
  }
};

Match compare_attacks(const engine::Line& a, const engine::Line& b) {
  return agree_on<event::AttackAllowed, event::AttackDenied>(a, b) ? Match::same : Match::differs;
}

Match each_on_an_island(SameBirths& pair, const engine::Line& line) {
  Input input = line.in;
  if (auto* observe = std::get_if<input::Observe>(&input.action)) {
    for (const LivingEnemy& enemy : pair.run.world().ordinary) {
      if (std::ranges::count(observe->enemies, enemy.id, &input::View::id) == 0) observe->enemies.push_back({enemy.id});
    }
    for (input::View& view : observe->enemies) view.island = IslandId{number_of(view.id)};
  }
  return compare_attacks(line, pair.play_twin(std::move(input)));
}

bool is_blinded(EnemyId id) { return number_of(id) % 2 == 0; }

Match with_half_blinded(SameBirths& pair, const engine::Line& line) {
  Input input = line.in;
  if (auto* observe = std::get_if<input::Observe>(&input.action)) {
    for (input::View& view : observe->enemies) {
      if (is_blinded(view.id)) view.sees.clear();
    }
  }
  const engine::Line twin = pair.play_twin(std::move(input));
  // Sight keeps a cue awake and changes a kill's score, so the runs may rightly differ in these events.
  if (!agree_on<event::Removed, event::MeterChanged>(line, twin)) return Match::incomparable;
  const auto* attack = std::get_if<input::Attack>(&line.in.action);
  if (attack == nullptr) return Match::same;
  if (!is_blinded(attack->id)) return compare_attacks(line, twin);
  const bool is_capped = !pair.pack.population.max_attackers.empty();
  return is_capped && find_event<event::AttackAllowed>(line) != nullptr ? Match::incomparable : Match::same;
}

} // namespace

PropertyResult compare_with_players_elsewhere(const Pack& pack, const Recording& recording) {
  return compare_lines(pack, recording,
                       "two runs part that differ only in where an unseen player stands within a region",
                       UnseenPlayerMover{});
}

PropertyResult compare_without_ties(const Pack& pack, const Recording& recording) {
  return compare_lines(pack, recording, "an attack is answered differently in two runs that differ only in cooperation",
                       each_on_an_island);
}

PropertyResult compare_with_blind_allies(const Pack& pack, const Recording& recording) {
  return compare_lines(pack, recording,
                       "an attack is answered differently in two runs that differ only in what others see",
                       with_half_blinded);
}

} // namespace muster::properties
