// Twin runs. They see what no monitor can: a draw that is legal, but depends on something that it should not.
#include "trial.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace muster::properties {
namespace {

/// Stale ids could hit the living in a twin, and rolls could be illegal there. Sight has no part in purchasing.
std::optional<Move> plain(const Move& move) {
  if (move.ignored || is_a<input::Observe>(move) || is_a<input::Attack>(move)) return std::nullopt;
  return Move{{move.input.action}, move.ranks, move.answers_open_request};
}

bool has_opportunity(const engine::Line& line) {
  return find_event<event::Purchased>(line) != nullptr || find_event<event::Skipped>(line) != nullptr;
}

bool same_times(const engine::Line& a, const engine::Line& b) { return has_opportunity(a) == has_opportunity(b); }

/// Ids apart, since those count what was bought and asked for earlier.
bool same_outcome(const engine::Line& a, const engine::Line& b) {
  if (a.totals != b.totals || !same_times(a, b)) return false;
  const auto* first = find_event<event::Purchased>(a);
  const auto* second = find_event<event::Purchased>(b);
  if (first == nullptr || second == nullptr) return first == second;
  return first->choice == second->choice && first->area == second->area &&
         std::equal(first->members.begin(), first->members.end(), second->members.begin(), second->members.end(),
                    [](const event::Member& x, const event::Member& y) { return x.kind == y.kind; });
}

struct Pair {
  const Recording& recording;
  Session run;
  Session twin;
  std::size_t next = 0; ///< of the recording's moves
};

Pair pair_for(const Pack& pack, const Recording& recording) {
  return {recording, {pack, recording.seed, recording.difficulty}, {pack, recording.seed, recording.difficulty}};
}

struct Difference {
  const engine::Line* (*play_twin)(Session&, const Move&);
  bool (*agree)(const engine::Line&, const engine::Line&);
  std::string_view complaint;
};

Trial in_lockstep(Pair pair, const Difference& difference) {
  std::optional<Failure> failure;
  while (!failure && pair.next < pair.recording.moves.size()) {
    const std::optional<Move> move = plain(pair.recording.moves[pair.next++]);
    if (!move) continue;
    const engine::Line* line = pair.run.replay(*move);
    const engine::Line* twin_line = difference.play_twin(pair.twin, *move);
    if (line == nullptr || twin_line == nullptr || difference.agree(*line, *twin_line)) continue;
    failure = Failure{fmt::format("at {} ms, {}", line->totals.t.value, difference.complaint),
                      script_of(pair.run.recording()), script_of(pair.twin.recording())};
  }
  return {std::move(failure), pair.run.steps() + pair.twin.steps(), pair.next};
}

const engine::Line* unchanged(Session& twin, const Move& move) { return twin.replay(move); }

const engine::Line* without_kills(Session& twin, const Move& move) {
  const bool ordinary_death = move.ranks.size() == 1 && move.ranks[0] && !move.ranks[0]->in_family;
  return ordinary_death ? nullptr : twin.replay(move);
}

const engine::Line* thriving(Session& twin, const Move& move) {
  const auto* party = std::get_if<input::Party>(&move.input.action);
  const auto lives = [](const Player& player) { return player.alive; };
  if (party == nullptr || std::none_of(party->players.begin(), party->players.end(), lives)) return twin.replay(move);
  input::Party together = *party;
  for (Player& player : together.players) player = {player.id, LifeId{1}, true, {}, AreaId{1}};
  return &twin.play(std::move(together));
}

/// Every slice but the last ends before an opportunity can be due.
const engine::Line* in_slices(Session& twin, const Move& move) {
  const auto* advance = std::get_if<input::Advance>(&move.input.action);
  const World& world = twin.world();
  if (advance == nullptr || advance->ms > limits::run_time - world.now) return twin.replay(move);
  const Millis end = world.now + advance->ms;
  const Millis quiet = (std::min(end, world.interval.due.min) - world.now) - Millis{1};
  if (quiet > Millis{0}) {
    const Millis third{quiet.value / 3};
    for (const Millis slice : {Millis{1}, third, quiet - third - Millis{1}}) {
      if (slice > Millis{0}) twin.play(input::Advance{slice});
    }
  }
  return &twin.play(input::Advance{end - world.now});
}

/// Plays up to boss entry with every placement failing, which leaves a bank, a timer and a queue but no survivor.
void build_a_past(Pair& pair) {
  while (pair.next < pair.recording.moves.size() && !pair.run.world().boss_entry) {
    std::optional<Move> move = plain(pair.recording.moves[pair.next++]);
    if (move && is_a<input::Placed>(*move)) move->input.action = input::PlacementFailed{};
    if (move) pair.run.replay(*move);
  }
}

/// Comes to the same entry by the same starts, but spends all the time before the last of them.
void skip_the_past(Pair& pair) {
  std::vector<Move> moves = pair.run.recording().moves;
  std::erase_if(moves, [](const Move& move) {
    return move.ignored || is_a<input::Advance>(move) || is_a<input::PlacementFailed>(move);
  });
  const auto last_start = std::find_if(moves.rbegin(), moves.rend(), is_a<input::StartStage>);
  const Input all_the_time{input::Advance{pair.run.world().now}};
  if (last_start != moves.rend()) moves.insert(std::prev(last_start.base()), Move{all_the_time});
  for (const Move& move : moves) pair.twin.replay(move);
}

} // namespace

Trial compare_without_kills(const Pack& pack, const Recording& recording) {
  return in_lockstep(
      pair_for(pack, recording),
      {without_kills, same_times, "an opportunity comes in only one of two runs that differ only in kills"});
}

Trial compare_with_a_thriving_party(const Pack& pack, const Recording& recording) {
  return in_lockstep(
      pair_for(pack, recording),
      {thriving, same_times, "an opportunity comes in only one of two runs that differ only in how the party fares"});
}

Trial compare_in_slices(const Pack& pack, const Recording& recording) {
  return in_lockstep(
      pair_for(pack, recording),
      {in_slices, same_outcome, "two runs part that differ only in how time is sliced between opportunities"});
}

Trial compare_with_another_past(const Pack& pack, const Recording& recording) {
  Pair pair = pair_for(pack, recording);
  build_a_past(pair);
  if (!pair.run.world().boss_entry) return {.steps = pair.run.steps()};
  skip_the_past(pair);
  return in_lockstep(
      std::move(pair),
      {unchanged, same_outcome, "two runs part that differ only in the bank, timer and queue before boss entry"});
}

} // namespace muster::properties
